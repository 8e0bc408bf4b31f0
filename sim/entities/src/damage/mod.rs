//! One pipeline for all damage.

use retick_store::{EntityId, Name};

/// Damage on its way to an entity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Damage {
    /// Half hearts.
    pub amount: f32,
    /// The game's name for the cause, such as `entity_attack`, `fall` or `lava`.
    pub cause: Name,
    /// Who is to blame: the attacker, or a projectile's shooter.
    pub source: Option<EntityId>,
}

impl Damage {
    /// Damage that nobody is to blame for.
    pub fn new(amount: f32, cause: &str) -> Self {
        Self {
            amount,
            cause: Name::new(cause),
            source: None,
        }
    }

    /// The same damage, dealt by `source`.
    #[must_use]
    pub fn by(self, source: EntityId) -> Self {
        Self {
            source: Some(source),
            ..self
        }
    }
}

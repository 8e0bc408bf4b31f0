//! The values that the engine carries between components, goals and mechanics, and does not interpret.

mod damage;
pub(crate) mod effect;
mod facts;
pub(crate) mod family_bits;
mod motion;
mod notice;
pub(crate) mod occurrence;
mod physique;
pub(crate) mod shape;
mod slot;
mod stack;
mod traits;

pub(crate) use self::damage::{BLOW_SPEED, Knockback};
pub use self::damage::{Damage, Lands};
pub use self::facts::Facts;
pub(crate) use self::facts::is_in_custom_dimension;
pub(crate) use self::motion::{Effort, Leg, Route};
pub use self::notice::Notice;
pub(crate) use self::physique::{Gait, Physique, STEP_BLOCKS};
pub use self::slot::Slot;
pub use self::stack::ItemStack;
pub use self::traits::{Restriction, Traits};

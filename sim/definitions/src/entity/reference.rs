//! How files name an entity to create.

use retick_content::namespaced;

/// An entity type, and the event that replaces its spawn event: `minecraft:drowned<minecraft:as_adult>`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntityReference {
    /// With its namespace.
    pub identifier: String,
    /// The name between `<` and `>`, if there is one.
    pub event: Option<String>,
}

impl EntityReference {
    /// Splits `type<event>`, or takes a bare type.
    pub fn parse(text: &str) -> Self {
        let (identifier, rest) = text.split_once('<').unwrap_or((text, ""));
        let event = rest.trim_end().trim_end_matches('>').trim();
        Self {
            identifier: namespaced(identifier.trim()),
            event: (!event.is_empty()).then(|| event.into()),
        }
    }
}

/// Why an entity came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpawnCause {
    /// Placed in the world.
    Spawned,
    /// Bred.
    Born,
    /// Changed from another type.
    Transformed,
    /// Made with its fuse lit.
    Primed,
}

impl SpawnCause {
    /// Every cause.
    pub const ALL: [Self; 4] = [Self::Spawned, Self::Born, Self::Transformed, Self::Primed];

    /// The one event that runs at creation, unless the creator names another.
    pub fn event(self) -> &'static str {
        match self {
            Self::Spawned => "minecraft:entity_spawned",
            Self::Born => "minecraft:entity_born",
            Self::Transformed => "minecraft:entity_transformed",
            Self::Primed => "minecraft:on_prime",
        }
    }
}

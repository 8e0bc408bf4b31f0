use retick_store::Name;

use super::{Facts, Physique};

/// What the engine knows of an entity from its active components, without calling them.
///
/// Each [`Component::describe`](crate::Component::describe) adds its part, once per [`Profile`](crate::Profile).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Traits {
    /// The collision box's width, before `scale`.
    pub width_blocks: f32,
    /// The collision box's height, before `scale`.
    pub height_blocks: f32,
    /// Multiplies the collision box.
    pub scale: f32,
    /// From `minecraft:type_family`, in lower case.
    pub families: Vec<Name>,
    /// The [`Self::family_bit`] of each of `families`, filled in after every component has spoken.
    pub family_bits: u128,
    /// `minecraft:is_baby` is active.
    pub is_baby: bool,
    /// It is a `minecraft:player`.
    pub is_player: bool,
    /// It is a dropped item.
    pub is_item: bool,
    /// It has `minecraft:projectile`.
    pub is_projectile: bool,
    /// It may be unable to breathe with nothing over its head, as a fish is.
    pub chokes_in_the_open: bool,
    /// From `minecraft:angry`: whom it may attack, as `other`.
    pub anger_filter: Option<retick_definitions::Filter>,
    /// A component moves it, as a projectile's does, and physics leaves it alone.
    pub moves_itself: bool,
    pub(crate) physique: Physique,
    /// It is a dropped item or an experience orb.
    pub(crate) is_litter: bool,
    pub(crate) inventory_slots: u8,
    /// It is told of vibrations.
    pub hears_vibrations: bool,
    /// From `minecraft:variant`.
    pub variant: i32,
    /// From `minecraft:mark_variant`.
    pub mark_variant: i32,
    /// From `minecraft:skin_id`.
    pub skin_id: i32,
    /// From `minecraft:nameable`: clients show its name even when they do not look at it.
    pub always_shows_name: bool,
    /// The first prompt that its components declare for a client to show.
    pub interact_text: Option<String>,
    /// From `minecraft:strength`.
    pub strength: Option<i32>,
    /// From `minecraft:home`: how far from its `home` it belongs.
    pub home_radius_blocks: Option<f32>,
    /// From `minecraft:home`: what that radius keeps it from.
    pub home_restriction: Restriction,
}

impl Traits {
    /// Whether its body pushes away those that it overlaps.
    #[inline]
    pub(crate) fn pushes_others(&self) -> bool {
        let is_loose = self.physique.is_object && !self.physique.has_push_presets;
        self.physique.is_pushable && !is_loose && !self.moves_itself
    }

    /// Whether it is an item, an arrow or the like, which no projectile hits and no body feels.
    pub(crate) fn is_debris(&self) -> bool {
        let is_felt =
            self.pushes_others() || self.physique.is_collidable || self.physique.is_stackable;
        (self.is_item || self.is_litter || self.is_projectile) && !is_felt && !self.is_player
    }

    /// A bit that stands for a family. Families share bits, so one can only rule an entity out.
    pub fn family_bit(family: Name) -> u128 {
        super::family_bits::of(family)
    }

    /// Whether it steers through the air.
    pub fn flies(&self) -> bool {
        self.physique.flies()
    }

    /// The facts that hold for a whole dimension while such an entity is in it.
    pub(crate) fn presence(&self) -> Facts {
        let mut facts = Facts::empty();
        facts.set(Facts::PLAYERS, self.is_player);
        facts.set(Facts::ITEMS, self.is_item);
        facts.set(
            Facts::PLATFORMS,
            self.physique.is_collidable || self.physique.is_stackable,
        );
        facts.set(Facts::LISTENERS, self.hears_vibrations);
        facts
    }

    pub(crate) fn of_type(identifier: Name, runtime: Name) -> Self {
        Self {
            width_blocks: 0.6,
            height_blocks: 1.8,
            scale: 1.0,
            families: Vec::new(),
            family_bits: 0,
            is_baby: false,
            is_player: identifier == "minecraft:player",
            is_item: runtime == "minecraft:item",
            is_litter: runtime == "minecraft:item" || runtime == "minecraft:xp_orb",
            inventory_slots: 0,
            is_projectile: false,
            chokes_in_the_open: false,
            anger_filter: None,
            moves_itself: false,
            physique: Physique::new(identifier == "minecraft:player"),
            hears_vibrations: false,
            variant: 0,
            mark_variant: 0,
            skin_id: 0,
            always_shows_name: false,
            interact_text: None,
            strength: None,
            home_radius_blocks: None,
            home_restriction: Restriction::None,
        }
    }
}

/// The `restriction_type` of `minecraft:home`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restriction {
    /// It goes where it likes.
    None,
    /// It draws no random place outside the radius.
    RandomMovement,
    /// No path of its own leads outside the radius.
    AllMovement,
}

//! Tools, weapons and armour. minecraft-data lacks their numbers, which follow from the name.

/// A kind of tool or weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tool {
    Sword,
    Axe,
    Pickaxe,
    Shovel,
    Hoe,
    Spear,
    Shears,
    Trident,
    Mace,
    Bow,
    Crossbow,
}

/// What a tool or a piece of armour is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tier {
    Wooden,
    Leather,
    Golden,
    Stone,
    Copper,
    Chainmail,
    Iron,
    Diamond,
    Netherite,
}

impl Tier {
    /// A tool gets a block's drop when this is at least the block's `harvest_level`.
    pub fn harvest_level(self) -> u8 {
        match self {
            Self::Leather | Self::Chainmail => 0,
            Self::Wooden | Self::Golden => 1,
            Self::Stone | Self::Copper => 2,
            Self::Iron => 3,
            Self::Diamond => 4,
            Self::Netherite => 5,
        }
    }

    /// How many times faster than a hand the right tool digs.
    pub fn dig_speed(self) -> f32 {
        match self {
            Self::Leather | Self::Chainmail => 1.0,
            Self::Wooden => 2.0,
            Self::Stone => 4.0,
            Self::Copper => 5.0,
            Self::Iron => 6.0,
            Self::Diamond => 8.0,
            Self::Netherite => 9.0,
            Self::Golden => 12.0,
        }
    }
}

/// Where armour is worn. `Body` is an animal's one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ArmorSlot {
    Head,
    Chest,
    Legs,
    Feet,
    Body,
}

/// A thing that can be worn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Armor {
    /// Where it is worn.
    pub slot: ArmorSlot,
    /// Armour points; 0 for a pumpkin, a head or elytra.
    pub points: u8,
    /// Armour toughness.
    pub toughness: u8,
    /// The share of knockback that it takes away.
    pub knockback_resistance: f32,
}

pub(crate) fn tool(name: &str) -> Option<Tool> {
    Some(match name.rsplit('_').next()? {
        "sword" => Tool::Sword,
        "axe" => Tool::Axe,
        "pickaxe" => Tool::Pickaxe,
        "shovel" => Tool::Shovel,
        "hoe" => Tool::Hoe,
        "spear" => Tool::Spear,
        "shears" => Tool::Shears,
        "trident" => Tool::Trident,
        "mace" => Tool::Mace,
        "bow" => Tool::Bow,
        "crossbow" => Tool::Crossbow,
        _ => return None,
    })
}

pub(crate) fn tier(name: &str) -> Option<Tier> {
    let (material, piece) = name.split_once('_')?;
    let is_armor = matches!(
        piece,
        "helmet" | "chestplate" | "leggings" | "boots" | "horse_armor" | "nautilus_armor"
    );
    if !is_armor && tool(piece).is_none() {
        return None;
    }
    Some(match material {
        "wooden" => Tier::Wooden,
        "leather" => Tier::Leather,
        "golden" => Tier::Golden,
        "stone" => Tier::Stone,
        "copper" => Tier::Copper,
        "chainmail" => Tier::Chainmail,
        "iron" => Tier::Iron,
        "diamond" => Tier::Diamond,
        "netherite" => Tier::Netherite,
        _ => return None,
    })
}

pub(crate) fn attack_damage(tool: Option<Tool>, tier: Option<Tier>) -> u8 {
    let level = tier.map_or(0, Tier::harvest_level);
    match tool {
        Some(Tool::Sword) => level + 3,
        Some(Tool::Axe) => level + 2,
        Some(Tool::Pickaxe | Tool::Hoe) => level + 1,
        Some(Tool::Shovel | Tool::Spear) => level,
        Some(Tool::Trident) => 8,
        Some(Tool::Mace) => 5,
        _ => 0,
    }
}

pub(crate) fn armor(name: &str, tier: Option<Tier>) -> Option<Armor> {
    let slot = match name.rsplit('_').next()? {
        "helmet" | "head" | "skull" => ArmorSlot::Head,
        "pumpkin" if name == "carved_pumpkin" => ArmorSlot::Head,
        "chestplate" | "elytra" => ArmorSlot::Chest,
        "leggings" => ArmorSlot::Legs,
        "boots" => ArmorSlot::Feet,
        "armor" | "harness" => ArmorSlot::Body,
        _ => return None,
    };
    let (points_by_slot, toughness) = match tier {
        Some(Tier::Leather) => ([1, 3, 2, 1, 3], 0),
        Some(Tier::Copper) => ([2, 4, 3, 1, 4], 0),
        Some(Tier::Golden) => ([2, 5, 3, 1, 7], 0),
        Some(Tier::Chainmail) => ([2, 5, 4, 1, 0], 0),
        Some(Tier::Iron) => ([2, 6, 5, 2, 5], 0),
        Some(Tier::Diamond) => ([3, 8, 6, 3, 11], 2),
        Some(Tier::Netherite) => ([3, 8, 6, 3, 19], 3),
        _ if name == "turtle_helmet" => ([2; 5], 0),
        _ if name == "wolf_armor" => ([11; 5], 0),
        _ => ([0; 5], 0),
    };
    let knockback_resistance = if tier == Some(Tier::Netherite) {
        0.1
    } else {
        0.0
    };
    Some(Armor {
        slot,
        points: points_by_slot[slot as usize],
        toughness,
        knockback_resistance,
    })
}

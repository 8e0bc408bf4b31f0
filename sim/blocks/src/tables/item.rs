//! Items by name, old spellings included.

use super::states::{Given, Vanilla};
use super::text::{self, ITEM_ALIASES, ITEMS};
use super::{gear, tags};
use gear::{Armor, Tier, Tool};
use retick_store::Lookup;
use std::sync::{LazyLock, OnceLock};

/// What eating an item gives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Food {
    /// Food points.
    pub nutrition: u8,
    /// Saturation points, not the modifier.
    pub saturation: f32,
}

/// The facts of one vanilla item.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct ItemInfo {
    /// Today's name, with `minecraft:`.
    pub name: String,
    /// The most that one slot holds.
    pub stack_size: u8,
    /// Uses before it breaks; 0 if it never does.
    pub durability: u16,
    /// Added to the wielder's own damage, which is 1 for a player.
    pub attack_damage: u8,
    /// Where it is worn and how it protects.
    pub armor: Option<Armor>,
    /// What eating it gives.
    pub food: Option<Food>,
    /// The kind of tool or weapon.
    pub tool: Option<Tool>,
    /// The material of a tool, a weapon or a piece of armour.
    pub tier: Option<Tier>,
    /// The game's tags, without `minecraft:`: `planks`, `wool`, `is_meat`, `is_spear`, ...
    pub tags: Vec<&'static str>,
}

impl ItemInfo {
    /// Whether the item has this tag, given with or without `minecraft:`.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags
            .contains(&tag.strip_prefix("minecraft:").unwrap_or(tag))
    }
}

/// The item of this name. Takes any letter case, old names and `name:data`; `minecraft:` is optional.
///
/// Today's names cost one look-up and no allocation.
pub fn item(name: &str) -> Option<&'static ItemInfo> {
    let exact = current(name.strip_prefix("minecraft:").unwrap_or(name));
    exact.or_else(|| Some(resolve_item(name)?.0))
}

/// Today's item for a spelling such as `bucket:1` or `muttonRaw`, with what remains of the data
/// value: 0 if it chose the item, and otherwise as given (`potion:8`, `banner:15`).
pub fn resolve_item(spelling: &str) -> Option<(&'static ItemInfo, i32)> {
    let name = text::bare(spelling);
    let numbered = name
        .rsplit_once(':')
        .and_then(|(name, data)| Some((name, data.parse().ok()?)));
    let (name, data): (&str, i32) = numbered.unwrap_or((&name, 0));
    let plain = current(name).map_or_else(|| with_data(name, 0), Some)?;
    if data == 0 {
        return Some((plain, 0));
    }
    match with_data(name, data) {
        Some(other) if other.name != plain.name => Some((other, 0)),
        _ => Some((plain, data)),
    }
}

/// The item that a misspelt name most likely means, without `minecraft:`.
pub fn suggest_item(name: &str) -> Option<&'static str> {
    ITEMS.nearest(name)
}

/// Every item's name, without `minecraft:`, in order.
pub fn item_names() -> impl Iterator<Item = &'static str> {
    ITEMS.rows().map(|[name]| name)
}

fn with_data(name: &str, data: i32) -> Option<&'static ItemInfo> {
    if let Some([_, alias]) = ITEM_ALIASES
        .row(&format!("{name}:{data}"))
        .or_else(|| ITEM_ALIASES.row(name))
    {
        return current(alias);
    }
    // Mojang's packs write `double_stone_slab` for the item of a single slab.
    let block = name
        .strip_prefix("double_")
        .filter(|rest| rest.starts_with("stone_slab"))
        .unwrap_or(name);
    let given = Given::from([("val".to_owned(), data.to_string())]);
    Vanilla::new(block, given)
        .and_then(|block| current(block.name))
        .or_else(|| current(name))
}

/// An item by its exact bare name, old group names such as `wool` excepted.
fn current(name: &str) -> Option<&'static ItemInfo> {
    type Entry = (&'static str, OnceLock<Option<Box<ItemInfo>>>);
    static INDEX: LazyLock<Lookup<&str, Entry>> = LazyLock::new(|| {
        item_names()
            .map(|name| (name, (name, OnceLock::new())))
            .collect()
    });
    let (name, info) = INDEX.get(name)?;
    info.get_or_init(|| decode(name).map(Box::new)).as_deref()
}

fn decode(name: &'static str) -> Option<ItemInfo> {
    let is_retired_block = Vanilla::new(name, Given::new()).is_some_and(|block| block.name != name);
    if is_retired_block || ITEM_ALIASES.row::<1>(&format!("{name}:0")).is_some() {
        return None;
    }
    let [_, stack_size, durability, food, listed_tags] = ITEMS.row(name)?;
    let (tool, tier) = (gear::tool(name), gear::tier(name));
    let mut info = ItemInfo {
        name: format!("minecraft:{name}"),
        stack_size: text::number(stack_size),
        durability: text::number(durability),
        attack_damage: gear::attack_damage(tool, tier),
        armor: gear::armor(name, tier),
        food: food.split_once(',').map(|(nutrition, saturation)| Food {
            nutrition: text::number(nutrition),
            saturation: text::number(saturation),
        }),
        tool,
        tier,
        tags: listed_tags.split_terminator(',').collect(),
    };
    info.tags.extend(tags::of_item(name, &info));
    info.tags.sort_unstable();
    info.tags.dedup();
    Some(info)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_spellings_resolve() {
        for (spelling, name, data) in [
            ("bucket:1", "milk_bucket", 0),
            ("minecraft:bucket:0", "bucket", 0),
            ("minecraft:muttonRaw", "mutton", 0),
            ("dye:4", "lapis_lazuli", 0),
            ("dye", "ink_sac", 0),
            ("wool", "white_wool", 0),
            ("wool:14", "red_wool", 0),
            ("stone:3", "diorite", 0),
            ("log:2", "birch_log", 0),
            ("potion:8", "potion", 8),
            ("bed:14", "bed", 14),
        ] {
            let (info, rest) = resolve_item(spelling).unwrap();
            assert_eq!((&info.name[10..], rest), (name, data), "{spelling}");
            assert_eq!(item(spelling), Some(info));
        }
        assert_eq!(item("mine:apple"), None);
        assert_eq!(suggest_item("minecraft:aple"), Some("apple"));
    }

    #[test]
    fn every_name_and_alias_leads_to_an_item() {
        for name in item_names().chain(ITEM_ALIASES.rows().map(|[name]| name)) {
            assert!(item(name).is_some(), "{name}");
            assert!(
                current(name).is_none_or(|exact| Some(exact) == with_data(name, 0)),
                "{name}"
            );
        }
    }

    #[test]
    fn gear_has_its_numbers() {
        let sword = item("diamond_sword").unwrap();
        assert_eq!(
            (sword.attack_damage, sword.durability, sword.stack_size),
            (7, 1561, 1)
        );
        assert_eq!(item("iron_chestplate").unwrap().armor.unwrap().points, 6);
        assert!(item("beef").unwrap().has_tag("minecraft:is_meat"));
    }
}

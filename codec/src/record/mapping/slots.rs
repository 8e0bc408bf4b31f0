//! Equipment and inventories.

use std::collections::BTreeMap;

use super::{Context, Fields, Mapping, entry};
use crate::nbt::{Compound, Kind, List, Tag};
use crate::record::stack;

pub(super) const ARMOR: [&str; 5] = [
    "slot.armor.head",
    "slot.armor.chest",
    "slot.armor.legs",
    "slot.armor.feet",
    "slot.armor.body",
];
/// Older versions of the game have no body slot, so it is written only when needed.
const ALWAYS_WRITTEN_SLOTS: usize = 4;
const PLAYER_SLOTS: u8 = 36;

/// A list, and the field of each place in it.
pub(super) struct Equipment(pub &'static str, pub &'static [&'static str]);

impl Mapping for Equipment {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![(self.0, Kind::List)]
    }

    fn read(&self, record: &Compound, _: Context<'_>, fields: &mut Fields) {
        for (path, item) in self.1.iter().zip(record.compounds(self.0)) {
            fields.put(path, stack::read(item));
        }
    }

    fn write(&self, fields: &Fields, old: &Compound, _: Context<'_>) -> Compound {
        let items = self.1.iter().enumerate().filter_map(|(index, path)| {
            let (new, old) = (fields.get(path), old.compounds(self.0).nth(index));
            (index < ALWAYS_WRITTEN_SLOTS || new.is_some() || old.is_some())
                .then(|| stack::write(new, old))
        });
        Compound::new().with(self.0, items.collect::<List>())
    }
}

fn read_inventory(record: &Compound, key: &str, fields: &mut Fields) {
    for (slot, item) in stack::numbered(record, key) {
        fields.put(&format!("slot.inventory.{slot}"), stack::read(item));
    }
}

/// The first `least_slots` slots, those that `old` lists, and those in use.
fn write_inventory(fields: &Fields, old: &Compound, key: &str, least_slots: u8) -> List {
    let used = fields
        .under("slot.inventory.")
        .filter_map(|(slot, _)| slot.parse().ok());
    let mut slots: BTreeMap<u8, Option<&Compound>> = (0..least_slots)
        .chain(used)
        .map(|slot| (slot, None))
        .collect();
    slots.extend(stack::numbered(old, key).map(|(slot, item)| (slot, Some(item))));
    let item = |(slot, old)| {
        stack::write(fields.get(&format!("slot.inventory.{slot}")), old).with("Slot", slot as i8)
    };
    slots.into_iter().map(item).collect()
}

pub(super) struct ChestItems;

impl Mapping for ChestItems {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![("ChestItems", Kind::List)]
    }

    fn read(&self, record: &Compound, _: Context<'_>, fields: &mut Fields) {
        read_inventory(record, "ChestItems", fields);
    }

    fn write(&self, fields: &Fields, old: &Compound, _: Context<'_>) -> Compound {
        let items = write_inventory(fields, old, "ChestItems", 0);
        entry("ChestItems", (!items.items().is_empty()).then_some(items))
    }
}

/// A player's `Mainhand` only repeats the selected slot, so it is written and never read.
pub(super) struct PlayerInventory;

impl Mapping for PlayerInventory {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![
            ("Inventory", Kind::List),
            ("Mainhand", Kind::List),
            ("SelectedInventorySlot", Kind::Int),
        ]
    }

    fn read(&self, record: &Compound, _: Context<'_>, fields: &mut Fields) {
        read_inventory(record, "Inventory", fields);
        fields.set(
            "player.selectedSlot",
            record.int("SelectedInventorySlot").unwrap_or(0),
        );
    }

    fn write(&self, fields: &Fields, old: &Compound, _: Context<'_>) -> Compound {
        let selected: i32 = fields.typed("player.selectedSlot").unwrap_or(0);
        let held = stack::write(
            fields.get(&format!("slot.inventory.{selected}")),
            old.compounds("Mainhand").next(),
        );
        Compound::new()
            .with(
                "Inventory",
                write_inventory(fields, old, "Inventory", PLAYER_SLOTS),
            )
            .with("Mainhand", List::from_iter([held]))
            .with("SelectedInventorySlot", selected)
    }
}

pub(super) struct DroppedItem;

impl Mapping for DroppedItem {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![("Item", Kind::Compound)]
    }

    fn read(&self, record: &Compound, _: Context<'_>, fields: &mut Fields) {
        fields.put("slot.item", record.compound("Item").and_then(stack::read));
    }

    fn write(&self, fields: &Fields, old: &Compound, _: Context<'_>) -> Compound {
        let (new, old) = (
            fields.get("slot.item"),
            old.get("Item").and_then(Tag::as_compound),
        );
        entry(
            "Item",
            (new.is_some() || old.is_some()).then(|| stack::write(new, old)),
        )
    }
}

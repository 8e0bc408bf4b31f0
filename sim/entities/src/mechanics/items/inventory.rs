//! Entities that carry more than what they hold and wear.

use crate::prelude::*;

const PLAYER_SLOTS: u8 = 36;
/// A mount with no more slots than this has them all for its saddle and armour.
const MOST_TACK_SLOTS: u8 = 2;
const HOPPER_EVERY_TICKS: u32 = 4;
const HOPPER_REACH: Vec3 = Vec3::new(0.25, 1.0, 0.25);

pub(super) fn register(registry: &mut Registry) {
    registry.component::<Inventory>("inventory");
    registry.marker("is_chested");
    registry.component_with("strength", |params| {
        Strength(params.integer("value", 1).min(params.integer("max", 5)))
    });
    registry.component_with("item_hopper", |_| ItemHopper);
}

/// The parameters of `minecraft:inventory`.
#[non_exhaustive]
pub struct Inventory {
    /// It keeps its contents when it dies.
    pub is_private: bool,
    /// No player but its owner reaches into it.
    pub is_restricted_to_owner: bool,
    /// A hopper minecart below it takes from it.
    pub can_be_siphoned_from: bool,
    slots: u8,
    slots_per_strength: u8,
    is_mount: bool,
}

impl FromParams for Inventory {
    fn read(params: &Params<'_>) -> Self {
        Self {
            is_private: params.flag("private", false),
            is_restricted_to_owner: params.flag("restrict_to_owner", false),
            can_be_siphoned_from: params.flag("can_be_siphoned_from", false),
            slots: params.number("inventory_size", 5.0) as u8,
            slots_per_strength: params.number("additional_slots_per_strength", 0.0) as u8,
            is_mount: params
                .text("container_type")
                .is_some_and(|kind| kind.eq_ignore_ascii_case("horse")),
        }
    }
}

impl Component for Inventory {}

impl Inventory {
    /// A mount's first slots are for its tack.
    pub(crate) fn first_storage_slot(&self) -> u8 {
        match self.is_mount {
            true if self.slots <= MOST_TACK_SLOTS => self.slots,
            is_mount => is_mount.into(),
        }
    }
}

pub(crate) fn size_of(profile: &Profile) -> u8 {
    let Some(inventory) = profile
        .get::<Inventory>()
        .filter(|_| !profile.traits().is_player)
    else {
        return if profile.traits().is_player {
            PLAYER_SLOTS
        } else {
            0
        };
    };
    let strength = profile
        .get::<Strength>()
        .map_or(0, |strength| strength.0.clamp(0, 255) as u8);
    let by_strength = inventory.slots_per_strength.saturating_mul(strength);
    // Add-ons use a horse's container for plain storage, as it opens on any entity.
    let is_pack_animal =
        inventory.slots_per_strength > 0 || profile.part(name!("minecraft:equippable")).is_some();
    if !inventory.is_mount {
        inventory.slots.saturating_add(by_strength)
    } else if is_pack_animal && profile.part(name!("minecraft:is_chested")).is_none() {
        inventory.first_storage_slot()
    } else if inventory.slots_per_strength > 0 {
        by_strength.saturating_add(1).min(inventory.slots)
    } else {
        inventory.slots
    }
}

struct Strength(i32);

impl Component for Strength {
    fn describe(&self, traits: &mut Traits) {
        traits.strength = Some(self.0);
    }
}

/// Sucks in dropped items, and the contents of what is above it.
struct ItemHopper;

impl Component for ItemHopper {
    fn hooks(&self) -> &'static [Hook] {
        &[Hook::Tick]
    }

    fn cadence(&self) -> Cadence {
        Cadence::every(HOPPER_EVERY_TICKS)
    }

    fn tick(&self, me: &mut Actor<'_>) {
        let (id, dimension, above) = (me.id(), me.dimension(), me.position().up(1.0).cell());
        if super::chest_loot::pending_loot(me.world(), dimension, above).is_some() {
            me.intend(move |stage| _ = stage.open_container(dimension, above));
        }
        let fits = |(index, stack): &(usize, &ItemStack)| {
            Container::yields(me.terrain().block(above), *index, stack)
                && me.room_for(&stack.with_count(1)) > 0
        };
        let container = me.world().container(dimension, above);
        if let Some(index) = container.and_then(|it| Some(it.stacks().find(fits)?.0)) {
            return me.intend(move |stage| {
                let taken = stage
                    .entity(id)
                    .is_some()
                    .then(|| stage.take_from_container(dimension, above, index, 1));
                taken
                    .flatten()
                    .and_then(|taken| stage.with(id, |me| me.give_or_drop(taken)));
            });
        }
        for other in me
            .world()
            .overlapping(dimension, me.bounds().grown(HOPPER_REACH))
        {
            if other.traits().is_item
                && other
                    .slot(Slot::Item)
                    .is_some_and(|stack| me.room_for(&stack) > 0)
            {
                return me.pick_up(other.id());
            }
            let is_source = other.position().y > me.position().y
                && other
                    .component::<Inventory>()
                    .is_some_and(|inventory| inventory.can_be_siphoned_from);
            let stacks = if is_source {
                other.inventory()
            } else {
                Vec::new()
            };
            if let Some((slot, _)) = stacks.into_iter().find(|(_, stack)| me.room_for(stack) > 0) {
                return me.affect(other.id(), move |source| {
                    if let Some(taken) = source.take_from(slot, 1) {
                        source.affect(id, |me| me.give_or_drop(taken));
                    }
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::mechanics::items::scene;

    const HOPPER: &str = r#""minecraft:item_hopper": {}"#;

    fn swords_taken(components: &str) -> u32 {
        let scene = scene().mob("a", &format!("{HOPPER}, {components}"));
        let mut run = scene
            .spawn("i", "item", r#""item": "iron_sword", "count": 9"#)
            .start();
        9 - run.ticks(80).dropped("minecraft:iron_sword")
    }

    #[test]
    fn a_hopper_takes_what_its_size_its_strength_and_its_chest_make_room_for() {
        let llama = r#""minecraft:strength": {"value": 2}, "minecraft:inventory":
            {"container_type": "horse", "inventory_size": 16, "additional_slots_per_strength": 3}"#;
        assert_eq!(swords_taken(r#""minecraft:inventory": {}"#), 5);
        assert_eq!(swords_taken(llama), 0);
        let storage = r#""minecraft:inventory": {"container_type": "horse", "inventory_size": 8}"#;
        assert_eq!(swords_taken(storage), 7);
        assert_eq!(
            swords_taken(&format!(r#"{llama}, "minecraft:is_chested": {{}}"#)),
            6
        );
    }

    #[test]
    fn a_hopper_empties_the_chest_above_it() {
        let mut run = scene()
            .fill([0, 2, 0], [0, 2, 0], "chest")
            .world_field("container.overworld.0.2.0", r#"{"3": {"item": "minecraft:apple", "count": 2}}"#)
            .mob("a", &format!(r#"{HOPPER}, "minecraft:inventory": {{}}, "minecraft:collision_box": {{"height": 0.7}}"#))
            .start();
        let apples = run.ticks(20).field("a", "slot.inventory.0").unwrap();
        assert_eq!(
            apples.to_string(),
            r#"{"count":2,"item":"minecraft:apple"}"#
        );
        assert_eq!(run.world().world("container.overworld.0.2.0".into()), None);
    }
}

//! Items in mobs' hands: which they want, wear, admire and barter for.

mod admiring;
mod shareables;
mod taking;

use retick_entities::Registry;

pub use self::admiring::{Barter, admire, can_admire};
pub use self::shareables::{Share, Shareables};
pub use self::taking::{Purpose, purpose_for, take_in, wear};

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<Shareables>("shareables");
    registry.component::<taking::EquipItem>("equip_item");
    registry.component::<admiring::AdmireItem>("admire_item");
    registry.component::<Barter>("barter");
}

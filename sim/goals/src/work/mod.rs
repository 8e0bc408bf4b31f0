//! Goals about items and customers.

mod items;
mod trading;

use retick_entities::Registry;

pub(crate) fn register(registry: &mut Registry) {
    items::register(registry);
    trading::register(registry);
}

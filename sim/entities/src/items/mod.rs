//! Stacks, slots and dropped items.

use retick_store::{Value, state};

state! {
    /// What a slot holds.
    pub struct ItemStack {
        /// Today's name, with its namespace.
        pub item: String,
        /// How many.
        pub count: u32,
        /// The game's auxiliary value: a potion's kind, a banner's colour.
        pub data: i32,
        /// Durability used.
        pub damage: u32,
        /// A map from enchantment name to level.
        pub enchantments: Option<Value>,
        /// Its custom name.
        pub name: Option<String>,
        /// The rest of the game's tag, carried unread.
        pub tag: Option<Value>,
    }
}

impl ItemStack {
    /// A stack from any spelling that packs use, such as `wheat` or `bucket:1`.
    pub fn new(spelling: &str, count: u32) -> Self {
        let (item, data) = match retick_blocks::resolve_item(spelling) {
            Some((info, data)) => (info.name.clone(), data),
            None => (retick_content::namespaced(spelling), 0),
        };
        Self {
            item,
            count,
            data,
            ..Self::default()
        }
    }
}

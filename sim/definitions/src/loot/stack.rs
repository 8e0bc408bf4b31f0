//! The stacks that tables and recipes give.

use std::collections::BTreeMap;

use retick_content::namespaced;
use retick_store::{Name, Value};

/// A number of one item. `Value::from` gives the form that a slot stores.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LootStack {
    /// Today's name, with its namespace.
    pub item: Name,
    /// How many.
    pub count: u32,
    /// The game's auxiliary value, such as a potion's kind.
    pub data: i32,
    /// Durability used.
    pub damage: u32,
    /// Levels by name.
    pub enchantments: BTreeMap<&'static str, u8>,
    /// A custom name.
    pub name: Option<String>,
    /// The rest of the game's tag.
    pub tag: BTreeMap<&'static str, Value>,
}

impl LootStack {
    /// A stack from any spelling of an item: `apple`, `minecraft:muttonRaw`, `wool:14`.
    pub fn new(spelling: &str, count: u32) -> Self {
        Self::written(spelling, count).resolved()
    }

    /// A stack that keeps an old name, so that a later data value can still choose the item.
    pub(crate) fn written(spelling: &str, count: u32) -> Self {
        let numbered = spelling
            .rsplit_once(':')
            .and_then(|(name, data)| Some((name, data.parse().ok()?)));
        let (name, data) = numbered.unwrap_or((spelling, 0));
        let item = Name::new(&namespaced(&name.to_lowercase()));
        Self {
            item,
            count,
            data,
            damage: 0,
            enchantments: BTreeMap::new(),
            name: None,
            tag: BTreeMap::new(),
        }
    }

    pub(crate) fn resolved(self) -> Self {
        match retick_blocks::resolve_item(&format!("{}:{}", self.item, self.data)) {
            Some((info, data)) => Self {
                item: Name::new(&info.name),
                data,
                ..self
            },
            None => self,
        }
    }
}

impl From<LootStack> for Value {
    fn from(stack: LootStack) -> Self {
        let levels = stack
            .enchantments
            .iter()
            .map(|(name, level)| (*name, Self::from(*level)));
        let members = [
            ("item", Some(stack.item.into())),
            ("count", Some(stack.count.into())),
            ("data", (stack.data != 0).then(|| stack.data.into())),
            ("damage", (stack.damage != 0).then(|| stack.damage.into())),
            (
                "enchantments",
                (!stack.enchantments.is_empty()).then(|| Self::map(levels)),
            ),
            ("name", stack.name.map(Self::from)),
            ("tag", (!stack.tag.is_empty()).then(|| Self::map(stack.tag))),
        ];
        Self::map(
            members
                .into_iter()
                .filter_map(|(key, value)| Some((key, value?))),
        )
    }
}

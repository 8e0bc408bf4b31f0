//! Reading the functions that change a stack.

use retick_content::{Params, Range, namespaced};
use retick_store::Value;

use super::condition::{Conditions, Reader, read_named};
use super::enchantments::{self, Enchantment};
use super::potions;
use crate::by_path::Notes;

/// Functions of the game that need a generated world, or that it does not document.
pub(super) const WITHOUT_EFFECT: [&str; 2] = ["exploration_map", "trader_material_type"];

/// Functions in order, each under its own conditions.
#[derive(Clone, Debug)]
pub(crate) struct Functions(pub(super) Vec<(Conditions, Function)>);

pub(super) type Levels = Vec<(&'static Enchantment, Range)>;

#[derive(Clone, Debug)]
pub(super) enum Function {
    Count {
        count: Range,
        add: bool,
    },
    Looting {
        per_level: Range,
        limit: u32,
    },
    ExplosionDecay,
    /// The share of durability that is left.
    Durability {
        share: Range,
        add: bool,
    },
    Data(Range),
    DataFromOneOf(Vec<i32>),
    DataFromColor,
    Potion(i32),
    Smelt,
    Name(String),
    Tag(Vec<(&'static str, Value)>),
    RandomDye,
    SpawnEgg(Option<String>),
    Enchant(Levels),
    EnchantRandomly {
        treasure: bool,
    },
    EnchantWithLevels {
        levels: Range,
        treasure: bool,
    },
    EnchantGear {
        chance: f32,
    },
    EnchantBook(BookForTrading),
}

#[derive(Clone, Debug)]
pub(super) struct BookForTrading {
    /// Any that is traded, if empty.
    pub choices: Levels,
    pub base_cost: f32,
    pub base_random_cost: f32,
    pub per_level_cost: f32,
    pub per_level_random_cost: f32,
}

const READERS: &[(&str, Reader<Function>)] = &[
    ("enchant_book_for_trading", book_for_trading),
    ("enchant_random_gear", |p| {
        Some(Function::EnchantGear {
            chance: p.number("chance", 0.0),
        })
    }),
    ("enchant_randomly", |p| {
        Some(Function::EnchantRandomly {
            treasure: p.flag("treasure", false),
        })
    }),
    ("enchant_with_levels", |p| {
        Some(Function::EnchantWithLevels {
            levels: p.range("levels", (1.0, 1.0)),
            treasure: p.flag("treasure", false),
        })
    }),
    ("explosion_decay", |_| Some(Function::ExplosionDecay)),
    ("fill_container", |p| {
        tag("LootTable", p.required_text("loot_table")?.into())
    }),
    ("furnace_smelt", |_| Some(Function::Smelt)),
    ("looting_enchant", |p| {
        Some(Function::Looting {
            per_level: p.range("count", (0.0, 0.0)),
            limit: p.number("limit", 0.0) as u32,
        })
    }),
    ("random_aux_value", |p| data(p, "values")),
    ("random_block_state", |p| {
        p.ignore(&["block_state"]);
        data(p, "values")
    }),
    ("random_dye", |_| Some(Function::RandomDye)),
    ("set_actor_id", |p| {
        Some(Function::SpawnEgg(p.text("id").map(namespaced)))
    }),
    ("set_armor_trim", |p| {
        tag(
            "Trim",
            Value::map([
                ("Material", p.required_text("material")?.into()),
                ("Pattern", p.required_text("pattern")?.into()),
            ]),
        )
    }),
    ("set_banner_details", |p| {
        tag("Type", p.integer("type", 0).into())
    }),
    ("set_book_contents", book),
    ("set_count", |p| {
        Some(Function::Count {
            count: p.range("count", (1.0, 1.0)),
            add: p.flag("add", false),
        })
    }),
    ("set_damage", |p| {
        Some(Function::Durability {
            share: p.range("damage", (1.0, 1.0)),
            add: p.flag("add", false),
        })
    }),
    ("set_data", |p| data(p, "data")),
    ("set_data_from_color_index", |_| {
        Some(Function::DataFromColor)
    }),
    ("set_lore", |p| {
        tag(
            "display",
            Value::map([("Lore", Value::list(p.texts("lore")))]),
        )
    }),
    ("set_name", |p| {
        Some(Function::Name(p.required_text("name")?.into()))
    }),
    ("set_ominous_bottle_amplifier", |p| data(p, "amplifier")),
    ("set_potion", |p| {
        potions::read(p, "id").map(Function::Potion)
    }),
    ("set_stew_effect", |p| {
        Some(Function::DataFromOneOf(
            p.children("effects")
                .iter()
                .map(|effect| effect.integer("id", 0))
                .collect(),
        ))
    }),
    ("specific_enchants", |p| {
        Some(Function::Enchant(
            p.children("enchants")
                .iter()
                .filter_map(specific_enchant)
                .collect(),
        ))
    }),
];

impl Functions {
    /// Reads the owner's `functions`. One that cannot be read is left out.
    pub fn read(owner: &Params<'_>, notes: &mut Notes) -> Self {
        let read = |params: &Params<'_>| {
            Some((
                Conditions::read(params, notes),
                read_named(params, "function", READERS, notes)?,
            ))
        };
        Self(
            owner
                .children("functions")
                .iter()
                .filter_map(read)
                .collect(),
        )
    }
}

fn data(params: &Params<'_>, key: &str) -> Option<Function> {
    Some(Function::Data(params.range(key, (0.0, 0.0))))
}

fn tag(key: &'static str, value: Value) -> Option<Function> {
    Some(Function::Tag(vec![(key, value)]))
}

fn book(params: &Params<'_>) -> Option<Function> {
    let text = |key: &'static str| (key, params.text(key).unwrap_or_default().into());
    let pages = params
        .texts("pages")
        .into_iter()
        .map(|page| Value::map([("text", page.into())]));
    Some(Function::Tag(vec![
        text("author"),
        text("title"),
        ("pages", Value::list(pages)),
    ]))
}

fn specific_enchant(enchant: &Params<'_>) -> Option<(&'static Enchantment, Range)> {
    match enchant.json().as_str() {
        Some(name) => Some((
            enchantments::named(name, enchant, "")?,
            Range::new(1.0, 1.0),
        )),
        None => {
            let levels = enchant.range("level", (1.0, 1.0));
            Some((enchantments::read(enchant, "id")?, levels))
        }
    }
}

fn book_for_trading(params: &Params<'_>) -> Option<Function> {
    let choice = |choice: &Params<'_>| {
        let levels = Range::new(choice.number("min", 1.0), choice.number("max", 1.0));
        Some((enchantments::read(choice, "name")?, levels))
    };
    Some(Function::EnchantBook(BookForTrading {
        choices: params
            .children("enchantments")
            .iter()
            .filter_map(choice)
            .collect(),
        base_cost: params.number("base_cost", 2.0),
        base_random_cost: params.number("base_random_cost", 5.0),
        per_level_cost: params.number("per_level_cost", 3.0),
        per_level_random_cost: params.number("per_level_random_cost", 10.0),
    }))
}

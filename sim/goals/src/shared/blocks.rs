//! The blocks that a goal looks for, and its changes to them.

use retick_blocks::{Liquid, info};
use retick_entities::prelude::*;
use retick_molang::Host;

/// One block descriptor: a name, `{"name": .., "states": ..}` or `{"tags": "q.any_tag(..)"}`.
struct Descriptor {
    /// Today's names. None at all stands for any.
    names: Vec<Name>,
    states: Vec<(Name, Value)>,
    tags: Option<Expression>,
}

/// A list of block descriptors, of which any may fit.
pub(crate) struct BlockList(Vec<Descriptor>);

/// Today's names for a name in a pack. Old files spell a block as its item: `item.soul_campfire`.
fn successors(name: &str) -> Vec<Name> {
    retick_blocks::successors(&name.replacen("item.", "", 1))
}

fn read_states(value: &Params<'_>) -> Vec<(Name, Value)> {
    let states = value.child_or_empty("states");
    let state = |(key, state): (&str, Params<'_>)| {
        let json = state.json();
        let value = json
            .as_str()
            .map(Value::from)
            .or_else(|| json.as_bool().map(Value::Bool));
        Some((
            Name::new(key),
            value.or_else(|| Some(Value::Int(json.as_f64()? as i64)))?,
        ))
    };
    states.entries().into_iter().filter_map(state).collect()
}

/// The one block that a name or `{"name": .., "states": ..}` spells.
pub(crate) fn read_block(value: &Params<'_>) -> Option<Block> {
    match value.json().as_str() {
        Some(name) => Some(retick_blocks::block(name)),
        None => Some(retick_blocks::resolve(Block::new(
            value.required_text("name")?,
            read_states(value),
        ))),
    }
}

/// A state that is a number or a boolean, as a number.
fn level(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_bool().map(i64::from))
}

impl Descriptor {
    fn named(name: &str) -> Self {
        Self {
            names: successors(name),
            states: Vec::new(),
            tags: None,
        }
    }

    fn read(value: &Params<'_>) -> Option<Self> {
        if let Some(name) = value.json().as_str() {
            return Some(Self::named(name));
        }
        let tags = read_expression(value, "tags");
        let name = if tags.is_some() {
            value.text("name")
        } else {
            Some(value.required_text("name")?)
        };
        Some(Self {
            names: name.map(successors).unwrap_or_default(),
            states: read_states(value),
            tags,
        })
    }

    fn matches(&self, block: Block) -> bool {
        let has_state = |(key, wanted): &(Name, Value)| {
            block.state(key).is_some_and(|state| {
                state == wanted || level(state).is_some_and(|state| Some(state) == level(wanted))
            })
        };
        (self.names.contains(&info(block).name) || self.names.is_empty() && self.tags.is_some())
            && self.states.iter().all(has_state)
            && self
                .tags
                .as_ref()
                .is_none_or(|tags| tags.evaluate(&mut TagsOf(block)).is_true())
    }
}

struct TagsOf(Block);

impl Host for TagsOf {
    fn query(
        &mut self,
        _: Option<u64>,
        name: &str,
        args: &[retick_molang::Value],
    ) -> Option<retick_molang::Value> {
        let mut held = args
            .iter()
            .map(|tag| tag.text().is_some_and(|tag| info(self.0).has_tag(tag)));
        match name {
            "any_tag" => Some(held.any(|held| held).into()),
            "all_tags" => Some(held.all(|held| held).into()),
            _ => None,
        }
    }

    fn random(&mut self) -> f32 {
        0.0
    }
}

impl BlockList {
    /// The descriptors under `key`: one, or a list.
    pub(crate) fn read(params: &Params<'_>, key: &str) -> Self {
        Self(
            params
                .children(key)
                .iter()
                .filter_map(Descriptor::read)
                .collect(),
        )
    }

    pub(crate) fn of(names: &[&str]) -> Self {
        Self(names.iter().map(|name| Descriptor::named(name)).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn matches(&self, block: Block) -> bool {
        self.0.iter().any(|descriptor| descriptor.matches(block))
    }

    pub(crate) fn is_at(&self, me: &Actor<'_>, cell: BlockPos) -> bool {
        self.matches(me.terrain().block(cell))
    }
}

/// How far a goal looks for a block.
#[derive(Clone, Copy)]
pub(crate) struct BlockSearch {
    pub(crate) range_blocks: i32,
    pub(crate) height_blocks: i32,
}

impl BlockSearch {
    pub(crate) fn new(range_blocks: i32, height_blocks: i32) -> Self {
        let bounded = |blocks: i32| blocks.clamp(0, retick_blocks::limits::MAX_SEARCH_BLOCKS);
        Self {
            range_blocks: bounded(range_blocks),
            height_blocks: bounded(height_blocks),
        }
    }

    /// From `search_range` and `search_height`.
    pub(crate) fn read(params: &Params<'_>) -> Self {
        Self::new(
            params.integer("search_range", 0),
            params.integer("search_height", 1),
        )
    }

    /// The nearest cell whose block passes `test`, which sees palettes, and that passes `accept`.
    pub(crate) fn nearest(
        self,
        me: &Actor<'_>,
        test: impl FnMut(Block) -> bool,
        accept: impl FnMut(BlockPos) -> bool,
    ) -> Option<BlockPos> {
        me.terrain().find_nearest_where(
            me.position().cell(),
            self.range_blocks,
            self.height_blocks,
            test,
            accept,
        )
    }

    /// As [`Self::nearest`], but nearest to a random cell in range.
    pub(crate) fn any(
        self,
        me: &Actor<'_>,
        mut test: impl FnMut(Block) -> bool,
        mut accept: impl FnMut(BlockPos) -> bool,
    ) -> Option<BlockPos> {
        let nearest = self.nearest(me, &mut test, &mut accept)?;
        let (here, range, height) = (me.position().cell(), self.range_blocks, self.height_blocks);
        let center = here.offset(
            me.integer(-range, range),
            me.integer(-height, height),
            me.integer(-range, range),
        );
        let in_range = |cell: BlockPos| {
            (cell.x - here.x).abs().max((cell.z - here.z).abs()) <= range
                && (cell.y - here.y).abs() <= height
        };
        me.terrain()
            .find_nearest_where(center, 2 * range, 2 * height, test, |cell| {
                in_range(cell) && accept(cell)
            })
            .or(Some(nearest))
    }
}

pub(crate) fn is_water(me: &Actor<'_>, cell: BlockPos) -> bool {
    me.terrain().info(cell).liquid == Some(Liquid::Water)
}

/// Whether a cell has nothing to collide with and no liquid.
pub(crate) fn is_open(me: &Actor<'_>, cell: BlockPos) -> bool {
    let block = me.terrain().info(cell);
    !block.has_collision() && block.liquid.is_none()
}

pub(crate) fn may_grief(me: &Actor<'_>) -> Plan<()> {
    me.world()
        .rule("mobgriefing")
        .then_some(())
        .ok_or("the mobgriefing rule is off")
}

/// An intent to put `new` in a cell and then to do `done`, unless the cell has changed by then.
pub(crate) fn replace_block(
    me: &mut Actor<'_>,
    cell: BlockPos,
    new: Block,
    done: impl FnOnce(&mut Actor<'_>) + Send + 'static,
) {
    let (id, dimension, old) = (me.id(), me.dimension(), me.terrain().block(cell));
    me.intend(move |stage| {
        if stage.block(dimension, cell) == old {
            stage.set_block(dimension, cell, new);
            stage.with(id, done);
        }
    });
}

/// With this cell as `block`, and the mob's target as `other`.
pub(crate) fn at_block<'a>(me: &Actor<'a>, cell: BlockPos) -> Parties<'a> {
    let mut parties = Parties::with_other(me.target());
    parties.block = Some(cell);
    parties
}

//! The language in which `schema` says what a scenario may hold.

pub(super) enum Shape {
    Any,
    Bool,
    Text,
    /// Any 64-bit number.
    Seed,
    Number(f64, f64),
    Whole(i64, i64),
    Choice(&'static [&'static str]),
    /// So many numbers.
    Numbers(usize),
    /// Three numbers within the world.
    Point,
    /// Three whole numbers within the world.
    Cell,
    /// An entity's name or id.
    Entity,
    /// The name of something, looked up once the packs are loaded.
    Named(Kind),
    List(&'static Shape),
    /// A list of exactly two.
    Pair(&'static Shape),
    Object(&'static [Key]),
    /// Any keys, with values of one shape.
    Map(&'static Shape),
    /// A path or a name as text, or else the whole thing.
    TextOr(&'static Shape, &'static Shape),
    /// An object whose `do` chooses its other keys.
    Input,
    /// An object that has all of some variant's required keys; the first such.
    OneOf(&'static [&'static [Key]]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An entity, by the name that the scenario gives it.
    Entity,
    Type,
    Block,
    Item,
    Biome,
}

pub(super) struct Key {
    pub(super) name: &'static str,
    pub(super) shape: Shape,
    pub(super) is_required: bool,
}

pub(super) const fn required(name: &'static str, shape: Shape) -> Key {
    Key {
        name,
        shape,
        is_required: true,
    }
}

pub(super) const fn optional(name: &'static str, shape: Shape) -> Key {
    Key {
        name,
        shape,
        is_required: false,
    }
}

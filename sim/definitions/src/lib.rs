//! The files of a behaviour pack, parsed into plain data.

mod animation;
mod command;
mod entity;
mod expression;
mod filter;
mod trigger;

pub use animation::{
    Animation, AnimationAlias, AnimationController, AnimationStep, AnimationUse, Animations,
    ControllerState, Keyframe, Looping, Scripts, Transition,
};
pub use command::{
    Command, CommandLine, Coordinate, Destination, Facing, Position, Selector, SelectorBase,
    SelectorMatch, SetBlockMode,
};
pub use entity::{
    Action, ComponentDefinition, EntityDefinition, EntityReference, EventAction, EventNode,
    GroupDefinition, PropertyDefinition, PropertyKind, PropertySource, PropertyValue,
    PropertyWrite, SpawnCause,
};
pub use expression::read_expression;
pub use filter::{Filter, FilterTest, FilterValue, Operator, Subject, Test};
pub use trigger::Trigger;

//! The waypoints ahead of a mob.

use std::sync::Arc;

use crate::prelude::*;

/// They stay as they are stored, so that reading a path or passing one converts none of the others.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Waypoints(Arc<[Value]>);

impl Waypoints {
    pub(super) fn of(points: &[Vec3]) -> Self {
        Self(points.iter().map(Vec3::to_value).collect())
    }

    pub(super) fn first(&self) -> Option<Vec3> {
        self.0.first()?.to()
    }

    pub(super) fn is_only_one(&self) -> bool {
        self.0.len() == 1
    }

    pub(super) fn after_first(&self) -> Self {
        Self(self.0.get(1..).unwrap_or_default().into())
    }
}

impl Stored for Waypoints {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::List(points) => Some(Self(points.clone())),
            _ => None,
        }
    }

    fn to_value(&self) -> Value {
        Value::List(self.0.clone())
    }
}

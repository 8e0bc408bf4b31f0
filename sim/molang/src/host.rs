use crate::Value;

/// Everything that an expression reads or writes outside itself.
///
/// Names come in lower case and without their prefix: `Query.Is_Baby` is `is_baby`, and the struct
/// member `v.home.x` is `home.x`. `subject` is `None` for the expression's own entity, and the
/// entity on the left of `->` otherwise. An answer of `None` is an error or a missing value: it
/// counts as 0, and `??` replaces it.
#[allow(unused_variables)]
pub trait Host {
    /// Answers `query.NAME(ARGS)`.
    fn query(&mut self, subject: Option<u64>, name: &str, args: &[Value]) -> Option<Value>;

    /// A uniform number in `[0, 1)`.
    fn random(&mut self) -> f32;

    /// Reads `variable.NAME`.
    fn variable(&mut self, subject: Option<u64>, name: &str) -> Option<Value> {
        None
    }

    /// Writes `variable.NAME`. A number is always finite.
    fn set_variable(&mut self, subject: Option<u64>, name: &str, value: Value) {}

    /// The variables called `NAME.REST`, each as `REST` and its value, in a stable order. Asked
    /// when an assignment copies a whole struct.
    fn members(&mut self, subject: Option<u64>, name: &str) -> Vec<(String, Value)> {
        Vec::new()
    }

    /// Reads `context.NAME`.
    fn context(&mut self, name: &str) -> Option<Value> {
        None
    }

    /// The value that the expression's result will replace.
    fn this(&mut self) -> f32 {
        0.0
    }

    /// Whether a reference still leads to an entity. A stale one reads as a missing value.
    fn exists(&mut self, entity: u64) -> bool {
        true
    }

    /// Hears that an evaluation was stopped at [`MAX_STEPS`](crate::limits::MAX_STEPS).
    fn out_of_steps(&mut self) {}
}

/// The host of constant folding, which is asked nothing.
pub(crate) struct Nowhere;

impl Host for Nowhere {
    fn query(&mut self, _: Option<u64>, _: &str, _: &[Value]) -> Option<Value> {
        None
    }

    fn random(&mut self) -> f32 {
        0.0
    }
}

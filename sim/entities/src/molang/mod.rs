//! Running a pack's Molang as an entity.

use retick_molang::{Expression, Host, Value};

use crate::{Actor, Parties};

struct ActorHost<'h, 'a> {
    me: &'h mut Actor<'a>,
}

impl Host for ActorHost<'_, '_> {
    fn query(&mut self, _subject: Option<u64>, _name: &str, _args: &[Value]) -> Option<Value> {
        None
    }

    fn random(&mut self) -> f32 {
        self.me.unit()
    }
}

impl Actor<'_> {
    /// The number that an expression gives. Its variables are the entity's `variable.*` fields.
    pub fn evaluate(&mut self, expression: &Expression, parties: &Parties<'_>) -> f32 {
        self.with_molang(parties, |host| expression.evaluate(host))
            .number()
    }

    pub(crate) fn with_molang<R>(
        &mut self,
        _parties: &Parties<'_>,
        run: impl FnOnce(&mut dyn Host) -> R,
    ) -> R {
        run(&mut ActorHost { me: self })
    }
}

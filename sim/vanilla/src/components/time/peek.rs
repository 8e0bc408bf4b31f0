use retick_entities::prelude::*;

const CLOSED_SECONDS: (f32, f32) = (0.5, 3.5);
const OPEN_SECONDS: (f32, f32) = (1.0, 3.0);
const PAST_LID_SHARE: f32 = 0.2;

static LID: Field<Lid> = Field::new("component.peek");

state! {
    struct Lid {
        open: bool,
        /// Absent while a target holds it open.
        due: Option<Tick>,
    }
}

/// Opens for a moment now and then, and for as long as it has a target.
pub(super) struct Peek {
    on_open: Option<Trigger>,
    on_target_open: Option<Trigger>,
    on_close: Option<Trigger>,
}

impl FromParams for Peek {
    fn read(params: &Params<'_>) -> Self {
        Self {
            on_open: Trigger::read(params, "on_open"),
            on_target_open: Trigger::read(params, "on_target_open"),
            on_close: Trigger::read(params, "on_close"),
        }
    }
}

/// A closed shulker turns arrows aside and has 20 points of armour, as the Minecraft Wiki says.
pub(super) struct ClosedLid;

impl Component for ClosedLid {
    fn hooks(&self) -> &'static [Hook] {
        &[Hook::Damage]
    }

    fn damage(&self, me: &mut Actor<'_>, damage: &mut Damage) {
        if me.get(&LID).is_none_or(|lid| lid.open) {
            return;
        }
        let projectile = damage.projectile.and_then(|id| me.world().entity(id));
        if projectile.is_some_and(|it| ops::is_arrow(&it)) {
            damage.lands = Lands::Not;
        } else if damage.is_explosion() || matches!(&*damage.cause, "entity_attack" | "projectile")
        {
            damage.amount *= PAST_LID_SHARE;
        }
    }
}

fn hold_for_a_while(me: &mut Actor<'_>, open: bool) {
    let (least, most) = if open { OPEN_SECONDS } else { CLOSED_SECONDS };
    me.set(
        &LID,
        Lid {
            open,
            due: Some(me.now() + me.draw_ticks(Range::new(least, most))),
        },
    );
}

impl Component for Peek {
    fn start(&self, me: &mut Actor<'_>) {
        hold_for_a_while(me, false);
    }

    fn hooks(&self) -> &'static [Hook] {
        &[Hook::Tick, Hook::Notice]
    }

    fn cadence(&self) -> Cadence {
        Cadence::DEADLINE
    }

    fn tick(&self, me: &mut Actor<'_>) {
        // Peeking is a whim, and a mob without AI has none.
        let opens = !me.get(&LID).is_some_and(|lid| lid.open);
        if opens && me.is(Facts::NO_AI) {
            return hold_for_a_while(me, false);
        }
        hold_for_a_while(me, opens);
        me.trigger(
            if opens { &self.on_open } else { &self.on_close },
            &Parties::NONE,
        );
    }

    fn notice(&self, me: &mut Actor<'_>, notice: &Notice<'_>) {
        match *notice {
            Notice::TargetAcquired(target) => {
                me.set(
                    &LID,
                    Lid {
                        open: true,
                        due: None,
                    },
                );
                me.trigger(&self.on_target_open, &Parties::with_other(me.other(target)));
            }
            Notice::TargetLost(_) => me.set(
                &LID,
                Lid {
                    open: true,
                    due: Some(me.now()),
                },
            ),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::components::scene;

    #[test]
    fn opens_and_closes_by_turns_and_stays_open_for_a_target() {
        let peek = r#""minecraft:peek": {"on_open": "open", "on_close": "close", "on_target_open": "aim"},
            "minecraft:looked_at": {}"#;
        let scene = scene().layers(&["a...p"]).mob_with(
            "a",
            peek,
            r#""events": {"open": {}, "close": {}, "aim": {}}"#,
        );
        let mut run = scene.player("p", "").start();
        run.until(140, |run| run.fired("close") == 1);
        run.set("p", "rotation", "[90, 0]").ticks(200);
        assert_eq!(
            ["open", "close", "aim"].map(|event| run.fired(event)),
            [1, 1, 1]
        );
    }
}

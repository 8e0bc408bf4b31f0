//! One entity's turn, in order.

use retick_definitions::Face;
use retick_store::{cause, name};

use crate::features::vibrations::{may_be_heard, vibrate_by_moving};
use crate::mechanics::body::move_body;
use crate::mechanics::damage::{endure, has_to_endure, leave_if_dead};
use crate::mechanics::events::apply_events;
use crate::mechanics::lifecycle::start_restored;
use crate::model::is_in_custom_dimension;
use crate::{Actor, Facts, Observe, Trace};

/// With any of these a turn has work of its own, or the body is not left to itself.
const RESTLESS: Facts = Facts::EVENTS
    .union(Facts::RESTORED)
    .union(Facts::PATH)
    .union(Facts::ORDERED)
    .union(Facts::RIDDEN);

pub(crate) fn take_turn(me: &mut Actor<'_>) {
    if me.profile.kind().definition().is_none()
        || !me.world.is_loaded(me.dimension(), me.position())
        || (!me.is_alive() && is_in_custom_dimension(me.entity()))
    {
        return;
    }
    if me.is(Facts::RESTORED) {
        start_restored(me);
    }
    if me.is(Facts::EVENTS) {
        apply_events(me);
        me.lap(|| cause!("system events"));
    }
    if me.is_leaving || !me.is_alive() {
        return leave_if_dead(me);
    }
    let (facts, from) = (me.all_facts(), me.position());
    endure(me, facts);
    me.trace(|| Trace::Turn { facts });
    let due = me.memo.agenda.due(
        me.profile,
        me.writer.read(),
        facts,
        me.world.now().0,
        me.world.random,
    );
    me.lap(|| cause!("system senses"));
    let ticking = me.profile.ticking_count();
    me.tick_components((due & ((1 << ticking) - 1)) as u64);
    if me.is_leaving || !me.is_alive() {
        return;
    }
    if me.is(Facts::NO_AI) {
        me.stop_goals();
    } else {
        me.run_goals((due >> ticking) as u64);
    }
    if !me.is_leaving && me.is_alive() {
        let lies_still = me.because(cause!("system physics"), move_body);
        if me.clearing().is_none() && is_sensed(me) {
            touch_blocks(me);
        } else if lies_still {
            come_to_rest(me);
        }
        if may_be_heard(me) {
            vibrate_by_moving(me, from);
        }
        me.lap(|| cause!("system physics"));
    }
}

fn come_to_rest(me: &mut Actor<'_>) {
    let facts = me.all_facts();
    let is_calm = !facts.intersects(RESTLESS) && !has_to_endure(me, facts);
    let rest = is_calm.then(|| me.rest(facts)).flatten();
    me.turn.rest = rest.unwrap_or_default();
}

/// A hopper also reaches the items above it, and the carts on every side.
fn is_sensed(me: &Actor<'_>) -> bool {
    let has_hopper = |side: Face| {
        me.terrain().info(side.beyond(me.position().cell())).name == name!("minecraft:hopper")
    };
    me.surroundings().is_sensed
        || (me.traits().is_item && has_hopper(Face::Down))
        || (me.physique().is_on_rails
            && me.inventory_size() > 0
            && Face::ALL.into_iter().any(has_hopper))
}

fn touch_blocks(me: &mut Actor<'_>) {
    let id = me.id();
    me.because(cause!("system blocks"), |me| {
        me.intend(move |stage| {
            if let Some(rules) = stage.content().block_rules() {
                rules.touch(stage, id);
            }
        });
    });
}

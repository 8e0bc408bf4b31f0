//! Scheduled ticks. They are state: for each cell, a map from a behaviour's name to the tick at which it is due.

use std::collections::BTreeSet;

use retick_store::{Place, Snapshot, Table};

use super::cell::{Trigger, call_named};
use super::{has_budget, memory, updates};
use crate::prelude::*;
use crate::redstone::circuit;

/// The table in the order in which its ticks run: by due tick, dimension, x, y and z.
pub(super) struct Agenda(BTreeSet<(Tick, Dimension, BlockPos, Name)>);

impl Agenda {
    fn of(snapshot: &Snapshot) -> Self {
        let cells = snapshot.placed_in(Table::scheduled_ticks());
        let ticks = cells.flat_map(|(place, ticks)| {
            let read = move |(name, due): &(Name, Value)| {
                Some((due.to()?, place.vanilla()?, place.at, *name))
            };
            ticks.entries().iter().filter_map(read)
        });
        Self(ticks.collect())
    }
}

fn agenda<'s>(stage: &'s mut Stage<'_>) -> &'s mut Agenda {
    let built = memory(stage).agenda.is_none();
    let built = built.then(|| Agenda::of(stage.world().snapshot()));
    let slot = &mut memory(stage).agenda;
    slot.get_or_insert_with(|| built.unwrap_or(Agenda(BTreeSet::new())))
}

pub(crate) fn due(site: Site<'_>, name: Name) -> Option<Tick> {
    let ticks = site
        .world
        .snapshot()
        .placed(Table::scheduled_ticks(), site.place())?;
    ticks.member(name)?.to()
}

pub(crate) fn set_due(
    stage: &mut Stage<'_>,
    dimension: Dimension,
    at: BlockPos,
    name: Name,
    due: Option<Tick>,
) {
    let (table, place) = (Table::scheduled_ticks(), Place::new(dimension, at));
    let ticks = stage.world().snapshot().placed(table, place).cloned();
    let old: Option<Tick> = ticks.as_ref().and_then(|ticks| ticks.member(name)?.to());
    if old == due || !place.is_in_range() {
        return;
    }
    let Agenda(agenda) = agenda(stage);
    if let Some(old) = old {
        agenda.remove(&(old, dimension, at, name));
    }
    agenda.extend(due.map(|due| (due, dimension, at, name)));
    let ticks = ticks.unwrap_or_else(Value::empty_map);
    let ticks = ticks.with_member(name, due.map(Value::from));
    stage.set_placed(table, place, (ticks.member_count() > 0).then_some(ticks));
}

/// Runs what is due. Redstone's own ticks are only gathered, because a circuit is worked out as a whole.
pub(super) fn run_due(stage: &mut Stage<'_>) {
    let now = stage.now();
    while let Some(&(due, dimension, at, name)) = agenda(stage).0.first()
        && due <= now
        && has_budget(stage)
    {
        set_due(stage, dimension, at, name, None);
        if !circuit::gather(stage, dimension, at, name) {
            call_named(
                stage,
                name,
                (dimension, at),
                Trigger::Scheduled,
                |code, cell| {
                    code.scheduled_tick(cell);
                },
            );
            updates::drain(stage);
        }
    }
}

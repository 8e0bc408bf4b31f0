use retick_entities::prelude::*;

use super::while_possible;

/// Fires each of its triggers in every tick in which that one's filters pass.
pub(super) struct EnvironmentSensor {
    /// Each with the facts that rule it out, which cost far less to ask than its filters.
    triggers: Vec<(Cadence, Trigger)>,
}

impl FromParams for EnvironmentSensor {
    fn read(params: &Params<'_>) -> Self {
        let triggers = Trigger::read_all(params, "triggers").into_iter();
        Self {
            triggers: triggers
                .map(|trigger| (while_possible(&trigger.filters), trigger))
                .collect(),
        }
    }
}

impl Component for EnvironmentSensor {
    fn hooks(&self) -> &'static [Hook] {
        if self.triggers.is_empty() {
            &[]
        } else {
            &[Hook::Tick]
        }
    }

    fn cadence(&self) -> Cadence {
        let filters: Option<Vec<Filter>> = self
            .triggers
            .iter()
            .map(|(_, trigger)| trigger.filters.clone())
            .collect();
        while_possible(&filters.map(Filter::AnyOf))
    }

    fn tick(&self, me: &mut Actor<'_>) {
        let facts = me.all_facts();
        for (_, trigger) in self.triggers.iter().filter(|(gate, _)| gate.admits(facts)) {
            me.trigger([trigger], &Parties::NONE);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::scene;

    #[test]
    fn every_passing_trigger_fires_in_every_tick() {
        let sensor = r#""minecraft:environment_sensor": {"triggers": [
            {"event": "wet", "filters": {"test": "in_water"}},
            {"event": "dry", "filters": {"test": "in_water", "value": false}},
            {"event": "lit", "filters": {"test": "is_daytime"}}]}"#;
        let mut run = scene()
            .mob_with(
                "a",
                sensor,
                r#""events": {"wet": {}, "dry": {}, "lit": {}}"#,
            )
            .start();
        run.ticks(5)
            .input(r#"{"do": "setBlock", "at": [0, 1, 0], "block": "water"}"#)
            .ticks(3);
        assert_eq!(
            ["dry", "wet", "lit"].map(|event| run.fired(event)),
            [5, 3, 8]
        );
    }
}

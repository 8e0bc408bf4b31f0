//! How a component or an event names an event to fire.

use retick_content::{Params, Place};

use crate::{Filter, Subject, mentions};

/// An event to fire, on whom, and on what condition.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trigger {
    /// Empty when the file gives only a condition, as interactions and damage sensors often do.
    pub event: String,
    /// Who gets the event.
    pub target: Subject,
    /// Must pass for the event to fire.
    pub filters: Option<Filter>,
    /// Where the trigger is written.
    pub place: Place,
}

impl Trigger {
    /// The trigger under `key`: an event's name, an object, or the first of a list.
    pub fn read(params: &Params, key: &str) -> Option<Self> {
        Self::read_all(params, key).into_iter().next()
    }

    /// Every trigger under `key`.
    pub fn read_all(params: &Params, key: &str) -> Vec<Self> {
        params
            .children(key)
            .iter()
            .filter_map(Self::from_value)
            .collect()
    }

    /// [`Self::read_all`], where `self` is not the entity whose file this is.
    pub fn read_all_for_another(params: &Params, key: &str) -> Vec<Self> {
        params
            .children(key)
            .iter()
            .filter_map(Self::parse)
            .collect()
    }

    /// The trigger that this value is; `None` if it has neither an event nor a condition.
    pub fn from_value(value: &Params) -> Option<Self> {
        let trigger = Self::parse(value)?;
        if trigger.target == Subject::Own && !trigger.event.is_empty() {
            mentions::note(value, mentions::OWN_EVENT, &trigger.event);
        }
        Some(trigger)
    }

    fn parse(value: &Params) -> Option<Self> {
        let (event, filters, target) = match value.json().as_str() {
            Some(event) => (event, None, Subject::Own),
            None => (
                value.text("event").unwrap_or_default(),
                Filter::read(value, "filters"),
                Subject::read(value, "target")?,
            ),
        };
        (!event.is_empty() || filters.is_some()).then(|| Self {
            event: event.into(),
            target,
            filters,
            place: value.place(),
        })
    }
}

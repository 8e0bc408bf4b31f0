//! What a warden knows: who annoys it, and where something stirred.

mod anger;
mod heartbeat;
mod suspects;

use retick_entities::Registry;

pub use self::anger::AngerLevel;
pub use self::suspects::{Suspicion, suspect, suspicion};

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<AngerLevel>("anger_level");
    registry.component::<heartbeat::Heartbeat>("heartbeat");
    registry.component_with("suspect_tracking", |_| suspects::SuspectTracking);
}

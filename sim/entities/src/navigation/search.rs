//! Asking the path finder.

use std::cell::RefCell;

use retick_blocks::{Navigation, PathFinder, Profile as Mob, Search};

use super::components::{Navigator, PreferredPath};
use crate::prelude::*;

thread_local! {
    /// Scratch space: no search affects the next.
    static FINDER: RefCell<PathFinder> = RefCell::default();
}

/// The last search of an entity's turn.
pub(crate) struct Route {
    question: (Vec3, Vec3, f32),
    pub(super) waypoints: Vec<Vec3>,
    pub(super) is_complete: bool,
}

impl<'a> Actor<'a> {
    pub(super) fn with_route<R>(
        &self,
        to: Vec3,
        reach_blocks: f32,
        read: impl FnOnce(&Route) -> R,
    ) -> R {
        let question = (self.position(), to, reach_blocks);
        let known = self
            .turn
            .route
            .take()
            .filter(|route| route.question == question);
        let route = known.unwrap_or_else(|| Box::new(self.search(question)));
        let answer = read(&route);
        self.turn.route.set(Some(route));
        answer
    }

    fn search(&self, question: (Vec3, Vec3, f32)) -> Route {
        let ((from, to, reach_blocks), physique) = (question, self.physique());
        let (to, is_cut_short) = self
            .within_bounds(to)
            .map_or((to, false), |edge| (edge, true));
        let goes_straight =
            physique.flies() && (physique.navigation.is_none() || !physique.has_collision);
        let (waypoints, is_complete) = match self.as_mob() {
            _ if self.is(Facts::RIDING) => (Vec::new(), from.distance(to) <= reach_blocks),
            _ if goes_straight => (vec![to], true),
            Some(mob) => FINDER.with_borrow_mut(|finder| {
                let path = finder.find(
                    &self.terrain(),
                    &mob,
                    from,
                    to,
                    Search::within(reach_blocks),
                );
                (path.waypoints.to_vec(), path.complete)
            }),
            None => (Vec::new(), false),
        };
        if !is_complete {
            let reason = if waypoints.is_empty() {
                "it can get no nearer"
            } else {
                "the path ends short of it"
            };
            self.trace(|| Trace::PathFailed { to, reason });
        }
        Route {
            question,
            waypoints,
            is_complete: is_complete && !is_cut_short,
        }
    }

    /// Itself as the path finder sees it, if it can navigate.
    pub(super) fn as_mob(&self) -> Option<Mob<'a>> {
        let physique = self.physique();
        let mut mob = match self.component::<Navigator>() {
            Some(navigator) => navigator.mob(self),
            None if physique.flies() => Mob::new(Navigation::Float, 0.0, 0.0),
            None => Mob::new(physique.navigation?, 0.0, 0.0),
        };
        mob.body = self.body(false);
        mob.can_climb = physique.can_climb;
        mob.can_fly |= physique.flies();
        mob.can_float |= self.is_player();
        mob.can_jump &= physique.jump_speed > 0.0;
        mob.can_path_from_air |= mob.can_fly;
        mob.fire_immune = self.has(name!("minecraft:fire_immune"));
        if let Some(preferred) = self.component::<PreferredPath>() {
            preferred.apply(&mut mob);
        }
        Some(mob)
    }
}

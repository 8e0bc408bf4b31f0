//! Asking the path finder.

use std::cell::RefCell;

use retick_blocks::{Navigation, PathFinder, Profile as Mob, Search};

use super::components::{Navigator, PreferredPath};
use super::home::within_bounds;
use crate::mechanics::body::body;
use crate::model::Route;
use crate::prelude::*;

thread_local! {
    /// Scratch space: no search affects the next.
    static FINDER: RefCell<PathFinder> = RefCell::default();
}

pub(super) fn with_route<R>(
    me: &Actor<'_>,
    to: Vec3,
    limits: Search,
    read: impl FnOnce(&Route) -> R,
) -> R {
    let question = (me.position(), to, limits);
    let known = me
        .turn
        .route
        .take()
        .filter(|route| route.question == question);
    let route = known.unwrap_or_else(|| Box::new(search(me, question)));
    let answer = read(&route);
    me.turn.route.set(Some(route));
    answer
}

fn search(me: &Actor<'_>, question: (Vec3, Vec3, Search)) -> Route {
    let ((from, to, limits), physique) = (question, me.physique());
    let (to, is_cut_short) = within_bounds(me, to).map_or((to, false), |edge| (edge, true));
    let goes_straight =
        physique.flies() && (physique.navigation.is_none() || !physique.has_collision);
    let (waypoints, is_complete) = match as_mob(me) {
        _ if me.is(Facts::RIDING) => (Vec::new(), from.distance(to) <= limits.reach),
        _ if goes_straight => (vec![to], true),
        Some(mob) => FINDER.with_borrow_mut(|finder| {
            let path = finder.find(&me.terrain(), &mob, from, to, limits);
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
        me.trace(|| Trace::PathFailed { to, reason });
    }
    Route {
        question,
        waypoints,
        is_complete: is_complete && !is_cut_short,
    }
}

/// Itself as the path finder sees it, if it can navigate.
pub(super) fn as_mob<'a>(me: &Actor<'a>) -> Option<Mob<'a>> {
    let physique = me.physique();
    let mut mob = match me.component::<Navigator>() {
        Some(navigator) => navigator.mob(me),
        None if physique.flies() => Mob::new(Navigation::Float, 0.0, 0.0),
        None => Mob::new(physique.navigation?, 0.0, 0.0),
    };
    mob.body = body(me, false);
    mob.can_climb = physique.can_climb;
    mob.can_fly |= physique.flies();
    mob.can_float |= me.is_player();
    mob.can_jump &= physique.jump_speed > 0.0;
    mob.can_path_from_air |= mob.can_fly;
    mob.fire_immune = me.has(name!("minecraft:fire_immune"));
    if let Some(preferred) = me.component::<PreferredPath>() {
        preferred.apply(&mut mob);
    }
    Some(mob)
}

use crate::scene::{Scene, at, cell, walker};
use retick_blocks::{Navigation, PathFinder, Profile, Search, block};
use retick_store::{Name, Vec3};

type Things<'a> = &'a [([i32; 2], [i32; 2], &'a str)];
const START: Vec3 = Vec3::new(0.5, 1.0, 0.5);
const END: Vec3 = Vec3::new(8.5, 1.0, 0.5);

fn person(change: impl FnOnce(&mut Profile<'static>)) -> Profile<'static> {
    let mut profile = walker(0.6, 1.9);
    change(&mut profile);
    profile
}

fn passes(profile: &Profile, things: Things) -> bool {
    Scene::lane(things).path(profile, START, END).is_some()
}

/// A plain person does as `by_default` says, and the change reverses that.
#[track_caller]
fn decides(by_default: bool, things: Things, change: impl FnOnce(&mut Profile<'static>)) {
    assert_eq!(
        [
            passes(&person(|_| ()), things),
            passes(&person(change), things)
        ],
        [by_default, !by_default]
    );
}

#[test]
fn open_ground_takes_one_waypoint() {
    let end = at(7.3, 1.0, -6.1);
    assert_eq!(
        Scene::filled(&[]).path(&walker(0.9, 1.3), START, end),
        Some(vec![end])
    );
    assert_eq!(
        Scene::filled(&[([6, 1, 0], [6, 1, 0], "stone")]).path(&walker(0.9, 1.3), START, end),
        Some(vec![end])
    );
}

#[test]
fn heights_come_from_the_real_boxes() {
    decides(true, &[([4, 1], [4, 1], "stone")], |p| p.can_jump = false);
    decides(false, &[([4, 1], [4, 1], "oak_fence")], |p| {
        p.jump_height = 1.5
    });
    decides(false, &[([4, 1], [4, 8], "stone")], |p| {
        (p.can_climb_walls, p.fall_limit) = (true, 8.0)
    });
    decides(
        false,
        &[([4, 1], [4, 1], "oak_slab"), ([4, 3], [4, 12], "stone")],
        |p| p.body.height = 1.5,
    );
    decides(
        true,
        &[([4, 1], [4, 1], "white_carpet"), ([4, 3], [4, 12], "stone")],
        |p| p.body.height = 1.95,
    );
    decides(true, &[], |p| p.body.width = 1.4);
    let stairs: Things = &[
        ([3, 1], [3, 1], "oak_stairs"),
        ([4, 2], [4, 2], "oak_stairs"),
        ([4, 1], [4, 1], "stone"),
    ];
    let (scene, stroller) = (Scene::lane(stairs), person(|p| p.can_jump = false));
    scene
        .walk(
            &stroller,
            START,
            &scene.path(&stroller, START, END).unwrap(),
        )
        .unwrap();
}

#[test]
fn a_deep_drop_needs_water_or_a_higher_limit() {
    let drops = |profile: Profile, things: Things| {
        Scene::lane(things)
            .path(&profile, START.up(5.0), END)
            .is_some()
    };
    let tower = ([0, 1], [0, 5], "stone");
    assert!(!drops(person(|_| ()), &[tower]));
    assert!(drops(person(|p| p.fall_limit = 5.0), &[tower]));
    assert!(drops(person(|_| ()), &[tower, ([1, 1], [8, 4], "water")]));
    assert!(drops(
        person(|p| p.can_climb = true),
        &[tower, ([1, 1], [1, 5], "ladder facing_direction=5")]
    ));
    assert!(!drops(person(|_| ()), &[]) && drops(person(|p| p.can_path_from_air = true), &[]));
}

#[test]
fn ladders_lead_over_a_wall() {
    let wall: Things = &[
        ([4, 1], [4, 6], "stone"),
        ([3, 1], [3, 6], "ladder facing_direction=4"),
        ([5, 1], [5, 6], "ladder facing_direction=5"),
    ];
    decides(false, wall, |p| p.can_climb = true);
}

#[test]
fn doors_follow_the_flags() {
    let door = |lower, upper| [([4, 1], [4, 1], lower), ([4, 2], [4, 2], upper)];
    let (wooden, iron) = (
        door("wooden_door", "wooden_door upper_block_bit=1"),
        door("iron_door", "iron_door upper_block_bit=1"),
    );
    decides(false, &wooden, |p| p.can_open_doors = true);
    decides(false, &wooden, |p| p.can_break_doors = true);
    decides(false, &iron, |p| {
        (p.can_open_doors, p.can_open_iron_doors) = (true, true)
    });
    assert!(!passes(
        &person(|p| (p.can_open_doors, p.can_break_doors) = (true, true)),
        &iron
    ));
    decides(
        true,
        &door("wooden_door open_bit=1", "wooden_door upper_block_bit=1"),
        |p| p.can_pass_doors = false,
    );
    let path = Scene::lane(&wooden)
        .path(&person(|p| p.can_open_doors = true), START, END)
        .unwrap();
    assert_eq!(
        path.iter().map(|waypoint| waypoint.x).collect::<Vec<_>>(),
        [3.5, 4.5, 8.5]
    );
}

#[test]
fn hazards_follow_the_flags() {
    decides(true, &[([4, 1], [4, 1], "fire")], |p| {
        p.avoid_damage_blocks = true
    });
    decides(false, &[([4, 0], [4, 0], "magma")], |p| {
        p.fire_immune = true
    });
    decides(true, &[([4, 1], [4, 3], "portal")], |p| {
        p.avoid_portals = true
    });
    decides(true, &[([3, 0], [5, 0], "water")], |p| p.avoid_water = true);
    decides(false, &[([3, 0], [5, 0], "lava")], |p| {
        p.can_walk_in_lava = true
    });
    decides(false, &[([3, -4], [5, 0], "lava")], |p| {
        p.can_path_over_lava = true
    });
    let lake: Things = &[([3, -4], [5, 0], "water")];
    decides(false, lake, |p| p.can_path_over_water = true);
    decides(false, lake, |p| p.can_float = true);
    decides(false, lake, |p| p.can_sink = false);
    decides(false, lake, |p| p.can_swim = true);
    decides(true, &[([4, 0], [4, 0], "sand")], |p| {
        p.blocks_to_avoid = vec![block("sand").name()].leak()
    });
    decides(true, &[([4, 1], [4, 1], "trapdoor")], |p| {
        p.tags_to_avoid = vec![Name::new("trapdoors")].leak()
    });
}

#[test]
fn no_corner_is_cut_past_fire() {
    let (scene, profile) = (
        Scene::filled(&[([1, 1, 0], [1, 1, 0], "fire")]),
        person(|_| ()),
    );
    assert_eq!(
        scene.path(&profile, START, at(1.5, 1.0, 1.5)),
        Some(vec![at(0.5, 1.0, 1.5), at(1.5, 1.0, 1.5)])
    );
}

#[test]
fn costs_bend_the_way() {
    let bends = |fills: &[_], profile: Profile| {
        Scene::filled(fills)
            .path(&profile, START, END)
            .unwrap()
            .iter()
            .any(|waypoint| waypoint.z != 0.5)
    };
    let road = [([0, 0, 2], [8, 0, 2], "grass_path")];
    let villager = person(|p| {
        (p.preferred_blocks, p.default_block_cost) =
            (vec![(block("grass_path").name(), 0.0)].leak(), 3.0)
    });
    assert!(bends(&road, villager) && !bends(&road, person(|_| ())) && !bends(&[], villager));
    let awning = [
        ([0, 4, 0], [0, 4, 2], "stone"),
        ([0, 4, 2], [8, 4, 2], "stone"),
    ];
    assert!(bends(&awning, person(|p| p.avoid_sun = true)) && !bends(&awning, person(|_| ())));
    let hurdle = [([4, 1, -1], [4, 1, 1], "stone")];
    assert!(bends(&hurdle, person(|p| p.jump_cost = 5.0)) && !bends(&hurdle, person(|_| ())));
    let pond = [([4, 0, -2], [4, 0, 2], "water")];
    let floater = |avoids| person(|p| (p.can_path_over_water, p.avoid_water) = (true, avoids));
    assert!(bends(&pond, floater(true)) && !bends(&pond, floater(false)));
}

#[test]
fn fliers_go_over_and_swimmers_stay_in() {
    for kind in [Navigation::Fly, Navigation::Hover, Navigation::Float] {
        assert!(passes(
            &Profile::new(kind, 0.5, 0.9),
            &[([4, 1], [4, 8], "stone")]
        ));
        assert_eq!(
            Scene::filled(&[]).path(&Profile::new(kind, 4.0, 4.0), START, END.up(9.0)),
            Some(vec![END.up(9.0)])
        );
    }
    let mut fish = Profile::new(Navigation::Swim, 0.4, 0.4);
    let weir = |top| [([0, 1], [8, 4], "water"), ([4, 1], [4, top], "stone")];
    assert!(passes(&fish, &weir(3)) && !passes(&fish, &weir(4)));
    let hurdle = [([0, 1], [8, 4], "water"), ([4, 1], [4, 4], "air")];
    assert!(!passes(&fish, &hurdle));
    fish.can_breach = true;
    assert!(!passes(&fish, &weir(5)));
    let leap = Scene::lane(&weir(1)).path(&fish, START, END.up(4.0));
    assert_eq!(leap.unwrap().last().unwrap().y, 5.0);
}

#[test]
fn a_partial_path_ends_nearest_the_target() {
    let (scene, profile, mut finder) = (
        Scene::lane(&[([6, 1], [6, 12], "stone")]),
        person(|_| ()),
        PathFinder::default(),
    );
    let mut end = |terrain, search| {
        let path = finder.find(&terrain, &profile, START, END, search);
        (
            path.waypoints.last().map(|waypoint| waypoint.x),
            path.complete,
        )
    };
    assert_eq!(end(scene.terrain(), Search::default()), (Some(5.5), false));
    assert_eq!(end(scene.terrain(), Search::within(4.0)), (Some(4.5), true));
    let mut short = Search::default();
    short.budget = 2;
    assert_eq!(end(scene.terrain(), short), (Some(2.5), false));

    let flat = Scene::filled(&[]);
    let path = finder.find(
        &flat.terrain().with_loaded_chunks(&|x, _| x == 0),
        &profile,
        START,
        at(20.5, 1.0, 0.5),
        Search::default(),
    );
    assert_eq!(
        (path.waypoints, path.complete),
        (&[at(15.5, 1.0, 0.5)][..], false)
    );
}

#[test]
fn a_standing_spot_is_safe_and_fits() {
    let scene = Scene::lane(&[
        ([1, 1], [1, 1], "oak_slab"),
        ([2, 1], [2, 1], "fire"),
        ([3, 2], [3, 2], "stone"),
        ([4, 1], [4, 3], "water"),
    ]);
    let heights = |profile| {
        [0, 1, 2, 3, 4].map(|x| {
            scene
                .terrain()
                .standing_spot(&profile, cell(x, 2, 0), 3)
                .map(|spot| spot.y)
        })
    };
    assert_eq!(
        heights(person(|p| p.avoid_water = true)),
        [Some(1.0), Some(1.5), None, Some(3.0), None]
    );
    assert_eq!(
        heights(Profile::new(Navigation::Swim, 0.4, 0.4)),
        [None, None, None, None, Some(2.0)]
    );
}

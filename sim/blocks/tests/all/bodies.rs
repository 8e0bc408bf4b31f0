use crate::scene::{Scene, at, cells, raw, scatter, walker};
use retick_blocks::{Aabb, Body, PathFinder, Search};
use retick_store::{Stream, Vec3};

pub const CLUTTER: [&str; 16] = [
    "stone",
    "oak_slab",
    "oak_slab vertical_half=top",
    "oak_stairs",
    "oak_stairs weirdo_direction=2",
    "oak_stairs weirdo_direction=1 upside_down_bit=1",
    "oak_fence",
    "cobblestone_wall",
    "glass_pane",
    "trapdoor",
    "trapdoor open_bit=1",
    "white_carpet",
    "bed",
    "chest",
    "snow_layer height=3",
    "wooden_door",
];

#[test]
fn random_walkers_never_end_inside_a_box() {
    let kinds = CLUTTER.map(raw);
    for (seed, origin) in [0, -700, 5_000, -30_000, 200_000].into_iter().enumerate() {
        let mut random = Stream::seeded(seed as u64);
        let room = cells([origin - 8, 1, origin - 8], [origin + 8, 5, origin + 8]);
        let scene = Scene::of(room.filter_map(|cell| scatter(&mut random, 0.15, &kinds, cell)));
        let terrain = scene.terrain();
        let mut landings = 0;
        for _ in 0..40 {
            let body = Body::new(random.between(0.25, 1.5), random.between(0.25, 2.9), 0.5625);
            let middle = at(origin as f32, 7.0, origin as f32);
            let mut feet = middle;
            for _ in 0..150 {
                let speed = if random.chance(0.1) { 4.0 } else { 0.4 };
                let motion = at(
                    random.between(-speed, speed),
                    random.between(-speed, speed * 0.6),
                    random.between(-speed, speed),
                );
                let swept = terrain.sweep(&body, feet, motion + (middle - feet).flat() * 0.02);
                assert!(
                    !terrain.collides(Aabb::standing(swept.feet, body.width, body.height)),
                    "{body:?} from {feet:?} by {motion:?}"
                );
                feet = swept.feet;
                if swept.on_ground && !swept.hit_x && !swept.hit_z {
                    // It may have walked off its floor; once it has settled, it stays.
                    let rest = terrain.sweep(&body, feet, at(0.0, -10.0, 0.0)).feet;
                    let again = terrain.sweep(&body, rest, at(0.0, -0.0784, 0.0));
                    assert!(again.on_ground && again.feet == rest, "{rest:?} {again:?}");
                    landings += 1;
                }
            }
        }
        assert!(landings > 500);
    }
}

#[test]
fn a_fast_body_stops_at_a_thin_pane() {
    let scene = Scene::filled(&[([8000, 1, -2], [8000, 1, 2], "glass_pane")]);
    let swept = scene.terrain().sweep(
        &Body::new(0.25, 0.25, 0.0),
        at(7998.0, 1.0, 0.5),
        at(4.0, -0.1, 0.0),
    );
    assert_eq!(
        (swept.feet, swept.hit_x, swept.on_ground),
        (at(8000.3125, 1.0, 0.5), true, true)
    );
}

#[test]
fn a_body_steps_onto_low_things_only() {
    let end_height = |things: &[_]| {
        let scene = Scene::lane(things);
        scene
            .terrain()
            .sweep(
                &Body::new(0.6, 1.8, 0.5625),
                at(1.6, 1.0, 0.5),
                at(0.2, -0.08, 0.0),
            )
            .feet
            .y
    };
    assert_eq!(
        ["oak_slab", "bed", "stone", "oak_stairs"].map(|name| end_height(&[(
            [2, 1],
            [2, 1],
            name
        )])),
        [1.5, 1.5625, 1.0, 1.5]
    );
    assert_eq!(
        end_height(&[([2, 1], [2, 1], "white_carpet"), ([2, 3], [2, 3], "stone")]),
        1.0625
    );
}

#[test]
fn powder_snow_and_lava_carry_those_made_for_them() {
    let scene = Scene::lane(&[([0, 1], [0, 2], "powder_snow"), ([2, 1], [2, 2], "lava")]);
    let rest = |body: &Body| {
        [0.5, 2.5].map(|x| {
            scene
                .terrain()
                .sweep(body, at(x, 4.0, 0.5), at(0.0, -4.0, 0.0))
                .feet
                .y
        })
    };
    let mut body = Body::new(0.6, 1.8, 0.0);
    assert_eq!(rest(&body), [1.0, 1.0]);
    (body.stands_on_powder_snow, body.stands_on_lava) = (true, true);
    assert_eq!(rest(&body), [3.0, 2.5]);
}

#[test]
fn absurd_numbers_neither_panic_nor_hang() {
    let scene = Scene::lane(&[]);
    let (terrain, near) = (scene.terrain(), at(0.5, 1.0, 0.5));
    for size in [f32::MAX, f32::MIN, 3e9, -3e7, f32::INFINITY, f32::NAN] {
        for far in [at(size, size, size), at(size, 1.0, 0.5), at(0.5, size, 0.5)] {
            terrain.sweep(&Body::new(0.6, 1.8, 0.5), far, at(1.0, -1.0, 1.0));
            terrain.surroundings(Aabb::standing(far, 0.6, 1.8), 1.0);
            terrain.raycast(near, far);
            terrain.sky_light(far.cell());
            terrain.block_light(far.cell());
            terrain.standing_spot(&walker(0.6, 1.8), far.cell(), 2);
            assert!(
                !PathFinder::default()
                    .find(&terrain, &walker(0.6, 1.8), near, far, Search::default())
                    .complete
            );
            assert!(
                !PathFinder::default()
                    .find(&terrain, &walker(0.6, 1.8), far, near, Search::default())
                    .complete
            );
            let moved: Vec3 = terrain.sweep(&Body::new(0.6, 1.8, 0.5), near, far).feet;
            assert!(moved.length() < 500.0);
        }
    }
}

#[test]
fn a_clearing_answers_as_the_blocks_do() {
    let (kinds, mut glides) = (CLUTTER.map(raw), 0);
    for (seed, origin) in [0, -700, 200_000].into_iter().enumerate() {
        let mut random = Stream::seeded(seed as u64);
        let room = cells([origin - 12, 0, origin - 12], [origin + 12, 3, origin + 12]);
        let scene = Scene::of(room.filter_map(|cell| scatter(&mut random, 0.01, &kinds, cell)));
        let terrain = scene.terrain();
        for round in 0..8000 {
            let body = Body::new(random.between(0.25, 1.5), random.between(0.25, 2.9), 0.5625);
            let mut level = |reach: f32| {
                at(
                    random.between(-reach, reach),
                    0.0,
                    random.between(-reach, reach),
                )
            };
            let start = at(origin as f32, 1.0, origin as f32) + level(10.0);
            let (from, motion) = (start + level(1.0), level(0.5));
            let found = match round % 2 {
                0 => terrain.clearing(start, body.width, body.height),
                _ => terrain.clearing_along(start, level(3.0), body.width, body.height),
            };
            let Some(clearing) =
                found.filter(|clearing| clearing.holds(from) && clearing.holds(from + motion))
            else {
                continue;
            };
            let around = terrain.surroundings(Aabb::standing(from, body.width, body.height), 0.2);
            assert_eq!(
                format!("{:?}", clearing.surroundings(from)),
                format!("{around:?}")
            );
            let swept = terrain.sweep(&body, from, motion.up(-0.08));
            assert_eq!(swept.feet, from + motion);
            assert!(swept.on_ground && !swept.hit_x && !swept.hit_z);
            glides += 1;
        }
    }
    assert!(glides > 5000, "{glides}");
}

use crate::scene::{Scene, at, cell, cells, scatter};
use retick_blocks::{Aabb, Harm, block};
use retick_store::{BlockPos, Stream};

fn is_solid(scene: &Scene, x: f32, y: f32, z: f32) -> bool {
    scene
        .terrain()
        .collides(Aabb::standing(at(x, y, z), 0.01, 0.01))
}

#[test]
fn fences_join_fences_and_cubes_but_not_panes() {
    let scene = Scene::filled(&[
        ([0, 1, 0], [1, 1, 0], "oak_fence"),
        ([0, 1, 1], [0, 1, 1], "stone"),
        ([0, 1, -1], [0, 1, -1], "glass_pane"),
    ]);
    let arms = [(0.9, 0.5), (0.5, 0.9), (0.1, 0.5), (0.5, 0.1), (0.9, 0.9)];
    assert_eq!(
        arms.map(|(x, z)| is_solid(&scene, x, 2.3, z)),
        [true, true, false, false, false]
    );
}

#[test]
fn stairs_turn_corners() {
    // The quarters of the top half of the stair at the origin: north-west, north-east, south-west, south-east.
    let quarters = |own: i32, (x, z): (i32, i32), other: i32| {
        let [own, other] =
            [own, other].map(|direction| format!("oak_stairs weirdo_direction={direction}"));
        let scene = Scene::filled(&[([0, 1, 0], [0, 1, 0], &own), ([x, 1, z], [x, 1, z], &other)]);
        [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]
            .map(|(x, z)| is_solid(&scene, x, 1.75, z))
    };
    for (own, (x, z)) in [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().enumerate() {
        for other in if own < 2 { [2, 3] } else { [0, 1] } {
            let [a, b] = [own as i32, other].map(|direction| quarters(direction, (5, 5), 0));
            assert_eq!(
                quarters(own as i32, (x, z), other),
                [0, 1, 2, 3].map(|q| a[q] && b[q]),
                "outer {own} {other}"
            );
            assert_eq!(
                quarters(own as i32, (-x, -z), other),
                [0, 1, 2, 3].map(|q| a[q] || b[q]),
                "inner {own} {other}"
            );
        }
    }
}

#[test]
fn a_door_takes_its_swing_from_below_and_its_hinge_from_above() {
    for (open, hinge, (x, z)) in [(0, 0, (0.1, 0.5)), (1, 0, (0.5, 0.1)), (1, 1, (0.5, 0.9))] {
        let (lower, upper) = (
            format!("wooden_door direction=0 open_bit={open}"),
            format!("wooden_door direction=2 upper_block_bit=1 door_hinge_bit={hinge}"),
        );
        let scene = Scene::filled(&[
            ([0, 1, 0], [0, 1, 0], &lower),
            ([0, 2, 0], [0, 2, 0], &upper),
        ]);
        assert!(
            is_solid(&scene, x, 1.5, z)
                && is_solid(&scene, x, 2.5, z)
                && !is_solid(&scene, 0.9, 2.5, 0.5)
        );
        assert_eq!(
            scene
                .terrain()
                .door_at(cell(0, 2, 0))
                .map(|door| (door.lower, door.open)),
            Some((cell(0, 1, 0), open == 1))
        );
    }
}

#[test]
fn a_body_feels_what_it_is_in_and_on() {
    let scene = Scene::lane(&[
        ([0, 1], [0, 2], "water"),
        ([1, 1], [1, 1], "water liquid_depth=2"),
        ([2, 1], [2, 1], "water liquid_depth=3"),
        ([4, 0], [4, 0], "magma"),
        ([5, 1], [5, 1], "web"),
        ([6, 1], [6, 1], "soul_sand"),
        ([7, 2], [7, 2], "sand"),
        ([8, 1], [8, 1], "ladder"),
    ]);
    let feel = |x, y| {
        scene
            .terrain()
            .surroundings(Aabb::standing(at(x, y, 0.5), 0.6, 1.8), 1.62)
    };
    assert!(feel(0.5, 1.0).eyes_in_water && !feel(0.5, 1.3).eyes_in_water);
    assert!((feel(1.5, 1.0).liquid_depth - 6.0 / 9.0).abs() < 1e-5 && !feel(1.5, 1.7).in_water);
    assert_eq!(feel(1.5, 1.0).current, at(1.0, 0.0, 0.0));
    assert!(feel(4.5, 1.0).harms.contains(Harm::Magma) && feel(4.5, 1.2).harms.is_empty());
    assert_eq!(feel(5.5, 1.0).sticky, Some((0.25, 0.05)));
    assert_eq!(
        feel(6.5, 1.875)
            .underfoot
            .map(|(cell, block)| (cell.y, block.speed_factor)),
        Some((1, 0.4))
    );
    assert!(feel(7.5, 1.0).eyes_in_solid && feel(8.5, 1.0).climbable.is_some());
}

#[test]
fn a_ray_meets_the_nearest_box() {
    let mut random = Stream::seeded(1);
    let kinds = ["stone", "oak_slab", "oak_stairs", "glass_pane", "water"].map(block);
    let scene = Scene::of(
        cells([-4, 1, -4], [4, 5, 4]).filter_map(|cell| scatter(&mut random, 0.1, &kinds, cell)),
    );
    let terrain = scene.terrain();
    let boxes: Vec<Aabb> = cells([-5, 0, -5], [5, 6, 5])
        .map(BlockPos::from)
        .flat_map(|cell| {
            terrain
                .boxes(cell)
                .iter()
                .map(move |b| b.moved(Aabb::of_cell(cell).min))
        })
        .collect();
    for _ in 0..500 {
        let [from, to] = [(); 2].map(|()| {
            at(
                random.between(-5.0, 5.0),
                random.between(0.5, 6.0),
                random.between(-5.0, 5.0),
            )
        });
        let expected = boxes
            .iter()
            .filter_map(|solid| solid.entry(from, to))
            .min_by(f32::total_cmp);
        assert_eq!(
            terrain.raycast(from, to).map(|hit| hit.fraction),
            expected,
            "{from:?} {to:?}"
        );
    }
    assert_eq!(
        terrain
            .raycast(at(20.0, 3.0, 0.0), at(20.0, -1.0, 0.0))
            .map(|hit| (hit.point.y, hit.normal.y)),
        Some((1.0, 1.0))
    );
}

#[test]
fn light_fades_with_distance_and_stops_at_walls() {
    let scene = Scene::filled(&[
        ([0, 1, 0], [20, 3, 2], "stone"),
        ([0, 1, 1], [19, 2, 1], "air"),
        ([19, 1, 1], [19, 1, 1], "torch"),
        ([-9, 5, 0], [-9, 5, 0], "glass"),
        ([-8, 40, 0], [-8, 40, 0], "oak_slab"),
    ]);
    let terrain = scene.terrain();
    assert_eq!(
        [-1, 0, 4, 13, 14].map(|x| terrain.sky_light(cell(x, 1, 1))),
        [15, 14, 10, 1, 0]
    );
    assert_eq!(
        [19, 16, 6, 5].map(|x| terrain.block_light(cell(x, 1, 1))),
        [14, 11, 1, 0]
    );
    assert_eq!(terrain.block_light(cell(21, 1, 1)), 0);
    assert_eq!(
        [-9, -8, 3].map(|x| terrain.sees_sky(cell(x, 1, 0))),
        [true, false, false]
    );
    assert_eq!(
        [-8, 3, 500].map(|x| terrain.highest_block(x, 0).unwrap().y),
        [40, 3, 0]
    );
}

#[test]
fn the_nearest_block_is_that_of_a_plain_scan() {
    let mut random = Stream::seeded(2);
    let scene = Scene::of(
        cells([-18, -2, -18], [3, 4, 3])
            .filter(|_| random.chance(0.01))
            .map(|cell| (cell, block("bell"))),
    );
    let terrain = scene.terrain();
    for wanted in ["bell", "stone", "air"].map(block).repeat(30) {
        let [x, y, z] = [
            random.integer(-25, 25),
            random.integer(-3, 5),
            random.integer(-25, 25),
        ];
        let found = cells([x - 6, y - 2, z - 6], [x + 6, y + 2, z + 6])
            .map(BlockPos::from)
            .filter(|&cell| terrain.block(cell) == wanted);
        let expected = found.min_by_key(|c| {
            (
                (c.x - x).pow(2) + (c.y - y).pow(2) + (c.z - z).pow(2),
                c.y,
                c.x,
                c.z,
            )
        });
        assert_eq!(
            terrain.find_nearest(cell(x, y, z), 6, 2, |block| block == wanted),
            expected
        );
    }
}

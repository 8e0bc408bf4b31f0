use crate::bodies::CLUTTER;
use crate::scene::{Scene, at, cell, cells, raw, scatter, walker};
use retick_blocks::block;
use retick_store::Stream;
use std::collections::{BTreeMap, BTreeSet};

const SIDE: i32 = 18;

/// Eight directions, no corner cut; in thousandths of a block.
fn dijkstra(walls: &BTreeSet<(i32, i32)>, from: (i32, i32), to: (i32, i32)) -> Option<i32> {
    let (mut open, mut done) = (BTreeSet::from([(0, from)]), BTreeMap::new());
    while let Some((length, (x, z))) = open.pop_first() {
        if *done.entry((x, z)).or_insert(length) < length {
            continue;
        }
        for [east, _, south] in cells([-1, 0, -1], [1, 0, 1]) {
            let next = (x + east, z + south);
            if !done.contains_key(&next)
                && [next, (x + east, z), (x, z + south)]
                    .iter()
                    .all(|at| !walls.contains(at))
            {
                open.insert((length + if east * south == 0 { 1000 } else { 1414 }, next));
            }
        }
    }
    done.get(&to).copied()
}

#[test]
fn paths_are_as_short_as_dijkstras_and_can_be_walked() {
    let (profile, stone, mut solved) = (walker(0.6, 1.9), block("stone"), 0);
    for seed in 0..100 {
        let mut random = Stream::seeded(seed);
        let (from, to) = ((1, 1), (SIDE - 1, random.integer(1, SIDE - 1)));
        let walls: BTreeSet<_> = cells([0, 0, 0], [SIDE, 0, SIDE])
            .map(|[x, _, z]| (x, z))
            .filter(|&(x, z)| {
                x % SIDE == 0
                    || z % SIDE == 0
                    || (random.chance(0.28) && (x, z) != from && (x, z) != to)
            })
            .collect();
        let scene = Scene::of(
            walls
                .iter()
                .flat_map(|&(x, z)| [1, 2].map(|y| ([x, y, z], stone))),
        );
        let [start, end] = [from, to].map(|(x, z)| cell(x, 1, z).bottom_center());
        let (path, shortest) = (scene.path(&profile, start, end), dijkstra(&walls, from, to));
        assert_eq!(path.is_some(), shortest.is_some(), "seed {seed}");
        let Some((path, shortest)) = path.zip(shortest) else {
            continue;
        };
        let length: f32 = [start]
            .iter()
            .chain(&path)
            .zip(&path)
            .map(|(a, b)| a.distance(*b))
            .sum();
        // A straight line may be shorter than any way on the grid.
        let excess = length - shortest as f32 / 1000.0;
        assert!(
            excess < 0.01 && (excess > -0.01 || path.len() == 1),
            "seed {seed}: {length} against {shortest}"
        );
        scene.walk(&profile, start, &path).unwrap();
        solved += 1;
    }
    assert!(solved > 50);
}

#[test]
fn paths_through_clutter_can_be_walked() {
    let (kinds, mut walked, mut failures) = (CLUTTER.map(raw), 0, Vec::new());
    for seed in 0..300 {
        let mut random = Stream::seeded(seed);
        let (width, height) = *random
            .pick(&[(0.6, 1.9), (0.4, 0.7), (0.9, 1.3), (1.4, 2.9)])
            .unwrap();
        let chances = if width > 1.0 {
            [0.2, 0.02, 0.02]
        } else {
            [0.5, 0.1, 0.1]
        };
        let room = cells([2, 1, -7], [12, 3, 7])
            .filter_map(|cell| scatter(&mut random, chances[cell[1] as usize - 1], &kinds, cell));
        let scene = Scene::of(room);
        let (profile, start) = (
            walker(width, height),
            at(random.between(0.0, 1.0), 1.0, random.between(0.0, 1.0)),
        );
        if let Some(path) = scene.path(&profile, start, at(14.5, 1.0, 0.5)) {
            walked += 1;
            failures.extend(
                scene
                    .walk(&profile, start, &path)
                    .err()
                    .map(|why| format!("seed {seed}, {width} wide: {why}")),
            );
        }
    }
    assert!(
        walked > 250 && failures.is_empty(),
        "{} of {walked}: {failures:#?}",
        failures.len()
    );
}

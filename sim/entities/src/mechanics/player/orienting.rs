//! Which way a vanilla block lies when it is put on a face.

use retick_blocks::{Kind, info, resolve};
use retick_definitions::Face;

use crate::prelude::*;

/// By quarter turns of the yaw.
const GAZES: [Face; 4] = [Face::South, Face::West, Face::North, Face::East];
const STAIR_DIRECTIONS: [Face; 4] = [Face::East, Face::West, Face::South, Face::North];
const STEEP_DEGREES: f32 = 45.0;
const SIGN_STEPS: f32 = 16.0;
const HALF: &str = "minecraft:vertical_half";

fn is_level(face: Face) -> bool {
    !matches!(face, Face::Up | Face::Down)
}

/// The block that a sign or a banner is, on the ground or on a wall.
pub(super) fn board_of(item: &str, face: Face) -> Option<String> {
    let stance = if is_level(face) { "wall" } else { "standing" };
    Some(match item.strip_prefix("minecraft:")? {
        "banner" => format!("{stance}_banner"),
        "oak_sign" => format!("{stance}_sign"),
        "dark_oak_sign" => format!("darkoak_{stance}_sign"),
        sign if sign.ends_with("_hanging_sign") => return None,
        sign => format!("{}_{stance}_sign", sign.strip_suffix("_sign")?),
    })
}

/// The full block that a slab and another of its kind make. `face` is the touched one, if it is the slab's own.
pub(super) fn doubled(slab: Block, item: &str, face: Option<Face>) -> Option<Block> {
    let open_side = match slab.state(HALF)?.as_str()? {
        "top" => Face::Down,
        _ => Face::Up,
    };
    let name = match item.contains("cut_copper") {
        true => item.replace("cut_copper", "double_cut_copper"),
        false => item.replace("_slab", "_double_slab"),
    };
    let fits = slab.name() == item && face.is_none_or(|face| face == open_side);
    (fits && name != item && retick_blocks::is_known(&name)).then(|| retick_blocks::block(&name))
}

/// `block` as a player with this gaze puts it on a face, on its upper half if `is_high`.
pub fn oriented(block: Block, gaze: Rotation, face: Face, is_high: bool) -> Block {
    let (block, name) = (resolve(block), block.name());
    let ahead = GAZES[(libm::roundf(gaze.yaw / 90.0) as i32).rem_euclid(4) as usize];
    let sight = match gaze.pitch {
        pitch if pitch > STEEP_DEGREES => Face::Down,
        pitch if pitch < -STEEP_DEGREES => Face::Up,
        _ => ahead,
    };
    let is_top = face == Face::Down || (is_high && is_level(face));
    let has = |part: &str| name.contains(part);
    let is_hinged = matches!(info(block).kind, Kind::Door { .. } | Kind::Gate { .. });
    let number = |face: Face| Value::Int(face as i64);
    let value_of = |state: &str| -> Option<Value> {
        Some(match state {
            HALF => if is_top { "top" } else { "bottom" }.into(),
            "upside_down_bit" => is_top.into(),
            "pillar_axis" => ["y", "z", "x"][face as usize / 2].into(),
            "minecraft:block_face" => face.name().into(),
            "minecraft:facing_direction" => sight.name().into(),
            "minecraft:cardinal_direction" if !is_hinged => ahead.opposite().name().into(),
            "torch_facing_direction" if is_level(face) => face.opposite().name().into(),
            "torch_facing_direction" => "top".into(),
            "lever_direction" if is_level(face) => face.name().into(),
            "lever_direction" => format!("{}_north_south", face.name()).into(),
            "weirdo_direction" => {
                Value::Int(STAIR_DIRECTIONS.iter().position(|it| *it == ahead)? as i64)
            }
            "multi_face_direction_bits" => {
                let mut bits = [Face::Down, Face::Up].into_iter().chain(GAZES);
                Value::Int(1 << bits.position(|it| it == face.opposite())?)
            }
            "ground_sign_direction" => {
                let steps = libm::roundf((gaze.yaw + 180.0) * SIGN_STEPS / 360.0);
                Value::Int((steps as i64).rem_euclid(SIGN_STEPS as i64))
            }
            "facing_direction" if has("hopper") && is_level(face) => number(face.opposite()),
            // A piston's level directions are stored the other way round.
            "facing_direction" if has("piston") && is_level(sight) => number(sight),
            "facing_direction"
                if ["piston", "dispenser", "dropper", "barrel"]
                    .map(has)
                    .contains(&true) =>
            {
                number(sight.opposite())
            }
            "facing_direction"
                if ["button", "wall_", "ladder", "_rod"]
                    .map(has)
                    .contains(&true) =>
            {
                number(face)
            }
            _ => return None,
        })
    };
    let states = block.states().iter();
    let states = states.map(|(state, old)| (*state, value_of(state).unwrap_or(old.clone())));
    resolve(Block::new(&block.name(), states))
}

#[cfg(test)]
mod tests {
    use crate::mechanics::player::testing::scene;

    #[test]
    fn a_block_lies_by_the_face_that_it_is_put_on() {
        for (item, name, state, value) in [
            ("oak_log", "oak_log", "pillar_axis", r#""x""#),
            ("torch", "torch", "torch_facing_direction", r#""east""#),
            ("stone_button", "stone_button", "facing_direction", "4"),
            ("oak_stairs", "oak_stairs", "upside_down_bit", "true"),
            ("birch_sign", "birch_wall_sign", "facing_direction", "4"),
            ("banner", "wall_banner", "facing_direction", "4"),
        ] {
            let mut run = scene(item).fill([3, 1, 0], [3, 1, 0], "stone").start();
            run.play("useOn", r#""at": [3, 1, 0], "face": "west", "high": true"#);
            let placed = run.block([2, 1, 0]);
            assert_eq!(*placed.name(), format!("minecraft:{name}"));
            assert_eq!(placed.state(state).unwrap().to_string(), value);
        }
    }

    #[test]
    fn a_block_takes_the_place_of_undergrowth_and_goes_beside_a_flower() {
        for (plant, cell) in [
            ("deadbush", 2),
            ("large_fern", 2),
            ("vine", 2),
            ("poppy", 1),
        ] {
            let mut run = scene("stone").fill([2, 1, 0], [2, 1, 0], plant).start();
            run.play("useOn", r#""at": [2, 1, 0], "face": "west""#);
            assert_eq!(run.block([cell, 1, 0]).name(), "minecraft:stone", "{plant}");
        }
    }

    #[test]
    fn a_second_slab_fills_the_first_from_its_open_side_alone() {
        for (keys, name) in [
            (r#""at": [2, 1, 0]"#, "minecraft:oak_double_slab"),
            (r#""at": [2, 0, 0]"#, "minecraft:oak_double_slab"),
            (r#""at": [2, 1, 0], "face": "east""#, "minecraft:oak_slab"),
        ] {
            let mut run = scene("oak_slab")
                .fill([2, 1, 0], [2, 1, 0], "oak_slab")
                .start();
            assert_eq!(run.play("useOn", keys).block([2, 1, 0]).name(), name);
        }
    }
}

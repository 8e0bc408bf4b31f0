//! Every vanilla type in one scene.

use serde_json::json;

use crate::support::{GAMES, assert_passes_audit, assert_verifies, session, vanilla};

const TICKS: u64 = 6000;
const PER_ROW: usize = 12;
const SPACING_BLOCKS: usize = 5;

/// A meadow at dusk, with a pond, two beds and a job site, and one entity of each type on a grid.
fn scene(types: &[&str]) -> String {
    let entity = |(index, kind): (usize, &&str)| {
        let [x, z] =
            [index % PER_ROW, index / PER_ROW].map(|place| (place * SPACING_BLOCKS) as f32 + 0.5);
        json!({"type": kind, "at": [x, 1, z]})
    };
    json!({
        "ticks": TICKS, "time": 10_000, "ground": {"y": 0, "block": "grass_block"},
        "fill": [
            {"from": [-2, -4, 8], "to": [28, 0, 17], "block": "water"},
            {"from": [50, 1, 47], "to": [51, 1, 47], "block": "bed", "states": {"head_piece_bit": true}},
            {"from": [53, 1, 47], "to": [53, 1, 47], "block": "composter"}
        ],
        "entities": types.iter().enumerate().map(entity).collect::<Vec<_>>()
    })
    .to_string()
}

#[test]
#[ignore = "needs ../shared"]
fn all_vanilla_types_together_verify_and_pass_the_audit() {
    let game = GAMES.open(&[vanilla()]).unwrap();
    let defined = game
        .content()
        .entity_types()
        .filter_map(|kind| kind.definition());
    let mut types: Vec<&str> = defined
        .filter(|kind| &*kind.place.pack == game.packs()[0].name())
        .map(|kind| kind.identifier.as_str())
        .collect();
    types.sort_unstable();
    assert_eq!(types.len(), 127);
    let session = session(&scene(&types), &[vanilla()]);

    assert_verifies(&session, |_| ());
    assert_passes_audit(&session, 50, |step| {
        // The wither's blasts leave hundreds of dropped blocks.
        let entities = step.world.entities();
        let count = entities
            .filter(|entity| entity.kind().as_str() != "minecraft:item")
            .count();
        assert!(step.world.tick() > 0 || count >= types.len());
        assert!(
            count < 2 * types.len(),
            "{count} entities at tick {}",
            step.world.tick()
        );
    });
}

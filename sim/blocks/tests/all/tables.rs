use crate::scene::raw;
use retick_blocks::{
    Harm, Liquid, block, block_names, block_states, info, is_known, item, resolve, successors,
    suggest_block,
};

#[test]
fn old_blocks_resolve_to_their_successors() {
    for (old, new) in [
        ("grass", "grass_block"),
        ("minecraft:seaLantern", "sea_lantern"),
        ("wool", "white_wool"),
        ("wool color=silver", "light_gray_wool"),
        ("wool val=14", "red_wool"),
        ("stone stone_type=granite_smooth", "polished_granite"),
        ("log2 val=9", "dark_oak_log pillar_axis=z"),
        ("trapdoor val=4", "trapdoor upside_down_bit=1"),
        (
            "wooden_door val=9",
            "wooden_door upper_block_bit=1 door_hinge_bit=1 direction=1",
        ),
        ("log val=5", "spruce_log pillar_axis=x"),
        ("wood wood_type=birch stripped_bit=1", "stripped_birch_wood"),
        (
            "wooden_slab val=9",
            "spruce_slab minecraft:vertical_half=top",
        ),
        (
            "stone_slab3 stone_slab_type_3=andesite top_slot_bit=true",
            "andesite_slab vertical_half=top",
        ),
        (
            "prismarine_stairs val=6",
            "prismarine_stairs upside_down_bit=1 weirdo_direction=2",
        ),
        (
            "observer facing_direction=4",
            "observer facing_direction=west",
        ),
        (
            "fence_gate direction=1 open_bit=1",
            "fence_gate cardinal_direction=west open_bit=true",
        ),
        ("fence waterlogged=1", "oak_fence waterlogged=true"),
    ] {
        let resolved = resolve(raw(old));
        assert_eq!(resolved, resolve(raw(new)), "{old}");
        assert_eq!(&resolved.name()[10..], new.split(' ').next().unwrap());
        assert_eq!(
            resolved == block(&resolved.name()),
            !new.contains(' '),
            "{old}"
        );
        assert_eq!(info(raw(old)).boxes(), info(resolved).boxes());
    }
    assert_eq!(block("wool:14"), block("red_wool"));
    assert_eq!(successors("minecraft:wool").len(), 16);
    assert_eq!(successors("stone"), [block("stone").name()]);
}

#[test]
fn an_unknown_block_is_a_full_cube_with_its_own_states() {
    let custom = raw("mine:thing shade=3");
    assert_eq!(resolve(custom), custom);
    assert!(info(custom).is_full_cube() && !info(custom).known && !is_known("mine:thing"));
    assert_eq!(suggest_block("minecraft:oak_slap"), Some("oak_slab"));
    assert_eq!(suggest_block("xyzzy"), None);
}

#[test]
fn every_block_decodes_and_drops_real_items() {
    for name in block_names() {
        let block = block(name);
        assert_eq!((&block.name()[10..], resolve(block)), (name, block));
        assert_eq!(block.states().len(), block_states(name).len());
        assert!(info(block).known, "{name}");
        assert!(info(block).boxes().iter().all(|b| b.max.y <= 1.5), "{name}");
        assert!(
            info(block)
                .boxes()
                .iter()
                .all(|b| b.min.x >= 0.0 && b.min.z >= 0.0 && b.max.x <= 1.0 && b.max.z <= 1.0),
            "{name}"
        );
        for (drop, _) in &info(block).drops {
            assert!(item(drop).is_some(), "{name} drops {drop}");
        }
    }
}

#[test]
fn facts_follow_the_state() {
    let top = |text| info(raw(text)).boxes().first().map(|solid| solid.max.y);
    assert_eq!(
        [
            "oak_slab",
            "snow_layer",
            "snow_layer height=4",
            "fence",
            "fence_gate open_bit=1"
        ]
        .map(top),
        [Some(0.5), None, Some(0.5), Some(1.5), None]
    );
    assert_eq!(info(raw("campfire")).harm, Some(Harm::Campfire));
    assert_eq!(info(raw("campfire extinguished=1")).harm, None);
    assert_eq!(info(raw("candle lit=1 candles=3")).light_emission, 12);
    assert_eq!(
        info(raw("oak_slab waterlogged=true")).liquid,
        Some(Liquid::Water)
    );
    assert!(info(raw("stone")).suffocating && !info(raw("glass")).suffocating);
}

#[test]
fn facts_are_found_past_the_first_thousands_of_states() {
    for number in 0..9000 {
        let name = format!("mine:block_{number}");
        assert_eq!(info(raw(&name)).name, name.as_str());
    }
}

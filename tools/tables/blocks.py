"""Today's blocks: their numbers, states, collision boxes and drops."""

from itertools import product
from typing import Any

from source import Source, States, parse_block, spell

Schema = dict[str, list[str]]
Rows = dict[str, list[str]]
TIERS = ["wooden", "stone", "iron", "diamond"]


def schemas_and_states(source: Source) -> tuple[dict[str, Schema], dict[str, list[States]]]:
    """Each block's state values, the default first, and its states in palette order."""
    palette = [
        (row["name"], {key: spell(tag["value"]) for key, tag in row["states"].items()}) for row in source.bedrock("blockStates")
    ]
    states: dict[str, list[States]] = {}
    for name, state in palette:
        states.setdefault(name, []).append(state)
    schemas = {}
    for block in source.bedrock("blocks"):
        default = palette[block["defaultState"]][1]
        schemas[block["name"]] = {
            key: list(dict.fromkeys([value] + [state[key] for state in states[block["name"]]]))
            for key, value in sorted(default.items())
        }
    return schemas, states


def shape_grid(schema: Schema, states: list[States], shapes: list[int]) -> tuple[list[str], list[int]]:
    """The keys that decide a block's shape, and the shapes, the last key varying fastest."""
    keys = list(schema)
    for key in schema:
        rest = [other for other in keys if other != key]
        cases = {(tuple(state[k] for k in rest), shape) for state, shape in zip(states, shapes)}
        if len(cases) == len({case for case, _ in cases}):
            keys = rest
    by_case = {tuple(state[k] for k in keys): shape for state, shape in zip(states, shapes)}
    return keys, [by_case[case] for case in product(*(schema[k] for k in keys))]


def plain_drops(source: Source, items: set[str]) -> dict[str, str]:
    """What a Bedrock block drops without silk touch, where Java's table leaves no doubt."""
    to_bedrock: dict[str, str] = {}
    for java, bedrock in source.history("blocksJ2B")[-1].items():
        to_bedrock.setdefault(parse_block(java)[0], parse_block(bedrock)[0])
    drops: dict[str, str] = {}
    for loot in source.java("blockLoot"):
        if loot["block"] not in to_bedrock:
            continue
        plain = [drop for drop in loot["drops"] if not drop.get("silkTouch")]
        text = "-"
        if plain:
            item, count = plain[-1]["item"], max(1, plain[-1]["stackSizeRange"][0] or 1)
            if item == loot["block"] or item not in items:
                item = to_bedrock.get(item, item)
            if item not in items:
                continue
            text = item if count == 1 else f"{item}*{count}"
        drops.setdefault(to_bedrock[loot["block"]], text)
    return drops


def harvest_level(block: dict[str, Any], item_names: dict[int, str]) -> str:
    """0 if a bare hand gets the drop, else 1 (wood) to 4 (diamond)."""
    tools = [item_names.get(int(number), "") for number in block.get("harvestTools") or {}]
    levels = [n + 1 for n, tier in enumerate(TIERS) if any(t.startswith(tier) for t in tools)]
    return str(min(levels, default=0))


def tables(source: Source, schemas: dict[str, Schema], states: dict[str, list[States]]) -> tuple[Rows, Rows, Rows]:
    collision = source.bedrock("blockCollisionShapes")
    item_names = {item["id"]: item["name"] for item in source.bedrock("items")}
    items = set(item_names.values())
    drops = plain_drops(source, items)
    blocks: Rows = {}
    families: dict[tuple[str, ...], str] = {}
    used: set[int] = set()
    for block in source.bedrock("blocks"):
        name, schema = block["name"], schemas[block["name"]]
        keys, grid = shape_grid(schema, states[name], collision["blocks"][name])
        used.update(grid)
        family = (
            " ".join(f"{key}={','.join(values)}" for key, values in schema.items()) or "-",
            ",".join(keys) or "-",
            ",".join(map(str, grid)),
        )
        listed = [item_names.get(d if isinstance(d, int) else d["drop"]["id"], "-") for d in block["drops"]]
        drop = drops.get(name, listed[0] if listed else "-")
        if "double_" in name and name.endswith("_slab"):
            drop = name.replace("double_", "") + "*2"
        blocks[name.lower()] = [
            families.setdefault(family, name.lower()),
            spell(-1 if block["hardness"] is None else block["hardness"]),
            spell(block["resistance"]),
            str(block["emitLight"]),
            str(block["filterLight"]),
            block["material"].partition("mineable/")[2] or "-",
            harvest_level(block, item_names),
            drop,
        ]
    shapes = {str(n): [" ".join(",".join(map(spell, box)) for box in collision["shapes"][str(n)]) or "-"] for n in used}
    return blocks, {name: list(family) for family, name in families.items()}, shapes

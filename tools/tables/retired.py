"""Successors of retired names and states.

Every edition maps Java's states to its own, so Java's state joins an old Bedrock state to today's.
"""

from itertools import combinations

from blocks import Rows, Schema
from source import Source, States, join_states, parse_block

Pair = tuple[States, str, States]
JAVA_RENAMES = {"grass": "short_grass", "chain": "iron_chain"}


def old_and_new(source: Source) -> dict[str, list[Pair]]:
    """For each name ever used: its states, with today's name and states."""
    *editions, newest = source.history("blocksJ2B")
    today: dict[str, list[tuple[States, str]]] = {}
    for java, bedrock in newest.items():
        name, states = parse_block(java)
        today.setdefault(name, []).append((states, bedrock))
    pairs: dict[str, list[Pair]] = {}
    seen: set[str] = set()
    for edition in editions:
        for java, bedrock in edition.items():
            if bedrock in seen:
                continue
            seen.add(bedrock)
            name, states = parse_block(java)
            candidates = today.get(JAVA_RENAMES.get(name, name), [])
            match = next((b for s, b in candidates if all(s.get(k, v) == v for k, v in states.items())), None)
            if match:
                old_name, old_states = parse_block(bedrock)
                pairs.setdefault(old_name, []).append((old_states, *parse_block(match)))
    return pairs


def name_rules(pairs: list[Pair], keys: list[str]) -> dict[str, str]:
    """Successors by the fewest of `keys` that tell them apart."""
    best: dict[str, str] = {}
    for size in range(3):
        for chosen in combinations(keys, size):
            rules: dict[str, str] = {}
            for old, name, _ in pairs:
                rules.setdefault(join_states({k: old[k] for k in chosen if k in old}), name)
            if len(set(rules.values())) > len(set(best.values())):
                best = rules
    return best


def state_rules(pairs: list[tuple[States, States]], schema: Schema) -> list[str]:
    """`old=value>new=value` wherever a state that is gone decides one that is new."""
    rules = []
    for old_key in sorted({key for old, _ in pairs for key in old} - set(schema)):
        for new_key in schema:
            cases = {(o[old_key], n[new_key]) for o, n in pairs if old_key in o and new_key not in o and new_key in n}
            if len(cases) == len(dict(cases)) and len({new for _, new in cases}) > 1:
                rules += [f"{old_key}={old}>{new_key}={new}" for old, new in sorted(cases)]
    return rules


def as_bit_fields(name: str, counted: dict[int, States]) -> dict[int, States]:
    """minecraft-data counts through a block's states, but the game gave each state whole bits."""
    values = {key: list(dict.fromkeys(states[key] for states in counted.values())) for key in counted[min(counted)]}
    keys = [key for key in values if len(values[key]) > 1]
    keys.sort(key=lambda key: min(n for n, states in counted.items() if states[key] != values[key][0]))
    if name.endswith("trapdoor"):
        keys = ["direction", "upside_down_bit", "open_bit"]
    packed: dict[int, States] = {}
    for states in counted.values():
        number = shift = 0
        for key in keys:
            number |= values[key].index(states[key]) << shift
            # log2 and leaves2 left room for four woods.
            shift += 2 if key.startswith("new_l") else (len(values[key]) - 1).bit_length()
        if states.get("upper_block_bit") == "1" and "door_hinge_bit" in states:
            states = states | {"door_hinge_bit": str(number & 1)}
        packed.setdefault(number, states)
    return packed


def data_values(source: Source) -> dict[str, dict[int, States]]:
    """The states that each number of 1.12 and before stands for."""
    values: dict[str, dict[int, States]] = {}
    for number, block in source.read("bedrock/common/legacy")["blocks"].items():
        name, states = parse_block(block)
        if states:
            values.setdefault(name, {})[int(number.split(":")[1])] = states
    return {name: as_bit_fields(name, counted) for name, counted in values.items()}


def tables(source: Source, schemas: dict[str, Schema]) -> tuple[Rows, Rows, Rows]:
    values = data_values(source)
    names: Rows = {}
    by_successor: dict[str, list[tuple[States, States]]] = {}
    for name, pairs in old_and_new(source).items():
        pairs = [pair for pair in pairs if pair[1] in schemas]
        gone = sorted({key for old, _, _ in pairs for key in old} - set(schemas.get(name, {})))
        rules = name_rules(pairs, gone)
        if name in schemas:
            rules.pop("-", None)
        if set(rules.values()) - {name}:
            # The first rule serves a name given without states, so it is that of data value 0.
            first = join_states(values.get(name.replace("stone_block_slab", "stone_slab"), {}).get(0, {})).split(",")
            order = sorted(rules, key=lambda when: (not set(when.split(",")) <= set(first), "dead_bit=1" in when))
            names[name] = [" ".join(f"{when}>{rules[when]}" for when in order)]
        for old, successor, new in pairs:
            by_successor.setdefault(successor, []).append((old, new))
    states = {name: [" ".join(r)] for name, p in by_successor.items() if (r := state_rules(p, schemas[name]))}
    numbers: Rows = {}
    for name, by_value in values.items():
        keys = [k for k in by_value[min(by_value)] if len({s.get(k) for s in by_value.values()}) > 1]
        if keys:
            cases = (f"{n}>{','.join(s[k] for k in keys)}" for n, s in sorted(by_value.items()))
            numbers[name] = [",".join(keys), " ".join(cases)]
    return names, states, numbers

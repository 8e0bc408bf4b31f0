"""Today's items: stack size, durability, food, and the tags that the data carries."""

from typing import Any

from blocks import Rows
from source import Source, spell


def plain(tag: Any) -> Any:
    """NBT as minecraft-data spells it, without the type wrappers."""
    if isinstance(tag, dict):
        if "type" in tag and "value" in tag:
            return plain(tag["value"])
        return {key: plain(value) for key, value in tag.items()}
    return tag


def table(source: Source) -> Rows:
    java_foods = {food["name"]: food for food in source.java("foods")}
    rows: Rows = {}
    for item in source.bedrock("items"):
        components = plain(item["nbt"]).get("components", {})
        food = "-"
        if (own := components.get("minecraft:food")) and "nutrition" in own:
            food = f"{own['nutrition']},{spell(round(own['nutrition'] * own['saturation_modifier'] * 2, 3))}"
        elif (java := java_foods.get(item["name"])) and not item["name"].endswith("_bucket"):
            food = f"{spell(java['foodPoints'])},{spell(java['saturation'])}"
        tags = sorted(tag.removeprefix("minecraft:") for tag in components.get("item_tags", []))
        rows[item["name"].lower()] = [
            str(item["stackSize"]),
            str(item.get("maxDurability", 0)),
            food,
            ",".join(tags) or "-",
        ]
    return rows

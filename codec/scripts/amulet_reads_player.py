"""Checks that amulet-nbt finds the game's keys in a player record of ours.

pip install 'amulet-nbt>=2.1,<3'
cargo run -p retick-codec --example player_record -- p.nbt p.snbt
python codec/scripts/amulet_reads_player.py p.nbt p.snbt
"""

import sys
from pathlib import Path

import amulet_nbt
from amulet_nbt import ByteTag, CompoundTag, FloatTag, StringTag


def read(path: Path) -> CompoundTag:
    if path.suffix == ".snbt":
        return amulet_nbt.NamedTag(amulet_nbt.from_snbt(path.read_text(encoding="utf-8"))).compound
    data = path.read_bytes()
    return amulet_nbt.load(data, compressed=False, little_endian=True).compound


def check(player: CompoundTag) -> None:
    assert list(player.get_list("Pos")) == [FloatTag(8.5), FloatTag(65.62001), FloatTag(-3.5)]

    attributes = {entry["Name"].py_str: entry for entry in player.get_list("Attributes")}
    assert attributes["minecraft:health"]["Current"] == FloatTag(17)
    assert attributes["minecraft:health"]["Max"] == FloatTag(20)
    assert attributes["minecraft:player.hunger"]["Current"] == FloatTag(12)

    inventory = player.get_list("Inventory")
    stacks = [(item["Slot"], item["Name"], item["Count"]) for item in inventory if item["Count"].py_int > 0]
    assert stacks == [(ByteTag(4), StringTag("minecraft:bread"), ByteTag(3))]


if __name__ == "__main__":
    for argument in sys.argv[1:] or sys.exit(__doc__):
        check(read(Path(argument)))
        print(f"{argument}: Pos, Attributes and Inventory are right")

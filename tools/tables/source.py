"""Reads the data folder of the npm package minecraft-data."""

import json
from pathlib import Path
from typing import Any

BEDROCK = "1.26.60"
JAVA = "26.1"

States = dict[str, str]


def spell(value: object) -> str:
    """A state value or a number as the tables write it; booleans are 0 and 1."""
    if isinstance(value, float):
        return f"{round(value, 5):.10g}"
    return {"true": "1", "false": "0"}.get(str(value), str(value))


def parse_block(text: str) -> tuple[str, States]:
    """Splits `minecraft:name[key=value,...]`."""
    name, _, states = text.removeprefix("minecraft:").rstrip("]").partition("[")
    pairs = (pair.split("=") for pair in states.split(",") if pair)
    return name.lower(), {key: spell(value) for key, value in pairs}


def join_states(states: States) -> str:
    return ",".join(f"{key}={value}" for key, value in sorted(states.items())) or "-"


class Source:
    def __init__(self, package: Path) -> None:
        self.root = package / "minecraft-data" / "data"
        self.version: str = json.loads((package / "package.json").read_text("utf-8"))["version"]
        self.paths: dict[str, dict[str, dict[str, str]]] = self.read("dataPaths")

    def read(self, path: str) -> Any:
        return json.loads((self.root / f"{path}.json").read_text("utf-8"))

    def bedrock(self, kind: str) -> Any:
        return self.read(f"{self.paths['bedrock'][BEDROCK][kind]}/{kind}")

    def java(self, kind: str) -> Any:
        return self.read(f"{self.paths['pc'][JAVA][kind]}/{kind}")

    def history(self, kind: str) -> list[Any]:
        """Every Bedrock edition of one file, oldest first."""
        folders = dict.fromkeys(v[kind] for v in self.paths["bedrock"].values() if kind in v)
        return [self.read(f"{folder}/{kind}") for folder in folders]

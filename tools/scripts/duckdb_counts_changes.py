"""Checks that DuckDB finds in `retick log --parquet` the changes that `retick log` prints.

    python duckdb_counts_changes.py PATH/TO/retick

It needs the `duckdb` package, and a binary built with `--features parquet`.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import duckdb

KINDS = ("field", "spawn", "remove", "occurrence", "block", "subchunk", "ground")
QUERY = """
    SELECT tick, kind, CASE kind WHEN 'field' THEN field END, count(*)
    FROM read_parquet(?) GROUP BY ALL
"""

# Lines by tick, kind and field path.
Counts = Counter[tuple[int, str, str | None]]


def retick(binary: Path, *words: str | Path) -> str:
    """Runs a command that must succeed, and returns its stdout."""
    return subprocess.run([binary, *words], check=True, stdout=subprocess.PIPE, text=True).stdout


def count_printed(log: str) -> Counts:
    """Counts the lines of `log --json`, leaving out those that only mark the start and the end."""
    counts: Counts = Counter()
    for line in map(json.loads, log.splitlines()):
        if kind := next((kind for kind in KINDS if kind in line), None):
            column = "block" if kind in ("subchunk", "ground") else kind
            counts[line["tick"], column, line.get("field")] += 1
    return counts


def count_stored(table: Path) -> Counts:
    """Counts the rows of a Parquet file."""
    rows = duckdb.execute(QUERY, [str(table)]).fetchall()
    return Counter({(tick, kind, field): count for tick, kind, field, count in rows})


def main() -> int:
    """Records the demo, and compares the two counts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the retick program")
    binary = parser.parse_args().binary.resolve()
    with tempfile.TemporaryDirectory() as folder:
        recording, table = Path(folder, "meadow.rtk"), Path(folder, "meadow.parquet")
        retick(binary, "demo", "-o", folder)
        retick(binary, "log", recording, "--parquet", table)
        printed = count_printed(retick(binary, "log", recording, "--json"))
        stored = count_stored(table)
    if not printed or printed != stored:
        print(f"only printed: {printed - stored}\nonly stored: {stored - printed}")
        return 1
    print(f"DuckDB and `retick log` both count {printed.total():,} changes")
    return 0


if __name__ == "__main__":
    sys.exit(main())

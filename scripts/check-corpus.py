#!/usr/bin/env python3
"""Check the readers against a corpus of real dumps.

Usage: check-corpus.py SHARED BINARY

Every dump in SHARED/corpus must read with the figures in its expected.tsv and give the same tree
after `redact`, which must also be a fixed point. The files in not-a-tree/ must be refused.
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Element = dict[str, Any]


class RunError(Exception):
    """The program did not exit as it should."""


def run(binary: Path, *args: str | Path, code: int = 0) -> str:
    done = subprocess.run(
        [binary, *args], capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode != code:
        raise RunError(f"{args[0]} exited {done.returncode}: {done.stderr.strip()}")
    return done.stdout


def tree(binary: Path, dump: Path) -> list[Element]:
    elements: list[Element] = json.loads(run(binary, "tree", dump, "--json"))[
        "elements"
    ]
    return elements


def figures(elements: list[Element]) -> dict[str, int]:
    return {
        "elements": len(elements),
        "max_depth": max(element["path"].count("/") for element in elements),
        "buttons": sum(element["control_type"] == "Button" for element in elements),
        "with_automation_id": sum(
            bool(element["automation_id"]) for element in elements
        ),
        "with_name": sum(element["has_name"] for element in elements),
    }


def faults_of(
    binary: Path, dump: Path, expected: dict[str, str], scratch: Path
) -> list[str]:
    elements = tree(binary, dump)
    found = figures(elements)
    if expected["max_depth"] == "-":
        # A fragment has no top. The table counts its own elements, without the root added above.
        found["elements"] -= 1
    faults = [
        f"{name} is {figure}, not {expected[name]}"
        for name, figure in found.items()
        if expected[name] not in ("-", str(figure))
    ]
    once, twice = scratch / "once.json", scratch / "twice.json"
    run(binary, "redact", dump, "--out", once)
    run(binary, "redact", once, "--out", twice)
    if tree(binary, once) != elements:
        faults.append("the tree changes in redaction")
    if once.read_bytes() != twice.read_bytes():
        faults.append("a second redaction changes the file")
    return faults


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    corpus, binary = Path(sys.argv[1]) / "corpus", Path(sys.argv[2]).resolve()
    with (corpus / "expected.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    others = sorted((corpus / "not-a-tree").iterdir())

    faults: list[str] = []
    for row in rows:
        try:
            with tempfile.TemporaryDirectory() as scratch:
                found = faults_of(binary, corpus / row["file"], row, Path(scratch))
        except RunError as error:
            found = [str(error)]
        faults += [f"{row['file']}: {fault}" for fault in found]
    for other in others:
        try:
            run(binary, "tree", other, code=1)
        except RunError as error:
            faults.append(f"{other.name}: not refused: {error}")

    for fault in faults:
        print(fault)
    print(f"corpus: {len(rows)} dumps, {len(others)} other files, {len(faults)} faults")
    return 1 if faults or not rows else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Check the readers against a corpus of real dumps.

Every dump in SHARED/corpus must read with the figures in its expected.tsv and give the same tree
after `redact`, which must also be a fixed point. The files in not-a-tree/ must be refused.
"""

import csv
import tempfile
from pathlib import Path

from harness import Json, RunError, Tool, argument_parser, finish


def tree(tool: Tool, dump: Path) -> list[Json]:
    return list(tool.json("tree", dump)["elements"])


def figures(elements: list[Json]) -> dict[str, int]:
    return {
        "elements": len(elements),
        "max_depth": max(element["path"].count("/") for element in elements),
        "buttons": sum(element["control_type"] == "Button" for element in elements),
        "with_automation_id": sum(bool(element["automation_id"]) for element in elements),
        "with_name": sum(element["has_name"] for element in elements),
    }


def faults_of(tool: Tool, dump: Path, expected: dict[str, str], scratch: Path) -> list[str]:
    elements = tree(tool, dump)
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
    tool.run("redact", dump, "--out", once)
    tool.run("redact", once, "--out", twice)
    if tree(tool, once) != elements:
        faults.append("the tree changes in redaction")
    if once.read_bytes() != twice.read_bytes():
        faults.append("a second redaction changes the file")
    return faults


def main() -> None:
    args = argument_parser(__doc__).parse_args()
    corpus, tool = args.shared / "corpus", args.tool
    with (corpus / "expected.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    others = sorted((corpus / "not-a-tree").iterdir())

    faults: list[str] = []
    for row in rows:
        try:
            with tempfile.TemporaryDirectory() as scratch:
                found = faults_of(tool, corpus / row["file"], row, Path(scratch))
        except RunError as error:
            found = [str(error)]
        faults += [f"{row['file']}: {fault}" for fault in found]
    for other in others:
        try:
            tool.run("tree", other, codes=[1])
        except RunError as error:
            faults.append(f"{other.name}: not refused: {error}")

    print(f"{len(rows)} dumps, {len(others)} other files")
    finish(faults if rows else ["expected.tsv lists no dump"])


if __name__ == "__main__":
    main()

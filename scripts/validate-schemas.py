#!/usr/bin/env python3
"""Check the schemas in docs/ against what the program reads, writes and refuses."""

import argparse
import json
import shutil
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import Json, Tool, finish
from jsonschema import Draft202012Validator

PROJECT = Path(__file__).resolve().parent.parent
TESTDATA = PROJECT / "testdata"
# Catalog entries that both the schema and the program must refuse.
INVALID: list[Json] = [
    {"query": "//a"},
    {"id": "a", "query": "//a", "required": {"name": "a"}},
    {"id": "a", "required": {}},
    {"id": "a", "query": "//a", "other": 1},
    {"id": "a", "query": "//a", "allowed_use": "write"},
    {"id": "a", "query": "//a", "expect": -1},
    {"id": "a", "query": "//a", "waiver": {"reason": "a"}},
]


def errors(kind: str, document: Any) -> list[str]:
    schema = json.loads((PROJECT / f"docs/schemas/{kind}.schema.json").read_bytes())
    Draft202012Validator.check_schema(schema)
    found = Draft202012Validator(schema).iter_errors(document)
    return [f"{kind}: {error.json_path}: {error.message[:200]}" for error in found]


def catalog_errors(file: Path) -> list[str]:
    dates_as_strings = json.dumps(tomllib.loads(file.read_text(encoding="utf-8")), default=str)
    return errors("catalog", json.loads(dates_as_strings))


def baseline_errors(folder: Path) -> Iterator[str]:
    for file in folder.glob("screens/*"):
        yield from errors("dump", json.loads(file.read_bytes()))
    for file in (folder / "baseline.json", *folder.glob("answers/*")):
        yield from errors("baseline", json.loads(file.read_bytes()))
    for file in folder.glob("selectors/*"):
        for line in filter(None, file.read_bytes().splitlines()):
            yield from errors("baseline", json.loads(line))


def faults(tool: Tool, scratch: Path) -> Iterator[str]:
    demo, out, saved = TESTDATA / "demo", scratch / "out.json", scratch / "saved.json"
    catalog = ("--catalog", demo / "uia-selectors.toml")
    tool.run("--dump", demo / "before", *catalog, "--out-json", saved, "--deny", "positional")
    tool.run("--dump", demo / "screens", *catalog, "--out-json", out, "--baseline", saved)
    from_code = scratch / "from-code.json"
    tool.run("--dump", demo / "screens", "--tests", demo / "suite", "--out-json", from_code)
    for report in (saved, out, from_code, *TESTDATA.glob("stored/*/saved-report.json")):
        yield from errors("report", json.loads(report.read_bytes()))

    stored = TESTDATA / "stored/baseline-v1"
    yield from baseline_errors(stored / "uia-baseline")
    project = shutil.copytree(stored, scratch / "project")
    gate = ("--dump", demo / "screens", "--catalog", project / "uia-selectors.toml", "--partial")
    tool.run(*gate, "--out-json", out)
    yield from errors("report", json.loads(out.read_bytes()))
    tool.run("accept", *gate)
    yield from baseline_errors(project / "uia-baseline")

    project = shutil.copytree(TESTDATA / "stored/baseline-v1-app", scratch / "of-source")
    yield from baseline_errors(project / "uia-baseline")
    with_app = (
        *("--app", demo / "app", "--catalog", project / "uia-selectors.toml"),
        *("--baseline", project / "uia-baseline"),
    )
    tool.run(*with_app, "--out-json", out)
    yield from errors("report", json.loads(out.read_bytes()))
    tool.run("accept", *with_app)
    yield from baseline_errors(project / "uia-baseline")

    for dump in sorted(TESTDATA.glob("formats/*")):
        tool.run("redact", dump, "--out", out)
        yield from errors("dump", json.loads(out.read_bytes()))
    for dump in (*TESTDATA.glob("stored/*/dumps/*"), *TESTDATA.glob("n12r-*.json")):
        yield from errors("dump", json.loads(dump.read_bytes()))

    tool.run("import", TESTDATA / "import", "--out", scratch / "imported.toml")
    tool.run("suggest", demo / "screens", "--out", scratch / "suggested.toml")
    sample = PROJECT / "src/selector/catalog/sample.toml"
    for file in (sample, *TESTDATA.rglob("*.toml"), *scratch.glob("*.toml")):
        yield from catalog_errors(file)

    for entry in INVALID:
        saved.write_text(json.dumps({"selector": [entry]}), encoding="utf-8")
        tool.run("--dump", demo / "screens", "--catalog", saved, "--out-json", out, codes=(1,))
        yield from errors("report", json.loads(out.read_bytes()))
        if not errors("catalog", {"selector": [entry]}):
            yield f"catalog: the schema accepts {entry}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        finish(faults(Tool(parser.parse_args().binary.resolve()), Path(scratch)))


if __name__ == "__main__":
    main()

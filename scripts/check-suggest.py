#!/usr/bin/env python3
"""Check that, on each real dump and in each dialect, `suggest` writes only selectors that hold."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from harness import DIALECTS, Json, Tool, argument_parser, corpus_dumps, finish

# Without this, declining everything would pass.
LEAST_STABLE = 0.2
UNSTABLE = ("generated-id", "build-specific-id", "positional", "text-dependent", "hidden-choice")
STRICT = ("--strict", *(f"--deny={code}" for code in (*UNSTABLE, "driver-quirk")))


def faults_of(tool: Tool, dump: Path, catalog: Path, suggestions: list[Json]) -> Iterator[str]:
    wanted = {s["selector_id"]: [s["path"]] for s in suggestions if s["readiness"] != "C"}
    found = tool.matches(dump, catalog, *STRICT) if catalog.exists() else {}
    for name in sorted(wanted.keys() | found.keys()):
        if wanted.get(name) != found.get(name):
            yield f"{name} finds {found.get(name)}, not {wanted.get(name)}"
    for suggestion in suggestions:
        if all(gate["passed"] for gate in suggestion["gates"]) == (suggestion["readiness"] == "C"):
            yield f"{suggestion['path']}: its readiness does not follow from its gates"


def main() -> None:
    args = argument_parser(__doc__).parse_args()
    tool, dumps = args.tool, corpus_dumps(args.shared)
    faults: list[str] = []
    for dialect in DIALECTS:
        counts: Counter[str] = Counter()
        for dump in dumps:
            with tempfile.TemporaryDirectory() as folder:
                catalog = Path(folder, "catalog.toml")
                report = tool.json("suggest", dump, "--dialect", dialect, "--out", catalog)
                found = faults_of(tool, dump, catalog, report["suggestions"])
                faults += [f"{dump.name}, {dialect}: {fault}" for fault in found]
            counts.update(suggestion["readiness"] for suggestion in report["suggestions"])
        stable = 1 - counts["C"] / counts.total()
        print(f"{dialect}: A={counts['A']} B={counts['B']} C={counts['C']}, {stable:.1%} stable")
        if stable < LEAST_STABLE:
            faults.append(f"{dialect}: too few stable selectors")
    finish(faults)


if __name__ == "__main__":
    main()

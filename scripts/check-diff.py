#!/usr/bin/env python3
"""Check `diff` on real desktop dumps: known pairs, each dump against itself, seeded mutations."""

import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from harness import Json, Tool, argument_parser, corpus_dumps, finish
from mutations import Node, elements_of, is_successor, mutable_dumps, mutate

MOST_WRONG = 1 / 200
# Without this, declining everything would pass.
LEAST_SURE = 0.7

# Captures of one screen in which nothing was added or removed.
FULL_PAIRS = [
    ("pywinauto/fakturama-order", "pywinauto/fakturama-order-again"),
    ("page-source/calculator-narrow-typing", "page-source/calculator-narrow-result"),
    ("axe-windows/wildlife-axe-0.1.0", "axe-windows/wildlife-axe-0.3.1"),
]
# Captures of one app whose ids are authored, so that the ids say what is right.
ID_PAIRS = [
    ("page-source/calculator-wide-start", "page-source/calculator-wide-result"),
    ("page-source/calculator-wide-start", "page-source/calculator-narrow-typing"),
    ("page-source/calculator-narrow-result", "page-source/calculator-scientific"),
    ("page-source/calculator-narrow-result", "page-source/calculator-converter"),
    ("page-source/calculator-scientific", "page-source/calculator-converter"),
    ("pywinauto/camera-device-tab", "pywinauto/camera-control-tab"),
    ("pywinauto/camera-control-tab", "pywinauto/camera-command-tab"),
    ("json/calculator-depth3", "json/calculator-depth5"),
    ("json/calculator-depth5", "json/calculator-menu-open"),
    ("json/notepad11-empty", "json/notepad11-typed"),
    ("json/notepad11-empty", "custom-xml/notepad11"),
]


def pairs_of(tool: Tool, old: Path, new: Path) -> list[Json]:
    return list(tool.json("diff", old, new)["elements"])


def check_in_full(tool: Tool, old: Path, new: Path) -> Iterator[str]:
    for pair in pairs_of(tool, old, new):
        if (pair["verdict"], pair["to"]) != ("same", pair["from"]):
            yield f"{old.name} to {new.name}: {pair}"


def check_by_ids(tool: Tool, old: Path, new: Path) -> Iterator[str]:
    """An id that each has once is one element, and two unrelated ids are never the same one."""
    before, after = (
        {path: element["automation_id"] for path, element in elements_of(tool, dump).items()}
        for dump in (old, new)
    )
    old_counts, new_counts = Counter(before.values()), Counter(after.values())
    for pair in pairs_of(tool, old, new):
        was, now = before[pair["from"]], after.get(pair["to"], "")
        if not was or was.startswith("<hidden:"):
            continue
        is_same = pair["verdict"] == "same"
        is_lost = old_counts[was] == new_counts[was] == 1 and not (is_same and was == now)
        is_renamed = now.lower().startswith(was.lower()) or was.lower().startswith(now.lower())
        are_distinct = now != was and new_counts[was] and old_counts[now]
        is_mistaken = now and (are_distinct or (is_same and not is_renamed))
        if is_lost or is_mistaken:
            yield f"{old.name} to {new.name}: {was} became {now or 'nothing'}: {pair}"


def run_trial(tool: Tool, old: Node, without: tuple[str, ...], seed: str) -> Counter[str]:
    new, struck = mutate(old, random.Random(seed))
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "old.json"), Path(folder, "new.json")]
        for file, root in zip(files, (old, new), strict=True):
            root.save(file, without)
        pairs = pairs_of(tool, *files)
    before, after = dict(old.walk()), dict(new.walk())
    survivors = {node.origin for node in after.values()}

    counts: Counter[str] = Counter()
    for pair in pairs:
        source, is_same = pair["from"], pair["verdict"] == "same"
        is_wrong = is_same and not is_successor(before, source, after, pair["to"], without)
        if source in struck or is_wrong:
            counts.update(kept=source in survivors, same=is_same, wrong=is_wrong)
    return counts


def check_mutations(tool: Tool, dumps: list[Path], trials: int) -> Iterator[str]:
    for title, trees, without in mutable_dumps(tool, dumps):
        counts: Counter[str] = Counter()
        for name, tree in trees.items():
            for trial in range(trials // len(trees) + 1):
                counts += run_trial(tool, tree, without, f"{name} {trial}")
        sure = (counts["same"] - counts["wrong"]) / counts["kept"]
        print(f"{title}: {counts['wrong']} of {counts['same']} `same` wrong, {sure:.1%} sure")
        if counts["wrong"] > MOST_WRONG * counts["same"] or sure < LEAST_SURE:
            yield f"{title}: too many wrong, or too few sure"


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--trials", type=int, default=400, help="for each kind of mutated dump")
    args = parser.parse_args()
    tool = args.tool
    dumps = {f"{file.parent.name}/{file.stem}": file for file in corpus_dumps(args.shared)}

    faults: list[str] = []
    for old, new in [*FULL_PAIRS, *((name, name) for name in dumps)]:
        faults += check_in_full(tool, dumps[old], dumps[new])
    for old, new in ID_PAIRS:
        faults += check_by_ids(tool, dumps[old], dumps[new])
        faults += check_by_ids(tool, dumps[new], dumps[old])
    print(f"{len(dumps)} dumps against themselves, {len(FULL_PAIRS) + len(ID_PAIRS)} real pairs")
    faults += check_mutations(tool, list(dumps.values()), args.trials)
    finish(faults)


if __name__ == "__main__":
    main()

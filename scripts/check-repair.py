#!/usr/bin/env python3
"""Check `repair` on real dumps under seeded mutations, where the right element is known.

Each dump gets a catalog in the styles that people write. After `repair --write`, a check of the
mutated dump says what each selector finds, so the tool's own claims are not taken on trust.
"""

import json
import random
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from harness import DIALECTS, Json, Tool, argument_parser, corpus_dumps, finish
from mutations import Node, is_successor, mutable_dumps, mutate, selector_styles

MOST_WRONG = 1 / 200
# Without this, declining everything would pass.
LEAST_SURE = 0.25
MOST_SELECTORS = 150


@dataclass(frozen=True)
class Subject:
    """A dump, saved in `folder`, and selectors that each find one of its elements."""

    tool: Tool
    folder: Path
    root: Node
    without: tuple[str, ...]

    def selectors(self, dice: random.Random) -> list[tuple[Json, str]]:
        old, nodes = self.folder / "old.json", dict(self.root.walk())
        self.root.save(old, self.without)
        entries = [
            entry for path in nodes if path != "root" for entry in selector_styles(nodes, path)
        ]
        for dialect in dice.sample(DIALECTS, 2):
            suggestions = self.tool.json("suggest", old, "--dialect", dialect)["suggestions"]
            entries += [
                {"dialect": dialect, "query": s["query"]} for s in suggestions if s["query"]
            ]
        entries = dice.sample(entries, min(len(entries), MOST_SELECTORS))
        answers = zip(entries, self.tool.answers(old, entries), strict=True) if entries else ()
        return [(entry, answer.paths[0]) for entry, answer in answers if answer.status == "matched"]

    def trial(self, selectors: list[tuple[Json, str]], new_root: Node) -> Counter[str]:
        old, new, catalog = (self.folder / f"{name}.json" for name in ("old", "new", "catalog"))
        new_root.save(new, self.without)
        entries = [{"id": str(index), **entry} for index, (entry, _) in enumerate(selectors)]
        catalog.write_text(json.dumps({"version": 1, "selector": entries}), encoding="utf-8")
        command = ("repair", "--from", old, "--to", new, "--catalog", catalog, "--write")
        verdicts = {r["selector_id"]: r["verdict"] for r in self.tool.json(*command)["repairs"]}
        found = self.tool.matches(new, catalog)
        before, after = dict(self.root.walk()), dict(new_root.walk())
        survivors = {node.origin for node in after.values()}

        counts = Counter(unsettled=self.tool.json(*command)["sure_count"], listed=len(verdicts))
        for index, (_, path) in enumerate(selectors):
            verdict, paths = verdicts.get(str(index)), found[str(index)]
            is_right = len(paths) == 1 and is_successor(before, path, after, paths[0], self.without)
            if verdict or not is_right:
                counts.update(broken=1, mendable=path in survivors, missed=not verdict)
                counts.update(sure=verdict == "sure", wrong=verdict == "sure" and not is_right)
        return counts

    def trials(self, name: str, count: int) -> Counter[str]:
        dice = random.Random(name)
        selectors = self.selectors(dice)
        if not selectors:
            return Counter()
        if self.trial(selectors, mutate(self.root, dice, mutations=0)[0])["listed"]:
            return Counter(unsettled=1)
        results = (self.trial(selectors, mutate(self.root, dice)[0]) for _ in range(count))
        return sum(results, Counter())


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--trials", type=int, default=60, help="for each kind of mutated dump")
    args = parser.parse_args()
    faults: list[str] = []
    for title, trees, without in mutable_dumps(args.tool, corpus_dumps(args.shared)):
        counts: Counter[str] = Counter()
        for name, root in trees.items():
            with tempfile.TemporaryDirectory() as folder:
                subject = Subject(args.tool, Path(folder), root, without)
                counts += subject.trials(name, args.trials // len(trees) + 1)
        sure = (counts["sure"] - counts["wrong"]) / counts["mendable"]
        print(
            f"{title}: {counts['broken']} broken, {counts['missed']} not noticed, "
            f"{counts['wrong']} of {counts['sure']} sure repairs wrong, "
            f"{sure:.1%} of {counts['mendable']} with a surviving element mended"
        )
        if counts["wrong"] > MOST_WRONG * counts["sure"] or sure < LEAST_SURE:
            faults.append(f"{title}: too many wrong, or too few sure")
        if counts["unsettled"]:
            faults.append(f"{title}: a second run, or a dump against itself, found more to do")
    finish(faults)


if __name__ == "__main__":
    main()

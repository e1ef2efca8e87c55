#!/usr/bin/env python3
"""Check `repair` with only a baseline folder for the old build, under seeded changes to real dumps.

Every unique id gets a selector. Half of the trials rename one id, which should be mended. The other
half make changes that only look like a rename, where a sure repair is wrong unless it is right.
"""

import copy
import json
import random
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import Tool, argument_parser, corpus_dumps, finish
from mutations import Node, mutable_dumps, mutate

MOST_WRONG = 1 / 200
LEAST_MENDED = 0.9
ROWS = ("ListItem", "DataItem", "TreeItem")
WORDS = ("Share", "Pin", "Archive", "Help", "Duplicate", "Export", "Preferences", "Refresh")

Rename = Callable[[str, str], str]
RENAMES: list[Rename] = [
    lambda old, word: f"{old}{word}",
    lambda old, _: f"main_{old}",
    lambda old, _: old.swapcase(),
    lambda _, word: f"ui{word}Part",
    lambda old, word: re.sub(r"^[A-Z]?[a-z]*", word.lower(), old),
]


def id_of(node: Node) -> str:
    return str(node.fields.get("automation_id", ""))


def controls(node: Node) -> list[Node]:
    """The elements outside rows, in document order."""
    kept = [child for child in node.children if child.fields["control_type"] not in ROWS]
    return [node, *(inner for child in kept for inner in controls(child))]


def replace_control(node: Node, dice: random.Random) -> None:
    """Another control takes its place, with a caption of its own and an id that says so."""
    word = dice.choice(WORDS)
    node.fields["automation_id"] = f"btn{word}"
    for key, value in (("name", word), ("name_length", len(word))):
        if node.fields.get(key):
            node.fields[key] = value
    node.origin = None


@dataclass(frozen=True)
class Subject:
    tool: Tool
    folder: Path
    root: Node
    without: tuple[str, ...]

    @property
    def flags(self) -> tuple[str | Path, ...]:
        return ("--catalog", self.folder / "catalog.json", "--baseline", self.folder / "baseline")

    def accept(self) -> dict[str, str]:
        """The path of each id that has a selector, which is named after it."""
        self.root.save(self.folder / "old.json", self.without)
        shown = self.tool.json("tree", self.folder / "old.json")["elements"]
        counts = Counter(element["automation_id"] for element in shown)
        paths = {id(node): path for path, node in self.root.walk()}
        ids = {
            id_of(node): paths[id(node)]
            for node in controls(self.root)[1:]
            if counts[id_of(node)] == 1 and re.fullmatch(r"[A-Za-z][\w.]*", id_of(node))
        }
        entries = [{"id": one, "required": {"automation_id": one}} for one in ids]
        catalog = json.dumps({"version": 1, "selector": entries})
        (self.folder / "catalog.json").write_text(catalog, encoding="utf-8")
        if ids:
            self.tool.run("accept", "--dump", self.folder / "old.json", *self.flags)
        return ids

    def sure_repairs(self, new_root: Node, ids: dict[str, str]) -> Counter[str]:
        new_root.save(self.folder / "new.json", self.without)
        report = self.tool.json("repair", "--to", self.folder / "new.json", *self.flags)
        after = dict(new_root.walk())
        counts: Counter[str] = Counter()
        for repair in report["repairs"]:
            if repair["verdict"] == "sure":
                is_right = after[repair["to"][0]].origin == ids[repair["selector_id"]]
                counts.update(sure=1, wrong=not is_right)
        return counts

    def trials(self, name: str, count: int) -> Counter[str]:
        dice = random.Random(name)
        ids = self.accept()
        counts: Counter[str] = Counter()
        for _ in range(count if ids else 0):
            old_id = dice.choice(sorted(ids))
            renamed = mutate(self.root, dice, mutations=0)[0]
            replaced = copy.deepcopy(renamed)
            new_id = dice.choice(RENAMES)(old_id, dice.choice(WORDS))
            dict(renamed.walk())[ids[old_id]].fields["automation_id"] = new_id
            found = self.sure_repairs(renamed, ids)
            counts += found + Counter(renames=1, mended=found["sure"] > found["wrong"])

            leaf = dict(replaced.walk())[ids[old_id]]
            if not leaf.children:
                replace_control(leaf, dice)
                counts += self.sure_repairs(replaced, ids)
            counts += self.sure_repairs(mutate(self.root, dice)[0], ids)
        return counts


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--trials", type=int, default=60, help="for each kind of mutated dump")
    args = parser.parse_args()
    faults: list[str] = []
    for title, trees, without in mutable_dumps(args.tool, corpus_dumps(args.shared))[:2]:
        counts: Counter[str] = Counter()
        for name, root in trees.items():
            with tempfile.TemporaryDirectory() as folder:
                subject = Subject(args.tool, Path(folder), root, without)
                counts += subject.trials(name, args.trials // len(trees) + 1)
        print(
            f"{title}: {counts['mended']} of {counts['renames']} lone renames mended, "
            f"{counts['wrong']} of {counts['sure']} sure repairs wrong"
        )
        if counts["mended"] < LEAST_MENDED * counts["renames"]:
            faults.append(f"{title}: too few mended")
        if counts["wrong"] > MOST_WRONG * counts["sure"]:
            faults.append(f"{title}: too many wrong")
    finish(faults)


if __name__ == "__main__":
    main()

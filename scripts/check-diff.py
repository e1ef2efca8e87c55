#!/usr/bin/env python3
"""Check `diff` on real desktop dumps: known pairs, each dump against itself, seeded mutations."""

from __future__ import annotations

import copy
import json
import random
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from harness import Json, Tool, argument_parser, corpus_dumps, finish

MOST_WRONG = 1 / 200
# Without this, declining everything would pass.
LEAST_SURE = 0.7
MUTATIONS_PER_TRIAL = 3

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


@dataclass(eq=False)
class Node:
    """An element. `origin` is its path before the mutations, and None for a new one."""

    fields: Json
    children: list[Node] = field(default_factory=list)
    origin: str | None = None

    def walk(self, path: str = "root") -> Iterator[tuple[str, Node]]:
        yield path, self
        for ordinal, child in enumerate(self.children):
            yield from child.walk(f"{path}/{ordinal}")

    def native(self, without: tuple[str, ...] = ()) -> Json:
        kept = {key: value for key, value in self.fields.items() if key not in without}
        return {**kept, "children": [child.native(without) for child in self.children]}


def pairs_of(tool: Tool, old: Path, new: Path) -> list[Json]:
    return list(tool.json("diff", old, new)["elements"])


def elements_of(tool: Tool, dump: Path) -> dict[str, Json]:
    return {element.pop("path"): element for element in tool.json("tree", dump)["elements"]}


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


def from_page_source(element: ElementTree.Element) -> Node:
    fields: Json = {
        "control_type": element.tag,
        "automation_id": element.get("AutomationId", ""),
        "class_name": element.get("ClassName", ""),
        "name": element.get("Name", ""),
    }
    bounds = [element.get(key, "") for key in ("x", "y", "width", "height")]
    if all(value.lstrip("-").isdigit() for value in bounds):
        fields["bounds"] = [int(value) for value in bounds]
    return Node(fields, [from_page_source(child) for child in element])


def from_outline(elements: dict[str, Json]) -> Node:
    nodes = {path: Node(fields) for path, fields in elements.items()}
    for path, node in nodes.items():
        if path != "root":
            nodes[path.rpartition("/")[0]].children.append(node)
    return nodes["root"]


@dataclass(frozen=True)
class Site:
    """Where a mutation strikes."""

    untouched: list[Node]
    parent: Node
    node: Node
    dice: random.Random

    @property
    def ordinal(self) -> int:
        return self.parent.children.index(self.node)

    def drop_into(self, parent: Node, node: Node) -> None:
        parent.children.insert(self.dice.randint(0, len(parent.children)), node)


def rename_id(site: Site) -> None:
    site.node.fields["automation_id"] = f"renamed{site.dice.randrange(10**6)}x"


def retype(site: Site) -> None:
    is_custom = site.node.fields["control_type"] == "Custom"
    site.node.fields["control_type"] = "Button" if is_custom else "Custom"


def wrap(site: Site) -> None:
    bounds = {key: value for key, value in site.node.fields.items() if key == "bounds"}
    site.parent.children[site.ordinal] = Node({"control_type": "Pane", **bounds}, [site.node])


def delete(site: Site) -> None:
    site.parent.children.remove(site.node)


def move(site: Site) -> None:
    delete(site)
    containers = [node for node in site.untouched if node.children]
    site.drop_into(site.dice.choice(containers or [site.parent]), site.node)


def duplicate(site: Site) -> None:
    twin = copy.deepcopy(site.node)
    for _, node in twin.walk():
        node.origin = None
    site.drop_into(site.parent, twin)


def reorder(site: Site) -> None:
    delete(site)
    site.drop_into(site.parent, site.node)


def insert(site: Site) -> None:
    """Puts a look-alike, with an id and a name of its own, where the element was."""
    fields = dict(site.node.fields)
    label = f"extra{site.dice.randrange(10**6)}x"
    for key, value in (("automation_id", label), ("name", label), ("name_length", len(label))):
        if fields.get(key):
            fields[key] = value
    site.parent.children.insert(site.ordinal, Node(fields))


def replace(site: Site) -> None:
    insert(site)
    delete(site)


MUTATIONS: list[Callable[[Site], None]] = [
    rename_id,
    retype,
    wrap,
    move,
    duplicate,
    delete,
    reorder,
    insert,
    replace,
]


def mutate(original: Node, dice: random.Random) -> tuple[Node, set[str | None]]:
    """A changed copy, and the old paths of the elements that a mutation struck or carried along."""
    root = copy.deepcopy(original)
    for path, node in root.walk():
        node.origin = path
    struck: set[str | None] = {None}

    # An element that is copied and then changed would leave its copy as the better answer.
    def untouched() -> list[Node]:
        return [node for _, node in root.walk() if node.origin not in struck]

    for _ in range(MUTATIONS_PER_TRIAL):
        places = [(parent, node) for parent in untouched() for node in parent.children]
        places = [(parent, node) for parent, node in places if node.origin not in struck]
        if places:
            parent, node = dice.choice(places)
            struck.update(below.origin for _, below in node.walk())
            dice.choice(MUTATIONS)(Site(untouched(), parent, node, dice))
    return root, struck


def run_trial(tool: Tool, old: Node, without: tuple[str, ...], seed: str) -> Counter[str]:
    new, struck = mutate(old, random.Random(seed))
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "old.json"), Path(folder, "new.json")]
        for file, root in zip(files, (old, new), strict=True):
            file.write_text(json.dumps({"root": root.native(without)}), encoding="utf-8")
        pairs = pairs_of(tool, *files)
    before, after = dict(old.walk()), dict(new.walk())
    survivors = {node.origin for node in after.values()}

    def is_right(source: str, target: str) -> bool:
        # Nothing could tell an element from an exact copy that stands in its very place.
        is_stand_in = source == target and before[source].native(without) == after[target].native(
            without
        )
        return after[target].origin == source or is_stand_in

    counts: Counter[str] = Counter()
    for pair in pairs:
        source, is_same = pair["from"], pair["verdict"] == "same"
        is_wrong = is_same and not is_right(source, pair["to"])
        if source in struck or is_wrong:
            counts.update(kept=source in survivors, same=is_same, wrong=is_wrong)
    return counts


def check_mutations(tool: Tool, dumps: list[Path], trials: int) -> Iterator[str]:
    sources = {
        dump.name: from_page_source(ElementTree.fromstring(dump.read_text(encoding="utf-8-sig")))
        for dump in dumps
        if dump.parent.name == "page-source" and dump.suffix == ".xml"
    }
    outlines = {dump.name: from_outline(elements_of(tool, dump)) for dump in dumps}
    for title, trees, without in (
        ("page sources", sources, ()),
        ("page sources, no bounds or classes", sources, ("bounds", "class_name")),
        ("all dumps, no text or bounds", outlines, ()),
    ):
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

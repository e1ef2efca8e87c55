"""Seeded changes to a dump, after which it is still known which element is which."""

from __future__ import annotations

import copy
import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from harness import Json, Tool

MUTATIONS_PER_TRIAL = 3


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

    def save(self, file: Path, without: tuple[str, ...]) -> None:
        file.write_text(json.dumps({"root": self.native(without)}), encoding="utf-8")


def elements_of(tool: Tool, dump: Path) -> dict[str, Json]:
    return {element.pop("path"): element for element in tool.json("tree", dump)["elements"]}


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


def mutate(
    original: Node, dice: random.Random, mutations: int = MUTATIONS_PER_TRIAL
) -> tuple[Node, set[str | None]]:
    """A changed copy, and the old paths of the elements that a mutation struck or carried along."""
    root = copy.deepcopy(original)
    for path, node in root.walk():
        node.origin = path
    struck: set[str | None] = {None}

    # An element that is copied and then changed would leave its copy as the better answer.
    def untouched() -> list[Node]:
        return [node for _, node in root.walk() if node.origin not in struck]

    for _ in range(mutations):
        places = [(parent, node) for parent in untouched() for node in parent.children]
        places = [(parent, node) for parent, node in places if node.origin not in struck]
        if places:
            parent, node = dice.choice(places)
            struck.update(below.origin for _, below in node.walk())
            dice.choice(MUTATIONS)(Site(untouched(), parent, node, dice))
    return root, struck


def is_successor(
    before: dict[str, Node], old: str, after: dict[str, Node], new: str, without: tuple[str, ...]
) -> bool:
    # Nothing could tell an element from an exact copy that stands in its very place.
    is_stand_in = old == new and before[old].native(without) == after[new].native(without)
    return after[new].origin == old or is_stand_in


def mutable_dumps(
    tool: Tool, dumps: list[Path]
) -> list[tuple[str, dict[str, Node], tuple[str, ...]]]:
    """Each kind of dump to mutate: its title, its trees by name, and the keys to leave out."""
    sources = {
        dump.name: from_page_source(ElementTree.fromstring(dump.read_text(encoding="utf-8-sig")))
        for dump in dumps
        if dump.parent.name == "page-source" and dump.suffix == ".xml"
    }
    outlines = {dump.name: from_outline(elements_of(tool, dump)) for dump in dumps}
    return [
        ("page sources", sources, ()),
        ("page sources, no bounds or classes", sources, ("bounds", "class_name")),
        ("all dumps, no text or bounds", outlines, ()),
    ]


def index_path(nodes: dict[str, Node], path: str) -> str:
    """As a recorder writes it when it has nothing else."""
    if path == "root":
        return "/*"
    above, _, ordinal = path.rpartition("/")
    kind = nodes[path].fields["control_type"]
    earlier = nodes[above].children[: int(ordinal)]
    position = 1 + sum(sibling.fields["control_type"] == kind for sibling in earlier)
    return f"{index_path(nodes, above)}/{kind}[{position}]"


def selector_styles(nodes: dict[str, Node], path: str) -> Iterator[Json]:
    fields, parent = nodes[path].fields, nodes[path.rpartition("/")[0]].fields
    kind, own_id, name = (fields.get(key) for key in ("control_type", "automation_id", "name"))
    yield {"query": index_path(nodes, path)}
    if name:
        yield {"query": f"//{kind}[@Name='{name}']"}
        yield {"dialect": "uiautomation", "query": f"{kind}Control(Name={name!r})"}
    if own_id:
        yield {"required": {"automation_id": own_id, "control_type": kind}}
        yield {"using": "accessibility id", "query": own_id}
        yield {"dialect": "flaui", "query": f"FindFirstDescendant({json.dumps(own_id)})"}
        yield {"query": f"//{parent['control_type']}/{kind}[@AutomationId='{own_id}']"}

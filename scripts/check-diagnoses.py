#!/usr/bin/env python3
"""Break a working selector by one known change to a real dump; the diagnosis must name it."""

import copy
import json
import random
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from harness import Json, Tool, argument_parser, corpus_dumps, finish
from mutations import Node, Site, delete, duplicate, elements_of, from_outline, move, retype, wrap

LEAST_NAMED = 0.95
RENAMES: list[Callable[[str], str]] = [
    lambda old: f"{old}V2",
    lambda old: f"{old}_new",
    lambda old: f"{old}Control",
    lambda old: f"main{old[0].upper()}{old[1:]}",
    lambda old: f"{old[:2]}{old[3:]}",
    lambda old: f"{old[:-2]}{old[-1]}{old[-2]}",
]


def rename(site: Site) -> None:
    site.node.fields["automation_id"] = site.dice.choice(RENAMES)(site.node.fields["automation_id"])


CHANGES: dict[str, Callable[[Site], None]] = {
    "renamed": rename,
    "retyped": retype,
    "wrapped": wrap,
    "moved": move,
    "duplicate": duplicate,
    "removed": delete,
}


def usable_id(node: Node) -> str:
    """Short ones such as `1` have no renames that could be told from their neighbours."""
    id_: str = node.fields["automation_id"]
    is_usable = len(id_) >= 5 and not id_.isdigit() and "'" not in id_ and "<hidden" not in id_
    return id_ if is_usable and node.fields["control_type"] else ""


def step(node: Node) -> str:
    tag = node.fields["control_type"] or "*"
    return f"{tag}[@AutomationId='{usable_id(node)}']" if usable_id(node) else str(tag)


def query_for(lineage: list[Node], dice: random.Random) -> str:
    """By its id, from its parent, from an ancestor, or from the top as a recorder writes it."""
    steps = [step(node) for node in lineage]
    from_ancestor = f"//{dice.choice(steps[:-1])}//{steps[-1]}"
    return dice.choice(
        (f"//{steps[-1]}", f"//{steps[-2]}/{steps[-1]}", from_ancestor, "/" + "/".join(steps))
    )


def entry(tool: Tool, root: Node, query: str) -> Json:
    with tempfile.TemporaryDirectory() as scratch:
        dump = Path(scratch, "dump.json")
        dump.write_text(json.dumps(root.native()), encoding="utf-8")
        return tool.json("query", dump, query)


def trial(tool: Tool, original: Node, change: str, dice: random.Random) -> str | None:
    """The first diagnosis; None unless the selector held before the change and fails after it."""
    root = copy.deepcopy(original)
    nodes = dict(root.walk())
    targets = [path for path, node in nodes.items() if path != "root" and usable_id(node)]
    if not targets:
        return None
    path = dice.choice(targets)
    parts = path.split("/")
    lineage = [nodes["/".join(parts[: depth + 1])] for depth in range(len(parts))]
    query = query_for(lineage, dice)
    if entry(tool, root, query)["status"] != "matched":
        return None
    outside = [node for other, node in nodes.items() if not f"{other}/".startswith(f"{path}/")]
    CHANGES[change](Site(outside, lineage[-2], lineage[-1], dice))
    diagnosis = entry(tool, root, query).get("diagnosis")
    if diagnosis is None:
        return None
    misses = diagnosis.get("near_misses", [])
    near = [miss["element"]["path"] for miss in misses if miss["cause"] == diagnosis["cause"]]
    is_its_element = not near or dict(root.walk())[near[0]] is lineage[-1]
    return str(diagnosis["cause"]) if is_its_element else f"{diagnosis['cause']} (another element)"


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2)
    args = parser.parse_args()
    trees = [from_outline(elements_of(args.tool, dump)) for dump in corpus_dumps(args.shared)]
    dice = random.Random(args.seed)
    results: Counter[tuple[str, str]] = Counter()
    while results.total() < args.trials:
        change = list(CHANGES)[results.total() % len(CHANGES)]
        said = trial(args.tool, dice.choice(trees), change, dice)
        results.update([(change, said)] if said else [])

    for (change, said), count in sorted(results.items()):
        print(f"{change:10} {count:4} said {said}")
    named = sum(count for (change, said), count in results.items() if change == said)
    print(f"{named} of {args.trials} first diagnoses name the change")
    finish(["too few"] if named < LEAST_NAMED * args.trials else [])


if __name__ == "__main__":
    main()

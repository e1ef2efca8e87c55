#!/usr/bin/env python3
"""Measure CPU time and peak memory on synthetic dumps of two sizes, and how both grow.

Exits with 1 if ten times the elements cost more than twelve times as much. Needs GNU time.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

SELECTORS = 800
MOST_GROWTH = 12
WORDS = ("Account", "Batch", "Claim", "Debit", "Entry", "Grade", "Invoice", "Journal", "Ledger")
FIXED_ATTRIBUTES = (
    'AcceleratorKey="" AccessKey="" AutomationId="{id}" ClassName="{kind}" FrameworkId="WPF" '
    'HasKeyboardFocus="False" HelpText="" IsContentElement="True" IsControlElement="True" '
    'IsEnabled="True" IsKeyboardFocusable="True" IsOffscreen="False" IsPassword="False" '
    'IsRequiredForForm="False" ItemStatus="" ItemType="" LocalizedControlType="control" '
    'Name="{name}" Orientation="None" ProcessId="4100" RuntimeId="7.4100.{serial}" '
    'x="{x}" y="{y}" width="80" height="20"'
)
SIBLING_QUERIES = (
    "//ListItem[last()]",
    "//ListItem[position() mod 5000 = 0]",
    "//ListItem[not(following-sibling::ListItem)]",
    "//ListItem[count(preceding-sibling::ListItem) = 7]",
    "//ListItem[following-sibling::ListItem[1][@Name='Row 9']]",
    "//ListItem[preceding-sibling::*[2]/@Name='Row 9']",
    "//ListItem/following-sibling::ListItem[last()]",
    "//ListItem[@Name='Row 9']/following-sibling::*[3]",
    "//ListItem[not(preceding::ListItem)]",
    "//ListItem/following-sibling::*[position() > 1]",
    "//ListItem[position() = count(../ListItem) - 1]",
    "//ListItem[@Name = ../ListItem[last()]/@Name]",
    "//ListItem[../ListItem[last()]][3]",
)
CHECK = ("--out-json", "report.json", "--out-md", "report.md", "--catalog")
JOBS = {
    "check": ("--dump", "app.xml", *CHECK, "holding.json"),
    "check, every selector failing": ("--dump", "app.xml", *CHECK, "failing.json"),
    "check, one list of a fifth as many": ("--dump", "list.xml", *CHECK, "siblings.json"),
    "redact": ("redact", "app.xml", "--out", "safe.json", "--catalog", "holding.json"),
    "suggest": ("suggest", "app.xml", "--json"),
    "diff": ("diff", "app.xml", "next.xml", "--json"),
}


@dataclass
class Control:
    kind: str
    id: str = ""
    name: str = ""
    children: list["Control"] = field(default_factory=list)


def page(number: int, dice: random.Random) -> Control:
    """A hundred elements: a toolbar, a form and a table."""

    def control(kind: str, prefix: str, place: int) -> Control:
        word = dice.choice(WORDS)
        return Control(kind, f"{prefix}{word}{number}x{place}", f"{word} {number}.{place}")

    def cell() -> Control:
        return Control("Text", name=f"{dice.choice(WORDS)} {dice.randrange(10**6)}")

    rows = [Control("DataItem", children=[cell() for _ in range(4)]) for _ in range(16)]
    parts = [
        Control("ToolBar", f"tools{number}", "", [control("Button", "btn", n) for n in range(6)]),
        Control("Group", f"form{number}", "", [control("Edit", "txt", n) for n in range(10)]),
        Control("DataGrid", f"grid{number}", "", rows),
    ]
    return Control("Pane", f"page{number}", "", parts)


def page_source(control: Control, serials: Iterator[int], renames: bool) -> Iterator[str]:
    serial = next(serials)
    id_ = f"{control.id}New" if renames and control.id and serial % 20 == 0 else control.id
    place = {"serial": serial, "x": serial % 10 * 90, "y": serial % 100 // 10 * 30}
    attributes = FIXED_ATTRIBUTES.format(id=id_, kind=control.kind, name=control.name, **place)
    yield f"<{control.kind} {attributes}>"
    for child in control.children:
        yield from page_source(child, serials, renames)
    yield f"</{control.kind}>"


def query(pane: Control, dice: random.Random, suffix: str) -> str:
    """With a `suffix`, it finds nothing."""
    tools, form, grid = pane.children
    button, edit = dice.choice(tools.children), dice.choice(form.children)
    cell = dice.choice(dice.choice(grid.children).children)
    return dice.choice(
        (
            f"//Button[@AutomationId='{button.id}{suffix}']",
            f"//*[@Name='{edit.name}{suffix}']",
            f"//Pane[@AutomationId='{pane.id}']//Edit[@AutomationId='{edit.id}{suffix}']",
            f"/Window/Pane[@AutomationId='{pane.id}']/ToolBar/*[@Name='{button.name}{suffix}']",
            f"//Text[contains(@Name, '{cell.name}{suffix}')]",
            f"//*[@AutomationId='{grid.id}{suffix}']/DataItem[3]/Text[2]",
        )
    )


def write_inputs(folder: Path, elements: int) -> None:
    dice = random.Random(1)
    app = Control("Window", "main", "", [page(n, dice) for n in range(elements // 100)])
    rows = [Control("ListItem", name=f"Row {n}") for n in range(elements // 5)]
    dumps = {"app": app, "next": app, "list": Control("List", "rows", "", rows)}
    for name, root in dumps.items():
        with (folder / f"{name}.xml").open("w", encoding="utf-8") as out:
            out.writelines(page_source(root, iter(range(2 * elements)), renames=name == "next"))
    catalogs = {
        name: [query(dice.choice(app.children), dice, suffix) for _ in range(SELECTORS)]
        for name, suffix in (("holding", ""), ("failing", "Old"))
    }
    for name, queries in {**catalogs, "siblings": SIBLING_QUERIES}.items():
        entries = [{"id": f"s{n}", "query": written} for n, written in enumerate(queries)]
        (folder / f"{name}.json").write_text(json.dumps({"selector": entries}), encoding="utf-8")


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    quiet = subprocess.DEVNULL
    # A child's own count of peak memory would start from that of this script.
    timed = ["time", "--format=%M", "--output=peak.txt", *command]
    process = subprocess.Popen(timed, cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"benchmark: {' '.join(command)} failed")
    if "report.json" in command and b"too-costly" in (folder / "report.json").read_bytes():
        sys.exit(f"benchmark: {' '.join(command)} gave up on a query")
    return usage.ru_utime + usage.ru_stime, int((folder / "peak.txt").read_bytes()) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build")
    parser.add_argument("--elements", type=int, default=50_000, help="of the smaller dump")
    parser.add_argument("--runs", type=int, default=5, help="each figure is the best of these")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        folders = [Path(small), Path(large)]
        write_inputs(folders[0], args.elements)
        write_inputs(folders[1], 10 * args.elements)
        print(f"| job | {args.elements:,} elements | {10 * args.elements:,} | growth |")
        print("| --- | ---: | ---: | ---: |")
        worst = 0.0
        for job, arguments in JOBS.items():
            command = [str(args.binary.resolve()), *arguments]
            runs = [[measure(command, folder) for folder in folders] for _ in range(args.runs)]
            (time, memory), (more_time, more_memory) = map(min, zip(*runs, strict=True))
            growth = (more_time / time, more_memory / memory)
            cells = (
                f"{time * 1000:.0f} ms, {memory:.0f} MB",
                f"{more_time * 1000:.0f} ms, {more_memory:.0f} MB",
                f"{growth[0]:.1f}x, {growth[1]:.1f}x",
            )
            print(f"| {job} | {' | '.join(cells)} |", flush=True)
            worst = max(worst, *growth)
    sys.exit(f"benchmark: a job grew {worst:.1f} times" if worst > MOST_GROWTH else 0)


if __name__ == "__main__":
    main()

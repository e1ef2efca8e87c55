"""What the check-*.py scripts have in common: their arguments, the program, and the verdict."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

Json = dict[str, Any]

DIALECTS = ("winappdriver", "novawindows", "flaui", "pywinauto", "uiautomation", "winapp")
MOST_FAULTS_SHOWN = 40
NOT_DUMPS = ("not-a-tree", "oracle")


class RunError(Exception):
    """The program did not exit as it should."""


@dataclass(frozen=True)
class Answer:
    """What became of one selector. For `refused`, `cause` is the catalog's fault."""

    status: str
    paths: Sequence[str] = ()
    cause: str = ""


@dataclass(frozen=True)
class Tool:
    binary: Path

    def run(self, *arguments: str | Path, codes: Sequence[int] = (0,)) -> str:
        """Gives stdout."""
        command = [self.binary, *arguments]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if done.returncode not in codes:
            raise RunError(f"{arguments[0]} exited {done.returncode}: {done.stderr.strip()}")
        return done.stdout

    def json(self, *arguments: str | Path) -> Json:
        result: Json = json.loads(self.run(*arguments, "--json"))
        return result

    def matches(self, dump: Path, catalog: Path, *flags: str) -> dict[str, list[str]]:
        """The paths that each selector finds, by id. The report is left beside the catalog."""
        out = catalog.with_name("report.json")
        self.run("--dump", dump, "--catalog", catalog, "--out-json", out, *flags)
        selectors = json.loads(out.read_bytes())["selectors"]
        return {s["selector_id"]: [match["path"] for match in s["matches"]] for s in selectors}

    def answers(self, dump: Path, selectors: Sequence[Json]) -> list[Answer]:
        """Checks catalog entries without ids: in one run, or in two if some are refused."""
        remaining = dict(enumerate(selectors))
        answers: dict[int, Answer] = {}
        report = self._report(dump, remaining)
        if not report["ok"]:
            for fault in report["error"]["faults"]:
                index = fault["line"] - 2
                answers[index] = Answer("refused", cause=fault["message"].partition(": ")[2])
                remaining.pop(index, None)
            report = self._report(dump, remaining) if remaining else report
        for index, entry in zip(remaining, report["selectors"], strict=True):
            answers[index] = Answer(entry["status"], [match["path"] for match in entry["matches"]])
        return [answers[index] for index in range(len(selectors))]

    def _report(self, dump: Path, selectors: dict[int, Json]) -> Json:
        # One selector a line, from the second on, so that a fault's line says whose it is.
        lines = ",\n".join(json.dumps({"id": f"s{i}", **entry}) for i, entry in selectors.items())
        with tempfile.TemporaryDirectory() as scratch:
            catalog, out = Path(scratch, "catalog.json"), Path(scratch, "report.json")
            catalog.write_text(f'{{"version": 1, "selector": [\n{lines}]}}', encoding="utf-8")
            files = ("--dump", dump, "--catalog", catalog, "--out-json", out)
            self.run(*files, "--max-matches", "0", codes=(0, 1))
            report: Json = json.loads(out.read_bytes())
        return report


def argument_parser(
    description: str | None, *, needs_shared: bool = True
) -> argparse.ArgumentParser:
    """Takes SHARED and BINARY, as `shared` and `tool`."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "shared",
        metavar="SHARED",
        type=Path,
        nargs=None if needs_shared else "?",
        help="the folder with corpus/",
    )
    parser.add_argument("tool", metavar="BINARY", type=lambda path: Tool(Path(path).resolve()))
    return parser


def corpus_dumps(shared: Path) -> list[Path]:
    return [file for file in sorted(shared.glob("corpus/*/*")) if file.parent.name not in NOT_DUMPS]


def json_lines(file: Path) -> list[Json]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def finish(faults: Iterable[str]) -> NoReturn:
    found = list(faults)
    sys.exit("\n".join([*found[:MOST_FAULTS_SHOWN], f"{len(found)} faults"]) if found else 0)

#!/usr/bin/env python3
"""Check that two builds behave alike, byte for byte.

Both run the scenarios of scenarios.py, each in a fresh folder and with a fixed clock. After every
command, the exit code, stdout, stderr and each file written or deleted are compared. The exit code
is 1 if any scenario differs.
"""

import argparse
import difflib
import hashlib
import json
import os
import pickle
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from harness import Tool
from scenarios import Command, Files, Scenario, all_scenarios, read_folder

# What one command did, by part: "exit code", "stdout", "stderr" and "file NAME".
Outcome = dict[str, bytes]

TIME_LIMIT_SECONDS = 120
MOST_PARTS_SHOWN = 3
MOST_COLUMNS_SHOWN = 200
ENVIRONMENT = {"SOURCE_DATE_EPOCH": "1783555200", "PATH": os.defpath}

TEXT_TEST_LIST_SUFFIX = ".text-tests.json"
KEY = re.compile(rb'"[0-9a-f]{16}"')
KEY_ARRAY = re.compile(rb'\[\s*"[0-9a-f]{16}"(?:,\s*"[0-9a-f]{16}")*\s*\]')


def seal(key: str, test: str) -> str:
    return hashlib.sha256(bytes.fromhex(key) + test.encode()).hexdigest()[:8]


def replace_keys(contents: bytes, new_keys: dict[bytes, bytes]) -> bytes:
    """An array of keys that was sorted is sorted again."""

    def replace_in_array(array: re.Match[bytes]) -> bytes:
        old = KEY.findall(array[0])
        new = [new_keys.get(key, key) for key in old]
        if old == sorted(old):
            new.sort()
        return KEY.sub(lambda _: new.pop(0), array[0])

    return KEY_ARRAY.sub(replace_in_array, contents)


def without_random_keys(written: Files, before: Files) -> Files:
    """Replaces each key that `redact` drew at random by a hash of its test, in every file.

    A seal that was right is made right for the new key, so that later commands can use the files.
    The list is sorted anew, since a key also decides on which line its test stands.
    """
    result = dict(written)
    new_keys: dict[bytes, bytes] = {}
    for name, contents in written.items():
        if not name.endswith(TEXT_TEST_LIST_SUFFIX):
            continue
        try:
            document = json.loads(contents)
            entries = [(e["key"], e["test"], e["seal"]) for e in document["tests"]]
        except (ValueError, KeyError, TypeError):
            continue
        for entry, (key, test, old_seal) in zip(document["tests"], entries, strict=True):
            quoted_key = f'"{key}"'.encode()
            if quoted_key in before.get(name, b"") or not KEY.fullmatch(quoted_key):
                continue
            entry["key"] = hashlib.sha256(test.encode()).hexdigest()[:16]
            new_keys[quoted_key] = f'"{entry["key"]}"'.encode()
            if old_seal == seal(key, test):
                entry["seal"] = seal(entry["key"], test)
        document["tests"].sort(key=lambda entry: entry["key"])
        result[name] = json.dumps(document, indent=1, ensure_ascii=False).encode()
    if not new_keys:
        return result
    return {name: replace_keys(contents, new_keys) for name, contents in result.items()}


def write_files(folder: Path, files: Files) -> None:
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)


def run_command(binary: Path, command: Command, folder: Path) -> Outcome:
    write_files(folder, command.files)
    before = read_folder(folder)
    try:
        done = subprocess.run(
            [binary, *command.arguments],
            cwd=folder,
            env=ENVIRONMENT | command.environment,
            input=command.stdin,
            capture_output=True,
            timeout=TIME_LIMIT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return {"exit code": b"timed out"}
    after = read_folder(folder)
    written = {name: contents for name, contents in after.items() if before.get(name) != contents}
    written = without_random_keys(written, before)
    write_files(folder, written)

    outcome = {"exit code": b"%d" % done.returncode, "stdout": done.stdout, "stderr": done.stderr}
    outcome |= {f"file {name}": contents for name, contents in written.items()}
    outcome |= {f"file {name}": b"(deleted)" for name in before if name not in after}
    return outcome


def run_scenario(binary: Path, scenario: Scenario) -> list[Outcome]:
    with tempfile.TemporaryDirectory(prefix="compare-builds-") as scratch:
        folder = Path(scratch, "work")
        folder.mkdir()
        write_files(folder, scenario.files)
        return [run_command(binary, command, folder) for command in scenario.commands]


class Reference:
    """The old build. A cached result is tied to the binary, this script and the scenario."""

    def __init__(self, binary: Path, cache: Path | None) -> None:
        self.binary = binary
        self.cache = cache
        self.digest = hashlib.sha256(binary.read_bytes() + Path(__file__).read_bytes())

    def outcomes(self, scenario: Scenario) -> list[Outcome]:
        if self.cache is None:
            return run_scenario(self.binary, scenario)
        digest = self.digest.copy()
        digest.update(repr(scenario).encode())
        file = self.cache / digest.hexdigest()
        if not file.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            # Several runs may share the cache, so a file appears whole or not at all.
            partial = file.with_suffix(f".{os.getpid()}")
            partial.write_bytes(pickle.dumps(run_scenario(self.binary, scenario)))
            partial.replace(file)
        outcomes: list[Outcome] = pickle.loads(file.read_bytes())
        return outcomes


def lines_of(contents: bytes | None) -> list[str]:
    if contents is None:
        return ["(not written)"]
    text = contents.decode(errors="backslashreplace").replace("\r", "\\r")
    return [
        line[start : start + MOST_COLUMNS_SHOWN]
        for line in text.split("\n")
        for start in range(0, len(line) or 1, MOST_COLUMNS_SHOWN)
    ]


def describe(command: Command, old: Outcome, new: Outcome, most_lines: int) -> Iterator[str]:
    parts = [part for part in old | new if old.get(part) != new.get(part)]
    yield f"  $ {shlex.join(command.arguments)}"
    for part in parts[:MOST_PARTS_SHOWN]:
        sides = lines_of(old.get(part)), lines_of(new.get(part))
        diff = difflib.unified_diff(*sides, f"old {part}", f"new {part}", n=1, lineterm="")
        yield from (f"    {line}" for line in islice(diff, most_lines))
    if len(parts) > MOST_PARTS_SHOWN:
        yield f"    also: {', '.join(parts[MOST_PARTS_SHOWN:])}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("old", metavar="OLD_BINARY", type=Path)
    parser.add_argument("new", metavar="NEW_BINARY", type=Path)
    parser.add_argument("--shared", metavar="FOLDER", type=Path, help="the folder with corpus/")
    parser.add_argument(
        "--only",
        metavar="SUBSTRING",
        nargs="+",
        action="extend",
        help="run the scenarios whose name, COMMAND/INPUT, contains one of these",
    )
    parser.add_argument("--cache", metavar="DIR", type=Path, help="keeps the old build's results")
    parser.add_argument("--lines", type=int, default=16, help="how much of each diff to show")
    parser.add_argument("--list", action="store_true", help="print the names, and compare nothing")
    args = parser.parse_args()
    for binary in (args.old, args.new):
        if not binary.is_file():
            parser.error(f"{binary} is not a file")
    if args.shared and not (args.shared / "corpus").is_dir():
        parser.error(f"{args.shared} has no corpus/")
    return args


def main() -> None:
    args = parse_arguments()
    reference = Reference(args.old.resolve(), args.cache)
    scenarios = [
        scenario
        for scenario in all_scenarios(Tool(reference.binary), args.shared)
        if not args.only or any(part in scenario.name for part in args.only)
    ]
    if not scenarios:
        sys.exit("no scenario has such a name; see --list")
    if args.list:
        print("\n".join(scenario.name for scenario in scenarios))
        return

    differing = 0
    for scenario in scenarios:
        old_outcomes = reference.outcomes(scenario)
        new_outcomes = run_scenario(args.new.resolve(), scenario)
        if old_outcomes == new_outcomes:
            continue
        differing += 1
        print(f"DIFFERS {scenario.name}")
        for command, old, new in zip(scenario.commands, old_outcomes, new_outcomes, strict=True):
            if old != new:
                print("\n".join(describe(command, old, new, args.lines)), flush=True)
    commands = sum(len(scenario.commands) for scenario in scenarios)
    print(f"{differing} of {len(scenarios)} scenarios differ ({commands} commands)")
    sys.exit(1 if differing else 0)


if __name__ == "__main__":
    main()

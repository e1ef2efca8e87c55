#!/usr/bin/env python3
"""Lint the capture helpers of docs/capture, run them, and give what they save to the binary.

It needs Linux with Node.js 20, a JDK and micromamba, and installs the rest under target/ci-tools.
With --shared, or a folder ../shared, the Python helpers' dumps must also give the recorded answers
of pywinauto and uiautomation.
"""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from capture_tools import HELPERS, PROJECT, PYTHON, TESTS, TOOLS, Command, builds, install


def linters() -> list[Command]:
    node_modules = TOOLS / "node/node_modules"
    eslint: Command = [node_modules / ".bin/eslint", "--config", TESTS / "eslint.config.cjs"]
    tsc: Command = [node_modules / ".bin/tsc", "--allowJs", "--checkJs", "--strict", "--noEmit"]
    node_types: Command = ["--typeRoots", node_modules / "@types", "--types", "node"]
    mypy: Command = [PYTHON, "-m", "mypy", "--strict", "--cache-dir", TOOLS / "mypy-cache"]
    return [
        [PYTHON, "-m", "ruff", "check", HELPERS, TESTS],
        [PYTHON, "-m", "ruff", "format", "--check", HELPERS, TESTS],
        [*mypy, "--config-file", TESTS / "mypy.ini", HELPERS],
        [*eslint, "--max-warnings=0", HELPERS, TESTS],
        [*tsc, *node_types, "--target", "es2022", *HELPERS.glob("*.cjs")],
    ]


def passes(command: Command) -> bool:
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print("Failed:", *command, f"\n{done.stdout}{done.stderr}", flush=True)
    return done.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("binary", metavar="BINARY", type=Path)
    parser.add_argument("--shared", metavar="FOLDER", type=Path, help="the folder with corpus/")
    parser.add_argument("-k", default="", metavar="WORDS", help="pytest's choice of tests")
    args = parser.parse_args()
    if not args.binary.is_file():
        parser.error(f"{args.binary} is not there")

    os.environ.update(
        CAPTURE_BINARY=str(args.binary.resolve()),
        CAPTURE_TOOLS=str(TOOLS),
        NODE_PATH=str(TOOLS / "node/node_modules"),
    )
    pytest: Command = [PYTHON, "-m", "pytest", "-q", "-pno:cacheprovider", TESTS, "-k", args.k]
    oracle = (args.shared or PROJECT.parent / "shared") / "corpus/oracle"
    if oracle.is_dir():
        os.environ["CAPTURE_ORACLE"] = str(oracle.resolve())
    elif args.shared:
        parser.error(f"{oracle} is not there")
    else:
        print(f"{oracle} is not there, so the libraries' recorded answers are not checked.")

    install()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        built = pool.map(passes, builds())
        linted = pool.map(passes, linters())
    if not all(built):
        sys.exit(1)
    tests = subprocess.run([*pytest, "-n3", "--dist=loadgroup"], cwd=PROJECT, check=False)
    sys.exit(0 if all(linted) and tests.returncode == 0 else 1)


if __name__ == "__main__":
    main()

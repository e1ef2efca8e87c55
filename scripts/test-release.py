#!/usr/bin/env python3
"""Run what release.sh built, and what `cargo install` builds, as their users would.

The .exe runs under Wine, and must print and write the same bytes as the Linux binary. So must what
the zip and the wheels install. test-packages.py has the checks that need no release.
"""

import argparse
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ci_services import run_action
from harness import corpus_dumps, finish
from sample_team import (
    ACTION,
    CLEAN_ENVIRONMENT,
    NAME,
    PROJECT,
    Agent,
    check_hook,
    hook_config,
    install_python_tools,
    make_repository,
)

DIST = PROJECT / "dist"
SAMPLE = PROJECT / "testdata/n12r-2026-07-09-uia-redacted.json"
SAMPLE_LINE = b"N14 selector report generated: catalog=10 matched=10 unmatched=0 ambiguous=0\n"
REPORTS = [
    argument
    for kind in ("json", "md", "html", "junit", "sarif")
    for argument in (f"--out-{kind}", f"报告/new/report.{kind}")
]
# As in src/files/limits.rs. One level more must be refused, which keeps these two honest.
MOST_LEVELS = 10_000
MOST_NESTING = 100

# Rust's std imports this function, which Wine 8 lacks. It stays in Wine's prefix.
PROCESS_PRNG = b"""
char SystemFunction036(void *, unsigned);
int ProcessPrng(void *out, unsigned long long size) { return SystemFunction036(out, size) != 0; }
"""


@dataclass(frozen=True)
class Job:
    """One command, the files that it starts with, and how it must exit."""

    title: str
    files: dict[str, bytes]
    arguments: list[str]
    code: int = 0
    stdin: bytes = b""
    has_backslashes: bool = False


def files_in(folder: Path) -> dict[str, bytes]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def run(program: list[str | Path], job: Job) -> dict[str, bytes]:
    """Runs in an empty folder outside the checkout, and gives all that the run leaves behind."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, contents in job.files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(contents)
        command = [*program, *job.arguments]
        done = subprocess.run(
            command, cwd=scratch, input=job.stdin, capture_output=True, timeout=600, check=False
        )
        streams = {"exit": b"%d" % done.returncode, "stdout": done.stdout, "stderr": done.stderr}
        return {**streams, **files_in(Path(scratch))}


def sample_jobs() -> Iterator[Job]:
    sample, folder = SAMPLE.read_bytes(), "转储 dümps"
    files = {f"{folder}/主窗口.json": sample, f"{folder}/二/écran.json": sample}
    yield Job("the sample", {"d.json": sample}, ["--dump", "d.json", "--strict", *REPORTS])
    yield Job("stdin", {}, ["--dump", "-", "--strict"], stdin=sample.decode().encode("utf-16"))
    for dump in (f"{folder}/主窗口.json", folder, f"{folder}/*.json", f"{folder}/?/écr*"):
        job = Job(dump, files, ["--dump", dump, "--strict", *REPORTS])
        yield job
        yield replace(job, title=f"{dump} with backslashes", has_backslashes=True)
    for arguments in (
        ["redact", folder, "--out", "安全/dumps"],
        ["suggest", f"{folder}/主窗口.json", "--out", "目录/catalog.toml"],
        ["diff", *files, "--json"],
    ):
        yield Job(arguments[0], files, arguments, has_backslashes=True)
    yield Job("import", files_in(PROJECT / "testdata/import"), ["import", "."])
    files = files_in(PROJECT / "testdata/stored/baseline-v1-app")
    for name, contents in files_in(PROJECT / "testdata/demo").items():
        files[f"demo/{name}"] = contents
    builds = ["--from", "demo/before", "--to", "demo/screens"]
    for arguments in (
        ["--app", "demo/app", *REPORTS],
        ["--app", "demo/app-before", "--tests", "demo/suite", "--dump", "demo/before", *REPORTS],
        ["accept", "--app", "demo/app"],
        ["repair", "--tests", "demo/suite", *builds, "--write-code"],
    ):
        yield Job(f"{arguments[0]} on source", files, arguments, has_backslashes=True)


def nested_queries(levels: int) -> Iterator[tuple[str, str]]:
    """Dialects and queries, each nested `levels` deep. The whole query is the first level."""
    inner = levels - 1
    yield "winappdriver", "/*" + "[*" * inner + "]" * inner
    yield "winappdriver", "(" * inner + "//Edit" + ")[1]" * inner
    yield "winappdriver", "/*[" + "not(" * (inner - 1) + "@Name" + ")" * (inner - 1) + "]"
    yield "novawindows", "/*" + "[*" * inner + "]" * inner
    yield "flaui", "/*" + "[*" * inner + "]" * inner


def deep_dumps(levels: int) -> dict[str, bytes]:
    pane = b'{"control_type": "Pane", "automation_id": "", "name": "", "children": ['
    leaf = b'{"control_type": "Edit", "automation_id": "leaf"}'
    tag = b'<%s AutomationId="%s" Name="" LocalizedControlType="" RuntimeId="">'
    above = levels - 1
    return {
        "deep.json": pane * above + leaf + b"]}" * above,
        "deep.xml": tag % (b"Pane", b"") * above
        + tag % (b"Edit", b"leaf")
        + b"</Edit>"
        + b"</Pane>" * above,
    }


def limit_jobs() -> Iterator[Job]:
    """Windows gives the main thread 2 MB of stack, where Linux gives 8."""
    for excess in (0, 1):
        dumps = deep_dumps(MOST_LEVELS + excess)
        for dump in dumps:
            arguments = ["query", dump, "//Edit[ancestor::Pane]", "--json"]
            yield Job(f"{dump}, {excess} over the limit", dumps, arguments, code=excess)
        for number, (dialect, query) in enumerate(nested_queries(MOST_NESTING + excess)):
            selector = {"id": "nested", "dialect": dialect, "query": query, "expect": 2}
            catalog = json.dumps({"version": 1, "selector": [selector]}).encode()
            files = {**deep_dumps(2 * MOST_NESTING), "catalog.json": catalog}
            arguments = ["--dump", "deep.xml", "--catalog", "catalog.json", *REPORTS]
            yield Job(f"nested query {number}, {excess} over the limit", files, arguments, excess)
    for arguments in (
        ["--dump", "deep.json", "deep.xml", *REPORTS],
        ["redact", "deep.xml", "--out", "redacted.json"],
        ["suggest", "deep.json"],
        ["diff", "deep.json", "deep.xml"],
    ):
        yield Job(f"{arguments[0]} at the depth limit", deep_dumps(MOST_LEVELS), arguments)


def shared_jobs(shared: Path) -> Iterator[Job]:
    for file in sorted(shared.glob("cases/*/case.json")):
        case = json.loads(file.read_bytes())
        arguments: list[str] = case["args"]
        if arguments[0].startswith("-") and not set(arguments) & set(REPORTS):
            arguments += REPORTS
        yield Job(f"case {file.parent.name}", files_in(file.parent), arguments, case["exit"])
    corpus = {
        f"in/{dump.parent.name}-{dump.name}": dump.read_bytes() for dump in corpus_dumps(shared)
    }
    yield Job("the corpus", corpus, ["redact", "in", "--out", "out"])


def compare(job: Job, exe: Path) -> Iterator[str]:
    on_linux = run([DIST / NAME], job)
    if job.has_backslashes:
        job = replace(job, arguments=[argument.replace("/", "\\") for argument in job.arguments])
    on_windows = run(["wine", exe], job)
    if on_linux["exit"] != b"%d" % job.code:
        yield f"{job.title}: exit {on_linux['exit'].decode()}: {on_linux['stderr'].decode()[:300]}"
    for name in sorted(on_linux.keys() | on_windows.keys()):
        if on_linux.get(name) != on_windows.get(name):
            sides = (side.get(name, b"no file").splitlines() for side in (on_linux, on_windows))
            lines = next((pair for pair in zip(*sides) if pair[0] != pair[1]), "in length")
            yield f"{job.title}: {name} differs on Windows: {str(lines)[:400]}"


def prepare_wine(prefix: Path) -> None:
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", LC_ALL="C.UTF-8")
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
    prefix.mkdir(parents=True, exist_ok=True)
    # Started here, Wine's own processes hold none of a command's pipes. They end when left idle.
    subprocess.run(["wineserver", "--persistent=30"], check=False)
    subprocess.run(["wineboot"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-ladvapi32", "-o"]
        subprocess.run([*compiler, library], input=PROCESS_PRNG, check=True)


def check_binaries(shared: Path | None, work: Path) -> Iterator[str]:
    subprocess.run(["sha256sum", "--quiet", "--check", "SHA256SUMS"], cwd=DIST, check=True)
    prepare_wine(work / "wine")
    jobs = [*sample_jobs(), *limit_jobs(), *(shared_jobs(shared) if shared else ())]
    for job in jobs:
        yield from compare(job, DIST / f"{NAME}.exe")
    print(f"{len(jobs)} commands compared on Windows and Linux")


def check_packages(work: Path) -> Iterator[str]:
    prepare_wine(work / "wine")
    jobs = list(sample_jobs())
    with tempfile.TemporaryDirectory() as scratch:
        agent = Agent(Path(scratch))
        pip = ("python", "-m", "pip", "install", "--no-index", f"--find-links={DIST}", NAME)
        agent.must_run(*pip)
        if (agent.bin / NAME).read_bytes() != (DIST / NAME).read_bytes():
            yield "the Linux wheel holds another binary"
        outcome = agent.run(NAME, "--dump", SAMPLE, "--strict")
        yield from outcome.faults("the Linux wheel", 0, SAMPLE_LINE.decode())

        agent.must_run(*pip, "--platform=win_amd64", "--only-binary=:all:", "--target=wheel")
        [archive] = DIST.glob("*.zip")
        shutil.unpack_archive(archive, agent.folder / "zip")
        for folder in ("zip", "wheel/bin"):
            exe = agent.folder / folder / f"{NAME}.exe"
            if exe.read_bytes() != (DIST / exe.name).read_bytes():
                yield f"{folder} holds another .exe"
            for job in jobs:
                yield from compare(replace(job, title=f"{folder}: {job.title}"), exe)
    print(f"{len(jobs)} commands compared with the .exe from the zip, and from the wheel")


def from_package(work: Path, scratch: Path) -> list[str | Path]:
    shutil.rmtree(work / "package", ignore_errors=True)
    cargo("package", "--locked", "--no-verify", "--allow-dirty", "--target-dir", work)
    [archive] = work.glob("package/*.crate")
    with tarfile.open(archive) as contents:
        contents.extractall(scratch, filter="data")
    return ["--path", scratch / archive.stem]


def head_commit() -> str:
    return subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=PROJECT, text=True).strip()


def from_git(_work: Path, _scratch: Path) -> list[str | Path]:
    return ["--git", PROJECT.as_uri(), "--rev", head_commit()]


def cargo(*arguments: str | Path) -> None:
    subprocess.run(["cargo", *arguments, "--quiet"], cwd=PROJECT, check=True)


def check_installs(work: Path) -> Iterator[str]:
    for source in (from_package, from_git):
        with tempfile.TemporaryDirectory() as scratch:
            origin = source(work, Path(scratch))
            cargo("install", "--locked", *origin, "--root", scratch, "--target-dir", work)
            outcome = run([Path(scratch, "bin", NAME)], next(sample_jobs()))
        if (outcome["exit"], outcome["stdout"]) != (b"0", SAMPLE_LINE):
            yield f"{source.__name__}: {outcome['stdout']!r} {outcome['stderr']!r}"
        print(f"{source.__name__}: installed and run")


def agent_with_rust(scratch: Path, repository: Path, work: Path) -> Agent:
    agent = Agent(scratch)
    agent.clone(repository)
    agent.env = {**os.environ, **CLEAN_ENVIRONMENT, "PATH": f"{agent.bin}:{os.environ['PATH']}"}
    agent.env.update(CARGO_TARGET_DIR=str(work), PRE_COMMIT_HOME=str(agent.home / "pre-commit"))
    return agent


def check_checkout(work: Path) -> Iterator[str]:
    """The action and the hook, as a team with only a checkout uses them: each builds it."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        repository = make_repository(scratch, DIST / NAME, [])
        agent = agent_with_rust(scratch, repository, work)
        outcome = run_action(agent, PROJECT / ACTION, {}).outcome
        yield from outcome.faults("the action, from the checkout", 0, "0 newly broken")
        agent = agent_with_rust(scratch, repository, work)
        config = hook_config(PROJECT, head_commit(), f"{NAME}-cargo")
        yield from check_hook(agent, "the hook, from the checkout", config)
    print("the action and the hook: built and run")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, help="a folder with more cases/ and a corpus/")
    parser.add_argument("--only", choices=("binaries", "packages", "installs"))
    args = parser.parse_args()
    if args.shared and not (args.shared / "cases").is_dir():
        parser.error(f"{args.shared} has no cases/")
    os.environ["SOURCE_DATE_EPOCH"] = "0"
    work = PROJECT / "target/test-release"
    faults: list[str] = []
    install_python_tools()
    if args.only in (None, "binaries"):
        faults += check_binaries(args.shared, work)
    if args.only in (None, "packages"):
        faults += check_packages(work)
    if args.only in (None, "installs"):
        faults += check_installs(work)
        faults += check_checkout(work)
    finish(faults)


if __name__ == "__main__":
    main()

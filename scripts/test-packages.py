#!/usr/bin/env python3
"""Package BINARY, and try the wheel, the zip, the hook, the action and the CI recipes with it.

It installs the tools that it needs under ci-tools/ in Cargo's target folder.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ci_services import SERVICES, Job, Service, run_action
from harness import Json, finish
from sample_team import (
    ACTION,
    DEMO,
    NAME,
    PROJECT,
    PYTHON_TOOLS,
    TOOLS,
    Agent,
    check_hook,
    code_blocks,
    hook_config,
    install_python_tools,
    make_repository,
    parse_yaml,
)

ALL_MATCHED = "catalog=3 matched=3"
# On the screens of testdata/demo, and so never in an artifact.
SCREEN_TEXT = b"Zqcanary"
# Stands in for a shard of the tests, and for their capture helper.
DOTNET = """#!/bin/sh
set -eu
case "$*" in *=Shard1) screen=orders ;; *=Shard2) screen=customer ;; esac
mkdir -p "$UIA_CAPTURE_DIR"
cp "$DEMO_SCREENS/$screen.json" "$UIA_CAPTURE_DIR"
"""
ZIZMOR_CONFIG = """
rules:
  # The recipes name actions by their tags, for readers to pin as their own policy says.
  unpinned-uses: {config: {policies: {"*": ref-pin}}}
  # It asks for `uses: $/...`, which actionlint refuses.
  self-repository: {disable: true}
"""
ACTIONLINT_CONFIG = "self-hosted-runner: {labels: [windows-desktop]}"


@dataclass(frozen=True)
class Setup:
    scratch: Path
    repository: Path
    actionlint: Path
    pwsh: Path

    def agent(self, *clone_flags: str) -> Agent:
        agent = Agent(self.scratch)
        agent.clone(self.repository, *clone_flags)
        return agent


def conda_program(program: str, package: str, version: str) -> Path:
    """The one on the PATH, or else conda-forge's."""
    installed = TOOLS / package / "bin" / program
    if installed.exists():
        return installed
    on_path = shutil.which(program)
    if on_path:
        return Path(on_path)
    if not shutil.which("micromamba"):
        sys.exit(f"put {program} on the PATH, or micromamba, which can install it")
    create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(TOOLS / package)]
    subprocess.run([*create, "-c", "conda-forge", f"{package}={version}"], check=True)
    return installed


def make_packages(binary: Path, scratch: Path) -> list[Path]:
    builder = Agent(scratch)
    # A debug build is mostly symbols, and every job here unpacks it.
    builder.must_run("strip", binary, "-o", NAME)
    builder.must_run(PYTHON_TOOLS / "python", PROJECT / "scripts/package.py", NAME, "--zip")
    return list(builder.folder.glob("dist/*"))


def check_refusals(setup: Setup) -> Iterator[str]:
    agent = Agent(setup.scratch)
    package = (PYTHON_TOOLS / "python", PROJECT / "scripts/package.py")
    for arguments, message in (
        (["absent"], "is not a file"),
        ([str(PROJECT / "README.md")], "is not an executable"),
        ([sys.executable, "--platform", "win_amd64"], "does not run on win_amd64"),
        ([sys.executable, "--platform", "linux-x86_64"], "is not a platform tag"),
    ):
        yield from agent.run(*package, *arguments).faults(f"package.py {arguments}", 2, message)


def check_linters(setup: Setup) -> Iterator[str]:
    agent = setup.agent()
    agent.env["PATH"] += f":{PYTHON_TOOLS}"
    shutil.copytree(PROJECT / ".github/workflows", agent.folder / ".github/workflows")
    (agent.folder / ".github/actionlint.yaml").write_text(ACTIONLINT_CONFIG, encoding="utf-8")
    (agent.folder / ".github/zizmor.yml").write_text(ZIZMOR_CONFIG, encoding="utf-8")
    commands: list[list[str | Path]] = [
        [setup.actionlint],
        ["zizmor", "--offline", "--strict-collection", ".github"],
        ["check-jsonschema", "--builtin-schema", "github-actions", f"{ACTION}/action.yml"],
        ["pre-commit", "validate-manifest", PROJECT / ".pre-commit-hooks.yaml"],
    ]
    for service, recipe in zip(SERVICES, code_blocks("ci.md", "yaml"), strict=True):
        (agent.folder / service.file).write_text(recipe, encoding="utf-8")
        commands.append(["check-jsonschema", *service.schema_flags.split(), service.file])
    for command in commands:
        yield from agent.run(*command).faults(str(command[0]))


def check_installers(setup: Setup) -> Iterator[str]:
    [wheel] = setup.repository.glob("tools/*.whl")
    job = f"{NAME} --strict --dump '{DEMO}/before'"
    for script in (
        f"python -m pip install --no-index --find-links tools {NAME} && {job}",
        f"'{PYTHON_TOOLS}/pipx' install tools/{wheel.name} && ~/.local/bin/{job}",
        f"'{PYTHON_TOOLS}/uvx' --no-index --find-links tools {job}",
    ):
        agent = setup.agent()
        agent.env.update(PIP_NO_INDEX="1", UV_OFFLINE="1")
        yield from agent.run("bash", "-c", script).faults(script, 0, ALL_MATCHED)


def check_hooks(setup: Setup) -> Iterator[str]:
    hooks = Agent(setup.scratch)
    shutil.copy(PROJECT / ".pre-commit-hooks.yaml", hooks.folder)
    configs = {
        "local hook": code_blocks("install.md", "yaml")[0],
        "cloned hook": hook_config(hooks.folder, hooks.commit(), NAME),
    }
    for title, config in configs.items():
        agent = setup.agent()
        agent.must_run("python", "-m", "pip", "install", "--no-index", "--find-links=tools", NAME)
        yield from check_hook(agent, title, config)


def check_action_inputs(setup: Setup) -> Iterator[str]:
    agent = setup.agent()
    action = agent.folder / ACTION
    odd = "-a b;$(touch ran) `touch ran` '\" é"
    shutil.copytree(DEMO / "screens", agent.folder / odd)
    inputs = {
        "wheels": "tools",
        "dump": f"{odd}/orders.json\r\n\n{odd}/customer.json\n",
        "app": "src",
        "tests": "tests",
        "catalog": "uia-selectors.toml",
        "baseline": "uia-baseline",
        "arguments": "--max-matches\n1",
        "reports": f"{odd}/out",
    }
    run = run_action(agent, action, inputs)
    yield from run.outcome.faults("action, odd paths", 2, "::error file=tests/OrdersPage.cs,line=9")
    if run.outputs != "exit-code=2\n" or "btnExportCsv" not in run.summary:
        yield f"action: wrong outputs or summary: {run}"
    report = json.loads((agent.folder / odd / "out/report.json").read_bytes())
    if len(report["provenance"]["dumps"]) != 2 or (agent.folder / "ran").exists():
        yield "action: an input did not arrive as text"

    for changed, code, message in (
        ({"strict": "false"}, 0, "1 newly broken"),
        ({"partial": "yes"}, 1, "`partial` must be true or false"),
        ({"wheels": "absent\n::warning::"}, 1, "absent%0A::warning:: is not one"),
        ({"wheels": "src"}, 1, "pip installed no wheel"),
        ({"wheels": ""}, 1, "is not in a checkout"),
    ):
        outcome = run_action(agent, action, {**inputs, **changed}).outcome
        yield from outcome.faults(f"action, {changed}", code, message)


def play_pipeline(setup: Setup, service: Service, recipe: Json, *, broken: bool) -> Iterator[str]:
    artifacts = Path(tempfile.mkdtemp(dir=setup.scratch))
    for name, shard in (("selectors", 1), ("ui_tests", 1), ("ui_tests", 2), ("whole_run", 1)):
        # Git for Windows checks text out with CRLF.
        agent = setup.agent(f"--config=core.autocrlf={name == 'ui_tests'}")
        (agent.bin / "dotnet").write_text(DOTNET, encoding="utf-8")
        (agent.bin / "dotnet").chmod(0o755)
        agent.env["DEMO_SCREENS"] = str(DEMO / ("screens" if broken else "before"))
        # The later jobs must find the break in the dumps alone.
        if broken and name == "selectors":
            agent.rename_a_button()
        job = Job(agent, artifacts, setup.pwsh, shard)
        service.play(recipe, name, job)
        title = f"{service.name}, {name} {shard}"
        # The second shard does not see the screen with the button.
        if broken and shard == 1:
            yield from job.outcome().faults(title, 2, "1 newly broken")
        else:
            yield from job.outcome().faults(title, 0, "0 newly broken")
        shutil.rmtree(agent.home)
    if not list(artifacts.glob("*/report.html")):
        yield f"{service.name}: no report was uploaded"
    for file in artifacts.rglob("*"):
        if file.is_file() and SCREEN_TEXT in file.read_bytes():
            yield f"{service.name}: {file.relative_to(artifacts)} was uploaded with screen text"


def check_recipes(setup: Setup) -> Iterator[str]:
    if SCREEN_TEXT not in (DEMO / "before/customer.json").read_bytes():
        yield "SCREEN_TEXT is not in the demo's dumps"
    for service, text in zip(SERVICES, code_blocks("ci.md", "yaml"), strict=True):
        recipe = parse_yaml(text)
        for broken in (False, True):
            yield from play_pipeline(setup, service, recipe, broken=broken)


CHECKS = (
    check_refusals,
    check_linters,
    check_installers,
    check_hooks,
    check_action_inputs,
    check_recipes,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", metavar="BINARY", type=Path, help="a Linux build, debug or not")
    binary = parser.parse_args().binary.resolve()
    if not binary.is_file():
        parser.error(f"{binary} is not a file")
    install_python_tools()
    actionlint = conda_program("actionlint", "actionlint", "1.7.12")
    pwsh = conda_program("pwsh", "powershell", "7.6.6")
    faults: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        repository = make_repository(scratch, binary, make_packages(binary, scratch))
        setup = Setup(scratch, repository, actionlint, pwsh)
        for check in CHECKS:
            start = time.monotonic()
            found = list(check(setup))
            print(f"{check.__name__}: {len(found)} faults, {time.monotonic() - start:.0f} s")
            faults += found
    finish(faults)


if __name__ == "__main__":
    main()

"""A synthetic team's repository and build agents, on which the packages are tried."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from dataclasses import dataclass
from pathlib import Path
from typing import Any

NAME = "uia-selector-report"
PROJECT = Path(__file__).resolve().parent.parent
DEMO = PROJECT / "testdata/demo"
ACTION = f".github/actions/{NAME}"
TOOLS = Path(os.environ.get("CARGO_TARGET_DIR", PROJECT / "target")).resolve() / "ci-tools"
PYTHON_TOOLS = TOOLS / "packages/bin"
# With these, the builder's own settings reach neither git nor pip.
CLEAN_ENVIRONMENT = {
    "LC_ALL": "C.UTF-8",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_AUTHOR_NAME": "test",
    "GIT_AUTHOR_EMAIL": "test@example.invalid",
    "GIT_COMMITTER_NAME": "test",
    "GIT_COMMITTER_EMAIL": "test@example.invalid",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "POWERSHELL_TELEMETRY_OPTOUT": "1",
    "POWERSHELL_UPDATECHECK": "Off",
}


@dataclass(frozen=True)
class Outcome:
    code: int
    output: str

    def faults(self, title: str, code: int = 0, saying: str = "") -> list[str]:
        if self.code == code and saying in self.output:
            return []
        return [f"{title}: expected exit {code} and {saying!r}, got {self.code}:\n{self.output}"]


class Agent:
    """A machine with the system's programs, an empty Python environment, and no Rust."""

    def __init__(self, scratch: Path) -> None:
        self.home = Path(tempfile.mkdtemp(dir=scratch))
        self.folder = self.home / "work"
        self.folder.mkdir()
        venv.create(self.home / "python", symlinks=True)
        # Borrowing pip saves the seconds that it takes to install it.
        [pip] = PYTHON_TOOLS.parent.glob("lib/python*/site-packages/pip")
        [packages] = self.home.glob("python/lib/python*/site-packages")
        (packages / "pip").symlink_to(pip)
        self.bin = self.home / "python/bin"
        self.env = {**CLEAN_ENVIRONMENT, "HOME": str(self.home), "TMPDIR": str(self.home)}
        self.env["PATH"] = f"{self.bin}:{os.defpath}"

    def run(self, *command: str | Path) -> Outcome:
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=3600,
            check=False,
        )
        return Outcome(done.returncode, done.stdout)

    def must_run(self, *command: str | Path) -> str:
        outcome = self.run(*command)
        if outcome.code != 0:
            sys.exit(f"{command} exited {outcome.code}:\n{outcome.output}")
        return outcome.output

    def clone(self, repository: Path, *flags: str) -> None:
        self.must_run("git", "clone", "--quiet", *flags, repository, ".")

    def commit(self) -> str:
        """Commits every file, and gives the commit's hash."""
        self.must_run("git", "init", "--quiet")
        self.must_run("git", "add", "--all")
        self.must_run("git", "commit", "--quiet", "--message", "Change")
        return self.must_run("git", "rev-parse", "HEAD").strip()

    def rename_a_button(self) -> None:
        shutil.copytree(DEMO / "app", self.folder / "src", dirs_exist_ok=True)


def install_python_tools() -> None:
    if not (PYTHON_TOOLS / "pip").exists():
        venv.create(PYTHON_TOOLS.parent, symlinks=True, with_pip=True)
    requirements = PROJECT / "scripts/test-packages-requirements.txt"
    pip = [str(PYTHON_TOOLS / "pip"), "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "-r", str(requirements)], check=True)


def parse_yaml(text: str) -> Any:
    """PyYAML is among the tools, and need not be in the Python that runs this."""
    script = "import json, sys, yaml; json.dump(yaml.safe_load(sys.stdin), sys.stdout)"
    command = [str(PYTHON_TOOLS / "python"), "-c", script]
    return json.loads(subprocess.check_output(command, input=text.encode()))


def code_blocks(page: str, language: str) -> list[str]:
    parts = (PROJECT / "docs" / page).read_text(encoding="utf-8").split(f"```{language}\n")
    return [part.partition("```")[0] for part in parts[1:]]


def make_repository(scratch: Path, binary: Path, packages: list[Path]) -> Path:
    """Follows "Before you start" in docs/ci.md."""
    author = Agent(scratch)
    root = author.folder
    shutil.copytree(DEMO / "app-before", root / "src")
    shutil.copytree(DEMO / "suite", root / "tests")
    shutil.copytree(PROJECT / ACTION, root / ACTION)
    (root / "tools").mkdir()
    for package in packages:
        shutil.copy(package, root / "tools")
    [catalog] = code_blocks("ci.md", "toml")
    (root / "uia-selectors.toml").write_text(catalog, encoding="utf-8")
    ignored = "dumps/\ndumps-redacted/\nuia-reports/\ntools/bin/\n"
    (root / ".gitignore").write_text(ignored, encoding="utf-8")
    author.must_run(binary, "accept", "--dump", DEMO / "before")
    author.commit()
    return root


def check_hook(agent: Agent, title: str, config: str) -> list[str]:
    """Commits three changes through pre-commit, in the agent's clone."""
    (agent.folder / ".pre-commit-config.yaml").write_text(config, encoding="utf-8")
    agent.must_run(PYTHON_TOOLS / "pre-commit", "install")
    commit = ("git", "commit", "--all", "--message", "Change")
    agent.must_run("git", "add", "--all")
    faults = agent.run(*commit).faults(f"{title}, harmless change", 0, "Passed")
    agent.rename_a_button()
    faults += agent.run(*commit).faults(f"{title}, renamed id", 1, "btnExportCsv")
    (agent.folder / "src/OrdersPage.xaml").unlink()
    (agent.folder / "src/Untracked.xaml").write_text("<Page/>", encoding="utf-8")
    faults += agent.run(*commit).faults(f"{title}, deleted page", 1, "3 newly broken")
    return faults


def hook_config(repository: Path, commit: str, hook: str) -> str:
    """The second example of docs/install.md, filled in."""
    config = code_blocks("install.md", "yaml")[1].replace(f"id: {NAME}", f"id: {hook}")
    return config.replace("URL-OR-PATH", str(repository)).replace("COMMIT", f'"{commit}"')

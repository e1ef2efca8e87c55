"""The action's one step. action.yml describes the inputs, and passes them in the environment."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

NAME = "uia-selector-report"
PATH_INPUTS = ("dump", "app", "tests", "catalog", "baseline")
REPORTS = {
    "html": "report.html",
    "json": "report.json",
    "md": "report.md",
    "sarif": "report.sarif",
    "junit": "junit.xml",
}
# GitHub drops a larger summary, with an error.
MOST_SUMMARY_BYTES = 1024 * 1024


def fail(message: str) -> NoReturn:
    escaped = message.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    sys.exit(f"::error title={NAME}::{escaped}")


def text_input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper()}", "").strip()


def list_input(name: str) -> list[str]:
    return [line.strip() for line in text_input(name).split("\n") if line.strip()]


def boolean_input(name: str) -> bool:
    value = text_input(name).lower()
    if value not in ("true", "false"):
        fail(f"the input `{name}` must be true or false")
    return value == "true"


def append(variable: str, text: str) -> None:
    """Adds to one of the files through which a step talks to the runner."""
    with open(os.environ[variable], "a", encoding="utf-8", newline="\n") as file:
        file.write(text + "\n")


def install_wheel(wheels: Path, root: Path) -> None:
    if not wheels.is_dir():
        fail(f"the input `wheels` must name a folder, and {wheels} is not one")
    # No index is asked: a package of this name there would be somebody else's.
    command = [sys.executable, "-m", "pip", "install", "--isolated", "--no-index", "--quiet"]
    command += ["--only-binary=:all:", f"--find-links={wheels.resolve().as_uri()}"]
    command += [f"--target={root}", NAME]
    if subprocess.run(command, cwd=root, check=False).returncode != 0:
        fail(f"pip installed no wheel of {NAME} for this runner from {wheels}")


def build_checkout(root: Path) -> None:
    checkout = (Path(__file__).parent / "../../..").resolve()
    manifest = checkout / "Cargo.toml"
    if not manifest.is_file() or f'name = "{NAME}"' not in manifest.read_text(encoding="utf-8"):
        fail(f"set the input `wheels`: this action is not in a checkout of {NAME}")
    cargo = shutil.which("cargo")
    if cargo is None:
        fail("set the input `wheels`, or install Rust: cargo is not on the PATH")
    command = [cargo, "install", "--locked", f"--path={checkout}", f"--root={root}"]
    if subprocess.run(command, cwd=root, check=False).returncode != 0:
        fail(f"cargo could not build {checkout}")


def install() -> Path:
    root = Path(tempfile.mkdtemp(prefix=f"{NAME}-", dir=os.environ["RUNNER_TEMP"]))
    wheels = text_input("wheels")
    if wheels:
        install_wheel(Path(wheels), root)
    else:
        build_checkout(root)
    # The folder is `bin` or `Scripts`, and the file may end in `.exe`.
    [program] = root.glob(f"*/{NAME}*")
    append("GITHUB_PATH", str(program.parent))
    return program


def check_arguments(reports: Path) -> list[str]:
    arguments = []
    for name in PATH_INPUTS:
        # With `=`, a path that starts with a dash is not taken for a flag.
        arguments += [f"--{name}={path}" for path in list_input(name)]
    for name in ("strict", "partial"):
        if boolean_input(name):
            arguments.append(f"--{name}")
    arguments += [f"--out-{kind}={reports / file}" for kind, file in REPORTS.items()]
    return arguments + list_input("arguments")


def write_summary(report: Path) -> None:
    if not report.is_file():
        return
    if report.stat().st_size < MOST_SUMMARY_BYTES:
        append("GITHUB_STEP_SUMMARY", report.read_text(encoding="utf-8"))
    else:
        append("GITHUB_STEP_SUMMARY", "The selector report is too long to show here.")


def main() -> None:
    reports = Path(text_input("reports"))
    arguments = check_arguments(reports)
    code = subprocess.run([str(install()), *arguments], check=False).returncode
    append("GITHUB_OUTPUT", f"exit-code={code}")
    write_summary(reports / REPORTS["md"])
    sys.exit(code)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Put a built binary in a wheel, so that pip, pipx and uvx install it, and optionally in a zip.

It needs the packages in package-requirements.txt. maturin would do the same, but only for a binary
that it builds itself, and a release's zip, wheel and bare binary should hold the same bytes.
"""

import argparse
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
CRATE = tomllib.loads((PROJECT / "Cargo.toml").read_text(encoding="utf-8"))["package"]
NAME: str = CRATE["name"]
VERSION: str = CRATE["version"]


@dataclass(frozen=True)
class System:
    """An operating system: a pattern of its platform tags, and how its executables start and end."""

    tags: str
    magic: bytes
    suffix: str = ""


SYSTEMS = (
    System("win.*", b"MZ", ".exe"),
    System(".*linux.*", b"\x7fELF"),
    System("macosx.*", b"\xcf\xfa\xed\xfe"),
)


def system_of(binary: Path) -> System | None:
    with binary.open("rb") as file:
        start = file.read(4)
    for system in SYSTEMS:
        if start.startswith(system.magic):
            return system
    return None


def copy_executable(binary: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(binary, to)
    to.chmod(0o755)


def write_headers(file: Path, headers: list[str]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("\n".join(headers) + "\n", encoding="utf-8", newline="\n")


def write_wheel(binary: Path, system: System, platforms: list[str], out: Path) -> None:
    stem = f"{NAME.replace('-', '_')}-{VERSION}"
    metadata = [
        "Metadata-Version: 2.1",
        f"Name: {NAME}",
        f"Version: {VERSION}",
        f"Summary: {CRATE['description']}",
        f"Keywords: {','.join(CRATE['keywords'])}",
    ]
    wheel = ["Wheel-Version: 1.0", "Generator: scripts/package.py", "Root-Is-Purelib: false"]
    wheel += [f"Tag: py3-none-{platform}" for platform in platforms]
    with tempfile.TemporaryDirectory() as stage:
        # An installer puts whatever is in `scripts` beside the environment's `python`.
        copy_executable(binary, Path(stage, f"{stem}.data/scripts/{NAME}{system.suffix}"))
        write_headers(Path(stage, f"{stem}.dist-info/METADATA"), metadata)
        write_headers(Path(stage, f"{stem}.dist-info/WHEEL"), wheel)
        command = [sys.executable, "-m", "wheel", "pack", stage, "--dest-dir", str(out)]
        if subprocess.run(command, check=False).returncode != 0:
            sys.exit("`wheel pack` failed; it needs scripts/package-requirements.txt installed")


def write_zip(binary: Path, system: System, platform: str, out: Path) -> None:
    """The manual goes along, since messages refer to its pages and agents may be offline."""
    with tempfile.TemporaryDirectory() as stage:
        copy_executable(binary, Path(stage, NAME + system.suffix))
        shutil.copy(PROJECT / "README.md", stage)
        litter = shutil.ignore_patterns(".*", "__pycache__", "bin", "obj")
        shutil.copytree(PROJECT / "docs", Path(stage, "docs"), ignore=litter)
        print(shutil.make_archive(str(out / f"{NAME}-{VERSION}-{platform}"), "zip", stage))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", metavar="BINARY", type=Path)
    parser.add_argument(
        "--platform",
        nargs="+",
        default=[re.sub("[-.]", "_", sysconfig.get_platform())],
        metavar="TAG",
        help="where the binary runs, such as win_amd64 (default: this Python's platform)",
    )
    parser.add_argument("--zip", action="store_true", help="also write a zip, with the manual")
    parser.add_argument("--out", type=Path, default=Path("dist"), help="(default: dist)")
    args = parser.parse_args()

    if not args.binary.is_file():
        parser.error(f"{args.binary} is not a file")
    system = system_of(args.binary)
    if system is None:
        parser.error(f"{args.binary} is not an executable for Windows, Linux or macOS")
    for platform in args.platform:
        if not re.fullmatch(r"[a-z0-9_]+", platform):
            parser.error(f"{platform} is not a platform tag, such as win_amd64")
        if not re.fullmatch(system.tags, platform):
            parser.error(f"{args.binary} does not run on {platform}; give its --platform")

    args.out.mkdir(parents=True, exist_ok=True)
    write_wheel(args.binary, system, args.platform, args.out)
    if args.zip:
        write_zip(args.binary, system, args.platform[0], args.out)


if __name__ == "__main__":
    main()

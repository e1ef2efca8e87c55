#!/usr/bin/env python3
"""Validate the JUnit and SARIF outputs against their schemas.

Every check in SHARED/cases is run as it stands, and again on a dump without a root. Its outputs
must fit SHARED/schemas, and must show a failure exactly when the strict run fails.
"""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import jsonschema
from harness import argument_parser, finish
from lxml import etree


def junit_faults(report: Path, schemas: Path, fails: bool) -> Iterator[str]:
    schema = etree.XMLSchema(file=str(schemas / "junit-10.xsd"))
    document = etree.parse(str(report))
    if not schema.validate(document):
        yield f"JUnit: {schema.error_log}"
    suite, cases = document.getroot()[0], document.findall(".//testcase")
    tags = {
        "tests": "testcase",
        "failures": "failure",
        "errors": "error",
        "skipped": "skipped",
    }
    for count, tag in tags.items():
        if int(suite.attrib[count]) != len(suite.findall(f".//{tag}")):
            yield f"JUnit: the count of {count} is wrong"
    if len({(case.get("classname"), case.get("name")) for case in cases}) < len(cases):
        yield "JUnit: two cases have the same name"
    if bool(document.xpath("//failure | //error")) != fails:
        yield "JUnit disagrees with the exit code"


def sarif_faults(report: Path, schemas: Path, fails: bool) -> Iterator[str]:
    schema = json.loads((schemas / "sarif-schema-2.1.0.json").read_bytes())
    log = json.loads(report.read_bytes())
    for error in jsonschema.Draft4Validator(schema).iter_errors(log):
        yield f"SARIF: {error.json_path}: {error.message}"
    run = log["runs"][0]
    rules = {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    for rule in sorted({result["ruleId"] for result in run["results"]} - rules):
        yield f"SARIF: no rule {rule}"
    if any(result["level"] == "error" for result in run["results"]) != fails:
        yield "SARIF disagrees with the exit code"
    for result in run["results"]:
        if "suppressions" in result:
            yield "SARIF: GitHub would keep a suppressed result open"
        if "primaryLocationLineHash" in result["partialFingerprints"]:
            yield "SARIF: GitHub's upload would warn of an inconsistent fingerprint"


def faults(binary: Path, case: Path, args: list[str], schemas: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(case, Path(temporary, "case"))
        # The copy of a read-only folder is read-only too.
        folder.chmod(0o700)
        (folder / "rootless.json").write_text('{"root": null}')
        junit, sarif = folder / "checked.xml", folder / "checked.sarif"
        done = subprocess.run(
            [binary, *args, "--strict", "--out-junit", junit, "--out-sarif", sarif],
            cwd=folder,
            capture_output=True,
            check=False,
        )
        if not (junit.exists() and sarif.exists()):
            return [f"exit {done.returncode}, and no reports"]
        fails = done.returncode != 0
        return [
            *junit_faults(junit, schemas, fails),
            *sarif_faults(sarif, schemas, fails),
        ]


def runs(case: Path) -> Iterator[list[str]]:
    described = json.loads((case / "case.json").read_bytes())
    args: list[str] = described["args"]
    # Another command, or a dump that cannot be read, gives no report.
    is_unreadable = described["exit"] == 1 and "--strict" in args
    if args[0].startswith("-") and not is_unreadable:
        flags_and_values = zip(["", *args], args, strict=False)
        yield [
            arg
            for before, arg in flags_and_values
            if arg != "--strict" and "--out-" not in before + arg
        ]
        yield ["--dump", "rootless.json"]


def main() -> None:
    options = argument_parser(__doc__).parse_args()
    cases = sorted(path.parent for path in options.shared.glob("cases/*/case.json"))
    jobs = [(case, args) for case in cases for args in runs(case)]
    found = [
        f"{case.name}: {' '.join(args)}: {fault}"
        for case, args in jobs
        for fault in faults(options.tool.binary, case, args, options.shared / "schemas")
    ]
    print(f"JUnit and SARIF of {len(jobs)} runs")
    finish(found if jobs else ["no case is a check"])


if __name__ == "__main__":
    main()

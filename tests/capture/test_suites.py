"""From a run of each mock suite to a gate that guards all of its locators."""

import json
import shutil
import subprocess

from clients import HELPERS, HERE, run_binary
from mock_server import Server

DRAFT_PREFIX = ".uia-selector-report-"
# How many `--tests` must read from each suite.
LOCATORS = {
    "webdriver": 11,
    "pywinauto": 15,
    "uiautomation": 14,
    "webdriverio": 11,
    "java": 7,
    "csharp": 7,
    "flaui": 13,
}


def run_suite(client, project, renames=None):
    shutil.rmtree(project / "dumps", ignore_errors=True)
    with Server(renames) as server:
        return subprocess.run(
            client.suite_command,
            cwd=project,
            env=client.environment(server, "dumps"),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
            check=False,
        )


def check(project, *flags):
    flags = ("--strict", "--tests", "tests", "--baseline", "uia-baseline", *flags)
    done = run_binary(*flags, "--out-json", "report.json", cwd=project)
    return done, json.loads((project / "report.json").read_text())


def test_one_run_guards_every_locator_and_the_next_shows_a_rename(client, tmp_path):
    shutil.copytree(HERE / "suites" / client.suite, tmp_path / "tests")
    # It lies among the tests, as a user's would, and must add no selector or warning.
    shutil.copy(HELPERS / client.helper, tmp_path / "tests")

    run = run_suite(client, tmp_path)
    assert run.returncode == 0, run.stdout
    for file in (tmp_path / "dumps").iterdir():
        assert "canary" not in file.name + file.read_text(encoding="utf-8")
    # What a worker leaves if it is killed while it writes.
    assert DRAFT_PREFIX in (HELPERS / client.helper).read_text()
    (tmp_path / f"dumps/{DRAFT_PREFIX}0123.tmp").write_text('<Window AutomationId="wnd')
    accept = run_binary("accept", "--tests", "tests", "--dump", "dumps", cwd=tmp_path)
    assert accept.returncode == 0, accept.stderr
    assert "warning" not in accept.stdout + accept.stderr
    done, report = check(tmp_path)
    count = LOCATORS[client.suite]
    assert done.returncode == 0, done.stderr
    assert f"coverage: guarding {count} of {count} selectors" in done.stdout + done.stderr
    assert {selector["status"] for selector in report["selectors"]} == {"matched"}

    run = run_suite(client, tmp_path, {"chkBackup": "chkAutoBackup"})
    assert run.returncode != 0, "the helper hid the failure of a test"
    done, report = check(tmp_path, "--dump", "dumps")
    assert done.returncode == 2, done.stderr
    assert "1 newly broken" in done.stdout + done.stderr
    [broken] = [selector for selector in report["selectors"] if selector["status"] != "matched"]
    assert "backup" in broken["selector_id"]
    assert any("chkAutoBackup" in file.read_text() for file in (tmp_path / "dumps").iterdir())

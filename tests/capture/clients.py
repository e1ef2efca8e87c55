"""Each helper with each client that it is run on, and the commands that run them."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).parent
HELPERS = HERE.parent.parent / "docs/capture"
# scripts/test-capture.py sets these.
TOOLS = Path(os.environ["CAPTURE_TOOLS"])
BINARY = os.environ["CAPTURE_BINARY"]


@dataclass(frozen=True)
class Client:
    name: str
    helper: str
    suite: str
    dialect: str
    player_command: list
    suite_command: list
    variables: dict = field(default_factory=dict)
    python_path: tuple = ()

    def environment(self, server, folder):
        environment = {**os.environ, **self.variables, "MOCK_URL": server.url}
        environment["PYTHONPATH"] = os.pathsep.join(map(str, [*self.python_path, HERE, HELPERS]))
        environment["NODE_PATH"] = os.pathsep.join(map(str, [TOOLS / "node/node_modules", HELPERS]))
        environment.pop("UIA_CAPTURE_DIR", None)
        if folder:
            environment["UIA_CAPTURE_DIR"] = str(folder)
        return environment


def python(name, library, python_path=()):
    suite = HERE / "suites" / library
    return Client(
        name,
        f"uia_capture_{library}.py",
        library,
        "winappdriver" if library == "webdriver" else library,
        [sys.executable, HERE / "players/python_player.py", library],
        [sys.executable, "-m", "pytest", "-n2", "-pno:cacheprovider", "--confcutdir", suite, suite],
        {"FAKE_WINDOWS_FOR": library},
        python_path,
    )


def java(name, path):
    command = ["java", "-XX:TieredStopAtLevel=1", f"-Dpath={path}", "-cp"]
    command.append(f"{TOOLS / 'build' / name}:{TOOLS / 'build' / name / 'selenium.jar'}")
    player = [*command, "Player"]
    return Client(name, "UiaCapture.java", "java", "winappdriver", player, [*command, "OrdersTest"])


def csharp(name, runtime, suite):
    command = [TOOLS / "csharp" / runtime, TOOLS / "build" / name / "Player.exe"]
    helper = "UiaCaptureFlaUI.cs" if suite == "flaui" else "UiaCapture.cs"
    dialect = "flaui" if suite == "flaui" else "winappdriver"
    return Client(name, helper, suite, dialect, command, [*command, "suite"])


CLIENTS = [
    python("python-selenium4", "webdriver"),
    python("python-selenium3", "webdriver", (TOOLS / "python/selenium3",)),
    python("pywinauto", "pywinauto"),
    python("uiautomation", "uiautomation"),
    Client(
        "webdriverio",
        "uia-capture.cjs",
        "webdriverio",
        "winappdriver",
        ["node", HERE / "players/player.cjs"],
        ["node", "--test", "--test-concurrency=2", *HERE.glob("suites/webdriverio/*.test.cjs")],
    ),
    java("java-selenium4", ""),
    java("java-selenium3", "/legacy"),
    csharp("dotnet-selenium4", "lib/dotnet/dotnet", "csharp"),
    csharp("framework-selenium3", "bin/mono", "csharp"),
    csharp("dotnet-uia3", "lib/dotnet/dotnet", "flaui"),
    csharp("framework-uia2", "bin/mono", "flaui"),
]


def run_binary(*arguments, cwd=None):
    return subprocess.run(
        [BINARY, *arguments], cwd=cwd, capture_output=True, text=True, check=False
    )


def status_of(dump, query, dialect):
    done = run_binary("query", dump, query, "--dialect", dialect, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["status"]

"""Saves the page source for uia-selector-report, from Selenium 3 or 4 and Appium's client.

Import this module before the tests search. It does nothing unless UIA_CAPTURE_DIR names a folder.
It saves when a locator first finds something, and when a search fails. The files hold the text
that was on screen, so do not commit them.
"""

from __future__ import annotations

import hashlib
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

FOLDER = Path(os.environ.get("UIA_CAPTURE_DIR", "")).absolute()
EXTENSION = ".xml"
SEARCHES = ("findElement", "findElements", "findChildElement", "findChildElements")

# By element id. "OK" within one dialog is another locator than "OK" within the next.
found_by: dict[str, str] = {}


def install() -> None:
    """Every command of every driver and element goes through WebDriver.execute."""
    from selenium.webdriver.remote.webdriver import WebDriver

    execute = WebDriver.execute

    @wraps(execute)
    def watched_execute(driver: Any, driver_command: Any, params: Any = None) -> Any:
        if driver_command not in SEARCHES or (driver.capabilities or {}).get("browserName"):
            return execute(driver, driver_command, params)
        note_app(driver.session_id)
        start = params.get("id")
        locator = found_by.get(start, "") + repr((params.get("using"), params.get("value")))
        response: dict[str, Any] = {}

        def search() -> Any:
            # The client takes the id out of the parameters that it is given.
            response.update(execute(driver, driver_command, dict(params)))
            return response["value"]

        found = watch(locator, search, lambda _: read_page_source(driver))
        for element in found if isinstance(found, list) else [found]:
            if hasattr(element, "id") and element.id != start:
                found_by[element.id] = locator
        return response

    WebDriver.execute = watched_execute  # type: ignore[method-assign, assignment]


class NoWindowsTreeError(Exception):
    """The page source is empty, or a phone's, and would count as a failed capture."""


def read_page_source(driver: Any) -> list[str]:
    source = driver.page_source
    if "AutomationId=" not in source:
        raise NoWindowsTreeError
    return [source]


# When to save. This part is the same in each Python helper.

T = TypeVar("T")

MOST_ATTEMPTS = 3  # to save the screen of a locator's first success
WAIT_GAP = 2.0  # seconds; tries of one locator that are closer than this are one wait
PAUSE_FACTOR = 3  # a failing locator is not saved again for this many times what a save took
SLOW_SAVE = 0.5  # seconds


class Wait(NamedTuple):
    """The latest of a run of failed searches for one locator."""

    files: list[Path]
    end: float


class ThreadState(threading.local):
    def __init__(self) -> None:
        self.waits: dict[str, Wait] = {}
        self.paused_until: dict[str, float] = {}
        self.is_watching = False
        self.app: Any = None


state = ThreadState()
saved: set[str] = set()
failed_saves: Counter[str] = Counter()
references: Counter[Path] = Counter()
files_lock = threading.Lock()
has_warned = threading.Event()
# Keeps the file names of parallel workers apart, and unrelated to the text on screen.
SALT = os.urandom(16)


def note_app(app: object) -> None:
    """Takes a session or a process. No wait goes on in another, so its failures stay saved."""
    if app != state.app:
        state.app = app
        state.waits.clear()


def watch(locator: str, search: Callable[[], T], read: Callable[[T | None], list[str]]) -> T:
    """Runs a search, which fails by raising or by finding nothing. `read` gives the trees."""
    if state.is_watching:
        return search()
    state.is_watching = True
    try:
        while True:
            started_at = time.monotonic()
            try:
                found = search()
            except Exception:
                if not on_failure(locator, started_at, partial(read, None)):
                    raise
                continue
            if found:
                on_success(locator, started_at, partial(read, found))
                return found
            if not on_failure(locator, started_at, partial(read, None)):
                return found
    finally:
        state.is_watching = False


def on_success(locator: str, started_at: float, read: Callable[[], list[str]]) -> None:
    if locator not in saved and failed_saves[locator] < MOST_ATTEMPTS:
        if save(read):
            saved.add(locator)
        else:
            failed_saves[locator] += 1
    # What the wait saved was a screen that was still loading.
    release(take_wait(locator, started_at))
    state.paused_until.pop(locator, None)
    # The test has moved on, except from searches that start at this element.
    state.waits = {key: wait for key, wait in state.waits.items() if key.startswith(locator)}


def on_failure(locator: str, started_at: float, read: Callable[[], list[str]]) -> bool:
    """Returns whether to search again, because a slow save may have used up the test's wait."""
    files = take_wait(locator, started_at)
    search_end = time.monotonic()
    save_time = 0.0
    if search_end >= state.paused_until.get(locator, 0.0):
        newer = save(read)
        if newer:
            release(files)
            files = newer
        save_time = time.monotonic() - search_end
        state.paused_until[locator] = time.monotonic() + PAUSE_FACTOR * save_time
    state.waits[locator] = Wait(files, time.monotonic())
    return save_time > max(SLOW_SAVE, search_end - started_at)


def take_wait(locator: str, started_at: float) -> list[Path]:
    """The files of the wait that a search at `started_at` continues."""
    wait = state.waits.pop(locator, None)
    return wait.files if wait and started_at - wait.end < WAIT_GAP else []


def save(read: Callable[[], list[str]]) -> list[Path]:
    try:
        FOLDER.mkdir(parents=True, exist_ok=True)
        return [write(tree) for tree in read()]
    except Exception as error:  # noqa: BLE001 - nothing here may fail a test
        warn(error)
        return []


def write(tree: str) -> Path:
    """Equal trees share a file."""
    content = tree.encode("utf-8", "xmlcharrefreplace")
    path = FOLDER / (hashlib.sha256(SALT + content).hexdigest()[:16] + EXTENSION)
    with files_lock:
        if not path.exists():
            # uia-selector-report passes over a file with such a name.
            draft = FOLDER / f".uia-selector-report-{path.stem}.tmp"
            draft.write_bytes(content)
            draft.replace(path)
        references[path] += 1
    return path


def release(files: list[Path]) -> None:
    """Deletes those that no other search needs."""
    with files_lock:
        for path in files:
            references[path] -= 1
            if references[path] == 0:
                with suppress(OSError):
                    path.unlink()


def warn(error: Exception) -> None:
    """Once, and without the error's message, which could quote the screen."""
    if not has_warned.is_set():
        has_warned.set()
        with suppress(OSError, ValueError):
            print(f"uia-capture: a tree was not saved: {type(error).__name__}", file=sys.stderr)


if os.environ.get("UIA_CAPTURE_DIR"):
    try:
        install()
    except (ImportError, AttributeError) as install_error:
        warn(install_error)

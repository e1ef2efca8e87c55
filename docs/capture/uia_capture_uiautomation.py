"""Saves UI trees for uia-selector-report, from the uiautomation package.

Import this module before the tests search. It does nothing unless UIA_CAPTURE_DIR names a folder.
It saves the window when a locator first finds something, and when a search fails. The files hold
the Names that were on screen, so do not commit them.
"""

from __future__ import annotations

import hashlib
import json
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
EXTENSION = ".json"
HEADER = {"format": "uia-dump", "version": 1}
MOST_CHILDREN = 1000
MOST_LEVELS = 100

PROPERTIES = {
    "automation_id": "CurrentAutomationId",
    "class_name": "CurrentClassName",
    "framework_id": "CurrentFrameworkId",
    "name": "CurrentName",
    "handle": "CurrentNativeWindowHandle",
}
FLAGS = {
    "is_enabled": "CurrentIsEnabled",
    "is_offscreen": "CurrentIsOffscreen",
    "is_password": "CurrentIsPassword",
    "is_control_element": "CurrentIsControlElement",
}
# How a dump names a property that could not be read.
LABELS = {key: key for key in PROPERTIES}
LABELS.update(name="name_text", handle="handles")


def install() -> None:
    """Every search, explicit or on first use of a control, goes through Control.Exists."""
    from uiautomation import Control

    exists = Control.Exists
    get_children = Control.GetChildren

    @wraps(exists)
    def watched_exists(control: Any, *args: Any, **kwargs: Any) -> Any:
        search = partial(exists, control, *args, **kwargs)
        if control._elementDirectAssign:
            return search()
        found = watch(locator_of(control), search, lambda _: read_windows(control))
        with suppress(Exception):
            if found:
                note_app(control.ProcessId)
        return found

    @wraps(get_children)
    def watched_children(control: Any) -> Any:
        children = get_children(control)
        locator = locator_of(control) + "children/"
        # A control without children is no failed search.
        if children:
            watch(locator, lambda: True, lambda _: read_windows(control))
        for child in children:
            child.found_by = locator
        return children

    Control.Exists = watched_exists
    Control.GetChildren = watched_children


def locator_of(control: Any) -> str:
    """Includes the start's locator: "OK" in one dialog is not "OK" in the next."""
    if control is None or control._elementDirectAssign:
        return getattr(control, "found_by", "")
    locator = locator_of(control.searchFromControl)
    for key, value in control.searchProperties.items():
        # A lambda is a new object each time, and its code is not.
        locator += f"{key}={getattr(value, '__code__', value)!r},"
    return f"{locator}{control.searchDepth},{control.foundIndex}/"


def read_windows(control: Any) -> list[str]:
    """The window of the last control of a chain that was found, or else the app's windows."""
    from uiautomation.uiautomation import _AutomationClient

    client = _AutomationClient.instance().IUIAutomation
    walker = client.RawViewWalker
    # `Element` would search again, and `_element` does not.
    while control and not control._element:
        control = control.searchFromControl
    window = top_window(control._element, walker) if control else None
    windows = []
    if window:
        windows = [window]
    elif state.app:
        windows = windows_of(state.app, client.GetRootElement(), walker)
    return [dump(window, walker) for window in windows]


def top_window(element: Any, walker: Any) -> Any:
    """The child of the desktop that holds an element, or None for the desktop itself."""
    window = None
    parent = walker.GetParentElement(element)
    while parent:
        window = element
        element = parent
        parent = walker.GetParentElement(element)
    return window


def windows_of(process: int, desktop: Any, walker: Any) -> list[Any]:
    windows = []
    window = walker.GetFirstChildElement(desktop)
    while window:
        if window.CurrentProcessId == process:
            windows.append(window)
        window = walker.GetNextSiblingElement(window)
    return windows


def dump(window: Any, walker: Any) -> str:
    root = walk(window, walker)
    # Raises if the window closed during the walk, which then saw only a part of it.
    describe(window)
    return json.dumps({**HEADER, "root": root})


def walk(element: Any, walker: Any, depth: int = 0) -> dict[str, Any]:
    node = describe(element)
    children: list[dict[str, Any]] = []
    node["children"] = children
    try:
        child = walker.GetFirstChildElement(element)
        while child and len(children) < MOST_CHILDREN and depth < MOST_LEVELS:
            children.append(walk(child, walker, depth + 1))
            child = walker.GetNextSiblingElement(child)
        if child:
            node["cut_after"] = True
    except Exception:  # noqa: BLE001 - a child went away, and the dump says so
        node["cut_after"] = True
    return node


def describe(element: Any) -> dict[str, Any]:
    node: dict[str, Any] = {"control_type": element.CurrentControlType}
    for key, attribute in FLAGS.items():
        node[key] = None
        with suppress(Exception):
            node[key] = bool(getattr(element, attribute))
    for key, attribute in PROPERTIES.items():
        with suppress(Exception):
            node[key] = getattr(element, attribute)
    with suppress(Exception):
        box = element.CurrentBoundingRectangle
        node["bounds"] = [box.left, box.top, box.right - box.left, box.bottom - box.top]
    node["unrecorded"] = [label for key, label in LABELS.items() if key not in node]
    return node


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

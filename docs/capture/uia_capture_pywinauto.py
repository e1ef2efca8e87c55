"""Saves UI trees for uia-selector-report, from pywinauto 0.6 or 0.7 with backend="uia".

Import this module before the tests search. It does nothing unless UIA_CAPTURE_DIR names a folder.
It saves the window when a locator first finds something, and when a search fails. The files hold
the text that was on screen, except passwords, so do not commit them.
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
HEADER = {"format": "uia-dump", "version": 1, "coverage": {"control_view_only": True}}
MOST_CHILDREN = 1000
MOST_LEVELS = 100
VALUE_PROPERTY = 30045

PROPERTIES = {
    "automation_id": "CurrentAutomationId",
    "class_name": "CurrentClassName",
    "framework_id": "CurrentFrameworkId",
    "name": "CurrentName",
    "access_key": "CurrentAccessKey",
    "accelerator_key": "CurrentAcceleratorKey",
    "handle": "CurrentNativeWindowHandle",
}
FLAGS = {
    "is_enabled": "CurrentIsEnabled",
    "is_offscreen": "CurrentIsOffscreen",
    "is_password": "CurrentIsPassword",
    "is_content_element": "CurrentIsContentElement",
}
# How a dump names a property that could not be read.
LABELS = {key: key for key in PROPERTIES}
LABELS.update(name="name_text", value="value_text", handle="handles")
# Keywords that say where to search, or that differ with each start of the app.
NOT_LOCATOR = ("parent", "process", "pid", "handle")


def install() -> None:
    """Specifications, exists() and wait() all search through findwindows, one step at a time."""
    from pywinauto import findwindows
    from pywinauto.controls.uiawrapper import UIAWrapper

    findwindows.find_element = watch_finder(findwindows.find_element)
    findwindows.find_elements = watch_finder(findwindows.find_elements)
    UIAWrapper.children = watch_lister(UIAWrapper.children)
    UIAWrapper.descendants = watch_lister(UIAWrapper.descendants)


def watch_finder(find: Callable[..., Any]) -> Callable[..., Any]:
    from pywinauto.backend import registry

    @wraps(find)
    def watched(*args: Any, **criteria: Any) -> Any:
        backend = criteria.get("backend") or registry.active_backend.name
        if backend != "uia" or state.is_watching:
            return find(*args, **criteria)
        parent = criteria.get("parent")
        start = getattr(parent, "element_info", parent)
        locator = locator_of(start, criteria)
        process = criteria.get("process") or criteria.get("pid")
        search = partial(find, *args, **criteria)
        found = watch(locator, search, partial(read_windows, start, process))
        with suppress(Exception):
            for info in as_list(found):
                # top_window() searches by handle, and gives now one dialog and now another.
                info.found_by = (locator + info.name) if criteria.get("handle") else locator
            if start is None and len(as_list(found)) == 1:
                note_app(as_list(found)[0].process_id)
        return found

    return watched


def watch_lister(list_elements: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(list_elements)
    def watched(wrapper: Any, **criteria: Any) -> Any:
        start = wrapper.element_info
        locator = locator_of(start, criteria) + list_elements.__name__
        search = partial(list_elements, wrapper, **criteria)
        if criteria:
            found = watch(locator, search, lambda _: read_windows(start, None, None))
        else:
            # An element without children is no failed search.
            found = search()
            if found:
                watch(locator, lambda: True, lambda _: read_windows(start, None, None))
        for child in found:
            child.element_info.found_by = locator
        return found

    return watched


def locator_of(start: Any, criteria: dict[str, Any]) -> str:
    """Includes the start's locator: "OK" in one dialog is not "OK" in the next."""
    locator: str = getattr(start, "found_by", "")
    for key, value in criteria.items():
        if key not in NOT_LOCATOR:
            # A lambda is a new object each time, and its code is not.
            locator += f"{key}={getattr(value, '__code__', value)!r},"
    return locator + "/"


def as_list(found: Any) -> list[Any]:
    return found if isinstance(found, list) else [found]


def uia_info(handle_or_element: Any = None) -> Any:
    from pywinauto.backend import registry

    return registry.backends["uia"].element_info_class(handle_or_element)


def read_windows(start: Any, process: int | None, found: Any) -> list[str]:
    """The window that was searched. From the desktop: the one found, or else the app's."""
    # 0.7 has moved this class to another module.
    walker = sys.modules[type(uia_info()).__module__].IUIA().iuia.ControlViewWalker
    if start is None or isinstance(start, int):
        start = uia_info(start)
    window = top_window(start.element, walker)
    if not window and found and len(as_list(found)) == 1:
        window = top_window(as_list(found)[0].element, walker)
    process = process or state.app
    windows = []
    if window:
        windows = [window]
    elif process:
        windows = windows_of(process, uia_info().element, walker)
    return [dump(window, walker) for window in windows]


def value_of(element: Any) -> str:
    """The text that pywinauto compares, besides the Name.

    0.6, Edit or Document    its content, which is its `title`
    anything else            the Value property, which 0.7's `value` tests
    a password field         never its content
    """
    info = uia_info(element)
    is_06 = not hasattr(type(info), "value")
    has_title = is_06 and info.control_type in ("Edit", "Document")
    if element.CurrentIsPassword:
        # A field that refuses to give its content has its Name for a title.
        return str(info.name) if has_title and info.rich_text == info.name else ""
    if has_title:
        return str(info.rich_text)
    return str(element.GetCurrentPropertyValue(VALUE_PROPERTY) or "")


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
    with suppress(Exception):
        node["value"] = value_of(element)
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

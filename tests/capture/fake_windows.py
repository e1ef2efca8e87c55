"""Lets the real pywinauto and uiautomation run on Linux, over the mock server's desktop.

Import this first, with FAKE_WINDOWS_FOR naming the package. It replaces COM and the Windows API,
and nothing of the package. It assumes that FindAll sees the control view in document order, and
that only an Edit has the Text pattern.
"""

import ctypes
import importlib
import json
import os
import sys
from http.client import HTTPConnection
from types import ModuleType, SimpleNamespace
from unittest.mock import MagicMock, patch

CONTROL_TYPES = """
    Button Calendar CheckBox ComboBox Edit Hyperlink Image ListItem List Menu MenuBar MenuItem
    ProgressBar RadioButton ScrollBar Slider Spinner StatusBar Tab TabItem Text ToolBar ToolTip Tree
    TreeItem Custom Group Thumb DataGrid DataItem Document SplitButton Window Pane Header HeaderItem
    Table TitleBar Separator SemanticZoom AppBar
"""
TYPE_IDS = {name: 50000 + index for index, name in enumerate(CONTROL_TYPES.split())}
ATTRIBUTES = {
    "CurrentAutomationId": "automation_id",
    "CurrentClassName": "class_name",
    "CurrentFrameworkId": "framework_id",
    "CurrentName": "name",
    "CurrentAccessKey": "access_key",
    "CurrentAcceleratorKey": "accelerator_key",
    "CurrentNativeWindowHandle": "handle",
    "CurrentProcessId": "process",
    "CurrentIsEnabled": "is_enabled",
    "CurrentIsOffscreen": "is_offscreen",
    "CurrentIsControlElement": "is_control_element",
    "CurrentIsContentElement": "is_control_element",
}
INVOKE_PATTERN = 10000
VALUE_PATTERN = 10002
TEXT_PATTERN = 10014
CHILDREN = 2


class COMError(Exception):
    pass


class Desktop:
    """The elements by key, as they were when something last asked for children."""

    def __init__(self):
        self.connection = HTTPConnection(os.environ["MOCK_URL"].removeprefix("http://"))
        self.session = None
        self.nodes = {}

    def request(self, method, path):
        self.connection.request(method, path)
        return json.load(self.connection.getresponse())["value"]

    def send(self, command):
        self.request("POST", f"/session/{self.session}/{command}")
        self.refresh()

    def refresh(self):
        self.nodes = {}
        self.add(self.request("GET", f"/session/{self.session}/desktop"), None)

    def add(self, node, parent_key):
        self.nodes[node["key"]] = {**node, "parent": parent_key}
        for child in node["children"]:
            self.add(child, node["key"])


desktop = Desktop()


def start_app():
    """Gives its process id."""
    desktop.session = desktop.request("POST", "/session")["sessionId"]
    desktop.refresh()
    return int(desktop.session)


class Element:
    def __init__(self, key):
        self.key = key

    @property
    def node(self):
        if self.key not in desktop.nodes:
            raise COMError("the element is gone")
        return desktop.nodes[self.key]

    def __getattr__(self, attribute):
        if attribute not in ATTRIBUTES:
            raise AttributeError(attribute)
        if ATTRIBUTES[attribute] in self.node.get("unreadable", ()):
            raise COMError("the provider failed")
        return self.node.get(ATTRIBUTES[attribute], "")

    @property
    def CurrentControlType(self):
        if "control_type" in self.node.get("unreadable", ()):
            raise COMError("the element is gone")
        return TYPE_IDS[self.node["control_type"]]

    @property
    def CurrentIsPassword(self):
        # No search reads this, so it shows that a window is being saved.
        if self.node["parent"] == "desktop":
            desktop.send("saving")
        return self.node.get("is_password", False)

    @property
    def CurrentBoundingRectangle(self):
        x, y, width, height = self.node["bounds"]
        return SimpleNamespace(left=x, top=y, right=x + width, bottom=y + height)

    def GetRuntimeId(self):
        return (42, hash(self.key))

    def GetCurrentPropertyValue(self, _):
        return self.node.get("value", "")

    def GetCurrentPattern(self, pattern_id):
        value = self.node.get("value", "")
        pattern = SimpleNamespace(CurrentValue=value)
        if pattern_id == INVOKE_PATTERN:
            pattern.Invoke = lambda: desktop.send(f"element/{self.key}/click")
        elif pattern_id == TEXT_PATTERN and self.node["control_type"] == "Edit":
            pattern.DocumentRange = SimpleNamespace(GetText=lambda _: value)
        elif pattern_id != VALUE_PATTERN:
            raise COMError("no such pattern")
        return SimpleNamespace(QueryInterface=lambda _: pattern)

    def FindAll(self, scope, condition):
        desktop.refresh()
        found = CONTROL_VIEW.children(self) if scope == CHILDREN else self.descendants()
        found = [element for element in found if condition(element)]
        return SimpleNamespace(Length=len(found), GetElement=found.__getitem__)

    def descendants(self):
        for child in CONTROL_VIEW.children(self):
            yield child
            yield from child.descendants()


class Walker:
    def __init__(self, is_raw):
        self.is_raw = is_raw

    def shows(self, element):
        return self.is_raw or element.node["is_control_element"]

    def children(self, element):
        found = []
        for node in element.node["children"]:
            child = Element(node["key"])
            found += [child] if self.shows(child) else self.children(child)
        return found

    def GetParentElement(self, element):
        if element.node["parent"] is None:
            return None
        parent = Element(element.node["parent"])
        return parent if self.shows(parent) else self.GetParentElement(parent)

    def GetFirstChildElement(self, element):
        desktop.refresh()
        return next(iter(self.children(element)), None)

    def GetNextSiblingElement(self, element):
        siblings = self.children(self.GetParentElement(element))
        index = [sibling.key for sibling in siblings].index(element.key)
        return next(iter(siblings[index + 1 :]), None)


CONTROL_VIEW = Walker(is_raw=False)


class Automation:
    ControlViewWalker = CONTROL_VIEW
    RawViewWalker = Walker(is_raw=True)
    GetFocusedElement = None

    def GetRootElement(self):
        return Element("desktop")

    def ElementFromHandle(self, handle):
        return next(Element(key) for key, n in desktop.nodes.items() if n.get("handle") == handle)

    def CompareElements(self, one, other):
        return one.key == other.key

    def CreateTrueCondition(self):
        return lambda _: True

    def CreatePropertyCondition(self, attribute, value):
        return lambda element: getattr(element, attribute) == value

    def CreateAndConditionFromArray(self, conditions):
        return lambda element: all(condition(element) for condition in conditions)


class Constants(ModuleType):
    """Of win32con's thousands, only the length of a font's name matters."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return 32


def fake_comtypes():
    library = MagicMock(
        IUIAutomationElement=Element,
        TreeScope_Children=CHILDREN,
        UIA_InvokePatternId=INVOKE_PATTERN,
        UIA_ValuePatternId=VALUE_PATTERN,
        UIA_TextPatternId=TEXT_PATTERN,
    )
    for name, number in TYPE_IDS.items():
        setattr(library, f"UIA_{name}ControlTypeId", number)
    for name in ("ProcessId", "ClassName", "ControlType", "Name", "IsContentElement"):
        setattr(library, f"UIA_{name}PropertyId", f"Current{name}")
    comtypes = MagicMock(COMError=COMError, IUnknown=ctypes.c_void_p)
    comtypes.gen.UIAutomationClient = library
    comtypes.client.GetModule.return_value = library
    comtypes.client.CreateObject.return_value = Automation()
    comtypes.CoCreateInstance.return_value = Automation()
    return comtypes


def import_as_on_windows(package):
    comtypes = fake_comtypes()
    sys.modules.update({"comtypes": comtypes, "comtypes.client": comtypes.client})
    for name in ("api", "clipboard", "event", "file", "gui", "gui_struct", "process", "ui"):
        sys.modules[f"win32{name}"] = MagicMock()
    for name in ("pythoncom", "pywintypes", "win32com", "win32com.client"):
        sys.modules[name] = MagicMock()
    sys.modules["win32con"] = Constants("win32con")
    ctypes.windll = MagicMock()
    ctypes.WinDLL = MagicMock()
    ctypes.WinError = OSError
    ctypes.GetLastError = int
    ctypes.WINFUNCTYPE = ctypes.CFUNCTYPE
    # These would look for Windows' own modules.
    for name in ("multiprocessing", "pathlib", "platform", "subprocess"):
        importlib.import_module(name)
    sys.getwindowsversion = lambda: SimpleNamespace(major=10)
    # pywinauto asserts the sizes of Windows' structures.
    sizes = {"c_long": ctypes.c_int32, "c_ulong": ctypes.c_uint32, "c_wchar": ctypes.c_uint16}
    sys.modules.pop("ctypes.wintypes", None)
    with patch.multiple(ctypes, **sizes), patch.object(sys, "platform", "win32"):
        importlib.import_module(package)


import_as_on_windows(os.environ["FAKE_WINDOWS_FOR"])

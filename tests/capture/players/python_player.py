"""Searches as it is told, with the Python client that its argument names. See ../player.py."""

import importlib
import sys

import python_clients


class WebDriver:
    def start(self):
        self.driver = python_clients.start_driver()

    def search(self, ids, is_plural):
        from selenium.common.exceptions import NoSuchElementException

        start = self.driver
        try:
            for automation_id in ids[:-1]:
                start = start.find_element("accessibility id", automation_id)
            find = start.find_elements if is_plural else start.find_element
            return find("accessibility id", ids[-1])
        except NoSuchElementException:
            return None


class Pywinauto:
    def start(self):
        self.app = python_clients.start_application()

    def search(self, ids, is_plural):
        window = self.app.window(auto_id=ids[0])
        for automation_id in ids[1 : -1 if is_plural else None]:
            window = window.child_window(auto_id=automation_id)
        return window.descendants(class_name=ids[-1]) if is_plural else window.exists(timeout=0)


class Uiautomation:
    def start(self):
        import fake_windows

        fake_windows.start_app()

    def search(self, ids, _):
        import uiautomation

        control = uiautomation.Control(searchDepth=1, AutomationId=ids[0])
        for automation_id in ids[1:]:
            control = control.Control(AutomationId=automation_id)
        return control.Exists(0)


library = sys.argv[1]
if library != "webdriver":
    importlib.import_module("fake_windows")
importlib.import_module(f"uia_capture_{library}")
client = {"webdriver": WebDriver, "pywinauto": Pywinauto, "uiautomation": Uiautomation}[library]()
for line in sys.stdin:
    verb, *ids = line.split()
    if verb == "start":
        client.start()
        print("started", flush=True)
    else:
        print("found" if client.search(ids, verb == "all") else "missing", flush=True)

"""Serves mock apps on loopback: to WebDriver clients, and as raw trees to the fake UIA layers.

Under /legacy it speaks the JSON Wire Protocol, as WinAppDriver does, and else W3C's, as Appium does.
"""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.etree import ElementTree

from mock_app import App

W3C_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
LEGACY_STATUS = {"no such element": 7, "stale element reference": 10, "no such window": 23}
STRATEGIES = {"accessibility id": "AutomationId", "name": "Name", "class name": "ClassName"}


class CommandError(Exception):
    """Its argument is W3C's name for the error."""


def page_source(node):
    """A list of tags, since an element outside the control view gives way to its children."""
    children = [tag for child in node["children"] for tag in page_source(child)]
    if not node["is_control_element"]:
        return children
    tag = ElementTree.Element(
        node["control_type"],
        AutomationId=node["automation_id"],
        ClassName=node["class_name"],
        IsEnabled=str(node["is_enabled"]),
        IsOffscreen=str(node["is_offscreen"]),
        IsPassword=str(node["is_password"]),
        LocalizedControlType=node["control_type"].lower(),
        Name=node["name"],
        RuntimeId=node["key"],
    )
    tag.extend(children)
    return [tag]


def escaped_xml(node):
    """For C#, which has no JSON reader on every runtime. Values have JSON's escapes."""
    values = {key: json.dumps(str(value))[1:-1] for key, value in node.items() if key != "children"}
    tag = ElementTree.Element("element", values)
    tag.extend(escaped_xml(child) for child in node["children"])
    return tag


class Session:
    def __init__(self, app):
        self.app = app
        self.window = 0
        self.implicit_wait = 0

    def windows(self):
        return [page_source(window)[0] for window in self.app.desktop()["children"][:-1]]

    def current_window(self):
        windows = self.windows()
        if self.window >= len(windows):
            raise CommandError("no such window")
        return windows[self.window]

    def element(self, key):
        for window in self.windows():
            for tag in window.iter():
                if tag.get("RuntimeId") == key:
                    return tag
        raise CommandError("stale element reference")

    def find(self, start_key, using, value):
        deadline = time.monotonic() + self.implicit_wait
        while True:
            document = ElementTree.Element("document")
            document.append(self.element(start_key) if start_key else self.current_window())
            if using == "xpath":
                found = document.findall("." + value)
            else:
                found = [tag for tag in document.iter() if tag.get(STRATEGIES[using]) == value]
            if found or time.monotonic() >= deadline:
                return [tag.get("RuntimeId") for tag in found]
            time.sleep(0.02)

    def run(self, command, body, element_key):
        match command:
            case ["source"]:
                self.app.note_save()
                source = ElementTree.tostring(self.current_window(), encoding="unicode")
                return '<?xml version="1.0" encoding="utf-16"?>' + source
            case [*start, "element" | "elements" as kind]:
                keys = self.find(start[1] if start else None, body["using"], body["value"])
                if kind == "elements":
                    return [{element_key: key} for key in keys]
                if not keys:
                    raise CommandError("no such element")
                return {element_key: keys[0]}
            case ["element", key, "click"]:
                self.app.click(self.element(key).get("AutomationId"))
            case ["element", _, "displayed"]:
                return True
            case ["timeouts", *_]:
                self.implicit_wait = body.get("implicit", body.get("ms", 0)) / 1000
            case ["window_handles"] | ["window", "handles"]:
                return [str(index) for index in range(len(self.windows()))]
            case ["window"] if body:
                self.window = int(body.get("handle") or body["name"])
            case ["window"]:
                return str(self.window)
            case ["desktop"]:
                return self.app.desktop()
            case ["desktop.xml"]:
                return ElementTree.tostring(escaped_xml(self.app.desktop()), encoding="unicode")
            case ["saving"]:
                self.app.note_save()
            case []:
                self.app.windows = []
            case _:
                raise CommandError("unknown command")
        return None


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        is_legacy = self.path.startswith("/legacy/")
        _, *path = self.path.removeprefix("/legacy").strip("/").split("/")
        session_id = path[0] if path else self.server.start_session()
        code = 200
        status = 0
        try:
            if path:
                element_key = "ELEMENT" if is_legacy else W3C_ELEMENT
                value = self.server.sessions[session_id].run(path[1:], body, element_key)
            else:
                value = {"platformName": "Windows"}
                if not is_legacy:
                    value = {"sessionId": session_id, "capabilities": value}
        except CommandError as error:
            code = 404
            status = LEGACY_STATUS.get(str(error), 9)
            value = {"error": str(error), "message": str(error)}
        reply = {"sessionId": session_id, "status": status} if is_legacy else {}
        content = json.dumps({**reply, "value": value}).encode()
        self.send_response(code)
        self.send_header("Content-Type", "application/json; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_DELETE = answer

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """Each session starts an app, whose ids are changed by `renames`."""

    def __init__(self, renames=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.renames = renames or {}
        self.sessions = {}
        self.latest_app = None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def start_session(self):
        app = App(self.renames)
        self.latest_app = app
        self.sessions[str(app.process)] = Session(app)
        return str(app.process)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

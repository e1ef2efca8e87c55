"""A synthetic order desk. Its elements are those of a native dump, in the raw view."""

import itertools
import time

PASSWORD = "canary-password"
OTHER_APP_TEXT = "canary-mail"
LOAD_SECONDS = 0.3

process_ids = itertools.count(1000)


def element(control_type, automation_id, *children, **properties):
    return {
        "control_type": control_type,
        "automation_id": automation_id,
        "class_name": control_type,
        "framework_id": "WPF",
        "name": automation_id[3:],
        "is_enabled": True,
        "is_offscreen": False,
        "is_password": False,
        "is_control_element": True,
        "bounds": [0, 0, 80, 20],
        "children": list(children),
        **properties,
    }


class App:
    """One start of the app. A test may put any `windows` in place of the order desk."""

    def __init__(self, renames):
        self.process = next(process_ids)
        self.renames = renames
        self.windows = None
        self.opened = set()
        self.loaded_at = None
        self.saves = 0
        self.while_saving = None

    def click(self, automation_id):
        if automation_id == "btnExit":
            self.windows = []
        elif automation_id == "btnOk":
            self.opened -= {"btnSettings", "btnAbout"}
        else:
            self.opened.add(automation_id)

    def note_save(self):
        self.saves += 1
        if self.while_saving:
            self.while_saving()

    def desktop(self):
        windows = self.order_desk() if self.windows is None else self.windows
        mail = element("Window", "wndMail", element("Text", "lblMail", name=OTHER_APP_TEXT))
        children = [self.identified(window, "", self.process) for window in windows]
        children.append(self.identified(mail, "", 1))
        return element("Pane", "", *children, class_name="#32769", key="desktop", process=0)

    def identified(self, node, parent_key, process, index=0):
        """Adds what Windows would: a key that lasts as long as the element, and the process."""
        automation_id = self.renames.get(node["automation_id"], node["automation_id"])
        key = f"{parent_key or process}.{index}{automation_id if automation_id.isalnum() else ''}"
        children = [self.identified(c, key, process, i) for i, c in enumerate(node["children"])]
        handle = node.get("handle", 0 if parent_key else 65536 + process)
        added = {"key": key, "process": process, "handle": handle, "children": children}
        return {**node, "automation_id": automation_id, **added}

    def order_desk(self):
        buttons = ["btnSettings", "btnAbout", "btnReport", "btnExit"]
        toolbar = element("ToolBar", "barMain", *[element("Button", name) for name in buttons])
        customer = element("Edit", "txtCustomer", value="Walk-in")
        pin = element("Edit", "txtPin", value=PASSWORD, is_password=True)
        border = element("Pane", "pnlBorder", customer, pin, is_control_element=False)
        main = element("Window", "wndOrders", toolbar, border)
        windows = [main]
        if "btnSettings" in self.opened:
            controls = [element("CheckBox", "chkBackup"), element("Button", "btnOk")]
            main["children"].append(element("Window", "dlgSettings", *controls))
        if "btnReport" in self.opened:
            main["children"].append(self.report())
        if "btnAbout" in self.opened:
            controls = [element("Text", "lblVersion"), element("Button", "btnOk")]
            windows.append(element("Window", "dlgAbout", *controls))
        return windows

    def report(self):
        """It loads from the first time that anything looks, so that some search always fails."""
        self.loaded_at = self.loaded_at or time.monotonic() + LOAD_SECONDS
        left = self.loaded_at - time.monotonic()
        if left > 0:
            return element("Group", "grpReport", element("ProgressBar", "barLoad", name=f"{left}"))
        rows = [element("ListItem", "", name=name) for name in ("Tea", "Milk")]
        controls = [element("List", "lstTotals", *rows), element("Button", "btnPrint")]
        return element("Group", "grpReport", *controls)

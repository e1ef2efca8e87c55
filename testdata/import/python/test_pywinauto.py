"""Drives the ledger: dlg.child_window(title="Zqcanary in a docstring")."""
from pywinauto import Application
from pages import controls
from pages.controls import (
    Buttons as Keys,
)

keys = Keys("en")


def fill(dialog, field, text=""):
    dialog.child_window(auto_id=field, control_type="Edit").set_text(text)


def test_posts(row):
    app = Application(backend="uia").start("ledger.exe")
    main = app.window(title_re=r"Zqcanary \d+" ' - Ledger')
    main.child_window(**Keys.Post).click()  # main.child_window(title="Zqcanary no")
    main.child_window(**keys.Undo).click()
    main.child_window(**keys.Quit).click()
    amounts = main.window(auto_id="grid") \
        .descendants(control_type="Edit")
    row.by(name="Zqcanary new", found_index=0).click()
    app.Zqcanary["Zqcanary OK"].click()
    fill(main, controls.MEMO, "Zqcanary typed")
    main.child_window(predicate_func=lambda e: e.name == "Zqcanary")
    driver.switch_to.window("other")

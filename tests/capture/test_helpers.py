"""When each helper saves, and what."""

import itertools
import json
import re
import time

import pytest
from clients import CLIENTS, HELPERS, status_of
from mock_app import OTHER_APP_TEXT, PASSWORD, element
from player import playing

BY_NAME = {
    "winappdriver": "//*[@Name='{}']",
    "flaui": "//*[@Name='{}']",
    "pywinauto": "child_window(title={!r})",
    "uiautomation": "Control(Name={!r})",
}
WALKERS = ("flaui", "pywinauto", "uiautomation")

window_numbers = itertools.count()


def only_for(*dialects):
    return pytest.mark.dialects(dialects)


class Screen:
    """A window that no earlier test has searched, so that every locator within it is new."""

    def __init__(self, player):
        self.player = player
        self.window_id = f"wnd{next(window_numbers)}"
        player.start_app()
        self.show()
        assert player.ask(f"find {self.window_id}") == "found"
        player.forget_files()
        player.app.saves = 0

    def show(self, *controls):
        children = [element("Button", c) if isinstance(c, str) else c for c in controls]
        self.player.app.windows = [element("Window", self.window_id, *children)]

    def finds(self, ids, verb="find"):
        answer = self.player.ask(f"{verb} {self.window_id} {ids}")
        assert answer in ("found", "missing")
        return answer == "found"


@pytest.fixture(scope="module")
def player(client, tmp_path_factory):
    with playing(client, tmp_path_factory.mktemp("player")) as player:
        yield player


@pytest.fixture
def screen(player):
    return Screen(player)


def test_saves_the_first_use_and_reads_nothing_for_the_next(player, screen):
    screen.show("btnSave")
    assert screen.finds("btnSave")
    player.start_app()
    screen.show("btnSave", "btnLater")
    assert screen.finds("btnSave")
    [file] = player.new_files()
    assert re.fullmatch(r"[0-9a-f]{16}\.(xml|json)", file.name)
    assert "btnSave" in file.read_text()
    assert player.app.saves == 0


def test_skips_an_equal_tree(player, screen):
    screen.show("btnSave", "btnOpen")
    assert screen.finds("btnSave")
    assert screen.finds("btnOpen")
    assert not screen.finds("btnClose")
    assert len(player.new_files()) == 1


def test_one_id_within_two_elements_is_two_locators(player, screen):
    screen.show(element("Group", "grpOne", element("Button", "btnOk")), element("Group", "grpTwo"))
    assert screen.finds("grpOne btnOk")
    assert screen.finds("grpTwo")
    player.forget_files()
    screen.show(element("Group", "grpOne"), element("Group", "grpTwo", element("Button", "btnOk")))
    assert screen.finds("grpTwo btnOk")
    assert len(player.new_files()) == 1


def test_saves_a_failure_of_a_locator_that_once_held(player, screen):
    screen.show("btnSave")
    assert screen.finds("btnSave")
    player.forget_files()
    screen.show("btnStore")
    assert not screen.finds("btnSave")
    [dump] = player.new_dumps()
    assert "btnStore" in dump


@only_for("winappdriver", "flaui", "pywinauto")
def test_saves_a_plural_search_that_finds_nothing(player, screen):
    screen.show("btnSave")
    assert not screen.finds("rowOrder", "all")
    assert len(player.new_files()) == 1


def test_a_wait_leaves_only_the_screen_on_which_it_ended(player, screen):
    for percent in range(15):
        screen.show(element("ProgressBar", "barLoad", name=f"{percent}%"))
        assert not screen.finds("btnPrint")
        assert len(player.new_files()) == 1
    screen.show("btnPrint")
    assert screen.finds("btnPrint")
    [dump] = player.new_dumps()
    assert "btnPrint" in dump


def test_a_wait_keeps_a_file_that_another_locator_needs(player, screen):
    screen.show("btnCancel")
    assert screen.finds("btnCancel")
    assert not screen.finds("btnPrint")
    screen.show("btnPrint")
    assert screen.finds("btnPrint")
    assert len(player.new_files()) == 2


def test_keeps_a_failure_once_the_test_has_moved_on(player, screen):
    screen.show("btnBroken")
    assert not screen.finds("btnPrint")
    screen.show("btnOther", "btnPrint")
    assert screen.finds("btnOther")
    assert screen.finds("btnPrint")
    assert any("btnBroken" in dump for dump in player.new_dumps())


def test_keeps_a_failure_when_the_next_test_finds_the_element(player, screen):
    screen.show("btnBroken")
    assert not screen.finds("btnPrint")
    player.start_app()
    screen.show("btnPrint")
    assert screen.finds("btnPrint")
    assert any("btnBroken" in dump for dump in player.new_dumps())


def test_a_slow_save_is_not_repeated_by_each_poll(player, screen):
    player.app.while_saving = lambda: time.sleep(0.2)
    assert not screen.finds("btnPrint")
    for_one_save = player.app.saves
    for _ in range(5):
        assert not screen.finds("btnPrint")
    assert 0 < player.app.saves < 4 * for_one_save


def test_a_slow_save_does_not_use_up_a_wait(player, screen):
    def finish_loading():
        player.app.while_saving = None
        time.sleep(0.7)
        screen.show("btnPrint")

    player.app.while_saving = finish_loading
    assert screen.finds("btnPrint")
    [dump] = player.new_dumps()
    assert "btnPrint" in dump


def test_an_app_that_closes_during_a_save_fails_nothing(player, screen):
    screen.show("btnExit")
    player.app.while_saving = lambda: player.app.click("btnExit")
    # pywinauto itself reads the element after it is found, and so notices that it is gone.
    assert screen.finds("btnExit") or player.client.dialect == "pywinauto"
    assert player.new_files() == []
    player.start_app()
    screen.show("btnExit")
    assert screen.finds("btnExit")
    assert len(player.new_files()) == 1


def test_an_unwritable_folder_fails_nothing(player, screen):
    moved = player.folder.rename(player.folder.with_name("moved"))
    player.folder.write_text("a file in the folder's place")
    try:
        screen.show("btnSave")
        assert screen.finds("btnSave")
        assert not screen.finds("btnOpen")
        assert player.app.saves == 0
    finally:
        player.folder.unlink()
        moved.rename(player.folder)


def test_odd_names_survive(player, screen):
    odd = 'a\x01 "b" \\ <é漢😀>'
    screen.show(element("Text", "lblOdd", name=odd), element("Text", "lblHalf", name="half\ud83d"))
    assert screen.finds("lblOdd")
    [file] = player.new_files()
    dialect = player.client.dialect
    assert status_of(file, BY_NAME[dialect].format(odd), dialect) == "matched"
    assert status_of(file, BY_NAME[dialect].format("half?"), dialect) == "unmatched"


@only_for(*WALKERS)
def test_saves_no_password(player, screen):
    screen.show(element("Edit", "txtPin", value=PASSWORD, is_password=True), "btnSave")
    assert screen.finds("txtPin")
    [file] = player.new_files()
    assert PASSWORD not in file.read_text()
    dialect = player.client.dialect
    assert status_of(file, BY_NAME[dialect].format("Save"), dialect) == "matched"


@only_for(*WALKERS)
def test_a_failed_search_of_the_desktop_saves_only_the_app(player, screen):
    player.app.windows.append(element("Window", "dlgRenamed", element("Button", "btnOk")))
    assert player.ask("find dlgAbout") == "missing"
    [dump] = player.new_dumps()
    assert json.loads(dump)["root"]["automation_id"] == "dlgRenamed"
    assert not any(OTHER_APP_TEXT in file.read_text() for file in player.folder.iterdir())


@only_for(*WALKERS)
@pytest.mark.parametrize("unreadable", ["name", "control_type"])
def test_what_cannot_be_read_is_undecidable(player, screen, unreadable):
    broken = element("Group", "grpOdd", element("Button", "btnOdd", unreadable=[unreadable]))
    screen.show("btnSave", broken)
    assert screen.finds("btnSave")
    [file] = player.new_files()
    dialect = player.client.dialect
    assert status_of(file, BY_NAME[dialect].format("Other"), dialect) == "undecidable"


@only_for("flaui")
@pytest.mark.parametrize(
    "query",
    [
        'FindFirstDescendant("txtCity").Parent.FindFirstChild(cf => cf.ByValue("Oslo"))',
        'FindFirstChild(cf => cf.ByFrameworkId("WPF").And(cf.ByHelpText("Where")))',
        'FindFirstDescendant(cf => cf.ByLocalizedControlType("edit"))',
        "/Edit[@ClassName='Edit'][@FullDescription=''][@ItemType=''][@AcceleratorKey='']",
        "/Edit[@AccessKey=''][@IsEnabled='true'][@IsOffscreen='false'][@IsPassword='false']",
    ],
)
def test_records_what_flaui_reads(player, screen, query):
    city = element(
        "Edit", "txtCity", value="Oslo", help_text="Where", localized_control_type="edit"
    )
    screen.show(element("Pane", "pnlBorder", city, is_control_element=False))
    assert screen.finds("txtCity")
    [file] = player.new_files()
    assert "pnlBorder" in file.read_text()
    assert status_of(file, query, "flaui") == "matched"


@only_for("flaui")
def test_xpath_saves_when_it_passes_a_new_element(player, screen):
    for second in range(3):
        screen.show(element("Text", "lblClock", name=f"12:00:0{second}"))
        assert not screen.finds("btnLate", "xpath")
    assert len(player.new_files()) == 1
    screen.show(element("Text", "lblClock", name="12:00:09"), "btnLate")
    assert screen.finds("btnLate", "xpath")
    assert sum("btnLate" in dump for dump in player.new_dumps()) == 1


def test_warns_once_and_quotes_nothing(client, tmp_path, capfd):
    (tmp_path / "dumps").write_text("a file in the folder's place")
    with playing(client, tmp_path) as player:
        player.start_app()
        assert player.ask("find wndOrders btnExit") == "found"
    [warning] = [line for line in capfd.readouterr().err.splitlines() if "uia-capture" in line]
    assert re.fullmatch(r"uia-capture: a tree was not saved: \w+", warning)


def test_does_nothing_unless_switched_on(client, tmp_path):
    with playing(client, tmp_path, is_on=False) as player:
        player.start_app()
        assert player.ask("find wndOrders btnExit") == "found"
        assert player.ask("find wndOrders btnOther") == "missing"
        assert player.app.saves == 0
    assert list(tmp_path.iterdir()) == []


def test_every_helper_is_run():
    assert {client.helper for client in CLIENTS} == {file.name for file in HELPERS.glob("*.*")}


@pytest.mark.parametrize("pattern", ["*.py", "*.cs"])
def test_the_helpers_of_a_language_share_their_rules(pattern):
    rules = {file.read_text().split("When to save.")[1] for file in HELPERS.glob(pattern)}
    assert len(rules) == 1


def test_the_python_walkers_share_their_walk():
    walks = set()
    for library in ("pywinauto", "uiautomation"):
        source = (HELPERS / f"uia_capture_{library}.py").read_text()
        walks.add(source[source.index("def top_window(") : source.index("def describe(")])
    assert len(walks) == 1

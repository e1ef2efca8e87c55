//! Every command reads an id alike: its words, whether it will last, and whether it was renamed.

use serde_json::Value;

use crate::sandbox::Sandbox;
use crate::screen::{codes, query};
use crate::trees::{button, element, with};

/// A window with no id, and a button for each of these.
fn buttons(ids: &[&str]) -> Sandbox {
    let window = element("Window", "", "", ids.iter().map(|id| button(id, "")).collect());
    let sandbox = Sandbox::new();
    sandbox.write("dump.json", window.to_string());
    sandbox
}

fn by_id(id: &str) -> String {
    query(&format!("//*[@AutomationId='{id}']"))
}

/// `ids` are parted by commas. Each has that role for `suggest`, and that warning and score in a check.
#[track_caller]
fn assert_shape(ids: &str, role: &str, warning: &str, score: u8) {
    let ids: Vec<&str> = ids.split(", ").collect();
    let sandbox = buttons(&ids);
    let suggested = sandbox.run("suggest dump.json --json").exits(0).json();
    let bodies: Vec<String> = ids.iter().map(|id| by_id(id)).collect();
    let checked = sandbox.results("--dump dump.json", &bodies);
    for (index, id) in ids.iter().enumerate() {
        assert_eq!(suggested["suggestions"][index]["roles"][0]["role"], role, "{id}");
        assert_eq!(codes(&checked[index]), warning, "{id}");
        assert_eq!(checked[index]["stability_score"], score, "{id}");
    }
}

#[test]
fn ids_that_a_toolkit_makes_up_are_generated() {
    let ids = "918734, 42.333896.3.1, JavaFX87, ember123, :r1f:, radix-:r2:, mui-42, ext-gen1024, \
        ATL:0064A1B8, Afx:00400000:8:00010003, tab-7c1e52b4-09ad-4f63-8b27-d5a3e6f0c918";
    assert_shape(ids, "generated", "generated-id", 5);
}

#[test]
fn ids_with_a_serial_number_a_date_or_a_token_are_generated() {
    let ids = "order_20261225093000, t1700000000, 单１２３４５６７, order_2026-12-25, log25.12.2026, \
        2026年12月25日, at09:30:00, a3f9c2e1b7d4, btn-5F0C81D2AA97E3, 3fa85f64, x7Kq9ZpL2m, \
        btn_k3j9xq2mzp, kJhGtRwQ";
    assert_shape(ids, "generated", "generated-id", 5);
}

#[test]
fn ids_that_change_with_the_build() {
    let ids = "WindowsForms10.EDIT.app.0.2bf8098_r9_ad1, LoginForm_QMLTYPE_42, Button_QML_7, \
        view_1012, Qt5152QWindowIcon, AfxWnd140u, card css-1x2y3z";
    assert_shape(ids, "build-specific", "build-specific-id", 40);
}

#[test]
fn ids_that_number_a_place_are_not_authored() {
    let ids = "row_17, Item 3, list_id_11_3, Row0, 第3行, 第三行, row３, 3行目, gridRow3, row3_delete, \
        tabs[2]";
    assert_shape(ids, "position", "", 85);
}

#[test]
fn their_look_alikes_are_authored() {
    let ids = "feedface2024, addFacade, 1, 1148, 59648, Item 57601, num7Button, textBox1, \
        SysListView32, ATL:, RICHEDIT50W, Chrome_WidgetWin_1, WindowsForms10.EDIT.app.0., \
        HwndWrapper[, mmui::rich::View, member12, preview_1, css-grid, LoginForm_QMLTYPE_, arrow1, \
        menuItem1, btnH264To1080p, Office2016, log10Button, btn_0_1, xpower2Button, 发送按钮, 运行, \
        isOnOrUp";
    assert_shape(ids, "authored-id", "", 100);
}

/// Whether a check that misses `old` names `new` as its rename.
fn looks_renamed(old: &str, new: &str) -> bool {
    let results = buttons(&[new]).results("--dump dump.json", &[by_id(old)]);
    results[0]["diagnosis"]["cause"] == "renamed"
}

/// What `diff` says of a button that keeps its Name and its place, and changes its id.
fn diff_verdict(old: &str, new: &str) -> Value {
    let sandbox = Sandbox::new();
    for (file, id) in [("old.json", old), ("new.json", new)] {
        sandbox.write(file, element("Window", "main", "", vec![button(id, "Go")]).to_string());
    }
    sandbox.run("diff old.json new.json --json").exits(0).json()["elements"][1]["verdict"].take()
}

#[test]
fn a_check_and_diff_both_see_a_rename() {
    for (old, new) in [
        ("btnSave", "btn_save"),
        ("btnSave", "btnSaveV2"),
        ("btnSave", "newbtnSave"),
        ("btnSave", "saveButton"),
        ("btnSave", "cmdSave"),
        ("btnSave", "btnSav"),
        ("btnSave", "btnSaev"),
        ("btnSaveAll", "btnSave"),
        ("NumberPad", "NumPad"),
        ("txtAdress", "txtAddress"),
        ("txtCustName", "customerNameBox"),
        ("txtURLPath", "urlPathBox"),
        ("lnkHelpPage", "helpPageLink"),
        ("menuItemExport", "mnuExport"),
        ("保存按钮", "保存"),
    ] {
        assert!(looks_renamed(old, new), "{old} {new}");
        assert_eq!(diff_verdict(old, new), "same", "{old} {new}");
    }
}

#[test]
fn neither_takes_a_swapped_word_for_a_rename() {
    for (old, new) in [
        ("btnRemoveItem", "btnRemoveAccount"),
        ("btnItem", "btnAccount"),
        ("billing_street", "shipping_street"),
        ("address1", "address12"),
        ("btnEditPost", "btnEditPort"),
        ("btnInsert", "btnInvert"),
        ("btnNo", "btnNotes"),
        ("txtUserId", "txtUserName"),
        ("key_1_12", "key_11_2"),
        ("cscButton", "cosButton"),
        ("cotButton", "cosButton"),
        ("num7Button", "num8Button"),
        ("textBox1", "textBox12"),
        ("btnSave", "btnSend"),
        ("area.hcontainer", "area.vcontainer"),
        ("删除项目", "删除账户"),
        ("打开文件", "打开文档"),
        ("btn上一页", "btn下一页"),
    ] {
        assert!(!looks_renamed(old, new), "{old} {new}");
        assert_eq!(diff_verdict(old, new), "review", "{old} {new}");
    }
}

#[test]
fn a_typo_that_could_be_another_word_is_shown_and_not_trusted() {
    for (old, new) in [("btnPay", "btnPlay"), ("ClearEntry", "ClarEntry")] {
        assert!(looks_renamed(old, new), "{old} {new}");
        assert_eq!(diff_verdict(old, new), "review", "{old} {new}");
    }
}

#[test]
fn a_check_takes_no_relative_for_a_rename() {
    for (old, new) in [
        ("btnSave", "btn"),
        ("1001", "1002"),
        ("plusButton", "MemPlus"),
        ("HistoryButton", "HistoryLabel"),
        ("HistoryEmpty", "HistoryLabel"),
        ("MemoryListView", "MemoryPanel"),
        ("centralwidget.editRtspID", "centralwidget.editRtspPW"),
    ] {
        assert!(!looks_renamed(old, new), "{old} {new}");
    }
}

fn suggestion_for(id: &str) -> Value {
    buttons(&[id]).run("suggest dump.json --json").exits(0).json()["suggestions"][0].take()
}

#[test]
fn suggest_and_import_split_an_id_alike_and_import_keeps_to_ascii() {
    for (id, suggested, imported) in [
        ("btnSave", "btn_save", "btn_save"),
        ("PART_URLField", "part_url_field", "part_url_field"),
        ("btnOKDialog", "btn_ok_dialog", "btn_ok_dialog"),
        ("num5Button", "num5_button", "num5_button"),
        ("CommandButton_6", "command_button_6", "command_button_6"),
        ("UIGroupHeader", "ui_group_header", "ui_group_header"),
        ("sizeA4Paper", "size_a4_paper", "size_a4_paper"),
        ("größeWählen", "größe_wählen", "gr_e_w_hlen"),
        ("保存", "保存", "run_element"),
        ("订单_提交按钮", "订单_提交按钮", "run_element"),
    ] {
        assert_eq!(suggestion_for(id)["selector_id"], suggested);
        let code = format!(
            "class Page {{ void Run(WindowsDriver s) {{ var {id} = s.FindElementByName(\"x\"); }} }}"
        );
        let sandbox = Sandbox::new();
        sandbox.write("Page.cs", code).run("import Page.cs").exits(0);
        let catalog = sandbox.read("uia-selectors.toml");
        assert!(catalog.contains(&format!("id = \"{imported}\"")), "{catalog}");
    }
}

#[test]
fn a_poor_id_gives_no_name() {
    for (reason, ids) in [
        ("mostly digits", "1148 a123 甲12345"),
        ("too short", "ok 确"),
        ("generic", "button report textBox1 ListItem toolStrip1 cmd2 按钮 按钮2"),
    ] {
        for id in ids.split(' ') {
            let expected = format!("its id is {reason}, and no ancestor gives a name");
            assert_eq!(suggestion_for(id)["gates"][0]["reason"], expected, "{id}");
        }
    }
}

fn is_hidden(id: &str, name: &str) -> bool {
    let sandbox = Sandbox::new();
    sandbox.write("dump.json", with(button(id, ""), "name", name).to_string());
    sandbox.run("tree dump.json").exits(0).stdout.contains("<hidden:")
}

#[test]
fn an_id_that_repeats_a_word_of_its_name_is_hidden() {
    assert!(is_hidden("chat_Ingrid Holm", "Ingrid Holm\n09:41"));
    assert!(is_hidden("acct-40417", "Account 40417"));
    assert!(is_hidden("item林小雨", "林小雨在线"));
    assert!(is_hidden("会话林小雨", "林小雨 10:02"));
}

#[test]
fn common_words_another_letter_case_and_camel_case_hide_nothing() {
    assert!(!is_hidden("Close", "Close"));
    assert!(!is_hidden("btn_ledger", "Ledger"));
    assert!(!is_hidden("btnLedger", "Ledger"));
    assert!(!is_hidden("Row_12", "Row 12"));
    assert!(!is_hidden("Led", "Ledger"));
    assert!(!is_hidden("保存按钮", "保存"));
}

#[test]
fn paths_files_and_addresses_are_hidden_and_object_paths_are_not() {
    for id in [
        r"C:\Users\ingrid\app",
        "/home/ingrid",
        "https://example.test",
        "tab_Budget.xlsx",
        "link_www.example.de",
        "example.co.uk",
        "t_202 - 555 - 0143",
        "SCAN.PDF",
        "ingrid@example.test",
        "ingrid_x0040_example.test",
        "tel%2B1%20202%20555%200143",
        "file-icon taxes-name-dir-icon",
    ] {
        assert!(is_hidden(id, ""), "{id}");
    }
    for id in ["Main.central.btnRun", "Main.Log", "Windows.UI.Input", "Yes/No", "a-b"] {
        assert!(!is_hidden(id, ""), "{id}");
    }
}

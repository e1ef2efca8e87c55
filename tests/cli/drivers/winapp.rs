//! The winapp CLI: an id first, and then any part of a Name or of an id.

use serde_json::Value;

use super::{assert_answers, assert_answers_in};
use crate::sandbox::Sandbox;
use crate::screen::{codes, query};
use crate::trees::{button, element, window, with};

fn winapp(selector: &str) -> String {
    format!("dialect = 'winapp'; {}", query(selector))
}

#[test]
fn selectors_and_filters() {
    assert_answers(
        "winapp",
        &[
            ("street", "matched root/0/1"),
            ("ok", "ambiguous root/0/2 root/2"),
            ("CANCEL", "matched root/1/0"),
            ("canc", "matched root/1/0 quirk"),
            ("Editor", "unmatched"),
            ("ok --root left", "matched root/0/2"),
            ("--root=main 'help'", "matched root/3"),
            ("left --root left", "unmatched"),
            ("street --root ok", "ambiguous"),
            ("Street --type textblock", "matched root/0/0"),
            ("--type Edit --class-name textbox", "matched root/0/1"),
            ("btn-zqcanary-3fa2", "undecidable"),
        ],
    );
}

#[test]
fn of_several_it_takes_the_whole_name_and_then_the_invokable_one() {
    let control = |kind, name, is_invokable| {
        with(element(kind, "", name, vec![]), "is_invokable", Value::Bool(is_invokable))
    };
    let dump = window(vec![
        control("Text", "Welcome to Mail", false),
        control("Text", "Mail", false),
        control("Group", "Theme", false),
        control("Button", "Theme", true),
    ]);
    let sandbox = Sandbox::new();
    sandbox.write("dump.json", dump.to_string());
    let cases = [
        ("mail zqcanary", "matched root/1"),
        ("Theme Zqcanary", "matched root/3"),
        ("Mail", "ambiguous root/0 root/1 quirk"),
    ];
    assert_answers_in(&sandbox, "winapp", &cases);

    // The answers survive redaction.
    sandbox.run("redact dump.json --out safe.json").exits(0);
    sandbox.write("dump.json", sandbox.read("safe.json"));
    assert_answers_in(&sandbox, "winapp", &cases);

    // Without the flag, a dump cannot tell which of the two it takes.
    sandbox.write("dump.json", window(vec![button("", "Theme"), button("", "Theme")]).to_string());
    assert_answers_in(&sandbox, "winapp", &[("Theme Zqcanary", "undecidable")]);
}

#[test]
fn a_slug_and_a_name_are_warned_of() {
    let sandbox = Sandbox::with("Window\n Button #btnGo \"Zqcanary\"", &[]);
    let bodies = ["btnGo", "Zqcanary", "btn-zqcanary-3fa2"].map(winapp);
    let results = sandbox.results("--dump dump.json", &bodies);
    assert_eq!(
        results.iter().map(codes).collect::<Vec<_>>(),
        ["", "text-dependent", "generated-id"]
    );
}

#[test]
fn parts_of_other_ids_on_another_screen_raise_no_alarm() {
    let sandbox = Sandbox::with("Window\n Edit #txtFind", &[("find", &winapp("txtFind"))]);
    sandbox.screen("other.json", "Window\n Edit #txtFindWhat\n Edit #txtFindWhere");
    sandbox.run("--dump dump.json other.json --strict --deny driver-quirk").exits(0);
    sandbox.run("--dump other.json --strict").exits(5);
}

#[test]
fn the_gate_sees_through_matches_by_chance() {
    let entries = [("form", winapp("pnlForm")), ("save", winapp("btnSave") + "; within = 'form'")];
    let sandbox = Sandbox::new();
    sandbox.catalog(&entries.each_ref().map(|(id, body)| (*id, body.as_str())));
    let editor =
        "Window #editor\n Pane #pnlForm\n  Button #btnSave\n  Button #btnSaveAs\n  Edit #a";
    sandbox.screen("dumps/editor.json", editor);
    sandbox.screen("dumps/list.json", "Window #list\n Pane #pnlForm\n  Button #btnSave");
    sandbox
        .screen("dumps/split.json", "Window #split\n Pane #pnlFormLeft\n Pane #pnlFormRight \"a\"");
    for name in ["editor", "list", "split"] {
        let path = format!("dumps/{name}.json");
        let with_flag =
            sandbox.read(&path).replace("\"is_enabled\"", "\"is_invokable\":true,\"is_enabled\"");
        sandbox.write(&path, with_flag);
    }
    sandbox.run("accept --dump dumps").exits(0);
    let gate = "--baseline uia-baseline --strict --deny driver-quirk";
    sandbox.run(&format!("--dump dumps {gate}")).exits(0);
    sandbox.run(&format!("--dump dumps/split.json {gate} --partial")).exits(0);

    // The driver would now click Save As.
    sandbox.screen("dumps/editor.json", &editor.replace("  Button #btnSave\n", ""));
    sandbox.run(&format!("--dump dumps {gate}")).exits(2);
}

#[test]
fn repair_carries_a_new_id_into_the_selector_and_its_root() {
    let page = |pane, id| {
        format!("Window #main\n Pane #{pane}\n  Button #{id} \"Zqcanary\"\n  Edit #txtTo")
    };
    let entries =
        [("send", winapp("btnSend --type Button")), ("to", winapp("txtTo --root pnlDraft"))];
    let entries = entries.each_ref().map(|(id, body)| (*id, body.as_str()));
    let sandbox = Sandbox::with(&page("pnlDraft", "btnSend"), &entries);
    sandbox.screen("new.json", &page("draftPanel", "sendButton"));
    sandbox.run("repair --from dump.json --to new.json --write").exits(0);
    let catalog = sandbox.read("uia-selectors.toml");
    assert!(catalog.contains("\"sendButton --type Button\""), "{catalog}");
    assert!(catalog.contains("\"txtTo --root draftPanel\""), "{catalog}");
}

#[test]
fn a_malformed_query_is_refused_without_being_quoted() {
    let sandbox = Sandbox::with("Window", &[]);
    for selector in [
        "Zqcanary -a app",
        "Zqcanary --json",
        "'Zqcanary",
        "Zqcanary --type Knob",
        "--root Zqcanary",
        "x --root",
    ] {
        sandbox.catalog(&[("bad", &winapp(selector))]).run("--dump dump.json --strict").exits(4);
    }
}

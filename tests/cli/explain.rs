//! Why a selector fails.

use insta::assert_snapshot;

use crate::sandbox::Sandbox;
use crate::screen::query;

const APP: &str = "
    Window #main
      Group #keys
        Button #cosButton
        Button #num8Button
        SplitButton #btnPrint
        Button #btnSaveV2
        Pane
          Button #btnUndo
      Group #side
        Button #btnFind \"Zqcanary\u{200E} 2031\"
        Button #zq7 \"Zqcanary  Export\"
        Text #badge raw
        Text #notice offscreen
";

#[test]
fn the_first_near_miss_names_the_change() {
    let in_keys =
        |id: &str| query(&format!("//Group[@AutomationId='keys']/Button[@AutomationId='{id}']"));
    let cases = [
        (in_keys("btnSave"), "renamed", "root/0/3"),
        (in_keys("BtnSaveV2"), "letter-case", "root/0/3"),
        (in_keys("btnPrint"), "retyped", "root/0/2"),
        (in_keys("btnUndo"), "wrapped", "root/0/4/0"),
        (in_keys("btnFind"), "moved", "root/1/0"),
        (query("/Window/Button[@AutomationId='btnFind']"), "moved", "root/1/0"),
        (query("//Button[text()='Zqcanary']"), "driver-quirk", ""),
        (query("//Button[@Name=Zqcanary]"), "driver-quirk", ""),
        (in_keys("cscButton"), "removed", ""),
        (in_keys("num7Button"), "removed", ""),
        (query("//*[@Name='Zqcanary 2031']"), "invisible-character", "root/1/0"),
        (query("//*[contains(@Name, 'canary Export')]"), "white-space", "root/1/1"),
        (query("//*[@Name='Zqcanary  Export' and @AutomationId='export']"), "renamed", "root/1/1"),
        (query("//*[@AutomationId='panel']/*[@AutomationId='btnFind']"), "renamed", "root/1"),
        (query("//Button[@Name='btnFind']"), "id-as-name", "root/1/0"),
        (query("//Text[@AutomationId='badge']"), "outside-control-view", "root/1/2"),
        (query("//Group/Button[9]"), "position", "root/1/1"),
        (
            "dialect = 'pywinauto'; query = 'child_window(auto_id=\"notice\")'".into(),
            "offscreen",
            "root/1/3",
        ),
    ];
    let sandbox = Sandbox::with(APP, &[]);
    for (body, cause, path) in cases {
        let diagnosis = &sandbox.results("--dump dump.json", &[&body])[0]["diagnosis"];
        let first = diagnosis["near_misses"][0]["element"]["path"].as_str().unwrap_or_default();
        assert_eq!((diagnosis["cause"].as_str().unwrap(), first), (cause, path), "{body}");
    }
}

#[test]
fn an_id_that_another_selector_finds_is_no_rename() {
    let [missing, holding] =
        ["btnSave", "btnSaveV2"].map(|id| format!("required = {{ automation_id = '{id}' }}"));
    let results = Sandbox::with(APP, &[]).results("--dump dump.json", &[missing, holding]);
    assert_eq!(results[0]["diagnosis"]["cause"], "removed");
}

#[test]
fn steps_count_survivors_and_mark_the_failing_condition() {
    let entries = [
        ("steps", &*query("//Group/Button[@IsEnabled='True' and @Name='Zqcanary 2031']/..")),
        ("recorded", &*query("/Pane[@ClassName='#32769'][@Name='Desktop 1']/Window/Group[1]")),
        (
            "fork",
            "dialect = 'pywinauto'; query = 'child_window(control_type=\"Group\").child_window(auto_id=\"zq7\")'",
        ),
    ];
    assert_snapshot!(Sandbox::with(APP, &entries).run("--dump dump.json"));
}

#[test]
fn twins_are_told_apart_by_what_differs() {
    for (twins, expected) in [
        ("Edit #a\n Edit #b", "they differ in their id"),
        ("Edit .A\n Edit .B offscreen", "they differ in their class, visibility"),
        ("Pane #a\n  Edit\n Pane #b\n  Edit", "they differ in an ancestor's id"),
        ("Edit \"Zqcanary a\"\n Edit \"Zqcanary b\"", "only their text tells them apart"),
        ("Edit\n Edit", "nothing in the dump tells them apart but their position"),
    ] {
        let results = Sandbox::with(&format!("Window\n {twins}"), &[])
            .results("--dump dump.json", &[query("//Edit")]);
        assert_eq!(results[0]["diagnosis"]["help"][0], expected);
    }
}

#[test]
fn a_name_that_only_looks_the_same_is_told_from_another_name() {
    for (name, test, cause) in [
        ("Saved", "@Name='Save'", "removed"),
        ("ÜBER", "@Name='über'", "letter-case"),
        ("Go to MAY 5", "contains(@Name, 'May')", "letter-case"),
        ("Save  as ", "@Name='Save as'", "white-space"),
        ("Save\u{A0}as", "@Name='Save as'", "invisible-character"),
        ("Save", "@Name='\u{200E}Save'", "invisible-character"),
    ] {
        let results = Sandbox::with(&format!("Window\n Button \"{name}\""), &[])
            .results("--dump dump.json", &[query(&format!("//*[{test}]"))]);
        assert_eq!(results[0]["diagnosis"]["cause"], cause, "{name}");
    }
}

//! Why a selector fails.

use insta::assert_snapshot;

use crate::sandbox::Sandbox;
use crate::screen::{query, screen};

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
        ("Edit\n Pane\n  Edit", "they differ in their depth"),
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
        ("Save (2)", "@Name='Save'", "longer-name"),
        ("Do Save now", "starts-with(@Name, 'Save')", "longer-name"),
        ("保存全部", "@Name='保存'", "longer-name"),
        ("Save is what one does to keep things", "@Name='Save'", "removed"),
        ("OK to go", "@Name='OK'", "removed"),
        ("Untitled - Notes", "@Name='* - Notes'", "wildcard"),
        ("Untitled - Notes", "@Name='.*Notes'", "wildcard"),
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

const OFFICE: &str = r#"
    Window #main "Zqcanary books of the year before last"
      Pane #nav
        Text "Zqcanary Taxes"
        Hyperlink "Zqcanary Help"
        Group
          Button #btnRun "Zqcanary (daily)"
      Window #dlgExport "Zqcanary Export"
        Button "Zqcanary"
        Slider offscreen
        Edit
        Image .WindowsForms10.EDIT.app.0.2_r6
"#;

/// Each case gives the cause, the part under the carets, and a word of the advice.
#[test]
fn a_query_that_is_at_fault_is_told_what_to_write() {
    let cases = [
        (
            "pywinauto",
            "child_window(title_re='Zqcanary (daily)')",
            "unescaped",
            "title_re=",
            "re.escape",
        ),
        ("pywinauto", "child_window(title_re='Taxes')", "longer-name", "title_re=", ".*"),
        (
            "pywinauto",
            "child_window(title='ZqcanaryButton', control_type='Button')",
            "alias",
            "title=",
            "best_match=",
        ),
        ("pywinauto", "child_window(auto_id='Button2')", "alias", "auto_id=", "best_match="),
        (
            "pywinauto",
            "app.window(auto_id='dlgExport')",
            "depth",
            "auto_id=",
            "top_level_only=False",
        ),
        ("pywinauto", "app['Zqcanary Export']", "depth", "[", "top_level_only=False"),
        (
            "pywinauto",
            "child_window(title='Zqcanary books of the year before last')",
            "start-element",
            "title=",
            "leave that step out",
        ),
        (
            "pywinauto",
            "child_window(auto_id='nav').child_window(auto_id='nav')",
            "start-element",
            "auto_id=",
            "leave that step out",
        ),
        ("pywinauto", "app.window(title='Zqcanary Taxes')", "removed", "title=", ""),
        (
            "pywinauto",
            "child_window(best_match='Slider', control_type='Slider')",
            "offscreen",
            "",
            "visible_only=False",
        ),
        (
            "pywinauto",
            "child_window(class_name='WindowsForms10.EDIT.app.0.1_r9')",
            "changed-property",
            "class_name=",
            "",
        ),
        ("pywinauto", "child_window(title='Edit')", "removed", "title=", ""),
        ("pywinauto", "descendants(control_type='Tree')", "removed", "descendants", ""),
        (
            "flaui",
            "FindAllChildren(cf => cf.ByAutomationId(\"btnRun\"))",
            "depth",
            "ByAutomationId",
            "FindAllDescendants",
        ),
        (
            "flaui",
            "//Window[@AutomationId='main']//Button",
            "start-element",
            "@AutomationId",
            "leave that step out",
        ),
        (
            "uiautomation",
            "MenuItemControl(Name='Zqcanary Taxes')",
            "removed",
            "MenuItemControl",
            "",
        ),
        ("uiautomation", "ButtonControl(Name='Zqcanary Help')", "retyped", "ButtonControl", ""),
        (
            "winappdriver",
            "//*[@Name='Zqcanary (weekly)'][@AutomationId='btnRun']",
            "changed-property",
            "@Name",
            "",
        ),
        (
            "winappdriver",
            "//*[@ClassName='Wide'][@AutomationId='btnRun']",
            "changed-property",
            "@ClassName",
            "",
        ),
        ("winappdriver", "//Pane/TextBox", "unknown-type", "TextBox", "`Edit`"),
    ];
    let mut dump = screen(OFFICE);
    place_everything(&mut dump);
    let sandbox = Sandbox::new();
    sandbox.write("dump.json", dump.to_string());
    let bodies =
        cases.map(|(dialect, written, ..)| format!("dialect = '{dialect}'; {}", query(written)));
    let results = sandbox.results("--dump dump.json", &bodies);
    for ((_, written, cause, culprit, advice), result) in cases.iter().zip(&results) {
        let diagnosis = &result["diagnosis"];
        assert_eq!(diagnosis["cause"], *cause, "{written}");
        assert!(
            diagnosis["culprit"]["condition"].as_str().unwrap().starts_with(culprit),
            "{written}: {diagnosis}"
        );
        assert!(diagnosis["help"].to_string().contains(advice), "{written}: {diagnosis}");
    }
}

/// pywinauto's names for controls depend on where they lie.
fn place_everything(element: &mut serde_json::Value) {
    element["bounds"] = serde_json::json!([0, 0, 10, 10]);
    for child in element["children"].as_array_mut().unwrap() {
        place_everything(child);
    }
}

#[test]
fn a_longer_name_that_another_selector_finds_is_no_near_miss() {
    let sandbox = Sandbox::with("Window\n Button \"Zqcanary as\"", &[]);
    let bodies = ["Zqcanary", "Zqcanary as"].map(|name| query(&format!("//*[@Name='{name}']")));
    assert_eq!(sandbox.results("--dump dump.json", &bodies)[0]["diagnosis"]["cause"], "removed");
}

#[test]
fn a_namesake_is_listed_and_leaves_the_selector_not_seen() {
    let results = Sandbox::with(OFFICE, &[])
        .results("--dump dump.json", &[query("//MenuItem[@Name='Zqcanary Taxes']")]);
    assert_eq!(results[0]["diagnosis"]["near_misses"][0]["cause"], "namesake");
    assert_eq!(results[0]["not_seen"], true);
}

#[test]
fn of_several_dumps_the_closest_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.screen("a.json", "Window\n List").screen("b.json", "Window\n List\n  ListItem");
    sandbox.screen("c.json", "Window\n List\n  ListItem\n  ListItem");
    let bodies = [query("//ListItem") + "; expect = 3", query("//List/ListItem[3]")];
    for result in sandbox.results("--dump a.json b.json c.json", &bodies) {
        assert_eq!(result["diagnosis"]["dump"], "c.json");
    }
}

#[test]
fn twins_that_differ_in_their_help_text_say_so() {
    let mut dump = screen("Window\n Button\n Button");
    dump["children"][1]["help_text"] = "Zqcanary".into();
    let sandbox = Sandbox::new();
    let results = sandbox
        .write("dump.json", dump.to_string())
        .results("--dump dump.json", &[query("//Button")]);
    assert_eq!(results[0]["diagnosis"]["help"][0], "they differ in HelpText");
}

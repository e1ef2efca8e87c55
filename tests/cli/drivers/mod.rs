//! Each dialect answers as its driver does.

mod flaui;
mod novawindows;
mod pywinauto;
mod winapp;

use crate::sandbox::Sandbox;
use crate::screen::{codes, paths, query};
use crate::trees::{button, pane, window, with};

const FORM: &str = r#"
    Window #main .Frame "Editor"
      Pane #left
        Text "Street"
        Edit #street .TextBox
        Button #ok "OK"
      Pane raw
        Button #cancel "Cancel" disabled
      Button #ok "OK"
      Button #help "Help" offscreen
"#;

/// Each case is a query, any further keys after `;`, and its status, paths and `driver-quirk`.
#[track_caller]
fn assert_answers(dialect: &str, cases: &[(&str, &str)]) {
    assert_answers_in(&Sandbox::with(FORM, &[]), dialect, cases);
}

/// On the sandbox's `dump.json`.
#[track_caller]
fn assert_answers_in(sandbox: &Sandbox, dialect: &str, cases: &[(&str, &str)]) {
    let body = |(case, _): &(&str, &str)| {
        let (written, keys) = case.split_once(" ; ").unwrap_or((case, ""));
        format!("dialect = '{dialect}'; {}; {keys}", query(written))
    };
    let scope = "required = { automation_id = 'left' }".to_owned();
    let bodies: Vec<String> = std::iter::once(scope).chain(cases.iter().map(body)).collect();
    let results = sandbox.results("--dump dump.json", &bodies);
    let mut wrong = Vec::new();
    for ((case, expected), result) in cases.iter().zip(&results[1..]) {
        let quirk = if codes(result).contains("driver-quirk") { "quirk" } else { "" };
        let answer = format!("{} {} {quirk}", result["status"].as_str().unwrap(), paths(result));
        let answer = answer.split_whitespace().collect::<Vec<_>>().join(" ");
        if answer != *expected {
            wrong.push(format!("{case}: {answer}, and not {expected}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn winappdriver() {
    assert_answers(
        "winappdriver",
        &[
            ("//Window", "matched root"),
            ("/Window/Button[1]", "matched root/1/0"),
            ("//Button[@IsEnabled='False']", "matched root/1/0"),
            ("//Button[@IsEnabled='false']", "unmatched quirk"),
            ("//*[@ControlType='Edit']", "unmatched quirk"),
            ("//Edit[@IsSelected='True']", "undecidable"),
            ("//Edit[@Value='7']", "unmatched quirk"),
            ("//*[contains(@Value, 'x')]", "unmatched quirk"),
            ("//Slider[@Value='7']", "unmatched"),
            ("*/Edit ; within = 's0'", "matched root/0/1"),
            ("./Edit ; within = 's0'", "unmatched quirk"),
            ("//Edit/../../* ; within = 's0'", "matched root/0"),
            (
                "/Pane[@ClassName='#32769'][@Name='Bureau 1']/Window ; start = 'desktop'",
                "matched root",
            ),
            ("//*[@Name='Editor']/.. ; start = 'desktop'", "undecidable"),
            ("left ; using = 'accessibility id'; within = 's0'", "matched root/0"),
            ("OK ; using = 'name'", "ambiguous root/0/2 root/2"),
            ("edit ; using = 'tag name'", "unmatched"),
            ("street ; using = 'id'", "unmatched quirk"),
            ("42.1234.5 ; using = 'id'", "undecidable"),
        ],
    );
}

#[test]
fn uiautomation() {
    assert_answers(
        "uiautomation",
        &[
            ("ButtonControl(Name='OK')", "ambiguous root/0/2 root/2"),
            ("ButtonControl(Name='OK', foundIndex=2)", "matched root/2"),
            ("ButtonControl(searchDepth=1, SubName='el')", "matched root/3"),
            ("Control(Depth=2, RegexName=r'C\\w+$')", "matched root/1/0"),
            ("PaneControl().ButtonControl(Name='Cancel')", "unmatched"),
            ("EditControl(name='Zqcanary')", "matched root/0/1 quirk"),
            ("auto.WindowControl(searchDepth=1, ClassName='Frame')", "matched root"),
            ("TextControl().GetNextSiblingControl()", "matched root/0/1"),
            ("GetChildren()[1].GetFirstChildControl()", "matched root/1/0"),
            ("EditControl(Compare=is_mine)", "undecidable"),
        ],
    );
}

#[test]
fn a_search_of_the_raw_view_proves_nothing_absent_in_a_page_source() {
    let sandbox = Sandbox::new();
    sandbox.copy("formats/page-source.xml", "dump.xml");
    let answer = sandbox.run("query dump.xml SliderControl() --dialect uiautomation --json").json();
    assert_eq!(answer["diagnosis"]["cause"], "control-view-only");
}

#[test]
fn a_flat_list_decides_only_what_needs_no_structure() {
    let sandbox = Sandbox::new();
    let items = vec![window(vec![]), pane("tools", vec![]), button("save", "")];
    let mut items = serde_json::Value::from(items);
    for item in items.as_array_mut().unwrap() {
        item.as_object_mut().unwrap().remove("children");
    }
    sandbox.write("dump.json", serde_json::json!({"elements": items}).to_string());
    assert_answers_in(
        &sandbox,
        "winappdriver",
        &[
            ("//Button[@AutomationId='save']", "matched root/2"),
            ("//Pane/Button[@AutomationId='save']", "undecidable"),
            ("//Button[not(ancestor::Pane)]", "undecidable root/2"),
            ("(//Button)[1]", "undecidable root/2"),
            ("//Pane/Button[@AutomationId='open']", "unmatched"),
        ],
    );
}

#[test]
fn an_unknown_scope_raises_no_false_alarm() {
    let results = Sandbox::with(FORM, &[]).results(
        "--dump dump.json",
        &[
            "using = 'name'; query = 'OK'; scope = 'unknown'",
            "dialect = 'flaui'; query = '/Edit'; scope = 'unknown'",
            "dialect = 'flaui'; query = '/Slider'; scope = 'unknown'",
        ],
    );
    assert_eq!(
        results.iter().map(|r| &r["status"]).collect::<Vec<_>>(),
        ["matched", "undecidable", "unmatched"]
    );
    assert!(codes(&results[0]).contains("unknown-scope"));
}

/// The exit code of a strict check that a Name matches a pattern.
fn title_re(pattern: &str, name: &str) -> i32 {
    let body = query(&format!("child_window(title_re=r'{pattern}')"));
    let sandbox = Sandbox::new();
    sandbox.write("dump.json", window(vec![with(button("", ""), "name", name)]).to_string());
    sandbox.catalog(&[("one", &format!("dialect = 'pywinauto'; {body}"))]);
    sandbox.run("--dump dump.json --strict").code
}

#[test]
fn a_regular_expression_matches_as_in_python() {
    for (pattern, name, matches) in [
        ("Save", "Save As", true),
        ("As", "Save As", false),
        ("a|As", "Save As", false),
        ("Save$", "Save\n", true),
        (r"Save\Z", "Save\n", false),
        (".*two", "one\ntwo", false),
        ("(?is).*TWO", "one\ntwo", true),
        (r"\<a\>", "<a>", true),
        ("[[]x[a&&b]", "[x&", true),
        ("[]]", "]", true),
        (r"(?P<w>\w)(?P=w)", "öö", true),
    ] {
        assert_eq!(title_re(pattern, name), if matches { 0 } else { 2 }, "{pattern}");
    }
}

#[test]
fn a_regular_expression_that_python_refuses_makes_the_catalog_invalid() {
    // The last is two strings, since a raw one cannot end in a backslash.
    for pattern in ["(", "a)|(b", "[a", "*a", r"\p{L}", r"C:\Program", r"a' '\\"] {
        assert_eq!(title_re(pattern, ""), 4, "{pattern}");
    }
}

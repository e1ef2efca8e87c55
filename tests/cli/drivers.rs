//! Each dialect answers as its driver does.

use crate::sandbox::Sandbox;
use crate::screen::{codes, paths, query};
use crate::trees::{button, window, with};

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
    let body = |(case, _): &(&str, &str)| {
        let (written, keys) = case.split_once(" ; ").unwrap_or((case, ""));
        format!("dialect = '{dialect}'; {}; {keys}", query(written))
    };
    let scope = "required = { automation_id = 'left' }".to_owned();
    let bodies: Vec<String> = std::iter::once(scope).chain(cases.iter().map(body)).collect();
    let results = Sandbox::with(FORM, &[]).results("--dump dump.json", &bodies);
    for ((case, expected), result) in cases.iter().zip(&results[1..]) {
        let quirk = if codes(result).contains("driver-quirk") { "quirk" } else { "" };
        let answer = format!("{} {} {quirk}", result["status"].as_str().unwrap(), paths(result));
        assert_eq!(answer.split_whitespace().collect::<Vec<_>>().join(" "), *expected, "{case}");
    }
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
            ("//Edit[@Value='x']", "unmatched"),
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
fn novawindows() {
    assert_answers(
        "novawindows",
        &[
            ("/window/PANE[@automationid='left']", "matched root/0"),
            ("//Window", "unmatched"),
            ("//Button[@Name='OK']", "ambiguous root/2 root/0/2"),
            ("//Button[@Name='Help'] ; within = 's0'", "matched root/3 quirk"),
            ("../Button[@Name='Help'] ; within = 's0'", "matched root/3"),
            ("//Edit[1]", "matched root/0/1 quirk"),
            ("//Button[1]", "undecidable root/1/0 root/0/2 quirk"),
            ("(//Button)[2]", "undecidable root/1/0 quirk"),
            ("/Window/Button[last()]", "undecidable root/3 quirk"),
            ("//Edit[@Name!='x']", "undecidable root/0/1 quirk"),
            ("//Button[@IsEnabled=false()]", "matched root/1/0"),
            ("//Button[@IsEnabled='False']", "undecidable root/1/0 quirk"),
            ("//*[@Name='Help' or @Name='Nope']", "matched root/3"),
            ("//*[contains(@Name, 'Hel') or contains(@Name, 'Nope')]", "undecidable root/3 quirk"),
            ("//Text/following::Edit", "undecidable root/0/1 quirk"),
            ("main ; using = 'accessibility id'", "unmatched"),
            (".TextBox ; using = 'css selector'", "matched root/0/1"),
            (
                "new PropertyCondition(AutomationElement.NameProperty, \"Help\") ; using = '-windows uiautomation'",
                "matched root/3",
            ),
            (
                "[PropertyCondition]::new([AutomationElement]::NameProperty, 'Help') ; using = '-windows uiautomation'",
                "matched root/3",
            ),
        ],
    );
}

#[test]
fn flaui() {
    assert_answers(
        "flaui",
        &[
            ("//Window", "unmatched"),
            ("/Pane/Edit", "matched root/0/1"),
            ("/Pane/..", "matched root"),
            ("//Edit/@Name", "matched root/0/1"),
            ("//Button[@IsEnabled='false']", "matched root/1/0"),
            ("//Edit[@FrameworkId='WPF']", "unmatched quirk"),
            ("FindFirstDescendant(\"street\")", "matched root/0/1"),
            ("window.FindFirstChild(x => x.ByName(\"OK\")).AsButton()", "matched root/2"),
            (
                "FindFirstDescendant(cf => cf.ByControlType(ControlType.Button).And(cf.ByName(\"OK\").Or(cf.ByText(\"Help\")).Not()))",
                "matched root/1/0",
            ),
            (
                "FindFirstDescendant(cf => cf.ByName(\"ELP\", PropertyConditionFlags.MatchSubstring | PropertyConditionFlags.IgnoreCase))",
                "matched root/3",
            ),
            ("FindAllChildren(cf => cf.ByFrameworkType(FrameworkType.Wpf))[1]", "matched root/1/0"),
            ("FindFirstNested(cf.ByAutomationId(\"left\"), cf.ByName(\"OK\"))", "matched root/0/2"),
            ("FindChildAt(0).FindChildAt(1).Parent", "matched root/0"),
            ("FindFirstChild(cf => cf.ByName(expected))", "undecidable"),
            ("#\\73 treet ; using = 'css selector'", "matched root/0/1"),
            ("anc ; using = 'partial link text'", "matched root/1/0"),
        ],
    );
}

#[test]
fn pywinauto() {
    assert_answers(
        "pywinauto",
        &[
            ("child_window(title='Editor', control_type='Window')", "unmatched"),
            ("app.window(title_re='Edi').child_window(auto_id='street')", "matched root/0/1"),
            ("child_window(auto_id='help')", "unmatched"),
            ("child_window(auto_id='help').exists()", "matched root/3"),
            ("by(name='Help')", "matched root/3"),
            ("by(auto_id='ok', found_index=-1)", "matched root/2"),
            ("child_window(auto_id='ok', found_index=-1)", "unmatched quirk"),
            ("child_window(auto_id='ok', depth=1)", "matched root/2"),
            ("child_window(auto_id='ok').child_window(control_type='Text')", "ambiguous"),
            (
                "child_window(control_type='Button', auto_id='help', ctrl_index=0)",
                "matched root/0/2 quirk",
            ),
            ("child_window(auto_id=1148)", "unmatched quirk"),
            ("child_window(title='typed', control_type='Edit')", "undecidable"),
            (
                "child_window(control_type='Text', predicate_func=lambda a, b: a.name == 'Zqcanary')",
                "undecidable",
            ),
            ("child_window(handle=0x1234)", "undecidable"),
            ("children(control_type='Button')[-1]", "matched root/3"),
            ("child_window(best_match='Cancle', control_type='Button')", "matched root/1/0"),
            ("child_window(best_match='OK2', control_type='Button')", "matched root/2"),
            ("dlg.ZqcanaryEdit", "undecidable"),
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

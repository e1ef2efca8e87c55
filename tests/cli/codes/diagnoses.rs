//! Causes of failures and of near misses, and the warnings about a group of failures.

use serde_json::Value;

use super::{
    CUT_OFF, Produced, UNMARKED_CODE_PAGE, by_id, check, codes_in_tables, read_page, sample,
    text_at, texts_at, warning_codes, written_in,
};
use crate::app::page;
use crate::sandbox::Sandbox;
use crate::screen::{query, screen};

const APP: &str = "
    Window #main
      Group #tools
        Button #btnSaveV2
        SplitButton #btnPrint
        Button #btnRedo .Wide disabled
        Pane
          Button #btnUndo
      Group #side
        Button #btnFind \"Zqcanary\u{200E} 2031\"
        Button #btnExport \"Zqcanary  Export\"
        Text #badge raw
        Hyperlink \"(Zqcanary)\"
        Text #notice offscreen
      ScrollBar #across
        Thumb #thumb
      ScrollBar #down
        Thumb #thumb
        Button #pageUp
";

#[test]
fn each_documented_cause_is_produced() {
    let mut produced = Produced::default();
    causes_on_one_screen(&mut produced);
    near_misses_that_are_no_cause(&mut produced);
    causes_that_need_more_than_one_selector_or_screen(&mut produced);
    titles_in_pywinauto(&mut produced);
    gaps_in_a_dump(&mut produced);
    groups_of_failures(&mut produced);
    faults_in_the_source(&mut produced);

    produced.assert_equals(&codes_in_tables(&read_page("diagnoses.md")));
}

fn check_app(selectors: &[&str]) -> Value {
    check(screen(APP).to_string(), selectors)
}

fn first_cause(report: &Value) -> [String; 1] {
    [text_at(report, "/selectors/0/diagnosis/cause")]
}

fn causes_on_one_screen(produced: &mut Produced) {
    let cases = [
        ("outside-control-view", query("//Text[@AutomationId='badge']")),
        ("offscreen", written_in("pywinauto", "child_window(auto_id='notice')")),
        ("other-state", query("//*[@AutomationId='btnRedo'][@IsEnabled='True']")),
        ("letter-case", by_id("BtnPrint")),
        ("white-space", query("//*[@Name='Zqcanary Export']")),
        ("invisible-character", query("//*[@Name='Zqcanary 2031']")),
        ("retyped", query("//Button[@AutomationId='btnPrint']")),
        ("depth", written_in("uiautomation", "Control(searchDepth=1, AutomationId='btnFind')")),
        ("wrapped", query("//Group/Button[@AutomationId='btnUndo']")),
        ("id-as-name", query("//Button[@Name='btnFind']")),
        ("longer-name", query("//Button[@Name='Zqcanary']")),
        ("wildcard", by_id("btnRe*")),
        (
            "unescaped",
            written_in(
                "pywinauto",
                "child_window(title_re='(Zqcanary)', control_type='Hyperlink')",
            ),
        ),
        ("start-element", written_in("flaui", "//Window[@AutomationId='main']")),
        ("unknown-type", query("//TextBox")),
        ("renamed", by_id("btnSave")),
        ("moved", query("//*[@AutomationId='tools']/*[@AutomationId='btnFind']")),
        ("changed-property", query("//*[@AutomationId='btnRedo'][@ClassName='Narrow']")),
        ("position", query("//Group/Button[9]")),
        ("removed", query("//Slider")),
        ("starts-at-desktop", query("/Pane[@ClassName='#32769']/Window")),
        ("too-few", query("//Group") + "; expect = 3"),
        ("no-close-name", written_in("pywinauto", "child_window(best_match='qqqqqqqqqq')")),
        ("no-element", query("//Group/@AutomationId")),
        ("driver-quirk", query("//Button[text()='Zqcanary']")),
        ("duplicate", query("//Group")),
        ("present", query("//Pane") + "; expect = 'none'"),
        ("desktop", query("/*") + "; start = 'desktop'"),
        ("missing-screen", query("//Pane") + "; screens = ['login']"),
        ("unknown-scope", query("/Group/Pane") + "; scope = 'unknown'"),
        ("needs-live-app", written_in("pywinauto", "child_window(process=4242)")),
    ];
    for (cause, selector) in cases {
        produced.expect(cause, &first_cause(&check_app(&[&selector])));
    }
}

fn near_misses_that_are_no_cause(produced: &mut Produced) {
    let cases = [
        ("twin", query("//*[@AutomationId='across']/*[@AutomationId='pageUp']")),
        ("namesake", query("//MenuItem[@Name='(Zqcanary)']")),
        ("at-evidence", query("//Slider") + "; evidence = { uia_path = 'root/0/1' }"),
    ];
    for (cause, selector) in cases {
        let report = check_app(&[&selector]);
        let near_misses = &report["selectors"][0]["diagnosis"]["near_misses"];
        produced.expect(cause, &texts_at(near_misses, "/cause"));
        assert_eq!(first_cause(&report), ["removed"]);
    }
}

fn causes_that_need_more_than_one_selector_or_screen(produced: &mut Produced) {
    let report = check_app(&["query = '*'; within = 's1'", "query = '//Slider'"]);
    produced.expect("scope", &first_cause(&report));

    let sandbox = Sandbox::with(APP, &[("pane", "query = '//Pane'; screens = ['login']")]);
    sandbox.screen("login.json", "Window #login");
    produced.expect("other-screen", &first_cause(&sandbox.report("--dump dump.json login.json")));
}

fn titles_in_pywinauto(produced: &mut Produced) {
    let mut dump = screen("Window\n Edit .TextBox \"Zqcanary\"");
    dump["children"][0]["value"] = "".into();
    for (cause, title) in [("title-is-content", "Zqcanary"), ("alias", "Edit")] {
        let selector =
            written_in("pywinauto", &format!("child_window(title='{title}', control_type='Edit')"));
        produced.expect(cause, &first_cause(&check(dump.to_string(), &[&selector])));
    }
}

fn gaps_in_a_dump(produced: &mut Produced) {
    let shortened = sample("uiautomation.txt").replace("\"Zqcanary's first\"", "'Zqcanary st...");
    let long_name = format!("Window\n Text \"{}\"", "a".repeat(40));
    let cases = [
        ("unrecorded", sample("pywinauto.txt").into_bytes(), query("//*[@ClassName='Button']")),
        ("redacted", sample("flat-list.json").into_bytes(), query("//Edit[@Name='Zqcanary 12']")),
        (
            "flat-list",
            br#"[{"control_type": "Pane"}, {"control_type": "Button"}]"#.to_vec(),
            query("//Pane/Button"),
        ),
        ("cut-off", CUT_OFF.into(), query("//Button")),
        ("shortened", shortened.into_bytes(), query("//ListItem[@Name='Zqcanary starts here']")),
        ("unknown-encoding", UNMARKED_CODE_PAGE.into(), query("//Button[@Name='café']")),
        (
            "control-view-only",
            sample("page-source.xml").into_bytes(),
            written_in("uiautomation", "SliderControl()"),
        ),
        (
            "too-costly",
            screen(&long_name).to_string().into_bytes(),
            written_in("pywinauto", r"child_window(title_re=r'(a|aa)+\1(?=b)')"),
        ),
    ];
    for (cause, dump, selector) in cases {
        let report = check(dump, &[&selector]);
        produced.expect(cause, &first_cause(&report));
        assert_eq!(report["selectors"][0]["status"], "undecidable", "{cause}");
    }
}

fn groups_of_failures(produced: &mut Produced) {
    let from_one_file = "query = '//Slider'; source = 'LoginPage.cs:7'";
    produced.expect("uncaptured-screen", &warning_codes(&check_app(&[from_one_file; 3])));

    let by_name = query("//Button[@Name='Speichern']");
    let report = check_app(&[&by_name, &by_name, &by_name, &by_id("btnFind")]);
    produced.expect("other-language", &warning_codes(&report));

    let report = Sandbox::new().screen("dump.json", APP).report("--dump dump.json");
    produced.expect("sample-catalog", &warning_codes(&report));
}

fn faults_in_the_source(produced: &mut Produced) {
    let overridden = "<Button x:Name='pay' AutomationProperties.AutomationId='settle'/>";
    for (cause, before, now) in [
        ("not-in-source", "", ""),
        ("overridden", "", overridden),
        ("removed-from-source", "<Button x:Name='pay'/>", ""),
        ("changed-in-source", "<Button x:Name='pay'/>", "<Button x:Name='settle'/>"),
    ] {
        let sandbox = Sandbox::with(APP, &[("pay", &by_id("pay"))]);
        sandbox.write("app/A.xaml", page(before)).run("accept --app app").exits(0);
        let report = sandbox.write("app/A.xaml", page(now)).report("--app app");
        produced.expect(cause, &first_cause(&report));
    }
}

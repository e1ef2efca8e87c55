//! Warnings about a selector, a run and a dump.

use super::{
    CUT_OFF, Produced, UNMARKED_CODE_PAGE, by_id, check, codes_in_tables, read_page, sample,
    warning_codes, written_in,
};
use crate::app::page;
use crate::sandbox::Sandbox;
use crate::screen::{query, screen};

const APP: &str = "
    Window #main
      Pane #page
        Button #save
        Button #undo disabled
        Button #more offscreen
      Pane #side
";

#[test]
fn each_documented_warning_of_a_selector_is_produced() {
    let cases = [
        ("generated-id", by_id("2492820")),
        ("build-specific-id", by_id("view_1012")),
        ("positional", query("(//Button)[1]")),
        ("absolute-path", query("/Window/Pane/Button[@AutomationId='save']")),
        ("text-dependent", query("//Button[@Name='Zqcanary']")),
        ("offscreen", by_id("more")),
        ("disabled", by_id("undo")),
        ("evidence-moved", by_id("save") + "; evidence = { uia_path = 'root/0/1' }"),
        ("driver-quirk", query("//Button[text()='Zqcanary']")),
        ("hidden-choice", written_in("uiautomation", "PaneControl().Control(AutomationId='save')")),
        ("unknown-scope", query("//Button") + "; scope = 'unknown'"),
        ("missing-screen", by_id("save") + "; screens = ['login']"),
        ("waiver-expired", by_id("gone") + "; waiver = { reason = 'Late', expires = 2020-01-01 }"),
        ("waiver-needless", by_id("save") + "; waiver = { reason = 'Late', expires = 2099-01-01 }"),
    ];
    let mut produced = Produced::default();
    for (code, selector) in cases {
        let report = check(screen(APP).to_string(), &[&selector]);
        produced.expect(code, &warning_codes(&report["selectors"][0]));
    }

    let sandbox = Sandbox::with(APP, &[("first", "query = '(//Button)[1]'")]);
    sandbox.run("--dump dump.json --out-json baseline.json").exits(0);
    sandbox.screen("dump.json", &APP.replace("Button #save", "Button #new\n        Button #save"));
    let report = sandbox.report("--dump dump.json --baseline baseline.json");
    produced.expect("drifted", &warning_codes(&report["selectors"][0]));

    let both = query("//*[@AutomationId='save'][@Name='Zqcanary']");
    let sandbox = Sandbox::with(APP, &[("save", &both)]);
    sandbox.write("app/A.xaml", page("<Button x:Name='save' Content='Zqcanary'/>"));
    sandbox.run("accept --app app").exits(0);
    let report = sandbox.write("app/A.xaml", page("<Button Tag='save'/>")).report("--app app");
    for code in ["no-longer-declared", "name-gone"] {
        produced.expect(code, &warning_codes(&report["selectors"][0]));
    }

    sandbox.write("app/A.xaml", page("<Button x:Name='save'/> <Button x:Name='save'/>"));
    sandbox.run("accept --app app").exits(0);
    let report = sandbox.write("app/A.xaml", page("<Button x:Name='save'/>")).report("--app app");
    produced.expect("id-moved", &warning_codes(&report["selectors"][0]));

    let page = read_page("warnings.md");
    let mut documented = codes_in_tables(&page.replace(section_on_runs(&page), ""));
    documented.extend(page.lines().filter_map(|line| line.strip_prefix("### ")).map(str::to_owned));
    produced.assert_equals(&documented);
}

fn section_on_runs(page: &str) -> &str {
    page.split("\n## ").find(|section| section.starts_with("Warnings of a run")).unwrap()
}

#[test]
fn each_documented_warning_of_a_run_is_produced() {
    let sandbox = Sandbox::with(APP, &[("save", &query("//*[@AutomationId='save']"))]);
    sandbox.screen("more/dump.json", APP).write("more/notes.txt", "No tree here.");
    sandbox.screen("login.json", APP).write("empty.json", r#"{"root": null}"#);
    sandbox.copy("formats/uiautomation.txt", "no-flags.txt");
    sandbox.run("--dump dump.json login.json --out-json baseline.json").exits(0);
    sandbox.screen("deep/dump.json", APP).screen("deep/er/dump.json", APP).write("failed.json", "");
    sandbox.screen("crash.json", "Window #crash\n  Hyperlink #report");
    sandbox.run("accept --dump dump.json --baseline accepted").exits(0);
    let cases = [
        ("skipped-folder", "--dump deep"),
        ("failed-capture", "--dump dump.json failed.json --baseline accepted"),
        ("unknown-screen", "--dump dump.json crash.json --baseline accepted"),
        ("nothing-checked", "--dump crash.json --baseline accepted"),
        ("skipped-file", "--dump more"),
        ("no-root", "--dump empty.json"),
        ("duplicate-screen", "--dump dump.json more/dump.json"),
        ("unused-variable", "--dump dump.json --var row=1"),
        ("presumed-filter", "--dump no-flags.txt"),
        ("missing-screen", "--dump dump.json --baseline baseline.json"),
        ("unparsed-source", "--app app"),
    ];
    sandbox.write("app/A.xaml", "<Page>");
    let mut produced = Produced::default();
    for (code, arguments) in cases {
        sandbox.run(&format!("{arguments} --out-json {code}.json"));
        produced.expect(code, &warning_codes(&sandbox.read_json(&format!("{code}.json"))));
    }
    let page = read_page("warnings.md");
    produced.assert_equals(&codes_in_tables(section_on_runs(&page)));
}

#[test]
fn each_documented_warning_of_a_dump_is_produced() {
    let win32 =
        "Dialog - ''    (L0, T0, R9, B9)\n['Dialog']\nchild_window(class_name=\"#32770\")\n";
    let no_parents = r#"[{"control_type": "Button", "automation_id": "ok"},
                         {"control_type": "Button", "automation_id": "cancel"}]"#;
    let cases: [(&str, Vec<u8>); 5] = [
        ("cut-off", CUT_OFF.into()),
        ("several-captures", sample("uiautomation.txt").repeat(2).into()),
        ("unknown-encoding", UNMARKED_CODE_PAGE.into()),
        ("win32-backend", win32.into()),
        ("flat-list", no_parents.into()),
    ];
    let mut produced = Produced::default();
    for (code, dump) in cases {
        produced.expect(code, &warning_codes(&check(dump, &[&by_id("ok")])));
    }
    produced.assert_equals_tables_of("formats.md");
}

#[test]
fn a_warning_of_a_run_is_annotated_as_run_warning() {
    let sandbox = Sandbox::with(APP, &[("save", &by_id("save"))]);
    let outcome = sandbox.run("--dump dump.json --var row=1 --annotations always").exits(0);
    assert!(outcome.stderr.contains("title=run-warning::unused-variable: "), "{outcome}");
}

//! What passes and fails with `--app`: alone, against a baseline, and beside dumps.

use serde_json::json;

use super::{by_id, page, project, states};
use crate::sandbox::Sandbox;
use crate::screen::query;

const GATE: &str = "--strict --app app --baseline uia-baseline";
const REPORT: &str = "--app app --baseline uia-baseline";
const PAY: &str = r#"<Button x:Name="PayButton" AutomationProperties.AutomationId="btnPay"/>"#;
const BACK: &str = r#"<Button x:Name="btnBack" Content="Zqcanary"/>"#;
const WITH_BOTH: &str = "Window #main\n Button #btnBack\n Button #btnPay";

fn shop() -> Sandbox {
    project(&[("Till.xaml", &page(&format!("{BACK}\n{PAY}")))], &["btnBack", "btnPay"])
}

fn change(sandbox: &Sandbox, from: &str, to: &str) {
    sandbox.write("app/Till.xaml", sandbox.read("app/Till.xaml").replace(from, to));
}

#[test]
fn each_state_has_its_exit_code() {
    for (id, code) in [("btnPay", 0), ("Minimize", 0), ("btnGone", 5), ("PayButton", 2)] {
        let sandbox = shop();
        sandbox.catalog(&[("one", &by_id(id))]).run("--strict --app app").exits(code);
        assert_eq!(sandbox.report("--app app")["selectors"][0]["status"], "undecidable");

        sandbox.run("accept --app app").exits(0);
        sandbox.run(GATE).exits(0);
        sandbox.catalog(&[("one", &(by_id(id) + "; expect = 'optional'"))]);
        sandbox.run("--strict --app app").exits(0);
    }
}

#[test]
fn a_rename_shows_both_ends() {
    let sandbox = shop();
    sandbox.catalog(&[("pay", &(by_id("btnPay") + "; source = 'ui/TillPage.cs:7'"))]);
    sandbox.run("accept --app app").exits(0);
    change(&sandbox, "btnPay", "btnSettle");
    let outputs = "--annotations always --out-sarif r.sarif --out-json r.json";
    insta::assert_snapshot!(sandbox.run(&format!("{GATE} {outputs}")).exits(2));

    let result = &sandbox.read_json("r.sarif")["runs"][0]["results"][0];
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "app/Till.xaml");
    assert_eq!(place["region"]["startLine"], 3);
    assert_eq!(
        sandbox.read_json("r.json")["selectors"][0]["declaration"],
        json!({"state": "missing", "source": "app/Till.xaml:3", "is_fault": true, "new_id": "btnSettle"})
    );
    sandbox.run("verify r.json").exits(0);
}

#[test]
fn an_id_that_was_declared_fails_however_it_goes() {
    let bound = r#"<Button AutomationProperties.AutomationId="{Binding Id}"/>"#;
    let overridden = r#"<Button x:Name="btnPay" AutomationProperties.AutomationId="other"/>"#;
    for baseline in ["accept --app app", "--app app --out-json uia-baseline"] {
        for now in ["", bound, overridden] {
            let sandbox = shop();
            sandbox.run(baseline).exits(0);
            change(&sandbox, PAY, now);
            sandbox.run(GATE).exits(2);
            assert_eq!(sandbox.report(REPORT)["baseline"]["newly_broken"], json!(["s1"]));
        }
    }
}

#[test]
fn harmless_changes_pass_and_leave_the_baseline_alone() {
    let sandbox = shop();
    sandbox.run("accept --app app").exits(0);
    let accepted = sandbox.files_in("uia-baseline");
    change(&sandbox, "<Button", "\n<TextBlock/>\n<Button");
    sandbox.run(GATE).exits(0);
    sandbox.run("accept --app app").exits(0);
    sandbox.run("accept").exits(0);
    assert_eq!(sandbox.files_in("uia-baseline"), accepted);

    change(&sandbox, PAY, "");
    sandbox.write("app/Dialogs/Pay.xaml", page(PAY)).run(GATE).exits(0);
}

#[test]
fn an_id_of_which_the_source_can_no_longer_tell_is_a_warning() {
    let sandbox = shop();
    sandbox.run("accept --app app").exits(0);
    change(&sandbox, PAY, "");
    sandbox.write("app/Pay.cs", r#"class Pay { string Id => "btnPay"; }"#);
    insta::assert_snapshot!(sandbox.run(GATE).exits(0));
    sandbox.run(&format!("{GATE} --deny no-longer-declared")).exits(5);
}

#[test]
fn a_file_that_is_cut_off_fails_nothing_and_loses_no_record() {
    let sandbox = shop();
    sandbox.run("accept --app app").exits(0);
    sandbox.write("app/Till.xaml", "<Page><Butt").run(GATE).exits(0);
    assert_eq!(states(&sandbox.report(REPORT)), ["unknown", "unknown"]);
    sandbox.run("accept --app app").exits(0);
    sandbox.write("app/Till.xaml", page(BACK)).run(GATE).exits(2);
}

#[test]
fn a_toolkits_id_does_not_excuse_a_rename_of_the_apps_own() {
    let markup = page(r#"<Button x:Name="CloseButton" Click="OnClose"/>"#);
    let sandbox = project(&[("Till.xaml", &markup)], &["CloseButton"]);
    sandbox.run("accept --app app").exits(0);
    change(&sandbox, "CloseButton", "btnLeave");
    sandbox.run(GATE).exits(2);
}

#[test]
fn neither_a_caption_nor_a_damaged_namesake_excuses_an_id_that_is_gone() {
    let markup = page(r#"<Button x:Name="Export" Content="Export"/>"#);
    let sandbox = project(&[("Till.xaml", &markup)], &["Export"]);
    sandbox.run("accept --app app").exits(0);
    change(&sandbox, r#"x:Name="Export""#, r#"AutomationProperties.AutomationId="{Binding Id}""#);
    sandbox.write("app/Other/Till.xaml", "<Page").run(GATE).exits(2);
}

#[test]
fn an_id_that_is_a_caption_anywhere_is_not_stored() {
    let code = r#"class Till { void A() { other.Text = "Zqcanary now"; } }"#;
    let markup = page(&format!(r#"{PAY} <Button x:Name="Zqcanary"/>"#));
    let sandbox = project(&[("Till.xaml", &markup), ("Till.cs", code)], &["btnPay"]);
    sandbox.run("accept --app app").exits(0);
    let stored: String = sandbox.files_in("uia-baseline").into_values().collect();
    assert!(stored.contains("PayButton") && !stored.contains("Zqcanary"), "{stored}");
}

#[test]
fn an_id_that_code_now_builds_for_the_same_control_passes() {
    let sandbox = shop();
    sandbox.run("accept --app app").exits(0);
    change(&sandbox, PAY, r#"<Button x:Name="PayButton"/>"#);
    let code = r#"class Till { void A(string kind) { Label(PayButton, "btn" + kind); } }"#;
    sandbox.write("app/Till.xaml.cs", code).run(GATE).exits(0);
}

#[test]
fn two_ids_that_are_swapped_are_a_warning() {
    let [before, after] = [["one", "two"], ["two", "one"]].map(|[first, second]| {
        let between = r#"<Button x:Name="middle"/>"#;
        page(&format!(
            "<Button x:Name='{first}' Click='OnPay'/> {between} <Button x:Name='{second}'/>"
        ))
    });
    let sandbox = project(&[("Till.xaml", &before)], &["one"]);
    sandbox.run("accept --app app").exits(0);
    assert!(sandbox.write("app/Till.xaml", after).run(GATE).exits(0).stderr.contains("id-moved"));
    sandbox.run(&format!("{GATE} --deny id-moved")).exits(5);
}

#[test]
fn a_name_that_is_gone_needs_review() {
    let sandbox = shop();
    sandbox.catalog(&[("back", "using = 'name'; query = 'Zqcanary'")]);
    sandbox.run("accept --app app").exits(0);
    change(&sandbox, "Zqcanary", "Zqcanary again");
    insta::assert_snapshot!(sandbox.run(GATE).exits(5));
    sandbox.write("app/Till.cs", r#"class Till { string Back => "Zqcanary"; }"#).run(GATE).exits(0);
}

#[test]
fn a_baseline_of_source_alone_checks_nothing_without_the_app() {
    let sandbox = shop();
    sandbox.run("accept --app app").exits(0);
    assert!(sandbox.run("--strict").exits(5).stderr.contains("no --app names the source"));
}

#[test]
fn the_source_sorts_what_no_dump_shows() {
    let sandbox = shop();
    sandbox.screen("a.json", "Window #main\n Button #btnBack");
    sandbox.run("--strict --dump a.json").exits(2);
    sandbox.run("--strict --dump a.json --app app").exits(0);

    let ids = ["btnBack", "btnPay", "btnGone", "main"].map(by_id);
    sandbox.catalog(&[("seen", &ids[0]), ("pay", &ids[1]), ("gone", &ids[2]), ("win", &ids[3])]);
    insta::assert_snapshot!(sandbox.run("--strict --dump a.json --app app").exits(5));
    assert_eq!(
        sandbox.report("--dump a.json --app app")["coverage"],
        json!({"guarded_by_dump": 2, "guarded_by_source": 1, "unguarded": 1})
    );
}

#[test]
fn the_source_never_excuses_what_a_screen_refutes() {
    let sandbox = shop();
    sandbox.screen("a.json", WITH_BOTH).run("accept --app app --dump a.json").exits(0);
    sandbox.screen("lost.json", "Window #main\n Button #btnBack");
    sandbox.run(&format!("{GATE} --dump lost.json")).exits(2);

    sandbox.catalog(&[("pay", &query("//Edit[@AutomationId='btnPay']"))]).run(GATE).exits(2);
    sandbox.catalog(&[("pay", &(by_id("btnPay") + "; screens = ['lost']"))]);
    sandbox.run("--strict --app app --dump lost.json").exits(2);
}

#[test]
fn only_a_fresh_dump_overrules_the_source() {
    let sandbox = shop();
    sandbox.screen("a.json", WITH_BOTH).run("accept --app app --dump a.json").exits(0);
    change(&sandbox, PAY, "");
    sandbox.run(GATE).exits(2);
    sandbox.run(&format!("{GATE} --dump a.json")).exits(0);
}

#[test]
fn a_baseline_that_never_saw_the_source_is_pointed_out() {
    let sandbox = shop();
    sandbox.screen("a.json", WITH_BOTH).run("accept --dump a.json").exits(0);
    assert!(sandbox.run(GATE).exits(0).stderr.contains("accepted without --app"));
    sandbox.run("accept --app app").exits(0);
    assert!(!sandbox.run(GATE).exits(0).stderr.contains("accepted without --app"));
    change(&sandbox, PAY, "");
    sandbox.run(GATE).exits(2);
}

#[test]
fn dumps_can_join_a_baseline_of_source_alone() {
    let sandbox = shop();
    sandbox.run("accept --app app").exits(0);
    sandbox.screen("a.json", "Window #main\n Button #btnBack");
    sandbox.run("accept --app app --dump a.json").exits(0);
    sandbox.run(GATE).exits(0);
    sandbox.run(&format!("{GATE} --dump a.json")).exits(0);
}

#[test]
fn reports_with_no_dump_show_the_source_and_no_screens() {
    let sandbox = shop();
    sandbox.run("--app app --out-md r.md --out-html r.html").exits(0);
    let markdown = sandbox.read("r.md");
    assert!(markdown.contains("- Source dump: none"), "{markdown}");
    assert!(markdown.contains("- In the app's source: declared, app/Till.xaml:3"), "{markdown}");
    let html = sandbox.read("r.html");
    assert!(html.contains("declared at app/Till.xaml:3") && !html.contains(">Screens<"));
}

#[test]
fn a_waiver_covers_a_missing_id() {
    let waived = by_id("btnGone") + "; waiver = { reason = 'Next release', expires = 2099-01-01 }";
    shop().catalog(&[("gone", &waived)]).run("--strict --app app").exits(0);
}

#[test]
fn the_level_catalog_shows_declared_ids() {
    let sandbox = shop();
    sandbox.catalog(&[("back", &by_id("btnBack"))]).screen("a.json", WITH_BOTH);
    assert!(!sandbox.run("tree a.json --reveal catalog").stdout.contains("btnPay"));
    for command in ["tree", "suggest"] {
        let shown = sandbox.run(&format!("{command} a.json --reveal catalog --app app")).stdout;
        assert!(shown.contains("btnPay") && !shown.contains("id=main"), "{shown}");
    }
}

#[test]
fn a_stored_baseline_of_source_still_knows_its_controls() {
    let sandbox = Sandbox::new();
    sandbox.copy("stored/baseline-v1-app", ".").copy("demo/app", "app");
    let report = sandbox.report(REPORT);
    assert_eq!(states(&report), ["declared", "missing", "declared"]);
    assert_eq!(report["selectors"][1]["declaration"]["new_id"], "btnExportCsv");
}

//! Warnings, the scores made from them, and waivers.

use insta::assert_snapshot;

use crate::sandbox::Sandbox;
use crate::screen::{catalog, codes, query};

const APP: &str = r#"
    Window #main
      Pane #page
        Button #save "Zqcanary"
        Button #undo disabled
        Button #more offscreen
"#;

#[test]
fn each_warning_and_its_innocent_look_alike() {
    let by_id = |id: &str| format!("required = {{ automation_id = '{id}' }}");
    let mut cases = vec![
        (by_id("2492820"), "generated-id"),
        (by_id("JavaFX87"), "generated-id"),
        (query("//*[@RuntimeId='42.1.2']"), "generated-id"),
        (query("//*[@ClassName='WindowsForms10.EDIT.app.0.2bf8098_r9_ad1']"), "build-specific-id"),
        (query("//*[starts-with(@ClassName, 'WindowsForms10.EDIT')]"), ""),
        (query("(//Button)[1]"), "positional"),
        (query("//*[@AutomationId='save']/ancestor::Pane[1]"), ""),
        (query("/Window/Pane/Button[@AutomationId='save']"), "absolute-path"),
        (query("/Window//Button[@AutomationId='save']"), ""),
        (query("//*[normalize-space(@Name)='Zqcanary']"), "text-dependent"),
        (query("//Pane[@Name='']"), ""),
        (by_id("undo"), "disabled"),
        (query("//Button[@IsEnabled='False']"), ""),
        (by_id("more"), "offscreen"),
        (query("//Button"), ""),
        (by_id("save") + "; evidence = { uia_path = 'root/0/1' }", "evidence-moved"),
        (by_id("save") + "; evidence = { uia_path = 'root/0/0' }", ""),
    ];
    cases.extend(
        ["1", "1148", "59648", "num7Button", "textBox1", "#32770", "Item 57601"]
            .map(|id| (by_id(id), "")),
    );
    let bodies: Vec<&String> = cases.iter().map(|(body, _)| body).collect();
    for ((body, expected), result) in
        cases.iter().zip(Sandbox::with(APP, &[]).results("--dump dump.json", &bodies))
    {
        assert_eq!(codes(&result), *expected, "{body}");
    }
}

#[test]
fn a_score_is_computed_only_where_none_is_given() {
    let results = Sandbox::with(APP, &[]).results(
        "--dump dump.json",
        &[
            "query = '(//Button)[1]'; allow = ['positional']",
            "query = '(//Button)[1]'; stability_score = 99",
        ],
    );
    assert_eq!(
        (&results[0]["stability_score"], &results[1]["stability_score"]),
        (&50.into(), &99.into())
    );
    assert_eq!(
        results[0]["stability_reasons"],
        serde_json::json!(["-35 positional", "-15 no authored AutomationId"])
    );
}

#[test]
fn the_nearest_word_on_a_warning_wins() {
    for (own, flags, of_catalog, code) in [
        ("", "", "", 0),
        ("", "--deny positional", "", 5),
        ("", "", "deny = ['positional']", 5),
        ("", "--allow positional", "deny = ['positional']", 0),
        ("allow = ['positional']", "--deny positional", "", 0),
        ("deny = ['positional']", "--allow positional", "", 5),
    ] {
        let selectors = catalog(&[("first", &format!("query = '(//Button)[1]'; {own}"))]);
        let sandbox = Sandbox::with(APP, &[]);
        sandbox.write("uia-selectors.toml", format!("{selectors}[warnings]\n{of_catalog}"));
        sandbox.run(&format!("--dump dump.json --strict {flags}")).exits(code);
    }
}

#[test]
fn a_waiver_holds_through_its_last_day() {
    let waived = |query: &str, day: &str| {
        format!("query = '{query}'; waiver = {{ reason = 'Redesign', expires = {day} }}")
    };
    let (active, needless) = (waived("//Slider", "2026-07-09"), waived("//Pane", "2026-12-31"));
    let sandbox = Sandbox::with(APP, &[("active", &active), ("needless", &needless)]);
    assert_snapshot!("waived", sandbox.run("--dump dump.json --strict --out-json r.json").exits(0));
    assert_eq!(sandbox.read_json("r.json")["selectors"][0]["status"], "unmatched");

    sandbox.catalog(&[("active", &waived("//Slider", "2026-07-08"))]);
    assert_snapshot!("expired", sandbox.run("--dump dump.json --strict").exits(2));
    sandbox.run("--dump dump.json --strict --baseline r.json").exits(2);
}

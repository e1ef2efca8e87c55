//! Statuses, standings and error codes of a report, its SARIF rules, and the verdicts of `verify`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use super::{Produced, read_page, text_at, texts_at};
use crate::sandbox::Sandbox;
use crate::screen::query;

const APP: &str = "Window #main\n Button #ok \"Zqcanary a\"\n Button #cancel";

/// The values that the report's schema allows at a JSON pointer.
fn allowed_by_schema(pointer: &str) -> BTreeSet<String> {
    let schema: Value = serde_json::from_str(&read_page("schemas/report.schema.json")).unwrap();
    texts_at(&schema.pointer(pointer).unwrap()["enum"], "").into_iter().collect()
}

fn result_of(selector: &str) -> Value {
    Sandbox::with(APP, &[]).results("--dump dump.json", &[selector]).remove(0)
}

#[test]
fn each_documented_status_and_verdict_of_verify_is_produced() {
    let mut produced = Produced::default();
    for (status, selector) in [
        ("matched", "query = '/Window'"),
        ("absent", "query = '//Slider'; expect = 'optional'"),
        ("unmatched", "query = '//Slider'"),
        ("ambiguous", "query = '//Button'"),
        ("unexpected", "query = '//Button'; expect = 'none'"),
        ("undecidable", "query = '//Button[@x > 0]'"),
    ] {
        produced.expect(status, &[text_at(&result_of(selector), "/status")]);
    }
    produced.assert_equals(&allowed_by_schema("/$defs/status"));

    let sandbox = Sandbox::with(APP, &[("ok", &query("//Button[@Name='Zqcanary a']"))]);
    sandbox.report("--dump dump.json");
    produced.expect("same", &verdicts_of_verify(&sandbox, 0));
    sandbox.screen("dump.json", &APP.replace("Zqcanary a", "Zqcanary b"));
    produced.expect("different", &verdicts_of_verify(&sandbox, 5));
    sandbox.screen("dump.json", "Window");
    produced.expect("stale", &verdicts_of_verify(&sandbox, 5));
    fs::remove_file(sandbox.path("dump.json")).unwrap();
    produced.expect("cannot replay", &verdicts_of_verify(&sandbox, 1));
    let mut edited = sandbox.read_json("report.json");
    edited["matched_count"] = 2.into();
    sandbox.write("report.json", edited.to_string());
    produced.expect("unsound", &verdicts_of_verify(&sandbox, 1));

    produced.assert_equals_tables_of("reports.md");
}

/// The word that starts stdout, or those that an error has within its sentence.
#[track_caller]
fn verdicts_of_verify(sandbox: &Sandbox, exit_code: i32) -> Vec<String> {
    let outcome = sandbox.run("verify report.json").exits(exit_code);
    if let Some((verdict, _)) = outcome.stdout.split_once(':') {
        return vec![verdict.to_owned()];
    }
    let errors = ["unsound", "cannot replay"].into_iter();
    errors.filter(|words| outcome.stderr.contains(words)).map(str::to_owned).collect()
}

#[test]
fn each_standing_in_the_schema_is_produced() {
    let mut produced = Produced::default();
    for (standing, selector) in [
        ("passes", "query = '/Window'"),
        ("waived", "query = '//Slider'; waiver = { reason = 'Late', expires = 2099-01-01 }"),
        ("needs-review", "query = '//Button[@x > 0]'"),
        ("too-many", "query = '//Button'"),
        ("too-few", "query = '//Slider'"),
    ] {
        produced.expect(standing, &[text_at(&result_of(selector), "/standing")]);
    }
    let sandbox = Sandbox::with(APP, &[("slider", "query = '//Slider'")]);
    sandbox.run("--dump dump.json --out-json baseline.json").exits(0);
    let report = sandbox.report("--dump dump.json --baseline baseline.json");
    produced.expect("known", &texts_at(&report["selectors"], "/standing"));
    sandbox.screen("slider.json", "Slider").run("accept --dump dump.json slider.json").exits(0);
    let report = sandbox.report("--dump dump.json --baseline uia-baseline --partial");
    produced.expect("not-seen", &texts_at(&report["selectors"], "/standing"));
    produced.assert_equals(&allowed_by_schema("/$defs/selector/properties/standing"));
}

#[test]
fn each_failure_of_a_whole_run_has_its_error_code_and_sarif_rule() {
    let sandbox = Sandbox::with(APP, &[("window", "query = '/Window'")]);
    sandbox.write("empty.json", r#"{"root": null}"#).write("invalid.toml", "version = 0");
    sandbox.screen("login.json", APP);
    sandbox.run("--dump dump.json login.json --out-json baseline.json").exits(0);
    let mut produced = Produced::default();
    for (error_code, rule, arguments) in [
        (Some("NO_ROOT"), "no-root", "--dump empty.json"),
        (Some("INVALID_CATALOG"), "invalid-catalog", "--dump dump.json --catalog invalid.toml"),
        (None, "baseline-screen", "--dump dump.json --baseline baseline.json"),
    ] {
        sandbox.run(&format!("{arguments} --out-json r.json --out-sarif r.sarif"));
        if let Some(code) = error_code {
            produced.expect(code, &[text_at(&sandbox.read_json("r.json"), "/error/code")]);
        }
        let rules = texts_at(&sandbox.read_json("r.sarif")["runs"][0]["results"], "/ruleId");
        assert!(rules.iter().any(|found| found == rule), "{arguments} gives {rules:?}");
    }
    produced.assert_equals(&allowed_by_schema("/properties/error/properties/code"));
}

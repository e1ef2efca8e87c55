//! Provenance, and `verify`.

use sha2::{Digest, Sha256};

use crate::sandbox::Sandbox;
use crate::screen::query;

const APP: &str = "Window #main\n Button #ok \"Zqcanary a\"";

fn saved() -> Sandbox {
    let sandbox = Sandbox::with(APP, &[("ok", &query("//Button[@Name='Zqcanary a']"))]);
    sandbox.run("--dump dump.json --deny positional --out-json r.json").exits(0);
    sandbox
}

#[track_caller]
fn assert_says(sandbox: &Sandbox, code: i32, words: &str) {
    let outcome = sandbox.run("verify r.json").exits(code).to_string();
    assert!(outcome.contains(words), "{outcome}");
}

#[test]
fn a_dumps_hash_is_that_of_its_redacted_form() {
    let sandbox = Sandbox::with(APP, &[("ok", "query = '//Button'")]);
    sandbox.run("redact dump.json --out safe.json").exits(0);
    let hash: String =
        Sha256::digest(sandbox.read("safe.json")).iter().map(|b| format!("{b:02x}")).collect();
    assert_eq!(sandbox.report("--dump dump.json")["provenance"]["dumps"][0]["sha256"], hash);
}

#[test]
fn same_stale_or_different() {
    assert_says(&saved(), 0, "same: ");
    assert_says(
        saved().screen("dump.json", "Window"),
        5,
        "stale: r.json was made from other inputs: dump.json has changed",
    );
    assert_says(
        saved().catalog(&[("ok", "query = '//Button'")]),
        5,
        "uia-selectors.toml has changed",
    );
    assert_says(
        saved().screen("dump.json", &APP.replace(" a\"", " b\"")),
        5,
        "perhaps only text changed",
    );
}

#[test]
fn an_edited_report_is_unsound() {
    for (from, to, words) in [
        ("\"matched_count\": 1", "\"matched_count\": 2", "its counts are not those"),
        ("\"match_count\": 1", "\"match_count\": 0", "do not add up"),
        ("\"has_name\"", "\"name\": \"Zqcanary\", \"has_name\"", "text field"),
        ("\"ok\": true", "\"ok\": \"Zqcanary\"", "line 2"),
        ("\"schema_version\": 1", "\"schema_version\": 2", "later release"),
    ] {
        let sandbox = saved();
        assert_says(sandbox.write("r.json", sandbox.read("r.json").replace(from, to)), 1, words);
    }
}

#[test]
fn says_when_it_cannot_replay() {
    let sandbox = Sandbox::with(APP, &[("ok", &query("//Button[starts-with(@Name, '${who}')]"))]);
    sandbox.run("--dump dump.json --var who=Zqcanary --out-json r.json").exits(0);
    assert_says(&sandbox, 1, "cannot replay it: it was made with --var; give who again");
    sandbox.run("verify r.json --var who=Zqcanary").exits(0);

    let sandbox = saved();
    std::fs::remove_file(sandbox.path("dump.json")).unwrap();
    assert_says(&sandbox, 1, "cannot replay it: load dump: dump.json");
}

//! JUnit, SARIF and GitHub annotations.

use serde_json::{Value, json};

use crate::sandbox::{CANARY, Outcome, Sandbox};

const EVERY_OUTPUT: &str =
    "--out-junit junit.xml --out-sarif log.sarif --out-html report.html --annotations always";
const FILES: [&str; 3] = ["junit.xml", "log.sarif", "report.html"];

/// The demo app, with the report on its earlier build in `baseline.json`.
pub(crate) fn demo() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("demo", ".").run("--dump before --out-json baseline.json").exits(0);
    sandbox
}

/// A window with one button, `ok`, and a catalog of these selectors.
fn one_button(selectors: Value) -> Sandbox {
    let sandbox = Sandbox::new();
    let button = json!({"control_type": "Button", "automation_id": "ok", "name": CANARY});
    sandbox.write("dump.json", json!({"control_type": "Window", "children": [button]}).to_string());
    sandbox.write("catalog.json", json!({"version": 1, "selector": selectors}).to_string());
    sandbox
}

fn check(sandbox: &Sandbox, args: &str) -> Outcome {
    let outcome = sandbox.run(&format!("{args} {EVERY_OUTPUT}"));
    for file in FILES {
        assert!(!sandbox.read(file).contains(CANARY), "visible text leaked into {file}");
    }
    outcome
}

fn annotations(outcome: &Outcome) -> Vec<&str> {
    outcome.stderr.lines().filter(|line| line.starts_with("::")).collect()
}

fn results(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.read_json("log.sarif")["runs"][0]["results"].as_array().unwrap().clone()
}

fn notifications(sandbox: &Sandbox) -> String {
    sandbox.read_json("log.sarif")["runs"][0]["invocations"][0]["toolExecutionNotifications"]
        .to_string()
}

fn place(result: &Value) -> String {
    let location = &result["locations"][0]["physicalLocation"];
    let uri = location["artifactLocation"]["uri"].as_str().unwrap();
    format!("{uri}:{}", location["region"]["startLine"])
}

#[test]
fn each_format_follows_the_standing() {
    let sandbox = demo();
    let outcome = check(&sandbox, "--dump screens --baseline baseline.json --strict").exits(2);
    insta::assert_snapshot!("junit", sandbox.read("junit.xml"));
    insta::assert_snapshot!("annotations", annotations(&outcome).join("\n"));
    let line =
        |result: &Value| format!("{} {} {}", result["level"], result["ruleId"], place(result));
    let lines: Vec<String> = results(&sandbox).iter().map(line).collect();
    insta::assert_snapshot!("sarif", lines.join("\n"));
}

#[test]
fn two_runs_write_the_same_bytes() {
    let sandbox = demo();
    let written = || {
        check(&sandbox, "--dump screens").exits(0);
        FILES.map(|file| sandbox.read(file))
    };
    assert!(written() == written());
}

#[test]
fn what_needs_review_does_not_look_green() {
    let undecidable = json!([{"id": "a", "query": "//Button[@HelpText='x']"}]);
    let denied = json!([{"id": "a", "query": "//Button[1]", "deny": ["positional"]}]);
    for (selectors, rule) in [(undecidable, "undecidable"), (denied, "positional")] {
        let sandbox = one_button(selectors);
        let outcome = check(&sandbox, "--dump dump.json --catalog catalog.json --strict").exits(5);
        assert!(sandbox.read("junit.xml").contains(&format!("<failure type=\"{rule}\"")));
        assert_eq!(results(&sandbox)[0]["level"], "error");
        assert!(annotations(&outcome)[0].starts_with("::error "));
        assert!(sandbox.read("report.html").contains("<title>1 of 1 selector needs review"));
    }
}

#[test]
fn a_lost_screen_fails_in_every_format() {
    let sandbox = one_button(json!([{"id": "a", "query": "//Button"}]));
    sandbox.write("other.json", sandbox.read("dump.json"));
    sandbox.run("--dump dump.json other.json --catalog catalog.json --out-json old.json").exits(0);
    check(&sandbox, "--dump dump.json --catalog catalog.json --baseline old.json --strict")
        .exits(5);
    assert!(sandbox.read("junit.xml").contains("<failure type=\"baseline-screen\""));
    assert_eq!(results(&sandbox)[0]["level"], "error");
    assert!(sandbox.read("report.html").contains("1 screen missing"));
}

#[test]
fn a_failed_run_still_writes_every_output() {
    let sandbox = one_button(json!([]));
    sandbox.write("bad.toml", "version = 1\n[[selector]]\nid = 'a'\nquery = '//['\n");
    let outcome = check(&sandbox, "--dump dump.json --catalog bad.toml --strict").exits(4);
    assert!(annotations(&outcome)[0].starts_with("::error file=bad.toml,line=4,"));
    assert_eq!(place(&results(&sandbox)[0]), "bad.toml:4");
    assert!(sandbox.read("junit.xml").contains("<error type=\"invalid-catalog\""));
    assert!(sandbox.read("report.html").contains("bad.toml:4"));

    sandbox.write("rootless.json", r#"{"root": null}"#);
    check(&sandbox, "--dump rootless.json").exits(1);
    assert_eq!(place(&results(&sandbox)[0]), "rootless.json:1");
    let log = sandbox.read_json("log.sarif");
    assert_eq!(log["runs"][0]["invocations"][0]["executionSuccessful"], false);
    assert!(sandbox.read("junit.xml").contains("errors=\"1\""));
}

#[test]
fn sources_become_uris() {
    for (source, expected) in [
        (r"Pages\Größe #1.cs:7", "Pages/Gr%C3%B6%C3%9Fe%20%231.cs:7"),
        ("./a.py:3:14", "a.py:3"),
        ("a.py", "a.py:1"),
        (r"C:\src\a b.cs:9", "file:///C:/src/a%20b.cs:9"),
        (r"\\server\share\a.cs:2", "file://server/share/a.cs:2"),
        ("/src/a.cs:0", "file:///src/a.cs:1"),
    ] {
        let sandbox = one_button(json!([{"id": "a", "query": "//Edit", "source": source}]));
        check(&sandbox, "--dump dump.json --catalog catalog.json");
        assert_eq!(place(&results(&sandbox)[0]), expected);
    }
}

#[test]
fn a_source_under_the_catalogs_folder_is_found_there() {
    let selector = |id, source| json!({"id": id, "query": "//Edit", "source": source});
    let sandbox = one_button(json!([selector("a", "Page.cs:4"), selector("b", "lib/Page.cs:5")]));
    sandbox.write("ui/catalog.json", sandbox.read("catalog.json")).write("ui/Page.cs", "");
    check(&sandbox, "--dump dump.json --catalog ui/catalog.json");
    let places: Vec<String> = results(&sandbox).iter().map(place).collect();
    assert_eq!(places, ["ui/Page.cs:4", "lib/Page.cs:5"]);
}

#[test]
fn a_fingerprint_follows_the_selector_and_not_its_line() {
    let fingerprint = |id, source| {
        let sandbox = one_button(json!([{"id": id, "query": "//Edit", "source": source}]));
        check(&sandbox, "--dump dump.json --catalog catalog.json");
        results(&sandbox)[0]["partialFingerprints"].clone()
    };
    assert_eq!(fingerprint("a", "a.cs:1"), fingerprint("a", "a.cs:2"));
    assert_ne!(fingerprint("a", "a.cs:1"), fingerprint("b", "a.cs:1"));
    // GitHub's upload works this one out, and warns of any other value.
    assert_eq!(fingerprint("a", "a.cs:1").get("primaryLocationLineHash"), None);
}

#[test]
fn what_is_waived_or_known_opens_no_alert() {
    let sandbox = demo();
    check(&sandbox, "--dump screens --baseline baseline.json").exits(0);
    let log = sandbox.read("log.sarif");
    for absent in ["print_button", "search_hint", "suppressions"] {
        assert!(!log.contains(absent), "{absent}");
    }
    assert!(notifications(&sandbox).contains("left out: 2 findings waived, known"));
}

#[test]
fn past_githubs_limit_the_worst_results_are_kept() {
    let warned = |number: usize| json!({"id": format!("s{number}"), "query": "//Button[1]"});
    let mut selectors: Vec<Value> = (0..25_000).map(warned).collect();
    selectors.push(json!({"id": "last", "query": "//*[@AutomationId='OK']"}));
    let sandbox = one_button(selectors.into());
    sandbox.run("--dump dump.json --catalog catalog.json --out-sarif log.sarif").exits(0);
    let results = results(&sandbox);
    assert_eq!(results.len(), 25_000);
    assert_eq!(results[0]["properties"]["selectorId"], "last");
    assert!(notifications(&sandbox).contains("left out: 0 errors and 1 warning,"));
}

#[test]
fn a_result_has_at_most_a_hundred_locations() {
    let sources: Vec<String> = (1..=1_200).map(|line| format!("a.cs:{line}")).collect();
    let sandbox = one_button(json!([{"id": "a", "query": "//Edit", "source": sources}]));
    check(&sandbox, "--dump dump.json --catalog catalog.json");
    let result = &results(&sandbox)[0];
    assert_eq!(result["relatedLocations"].as_array().unwrap().len(), 99);
    assert!(result["message"].to_string().contains("left out: 1101 places more"));
}

#[test]
fn results_that_share_a_line_name_each_other() {
    let selector = |id, source| json!({"id": id, "query": "//Edit", "source": source});
    let selectors = [selector("a", "a.cs:1"), selector("b", "a.cs:1"), selector("c", "a.cs:2")];
    let sandbox = one_button(json!(selectors));
    check(&sandbox, "--dump dump.json --catalog catalog.json");
    let names_both = |result: &Value| result["message"].to_string().contains("on this line: a, b");
    assert_eq!(results(&sandbox).iter().map(names_both).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn a_probable_fault_is_annotated_before_what_is_not_seen() {
    let sandbox = one_button(json!([
        {"id": "elsewhere", "query": "//Edit[@AutomationId='txtCity']"},
        {"id": "misspelt", "query": "//Button[@AutomationId='OK']"},
    ]));
    sandbox.write("other.json", sandbox.read("dump.json"));
    let outcome = check(&sandbox, "--dump dump.json other.json --catalog catalog.json");
    let first = annotations(&outcome)[0];
    assert!(first.contains("::misspelt is unmatched on all 2 screens, such as "), "{first}");
}

#[test]
fn users_strings_stay_text() {
    let id = "<a b=\"c\">&]]> 100% ##[group] {0} [x](y)\u{FFFF}";
    let sandbox = one_button(json!([{"id": id, "query": "//Edit", "source": "a,b::c\n.cs:3"}]));
    let outcome = check(&sandbox, "--dump dump.json --catalog catalog.json").exits(0);
    let name = r#"name="&lt;a b=&quot;c&quot;&gt;&amp;]]&gt; 100% ##[group] {0} [x](y)\u{ffff}""#;
    assert!(sandbox.read("junit.xml").contains(name));
    let command = annotations(&outcome)[0];
    assert!(command.starts_with(r"::error file=a%2Cb%3A%3Ac\n.cs,line=3,"), "{command}");
    assert!(command.contains(r"100%25 ##\[group]"), "{command}");
    assert!(results(&sandbox)[0]["message"]["text"].as_str().unwrap().contains(r"{{0}} [x\]\(y)"));
}

#[test]
fn annotations_are_automatic_only_on_github() {
    let sandbox = demo();
    for (variable, when, is_annotated) in
        [("true", "auto", true), ("false", "auto", false), ("true", "never", false)]
    {
        let mut command = sandbox.command(&["--dump", "screens", "--annotations", when]);
        let outcome = Outcome::of(command.env("GITHUB_ACTIONS", variable)).exits(0);
        assert_eq!(!annotations(&outcome).is_empty(), is_annotated);
        assert_eq!(outcome.stdout.lines().count(), 1);
    }
}

#[test]
fn annotations_stop_at_ten_warnings() {
    let selector = |number: usize| json!({"id": format!("s{number}"), "query": "//Button[1]"});
    let sandbox = one_button((0..30).map(selector).collect());
    let outcome = check(&sandbox, "--dump dump.json --catalog catalog.json");
    assert_eq!(annotations(&outcome).len(), 11);
    assert!(annotations(&outcome)[10].starts_with("::notice::"));
}

//! `redact`, and the answers that it stores.

use insta::assert_snapshot;

use crate::sandbox::{CANARY, Sandbox};
use crate::screen::{paths, query};

const CHAT: &str = r#"
    Window #main "Zqcanary chat"
      ListItem #chat_Zqcanary "Zqcanary"
      Button #send "Zqcanary send"
      Button #save "Zqcanary save"
"#;
const LIST: &str = "uia-selectors.text-tests.json";

fn answers(sandbox: &Sandbox, dump: &str) -> Vec<String> {
    let report = sandbox.report(&format!("--dump {dump}"));
    assert!(!report.to_string().contains(CANARY));
    let answer = |s: &serde_json::Value| format!("{} {}", s["status"].as_str().unwrap(), paths(s));
    report["selectors"].as_array().unwrap().iter().map(answer).collect()
}

#[test]
fn stored_answers_keep_every_verdict() {
    let sandbox = Sandbox::with(
        CHAT,
        &[
            ("equal", &query("//Button[@Name='Zqcanary send']")),
            ("gone", &query("//Button[@Name='Zqcanary quit']")),
            ("computed", &query("//*[substring-after(@Name, ' ')='save']")),
            ("regex", "dialect = 'uiautomation'; query = 'ButtonControl(RegexName=\".*s[ae]\")'"),
            ("hidden_id", "required = { automation_id = 'chat_Zqcanary' }"),
        ],
    );
    assert_snapshot!(sandbox.run("redact dump.json --out safe.json"));
    let redacted = sandbox.read("safe.json");
    assert!(!redacted.contains(CANARY));
    assert_eq!(answers(&sandbox, "safe.json"), answers(&sandbox, "dump.json"));

    sandbox.run("redact dump.json --out again.json").exits(0);
    sandbox.run("redact safe.json --out twice.json").exits(0);
    assert_eq!(
        [sandbox.read("again.json"), sandbox.read("twice.json")],
        [redacted.clone(), redacted]
    );
}

#[test]
fn a_stored_answer_never_serves_another_question() {
    let [sent, saved] =
        ["send", "save"].map(|word| query(&format!("//Button[@Name='Zqcanary {word}']")));
    let sandbox = Sandbox::with(CHAT, &[("button", &sent)]);
    sandbox.run("redact dump.json --out old.json").exits(0);

    sandbox.catalog(&[("button", &saved)]);
    assert!(
        sandbox
            .run("--dump old.json --strict")
            .exits(5)
            .stderr
            .contains("redact the original capture again")
    );
    // A search and replace that reaches the list too.
    sandbox
        .write(LIST, sandbox.read(LIST).replace("send", "save"))
        .run("--dump old.json --strict")
        .exits(5);
    // A list that was lost, and made again.
    std::fs::remove_file(sandbox.path(LIST)).unwrap();
    sandbox.run("redact dump.json --out new.json").exits(0);
    sandbox.run("--dump old.json --strict").exits(5);
    assert_eq!(answers(&sandbox, "new.json"), ["matched root/2"]);
}

#[test]
fn names_the_selectors_that_become_undecidable() {
    let sandbox = Sandbox::with(CHAT, &[("twin", &query("//*[@Name = ../Button[1]/@Name]"))]);
    let outcome = sandbox.run("redact dump.json --out safe.json").exits(0);
    assert_eq!(outcome.stderr, "warning: dump.json: twin was matched, and becomes undecidable\n");
}

#[test]
fn a_stored_choice_serves_only_its_own_step() {
    let sandbox = Sandbox::with(CHAT, &[("fuzzy", &pywinauto("dlg.Zqcanarysend"))]);
    sandbox.run("redact dump.json --out safe.json").exits(0);
    assert_eq!(answers(&sandbox, "safe.json"), ["matched root/1"]);
    // These words are a file format.
    assert!(sandbox.read(LIST).contains("best match among descendants, of level 0, visible"));
    for other in [
        "dlg.Zqcanarysave",
        "child_window(best_match=\"Zqcanarysend\", control_type=\"ListItem\")",
        "app.window(best_match=\"Zqcanarysend\", top_level_only=False)",
    ] {
        sandbox.catalog(&[("fuzzy", &pywinauto(other))]);
        assert_eq!(answers(&sandbox, "safe.json"), ["undecidable "], "{other}");
    }
}

fn pywinauto(chain: &str) -> String {
    format!("dialect = 'pywinauto'; query = '{chain}'")
}

#[test]
fn a_masked_literal_stays_masked() {
    // The first is in a family, and the second has a word of some text. The sandbox watches both.
    let absent = ["chat_Zqcanary2", "btn_Zqcanary_open", "btn_gone"];
    let bodies = absent.map(|id| query(&format!("//*[@AutomationId='{id}']")));
    let sandbox = Sandbox::with(CHAT, &[]);
    let raw = sandbox.results("--dump dump.json", &bodies);
    sandbox.run("redact dump.json --out safe.json").exits(0);
    sandbox.run("accept --dump dump.json").exits(0);
    for arguments in ["--dump safe.json", ""] {
        let redacted = sandbox.results(arguments, &bodies);
        for (before, after) in raw.iter().zip(&redacted) {
            assert_eq!(before["query"], after["query"]);
        }
        assert_eq!(redacted[2]["query"], "//*[@AutomationId='btn_gone']");
    }
    // Without the list, a row's hidden id is the only sign.
    std::fs::remove_file(sandbox.path(LIST)).unwrap();
    let printed = sandbox.run("query safe.json //*[@AutomationId='chat_BobZqcanary']/* --json");
    assert!(printed.stdout.contains("<hidden:16>"));
}

#[test]
fn list_prints_what_would_be_published_and_writes_nothing() {
    let sandbox = Sandbox::with(CHAT, &[("equal", &query("//Button[@Name='Zqcanary send']"))]);
    let before = sandbox.files_in(".");
    let listed = sandbox.run("redact dump.json --list --out safe.json").exits(0).stdout;
    assert_eq!(
        listed,
        "AutomationId main\nAutomationId save\nAutomationId send\nFrameworkId WPF\n"
    );
    assert_eq!(sandbox.files_in("."), before);
}

#[test]
fn takes_a_folder_and_never_writes_over_an_input() {
    let sandbox = Sandbox::new();
    sandbox.screen("raw/a.json", CHAT).copy("formats/page-source.xml", "raw/b.xml");
    let runs =
        ["raw --out safe", "raw --out raw", "raw/a.json --out raw/a.json", "raw safe --out both"];
    assert_snapshot!(runs.map(|run| sandbox.run(&format!("redact {run}")).to_string()).concat());
    assert!(
        sandbox.read("raw/a.json").contains(CANARY)
            && !sandbox.read("safe/a.json").contains(CANARY)
    );
}

#[test]
fn a_variables_value_is_never_listed() {
    let sandbox = Sandbox::with(
        CHAT,
        &[
            ("plain", &query("//*[@Name='x']")),
            ("given", &query("//*[@Name='${who}']")),
            ("fuzzy", &pywinauto("dlg[\"${who}\"]")),
        ],
    );
    let outcome = sandbox.run("redact dump.json --out safe.json --var who=Zqcanary").exits(0);
    assert!(outcome.stderr.contains("given was matched, and becomes undecidable"), "{outcome}");
    assert!(!sandbox.read(LIST).contains(CANARY));
}

//! The main job: statuses, exit codes, and what each output says of them.

use insta::assert_snapshot;

use crate::sandbox::{Outcome, Sandbox};

const SAMPLE: &str = "n12r-2026-07-09-uia-redacted.json";
const ORDERS: &str = r#"
    Window #main "Zqcanary orders"
      Group #billing
        Edit #street .TextBox "Zqcanary Street"
      Group #shipping
        Edit #street .TextBox "Zqcanary Street"
      Button #btnSaveAll .Button "Zqcanary save"
      Text #errorBanner "Zqcanary failed"
"#;
const ONE_OF_EACH: [(&str, &str); 6] = [
    (
        "matched",
        "description = 'A | in `code`'; evidence = { capture_id = 'c1', uia_path = 'root' }; required = { automation_id = 'main' }",
    ),
    ("unmatched", r#"query = "//Window/Button[@AutomationId='btnSave']""#),
    ("ambiguous", r#"query = "//Edit[@Name='Zqcanary Street']""#),
    ("unexpected", "using = 'accessibility id'; query = 'errorBanner'; expect = 'none'"),
    ("absent", "query = '//ProgressBar'; expect = 'optional'"),
    ("undecidable", r#"query = "//Button[@HelpText='Zqcanary']""#),
];

fn sample() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(SAMPLE, "dump.json");
    sandbox
}

#[test]
fn the_sample_holds_and_keeps_its_title_in() {
    let sandbox = sample();
    let outcome = sandbox.run("-dump dump.json -out-json=a/r.json -out-md b/r.md -strict").exits(0);
    assert_eq!(
        outcome.stdout,
        "N14 selector report generated: catalog=10 matched=10 unmatched=0 ambiguous=0\n"
    );
    assert_eq!(outcome.stderr, "");
    assert!(sandbox.read("dump.json").contains("国网甘肃省电力公司"));
    for report in [sandbox.read("a/r.json"), sandbox.read("b/r.md")] {
        assert!(["国网", "\"name\"", "\"value\""].iter().all(|banned| !report.contains(banned)));
    }
    assert_eq!(sandbox.read_json("a/r.json")["selectors"][0]["matches"][0]["name_length"], 9);
}

#[test]
fn the_sample_on_another_app_says_how_to_bring_a_catalog() {
    let sandbox = Sandbox::new();
    assert_snapshot!(sandbox.screen("dump.json", ORDERS).run("--dump dump.json"));
}

#[test]
fn every_status_in_every_output() {
    let sandbox = Sandbox::with(ORDERS, &ONE_OF_EACH);
    assert_snapshot!("terminal", sandbox.run("--dump dump.json --out-json r.json --out-md r.md"));
    insta::with_settings!({filters => vec![(r#""tool_version": ".*""#, r#""tool_version": "X""#)]}, {
        assert_snapshot!("json", sandbox.read("r.json"));
    });
    assert_snapshot!("markdown", sandbox.read("r.md"));
}

#[test]
fn strict_exit_codes() {
    let [matched, unmatched, ambiguous, unexpected, absent, undecidable] = ONE_OF_EACH;
    let invalid = ("writes", "allowed_use = 'send_after_approval'; query = '//Button'");
    let runs = [
        (0, vec![matched, absent]),
        (2, vec![undecidable, ambiguous, unmatched]),
        (3, vec![undecidable, ambiguous]),
        (3, vec![unexpected]),
        (4, vec![invalid, unmatched]),
        (5, vec![matched, undecidable]),
    ];
    let last_words = runs.map(|(code, entries)| {
        let outcome = Sandbox::with(ORDERS, &entries).run("--dump dump.json --strict").exits(code);
        format!(
            "{code}: {}{}",
            outcome.stdout.trim(),
            outcome.stderr.lines().last().unwrap_or_default()
        )
    });
    assert_snapshot!(last_words.join("\n"));
}

#[test]
fn a_dump_without_a_root_still_gives_reports() {
    let sandbox = Sandbox::new();
    sandbox.write("dump.json", r#"{"root": null}"#);
    let outcome = sandbox.run("--dump dump.json --strict --out-json r.json --out-md r.md");
    assert_snapshot!(format!("{outcome}--- r.md\n{}", sandbox.read("r.md")));
    let report = sandbox.read_json("r.json");
    assert_eq!(report["ok"], false);
    assert_eq!(
        report["error"],
        serde_json::json!({"code": "NO_ROOT", "message": "UIA dump root is nil"})
    );
}

#[test]
fn bad_arguments_exit_with_1() {
    let sandbox = sample();
    sandbox.write("taken/file", "");
    let lines = [
        "",
        "--dump",
        "--dump dump.json --stict",
        "--dump dump.json --deny positonal",
        "--dump dump.json --var Zqcanary",
        "--dump dump.json --max-matches Zqcanary",
        "--dump missing.json",
        "--dump dump.json --catalog missing.toml",
        "--dump dump.json --out-json ./dump.json",
        "--dump dump.json --out-json r --out-md r",
        "query dump.json //Text[@Name='Dear Zqcanary']",
    ];
    assert_snapshot!(
        lines.map(|line| format!("$ {line}\n{}", sandbox.run(line).exits(1).stderr)).concat()
    );
    let unwritable = sandbox.run("--dump dump.json --out-md taken/file/r.md").exits(1);
    assert!(unwritable.stderr.contains("write Markdown report: taken/file/r.md"), "{unwritable}");
    sandbox.run("--dump dump.json --strict").exits(0);
}

#[test]
fn reads_stdin_and_lists_as_many_matches_as_asked() {
    let sandbox = Sandbox::with(ORDERS, &[("all", "query = '//*'; expect = 'some'")]);
    let mut command =
        sandbox.command(&["--dump", "-", "--max-matches", "2", "--out-json", "r.json"]);
    Outcome::of(command.write_stdin(sandbox.read("dump.json"))).exits(0);
    let selector = &sandbox.read_json("r.json")["selectors"][0];
    assert_eq!(
        (selector["match_count"].as_u64(), crate::screen::paths(selector)),
        (Some(7), "root root/0".into())
    );
}

#[test]
fn colour_only_where_it_is_wanted() {
    let sandbox = Sandbox::with(ORDERS, &ONE_OF_EACH);
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = sandbox.command(&["--dump", "dump.json"]);
        Outcome::of(command.envs(variables.iter().copied())).stderr.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn ids_stay_text_in_markdown_and_on_the_terminal() {
    let ids = [
        "name",
        "value",
        "a|b",
        "<b>*x*</b>",
        "[x](y)",
        "_a_",
        "`c`",
        "&amp;",
        "\u{1b}[31m\n##vso[task]",
    ];
    let mut dump = crate::screen::screen("Window");
    dump["children"] = ids
        .map(|id| serde_json::json!({"control_type": "Edit", "automation_id": id}))
        .into_iter()
        .collect();
    let sandbox = Sandbox::with("Window", &[("edits", "query = '//Edit'")]);
    let outcome = sandbox
        .write("dump.json", dump.to_string())
        .run("--dump dump.json --out-md r.md --out-json r.json");
    assert!(!outcome.stderr.contains(['\x1b']) && !outcome.stderr.contains("##vso["), "{outcome}");
    assert!(
        !sandbox.read("r.json").contains("\"name\"")
            && !sandbox.read("r.json").contains("\"value\"")
    );
    assert_snapshot!(sandbox.read("r.md").split_once("Matches:").unwrap().1);
}

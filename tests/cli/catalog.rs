//! Catalogs: their faults, their two syntaxes, `within` and variables.

use insta::assert_snapshot;
use serde_json::json;

use crate::sandbox::Sandbox;
use crate::screen::{catalog, paths, query};

const GRIDS: &str = r#"
    Window #main
      DataGrid #open
        DataItem #row "Zqcanary O'Neil"
        DataItem #row "a.c"
      DataGrid #closed
        DataItem #row "abc"
"#;

#[test]
fn every_fault_is_listed_at_once() {
    let sandbox = Sandbox::new();
    let selectors = catalog(&[
        ("writes", "allowed_use = 'Zqcanary'; query = '//Button'"),
        ("writes", "querry = '//Button'"),
        ("", "required = {}"),
        ("both", "required = { automation_id = 'a' }; query = '//a'"),
        (
            "typos",
            "required = { automationId = 'a', Zqcanary = 'b' }; expect = 'sone'; stability_score = 101",
        ),
        ("quotes", r#"query = '//Text[@Name=""Zqcanary"]'"#),
        ("function", r#"query = '//Text[ends-with(@Name, "Zqcanary")]'"#),
        ("keyword", r#"dialect = 'pywinauto'; query = 'child_window(titel="Zqcanary")'"#),
        ("dialect", "dialect = 'flaiu'; query = '//a'; deny = ['positonal']; within = 'quote'"),
        ("css", "using = 'css selector'; query = '#a'; waiver = { reason = 'later' }"),
        ("variable", r#"query = "//*[@Name='${who}']""#),
        ("hen", "query = '//a'; within = 'egg'"),
        ("egg", "query = '//a'; within = 'hen'"),
    ]);
    sandbox
        .screen("dump.json", GRIDS)
        .write("uia-selectors.toml", selectors.replace("version = 1", "version = 2"));
    assert_snapshot!(sandbox.run("--dump dump.json --out-json r.json").exits(1));
    assert_eq!(sandbox.read_json("r.json")["error"]["code"], "INVALID_CATALOG");
}

#[test]
fn another_use_has_the_fixed_message() {
    let sandbox = Sandbox::with(GRIDS, &[("send", "allowed_use = 'send'; query = '//Button'")]);
    sandbox.run("--dump dump.json --strict --out-json r.json").exits(4);
    assert_eq!(sandbox.read_json("r.json")["error"]["message"], "selector is not read-only: send");
}

#[test]
fn a_catalog_that_cannot_be_parsed_is_never_quoted() {
    let sandbox = Sandbox::with(GRIDS, &[]);
    let sources = [
        "",
        "version = 1\nquery = \"//a[@Name=\"Zqcanary\"]\"",
        "{\n\"selector\": [Zqcanary]}",
        "[selector]\nid = 'a'",
        "// Zqcanary\n{\n\"selector\": []\n}",
        "{\"selector\": [1,\n]}",
        "version = 1\r[defaults]\r",
        "```toml\nversion = 1\n```",
        "version\u{A0}= 1",
        "id = “Zqcanary”",
    ];
    let errors = sources.map(|source| {
        sandbox.write("uia-selectors.toml", source).run("--dump dump.json --strict").exits(4).stderr
    });
    assert_snapshot!(errors.map(|stderr| stderr.lines().next().unwrap().to_owned()).join("\n"));
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn json_and_every_usual_encoding_read_alike() {
    let toml = catalog(&[("größe", "dialect = 'WinAppDriver'; query = '//DataGrid'; expect = 2")])
        .replace('\n', "\r\n");
    let json =
        json!({"version": 1, "selector": [{"id": "größe", "query": "//DataGrid", "expect": 2}]});
    let sandbox = Sandbox::with(GRIDS, &[]);
    for saved in [
        format!("\u{FEFF}{toml}").into_bytes(),
        utf16(&format!("\u{FEFF}{toml}")),
        utf16(&toml),
        json.to_string().into_bytes(),
    ] {
        let report =
            sandbox.write("other", saved).report("--dump dump.json --catalog other --strict");
        assert_eq!(report["selectors"][0]["selector_id"], "größe");
    }
}

#[test]
fn within_searches_from_another_selector_and_inherits_its_failure() {
    let sandbox = Sandbox::with(GRIDS, &[]);
    let results = sandbox.results(
        "--dump dump.json",
        &[
            "query = '//DataItem'; within = 's1'; expect = 2",
            "required = { automation_id = 'open' }",
            "query = '//DataGrid'",
            "query = '//DataItem'; within = 's2'",
            "query = '//*'; within = 's3'",
            "query = '//Slider'; expect = 'optional'",
            "query = '//*'; within = 's5'",
        ],
    );
    assert_eq!(paths(&results[0]), "root/0/0 root/0/1");
    assert_eq!(results[4]["diagnosis"]["summary"], "it searches within `s2`, which is ambiguous");
    assert_eq!(results[6]["diagnosis"]["summary"], "it searches within `s5`, which is absent");
}

#[test]
fn a_default_scope_spares_itself_and_those_that_opt_out() {
    let selectors = catalog(&[
        ("grid", "required = { automation_id = 'closed' }"),
        ("row", "query = '//DataItem'"),
        ("rows", "query = '//DataItem'; within = ''; expect = 3"),
    ]);
    let sandbox = Sandbox::with(GRIDS, &[]);
    sandbox.write("uia-selectors.toml", selectors + "[defaults]\nwithin = 'grid'");
    sandbox.run("--dump dump.json --strict").exits(0);
}

/// Each selector's matches. The report must not hold a variable's value.
fn paths_found(sandbox: &Sandbox, flags: &[&str]) -> Vec<String> {
    sandbox.run_args(&[&["--dump", "dump.json", "--out-json", "r.json"], flags].concat()).exits(0);
    let report = sandbox.read_json("r.json");
    assert!(!report.to_string().contains("closed") && !report.to_string().contains("Neil"));
    report["selectors"].as_array().unwrap().iter().map(paths).collect()
}

#[test]
fn a_variable_is_data_and_is_never_printed() {
    let selectors = catalog(&[
        ("quoted", &query("//DataItem[@Name='${who}']")),
        ("regex", r#"dialect = 'pywinauto'; query = 'child_window(title_re="${who}$")'"#),
        ("place", &query("(//DataItem)[${n}]")),
        ("id", "using = 'accessibility id'; query = '${grid}'"),
    ]);
    let sandbox = Sandbox::with(GRIDS, &[]);
    sandbox.write(
        "uia-selectors.toml",
        selectors + "[variables]\nwho = 'a.c'\nn = 3\ngrid = 'closed'",
    );
    assert_eq!(paths_found(&sandbox, &[]), ["root/0/1", "root/0/1", "root/1/0", "root/1"]);
    assert_eq!(
        paths_found(&sandbox, &["--var", "who=Zqcanary O'Neil"])[..2],
        ["root/0/0", "root/0/0"]
    );
    assert_eq!(paths_found(&sandbox, &["--var", "who=x' or '1'='1|.*"])[..2], ["", ""]);
}

#[test]
fn queries_past_a_limit_are_refused_by_its_name() {
    let sandbox = Sandbox::with(GRIDS, &[]);
    for (dialect, query, limit) in [
        (
            "winappdriver",
            format!("//*[{}1{}]", "(".repeat(5000), ")".repeat(5000)),
            "levels of nesting",
        ),
        ("winappdriver", format!("//*[1{}]", "+1".repeat(5000)), "levels of nesting"),
        ("winappdriver", "/*".repeat(40_000), "bytes in a query"),
        (
            "flaui",
            format!("FindFirstChild(cf.Menu(){})", ".Not()".repeat(5000)),
            "levels of nesting",
        ),
        (
            "pywinauto",
            format!("child_window(title_re='{}')", "a".repeat(5000)),
            "regular expression",
        ),
    ] {
        sandbox.catalog(&[(
            "large",
            &format!("dialect = '{dialect}'; {}", crate::screen::query(&query)),
        )]);
        let outcome = sandbox.run("--dump dump.json").exits(1);
        assert!(
            outcome.stderr.contains("over the limit") && outcome.stderr.contains(limit),
            "{outcome}"
        );
    }
}

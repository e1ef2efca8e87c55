//! A name, a path or a string means the same in every command, however it is spelt.

use crate::sandbox::Sandbox;
use crate::screen::{catalog, paths};

const WITH_SAVE: &str = "Window #main\n Button #save";
const WITHOUT_SAVE: &str = "Window #main";
const SAVE: &str = "required = { automation_id = 'save' }";

#[test]
fn a_baseline_pairs_screens_in_any_letter_case() {
    let sandbox = Sandbox::new();
    sandbox.catalog(&[("save", SAVE)]);
    sandbox.screen("old/Übersicht.json", WITH_SAVE).screen("old/orders.json", WITH_SAVE);
    sandbox.screen("new/übersicht.json", WITH_SAVE).screen("new/orders.json", WITH_SAVE);
    sandbox.run("--dump old --out-json baseline.json").exits(0);

    let against_baseline = "--dump new --strict --baseline baseline.json";
    sandbox.run(against_baseline).exits(0);
    // It still holds on `orders`, so only the pairing shows the loss.
    sandbox.screen("new/übersicht.json", WITHOUT_SAVE).run(against_baseline).exits(2);
}

#[test]
fn redact_refuses_two_screens_whose_names_differ_only_in_letter_case() {
    let sandbox = Sandbox::new();
    sandbox.screen("a/Übersicht.json", WITH_SAVE).screen("b/übersicht.json", WITHOUT_SAVE);
    let outcome = sandbox.run("redact a b --out safe").exits(1);
    let refusal = "a/Übersicht.json and b/übersicht.json would both become safe/übersicht.json";
    assert!(outcome.stderr.contains(refusal), "{outcome}");
    assert!(!sandbox.path("safe").exists());
}

#[test]
fn a_surrogate_pair_in_a_query_is_one_character() {
    let sandbox = Sandbox::new();
    sandbox.screen("dump.json", "Window\n Button \"😁\"\n Button \"😀\"");
    let query = r#"FindFirstDescendant(cf => cf.ByName("\ud83d\ude00"))"#;
    let arguments = ["query", "dump.json", query, "--dialect", "flaui", "--json"];
    assert_eq!(paths(&sandbox.run_args(&arguments).exits(0).json()), "root/1");
}

/// The dumps that a check reads for one argument, as its report names them.
fn dumps_named_by(sandbox: &Sandbox, argument: &str) -> Vec<String> {
    let report = sandbox.report(&format!("--dump {argument}"));
    let dumps = report["provenance"]["dumps"].as_array().unwrap();
    dumps.iter().map(|dump| dump["path"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_bracket_in_a_wildcard_is_a_plain_character() {
    let sandbox = Sandbox::new();
    sandbox.screen("run[1]/a.json", WITH_SAVE).screen("run1/b.json", WITH_SAVE);
    sandbox.screen("run[/c.json", WITH_SAVE);
    assert_eq!(dumps_named_by(&sandbox, "run[1]/*.json"), ["run[1]/a.json"]);
    assert_eq!(dumps_named_by(&sandbox, "run[/*.json"), ["run[/c.json"]);
}

#[test]
fn a_wildcard_keeps_its_leading_dot() {
    let sandbox = Sandbox::new();
    sandbox.screen("dumps/a.json", WITH_SAVE).screen("dumps/b.json", WITH_SAVE);
    assert_eq!(dumps_named_by(&sandbox, "./dumps/*.json"), ["./dumps/a.json", "./dumps/b.json"]);
}

#[test]
fn a_wildcard_ignores_letter_case_beyond_ascii() {
    let sandbox = Sandbox::new();
    sandbox.screen("dumps/Übersicht.json", WITH_SAVE).screen("dumps/über.json", WITH_SAVE);
    sandbox.screen("dumps/uber.json", WITH_SAVE);
    for wildcard in ["dumps/über*", "dumps/ÜBER*.JSON"] {
        assert_eq!(dumps_named_by(&sandbox, wildcard), ["dumps/Übersicht.json", "dumps/über.json"]);
    }
}

#[test]
fn a_source_may_have_a_column() {
    let sandbox = Sandbox::new();
    let save = format!("{SAVE}; source = 'Page.cs:12:7'");
    sandbox.screen("dump.json", WITHOUT_SAVE).write("ui/Page.cs", "");
    sandbox.write("ui/catalog.toml", catalog(&[("save", &save)]));
    let outcome = sandbox
        .run("--dump dump.json --catalog ui/catalog.toml --annotations always --out-sarif r.sarif")
        .exits(0);
    assert!(outcome.stderr.contains("::error file=ui/Page.cs,line=12,"), "{outcome}");

    let sarif = sandbox.read_json("r.sarif");
    let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "ui/Page.cs");
    assert_eq!(place["region"]["startLine"], 12);
}

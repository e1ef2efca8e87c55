//! Entry points for the fuzzer; the targets are in `tests/fuzz`.

use std::sync::LazyLock;

use indicatif::ProgressBar;

use super::gate::{self, Sources};
use super::settings::{Log, Settings};
use super::wording::Reporter;
use crate::check::{Check, Judge, Screen};
use crate::dump::read::read;
use crate::dump::tree::Tree;
use crate::dump::write_redacted;
use crate::privacy::{Gate, Reveal};
use crate::report::Report;
use crate::report::render::{json, junit, markdown, sarif, terminal};
use crate::selector::catalog::{Catalog, Source, WarningRules, validate};
use crate::selector::dialect::{Dialect, Strategy, Variables};

const CANARY: &str = "Zqcanary";

/// Partly redacted and with a raw view, so that all three answers occur.
const DUMP: &str = r#"{"control_type": "Window", "name": "Orders Zqcanary", "children": [
  {"control_type": "Pane", "automation_id": "form", "is_control_element": false, "children": [
    {"control_type": "Text", "name": "Zqcanary é", "bounds": [0, 0, 40, 20]},
    {"control_type": "Edit", "automation_id": "to", "value": "Zqcanary", "bounds": [50, 0, 90, 20]},
    {"control_type": "Button", "automation_id": "save", "class_name": "Button", "name": "Save"},
    {"control_type": "Button", "has_name": true, "name_length": 4, "is_offscreen": true}]},
  {"control_type": "ListItem", "automation_id": "row_Zqcanary", "name": "Zqcanary"}]}"#;

static TREE: LazyLock<Tree> = LazyLock::new(|| match read("dump", &mut DUMP.as_bytes(), None) {
    Ok(capture) => capture.tree,
    Err(error) => panic!("{error}"),
});

fn gate_for(catalogs: &[&Catalog], screens: &[Screen]) -> Gate {
    let settings = Settings {
        app: Vec::new(),
        tests: Vec::new(),
        catalog: None,
        reveal: Reveal::Identifiers,
        encoding: None,
        variables: Variables::new(),
        log: Log { write: |_, _| {}, progress: |_| ProgressBar::hidden() },
    };
    gate::build(&settings, &Sources { catalogs, screens, pairs: &[], questions: None, app: None })
}

/// Any bytes are refused or read, and what is read redacts to a dump that redacts to itself.
pub fn dump(bytes: &[u8]) {
    if let Some(once) = redact(bytes) {
        assert_eq!(redact(&once), Some(once));
    }
}

fn redact(mut bytes: &[u8]) -> Option<Vec<u8>> {
    let tree = read("dump", &mut bytes, None).ok()?.tree;
    let mut out = Vec::new();
    write_redacted(&tree, &gate_for(&[], &[]), &tree.coverage().answers, &mut out).ok()?;
    Some(out)
}

/// Any text is refused or checked, in every dialect and by every strategy.
pub fn query(query: &str) {
    let by_xpath = Dialect::ALL.map(|dialect| (dialect.name, "xpath"));
    let by_others = Strategy::ALL[1..].iter().map(|&(using, _)| ("novawindows", using));
    for (dialect, using) in by_xpath.into_iter().chain(by_others) {
        let selector =
            serde_json::json!({"id": "a", "dialect": dialect, "using": using, "query": query});
        let variables = serde_json::json!({"who": "Ann", "row": 2});
        catalog(&format!(
            r#"{{"version": 1, "variables": {variables}, "selector": [{selector}]}}"#
        ));
    }
}

/// Any text is refused or checked, and the reports hold none of the dump's text.
pub fn catalog(source: &str) {
    let Ok(catalog) = validate(Source::without_code(source), &Variables::new()) else { return };
    let screens = [Screen { dump: "orders.json", tree: &TREE }];
    let judge = Judge {
        check: &Check::run(&catalog, &screens, None),
        baseline: None,
        declared: None,
        rules: &WarningRules::default(),
        today: Default::default(),
        is_partial: false,
    };
    let gate = &gate_for(&[&catalog], &screens);
    let mut report = Report::default();
    Reporter { judge, gate, max_matches: 0, is_sample: false }.fill(&mut report);

    let mut out = terminal::diagnostics(&report).into_bytes();
    for write in [json::write, junit::write, markdown::write, sarif::write] {
        assert!(write(&report, &mut out).is_ok());
    }
    let is_asked_for = source.contains(CANARY) || !catalog.always_shown.is_empty();
    assert!(is_asked_for || !String::from_utf8_lossy(&out).contains(CANARY));
}

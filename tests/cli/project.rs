//! The project's own promises: its manual is true, its layers hold, and stored files still open.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{Sandbox, project_path};

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let expand = |path: PathBuf| match path.is_dir() {
        true => files_under(&path, extension),
        false => path
            .extension()
            .is_some_and(|its| its == extension)
            .then_some(path)
            .into_iter()
            .collect(),
    };
    paths.flat_map(expand).collect()
}

fn pages() -> Vec<PathBuf> {
    [files_under(&project_path("docs"), "md"), vec![project_path("README.md")]].concat()
}

fn read(relative: &str) -> String {
    fs::read_to_string(project_path(relative)).unwrap()
}

fn blocks<'p>(page: &'p str, language: &str) -> Vec<&'p str> {
    page.split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect()
}

/// Splits at spaces, except between double quotes.
fn arguments(line: &str) -> Vec<&str> {
    let split = |(index, part)| {
        if index % 2 == 1 { vec![part] } else { str::split_whitespace(part).collect() }
    };
    line.split('"').enumerate().flat_map(split).collect()
}

/// A line `...` in `expected` stands for any lines.
fn fits(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.iter().all(|line| line.is_empty()),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..])),
        Some((line, rest)) => actual.first() == Some(line) && fits(rest, &actual[1..]),
    }
}

#[test]
fn every_example_in_the_manual_prints_what_it_shows() {
    let mut count = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let sandbox = Sandbox::new();
        sandbox.copy(".", "testdata");
        for example in blocks(&page, "console").concat().split("$ uia-selector-report ").skip(1) {
            let (command, expected) = example.split_once('\n').unwrap();
            let outcome = sandbox.run_args(&arguments(command));
            let actual = format!("{}{}", outcome.stdout, outcome.stderr);
            let [expected, lines] =
                [expected, &actual].map(|text| text.lines().collect::<Vec<_>>());
            assert!(fits(&expected, &lines), "{}: {command} prints:\n{actual}", path.display());
            count += 1;
        }
    }
    assert!(count >= 15, "only {count} examples were found");
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let prose: String = page.split('`').step_by(2).collect();
        let targets = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&file)
                    .unwrap()
                    .lines()
                    .any(|l| l.starts_with('#') && anchor(l) == heading)
            };
            assert!(
                file.exists() && (heading.is_empty() || has_heading()),
                "{}: {target}",
                path.display()
            );
        }
    }
}

#[test]
fn the_manuals_catalog_holds() {
    let sandbox = Sandbox::new();
    sandbox
        .copy("demo/screens", "dumps")
        .write("uia-selectors.toml", blocks(&read("docs/catalog.md"), "toml")[0]);
    sandbox.run("--dump dumps --strict").exits(0);
}

#[test]
fn each_warning_code_has_its_heading_and_its_place_in_the_schema() {
    let refusal = Sandbox::new().run("--allow x").exits(1).stderr;
    let codes: Vec<&str> = refusal
        .split(['\n', ';'])
        .next()
        .unwrap()
        .rsplit(": ")
        .next()
        .unwrap()
        .split(", ")
        .collect();
    let page = read("docs/warnings.md");
    assert_eq!(
        page.lines().filter_map(|line| line.strip_prefix("### ")).collect::<Vec<_>>(),
        codes
    );
    let schema: serde_json::Value =
        serde_json::from_str(&read("docs/schemas/catalog.schema.json")).unwrap();
    assert_eq!(schema["$defs"]["code"]["enum"], serde_json::json!(codes));
}

#[test]
fn files_stored_at_version_1_still_open() {
    let sandbox = Sandbox::new();
    sandbox.copy("stored/v1", ".");
    let report = sandbox.report("--dump dumps --strict --baseline saved-report.json");
    let saved = sandbox.read_json("saved-report.json");
    let selectors = |report: &serde_json::Value, key: &str| {
        report["selectors"]
            .as_array()
            .unwrap()
            .iter()
            .map(|selector| selector[key].clone())
            .collect::<Vec<_>>()
    };
    for key in ["selector_id", "status", "matches"] {
        assert_eq!(selectors(&report, key), selectors(&saved, key));
    }
    assert_eq!(report["provenance"]["dumps"], saved["provenance"]["dumps"]);
    assert!(!sandbox.run("verify saved-report.json").stderr.contains("error"));
}

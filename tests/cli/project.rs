//! The project's own promises: its manual is true, its layers hold, and stored files still open.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{Outcome, Sandbox, project_path};

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if path.extension().is_some_and(|its| its == extension) {
            files.push(path);
        }
    }
    files
}

pub(crate) fn pages() -> Vec<PathBuf> {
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
    let mut arguments = Vec::new();
    for (index, part) in line.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            arguments.push(part);
        } else {
            arguments.extend(part.split_whitespace());
        }
    }
    arguments
}

const PROMPT: &str = "$ uia-selector-report ";
/// After a command, this shows its exit code on the next line.
const SHOW_EXIT_CODE: &str = "$ echo $?\n";
const STRICT_FAILURE: &str = "strict report check failed with code ";

/// A command in a `console` block, and what the manual says that it does.
struct Example<'p> {
    command: &'p str,
    /// Stdout, then stderr. A line `...` stands for any lines.
    lines: Vec<&'p str>,
    /// 0, unless the example shows another.
    exit_code: i32,
}

impl<'p> Example<'p> {
    /// `text` is what follows the prompt.
    fn parse(text: &'p str) -> Self {
        let (command, output) = text.split_once('\n').unwrap();
        let (output, exit_code) = match output.split_once(SHOW_EXIT_CODE) {
            Some((output, code)) => (output, code.trim()),
            None => (output, strict_exit_code(output).unwrap_or("0")),
        };
        Self { command, lines: output.lines().collect(), exit_code: exit_code.parse().unwrap() }
    }

    /// Why the example is not true of `outcome`, if it is not.
    fn fault(&self, outcome: &Outcome) -> Option<&'static str> {
        let printed = format!("{}{}", outcome.stdout, outcome.stderr);
        let printed: Vec<&str> = printed.lines().collect();
        // The first line is a command's verdict, such as `same` or `stale`.
        if self.lines.first() == Some(&"...") {
            Some("must show its first line, and not `...`")
        } else if outcome.code != self.exit_code {
            Some("has another exit code; show one that is not 0 with `$ echo $?`")
        } else if !fits(&self.lines, &printed) {
            Some("prints something else")
        } else {
            None
        }
    }
}

/// The code that the message of a failed strict check gives.
fn strict_exit_code(output: &str) -> Option<&str> {
    output.split_once(STRICT_FAILURE)?.1.get(..1)
}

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
        let name = path.display();
        let page = fs::read_to_string(&path).unwrap();
        let mut examples = Vec::new();
        for block in blocks(&page, "console") {
            assert!(block.starts_with(PROMPT), "{name}: no command starts this block:\n{block}");
            examples.extend(block.split(PROMPT).skip(1).map(Example::parse));
        }
        let prompts = page.matches(PROMPT).count();
        assert_eq!(examples.len(), prompts, "{name} has an example outside a `console` block");
        count += examples.len();

        let sandbox = Sandbox::new();
        sandbox.copy(".", "testdata");
        for example in examples {
            let outcome = sandbox.run_args(&arguments(example.command));
            if let Some(fault) = example.fault(&outcome) {
                panic!("{name}: `{}` {fault}:\n{outcome}", example.command);
            }
        }
    }
    assert!(count >= 15, "only {count} examples were found");
}

#[test]
fn an_example_cannot_hide_its_verdict_or_its_exit_code() {
    let stale =
        Outcome { code: 5, stdout: "stale: r.json\n".into(), stderr: "note: more\n".into() };
    for (shown, is_true) in [
        ("stale: r.json\n...\n$ echo $?\n5\n", true),
        ("same: r.json\n...\n$ echo $?\n5\n", false),
        ("stale: r.json\n...\n", false),
        ("stale: r.json\n$ echo $?\n5\n", false),
        ("...\n$ echo $?\n5\n", false),
        ("...\nnote: more\n$ echo $?\n5\n", false),
    ] {
        let text = format!("verify r.json\n{shown}");
        assert_eq!(Example::parse(&text).fault(&stale).is_none(), is_true, "{shown}");
    }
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
    let headings: Vec<&str> = page.lines().filter_map(|line| line.strip_prefix("### ")).collect();
    let (of_selectors, of_runs) = codes.split_at(headings.len());
    assert_eq!(headings, of_selectors);
    let pages = [page.clone(), read("docs/formats.md"), read("docs/diagnoses.md")].concat();
    for code in of_runs {
        assert!(pages.contains(&format!("| `{code}` |")), "no table has {code}");
    }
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
    for key in ["selector_id", "status", "matches"] {
        assert_eq!(of_each_selector(&report, key), of_each_selector(&saved, key));
    }
    assert_eq!(report["provenance"]["dumps"], saved["provenance"]["dumps"]);
    let verified = sandbox.run("verify saved-report.json").exits(0);
    assert!(verified.stdout.starts_with("same: "), "{verified}");
}

#[test]
fn a_baseline_folder_stored_at_version_1_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.copy("stored/baseline-v1", ".").copy("demo/before", "dumps");
    for arguments in ["--strict", "--strict --dump dumps"] {
        let report = sandbox.report(arguments);
        assert_eq!(report["matched_count"], 8);
        assert_eq!(report["known_count"], 2);
    }
    let accepted = sandbox.run("accept --dump dumps").exits(0);
    assert!(accepted.stdout.starts_with("uia-baseline unchanged"), "{accepted}");
}

fn of_each_selector<'r>(report: &'r serde_json::Value, key: &str) -> Vec<&'r serde_json::Value> {
    report["selectors"].as_array().unwrap().iter().map(|selector| &selector[key]).collect()
}

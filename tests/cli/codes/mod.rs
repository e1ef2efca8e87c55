//! Every code that the manual lists is produced by a case here, and every case's code is listed.
//!
//! Users' scripts match on these words. There is a module for each page of the manual, because one
//! word, such as `removed`, can be a code of several commands.

mod diagnoses;
mod diff;
mod repair;
mod reports;
mod suggest;
mod warnings;

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::project::pages;
use crate::sandbox::{Sandbox, project_path};

/// A table lists codes if its first column has one of these headings.
const CODE_COLUMNS: [&str; 7] = ["cause", "code", "gate", "it says", "reason", "role", "status"];

const PAGES_WITH_CASES: [&str; 7] = [
    "diagnoses.md",
    "diff.md",
    "formats.md",
    "repair.md",
    "reports.md",
    "suggest.md",
    "warnings.md",
];

#[test]
fn no_other_page_has_a_table_of_codes() {
    for path in pages() {
        let name = path.file_name().unwrap().to_str().unwrap();
        let codes = codes_in_tables(&fs::read_to_string(&path).unwrap());
        assert!(
            codes.is_empty() || PAGES_WITH_CASES.contains(&name),
            "{name} lists codes that have no cases in tests/cli/codes/: {codes:?}"
        );
    }
}

fn read_page(name: &str) -> String {
    fs::read_to_string(project_path("docs").join(name)).unwrap()
}

fn in_backticks(text: &str) -> impl Iterator<Item = String> {
    text.split('`').skip(1).step_by(2).map(str::to_owned)
}

fn codes_in_tables(page: &str) -> BTreeSet<String> {
    let mut codes = BTreeSet::new();
    let mut heading = None;
    for line in page.lines() {
        let Some(row) = line.strip_prefix('|') else {
            heading = None;
            continue;
        };
        let first_cell = row.split('|').next().unwrap().trim();
        if CODE_COLUMNS.contains(heading.get_or_insert(first_cell)) {
            codes.extend(in_backticks(first_cell));
        }
    }
    codes
}

/// The codes for which a case has passed.
#[derive(Default)]
struct Produced(BTreeSet<String>);

impl Produced {
    #[track_caller]
    fn expect(&mut self, code: &str, actual: &[impl AsRef<str>]) {
        let actual: Vec<&str> = actual.iter().map(AsRef::as_ref).collect();
        assert!(actual.contains(&code), "the case for `{code}` gives {actual:?}");
        self.0.insert(code.to_owned());
    }

    #[track_caller]
    fn assert_equals(&self, documented: &BTreeSet<String>) {
        let untested: Vec<_> = documented.difference(&self.0).collect();
        assert!(untested.is_empty(), "the manual lists codes that no case produces: {untested:?}");
        let undocumented: Vec<_> = self.0.difference(documented).collect();
        assert!(undocumented.is_empty(), "the manual does not list {undocumented:?}");
    }

    #[track_caller]
    fn assert_equals_tables_of(&self, page: &str) {
        self.assert_equals(&codes_in_tables(&read_page(page)));
    }
}

/// The string at a JSON pointer, or an empty one.
fn text_at(value: &Value, pointer: &str) -> String {
    value.pointer(pointer).and_then(Value::as_str).unwrap_or_default().to_owned()
}

/// The string at `pointer` in each item of an array.
fn texts_at(array: &Value, pointer: &str) -> Vec<String> {
    array.as_array().into_iter().flatten().map(|item| text_at(item, pointer)).collect()
}

/// The warning codes of a report, or of one of its selectors.
fn warning_codes(owner: &Value) -> Vec<String> {
    let warnings = texts_at(&owner["warnings"], "");
    warnings.iter().map(|warning| warning.split(':').next().unwrap().to_owned()).collect()
}

/// The report on a catalog of these selectors, with one dump.
fn check(dump: impl AsRef<[u8]>, selectors: &[&str]) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("dump", dump).results("--dump dump", selectors);
    sandbox.read_json("report.json")
}

/// The body of a selector in a dialect.
fn written_in(dialect: &str, query: &str) -> String {
    format!("dialect = '{dialect}'; {}", crate::screen::query(query))
}

fn by_id(id: &str) -> String {
    format!("required = {{ automation_id = '{id}' }}")
}

/// A sample from `testdata/formats/`.
fn sample(name: &str) -> String {
    fs::read_to_string(project_path("testdata/formats").join(name)).unwrap()
}

/// A log in windows-1252 that does not say so. Its button has the Name `café` and the id `café`.
const UNMARKED_CODE_PAGE: &[u8] = b"\
Dialog - ''    (L0, T0, R90, B90)
['Dialog']
child_window(auto_id=\"main\", control_type=\"Window\")
   |
   | Button - 'caf\xE9'    (L0, T0, R9, B9)
   | ['caf\xE9', 'Button']
   | child_window(title=\"caf\xE9\", auto_id=\"caf\xE9\", control_type=\"Button\")
";

const CUT_OFF: &str =
    r#"{"control_type": "Window", "automation_id": "main", "children": [], "cut_after": true}"#;

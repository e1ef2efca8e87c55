//! Reads a saved report, for a baseline or for `verify`, and checks that it is sound.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::files::decode::TextFile;
use crate::files::{Cause, InputError, Place, display_path, limits};
use crate::report::{Report, SCHEMA_VERSION, SelectorReport, Status};

pub(super) struct SavedReport {
    pub report: Report,
    json: String,
}

#[derive(Deserialize)]
struct Versioned {
    schema_version: u32,
}

impl SavedReport {
    pub(super) fn read(path: &Path) -> Result<Self, InputError> {
        let json = TextFile::read(path, limits::REPORT_BYTES)?.text;
        let versioned: Versioned = parse(&json, path)?;
        if versioned.schema_version > SCHEMA_VERSION {
            let cause = Cause::Damaged("written by a later release; upgrade to read it");
            return Err(InputError::whole_file(path, cause));
        }
        Ok(Self { report: parse(&json, path)?, json })
    }

    /// What is wrong with the report on its face.
    pub(super) fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let mut recounted = self.report.clone();
        recounted.recount();
        if recounted != self.report {
            faults.push("its counts are not those of its selectors".into());
        }
        if self.report.ok == self.report.error.is_some() {
            faults.push("`ok` and `error` disagree".into());
        }
        for (selector, number) in self.report.selectors.iter().zip(1..) {
            if !counts_add_up(selector) {
                faults.push(format!("the counts of selector number {number} do not add up"));
            }
        }
        let whole = serde_json::from_str(&self.json).unwrap_or_default();
        if has_other_keys(&whole, &serde_json::to_value(&self.report).unwrap_or_default()) {
            faults.push("it holds a field that no report has, which could be a text field".into());
        }
        faults
    }
}

/// serde's own message would quote the file, so only its place is kept.
fn parse<T: DeserializeOwned>(json: &str, path: &Path) -> Result<T, InputError> {
    serde_json::from_str(json).map_err(|error| InputError {
        file: display_path(path),
        place: Place { line: error.line(), column: error.column() },
        cause: Cause::Damaged(if error.is_data() {
            "not a JSON report of this tool"
        } else {
            "not valid JSON, or cut off"
        }),
    })
}

fn counts_add_up(selector: &SelectorReport) -> bool {
    let screens = selector.screen_rows();
    let on_screens = screens.fold(0, |sum, screen| screen.match_count.saturating_add(sum));
    selector.matched == matches!(selector.status, Status::Matched | Status::Ambiguous)
        && selector.matches.len() <= selector.match_count
        && selector.matches.is_empty() == (selector.match_count == 0)
        && (selector.status != Status::Matched || selector.match_count > 0)
        && (selector.screens.is_none() || on_screens == selector.match_count)
}

/// Whether `saved` has a key that reading it dropped.
fn has_other_keys(saved: &Value, read: &Value) -> bool {
    match (saved, read) {
        (Value::Object(saved), Value::Object(read)) => saved
            .iter()
            .any(|(key, value)| read.get(key).is_none_or(|kept| has_other_keys(value, kept))),
        (Value::Array(saved), Value::Array(read)) => {
            saved.iter().zip(read).any(|(a, b)| has_other_keys(a, b))
        }
        _ => false,
    }
}

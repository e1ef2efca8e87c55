//! Reads a saved report, for a baseline or for `verify`, and checks that it is sound.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::files::decode::TextFile;
use crate::files::{Cause, InputError, Place, display_path, limits};
use crate::report::{Report, SCHEMA_VERSION, SelectorReport, Status};

pub(crate) struct Saved {
    pub report: Report,
    json: String,
}

#[derive(Deserialize)]
struct Versioned {
    schema_version: u32,
}

impl Saved {
    pub(crate) fn read(path: &Path) -> Result<Self, InputError> {
        let json = TextFile::read(path, limits::REPORT_BYTES)?.text;
        // serde's own message would quote the file.
        let damaged = |error: serde_json::Error| {
            let cause = match error.is_data() {
                true => "not a JSON report of this tool",
                false => "not valid JSON, or cut off",
            };
            let place = Place { line: error.line(), column: error.column() };
            InputError { file: display_path(path), place, cause: Cause::Damaged(cause) }
        };
        if serde_json::from_str::<Versioned>(&json).map_err(damaged)?.schema_version
            > SCHEMA_VERSION
        {
            let cause = Cause::Damaged("written by a later release; upgrade to read it");
            return Err(InputError::whole_file(path, cause));
        }
        Ok(Self { report: serde_json::from_str(&json).map_err(damaged)?, json })
    }

    /// What is wrong with the report on its face.
    pub(crate) fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let mut recounted = self.report.clone();
        recounted.recount();
        if recounted != self.report {
            faults.push("its counts are not those of its selectors".into());
        }
        if self.report.ok == self.report.error.is_some() {
            faults.push("`ok` and `error` disagree".into());
        }
        let unsound = self.report.selectors.iter().enumerate().filter(|(_, s)| !reconciles(s));
        faults.extend(unsound.map(|(index, _)| {
            format!("the counts of selector number {} do not add up", index + 1)
        }));
        let whole = serde_json::from_str(&self.json).unwrap_or_default();
        if has_other_keys(&whole, &serde_json::to_value(&self.report).unwrap_or_default()) {
            faults.push("it holds a field that no report has, which could be a text field".into());
        }
        faults
    }
}

fn reconciles(selector: &SelectorReport) -> bool {
    let on_screens = selector
        .screens
        .as_ref()
        .map(|all| all.iter().fold(0, |sum, s| s.match_count.saturating_add(sum)));
    selector.matched == matches!(selector.status, Status::Matched | Status::Ambiguous)
        && selector.matches.len() <= selector.match_count
        && selector.matches.is_empty() == (selector.match_count == 0)
        && (selector.status != Status::Matched || selector.match_count > 0)
        && on_screens.is_none_or(|sum| sum == selector.match_count)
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

//! Tells a report that this tool wrote from any other file.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use serde::Deserialize;

use super::outputs::Format;
use crate::files::real_path;

pub(super) const TOOL: &str = "uia-selector-report";
pub(super) const MARKDOWN_TITLE: &str = "# N14 UIA Selector Report";
pub(super) const HTML_TITLE_END: &str = " · UIA selector report";

/// Every format but SARIF names the tool within so many bytes.
const START_BYTES: u64 = 1024;

#[derive(Deserialize)]
struct SarifLog {
    runs: Vec<SarifRun>,
}

#[derive(Deserialize)]
struct SarifRun {
    tool: SarifTool,
}

#[derive(Deserialize)]
struct SarifTool {
    driver: SarifDriver,
}

#[derive(Deserialize)]
struct SarifDriver {
    name: String,
}

pub(super) fn is_own_report(path: &Path, format: Format) -> bool {
    let path = real_path(path);
    // Reading a pipe could block, or take its contents away.
    path.is_file() && File::open(path).and_then(|file| has_marks(file, format)).unwrap_or(false)
}

fn has_marks(file: File, format: Format) -> io::Result<bool> {
    Ok(match format {
        Format::Json => {
            let start = start_of(file)?;
            let keys = start.strip_prefix('{').unwrap_or_default().trim_start();
            keys.starts_with(r#""ok": "#) && keys.contains(r#""source_dump": "#)
        }
        Format::Markdown => start_of(file)?.lines().next() == Some(MARKDOWN_TITLE),
        Format::Html => start_of(file)?.contains(&format!("{HTML_TITLE_END}</title>")),
        Format::JUnit => {
            let root = format!(r#"<testsuites name="{TOOL}" "#);
            start_of(file)?.lines().nth(1).is_some_and(|line| line.starts_with(&root))
        }
        Format::Sarif => {
            let log: SarifLog = serde_json::from_reader(BufReader::new(file))?;
            matches!(log.runs.as_slice(), [run] if run.tool.driver.name == TOOL)
        }
    })
}

fn start_of(file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(START_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

//! Workflow commands, which GitHub Actions shows beside the lines that they name.

use super::escape;
use super::findings::{self, Finding, Severity};
use crate::report::Report;

/// GitHub shows no more for one step, and the rest would only bury the failures in the log.
const MOST_WARNINGS: usize = 10;

/// An error for all that fails a strict run, then the first warnings.
pub(crate) fn commands(report: &Report) -> String {
    let mut errors = String::new();
    let mut warnings = Vec::new();
    for finding in findings::all(report) {
        match finding.severity {
            Severity::Blocking => errors += &command("error", &finding),
            Severity::Advisory => warnings.push(command("warning", &finding)),
            Severity::Excused(_) => {}
        }
    }
    if warnings.len() > MOST_WARNINGS {
        let left_out = warnings.len() - MOST_WARNINGS;
        warnings.truncate(MOST_WARNINGS);
        warnings.push(format!("::notice::further warnings in the reports: {left_out}\n"));
    }
    errors + &warnings.concat()
}

fn command(level: &str, finding: &Finding) -> String {
    let file = property(&finding.place.file);
    let line = finding.place.line.unwrap_or(1);
    let title = property(finding.rule);
    let message = finding.lines().map(data).collect::<Vec<_>>().join("%0A");
    format!("::{level} file={file},line={line},title={title}::{message}\n")
}

fn data(line: &str) -> String {
    escape::terminal(line).replace('%', "%25")
}

fn property(value: &str) -> String {
    data(value).replace(':', "%3A").replace(',', "%2C")
}

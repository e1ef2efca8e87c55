//! Workflow commands, which GitHub Actions shows beside the lines that they name.

use super::escape;
use super::findings::{self, Finding, Weight};
use crate::report::Report;

/// GitHub shows no more for one step, and the rest would only bury the failures in the log.
const MOST_WARNINGS: usize = 10;

/// An error for all that fails a strict run, then the first warnings.
pub(crate) fn commands(report: &Report) -> String {
    let findings: Vec<Finding> = findings::all(report).collect();
    let weighing = |weight| findings.iter().filter(move |finding| finding.weight == weight);
    let errors = weighing(Weight::Blocking).map(|finding| command("error", finding));
    let warnings = weighing(Weight::Advisory).take(MOST_WARNINGS);
    let left_out = weighing(Weight::Advisory).count().saturating_sub(MOST_WARNINGS);
    let notice =
        (left_out > 0).then(|| format!("::notice::further warnings in the reports: {left_out}\n"));
    errors.chain(warnings.map(|finding| command("warning", finding))).chain(notice).collect()
}

fn command(level: &str, finding: &Finding) -> String {
    let (file, line) = (property(&finding.place.file), finding.place.line);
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

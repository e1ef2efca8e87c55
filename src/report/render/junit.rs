//! JUnit XML: a test case for each selector, and one for each fault of the run itself.

use std::io::{self, Write};

use super::escape::xml;
use super::findings::{self, Finding, Severity};
use crate::report::Report;

const SUITE: &str = "uia-selector-report";

struct Case<'a> {
    /// With `name`, unique: GitLab drops a case that repeats both.
    class: &'static str,
    name: String,
    findings: Vec<Finding<'a>>,
}

enum Verdict<'a> {
    Passed,
    Skipped(&'a str),
    Failed(&'a Finding<'a>),
}

impl Case<'_> {
    fn verdict(&self) -> Verdict<'_> {
        let mut verdict = Verdict::Passed;
        for finding in &self.findings {
            match (&finding.severity, &verdict) {
                (Severity::Blocking, _) => return Verdict::Failed(finding),
                (Severity::Excused(reason), Verdict::Passed) => verdict = Verdict::Skipped(reason),
                _ => {}
            }
        }
        verdict
    }
}

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (faults, remarks): (Vec<_>, Vec<_>) = findings::of_run(report)
        .into_iter()
        .partition(|fault| fault.severity == Severity::Blocking);
    let of_run = faults.into_iter().zip(1..).map(|(fault, number)| Case {
        class: "uia-selector-report.run",
        name: format!("{} {number}", fault.rule),
        findings: vec![fault],
    });
    let of_selectors = report.selectors.iter().map(|selector| Case {
        class: "uia-selector-report.selectors",
        name: selector.selector_id.clone(),
        findings: findings::of_selector(report, selector),
    });
    let cases: Vec<Case> = of_run.chain(of_selectors).collect();

    let failed = cases.iter().filter(|case| matches!(case.verdict(), Verdict::Failed(_))).count();
    let skipped = cases.iter().filter(|case| matches!(case.verdict(), Verdict::Skipped(_))).count();
    let (tag, failures, errors) =
        if report.ok { ("failure", failed, 0) } else { ("error", 0, failed) };
    let tests = cases.len();
    let counts = format!(
        r#"name="{SUITE}" tests="{tests}" failures="{failures}" errors="{errors}" time="0""#
    );
    let timestamp = &report.generated_at_utc;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, "<testsuites {counts}>")?;
    writeln!(out, r#"  <testsuite {counts} skipped="{skipped}" timestamp="{timestamp}">"#)?;
    for case in &cases {
        write_case(case, tag, out)?;
    }
    if !remarks.is_empty() {
        writeln!(out, "    <system-err>{}</system-err>", text(&remarks))?;
    }
    writeln!(out, "  </testsuite>\n</testsuites>")
}

fn write_case(case: &Case, failure_tag: &str, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"    <testcase classname="{}" name="{}" time="0""#, case.class, xml(&case.name))?;
    if case.findings.is_empty() {
        return writeln!(out, "/>");
    }
    // GitLab shows only the text, and Azure leads with the attribute, so both hold the reason.
    let (tag, attributes) = match case.verdict() {
        Verdict::Passed => ("system-out", String::new()),
        Verdict::Skipped(reason) => ("skipped", format!(r#" message="{}""#, xml(reason))),
        Verdict::Failed(Finding { rule, headline, .. }) => {
            (failure_tag, format!(r#" type="{}" message="{}""#, xml(rule), xml(headline)))
        }
    };
    writeln!(out, ">\n      <{tag}{attributes}>{}</{tag}>\n    </testcase>", text(&case.findings))
}

fn text(findings: &[Finding]) -> String {
    let mut lines = Vec::new();
    for finding in findings {
        if finding.severity == Severity::Advisory && finding.selector.is_some() {
            lines.push(xml(&format!("warning[{}]: {}", finding.rule, finding.headline)));
        } else {
            lines.extend(finding.lines().map(xml));
        }
    }
    if let Some(first) = findings.first().filter(|first| first.rule != findings::RUN_WARNING) {
        let places = std::iter::once(&first.place).chain(&first.other_places);
        lines.extend(places.map(|place| xml(&format!("at {place}"))));
    }
    lines.join("\n")
}

//! SARIF 2.1.0, with everything that GitHub code scanning asks for beyond the schema.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use strum::EnumMessage;

use super::escape;
use super::findings::{self, Finding, Severity};
use super::words::{counted, some_of};
use crate::files::SourceLine;
use crate::report::{Code, Report};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// GitHub refuses a log with more.
const MOST_RESULTS: usize = 25_000;
/// GitHub keeps 100 locations of a result, and refuses a log in which one has over 1,000.
const MOST_RELATED: usize = 99;

/// The ids of the selectors that break one rule on one line.
type Neighbours<'a> = BTreeMap<(&'a str, &'a SourceLine), Vec<&'a str>>;

struct Rule {
    id: &'static str,
    meaning: &'static str,
    remedy: &'static str,
}

/// The rules that are no warning code.
const FAILURES: [Rule; 10] = [
    Rule {
        id: "unmatched",
        meaning: "The selector finds fewer elements than expected",
        remedy: "Mend the selector from its near misses, or capture the screen that it belongs to.",
    },
    Rule {
        id: "ambiguous",
        meaning: "The selector finds more elements than expected",
        remedy: "Add a test that tells the matches apart, or set `within` or `expect`.",
    },
    Rule {
        id: "unexpected",
        meaning: "The selector finds an element that should be absent",
        remedy: "Remove the element from the app, or change the selector's `expect`.",
    },
    Rule {
        id: "undecidable",
        meaning: "The dump cannot tell whether the selector holds",
        remedy: "Capture the screen again, with what the message says that the dump lacks.",
    },
    Rule {
        id: "missing",
        meaning: "The selector needs an id that is not in the app's source",
        remedy: "Give the control its id back, or change the selector.",
    },
    Rule {
        id: "overridden",
        meaning: "The selector uses the name of a control that has another AutomationId",
        remedy: "Use the control's AutomationId.",
    },
    Rule {
        id: findings::INVALID_CATALOG,
        meaning: "The catalog is invalid",
        remedy: "Correct the line. No selector was checked.",
    },
    Rule {
        id: findings::NO_ROOT,
        meaning: "A dump holds no element",
        remedy: "Capture it again. No selector was checked.",
    },
    Rule {
        id: findings::BASELINE_SCREEN,
        meaning: "A screen of the baseline has no dump now",
        remedy: "Capture the screen, or save a new baseline without it.",
    },
    Rule {
        id: findings::DENIED_RUN_WARNING,
        meaning: "A warning about the whole run is denied",
        remedy: "Remove its cause, such as a capture that failed, or allow its code.",
    },
];

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut notifications = Vec::new();
    let mut open = Vec::new();
    let mut excused_count = 0;
    for finding in findings::all(report) {
        if finding.rule == findings::RUN_WARNING {
            notifications.push(notification("warning", &finding.headline));
            continue;
        }
        match finding.severity {
            // GitHub ignores `suppressions`, and would keep an alert open for each.
            Severity::Excused(_) => excused_count += 1,
            Severity::Blocking | Severity::Advisory => open.push(finding),
        }
    }
    if excused_count > 0 {
        let count = counted(excused_count, "finding", "findings");
        let text = format!(
            "left out: {count} waived, known or not seen in a partial run; the other reports list them"
        );
        notifications.push(notification("note", &text));
    }
    if open.len() > MOST_RESULTS {
        let left_out = open.split_off(MOST_RESULTS);
        notifications.push(notification("warning", &past_the_limit(&left_out)));
    }
    let log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "uia-selector-report",
                "semanticVersion": report.tool_version,
                "rules": rules(),
            }},
            "invocations": [{
                "executionSuccessful": report.ok,
                "endTimeUtc": report.generated_at_utc,
                "toolExecutionNotifications": notifications,
            }],
            "results": results(&open),
        }],
    });
    serde_json::to_writer_pretty(&mut *out, &log)?;
    writeln!(out)
}

fn notification(level: &str, text: &str) -> Value {
    json!({"level": level, "message": message(&[text])})
}

fn past_the_limit(left_out: &[Finding]) -> String {
    let error_count = left_out.iter().filter(|one| one.severity == Severity::Blocking).count();
    let errors = counted(error_count, "error", "errors");
    let warnings = counted(left_out.len() - error_count, "warning", "warnings");
    format!(
        "left out: {errors} and {warnings}, since GitHub takes at most {MOST_RESULTS} results; \
         the worst are kept, and the JSON report has them all"
    )
}

fn rules() -> Value {
    let failures = FAILURES.iter().map(|one| rule(one.id, "error", one.meaning, one.remedy));
    let warnings = Code::of_selectors().map(|code| {
        let meaning = code.get_message().unwrap_or_default();
        let remedy = format!(
            "{meaning}. `--allow {code}` leaves this warning out, and `--deny {code}` makes it fail a strict run."
        );
        rule(code.name(), "warning", meaning, &remedy)
    });
    failures.chain(warnings).collect()
}

fn rule(id: &str, level: &str, meaning: &str, remedy: &str) -> Value {
    json!({
        "id": id,
        "shortDescription": {"text": meaning},
        "fullDescription": {"text": format!("{meaning}.")},
        "help": {"text": remedy},
        "defaultConfiguration": {"level": level},
    })
}

fn results(findings: &[Finding]) -> Vec<Value> {
    let mut neighbours = Neighbours::new();
    for finding in findings {
        let ids = neighbours.entry((finding.rule, &finding.place)).or_default();
        ids.extend(finding.selector.map(|selector| selector.selector_id.as_str()));
        ids.dedup();
    }
    let mut seen = BTreeMap::new();
    let mut results = Vec::new();
    for finding in findings {
        let on_its_line = &neighbours[&(finding.rule, &finding.place)];
        results.push(result(finding, on_its_line, &fingerprint(finding, &mut seen)));
    }
    results
}

fn result(finding: &Finding, on_its_line: &[&str], fingerprint: &str) -> Value {
    let mut lines: Vec<String> = finding.lines().map(str::to_owned).collect();
    // GitHub knows an alert by its rule and its line, so it may show only one of these.
    if on_its_line.len() > 1 {
        lines.push(format!("on this line: {}", some_of(on_its_line)));
    }
    if finding.other_places.len() > MOST_RELATED {
        let count = counted(finding.other_places.len() - MOST_RELATED, "place", "places");
        lines.push(format!("left out: {count} more; the JSON report has them all"));
    }
    let related = finding.other_places.iter().take(MOST_RELATED).enumerate();
    let related = related.map(|(id, place)| json!({"id": id, "physicalLocation": location(place)}));
    let mut result = json!({
        "ruleId": finding.rule,
        "level": if finding.severity == Severity::Blocking { "error" } else { "warning" },
        "message": message(&lines),
        "locations": [{"physicalLocation": location(&finding.place)}],
        "relatedLocations": related.collect::<Value>(),
        "partialFingerprints": {"ruleAndSelector/v1": fingerprint},
    });
    if let Some(selector) = finding.selector {
        result["properties"] = json!({"selectorId": selector.selector_id});
    }
    result
}

/// SARIF reads braces as placeholders, and `[text](target)` as a link.
fn message(lines: &[impl AsRef<str>]) -> Value {
    let lines: Vec<_> = lines.iter().map(|line| escape::visible(line.as_ref())).collect();
    let text = lines.join("\n");
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\]\\(")})
}

/// It outlives a moved line and a new diagnosis, since only the rule and the selector's id count.
///
/// GitHub's own, `primaryLocationLineHash`, is left to its upload action, which warns of any value
/// but a hash of the line's text. That line may hold text that no report may be derived from.
fn fingerprint(finding: &Finding, seen: &mut BTreeMap<String, usize>) -> String {
    let subject = finding.selector.map_or(&finding.headline, |selector| &selector.selector_id);
    let digest = Sha256::digest(format!("{}\0{subject}", finding.rule));
    let hash = hex::encode(&digest[..8]);
    let occurrence = seen.entry(hash.clone()).or_default();
    *occurrence += 1;
    format!("{hash}:{occurrence}")
}

fn location(SourceLine { file, line }: &SourceLine) -> Value {
    json!({"artifactLocation": {"uri": uri(file)}, "region": {"startLine": line, "endLine": line}})
}

/// A relative reference for a relative path, and else a `file:` URI.
fn uri(path: &str) -> String {
    let (scheme, drive_colon) = match path.as_bytes() {
        [b'/', b'/', ..] => ("file:", None),
        [b'/', ..] => ("file://", None),
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => ("file:///", Some(1)),
        _ => ("", None),
    };
    let mut uri = String::from(scheme);
    for (index, byte) in path.bytes().enumerate() {
        if byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte) || drive_colon == Some(index) {
            uri.push(byte.into());
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}

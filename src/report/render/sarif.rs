//! SARIF 2.1.0, with everything that GitHub code scanning asks for beyond the schema.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use strum::EnumMessage;

use super::escape;
use super::findings::{self, Finding, Severity};
use crate::files::SourceLine;
use crate::report::{Code, Report};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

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
    let (remarks, findings): (Vec<_>, Vec<_>) =
        findings::all(report).partition(|finding| finding.rule == findings::RUN_WARNING);
    let mut seen = BTreeMap::new();
    let results = findings.iter().map(|finding| result(finding, fingerprint(finding, &mut seen)));
    let notifications =
        remarks.iter().map(|remark| json!({"level": "warning", "message": message(remark)}));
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
                "toolExecutionNotifications": notifications.collect::<Value>(),
            }],
            "results": results.collect::<Value>(),
        }],
    });
    serde_json::to_writer_pretty(&mut *out, &log)?;
    writeln!(out)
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

fn result(finding: &Finding, fingerprint: String) -> Value {
    let mut suppressions = Vec::new();
    let level = match &finding.severity {
        Severity::Blocking => "error",
        Severity::Advisory => "warning",
        Severity::Excused(why) => {
            suppressions
                .push(json!({"kind": "external", "status": "accepted", "justification": why}));
            // For the viewers that ignore suppressions.
            "note"
        }
    };
    let related = finding.other_places.iter().enumerate();
    let related = related.map(|(id, place)| json!({"id": id, "physicalLocation": location(place)}));
    let mut result = json!({
        "ruleId": finding.rule,
        "level": level,
        "message": message(finding),
        "locations": [{"physicalLocation": location(&finding.place)}],
        "relatedLocations": related.collect::<Value>(),
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
        "suppressions": suppressions,
    });
    if let Some(selector) = finding.selector {
        result["properties"] = json!({"selectorId": selector.selector_id});
    }
    result
}

/// SARIF reads braces as placeholders, and `[text](target)` as a link.
fn message(finding: &Finding) -> Value {
    let text = finding.lines().map(escape::visible).collect::<Vec<_>>().join("\n");
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\]\\(")})
}

/// It outlives a moved line and a new diagnosis, since only the rule and the selector's id count.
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

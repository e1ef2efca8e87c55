//! SARIF 2.1.0, with everything that GitHub code scanning asks for beyond the schema.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use strum::EnumMessage;

use super::escape;
use super::findings::{self, Finding, Place, Weight};
use crate::report::{Code, Report};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// The rules that are no warning code: id, meaning and remedy.
const FAILURES: [(&str, &str, &str); 7] = [
    (
        "unmatched",
        "The selector finds fewer elements than expected",
        "Mend the selector from its near misses, or capture the screen that it belongs to.",
    ),
    (
        "ambiguous",
        "The selector finds more elements than expected",
        "Add a test that tells the matches apart, or set `within` or `expect`.",
    ),
    (
        "unexpected",
        "The selector finds an element that should be absent",
        "Remove the element from the app, or change the selector's `expect`.",
    ),
    (
        "undecidable",
        "The dump cannot tell whether the selector holds",
        "Capture the screen again, with what the message says that the dump lacks.",
    ),
    (
        findings::INVALID_CATALOG,
        "The catalog is invalid",
        "Correct the line. No selector was checked.",
    ),
    (findings::NO_ROOT, "A dump holds no element", "Capture it again. No selector was checked."),
    (
        findings::BASELINE_SCREEN,
        "A screen of the baseline has no dump now",
        "Capture the screen, or save a new baseline without it.",
    ),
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
    let rule = |id: &str, level: &str, meaning: &str, remedy: &str| {
        json!({
            "id": id,
            "shortDescription": {"text": meaning},
            "fullDescription": {"text": format!("{meaning}.")},
            "help": {"text": remedy},
            "defaultConfiguration": {"level": level},
        })
    };
    let failures = FAILURES.iter().map(|(id, meaning, remedy)| rule(id, "error", meaning, remedy));
    let warnings = Code::of_selectors().map(|code| {
        let (id, meaning) = (code.name(), code.get_message().unwrap_or_default());
        let remedy = format!(
            "{meaning}. `--allow {id}` leaves this warning out, and `--deny {id}` makes it fail a strict run."
        );
        rule(id, "warning", meaning, &remedy)
    });
    failures.chain(warnings).collect()
}

fn result(finding: &Finding, fingerprint: String) -> Value {
    let (level, suppression) = match &finding.weight {
        Weight::Blocking => ("error", None),
        Weight::Advisory => ("warning", None),
        // Only a note, for the viewers that ignore suppressions.
        Weight::Excused(reason) => (
            "note",
            Some(json!({"kind": "external", "status": "accepted", "justification": reason})),
        ),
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
        "suppressions": suppression.into_iter().collect::<Value>(),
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
    let hash: String = digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect();
    let occurrence = seen.entry(hash.clone()).or_default();
    *occurrence += 1;
    format!("{hash}:{occurrence}")
}

fn location(Place { file, line }: &Place) -> Value {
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
        match byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte) || drive_colon == Some(index)
        {
            true => uri.push(byte.into()),
            false => uri.push_str(&format!("%{byte:02X}")),
        }
    }
    uri
}

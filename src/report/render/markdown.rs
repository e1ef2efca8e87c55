//! The Markdown report. Its headings and tables are fixed, because users' scripts read them.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::digest::{self, Digest, FileGroup};
use super::escape::{markdown, markdown_cell, markdown_code};
use super::outline::describe;
use super::words::{some_of, status_on};
use crate::report::{
    Comparison, Diagnosis, ElementView, Report, SelectorReport, Standing, screen_name,
};

/// GitHub drops a job summary of over 1 MiB.
const BUDGET: usize = 1_000_000;
const CUT_NOTE_ROOM: usize = 200;

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Vec::new();
    head(report, &mut page)?;
    summary(report, &mut page)?;
    screens(report, &mut page)?;
    writeln!(page, "\n## Selector Details")?;
    let mut sections = vec![Vec::new(); report.selectors.len()];
    for (selector, section) in report.selectors.iter().zip(&mut sections) {
        details(selector, section)?;
    }
    let left_out =
        trim_to_fit(&mut sections, report, BUDGET.saturating_sub(page.len() + CUT_NOTE_ROOM));
    out.write_all(&page)?;
    out.write_all(&sections.concat())?;
    if left_out > 0 {
        writeln!(
            out,
            "\nThe details of {left_out} selectors are left out, to fit a job summary. The JSON and HTML reports hold them all."
        )?;
    }
    Ok(())
}

/// Empties the sections that there is no room for, those of failures last, and counts them.
fn trim_to_fit(sections: &mut [Vec<u8>], report: &Report, mut room: usize) -> usize {
    let mut order: Vec<usize> = (0..sections.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(report.selectors[index].standing));
    for index in order {
        match room.checked_sub(sections[index].len()) {
            Some(left) => room = left,
            None => sections[index].clear(),
        }
    }
    sections.iter().filter(|section| section.is_empty()).count()
}

fn head(report: &Report, out: &mut Vec<u8>) -> io::Result<()> {
    writeln!(out, "# N14 UIA Selector Report\n")?;
    match report.source_dump.as_str() {
        "" => writeln!(out, "- Source dump: none")?,
        dump => writeln!(out, "- Source dump: {}", markdown_code(dump))?,
    }
    writeln!(out, "- Catalog size: {}", report.catalog_size)?;
    writeln!(out, "- Matched: {}", report.matched_count)?;
    writeln!(out, "- Unmatched: {}", report.unmatched_count)?;
    writeln!(out, "- Ambiguous: {}", report.ambiguous_count)?;
    let others = [
        ("Unexpected", report.unexpected_count),
        ("Absent", report.absent_count),
        ("Undecidable", report.undecidable_count),
        ("Waived", report.waived_count),
        ("Known failures", report.known_count),
    ];
    for (label, count) in others.into_iter().filter(|&(_, count)| count > 0) {
        writeln!(out, "- {label}: {count}")?;
    }
    if let Some(error) = &report.error {
        writeln!(out, "\n## Error\n\n- {}: {}", error.code, markdown(&error.message))?;
    }
    let digest = Digest::of(report);
    let mut probable_faults = &digest.failures;
    if let Some(comparison) = &report.baseline {
        since_the_baseline(report, comparison, &digest, out)?;
        probable_faults = &digest.known_faults;
    }
    if !probable_faults.is_empty() {
        writeln!(out, "\n## Probable Faults\n")?;
    }
    for selector in probable_faults {
        writeln!(out, "- {}", failure(selector))?;
    }
    coverage(report, &digest, out)?;
    if !report.warnings.is_empty() {
        writeln!(out, "\n## Warnings\n")?;
    }
    for warning in &report.warnings {
        let label = if report.denied.contains(&warning.code) { "Denied: " } else { "" };
        writeln!(out, "- {label}{}", markdown(&warning.to_string()))?;
    }
    Ok(())
}

fn since_the_baseline(
    report: &Report,
    comparison: &Comparison,
    digest: &Digest,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    writeln!(out, "\n## Since the Baseline\n")?;
    let newly_broken: BTreeSet<&String> = comparison.newly_broken.iter().collect();
    for selector in &digest.failures {
        let is_broken = newly_broken.contains(&selector.selector_id);
        let label = if is_broken { "Newly broken" } else { "To review" };
        writeln!(out, "- {label}: {}", failure(selector))?;
    }
    for warning in report.warnings.iter().filter(|warning| report.denied.contains(&warning.code)) {
        writeln!(out, "- To review: {}", markdown(&warning.to_string()))?;
    }
    let unseen = digest.no_longer_seen.iter().filter(|selector| selector.standing.blocks()).count();
    if unseen > 0 {
        writeln!(out, "- To review: {unseen} that held, and are not seen in this run")?;
    }
    if newly_broken.is_empty() {
        writeln!(out, "- Nothing is newly broken.")?;
    }
    for id in &comparison.fixed {
        writeln!(out, "- Fixed: {}", markdown(id))?;
    }
    for id in &comparison.left_catalog {
        writeln!(out, "- Left the catalog: {}", markdown(id))?;
    }
    Ok(())
}

/// As in `pay, unmatched on checkout.xml: nothing matches`.
fn failure(selector: &SelectorReport) -> String {
    let id = markdown(&selector.selector_id);
    match &selector.diagnosis {
        Some(found) => format!("{id}, {}: {}", status_and_dump(selector), markdown(&found.summary)),
        None => format!("{id}, with a denied warning"),
    }
}

fn coverage(report: &Report, digest: &Digest, out: &mut Vec<u8>) -> io::Result<()> {
    let Some(coverage) = digest::coverage(report) else { return Ok(()) };
    writeln!(out, "\n## Coverage\n\nThis check is {coverage}.")?;
    for (heading, selectors) in [
        ("Not seen in this run, although they held in the baseline", &digest.no_longer_seen),
        ("Not seen in any dump, and declared in the app's source", &digest.only_declared),
        ("Not seen in any dump, so capture these screens next", &digest.never_seen),
    ] {
        if !selectors.is_empty() {
            writeln!(out, "\n{heading}:\n")?;
        }
        for FileGroup { file, selectors } in digest::by_file(selectors, report) {
            writeln!(
                out,
                "- {} in {}: {}",
                selectors.len(),
                markdown_code(&file),
                markdown(&some_of(&digest::ids(&selectors)))
            )?;
        }
    }
    Ok(())
}

/// As in `unmatched on orders.xml`.
fn status_and_dump(selector: &SelectorReport) -> String {
    let dump = selector.diagnosis.as_ref().and_then(|diagnosis| diagnosis.dump.as_deref());
    status_on(selector, dump.map(markdown_code).as_deref())
}

fn summary(report: &Report, out: &mut Vec<u8>) -> io::Result<()> {
    writeln!(out, "\n## Summary\n")?;
    writeln!(out, "| selector_id | status | matches | stability | evidence_path |")?;
    writeln!(out, "| --- | --- | ---: | ---: | --- |")?;
    for selector in &report.selectors {
        let SelectorReport { status, match_count, stability_score, .. } = selector;
        let id = markdown_cell(&selector.selector_id);
        let path = markdown_cell(&selector.evidence.uia_path);
        writeln!(out, "| {id} | {status} | {match_count} | {stability_score} | {path} |")?;
    }
    Ok(())
}

/// Selector by screen.
fn screens(report: &Report, out: &mut Vec<u8>) -> io::Result<()> {
    let columns = report.columns();
    if columns.len() < 2 {
        return Ok(());
    }
    let mut table = Vec::new();
    write!(table, "| selector_id |")?;
    for column in &columns {
        write!(table, " {} |", markdown_cell(screen_name(column.name)))?;
    }
    writeln!(table, "\n|{}", " --- |".repeat(columns.len() + 1))?;
    for selector in &report.selectors {
        if table.len() >= BUDGET / 2 {
            break;
        }
        write!(table, "| {} |", markdown_cell(&selector.selector_id))?;
        for cell in selector.cells(&columns) {
            write!(table, " {} |", cell.map_or("", |screen| screen.status.name()))?;
        }
        writeln!(table)?;
    }
    writeln!(out, "\n## Screens\n")?;
    if table.len() < BUDGET / 2 {
        return out.write_all(&table);
    }
    writeln!(
        out,
        "Too many for a table here. The JSON and HTML reports show each selector by screen."
    )
}

fn details(selector: &SelectorReport, out: &mut Vec<u8>) -> io::Result<()> {
    writeln!(out, "\n### {}\n", markdown(&selector.selector_id))?;
    writeln!(out, "- Description: {}", markdown(&selector.description))?;
    writeln!(out, "- Allowed use: {}", selector.allowed_use)?;
    writeln!(out, "- Stability score: {}", selector.stability_score)?;
    writeln!(out, "- Match count: {}", selector.match_count)?;
    let using = selector.using.as_ref().map(|using| format!(", using {using}")).unwrap_or_default();
    let SelectorReport { dialect, catalog_line, query, .. } = selector;
    let line = if *catalog_line == 0 { String::new() } else { format!(", line {catalog_line}") };
    writeln!(out, "- Query ({dialect}{using}{line}): {}", markdown_code(query))?;
    if !selector.sources.is_empty() {
        writeln!(out, "- Source: {}", markdown(&selector.sources.join(", ")))?;
    }
    if let Some(in_app) = selector.declaration.as_ref().map(ToString::to_string) {
        writeln!(out, "- In the app's source: {}", markdown(&in_app))?;
    }
    if selector.stability_score < 100 && !selector.stability_reasons.is_empty() {
        writeln!(out, "- Score reasons: {}", selector.stability_reasons.join(", "))?;
    }
    if let Some(waiver) = &selector.waiver {
        writeln!(out, "- Waived until {}: {}", waiver.expires, markdown(&waiver.reason))?;
    }
    if selector.standing == Standing::Known {
        writeln!(out, "- Known: no worse than in the baseline")?;
    }
    if let Some(found) = &selector.diagnosis {
        writeln!(out, "- Why it is {}: {}", status_and_dump(selector), markdown(&found.summary))?;
        diagnosis(found, out)?;
    }
    for warning in &selector.warnings {
        let label = if selector.is_denied(warning) { "Denied warning" } else { "Warning" };
        writeln!(out, "- {label}: {}", markdown(&warning.to_string()))?;
    }
    matches(&selector.matches, selector.match_count, out)
}

fn diagnosis(diagnosis: &Diagnosis, out: &mut Vec<u8>) -> io::Result<()> {
    for step in &diagnosis.steps {
        writeln!(out, "  - {} after {}", step.survivors, markdown_code(&step.step))?;
    }
    if let Some(culprit) = &diagnosis.culprit {
        writeln!(out, "  - Fails at {}", markdown_code(&culprit.condition))?;
    }
    for near in &diagnosis.near_misses {
        let element = markdown_code(&describe(&near.element));
        writeln!(out, "  - Near miss: {element} {}", markdown(&near.difference))?;
    }
    for candidate in &diagnosis.candidates {
        if let Some(selector) = &candidate.selector {
            writeln!(out, "  - Only {}: {}", candidate.element.path, markdown_code(selector))?;
        }
    }
    for help in &diagnosis.help {
        writeln!(out, "  - Help: {}", markdown(help))?;
    }
    Ok(())
}

fn matches(listed: &[ElementView], count: usize, out: &mut Vec<u8>) -> io::Result<()> {
    for on_one_dump in listed.chunk_by(|a, b| a.dump == b.dump) {
        match &on_one_dump[0].dump {
            Some(dump) => writeln!(out, "\nMatches: {}\n", markdown_code(dump))?,
            None => writeln!(out, "\nMatches:\n")?,
        }
        writeln!(
            out,
            "| path | control_type | automation_id | class_name | framework_id | has_name | name_length |"
        )?;
        writeln!(out, "| --- | --- | --- | --- | --- | --- | ---: |")?;
        for element in on_one_dump {
            let id = markdown_cell(element.automation_id.as_str());
            let class = markdown_cell(element.class_name.as_str());
            let framework = markdown_cell(element.framework_id.as_str());
            let ElementView { path, has_name, name_length, .. } = element;
            let kind = markdown_cell(&element.control_type);
            writeln!(
                out,
                "| {path} | {kind} | {id} | {class} | {framework} | {has_name} | {name_length} |"
            )?;
        }
    }
    match count - listed.len() {
        0 => Ok(()),
        more => writeln!(out, "\n{more} more are not listed; `--max-matches 0` lists all."),
    }
}

//! Diagnostics for stderr, in the manner of a compiler. Colour is stripped later where unwanted.

use std::collections::BTreeMap;
use std::fmt::Write;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::escape;
use super::outline::describe;
use crate::report::{Diagnosis, Report, SelectorReport, Standing};

/// A recorder's path is long, and is shown whole.
const WIDTH: usize = 1 << 20;
/// Of a long path's steps, the last few say where it went wrong.
const MOST_STEPS: usize = 4;

/// The line with which a check ends on stdout.
pub(crate) fn summary(report: &Report) -> String {
    let Report { catalog_size, matched_count, unmatched_count, ambiguous_count, .. } = report;
    format!(
        "N14 selector report generated: catalog={catalog_size} matched={matched_count} \
         unmatched={unmatched_count} ambiguous={ambiguous_count}"
    )
}

/// What fails a strict run, as in `: 2 unmatched, 1 undecidable`.
pub(crate) fn tally(report: &Report) -> String {
    let blocking = report.selectors.iter().filter(|selector| selector.standing.blocks());
    let label = |s: &SelectorReport| {
        if s.diagnosis.is_some() { s.worst_status().name() } else { "with a denied warning" }
    };
    counted(blocking.map(label)).map(|counts| format!(": {counts}")).unwrap_or_default()
}

/// Failures in full, then a line for each that is known, waived or shares its cause with others.
pub(crate) fn diagnostics(report: &Report) -> String {
    let is_grouped = |s: &SelectorReport| s.diagnosis.as_ref().is_some_and(|d| d.group.is_some());
    let has_waiver_warning =
        |s: &SelectorReport| s.warnings.iter().any(|w| w.starts_with("waiver-"));
    let failing =
        report.selectors.iter().filter(|s| s.standing != Standing::Passes || has_waiver_warning(s));
    let (loud, quiet): (Vec<_>, Vec<_>) =
        failing.partition(|s| (s.standing.blocks() || has_waiver_warning(s)) && !is_grouped(s));

    let mut out = String::new();
    if let Some(comparison) = &report.baseline {
        let (broken, fixed) = (comparison.newly_broken.len(), comparison.fixed.len());
        let counts = format!(
            "against the baseline: {broken} newly broken, {fixed} fixed, {} known",
            report.known_count
        );
        line(&mut out, Level::NOTE, &counts);
        comparison.fixed.iter().for_each(|id| line(&mut out, Level::NOTE.with_name("fixed"), id));
    }
    for selector in loud {
        out.push_str(&selector_in_full(selector, Some(report.catalog_name())));
    }
    for selector in quiet {
        let level = match selector.standing {
            Standing::Known => Level::NOTE.with_name("known"),
            Standing::Waived => Level::NOTE.with_name("waived"),
            _ => Level::ERROR,
        };
        let SelectorReport { selector_id, catalog_line, query, .. } = selector;
        let (status, catalog) = (selector.worst_status().name(), report.catalog_name());
        line(
            &mut out,
            level,
            &format!("{selector_id} is {status}: {catalog}:{catalog_line}: {query}"),
        );
    }
    report.warnings.iter().for_each(|warning| line(&mut out, Level::WARNING, warning));
    let passing = report.selectors.iter().filter(|selector| selector.standing == Standing::Passes);
    let codes = passing.flat_map(|selector| &selector.warnings).filter_map(|w| w.split(':').next());
    if let Some(tally) = counted(codes) {
        line(
            &mut out,
            Level::NOTE,
            &format!("warnings on selectors that hold: {tally}; the reports list them"),
        );
    }
    out
}

/// Without a `catalog`, the query is shown on its own.
pub(crate) fn selector_in_full(selector: &SelectorReport, catalog: Option<&str>) -> String {
    let id = &selector.selector_id;
    let title = match &selector.diagnosis {
        Some(Diagnosis { status, summary, dump: Some(dump), .. }) => {
            format!("{id} is {} on {dump}: {summary}", status.name())
        }
        Some(Diagnosis { status, summary, .. }) => format!("{id} is {}: {summary}", status.name()),
        None if selector.standing.blocks() => format!("{id} has a denied warning"),
        None => format!("{id} holds, with a warning"),
    };
    let level =
        if selector.standing > Standing::NeedsReview { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(escape::terminal(&title).into_owned());
    let title = match &selector.diagnosis {
        Some(diagnosis) => title.id(diagnosis.cause.as_str()),
        None => title,
    };
    let notes = notes(selector).into_iter().map(|(level, text)| {
        level.message(text.iter().map(|line| escape::terminal(line)).collect::<Vec<_>>().join("\n"))
    });
    let path = catalog.map(|catalog| escape::terminal(catalog).into_owned());
    let origin = path.map(|path| Origin::path(path).line(selector.catalog_line));
    let group =
        Group::with_title(title).elements(origin).element(snippet(selector)).elements(notes);
    Renderer::styled().term_width(WIDTH).render(&[group]) + "\n\n"
}

fn snippet(selector: &SelectorReport) -> Snippet<'_, Annotation<'_>> {
    let culprit = selector.diagnosis.as_ref().and_then(|diagnosis| diagnosis.culprit.as_ref());
    let (offset, length) =
        culprit.map_or((0, usize::MAX), |c| (c.offset, c.condition.chars().count()));
    let mut characters = selector.query.chars();
    let mut next =
        |count| escape::terminal(&characters.by_ref().take(count).collect::<String>()).into_owned();
    let (before, marked, after) = (next(offset), next(length), next(usize::MAX));
    let span = before.len()..before.len() + marked.len();
    let annotation = match (culprit, &selector.diagnosis) {
        (Some(_), Some(Diagnosis { candidates, .. })) if !candidates.is_empty() => {
            AnnotationKind::Primary.span(span).label("several elements pass this")
        }
        (Some(_), _) => AnnotationKind::Primary.span(span).label("nothing passes this"),
        _ => AnnotationKind::Visible.span(span),
    };
    Snippet::source([before, marked, after].concat())
        .line_start(selector.catalog_line.max(1))
        .annotation(annotation)
}

/// Each note is a level and its lines.
fn notes(selector: &SelectorReport) -> Vec<(Level<'static>, Vec<String>)> {
    let mut notes = Vec::new();
    let mut note = |level, text: String| notes.push((level, vec![text]));
    selector.using.iter().for_each(|using| note(Level::NOTE, format!("using {using}")));
    if !selector.sources.is_empty() {
        note(Level::NOTE.with_name("source"), selector.sources.join(", "));
    }
    if let Some(diagnosis) = &selector.diagnosis {
        notes.extend(diagnosis_notes(diagnosis));
    }
    for warning in &selector.warnings {
        let level = if selector.is_denied(warning) {
            Level::ERROR.with_name("denied")
        } else {
            Level::WARNING
        };
        notes.push((level, vec![warning.clone()]));
    }
    notes
}

fn diagnosis_notes(diagnosis: &Diagnosis) -> Vec<(Level<'static>, Vec<String>)> {
    let mut notes = Vec::new();
    if diagnosis.steps.len() > 1 {
        let skipped = diagnosis.steps.len().saturating_sub(MOST_STEPS);
        let counts =
            diagnosis.steps[skipped..].iter().map(|s| format!("{} after {}", s.survivors, s.step));
        let earlier = (skipped > 0).then(|| format!("... {skipped} earlier steps"));
        notes.push((Level::NOTE.with_name("steps"), earlier.into_iter().chain(counts).collect()));
    }
    for near in &diagnosis.near_misses {
        let is_in_title =
            diagnosis.summary.ends_with(&format!("{} {}", near.element.path, near.difference));
        let lines = std::iter::once(describe(&near.element))
            .chain((!is_in_title).then(|| near.difference.clone()));
        notes.push((Level::NOTE.with_name("near miss"), lines.collect()));
    }
    for candidate in &diagnosis.candidates {
        let own = candidate.selector.iter().map(|selector| format!("alone with {selector}"));
        notes.push((
            Level::NOTE.with_name("match"),
            std::iter::once(describe(&candidate.element)).chain(own).collect(),
        ));
    }
    notes.extend(diagnosis.help.iter().map(|help| (Level::HELP, vec![help.clone()])));
    notes
}

/// As in `3 positional, 1 text-dependent`; `None` for no labels.
fn counted<'a>(labels: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    labels.for_each(|label| *counts.entry(label).or_default() += 1);
    let parts: Vec<String> =
        counts.iter().map(|(label, count)| format!("{count} {label}")).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

fn line(out: &mut String, level: Level, message: &str) {
    let group = Group::with_title(level.secondary_title(escape::terminal(message)));
    let _ = writeln!(out, "{}", Renderer::styled().render(&[group]));
}

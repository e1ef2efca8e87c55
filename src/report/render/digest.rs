//! A report's selectors, sorted into what a person should read first, next and last.

use std::collections::{BTreeMap, BTreeSet};

use super::words::counted;
use crate::files::SourceLine;
use crate::report::{Code, Report, SelectorReport, Standing, Status};

#[derive(Default)]
pub(super) struct Digest<'a> {
    /// They fail a strict run, and the dumps show why. Against a baseline, they are newly broken.
    pub failures: Vec<&'a SelectorReport>,
    /// They fail a strict run, for a cause that one of the run's warnings gives.
    pub with_common_cause: Vec<&'a SelectorReport>,
    /// They fail a strict run because the dumps cannot tell.
    pub undecidable: Vec<&'a SelectorReport>,
    /// They failed in the baseline too, and the dumps show why: a near miss, or too many matches.
    pub known_faults: Vec<&'a SelectorReport>,
    pub waived: Vec<&'a SelectorReport>,
    /// They hold, and still have a waiver.
    pub needlessly_waived: Vec<&'a SelectorReport>,
    /// They held in the baseline, on a screen that this run does not show.
    pub no_longer_seen: Vec<&'a SelectorReport>,
    /// No dump has ever shown them.
    pub never_seen: Vec<&'a SelectorReport>,
    /// No dump shows them, and that is no fault, since the app's source declares their ids.
    pub only_declared: Vec<&'a SelectorReport>,
}

/// The selectors of one source file.
pub(super) struct FileGroup<'a> {
    pub file: String,
    pub selectors: Vec<&'a SelectorReport>,
}

impl<'a> Digest<'a> {
    pub(super) fn of(report: &'a Report) -> Self {
        let comparison = report.baseline.as_ref();
        let held_but_not_seen: BTreeSet<&String> =
            comparison.iter().flat_map(|comparison| comparison.not_seen()).collect();
        let mut digest = Self::default();
        for selector in &report.selectors {
            let blocks = selector.standing.blocks();
            let status = selector.worst_status();
            let group = selector.diagnosis.as_ref().and_then(|diagnosis| diagnosis.group);
            // Each selector goes into the first list that fits.
            let list = match selector.standing {
                Standing::Passes if selector.warns_of(Code::WaiverNeedless) => {
                    &mut digest.needlessly_waived
                }
                Standing::Passes if selector.not_seen => &mut digest.only_declared,
                Standing::Passes => continue,
                Standing::Waived => &mut digest.waived,
                _ if selector.source_fault().is_some() && blocks => &mut digest.failures,
                _ if selector.source_fault().is_some() => &mut digest.known_faults,
                _ if selector.source_excuse().is_some() && blocks => &mut digest.failures,
                _ if held_but_not_seen.contains(&selector.selector_id) => {
                    &mut digest.no_longer_seen
                }
                _ if blocks && comparison.is_some() => &mut digest.failures,
                _ if selector.warns_of(Code::WaiverExpired) => &mut digest.failures,
                _ if selector.not_seen => &mut digest.never_seen,
                _ if !blocks && (status.holds() || status == Status::Undecidable) => continue,
                _ if !blocks => &mut digest.known_faults,
                _ if group.is_some_and(|code| code != Code::UncapturedScreen) => {
                    &mut digest.with_common_cause
                }
                _ if status == Status::Undecidable => &mut digest.undecidable,
                _ => &mut digest.failures,
            };
            list.push(selector);
        }
        digest
    }
}

/// By the first file that has each, or else the catalog. The largest group comes first, since its
/// screen is the one to capture next.
pub(super) fn by_file<'a>(selectors: &[&'a SelectorReport], report: &Report) -> Vec<FileGroup<'a>> {
    let mut by_file: BTreeMap<String, Vec<&SelectorReport>> = BTreeMap::new();
    for selector in selectors {
        let source = selector.sources.first().map(|source| SourceLine::parse(source).file);
        let file = source.unwrap_or_else(|| report.catalog_name().to_owned());
        by_file.entry(file).or_default().push(selector);
    }
    let mut groups: Vec<_> =
        by_file.into_iter().map(|(file, selectors)| FileGroup { file, selectors }).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.selectors.len()));
    groups
}

pub(super) fn ids<'a>(selectors: &[&'a SelectorReport]) -> Vec<&'a str> {
    selectors.iter().map(|selector| selector.selector_id.as_str()).collect()
}

/// As in `guarding 66 of 216 selectors`. `None` where that goes without saying.
pub(super) fn coverage(report: &Report) -> Option<String> {
    let coverage = report.coverage.as_ref()?;
    if coverage.unguarded + coverage.guarded_by_source == 0 && report.baseline.is_none() {
        return None;
    }
    let guarded = coverage.guarded_by_dump + coverage.guarded_by_source;
    let selectors = counted(report.catalog_size, "selector", "selectors");
    Some(match (coverage.guarded_by_dump, coverage.guarded_by_source) {
        (_, 0) => format!("guarding {guarded} of {selectors}"),
        (0, _) => format!("guarding {guarded} of {selectors} by the app's source"),
        (by_dump, by_source) => format!(
            "guarding {guarded} of {selectors}: {by_dump} by dumps, {by_source} by the app's source alone"
        ),
    })
}

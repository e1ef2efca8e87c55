//! Sorts the selectors into the parts of the page, in the order in which the terminal gives them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::group::Group;
use crate::report::render::digest::{self, Digest, FileGroup};
use crate::report::render::escape::visible;
use crate::report::{Report, SelectorReport};

/// Of the selectors that hold, more are folded by file.
const MOST_UNFOLDED: usize = 20;

/// In the order of the page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Part {
    NewlyBroken,
    Faults,
    Review,
    KnownFaults,
    Excused,
    NoLongerSeen,
    NeverSeen,
    OnlyDeclared,
    SourceCannotTell,
    Warned,
    Holding,
}

pub(super) struct Entry<'a> {
    /// Its place on the page, and the number in its anchor.
    pub number: usize,
    pub selector: &'a SelectorReport,
    pub part: Part,
    pub group: Group,
    /// The file under which it is folded, if its part is.
    pub fold: Option<String>,
}

impl Part {
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::NewlyBroken => "Newly broken",
            Self::Faults => "Probable faults",
            Self::Review => "To review",
            Self::KnownFaults => "Probable faults, known from the baseline",
            Self::Excused => "Waived or known",
            Self::NoLongerSeen => "No longer seen",
            Self::NeverSeen => "Not seen",
            Self::OnlyDeclared => "Not seen, and declared in the app's source",
            Self::SourceCannotTell => "Not seen, and the app's source cannot tell",
            Self::Warned => "Holding, with warnings",
            Self::Holding => "Holding",
        }
    }

    pub(super) fn starts_open(self) -> bool {
        matches!(self, Self::NewlyBroken | Self::Faults | Self::Review | Self::KnownFaults)
    }

    /// Whether it stands above what the page says of the whole run.
    pub(super) fn precedes_overview(self) -> bool {
        self <= Self::Excused
    }

    fn is_not_seen(self) -> bool {
        matches!(
            self,
            Self::NoLongerSeen | Self::NeverSeen | Self::OnlyDeclared | Self::SourceCannotTell
        )
    }
}

impl Entry<'_> {
    pub(super) fn link(&self) -> Markup {
        html! { a href={ "#selector-" (self.number) } { (visible(&self.selector.selector_id)) } }
    }
}

pub(super) fn entries(report: &Report) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for (part, mut selectors) in by_part(report) {
        selectors.sort_by_key(|selector| Reverse(selector.standing));
        if part.is_not_seen() || (part == Part::Holding && selectors.len() > MOST_UNFOLDED) {
            for FileGroup { file, selectors } in digest::by_file(&selectors, report) {
                add(&mut entries, &selectors, part, Some(&file));
            }
        } else {
            add(&mut entries, &selectors, part, None);
        }
    }
    entries
}

fn add<'a>(
    entries: &mut Vec<Entry<'a>>,
    selectors: &[&'a SelectorReport],
    part: Part,
    fold: Option<&str>,
) {
    for &selector in selectors {
        let group = if part.is_not_seen() { Group::NotSeen } else { Group::of(selector) };
        let fold = fold.map(str::to_owned);
        entries.push(Entry { number: entries.len(), selector, part, group, fold });
    }
}

fn by_part(report: &Report) -> BTreeMap<Part, Vec<&SelectorReport>> {
    let digest = Digest::of(report);
    let mut digested: BTreeMap<&str, Part> = BTreeMap::new();
    for (selectors, part) in [
        (&digest.failures, Part::Faults),
        (&digest.with_common_cause, Part::Faults),
        (&digest.known_faults, Part::KnownFaults),
        (&digest.no_longer_seen, Part::NoLongerSeen),
        (&digest.never_seen, Part::NeverSeen),
        (&digest.only_declared, Part::OnlyDeclared),
    ] {
        digested.extend(digest::ids(selectors).into_iter().map(|id| (id, part)));
    }
    let newly_broken: BTreeSet<&String> =
        report.baseline.iter().flat_map(|comparison| &comparison.newly_broken).collect();

    let mut parts: BTreeMap<Part, Vec<&SelectorReport>> = BTreeMap::new();
    for selector in &report.selectors {
        let mut part = match digested.get(selector.selector_id.as_str()) {
            Some(&part) => part,
            None => part_by_standing(selector),
        };
        if newly_broken.contains(&selector.selector_id) {
            part = Part::NewlyBroken;
        }
        // A baseline has sorted the real failures into new and known, so this one is only in doubt.
        if part == Part::Faults && (report.baseline.is_some() || selector.diagnosis.is_none()) {
            part = Part::Review;
        }
        parts.entry(part).or_default().push(selector);
    }
    parts
}

fn part_by_standing(selector: &SelectorReport) -> Part {
    if selector.standing.blocks() {
        return Part::Review;
    }
    let source_cannot_tell = selector.source_excuse().is_some() && selector.declared_at().is_none();
    match Group::of(selector) {
        Group::Excused => Part::Excused,
        Group::Warned => Part::Warned,
        _ if source_cannot_tell => Part::SourceCannotTell,
        _ => Part::Holding,
    }
}

//! Repairs as `repair` shows them.

use super::element_view;
use crate::check::Screen;
use crate::dump::tree::{ElementId, Tree};
use crate::mend::repair::{Candidate, Doubt, Edit, Remedy, Repair, Upgrade};
use crate::report::{QueryView, ReasonView, RepairCandidate, RepairReport, RepairView};
use crate::selector::dialect::Strategy;
use crate::selector::query::Query;

pub(crate) fn repair_report(
    repairs: &[Repair],
    upgrade: &Upgrade,
    catalog: String,
    is_written: bool,
) -> RepairReport {
    let repairs: Vec<RepairView> =
        repairs.iter().map(|repair| view(repair, upgrade, is_written)).collect();
    let sure_count = repairs.iter().filter(|repair| repair.after.is_some()).count();
    let unpaired = |screens: &[Screen]| {
        screens[upgrade.pairings.len()..].iter().map(|s| s.dump.to_owned()).collect()
    };
    RepairReport {
        catalog,
        sure_count,
        review_count: repairs.len() - sure_count,
        written_count: repairs.iter().filter(|repair| repair.written).count(),
        repairs,
        only_in_old: unpaired(upgrade.old.screens),
        only_in_new: unpaired(upgrade.new.screens),
    }
}

fn view(repair: &Repair, upgrade: &Upgrade, is_written: bool) -> RepairView {
    let (Repair { breakage, remedy, .. }, gate) = (repair, upgrade.gate);
    let selector = &upgrade.new.catalog.selectors[repair.selector];
    let (old, new) = (upgrade.old.screens[breakage.screen], upgrade.new.screens[breakage.screen]);
    let paths =
        |tree: &Tree, ids: &[ElementId]| ids.iter().map(|&id| tree.get(id).path()).collect();
    let masked = |query: &Query, using: Strategy| QueryView {
        query: query.wording.print(gate),
        using: (using != Strategy::XPath).then(|| using.name()),
    };
    let edited = |edit: &Edit| masked(&edit.query, edit.written.using());
    let candidate = |candidate: &Candidate| RepairCandidate {
        element: element_view(new.tree.get(candidate.element), gate),
        after: candidate.edit.as_ref().map(edited),
    };
    let (after, reason, candidates) = match remedy {
        Remedy::Sure(edit) => (Some(edited(edit)), None, Vec::new()),
        Remedy::Review(doubt, all) => {
            (None, Some(reason(*doubt)), all.iter().map(candidate).collect())
        }
    };
    RepairView {
        selector_id: selector.id.clone(),
        verdict: if after.is_some() { "sure" } else { "review" },
        problem: if breakage.status.holds() { "drifted" } else { breakage.status.name() },
        dump: new.dump.to_owned(),
        from: paths(old.tree, &breakage.from),
        to: paths(new.tree, &breakage.to),
        catalog_line: selector.line,
        sources: selector.sources.clone(),
        dialect: selector.dialect_name(),
        before: masked(&selector.query, selector.using),
        after,
        written: is_written && repair.is_writable(upgrade),
        reason,
        candidates,
    }
}

fn reason(doubt: Doubt) -> ReasonView {
    let (code, message) = match doubt {
        Doubt::Removed => ("removed", "an element that it found has no partner in the new dump"),
        Doubt::UnsurePair => {
            ("unsure-pair", "the dumps do not show for certain which element is which")
        }
        Doubt::Undecidable => ("undecidable", "the new dump cannot tell what it finds"),
        Doubt::Appeared => {
            ("appeared", "it found nothing before, so there is no element to follow")
        }
        Doubt::Scope => ("scope", "the selector that it searches within needs review first"),
        Doubt::MissingScreen => ("missing-screen", "it held on a screen that has no new dump"),
        Doubt::NoEdit => {
            ("no-stable-edit", "no edit that keeps its form and meaning passes the gates")
        }
        Doubt::OtherScreens => ("other-screens", "no one edit holds on all of its screens"),
        Doubt::Variable => ("variable", "no edit that keeps its variables passes the gates"),
        Doubt::Traded => ("traded", "the edit would find another element in the old build"),
        Doubt::UnknownStart => (
            "unknown-start",
            "the edit names an ancestor, and where the test code starts is not known",
        ),
    };
    ReasonView { code, message }
}

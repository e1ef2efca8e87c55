//! Repairs as `repair` shows them.

use super::element_view;
use crate::check::Screen;
use crate::dump::tree::{ElementId, Tree};
use crate::mend::repair::{Candidate, Doubt, Remedy, Repair};
use crate::privacy::Gate;
use crate::report::{QueryView, ReasonView, RepairCandidate, RepairReport, RepairView};
use crate::run::repair::Plan;
use crate::selector::dialect::Strategy;
use crate::selector::query::Query;
use crate::source::Declined;

pub(in crate::run) fn repair_report(plan: &Plan, catalog: String) -> RepairReport {
    let upgrade = plan.upgrade;
    let repairs: Vec<RepairView> = plan.repairs.iter().map(|repair| view(repair, plan)).collect();
    let sure_count = repairs.iter().filter(|repair| repair.after.is_some()).count();
    RepairReport {
        catalog,
        sure_count,
        review_count: repairs.len() - sure_count,
        written_count: repairs.iter().filter(|repair| repair.written).count(),
        repairs,
        only_in_old: names(&upgrade.old.screens[upgrade.pairings.len()..]),
        only_in_new: names(&upgrade.new.screens[upgrade.pairings.len()..]),
    }
}

fn view(repair: &Repair, plan: &Plan) -> RepairView {
    let upgrade = plan.upgrade;
    let breakage = &repair.breakage;
    let selector = &upgrade.new.catalog.selectors[repair.selector];
    let new = upgrade.new.screens[breakage.screen];
    let gate = upgrade.gate;
    let mut view = RepairView {
        selector_id: selector.id.clone(),
        verdict: "review",
        problem: if breakage.status.holds() { "drifted" } else { breakage.status.name() },
        dump: new.dump.to_owned(),
        from: paths(upgrade.old.screens[breakage.screen].tree, &breakage.from),
        to: paths(new.tree, &breakage.to),
        catalog_line: selector.line,
        sources: selector.sources.clone(),
        dialect: selector.dialect_name(),
        before: masked(&selector.query, selector.using, gate),
        written: plan.request.write && repair.is_writable(upgrade),
        ..RepairView::default()
    };
    match &repair.remedy {
        Remedy::Sure(edit) => {
            view.verdict = "sure";
            view.after = Some(masked(&edit.query, edit.written.using(), gate));
        }
        Remedy::Review(doubt, candidates) => {
            view.reason = Some(reason(*doubt));
            for Candidate { element, edit } in candidates {
                view.candidates.push(RepairCandidate {
                    element: element_view(new.tree.get(*element), gate),
                    after: edit
                        .as_ref()
                        .map(|edit| masked(&edit.query, edit.written.using(), gate)),
                });
            }
        }
    }
    match plan.in_code.outcomes.get(&repair.selector) {
        Some(Ok(lines)) => {
            view.code_edits = lines.iter().map(ToString::to_string).collect();
            view.written = plan.request.write_code;
        }
        Some(Err(declined)) => view.declined = Some(why_declined(declined)),
        None => {}
    }
    view
}

fn why_declined(declined: &Declined) -> ReasonView {
    let (code, message) = match declined {
        Declined::NotInTheCode => {
            ("not-in-the-code", "the code that was read does not have it".into())
        }
        Declined::OtherStrategy => ("other-strategy", "it needs another kind of search".into()),
        Declined::BuiltFromParts => {
            ("built-from-parts", "no one literal spells all of what changes".into())
        }
        Declined::Unspellable => {
            ("unspellable", "the literal's quotes, or its file's encoding, cannot hold it".into())
        }
        Declined::Shared(line) => ("shared", format!("the edit would also change {line}")),
    };
    ReasonView { code, message }
}

fn names(screens: &[Screen]) -> Vec<String> {
    screens.iter().map(|screen| screen.dump.to_owned()).collect()
}

fn paths(tree: &Tree, ids: &[ElementId]) -> Vec<String> {
    ids.iter().map(|&id| tree.get(id).path()).collect()
}

fn masked(query: &Query, using: Strategy, gate: &Gate) -> QueryView {
    let using = if using == Strategy::XPath { None } else { Some(using.name()) };
    QueryView { query: query.wording.print(gate), using }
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
    ReasonView { code, message: message.to_owned() }
}

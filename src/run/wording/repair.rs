//! Repairs as `repair` shows them.

use super::element_view;
use crate::check::Screen;
use crate::dump::tree::{ElementId, Tree};
use crate::mend::repair::{Breakage, Candidate, Doubt, Remedy, Repair, Symptom, Upgrade};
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
    let has_dumps = plan.request.to.is_some();
    let unpaired_old = &upgrade.old.screens[upgrade.pairings.len()..];
    RepairReport {
        catalog,
        sure_count,
        review_count: repairs.len() - sure_count,
        written_count: repairs.iter().filter(|repair| repair.written).count(),
        repairs,
        only_in_old: if has_dumps { names(unpaired_old) } else { Vec::new() },
        only_in_new: names(&upgrade.new.screens[upgrade.pairings.len()..]),
    }
}

fn view(repair: &Repair, plan: &Plan) -> RepairView {
    let upgrade = plan.upgrade;
    let selector = &upgrade.new.catalog.selectors[repair.selector];
    let gate = upgrade.gate;
    let mut view = RepairView {
        selector_id: selector.id.clone(),
        verdict: "review",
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
        Remedy::Review(doubt, _) => view.reason = Some(reason(*doubt)),
    }
    match &repair.symptom {
        Symptom::OnScreen(breakage) => add_screen(&mut view, breakage, &repair.remedy, upgrade),
        Symptom::InSource { state, line } => {
            view.problem = state.name();
            view.app_source = line.as_ref().map(ToString::to_string);
        }
    }
    match plan.in_code.outcomes.get(&repair.selector) {
        Some(Ok(mended)) => {
            view.code_edits = mended.edited.iter().map(ToString::to_string).collect();
            view.left_in_code = mended.left.iter().map(ToString::to_string).collect();
            view.written = plan.request.write_code;
        }
        Some(Err(declined)) => view.declined = Some(why_declined(declined)),
        None => {}
    }
    view
}

fn add_screen(view: &mut RepairView, breakage: &Breakage, remedy: &Remedy, upgrade: &Upgrade) {
    let new = upgrade.new.screens[breakage.screen];
    let gate = upgrade.gate;
    view.problem = if breakage.status.holds() { "drifted" } else { breakage.status.name() };
    view.dump = new.dump.to_owned();
    view.from = paths(upgrade.old.screens[breakage.screen].tree, &breakage.from);
    view.to = paths(new.tree, &breakage.to);
    let Remedy::Review(_, candidates) = remedy else { return };
    for Candidate { element, edit } in candidates {
        view.candidates.push(RepairCandidate {
            element: element_view(new.tree.get(*element), gate),
            after: edit.as_ref().map(|edit| masked(&edit.query, edit.written.using(), gate)),
        });
    }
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
        Doubt::NoNewId => {
            ("no-new-id", "its id has left the app's source, and no control has a new one for it")
        }
        Doubt::UnsureRename => {
            ("unsure-rename", "the source does not show for certain which control had its id")
        }
        Doubt::UnknownStart => (
            "unknown-start",
            "the edit names an ancestor, and where the test code starts is not known",
        ),
    };
    ReasonView { code, message: message.to_owned() }
}

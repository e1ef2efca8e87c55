//! What a report says once, about the whole run or about a group of failures.

use std::collections::BTreeMap;

use crate::check::Check;
use crate::dump::tree::{Flag, Property, ViewKind};
use crate::report::{Code, Report, SelectorReport, Status, Warning, screen_name};
use crate::selector::query::Test;

/// Fewer failures than this could each have a cause of its own.
const SMALLEST_GROUP: usize = 3;

pub(super) fn add(report: &mut Report, check: &Check) {
    presumed_filters(report, check);
    duplicate_screens(report, check);
    for screen in report.baseline.iter().flat_map(|comparison| &comparison.missing_screens) {
        report.warnings.push(Warning::new(
            Code::MissingScreen,
            format!("the baseline has the screen `{screen}`, and no dump has that name now"),
        ));
    }
    if report.provenance.catalog.path.is_empty() {
        sample_catalog(report);
    }
    other_language(report, check);
    uncaptured_screens(report);
}

fn is_unmatched(selector: &SelectorReport) -> bool {
    selector.status == Status::Unmatched && selector.match_count == 0
}

fn group(report: &mut Report, members: &[usize], code: Code, message: String) {
    for &index in members {
        if let Some(diagnosis) = &mut report.selectors[index].diagnosis {
            diagnosis.group.get_or_insert(code);
        }
    }
    report.warnings.push(Warning::new(code, message));
}

fn duplicate_screens(report: &mut Report, check: &Check) {
    let mut by_name = BTreeMap::new();
    for screen in check.screens {
        if let Some(other) = by_name.insert(screen_name(screen.dump).to_lowercase(), screen.dump) {
            let dump = screen.dump;
            report.warnings.push(Warning::new(Code::DuplicateScreen, format!("{other} and {dump} have one name, so `screens` and baselines take them for one screen")));
        }
    }
}

fn presumed_filters(report: &mut Report, check: &Check) {
    let (mut wants_visible, mut wants_controls) = (false, false);
    for selector in &check.catalog.selectors {
        selector.query.each_test(|test| wants_visible |= matches!(test, Test::PresumedVisible));
        wants_controls |= !matches!(selector.query.habits.view, ViewKind::Dump | ViewKind::Raw);
    }
    let trees = || check.screens.iter().map(|screen| screen.tree);
    let lacks_visibility = trees().any(|tree| tree.root().flag(Flag::IsOffscreen).is_none());
    let lacks_view = trees().any(|tree| {
        !tree.coverage().is_control_view_only && tree.root().flag(Flag::IsControlElement).is_none()
    });
    for (applies, flag, presumption) in [
        (wants_visible && lacks_visibility, Flag::IsOffscreen, "visible"),
        (wants_controls && lacks_view, Flag::IsControlElement, "in the control view"),
    ] {
        if applies {
            let flag = flag.name();
            report.warnings.push(Warning::new(
                Code::PresumedFilter,
                format!(
                    "where a dump does not record {flag}, every element counts as {presumption}"
                ),
            ));
        }
    }
}

fn sample_catalog(report: &mut Report) {
    let failing: Vec<usize> =
        (0..report.selectors.len()).filter(|&i| !report.selectors[i].status.holds()).collect();
    if 2 * failing.len() > report.selectors.len() {
        let message = "these are the built-in sample's selectors, for a made-up chat client. Bring your own: \
                       `import SOURCE...` reads them from test code, `suggest DUMP --out uia-selectors.toml` \
                       writes them from a dump, and --catalog names a file";
        group(report, &failing, Code::SampleCatalog, message.into());
    }
}

fn other_language(report: &mut Report, check: &Check) {
    let (mut by_name, mut by_id) = (Vec::new(), Vec::new());
    for (index, selector) in check.catalog.selectors.iter().enumerate() {
        let (mut tests_name, mut tests_id) = (false, false);
        selector.query.each_property_test(|test| {
            tests_name |= test.property() == Property::Name && !test.literal.text().is_empty();
            tests_id |= test.property() == Property::AutomationId;
        });
        let is_decided =
            !matches!(report.selectors[index].status, Status::Absent | Status::Undecidable);
        match (tests_name, tests_id) {
            (true, _) if is_decided => by_name.push(index),
            (false, true) if is_decided => by_id.push(index),
            _ => {}
        }
    }
    let fails = |index: &&usize| is_unmatched(&report.selectors[**index]);
    let holding_ids = by_id.len() - by_id.iter().filter(fails).count();
    if by_name.len() >= SMALLEST_GROUP
        && by_name.iter().all(|i| fails(&i))
        && 3 * holding_ids > by_id.len()
    {
        let message = format!(
            "all {} selectors that test a Name fail, while {holding_ids} that test an id hold; the capture may be in another language",
            by_name.len()
        );
        group(report, &by_name, Code::OtherLanguage, message);
    }
}

fn uncaptured_screens(report: &mut Report) {
    let mut by_file: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, selector) in report.selectors.iter().enumerate() {
        let mut files: Vec<&str> = selector
            .sources
            .iter()
            .map(|s| s.rsplit_once(':').map_or(&**s, |(file, _)| file))
            .collect();
        files.sort_unstable();
        files.dedup();
        files.into_iter().for_each(|file| by_file.entry(file.into()).or_default().push(index));
    }
    for (file, all) in by_file {
        let failing: Vec<usize> =
            all.iter().copied().filter(|&i| is_unmatched(&report.selectors[i])).collect();
        let finding = all.iter().filter(|&&i| report.selectors[i].match_count > 0).count();
        // A page object shares a few controls, such as a title bar, with other screens.
        if failing.len() >= SMALLEST_GROUP && 10 * finding <= failing.len() {
            let share = if finding == 0 { "nothing" } else { "next to nothing" };
            let message = format!(
                "{share} from {file} matches ({} of {} selectors fail); its screen was probably not captured",
                failing.len(),
                all.len()
            );
            group(report, &failing, Code::UncapturedScreen, message);
        }
    }
}

//! Warnings that are given once: about the whole run, or about failures that share a cause.

use std::collections::{BTreeMap, BTreeSet};

use super::baseline::{Baseline, Change};
use super::outcomes::Check;
use crate::dump::tree::{Flag, Property, ViewKind};
use crate::files::SourceLine;
use crate::report::{Code, ScreenKey, Status, Warning};
use crate::selector::query::Test;

/// Fewer failures than this could each have a cause of its own.
const SMALLEST_GROUP: usize = 3;

/// One cause for the failures of several selectors.
pub(crate) struct CommonCause {
    pub warning: Warning,
    pub selectors: Vec<usize>,
}

pub(crate) fn about_the_run(check: &Check, baseline: Option<&Baseline>) -> Vec<Warning> {
    let mut warnings = presumed_filters(check);
    let is_by_content = baseline.is_some_and(|baseline| !baseline.shown_screens.is_empty());
    if !is_by_content || check.catalog.selectors.iter().any(|one| one.names_screens()) {
        warnings.extend(duplicate_screens(check));
    }
    warnings.extend(baseline.iter().flat_map(|baseline| baseline.warnings.clone()));
    warnings
}

pub(crate) fn common_causes(
    check: &Check,
    baseline: Option<&Baseline>,
    is_sample: bool,
) -> Vec<CommonCause> {
    let mut causes = Vec::new();
    causes.extend(other_language(check));
    causes.extend(uncaptured_screens(check));
    // A guess at a cause is only noise where the baseline accounts for every failure.
    if let Some(baseline) = baseline {
        causes.retain(|cause| {
            let mut changes =
                cause.selectors.iter().map(|&index| &baseline.selectors[index].change);
            changes.any(|change| matches!(change, Change::Broken { .. }))
        });
    }
    if is_sample {
        causes.splice(0..0, sample_catalog(check));
    }
    causes
}

fn duplicate_screens(check: &Check) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut by_screen = BTreeMap::new();
    for dump in check.screens.iter().map(|screen| screen.dump) {
        if let Some(other) = by_screen.insert(ScreenKey::of(dump), dump) {
            let message = format!(
                "{other} and {dump} have one name, so `screens` and baselines take them for one screen"
            );
            warnings.push(Warning::new(Code::DuplicateScreen, message));
        }
    }
    warnings
}

fn presumed_filters(check: &Check) -> Vec<Warning> {
    let mut wants_visible = false;
    let mut wants_controls = false;
    for selector in &check.catalog.selectors {
        wants_visible |= selector.query.tests().any(|test| matches!(test, Test::PresumedVisible));
        wants_controls |= !matches!(selector.query.rules.view, ViewKind::Dump | ViewKind::Raw);
    }
    let mut lacks_visibility = false;
    let mut lacks_view = false;
    for tree in check.screens.iter().map(|screen| screen.tree) {
        lacks_visibility |= tree.root().flag(Flag::IsOffscreen).is_none();
        lacks_view |= !tree.coverage().is_control_view_only
            && tree.root().flag(Flag::IsControlElement).is_none();
    }
    let mut warnings = Vec::new();
    if wants_visible && lacks_visibility {
        warnings.push(presumption(Flag::IsOffscreen, "visible, unless its rectangle is empty"));
    }
    if wants_controls && lacks_view {
        warnings.push(presumption(Flag::IsControlElement, "in the control view"));
    }
    warnings
}

fn presumption(flag: Flag, presumed: &str) -> Warning {
    let flag = flag.name();
    let message =
        format!("where a dump does not record {flag}, every element counts as {presumed}");
    Warning::new(Code::PresumedFilter, message)
}

fn sample_catalog(check: &Check) -> Option<CommonCause> {
    let count = check.verdicts.len();
    let failing: Vec<usize> = (0..count).filter(|&i| !check.verdicts[i].status.holds()).collect();
    if 2 * failing.len() <= count {
        return None;
    }
    let message = "these are the built-in sample's selectors, for a made-up chat client. Bring your \
                   own: `import SOURCE...` reads them from test code, `suggest DUMP --out \
                   uia-selectors.toml` writes them from a dump, and --catalog names a file";
    Some(CommonCause { warning: Warning::new(Code::SampleCatalog, message), selectors: failing })
}

/// Every selector that tests a Name fails, while over a third of those that test an id hold.
fn other_language(check: &Check) -> Option<CommonCause> {
    let mut by_name = Vec::new();
    let mut by_id = Vec::new();
    for (index, selector) in check.catalog.selectors.iter().enumerate() {
        if matches!(check.verdicts[index].status, Status::Absent | Status::Undecidable) {
            continue;
        }
        let mut tests_name = false;
        let mut tests_id = false;
        for test in selector.query.property_tests() {
            tests_name |= test.property() == Property::Name && !test.literal.text().is_empty();
            tests_id |= test.property() == Property::AutomationId;
        }
        if tests_name {
            by_name.push(index);
        } else if tests_id {
            by_id.push(index);
        }
    }
    let holding = by_id.iter().filter(|&&index| !finds_nothing(check, index)).count();
    let all_names_fail = by_name.iter().all(|&index| finds_nothing(check, index));
    if by_name.len() < SMALLEST_GROUP || !all_names_fail || 3 * holding <= by_id.len() {
        return None;
    }
    let message = format!(
        "all {} selectors that test a Name fail, while {holding} that test an id hold; the \
         capture may be in another language",
        by_name.len()
    );
    Some(CommonCause { warning: Warning::new(Code::OtherLanguage, message), selectors: by_name })
}

/// Next to none of the selectors from one source file find anything.
fn uncaptured_screens(check: &Check) -> Vec<CommonCause> {
    let mut by_file: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (index, selector) in check.catalog.selectors.iter().enumerate() {
        for source in &selector.sources {
            by_file.entry(SourceLine::parse(source).file).or_default().insert(index);
        }
    }
    let mut causes = Vec::new();
    for (file, all) in by_file {
        let failing: Vec<usize> =
            all.iter().copied().filter(|&i| finds_nothing(check, i)).collect();
        let finding = all.iter().filter(|&&index| check.match_count(index) > 0).count();
        // A page object shares a few controls, such as a title bar, with other screens.
        if failing.len() < SMALLEST_GROUP || 10 * finding > failing.len() {
            continue;
        }
        let message = format!(
            "{} from {file} matches ({} of {} selectors fail); its screen was probably not captured",
            if finding == 0 { "nothing" } else { "next to nothing" },
            failing.len(),
            all.len()
        );
        let warning = Warning::new(Code::UncapturedScreen, message);
        causes.push(CommonCause { warning, selectors: failing });
    }
    causes
}

fn finds_nothing(check: &Check, index: usize) -> bool {
    check.verdicts[index].status == Status::Unmatched && check.match_count(index) == 0
}

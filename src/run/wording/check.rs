//! The report of a check.

use chrono::{DateTime, NaiveDate, SecondsFormat, Utc};
use rayon::prelude::*;

use super::{element_view, notes};
use crate::check::explain::Explainer;
use crate::check::lint::{self, Subject};
use crate::check::{Baseline, Change, Check, Outcome};
use crate::dump::tree::{ElementId, Property};
use crate::privacy::{Disclosed, Gate};
use crate::report::{
    Code, Comparison, ElementView, READ_ONLY, Report, SCHEMA_VERSION, ScreenReport, SelectorReport,
    Standing, Status, WaiverReport, Warning,
};
use crate::selector::catalog::{Selector, WarningRules};
use crate::selector::dialect::Strategy;

pub(crate) struct Assembly<'a> {
    pub check: &'a Check<'a>,
    pub gate: &'a Gate,
    pub baseline: Option<&'a Baseline<'a>>,
    /// From the command line.
    pub rules: &'a WarningRules,
    /// 0 for all.
    pub max_matches: usize,
    pub today: NaiveDate,
}

/// What every report starts from, whether or not a check could be run.
pub(crate) fn blank_report(source_dump: String, now: DateTime<Utc>) -> Report {
    Report {
        source_dump,
        generated_at_utc: now.to_rfc3339_opts(SecondsFormat::Secs, true),
        schema_version: SCHEMA_VERSION,
        tool_version: env!("CARGO_PKG_VERSION").into(),
        ..Report::default()
    }
}

impl Assembly<'_> {
    pub(crate) fn fill(&self, report: &mut Report) {
        let (check, explainer) = (self.check, Explainer::new(self.check));
        let assemble = |index| self.selector(index, &explainer);
        let indexes = 0..check.catalog.selectors.len();
        report.ok = true;
        report.selectors = match check.screens.len() {
            1 => indexes.map(assemble).collect(),
            _ => indexes.into_par_iter().map(assemble).collect(),
        };
        report.baseline =
            self.baseline.map(|baseline| self.comparison(baseline, &report.selectors));
        notes::add(report, check);
        report.recount();
    }

    pub(super) fn view(&self, screen: usize, id: ElementId) -> ElementView {
        let element = self.check.screens[screen].tree.get(id);
        ElementView { dump: self.dump_name(screen), ..element_view(element, self.gate) }
    }

    /// A report on one dump does not repeat its name.
    pub(super) fn dump_name(&self, screen: usize) -> Option<String> {
        (self.check.screens.len() > 1).then(|| self.check.screens[screen].dump.to_owned())
    }

    fn selector(&self, index: usize, explainer: &Explainer) -> SelectorReport {
        let (check, gate) = (self.check, self.gate);
        let (selector, status) = (&check.catalog.selectors[index], check.verdicts[index].status);
        let mut warnings = Subject { check, index, baseline: self.baseline, gate }.warnings();
        let stability = lint::stability(&selector.query, &warnings);
        let change = self.baseline.map(|baseline| baseline.change(check, index));
        let (worst, screen) = match change {
            Some(Change::Broken { status, screen }) => (status, screen),
            _ => (status, None),
        };
        let standing = self.standing(selector, worst, change, &mut warnings);
        warnings.retain(|warning| self.ruling(selector, warning.code) != Some(Ruling::Allow));

        let tried = || check.tried(index);
        let found = tried()
            .flat_map(|(screen, o)| o.selection.certain().iter().map(move |&id| (screen, id)));
        let listed = if self.max_matches == 0 { usize::MAX } else { self.max_matches };
        let screens = tried().map(|(screen, outcome)| ScreenReport {
            dump: check.screens[screen].dump.to_owned(),
            status: outcome.status,
            match_count: outcome.selection.certain().len(),
            anchor_id: self.anchor_id(screen, outcome),
        });
        SelectorReport {
            selector_id: selector.id.clone(),
            description: selector.description.clone(),
            allowed_use: READ_ONLY.into(),
            stability_score: selector.stability_score.unwrap_or(stability.score),
            evidence: selector.evidence.clone(),
            matched: matches!(status, Status::Matched | Status::Ambiguous),
            match_count: tried().map(|(_, outcome)| outcome.selection.certain().len()).sum(),
            matches: found.take(listed).map(|(screen, id)| self.view(screen, id)).collect(),
            warnings: warnings.clone(),
            status,
            possible_count: tried().map(|(_, outcome)| outcome.selection.possible_count()).sum(),
            screens: (check.screens.len() > 1).then(|| screens.collect()),
            anchor_id: tried()
                .find(|_| check.screens.len() == 1)
                .and_then(|(_, o)| self.anchor_id(0, o)),
            standing,
            query: selector.query.wording.print(gate),
            dialect: selector.dialect_name().into(),
            using: (selector.using != Strategy::XPath).then(|| selector.using.name().into()),
            catalog_line: selector.line,
            sources: selector.sources.clone(),
            stability_reasons: if selector.stability_score.is_some() {
                Vec::new()
            } else {
                stability.reasons
            },
            denied: self.denied(selector, &warnings).collect(),
            waiver: selector.waiver.as_ref().map(|waiver| WaiverReport {
                reason: waiver.reason.clone(),
                expires: waiver.expires.to_string(),
            }),
            diagnosis: (!worst.holds())
                .then(|| self.diagnosis(index, worst, explainer.explain(index, worst, screen))),
        }
    }

    /// Kept so that a later run can tell a match from its twin in another group.
    fn anchor_id(&self, screen: usize, outcome: &Outcome) -> Option<Disclosed> {
        let &[only] = outcome.selection.certain() else { return None };
        let element = self.check.screens[screen].tree.get(only);
        let anchor = element
            .ancestors()
            .find(|ancestor| ancestor.has_unique_id())
            .filter(|_| !element.has_unique_id())?;
        Some(anchor.disclose(Property::AutomationId, self.gate))
    }

    /// Adds a warning if the selector's waiver has expired or is needless.
    fn standing(
        &self,
        selector: &Selector,
        status: Status,
        change: Option<Change>,
        warnings: &mut Vec<Warning>,
    ) -> Standing {
        let fails = !status.holds() || self.denied(selector, warnings).next().is_some();
        if let Some(waiver) = &selector.waiver {
            let (code, message) = match (fails, self.today <= waiver.expires) {
                (true, true) => return Standing::Waived,
                (true, false) => {
                    (Code::WaiverExpired, format!("its last day was {}", waiver.expires))
                }
                (false, _) => {
                    (Code::WaiverNeedless, "the selector holds; remove its waiver".into())
                }
            };
            warnings.push(Warning { code, message });
        }
        let saved = self.baseline.and_then(|baseline| baseline.selector(&selector.id));
        // A baseline that recorded a waived failure must not extend the waiver for ever.
        let saved =
            saved.filter(|_| !warnings.iter().any(|warning| warning.code == Code::WaiverExpired));
        let of_status = match Standing::of(status) {
            standing if standing.blocks() && saved.is_some() && change == Some(Change::None) => {
                Standing::Known
            }
            standing => standing,
        };
        let of_warning = |code: Code| {
            let had_it = saved.is_some_and(|s| s.warnings.iter().any(|w| w.code == code));
            if had_it && code != Code::Drifted { Standing::Known } else { Standing::NeedsReview }
        };
        self.denied(selector, warnings).map(of_warning).fold(of_status, Standing::max)
    }

    fn denied(&self, selector: &Selector, warnings: &[Warning]) -> impl Iterator<Item = Code> {
        let codes = warnings.iter().map(|warning| warning.code);
        codes.filter(|&code| self.ruling(selector, code) == Some(Ruling::Deny))
    }

    /// The nearest word wins: the selector's, the command line's, then the catalog's.
    fn ruling(&self, selector: &Selector, code: Code) -> Option<Ruling> {
        let of = |rules: &WarningRules| {
            let denied = rules.deny.contains(&code).then_some(Ruling::Deny);
            denied.or(rules.allow.contains(&code).then_some(Ruling::Allow))
        };
        let said =
            [&selector.warnings, self.rules, &self.check.catalog.warnings].into_iter().find_map(of);
        said.or((code == Code::Drifted).then_some(Ruling::Deny))
    }

    fn comparison(&self, baseline: &Baseline, selectors: &[SelectorReport]) -> Comparison {
        let id = |selector: &SelectorReport| selector.selector_id.clone();
        let is_fixed =
            |&(index, _): &(usize, _)| baseline.change(self.check, index) == Change::Fixed;
        Comparison {
            newly_broken: selectors.iter().filter(|s| s.standing.blocks()).map(id).collect(),
            fixed: selectors.iter().enumerate().filter(is_fixed).map(|(_, s)| id(s)).collect(),
            missing_screens: baseline.missing_screens.iter().map(|&name| name.into()).collect(),
        }
    }
}

#[derive(PartialEq)]
enum Ruling {
    Allow,
    Deny,
}

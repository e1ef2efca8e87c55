//! The report of a check.

use rayon::prelude::*;

use super::element::element_view;
use crate::check::explain::Explainer;
use crate::check::lint::{self, Subject};
use crate::check::{Judge, Outcome, run_warnings};
use crate::dump::tree::{ElementId, Property};
use crate::privacy::Gate;
use crate::report::{
    ElementView, READ_ONLY, Report, ReportedId, ScreenReport, SelectorReport, Status, WaiverReport,
};
use crate::selector::dialect::Strategy;

pub(crate) struct Reporter<'a> {
    pub judge: Judge<'a>,
    pub gate: &'a Gate,
    /// 0 for all.
    pub max_matches: usize,
    /// Whether the catalog is the built-in one.
    pub is_sample: bool,
}

impl Reporter<'_> {
    pub(crate) fn fill(&self, report: &mut Report) {
        let Judge { check, baseline, .. } = self.judge;
        let explainer = Explainer::new(check);
        let indexes = 0..check.catalog.selectors.len();
        report.ok = true;
        report.selectors = match check.screens.len() {
            1 => indexes.map(|index| self.selector(index, &explainer)).collect(),
            _ => indexes.into_par_iter().map(|index| self.selector(index, &explainer)).collect(),
        };
        report.baseline = self.judge.comparison(&report.selectors);
        report.recount();

        let missing_screens = baseline.map_or(&[][..], |baseline| &baseline.missing_screens);
        report.warnings.extend(run_warnings::about_the_run(check, missing_screens));
        for cause in run_warnings::common_causes(check, self.is_sample) {
            for index in cause.selectors {
                if let Some(diagnosis) = &mut report.selectors[index].diagnosis {
                    diagnosis.group.get_or_insert(cause.warning.code);
                }
            }
            report.warnings.push(cause.warning);
        }
    }

    pub(super) fn view(&self, screen: usize, id: ElementId) -> ElementView {
        let element = self.judge.check.screens[screen].tree.get(id);
        ElementView { dump: self.dump_name(screen), ..element_view(element, self.gate) }
    }

    /// A report on one dump does not repeat its name.
    pub(super) fn dump_name(&self, screen: usize) -> Option<String> {
        match self.judge.check.screens {
            [_] => None,
            several => Some(several[screen].dump.to_owned()),
        }
    }

    fn selector(&self, index: usize, explainer: &Explainer) -> SelectorReport {
        let Judge { check, baseline, .. } = self.judge;
        let selector = &check.catalog.selectors[index];
        let status = check.verdicts[index].status;
        let warnings = Subject { check, index, baseline, gate: self.gate }.warnings();
        let stability = lint::stability(&selector.query, &warnings);
        let judgement = self.judge.judge(index, warnings);

        let mut report = SelectorReport {
            selector_id: selector.id.clone(),
            description: selector.description.clone(),
            allowed_use: READ_ONLY.into(),
            stability_score: selector.stability_score.unwrap_or(stability.score),
            evidence: selector.evidence.clone(),
            matched: matches!(status, Status::Matched | Status::Ambiguous),
            match_count: check.match_count(index),
            matches: self.matches(index),
            warnings: judgement.warnings,
            status,
            possible_count: check.tried(index).map(|(_, one)| one.selection.possible_count()).sum(),
            standing: judgement.standing,
            query: selector.query.wording.print(self.gate),
            dialect: selector.dialect_name().into(),
            catalog_line: selector.line,
            sources: selector.sources.clone(),
            denied: judgement.denied,
            waiver: selector.waiver.as_ref().map(|waiver| WaiverReport {
                reason: waiver.reason.clone(),
                expires: waiver.expires.to_string(),
            }),
            ..SelectorReport::default()
        };
        if selector.using != Strategy::XPath {
            report.using = Some(selector.using.name().into());
        }
        if selector.stability_score.is_none() {
            report.stability_reasons = stability.reasons;
        }
        let mut screens = check.tried(index).map(|(screen, outcome)| self.screen(screen, outcome));
        if check.screens.len() > 1 {
            report.screens = Some(screens.collect());
        } else {
            report.anchor_id = screens.next().and_then(|only| only.anchor_id);
        }
        if !judgement.worst.holds() {
            let explanation = explainer.explain(index, judgement.worst, judgement.blamed_screen);
            report.diagnosis = Some(self.diagnosis(index, judgement.worst, explanation));
        }
        report
    }

    fn matches(&self, index: usize) -> Vec<ElementView> {
        let all = self.judge.check.tried(index).flat_map(|(screen, outcome)| {
            outcome.selection.certain().iter().map(move |&id| self.view(screen, id))
        });
        all.take(if self.max_matches == 0 { usize::MAX } else { self.max_matches }).collect()
    }

    fn screen(&self, screen: usize, outcome: &Outcome) -> ScreenReport {
        ScreenReport {
            dump: self.judge.check.screens[screen].dump.to_owned(),
            status: outcome.status,
            match_count: outcome.selection.certain().len(),
            anchor_id: self.anchor_id(screen, outcome),
        }
    }

    /// Kept so that a later run can tell a match from its twin in another group.
    fn anchor_id(&self, screen: usize, outcome: &Outcome) -> Option<ReportedId> {
        let &[only] = outcome.selection.certain() else { return None };
        let element = self.judge.check.screens[screen].tree.get(only);
        if element.has_unique_id() {
            return None;
        }
        let anchor = element.ancestors().find(|ancestor| ancestor.has_unique_id())?;
        Some(anchor.disclose(Property::AutomationId, self.gate).into())
    }
}

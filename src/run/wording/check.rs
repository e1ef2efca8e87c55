//! The report of a check.

use rayon::prelude::*;

use super::comparison::{comparison, coverage};
use super::declaration;
use super::diagnosis::no_longer_seen;
use super::element::element_view;
use super::screens::ScreenLister;
use crate::check::baseline::{Change, Drift, Past};
use crate::check::declared::{SourceFault, SourceVerdict};
use crate::check::explain::Explainer;
use crate::check::lint::{self, Subject};
use crate::check::{Judge, run_warnings};
use crate::dump::tree::ElementId;
use crate::privacy::Gate;
use crate::report::{
    Code, Diagnosis, ElementView, READ_ONLY, Report, SelectorReport, Standing, Status, WaiverReport,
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
        let explainer = Explainer::new(check, self.gate);
        let lister = ScreenLister::new(check, baseline, self.gate);
        let indexes = check.selectors();
        report.ok = true;
        report.selectors = match check.screens.len() {
            1 => indexes.map(|index| self.selector(index, &explainer, &lister)).collect(),
            _ => {
                indexes.into_par_iter().map(|one| self.selector(one, &explainer, &lister)).collect()
            }
        };
        self.mark_not_seen_in_scopes(&mut report.selectors);
        report.baseline = comparison(&self.judge, &report.selectors);
        report.coverage = Some(coverage(&self.judge, &report.selectors));
        report.recount();

        report.warnings.extend(run_warnings::about_the_run(check, baseline));
        for cause in run_warnings::common_causes(check, baseline, self.is_sample) {
            for index in cause.selectors {
                let selector = &mut report.selectors[index];
                if let Some(diagnosis) = &mut selector.diagnosis {
                    diagnosis.group.get_or_insert(cause.warning.code);
                }
                // Another language, for one, is not mended by capturing more.
                if cause.warning.code != Code::UncapturedScreen && baseline.is_none() {
                    selector.not_seen = false;
                }
            }
            report.warnings.push(cause.warning);
        }
        report.denied = self.judge.judge_run(&mut report.warnings);
    }

    /// A selector that searches within one that is not seen is not seen either.
    fn mark_not_seen_in_scopes(&self, selectors: &mut [SelectorReport]) {
        let catalog = self.judge.check.catalog;
        for &index in &catalog.scopes_first {
            if let Some(scope) = catalog.selectors[index].within
                && selectors[scope].not_seen
                && !selectors[index].status.holds()
                && selectors[index].source_fault().is_none()
                && !self.judge.past(index).is_some_and(Past::has_held)
            {
                selectors[index].not_seen = true;
            }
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

    fn selector(
        &self,
        index: usize,
        explainer: &Explainer,
        lister: &ScreenLister,
    ) -> SelectorReport {
        let check = self.judge.check;
        let past = self.judge.past(index);
        let selector = &check.catalog.selectors[index];
        let status = check.verdicts[index].status;
        let mut warnings = Subject { check, index, gate: self.gate }.warnings();
        warnings.extend(past.and_then(|past| past.drift.as_ref()).map(Drift::warning));
        let declared = self.judge.declared(index);
        warnings.extend(declared.iter().flat_map(|one| declaration::warnings(one, self.gate)));
        warnings.sort_by_key(|warning| warning.code);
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
            possible_count: check.found(index).map(|(_, one)| one.selection.possible_count()).sum(),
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
            declaration: declared.map(|one| declaration::declaration(one, self.gate)),
            ..SelectorReport::default()
        };
        if selector.using != Strategy::XPath {
            report.using = Some(selector.using.name().into());
        }
        if selector.stability_score.is_none() {
            report.stability_reasons = stability.reasons;
        }
        if check.screens.len() > 1 {
            report.screens = Some(lister.list(index));
        } else if let Some((screen, outcome)) = check.found(index).next() {
            report.anchor_id = lister.anchor_id(screen, outcome);
        }
        if let Some(fault) = declared.and_then(SourceVerdict::fault) {
            report.diagnosis = Some(self.source_diagnosis(fault, status));
        } else if declared.is_some_and(|one| one.passes_on_source_alone) {
            report.not_seen = !check.screens.is_empty();
        } else {
            self.diagnose(index, judgement.worst, explainer, &mut report);
        }
        report
    }

    /// Says why it fails on the screens, if it does.
    fn diagnose(
        &self,
        index: usize,
        worst: Status,
        explainer: &Explainer,
        report: &mut SelectorReport,
    ) {
        let past = self.judge.past(index);
        if let Some(Change::NotSeen(reason)) = past.map(|past| &past.change) {
            report.not_seen = true;
            report.diagnosis = Some(no_longer_seen(reason, report.status));
        } else if !worst.holds() {
            let explanation = explainer.explain(index, worst, past.and_then(Past::blamed_screen));
            report.not_seen = report.match_count == 0
                && explanation.has_no_lead(&self.judge.check.catalog.selectors[index])
                && !past.is_some_and(Past::has_held);
            report.diagnosis = Some(self.diagnosis(index, worst, explanation));
        }
    }

    fn source_diagnosis(&self, fault: &SourceFault, status: Status) -> Diagnosis {
        let status = if fault.standing() == Standing::TooFew { Status::Unmatched } else { status };
        Diagnosis { status, ..declaration::diagnosis(fault, self.gate) }
    }

    fn matches(&self, index: usize) -> Vec<ElementView> {
        let all = self.judge.check.found(index).flat_map(|(screen, outcome)| {
            outcome.selection.certain().iter().map(move |&id| self.view(screen, id))
        });
        all.take(if self.max_matches == 0 { usize::MAX } else { self.max_matches }).collect()
    }
}

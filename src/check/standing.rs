//! What fails a strict run, once waivers, the baseline and denied warnings count.

use chrono::NaiveDate;

use super::baseline::{Baseline, Change, Past};
use super::declared::SourceVerdict;
use super::outcomes::Check;
use crate::report::{Code, Standing, Status, Warning};
use crate::selector::catalog::{Selector, WarningRules};

#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub check: &'a Check<'a>,
    pub baseline: Option<&'a Baseline>,
    /// By selector, in a run with `--app`.
    pub declared: Option<&'a [SourceVerdict<'a>]>,
    /// From the command line.
    pub rules: &'a WarningRules,
    pub today: NaiveDate,
    /// Whether the run is meant to show only some screens.
    pub is_partial: bool,
}

pub(crate) struct Judgement {
    pub standing: Standing,
    /// The selector's status, or a worse one on a screen where it held in the baseline.
    pub worst: Status,
    /// Less those that are allowed.
    pub warnings: Vec<Warning>,
    pub denied: Vec<Code>,
}

#[derive(PartialEq)]
enum Ruling {
    Allow,
    Warn,
    Deny,
}

impl<'a> Judge<'a> {
    pub(crate) fn past(&self, index: usize) -> Option<&'a Past> {
        Some(&self.baseline?.selectors[index])
    }

    pub(crate) fn declared(&self, index: usize) -> Option<&'a SourceVerdict<'a>> {
        Some(&self.declared?[index])
    }

    pub(crate) fn judge(&self, index: usize, mut warnings: Vec<Warning>) -> Judgement {
        let selector = &self.check.catalog.selectors[index];
        let past = self.past(index);
        let worst = match past.map(|past| &past.change) {
            Some(Change::Broken { status, .. } | Change::Suspect { status, .. }) => *status,
            _ => self.check.verdicts[index].status,
        };
        let by_source = self.declared(index);
        let fault = by_source.and_then(SourceVerdict::fault);
        let passes_on_source_alone = by_source.is_some_and(|it| it.passes_on_source_alone);
        let is_broken = fault.is_some() || !(worst.holds() || passes_on_source_alone);
        let fails = is_broken || !self.denied(Some(selector), &warnings).is_empty();

        let mut recorded = past.filter(|past| past.is_in_baseline);
        let mut is_waived = false;
        match &selector.waiver {
            None => {}
            Some(_) if !fails => {
                let message = "the selector holds; remove its waiver";
                warnings.push(Warning::new(Code::WaiverNeedless, message));
            }
            Some(waiver) if self.today <= waiver.expires => is_waived = true,
            Some(waiver) => {
                let message = format!("its last day was {}", waiver.expires);
                warnings.push(Warning::new(Code::WaiverExpired, message));
                // A baseline that recorded the waived failure must not extend the waiver for ever.
                recorded = None;
            }
        }
        warnings.retain(|warning| self.ruling(Some(selector), warning.code) != Ruling::Allow);
        let denied = self.denied(Some(selector), &warnings);

        let mut standing = match past.map(|past| &past.change) {
            Some(Change::None) if !worst.holds() && recorded.is_some() => Standing::Known,
            Some(Change::NotSeen(_)) if self.excuses_not_seen(selector) => Standing::NotSeen,
            Some(Change::NotSeen(_) | Change::Suspect { .. }) => Standing::NeedsReview,
            _ => Standing::of(worst),
        };
        if let Some(fault) = fault {
            let is_known = fault.is_known && recorded.is_some();
            standing = if is_known { Standing::Known } else { fault.standing() };
        } else if passes_on_source_alone {
            standing = Standing::Passes;
        }
        for code in &denied {
            let is_known = recorded.is_some_and(|past| past.warnings.contains(code));
            // A drift is always news.
            let is_known = is_known && *code != Code::Drifted;
            standing = standing.max(if is_known { Standing::Known } else { Standing::NeedsReview });
        }
        if is_waived {
            standing = Standing::Waived;
        }
        Judgement { standing, worst, warnings, denied }
    }

    /// Drops the run's warnings that are allowed, and returns the codes of those that are denied.
    pub(crate) fn judge_run(&self, warnings: &mut Vec<Warning>) -> Vec<Code> {
        warnings.retain(|warning| self.ruling(None, warning.code) != Ruling::Allow);
        let mut denied = self.denied(None, warnings);
        denied.sort();
        denied.dedup();
        denied
    }

    fn excuses_not_seen(&self, selector: &Selector) -> bool {
        self.is_partial || self.ruling(Some(selector), Code::MissingScreen) == Ruling::Allow
    }

    fn denied(&self, selector: Option<&Selector>, warnings: &[Warning]) -> Vec<Code> {
        let codes = warnings.iter().map(|warning| warning.code);
        codes.filter(|&code| self.ruling(selector, code) == Ruling::Deny).collect()
    }

    /// A selector's own rules win over the command line's, and those over the catalog's. Without a
    /// `selector`, the warning is about the whole run.
    fn ruling(&self, selector: Option<&Selector>, code: Code) -> Ruling {
        let own = selector.map(|selector| &selector.warnings);
        for rules in own.into_iter().chain([self.rules, &self.check.catalog.warnings]) {
            if rules.deny.contains(&code) {
                return Ruling::Deny;
            } else if rules.allow.contains(&code) {
                return Ruling::Allow;
            }
        }
        match code {
            Code::Drifted | Code::NameGone | Code::NothingChecked => Ruling::Deny,
            Code::FailedCapture if !self.is_partial => Ruling::Deny,
            Code::MissingScreen if selector.is_none() => Ruling::Deny,
            _ => Ruling::Warn,
        }
    }
}

//! Whether a selector fails a strict run, once waivers, the baseline and denied warnings count.

use chrono::NaiveDate;

use super::baseline::{Baseline, Change};
use super::outcomes::Check;
use crate::report::{Code, Comparison, SelectorReport, Standing, Status, Warning};
use crate::selector::catalog::{Selector, WarningRules};

#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub check: &'a Check<'a>,
    pub baseline: Option<&'a Baseline<'a>>,
    /// From the command line.
    pub rules: &'a WarningRules,
    pub today: NaiveDate,
}

pub(crate) struct Judgement {
    pub standing: Standing,
    /// The selector's status, or a worse one on a screen where it held in the baseline.
    pub worst: Status,
    /// That screen.
    pub blamed_screen: Option<usize>,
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

impl Judge<'_> {
    pub(crate) fn judge(&self, index: usize, mut warnings: Vec<Warning>) -> Judgement {
        let selector = &self.check.catalog.selectors[index];
        let change = self.baseline.map(|baseline| baseline.change(self.check, index));
        let (worst, blamed_screen) = match change {
            Some(Change::Broken { status, screen }) => (status, screen),
            _ => (self.check.verdicts[index].status, None),
        };
        let fails = !worst.holds() || !self.denied(selector, &warnings).is_empty();

        let mut saved = self.baseline.and_then(|baseline| baseline.selector(&selector.id));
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
                saved = None;
            }
        }
        warnings.retain(|warning| self.ruling(selector, warning.code) != Ruling::Allow);
        let denied = self.denied(selector, &warnings);
        let standing =
            if is_waived { Standing::Waived } else { standing(worst, change, saved, &denied) };
        Judgement { standing, worst, blamed_screen, warnings, denied }
    }

    /// `selectors` are this check's, in the order of the catalog.
    pub(crate) fn comparison(&self, selectors: &[SelectorReport]) -> Option<Comparison> {
        let baseline = self.baseline?;
        let missing_screens = baseline.missing_screens.iter().map(|&name| name.into()).collect();
        let mut comparison = Comparison { missing_screens, ..Comparison::default() };
        for (index, selector) in selectors.iter().enumerate() {
            if selector.standing.blocks() {
                comparison.newly_broken.push(selector.selector_id.clone());
            }
            if baseline.change(self.check, index) == Change::Fixed {
                comparison.fixed.push(selector.selector_id.clone());
            }
        }
        Some(comparison)
    }

    fn denied(&self, selector: &Selector, warnings: &[Warning]) -> Vec<Code> {
        let codes = warnings.iter().map(|warning| warning.code);
        codes.filter(|&code| self.ruling(selector, code) == Ruling::Deny).collect()
    }

    /// The selector's own rules win over the command line's, and those over the catalog's.
    fn ruling(&self, selector: &Selector, code: Code) -> Ruling {
        for rules in [&selector.warnings, self.rules, &self.check.catalog.warnings] {
            if rules.deny.contains(&code) {
                return Ruling::Deny;
            } else if rules.allow.contains(&code) {
                return Ruling::Allow;
            }
        }
        if code == Code::Drifted { Ruling::Deny } else { Ruling::Warn }
    }
}

/// A failure or a denied warning that `saved` already had is known. A drift is always news.
fn standing(
    status: Status,
    change: Option<Change>,
    saved: Option<&SelectorReport>,
    denied: &[Code],
) -> Standing {
    let mut standing = Standing::of(status);
    if standing.blocks() && saved.is_some() && change == Some(Change::None) {
        standing = Standing::Known;
    }
    for &code in denied {
        let had_it = saved.is_some_and(|saved| saved.warnings.iter().any(|old| old.code == code));
        let is_known = had_it && code != Code::Drifted;
        standing = standing.max(if is_known { Standing::Known } else { Standing::NeedsReview });
    }
    standing
}

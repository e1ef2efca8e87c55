//! A score from 0 to 100 for how likely a selector is to survive the next build.
//!
//! It ranks selectors, and is no probability.

use crate::dump::tree::Property;
use crate::report::{Code, Warning};
use crate::selector::query::Query;
use crate::strings::shape::Shape;

const PENALTIES: [(Code, u8); 6] = [
    (Code::GeneratedId, 80),
    (Code::BuildSpecificId, 45),
    (Code::Positional, 35),
    (Code::AbsolutePath, 25),
    (Code::TextDependent, 25),
    (Code::HiddenChoice, 15),
];
const NO_AUTHORED_ID: u8 = 15;

pub(crate) struct Stability {
    pub score: u8,
    pub reasons: Vec<String>,
}

impl Stability {
    fn deduct(&mut self, points: u8, reason: &str) {
        self.score = self.score.saturating_sub(points);
        self.reasons.push(format!("-{points} {reason}"));
    }
}

/// `warnings` includes those that are allowed: accepting a risk does not lessen it.
pub(crate) fn stability(query: &Query, warnings: &[Warning]) -> Stability {
    let id_tests = query.property_tests().filter(|test| test.property() == Property::AutomationId);
    let mut ids = id_tests.filter_map(|test| test.literal.identifier());
    let has_authored_id = ids.any(|id| !id.is_empty() && id.shape() == Shape::Authored);
    let mut stability = Stability { score: 100, reasons: Vec::new() };
    for (code, points) in PENALTIES {
        if warnings.iter().any(|warning| warning.code == code) {
            stability.deduct(points, code.name());
        }
    }
    if !has_authored_id {
        stability.deduct(NO_AUTHORED_ID, "no authored AutomationId");
    }
    if stability.reasons.is_empty() {
        stability.reasons.push("anchored by an authored AutomationId".into());
    }
    stability
}

//! A score from 0 to 100 for how likely a selector is to survive the next build.
//!
//! It ranks selectors, and is no probability.

use crate::dump::tree::Property;
use crate::privacy::Shape;
use crate::report::{Code, Warning};
use crate::selector::query::Query;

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

/// `warnings` includes those that are allowed: accepting a risk does not lessen it.
pub(crate) fn stability(query: &Query, warnings: &[Warning]) -> Stability {
    let has_authored_id = query.property_tests().any(|test| {
        let id = test.literal.identifier().filter(|_| test.property() == Property::AutomationId);
        id.is_some_and(|id| !id.is_empty() && id.shape() == Shape::Authored)
    });
    let is_raised = |code: Code| warnings.iter().any(|warning| warning.code == code);
    let penalties = PENALTIES
        .iter()
        .filter(|(code, _)| is_raised(*code))
        .map(|&(code, points)| (code.name(), points));
    let penalties =
        penalties.chain((!has_authored_id).then_some(("no authored AutomationId", NO_AUTHORED_ID)));
    let mut stability = Stability { score: 100, reasons: Vec::new() };
    for (reason, points) in penalties {
        stability.score = stability.score.saturating_sub(points);
        stability.reasons.push(format!("-{points} {reason}"));
    }
    if stability.reasons.is_empty() {
        stability.reasons.push("anchored by an authored AutomationId".into());
    }
    stability
}

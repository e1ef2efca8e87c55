//! How pywinauto's chains are written.

use crate::dump::tree::Property;
use crate::selector::dialect::chain::print::{self, call, keyword, string};
use crate::selector::dialect::notation::{Advice, Notation, Reach, StepPlan};

const ADVICE: Advice = Advice {
    part_of_name: "`title_re=\".*...\"`",
    any_depth: "`descendants(...)`, or `child_window(...)` without `depth`",
};

pub(super) static NOTATION: Notation = print::notation(test, step, ADVICE);

/// The methods that search for one top-level window, and for one element in 0.6 and in 0.7.
pub(crate) const WINDOW: &str = "window";
pub(crate) const CHILD_WINDOW: &str = "child_window";
pub(crate) const BY: &str = "by";

fn test(property: Property, value: &str) -> Option<String> {
    let name = if property == Property::AutomationId { "auto_id" } else { "class_name" };
    Some(keyword(name, &string(value)))
}

fn step(plan: &StepPlan, mut arguments: Vec<String>) -> Option<String> {
    if let Some(control_type) = plan.control_type {
        arguments.push(keyword("control_type", &string(control_type.name())));
    }
    match plan.reach {
        Reach::Start => return None,
        Reach::Child => arguments.push(keyword("depth", "1")),
        Reach::Descendant => {}
    }
    if plan.is_offscreen {
        arguments.push(keyword("visible_only", "False"));
    }
    Some(call(CHILD_WINDOW, &arguments))
}

/// The long form of `dlg.OKButton` and `dlg["OK"]`.
pub(crate) fn best_match(method: &str, name: &str) -> String {
    call(method, &[keyword("best_match", &string(name))])
}

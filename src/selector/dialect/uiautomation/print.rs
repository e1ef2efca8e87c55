//! How `uiautomation`'s chains are written.

use crate::dump::tree::{ControlType, Property};
use crate::selector::dialect::chain::print::{self, call, escape, keyword};
use crate::selector::dialect::notation::{Advice, Notation, Reach, StepPlan};

const ADVICE: Advice = Advice {
    part_of_name: "`SubName='...'`",
    any_depth: "the search without `searchDepth` or `Depth`",
};

pub(super) static NOTATION: Notation = print::notation(test, step, ADVICE);

fn test(property: Property, value: &str) -> Option<String> {
    let quote = if value.contains('\'') { '"' } else { '\'' };
    Some(keyword(property.name(), &format!("{quote}{}{quote}", escape(value, quote))))
}

fn step(plan: &StepPlan, mut arguments: Vec<String>) -> Option<String> {
    match plan.reach {
        Reach::Start => return None,
        Reach::Child => arguments.push(keyword("searchDepth", "1")),
        Reach::Descendant => {}
    }
    let type_name = plan.control_type.map_or("", ControlType::name);
    Some(call(&format!("{type_name}Control"), &arguments))
}

/// The value of the keyword `ControlType`.
pub(crate) fn constant(control_type: ControlType) -> String {
    format!("ControlType.{}Control", control_type.name())
}

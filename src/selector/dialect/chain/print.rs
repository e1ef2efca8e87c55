//! How call chains are written. Python and C# read all of this alike.

use crate::dump::tree::Property;
use crate::selector::dialect::notation::{Advice, Notation, StepPlan};

/// Fills in what the notations of all call chains share.
pub(in crate::selector::dialect) const fn notation(
    test: fn(Property, &str) -> Option<String>,
    step: fn(&StepPlan, Vec<String>) -> Option<String>,
    advice: Advice,
) -> Notation {
    Notation {
        test,
        step,
        query: None,
        escape: |text, quote| Some(escape(text, quote)),
        joint: ".",
        scope_prefix: "",
        has_receiver: true,
        deeper_searches: &[],
        test_brackets: None,
        test_separator: ",",
        advice,
    }
}

pub(crate) fn call(method: &str, arguments: &[String]) -> String {
    format!("{method}({})", arguments.join(", "))
}

pub(crate) fn keyword(name: &str, value: &str) -> String {
    format!("{name}={value}")
}

/// JSON's escapes are those of Python and C# too.
pub(crate) fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// `text` as it must stand between two of `quote`.
pub(crate) fn escape(text: &str, quote: char) -> String {
    let quoted = string(text);
    let inner = quoted.get(1..quoted.len() - 1).unwrap_or_default();
    if quote == '"' { inner.to_owned() } else { inner.replace("\\\"", "\"").replace('\'', "\\'") }
}

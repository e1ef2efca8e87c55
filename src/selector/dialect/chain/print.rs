//! How call chains are written. Python and C# read all of this alike.

use crate::dump::tree::Property;
use crate::selector::dialect::notation::{Notation, StepPlan};

/// Fills in what the notations of all call chains share.
pub(in crate::selector::dialect) const fn notation(
    test: fn(Property, &str) -> Option<String>,
    step: fn(&StepPlan, Vec<String>) -> Option<String>,
) -> Notation {
    Notation {
        test,
        step,
        escape: |text, quote| Some(escape(text, quote)),
        joint: ".",
        scope_prefix: "",
        has_receiver: true,
        deeper_searches: &[],
        test_brackets: None,
        test_separator: ",",
    }
}

pub(crate) fn call(method: &str, arguments: &[String]) -> String {
    format!("{method}({})", arguments.join(", "))
}

pub(crate) fn keyword(name: &str, value: &str) -> String {
    format!("{name}={value}")
}

pub(crate) fn string(text: &str) -> String {
    format!("\"{}\"", escape(text, '"'))
}

pub(crate) fn escape(text: &str, quote: char) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\u{8}' => escaped += r"\b",
            '\t' => escaped += r"\t",
            '\n' => escaped += r"\n",
            '\u{c}' => escaped += r"\f",
            '\r' => escaped += r"\r",
            _ if c < ' ' => escaped += &format!(r"\u{:04x}", u32::from(c)),
            _ if c == '\\' || c == quote => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

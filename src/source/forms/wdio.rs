//! WebdriverIO, whose selectors carry their strategy.

use super::call::{Call, Reading, Step};
use crate::selector::dialect::Strategy;
use crate::source::locator::{Library, Start, strategy_named};
use crate::source::platform::{Platform, is_xpath, xpath_platform};
use crate::source::value::{Argument, Value};

const COMMANDS: [&str; 10] = [
    "click",
    "doubleClick",
    "element",
    "elements",
    "getText",
    "getAttribute",
    "setValue",
    "isExisting",
    "waitForExist",
    "waitForVisible",
];

pub(in crate::source) fn is_dollar(name: &str) -> bool {
    matches!(name, "$" | "$$")
}

pub(in crate::source) fn is_command(name: &str) -> bool {
    COMMANDS.contains(&name)
}

/// WebdriverIO 4's `client.click("~save")`. Other libraries have a `click` too, so the argument
/// must look like a Windows locator.
pub(in crate::source) fn command<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    if call.start() == Start::Unknown && call.node.qualifier() != Some("client") {
        return None;
    }
    let argument = call.arguments.first()?;
    let text = argument.value.text().ok()?;
    let is_locator = text.starts_with('~') || xpath_platform(text) == Platform::Windows;
    if is_locator { selector(call, argument) } else { None }
}

/// WebdriverIO's `$` and `$$`.
pub(in crate::source) fn dollar<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let [argument] = call.arguments else { return None };
    selector(call, argument)
}

fn selector<'a>(call: &Call<'_, 'a>, argument: &Argument<'a>) -> Option<Reading<'a>> {
    let (strategy, value) = match &argument.value {
        Value::Text(text) => {
            let (strategy, value) = split_selector(&text.value);
            (strategy, argument.value.part(value))
        }
        Value::Element(_) => return Some(Reading::Value(argument.value.clone())),
        other => (Strategy::XPath, Value::Unknown(other.reason())),
    };
    let start = if call.receiver.is_none() { Start::Root } else { call.start() };
    let argument = Argument::new(value, argument.trace);
    let step = Step::using(Library::WebDriver, strategy, &argument, start);
    let is_plural = matches!(call.name, "$$" | "elements");
    Some(step.plural_if(is_plural).optional_if(call.name == "isExisting").into())
}

/// The strategy and the value of a WebdriverIO selector.
fn split_selector(text: &str) -> (Strategy, &str) {
    if let Some(id) = text.strip_prefix('~') {
        (Strategy::AccessibilityId, id)
    } else if let Some(id) = text.strip_prefix("id=") {
        (Strategy::Id, id)
    } else if is_xpath(text) {
        (Strategy::XPath, text)
    } else if let Some((using, value)) = text.split_once(':')
        && let Some(strategy) = strategy_named(using)
    {
        (strategy, value)
    } else if let Some(name) = text.strip_prefix("[name=").and_then(|rest| rest.strip_suffix(']')) {
        (Strategy::Name, name.trim_matches(['"', '\'']))
    } else if text.starts_with('<') {
        (Strategy::TagName, text.trim_matches(['<', '>', '/', ' ']))
    } else {
        (Strategy::CssSelector, text)
    }
}

//! Robot Framework's libraries: FlaUI's, which takes XPath, and Appium's, which take `strategy=value`.

use super::call::{Call, Reading, Step};
use crate::selector::dialect::Strategy;
use crate::source::locator::{Expect, Library, Reason, Start, strategy_named};
use crate::source::platform::{Platform, Sign, Signs, is_xpath, xpath_platform};
use crate::source::value::{Argument, Value};
use crate::strings::contains_any;

/// A library keyword with one of these in its name takes a locator first.
const LOCATING: &str = "\
    longpress element click textbox combobox grid listbox listview tree checkbox radiobutton \
    tabitem toggle focus window input gettext cleartext mouseover moveto dragand scroll nameshould \
    namecontains";
/// Keywords that start so may handle a locator's text, and never search with it.
const NOT_LOCATING: &str = "\
    log should set create evaluate return format replace append convert fail getlength split \
    remove comment switch open launch attach";

pub(in crate::source) fn read<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let name = call.name;
    // A keyword of the user's that calls its own name means the library's keyword.
    let shadows_itself = call.node.function_around().is_some_and(|keyword| keyword.text() == name);
    let is_users = !shadows_itself
        && call
            .project
            .functions(name)
            .iter()
            .any(|keyword| keyword.language() == call.node.language());
    let takes_locator = (LOCATING.split(' ').any(|part| name.contains(part))
        || name.ends_with("tap"))
        && !contains_any(name, &["application", "coordinates", "clicktext", "switch"]);
    if is_users || (!takes_locator && NOT_LOCATING.split(' ').any(|start| name.starts_with(start)))
    {
        return None;
    }
    let takes_several =
        contains_any(name, &["draganddrop", "frommenu", "fromcontextmenu", "elementfromcombobox"]);
    let is_plural =
        contains_any(name, &["elements", "elementcount"]) && !name.contains("elementshould");
    let expect = if contains_any(name, &["notexist", "notcontainelement"]) {
        Expect::Optional
    } else if is_plural && !takes_several {
        Expect::Some
    } else {
        Expect::One
    };
    let signs = call
        .project
        .signs(call.node.file, |signs| signs.has(Sign::FlaUi) || signs.has(Sign::Appium));
    let position = usize::from(contains_any(name, &["nameshould", "namecontains"]));
    let steps = call.arguments.iter().enumerate().filter_map(|(index, argument)| {
        let is_first = argument
            .keyword
            .as_deref()
            .map_or(index == position, |key| matches!(key, "$locator" | "$identifier"));
        let is_another = takes_several
            && argument.keyword.is_none()
            && argument.value.text().is_ok_and(|text| text.contains('='));
        Some(Step { expect, ..step(argument, takes_locator && (is_first || is_another), signs)? })
    });
    Some(Reading::Searches(steps.collect()))
}

fn step<'a>(argument: &Argument<'a>, is_locator: bool, signs: Signs) -> Option<Step<'a>> {
    let text = argument.value.text().unwrap_or_default();
    let prefixed = text
        .split_once(['=', ':'])
        .and_then(|(prefix, value)| Some((strategy_named(prefix.trim())?, value.trim())));
    let (strategy, value) = match (&argument.value, prefixed) {
        (Value::Unknown(_) | Value::Symbol(_), _) if is_locator => {
            (Strategy::XPath, argument.value.clone())
        }
        // RPA.Windows spells `id:save` and `name:Save and type:Button`, and means other things.
        (_, Some((strategy, _)))
            if is_locator
                && !signs.has(Sign::Appium)
                && text.split('=').next().is_some_and(|prefix| prefix.contains(':')) =>
        {
            (strategy, Value::Unknown(Reason::OtherLibrary))
        }
        (_, Some((strategy, value))) if is_locator || strategy == Strategy::AccessibilityId => {
            (strategy, argument.value.part(value))
        }
        _ if (is_locator && is_xpath(text)) || xpath_platform(text) == Platform::Windows => {
            (Strategy::XPath, argument.value.clone())
        }
        (Value::Text(_), None) if is_locator && signs.has(Sign::Appium) => {
            (Strategy::XPath, Value::Unknown(Reason::NoStrategy))
        }
        _ => return None,
    };
    let argument = Argument::new(value, argument.trace);
    let is_flaui = if signs.has(Sign::FlaUi) == signs.has(Sign::Appium) {
        text.starts_with("/Window")
    } else {
        signs.has(Sign::FlaUi)
    };
    if is_flaui && prefixed.is_none() {
        Some(Step::using(Library::FlaUi, strategy, &argument, Start::Desktop))
    } else {
        Some(Step::using(Library::WebDriver, strategy, &argument, Start::Root))
    }
}

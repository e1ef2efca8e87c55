//! WebDriver's clients: Selenium, Appium, WebdriverIO and their like, in any language.

use std::rc::Rc;

use super::call::{Call, Reading, Step, start_at};
use crate::selector::dialect::Strategy;
use crate::source::locator::{Expect, Library, Start, fold, strategy_named};
use crate::source::platform::{Platform, is_xpath, xpath_platform};
use crate::source::project::{File, Site};
use crate::source::syntax::outline::Scope;
use crate::source::syntax::tokens::Kind;
use crate::source::value::{Argument, By, Origin, Trace, Value};

/// How far back from a new session its capabilities are looked for, in tokens.
const CAPABILITIES_REACH: usize = 120;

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

/// For a name such as `TryFindElementsByName`: what stands before `By`, and the strategy.
fn split_at_by(name: &str) -> Option<(String, Strategy)> {
    let folded = fold(name);
    let (verb, way) = folded.rsplit_once("by")?;
    let way =
        ["async", "ornull", "ifexists"].iter().find_map(|end| way.strip_suffix(end)).unwrap_or(way);
    Some((verb.to_owned(), strategy_named(way)?))
}

pub(crate) fn is_driver_method(name: &str) -> bool {
    let verb = split_at_by(name).map_or_else(|| fold(name), |(verb, _)| verb);
    matches!(verb.as_str(), "findelement" | "findelements") && !name.contains("Absolute")
}

pub(crate) fn is_find_by(name: &str) -> bool {
    split_at_by(name).is_some_and(|(verb, _)| {
        let noun = verb.trim_end_matches('s');
        let is_appium_only = fold(name).contains("byaccessibilityid") && !verb.is_empty();
        // Any other strategy needs a known verb, since `getElementById` belongs to the DOM.
        is_appium_only
            || noun.ends_with("findelement")
            || matches!(noun, "element" | "waitforelement" | "haselement")
    })
}

pub(crate) fn find_by(call: &Call) -> Option<Reading> {
    let (verb, strategy) = split_at_by(call.name)?;
    let mut value = call.arguments.iter().find(|argument| !is_start(argument))?;
    // In `findElementByName(parent, "Save")`, an unknown first argument is the start.
    if let Some(second @ Argument { value: Value::Text(_), .. }) = call.arguments.get(1)
        && value.value.is_unknown()
        && verb.ends_with("element")
    {
        value = second;
    }
    let start = match call.arguments.iter().find(|argument| is_start(argument)) {
        Some(argument) => start_at(&argument.value),
        None => call.start(),
    };
    let step = Step::using(Library::WebDriver, strategy, value, start);
    Some(step.plural_if(verb.ends_with("elements")).optional_if(verb == "haselement").into())
}

fn is_start(argument: &Argument) -> bool {
    matches!(argument.value, Value::Origin(_) | Value::Element(_))
}

pub(crate) fn is_find(name: &str) -> bool {
    let folded = fold(name);
    let verb = folded.trim_end_matches("async").trim_end_matches("fromelement");
    matches!(verb.trim_end_matches('s'), "findelement" | "element")
}

/// `findElement(by)`, `find_element(By.NAME, "Save")` and `findElement("name", "Save")`.
pub(crate) fn find(call: &Call) -> Option<Reading> {
    let expect = if fold(call.name).contains("elements") { Expect::Some } else { Expect::One };
    let is_from_element = call.name.ends_with("FromElement");
    let arguments = call.arguments.get(usize::from(is_from_element)..)?;
    let first = call.keyword("by").or(arguments.first())?;
    let second = call.keyword("value").or(arguments.get(1));
    let start = if is_from_element { Start::Unknown } else { call.start() };
    let found = match (&first.value, second) {
        (Value::By(by), _) => By::clone(by),
        (Value::Strategy(strategy, maker), Some(value)) => by(*strategy, *maker, value),
        (Value::Text(using), Some(value))
            if is_driver_method(call.name) || is_from_element || call.start() != Start::Unknown =>
        {
            by(strategy_named(using)?, call.site, value)
        }
        // selenium-webdriver's `{ name: "Save" }`.
        (Value::Table(entries), None) if is_driver_method(call.name) => {
            let (using, value) = entries.first()?;
            let value = Argument::new(value.clone(), first.trace);
            by(strategy_named(using)?, call.site, &value)
        }
        (Value::Unknown(_) | Value::Symbol(_), _)
            if is_driver_method(call.name) && first.keyword.as_deref() != Some("**") =>
        {
            let step = Step::new(Library::WebDriver, Err(first.value.reason()), Start::Unknown);
            return Some(Step { trace: Trace::of(call.arguments), ..step }.into());
        }
        _ => return None,
    };
    // A pair that was spread from a constant is written where the constant is.
    let is_spread =
        second.is_some_and(|second| second.trace == first.trace && first.trace.constant.is_some());
    let found =
        if is_spread { By { trace: Trace { via: None, ..found.trace }, ..found } } else { found };
    let step = Step::by(&found, start, expect);
    // The `By` may have been made inside a call that has since returned.
    let trace = Trace {
        via: Trace::of(call.arguments).via,
        constant: found.trace.constant.or(first.trace.constant),
    };
    Some(Step { trace, ..step }.into())
}

pub(crate) fn by(strategy: Strategy, maker: Site, value: &Argument) -> By {
    By { strategy, value: value.value.text().map(str::to_owned), maker, trace: value.trace }
}

fn is_by_class(word: &str) -> bool {
    matches!(word, "By" | "By2" | "AppiumBy" | "MobileBy" | "WindowsBy" | "ByWindows")
}

fn is_by_path(dotted: &str) -> bool {
    dotted.rsplit('.').next().is_some_and(is_by_class)
}

/// Under its own name, or one that an import gives it.
fn names_by_class(file: &File, word: &str) -> bool {
    let imported = file.outline.imports.names.get(word).and_then(|(_, member)| member.as_deref());
    is_by_class(word) || imported.is_some_and(is_by_class)
}

fn factory_strategy(name: &str) -> Option<Strategy> {
    let folded = fold(name);
    strategy_named(
        ["native", "by"].iter().find_map(|prefix| folded.strip_prefix(prefix)).unwrap_or(&folded),
    )
}

pub(crate) fn is_by_factory(name: &str) -> bool {
    name == "By" || factory_strategy(name).is_some()
}

pub(crate) fn is_condition(name: &str) -> bool {
    name.ends_with("_located") || name == "element_to_be_clickable"
}

/// Python's `presence_of_element_located(("name", "Save"))`. A pair with `By.NAME` is found by that.
pub(crate) fn condition(call: &Call) -> Option<Reading> {
    let pair = call.arguments.first()?;
    let Value::List(items) = &pair.value else { return None };
    let [Value::Text(using), value] = &**items else { return None };
    let value = Argument::new(value.clone(), pair.trace);
    let step = Step::using(Library::WebDriver, strategy_named(using)?, &value, Start::Unknown);
    Some(step.plural_if(call.name.contains("elements")).into())
}

/// `By.name("Save")` and `new ByAccessibilityId("save")`.
pub(crate) fn by_factory(call: &Call) -> Option<Reading> {
    let is_constructed =
        call.name.starts_with("By") && call.file.tokens.follows(call.site.at, "new");
    let imports = &call.file.outline.imports;
    let imported_from = imports.names.get(call.name).map(|(class, _)| class);
    let is_imported = imported_from.is_some_and(|path| is_by_path(path))
        || imports.opened.iter().any(|path| is_by_path(path));
    let is_factory = match call.qualifier() {
        Some(class) => names_by_class(call.file, class),
        None => call.receiver.is_none() && is_imported,
    };
    let (strategy, value) = match call.arguments {
        [value] | [value, Argument { value: Value::Origin(_), .. }]
            if is_constructed || is_factory =>
        {
            (factory_strategy(call.name)?, value)
        }
        [using, value] if is_constructed => (strategy_named(using.value.text().ok()?)?, value),
        _ => return None,
    };
    Some(Reading::Value(Value::By(Rc::new(by(strategy, call.site, value)))))
}

/// The strategy of a name such as `AppiumBy.ACCESSIBILITY_ID`.
pub(crate) fn strategy_constant(file: &File, at: usize) -> Option<Strategy> {
    file.tokens.word(at.checked_sub(2)?).filter(|class| names_by_class(file, class))?;
    strategy_named(file.tokens.word(at)?)
}

pub(crate) fn is_session(name: &str) -> bool {
    matches!(name, "WindowsDriver" | "AppiumDriver" | "RemoteWebDriver" | "Remote" | "remote")
}

/// A session is the desktop's if the capabilities set just before it say `Root`.
pub(crate) fn session(call: &Call) -> Option<Reading> {
    let File { tokens, outline, .. } = call.file;
    let at = call.site.at;
    let routine =
        outline.nearest(at, Scope::is_callable).map_or(0, |id| outline.scopes[id].range.start);
    let before = (routine.max(at.saturating_sub(CAPABILITIES_REACH))..at).rev();
    let since_last = before
        .take_while(|at| !(tokens.word(*at).is_some_and(is_session) && tokens.is(at + 1, "(")));
    let is_desktop = since_last
        .chain(tokens.inside(at + 1))
        .any(|at| tokens.of_kind(at, Kind::Text) == Some("Root"));
    Some(Reading::Value(Value::Origin(if is_desktop { Origin::Desktop } else { Origin::Session })))
}

pub(crate) fn is_dollar(name: &str) -> bool {
    matches!(name, "$" | "$$")
}

pub(crate) fn is_command(name: &str) -> bool {
    COMMANDS.contains(&name)
}

/// WebdriverIO 4's `client.click("~save")`. Other libraries have a `click` too, so the argument
/// must look like a Windows locator.
pub(crate) fn command(call: &Call) -> Option<Reading> {
    if call.start() == Start::Unknown && call.qualifier() != Some("client") {
        return None;
    }
    let argument = call.arguments.first()?;
    let text = argument.value.text().ok()?;
    let is_locator = text.starts_with('~') || xpath_platform(text) == Platform::Windows;
    if is_locator { selector(call, argument) } else { None }
}

/// WebdriverIO's `$` and `$$`.
pub(crate) fn dollar(call: &Call) -> Option<Reading> {
    let [argument] = call.arguments else { return None };
    selector(call, argument)
}

fn selector(call: &Call, argument: &Argument) -> Option<Reading> {
    let (strategy, value) = match &argument.value {
        Value::Text(text) => {
            let (strategy, value) = split_selector(text);
            (strategy, Value::Text(value.to_owned()))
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

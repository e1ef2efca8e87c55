//! WebDriver's clients: Selenium, Appium, WebdriverIO and their like, in any language.

use std::rc::Rc;

use super::{Call, Reading, Step, start_at};
use crate::dump::tree::ControlType;
use crate::selector::dialect::Strategy;
use crate::source::locator::{Expect, Hints, Library, Start, fold, strategy_named};
use crate::source::platform::{Platform, is_xpath, xpath_platform};
use crate::source::project::{File, Site};
use crate::source::resolve::value::{Argument, By, Origin, Trace, Value};
use crate::source::syntax::outline::Scope;
use crate::source::syntax::tokens::Kind;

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
        let is_ours_alone = fold(name).contains("byaccessibilityid") && !verb.is_empty();
        // `getElementById` is the DOM's.
        is_ours_alone
            || noun.ends_with("findelement")
            || matches!(noun, "element" | "waitforelement" | "haselement")
    })
}

pub(crate) fn find_by(call: &Call) -> Option<Reading> {
    let (verb, strategy) = split_at_by(call.name)?;
    let is_start =
        |argument: &&Argument| matches!(argument.value, Value::Origin(_) | Value::Element(_));
    let value = call.arguments.iter().find(|argument| !is_start(argument))?;
    // A helper that takes its start first, from something that cannot be seen.
    let second = call.arguments.get(1).filter(|second| matches!(second.value, Value::Text(_)));
    let value =
        second.filter(|_| value.value.is_unknown() && verb.ends_with("element")).unwrap_or(value);
    let start = call
        .arguments
        .iter()
        .find(is_start)
        .map_or_else(|| call.start(), |from| start_at(&from.value));
    Some(
        Step::using(Library::WebDriver, strategy, value, start)
            .plural_if(verb.ends_with("elements"))
            .optional_if(verb == "haselement")
            .into(),
    )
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
            let value = Argument { keyword: None, value: value.clone(), trace: first.trace };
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
    let value = Argument { keyword: None, value: value.clone(), trace: pair.trace };
    let step = Step::using(Library::WebDriver, strategy_named(using)?, &value, Start::Unknown);
    Some(step.plural_if(call.name.contains("elements")).into())
}

/// `By.name("Save")` and `new ByAccessibilityId("save")`.
pub(crate) fn by_factory(call: &Call) -> Option<Reading> {
    let is_constructed =
        call.name.starts_with("By") && call.file.tokens.follows(call.site.at, "new");
    let imports = &call.file.outline.imports;
    let mut statics =
        imports.names.get(call.name).map(|(class, _)| class).into_iter().chain(&imports.opened);
    let is_factory = match call.qualifier() {
        Some(class) => names_by_class(call.file, class),
        None => {
            call.receiver.is_none()
                && statics.any(|path| path.rsplit('.').next().is_some_and(is_by_class))
        }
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
    let (tokens, outline, at) = (&call.file.tokens, &call.file.outline, call.site.at);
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

/// WebdriverIO 4's `client.click("~save")`. The names are common, so the selector must be plain.
pub(crate) fn command(call: &Call) -> Option<Reading> {
    let argument = call
        .arguments
        .first()
        .filter(|_| call.start() != Start::Unknown || call.qualifier() == Some("client"))?;
    let text = argument.value.text().ok()?;
    (text.starts_with('~') || xpath_platform(text) == Platform::Windows)
        .then(|| selector(call, argument))?
}

/// WebdriverIO's `$` and `$$`.
pub(crate) fn dollar(call: &Call) -> Option<Reading> {
    let [argument] = call.arguments else { return None };
    selector(call, argument)
}

fn selector(call: &Call, argument: &Argument) -> Option<Reading> {
    let (strategy, value) = match &argument.value {
        Value::Text(text) => {
            let prefixed = text
                .split_once(':')
                .and_then(|(using, value)| Some((strategy_named(using)?, value)));
            let name = text.strip_prefix("[name=").and_then(|rest| rest.strip_suffix(']'));
            let (strategy, value) = match (text.strip_prefix('~'), prefixed, name) {
                (Some(id), ..) => (Strategy::AccessibilityId, id),
                _ if is_xpath(text) => (Strategy::XPath, text.as_str()),
                (_, Some(prefixed), _) => prefixed,
                (.., Some(name)) => (Strategy::Name, name.trim_matches(['"', '\''])),
                _ if text.starts_with('<') => {
                    (Strategy::TagName, text.trim_matches(['<', '>', '/', ' ']))
                }
                _ => (Strategy::CssSelector, text.as_str()),
            };
            (strategy, Value::Text(value.to_owned()))
        }
        Value::Element(_) => return Some(Reading::Value(argument.value.clone())),
        other => (Strategy::XPath, Value::Unknown(other.reason())),
    };
    let start = if call.receiver.is_none() { Start::Root } else { call.start() };
    let argument = Argument { keyword: None, value, trace: argument.trace };
    Some(
        Step::using(Library::WebDriver, strategy, &argument, start)
            .plural_if(matches!(call.name, "$$" | "elements"))
            .optional_if(call.name == "isExisting")
            .into(),
    )
}

pub(crate) fn hints(strategy: Strategy, value: &str) -> Hints {
    match strategy {
        Strategy::AccessibilityId => {
            Hints { automation_id: Some(value.to_owned()), ..Hints::default() }
        }
        Strategy::TagName => {
            Hints { control_type: ControlType::from_name(value), ..Hints::default() }
        }
        Strategy::XPath => {
            let (step, literals) = last_step(value);
            let id = step.split_once("@AutomationId=\"");
            Hints {
                automation_id: id
                    .and_then(|(before, _)| literals.get(before.matches('"').count()).cloned()),
                control_type: step.split(['[', ')']).next().and_then(ControlType::from_name),
                constant: None,
            }
        }
        _ => Hints::default(),
    }
}

/// An XPath's last step without spaces and with one `"` for each literal, and those literals.
fn last_step(xpath: &str) -> (String, Vec<String>) {
    let (mut step, mut literals) = (String::new(), Vec::new());
    let mut depth = 0_usize;
    let mut chars = xpath.chars();
    while let Some(c) = chars.next() {
        match c {
            ' ' => {}
            '"' | '\'' => {
                literals.push(chars.by_ref().take_while(|next| *next != c).collect());
                step.push('"');
            }
            '/' if depth == 0 => (step, literals) = Default::default(),
            _ => {
                depth = (depth + usize::from(c == '[')).saturating_sub(usize::from(c == ']'));
                step.push(c);
            }
        }
    }
    (step, literals)
}

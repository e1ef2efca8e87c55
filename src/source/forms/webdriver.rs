//! WebDriver's clients: Selenium, Appium, Serenity and their like, in any language.

use std::rc::Rc;

use super::call::{Call, Reading, Step, start_at};
use crate::selector::dialect::Strategy;
use crate::source::locator::{Expect, Library, Start, fold, strategy_named};
use crate::source::platform::is_xpath;
use crate::source::resolve::braces;
use crate::source::syntax::{File, Kind, Node};
use crate::source::value::{Argument, By, Origin, Trace, Value};

/// How far back from a new session its capabilities are looked for, in lines.
const CAPABILITIES_REACH: usize = 15;

/// For a name such as `TryFindElementsByName`: what stands before `By`, and the strategy.
fn split_at_by(name: &str) -> Option<(String, Strategy)> {
    let folded = fold(name);
    let (verb, way) = folded.rsplit_once("by")?;
    let way =
        ["async", "ornull", "ifexists"].iter().find_map(|end| way.strip_suffix(end)).unwrap_or(way);
    Some((verb.to_owned(), strategy_named(way)?))
}

pub(in crate::source) fn is_driver_method(name: &str) -> bool {
    let verb = split_at_by(name).map_or_else(|| fold(name), |(verb, _)| verb);
    matches!(verb.as_str(), "findelement" | "findelements") && !name.contains("Absolute")
}

pub(in crate::source) fn is_find_by(name: &str) -> bool {
    split_at_by(name).is_some_and(|(verb, _)| {
        let noun = verb.trim_end_matches('s');
        let is_appium_only = fold(name).contains("byaccessibilityid") && !verb.is_empty();
        // Any other strategy needs a known verb, since `getElementById` belongs to the DOM.
        is_appium_only
            || noun.ends_with("findelement")
            || matches!(noun, "element" | "waitforelement" | "haselement")
    })
}

pub(in crate::source) fn find_by<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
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

pub(in crate::source) fn is_find(name: &str) -> bool {
    let folded = fold(name);
    let verb = folded.trim_end_matches("async").trim_end_matches("fromelement");
    matches!(verb.trim_end_matches('s'), "findelement" | "element")
}

/// `findElement(by)`, `find_element(By.NAME, "Save")` and `findElement("name", "Save")`.
pub(in crate::source) fn find<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let expect = if fold(call.name).contains("elements") { Expect::Some } else { Expect::One };
    let is_from_element = call.name.ends_with("FromElement");
    let arguments = call.arguments.get(usize::from(is_from_element)..)?;
    let first = call.keyword("by").or(arguments.first())?;
    let second = call.keyword("value").or(arguments.get(1));
    let start = if is_from_element { Start::Unknown } else { call.start() };
    let mut found = match (&first.value, second) {
        (Value::By(by), _) => By::clone(by),
        (Value::Strategy(strategy, maker), Some(value)) => by(*strategy, *maker, value),
        (Value::Text(using), Some(value))
            if is_driver_method(call.name) || is_from_element || call.start() != Start::Unknown =>
        {
            by(strategy_named(&using.value)?, call.node, value)
        }
        // selenium-webdriver's `{ name: "Save" }`.
        (Value::Table(entries), None) if is_driver_method(call.name) => {
            let (using, value) = entries.first()?;
            let value = Argument::new(value.clone(), first.trace);
            by(strategy_named(using)?, call.node, &value)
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
    if is_spread {
        found.argument.trace.via = None;
    }
    let step = Step::by(&found, start, expect);
    // The `By` may have been made inside a call that has since returned.
    let trace = Trace {
        via: Trace::of(call.arguments).via,
        constant: found.argument.trace.constant.or(first.trace.constant),
    };
    Some(Step { trace, ..step }.into())
}

fn by<'a>(strategy: Strategy, maker: Node<'a>, argument: &Argument<'a>) -> By<'a> {
    By { strategy, argument: argument.clone(), maker }
}

pub(in crate::source) fn is_by_class(word: &str) -> bool {
    matches!(word, "By" | "By2" | "AppiumBy" | "MobileBy" | "WindowsBy" | "ByWindows")
}

fn is_by_path(dotted: &str) -> bool {
    dotted.rsplit('.').next().is_some_and(is_by_class)
}

/// Under its own name, or one that an import gives it.
fn names_by_class(file: &File, word: &str) -> bool {
    let imported = file.imports.names.get(word).and_then(|import| import.member.as_deref());
    is_by_class(word) || imported.is_some_and(is_by_class)
}

fn factory_strategy(name: &str) -> Option<Strategy> {
    let folded = fold(name);
    strategy_named(
        ["native", "by"].iter().find_map(|prefix| folded.strip_prefix(prefix)).unwrap_or(&folded),
    )
}

pub(in crate::source) fn is_by_factory(name: &str) -> bool {
    name == "By" || factory_strategy(name).is_some()
}

pub(in crate::source) fn is_condition(name: &str) -> bool {
    name.ends_with("_located") || name == "element_to_be_clickable"
}

/// Python's `presence_of_element_located(("name", "Save"))`. A pair with `By.NAME` is found by that.
pub(in crate::source) fn condition<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let pair = call.arguments.first()?;
    let Value::List(items) = &pair.value else { return None };
    let [Value::Text(using), value] = &**items else { return None };
    let value = Argument::new(value.clone(), pair.trace);
    let step =
        Step::using(Library::WebDriver, strategy_named(&using.value)?, &value, Start::Unknown);
    Some(step.plural_if(call.name.contains("elements")).into())
}

/// `By.name("Save")` and `new ByAccessibilityId("save")`.
pub(in crate::source) fn by_factory<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let is_constructed = call.name.starts_with("By") && call.node.has_modifier("new");
    let imports = &call.node.file.imports;
    let imported_from = imports.names.get(call.name).map(|import| &import.module);
    let is_imported = imported_from.is_some_and(|path| is_by_path(path))
        || imports.opened.iter().any(|path| is_by_path(path));
    let is_factory = match call.node.qualifier() {
        Some(class) => names_by_class(call.node.file, class),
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
    Some(Reading::Value(Value::By(Rc::new(by(strategy, call.node, value)))))
}

/// The strategy of a name such as `AppiumBy.ACCESSIBILITY_ID`.
pub(in crate::source) fn strategy_constant(member: Node) -> Option<Strategy> {
    member.qualifier().filter(|class| names_by_class(member.file, class))?;
    strategy_named(member.text())
}

pub(in crate::source) fn is_session(name: &str) -> bool {
    matches!(name, "WindowsDriver" | "AppiumDriver" | "RemoteWebDriver" | "Remote" | "remote")
}

/// A session is the desktop's if the capabilities set just before it say `Root`.
pub(in crate::source) fn session<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let node = call.node;
    let routine = node.ancestors().find(|outer| outer.is_function()).unwrap_or(node.file.root());
    let mut is_desktop = false;
    for other in routine.subtree().take_while(|it| it.site() <= node.site() || node.contains(*it)) {
        if other.is(Kind::Text) && other.text() == "Root" {
            is_desktop |= other.line() + CAPABILITIES_REACH >= node.line();
        } else if other.is(Kind::Call) && is_session(other.text()) && other != node {
            is_desktop = false;
        }
    }
    Some(Reading::Value(Value::Origin(if is_desktop { Origin::Desktop } else { Origin::Session })))
}

pub(super) fn is_target(name: &str) -> bool {
    matches!(name, "locatedBy" | "located" | "of")
}

/// Serenity's `Target.the("it").locatedBy("//Button[{0}]")`, and `of(...)`, which fills it in.
pub(super) fn target<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let first = call.arguments.first()?;
    let (strategy, value) = match (call.name, call.receiver?, first.value.text()) {
        ("located", ..) => return Some(Reading::Value(first.value.clone())),
        ("of", Value::By(template), _) => {
            let written = template.maker.arguments().next().filter(|it| it.is(Kind::Text))?;
            (template.strategy, braces(&Value::built(written.text()), call.arguments).into())
        }
        ("of", ..) => return None,
        (.., Ok(text)) if text.contains("{0}") => (Strategy::XPath, Value::RUN_TIME),
        (.., Ok(text)) if !is_xpath(text) => (Strategy::CssSelector, first.value.clone()),
        _ => (Strategy::XPath, first.value.clone()),
    };
    let argument = Argument::new(value, Trace::of(call.arguments));
    Some(Reading::Value(Value::By(Rc::new(by(strategy, call.node, &argument)))))
}

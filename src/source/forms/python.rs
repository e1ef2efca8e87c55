//! Finds the searches of pywinauto and uiautomation in Python. Their dialects write the query.

use std::rc::Rc;

use super::{Call, Reading, Step, start_at};
use crate::dump::tree::ControlType;
use crate::selector::dialect::uiautomation::{self, is_move, named_control_type};
use crate::selector::dialect::{chain, pywinauto};
use crate::source::locator::{Expect, Hints, Library, Locator, Reason, Start};
use crate::source::platform::Sign;
use crate::source::scopes::assigner;
use crate::source::syntax::{Kind, Node};
use crate::source::value::{Argument, Origin, Trace, Value};
use crate::strings::is_among;

const SEARCHES: &str =
    "child_window ChildWindow window Window_ window_ by windows children descendants";
/// Calls that give an application or a window, or give their receiver back.
const ACCESSORS: &str = "\
    Application Desktop start Start connect Connect top_window active wait wrapper_object find \
    set_focus";
/// Enough to tell pywinauto's `children` and `window` from other libraries'.
const CRITERIA: &str =
    "title auto_id class_name control_type best_match control_id found_index framework_id";
/// Enough to tell uiautomation's `ButtonControl` from a class of the user's.
const PROPERTIES: &str = "Name AutomationId ClassName SubName RegexName searchDepth ControlType";
/// They say where or how long to search, and not what for.
const NOT_CRITERIA: &str =
    "parent backend cache_enable searchFromControl searchInterval searchWaitTime Desc";
/// Criteria that many elements share.
const GENERAL: &str = "class_name control_type framework_id ClassName ControlType searchDepth";
/// Only a control has these, so a lower-case attribute before one is a control's name.
const ACTIONS: &str = "click click_input type_keys set_text set_edit_text select window_text wait";

pub(in crate::source) fn is_search(name: &str) -> bool {
    is_among(SEARCHES, name)
}

pub(in crate::source) fn search<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let receiver = call.receiver?;
    let is_pywinauto = is_specification(receiver) || call.node.file.signs.has(Sign::Pywinauto);
    let mut keywords = call.arguments.iter().filter_map(|argument| argument.keyword.as_deref());
    let has_criteria =
        keywords.any(|keyword| is_pywinauto || is_among(CRITERIA, keyword.trim_end_matches("_re")));
    let is_list = matches!(call.name, "windows" | "children" | "descendants");
    if !(has_criteria || (is_list && is_specification(receiver))) {
        return None;
    }
    let parent = call.keyword("parent").map(|parent| &parent.value);
    let is_top = *receiver == Value::Origin(Origin::Application) && parent.is_none();
    // 0.7's keywords go with `by`.
    let is_0_7 = ["name", "namere", "pid", "visible", "enabled"]
        .iter()
        .any(|keyword| call.keyword(keyword).is_some());
    let name = match call.name {
        "children" | "descendants" | "windows" => call.name,
        "child_window" if is_top => call.name,
        _ if is_top => pywinauto::print::WINDOW,
        "window" | "window_" | "Window_" if !is_specification(receiver) => pywinauto::print::WINDOW,
        _ if is_0_7 || call.name == "by" => pywinauto::print::BY,
        _ => pywinauto::print::CHILD_WINDOW,
    };
    let start = if is_top { Start::Root } else { start_at(parent.unwrap_or(receiver)) };
    let mut step =
        chain_step(Library::Pywinauto, name, call.arguments.iter(), start).plural_if(is_list);
    // pywinauto raises an error here, which the query must show.
    if is_top && is_only_on_windows(name) {
        step.query = step.query.map(|query| format!("Desktop().{query}"));
    }
    if !is_list && parent.is_none() {
        step = after_any_wrapper(receiver, step);
    }
    Some(Step { only_continues: !has_criteria, ..step }.into())
}

pub(super) fn is_only_on_windows(method: &str) -> bool {
    matches!(method, "child_window" | "children" | "descendants")
}

/// An element that has been found has no `child_window`. The dialect can only say so if it sees
/// the whole chain.
fn after_any_wrapper<'a>(receiver: &Value<'a>, step: Step<'a>) -> Step<'a> {
    match receiver {
        Value::Element(earlier) if earlier.search.query.ends_with(']') => {
            Step { repeats_earlier: true, ..step }
        }
        Value::Element(earlier) if earlier.is_wrapper => {
            Step { repeats_earlier: true, joint: Some(".wrapper_object()."), ..step }
        }
        _ => step,
    }
}

pub(in crate::source) fn is_low_level(name: &str) -> bool {
    matches!(name, "find_element" | "find_elements" | "find_window" | "find_windows")
}

/// The functions of `pywinauto.findwindows`.
pub(in crate::source) fn low_level<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let imported = call.node.file.imports.names.get(call.name).map(|import| import.module.as_str());
    call.node.qualifier().or(imported).filter(|module| module.ends_with("findwindows"))?;
    Some(Step::new(Library::Pywinauto, Err(Reason::OtherSearch), Start::Unknown).into())
}

pub(in crate::source) fn is_accessor(name: &str) -> bool {
    is_among(ACCESSORS, name)
}

pub(in crate::source) fn accessor<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let is_application = call.receiver == Some(&Value::Origin(Origin::Application));
    Some(match call.name {
        "Application" | "Desktop" if call.node.file.signs.has(Sign::Pywinauto) => {
            Reading::Value(Value::Origin(Origin::Application))
        }
        "top_window" | "active" if is_application => Reading::Value(Value::Origin(Origin::Window)),
        "wait" | "wrapper_object" | "set_focus"
            if let Some(receiver @ Value::Element(found)) = call.receiver
                && is_specification(receiver) =>
        {
            let wrapper = Locator { is_wrapper: true, ..Locator::clone(found) };
            Reading::SameAs(Value::Element(Rc::new(wrapper)))
        }
        _ if call.receiver.is_some_and(is_specification) => Reading::Same,
        _ => return None,
    })
}

/// Whether pywinauto can search on from `value`.
fn is_specification(value: &Value) -> bool {
    match value {
        Value::Origin(origin) => matches!(origin, Origin::Application | Origin::Window),
        Value::Element(locator) => {
            locator.search.library == Library::Pywinauto && locator.expect == Expect::One
        }
        _ => false,
    }
}

/// `dialog.OKButton`. pywinauto's own attributes are lower case, and its methods are called.
pub(in crate::source) fn attribute<'a>(owner: &Value<'a>, member: Node) -> Option<Step<'a>> {
    if !is_specification(owner) || assigner(member).is_some() {
        return None;
    }
    let name = member.text();
    let next = member.next_link().map(Node::text).filter(|next| !next.is_empty());
    let is_own = matches!(name, "backend" | "process" | "actions" | "xmlpath" | "match_history")
        || name.starts_with('_');
    let is_window = *owner == Value::Origin(Origin::Application) && !is_own && next.is_some();
    let is_acted_on = !is_own
        && !name.starts_with("iface_")
        && next.is_some_and(|method| is_among(ACTIONS, method));
    let is_name =
        name.starts_with(|c: char| c.is_uppercase() || !c.is_ascii()) || is_window || is_acted_on;
    if is_name { Some(fuzzy(owner, Ok(name), Trace::default())) } else { None }
}

/// `dialog["OK"]`
pub(in crate::source) fn fuzzy_index<'a>(
    owner: &Value<'a>,
    key: &Argument<'a>,
) -> Option<Step<'a>> {
    let is_name = match key.value {
        Value::Text(_) | Value::Unknown(Reason::Fork(_)) => true,
        Value::Number(_) => false,
        // An unresolved `children(...)` is indexed too.
        _ => *owner != Value::Origin(Origin::Window),
    };
    if !is_name || !is_specification(owner) {
        return None;
    }
    let mut step = fuzzy(owner, key.value.text(), key.trace);
    // Below the window, it asks the control for one of its items.
    if let Value::Element(earlier) = owner
        && (earlier.is_wrapper || !is_top_level(&earlier.search.query))
    {
        step.query = key.value.text().map(|name| format!("[{}]", chain::print::string(name)));
        step.joint = Some(if earlier.is_wrapper { ".wrapper_object()" } else { "" });
        step.repeats_earlier = true;
    }
    step.hints.literals.extend(key.value.literal());
    Some(step)
}

fn is_top_level(query: &str) -> bool {
    query.starts_with("window(") && !query.contains(").")
}

fn fuzzy<'a>(owner: &Value<'a>, name: Result<&str, Reason>, trace: Trace<'a>) -> Step<'a> {
    let (method, start) = match owner {
        Value::Origin(Origin::Application) => (pywinauto::print::WINDOW, Start::Root),
        _ => (pywinauto::print::CHILD_WINDOW, start_at(owner)),
    };
    let query = name.map(|name| pywinauto::print::best_match(method, name));
    after_any_wrapper(owner, Step { trace, ..Step::link(Library::Pywinauto, query, start) })
}

pub(in crate::source) fn is_control(name: &str) -> bool {
    matches!(name, "Control" | "GetRootControl")
        || is_move(name)
        || named_control_type(name).is_some()
}

pub(in crate::source) fn control<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    if call.name == "GetRootControl" {
        return Some(Reading::Value(Value::Origin(Origin::Desktop)));
    }
    let is_on_control = matches!(call.receiver, Some(Value::Element(_)));
    let mut keywords = call.arguments.iter().filter_map(|argument| argument.keyword.as_deref());
    let has_property = keywords.any(|keyword| is_among(PROPERTIES, keyword));
    let is_used = call.project.shows(call.node.file, Sign::Uiautomation);
    let could_be_users =
        call.name == "Control" || call.project.class(call.name, call.node.file).is_some();
    if !has_property && (could_be_users || !(is_on_control || is_used)) {
        return None;
    }
    let is_top = call.receiver.is_none() || (!is_on_control && is_called_on_module(call));
    // The module's classes take the start first; a control's methods leave it out.
    let given = call.arguments.first().filter(|first| is_top && first.keyword.is_none());
    let start =
        match call.keyword("searchfromcontrol").or(given).filter(|from| !from.value.is_null()) {
            Some(from) => start_at(&from.value),
            None if is_top => Start::Desktop,
            None => call.start(),
        };
    let arguments = call.arguments.iter().skip(usize::from(given.is_some()));
    let mut step = chain_step(Library::Uiautomation, call.name, arguments, start)
        .plural_if(call.name == "GetChildren");
    step.hints.control_type = named_control_type(call.name);
    Some(Step { only_continues: is_move(call.name), ..step }.into())
}

/// Whether the call follows `auto.`, or another name of the uiautomation module.
fn is_called_on_module(call: &Call) -> bool {
    let Some(word) = call.node.qualifier() else { return false };
    let import = call.node.file.imports.names.get(word);
    let imported = import.map(|import| import.member.as_ref().unwrap_or(&import.module));
    matches!(word, "auto" | "uia" | "uiautomation")
        || imported.is_some_and(|name| name.ends_with("uiautomation"))
}

fn chain_step<'c, 'a: 'c>(
    library: Library,
    method: &str,
    arguments: impl Iterator<Item = &'c Argument<'a>>,
    start: Start<'a>,
) -> Step<'a> {
    let mut hints = Hints::default();
    let mut trace = Trace::default();
    let mut parts = Vec::new();
    for argument in arguments {
        let keyword = argument.keyword.as_deref();
        if keyword.is_some_and(|keyword| is_among(NOT_CRITERIA, keyword)) {
            continue;
        }
        let text = argument.value.text().ok();
        match keyword {
            Some("auto_id" | "AutomationId") => hints.automation_id = text.map(str::to_owned),
            Some("control_type") => hints.control_type = text.and_then(ControlType::from_name),
            _ => {}
        }
        hints.literals.extend(argument.value.literal());
        // A constant that holds a class or a type would fit many elements.
        let is_general = keyword.is_some_and(|it| is_among(GENERAL, it));
        let is_table = argument.trace.constant.is_some_and(|it| {
            it.parent().child(1).is(Kind::Table) || it.parent().child(1).is(Kind::Call)
        });
        let constant = if is_general && !is_table { None } else { argument.trace.constant };
        trace = trace.and(Trace { constant, ..argument.trace });
        // `None` is every criterion's default, but for those that are on unless they are turned off.
        if !argument.value.is_null()
            || keyword.is_some_and(|keyword| {
                keyword.starts_with("visible") || keyword == "top_level_only"
            })
        {
            parts.push(literal(&argument.value).map(|value| match keyword {
                Some(keyword) => chain::print::keyword(keyword, &value),
                None => value,
            }));
        }
    }
    let parts: Result<Vec<_>, Reason> = parts.into_iter().collect();
    let query = parts.map(|parts| chain::print::call(method, &parts));
    Step { hints, trace, ..Step::link(library, query, start) }
}

fn literal(value: &Value) -> Result<String, Reason> {
    match (value, value.symbol()) {
        (Value::Text(text), _) => Ok(chain::print::string(&text.value)),
        (Value::Number(digits), _) => Ok(digits.clone()),
        (_, Some(word @ ("True" | "False" | "None"))) => Ok(word.to_owned()),
        (_, word) => {
            let control_type = word.and_then(named_control_type).ok_or(value.reason())?;
            Ok(uiautomation::print::constant(control_type))
        }
    }
}

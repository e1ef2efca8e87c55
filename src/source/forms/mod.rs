//! The calls that search for an element, in one table.

mod annotation;
mod flaui;
mod python;
mod robot;
mod webdriver;
mod wrapper;

use std::rc::Rc;

use super::language::Language::{self, CSharp, Java, JavaScript, Python, Robot};
use super::locator::{Expect, Hints, Library, Reason, Start, fold};
use super::platform::Sign;
use super::project::{File, Project, Site};
use super::resolve::value::{Argument, By, Origin, Trace, Value};
use crate::selector::dialect::Strategy;
pub(crate) use annotation::annotated_name;
pub(crate) use python::attribute;
pub(crate) use webdriver::{by, strategy_constant};
pub(crate) use wrapper::Wrapper;

pub(crate) struct Call<'a> {
    pub project: &'a Project,
    pub file: &'a File,
    pub site: Site,
    pub name: &'a str,
    pub receiver: Option<&'a Value>,
    pub arguments: &'a [Argument],
}

pub(crate) enum Reading {
    Searches(Vec<Step>),
    Value(Value),
    /// The call gives its receiver back, as `.AsButton()` does.
    Same,
}

/// One search, before it is joined to the steps ahead of it.
pub(crate) struct Step {
    pub library: Library,
    pub using: Strategy,
    pub query: Result<String, Reason>,
    pub start: Start,
    pub expect: Expect,
    pub hints: Hints,
    pub trace: Trace,
    pub by: Option<By>,
    /// In a call chain, what stands between the previous step and this one.
    pub joint: Option<&'static str>,
    pub only_continues: bool,
}

struct Form {
    languages: &'static [Language],
    /// A quick test of the name, so that most code is never resolved.
    is_named: fn(&str) -> bool,
    read: fn(&Call) -> Option<Reading>,
}

/// Keeps recursion over scopes shallow.
const DEEPEST_SCOPE: usize = 32;
const CODE: &[Language] = &[CSharp, Java, JavaScript, Python];

static FORMS: [Form; 16] = [
    Form { languages: &[Python], is_named: python::is_low_level, read: python::low_level },
    Form { languages: &[CSharp, Java], is_named: annotation::is_named, read: annotation::read },
    Form { languages: &[CSharp], is_named: flaui::is_search, read: flaui::search },
    Form { languages: CODE, is_named: webdriver::is_by_factory, read: webdriver::by_factory },
    Form { languages: &[CSharp], is_named: flaui::is_condition, read: flaui::condition },
    Form { languages: &[CSharp], is_named: flaui::is_accessor, read: flaui::accessor },
    Form { languages: CODE, is_named: webdriver::is_find_by, read: webdriver::find_by },
    Form { languages: CODE, is_named: webdriver::is_find, read: webdriver::find },
    Form { languages: CODE, is_named: webdriver::is_session, read: webdriver::session },
    Form { languages: &[JavaScript], is_named: webdriver::is_dollar, read: webdriver::dollar },
    Form { languages: &[JavaScript], is_named: webdriver::is_command, read: webdriver::command },
    Form { languages: &[Python], is_named: webdriver::is_condition, read: webdriver::condition },
    Form { languages: &[Python], is_named: python::is_search, read: python::search },
    Form { languages: &[Python], is_named: python::is_accessor, read: python::accessor },
    Form { languages: &[Python], is_named: python::is_control, read: python::control },
    Form { languages: &[Robot], is_named: |_| true, read: robot::read },
];

fn forms_named(name: &str, language: Language) -> impl Iterator<Item = &'static Form> {
    FORMS.iter().filter(move |form| form.languages.contains(&language) && (form.is_named)(name))
}

pub(crate) fn may_search(name: &str, language: Language, wrappers: &[Wrapper]) -> bool {
    wrappers.iter().any(|wrapper| wrapper.is_named(name))
        || forms_named(name, language).next().is_some()
}

pub(crate) fn read(call: &Call, wrappers: &[Wrapper]) -> Option<Reading> {
    let declared = wrappers.iter().filter(|wrapper| wrapper.is_named(call.name));
    let steps: Vec<Step> = declared.filter_map(|wrapper| wrapper.read(call)).collect();
    if !steps.is_empty() {
        return Some(Reading::Searches(steps));
    }
    forms_named(call.name, call.file.language).find_map(|form| (form.read)(call))
}

/// The drivers' own methods, which a team's method of the same name is not assumed to replace.
pub(crate) fn is_driver_method(name: &str) -> bool {
    webdriver::is_driver_method(name) || flaui::is_search(name)
}

/// `owner[key]`, where that picks from a list of matches or is pywinauto's fuzzy name.
pub(crate) fn index(owner: &Value, key: &Argument) -> Option<Step> {
    match (owner, &key.value) {
        (Value::Element(list), Value::Number(index)) if list.expect == Expect::Some => {
            let step = Step::link(
                list.search.library,
                Ok(format!("[{index}]")),
                Start::Within(Rc::clone(list)),
            );
            Some(Step {
                joint: Some(""),
                only_continues: true,
                hints: list.hints.clone(),
                trace: key.trace,
                ..step
            })
        }
        _ => python::fuzzy_index(owner, key),
    }
}

/// What a search gives when it cannot be resolved.
pub(crate) fn some_element(library: Library) -> Value {
    if library == Library::Pywinauto { Value::Origin(Origin::Window) } else { Value::RUN_TIME }
}

/// Sessions mostly come from fixtures and factories, and are known only by what they are called.
pub(crate) fn by_its_name(value: Value, file: &File, at: usize, is_receiver: bool) -> Value {
    if !value.is_unknown() && value != Value::Origin(Origin::Session) {
        return value;
    }
    let name = fold(file.tokens.word(at).unwrap_or_default());
    if name.ends_with("session")
        || name.ends_with("driver")
        || name == "browser"
        || !value.is_unknown()
    {
        let is_desktop =
            name.contains("desktop") || matches!(name.as_str(), "rootsession" | "rootdriver");
        Value::Origin(if is_desktop { Origin::Desktop } else { Origin::Session })
    } else if is_receiver
        && file.signs.has(Sign::Pywinauto)
        && matches!(name.as_str(), "app" | "desktop")
    {
        Value::Origin(Origin::Application)
    } else if is_receiver
        && file.signs.has(Sign::Pywinauto)
        && !file.signs.has(Sign::Uiautomation)
        && name.ends_with("dlg")
    {
        Value::Origin(Origin::Window)
    } else {
        value
    }
}

impl Call<'_> {
    fn start(&self) -> Start {
        self.receiver.map_or(Start::Unknown, start_at)
    }

    /// The word before the dot.
    fn qualifier(&self) -> Option<&str> {
        self.receiver.and(self.file.tokens.word(self.site.at.wrapping_sub(2)))
    }

    /// `wanted` is folded.
    fn keyword(&self, wanted: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| {
            argument.keyword.as_deref().is_some_and(|keyword| fold(keyword) == wanted)
        })
    }
}

fn start_at(value: &Value) -> Start {
    match value {
        Value::Origin(Origin::Session) => Start::Root,
        Value::Origin(Origin::Desktop) => Start::Desktop,
        Value::Element(locator)
            if locator.expect != Expect::Some && locator.depth() < DEEPEST_SCOPE =>
        {
            Start::Within(Rc::clone(locator))
        }
        _ => Start::Unknown,
    }
}

impl Step {
    fn new(library: Library, query: Result<String, Reason>, start: Start) -> Self {
        let (using, hints, trace, by, joint, only_continues) = Default::default();
        Self {
            library,
            using,
            query,
            start,
            expect: Expect::One,
            hints,
            trace,
            by,
            joint,
            only_continues,
        }
    }

    /// One step of a call chain.
    fn link(library: Library, query: Result<String, Reason>, start: Start) -> Self {
        Self { joint: Some("."), ..Self::new(library, query, start) }
    }

    /// A search by one of WebDriver's strategies.
    fn using(library: Library, strategy: Strategy, argument: &Argument, start: Start) -> Self {
        let query = argument.value.text().map(str::to_owned);
        let value = query.as_deref().unwrap_or_default();
        // UI Recorder's paths name the desktop, whatever the session is called.
        let names_desktop = value.starts_with("/Pane[")
            && value.split('/').nth(1).is_some_and(|step| step.contains("#32769"));
        let start =
            if names_desktop && library == Library::WebDriver { Start::Desktop } else { start };
        let hints = webdriver::hints(strategy, value);
        Self { using: strategy, hints, trace: argument.trace, ..Self::new(library, query, start) }
    }

    pub(crate) fn by(by: &By, start: Start, expect: Expect) -> Self {
        let argument = Argument { keyword: None, value: by.value.clone().into(), trace: by.trace };
        Self {
            expect,
            by: Some(by.clone()),
            ..Self::using(Library::WebDriver, by.strategy, &argument, start)
        }
    }

    fn optional_if(self, only_probes: bool) -> Self {
        Self { expect: if only_probes { Expect::Optional } else { self.expect }, ..self }
    }

    fn plural_if(self, is_plural: bool) -> Self {
        Self { expect: if is_plural { Expect::Some } else { self.expect }, ..self }
    }
}

impl From<Step> for Reading {
    fn from(step: Step) -> Self {
        Self::Searches(vec![step])
    }
}

/// A string literal that both Python and C# read back as `text`.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

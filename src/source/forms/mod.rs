//! The calls that search for an element, in one table. A form is one way to write such a call.

mod annotation;
mod call;
mod flaui;
mod python;
mod robot;
mod webdriver;
mod wrapper;

use std::rc::Rc;

use super::language::Language::{self, CSharp, Java, JavaScript, Python, Robot};
use super::locator::{Expect, Library, Start, fold};
use super::platform::Sign;
use super::project::File;
use super::value::{Argument, Origin, Value};
pub(crate) use annotation::annotated_name;
use call::start_at;
pub(crate) use call::{Call, Reading, Step};
pub(crate) use python::attribute;
pub(crate) use webdriver::{by, strategy_constant};
pub(crate) use wrapper::Wrapper;

struct Form {
    languages: &'static [Language],
    /// A quick test of the name, so that most code is never resolved.
    is_named: fn(&str) -> bool,
    read: fn(&Call) -> Option<Reading>,
}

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

/// Guesses from a variable's name, such as `driver` or `save_dlg`, what an unknown value is.
/// Sessions mostly come from fixtures and factories, which cannot be followed.
pub(crate) fn by_its_name(value: Value, file: &File, at: usize, is_receiver: bool) -> Value {
    if !value.is_unknown() && value != Value::Origin(Origin::Session) {
        return value;
    }
    let name = fold(file.tokens.word(at).unwrap_or_default());
    let is_session = name.ends_with("session") || name.ends_with("driver") || name == "browser";
    let may_be_pywinauto = is_receiver && file.signs.has(Sign::Pywinauto);
    if is_session || !value.is_unknown() {
        let is_desktop =
            name.contains("desktop") || matches!(name.as_str(), "rootsession" | "rootdriver");
        Value::Origin(if is_desktop { Origin::Desktop } else { Origin::Session })
    } else if may_be_pywinauto && matches!(name.as_str(), "app" | "desktop") {
        Value::Origin(Origin::Application)
    } else if may_be_pywinauto && !file.signs.has(Sign::Uiautomation) && name.ends_with("dlg") {
        Value::Origin(Origin::Window)
    } else {
        value
    }
}

//! The calls that search for an element, in one table. A form is one way to write such a call.

mod annotation;
mod call;
mod flaui;
mod python;
mod robot;
mod typed;
mod wdio;
mod webdriver;
mod winapp;
mod wrapper;

use std::rc::Rc;

use super::language::Language::{self, CSharp, Java, JavaScript, PowerShell, Python, Robot};
use super::locator::{Expect, Library, Start, fold};
use super::platform::Sign;
use super::project::Project;
use super::syntax::{Kind, Node};
use super::value::{Argument, Origin, Value};
use call::start_at;
pub(super) use call::{Call, Reading, Step};
pub(super) use python::attribute;
pub(super) use webdriver::{is_by_class, is_find, strategy_constant};
pub(super) use winapp::{is_winapp_suite, may_run as may_run_winapp, search_alike};
pub(crate) use wrapper::Wrapper;

struct Form {
    languages: &'static [Language],
    /// A quick test of the name, so that most code is never resolved.
    is_named: fn(&str) -> bool,
    read: for<'a> fn(&Call<'_, 'a>) -> Option<Reading<'a>>,
}

const CODE: &[Language] = &[CSharp, Java, JavaScript, Python];

static FORMS: [Form; 20] = [
    Form { languages: &[CSharp], is_named: typed::is_named, read: typed::read },
    Form { languages: &[Java], is_named: webdriver::is_target, read: webdriver::target },
    Form { languages: &[Python], is_named: python::is_low_level, read: python::low_level },
    Form { languages: &[CSharp, Java], is_named: annotation::is_named, read: annotation::read },
    Form { languages: &[CSharp], is_named: flaui::is_search, read: flaui::search },
    Form { languages: &[CSharp], is_named: flaui::is_filter, read: flaui::filter },
    Form { languages: CODE, is_named: webdriver::is_by_factory, read: webdriver::by_factory },
    Form { languages: &[CSharp], is_named: flaui::is_condition, read: flaui::condition },
    Form { languages: &[CSharp], is_named: flaui::is_accessor, read: flaui::accessor },
    Form { languages: CODE, is_named: webdriver::is_find_by, read: webdriver::find_by },
    Form { languages: CODE, is_named: webdriver::is_find, read: webdriver::find },
    Form { languages: CODE, is_named: webdriver::is_session, read: webdriver::session },
    Form { languages: &[JavaScript], is_named: wdio::is_dollar, read: wdio::dollar },
    Form { languages: &[JavaScript], is_named: wdio::is_command, read: wdio::command },
    Form { languages: &[Python], is_named: webdriver::is_condition, read: webdriver::condition },
    Form { languages: &[Python], is_named: python::is_search, read: python::search },
    Form { languages: &[Python], is_named: python::is_accessor, read: python::accessor },
    Form { languages: &[Python], is_named: python::is_control, read: python::control },
    Form { languages: &[PowerShell], is_named: |_| true, read: winapp::read },
    Form { languages: &[Robot], is_named: |_| true, read: robot::read },
];

fn forms_named(name: &str, language: Language) -> impl Iterator<Item = &'static Form> {
    FORMS.iter().filter(move |form| form.languages.contains(&language) && (form.is_named)(name))
}

/// In any language but Robot and PowerShell, where a name alone does not show it.
pub(super) fn is_named(name: &str) -> bool {
    FORMS
        .iter()
        .any(|form| !matches!(form.languages, [Robot | PowerShell]) && (form.is_named)(name))
}

pub(super) fn may_search(call: Node, wrappers: &[Wrapper]) -> bool {
    wrappers.iter().any(|wrapper| wrapper.is_named(call.text()))
        || match call.language() {
            PowerShell => winapp::may_run(call),
            language => forms_named(call.text(), language).next().is_some(),
        }
}

pub(super) fn read<'a>(call: &Call<'_, 'a>, wrappers: &[Wrapper]) -> Option<Reading<'a>> {
    let declared = wrappers.iter().filter(|wrapper| wrapper.is_named(call.name));
    let steps: Vec<Step> = declared.flat_map(|wrapper| wrapper.read(call)).collect();
    if !steps.is_empty() {
        return Some(Reading::Searches(steps));
    }
    forms_named(call.name, call.node.file.language).find_map(|form| (form.read)(call))
}

/// The drivers' own methods, which a team's method of the same name is not assumed to replace.
pub(super) fn is_driver_method(name: &str) -> bool {
    webdriver::is_driver_method(name) || flaui::is_search(name)
}

/// `owner[key]`, where that picks from a list of matches or is pywinauto's fuzzy name.
pub(super) fn index<'a>(owner: &Value<'a>, key: &Argument<'a>) -> Option<Step<'a>> {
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
pub(super) fn some_element<'a>(library: Library) -> Value<'a> {
    if library == Library::Pywinauto { Value::Origin(Origin::Window) } else { Value::RUN_TIME }
}

/// Guesses what an unknown value is: from its name, such as `driver` or `save_dlg`, or from what is
/// called on it. Sessions mostly come from fixtures and factories, which cannot be followed.
pub(super) fn by_its_use<'a>(value: Value<'a>, node: Node<'a>, project: &Project<'a>) -> Value<'a> {
    if node.language() == PowerShell
        || (!value.is_unknown() && value != Value::Origin(Origin::Session))
    {
        return value;
    }
    let name = fold(node.text());
    let is_session = name.ends_with("session") || name.ends_with("driver") || name == "browser";
    let may_be_pywinauto = node.next_link().is_some() && node.file.signs.has(Sign::Pywinauto);
    let is_named_as_window = name.ends_with("dlg") && !node.file.signs.has(Sign::Uiautomation);
    if is_session || !value.is_unknown() {
        let is_desktop =
            name.contains("desktop") || matches!(name.as_str(), "rootsession" | "rootdriver");
        Value::Origin(if is_desktop { Origin::Desktop } else { Origin::Session })
    } else if may_be_pywinauto && matches!(name.as_str(), "app" | "desktop") {
        let is_window = is_used_as_window(node, project)
            || node.next_link().is_some_and(|next| python::is_only_on_windows(next.text()));
        Value::Origin(if is_window { Origin::Window } else { Origin::Application })
    } else if may_be_pywinauto && (is_named_as_window || is_used_as_window(node, project)) {
        Value::Origin(Origin::Window)
    } else {
        value
    }
}

/// Whether `child_window` is called on the same variable, or the same member.
fn is_used_as_window<'a>(node: Node<'a>, project: &Project<'a>) -> bool {
    let scope = match node.kind() {
        Kind::Name => project.definitions.home(node),
        Kind::Member => node.class_around(),
        _ => None,
    };
    let Some(scope) = scope else { return false };
    let calls = project.mentions_in(scope, "child_window").iter();
    calls
        .map(|call| call.child(0))
        .any(|it| it.text() == node.text() && it.qualifier() == node.qualifier())
}

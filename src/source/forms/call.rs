//! A call as a form sees it, and the searches that the form reads from it.

use std::rc::Rc;

use crate::dump::tree::ControlType;
use crate::selector::dialect::Strategy;
use crate::source::locator::{Expect, Hints, Library, Reason, Start, fold};
use crate::source::project::Project;
use crate::source::syntax::Node;
use crate::source::value::{Argument, By, Origin, Trace, Value};

/// A search within more elements than this has an unknown start, which keeps recursion shallow.
const DEEPEST_SCOPE: usize = 32;

pub(in crate::source) struct Call<'c, 'a> {
    pub project: &'a Project<'a>,
    pub node: Node<'a>,
    pub name: &'a str,
    pub receiver: Option<&'c Value<'a>>,
    pub arguments: &'c [Argument<'a>],
}

pub(in crate::source) enum Reading<'a> {
    Searches(Vec<Step<'a>>),
    Value(Value<'a>),
    /// The call gives its receiver back, as `.AsButton()` does.
    Same,
    /// It gives its receiver in another form, and the chain of searches goes on.
    SameAs(Value<'a>),
}

/// One search, before it is joined to the steps ahead of it.
pub(in crate::source) struct Step<'a> {
    pub library: Library,
    pub using: Strategy,
    pub query: Result<String, Reason>,
    pub start: Start<'a>,
    pub expect: Expect,
    pub hints: Hints<'a>,
    pub trace: Trace<'a>,
    pub by: Option<By<'a>>,
    /// In a call chain, what stands between the previous step and this one.
    pub joint: Option<&'static str>,
    /// It only extends the previous step, as `[2]` does, and is no search by itself.
    pub only_continues: bool,
    /// What it does depends on the search before it, so its query holds that one, even from a variable.
    pub repeats_earlier: bool,
    /// It is a call such as `Find<Button>(...)`.
    pub is_typed: bool,
}

impl<'a> Call<'_, 'a> {
    pub(super) fn start(&self) -> Start<'a> {
        self.receiver.map_or(Start::Unknown, start_at)
    }

    /// `wanted` is spelled as `fold` gives it.
    pub(super) fn keyword(&self, wanted: &str) -> Option<&Argument<'a>> {
        self.arguments.iter().find(|argument| {
            argument.keyword.as_deref().is_some_and(|keyword| fold(keyword) == wanted)
        })
    }
}

pub(super) fn start_at<'a>(value: &Value<'a>) -> Start<'a> {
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

impl<'a> Step<'a> {
    pub(super) fn new(library: Library, query: Result<String, Reason>, start: Start<'a>) -> Self {
        Self {
            library,
            using: Strategy::default(),
            query,
            start,
            expect: Expect::One,
            hints: Hints::default(),
            trace: Trace::default(),
            by: None,
            joint: None,
            only_continues: false,
            repeats_earlier: false,
            is_typed: false,
        }
    }

    /// One step of a call chain.
    pub(super) fn link(library: Library, query: Result<String, Reason>, start: Start<'a>) -> Self {
        Self { joint: Some("."), ..Self::new(library, query, start) }
    }

    /// A search by one of WebDriver's strategies.
    pub(super) fn using(
        library: Library,
        strategy: Strategy,
        argument: &Argument<'a>,
        start: Start<'a>,
    ) -> Self {
        let query = argument.value.text().map(str::to_owned);
        let value = query.as_deref().unwrap_or_default();
        // UI Recorder's paths name the desktop, whatever the session is called.
        let names_desktop = value.starts_with("/Pane[")
            && value.split('/').nth(1).is_some_and(|step| step.contains("#32769"));
        let start =
            if names_desktop && library == Library::WebDriver { Start::Desktop } else { start };
        let literals = argument.value.literal().into_iter().collect();
        let hints = Hints { literals, ..hints(strategy, value) };
        Self { using: strategy, hints, trace: argument.trace, ..Self::new(library, query, start) }
    }

    pub(in crate::source) fn by(by: &By<'a>, start: Start<'a>, expect: Expect) -> Self {
        Self {
            expect,
            by: Some(by.clone()),
            ..Self::using(Library::WebDriver, by.strategy, &by.argument, start)
        }
    }

    pub(super) fn optional_if(self, only_probes: bool) -> Self {
        Self { expect: if only_probes { Expect::Optional } else { self.expect }, ..self }
    }

    pub(super) fn plural_if(self, is_plural: bool) -> Self {
        Self { expect: if is_plural { Expect::Some } else { self.expect }, ..self }
    }
}

impl<'a> From<Step<'a>> for Reading<'a> {
    fn from(step: Step<'a>) -> Self {
        Self::Searches(vec![step])
    }
}

fn hints<'a>(strategy: Strategy, value: &str) -> Hints<'a> {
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
                ..Hints::default()
            }
        }
        _ => Hints::default(),
    }
}

/// An XPath's last step without spaces and with one `"` for each literal, and those literals.
fn last_step(xpath: &str) -> (String, Vec<String>) {
    let mut step = String::new();
    let mut literals = Vec::new();
    let mut depth = 0_usize;
    let mut chars = xpath.chars();
    while let Some(c) = chars.next() {
        match c {
            ' ' => {}
            '"' | '\'' => {
                literals.push(chars.by_ref().take_while(|next| *next != c).collect());
                step.push('"');
            }
            '/' if depth == 0 => {
                step.clear();
                literals.clear();
            }
            _ => {
                depth = (depth + usize::from(c == '[')).saturating_sub(usize::from(c == ']'));
                step.push(c);
            }
        }
    }
    (step, literals)
}

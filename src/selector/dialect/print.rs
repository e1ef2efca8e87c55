//! Writes a search in a driver's own notation, from values that have passed the gate.

use super::{Dialect, Source, Strategy, Variables};
use crate::dump::tree::{ControlType, Property, ViewKind};
use crate::privacy::Disclosed;
use crate::selector::query::{Frame, Query};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Notation {
    XPath,
    FlaUiChain,
    Pywinauto,
    UiAutomation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Reach {
    /// The element at which the search starts.
    Start,
    Child,
    Descendant,
}

/// One step of a search that is to be written.
pub(crate) struct Hop {
    pub reach: Reach,
    pub control_type: Option<ControlType>,
    /// Of the AutomationId and the class name.
    pub tests: Vec<(Property, Disclosed)>,
    pub is_offscreen: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Printer {
    pub dialect: Dialect,
    pub notation: Notation,
    /// Whether the search starts at an element that another selector finds.
    pub is_scoped: bool,
}

impl Printer {
    pub(crate) fn new(dialect: Dialect) -> Self {
        Self { dialect, notation: dialect.notation, is_scoped: false }
    }

    /// In the notation that `query` is in: FlaUI has two.
    pub(crate) fn like(query: &Query, dialect: Dialect, using: Strategy, is_scoped: bool) -> Self {
        let is_chain = using == Strategy::XPath && query.habits.frame == Frame::WholeDesktop;
        let notation = match dialect.notation {
            Notation::XPath if is_chain => Notation::FlaUiChain,
            usual => usual,
        };
        Self { dialect, notation, is_scoped }
    }

    /// `None` if the notation cannot say it.
    pub(crate) fn route(self, hops: &[Hop]) -> Option<String> {
        let steps: Vec<String> = hops.iter().map(|hop| self.hop(hop)).collect::<Option<_>>()?;
        let is_relative = self.is_scoped && hops.first()?.reach != Reach::Start;
        Some(match self.notation {
            Notation::XPath if is_relative => format!(".{}", steps.concat()),
            Notation::XPath => steps.concat(),
            _ => steps.join("."),
        })
    }

    /// Reads back what [`Printer::route`] wrote.
    pub(crate) fn parse(self, query: &str) -> Option<Query> {
        let Self { dialect, is_scoped, .. } = self;
        let (using, variables) = (Strategy::XPath, &Variables::new());
        super::parse(&Source { query, dialect, using, is_scoped, variables }).ok()
    }

    /// The view that the driver searches.
    pub(crate) fn view(self) -> ViewKind {
        let (reach, control_type) = (Reach::Descendant, Some(ControlType::Pane));
        let any = self.hop(&Hop { reach, control_type, tests: Vec::new(), is_offscreen: false });
        any.and_then(|query| self.parse(&query)).map_or(ViewKind::Dump, |query| query.habits.view)
    }

    pub(crate) fn hop(self, hop: &Hop) -> Option<String> {
        let tests = hop.tests.iter().map(|(property, value)| self.test(*property, value));
        let mut tests: Vec<String> = tests.collect::<Option<_>>()?;
        let (kind, is_child) = (hop.control_type.map(ControlType::name), hop.reach == Reach::Child);
        Some(match self.notation {
            Notation::XPath => {
                let slashes = if hop.reach == Reach::Descendant { "//" } else { "/" };
                let predicates: String = tests.iter().flat_map(|test| ["[", test, "]"]).collect();
                [slashes, kind.unwrap_or("*"), &predicates].concat()
            }
            _ if hop.reach == Reach::Start => return None,
            Notation::FlaUiChain => {
                tests.extend(kind.map(|kind| format!("ByControlType(ControlType.{kind})")));
                let (first, rest) = tests.split_first()?;
                let rest: String = rest.iter().flat_map(|test| [".And(cf.", test, ")"]).collect();
                let search = if is_child { "FindFirstChild" } else { "FindFirstDescendant" };
                format!("{search}(cf => cf.{first}{rest})")
            }
            Notation::Pywinauto => {
                tests.extend(kind.map(|kind| format!("control_type=\"{kind}\"")));
                tests.extend(is_child.then(|| "depth=1".into()));
                tests.extend(hop.is_offscreen.then(|| "visible_only=False".into()));
                format!("child_window({})", tests.join(", "))
            }
            Notation::UiAutomation => {
                tests.extend(is_child.then(|| "searchDepth=1".into()));
                format!("{}Control({})", kind.unwrap_or_default(), tests.join(", "))
            }
        })
    }

    /// A test of the AutomationId or the class name.
    pub(crate) fn test(self, property: Property, value: &Disclosed) -> Option<String> {
        let (preferred, other) = match self.notation {
            Notation::XPath | Notation::UiAutomation => ('\'', '"'),
            Notation::FlaUiChain | Notation::Pywinauto => ('"', '"'),
        };
        let quote = if value.as_str().contains(preferred) { other } else { preferred };
        let (name, value) = (property.name(), self.between(quote, value)?);
        Some(match (self.notation, property) {
            (Notation::XPath, _) => format!("@{name}={quote}{value}{quote}"),
            (Notation::FlaUiChain, _) => format!("By{name}(\"{value}\")"),
            (Notation::Pywinauto, Property::AutomationId) => format!("auto_id=\"{value}\""),
            (Notation::Pywinauto, _) => format!("class_name=\"{value}\""),
            (Notation::UiAutomation, _) => format!("{name}={quote}{value}{quote}"),
        })
    }

    /// `value` as it must stand between two of `quote`. XPath has no escapes.
    pub(crate) fn between(self, quote: char, value: &Disclosed) -> Option<String> {
        let value = unquoted(value)?;
        match self.notation {
            Notation::XPath => (!value.contains(quote)).then_some(value),
            _ => Some(value.replace('\\', r"\\").replace(quote, &format!("\\{quote}"))),
        }
    }
}

/// `value` as it must stand where a catalog needs no quotes of the driver's.
pub(crate) fn unquoted(value: &Disclosed) -> Option<String> {
    let is_writable = !value.is_hidden() && !value.as_str().contains(char::is_control);
    is_writable.then(|| value.as_str().replace("${", "$${"))
}

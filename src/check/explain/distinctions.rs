//! What tells several matches apart.

use crate::dump::tree::{Element, ElementId, Fact, Flag, Property, Tree};
use crate::privacy::Symbol;

/// Enough to judge by, however long a list is.
const COMPARED: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Distinction {
    Id,
    Class,
    ControlType,
    /// The id of an ancestor.
    Ancestor,
    Depth,
    Visibility,
    Enabled,
    Text,
    /// Another property that drivers can test, such as the HelpText.
    Other(Property),
}

const OTHER_PROPERTIES: [Property; 8] = [
    Property::HelpText,
    Property::FullDescription,
    Property::ItemType,
    Property::ItemStatus,
    Property::AcceleratorKey,
    Property::AccessKey,
    Property::FrameworkId,
    Property::Value,
];

/// From the most useful in a selector to the least.
pub(super) fn among(tree: &Tree, matches: &[ElementId]) -> Vec<Distinction> {
    let elements: Vec<Element> = matches.iter().take(COMPARED).map(|&id| tree.get(id)).collect();
    let found = [
        (Distinction::Id, differ(&elements, |e| e.symbol(Property::AutomationId))),
        (Distinction::Class, differ(&elements, |e| e.symbol(Property::ClassName))),
        (Distinction::ControlType, differ(&elements, Element::control_type)),
        (Distinction::Ancestor, differ(&elements, ancestor_ids)),
        (Distinction::Depth, differ(&elements, Element::depth)),
        (Distinction::Visibility, differ(&elements, |e| e.flag(Flag::IsOffscreen))),
        (Distinction::Enabled, differ(&elements, |e| e.flag(Flag::IsEnabled))),
        (Distinction::Text, differ(&elements, |e| e.symbol(Property::Name))),
    ];
    let others = OTHER_PROPERTIES
        .map(|property| (Distinction::Other(property), differ(&elements, |e| e.symbol(property))));
    let all = found.into_iter().chain(others);
    all.filter(|&(_, differs)| differs).map(|(distinction, _)| distinction).collect()
}

fn differ<'t, T: PartialEq>(elements: &[Element<'t>], feature: impl Fn(Element<'t>) -> T) -> bool {
    let mut features = elements.iter().map(|&element| feature(element));
    features.next().is_some_and(|first| features.any(|other| other != first))
}

fn ancestor_ids(element: Element) -> Vec<Fact<Symbol>> {
    let ids = element.ancestors().map(|ancestor| ancestor.symbol(Property::AutomationId));
    ids.filter(|&id| id != Fact::Known(Symbol::EMPTY)).collect()
}

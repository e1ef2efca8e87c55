//! Whether an element of another control type is the one sought, or only shares its Name.
//!
//! One word on a screen is often a menu item, a tab, a label and a field at once.

use crate::dump::tree::ControlType::{self, *};
use crate::dump::tree::{Element, Property};
use crate::selector::query::{NodeTest, Step};

/// Types that do one job, so that authors mistake one for another, and toolkits trade them.
const KIN: [&[ControlType]; 8] = [
    &[Button, SplitButton, Hyperlink],
    &[Button, CheckBox, RadioButton],
    &[Edit, Document, ComboBox, Spinner],
    &[Window, Pane],
    &[Pane, Group, Custom],
    &[List, DataGrid, Table, Tree],
    &[ListItem, DataItem, TreeItem],
    &[Menu, MenuBar],
];

/// `element` passes all of `step` but its type.
pub(super) fn is_likely(step: &Step, element: Element) -> bool {
    let NodeTest::Type(wanted) = step.test else { return true };
    step.tests(Property::AutomationId)
        || KIN.iter().any(|kin| kin.contains(&wanted) && kin.contains(&element.control_type()))
}

//! An element as every output shows it.

use crate::dump::tree::{Element, Property};
use crate::privacy::Gate;
use crate::report::ElementView;

pub(crate) fn element_view(element: Element, gate: &Gate) -> ElementView {
    ElementView {
        path: element.path(),
        control_type: element.disclose_control_type(gate),
        automation_id: element.disclose(Property::AutomationId, gate).into(),
        class_name: element.disclose(Property::ClassName, gate).into(),
        framework_id: element.disclose(Property::FrameworkId, gate).into(),
        has_name: element.has_name(),
        name_length: element.name_length(),
        dump: None,
    }
}

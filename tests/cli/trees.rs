//! Builds small dumps in the native format.

use serde_json::{Value, json};

use crate::sandbox::CANARY;

pub(crate) const DIALECTS: [&str; 6] =
    ["winappdriver", "novawindows", "flaui", "pywinauto", "uiautomation", "winapp"];

/// An empty `name` stays empty; any other is visible text.
pub(crate) fn element(control_type: &str, id: &str, name: &str, children: Vec<Value>) -> Value {
    let name = if name.is_empty() { String::new() } else { format!("{name} {CANARY}") };
    json!({"control_type": control_type, "automation_id": id, "name": name, "children": children})
}

pub(crate) fn button(id: &str, name: &str) -> Value {
    element("Button", id, name, vec![])
}

pub(crate) fn pane(id: &str, children: Vec<Value>) -> Value {
    element("Pane", id, "", children)
}

pub(crate) fn window(children: Vec<Value>) -> Value {
    element("Window", "main", "Orders", children)
}

pub(crate) fn with(mut element: Value, key: &str, value: impl Into<Value>) -> Value {
    element[key] = value.into();
    element
}

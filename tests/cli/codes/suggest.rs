//! The roles and gates of `suggest`, its grades and the sources of its ids.

use serde_json::Value;

use super::{Produced, UNMARKED_CODE_PAGE, texts_at};
use crate::sandbox::Sandbox;
use crate::screen::screen;

/// The suggestion for the first child of the root.
fn suggestion(dump: impl AsRef<[u8]>, flags: &str) -> Value {
    let command = format!("suggest dump --path root/0 --json {flags}");
    Sandbox::new().write("dump", dump).run(&command).exits(0).json()["suggestions"][0].take()
}

fn window_with(children: &str) -> String {
    screen(&format!("Window #orders\n {children}")).to_string()
}

#[test]
fn each_documented_role_and_gate_is_produced() {
    let mut produced = Produced::default();
    let roles = [
        ("authored-id", "AutomationId", "Button #save", ""),
        ("stable-class", "ClassName", "Button .WideButton", ""),
        ("structure", "ControlType", "Button", ""),
        ("generated", "AutomationId", "Button #918734", ""),
        ("build-specific", "ClassName", "Button .LoginForm_QMLTYPE_42", ""),
        ("user-text", "Name", "Button \"Zqcanary\"", ""),
        ("position", "AutomationId", "ListItem #row_17", ""),
        ("unrevealed", "AutomationId", "Button #save", "--reveal catalog"),
    ];
    for (role, attribute, element, flags) in roles {
        produced.expect(role, &roles_of(&suggestion(window_with(element), flags), attribute));
    }
    produced.expect("unreadable", &roles_of(&suggestion(UNMARKED_CODE_PAGE, ""), "AutomationId"));

    let failures = [
        ("id_valid", "Window\n Button #ok"),
        ("anchor_resolved", "Window\n Button"),
        ("unique", "Window #orders\n Button #save\n Button #save"),
        ("dialect_compatible", "Window #orders\n Button #save raw"),
    ];
    for (gate, outline) in failures {
        produced.expect(gate, &failed_gates(&suggestion(screen(outline).to_string(), "")));
    }
    produced.assert_equals_tables_of("suggest.md");
}

fn roles_of(suggestion: &Value, attribute: &str) -> Vec<String> {
    let roles = suggestion["roles"].as_array().unwrap().iter();
    texts_at(&roles.filter(|role| role["attribute"] == attribute).cloned().collect(), "/role")
}

fn failed_gates(suggestion: &Value) -> Vec<String> {
    let gates = suggestion["gates"].as_array().unwrap().iter();
    texts_at(&gates.filter(|gate| gate["passed"] == false).cloned().collect(), "/gate")
}

#[test]
fn each_readiness_and_id_source_is_produced() {
    for (children, readiness, id_source) in [
        ("Button #save", "A", Some("automation-id")),
        ("Button", "B", Some("ancestor-and-type")),
        ("Button\n Button", "C", None),
    ] {
        let suggestion = suggestion(window_with(children), "");
        assert_eq!(suggestion["readiness"], readiness, "{children}");
        assert_eq!(suggestion["id_source"].as_str(), id_source, "{children}");
    }
}

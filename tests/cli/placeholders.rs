//! Dumps that another program has redacted.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn window(name: &str, button: Value) -> Value {
    let mut button = button;
    button["control_type"] = "Button".into();
    json!({"control_type": "Window", "name": name, "children": [button]})
}

/// The status of a test on the button's Name, and the `name_length` that is reported for it.
fn reading(dump: &Value) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("dump.json", dump.to_string());
    let answer = sandbox.run("query dump.json //Button[@Name='Send'] --json").json();
    let outline = sandbox.run("tree dump.json --json").exits(0).json();
    format!("{} {}", answer["status"].as_str().unwrap(), outline["elements"][1]["name_length"])
}

#[test]
fn a_placeholder_for_every_name_is_withheld_text() {
    for name in ["[REDACTED]", "<redacted:4>", "REDACTED", "{{masked}}", "***", "█", "<text>"] {
        assert_eq!(reading(&window(name, json!({"name": name}))), "undecidable 0", "{name}");
        let with_length = json!({"name": name, "name_length": 4});
        assert_eq!(reading(&window(name, with_length)), "undecidable 4", "{name}");
    }
}

#[test]
fn what_an_element_says_of_its_name_counts() {
    for (button, expected) in [
        (json!({"name": "[REDACTED]"}), "undecidable 0"),
        (json!({"name": "[REDACTED]", "has_name": false}), "unmatched 0"),
        (json!({"name": "S…", "name_length": 7}), "undecidable 7"),
        (json!({"name": "n1", "name_redacted": true}), "undecidable 0"),
        (json!({"name_redacted": true}), "undecidable 0"),
        (json!({"name": "Send", "name_redacted": false, "name_length": 4}), "matched 4"),
        (json!({"name": "😀", "name_length": 2}), "unmatched 1"),
        (json!({"name": "Hidden"}), "unmatched 6"),
        (json!({"name": "****"}), "unmatched 4"),
    ] {
        assert_eq!(reading(&window("Chat", button.clone())), expected, "{button}");
    }
    let wrapped = json!({"names_redacted": true, "root": window("n0", json!({"name": "n1"}))});
    assert_eq!(reading(&wrapped), "undecidable 0");
}

#[test]
fn a_masked_field_changes_nothing_for_the_rest() {
    let sandbox = Sandbox::new();
    let login = "Window \"Log in\"\n Edit \"****\"\n Edit \"••••\"\n Text \"*\"\n Button \"Send\"";
    sandbox.screen("dump.json", login);
    assert!(sandbox.run("query dump.json //*[@Name='Send']").stdout.starts_with("matched"));
}

#[test]
fn a_page_source_can_hold_placeholders_too() {
    let sandbox = Sandbox::new();
    let source =
        r#"<Window AutomationId="a" Name="***"><Button AutomationId="b" Name="***"/></Window>"#;
    sandbox.write("dump.xml", source);
    assert!(sandbox.run("query dump.xml //Button[@Name='Send']").stdout.starts_with("undecidable"));
}

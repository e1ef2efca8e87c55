//! The reasons that `diff` gives for a verdict.

use serde_json::{Value, json};

use super::{Produced, texts_at};
use crate::sandbox::Sandbox;
use crate::trees::{button, element, pane, window, with};

/// The reasons for the old element at `path`.
fn reasons(old: &Value, new: &Value, path: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", old.to_string()).write("new.json", new.to_string());
    let diff = sandbox.run("diff old.json new.json --json").exits(0).json();
    let mut entries = diff["elements"].as_array().unwrap().iter();
    texts_at(&entries.find(|entry| entry["from"] == path).unwrap()["reasons"], "")
}

fn save() -> Value {
    button("save", "Save")
}

fn at_height(element: Value, y: i32) -> Value {
    with(element, "bounds", json!([0, y, 80, 20]))
}

#[test]
fn each_documented_reason_is_produced() {
    let anonymous = button("", "");
    // The children of the old window, and of the new one.
    let cases = [
        ("identical", vec![save()], vec![save()]),
        ("same-id", vec![save()], vec![button("save", "Keep")]),
        ("same-text", vec![save()], vec![button("store", "Save")]),
        ("similar-text", vec![save()], vec![button("save", "Save all")]),
        ("same-parent", vec![save()], vec![button("store", "Save")]),
        ("same-children", vec![pane("tools", vec![save()])], vec![pane("bar", vec![save()])]),
        ("same-place", vec![save()], vec![button("store", "Save")]),
        ("id-changed", vec![save()], vec![button("store", "Save")]),
        ("type-changed", vec![save()], vec![element("SplitButton", "save", "Save", vec![])]),
        (
            "class-changed",
            vec![with(save(), "class_name", "Wide")],
            vec![with(save(), "class_name", "Narrow")],
        ),
        ("text-changed", vec![save()], vec![with(save(), "name", "Keep")]),
        ("weak-evidence", vec![anonymous.clone()], vec![element("Text", "", "", vec![])]),
        ("close-rival", vec![save()], vec![pane("a", vec![save()]), pane("b", vec![save()])]),
        ("look-alike", vec![button("", "Invoice 1041")], vec![button("", "Invoice 1042")]),
        ("repeated", vec![anonymous.clone(); 3], vec![anonymous.clone(); 2]),
        (
            "strayed",
            vec![at_height(button("", "Help"), 0), at_height(save(), 30)],
            vec![at_height(save(), 30), pane("footer", vec![at_height(button("", "Help"), 3000)])],
        ),
        ("no-candidate", vec![save()], vec![]),
    ];
    let mut produced = Produced::default();
    for (code, old, new) in cases {
        produced.expect(code, &reasons(&window(old), &window(new), "root/0"));
    }

    let twins = window(vec![anonymous.clone(); 2]);
    produced.expect("candidate-taken", &reasons(&twins, &window(vec![anonymous]), "root/1"));

    let cut_off = with(window(vec![]), "cut_after", true);
    produced.expect("cut-off", &reasons(&window(vec![save()]), &cut_off, "root/0"));

    let buttons = ["new", "open", "print", "undo", "redo"].map(|id| button(id, id));
    let crash = element("Hyperlink", "report", "Tell us", vec![]);
    produced.expect("unrelated", &reasons(&window(buttons.into()), &crash, "root/0"));

    produced.assert_equals_tables_of("diff.md");
}

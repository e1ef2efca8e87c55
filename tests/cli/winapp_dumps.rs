//! What `winapp ui inspect --json` says beside its elements.

use serde_json::{Value, json};

use crate::formats::{outline, sample, tree};
use crate::outlines::answer;
use crate::sandbox::Sandbox;

fn with(key: &str, value: Value) -> String {
    let mut dump: Value = serde_json::from_str(&sample("winapp.json")).unwrap();
    dump[key] = value;
    dump.to_string()
}

#[test]
fn filters_and_limits_make_absence_undecidable() {
    let more =
        sample("winapp.json").replace("\"ToolBar\",", "\"ToolBar\", \"hasMoreChildren\": true,");
    for dump in [
        with("interactive", true.into()),
        with("hideDisabled", true.into()),
        with("hideOffscreen", true.into()),
        with("depth", 2.into()),
        more,
    ] {
        assert_eq!(answer(&dump, "//Slider"), "undecidable", "{dump}");
    }
    assert_eq!(answer(&sample("winapp.json"), "//Slider"), "unmatched");
}

#[test]
fn an_interactive_walk_has_no_true_parents() {
    assert!(tree(with("interactive", true.into()), "").stderr.contains("flat-list"));
}

#[test]
fn each_window_is_a_top_element_and_its_entry_is_none() {
    let windows = json!([
        {"hwnd": 1, "title": "Zqcanary", "elements": [{"type": "Window", "automationId": "main"}]},
        {"hwnd": 2, "className": "Popup", "elements": [{"type": "Menu", "selector": "mnu-zqcanary-1f"}]},
    ]);
    let dump = with("windows", windows);
    assert_eq!(outline(&dump), ["root   0", "root/0 Window main 0", "root/1 Menu  0"]);
    assert_eq!(tree(&dump, "").stderr, "");
}

#[test]
fn only_a_dump_that_records_what_is_invokable_redacts_to_one_that_does() {
    let sandbox = Sandbox::new();
    for (name, count) in [("winapp.json", 3), ("native.json", 0)] {
        sandbox.write("dump", sample(name)).run("redact dump --out safe.json").exits(0);
        assert_eq!(sandbox.read("safe.json").matches("is_invokable").count(), count);
    }
}

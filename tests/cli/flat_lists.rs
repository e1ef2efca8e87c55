//! Lists of elements: the structure that they have, and what may be said where they have none.

use serde_json::{Value, json};

use crate::formats::{lines, outline, refusal, tree};
use crate::outlines::answer;
use crate::sandbox::Sandbox;

const NESTED: [&str; 4] =
    ["root Window main 0", "root/0 Group side 0", "root/0/0 Edit find 0", "root/1 Button save 0"];

/// The elements of [`NESTED`], each with its value for `key`.
fn list(key: &str, values: Value) -> Value {
    let elements = [["Window", "main"], ["Group", "side"], ["Edit", "find"], ["Button", "save"]];
    let mut list = Vec::new();
    for (index, [kind, id]) in elements.into_iter().enumerate() {
        list.push(json!({"control_type": kind, "automation_id": id, key: values[index]}));
    }
    list.into()
}

fn flat() -> Value {
    list("note", json!([]))
}

#[test]
fn a_list_gives_its_structure_wherever_it_keeps_it() {
    let depths = list("depth", json!([0, 1, 2, 1]));
    for dump in [
        list("meta", json!([{"depth": 0}, {"depth": 1}, {"depth": 2, "name": "a"}, {"depth": 1}])),
        list("at", json!([{}, {"parent_index": 0}, {"parent_index": 1}, {"parent_index": 0}])),
        list("path", json!([["W"], ["W", "G"], ["W", "G", "E"], ["W", "B"]])),
        list("path", json!([[], ["W"], ["W", "G"], ["W"]])),
        list("path", json!(["0", "0.0", "0.0.0", "0.1"])),
        list("path", json!(["W", "W > G", "W > G > E", "W > B"])),
        json!({"state": {"elements": depths}}),
        json!({"windows": [{"title": "Zqcanary", "hwnd": 7, "elements": depths}]}),
    ] {
        let outcome = tree(dump.to_string(), "");
        assert_eq!(outcome.stderr, "", "{dump}");
        assert_eq!(lines(&outcome), NESTED, "{dump}");
    }
}

#[test]
fn a_path_may_be_made_of_names_that_hold_its_separator() {
    let table = "Title,AutomationId,ControlType,Path\n,main,Window,w\n\
                 km/h,side,Group,w/km/h\n,find,Edit,w/km/h/find\n,save,Button,w/save\n";
    assert_eq!(outline(table), NESTED.map(|line| line.replace("side 0", "side 4")));
}

#[test]
fn a_list_without_a_sure_structure_is_flat() {
    let by_level: Vec<Value> = [0, 1, 1, 2, 2, 3]
        .iter()
        .map(|depth| json!({"control_type": "Pane", "depth": depth}))
        .collect();
    for dump in [flat(), list("path", json!(["W", "W/G/P", "W/G/P/E", "W/B"])), by_level.into()] {
        let warnings = tree(dump.to_string(), "").exits(0).stderr;
        assert!(warnings.contains("flat-list") && !warnings.contains("cut-off"), "{dump}");
    }
}

#[test]
fn a_list_that_leaves_elements_out_proves_no_absence() {
    for dump in [
        list("depth", json!([0, 1, 4, 1])),
        json!({"shown": flat(), "menus": [{"control_type": "Menu"}, {"control_type": "Menu"}]}),
    ] {
        assert_eq!(answer(&dump.to_string(), "//Slider"), "undecidable", "{dump}");
    }
    assert_eq!(answer(&flat().to_string(), "//Slider"), "unmatched");
}

#[test]
fn the_steps_of_a_recording_are_separate_captures() {
    let step =
        json!({"action": "click", "state": {"elements": list("depth", json!([0, 1, 2, 1]))}});
    let outcome = tree(json!({"steps": [step, step]}).to_string(), "");
    assert_eq!(lines(&outcome), NESTED);
    assert!(outcome.stderr.contains("several-captures"), "{outcome}");
}

#[test]
fn a_stray_object_is_not_the_tree() {
    let focus = json!({"control_type": "Window", "class_name": "Console"});
    assert!(refusal(json!({"focus": focus}).to_string()).ends_with("only mentions an element"));
    let packed = json!({"focus": focus, "nodes": ["type=Window id=main name=Zqcanary"]});
    assert!(refusal(packed.to_string()).contains("packed into strings"));

    let focus = json!({"control_type": "Pane", "children": [focus]});
    let beside = json!({"focus": focus, "elements": list("depth", json!([0, 1, 2, 1]))});
    assert_eq!(outline(beside.to_string()), NESTED);
}

#[test]
fn flatness_survives_redaction_and_gives_no_moves() {
    let sandbox = Sandbox::new();
    sandbox.write("flat.json", flat().to_string());
    sandbox.write("nested.json", list("depth", json!([0, 1, 2, 1])).to_string());
    sandbox.run("redact flat.json --out safe.json").exits(0);
    assert!(sandbox.run("tree safe.json").stderr.contains("flat-list"));
    for dumps in ["nested.json safe.json", "flat.json nested.json", "flat.json safe.json"] {
        let printed = sandbox.run(&format!("diff {dumps} --json")).stdout;
        assert!(printed.contains("same-id") && !printed.contains("same-parent"), "{printed}");
        let printed = sandbox.run(&format!("diff {dumps}")).stdout;
        assert!(!printed.lines().any(|line| line.starts_with("moved")), "{printed}");
    }
}

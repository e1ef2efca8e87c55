//! XPath 1.0 where libxml2 departs from it, so that `scripts/check-xpath.py` cannot judge.

use crate::sandbox::Sandbox;

const DUMP: &str = r#"{"control_type": "Window", "name": "Zqcanary", "children": [
  {"control_type": "Pane", "automation_id": "form", "children": [
    {"control_type": "Edit", "automation_id": "1e3"},
    {"control_type": "Button", "automation_id": "ok"}]},
  {"control_type": "Text", "automation_id": " 1000 "}]}"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("d.json", DUMP);
    sandbox
}

#[track_caller]
fn finds(query: &str, paths: &[&str]) {
    let answer = sandbox().run_args(&["query", "d.json", query, "--json"]).exits(0).json();
    let matches = answer["matches"].as_array().unwrap();
    assert_eq!(matches.iter().map(|found| &found["path"]).collect::<Vec<_>>(), paths, "{query}");
    assert_ne!(answer["status"], "undecidable", "{query}");
}

#[test]
fn an_elements_children_follow_its_attributes() {
    finds("//Pane/@AutomationId/following::*", &["root/0/0", "root/0/1", "root/1"]);
}

#[test]
fn a_namespace_node_comes_right_after_its_element() {
    finds("(//Pane/namespace::* | //*)[4]", &["root/0/0"]);
}

#[test]
fn a_number_is_written_in_full() {
    finds("/*[string(1 div 3) = '0.3333333333333333']", &["root"]);
    finds("/*[string(1000000 * 1000000) = '1000000000000']", &["root"]);
    finds("/*[string(1 div 10000000) = '0.0000001']", &["root"]);
}

#[test]
fn only_plain_digits_are_read_as_a_number() {
    finds("//*[@AutomationId = 1000]", &["root/1"]);
}

#[test]
fn malformed_queries_that_libxml2_lets_through_are_refused() {
    let sandbox = sandbox();
    for query in [
        "///Edit",
        "/ /Window",
        "//*[@x andPane]",
        "//*[1e0]",
        "id('a',",
        "//Calendar[ends-with(@Name, 'a')]",
        "//Calendar[count(1)]",
        "//Calendar[not()]",
        "//Calendar[$row]",
    ] {
        let outcome = sandbox.run_args(&["query", "d.json", query]).exits(1);
        assert!(outcome.stderr.contains("malformed winappdriver query"), "{query}: {outcome}");
    }
}

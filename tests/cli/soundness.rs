//! Two properties of the evaluator, on seeded trees and queries: indexes change no answer, and
//! erasing facts from a dump never turns an answer into a wrong one.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::screen::{paths, query};

const TYPES: [&str; 3] = ["Pane", "Button", "Text"];
const WORDS: [&str; 5] = ["", "ab", "abc", "bc", "c"];
const AXES: [&str; 12] = [
    "/",
    "/",
    "//",
    "//",
    "/descendant::",
    "/parent::",
    "/ancestor::",
    "/following-sibling::",
    "/preceding-sibling::",
    "/following::",
    "/preceding::",
    "/descendant-or-self::",
];
const POSITIONS: [&str; 6] =
    ["1", "2", "last()", "position()>1", "position()<3", "position()=last()-1"];
const ARGUMENTS: &str = "--max-matches 0 --dump";

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn tree(rng: &mut Rng, widths: &[usize]) -> Value {
    let width = widths.first().map_or(0, |&most| rng.usize(most / 2..=most));
    json!({
        "control_type": pick(rng, &TYPES),
        "automation_id": pick(rng, &WORDS),
        "name": pick(rng, &WORDS),
        "children": (0..width).map(|_| tree(rng, &widths[1..])).collect::<Vec<_>>(),
    })
}

/// The same path twice: as people write it, and in a form that no index or shortcut serves.
fn path(rng: &mut Rng, depth: usize) -> [String; 2] {
    let mut both = [String::new(), String::new()];
    for step in 0..rng.usize(1..=2) {
        let axis = if depth == 0 && step == 0 { "//" } else { pick(rng, &AXES) };
        let tag = pick(rng, &TYPES);
        let mut parts = vec![[format!("{axis}{tag}"), format!("{axis}*[name()='{tag}']")]];
        parts.extend((0..rng.usize(..=2)).map(|_| predicate(rng, depth).map(|p| format!("[{p}]"))));
        for part in parts {
            both[0] += &part[0];
            both[1] += &part[1];
        }
    }
    both
}

fn predicate(rng: &mut Rng, depth: usize) -> [String; 2] {
    let attribute = pick(rng, &["@Name", "@AutomationId"]);
    let word = pick(rng, &WORDS);
    let subjects = [attribute.to_owned(), format!("concat({attribute}, '')")];
    match rng.usize(..if depth == 0 { 8 } else { 5 }) {
        0 | 1 => subjects.map(|subject| format!("{subject}='{word}'")),
        2 => subjects.map(|subject| format!("contains({subject}, '{word}')")),
        3 => subjects.map(|subject| format!("{subject}!='{word}' or starts-with({subject}, 'a')")),
        4 => {
            let position = pick(rng, &POSITIONS);
            let test = if position.contains("position") {
                position.into()
            } else {
                format!("position()={position}")
            };
            [position.into(), format!("not(not({test}))")]
        }
        5 => path(rng, 1).map(|inner| format!(".{inner}")),
        6 => path(rng, 1).map(|inner| format!("not(.{inner})")),
        _ => path(rng, 1).map(|inner| format!("count(.{inner})<2")),
    }
}

#[test]
fn indexes_and_shortcuts_change_no_answer() {
    for seed in 0..4 {
        let rng = &mut Rng::with_seed(seed);
        let sandbox = Sandbox::new();
        sandbox.write("dump.json", tree(rng, &[40, 3, 2]).to_string());
        let queries: Vec<String> = (0..60).flat_map(|_| path(rng, 0)).collect();
        let bodies: Vec<String> =
            queries.iter().map(|written| query(written) + "; expect = 'some'").collect();
        let results = sandbox.results(&format!("{ARGUMENTS} dump.json"), &bodies);
        assert!(results.iter().filter(|result| result["status"] == "matched").count() > 30);
        for (pair, written) in results.chunks(2).zip(queries.chunks(2)) {
            assert_eq!(paths(&pair[0]), paths(&pair[1]), "seed {seed}: {written:?}");
        }
    }
}

/// Withholds some names, and cuts off the last children of some elements.
fn erase(element: &mut Value, rng: &mut Rng) {
    let length = element["name"].as_str().unwrap().len();
    if length > 0 && rng.usize(..4) == 0 {
        element.as_object_mut().unwrap().remove("name");
        element["has_name"] = json!(true);
        element["name_length"] = json!(length);
    }
    let children = element["children"].as_array_mut().unwrap();
    for child in children.iter_mut() {
        erase(child, rng);
    }
    if rng.usize(..15) == 0 {
        children.truncate(rng.usize(..=children.len()));
        element["cut_after"] = json!(true);
    }
}

fn matches(selector: &Value) -> BTreeSet<String> {
    paths(selector).split_whitespace().map(String::from).collect()
}

#[test]
fn erased_facts_give_the_true_answer_or_none() {
    let mut decided = 0;
    let mut undecided = 0;
    for seed in 0..25 {
        let rng = &mut Rng::with_seed(seed);
        let sandbox = Sandbox::new();
        let mut root = tree(rng, &[4, 3, 2]);
        sandbox.write("whole.json", root.to_string());
        erase(&mut root, rng);
        sandbox.write(
            "erased.json",
            json!({"format": "uia-dump", "version": 1, "root": root}).to_string(),
        );
        let bodies: Vec<String> = (0..100).map(|n| query(&path(rng, 0)[n % 2])).collect();
        let whole = sandbox.results(&format!("{ARGUMENTS} whole.json"), &bodies);
        let erased = sandbox.results(&format!("{ARGUMENTS} erased.json"), &bodies);
        for ((truth, answer), body) in whole.iter().zip(&erased).zip(&bodies) {
            assert!(matches(answer).is_subset(&matches(truth)), "seed {seed}: {body}");
            if answer["status"] == "undecidable" {
                undecided += 1;
            } else {
                assert_eq!(answer["status"], truth["status"], "seed {seed}: {body}");
                decided += 1;
            }
        }
    }
    assert!(decided > 500 && undecided > 200, "{decided} decided, {undecided} undecided");
}

#[test]
fn a_long_list_is_answered_within_the_limit_of_work() {
    let sandbox = Sandbox::new();
    let rows: Vec<Value> =
        (0..9000).map(|n| json!({"control_type": "ListItem", "name": n.to_string()})).collect();
    sandbox.write("dump.json", json!({"control_type": "List", "children": rows}).to_string());
    for (written, expected) in [
        ("//ListItem/following-sibling::*[position() > 1]", "ambiguous 8998"),
        ("//ListItem[position() = count(../ListItem) - 1]", "matched 1"),
        ("//ListItem[@Name = ../ListItem[last()]/@Name]", "matched 1"),
        ("//ListItem[count(preceding-sibling::*) = 8999]", "matched 1"),
    ] {
        let answer = sandbox
            .run_args(&["query", "dump.json", written, "--json", "--max-matches", "1"])
            .json();
        assert_eq!(
            format!("{} {}", answer["status"].as_str().unwrap(), answer["match_count"]),
            expected,
            "{written}"
        );
    }
}

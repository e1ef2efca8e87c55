//! `diff`: which element is which, and when it declines to say.

use serde_json::{Value, json};

use crate::sandbox::{CANARY, Sandbox};
use crate::trees::{button, element, pane, window, with};

fn at(mut element: Value, x: i32, y: i32) -> Value {
    element["bounds"] = json!([x, y, 80, 20]);
    element
}

fn redacted(mut element: Value) -> Value {
    let length = element["name"].as_str().unwrap().chars().count();
    element.as_object_mut().unwrap().remove("name");
    element["has_name"] = json!(length > 0);
    element["name_length"] = json!(length);
    let children = element["children"].as_array().unwrap().iter().cloned().map(redacted);
    element["children"] = children.collect();
    element
}

fn sandbox(old: &Value, new: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", old.to_string()).write("new.json", new.to_string());
    sandbox
}

struct Diff(Value);

impl Diff {
    fn of(old: &Value, new: &Value) -> Self {
        Self(sandbox(old, new).run("diff old.json new.json --json").exits(0).json())
    }

    fn entries(&self) -> &[Value] {
        self.0["elements"].as_array().unwrap()
    }

    fn entry(&self, from: &str) -> &Value {
        self.entries().iter().find(|entry| entry["from"] == from).unwrap()
    }

    /// Where an element surely is now.
    fn same(&self, from: &str) -> Option<&str> {
        let entry = self.entry(from);
        entry["to"].as_str().filter(|_| entry["verdict"] == "same")
    }
}

#[test]
fn lists_each_kind_of_change_once() {
    let sandbox = Sandbox::new();
    sandbox.copy("diff", ".");
    insta::assert_snapshot!("changes", sandbox.run("diff old.json new.json"));
    insta::assert_snapshot!("listing", sandbox.run("diff old.json new.json --json"));
}

/// A window with the children that a cell of the manual lists, each as `Button #id "Name"`.
fn window_in_manual(cell: &str) -> Value {
    let mut children = Vec::new();
    for child in cell.split("`, `") {
        let (head, name) = child.split_once(" \"").unwrap_or((child, ""));
        let (control_type, id) = head.split_once(" #").unwrap_or((head, ""));
        children.push(with(element(control_type, id, "", vec![]), "name", name.trim_matches('"')));
    }
    window(children)
}

#[test]
fn the_examples_in_the_manual_hold() {
    let page = include_str!("../../docs/diff.md");
    let (_, examples) = page.split_once("## Which element is which").unwrap();
    let (examples, _) = examples.split_once("\n## ").unwrap();
    let rows: Vec<_> = examples.lines().filter(|line| line.starts_with("| `")).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        let ["", old, new, verdict, to, reason, ""] = cells[..] else { panic!("{row}") };
        let diff = Diff::of(&window_in_manual(old), &window_in_manual(new));
        let entry = diff.entry("root/0");
        assert_eq!(entry["verdict"], verdict, "{row}");
        assert_eq!(entry["to"].as_str().unwrap_or_default(), to, "{row}");
        assert!(entry["reasons"].as_array().unwrap().contains(&json!(reason)), "{row}: {entry}");
    }
}

#[test]
fn a_look_alike_in_the_place_of_a_removed_button_is_not_the_same() {
    let pad = |id, name| window(vec![at(button("one", "One"), 0, 0), at(button(id, name), 90, 0)]);
    for (old, new) in [
        (pad("memoryAdd", "Memory add"), pad("memorySub", "Memory sub")),
        (redacted(pad("memoryAdd", "Memory add")), redacted(pad("memorySub", "Memory sub"))),
        (pad("", "Invoice 1041"), pad("", "Invoice 1042")),
        (pad("", "Approve this purchase order"), pad("", "Delete everything for good")),
    ] {
        let diff = Diff::of(&old, &new);
        assert_eq!((diff.same("root/0"), diff.same("root/1")), (Some("root/0"), None));
    }
}

#[test]
fn ids_that_both_captures_have_never_pair_with_each_other() {
    let row =
        |left, right| window(vec![at(button(left, "Go"), 0, 0), at(button(right, "Stop"), 90, 0)]);
    let diff = Diff::of(&row("first", "second"), &row("second", "first"));
    for path in ["root/0", "root/1"] {
        assert_ne!(diff.entry(path)["to"], path);
        assert_eq!(diff.same(path), None, "the ids and the names disagree");
    }
}

#[test]
fn rows_follow_their_text_and_not_their_numbers() {
    let list = |names: [&str; 3]| {
        let row = |(number, name): (usize, &str)| {
            let cells = vec![element("Text", "", name, vec![]), button("remove", "Remove")];
            at(element("ListItem", &number.to_string(), "", cells), 0, 20 * number as i32)
        };
        window(names.into_iter().enumerate().map(row).collect())
    };
    let diff = Diff::of(&list(["Apples", "Figs", "Melons"]), &list(["Walnuts", "Apples", "Figs"]));
    assert_eq!(diff.same("root/0/1"), Some("root/1/1"));
    assert_eq!(diff.same("root/1/1"), Some("root/2/1"));
    for gone in ["root/2", "root/2/0", "root/2/1"] {
        assert_eq!(diff.same(gone), None, "{gone}");
    }
}

#[test]
fn twins_pair_in_order_only_while_their_number_holds() {
    let twins = |count, handle: i32| {
        let twin = |n: i32| at(element("Edit", &(handle + n).to_string(), "", vec![]), 0, 20 * n);
        window((0..count).map(twin).collect())
    };
    let reopened = Diff::of(&twins(3, 700_000), &twins(3, 900_000));
    assert_eq!(reopened.same("root/1"), Some("root/1"));
    let shortened = Diff::of(&twins(3, 700_000), &twins(2, 900_000));
    assert_eq!(shortened.entry("root/1")["verdict"], "review");
    assert_eq!(shortened.entry("root/1")["candidates"], json!(["root/0"]));
}

#[test]
fn an_element_is_sought_where_its_neighbours_went() {
    let form = |top, mut rest: Vec<Value>| {
        rest.insert(0, at(button("back", "Back"), 0, top));
        rest.push(at(button("next", "Next"), 0, top + 60));
        window(rest)
    };
    let help = |y| at(button("", "Help"), 0, y);
    let old = form(0, vec![help(30)]);
    let moved = Diff::of(&old, &form(900, vec![pane("wrapper", vec![help(930)])]));
    assert_eq!(moved.same("root/1"), Some("root/1/0"));
    let namesake = Diff::of(&old, &form(0, vec![pane("footer", vec![help(930)])]));
    assert_eq!(namesake.same("root/1"), None);
}

#[test]
fn a_redacted_dump_pairs_with_a_full_one() {
    let (short, long) = (button("", "Yes"), button("", "Not this time"));
    let old = window(vec![short.clone(), long.clone()]);
    let diff = Diff::of(&old, &redacted(window(vec![long, short])));
    assert_eq!((diff.same("root/0"), diff.same("root/1")), (Some("root/1"), Some("root/0")));
}

#[test]
fn what_is_missing_from_a_cut_off_capture_is_not_surely_gone() {
    let mut cut_off = window(vec![]);
    cut_off["cut_after"] = json!(true);
    let diff = Diff::of(&window(vec![button("ok", "OK")]), &cut_off);
    assert_eq!(diff.entry("root/0")["reasons"], json!(["no-candidate", "cut-off"]));
    assert_eq!(diff.entry("root/0")["confidence"], 0.5);
}

#[test]
fn an_id_that_carries_text_in_either_dump_is_hidden_in_both() {
    let id = format!("chat_{CANARY}");
    let old = window(vec![element("Button", &id, "", vec![])]);
    let new = window(vec![element("ListItem", &id, "Chat", vec![])]);
    for line in ["diff old.json new.json", "diff new.json old.json"] {
        let outcome = sandbox(&old, &new).run(line).exits(0);
        assert_eq!(outcome.stdout.matches("id=<hidden:13>").count(), 2, "{outcome}");
    }
}

#[test]
fn a_long_list_is_cut_and_its_ids_stay_text() {
    let added = (0..30).map(|n| button(&format!("\u{1b}[2J{n}x"), "")).collect();
    let outcome = sandbox(&window(vec![]), &window(added)).run("diff old.json new.json").exits(0);
    assert!(
        outcome.stdout.contains("and 5 more") && !outcome.stdout.contains('\u{1b}'),
        "{outcome}"
    );
}

#[test]
fn folders_pair_by_stem() {
    let sandbox = Sandbox::new();
    let (before, after) = (window(vec![]).to_string(), window(vec![button("ok", "")]).to_string());
    sandbox.write("v1/Login.json", &before).write("v2/login.txt", &after);
    sandbox.write("v1/about.json", &before).write("v2/help.json", &after);
    insta::assert_snapshot!("folders", sandbox.run("diff v1 v2"));
    let listing = sandbox.run("diff v1 v2 --json").json();
    assert_eq!(listing["screens"][0]["added"], json!(["root/0"]));
    assert_eq!(listing["only_in_old"], json!(["v1/about.json"]));

    let fails = |line, cause| assert!(sandbox.run(line).exits(1).stderr.contains(cause), "{line}");
    fails("diff v1/about.json v2", "screens pair by their file names");
    fails("diff - -", "only one of the two");
    fails("diff v1 missing.json", "load dump: ");
    sandbox.write("v2/help.txt", &after);
    fails("diff v1 v2", "have the same file stem");
}

/// Every element has its own id or name, and its first path under a key that the reader skips.
fn random_tree(dice: &mut fastrand::Rng, path: &str, depth: usize) -> Value {
    let word = |dice: &mut fastrand::Rng| (0..12).map(|_| dice.lowercase()).collect::<String>();
    let count = if depth == 0 { 0 } else { dice.usize(2..5) };
    let children =
        (0..count).map(|n| random_tree(dice, &format!("{path}/{n}"), depth - 1)).collect();
    let (id, name) =
        if dice.bool() { (word(dice), String::new()) } else { (String::new(), word(dice)) };
    let mut element = element(["Pane", "Button", "Text"][dice.usize(..3)], &id, &name, children);
    element["origin"] = json!(path);
    element
}

fn mutate(dice: &mut fastrand::Rng, element: &mut Value) {
    let children = element["children"].as_array_mut().unwrap();
    children.iter_mut().for_each(|child| mutate(dice, child));
    if children.is_empty() {
        return;
    }
    let place = dice.usize(..children.len());
    match dice.u8(..8) {
        0 => drop(children.remove(place)),
        1 => children[place] = pane("", vec![children[place].take()]),
        2 => children[place]["control_type"] = json!("Custom"),
        3 => children.insert(place, random_tree(dice, "new", 1)),
        4 => dice.shuffle(children),
        _ => {}
    }
}

#[test]
fn random_changes_never_give_a_wrong_sure_answer() {
    let (mut sure, mut all) = (0, 0);
    for seed in 0..20 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let old = random_tree(&mut dice, "root", 3);
        let unchanged = Diff::of(&old, &old);
        assert!(unchanged.entries().iter().all(|e| e["verdict"] == "same" && e["to"] == e["from"]));

        let mut new = old.clone();
        mutate(&mut dice, &mut new);
        let diff = Diff::of(&old, &new);
        for entry in diff.entries().iter().filter(|entry| entry["verdict"] == "same") {
            let pointer =
                entry["to"].as_str().unwrap().replace("root", "").replace('/', "/children/");
            assert_eq!(new.pointer(&pointer).unwrap()["origin"], entry["from"], "seed {seed}");
            sure += 1;
        }
        all += diff.entries().len();
    }
    assert!(sure * 10 > all * 8, "only {sure} of {all} are sure");
}

#[test]
fn a_name_is_recognised_in_another_case_or_wording_in_any_script() {
    for (old, new, is_same) in [
        ("Save  ÄS\n", "save äs", true),
        ("Print order", "Print this order", true),
        ("保存当前文件", "保存当前的文件", true),
        ("Print order", "Cancel", false),
        ("保存当前文件", "关闭窗口", false),
        ("+", "-", false),
    ] {
        let [before, after] =
            [old, new].map(|name| window(vec![with(button("", ""), "name", name)]));
        assert_eq!(Diff::of(&before, &after).same("root/0").is_some(), is_same, "{old}");
    }
}

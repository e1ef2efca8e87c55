//! What each reader says its capture covers, seen in the redacted form, which must keep all of it.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::dump::tree::{ElementId, Fact, Flag, Property, StoredAnswer};
use crate::privacy::{Gate, Policy, Text};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/formats")
}

fn sample(name: &str) -> String {
    fs::read_to_string(folder().join(name)).unwrap()
}

fn samples() -> Vec<(String, Vec<u8>)> {
    let files = fs::read_dir(folder()).unwrap().map(Result::unwrap);
    let mut samples: Vec<_> = files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect();
    samples.sort();
    samples
}

fn try_read(dump: impl AsRef<[u8]>) -> Result<Tree, InputError> {
    read("dump", &mut dump.as_ref(), None).map(|capture| capture.tree)
}

fn tree(dump: impl AsRef<[u8]>) -> Tree {
    try_read(dump).unwrap()
}

fn written(tree: &Tree, answers: &[StoredAnswer]) -> String {
    let mut out = Vec::new();
    crate::dump::write_redacted(
        tree,
        &tree.screened(&Gate::new(Policy::default())),
        answers,
        &mut out,
    )
    .unwrap();
    String::from_utf8(out).unwrap()
}

/// Also checks what must hold of every redacted dump.
fn redacted(original: &Tree) -> String {
    let once = written(original, &original.coverage().answers);
    let again = tree(&once);
    assert_eq!(written(&again, &again.coverage().answers), once);
    assert!(!once.contains("\"name\"") && !once.contains("\"value\""), "{once}");
    let facts = |tree: &Tree| -> Vec<_> {
        let facts = tree.elements().map(|e| {
            (e.path(), e.control_type(), e.coordinates(), Flag::ALL.map(|flag| e.flag(flag)))
        });
        facts.collect()
    };
    assert_eq!(facts(&again), facts(original));
    assert_eq!(again.coverage().cuts.len(), original.coverage().cuts.len());
    once
}

fn cut_paths(dump: impl AsRef<[u8]>) -> Vec<String> {
    let tree = tree(redacted(&tree(dump)));
    let path = |cut: &crate::dump::tree::Cut| {
        tree.get(cut.owner).path() + if cut.is_leading { " before" } else { "" }
    };
    tree.coverage().cuts.iter().map(path).collect()
}

fn name_at(tree: &Tree, path: &str, expected: Fact<&str>) {
    assert_eq!(tree.at_path(path).unwrap().text(Property::Name), expected.map(Text::new), "{path}");
}

#[test]
fn each_format_states_what_it_records() {
    let all: String = samples()
        .iter()
        .map(|(name, bytes)| format!("{name}\n{}\n", redacted(&tree(bytes))))
        .collect();
    assert!(!all.contains("Zqcanary") && !all.contains("4242"));
    insta::assert_snapshot!(all);
}

#[test]
fn values_are_read_where_a_format_has_them() {
    for name in ["native.json", "axe.snapshot", "uiautomation.txt"] {
        let tree = tree(sample(name));
        let value = |path| tree.at_path(path).unwrap().text(Property::Value);
        assert_eq!(value("root/0/1"), Fact::Known(Text::new("Zqcanary typed")), "{name}");
        assert_eq!(value("root/0/0"), Fact::Known(Text::new("")), "{name}");
        name_at(&tree, "root/0/0", Fact::Known("Zqcanary \"café\" & <more>"));
    }
    let source = tree(sample("page-source.xml"));
    assert_eq!(source.at_path("root/1/0").unwrap().pattern_attributes().count(), 2);
    assert!(tree(redacted(&source)).coverage().are_patterns_redacted);
}

#[test]
fn a_dump_may_be_redacted_in_part() {
    let tree = tree(
        r#"{"control_type": "Window", "name": "ab", "has_name": true, "children": [
            {"name_length": 5, "has_name": true}, {"name": "", "has_name": true}, {"has_name": false}, {}]}"#,
    );
    name_at(&tree, "root", Fact::Known("ab"));
    name_at(&tree, "root/0", Fact::Withheld { length: 5 });
    name_at(&tree, "root/1", Fact::Withheld { length: 0 });
    name_at(&tree, "root/2", Fact::Known(""));
    name_at(&tree, "root/3", Fact::Known(""));
}

#[test]
fn unknowns_odd_ids_and_added_roots_survive_redaction() {
    let dump = r#"[
        {"control_type": "Gauge", "automation_id": "name", "class_name": "x\"value", "is_enabled": false},
        {"control_type": "MenuOrMenuBar", "automation_id": "C:\\Users\\a", "is_enabled": null, "name": "pin", "is_password": true},
        {"control_type": 7, "unrecorded": ["automation_id"], "bounds": [1e99, null, -Infinity, 4]}]"#;
    insta::assert_snapshot!(redacted(&tree(dump)));
}

#[test]
fn stored_answers_stay_with_their_elements() {
    let original = tree(r#"[{"control_type": "Button", "name": "a"}, {"control_type": "Edit"}]"#);
    let ids = |tree: &Tree, path| -> Vec<ElementId> { vec![tree.at_path(path).unwrap().id()] };
    let answers = |tree: &Tree| {
        let (passed, undecided) = (ids(tree, "root/0"), ids(tree, "root/1"));
        [
            StoredAnswer { key: 7, ..StoredAnswer::default() },
            StoredAnswer { key: u64::MAX, passed, undecided },
        ]
    };
    let again = tree(written(&original, &answers(&original)));
    assert_eq!(again.coverage().answers, answers(&again));
    redacted(&again);
}

#[test]
fn a_log_that_stops_is_cut_at_every_open_element() {
    let (pywinauto, uiautomation) = (sample("pywinauto.txt"), sample("uiautomation.txt"));
    let until = |text: &str, mark: &str| text.split(mark).next().unwrap().to_owned();
    let crash =
        "Traceback (most recent call last):\n  File \"a.py\", line 1, in print_identifiers\n";
    for dump in [
        until(&pywinauto, "   |    | \n   |    | Edit") + crash,
        until(&pywinauto, "Edit - "),
        until(&pywinauto, " - 'Zqcanary 查"),
        until(&pywinauto, "Save\""),
        until(&uiautomation, "        ControlType: Edit"),
        until(&uiautomation, "txtFind").split_once('\n').unwrap().1.to_owned(),
    ] {
        assert_eq!(cut_paths(&dump), ["root", "root/0", "root/0/0"], "{dump}");
    }
    let later_failure = "Traceback (most recent call last):\n  File \"a.py\", line 1, in click\n";
    assert!(cut_paths(pywinauto + later_failure).is_empty());
}

#[test]
fn a_fragment_is_cut_at_both_ends() {
    let fragment = sample("pywinauto.txt").lines().skip(6).collect::<Vec<_>>().join("\n");
    assert_eq!(cut_paths(fragment.trim_start()), ["root", "root before", "root/1", "root/1/0"]);
}

#[test]
fn stated_depths_and_counts_mark_cuts() {
    let json = sample("native.json");
    let with = |key: &str| json.replacen('{', &format!("{{{key},"), 1);
    assert_eq!(cut_paths(with("\"max_depth\": 2")), ["root/0/0", "root/0/1", "root/1/0"]);
    assert!(cut_paths(with("\"max_depth\": 3")).is_empty());
    assert_eq!(cut_paths(with("\"truncated\": true")).len(), 6);
    let counted =
        |count| json.replace("\"barMain\",", &format!("\"barMain\", \"child_count\": {count},"));
    assert_eq!(cut_paths(counted(3)), ["root/0"]);
    assert!(cut_paths(counted(2)).is_empty());
    let flat = sample("flat-list.json").replace("\"barMain\",", "\"barMain\", \"child_count\": 3,");
    assert_eq!(
        cut_paths(flat.replace("\"lstOrders\",", "\"lstOrders\", \"child_count\": 1,")),
        ["root/0"]
    );
}

#[test]
fn names_that_a_log_does_not_give_whole_are_shortened() {
    let log = |name: &str| tree(sample("uiautomation.txt").replace("\"Zqcanary's first\"", name));
    name_at(&log(r"'a\xa0\n\'b'"), "root/1/0", Fact::Known("a\u{A0}\n'b"));
    name_at(&log("'Open...'"), "root/1/0", Fact::Known("Open..."));
    name_at(&log(r"'the start\u20..."), "root/1/0", Fact::Shortened("the start"));
    name_at(&log("UnicodeEncodeError: can't print the log!"), "root/1/0", Fact::Shortened(""));

    let titled = |title: &str, listed: &str| {
        let text =
            sample("pywinauto.txt").replace("[\"Zqcanary's first\"", &format!("['{listed}'"));
        tree(text.replace("Zqcanary's first", title))
    };
    name_at(&titled(r"C:\new", r"C:\\new"), "root/1/0", Fact::Known(r"C:\new"));
    name_at(&titled(r"a\r\nb", r"a\r\nb"), "root/1/0", Fact::Known("a\r\nb"));
    name_at(&titled(r"a\nb", "Edit"), "root/1/0", Fact::Shortened("a"));
    name_at(&titled("a\nb", r"a\nb"), "root/1/0", Fact::Shortened("a"));
}

#[test]
fn newer_pywinauto_quotes_titles_and_says_where_it_stopped() {
    let dump = r#"Warning: the whole hierarchy does not fit into depth=1. Increase depth
Control Identifiers:

Dialog - "it's\n"    (L0, T0, R9, B9)
.by(name="it's\n", class_name='Form', auto_id='main', control_type='Window')
   | 
   | Pane -     (L0, T0, R9, B9)
   | .by(class_name='Panel', control_type='Pane')
   | 
   | **********
   | Max children output limit (1) has been reached.
   | **********"#;
    name_at(&tree(dump), "root", Fact::Known("it's\n"));
    assert_eq!(tree(dump).root().text(Property::AutomationId), Fact::Known(Text::new("main")));
    assert_eq!(cut_paths(dump), ["root", "root/0"]);
}

#[test]
fn the_win32_backend_has_no_control_types() {
    let tree = tree(
        "Dialog - 'a'    (L0, T0, R9, B9)\n['a']\nchild_window(title=\"a\", class_name=\"#32770\")",
    );
    assert_eq!(tree.root().control_type(), crate::dump::tree::ControlType::Unrecorded);
    assert_eq!(tree.root().text(Property::ClassName), Fact::Known(Text::new("#32770")));
    assert_eq!(tree.root().text(Property::AutomationId), Fact::Unrecorded);
}

#[test]
fn a_chunk_may_end_anywhere() {
    for name in ["page-source.xml", "native.json", "pywinauto.txt", "uiautomation.txt"] {
        let text = sample(name);
        let expected = written(&tree(&text), &[]);
        // The padding is inside the capture, or looking ahead would move the chunk's end.
        let (head, tail) = text.split_at(text.find('\n').unwrap() + 1);
        for before_end in (0..text.len()).step_by(41) {
            let dump = [head, &" ".repeat((64 << 10) - before_end), "\n", tail].concat();
            assert_eq!(written(&tree(dump), &[]), expected, "{name} {before_end}");
        }
    }
}

#[test]
fn markup_that_is_cut_anywhere_is_refused() {
    for (name, bytes) in samples().iter().filter(|(name, _)| !name.ends_with(".txt")) {
        for length in 0..bytes.len() - 1 {
            let cause = try_read(&bytes[..length]).err().map(|error| error.cause);
            assert!(cause.is_some(), "{name} {length}");
            assert!(length < 50 || matches!(cause, Some(Cause::Damaged(_))), "{name} {length}");
        }
    }
}

#[test]
fn mutated_dumps_are_refused_or_survive_redaction() {
    let mut random = fastrand::Rng::with_seed(3);
    for (_, sample) in samples() {
        for _ in 0..300 {
            let mut bytes = sample.clone();
            for _ in 0..random.usize(1..4) {
                let (at, from) = (random.usize(..bytes.len()), random.usize(..sample.len()));
                let piece = sample[from..].iter().take(random.usize(..24)).copied();
                bytes.splice(at..(at + random.usize(..8)).min(bytes.len()), piece);
            }
            try_read(&bytes).iter().for_each(|tree| drop(redacted(tree)));
        }
    }
}

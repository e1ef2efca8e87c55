//! What each reader says that its capture records and lacks. Redaction must keep all of it.

use std::fs;

use rayon::prelude::*;
use serde_json::Value;

use crate::sandbox::{CANARY, Sandbox, project_path};
use crate::screen::{paths, query};

fn sample(name: &str) -> String {
    fs::read_to_string(project_path("testdata/formats").join(name)).unwrap()
}

/// Each file's name and bytes.
fn samples() -> Vec<(String, Vec<u8>)> {
    let files = fs::read_dir(project_path("testdata/formats")).unwrap().map(Result::unwrap);
    let mut samples: Vec<_> = files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect();
    samples.sort();
    samples
}

/// The path and control type of each element, and whether the dump is cut off.
fn shape(sandbox: &Sandbox, dump: &str) -> (Vec<String>, bool) {
    let outcome = sandbox.run(&format!("tree {dump} --json --reveal catalog")).exits(0);
    let json = outcome.json();
    let elements = json["elements"].as_array().unwrap().iter();
    let lines = elements.map(|element| format!("{} {}", element["path"], element["control_type"]));
    (lines.collect(), outcome.stderr.contains("cut-off"))
}

/// `None` if the dump is refused. Also checks what must hold of every redacted dump.
fn try_redact(dump: impl AsRef<[u8]>) -> Option<String> {
    let sandbox = Sandbox::new();
    if sandbox.write("dump", dump).run("redact dump --out once").code != 0 {
        return None;
    }
    sandbox.run("redact once --out twice").exits(0);
    let once = sandbox.read("once");
    assert_eq!(sandbox.read("twice"), once);
    assert!(!once.contains("\"name\"") && !once.contains("\"value\""), "{once}");
    assert_eq!(shape(&sandbox, "once"), shape(&sandbox, "dump"));
    Some(once)
}

fn redacted(dump: impl AsRef<[u8]>) -> String {
    try_redact(dump).unwrap()
}

/// The elements whose children may be missing.
fn cut_paths(dump: impl AsRef<[u8]>) -> Vec<String> {
    fn collect(element: &Value, path: &str, cuts: &mut Vec<String>) {
        if element["cut_after"] == true {
            cuts.push(path.to_owned());
        }
        if element["cut_before"] == true {
            cuts.push(format!("{path} before"));
        }
        for (index, child) in element["children"].as_array().into_iter().flatten().enumerate() {
            collect(child, &format!("{path}/{index}"), cuts);
        }
    }
    let json: Value = serde_json::from_str(&redacted(dump)).unwrap();
    let mut cuts = Vec::new();
    collect(&json["root"], "root", &mut cuts);
    cuts
}

/// The status of a query, and the paths of its matches.
fn answer(dump: &str, arguments: &[&str]) -> String {
    let arguments = [&["query", "dump", "--json"], arguments].concat();
    let json = Sandbox::new().write("dump", dump).run_args(&arguments).json();
    format!("{} {}", json["status"].as_str().unwrap(), paths(&json)).trim().to_owned()
}

#[track_caller]
fn assert_name(dump: &str, path: &str, name: &str) {
    assert_eq!(answer(dump, &["--using", "name", name]), format!("matched {path}"));
}

/// Asks only about the list item, since pywinauto's dump does not record the Name of the Edit.
#[track_caller]
fn assert_item_name(dump: &str, name: &str) {
    assert_eq!(answer(dump, &[&format!("//ListItem[@Name='{name}']")]), "matched root/1/0");
}

/// Asserts that the dump has exactly this much of the sample list item's name.
#[track_caller]
fn assert_item_name_is_shortened(dump: &str, start: &str) {
    for (test, expected) in [
        (format!("starts-with(@Name, '{start}')"), "matched root/1/0"),
        (format!("starts-with(@Name, '{start}~')"), "undecidable"),
    ] {
        assert_eq!(answer(dump, &[&format!("//ListItem[{test}]")]), expected, "{test}");
    }
}

#[test]
fn each_format_states_what_it_records() {
    let all: String =
        samples().iter().map(|(name, bytes)| format!("{name}\n{}\n", redacted(bytes))).collect();
    assert!(!all.contains(CANARY) && !all.contains("4242"));
    insta::assert_snapshot!(all);
}

#[test]
fn values_are_read_where_a_format_has_them() {
    for name in ["native.json", "axe.snapshot", "uiautomation.txt"] {
        let dump = sample(name);
        for (criteria, expected) in [
            ("control_type='Edit', value='Zqcanary typed'", "matched root/0/1"),
            ("control_type='Button', value=''", "matched root/0/0"),
        ] {
            let call = format!("dlg.by({criteria})");
            assert_eq!(answer(&dump, &["--dialect", "pywinauto", &call]), expected, "{name}");
        }
        assert_name(&dump, "root/0/0", "Zqcanary \"café\" & <more>");
    }
    let source = sample("page-source.xml");
    let patterns = "//ListItem[@IsSelected='True' and @SelectionContainer]";
    assert_eq!(answer(&source, &[patterns]), "matched root/1/0");
    assert_eq!(answer(&redacted(&source), &[patterns]), "undecidable");
}

#[test]
fn a_dump_may_be_redacted_in_part() {
    let dump = r#"{"control_type": "Window", "name": "ab", "has_name": true, "children": [
        {"control_type": "Button", "name_length": 5, "has_name": true},
        {"control_type": "Edit", "name": "", "has_name": true},
        {"control_type": "Text", "has_name": false}, {"control_type": "Pane"}]}"#;
    for (query, expected) in [
        ("/Window[@Name='ab']", "matched root"),
        ("//Button[@Name='abcde']", "undecidable"),
        ("//Button[@Name='']", "unmatched"),
        ("//Edit[@Name='abcd']", "undecidable"),
        ("//Edit[@Name='']", "unmatched"),
        ("//Text[@Name='']", "matched root/2"),
        ("//Pane[@Name='']", "matched root/3"),
    ] {
        assert_eq!(answer(dump, &[query]), expected, "{query}");
    }
    let written: Value = serde_json::from_str(&redacted(dump)).unwrap();
    assert_eq!(written["root"]["children"][0]["name_length"], 5);
    assert_eq!(written["root"]["children"][1]["name_length"], 0);
}

#[test]
fn unknowns_odd_ids_and_added_roots_survive_redaction() {
    let dump = r#"[
        {"control_type": "Gauge", "automation_id": "name", "class_name": "x\"value", "is_enabled": false},
        {"control_type": "MenuOrMenuBar", "automation_id": "C:\\Users\\a", "is_enabled": null, "name": "pin", "is_password": true},
        {"control_type": 7, "unrecorded": ["automation_id"], "bounds": [1e99, null, -Infinity, 4]}]"#;
    insta::assert_snapshot!(redacted(dump));
}

#[test]
fn stored_answers_stay_with_their_elements() {
    let dump = r#"[{"control_type": "Button", "name": "a"},
        {"control_type": "Edit", "has_name": true}, {"control_type": "Text", "name": "c"}]"#;
    let sandbox = Sandbox::new();
    sandbox.write("dump", dump).catalog(&[
        ("passed", &query("//Button[@Name='a']")),
        ("undecided", &query("//Edit[@Name='a']")),
        ("failed", &query("//Text[@Name='b']")),
    ]);
    sandbox.run("redact dump --out once").exits(0);
    sandbox.run("redact once --out twice").exits(0);
    assert_eq!(sandbox.read("twice"), sandbox.read("once"));
    let selectors = &sandbox.report("--dump once")["selectors"];
    assert_eq!(paths(&selectors[0]), "root/0");
    assert_eq!(selectors[1]["status"], "undecidable");
    assert_eq!(selectors[2]["status"], "unmatched");
}

fn until(text: &str, mark: &str) -> String {
    text.split(mark).next().unwrap().to_owned()
}

#[test]
fn a_log_that_stops_is_cut_at_every_open_element() {
    let pywinauto = sample("pywinauto.txt");
    let uiautomation = sample("uiautomation.txt");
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

/// A sample in which the element with this id states how many children it has.
fn with_child_count(json: &str, id: &str, count: usize) -> String {
    json.replace(&format!("\"{id}\","), &format!("\"{id}\", \"child_count\": {count},"))
}

#[test]
fn stated_depths_and_counts_mark_cuts() {
    let json = sample("native.json");
    let leaves = ["root/0/0", "root/0/1", "root/1/0"];
    assert_eq!(cut_paths(json.replacen('{', r#"{"max_depth": 2,"#, 1)), leaves);
    assert!(cut_paths(json.replacen('{', r#"{"max_depth": 3,"#, 1)).is_empty());
    assert_eq!(cut_paths(json.replacen('{', r#"{"truncated": true,"#, 1)).len(), 6);
    assert_eq!(cut_paths(with_child_count(&json, "barMain", 3)), ["root/0"]);
    assert!(cut_paths(with_child_count(&json, "barMain", 2)).is_empty());
    let flat = with_child_count(&sample("flat-list.json"), "barMain", 3);
    assert_eq!(cut_paths(with_child_count(&flat, "lstOrders", 1)), ["root/0"]);
}

fn log_with_item_name(printed: &str) -> String {
    sample("uiautomation.txt").replace("\"Zqcanary's first\"", printed)
}

/// `listed` is the title as the list of best-match names spells it.
fn log_with_item_title(title: &str, listed: &str) -> String {
    let text = sample("pywinauto.txt").replace("[\"Zqcanary's first\"", &format!("['{listed}'"));
    text.replace("Zqcanary's first", title)
}

#[test]
fn names_that_a_log_does_not_give_whole_are_shortened() {
    assert_name(&log_with_item_name(r"'a\xa0\n\'b'"), "root/1/0", "a\u{A0}\n'b");
    assert_name(&log_with_item_name("'Open...'"), "root/1/0", "Open...");
    assert_item_name_is_shortened(&log_with_item_name(r"'the start\u20..."), "the start");
    let unprintable = log_with_item_name("UnicodeEncodeError: can't print the log!");
    assert_item_name_is_shortened(&unprintable, "");

    assert_item_name(&log_with_item_title(r"C:\new", r"C:\\new"), r"C:\new");
    assert_item_name(&log_with_item_title(r"a\r\nb", r"a\r\nb"), "a\r\nb");
    assert_item_name_is_shortened(&log_with_item_title(r"a\nb", "Edit"), "a");
    assert_item_name_is_shortened(&log_with_item_title("a\nb", r"a\nb"), "a");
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
    assert_eq!(answer(dump, &["/Window[@Name=\"it's\n\"][@AutomationId='main']"]), "matched root");
    assert_eq!(cut_paths(dump), ["root", "root/0"]);
}

#[test]
fn the_win32_backend_has_no_control_types() {
    let dump =
        "Dialog - 'a'    (L0, T0, R9, B9)\n['a']\nchild_window(title=\"a\", class_name=\"#32770\")";
    assert_eq!(answer(dump, &["/Window"]), "undecidable");
    assert_eq!(answer(dump, &["/*[@ClassName='#32770']"]), "matched root");
    assert_eq!(answer(dump, &["/*[@AutomationId='']"]), "undecidable");
}

#[test]
fn a_chunk_may_end_anywhere() {
    const CHUNK: usize = 64 << 10;
    for name in ["page-source.xml", "native.json", "pywinauto.txt", "uiautomation.txt"] {
        let text = sample(name);
        let sandbox = Sandbox::new();
        // The padding is inside the capture, or looking ahead would move the chunk's end.
        let (head, tail) = text.split_at(text.find('\n').unwrap() + 1);
        let distances = (0..text.len()).step_by(41);
        for distance in distances.clone() {
            let dump = [head, &" ".repeat(CHUNK - distance), "\n", tail].concat();
            sandbox.write(&format!("dumps/{distance}.json"), dump);
        }
        sandbox.run("redact dumps --out safe").exits(0);
        let expected = redacted(&text);
        for distance in distances {
            let written = sandbox.read(&format!("safe/{distance}.json"));
            assert_eq!(written, expected, "{name} {distance}");
        }
    }
}

#[test]
fn mutated_dumps_are_refused_or_survive_redaction() {
    samples().par_iter().for_each(|(_, sample)| {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..100 {
            let mut bytes = sample.clone();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..bytes.len());
                let end = (at + random.usize(..8)).min(bytes.len());
                let piece = sample[random.usize(..sample.len())..].iter().take(random.usize(..24));
                bytes.splice(at..end, piece.copied());
            }
            try_redact(&bytes);
        }
    });
}

//! No write loses anything: an input, another run's update, or the news that a check failed.

use std::fs::{self, File};
use std::thread;

use serde_json::json;

use crate::sandbox::{CANARY, Sandbox};

const CATALOG: &str =
    "[[selector]]\nid = \"save\"\nusing = \"accessibility id\"\nquery = \"btnSave\"\n";
const REPORTS: &str =
    "--out-json r.json --out-md r.md --out-html r.html --out-junit r.xml --out-sarif r.sarif";
const WORDS: [&str; 6] = ["Open", "Print", "Close", "Undo", "Redo", "Help"];

fn dump(id: &str) -> String {
    let button = json!({"control_type": "Button", "automation_id": id, "name": CANARY});
    json!({"control_type": "Window", "automation_id": "main", "children": [button]}).to_string()
}

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", dump("btnSave")).write("uia-selectors.toml", CATALOG);
    sandbox
}

fn names_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn run_at_once(sandbox: &Sandbox, lines: &[String]) {
    thread::scope(|scope| {
        for line in lines {
            scope.spawn(move || sandbox.run(line).exits(0));
        }
    });
}

#[test]
fn imports_and_suggestions_at_once_all_reach_the_catalog() {
    let sandbox = project();
    let mut lines = Vec::new();
    for word in WORDS {
        let code = format!("driver.find_element_by_accessibility_id(\"mnu{word}\")\n");
        sandbox.write(&format!("in/{word}.py"), code);
        sandbox.write(&format!("in/{word}.json"), dump(&format!("btn{word}")));
        lines.push(format!("import in/{word}.py"));
        lines.push(format!("suggest in/{word}.json --out new/../uia-selectors.toml"));
    }
    run_at_once(&sandbox, &lines);

    let catalog = sandbox.read("uia-selectors.toml");
    assert!(catalog.starts_with(CATALOG), "{catalog}");
    for word in WORDS {
        assert!(catalog.contains(&format!("mnu{word}")), "{catalog}");
        assert!(catalog.contains(&format!("btn{word}")), "{catalog}");
    }
    assert_eq!(names_in(&sandbox, "."), ["a.json", "in", "uia-selectors.toml"]);
}

#[test]
fn redactions_at_once_agree_on_the_keys_of_text_tests() {
    let sandbox = project();
    let catalog = "[[selector]]\nid = \"ok\"\nquery = \"//Button[contains(@Name, 'can')]\"\n";
    sandbox.write("uia-selectors.toml", catalog);
    run_at_once(&sandbox, &WORDS.map(|word| format!("redact a.json --out out/{word}.json")));
    for word in WORDS {
        sandbox.run(&format!("--dump out/{word}.json --strict")).exits(0);
    }
}

#[test]
fn an_update_is_refused_while_another_run_keeps_the_lock() {
    let sandbox = project();
    sandbox.write("b.json", dump("btnSaveAll"));
    let lock = File::create(sandbox.path(".uia-selectors.toml.uia-lock")).unwrap();
    lock.lock().unwrap();

    sandbox.run("repair --from a.json --to a.json").exits(0);
    let refused = sandbox.run("repair --from a.json --to b.json --write").exits(1);
    assert!(refused.stderr.contains("uia-selectors.toml: another run is updating it"), "{refused}");
    assert_eq!(sandbox.read("uia-selectors.toml"), CATALOG);
}

#[test]
fn the_lock_file_of_a_killed_run_blocks_nobody() {
    let sandbox = project();
    sandbox.write("b.json", dump("btnOpen")).write(".uia-selectors.toml.uia-lock", "");
    sandbox.run("suggest b.json --out uia-selectors.toml").exits(0);
    assert_eq!(names_in(&sandbox, "."), ["a.json", "b.json", "uia-selectors.toml"]);
}

#[cfg(unix)]
#[test]
fn a_run_that_is_killed_while_writing_leaves_the_old_file_and_a_hidden_draft() {
    let sandbox = project();
    sandbox.write("out/a.json", "old");
    // The system ends a process that writes past its limit on the size of files.
    let status = std::process::Command::new("sh")
        .args(["-c", "ulimit -c 0; ulimit -f 0; exec \"$0\" redact a.json --out out"])
        .arg(env!("CARGO_BIN_EXE_uia-selector-report"))
        .current_dir(sandbox.path("."))
        .output()
        .unwrap()
        .status;
    assert_eq!(status.code(), None);
    assert_eq!(sandbox.read("out/a.json"), "old");
    let names = names_in(&sandbox, "out");
    assert!(names[0].starts_with(".uia-selector-report-"), "{names:?}");
    assert_eq!(sandbox.run("redact a.json --out out").exits(0).stderr, "");
}

fn assert_is_refused_as_output(sandbox: &Sandbox, spelling: &str) {
    for command in [
        "redact a.json --out",
        "suggest a.json --out",
        "--dump a.json --out-json",
        "--dump a.json --out-md made/r.md --out-junit",
    ] {
        let outcome = sandbox.run(&format!("{command} {spelling}")).exits(1);
        assert!(outcome.stderr.contains("is an input of this run"), "{spelling}: {outcome}");
        assert_eq!(sandbox.read("a.json"), dump("btnSave"));
    }
}

#[test]
fn a_path_through_missing_folders_does_not_replace_an_input() {
    let sandbox = project();
    for spelling in ["./a.json", "new/../a.json", "new/deep/../.././a.json", "made/../a.json"] {
        assert_is_refused_as_output(&sandbox, spelling);
    }
    sandbox.run("redact a.json --out new/..").exits(1);
    sandbox.run("--dump a.json --out-md r --out-html new/../r").exits(1);
    assert_eq!(names_in(&sandbox, "."), ["a.json", "uia-selectors.toml"]);
}

#[cfg(unix)]
#[test]
fn a_path_through_links_does_not_replace_an_input() {
    let sandbox = project();
    sandbox.write("one/two/file", "");
    for (link, target) in
        [("link", "a.json"), ("deep", "one/two"), ("later", "made"), ("broken", "new/../a.json")]
    {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    for spelling in [
        "link",
        "new/../link",
        "deep/../../a.json",
        "new/../deep/../../a.json",
        "later/../a.json",
        "broken",
    ] {
        assert_is_refused_as_output(&sandbox, spelling);
    }
}

#[cfg(windows)]
#[test]
fn another_letter_case_does_not_replace_an_input() {
    let sandbox = project();
    for spelling in ["A.JSON", "new/../A.json", "a.json."] {
        assert_is_refused_as_output(&sandbox, spelling);
    }
}

#[test]
fn the_file_behind_stdin_is_an_input() {
    let sandbox = project();
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_uia-selector-report"))
        .args(["redact", "-", "--out", "a.json"])
        .current_dir(sandbox.path("."))
        .stdin(File::open(sandbox.path("a.json")).unwrap())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(sandbox.read("a.json"), dump("btnSave"));
}

#[test]
fn a_catalog_under_another_spelling_is_extended_and_not_started_anew() {
    let sandbox = project();
    sandbox.write("t.py", "driver.find_element_by_accessibility_id(\"btnOpen\")\n");
    sandbox.run("import t.py --catalog new/../uia-selectors.toml").exits(0);
    let catalog = sandbox.read("uia-selectors.toml");
    assert!(catalog.contains("btnSave") && catalog.contains("btnOpen"), "{catalog}");
}

#[test]
fn an_empty_source_file_is_not_taken_for_a_new_catalog() {
    let sandbox = project();
    sandbox.write("ui/t.py", "driver.find_element_by_accessibility_id(\"btnOpen\")\n");
    sandbox.write("ui/__init__.py", "");
    sandbox.run("import ui --catalog new/../ui/__init__.py").exits(1);
    assert_eq!(sandbox.read("ui/__init__.py"), "");
}

#[test]
fn the_report_of_a_failed_run_does_not_replace_a_dump_that_it_never_read() {
    let sandbox = project();
    sandbox.write("dumps/a.json", "null").write("dumps/b.json", dump("btnSave"));
    for dumps in ["dumps", "dumps/*.json"] {
        sandbox.run(&format!("--dump {dumps} --out-json dumps/b.json")).exits(1);
        assert_eq!(sandbox.read("dumps/b.json"), dump("btnSave"));
    }
}

/// `out/` holds the redacted dumps of an earlier build, and some files of the user's.
fn folder_with_leftovers() -> Sandbox {
    let sandbox = project();
    sandbox.write("gone.json", dump("btnGone"));
    sandbox.run("redact a.json gone.json --out out").exits(0);
    let redacted = sandbox.read("out/gone.json");
    let with_text = redacted.replace("\"has_name\":true", &format!("\"name\":\"{CANARY}\""));
    sandbox.write("out/edited.json", with_text).write("out/input.dump", &redacted);
    sandbox.write("out/raw.json", dump("btnRaw")).write("out/notes.txt", "mine");
    sandbox.write("out/.hidden.json", &redacted).write("out/older/gone.json", &redacted);
    sandbox
}

#[test]
fn redact_names_the_files_that_it_did_not_write() {
    let sandbox = folder_with_leftovers();
    insta::assert_snapshot!(sandbox.run("redact a.json --out out"), @r"
    exit 0
    --- stdout
    redacted a.json to out/a.json: 2 elements
    --- stderr
    note: out/edited.json: not written by this run, and left as it is
    warning: out/gone.json: left from an earlier run; --prune removes it
    warning: out/input.dump: left from an earlier run; --prune removes it
    note: out/notes.txt: not written by this run, and left as it is
    note: out/raw.json: not written by this run, and left as it is
    ");
    assert!(sandbox.path("out/gone.json").exists());
}

#[test]
fn prune_removes_only_redacted_dumps_that_are_no_input() {
    let sandbox = folder_with_leftovers();
    let outcome = sandbox.run("redact a.json out/input.dump --out out --prune").exits(0);
    assert!(outcome.stdout.ends_with("removed out/gone.json\n"), "{outcome}");
    let names = names_in(&sandbox, "out").join(" ");
    assert_eq!(
        names,
        ".hidden.json a.json edited.json input.dump input.json notes.txt older raw.json"
    );
    assert_eq!(names_in(&sandbox, "out/older"), ["gone.json"]);
}

#[test]
fn prune_needs_a_folder_and_a_run_that_succeeds() {
    let sandbox = folder_with_leftovers();
    let before = names_in(&sandbox, "out");
    sandbox.run("redact a.json --out out/a.json --prune").exits(1);
    sandbox.run("redact a.json missing.json --out out --prune").exits(1);
    assert_eq!(names_in(&sandbox, "out"), before);

    sandbox.run("redact a.json --out fresh/ --prune").exits(0);
    assert_eq!(names_in(&sandbox, "fresh"), ["a.json"]);
}

#[track_caller]
fn assert_reports_say(sandbox: &Sandbox, cause: &str) {
    for name in ["r.md", "r.html", "r.xml", "r.sarif"] {
        let report = sandbox.read(name);
        assert!(report.contains("The check did not finish") && report.contains(cause), "{report}");
    }
    assert!(sandbox.read("r.xml").contains(r#"errors="1""#));
    let log = sandbox.read_json("r.sarif");
    assert_eq!(log["runs"][0]["invocations"][0]["executionSuccessful"], false);
}

#[test]
fn a_check_that_fails_replaces_the_reports_of_the_last_one() {
    let sandbox = project();
    sandbox.write("cut.json", "{\"control_type\": \"Window\", \"children\": [");
    for (arguments, cause) in [
        ("--dump cut.json", "load dump"),
        ("--dump a.json --catalog missing.toml", "load catalog"),
        ("--dump a.json --baseline cut.json", "load baseline"),
        ("--dump a.json --strikt", "unknown flag"),
        ("--dump", "dump value"),
    ] {
        sandbox.run(&format!("--dump a.json {REPORTS}")).exits(0);
        let json = sandbox.read("r.json");
        let outcome = sandbox.run(&format!("{arguments} {REPORTS}")).exits(1);
        assert_reports_say(&sandbox, cause);
        assert_eq!(sandbox.read("r.json"), json);
        assert!(outcome.stderr.contains("r.json is the report of an earlier run"), "{outcome}");
    }
}

#[test]
fn a_report_that_cannot_be_written_fails_those_that_were() {
    let sandbox = project();
    sandbox.run("--dump a.json --out-junit=r.xml --out-sarif a.json/r.sarif").exits(1);
    assert!(sandbox.read("r.xml").contains("The check did not finish: write SARIF report"));
}

#[test]
fn a_check_that_is_killed_leaves_no_passing_report() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let sandbox = project();
    sandbox.run(&format!("--dump a.json {REPORTS}")).exits(0);
    let mut check = Command::new(env!("CARGO_BIN_EXE_uia-selector-report"))
        .args(format!("--dump - {REPORTS}").split(' '))
        .current_dir(sandbox.path("."))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // No pipe holds this much, so the write ends only once the check is reading its dump.
    check.stdin.as_mut().unwrap().write_all(&vec![b' '; 2 << 20]).unwrap();
    check.kill().unwrap();
    check.wait().unwrap();
    assert_reports_say(&sandbox, "interrupted");
}

#[test]
fn a_check_that_fails_touches_only_its_own_reports() {
    let sandbox = project();
    sandbox.run(&format!("--dump a.json {REPORTS}")).exits(0);
    sandbox.write("other.xml", "<?xml version=\"1.0\"?>\n<testsuites name=\"pytest\" />");
    sandbox.write("other.sarif", r#"{"runs": [{"tool": {"driver": {"name": "other"}}}]}"#);
    let names = names_in(&sandbox, ".");
    let before: Vec<String> = names.iter().map(|name| sandbox.read(name)).collect();

    for arguments in [
        "--dump missing --out-junit other.xml --out-sarif other.sarif --out-md new.md",
        "--dump missing --out-junit a.json --out-sarif r.json --out-html uia-selectors.toml",
        "--dump r.xml --out-junit new/../r.xml",
        "--dump a.json --baseline r.json --out-json r.json",
    ] {
        sandbox.run(arguments).exits(1);
    }
    sandbox.run(&format!("{REPORTS} --help")).exits(0);
    assert_eq!(names_in(&sandbox, "."), names);
    assert_eq!(names.iter().map(|name| sandbox.read(name)).collect::<Vec<_>>(), before);
}

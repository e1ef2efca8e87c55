//! The two privacy properties of `docs/privacy.md`, on seeded inputs.

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::sandbox::{CANARY, Sandbox, project_path};
use crate::screen::{catalog, query};

const REPORTS: &str = "--dump old.dump --out-json out/r.json --out-md out/r.md \
    --out-html out/r.html --out-junit out/r.xml --out-sarif out/r.sarif";
pub(crate) const OF_ONE_DUMP: [&str; 7] = [
    REPORTS,
    "accept --dump old.dump --baseline out/base",
    "--baseline out/base --out-json out/accepted.json --out-html out/accepted.html",
    "tree old.dump",
    "tree old.dump --json",
    "redact old.dump --out out/safe.json",
    "redact old.dump --list",
];
pub(crate) const OTHERS: [&str; 15] = [
    "--dump new.dump --strict --baseline out/base --out-json out/gate.json --out-md out/gate.md --out-html out/gate.html",
    "accept --dump new.dump --baseline out/base --partial",
    "accept --baseline out/base",
    "--dump old.dump new.dump --strict --baseline out/r.json --out-json out/both.json --out-html out/both.html",
    "query old.dump //*[@Name!='Zqcanary']",
    "query old.dump //*[number(@Name)=4711] --json",
    "diff old.dump new.dump",
    "diff old.dump new.dump --json",
    "suggest old.dump new.dump",
    "suggest old.dump --json --out out/suggested.toml",
    "suggest old.dump --dialect pywinauto --path root/0",
    "repair --from old.dump --to new.dump",
    "repair --from old.dump --to new.dump --json",
    "verify out/r.json",
    "repair --from old.dump --to new.dump --write",
];
/// Planted beside [`CANARY`]: a word outside ASCII, and a number.
const MORE_CANARIES: [&str; 2] = ["金丝雀", "90210473"];
const TYPES: [&str; 4] = ["Button", "Edit", "ListItem", "Pane"];

/// Everything that the commands print and write, by where it appeared.
pub(crate) fn outputs(
    sandbox: &Sandbox,
    commands: &[&str],
    flags: &str,
) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for command in commands {
        let line = if command.starts_with("verify") {
            command.to_string()
        } else {
            format!("{command} {flags}")
        };
        let mut run = sandbox.command(&line.split_whitespace().collect::<Vec<_>>());
        let output = run.env("GITHUB_ACTIONS", "true").output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !printed.contains("internal error") && !printed.contains("see --help"),
            "{line}: {printed}"
        );
        all.insert(line, printed);
    }
    for (name, contents) in sandbox.files_in("out") {
        // A file's name is output too.
        all.insert(name.clone(), name + &contents);
    }
    all
}

/// Each spelling that JSON, XML, Rust or a URL could give a word, and its bytes read as Latin-1.
fn spellings(word: &str) -> Vec<String> {
    let by_character = |spell: fn(u32) -> String| word.chars().map(|c| spell(c.into())).collect();
    vec![
        word.to_lowercase(),
        by_character(|code| format!("\\u{code:04x}")),
        by_character(|code| format!("\\u{{{code:x}}}")),
        by_character(|code| format!("&#{code};")),
        by_character(|code| format!("&#x{code:x};")),
        word.bytes().map(|byte| format!("%{byte:02x}")).collect(),
        word.bytes().map(char::from).collect::<String>().to_lowercase(),
    ]
}

fn leaks(outputs: &BTreeMap<String, String>) -> Vec<String> {
    let spellings: Vec<String> =
        MORE_CANARIES.into_iter().chain([CANARY]).flat_map(spellings).collect();
    let leak = |(place, output): (&String, &String)| {
        let output = output.to_lowercase();
        let line =
            output.lines().find(|line| spellings.iter().any(|spelling| line.contains(spelling)))?;
        Some(format!("{place}: {line}"))
    };
    outputs.iter().filter_map(leak).collect()
}

fn secret(rng: &mut Rng) -> String {
    let noise = ["\"", "'", "<", "&", "\\", "\n", "\u{200E}", " ", "|", "😀"];
    let canary = [CANARY, MORE_CANARIES[0], MORE_CANARIES[1]][rng.usize(..3)];
    format!("{canary}{}{}", noise[rng.usize(..noise.len())], rng.u8(..4))
}

fn canary_tree(rng: &mut Rng, depth: usize) -> Value {
    let name = secret(rng);
    let id = match rng.usize(..5) {
        0 => format!("item_{name}"),
        1 => format!("C:\\Users\\{CANARY}\\app.exe"),
        2 => String::new(),
        _ => format!("control{}", rng.u8(..20)),
    };
    let children: Vec<Value> =
        (0..if depth == 0 { 0 } else { 3 }).map(|_| canary_tree(rng, depth - 1)).collect();
    let mut element = json!({"control_type": TYPES[rng.usize(..4)], "automation_id": id, "name": name, "children": children});
    element["bounds"] = json!([rng.u8(..), rng.u8(..), 80, 20]);
    for key in [
        "value",
        "help_text",
        "full_description",
        "item_status",
        "item_type",
        "localized_control_type",
        "access_key",
        "tooltip",
    ] {
        element[key] = secret(rng).into();
    }
    element
}

/// Selectors of every status and dialect, with text in each place where a literal can stand.
fn canary_catalog(extra: &str) -> String {
    let bodies = [
        query("//*[contains(@Name, 'Zqcanary')]"),
        query("//Button[@Name='zqcanary 1' or @HelpText='金丝雀']"),
        query("//*[@AutomationId='item_Zqcanary 9']"),
        query("//*[@AutomationId='control3' or @AutomationId='control4']"),
        query("//Edit[substring(@Name, 1, 8)=90210473]/Zqcanary"),
        query("(//*[starts-with(@Name, '${who}')])[1]"),
        "required = { automation_id = 'control1', name = 'Zqcanary' }".into(),
        "using = 'name'; query = 'Zqcanary 1'".into(),
        "dialect = 'flaui'; query = 'FindFirstDescendant(cf => cf.ByValue(\"Zqcanary\"))'".into(),
        "dialect = 'pywinauto'; query = 'dlg.Zqcanary[\"金丝雀\"].child_window(title_re=\"Zqcanary.*\", title=90210473)'".into(),
        "dialect = 'uiautomation'; query = 'EditControl(Desc=\"Zqcanary\", Compare=lambda c, d: c.Zqcanary)'".into(),
        extra.into(),
    ];
    let ids: Vec<String> = (0..bodies.len()).map(|n| format!("s{n}")).collect();
    let entries: Vec<_> =
        ids.iter().zip(&bodies).map(|(id, body)| (id.as_str(), body.as_str())).collect();
    catalog(&entries) + "# Zqcanary\n[variables]\nwho = 'Zqcanary'\n"
}

fn all_outputs(old: &[u8], new: &[u8], extra_selector: &str) -> BTreeMap<String, String> {
    let sandbox = Sandbox::new();
    sandbox
        .write("old.dump", old)
        .write("new.dump", new)
        .write("uia-selectors.toml", canary_catalog(extra_selector));
    outputs(&sandbox, &[&OF_ONE_DUMP[..], &OTHERS].concat(), "")
}

fn seeded_outputs(seed: u64, extra_selector: &str) -> BTreeMap<String, String> {
    let old = canary_tree(&mut Rng::with_seed(seed), 3).to_string();
    let new = old.replace("control1", "controlOne").replace(" 1", " 2");
    all_outputs(old.as_bytes(), new.as_bytes(), extra_selector)
}

#[test]
fn no_canary_leaves_a_seeded_dump() {
    for seed in 0..6 {
        let outputs = seeded_outputs(seed, "query = '//Pane'");
        assert!(
            outputs["r.json"].contains("\"ok\": true") && outputs.contains_key("safe.json"),
            "{outputs:?}"
        );
        assert_eq!(leaks(&outputs), [""; 0], "seed {seed}");
    }
}

#[test]
fn no_canary_leaves_any_format_whole_or_damaged() {
    let rng = &mut Rng::with_seed(1);
    let mut samples: Vec<_> = fs::read_dir(project_path("testdata/formats"))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    samples.sort();
    for sample in samples {
        let whole = fs::read(&sample).unwrap();
        assert_eq!(leaks(&all_outputs(&whole, &whole, "query = '//Pane'")), [""; 0], "{sample:?}");
        let sandbox = Sandbox::new();
        for _ in 0..12 {
            let (before, after) = whole.split_at(rng.usize(..whole.len()));
            let junk: &[u8] = [&b"\""[..], b"<", b"}", b"\xFF", b"&"][rng.usize(..5)];
            let damaged = if rng.bool() { before.to_vec() } else { [before, junk, after].concat() };
            let outputs =
                outputs(sandbox.write("old.dump", damaged), &["tree old.dump --json"], "");
            assert_eq!(leaks(&outputs), [""; 0], "{sample:?} at {}", before.len());
        }
    }
}

/// How authors print a type `$T`, a Name `$N` and an id `$I`. None escapes anything. What stands
/// between `«` and `»` is left out where the id is empty.
const OUTLINE_LINES: [&str; 11] = [
    "$T $N id=$I",
    "$T id=$I $N",
    "type=$T id='$I' class='Shell' name='$N' rect=[1,2,30,40]",
    "[$T] name='$N' id='$I' class='Shell'",
    "$T \"$N\" id=$I",
    "$T« id=$I» name=$N",
    "Name: $N, AutomationId: $I, ControlType: $T",
    "$T | Name: $N | AutomationId: $I | ClassName: Shell",
    "control:$T class:Shell name:\"$N\" id:\"$I\" handle:0x0(0)",
    "Type: $T Name: \"$N\" LocalizedType: \"thing\"« AutomationId: \"$I\"»",
    "$T (Name=$N, Id=$I)",
];

/// A Name that tries to end itself, and to go on as an identifier.
fn lure(rng: &mut Rng) -> String {
    let mut name = "a".to_owned();
    let quote = ["'", "\"", ""][rng.usize(..3)];
    for _ in 0..rng.usize(1..4) {
        let separator = [" ", ", ", " | ", "  ", ") ("][rng.usize(..5)];
        let label = ["id=", "id:", "Id=", "AutomationId: ", "class=", "ClassName: ", "tip="];
        name += &format!("{quote}{separator}{}{quote}x{CANARY}", label[rng.usize(..label.len())]);
    }
    name + ["", "", quote, "\\", " (", "\nmore"][rng.usize(..6)]
}

#[test]
fn no_name_in_an_outline_becomes_an_identifier() {
    let rng = &mut Rng::with_seed(3);
    let sandbox = Sandbox::new();
    let mut read_count = 0;
    for round in 0..450 {
        let pattern = OUTLINE_LINES[round % OUTLINE_LINES.len()];
        let mut dump = String::new();
        let lured = rng.usize(..5);
        for index in 0..5 {
            let id = if index % 2 == 0 { format!("control{index}") } else { String::new() };
            let parts = pattern.split(['«', '»']).step_by(if id.is_empty() { 2 } else { 1 });
            let name = if index == lured { lure(rng) } else { "Plain".to_owned() };
            let line = parts.collect::<String>().replace("$T", TYPES[index % 4]);
            let indent = if index == 0 { "" } else { "  " };
            dump += &format!("{indent}{}\n", line.replace("$I", &id).replace("$N", &name));
        }
        let outputs = outputs(sandbox.write("old.dump", &dump), &["tree old.dump --json"], "");
        assert_eq!(leaks(&outputs), [""; 0], "{dump}");
        let printed = &outputs["tree old.dump --json "];
        // The gate hides an id that repeats a Name, and must not be what stops a leak here.
        assert!(!printed.contains("<hidden"), "{dump}{printed}");
        read_count += usize::from(printed.contains("control2"));
    }
    assert!(read_count > 250, "{read_count}");
}

#[test]
fn no_canary_leaves_a_damaged_catalog() {
    let (rng, source) = (&mut Rng::with_seed(2), canary_catalog("query = '//Pane'"));
    let sandbox = Sandbox::new();
    sandbox.write("old.dump", canary_tree(rng, 2).to_string());
    let marks: Vec<usize> =
        source.match_indices(['"', '\'', '(', ')', '[', ']', '=']).map(|(at, _)| at).collect();
    for _ in 0..60 {
        let (before, after) = source.split_at(marks[rng.usize(..marks.len())]);
        let damaged = [before, ["", "\"\"", "''"][rng.usize(..3)], after.split_at(1).1].concat();
        assert_eq!(
            leaks(&outputs(sandbox.write("uia-selectors.toml", damaged), &[REPORTS], "")),
            [""; 0],
            "{before}"
        );
    }
}

/// Controls with a caption in each place that can hold one. Some ids and names repeat it.
fn canary_markup(rng: &mut Rng, id_prefix: &str) -> String {
    let mut body = String::new();
    for number in 0..8 {
        let word = [CANARY, MORE_CANARIES[0], MORE_CANARIES[1]][rng.usize(..3)];
        let id = if rng.bool() { format!("{id_prefix}{number}") } else { word.to_owned() };
        let id = if id_prefix == "control" && number < 4 { format!("control{number}") } else { id };
        let place = ["Content", "Header", "ToolTip", "AutomationProperties.Name"][rng.usize(..4)];
        body += &format!(
            r#"<Button x:Name="{word}" AutomationProperties.AutomationId="{id}" Click="On{number}"
                 Command="{{Binding Go{number}, FallbackValue={word}}}" {place}="{word} now"/>"#
        );
    }
    crate::app::page(&body)
}

#[test]
fn no_canary_leaves_an_apps_source() {
    let commands = [
        "accept --app old --baseline out/base",
        "--app new --baseline out/base --out-json out/r.json --out-md out/r.md \
         --out-html out/r.html --out-junit out/r.xml --out-sarif out/r.sarif",
        "repair --app new --baseline out/base --json",
        "repair --app new --baseline out/base --write",
        "accept --app new --baseline out/base",
    ];
    for (seed, flags) in [(0, ""), (1, ""), (2, "--reveal catalog"), (3, "--reveal catalog")] {
        let rng = &mut Rng::with_seed(seed);
        let sandbox = Sandbox::new();
        let new = canary_markup(rng, "renamed");
        let cut = new.floor_char_boundary(rng.usize(..new.len()));
        sandbox.write("old/A.xaml", canary_markup(rng, "control")).write("new/A.xaml", &new);
        sandbox
            .write("new/B.xaml", new.split_at(cut).0)
            .write("new/B.cs", "class Zqcanary { \"金丝雀");
        sandbox.write(
            "uia-selectors.toml",
            canary_catalog("query = '//*[@AutomationId=\"control2\"]'"),
        );
        let outputs = outputs(&sandbox, &commands, flags);
        assert!(outputs["r.json"].contains("changed-in-source"), "{outputs:?}");
        assert_eq!(leaks(&outputs), [""; 0], "seed {seed}");
    }
}

/// A description is printed by design, so it stands in for a leak.
#[test]
fn a_planted_canary_is_caught() {
    let outputs = seeded_outputs(0, "query = '//Pane'; description = '金丝雀'");
    assert!(leaks(&outputs).iter().any(|leak| leak.starts_with("r.md")));
}

/// The same tree for every `shift`, with each word that the catalog lacks in another cipher.
fn cipher_tree(rng: &mut Rng, shift: u8, depth: usize) -> Value {
    let mut word = |known: &[&str]| {
        let letters = &mut Rng::with_seed(rng.u64(..40));
        let cipher =
            (0..letters.usize(8..14)).map(|_| char::from(b'a' + (letters.u8(..26) + shift) % 26));
        known.get(rng.usize(..12)).map_or_else(|| cipher.collect(), |known| known.to_string())
    };
    let mut element = json!({
        "automation_id": word(&["", "", "lstRows", "btnGo"]),
        "class_name": word(&["", "TextBox"]),
        "name": word(&["", "Go", "GO"]),
        "value": word(&[""]),
        "help_text": word(&[""]),
    });
    element["control_type"] = TYPES[rng.usize(..4)].into();
    element["bounds"] = json!([rng.u8(..), rng.u8(..), 80, 20]);
    element["children"] =
        (0..if depth == 0 { 0 } else { 3 }).map(|_| cipher_tree(rng, shift, depth - 1)).collect();
    element
}

fn differences_after_a_swap(seed: u64, reveal: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.catalog(&[
        ("rows", &query("//*[@AutomationId='lstRows']/*")),
        ("go", &query("//Button[@AutomationId='btnGo'][@Name='Go']")),
        ("gone", &query("//Pane/Edit[@AutomationId='txtMissing']")),
        ("third", &query("(//ListItem)[3]")),
    ]);
    // The first round only writes the list of text tests, whose keys are random.
    let [_, plain, swapped] = [0, 0, 7].map(|shift| {
        let _ = fs::remove_dir_all(sandbox.path("out"));
        sandbox.write("old.dump", cipher_tree(&mut Rng::with_seed(seed), shift, 3).to_string());
        outputs(&sandbox, &OF_ONE_DUMP, reveal)
    });
    assert!(plain["r.json"].contains("\"ok\": true"));
    let differs = |(place, output): &(String, String)| swapped.get(place) != Some(output);
    plain.into_iter().filter(differs).map(|(place, _)| place).collect()
}

#[test]
fn swapping_what_the_catalog_lacks_changes_no_byte() {
    for seed in 0..10 {
        assert_eq!(differences_after_a_swap(seed, "--reveal catalog"), [""; 0], "seed {seed}");
    }
}

/// The default level prints ids by design, so it stands in for a leak.
#[test]
fn a_printed_id_is_caught_by_the_swap() {
    let differences = differences_after_a_swap(0, "--reveal identifiers");
    assert!(
        ["r.json", "r.md", "safe.json"].iter().all(|place| differences.iter().any(|d| d == place))
    );
}

#[test]
fn the_catalog_overrules_the_gate_in_every_command() {
    let sandbox = Sandbox::new();
    sandbox.screen(
        "dump.json",
        "Window #user_jdoe\n Button #Scientific \"Scientific\"\n Button #Standard \"Standard\"",
    );
    let rules = "[reveal]\nshow = ['Sci*', 'user_*']\nhide = ['user_*']";
    sandbox.write("uia-selectors.toml", catalog(&[("any", "query = '//Window'")]) + rules);
    for command in ["tree dump.json", "query dump.json //*"] {
        let printed = sandbox.run(command).exits(0).stdout;
        assert!(
            printed.contains("id=<hidden:9>")
                && printed.contains("id=Scientific")
                && printed.contains("id=<hidden:8>"),
            "{printed}"
        );
    }
}

#[test]
fn an_id_that_repeats_its_rows_text_stays_hidden_after_redaction_too() {
    let rows = "List #rows\n ListItem #item_Zqcanary \"A row\"\n  Pane\n   Text \"Zqcanary\"\n  Button #del_Zqcanary\n  Button #more";
    let sandbox =
        Sandbox::with(rows, &[("part", &query("//*[contains(@AutomationId, 'Zqcanary')]/Edit"))]);
    sandbox.run("redact dump.json --out safe.json").exits(0);
    for dump in ["dump.json", "safe.json"] {
        // The sandbox fails any run that prints the canary.
        assert!(sandbox.run(&format!("tree {dump}")).stdout.contains("id=more"));
        sandbox.run(&format!("--dump {dump} --strict")).exits(2);
    }
}

#[test]
fn a_literal_is_screened_among_hundreds_and_a_lead_in_stays_readable() {
    let mut bodies: Vec<String> =
        (0..200).map(|n| query(&format!("//*[@AutomationId='gone{n}']"))).collect();
    bodies.push(query("//*[@AutomationId='other_Zqcanary']"));
    bodies.push(query("//*[starts-with(@AutomationId, 'session_')]"));
    let results = Sandbox::with("List\n Button #session_Zqcanary \"Zqcanary\"", &[])
        .results("--dump dump.json", &bodies);
    let shown = results[199..]
        .iter()
        .map(|result| result["query"].as_str().unwrap().split('\'').nth(1).unwrap());
    assert_eq!(shown.collect::<Vec<_>>(), ["gone199", "<hidden:14>", "session_"]);
}

#[test]
fn every_command_hides_an_id_that_holds_a_variables_value() {
    let sandbox = Sandbox::new();
    sandbox.screen("old.json", "Window #main\n Button #open_jdoe\n Button #more");
    sandbox.screen("new.json", "Window #main\n Button #more");
    let selectors = catalog(&[("row", &query("//*[@AutomationId='row_${who}']"))]);
    for (value, is_shown) in [("jdoe", false), ("other", true)] {
        sandbox.write("uia-selectors.toml", format!("{selectors}[variables]\nwho = '{value}'"));
        for command in ["tree old.json", "query old.json //Button", "diff old.json new.json"] {
            let printed = sandbox.run(command).exits(0).stdout;
            assert_eq!(printed.contains("open_jdoe"), is_shown, "{printed}");
            assert_eq!(printed.contains("<hidden:9>"), !is_shown, "{printed}");
        }
        sandbox.run("redact old.json --out safe.json").exits(0);
        assert_eq!(sandbox.read("safe.json").contains("jdoe"), is_shown);
    }
}

#[test]
fn a_value_from_the_command_line_is_hidden_in_any_spelling_and_so_is_the_default() {
    let sandbox = Sandbox::new();
    sandbox.screen("a.json", "Window #main\n Button #open-ingrid-holm\n Button #open_jdoe");
    let selectors = catalog(&[("any", "query = '//Window'")]);
    sandbox.write("uia-selectors.toml", selectors + "[variables]\nwho = 'jdoe'");
    for command in [["tree", "a.json"].as_slice(), &["redact", "a.json", "--list"]] {
        let printed = sandbox.run_args(&[command, &["--var", "who=Ingrid Holm"]].concat()).exits(0);
        assert!(printed.stdout.contains("main") && !printed.stdout.contains("open"), "{printed}");
    }
}

#[test]
fn a_pinned_level_holds_for_every_command_and_no_flag_loosens_it() {
    let sandbox = Sandbox::new();
    let dump = "Window #main\n Button #btnGo\n Button #hlindqvist";
    sandbox.screen("old.dump", dump).screen("new.dump", &dump.replace("btnGo", "btnGo2"));
    let selectors = catalog(&[("go", &query("//Button[@AutomationId='btnGo']"))]);
    sandbox.write("uia-selectors.toml", selectors + "[reveal]\nlevel = 'catalog'");
    let all = outputs(&sandbox, &[&OF_ONE_DUMP[..], &OTHERS].concat(), "--reveal identifiers");
    for (place, output) in &all {
        assert!(!output.contains("hlindqvist"), "{place}");
    }
    assert!(all["safe.json"].contains("btnGo") && all["verify out/r.json"].contains("the same"));
    assert_eq!(sandbox.read_json("out/r.json")["provenance"]["options"]["reveal"], "catalog");
    assert_eq!(sandbox.read_json("out/base/baseline.json")["reveal"], "catalog");
}

#[test]
fn a_misspelt_level_is_a_fault_and_counts_as_the_strict_one() {
    let sandbox = Sandbox::new();
    sandbox.screen("dump.json", "Window #hlindqvist");
    let selectors = catalog(&[("any", "query = '//Window'")]);
    sandbox.write("uia-selectors.toml", selectors + "[reveal]\nlevel = 'catalgo'");
    assert!(sandbox.run("tree dump.json").exits(0).stdout.contains("<hidden:10>"));
    assert!(sandbox.run("redact dump.json --list").exits(1).stderr.contains("`level`"));
}

//! A long TOML catalog is parsed in batches, and means what it would if it were parsed whole.

use crate::sandbox::Sandbox;

/// Enough for several batches.
const COUNT: usize = 600;
const DUMP: &str = r#"{"control_type": "Window", "children": [{"control_type": "Button", "automation_id": "btnSave"}]}"#;
const QUERY: &str = "//Button[@AutomationId='btnSave']";

fn padding() -> String {
    "words ".repeat(60)
}

/// Ten lines, of which the third has the query. Its description only looks like a selector.
fn headed(number: usize) -> String {
    format!(
        "[[selector]]\nid = \"s{number}\"\nquery = \"{QUERY}\"\ndescription = '''\n[[selector]]\n{}'''\n\
         # [[selector]]\n[selector.evidence]\ncapture_id = \"c{number}\"\n\n",
        padding()
    )
}

fn sandbox_with(catalog: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", DUMP).write("uia-selectors.toml", catalog);
    sandbox
}

/// `line_of` gives the line of each selector's query.
fn assert_all_are_read_in_order(sandbox: &Sandbox, line_of: fn(usize) -> usize) {
    sandbox.run("--dump a.json --strict --out-json r.json").exits(0);
    let report = sandbox.read_json("r.json");
    let selectors = report["selectors"].as_array().unwrap();
    assert_eq!(selectors.len(), COUNT);
    for (number, selector) in selectors.iter().enumerate() {
        assert_eq!(selector["selector_id"], format!("s{number}"));
        assert_eq!(selector["evidence"]["capture_id"], format!("c{number}"));
        assert_eq!(selector["catalog_line"], line_of(number));
    }
}

#[test]
fn selectors_under_headers_keep_their_order_and_lines() {
    let mut entries: Vec<String> = (0..COUNT).map(headed).collect();
    // TOML lets another table stand between a selector and its own subtable.
    entries[300] = entries[300].replace("# [[selector]]", "[warnings]");
    assert_all_are_read_in_order(&sandbox_with(&entries.concat()), |number| 10 * number + 3);
}

#[test]
fn selectors_in_one_list_keep_their_order_and_lines() {
    let mut catalog = String::from("selector = [\n");
    for number in 0..COUNT {
        catalog += &format!(
            "{{ id = 's{number}', query = \"{QUERY}\", evidence.capture_id = 'c{number}', source = ['a', 'b'] }}, # ], {}\n",
            padding()
        );
    }
    catalog += "]\n[warnings]\n";
    assert_all_are_read_in_order(&sandbox_with(&catalog), |number| number + 2);
}

#[test]
fn a_fault_is_reported_on_its_own_line() {
    for (old, new, fault) in [
        ("id = \"s100\"", "id = \"s100", "line 1002: not valid TOML"),
        ("capture_id = \"c400\"", "[selector.evidence]", "line 4009: not valid TOML"),
        ("id = \"s599\"", "id = \"s5\"", "line 5992: selector s5: duplicate id; line 52 has it"),
        ("capture_id = \"c400\"", "[warnings]", "line 6001: not valid TOML"),
    ] {
        let catalog = (0..COUNT).map(headed).collect::<String>() + "[warnings]\n";
        let outcome = sandbox_with(&catalog.replace(old, new)).run("--dump a.json").exits(1);
        assert!(outcome.stderr.contains(fault), "{outcome}");
    }
}

#[test]
fn a_repair_changes_only_its_own_selector() {
    let mut entries: Vec<String> = (0..COUNT).map(headed).collect();
    entries[250] = entries[250].replace("btnSave", "btnPrint");
    let catalog = entries.concat();
    let sandbox = sandbox_with(&catalog);
    for (file, id) in [("old.json", "btnPrint"), ("new.json", "printButton")] {
        let button =
            format!(r#"{{"control_type": "Button", "automation_id": "{id}", "name": "Print"}}, "#);
        sandbox.write(file, DUMP.replace('[', &format!("[{button}")));
    }
    sandbox.run("repair --from old.json --to new.json --write").exits(0);
    let repaired = sandbox.read("uia-selectors.toml");
    let rest = repaired.strip_prefix(&entries[..250].concat()).unwrap();
    let entry = rest.strip_suffix(&entries[251..].concat()).unwrap();
    assert!(entry.contains("query = \"//Button[@AutomationId='printButton']\"\n"), "{entry}");
}

#[test]
fn blank_lines_and_comments_count_towards_no_limit() {
    let catalog = headed(0) + &"\n#\r\n".repeat(700_000) + &headed(1);
    let sandbox = sandbox_with(&catalog);
    sandbox.run("--dump a.json --strict --out-json r.json").exits(0);
    assert_eq!(sandbox.read_json("r.json")["selectors"][1]["catalog_line"], 1_400_013);
}

#[test]
fn too_many_selectors_are_refused_by_name() {
    let catalog = format!(r#"{{"selector": [{}1]}}"#, "1,".repeat(1_500_000));
    let outcome = sandbox_with(&catalog).run("--dump a.json").exits(1);
    assert!(outcome.stderr.contains("over the limit of 1500000 selectors"), "{outcome}");
}

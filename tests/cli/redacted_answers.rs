//! Whatever a catalog decides on a seeded dump, it decides on what `redact` and `accept` keep of it.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::screen::{paths, query};

const TYPES: [&str; 4] = ["Pane", "Button", "Text", "Edit"];
const NAMES: [&str; 6] = ["", "Ingrid", "Ingrid Holm", "Olaf", "Save", "Save all"];
/// The last three are hidden beside their Names, and two are as long as each other.
const IDS: [&str; 6] = ["", "save", "body", "to_Ingrid", "by_Ingrid", "to_Olaf"];
const FUZZY_NAMES: [&str; 7] =
    ["Ingrid", "SaveButton", "Button", "Button2", "Edit7", "OlafEdit", "save al"];

/// A dialect and a query, with blanks for a type, a Name, an id and a fuzzy name.
const FORMS: &str = r#"
    winappdriver //<type>[@Name='<name>']
    winappdriver //*[@AutomationId='<id>']/<type>[contains(@Name, '<name>')]
    winappdriver (//*[starts-with(@AutomationId, 'to_') and not(@Name='<name>')])[2]
    winappdriver //*[substring-after(@AutomationId, '_') = @Name]
    novawindows //<type>[@AutomationId='<id>' or @Name='<name>']
    novawindows //*[*[@Name='<name>']][@ClassName!='<id>']
    flaui //<type>[@AutomationId='<id>'][1]
    flaui FindFirstDescendant(cf => cf.ByName("<name>").And(cf.ByAutomationId("<id>").Not()))
    flaui FindAllDescendants(cf => cf.ByClassName("<id>"))
    uiautomation <type>Control(SubName="Ing", AutomationId="<id>")
    uiautomation Control(RegexName="<name>.*", foundIndex=2).<type>Control()
    pywinauto child_window(title="<name>", control_type="<type>")
    pywinauto child_window(auto_id="<id>", found_index=0).child_window(title_re="<name>.*")
    pywinauto dlg["<fuzzy>"]
    pywinauto dlg.Pane["<fuzzy>"]
    pywinauto app.Dialog["<fuzzy>"]
    pywinauto window(best_match="<fuzzy>").child_window(auto_id="<id>")
    pywinauto child_window(best_match="<fuzzy>", control_type="<type>")
    pywinauto child_window(best_match="<fuzzy>", auto_id="<id>", found_index=0)
    pywinauto child_window(title="<name>", found_index=0).child_window(best_match="<fuzzy>")
"#;

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

fn tree(rng: &mut Rng, depth: usize) -> Value {
    let width = if depth == 0 { 0 } else { rng.usize(2..4) };
    json!({
        "control_type": if depth == 3 { "Window" } else { pick(rng, &TYPES) },
        "automation_id": pick(rng, &IDS),
        "class_name": pick(rng, &IDS),
        "name": pick(rng, &NAMES),
        "value": pick(rng, &NAMES),
        "is_offscreen": depth < 3 && rng.usize(..9) == 0,
        "bounds": [rng.u8(..), rng.u8(..), 80, 20],
        "children": (0..width).map(|_| tree(rng, depth - 1)).collect::<Vec<_>>(),
    })
}

/// The first is the scope of some others.
fn selectors(rng: &mut Rng) -> Vec<String> {
    let mut bodies = vec![query("/*/*") + "; expect = 'some'"];
    for line in FORMS.trim().lines().cycle().take(100) {
        let (dialect, form) = line.trim().split_once(' ').unwrap();
        let filled = form
            .replace("<type>", pick(rng, &TYPES))
            .replace("<name>", pick(rng, &NAMES[1..]))
            .replace("<id>", pick(rng, &IDS[1..]))
            .replace("<fuzzy>", pick(rng, &FUZZY_NAMES));
        let scope = if rng.usize(..4) == 0 { "; within = 's0'" } else { "" };
        bodies.push(format!("dialect = '{dialect}'; {}{scope}", query(&filled)));
    }
    bodies
}

fn answer(result: &Value) -> String {
    format!("{} {} {}", result["status"], result["match_count"], paths(result))
}

#[test]
fn every_decided_answer_survives() {
    let mut found_by_best_match = 0;
    for seed in 0..8 {
        let rng = &mut Rng::with_seed(seed);
        let level = ["--reveal identifiers", "--reveal catalog"][seed as usize % 2];
        let bodies = selectors(rng);
        let sandbox = Sandbox::new();
        sandbox.write("raw.json", tree(rng, 3).to_string());
        // This folder has its screen before the catalog has its tests.
        sandbox
            .catalog(&[("s0", &bodies[0])])
            .run("accept --dump raw.json --baseline late")
            .exits(0);

        let raw = sandbox.results("--max-matches 0 --dump raw.json", &bodies);
        sandbox.run(&format!("redact raw.json --out safe.json {level}")).exits(0);
        sandbox.run(&format!("redact safe.json --out twice.json {level}")).exits(0);
        assert_eq!(sandbox.read("twice.json"), sandbox.read("safe.json"));
        sandbox.run(&format!("accept --dump raw.json --baseline fresh {level}")).exits(0);
        sandbox.run("accept --dump raw.json --baseline late").exits(0);

        for kept in ["--dump safe.json", "--baseline fresh", "--baseline late"] {
            let results = sandbox.results(&format!("--max-matches 0 {kept}"), &bodies);
            for ((before, after), body) in raw.iter().zip(&results).zip(&bodies) {
                if before["status"] != "undecidable" {
                    assert_eq!(answer(after), answer(before), "seed {seed}, {kept}: {body}");
                }
            }
        }
        for (result, body) in raw.iter().zip(&bodies) {
            let is_fuzzy = body.contains("best_match") || body.contains("dlg");
            found_by_best_match += usize::from(is_fuzzy && result["status"] == "matched");
        }
    }
    assert!(found_by_best_match > 30, "{found_by_best_match}");
}

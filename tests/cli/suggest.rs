//! `suggest`: which selector an element gets, and when it gets none.

use serde_json::{Value, json};

use crate::sandbox::{CANARY, Sandbox};
use crate::trees::{DIALECTS, button, element, pane, window, with};

fn holding(dump: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("app.json", dump.to_string());
    sandbox
}

/// The suggestions, once the catalog that they make has been seen to find exactly their elements.
#[track_caller]
fn suggested(sandbox: &Sandbox, dumps: &str, flags: &str) -> Vec<Value> {
    let _ = std::fs::remove_file(sandbox.path("out.toml"));
    let report =
        sandbox.run(&format!("suggest {dumps} {flags} --out out.toml --json")).exits(0).json();
    let suggestions = report["suggestions"].as_array().unwrap().clone();
    let ready: Vec<_> = suggestions.iter().filter(|one| one["readiness"] != "C").collect();
    assert_eq!(sandbox.path("out.toml").exists(), !ready.is_empty());
    if !ready.is_empty() {
        assert!(!sandbox.read("out.toml").contains(CANARY));
        let strict = "--strict --deny generated-id --deny hidden-choice --out-json report.json";
        sandbox.run(&format!("--dump {dumps} --catalog out.toml {strict}")).exits(0);
        let report = sandbox.read_json("report.json");
        for one in ready {
            let selectors = report["selectors"].as_array().unwrap();
            let written =
                selectors.iter().find(|s| s["selector_id"] == one["selector_id"]).unwrap();
            let matches = written["matches"].as_array().unwrap().iter();
            let here: Vec<_> =
                matches.filter(|m| m["dump"] == one["dump"]).map(|m| &m["path"]).collect();
            assert_eq!(here, [&one["path"]]);
        }
    }
    suggestions
}

/// As in `A id query`, or `C` and the gates that fail.
fn brief(suggestion: &Value) -> String {
    let failed = suggestion["gates"].as_array().unwrap().iter().filter(|g| g["passed"] == false);
    let own = ["readiness", "selector_id", "query"].map(|key| &suggestion[key]);
    let words = own.into_iter().chain(failed.map(|gate| &gate["gate"]));
    words.filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn briefs(dump: &Value, flags: &str) -> Vec<String> {
    suggested(&holding(dump), "app.json", flags).iter().map(brief).collect()
}

#[test]
fn lists_selectors_and_audits_the_app() {
    let sandbox = Sandbox::new();
    sandbox.copy("suggest/checkout.json", "app.json");
    insta::assert_snapshot!("audit", sandbox.run("suggest app.json --out out.toml"));
    insta::assert_snapshot!("catalog", sandbox.read("out.toml"));
    insta::assert_snapshot!("json", sandbox.run("suggest app.json --path root/3 --json"));
}

#[test]
fn tokens_dates_and_places_are_no_ids() {
    let ids = ["a3f9c2e1b7d4", "x7Kq9ZpL2m", "order_2026-12-25", "第3行", "row３"];
    let row = element("ListItem", "order_17", "", vec![]);
    let dump = window(ids.map(|id| button(id, "")).into_iter().chain([row]).collect());
    let found = briefs(&dump, "");
    assert_eq!(found[..5], ["C unique"; 5]);
    assert_eq!(found[5], "C anchor_resolved unique");
}

#[test]
fn a_refused_id_is_no_part_of_a_name() {
    let dump = window(vec![button("按钮", ""), button("button1", "")]);
    let names: Vec<_> = suggested(&holding(&dump), "app.json", "")
        .iter()
        .map(|s| s["selector_id"].clone())
        .collect();
    assert_eq!(names, ["main_button", "main_button_2"]);
}

#[test]
fn the_audit_says_why_it_has_nothing_to_offer() {
    let inert = holding(&window(vec![pane("canvas", vec![])])).run("suggest app.json").exits(0);
    assert!(inert.stdout.contains("--path"), "{}", inert.stdout);
    let sandbox = holding(&window(vec![button("btnSave", ""), button("918734", "")]));
    let audit = sandbox.run("suggest app.json --reveal catalog").exits(0).stdout;
    assert!(audit.contains("Unusable ids: 1\nIds hidden by --reveal catalog: 1;"), "{audit}");
    assert!(audit.contains("help: --reveal catalog hides its id") && !audit.contains("btnSave"));
}

#[test]
fn each_dialect_has_its_notation() {
    let dump =
        window(vec![pane("left", vec![button("go", "")]), pane("right", vec![button("go", "")])]);
    assert_eq!(
        DIALECTS.map(|d| briefs(&dump, &format!("--dialect {d}"))
            .remove(0)
            .replace("B left_button ", "")),
        [
            "//Pane[@AutomationId='left']//Button[@AutomationId='go']",
            "//Pane[@AutomationId='left']//Button[@AutomationId='go']",
            "//Pane[@AutomationId='left']//Button[@AutomationId='go']",
            r#"child_window(auto_id="left", control_type="Pane").child_window(auto_id="go", control_type="Button")"#,
            "PaneControl(AutomationId='left').ButtonControl(AutomationId='go')",
            "go --root left",
        ]
    );
}

#[test]
fn what_changes_or_carries_text_never_wins() {
    let forms = "WindowsForms10.BUTTON.app.0.2bf8098_r9_ad1";
    let dump = window(vec![
        button("918734", "One"),
        with(button("", "Two"), "class_name", forms),
        button(&format!("chat_{CANARY}"), "Three"),
        button("row_17", "Four"),
        with(button("40312", "Five"), "framework_id", "WinForm"),
        element("ListItem", "0", "Six", vec![]),
    ]);
    let suggestions = suggested(&holding(&dump), "app.json", "");
    let roles: Vec<_> = suggestions.iter().map(|one| &one["roles"][0]["role"]).collect();
    assert_eq!(
        roles,
        ["generated", "build-specific", "user-text", "position", "generated", "position"]
    );
    for suggestion in suggestions {
        assert_eq!(suggestion["readiness"], "C");
        let advice = match suggestion["roles"][0]["role"].as_str() {
            Some("user-text") => {
                "ask for an AutomationId that holds no text, or list this one under [reveal] show"
            }
            _ => "only its Name is unique: add it yourself",
        };
        assert_eq!(suggestion["advice"], advice);
    }
}

#[test]
fn poor_ids_yield_to_a_named_ancestor_or_are_refused() {
    let buttons = || vec![button("1", ""), button("report", ""), button("提交订单", "")];
    let ids = |dump| -> Vec<_> {
        briefs(&dump, "").iter().map(|line| line.split(" //").next().unwrap().to_owned()).collect()
    };
    assert_eq!(
        ids(pane("结算页", buttons())),
        ["A 结算页_button", "A 结算页_button_2", "A 提交订单"]
    );
    assert_eq!(ids(pane("", buttons())), ["C id_valid", "C id_valid", "A 提交订单"]);
}

#[test]
fn minds_each_drivers_start_view_and_visibility() {
    let dump = window(vec![
        with(button("raw", ""), "is_control_element", false),
        with(button("web", ""), "framework_id", "Chrome"),
        with(button("away", ""), "is_offscreen", true),
    ]);
    let grades = DIALECTS.map(|dialect| {
        let flags =
            format!("--dialect {dialect} --path root --path root/0 --path root/1 --path root/2");
        briefs(&dump, &flags).iter().flat_map(|line| line.chars().next()).collect::<String>()
    });
    assert_eq!(grades, ["ACAA", "ACCA", "CCAA", "CCAA", "CAAA", "CCAA"]);
}

#[test]
fn quotes_ids_as_each_driver_needs() {
    let ids = ["it's", "say \"so\"", "cost${net}", "$${raw}", "both'\"", "two\nlines"];
    let dump = window(ids.map(|id| button(id, "")).into());
    let ready = DIALECTS.map(|dialect| {
        briefs(&dump, &format!("--dialect {dialect}"))
            .iter()
            .filter(|line| line.starts_with('A'))
            .count()
    });
    assert_eq!(ready, [4, 4, 4, 5, 5, 5]);
}

#[test]
fn uniqueness_is_run_again_on_every_dump() {
    let sandbox = Sandbox::new();
    let one = window(vec![button("save", ""), button("close", "")]);
    let other = window(vec![button("save", ""), button("save", ""), button("close", "")]);
    sandbox.write("all/one.json", one.to_string()).write("all/other.json", other.to_string());
    let suggestions = suggested(&sandbox, "all", "");
    assert_eq!(
        suggestions[0]["gates"][2]["reason"],
        "nothing that lasts singles it out in all/other.json"
    );
    assert_eq!(sandbox.read("out.toml").matches("[[selector]]").count(), 1);
}

#[test]
fn a_cut_off_dump_proves_no_uniqueness() {
    let sandbox = Sandbox::new();
    sandbox.copy("formats/uiautomation.txt", "app.txt");
    let ready = |dialect| {
        let suggestions = suggested(&sandbox, "app.txt", &format!("--dialect {dialect}"));
        suggestions.iter().filter(|one| one["readiness"] != "C").count()
    };
    assert!(ready("uiautomation") > 0);
    let whole = sandbox.read("app.txt");
    sandbox.write("app.txt", &whole.as_bytes()[..whole.rfind("Rect").unwrap()]);
    assert_eq!(DIALECTS.map(ready), [0; 6]);
}

#[test]
fn adds_to_a_catalog_only_what_it_lacks() {
    let sandbox =
        holding(&window(vec![pane("tools", vec![button("save", "")]), button("close", "")]));
    let before = "version = 1\r\n\r\n[defaults]\r\nwithin = \"close\"\r\n\r\n# Ours.\r\n[[selector]]\r\n\
                  id = \"close\"\r\nquery = \"//Pane\"\r\n\r\n[[selector]]\r\nid = \"mine\"\r\nquery = \"//Button\"\r\n";
    sandbox.write("out.toml", before);
    sandbox.run("suggest app.json --dialect pywinauto --out out.toml").exits(0);
    let after = sandbox.read("out.toml");
    assert!(after.starts_with(before) && after.contains("id = \"main_close\"\r\n"), "{after}");
    assert_eq!(after.matches("[[selector]]").count(), 3);
    sandbox.run("--dump app.json --catalog out.toml --strict").exits(0);
    sandbox.run("suggest app.json --dialect pywinauto --out out.toml").exits(0);
    assert_eq!(sandbox.read("out.toml"), after);
}

#[test]
fn refuses_bad_paths_and_destinations() {
    let sandbox = holding(&window(vec![button("save", "")]));
    sandbox.write("notes.toml", "title = 'not a catalog'\n");
    for (flags, message) in [
        ("--path root/7", "no element is at root/7"),
        (&format!("--path {CANARY}"), "--path takes a path"),
        ("--out app.json", "is an input of this run"),
        ("--out notes.toml", "notes.toml is not a valid catalog, and was left as it is"),
    ] {
        let outcome = sandbox.run(&format!("suggest app.json {flags}")).exits(1);
        assert!(outcome.stderr.contains(message), "{outcome}");
    }
    assert_eq!(sandbox.read("notes.toml"), "title = 'not a catalog'\n");
}

#[test]
fn an_ambiguous_selector_is_offered_one_for_each_match() {
    let twins = vec![
        pane("left", vec![button("go", "")]),
        pane("right", vec![button("go", ""), button("go", "")]),
    ];
    let sandbox = holding(&window(vec![pane("page", twins), pane("left", vec![])]));
    let catalog = json!({"version": 1, "selector": [
        {"id": "page", "required": {"automation_id": "page"}},
        {"id": "xpath", "within": "page", "query": "//Button"},
        {"id": "chain", "within": "page", "dialect": "flaui", "query": "FindFirstDescendant(\"go\")"},
    ]});
    sandbox.write("catalog.json", catalog.to_string());
    sandbox.run("--dump app.json --catalog catalog.json --out-json report.json").exits(0);
    let report = sandbox.read_json("report.json");
    let offer = |selector: usize, place: usize| {
        &report["selectors"][selector]["diagnosis"]["candidates"][place]["selector"]
    };
    assert_eq!(offer(1, 0), ".//Pane[@AutomationId='left']//Button[@AutomationId='go']");
    assert_eq!(offer(1, 1), &Value::Null);
    assert!(
        offer(2, 0)
            .as_str()
            .unwrap()
            .starts_with("FindFirstDescendant(cf => cf.ByAutomationId(\"left\")")
    );
}

#[test]
fn every_selector_for_a_random_tree_finds_its_element() {
    fn grow(dice: &mut fastrand::Rng, depth: usize) -> Value {
        let children =
            (0..dice.usize(depth.min(1)..=depth)).map(|_| grow(dice, depth - 1)).collect();
        let kind = dice.choice(["Button", "Edit", "Pane", "ListItem"]).unwrap();
        let id = dice.choice(["", "", "alpha", "beta", "gamma", "7", "918734", CANARY]).unwrap();
        let mut element = element(kind, id, "Some", children);
        element["class_name"] = json!(dice.choice(["", "Fancy", "Plain"]));
        element["is_offscreen"] = json!(dice.u8(..8) == 0);
        with(element, "is_control_element", dice.u8(..8) != 0)
    }
    let mut ready = 0;
    for seed in 0..30 {
        let dump = grow(&mut fastrand::Rng::with_seed(seed as u64), 4);
        let lines = briefs(&dump, &format!("--dialect {}", DIALECTS[seed % DIALECTS.len()]));
        ready += lines.iter().filter(|line| !line.starts_with('C')).count();
    }
    assert!(ready > 100, "{ready}");
}

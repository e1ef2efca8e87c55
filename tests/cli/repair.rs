//! `repair`: the smallest edit that finds the same element, and when it is left for review.

use serde_json::{Value, json};

use crate::sandbox::{CANARY, Sandbox};
use crate::trees::{button, element, pane, window, with};

const RUN: &str = "repair --from old --to new --catalog catalog.json";

fn upgrade(screens: &[(Value, Value)], selectors: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    for (index, (old, new)) in screens.iter().enumerate() {
        sandbox.write(&format!("old/{index}.json"), old.to_string());
        sandbox.write(&format!("new/{index}.json"), new.to_string());
    }
    let mut catalog = json!({"version": 1, "selector": selectors});
    // A variable's value is hidden wherever it occurs.
    if selectors.to_string().contains("${which}") {
        catalog["variables"] = json!({"which": "btnSave"});
    }
    sandbox.write(
        "catalog.json",
        serde_json::to_string_pretty(&catalog).unwrap().replace('§', CANARY),
    );
    sandbox
}

/// For each broken selector, its new query or the reason for review. Sure repairs are written,
/// and must then hold and be final.
#[track_caller]
fn outcomes(sandbox: &Sandbox) -> Vec<String> {
    let report = sandbox.run(&format!("{RUN} --write --json")).exits(0).json();
    let written = sandbox.read("catalog.json");
    assert_eq!(sandbox.run(&format!("{RUN} --write --json")).json()["sure_count"], 0);
    assert_eq!(sandbox.read("catalog.json"), written);
    sandbox.run("--dump new --catalog catalog.json --out-json report.json").exits(0);
    let check = sandbox.read_json("report.json");
    let outcome = |repair: &Value| {
        if repair["verdict"] == "review" {
            return repair["reason"]["code"].as_str().unwrap().to_owned();
        }
        let selectors = check["selectors"].as_array().unwrap();
        let now = selectors.iter().find(|s| s["selector_id"] == repair["selector_id"]).unwrap();
        assert_eq!(
            (&now["status"], &now["matches"][0]["path"]),
            (&json!("matched"), &repair["to"][0])
        );
        assert_eq!(now["evidence"]["uia_path"], repair["to"][0]);
        let after = ["using", "query"].map(|key| repair["after"][key].as_str());
        after.into_iter().flatten().collect::<Vec<_>>().join(": ")
    };
    report["repairs"].as_array().unwrap().iter().map(outcome).collect()
}

/// Each case is a selector and its outcome, which is empty if it is not broken.
#[track_caller]
fn assert_repairs(old: Value, new: Value, cases: &[(Value, &str)]) {
    let named = |(index, (selector, _)): (usize, &(Value, _))| {
        with(selector.clone(), "id", format!("s{index}"))
    };
    let sandbox = upgrade(&[(old, new)], &cases.iter().enumerate().map(named).collect());
    let wanted: Vec<&str> = cases.iter().map(|case| case.1).filter(|o| !o.is_empty()).collect();
    assert_eq!(outcomes(&sandbox), wanted);
}

fn xpath(query: &str) -> Value {
    json!({"query": query})
}

fn written_in(dialect: &str, query: &str) -> Value {
    json!({"dialect": dialect, "query": query})
}

fn tools(first: Value) -> Value {
    window(vec![pane("tools", vec![first, button("btnQuit", "Leave")])])
}

fn save(id: &str) -> Value {
    button(id, "Save")
}

#[test]
fn a_dry_run_shows_a_diff_and_write_keeps_the_rest_of_the_file() {
    let sandbox = Sandbox::new();
    sandbox.copy("diff", ".").copy("repair/catalog.toml", "uia-selectors.toml");
    let before = sandbox.read("uia-selectors.toml");
    let run = "repair --from old.json --to new.json";
    insta::assert_snapshot!("dry_run", sandbox.run(run));
    insta::assert_snapshot!("json", sandbox.run(&format!("{run} --json")));
    assert_eq!(sandbox.read("uia-selectors.toml"), before);

    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{FEFF}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    sandbox.write("uia-selectors.toml", utf16(&before)).run(&format!("{run} --write")).exits(0);
    let wanted = before.replace("btnSave", "saveButton").replace("\"old\"", "\"new\"");
    assert_eq!(std::fs::read(sandbox.path("uia-selectors.toml")).unwrap(), utf16(&wanted));
}

#[test]
fn a_renamed_id_is_replaced_in_every_form() {
    assert_repairs(
        tools(save("btnSave")),
        tools(save("it's${new}")),
        &[
            (
                xpath("//Pane/*[ @AutomationId = \"btnSave\" ]"),
                "//Pane/*[ @AutomationId = \"it's$${new}\" ]",
            ),
            (xpath("//Button[@AutomationId='btnSave']"), "//Button[@AutomationId=\"it's$${new}\"]"),
            (
                json!({"using": "accessibility id", "query": "btnSave"}),
                "accessibility id: it's$${new}",
            ),
            (json!({"required": {"automation_id": "btnSave"}}), "automation_id='it's$${new}'"),
            (
                written_in("flaui", "w.FindFirstDescendant(\"btnSave\").AsButton()"),
                "w.FindFirstDescendant(\"it's$${new}\").AsButton()",
            ),
            (
                written_in("uiautomation", "Control(AutomationId='btnSave')"),
                "Control(AutomationId='it's$${new}')",
            ),
            (xpath("//Button[@AutomationId='btnQuit']"), ""),
            (xpath("//Button[@AutomationId='never']"), ""),
        ],
    );
}

#[test]
fn a_changed_name_gives_way_to_an_id_and_never_to_text() {
    assert_repairs(
        tools(save("btnSave")),
        tools(button("btnSave", "Save all")),
        &[
            (xpath("//Pane/Button[@Name='Save §']"), "//Pane/Button[@AutomationId='btnSave']"),
            (
                xpath("//*[@Name='Save §' and @AutomationId='btnSave']"),
                "//*[@AutomationId='btnSave']",
            ),
            (json!({"using": "name", "query": "Save §"}), "accessibility id: btnSave"),
            (json!({"required": {"name": "Save §"}}), "automation_id='btnSave'"),
            (
                written_in("pywinauto", "dlg.child_window(title='Save §', control_type='Button')"),
                "dlg.child_window(auto_id=\"btnSave\", control_type='Button')",
            ),
            (
                written_in("flaui", "FindFirstDescendant(c => c.ByName(\"Save §\"))"),
                "FindFirstDescendant(c => c.ByAutomationId(\"btnSave\"))",
            ),
        ],
    );
}

#[test]
fn follows_a_new_type_and_a_new_container() {
    let new = tools(pane("", vec![element("SplitButton", "btnSave", "Save", vec![])]));
    assert_repairs(
        tools(save("btnSave")),
        new,
        &[
            (xpath("//Button[@Name='Save §']"), "//SplitButton[@Name='<hidden:13>']"),
            (
                xpath("/Window/Pane/Button[@AutomationId='btnSave']"),
                "/Window/Pane//SplitButton[@AutomationId='btnSave']",
            ),
            (
                written_in("uiautomation", "ButtonControl(AutomationId='btnSave')"),
                "SplitButtonControl(AutomationId='btnSave')",
            ),
        ],
    );
}

#[test]
fn each_notation_has_its_own_way_to_drop_a_test_and_to_search_deeper() {
    assert_repairs(
        tools(save("btnSave")),
        tools(pane("", vec![button("btnSave", "Save all")])),
        &[
            (
                xpath("//*[@AutomationId='btnSave'] [@Name='Save §']"),
                "//*[@AutomationId='btnSave']",
            ),
            (
                written_in(
                    "flaui",
                    r#"FindFirstChild("tools").FindFirstChild(cf => cf.ByAutomationId("btnSave").And(cf.ByName("Save §")))"#,
                ),
                r#"FindFirstChild("tools").FindFirstDescendant(cf => cf.ByAutomationId("btnSave"))"#,
            ),
            (
                written_in("pywinauto", "child_window(title='Save §', auto_id='btnSave')"),
                "child_window(auto_id='btnSave')",
            ),
            (
                written_in("uiautomation", "Control(AutomationId='btnSave', Name='Save §')"),
                "Control(AutomationId='btnSave')",
            ),
        ],
    );
}

#[test]
fn a_label_with_the_same_name_makes_criteria_gain_an_id() {
    let label = element("Text", "", "Save", vec![]);
    assert_repairs(
        window(vec![save("btnSave")]),
        window(vec![save("btnSave"), label]),
        &[(json!({"required": {"name": "Save §"}}), "automation_id='btnSave', name='<hidden:13>'")],
    );
}

#[test]
fn a_new_twin_is_shut_out_by_an_anchor() {
    let with_page = |page| window(vec![pane("tools", vec![save("btnSave")]), pane("page", page)]);
    assert_repairs(
        with_page(vec![]),
        with_page(vec![button("btnSave", "Keep the draft")]),
        &[
            (
                xpath("//*[@AutomationId='btnSave']"),
                "//Pane[@AutomationId='tools']//*[@AutomationId='btnSave']",
            ),
            (
                json!({"using": "accessibility id", "query": "btnSave"}),
                "//Pane[@AutomationId='tools']//Button[@AutomationId='btnSave']",
            ),
            (
                written_in(
                    "pywinauto",
                    "app.window(auto_id='main').child_window(auto_id='btnSave')",
                ),
                "app.window(auto_id='main').child_window(auto_id=\"tools\", control_type=\"Pane\").child_window(auto_id='btnSave')",
            ),
            (json!({"required": {"automation_id": "btnSave"}}), "no-stable-edit"),
        ],
    );
}

#[test]
fn a_position_that_now_finds_another_element_becomes_an_id() {
    let old = vec![save("btnSave"), button("btnQuit", "Leave")];
    let new =
        [vec![button("btnNew", "Create")], old.clone(), vec![button("btnHelp", "About")]].concat();
    assert_repairs(
        window(old),
        window(new),
        &[
            (xpath("/Window/Button[1]"), "/Window/Button[@AutomationId='btnSave']"),
            (
                written_in("uiautomation", "ButtonControl(foundIndex=2)"),
                "ButtonControl(AutomationId='btnQuit')",
            ),
            (xpath("/Window/Button[last()]"), "no-stable-edit"),
            (
                json!({"query": "//Button[starts-with(@Name, 'Save') or @AutomationId='btnNew']", "scope": "unknown"}),
                "",
            ),
            (json!({"query": "//Button", "expect": "some"}), ""),
            (json!({"query": "//Button[@AutomationId='btnNew']", "expect": "none"}), "appeared"),
        ],
    );
}

#[test]
fn a_position_that_a_look_alike_has_taken_is_listed() {
    let (old, new) =
        (tools(button("btnFax", "Send by fax")), tools(button("btnMail", "Send by mail")));
    assert_repairs(old, new, &[(xpath("//Pane/Button[1]"), "unsure-pair")]);
}

#[test]
fn an_id_with_a_swapped_word_is_listed_however_it_was_found() {
    let remove = |id| {
        let label = element("Text", "", "Remove", vec![]);
        [button(id, "Remove"), element("Button", id, "Remove", vec![label])].map(tools)
    };
    for (old, new) in remove("btnRemoveItem").into_iter().zip(remove("btnRemoveAccount")) {
        let by_id = xpath("//Button[@AutomationId='btnRemoveItem']");
        let by_name = xpath("//Button[@Name='Remove §']");
        assert_repairs(old, new, &[(by_id, "unsure-pair"), (by_name, "unsure-pair")]);
    }
}

#[test]
fn a_generated_id_is_never_written() {
    for id in ["a3f9c2e1b7d4", "x7Kq9ZpL2m"] {
        let by_id = json!({"required": {"automation_id": "btnSave"}});
        assert_repairs(tools(save("btnSave")), tools(save(id)), &[(by_id, "no-stable-edit")]);
    }
}

#[test]
fn renumbered_ids_are_listed_with_the_element_that_kept_the_name() {
    let steps = |first: usize, names: &[&str]| {
        let step = |(at, name): (usize, &&str)| button(&format!("step{}", first + at), name);
        window(names.iter().enumerate().map(step).collect())
    };
    let by_id = |id| json!({"id": id, "required": {"automation_id": id}});
    let selectors = json!(["step1", "step2", "step3"].map(by_id));
    let names = ["Welcome", "Address", "Payment", "Finish"];
    for new in [steps(2, &names[1..]), steps(1, &names)] {
        let sandbox = upgrade(&[(steps(1, &names[1..]), new)], &selectors);
        assert_eq!(outcomes(&sandbox), ["unsure-pair"; 3]);
        let report = sandbox.run(&format!("{RUN} --json")).json();
        let guesses =
            [0, 1, 2].map(|at| &report["repairs"][at]["candidates"][0]["element"]["automation_id"]);
        assert_eq!(guesses, ["step2", "step3", "step4"]);
    }
}

#[test]
fn an_id_that_one_dump_withholds_is_not_read_off_the_other() {
    let id = format!("t_{CANARY}");
    let redacted = tools(save(&format!("<hidden:{}>", id.len())));
    let in_place = tools(with(save(&id), "name", "Save"));
    let moved = window(vec![pane("tools", vec![button("btnQuit", "Leave")]), pane(&id, vec![])]);
    let selectors = json!([{"id": "first", "query": "//Pane/Button[1]"}]);
    for full in [in_place, moved] {
        for screens in [(redacted.clone(), full.clone()), (full, redacted.clone())] {
            let sandbox = upgrade(&[screens], &selectors);
            for command in ["diff old new", RUN, &format!("{RUN} --json --write")] {
                assert!(!sandbox.run(command).exits(0).stdout.contains(CANARY), "{command}");
            }
            assert!(!sandbox.read("catalog.json").contains(CANARY));
        }
    }
}

#[test]
fn scopes_are_repaired_first_and_lists_are_not_narrowed() {
    let list = |id, row, button| {
        let rows = ["North", "South"]
            .map(|name| with(element("ListItem", "", name, vec![]), "class_name", row));
        window(vec![element("List", id, "Regions", [&rows[..], &[save(button)]].concat())])
    };
    assert_repairs(
        list("areas", "Row", "btnSave"),
        list("zones", "Line", "saveButton"),
        &[
            (
                json!({"within": "s3", "query": ".//*[@AutomationId='btnSave']"}),
                ".//*[@AutomationId='saveButton']",
            ),
            (json!({"within": "s3", "query": ".//Button"}), ""),
            (
                json!({"within": "s3", "query": ".//*[@ClassName='Row']", "expect": 2}),
                ".//*[@ClassName='Line']",
            ),
            (
                json!({"query": "//List[@AutomationId='areas']", "expect": "optional"}),
                "//List[@AutomationId='zones']",
            ),
        ],
    );
}

#[test]
fn declines_what_it_cannot_be_sure_of() {
    let by_id = || xpath("//*[@AutomationId='btnSave']");
    let old = || tools(save("btnSave"));
    let variable = [
        (xpath("//*[@AutomationId='${which}']"), "variable"),
        (json!({"required": {"automation_id": "${which}"}}), "variable"),
    ];
    assert_repairs(old(), tools(save("store")), &variable);
    for unusable in ["918734", &format!("save_{CANARY}")] {
        assert_repairs(old(), tools(save(unusable)), &[(by_id(), "no-stable-edit")]);
    }
    let gone = window(vec![pane("tools", vec![button("btnQuit", "Leave")])]);
    assert_repairs(
        old(),
        gone,
        &[
            (by_id(), "removed"),
            (json!({"within": "s0", "query": "*"}), "scope"),
            (with(by_id(), "expect", "optional"), ""),
        ],
    );
}

#[test]
fn with_folders_one_edit_must_hold_on_every_screen() {
    let selectors = json!([{"id": "save", "required": {"automation_id": "btnSave"}}]);
    let renamed = |id| (tools(save("btnSave")), tools(save(id)));
    assert_eq!(
        outcomes(&upgrade(&[renamed("store"), renamed("store")], &selectors)),
        ["automation_id='store'"]
    );
    assert_eq!(
        outcomes(&upgrade(&[renamed("store"), renamed("btnSave")], &selectors)),
        ["other-screens"]
    );
    let twins = window(vec![save("store"), save("store")]);
    assert_eq!(
        outcomes(&upgrade(&[renamed("store"), (twins.clone(), twins)], &selectors)),
        ["other-screens"]
    );
    let sandbox = upgrade(&[renamed("store")], &selectors);
    sandbox.write("old/more.json", tools(save("btnSave")).to_string());
    assert_eq!(outcomes(&sandbox), ["missing-screen"]);
}

#[test]
fn a_dump_against_itself_changes_nothing_and_the_sample_is_never_written() {
    let sandbox = Sandbox::new();
    sandbox.copy("n12r-2026-07-09-uia-redacted.json", "app.json");
    let run = "repair --from app.json --to app.json";
    assert_eq!(sandbox.run(run).exits(0).stdout, "sure=0 review=0 written=0\n");
    assert!(sandbox.run(&format!("{run} --write")).exits(1).stderr.contains("built-in sample"));
}

#[test]
fn says_so_if_no_selector_held_on_the_old_build() {
    let screens = [(tools(save("btnSave")), tools(save("btnSave")))];
    let gone = json!({"id": "gone", "required": {"automation_id": "btnFax"}});
    let held = json!({"id": "held", "required": {"automation_id": "btnSave"}});

    let none_held = upgrade(&screens, &json!([gone])).run(RUN).exits(0);
    assert_eq!(none_held.stdout, "sure=0 review=0 written=0\n");
    assert!(none_held.stderr.starts_with("note: no selector held on the --from dumps"));
    assert_eq!(upgrade(&screens, &json!([gone, held])).run(RUN).exits(0).stderr, "");
}

#[test]
fn dumps_without_their_flags_are_told_about_from_and_to() {
    let cases = [
        ("repair old new", "--from OLD --to NEW"),
        ("repair --from old new", "--from OLD --to NEW"),
        ("repair --from=old --to new build", "put quotes around"),
        ("repair --form old", "unknown flag --form"),
    ];
    for (command, advice) in cases {
        assert!(Sandbox::new().run(command).exits(1).stderr.contains(advice), "{command}");
    }
}

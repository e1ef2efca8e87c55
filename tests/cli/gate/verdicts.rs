//! What fails a strict check against a baseline folder, and what does not.

use serde_json::json;

use super::{CHECKOUT, HOME, by_id, without};
use crate::sandbox::Sandbox;
use crate::screen::{codes, query};

const ON_CHECKOUT: &str = "voucher address pay";

#[test]
fn a_green_gate_prints_a_few_lines() {
    let sandbox = Sandbox::shop(&[("slip", &by_id("Gift"))]);
    insta::assert_snapshot!(
        sandbox.dumps(&[CHECKOUT, HOME, HOME]).run("--strict --dump dumps").exits(0)
    );
}

#[test]
fn a_red_gate_leads_with_what_is_newly_broken() {
    let sandbox = Sandbox::shop(&[("slip", &by_id("Gift"))]);
    let outcome =
        sandbox.dumps(&[without(HOME, "#basket")]).run("--strict --dump dumps --out-md r.md");
    let markdown = sandbox.read("r.md");
    let head = markdown.split("\n## Summary").next().unwrap();
    insta::assert_snapshot!(format!("{}--- r.md\n{head}", outcome.exits(2)));
}

#[test]
fn a_first_report_groups_the_not_seen_by_source_file() {
    let from = |id: &str, file: &str| format!("{}; source = '{file}:7'", by_id(id));
    let bodies = [
        from("user", "LoginPage.cs"),
        from("password", "LoginPage.cs"),
        from("remember", "LoginPage.cs"),
        from("theme", "SettingsPage.cs"),
        from("Basket", "HomePage.cs"),
        from("search", "HomePage.cs"),
    ];
    let ids = ["user", "password", "remember", "theme", "basket", "search"];
    let entries: Vec<_> = ids.into_iter().zip(bodies.iter().map(String::as_str)).collect();
    let sandbox = Sandbox::with(HOME, &entries);
    insta::assert_snapshot!(sandbox.run("--dump dump.json --strict --out-json r.json").exits(2));
    let report = sandbox.read_json("r.json");
    assert_eq!(report["coverage"]["guarded_by_dump"], 1);
    assert_eq!(report["coverage"]["unguarded"], 5);
    assert_eq!(report["selectors"][0]["status"], "unmatched");
    assert_eq!(report["selectors"][0]["diagnosis"]["cause"], "removed");
}

#[test]
fn a_loss_on_one_screen_is_newly_broken_although_another_still_holds() {
    Sandbox::shop(&[]).gate_on(&[HOME, &without(CHECKOUT, "#back")], "").is(2, "back", "");
}

#[test]
fn one_dump_of_a_screen_that_still_has_it_is_enough() {
    Sandbox::shop(&[]).gate_on(&[HOME, CHECKOUT, &without(CHECKOUT, "#pay")], "").is(0, "", "");
}

#[test]
fn a_screen_without_a_dump_leaves_its_selectors_not_seen() {
    let sandbox = Sandbox::shop(&[]);
    sandbox.gate_on(&[HOME], "").is(5, "", ON_CHECKOUT);
    let shard = sandbox.gate_on(&[HOME], "--partial").is(0, "", ON_CHECKOUT);
    assert_eq!(shard.selector("pay")["standing"], "not-seen");
    assert_eq!(shard.report["coverage"]["guarded_by_dump"], 7);
    sandbox.gate_on(&[HOME], "--allow missing-screen").is(0, "", ON_CHECKOUT);
}

#[test]
fn a_second_match_is_newly_broken_whatever_the_scope() {
    let loose = by_id("gift") + "; scope = 'unknown'";
    let sandbox = Sandbox::shop(&[("gift", &loose)]);
    for id in ["pay", "gift"] {
        let twin = format!("{CHECKOUT}        Text #{id}");
        sandbox.gate_on(&[HOME, CHECKOUT, &twin], "").is(3, id, "");
    }
}

#[test]
fn a_known_failure_may_stay_and_may_not_get_worse() {
    let doubled = format!("{CHECKOUT}        Text #pay");
    let sandbox = Sandbox::shop(&[]);
    sandbox.dumps(&[HOME, &doubled]).accept("--dump dumps");
    sandbox.gate("--dump dumps").is(0, "", "");
    sandbox.gate_on(&[HOME, &without(CHECKOUT, "#pay")], "").is(2, "pay", "");
    sandbox
        .gate_on(&[&format!("{HOME}      Text #pay\n      Text #pay"), &doubled], "")
        .is(3, "pay", "");
    assert_eq!(sandbox.gate_on(&[HOME, CHECKOUT], "").list("fixed"), "pay");
    assert_eq!(sandbox.gate_on(&[HOME], "--partial").list("fixed"), "");
}

#[test]
fn a_selector_is_known_by_what_it_asks_and_not_by_its_id() {
    let sandbox = Sandbox::shop(&[("gone", &query("//Button[@Name='Zqcanary one']"))]);
    sandbox.shop_catalog(&[("renamed", &query("//Button[@Name='Zqcanary one']"))]);
    assert_eq!(sandbox.gate("--dump dumps").is(0, "", "").list("left_catalog"), "");
    sandbox.shop_catalog(&[("gone", &query("//Button[@Name='Zqcanary two']"))]);
    sandbox.gate("--dump dumps").is(2, "gone", "");
    assert_eq!(sandbox.shop_catalog(&[]).gate("").is(0, "", "").list("left_catalog"), "gone");
}

#[test]
fn without_dumps_the_accepted_screens_are_checked() {
    let sandbox = Sandbox::shop(&[("by_name", &query("//Button[@Name='Pay']"))]);
    assert_eq!(sandbox.gate("").is(0, "", "").selector("by_name")["status"], "matched");
    sandbox.shop_catalog(&[("gift", &by_id("gift"))]).gate("").is(0, "", "");
    sandbox.shop_catalog(&[("gift", &by_id("gfit"))]).gate("").is(2, "gift", "");
    // It takes a raw dump to answer a new test of text.
    sandbox.shop_catalog(&[("search_by_name", &query("//Button[@Name='Search']"))]);
    sandbox.gate("").is(5, "search_by_name", "");
    sandbox.accept("--dump dumps");
    assert_eq!(sandbox.gate("").is(0, "", "").selector("search_by_name")["status"], "matched");
}

#[test]
fn a_selector_that_was_accepted_unanswered_is_broken_once_the_dumps_refute_it() {
    let sandbox = Sandbox::shop(&[]);
    sandbox.shop_catalog(&[("slip", &query("//Button[@Name='Serach']"))]).accept("");
    sandbox.gate("").is(0, "", "");
    sandbox.gate("--dump dumps").is(2, "slip", "");
}

#[test]
fn a_row_comes_and_goes_with_the_data() {
    let sandbox = Sandbox::shop(&[("tea", &query("//ListItem[@Name='Zqcanary tea']"))]);
    let empty = without(HOME, "ListItem");
    sandbox.gate_on(&[&empty, HOME, CHECKOUT], "").is(0, "", "");
    sandbox.gate_on(&[&empty, CHECKOUT], "").is(5, "", "tea");
    sandbox.gate_on(&[&empty, CHECKOUT], "--partial").is(0, "", "tea");
    sandbox.gate_on(&[&without(HOME, "tea"), CHECKOUT], "").is(2, "tea", "");
}

#[test]
fn text_that_only_some_tests_show_is_not_missed_in_a_shard() {
    let saved = format!("{HOME}      Text \"Zqcanary saved\"");
    let failed = format!("{HOME}      Text \"Zqcanary failed\"");
    let sandbox = Sandbox::new();
    sandbox.shop_catalog(&[
        ("saved", &query("//Text[@Name='Zqcanary saved']")),
        ("failed", &query("//Text[@Name='Zqcanary failed']")),
    ]);
    sandbox.dumps(&[&saved, &failed, CHECKOUT]).accept("--dump dumps");
    assert_eq!(sandbox.screen_count(), 2);
    assert_eq!(sandbox.gate("").code, 0);
    sandbox.gate_on(&[&saved, CHECKOUT], "--partial").is(0, "", "failed");
    sandbox.gate_on(&[&failed, CHECKOUT], "--partial").is(0, "", "saved");
    sandbox.gate_on(&[&failed, CHECKOUT], "").is(2, "saved", "");
}

#[test]
fn data_on_one_screen_excuses_nothing_on_another() {
    let sandbox = Sandbox::new();
    sandbox.project(&[("delete", &query("//Button[@Name='Delete']"))]);
    let row = "          ListItem\n            Button \"Delete\"\n";
    let [one, two] = [1, 2].map(|count| format!("{HOME}{}", row.repeat(count)));
    let fixed = format!("{CHECKOUT}        Button \"Delete\"\n");
    let doubled = format!("{fixed}        Button \"Delete\"\n");
    sandbox.dumps(&[HOME, &one, &two, &fixed]).accept("--dump dumps");
    sandbox.gate_on(&[HOME, &one, &two, CHECKOUT], "").is(2, "delete", "");
    sandbox.gate_on(&[HOME, &one, &two, &doubled], "").is(3, "delete", "");
}

#[test]
fn rows_that_a_programmer_has_named_are_controls() {
    let menu = "Window #main\n  List #nav\n    ListItem #navHome \"Start\"\n    ListItem #navSetup \"Options\"";
    let sandbox = Sandbox::new();
    sandbox.project(&[("home", &(by_id("navHome") + "; scope = 'unknown'"))]);
    sandbox.dumps(&[menu]).accept("--dump dumps");
    let swapped =
        menu.replace("navHome", "x").replace("navSetup", "navHome").replace("#x", "#navSetup");
    sandbox.gate_on(&[swapped], "").is(5, "home", "");
    sandbox.gate_on(&[format!("{menu}\n    ListItem #navHome")], "").is(3, "home", "");
}

#[test]
fn fields_without_names_show_a_swap_by_their_classes() {
    let form = "Window #login\n  Edit #user .TextBox\n  Edit #secret .PasswordBox";
    let sandbox = Sandbox::new();
    sandbox.project(&[("user", &by_id("user"))]).dumps(&[form]).accept("--dump dumps");
    let swapped = "Window #login\n  Edit #secret .TextBox\n  Edit #user .PasswordBox";
    sandbox.gate_on(&[swapped], "").is(5, "user", "");
}

#[test]
fn an_undecidable_selector_that_loses_its_one_certain_match_needs_review() {
    // The Edit's Name is withheld, so it could be a second match.
    let dump = |caption: &str| {
        let button = json!({"control_type": "Button", "automation_id": "ok", "name": caption});
        let field = json!({"control_type": "Edit", "has_name": true, "name_length": 2});
        json!({"control_type": "Window", "children": [button, field]}).to_string()
    };
    let sandbox = Sandbox::new();
    sandbox.project(&[("ok", "required = { name = 'OK' }")]).write("a.json", dump("OK"));
    assert!(sandbox.accept("--dump a.json").contains("as undecidable"));
    sandbox.gate("--dump a.json").is(0, "", "");
    sandbox.write("a.json", dump("Go")).gate("--dump a.json").is(5, "ok", "");
}

#[test]
fn a_baseline_whose_screens_were_not_committed_passes_nothing() {
    let sandbox = Sandbox::shop(&[]);
    std::fs::remove_dir_all(sandbox.path("uia-baseline/screens")).unwrap();
    assert_eq!(sandbox.gate("").report["denied"][0], "nothing-checked");
}

#[test]
fn a_variable_is_guarded_on_each_screen_where_it_held() {
    let sandbox = Sandbox::new();
    sandbox.project(&[("back", &query("//Button[@Name='${caption}']"))]);
    sandbox.dumps(&[HOME, CHECKOUT]).accept("--dump dumps --var caption=Back");
    sandbox.gate_on(&[HOME, &without(CHECKOUT, "#back")], "--var caption=Back").is(2, "back", "");
    assert!(!sandbox.read("uia-selectors.text-tests.json").contains("Back"));
}

#[test]
fn a_variable_is_guarded_by_dumps_alone() {
    let sandbox = Sandbox::new();
    sandbox
        .shop_catalog(&[("row", &query("//ListItem[@Name='${item}']"))])
        .dumps(&[HOME, CHECKOUT]);
    let with_tea = |line: &str| {
        let mut arguments: Vec<&str> = line.split(' ').collect();
        arguments.extend(["--var", "item=Zqcanary tea"]);
        sandbox.run_args(&arguments)
    };
    assert!(with_tea("accept --dump dumps").exits(0).stdout.contains("--dump can decide row"));
    with_tea("--strict").exits(0);
    with_tea("--strict --dump dumps").exits(0);
    sandbox.dumps(&[&without(HOME, "tea"), CHECKOUT]);
    with_tea("--strict --dump dumps").exits(2);
}

#[test]
fn swapped_ids_have_drifted_and_moved_controls_have_not() {
    let sandbox = Sandbox::shop(&[]);
    let swapped =
        HOME.replace("#search", "#x").replace("#offers", "#search").replace("#x", "#offers");
    let gated = sandbox.gate_on(&[&swapped, CHECKOUT], "").is(5, "search offers", "");
    assert_eq!(codes(gated.selector("search")), "drifted");
    sandbox.accept("--dump dumps");
    sandbox.gate("--dump dumps").is(0, "", "");

    let sandbox = Sandbox::shop(&[]);
    let wrapped =
        CHECKOUT.replace("#address", "#x").replace("#pay", "#address").replace("#x", "#pay");
    let wrapped = wrapped.replace("Edit #voucher", "Text \"New\"\n        Edit #voucher");
    sandbox.gate_on(&[HOME, &wrapped], "").is(5, "address pay", "");
    let moved = without(HOME, "#search") + "\n        Button #search \"Search\"";
    let reworded = HOME.replace("\"Search\"", "\"Good deals\"");
    for harmless in [moved, reworded] {
        sandbox.gate_on(&[&harmless, CHECKOUT], "").is(0, "", "");
    }
}

#[test]
fn an_id_that_has_gone_to_a_neighbour_without_one_has_drifted() {
    let unnamed = CHECKOUT.replace("#address", "");
    let sandbox = Sandbox::new();
    sandbox.project(&[("pay", &by_id("pay"))]).dumps(&[&unnamed]).accept("--dump dumps");
    let moved = CHECKOUT.replace("#pay", "").replace("#address", "#pay");
    sandbox.gate_on(&[moved], "").is(5, "pay", "");
}

#[test]
fn a_position_that_a_new_control_has_taken_has_drifted() {
    let first = query("//Pane[@AutomationId='pageHome']/Button[1]");
    let sandbox = Sandbox::shop(&[("first", &first)]);
    let pushed = HOME.replace("Button #search", "Button #news \"News\"\n        Button #search");
    let gated = sandbox.gate_on(&[&pushed, CHECKOUT], "").is(5, "first", "");
    assert!(
        gated.selector("first")["warnings"].to_string().contains("that one is now at root/1/1")
    );
}

#[test]
fn a_failed_capture_needs_review_and_the_rest_are_checked() {
    let sandbox = Sandbox::shop(&[]);
    let reply = r#"{"value": {"error": "no such window", "message": "Zqcanary"}}"#;
    for contents in [
        "",
        "{\"control_type\": \"Window\", \"children\": [",
        reply,
        "{\"root\": null}",
        &"\0".repeat(4096),
        "Zqcanary: no session",
    ] {
        sandbox.dumps(&[HOME, CHECKOUT]).write("dumps/failed.json", contents);
        assert_eq!(
            sandbox.gate("--dump dumps").is(5, "", "").report["denied"][0],
            "failed-capture"
        );
        sandbox.gate("--dump dumps --partial").is(0, "", "");
        sandbox.screen("dumps/test_1.json", &without(CHECKOUT, "#pay"));
        sandbox.gate("--dump dumps").is(2, "pay", "");
    }
    sandbox.dumps(&[HOME, CHECKOUT]).write("dumps/.gitkeep", "").write("dumps/notes.txt", "Notes");
    sandbox.gate("--dump dumps").is(0, "", "");
    sandbox.gate("--dump dumps --deny skipped-file").is(5, "", "");
    assert_eq!(sandbox.write("only/a.xml", "").gate("--dump only --partial").code, 5);
}

#[test]
fn a_selector_that_names_its_screens_keeps_to_them() {
    let on_home = query("//Pane/Button[1]") + "; screens = ['test_0']";
    let sandbox = Sandbox::shop(&[("first", &on_home)]);
    sandbox.gate("").is(0, "", "");
    sandbox.gate("--dump dumps").is(0, "", "");
    assert_eq!(sandbox.gate("--dump dumps/test_1.json --partial").code, 0);
    let without_page = HOME.replace("Pane #pageHome", "Group #pageHome");
    sandbox.gate_on(&[&without_page, HOME, CHECKOUT], "").is(2, "first", "");
    sandbox
        .gate_on(&["Window #crash\n  Hyperlink #report", HOME, CHECKOUT], "--partial")
        .is(0, "", "first");

    sandbox.screen("renamed/a.json", HOME).screen("renamed/b.json", CHECKOUT);
    sandbox.gate("--dump renamed").is(0, "", "");
    sandbox
        .screen("renamed/a.json", &without_page)
        .gate("--dump renamed --partial")
        .is(2, "first", "");
    assert!(!sandbox.baseline().values().any(|contents| contents.contains("test_0")));
}

#[test]
fn reports_are_by_screen_however_many_dumps_there_are() {
    let sandbox = Sandbox::shop(&[]);
    let mut outlines = [HOME, CHECKOUT].repeat(30);
    let doubled = format!("{CHECKOUT}        Text #pay");
    outlines.push(&doubled);
    let gated = sandbox.gate_on(&outlines, "--out-html r.html --out-md r.md").is(3, "pay", "");
    assert_eq!(gated.selector("back")["screens"].as_array().unwrap().len(), 2);
    assert_eq!(gated.selector("back")["match_count"], 2);
    assert_eq!(gated.selector("pay")["diagnosis"]["dump"], "dumps/test_60.json");
    assert_eq!(gated.report["baseline"]["screens"][0]["dump_count"], 31);
    assert_eq!(sandbox.read("r.html").matches("class=\"panel screen\"").count(), 3);
    assert!(sandbox.run("verify report.json").exits(0).stdout.starts_with("same"));
}

#[test]
fn the_catalog_names_the_baseline_relative_to_itself_and_the_flag_wins() {
    let sandbox = Sandbox::new();
    let catalog = crate::screen::catalog(&[("pay", &by_id("pay"))]);
    sandbox.write("ui/c.toml", catalog + "[project]\nbaseline = 'gate\\base'\n").dumps(&[CHECKOUT]);
    assert!(sandbox.run("--catalog ui/c.toml").exits(1).stderr.contains("missing -dump"));
    sandbox.run("accept --dump dumps --catalog ui/c.toml").exits(0);
    assert!(sandbox.path("ui/gate/base/baseline.json").is_file());
    sandbox.run("--strict --catalog ui/c.toml --out-json r.json").exits(0);
    assert!(sandbox.run("verify r.json").exits(0).stdout.starts_with("same"));
    let refusal = sandbox.run("--catalog ui/c.toml --baseline dumps").exits(1);
    assert!(refusal.stderr.contains("dumps has no baseline.json"), "{refusal}");
}

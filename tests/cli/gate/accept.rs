//! What `accept` writes, keeps and says.

use std::thread;

use super::{CHECKOUT, HOME, by_id, without};
use crate::sandbox::{Outcome, Sandbox};
use crate::screen::query;

#[test]
fn the_folder_is_small_and_readable() {
    let sandbox = Sandbox::new();
    sandbox.project(&[("pay", &by_id("pay")), ("gift_card", &by_id("giftCard"))]);
    let said = sandbox.dumps(&[CHECKOUT, CHECKOUT]).accept("--dump dumps");
    let files = sandbox.baseline().into_iter();
    let files: String = files.map(|(name, contents)| format!("--- {name}\n{contents}")).collect();
    insta::assert_snapshot!(said + &files);
}

#[test]
fn it_says_what_it_changed() {
    let sandbox = Sandbox::shop(&[("gone", &by_id("gone"))]);
    sandbox.shop_catalog(&[("gift", &by_id("gift"))]);
    let dialog = "Window #cards\n  Edit #giftCard";
    insta::assert_snapshot!(
        sandbox.dumps(&[&without(CHECKOUT, "#pay"), dialog]).accept("--dump dumps")
    );
}

#[test]
fn another_run_of_the_same_build_changes_no_byte() {
    let sandbox = Sandbox::shop(&[("rows", "query = '//ListItem'; expect = 'some'")]);
    let before = sandbox.baseline();
    let other_data = HOME.replace("Zqcanary shop", "Zqcanary").replace("tea", "milk")
        + "          ListItem \"Zqcanary\"\n          ScrollBar #vertical";
    let said =
        sandbox.dumps(&[CHECKOUT, &other_data, &without(HOME, "ListItem")]).accept("--dump dumps");
    assert_eq!(said, "uia-baseline unchanged: 2 screens, guarding 8 of 9 selectors\n");
    sandbox.dumps(&[without(HOME, "ListItem")]).accept("--dump dumps --partial");
    sandbox.accept("");
    assert_eq!(sandbox.baseline(), before);
}

#[test]
fn line_ends_from_a_windows_checkout_change_nothing() {
    let sandbox = Sandbox::shop(&[("by_name", &query("//Button[@Name='Pay']"))]);
    for (name, contents) in sandbox.baseline() {
        sandbox.write(
            &format!("uia-baseline/{name}"),
            format!("\u{FEFF}{}", contents.replace('\n', "\r\n")),
        );
    }
    sandbox.gate("").is(0, "", "");
    assert!(sandbox.accept("--dump dumps").contains("unchanged"));
}

#[test]
fn a_partial_run_updates_what_it_shows_and_keeps_the_rest() {
    let sandbox = Sandbox::shop(&[]);
    let changed = without(CHECKOUT, "#pay");
    sandbox.dumps(&[&changed]).accept("--dump dumps --partial");
    assert_eq!(sandbox.screen_count(), 2);
    sandbox.gate_on(&[HOME, &changed], "").is(0, "", "");
    sandbox.gate_on(&[&without(HOME, "#search"), &changed], "").is(2, "search", "");
}

#[test]
fn shards_that_show_a_panel_open_and_closed_add_up_in_either_order() {
    let open = format!("{HOME}      Pane #filters\n        Edit #price\n        Edit #brand");
    for shards in [[HOME, &open], [&open, HOME]] {
        let sandbox = Sandbox::new();
        sandbox.project(&[("price", &by_id("price"))]);
        for shard in shards {
            sandbox.dumps(&[shard]).accept("--dump dumps --partial");
        }
        sandbox.gate_on(&[HOME], "--partial").is(0, "", "price");
    }
}

#[test]
fn a_shard_that_shows_other_controls_in_place_of_some_adds_a_state() {
    let empty = format!("{HOME}      Text #nothingYet");
    let filled = format!("{HOME}      Button #clearAll");
    let sandbox = Sandbox::new();
    sandbox.project(&[("nothing", &by_id("nothingYet")), ("clear", &by_id("clearAll"))]);
    for shard in [&empty, &filled] {
        sandbox.dumps(&[shard]).accept("--dump dumps --partial");
    }
    sandbox.gate_on(&[&empty], "--partial").is(0, "", "clear");
}

#[test]
fn it_deletes_only_files_that_it_wrote() {
    let sandbox = Sandbox::shop(&[]);
    let foreign =
        ["README.md", "screens/mine.json", "screens/orders-20241225.json", "selectors/notes.jsonl"];
    for name in foreign {
        sandbox.write(&format!("uia-baseline/{name}"), "Not ours");
    }
    sandbox.dumps(&[HOME]).accept("--dump dumps");
    let files = sandbox.baseline();
    assert!(foreign.iter().all(|name| files[*name] == "Not ours"));
    assert_eq!(files.len(), foreign.len() + 3);
}

#[test]
fn an_id_that_the_catalog_comes_to_hide_leaves_the_folder() {
    let sandbox = Sandbox::shop(&[]);
    sandbox.write(
        "uia-selectors.toml",
        sandbox.read("uia-selectors.toml") + "[reveal]\nhide = ['vouch*']",
    );
    sandbox.accept("--dump dumps");
    assert!(!sandbox.baseline().values().any(|contents| contents.contains("_id\":\"voucher")));
    assert!(!sandbox.baseline().values().any(|contents| contents.contains("query\":\"voucher")));
    assert_eq!(sandbox.gate("").is(0, "", "").selector("voucher")["status"], "matched");
}

#[test]
fn a_private_baseline_stays_private_when_the_flag_is_forgotten() {
    let sandbox = Sandbox::new();
    sandbox.shop_catalog(&[]).dumps(&[HOME, CHECKOUT]).accept("--dump dumps --reveal catalog");
    assert!(sandbox.accept("--dump dumps").contains("unchanged"));
    assert!(!sandbox.baseline().values().any(|contents| contents.contains("pageHome")));
    sandbox.gate_on(&[HOME, &without(CHECKOUT, "#pay")], "").is(2, "pay", "");
}

#[test]
fn bad_input_is_refused_and_nothing_is_lost() {
    let sandbox = Sandbox::shop(&[]);
    let before = sandbox.baseline();
    let mut said = String::new();
    sandbox.write("dumps/test_1.json", "");
    said += &sandbox.run("accept --dump dumps").exits(1).stderr;
    assert_eq!(sandbox.baseline(), before);
    let mut from_subfolder = sandbox.command(&["accept", "--baseline", "../uia-baseline"]);
    said += &Outcome::of(from_subfolder.current_dir(sandbox.path("dumps"))).exits(1).stderr;
    said += &sandbox.run("accept --baseline elsewhere").exits(1).stderr;
    said += &sandbox
        .run("accept --dump dumps/test_0.json --baseline uia-selectors.toml")
        .exits(1)
        .stderr;

    let list = before.keys().find(|name| name.starts_with("selectors/")).unwrap();
    for damage in ["<<<<<<< HEAD\n", "\n{\"id\": \"Zqcanary\"}\n"] {
        sandbox.write(&format!("uia-baseline/{list}"), format!("{}{damage}", before[list]));
        said += &sandbox.run("--strict").exits(1).stderr;
    }
    sandbox.write("uia-baseline/baseline.json", r#"{"format": "uia-baseline", "version": 2}"#);
    said += &sandbox.run("accept").exits(1).stderr;
    insta::assert_snapshot!(said);
}

#[test]
fn shards_that_are_accepted_at_once_all_survive() {
    let sandbox = Sandbox::new();
    sandbox.project(&[("ok", &query("//Button[@Name='Zqcanary']"))]);
    let letters = ["a", "b", "c", "d"];
    thread::scope(|scope| {
        for letter in letters {
            let outline = format!("Window #{letter}\n  Edit #{letter}_one\n  Edit #{letter}_two");
            let sandbox = sandbox.screen(&format!("{letter}.json"), &outline);
            scope.spawn(move || {
                sandbox.run(&format!("accept --partial --dump {letter}.json")).exits(0)
            });
        }
    });
    assert_eq!(sandbox.screen_count(), letters.len());
}

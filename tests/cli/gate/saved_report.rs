//! No false pass with a saved report as the baseline, and nothing passed over in silence.

use super::{CHECKOUT, HOME, by_id, without};
use crate::sandbox::Sandbox;
use crate::screen::codes;

const SAVED: &str = "--baseline saved.json";

fn saved_shop() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.catalog(&[("search", &by_id("search")), ("pay", &by_id("pay"))]);
    sandbox.dumps(&[HOME, CHECKOUT, HOME]).run("--dump dumps --out-json saved.json").exits(0);
    sandbox
}

#[test]
fn a_selector_that_holds_nowhere_is_not_known_for_a_renamed_test() {
    let sandbox = saved_shop();
    sandbox.dumps(&[HOME]).screen("dumps/renamed.json", &without(CHECKOUT, "#pay"));
    sandbox.gate(&format!("--dump dumps {SAVED}")).is(2, "pay", "");
    sandbox.gate(&format!("--dump dumps {SAVED} --allow missing-screen")).is(2, "pay", "");
}

#[test]
fn a_missing_screen_can_be_allowed_or_left_to_another_shard() {
    let sandbox = saved_shop();
    sandbox.gate_on(&[HOME, CHECKOUT], SAVED).is(5, "", "");
    sandbox.gate_on(&[HOME, CHECKOUT], &format!("{SAVED} --allow missing-screen")).is(0, "", "");
    sandbox.gate_on(&[HOME], SAVED).is(5, "", "pay");
    sandbox.gate_on(&[HOME], &format!("{SAVED} --partial")).is(0, "", "pay");
}

#[test]
fn a_failure_on_a_screen_that_has_no_dump_is_not_fixed() {
    let sandbox = saved_shop();
    sandbox.dumps(&[HOME, CHECKOUT, &format!("{CHECKOUT}      Text #pay")]);
    sandbox.run("--dump dumps --out-json saved.json").exits(0);
    assert_eq!(sandbox.gate_on(&[HOME, CHECKOUT], SAVED).list("fixed"), "");
}

#[test]
fn a_selector_that_left_the_catalog_is_mentioned() {
    let sandbox = saved_shop();
    sandbox.catalog(&[("search", &by_id("search"))]);
    let outcome = sandbox.run(&format!("--dump dumps --strict {SAVED}")).exits(0);
    assert!(outcome.stderr.contains("left the catalog: pay"), "{outcome}");
}

#[test]
fn a_folder_is_the_same_with_a_leading_dot() {
    let sandbox = saved_shop();
    sandbox.screen("de/main.json", HOME).screen("en/main.json", CHECKOUT);
    sandbox.run("--dump de en --out-json saved.json").exits(0);
    sandbox.gate(&format!("--dump ./de ./en/ {SAVED}")).is(0, "", "");
}

#[test]
fn folders_that_give_no_dump_are_reported() {
    let sandbox = saved_shop();
    sandbox.screen("dumps/dialogs/a.json", HOME).write("empty/.gitkeep", "");
    let warnings = &sandbox.report("--dump dumps empty")["warnings"];
    assert_eq!(warnings[0], "skipped-folder: empty holds no file");
    assert!(
        warnings[1].as_str().unwrap().starts_with("skipped-folder: dumps/dialogs is a subfolder")
    );
    assert_eq!(codes(&sandbox.report("--dump dumps dumps/dialogs")), "");
    sandbox.run("--dump dumps --strict --deny skipped-folder --out-junit r.xml").exits(5);
    assert!(sandbox.read("r.xml").contains("failures=\"1\""));
}

#[test]
fn a_draft_that_a_killed_run_left_is_no_dump() {
    let sandbox = saved_shop();
    sandbox.write("dumps/.uia-selector-report-x.tmp", "{\"format\":\"uia-dump\",");
    assert_eq!(codes(&sandbox.report("--dump dumps --strict")), "");
}

#[cfg(unix)]
#[test]
fn a_pipe_in_a_folder_is_not_opened() {
    let sandbox = saved_shop();
    let made = std::process::Command::new("mkfifo").arg(sandbox.path("dumps/pipe.json")).status();
    assert!(made.unwrap().success());
    for dumps in ["dumps", "dumps/*.json"] {
        assert_eq!(codes(&sandbox.report(&format!("--dump {dumps} --strict"))), "skipped-file");
    }
}

//! `repair` with a baseline folder for the old build.

use serde_json::Value;

use super::{CHECKOUT, HOME, by_id, without};
use crate::sandbox::Sandbox;
use crate::screen::query;

/// Each repair as `id verdict new-query`.
fn repairs(sandbox: &Sandbox, outlines: &[&str]) -> Vec<String> {
    let report = sandbox.dumps(outlines).run("repair --to dumps --json").exits(0).json();
    let line = |repair: &Value| {
        let words = [&repair["selector_id"], &repair["verdict"], &repair["after"]["query"]];
        words.map(|word| word.as_str().unwrap_or("-")).join(" ")
    };
    report["repairs"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_renamed_id_goes_from_red_to_green() {
    let sandbox = Sandbox::shop(&[]);
    sandbox.gate_on(&[&CHECKOUT.replace("#pay", "#settleUp"), HOME], "").is(2, "pay", "");
    sandbox.run("repair --to dumps --write").exits(0);
    assert!(sandbox.read("uia-selectors.toml").contains("query = 'settleUp'"));
    sandbox.accept("--dump dumps");
    sandbox.gate("").is(0, "", "");
}

#[test]
fn neighbours_that_are_renamed_together_are_all_mended() {
    let renamed = CHECKOUT.replace("#address", "#ui_address").replace("#pay", "#ui_pay");
    let found = repairs(&Sandbox::shop(&[]), &[HOME, &renamed]);
    assert_eq!(found, ["address sure ui_address", "pay sure ui_pay"]);
}

#[test]
fn what_only_looks_like_a_rename_is_left_for_review() {
    let sandbox = Sandbox::shop(&[]);
    for other in [
        r#"Button #btnBuy "Buy""#,
        r#"Button #settleUp "Pay now""#,
        r#"Hyperlink #settleUp "Pay""#,
        r#"Button #settleUp .Wide "Pay""#,
        "Button #settleUp \"Pay\"\n        Button #payLater \"Pay\"",
    ] {
        let changed = CHECKOUT.replace(r#"Button #pay "Pay""#, other);
        assert_eq!(repairs(&sandbox, &[HOME, &changed]), ["pay review -"], "{other}");
    }
}

#[test]
fn other_rows_and_screens_without_a_dump_need_no_repair() {
    let sandbox = Sandbox::shop(&[("first_row", &query("//List[@AutomationId='recent']/*[1]"))]);
    assert_eq!(repairs(&sandbox, &[&without(HOME, "tea")]), [""; 0]);
}

#[test]
fn without_a_baseline_it_asks_for_the_old_build() {
    let sandbox = Sandbox::with(HOME, &[("search", &by_id("search"))]);
    assert!(sandbox.run("repair --to dump.json").exits(1).stderr.contains("missing --from"));
}

#[test]
fn diff_cannot_tell_what_became_of_another_screen() {
    let sandbox = Sandbox::new();
    sandbox.screen("old.json", HOME).screen("new.json", "Window #crash\n  Hyperlink #report");
    let said = sandbox.run("diff old.json new.json").exits(0).stdout;
    assert!(said.contains("cannot tell") && said.contains(" removed=0 "), "{said}");
}

//! Two branches that each accept something of their own.

use std::process::Command;

use super::{CHECKOUT, HOME, by_id};
use crate::sandbox::Sandbox;
use crate::screen::query;

const LIST: &str = "uia-selectors.text-tests.json";

fn git(sandbox: &Sandbox, line: &str) {
    let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.test"];
    let mut command = Command::new("git");
    command.current_dir(sandbox.path("")).args(identity).args(line.split(' '));
    let output = command.output().unwrap();
    assert!(output.status.success(), "git {line}: {}", String::from_utf8_lossy(&output.stdout));
}

fn commit(sandbox: &Sandbox) {
    git(sandbox, &format!("add uia-baseline {LIST}"));
    git(sandbox, "commit --quiet --message accept");
}

/// The line of the list of text tests at which a branch added its own.
fn place_in_list(sandbox: &Sandbox) -> Option<usize> {
    sandbox.read(LIST).lines().position(|line| line.starts_with(','))
}

#[test]
#[ignore = "needs git"]
fn branches_that_add_selectors_text_tests_and_screens_merge_cleanly() {
    let gift = by_id("gift");
    let card = by_id("cardPin");
    let help = by_id("helpTopic");
    let pay = query("//Button[@Name='Pay']");
    let address = query("//Button[@Name='Where to']");
    let ours = [("a_gift", gift.as_str()), ("a_pay", &pay), ("a_pin", &card)];
    let theirs = [("a_help", help.as_str()), ("a_place", &address)];
    let cards = "Window #cards\n  Button #back\n  Edit #giftCard\n  Edit #cardPin";
    let topics = "Window #topics\n  Button #back\n  Tree #helpTopic\n  Document #article";
    let other_day = HOME.replace("tea", "green tea");

    let sandbox = Sandbox::shop(&[]);
    git(&sandbox, "init --quiet --initial-branch main");
    commit(&sandbox);
    git(&sandbox, "checkout --quiet -b ours");
    sandbox.shop_catalog(&ours).dumps(&[&other_day, CHECKOUT, cards]).accept("--dump dumps");
    let our_place = place_in_list(&sandbox);
    commit(&sandbox);
    git(&sandbox, "checkout --quiet main");
    sandbox.shop_catalog(&theirs).dumps(&[topics, CHECKOUT, HOME]).accept("--dump dumps");
    // Once in 128 times the two draw the same place, which the manual admits.
    while place_in_list(&sandbox) == our_place {
        git(&sandbox, "reset --quiet --hard");
        git(&sandbox, "clean --quiet --force uia-baseline");
        sandbox.accept("--dump dumps");
    }
    commit(&sandbox);
    git(&sandbox, "merge --quiet --no-edit ours");

    sandbox.shop_catalog(&[ours.as_slice(), &theirs].concat());
    assert_eq!(sandbox.gate("").is(0, "", "").report["matched_count"], 13);
    sandbox.gate_on(&[HOME, CHECKOUT, cards, topics], "").is(0, "", "");
}

#[test]
fn a_selector_that_one_branch_adds_and_the_other_breaks_fails_after_the_merge() {
    let adding = Sandbox::shop(&[]);
    let before = adding.baseline();
    adding.shop_catalog(&[("gift", &by_id("gift"))]).accept("");
    let breaking = Sandbox::shop(&[]);
    breaking.dumps(&[HOME, &super::without(CHECKOUT, "#gift")]).accept("--dump dumps");

    for (name, contents) in adding.baseline() {
        if !before.contains_key(&name) {
            breaking.write(&format!("uia-baseline/{name}"), contents);
        }
    }
    breaking.shop_catalog(&[("gift", &by_id("gift"))]);
    breaking.gate("").is(2, "gift", "");
    breaking.gate("--dump dumps").is(2, "gift", "");
    breaking.accept("");
    breaking.gate("").is(0, "", "");
}

#[test]
fn a_state_that_two_branches_each_stored_is_guarded_by_both_copies() {
    let tea = [("tea", "query = \"//ListItem[@Name='Zqcanary tea']\"")];
    let other_rows = HOME.replace("tea", "milk");
    let [ours, theirs] = [HOME, &other_rows].map(|outline| {
        let sandbox = Sandbox::new();
        sandbox.project(&tea).dumps(&[outline]).accept("--dump dumps");
        sandbox
    });
    for (name, contents) in theirs.files_in("uia-baseline/screens") {
        ours.write(&format!("uia-baseline/screens/aaa{name}"), contents);
    }
    ours.gate_on(&[&other_rows], "--partial").is(2, "tea", "");
    ours.dumps(&[HOME]).accept("--dump dumps --partial");
    assert_eq!(ours.screen_count(), 1);
    assert_eq!(ours.gate("").code, 0);
}

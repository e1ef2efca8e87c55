//! Back and reload, which bring the view back as it was.

use serde_json::json;

use super::browser::Browser;
use super::{demo_page, first_run_page};

const FILTER: &str = "[one('#groups :checked').value, one('#search').value, shown()]";

/// The demo's failures, searched for one.
fn filtered() -> Browser {
    let mut browser = Browser::open(&demo_page());
    browser.click("one('input[value=failing]').parentElement");
    browser.type_text("/export");
    browser.expect(FILTER, json!(["failing", "export", ["export_button"]]));
    browser
}

#[test]
#[ignore = "needs Chromium"]
fn a_reload_keeps_the_filter_and_the_focus() {
    let mut browser = filtered();
    browser.reload();
    browser.expect(FILTER, json!(["failing", "export", ["export_button"]]));
    browser.expect("document.activeElement.id", json!("search"));
}

#[test]
#[ignore = "needs Chromium"]
fn back_from_another_page_keeps_the_filter_and_the_focus() {
    let mut browser = filtered();
    browser.go_to("other.html");
    browser.back();
    browser.expect(FILTER, json!(["failing", "export", ["export_button"]]));
    browser.expect("document.activeElement.id", json!("search"));
}

#[test]
#[ignore = "needs Chromium"]
fn back_undoes_a_link_that_dropped_the_filter_and_returns_to_each_link() {
    let mut browser = filtered();
    browser.click("one('#selector-0 a.path')");
    browser.expect("document.activeElement.role", json!("tree"));
    browser.click_box("#screen-1", 260, 120);
    browser.click("one('#screen-1 .finders a')");
    browser.expect("[shown().length, one('#search').value]", json!([11, ""]));
    browser.expect("document.activeElement === entry('new_order').firstChild", json!(true));

    browser.back();
    browser.expect(FILTER, json!(["failing", "export", ["export_button"]]));
    browser.expect("document.activeElement === one('#screen-1 .finders a')", json!(true));
    browser.back();
    browser.expect("document.activeElement === one('#selector-0 a.path')", json!(true));
    browser.expect("isInView(document.activeElement)", json!(true));
}

#[test]
#[ignore = "needs Chromium"]
fn a_reload_keeps_what_is_open_and_the_element_in_the_tree() {
    let mut browser = Browser::open(&first_run_page());
    browser.click("all('.fold > summary')[1]");
    browser.click("one('#selector-0 a.path')");
    browser.press("ArrowUp");
    let path = browser.run("path(1)");
    browser.reload();
    browser.expect("[texts('.fold .id'), path(1)]", json!([["help1", "help2"], path]));
    browser.expect(
        "[document.activeElement.role, isInView(one('#screen-1 .answer'))]",
        json!(["tree", true]),
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_link_from_outside_opens_a_folded_entry() {
    let mut browser = Browser::open(&first_run_page());
    browser.go_to("other.html");
    browser.go_to("report.html#selector-30");
    browser.expect("[entry('stock30').open, isInView(entry('stock30'))]", json!([true, true]));
}

//! The list of selectors and the table of screens.

use serde_json::json;

use super::browser::Browser;
use super::{demo_page, first_run, first_run_page, render};

#[test]
#[ignore = "needs Chromium"]
fn a_first_run_leads_with_the_fault_and_folds_the_not_seen_by_file() {
    let page = first_run_page();
    assert_eq!(page.matches("on a screen that was not captured").count(), 1);
    let mut browser = Browser::open(&page);
    browser.expect("one('h1').lastChild.data", json!("1 of 36 selectors fails"));
    browser
        .expect("texts('.lede')", json!(["32 more are not seen, which also fails a strict run."]));
    browser.expect(
        "texts('#selectors h2')",
        json!(["Probable faults 1", "Coverage", "Not seen 32", "Holding 3"]),
    );
    browser.expect("texts('.entry[open] .id')", json!(["search"]));
    browser.expect("texts('.fold > summary .place')", json!(["ui/StockPage.cs", "ui/HelpPage.cs"]));
    browser.expect("texts('.fold .id')", json!([]));
    browser.click("all('.fold > summary')[1]");
    browser.expect("texts('.fold .id')", json!(["help1", "help2"]));
}

#[test]
#[ignore = "needs Chromium"]
fn against_a_baseline_the_newly_broken_come_before_known_faults() {
    let sandbox = first_run();
    let inputs = "--dump screens --catalog uia-selectors.json --baseline accepted";
    sandbox.run(&format!("accept {inputs}")).exits(0);
    let renamed = sandbox.read("screens/customer.json").replace("btnSave", "btnSaveAll");
    let mut browser =
        Browser::open(&render(sandbox.write("screens/customer.json", renamed), inputs));
    browser.expect("one('h1').lastChild.data", json!("1 of 36 selectors is newly broken"));
    browser.expect(
        "visible('#selectors section').map((section) => section.id)",
        json!(["newly-broken", "known-faults", "changes", "coverage", "never-seen", "holding"]),
    );
    browser.expect("texts('.entry[open] .id')", json!(["save", "search"]));
    browser.expect(
        "texts('#newly-broken .offer code')",
        json!(["//Button[@AutomationId='btnSaveAll']"]),
    );
}

#[test]
#[ignore = "needs Chromium"]
fn an_entry_says_on_which_screens_it_fails_or_matches() {
    let mut browser = Browser::open(&first_run_page());
    browser.expect(
        "texts('#faults .facts div').filter((fact) => fact.startsWith('On '))",
        json!(["On all 2 screens"]),
    );
    browser.expect(
        "texts('#holding .gist')",
        json!([
            "9 matches on 2 screens, 4 to 5 on each",
            "1 match on each of 2 screens",
            "1 match, on customer"
        ]),
    );
}

#[test]
#[ignore = "needs Chromium"]
fn the_line_to_edit_heads_an_entry_and_can_be_copied() {
    let mut browser = Browser::open(&first_run_page());
    let line = "one('#selector-0 .body b')";
    browser.expect(
        &format!("[{line}.textContent, isInView({line})]"),
        json!(["OrdersPage.cs:7", true]),
    );
    browser.expect(&format!("getComputedStyle({line}).fontWeight"), json!("700"));
    browser.click("one('#selector-0 .where .copy')");
    browser.expect("navigator.clipboard.readText()", json!("ui/OrdersPage.cs:7"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_table_of_screens_fits_or_says_that_it_scrolls() {
    let sandbox = first_run();
    for number in 1..=4 {
        sandbox.copy(
            "demo/screens/orders.json",
            &format!("screens/orders-after-a-long-search-{number}.json"),
        );
    }
    let mut browser =
        Browser::open(&render(&sandbox, "--dump screens --catalog uia-selectors.json"));
    let scrolls =
        "[one('.scroller').scrollWidth > one('.scroller').clientWidth, texts('#sideways')]";
    browser.expect(scrolls, json!([false, []]));
    browser.expect("texts('tbody th')", json!(["search", "buttons", "navigation", "save"]));
    browser.resize(400, 700);
    browser.expect(scrolls, json!([true, ["The table scrolls sideways, over 6 screens →"]]));
    browser.expect("document.documentElement.scrollWidth <= innerWidth", json!(true));
}

#[test]
#[ignore = "needs Chromium"]
fn filter_and_search_narrow_the_list() {
    let mut browser = Browser::open(&demo_page());
    browser
        .expect("shown().slice(0, 3)", json!(["export_button", "payment_terms", "billing_city"]));
    browser.click("one('input[value=excused]').parentElement");
    browser.expect("shown()", json!(["search_hint", "print_button"]));
    browser.expect("texts('#selectors h2')", json!(["Waived or known 2"]));
    browser.type_text("/BTNPRINT engine");
    browser.expect("[shown(), texts('tbody th')]", json!([["print_button"], ["print_button"]]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_search_opens_folds_and_slash_selects_the_old_search() {
    let mut browser = Browser::open(&first_run_page());
    browser.type_text("/help2");
    browser.expect("texts('.entry .id')", json!(["help2"]));
    browser.click("one('h1')");
    browser.type_text("/stock30");
    browser.expect("[one('#search').value, texts('.entry .id')]", json!(["stock30", ["stock30"]]));
    browser.click("one('h1')");
    browser.type_text("/ ");
    browser.expect("[shown().length, all('.fold[open]').length]", json!([36, 0]));
}

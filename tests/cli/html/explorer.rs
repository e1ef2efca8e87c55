//! A screen's wireframe and tree, and what they answer.

use serde_json::{Value, json};

use super::browser::Browser;
use super::{buttons, demo_page, long_list, render};
use crate::sandbox::Sandbox;

const AWKWARD_IDS: [&str; 6] =
    ["</script>", "|", "</template><img src=x>", "<!--<script>", "\"'&amp;", "__proto__"];

#[test]
#[ignore = "needs Chromium"]
fn the_tree_follows_links_keys_and_the_wireframe() {
    let mut browser = Browser::open(&demo_page());
    browser.click("one('#selector-0 a.path')");
    browser.expect(
        "[path(1), one('#screen-1 .cursor').getAttribute('d')]",
        json!(["root/2/1/1", "M328 106h110v32h-110z"]),
    );
    for (key, path) in [("ArrowDown", "root/2/1/2"), ("ArrowLeft", "root/2/1"), ("Home", "root")] {
        browser.press(key);
        browser.expect("path(1)", json!(path));
    }
    browser.click_box("#screen-1", 920, 560);
    browser.expect("path(1)", json!("root/2/3"));
    browser.click("one('#screen-1 input')");
    browser.type_text("navstock");
    browser.press("Enter");
    browser.expect("path(1)", json!("root/1/2"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_box_lists_its_selectors_and_offers_one_to_copy() {
    let mut browser = Browser::open(&demo_page());
    let lines = "texts('#screen-1 .answer p').slice(1)";
    browser.click_box("#selector-0", 380, 120);
    browser.expect(
        lines,
        json!([
            "Found by none of your selectors",
            "Near miss of ✕export_button",
            "For winappdriver //Button[@AutomationId='btnExportCsv']",
        ]),
    );
    browser.click("one('#screen-1 .copy')");
    browser
        .expect("navigator.clipboard.readText()", json!("//Button[@AutomationId='btnExportCsv']"));

    // As on a page that a CI server sends over plain HTTP.
    browser.run("navigator.clipboard.writeText = undefined");
    browser.click_box("#screen-1", 260, 120);
    browser.expect(&format!("{lines}[0]"), json!("Found by ✓new_order"));
    browser.click("one('#screen-1 .copy')");
    browser
        .expect("navigator.clipboard.readText()", json!("//Button[@AutomationId='btnNewOrder']"));

    browser.click_box("#screen-1", 850, 120);
    browser.expect(&format!("{lines}[0]"), json!("May be found by –search_hint"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_click_on_a_caption_means_its_button_unless_a_selector_finds_the_caption() {
    let caption = json!({"control_type": "Text", "bounds": [30, 30, 40, 20]});
    let button =
        json!({"control_type": "Button", "bounds": [10, 10, 80, 60], "children": [caption]});
    let window =
        json!({"control_type": "Window", "bounds": [0, 0, 200, 100], "children": [button]});
    let sandbox = Sandbox::new();
    sandbox.write("dump.json", window.to_string());
    for (query, path) in [("//Button", "root/0"), ("//Text", "root/0/0")] {
        sandbox
            .write("c.toml", format!("version = 1\n[[selector]]\nid = 'a'\nquery = '{query}'\n"));
        let mut browser = Browser::open(&render(&sandbox, "--dump dump.json --catalog c.toml"));
        browser.click_box("#screen-0", 50, 40);
        browser.expect("[path(0), texts('.finders a')]", json!([path, ["✓a"]]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_answer_is_in_view_in_a_narrow_window() {
    let mut browser = Browser::open(&demo_page());
    let answer = "[path(1), isInView(one('#screen-1 .answer'))]";
    for (width, height) in [(380, 640), (700, 360)] {
        browser.resize(width, height);
        browser.click("one('#selector-0 a.path')");
        browser.expect(answer, json!(["root/2/1/1", true]));
        browser.click_box("#screen-1", 260, 120);
        browser.expect(answer, json!(["root/2/1/0", true]));
        browser.expect("document.documentElement.scrollWidth <= innerWidth", json!(true));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn an_answer_says_what_it_leaves_out() {
    let selector =
        |number: usize| json!({"id": format!("s{number}"), "query": "//Button", "expect": "some"});
    let catalog = json!({"version": 1, "selector": (0..12).map(selector).collect::<Value>()});
    let children = vec![json!({"control_type": "Button"}); 50_001];
    let sandbox = Sandbox::new();
    sandbox.write("dump.json", json!({"control_type": "Window", "children": children}).to_string());
    sandbox.write("c.json", catalog.to_string());
    let mut browser = Browser::open(&render(&sandbox, "--dump dump.json --catalog c.json"));
    browser.click("one('#selector-0 summary')");
    browser.click("one('#selector-0 a.path')");
    browser.expect(
        "[all('.finders a').length, one('.finders').lastChild.data]",
        json!([10, "and 2 more that do or may"]),
    );
    browser.expect("texts('.advice')", json!(["No stable selector: ask for an AutomationId"]));
    browser.press("Home");
    browser.expect("one('.advice').textContent.includes('at most 50,000 elements')", json!(true));
}

#[test]
#[ignore = "needs Chromium"]
fn a_long_list_is_folded() {
    let mut browser = Browser::open(&long_list(5_000));
    browser.click("one('#selector-0 summary')");
    browser.click("one('a.path')");
    browser.expect("[path(0), all('.row').length]", json!(["root/4999", 1 + 50 + 100]));
}

#[test]
#[ignore = "needs Chromium"]
fn awkward_ids_stay_text() {
    let mut browser = Browser::open(&buttons(&AWKWARD_IDS, &AWKWARD_IDS));
    browser.expect("shown()", json!(AWKWARD_IDS));
    for (row, id) in (1..).zip(AWKWARD_IDS) {
        browser.click(&format!("all('.row')[{row}].firstChild"));
        let answer = "[one('.answer code').textContent, one('.finders a').lastChild.data]";
        browser.expect(answer, json!([id, id]));
    }
    browser.expect("[document.scripts.length, document.images.length]", json!([1, 0]));
    browser.type_text("/|");
    browser.expect("shown()", json!(["|"]));
}

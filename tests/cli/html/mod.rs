//! The HTML report: here as a file, and in the modules below in a headless browser.

mod browser;
mod explorer;
mod history;
mod list;

use serde_json::{Value, json};

use crate::outputs::demo;
use crate::sandbox::{CANARY, Sandbox};

fn render(sandbox: &Sandbox, args: &str) -> String {
    sandbox.run(&format!("{args} --out-html report.html")).exits(0);
    let page = sandbox.read("report.html");
    assert!(!page.contains(CANARY), "visible text leaked");
    page
}

/// A window of buttons with these ids, and a selector of the same name for each that is `wanted`.
fn buttons(ids: &[&str], wanted: &[&str]) -> String {
    let button = |id| json!({"control_type": "Button", "automation_id": id, "name": CANARY});
    let selector = |id| json!({"id": id, "required": {"automation_id": id}});
    let children: Value = ids.iter().map(button).collect();
    let catalog = json!({"version": 1, "selector": wanted.iter().map(selector).collect::<Value>()});
    let sandbox = Sandbox::new();
    sandbox.write("dump.json", json!({"control_type": "Window", "children": children}).to_string());
    render(sandbox.write("c.json", catalog.to_string()), "--dump dump.json --catalog c.json")
}

fn long_list(length: usize) -> String {
    let ids: Vec<String> = (0..length).map(|number| format!("row{number}")).collect();
    let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
    buttons(&ids, &ids[length - 1..])
}

fn demo_page() -> String {
    render(&demo(), "--dump screens --baseline baseline.json")
}

/// A first run of a suite of which little is captured. Its one real fault comes last in the catalog.
fn first_run() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut selectors = Vec::new();
    for (page, count) in [("Help", 2), ("Stock", 30)] {
        for line in 1..=count {
            let id = format!("{}{line}", page.to_lowercase());
            let query = format!("//Slider[@AutomationId='{id}']");
            let source = format!("ui/{page}Page.cs:{line}");
            selectors.push(json!({"id": id, "query": query, "source": source}));
        }
    }
    for (id, query) in [
        ("navigation", "//*[@AutomationId='navigation']"),
        ("save", "//*[@AutomationId='btnSave']"),
        ("search", "//*[@AutomationId='TXTSEARCH']"),
    ] {
        selectors.push(json!({"id": id, "query": query, "source": "ui/OrdersPage.cs:7"}));
    }
    selectors.insert(0, json!({"id": "buttons", "query": "//Button", "expect": "some"}));
    sandbox.write("uia-selectors.json", json!({"version": 1, "selector": selectors}).to_string());
    sandbox.copy("demo/screens", "screens");
    sandbox
}

fn first_run_page() -> String {
    render(&first_run(), "--dump screens --catalog uia-selectors.json")
}

fn between<'a>(page: &'a str, start: &str, end: &str) -> &'a str {
    page.split_once(start).unwrap().1.split_once(end).unwrap().0
}

#[test]
fn the_page_refers_to_nothing_outside_itself() {
    let page = demo_page();
    assert!(page.contains("content=\"default-src 'none';"));
    assert_eq!(page.matches("href=\"").count(), page.matches("href=\"#").count());
    for outward in ["src=", "url(", "@import", "://"] {
        assert!(!page.contains(outward), "{outward}");
    }
}

#[test]
fn the_diagnosis_and_the_wireframe_need_no_script() {
    let page = demo_page();
    assert!(between(&page, "id=\"changes\"", "</section>").contains("3 newly broken"));
    let first = between(&page, "id=\"selector-0\"", "</details>");
    insta::assert_snapshot!(first.replace("><", ">\n<"));
}

#[test]
fn the_outline_is_bounded_and_keeps_what_is_marked() {
    let page = long_list(2_000);
    let outline = between(&page, "<pre class=\"outline\"", "</pre>");
    assert_eq!(outline.lines().count(), 501);
    assert!(outline.contains("1999 Button row1999") && outline.contains("1501 more"));
}

#[test]
fn a_dump_without_bounds_gets_a_note() {
    let page = buttons(&["ok"], &["ok"]);
    assert!(page.contains("records no bounds") && !page.contains("<svg class=\"wireframe\""));
}

#[test]
fn marks_stay_inside_the_frame_whatever_the_bounds() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut element = |children: Vec<Value>| {
        let values = [-268_000_000, -32_000, -1, 0, 1, 2, 40, 40, 900, 900, 268_000_000, i32::MAX];
        let bounds = [(); 4].map(|()| random.choice(values));
        json!({"control_type": "Button", "name": CANARY, "bounds": bounds, "children": children})
    };
    let numbers = |text: &str| -> Vec<i64> {
        text.split([' ', 'h', 'v']).take(4).map(|number| number.parse().unwrap()).collect()
    };
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", "version = 1\n[[selector]]\nid = 'a'\nquery = '//Button'\n");
    let mut marks = 0;
    for _ in 0..30 {
        let children = (0..8).map(|_| element(Vec::new())).collect();
        sandbox.write("dump.json", element(children).to_string());
        let page = render(&sandbox, "--dump dump.json --catalog c.toml");
        for mark in page.split("class=\"mark rival\" d=\"M").skip(1).map(numbers) {
            let frame = numbers(between(&page, "viewBox=\"", "\""));
            let end = |shape: &[i64], axis: usize| shape[axis] + shape[axis + 2];
            let fits = |axis| mark[axis] >= frame[axis] && end(&mark, axis) <= end(&frame, axis);
            assert!(fits(0) && fits(1), "{mark:?} is outside {frame:?}");
            marks += 1;
        }
    }
    assert!(marks > 30);
}

#[test]
fn a_desktop_is_cropped_to_its_windows() {
    let sandbox = Sandbox::new();
    for (class, frame) in [("#32769", "50 60 300 200"), ("Shell", "0 0 1920 1080")] {
        let window = json!({"control_type": "Window", "bounds": [50, 60, 300, 200]});
        let root = json!({"control_type": "Pane", "class_name": class, "bounds": [0, 0, 1920, 1080], "children": [window]});
        let page = render(sandbox.write("dump.json", root.to_string()), "--dump dump.json");
        assert_eq!(between(&page, "viewBox=\"", "\""), frame);
    }
}

#[test]
fn the_tree_passes_the_gate() {
    assert!(buttons(&["ok", &format!("row_{CANARY}")], &["ok"]).contains("&lt;hidden:12&gt;"));
    let sandbox = demo();
    assert!(render(&sandbox, "--dump screens").contains("chkNewsletter"));
    assert!(!render(&sandbox, "--dump screens --reveal catalog").contains("chkNewsletter"));
}

#[test]
fn a_run_on_the_source_alone_sets_apart_what_it_cannot_tell() {
    let sandbox = demo();
    let selectors = json!([
        {"id": "declared", "using": "accessibility id", "query": "btnNewOrder"},
        {"id": "untold", "query": "//Button"},
    ]);
    sandbox.write("c.json", json!({"version": 1, "selector": selectors}).to_string());
    let page = render(&sandbox, "--app app --catalog c.json");
    assert!(between(&page, "id=\"source-cannot-tell\"", "</section>").contains(">untold<"));
    assert!(between(&page, "id=\"holding\"", "</section>").contains(">declared<"));
}

#[test]
fn the_selectors_on_offer_are_those_of_suggest_in_the_suites_dialect() {
    let sandbox = demo();
    for (dialect, query, reveal) in [
        ("winappdriver", "//Button", "identifiers"),
        ("winappdriver", "//*[@AutomationId='btnSave']", "catalog"),
        ("pywinauto", "child_window(auto_id='btnSave')", "identifiers"),
    ] {
        let selectors = json!([{"id": "a", "dialect": dialect, "query": query}]);
        sandbox.write("c.json", json!({"version": 1, "selector": selectors}).to_string());
        let shared = format!("--catalog c.json --reveal {reveal}");
        let page = render(&sandbox, &format!("--dump screens/customer.json {shared}"));
        let records = between(&page, "<template>", "</template>").replace("&quot;", "\"");
        let offers: Vec<&str> =
            records.lines().map(|line| line.split('\t').nth(7).unwrap_or_default()).collect();

        let tree = sandbox.run("tree screens/customer.json --json").json();
        let mut command =
            format!("suggest screens/customer.json --json --dialect {dialect} {shared}");
        for element in tree["elements"].as_array().unwrap() {
            command += &format!(" --path {}", element["path"].as_str().unwrap());
        }
        let report = sandbox.run(&command).json();
        let suggestions = report["suggestions"].as_array().unwrap().iter();
        let suggested: Vec<&str> =
            suggestions.map(|one| one["query"].as_str().unwrap_or_default()).collect();
        assert_eq!(offers, suggested);
        assert!(offers.iter().any(|offer| offer.contains("btnSave")), "{offers:?}");
    }
}

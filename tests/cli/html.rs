//! The HTML report: as a file, and in a headless browser.

use std::process::Command;

use serde_json::{Value, json};

use crate::outputs::demo;
use crate::sandbox::{CANARY, Sandbox};

const AWKWARD_IDS: [&str; 6] =
    ["</script>", "|", "</template><img src=x>", "<!--<script>", "\"'&amp;", "__proto__"];

/// Available to each test's script. `same` throws, and the page then carries the message.
const HELPERS: &str = r#"
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const same = (a, b) => { if (JSON.stringify(a) !== JSON.stringify(b)) throw Error(`${a} is not ${b}`); };
const shown = () => all(".entry:not([hidden]) .id").map((id) => id.textContent);
const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
const type = (text) => { one("input#search").value = text; one("input#search").dispatchEvent(new Event("input")); };
const path = () => document.activeElement.closest(".screen").querySelector("output").value.split(" ")[0];
"#;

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

fn between<'a>(page: &'a str, start: &str, end: &str) -> &'a str {
    page.split_once(start).unwrap().1.split_once(end).unwrap().0
}

/// Chromium refuses to run as root with its sandbox on.
fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n")
}

#[track_caller]
fn in_browser(page: &str, script: &str) {
    let sandbox = Sandbox::new();
    let result = "document.body.dataset.result";
    let test =
        format!("{HELPERS} try {{ {script}; {result} = 'PASS' }} catch (e) {{ {result} = e }}");
    let output = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"])
        .args(["--disable-quic", "--disable-component-update", "--disable-sync", "--dump-dom"])
        .args(is_root().then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", sandbox.path("profile").display()))
        .arg(sandbox.write("test.html", format!("{page}<script>{test}</script>")).path("test.html"))
        .output()
        .expect("chromium is on the PATH");
    assert_eq!(between(&String::from_utf8_lossy(&output.stdout), "data-result=\"", "\""), "PASS");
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
#[ignore = "needs Chromium"]
fn filter_and_search_narrow_the_list() {
    let script = r##"
        same(shown().slice(0, 3), ["export_button", "payment_terms", "billing_city"]);
        one("input[value=accepted]").click();
        same(shown(), ["search_hint", "print_button"]);
        press("/");
        same(document.activeElement.id, "search");
        type("BTNPRINT engine");
        same(shown(), ["print_button"]);
        same(all("#by-screen tbody tr:not([hidden])").length, 1);
        all("#changes a").at(-1).click();
        same([shown().length, one(":target .id").textContent, one(":target").open], [11, "save_customer", true]);
    "##;
    in_browser(&demo_page(), script);
}

#[test]
#[ignore = "needs Chromium"]
fn the_tree_follows_links_keys_and_the_wireframe() {
    let script = r##"
        one("#selector-0 a.path").click();
        same([path(), one("#screen-1 .cursor").getAttribute("d")], ["root/2/1/1", "M328 106h110v32h-110z"]);
        for (const [key, expected] of [["ArrowDown", "root/2/1/2"], ["ArrowLeft", "root/2/1"], ["Home", "root"]]) {
            press(key);
            same(path(), expected);
        }
        const drawing = one("#screen-1 .wireframe");
        const {x, y} = new DOMPoint(920, 560).matrixTransform(drawing.getScreenCTM());
        drawing.dispatchEvent(new MouseEvent("click", {clientX: x, clientY: y}));
        same(path(), "root/2/3");
        one("#screen-1 input").focus();
        document.activeElement.value = "navstock";
        press("Enter");
        same(path(), "root/1/2");
    "##;
    in_browser(&demo_page(), script);
}

#[test]
#[ignore = "needs Chromium"]
fn a_long_list_is_folded() {
    let script = r#"
        one("a.path").click();
        same([path(), all(".row").length], ["root/4999", 1 + 50 + 100]);
    "#;
    in_browser(&long_list(5_000), script);
}

#[test]
#[ignore = "needs Chromium"]
fn awkward_ids_stay_text() {
    let ids = json!(AWKWARD_IDS).to_string().replace('<', "\\u003c");
    let script = format!(
        r#"const ids = {ids};
        same(shown().sort(), [...ids].sort());
        one("a.path").click();
        same(all(".row").slice(1).map((row, index) => row.textContent.includes(ids[index])), ids.map(() => true));
        same([document.scripts.length, document.images.length], [2, 0]);
        type("|");
        same(shown(), ["|"]);"#
    );
    in_browser(&buttons(&AWKWARD_IDS, &AWKWARD_IDS), &script);
}

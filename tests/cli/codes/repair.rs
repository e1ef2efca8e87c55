//! The reasons for which `repair` leaves a selector for review.

use super::{CUT_OFF, Produced, by_id, texts_at};
use crate::app::page;
use crate::sandbox::Sandbox;
use crate::screen::query;

const OLD: &str = r#"
    Window #main
      Pane #tools
        Button #btnSave "Zqcanary save"
        Button #btnFax "Zqcanary send by fax"
      Pane #page
"#;

fn renamed(id: &str) -> String {
    OLD.replace("btnSave", id)
}

/// `OLD` with one more line under `page`.
fn with_on_page(line: &str) -> String {
    format!("{OLD}        {line}")
}

/// One screen, which was `OLD` and is now `new`.
fn upgrade(new: &str, selector: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.screen("old/a.json", OLD).screen("new/a.json", new).catalog(&[("first", selector)]);
    sandbox
}

fn reasons(sandbox: &Sandbox, flags: &str) -> Vec<String> {
    let report = sandbox.run(&format!("repair --from old --to new --json {flags}")).exits(0).json();
    texts_at(&report["repairs"], "/reason/code")
}

#[test]
fn each_documented_reason_is_produced() {
    let save = by_id("btnSave");
    let without_save = OLD.replace("Button #btnSave \"Zqcanary save\"", "");
    let cases = [
        ("removed", without_save.clone(), save.clone()),
        ("unsure-pair", OLD.replace("Fax", "Mail").replace("fax", "mail"), by_id("btnFax")),
        ("appeared", with_on_page("Slider"), query("//Slider") + "; expect = 'none'"),
        ("no-stable-edit", renamed("918734"), save.clone()),
        (
            "unknown-start",
            with_on_page("Button #store \"Zqcanary keep the draft\"").replace("btnSave", "store"),
            query("//Button[@AutomationId='btnSave']") + "; scope = 'unknown'",
        ),
    ];
    let mut produced = Produced::default();
    for (code, new, selector) in cases {
        produced.expect(code, &reasons(&upgrade(&new, &selector), ""));
    }

    let sandbox = upgrade(&renamed("store"), &by_id("${which}"));
    produced.expect("variable", &reasons(&sandbox, "--var which=btnSave"));

    let buttons = "Window #main\n Button .Primary \"Save\"\n Button .Plain \"Print\"";
    let classes_swapped = "Window #main\n Button .Plain \"Save\"\n Button .Primary \"Print\"";
    let sandbox = upgrade(classes_swapped, &query("//Button[@ClassName='Primary']"));
    sandbox.screen("old/a.json", buttons);
    produced.expect("traded", &reasons(&sandbox, ""));

    let sandbox = upgrade(OLD, &save);
    sandbox.write("new/a.json", CUT_OFF);
    produced.expect("undecidable", &reasons(&sandbox, ""));

    let sandbox = upgrade(&without_save, &save);
    sandbox.catalog(&[("outer", &save), ("inner", "query = '*'; within = 'outer'")]);
    produced.expect("scope", &reasons(&sandbox, ""));

    let sandbox = upgrade(&renamed("store"), &save);
    sandbox.screen("old/b.json", OLD);
    produced.expect("missing-screen", &reasons(&sandbox, ""));
    sandbox.screen("new/b.json", OLD);
    produced.expect("other-screens", &reasons(&sandbox, ""));

    for (code, now) in [("no-new-id", ""), ("unsure-rename", "<Button x:Name='btnOther'/>")] {
        let sandbox = Sandbox::with(OLD, &[("save", &save)]);
        sandbox.write("app/A.xaml", page("<Button x:Name='btnSave'/>")).run("accept --app app");
        let report = sandbox.write("app/A.xaml", page(now)).run("repair --app app --json").json();
        produced.expect(code, &texts_at(&report["repairs"], "/reason/code"));
    }

    expect_each_refusal_to_edit_code(&mut produced);
    produced.assert_equals_tables_of("repair.md");
}

fn expect_each_refusal_to_edit_code(produced: &mut Produced) {
    let new = renamed("btnSaveAll").replace("Zqcanary send by fax", "Zqcanary send a fax");
    let imported = "using = 'accessibility id'; query = 'btnSave'; source = 'gone/t.py:1'";
    for (code, search) in [
        ("built-from-parts", "d.find_element('accessibility id', 'btn' + 'Save')"),
        ("shared", "i = 'btnSave'\nassert d.find_element('accessibility id', i).text == i"),
        ("other-strategy", "d.find_element('name', 'Zqcanary send by fax')"),
        ("unspellable", r#"d.find_element('xpath', r'//*[@Name="Zqcanary send by fax"]')"#),
        ("not-in-the-code", "d.find_element('accessibility id', 'tools')"),
    ] {
        let sandbox = upgrade(&new, imported);
        if code != "not-in-the-code" {
            sandbox.write("uia-selectors.toml", "version = 1");
        }
        let start =
            "from appium import webdriver\nd = webdriver.Remote(u, {'platformName': 'Windows'})";
        sandbox.write("ui/t.py", format!("{start}\n{search}"));
        let report = sandbox.run("repair --from old --to new --tests ui --json").exits(0).json();
        let declined = report["repairs"][0]["declined"]["code"].as_str().unwrap_or_default();
        produced.expect(code, &[declined.to_owned()]);
    }
}

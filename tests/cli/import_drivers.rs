//! `import` writes what the driver is really asked: no test is dropped, and no error is added or hidden.

use serde_json::{Value, json};

use crate::import_cases::{assert_gives, assert_listed, import};
use crate::sandbox::Sandbox;

const WINDOW: &str = r#"{"control_type": "Window", "name": "Till", "children": [
    {"control_type": "Pane", "automation_id": "pane", "children": [
        {"control_type": "Button", "automation_id": "pay-now", "name": "Pay now"}]}]}"#;

/// The one entry of a C# project, and what a check of it prints.
fn selenium(server: &str, packages: &str, by: &str) -> (Value, String) {
    let sandbox = Sandbox::new();
    let code = format!(
        "class A {{ void T(WindowsDriver d) {{ o.AutomationName = \"{server}\"; var pay = d.FindElement({by}); }} }}"
    );
    sandbox.write("ui/pages/A.cs", code).write("d.json", WINDOW).write(".git/HEAD", "");
    sandbox.write("ui/Ui.csproj", format!("<Project><ItemGroup>{packages}</ItemGroup></Project>"));
    sandbox.run("import ui --out c.json").exits(0);
    let entry = sandbox.read_json("c.json")["selector"][0].take();
    (entry, sandbox.run("--tests ui --dump d.json --strict").to_string())
}

#[test]
fn the_version_of_selenium_decides_what_by_sends() {
    let three = r#"<PackageReference Include="Appium.WebDriver" Version="4.4.5" /><!-- <PackageReference Include="Selenium.WebDriver" Version="4.1.0" /> -->"#;
    let four = r#"<PackageReference Include="Appium.WebDriver"><Version>5.0.0</Version></PackageReference>"#;
    let name = r#"By.Name("Pay now")"#;
    for (server, packages, by, query, says) in [
        ("FlaUI", "", r#"By.Id("pay-now")"#, r"#pay\-now", "exit 0"),
        ("FlaUI", four, name, "Pay now", "exit 0"),
        ("FlaUI", four, r#"By.Name("1st")"#, r#"*[name ="\31 st"]"#, "exit 2"),
        ("NovaWindows", four, name, r#"*[name ="Pay\ now"]"#, "exit 2"),
        ("NovaWindows", three, name, "Pay now", "exit 0"),
        ("NovaWindows", "", name, "Pay now", "no project file gives Selenium's version"),
        ("Windows", four, name, "Pay now", "which WinAppDriver refuses"),
        ("novawindows2", three, name, "Pay now", "NovaWindows2 has rules of its own"),
    ] {
        let (entry, checked) = selenium(server, packages, by);
        assert!(
            entry["query"] == query && checked.contains(says),
            "{server} {by}\n{entry}\n{checked}"
        );
    }
    for (packages, by) in [(three, name), (four, r#"MobileBy.Name("Pay now")"#)] {
        assert!(!selenium("Windows", packages, by).1.contains("Selenium"));
    }
}

#[test]
fn a_condition_or_a_keyword_in_a_variable_is_never_dropped() {
    assert_listed(
        "skipped",
        &[
            ("cs", r#"w.FindFirstDescendant(isButton.And(cf.ByName("a")));"#),
            ("cs", r#"w.FindFirstDescendant(cf => cf.ByName("a").And(Extra()));"#),
            ("cs", r#"w.FindFirstDescendant(cf => cf.ByName("a", flags));"#),
            ("cs", r#"w.FindFirst(Scope(), cf.ByName("a"));"#),
            ("cs", r#"w.FindAll(TreeScope.Element | TreeScope.Children, wanted);"#),
            ("cs", r#"w.FindAllChildren().Where(e => e.Name == "a").Single();"#),
            ("py", "import pywinauto\napp.window(title='a', top_level_only=flag)"),
            ("py", "dlg.child_window(title='a', **criteria)"),
        ],
    );
    let (entries, stderr) =
        import("cs", r#"w.FindAllChildren("a").Where(e => e.IsEnabled).Single();"#);
    assert_eq!(entries[0]["expect"], "some");
    assert!(stderr.contains("skipped: it tests elements with a callback"), "{stderr}");

    for (extension, code, query) in [
        (
            "cs",
            r#"var f = PropertyConditionFlags.IgnoreCase; w.FindFirstChild(cf.ByName("a", f));"#,
            r#"FindFirstChild(cf => cf.ByName("a", PropertyConditionFlags.IgnoreCase))"#,
        ),
        (
            "cs",
            "w.FindAt(TreeScope.Children, 1, cf.VerticalScrollBar());",
            "FindAt(TreeScope.Children, 1, cf => cf.VerticalScrollBar())",
        ),
        (
            "py",
            "import pywinauto\nflag = None\napp.window(title='a', top_level_only=flag)",
            r#"window(title="a", top_level_only=None)"#,
        ),
    ] {
        assert_gives(&[query], &[(extension, code)]);
    }
}

#[test]
fn a_chain_is_an_error_only_where_pywinauto_raises_one() {
    let pay = "child_window(auto_id='pay-now')";
    let pane = "pane = till.window(title='Till').child_window(auto_id='pane', control_type='Pane')";
    for (code, raises) in [
        (format!("{pane}\npane.wait('ready')\npane.{pay}"), false),
        (format!("{pane}.wait('ready')\npane.children(title='Pay now')"), false),
        (format!("def test(app):\n  app.{pay}"), false),
        ("till.windows(title='Till')[0].descendants(title='Pay now')".to_owned(), false),
        (format!("{pane}.wait('ready')\npane.{pay}"), true),
        (format!("{pane}.wrapper_object().{pay}"), true),
        (
            format!(
                "pane = till.window(title='Till').children(control_type='Pane')[0]\npane.{pay}"
            ),
            true,
        ),
        (format!("{pane}\npane['Pay now'].click()"), true),
        (format!("till.{pay}"), true),
    ] {
        let sandbox = Sandbox::new();
        let script =
            format!("from pywinauto import Application\ntill = Application().connect()\n{code}\n");
        let outcome = sandbox
            .write("a.py", script)
            .write("d.json", WINDOW)
            .run("--tests a.py --dump d.json --strict");
        assert_eq!(
            json!([outcome.code, outcome.stderr.contains("not checked")]),
            json!([if raises { 2 } else { 0 }, false]),
            "{code}\n{outcome}"
        );
    }
}

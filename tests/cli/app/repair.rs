//! `repair --app`: a rename in the app's source, carried into the selectors.

use serde_json::Value;

use super::{by_id, page, project};
use crate::screen::query;

/// The repair of `btnPay`, once the middle one of three controls has changed.
fn repair(before: &str, after: &str) -> Value {
    let [before, after] = [before, after].map(|middle| {
        page(&format!("<Button x:Name=\"btnBack\"/>\n{middle}\n<Button x:Name=\"btnHelp\"/>"))
    });
    let sandbox = project(&[("Till.xaml", &before)], &["btnPay"]);
    sandbox.run("accept --app app").exits(0);
    sandbox.write("app/Till.xaml", after);
    sandbox.run("repair --app app --json").exits(0).json()["repairs"][0].take()
}

#[test]
fn a_rename_is_sure_if_the_control_is_known_again() {
    for rest in [r#"Click="OnPay""#, r#"Command="{Binding Pay}""#, r#"Content="Zqcanary""#] {
        let [before, after] =
            ["btnPay", "btnSettle"].map(|id| format!("<Button x:Name='{id}' {rest}/>"));
        assert_eq!(repair(&before, &after)["after"]["query"], "btnSettle", "{rest}");
    }
}

#[test]
fn any_other_change_is_left_for_review() {
    let pay = r#"<Button x:Name="btnPay" Content="Zqcanary"/>"#;
    let with_handler = r#"<Button x:Name="btnPay" Content="Zqcanary" Click="OnPay"/>"#;
    for (before, after, reason) in [
        (pay, "", "no-new-id"),
        (pay, r#"<Button x:Name="btnWipe" Content="Zqcanary" Click="OnWipe"/>"#, "unsure-rename"),
        (with_handler, r#"<MenuItem x:Name="miPay" Click="OnPay"/>"#, "unsure-rename"),
        (pay, r#"<TextBox x:Name="txtSum" Text="Zqcanary"/>"#, "no-new-id"),
        (pay, r#"<Button x:Name="btnVoid" Content="Zqcanary 2"/>"#, "unsure-rename"),
        (
            with_handler,
            r#"<Button x:Name="btnVoid" Content="Zqcanary" Click="OnVoid"/>"#,
            "unsure-rename",
        ),
        (
            with_handler,
            r#"<Button AutomationProperties.AutomationId="btnHelp" Click="OnPay"/>"#,
            "unsure-rename",
        ),
        (
            with_handler,
            r#"<Button x:Name="Zqcanary" Content="Zqcanary" Click="OnPay"/>"#,
            "no-stable-edit",
        ),
    ] {
        assert_eq!(repair(before, after)["reason"]["code"], reason, "{after}");
    }
}

#[test]
fn a_red_gate_goes_green_with_no_dump() {
    let designer = r#"class Till { void InitializeComponent() {
        this.btnPay = new Button(); this.btnPay.Name = "btnPay";
        this.btnPay.Click += new System.EventHandler(this.button1_Click); } }"#;
    let test = r#"class T { WindowsDriver<WindowsElement> s;
        object Pay => s.FindElementByXPath("//Button[@AutomationId='btnPay']"); }"#;
    let sandbox = project(&[("Till.Designer.cs", designer)], &[]);
    sandbox
        .write("ui/T.cs", test)
        .write("uia-selectors.toml", "[project]\napp = 'app'\ntests = 'ui'\n");
    sandbox.run("accept").exits(0);
    sandbox.write("app/Till.Designer.cs", designer.replace("btnPay", "btnSettle"));
    sandbox.run("--strict").exits(2);

    sandbox.run("repair --write-code").exits(0);
    assert_eq!(sandbox.read("ui/T.cs"), test.replace("btnPay", "btnSettle"));
    sandbox.run("--strict").exits(0);
}

#[test]
fn an_overridden_name_is_mended_in_each_kind_of_entry() {
    let markup = page(
        r#"<Grid x:Name="Outer" AutomationProperties.AutomationId="till">
        <Button x:Name="Inner" AutomationProperties.AutomationId="btnPay"/></Grid>"#,
    );
    let sandbox = project(&[("Till.xaml", &markup)], &[]);
    sandbox.catalog(&[
        ("a", &by_id("Inner")),
        ("b", &query("//*[@AutomationId='Outer']/*[@AutomationId='Inner']")),
        ("c", "required = { automation_id = 'Inner', control_type = 'Button' }"),
        ("d", "dialect = 'pywinauto'; query = 'child_window(auto_id=\"Inner\")'"),
    ]);
    let before = sandbox.read("uia-selectors.toml");
    sandbox.run("repair --app app --write").exits(0);
    let wanted = before.replace("Inner", "btnPay").replace("Outer", "till");
    assert_eq!(sandbox.read("uia-selectors.toml"), wanted);
}

#[test]
fn no_other_control_is_taken_for_the_one_that_is_gone() {
    let pay = r#"<Button x:Name="btnPay" Click="OnOk"/>"#;
    let other = r#"<Button x:Name="btnOther" Click="OnOk"/>"#;
    let named = r#"<Button x:Name="btnPay" AutomationProperties.AutomationId="wipeAll"/>"#;
    let before = page(&format!(r#"{pay} <Button x:Name="btnHelp"/> <Button x:Name="btnOther"/>"#));
    for (file, after) in [
        ("Users/Edit.xaml", other.to_owned()),
        ("Users/Edit.xaml", named.to_owned()),
        ("Orders/Edit.xaml", format!(r#"<Button x:Name="btnHelp"/> {other}"#)),
    ] {
        let sandbox = project(&[("Orders/Edit.xaml", &before)], &["btnPay"]);
        sandbox.run("accept --app app").exits(0);
        std::fs::remove_file(sandbox.path("app/Orders/Edit.xaml")).unwrap();
        let outcome =
            sandbox.write(&format!("app/{file}"), page(&after)).run("repair --app app --json");
        assert_eq!(outcome.json()["repairs"][0]["verdict"], "review", "{after}");
    }
}

#[test]
fn an_id_that_the_code_behind_sets_can_be_renamed() {
    let code = r#"class Till { Till() { AutomationProperties.SetAutomationId(Pay, "btnPay"); } }"#;
    let files = [("Till.xaml", &*page(r#"<Button x:Name="Pay"/>"#)), ("Till.xaml.cs", code)];
    let sandbox = project(&files, &["btnPay"]);
    sandbox.run("accept --app app").exits(0);
    sandbox.write("app/Till.xaml.cs", code.replace("btnPay", "btnSettle"));
    assert_eq!(sandbox.run("repair --app app --json").json()["sure_count"], 1);
}

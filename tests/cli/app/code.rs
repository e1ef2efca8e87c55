//! What C# and other code declare, and what they could build.

use super::{assert_states, page};

fn class(members: &str) -> String {
    format!("class Till {{\n{members}\n}}\n")
}

#[test]
fn code_that_sets_an_id_declares_it() {
    let code = class(
        r#"const string Prefix = "btn";
        void A() {
            AutomationProperties.SetAutomationId(pay, Prefix + "Pay");
            help.SetValue(AutomationProperties.AutomationIdProperty, nameof(help));
            back.AutomationId = "btnBack";
            Add(new Button { AutomationId = "btnNext" });
            Add(new Button { [AutomationProperties.AutomationIdProperty] = "btnSkip" });
        }"#,
    );
    let ids = ["btnPay", "help", "btnBack", "btnNext", "btnSkip"];
    assert_states(&[("Till.cs", &code)], &ids.map(|id| (id, "declared")));
}

#[test]
fn code_behind_overrides_a_name_unless_it_may_not_run() {
    let markup = page(
        r#"<Button x:Name="Always"/> <Button x:Name="Sometimes"/> <Button x:Name="Later"/>
        <Button AutomationProperties.AutomationId="unnamed"/>"#,
    );
    let code = class(
        r#"Till() {
            AutomationProperties.SetAutomationId(Always, "btnOne");
            if (wide) AutomationProperties.SetAutomationId(Sometimes, "btnTwo");
            AutomationProperties.SetAutomationId(rows[0], "first");
        }
        void OnClick() { AutomationProperties.SetAutomationId(Later, "btnThree"); }"#,
    );
    assert_states(
        &[("Till.xaml", &markup), ("Till.xaml.cs", &code)],
        &[
            ("Always", "overridden"),
            ("Sometimes", "declared"),
            ("Later", "declared"),
            ("unnamed", "declared"),
        ],
    );
}

#[test]
fn a_designer_file_declares_each_name() {
    let designer = class(
        r#"void InitializeComponent() {
            this.btnSend.Name = "btnSend"; btnNew.Name = "btnNew"; Name = "frmMain";
            // this.btnOld.Name = "btnOld";
        }
        void Other() { customer.Name = "notAControl"; }"#,
    );
    let expected = [
        ("btnSend", "declared"),
        ("btnNew", "declared"),
        ("frmMain", "declared"),
        ("btnOld", "missing"),
        ("notAControl", "unknown"),
    ];
    assert_states(&[("Main.Designer.cs", &designer)], &expected);
}

#[test]
fn an_id_that_code_could_build_is_unknown() {
    let code = class(
        r#"enum Mode { Scientific }
        const string Cell = "cell";
        string Id => "plain";
        void A(int i, string name) {
            var a = $"row{i}Edit"; var b = Cell + i; var c = string.Format("col{0:D2}", i);
            var plural = name + "s"; Label(button, "tile_");
            AutomationProperties.SetAutomationId(x, "t" + i);
            AutomationProperties.SetAutomationId(y, name);
        }"#,
    );
    let files = [
        ("Till.cs", code.as_str()),
        ("Till.cpp", "// L\"inComment\"\nauto id = L\"inCpp\"; auto other = L\"key\" + name;"),
        ("Till.vb", "Me.btn.Name = \"inBasic\""),
    ];
    let unknown = "plain row7Edit cell3 col07 tile_9 t4 Scientific inCpp keyOne inBasic";
    let mut expected: Vec<_> = unknown.split(' ').map(|id| (id, "unknown")).collect();
    expected.extend(["row7", "Orders", "inComment"].map(|id| (id, "missing")));
    assert_states(&files, &expected);
}

#[test]
fn tests_among_the_apps_files_excuse_nothing() {
    let files = [
        ("A.xaml", page("")),
        ("bin/Debug/Old.xaml", page(r#"<Button x:Name="inFixture"/>"#)),
        ("tests/Fixture.xaml", page(r#"<Button x:Name="inFixture"/>"#)),
        ("Shop.UITests/Ids.cs", class(r#"const string A = "inFolder";"#)),
        ("Checks/B.cs", format!("using NUnit.Framework;\n{}", class(r#"string b = "inNUnit";"#))),
        ("Pages/C.cs", class(r#"object C => s.FindElementByAccessibilityId("inPage");"#)),
        ("SpeedTest/D.cs", class(r#"string d = "inFeature";"#)),
    ];
    assert_states(
        &files.each_ref().map(|(name, contents)| (*name, contents.as_str())),
        &[
            ("inFixture", "missing"),
            ("inFolder", "missing"),
            ("inNUnit", "missing"),
            ("inPage", "missing"),
            ("inFeature", "unknown"),
        ],
    );
}

#[test]
fn code_with_a_syntax_error_is_never_the_cause_of_a_missing_id() {
    let code = class("void A() { Label(x, \"btnPay); }");
    assert_states(&[("Till.cs", &code)], &[("btnPay", "unknown"), ("btnGone", "missing")]);
}

#[test]
fn a_constant_that_the_app_shares_with_its_tests_counts_where_the_app_uses_it() {
    let ids =
        r#"static class Ids { public const string A = "inMarkup", B = "inCode", C = "unused"; }"#;
    let markup = page(r#"<local:Grid RowsId="{x:Static local:Ids.A}"/>"#);
    let code = class("void A() { Label(pay, Ids.B); }");
    assert_states(
        &[("tests/Ids.cs", ids), ("A.xaml", &markup), ("A.cs", &code)],
        &[("inMarkup", "unknown"), ("inCode", "unknown"), ("unused", "missing")],
    );
}

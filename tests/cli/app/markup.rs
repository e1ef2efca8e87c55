//! What XAML and resources declare, by each toolkit's rule.

use super::{
    PRESENTATION, WINUI, WPF, assert_states, by_id, page, page_for, project, resources, states,
};
use crate::screen::query;

#[test]
fn each_toolkit_has_its_own_rule_for_a_control_without_an_id() {
    let body = r#"<Button x:Name="named"/> <Button x:Uid="key" Name="both"/>
                  <Button x:Name="hidden" AutomationProperties.AutomationId="set"/>"#;
    let ids = ["named", "key", "both", "hidden", "set"];
    let cases = [
        (format!("{PRESENTATION} {WPF}"), "declared declared overridden overridden declared"),
        (format!("{PRESENTATION} {WINUI}"), "declared missing declared overridden declared"),
        (PRESENTATION.to_owned(), "declared unknown declared overridden declared"),
        (
            r#"xmlns="https://github.com/avaloniaui""#.to_owned(),
            "declared missing declared overridden declared",
        ),
    ];
    for (namespaces, expected) in cases {
        let report = project(&[("A.xaml", &page_for(&namespaces, body))], &ids).report("--app app");
        assert_eq!(states(&report).join(" "), expected, "{namespaces}");
    }

    let maui = page_for(
        r#"xmlns="http://schemas.microsoft.com/dotnet/2021/maui""#,
        r#"<Button x:Name="named"/> <Button x:Name="hidden" AutomationId="set"/>"#,
    );
    let expected = [("named", "missing"), ("hidden", "overridden"), ("set", "declared")];
    assert_states(&[("A.xaml", &maui)], &expected);
}

#[test]
fn an_id_is_declared_in_each_way_that_xaml_can_set_it() {
    let markup = page(
        r#"<Button><AutomationProperties.AutomationId> inElement </AutomationProperties.AutomationId></Button>
        <Setter Property="AutomationProperties.AutomationId" Value="inStyle"/>
        <Setter Target="pay.(AutomationProperties.AutomationId)" Value="inState"/>
        <Setter Property="AutomationProperties.AutomationId"><Setter.Value>inValue</Setter.Value></Setter>
        <x:String x:Key="PayId">inResource</x:String>
        <Button AutomationProperties.AutomationId="{StaticResource PayId}"/>
        <Button AutomationProperties.AutomationId="{x:Static local:Ids.Pay}"/>
        <Button win:AutomationProperties.AutomationId="a&amp;b"/>
        <Button x:Name="emptyId" AutomationProperties.AutomationId=""/>
        <local:CurrencyConverter x:Name="ownClass"/>
        <Button x:Uid="/Till/Pay"/>"#,
    );
    let key = "Pay.[using:Windows.UI.Xaml.Automation]AutomationProperties.AutomationId";
    let files = [
        ("A.xaml", markup.as_str()),
        ("Ids.cs", r#"static class Ids { public const string Pay = "in" + "Constant"; }"#),
        ("Strings/en-US/Till.resw", &resources(&[(key, "inResw")])),
    ];
    let ids = "inElement inStyle inState inValue inResource inConstant a&b emptyId ownClass inResw";
    assert_states(&files, &ids.split(' ').map(|id| (id, "declared")).collect::<Vec<_>>());
}

#[test]
fn what_never_reaches_a_control_declares_nothing() {
    let markup = page(
        r#"<!-- <Button x:Name="inComment"/> --> <d:Button x:Name="forDesigner"/>
        <VisualState x:Name="WideState"/> <Button Content="justCaption"/>
        <Button x:Name="btnpay"/>"#,
    );
    let unused = resources(&[("Gone.AutomationProperties.AutomationId", "unusedEntry")]);
    let ids = ["inComment", "forDesigner", "WideState", "justCaption", "btnPay", "unusedEntry"];
    let files = [("A.xaml", markup.as_str()), ("Strings/en-US/Resources.resw", &unused)];
    assert_states(&files, &ids.map(|id| (id, "missing")));
}

#[test]
fn what_a_binding_or_a_toolkit_could_supply_is_unknown() {
    let markup = page(
        r#"<Button AutomationProperties.AutomationId="{Binding Id, StringFormat='tab_{0}'}"/>
        <Button AutomationProperties.AutomationId="{OnPlatform WinUI=onWindows, iOS='other'}"/>
        <x:String x:Key="Twice">firstOfTwo</x:String> <x:String x:Key="Twice">second</x:String>
        <Button AutomationProperties.AutomationId="{StaticResource Twice}"/>
        <local:Field Key="passedOn"/> <Button local:Testing.Handle="attached"/> <TextBlock Text="Weight and mass"/>"#,
    );
    let mut expected = [
        "tab_7",
        "onWindows",
        "firstOfTwo",
        "passedOn",
        "attached",
        "Weight",
        "Minimize",
        "PART_Track",
        "1148",
    ]
    .map(|id| (id, "unknown"))
    .to_vec();
    expected.push(("btnPay", "missing"));
    assert_states(&[("A.xaml", &markup)], &expected);
}

#[test]
fn a_catalog_extends_the_ids_that_toolkits_supply() {
    let sandbox = project(&[("A.xaml", &page(""))], &["RibbonTab3", "btnPay"]);
    let table = "[project]\napp = 'app'\ntoolkit_ids = ['RibbonTab*']\n";
    sandbox.write("uia-selectors.toml", sandbox.read("uia-selectors.toml") + table);
    assert_eq!(states(&sandbox.report("")), ["unknown", "missing"]);
}

#[test]
fn a_selector_has_the_worst_state_of_the_ids_that_it_needs() {
    let markup = page(r#"<Grid x:Name="till"><Button x:Name="pay" Content="_Zqcanary"/></Grid>"#);
    let german = resources(&[("Title", "Kasse")]);
    let english = resources(&[("Title", "Checkout")]);
    let files = [("A.xaml", &*markup), ("A.resx", &english), ("A.de.resx", &german)];
    let cases = [
        ("declared", query("//*[@AutomationId='till']/Button[@AutomationId='pay'][2]")),
        ("missing", query("//*[@AutomationId='gone']/Button[@AutomationId='pay']")),
        ("missing", query("(//*[Button[@AutomationId='gone']])[1]")),
        ("missing", by_id("pay") + "; within = 's1'"),
        ("missing", "required = { automation_id = 'gone' }".to_owned()),
        ("missing", "dialect = 'pywinauto'; query = 'child_window(auto_id=\"gone\")'".to_owned()),
        (
            "missing",
            "dialect = 'uiautomation'; query = 'Control(AutomationId=\"gone\")'".to_owned(),
        ),
        ("missing", "dialect = 'flaui'; query = 'FindFirstDescendant(\"gone\")'".to_owned()),
        ("unknown", query("//*[@AutomationId='gone' or @AutomationId='pay']")),
        ("unknown", query("//*[not(@AutomationId='gone')]")),
        ("unknown", query("//*[contains(@AutomationId, 'gone')]")),
        ("unknown", by_id("row_${n}")),
        ("declared", query("//Button[@Name='Zqcanary']")),
        ("declared", query("//*[@Name='Checkout']")),
        ("unknown", query("//*[@Name='Kasse']")),
    ];
    let ids: Vec<String> = (0..cases.len()).map(|n| format!("s{n}")).collect();
    let entries: Vec<_> = ids.iter().zip(&cases).map(|(id, case)| (&**id, &*case.1)).collect();
    let report = project(&files, &[]).catalog(&entries).report("--app app --var n=4711");
    assert_eq!(states(&report), cases.map(|(state, _)| state));
}

#[test]
fn markup_reads_the_same_however_it_was_saved() {
    let markup = page("<Button x:Name=\"café\"/>");
    let declared = format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n{markup}");
    let saved: [Vec<u8>; 4] = [
        format!("\u{FEFF}{markup}").into_bytes(),
        format!("\u{FEFF}{declared}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        markup.replace('\n', "\r\n").into_bytes(),
        markup.replace('\n', "\r").into_bytes(),
    ];
    for bytes in saved {
        let report = project(&[], &["café"]).write("app/A.XAML", bytes).report("--app app");
        assert_eq!(states(&report), ["declared"]);
    }
}

#[test]
fn a_file_that_cannot_be_parsed_makes_its_ids_unknown() {
    let damaged = page(r#"<Button x:Name="btnPay" Content="Zqcanary & co"/>"#);
    let sandbox = project(&[("A.xaml", &damaged)], &["btnPay", "btnGone"]);
    let report = sandbox.report("--app app");
    assert_eq!(states(&report), ["unknown", "missing"]);
    assert_eq!(
        report["warnings"][0],
        "unparsed-source: app/A.xaml: line 2, column 1: not well-formed XML; an id that it might declare is unknown"
    );

    sandbox.write("app/B.xaml", [0; 64]);
    assert_eq!(states(&sandbox.report("--app app")), ["unknown", "unknown"]);
}

#[test]
fn a_wrong_path_is_an_error_and_no_verdict() {
    let sandbox = project(&[("notes.txt", "")], &["btnPay"]);
    let lines = ["--app app", "--app app/notes.txt", "--app nowhere"];
    insta::assert_snapshot!(lines.map(|line| sandbox.run(line).exits(1).stderr).concat());
}

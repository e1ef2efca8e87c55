//! NovaWindows: its order of matches, and what is and is not known of its engine.

use super::{assert_answers, assert_answers_in};
use crate::sandbox::Sandbox;

#[test]
fn everyday_searches() {
    assert_answers(
        "novawindows",
        &[
            ("/window/PANE[@automationid='left']", "matched root/0"),
            ("//Window", "unmatched"),
            ("//Button[@Name='OK']", "ambiguous root/2 root/0/2"),
            ("//Button[@Name='Help'] ; within = 's0'", "matched root/3 quirk"),
            ("../Button[@Name='Help'] ; within = 's0'", "matched root/3"),
            ("//Edit[1]", "matched root/0/1 quirk"),
            ("//Button[1]", "undecidable root/1/0 root/0/2 quirk"),
            ("(//Button)[2]", "undecidable root/1/0 quirk"),
            ("/Window/Button[last()]", "undecidable root/3 quirk"),
            ("//Edit[@Name!='x']", "undecidable root/0/1 quirk"),
            ("//Button[@IsEnabled=false()]", "matched root/1/0"),
            ("//Button[@IsEnabled='False']", "undecidable root/1/0 quirk"),
            ("//*[@Name='Help' or @Name='Nope']", "matched root/3"),
            ("//*[contains(@Name, 'Hel') or contains(@Name, 'Nope')]", "undecidable root/3 quirk"),
            ("//Text/following::Edit", "undecidable root/0/1 quirk"),
            ("main ; using = 'accessibility id'", "unmatched"),
            (".TextBox ; using = 'css selector'", "matched root/0/1"),
            (
                "new PropertyCondition(AutomationElement.NameProperty, 'Help') ; using = '-windows uiautomation'",
                "matched root/3",
            ),
            (
                "[PropertyCondition]::new([AutomationElement]::NameProperty, 'Help') ; using = '-windows uiautomation'",
                "matched root/3",
            ),
        ],
    );
}

#[test]
fn the_first_match_is_the_one_that_the_driver_takes() {
    let nested = r#"
        Window
          List
            ListItem #row "Ann"
              Text "Ann"
              Group
                Text "Note"
    "#;
    assert_answers_in(
        &Sandbox::with(nested, &[]),
        "novawindows",
        &[
            // The search for one element looks below a row before it looks at the row.
            ("Ann ; using = 'name'", "ambiguous root/0/0/0 root/0/0"),
            ("//*[@Name='Ann']", "ambiguous root/0/0 root/0/0/0"),
            (
                "//*[@Name='Note']/ancestor::*[@FrameworkId='WPF']",
                "ambiguous root/0/0/1 root/0/0 root/0 root",
            ),
            ("//*[@Name='Note']/ancestor::*", "undecidable root/0/0/1 root/0/0 root/0 root"),
            ("//Group | //List", "ambiguous root/0/0/1 root/0 quirk"),
        ],
    );
    assert_answers(
        "novawindows",
        &[("//*[@AutomationId='help']/preceding-sibling::Button", "ambiguous root/2 root/1/0")],
    );
}

#[test]
fn only_what_is_known_to_agree_is_decided() {
    assert_answers(
        "novawindows",
        &[
            (
                "//Button[starts-with(@Name, 'Can') and not(contains(@Name, 'x'))]",
                "matched root/1/0",
            ),
            ("//Edit[../@AutomationId='left']", "matched root/0/1"),
            ("//Pane[Edit[@AutomationId='street']]", "matched root/0"),
            ("//Button[@IsEnabled=0]", "matched root/1/0"),
            ("//Button[not(@IsEnabled='True')]", "matched root/1/0"),
            ("//Button[not(@IsEnabled='true')]", "undecidable root/1/0 quirk"),
            ("//Button[string-length(@Name) > 4]", "undecidable root/1/0 quirk"),
            ("//Button[substring(@Name, 1, 3)='Can']", "undecidable root/1/0 quirk"),
            ("//*[name()='Edit']", "undecidable root/0/1 quirk"),
            ("//Pane[*/@Name='Street']", "undecidable root/0 quirk"),
            ("//Edit[../../@AutomationId='main']", "undecidable root/0/1 quirk"),
            ("//Button/../../..", "undecidable"),
            ("//Edit[not(@Name='')]", "undecidable quirk"),
            ("//Edit[@NativeWindowHandle='7']", "undecidable quirk"),
            // Whatever the driver makes of the predicate, there is nothing for it to find.
            ("//Slider[string-length(@Name) > 4]", "unmatched quirk"),
            // Inside a union, `/Window` is a child of the top element.
            ("/Window/Pane | //Slider", "unmatched quirk"),
        ],
    );
}

#[test]
fn a_function_gets_a_value_without_the_space_at_its_ends() {
    let sandbox = Sandbox::with("Window\n Button \" Save \"", &[]);
    assert_answers_in(
        &sandbox,
        "novawindows",
        &[
            ("//*[starts-with(@Name, 'Save')]", "matched root/0"),
            ("//*[contains(@Name, 'Save ')]", "unmatched"),
            ("//*[@Name=' Save ']", "matched root/0"),
        ],
    );

    // A redacted dump keeps its answer apart from that of a driver which does not trim.
    let bodies = ["novawindows", "winappdriver"].map(|dialect| {
        format!("dialect = '{dialect}'; query = \"//*[starts-with(@Name, 'Save')]\"")
    });
    sandbox.results("--dump dump.json", &bodies);
    sandbox.run("redact dump.json --out safe.json").exits(0);
    let results = sandbox.results("--dump safe.json", &bodies);
    assert_eq!([&results[0]["status"], &results[1]["status"]], ["matched", "unmatched"]);
}

#[test]
fn css_and_conditions_are_read_as_the_driver_reads_them() {
    let by_css = |css: &str| format!("{css} ; using = 'css selector'");
    let by_condition = |condition: &str| format!("{condition} ; using = '-windows uiautomation'");
    assert_answers(
        "novawindows",
        &[
            (&by_css("*[name=\"Help\"]"), "matched root/3"),
            (&by_css("[name=\"Help\"]"), "unmatched quirk"),
            (&by_css("*[name='Zqcanary \"Help\" Zqcanary']"), "undecidable"),
            (&by_css(".Text\\Box"), "unmatched quirk"),
            (&(by_css("#street") + "; expect = 'none'"), "unmatched quirk"),
            (
                &by_condition("and(property(name, 'OK'), Property(ControlType, Button))"),
                "ambiguous root/2 root/0/2",
            ),
            (
                &by_condition("new PropertyCondition(AutomationElement.NameProperty, \"Help\")"),
                "unmatched quirk",
            ),
            (
                &by_condition(
                    "[PropertyCondition]::new([AutomationElement]::IsEnabledProperty, $false)",
                ),
                "unmatched quirk",
            ),
            (&by_condition("Property(ControlType, ControlType.Edit)"), "unmatched quirk"),
            (&by_condition("Property(ControlType, [ControlType]::Edit)"), "matched root/0/1"),
            (&by_condition("Property (Name, 'Help')"), "undecidable"),
            (&by_condition("(Property(Name, 'Help'))"), "undecidable"),
            (&by_condition("Property(Other.NameProperty, 'Help')"), "undecidable"),
            (&by_condition("[Automation]::ControlViewCondition"), "undecidable"),
        ],
    );
}

#[test]
fn a_strategy_may_start_with_a_dash_on_the_command_line() {
    let sandbox = Sandbox::with("Window\n Button #ok", &[]);
    let arguments =
        ["query", "dump.json", "Property(AutomationId, 'ok')", "--dialect", "novawindows"];
    let outcome =
        sandbox.run_args(&[&arguments[..], &["--using", "-windows uiautomation"]].concat());
    assert!(outcome.exits(0).stdout.starts_with("matched"));
}

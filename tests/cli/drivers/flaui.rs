//! FlaUI: XPath, `Find...` chains with LINQ, and FlaUI.WebDriver's CSS.

use super::assert_answers;
use crate::sandbox::Sandbox;

#[test]
fn everyday_searches() {
    assert_answers(
        "flaui",
        &[
            ("//Window", "unmatched"),
            ("/Pane/Edit", "matched root/0/1"),
            ("/Pane/..", "matched root"),
            ("//Edit/@Name", "matched root/0/1"),
            ("//Button[@IsEnabled='false']", "matched root/1/0"),
            ("//Edit[@FrameworkId='WPF']", "unmatched quirk"),
            ("FindFirstDescendant(\"street\")", "matched root/0/1"),
            ("window.FindFirstChild(x => x.ByName(\"OK\")).AsButton()", "matched root/2"),
            (
                "FindFirstDescendant(cf => cf.ByControlType(ControlType.Button).And(cf.ByName(\"OK\").Or(cf.ByText(\"Help\")).Not()))",
                "matched root/1/0",
            ),
            (
                "FindFirstDescendant(cf => cf.ByName(\"ELP\", PropertyConditionFlags.MatchSubstring | PropertyConditionFlags.IgnoreCase))",
                "matched root/3",
            ),
            ("FindAllChildren(cf => cf.ByFrameworkType(FrameworkType.Wpf))[1]", "matched root/1/0"),
            ("FindFirstNested(cf.ByAutomationId(\"left\"), cf.ByName(\"OK\"))", "matched root/0/2"),
            ("FindChildAt(0).FindChildAt(1).Parent", "matched root/0"),
            ("FindFirstChild(cf => cf.ByName(expected))", "undecidable"),
            ("anc ; using = 'partial link text'", "matched root/1/0"),
        ],
    );
}

#[test]
fn the_start_has_attributes_and_a_parent_is_of_the_raw_view() {
    assert_answers(
        "flaui",
        &[
            ("//Pane[../@AutomationId='main']", "matched root/0"),
            ("//Edit[ancestor::node()[@Name='Editor']]", "matched root/0/1"),
            ("FindFirstChild(\"cancel\").Parent", "matched root/1"),
            ("FindFirstChild(\"cancel\").Parent.FindFirstChild(\"help\")", "unmatched"),
            ("//*[@AutomationId='cancel']/..", "matched root"),
            ("following-sibling::Button[1] ; within = 's0'", "undecidable"),
        ],
    );
}

#[test]
fn a_page_source_cannot_tell_a_parent_in_the_raw_view() {
    let sandbox = Sandbox::new();
    sandbox.copy("formats/page-source.xml", "dump.xml");
    let answer =
        sandbox.run("query dump.xml FindFirstChild().Parent --dialect flaui --json").json();
    assert_eq!(answer["diagnosis"]["cause"], "control-view-only");
}

#[test]
fn linq_after_a_search() {
    let after_children = |linq: &str| format!("FindAllChildren(){linq}");
    assert_answers(
        "flaui",
        &[
            (&after_children(".FirstOrDefault(e => e.Name == \"Help\")"), "matched root/3"),
            (
                &after_children(".Where(e => !e.IsEnabled || e.Name.StartsWith(\"O\")).ToList()"),
                "ambiguous root/1/0 root/2",
            ),
            (
                &after_children(
                    ".Single(e => e.ControlType == ControlType.Button && \"ok\" == e.Properties.AutomationId.ValueOrDefault)",
                ),
                "matched root/2",
            ),
            (&after_children(".Last(e => e.Name != \"Help\").As<Button>()"), "matched root/2"),
            (&after_children(".Select(e => e.AsButton()).Skip(1).Take(2)[^1]"), "matched root/2"),
            (&after_children(".ElementAtOrDefault(9)"), "unmatched"),
            (&after_children("[i]"), "undecidable"),
            (&after_children(".First(e => other.Name == \"Help\")"), "undecidable"),
            (&after_children(".First(e => e.Name.ToLower() == \"zqcanary\")"), "undecidable"),
            (&after_children(".SelectMany(e => e.FindAllChildren()).ElementAt(9)"), "undecidable"),
            ("FindFirstChild(\"a\") ?? window.FindFirstChild(\"left\")", "undecidable"),
            ("FindFirstChild(\"ok\").AsComboBox().Items ; expect = 3", "undecidable"),
            ("FindFirstChild(\"nope\").AsComboBox().Items", "unmatched"),
            ("FindAllChildren(cf => cf.ByName(\"Nope\")).Concat(others)", "undecidable"),
            ("window.Parent.FindFirstChild(\"dialog\")", "undecidable"),
            ("FindFirstChild(\"left\").AsGrid().Rows[2]", "undecidable"),
            ("FindFirstChild(\"left\").FindFirstByXPath(\"Edit\")", "undecidable"),
        ],
    );
}

#[test]
fn what_a_variable_holds_is_never_dropped() {
    assert_answers(
        "flaui",
        &[
            ("FindAllChildren(isButton.And(cf.ByName(\"Help\")))", "undecidable"),
            ("FindAllChildren(isButton.And(cf.ByName(\"Nope\")))", "unmatched"),
            ("FindAllDescendants(isEdit.Or(cf.ByName(\"OK\")))", "undecidable"),
            ("FindAllChildren(FalseCondition.Default.Or(cf.ByName(\"OK\")))", "matched root/2"),
            ("FindFirstChild(cf => cf.ByName(\"help\", flags))", "undecidable"),
            (
                "FindFirstChild(cf => cf.ByName(\"help\", conditionFlags: PropertyConditionFlags.IgnoreCase))",
                "matched root/3",
            ),
            ("FindFirstChild(cf => cf.ByControlType(this.kind))", "undecidable"),
            ("FindFirst(scope, cf.ByName(\"Street\"))", "undecidable"),
            (
                "FindAll(TreeScope.Element | TreeScope.Children, cf.ByName(\"OK\"))",
                "matched root/2",
            ),
        ],
    );
}

#[test]
fn css_on_which_the_driver_throws_fails_whatever_is_expected() {
    let by_css = |css: &str| format!("{css} ; using = 'css selector'");
    assert_answers(
        "flaui",
        &[
            (&by_css("#s\\treet"), "matched root/0/1"),
            (&by_css("*[name ='Help']"), "matched root/3"),
            (&by_css("#\\73 treet"), "unmatched quirk"),
            (&by_css(".TextBox#street"), "unmatched quirk"),
            (&(by_css("[id=\"nope\"]") + "; expect = 'none'"), "unmatched quirk"),
            (&(by_css("#街") + "; expect = 'optional'"), "unmatched quirk"),
        ],
    );
}

//! `import`, construct by construct: what gives an entry, and what is only listed.

use crate::sandbox::Sandbox;

/// Imports one statement list, beside a file that makes the folder a Windows suite.
pub(crate) fn import(extension: &str, code: &str) -> (Vec<serde_json::Value>, String) {
    let source = match extension {
        "cs" | "java" if !code.contains("class ") => format!("class A {{ void T() {{ {code} }} }}"),
        "robot" => {
            format!("*** Settings ***\nLibrary  AppiumLibrary\n*** Test Cases ***\nT\n  {code}")
        }
        _ => code.to_owned(),
    };
    let sandbox = Sandbox::new();
    sandbox.write("base.py", "WindowsDriver.find_element_by_name('base')");
    let outcome = sandbox.write(&format!("case.{extension}"), source).run("import . --out c.json");
    let stderr = outcome.exits(0).stderr;
    let mut entries = sandbox.read_json("c.json")["selector"].as_array().unwrap().clone();
    entries.retain(|entry| entry["query"] != "base");
    (entries, stderr)
}

pub(crate) fn only_entry(extension: &str, code: &str) -> serde_json::Value {
    let (mut entries, stderr) = import(extension, code);
    assert_eq!(entries.len(), 1, "{code}\n{entries:?}\n{stderr}");
    entries.remove(0)
}

pub(crate) fn assert_listed(cause: &str, cases: &[(&str, &str)]) {
    for (extension, code) in cases {
        let (entries, stderr) = import(extension, code);
        assert!(entries.is_empty() && stderr.contains(cause), "{code}\n{entries:?}\n{stderr}");
    }
}

/// Each case gives just these queries, in any order, and skips nothing.
pub(crate) fn assert_gives(expected: &[&str], cases: &[(&str, &str)]) {
    for (extension, code) in cases {
        let (entries, stderr) = import(extension, code);
        let mut queries: Vec<_> = entries.iter().filter_map(|one| one["query"].as_str()).collect();
        queries.sort_unstable();
        assert!(
            queries == expected && !stderr.contains("skipped"),
            "{code}\n{queries:?}\n{stderr}"
        );
    }
}

#[test]
fn the_values_of_one_variable_get_ids_that_do_not_shift() {
    let code = r#"var mode = f ? "Speed" : "Area"; s.FindElementByAccessibilityId(mode);"#;
    let (entries, _) = import("cs", code);
    let mut ids: Vec<_> = entries.iter().filter_map(|entry| entry["id"].as_str()).collect();
    ids.sort_unstable();
    assert_eq!(ids, ["mode_area", "mode_speed"]);
}

#[test]
fn robot_reads_escapes_and_keywords_that_run_another() {
    assert_gives(
        &["Café"],
        &[
            ("robot", r"Click Element  name=Caf\u00e9"),
            ("robot", r"Click Element  name=\Caf\xe9"),
            ("robot", "Run Keyword If Test Failed  Click Element  name=Café"),
            ("robot", "Run Keyword If All Tests Passed  Click Element  name=Café"),
        ],
    );
}

#[test]
fn each_assignment_that_can_reach_a_search_gives_a_locator() {
    assert_gives(
        &["a", "b"],
        &[
            ("cs", r#"string x; if (f) x = "a"; else x = "b"; s.FindElementByName(x);"#),
            ("cs", r#"var x = "no"; if (f) x = "a"; else x = "b"; s.FindElementByName(x);"#),
            (
                "cs",
                r#"var x = "a"; if (f) x = "b"; if (g) { x = "no"; return; } s.FindElementByName(x);"#,
            ),
            ("cs", r#"var x = "a"; foreach (var i in l) x = "b"; s.FindElementByName(x);"#),
            ("cs", r#"var x = "a"; while (f) { s.FindElementByName(x); x = "b"; }"#),
            (
                "cs",
                "\n#if OLD\nvar x = \"a\";\n#else\nvar x = \"b\";\n#endif\ns.FindElementByName(x);",
            ),
            ("cs", r#"s.FindElementByName(k switch { 1 => "a", 2 => "b", _ => throw new E() });"#),
            (
                "java",
                r#"String x = "no"; switch (k) { case 1: x = "a"; break; default: x = "b"; } s.findElementByName(x);"#,
            ),
            (
                "java",
                r#"String x = "a"; switch (k) { case 1: x = "b"; default: s.findElementByName(x); }"#,
            ),
            ("js", "let x = '~a'\nif (f)\n  x = '~b'\n$(x)"),
            ("js", "let x = '~a'; f && (x = '~b'); $(x)"),
            ("py", "x = 'a'\nif f: x = 'b'\ns.find_element_by_name(x)"),
            ("py", "x = 'a'\ntry:\n  f()\n  x = 'b'\nexcept E: pass\ns.find_element_by_name(x)"),
            ("py", "X = 'a'\ndef f():\n  global X\n  X = 'b'\ndef t(): s.find_element_by_name(X)"),
            (
                "robot",
                "VAR  ${x}  name=a\n  IF  $f  ${x}=  Set Variable  name=b\n  Click Element  ${x}",
            ),
            (
                "robot",
                "Click Element  ${X}\nU\n  Set Suite Variable  ${X}  name=b\n*** Variables ***\n${X}  name=a",
            ),
        ],
    );
    assert_gives(
        &["a", "ab"],
        &[("cs", r#"var x = "a"; if (f) x += "b"; s.FindElementByName(x);"#)],
    );
}

#[test]
fn each_item_of_a_loop_and_each_row_of_data_gives_a_locator() {
    assert_gives(
        &["a", "b"],
        &[
            ("cs", r#"foreach (var x in new List<string> { "a", "b" }) s.FindElementByName(x);"#),
            (
                "cs",
                r#"class C { void All(params string[] l) { foreach (var x in l) s.FindElementByName(x); } void T() { All("a", "b"); } }"#,
            ),
            (
                "cs",
                r#"class C { [InlineData(1, "a")] [InlineData(2, "b")] void T(int n, string x) { s.FindElementByName(x); } }"#,
            ),
            (
                "cs",
                r#"class C { void T(int n, [Values("a", "b")] string x) { s.FindElementByName(x); } }"#,
            ),
            (
                "cs",
                r#"class C { static string[] L = { "a", "b" }; [TestCaseSource(nameof(L))] void T(string x) { s.FindElementByName(x); } }"#,
            ),
            ("java", r#"for (String x : List.of("a", "b")) s.findElementByName(x);"#),
            (
                "java",
                r#"class C { @ValueSource(strings = {"a", "b"}) void t(String x) { s.findElementByName(x); } }"#,
            ),
            (
                "java",
                r#"class C { @CsvSource({"1, a", "2, b"}) void t(int n, String x) { s.findElementByName(x); } }"#,
            ),
            (
                "java",
                r#"class C { static Stream<Arguments> rows() { return Stream.of(Arguments.of("a"), Arguments.of("b")); }
            @MethodSource("rows") void t(String x) { s.findElementByName(x); } }"#,
            ),
            ("js", "for (const x of ['~a', '~b']) await $(x).click()"),
            ("js", "['a', 'b'].forEach(x => $(`~${x}`).click())"),
            ("py", "for k, x in {'k': 'a', 'l': 'b'}.items(): s.find_element_by_name(x)"),
            (
                "py",
                "for x in 'a', 'no', 'b':\n  if x == 'no': continue\n  s.find_element_by_name(x)",
            ),
            (
                "py",
                "@pytest.mark.parametrize('n, x', [(1, 'a'), (2, 'b')])\ndef t(x, n): s.find_element_by_name(x)",
            ),
            ("robot", "FOR  ${x}  IN  a  b\n    Click Element  name=${x}\n  END"),
        ],
    );
}

#[test]
fn values_that_belong_together_are_not_mixed() {
    assert_gives(
        &["a1", "b2"],
        &[
            (
                "cs",
                r#"class C { [DataRow("a", 1)] [DataRow("b", 2)] void T(string x, int n) { s.FindElementByName(x + n); } }"#,
            ),
            ("py", "for x, n in [('a', 1), ('b', 2)]: s.find_element_by_name(f'{x}{n}')"),
            (
                "py",
                "def t(x, first): s.find_element_by_name(x + ('1' if first else '2'))\nt('a', True)\nt('b', False)",
            ),
        ],
    );
    assert_listed(
        "it chooses between several values",
        &[
            ("py", "s.find_element_by_name(('a' if f else 'b') + ('1' if f else '2'))"),
            ("py", "def t(x): s.find_element_by_name(x + ('1' if is_a(x) else '2'))\nt('a')"),
        ],
    );
}

#[test]
fn a_member_that_other_code_replaces_is_a_choice() {
    assert_listed(
        "it chooses between several values",
        &[
            (
                "py",
                "class A:\n  def __init__(self): self.x = 'a'\n  def t(self): s.find_element_by_name(self.x)\na = A()\na.x = y",
            ),
            (
                "cs",
                r#"class L { static string X = "a"; void T() { s.FindElementByName(X); } } class M { void T() { L.X = "b"; } }"#,
            ),
            (
                "cs",
                r#"class A { virtual string X => "a"; void T() { s.FindElementByName(X); } } class B : A { override string X => "b"; }"#,
            ),
            (
                "java",
                r#"class A { String x() { return "a"; } void t() { s.findElementByName(x()); } } class B extends A { String x() { return "b"; } }"#,
            ),
            (
                "py",
                "class A:\n  X = 'a'\n  def t(self): s.find_element_by_name(self.X)\nclass B(A):\n  X = 'b'",
            ),
        ],
    );
}

#[test]
fn a_collection_that_the_code_changes_is_not_guessed_at() {
    assert_listed(
        "a collection that the code changes",
        &[
            (
                "cs",
                r#"var l = new List<string> { "a" }; l.Insert(0, y); s.FindElementByName(l[0]);"#,
            ),
            ("js", "const l = ['~a']; l.unshift(y); $(l[0])"),
            ("py", "D = {'k': 'a'}\nD['k'] = 'b'\ns.find_element_by_name(D['k'])"),
            (
                "py",
                "D = {'k': 'a'}\ndef f():\n  d = D\n  d.clear()\ns.find_element_by_name(D['k'])",
            ),
            (
                "py",
                "def fill(d): d.update(y)\nD = {'k': 'a'}\nfill(D)\ns.find_element_by_name(D['k'])",
            ),
        ],
    );
}

#[test]
fn values_are_read_as_their_language_reads_them() {
    assert_gives(
        &["a16"],
        &[
            ("cs", r#"s.FindElementByName($"a{0x10}");"#),
            ("cs", r#"s.FindElementByName("\x61" + (8 + 8));"#),
            ("cs", "s.FindElementByName(\"\"\"\n    a16\n    \"\"\");"),
            (
                "cs",
                r#"class C { string x = "a16"; void T() { { var x = "no"; } s?.FindElementByName(x); } }"#,
            ),
            ("java", r#"s.findElementByName("a" + 020);"#),
            (
                "java",
                r#"String x = "a16"; switch (k) { case 1: x = "no"; break; default: s.findElementByName(x); }"#,
            ),
            ("js", "const x = '~a16'; { const x = '~no' } $(x)"),
            ("py", "s.find_element_by_name('a%d' % 1_6)"),
            ("py", "x = 'a16'\n[x for x in l]\ns.find_element_by_name(x)"),
        ],
    );
    assert_listed(
        "only known at run time",
        &[
            ("cs", r#"s.FindElementByName($"a{1:D2}");"#),
            ("py", "s.find_element_by_name(f'a{1:02}')"),
            ("py", "s.find_element_by_name([*load(), 'a'][1])"),
            ("py", "def t(a, b='no'): s.find_element_by_name(b)\nt(*load())"),
            ("js", "const e = '~no'; try {} catch (e) { $(e) }"),
            ("py", r"s.find_element_by_name('\N{BULLET}')"),
        ],
    );
}

#[test]
fn a_search_that_cannot_be_parsed_is_listed() {
    assert_listed("could not be parsed", &[("cs", r#"s.FindElementByName("a" "b");"#)]);
}

#[test]
fn a_typed_wrapper_gives_its_type_and_its_chain() {
    let (entries, stderr) = import(
        "cs",
        r#"
        class Element { T Find<T>(By by) => Wrap<T>(inner.FindElements(by)); T Find<T>(string n) => Find<T>(By.Name(n)); }
        class Group : Element { string Expected = "ControlType.Group"; }
        class TextBox : Element { string Expected = "ControlType.Edit"; }
        class C { void T(Element e) { e.Find<Group>(By.AccessibilityId("g")).Find<TextBox>("t").Click(); } }"#,
    );
    let queries: Vec<_> = entries.iter().map(|one| &one["query"]).collect();
    assert_eq!(queries, ["//Group[@AutomationId='g']", "//Edit[@Name='t']"], "{stderr}");
    assert_eq!(entries[1]["within"], entries[0]["id"]);
}

#[test]
fn serenitys_targets_are_locators() {
    let code = r#"class C { static Target PAY_NOW = Target.the("it").locatedBy("//Button"); }"#;
    assert_eq!(only_entry("java", code)["id"], "pay_now");
    let code = r#"class C { static Target ROW = Target.the("it").locatedBy("//Text[{0}]"); void t() { on(ROW.of("2")); } }"#;
    assert_eq!(only_entry("java", code)["query"], "//Text[2]");
}

#[test]
fn any_variable_that_is_used_as_a_window_takes_a_title() {
    assert_gives(
        &[r#"child_window(best_match="b")"#, r#"child_window(title="a")"#],
        &[("py", "def t(w, d):\n  w.child_window(title='a')\n  w['b'].click()\n  d['no'].click()")],
    );
}

#[test]
fn the_server_that_the_code_names_is_heeded() {
    let by_id = only_entry("cs", r#"o.AutomationName = "FlaUI"; driver.FindElement(By.Id("a"));"#);
    assert_eq!([&by_id["using"], &by_id["query"]], ["css selector", "#a"]);
    let (entries, stderr) = import("js", "const c = { automationName: 'NovaWindows2' }; $('~a')");
    assert_eq!(entries[0]["dialect"], "novawindows");
    assert!(stderr.contains("NovaWindows2 has rules of its own"), "{stderr}");
}

#[test]
fn a_variable_that_is_changed_in_place_is_no_constant() {
    assert_listed(
        "only known at run time",
        &[
            ("cs", r#"var n = 1; n++; s.FindElementByName("a" + n);"#),
            ("cs", r#"var x = "a"; Change(ref x); s.FindElementByName(x);"#),
            ("cs", r#"var x = "a"; (x, y) = Next(); s.FindElementByName(x);"#),
            (
                "cs",
                "enum E { A } class C { void T() { s.FindElementByName(((int)E.A).ToString()); } }",
            ),
            ("py", "n = 2\nn -= 1\ns.find_element_by_name(f'a{n}')"),
        ],
    );
}

#[test]
fn a_search_that_no_dialect_makes_is_listed() {
    assert_listed(
        "cannot express",
        &[
            ("cs", r#"w.FindFirstWithOptions(TreeScope.Children, cf.ByName("a"), order, w);"#),
            ("py", "findwindows.find_elements(title='a')"),
        ],
    );
}

#[test]
fn each_form_gives_its_value() {
    for (extension, code) in [
        ("cs", r#"var x = "a"; if (f) x = "b"; x = "it"; s.FindElementByName(x);"#),
        ("cs", r#"var x = "a"; while (f) { x = "it"; s.FindElementByName(x); x = "b"; }"#),
        ("cs", r#"var x = "a"; switch (k) { case 1: x = "it"; s.FindElementByName(x); break; }"#),
        (
            "cs",
            r#"var d = new Dictionary<string, string> { { "k", "it" } }; s.FindElementByName(d["k"]);"#,
        ),
        (
            "cs",
            r#"Dictionary<string, string> d = new() { ["k"] = "it" }; s.FindElementByName(d["k"]);"#,
        ),
        ("cs", r#"string[] all = { "a", "it" }; s.FindElementByName(all[1]);"#),
        ("cs", "enum E { it } class C { void T() { s.FindElementByName(E.it.ToString()); } }"),
        (
            "cs",
            r#"class C { C(string n) { s.FindElementByName(n); } } class P { C c = new("it"); }"#,
        ),
        (
            "cs",
            r#"class C { C(string n) { s.FindElementByName(n); } } class P : C { P() : base("it") {} }"#,
        ),
        ("java", r#"import static org.openqa.selenium.By.name; class C { By b = name("it"); }"#),
        ("java", r#"var m = Map.of("k", "it"); s.findElementByName(m.get("k"));"#),
        (
            "java",
            r#"class C { WindowsDriver d; ChromeDriver c; void t() { d.findElementByName("it"); } }"#,
        ),
        (
            "java",
            r#"enum E { A("a"), B("it"); String id; E(String id) { this.id = id; } String id() { return id; } }
            class C { void press(E e) { s.findElementByName(e.id()); } void t() { press(E.B); } }"#,
        ),
        ("js", "const caps = { browserName: '' }; driver.findElement({ name: 'it' })"),
        ("js", "driver.findElement(new By('accessibility id', 'it'))"),
        ("js", "driver.findElementFromElement(id, 'name', 'it')"),
        ("js", "By2.nativeName('it', driver)"),
        ("js", "app.findElementByTestID('it')"),
        ("js", "client.click('~it')"),
        ("js", "$('<it />')"),
        ("js", "function tap({ id }) { $(id) }; tap({ id: '~it' })"),
        ("js", "function tap({ wait }, id) { $(id) }; tap({ wait: 1 }, '~it')"),
        ("py", "from appium import AppiumBy as B\ns.find_element(B.NAME, 'it')"),
        ("py", "A, B = 'a', 'it'\ns.find_element_by_name(B)"),
        ("py", "wait.until(EC.presence_of_element_located(('name', 'it')))"),
        (
            "py",
            "class A:\n  def __init__(self, n): s.find_element_by_name(n)\nclass B(A):\n  def __init__(self): super().__init__('it')",
        ),
        ("robot", "Drag And Drop  ${unknown}  name=it"),
        ("robot", "[Template]  Tap\n  name=it"),
        ("robot", "Click Element  ${L}[1]\n*** Variables ***\n@{L}  name=a  name=it"),
    ] {
        assert_eq!(only_entry(extension, code)["query"], "it", "{code}");
    }
    let fuzzy = only_entry("py", "import pywinauto\ndef t(dlg): dlg.edit.type_keys('a')");
    assert_eq!(fuzzy["query"], r#"child_window(best_match="edit")"#);
}

#[test]
fn a_required_module_gives_its_constants() {
    let sandbox = Sandbox::new();
    sandbox.write("ids.js", "module.exports = { save: '~it' }");
    sandbox.write("a.js", "const ids = require('./ids'); $(ids.save)");
    sandbox.run("import . --out c.json").exits(0);
    assert_eq!(sandbox.read_json("c.json")["selector"][0]["query"], "it");
}

#[test]
fn a_name_with_very_many_assignments_is_listed() {
    let code =
        format!(r#"var x = "a"; {} s.FindElementByName(x);"#, r#"if (f) x = "a";"#.repeat(300));
    assert_listed("too many steps", &[("cs", &code)]);
}

#[test]
fn a_dictionary_entry_is_named_by_its_key_unless_that_may_be_text() {
    for (key, value, id) in [
        ("total", "box1", "total"),
        ("res", "Results", "case_element"),
        ("Sum", "box1", "case_element"),
    ] {
        let code =
            format!("IDS = {{'{key}': '{value}'}}\nd.child_window(title=IDS['{key}']).click()");
        assert_eq!(only_entry("py", &code)["id"], id);
    }
}

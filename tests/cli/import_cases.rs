//! `import`, construct by construct: what gives an entry, what is optional, and what is only listed.

use crate::sandbox::Sandbox;

/// Imports one statement list, beside a file that makes the folder a Windows suite.
fn import(extension: &str, code: &str) -> (Vec<serde_json::Value>, String) {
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

fn only_entry(extension: &str, code: &str) -> serde_json::Value {
    let (mut entries, stderr) = import(extension, code);
    assert_eq!(entries.len(), 1, "{code}\n{entries:?}\n{stderr}");
    entries.remove(0)
}

fn assert_listed(cause: &str, cases: &[(&str, &str)]) {
    for (extension, code) in cases {
        let (entries, stderr) = import(extension, code);
        assert!(entries.is_empty() && stderr.contains(cause), "{code}\n{entries:?}\n{stderr}");
    }
}

#[test]
fn an_assignment_that_may_not_run_is_a_choice() {
    assert_listed(
        "it chooses between several values",
        &[
            ("cs", r#"string x; if (f) x = "a"; else x = "b"; s.FindElementByName(x);"#),
            ("cs", r#"var x = "a"; if (f) x += "b"; s.FindElementByName(x);"#),
            ("cs", r#"var x = "a"; x ??= "b"; s.FindElementByName(x);"#),
            ("cs", r#"var x = "a"; foreach (var i in l) x = "b"; s.FindElementByName(x);"#),
            ("cs", r#"var x = "a"; while (f) { s.FindElementByName(x); x = "b"; }"#),
            (
                "cs",
                "\n#if OLD\nvar x = \"a\";\n#else\nvar x = \"b\";\n#endif\ns.FindElementByName(x);",
            ),
            (
                "cs",
                r#"class L { static string X = "a"; void T() { s.FindElementByName(X); } } class M { void T() { L.X = "b"; } }"#,
            ),
            (
                "java",
                r#"String x = "a"; switch (k) { case 1: x = "b"; break; default: s.findElementByName(x); }"#,
            ),
            ("js", "let x = '~a'\nif (f)\n  x = '~b'\n$(x)"),
            (
                "py",
                "class A:\n  X = 'a'\n  def t(self): s.find_element_by_name(self.X)\nclass B(A):\n  X = 'b'",
            ),
            (
                "cs",
                r#"class A { virtual string X => "a"; void T() { s.FindElementByName(X); } } class B : A { override string X => "b"; }"#,
            ),
            ("js", "let x = '~a'; f && (x = '~b'); $(x)"),
            ("py", "x = 'a'\nif f: x = 'b'\ns.find_element_by_name(x)"),
            ("py", "x = 'a'\ntry:\n  f()\n  x = 'b'\nexcept E: pass\ns.find_element_by_name(x)"),
            ("py", "X = 'a'\ndef f():\n  global X\n  X = 'b'\ndef t(): s.find_element_by_name(X)"),
            ("py", "D = {'k': 'a'}\nD['k'] = 'b'\ns.find_element_by_name(D['k'])"),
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
            ("cs", r#"w.FindAt(TreeScope.Children, 1, cf.ByName("a"));"#),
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
fn a_search_that_only_probes_is_optional() {
    for (extension, code) in [
        ("cs", r#"Assert.IsNull(w.FindFirstChild("a"));"#),
        ("cs", r#"var gone = w.FindFirstChild("a"); Assert.That(gone, Is.Null);"#),
        ("cs", r#"w.FindFirstChild("a").Should().BeNull();"#),
        ("cs", r#"return w.FindFirstChild("a") != null;"#),
        ("cs", r#"Assert.Throws<E>(() => { s.FindElementByName("a"); });"#),
        (
            "java",
            r#"class C { By b = By.name("a"); void t() { w.until(invisibilityOfElementLocated(b)); } }"#,
        ),
        (
            "java",
            r#"class C { void gone(String n) { invisibilityOfElementLocated(By.name(n)); } void t() { gone("a"); } }"#,
        ),
        ("js", "await $('~a').waitForExist({ reverse: true })"),
        ("js", "await expect($('~a')).not.toBeExisting()"),
        ("py", "def t():\n  spec = d.child_window(title='a')\n  assert not spec.exists()"),
        (
            "py",
            "def t():\n  spec = d.child_window(title='a')\n  if spec.exists():\n    spec.click()",
        ),
        ("py", "d.child_window(title='a').wait_not('visible')"),
        ("py", "if auto.WindowControl(Name='a').Exists(1): pass"),
        ("py", "wait.until_not(EC.presence_of_element_located((By.NAME, 'a')))"),
        ("py", "with pytest.raises(E):\n  s.find_element_by_name('a')"),
        ("robot", "${is}=  Run Keyword And Return Status  Click Element  name=a"),
    ] {
        assert_eq!(only_entry(extension, code)["expect"], "optional", "{code}");
    }
}

#[test]
fn a_search_that_needs_its_element_is_not_optional() {
    for (extension, code) in [
        ("cs", r#"Assert.IsNotNull(w.FindFirstChild("a"));"#),
        ("cs", r#"Assert.IsTrue(w.FindFirstChild("a") != null);"#),
        ("cs", r#"Assert.IsNull(s.FindElementByName("a").GetAttribute("b"));"#),
        ("cs", r#"Assert.IsNull(w.FindFirstChild("a")); w.FindFirstChild("a").Click();"#),
        ("js", "expect(await $('~a').isExisting()).toBe(true)"),
        ("cs", r#"var a = w.FindFirstChild("a"); Assert.False(a == null);"#),
        ("py", "if not d.child_window(title='a').exists():\n  raise E()"),
        ("py", "assert d.child_window(title='a').exists()"),
        ("py", "def t():\n  spec = d.child_window(title='a')\n  spec.exists()\n  spec.click()"),
    ] {
        assert!(only_entry(extension, code)["expect"].is_null(), "{code}");
    }
    let count = r#"Assert.AreEqual(0, s.FindElementsByName("a").Count);"#;
    assert_eq!(only_entry("cs", count)["expect"], "some");
}

#[test]
fn a_search_within_an_optional_element_is_optional() {
    let code =
        r#"var a = w.FindFirstChild("a"); if (a != null) { a.FindFirstChild("b").Click(); }"#;
    let expectations: Vec<_> =
        import("cs", code).0.iter().map(|one| one["expect"].clone()).collect();
    assert_eq!(expectations, ["optional"; 2]);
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

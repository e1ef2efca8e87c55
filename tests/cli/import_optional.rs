//! `import`: which searches are optional, because no use of them needs the element.

use crate::import_cases::{import, only_entry};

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
        ("cs", r#"var a = s.FindElementByName("a"); if (a != null) a.Click();"#),
        ("cs", r#"var a = w.FindFirstChild("a"); if (a == null) Assert.Fail(); else a.Click();"#),
        ("cs", r#"while (w.FindFirstChild("a") == null) Sleep();"#),
        (
            "cs",
            r#"class C { E Poll(string i) { var a = w.FindFirstChild(i); if (a != null) { return a; } return null; } void T() { Poll("a").Click(); } }"#,
        ),
        (
            "cs",
            r#"class C { bool Is(string i) => w.FindFirstChild(i) != null; void T() { Assert.IsTrue(Is("a")); } }"#,
        ),
        ("cs", r#"while (f) { if (w.FindFirstChild("a") != null) return; } throw new E();"#),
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

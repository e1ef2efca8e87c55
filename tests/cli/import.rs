//! `import`: what it finds in each language, and how it keeps a catalog up to date.

use insta::assert_snapshot;

use crate::sandbox::{CANARY, Sandbox};

const CATALOG: &str = "uia-selectors.toml";

/// A C# file whose statements start on line 2.
fn csharp(statements: &[&str]) -> String {
    format!("class Page {{ void Run(WindowsDriver session) {{\n{}\n}} }}\n", statements.join("\n"))
}

fn imported(statements: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("src/Page.cs", csharp(statements)).run("import src").exits(0);
    sandbox
}

/// The value of one key in each selector that has it.
fn values(sandbox: &Sandbox, key: &str) -> Vec<String> {
    let source = sandbox.read(CATALOG);
    let catalog = toml::de::DeTable::parse(&source).unwrap().into_inner();
    let selectors = catalog["selector"].get_ref().as_array().unwrap().iter();
    selectors
        .filter_map(|selector| Some(selector.get_ref().get(key)?.get_ref().as_str()?.to_owned()))
        .collect()
}

const SAVE: &str = r#"var saveButton = session.FindElementByName("Zqcanary save");"#;
const GRID: &str = r#"var grid = session.FindElementByAccessibilityId("ordersGrid");"#;
const ROWS: &str = r#"var rows = grid.FindElementsByClassName("Row");"#;

#[test]
fn each_language_is_imported_and_importing_again_changes_nothing() {
    for language in ["csharp", "python", "java", "javascript", "robot"] {
        let sandbox = Sandbox::new();
        let outcome =
            sandbox.copy(&format!("import/{language}"), "suite").run("import suite").exits(0);
        let catalog = sandbox.read(CATALOG);
        assert_snapshot!(language, format!("{outcome}--- catalog\n{catalog}"));
        let ids = values(&sandbox, "id");
        assert!(!ids.iter().any(|id| id.contains(&CANARY.to_lowercase())), "{ids:?}");

        sandbox.run("import suite --check").exits(0);
        sandbox.run("import ./suite/").exits(0);
        assert_eq!(sandbox.read(CATALOG), catalog);
    }
}

#[test]
fn check_fails_for_an_added_changed_or_removed_locator_and_not_for_a_moved_one() {
    let sandbox = imported(&[SAVE, GRID]);
    let catalog = sandbox.read(CATALOG);
    let check = |statements: &[&str]| {
        sandbox.write("src/Page.cs", csharp(statements)).run("import src --check")
    };
    check(&["", GRID, "", SAVE, SAVE]).exits(0);
    assert!(check(&[SAVE, GRID, ROWS]).exits(5).stderr.contains("src/Page.cs:4: added: rows"));
    assert!(
        check(&[&SAVE.replace("y save", "y keep"), GRID])
            .exits(5)
            .stderr
            .contains("changed: save_button")
    );
    assert!(check(&[GRID]).exits(5).stderr.contains("removed: save_button"));
    check(&[]).exits(5);
    assert_eq!(sandbox.read(CATALOG), catalog);
}

#[test]
fn the_users_edits_survive_and_the_code_owns_the_query() {
    let sandbox = imported(&[GRID, SAVE, ROWS]);
    let edited = sandbox
        .read(CATALOG)
        .replace(
            "id = \"save_button\"",
            "# Asked for by finance\nid = \"store\" # mine\nscreens = [\"main\"]",
        )
        .replace("\"some\"", "3")
        + "\n[[selector]]\nid = \"own\"\nquery = \"//Button\"\n";
    sandbox.write(
        CATALOG,
        format!("\u{FEFF}{}", edited.replace("Row", "Edited").replace('\n', "\r\n")),
    );
    sandbox.write("src/Page.cs", csharp(&["", GRID, &SAVE.replace("y save", "y keep"), ROWS]));
    assert!(sandbox.run("import src").exits(0).stdout.contains("added=0 changed=2 removed=0"));

    let moved = edited.replace("cs:4", "cs:5").replace("cs:3", "cs:4").replace("cs:2", "cs:3");
    assert_eq!(
        sandbox.read(CATALOG),
        format!("\u{FEFF}{}", moved.replace("y save", "y keep").replace('\n', "\r\n"))
    );
}

#[test]
fn a_removed_scope_leaves_no_dangling_within() {
    let sandbox = imported(&[GRID, ROWS]);
    let catalog = sandbox.read(CATALOG);
    sandbox.write("src/Page.cs", csharp(&[ROWS])).run("import src").exits(0);
    assert_eq!(values(&sandbox, "id"), ["rows"]);
    assert_eq!(values(&sandbox, "scope"), ["unknown"]);

    sandbox
        .write(CATALOG, catalog + "[[selector]]\nid = 'own'\nquery = '//Edit'\nwithin = 'grid'\n");
    sandbox.run("import src").exits(0);
    assert_eq!(values(&sandbox, "id"), ["grid", "rows", "own"]);
    sandbox.run("import src --check").exits(0);
}

#[test]
fn importing_one_folder_leaves_the_entries_of_another() {
    let sandbox = imported(&[SAVE]);
    sandbox.write("more/Other.cs", csharp(&[GRID, SAVE])).run("import more").exits(0);
    assert_eq!(values(&sandbox, "id"), ["save_button", "grid"]);
    sandbox.run("import src --check").exits(0);
    std::fs::remove_file(sandbox.path("more/Other.cs")).unwrap();
    sandbox.run("import src more").exits(0);
    assert_eq!(values(&sandbox, "source"), ["src/Page.cs:2"]);
}

#[test]
fn defaults_do_not_change_what_an_entry_means() {
    let sandbox = Sandbox::new();
    let own = "[defaults]\ndialect = 'flaui'\nstart = 'desktop'\nwithin = 'own'\n[[selector]]\nid = 'own'\nquery = '/Window'\n";
    sandbox.write(CATALOG, own).write("Page.cs", csharp(&[SAVE])).run("import Page.cs").exits(0);
    for (key, value) in [("dialect", "winappdriver"), ("start", "root"), ("within", "")] {
        assert_eq!(values(&sandbox, key), [value]);
    }
}

#[test]
fn a_json_catalog_is_written_and_updated() {
    let sandbox = Sandbox::new();
    sandbox.write("app/Page.cs", csharp(&[SAVE])).run("import app --out app/ui.json").exits(0);
    sandbox
        .write("app/Page.cs", csharp(&[GRID, ROWS, SAVE]))
        .run("import app --out app/ui.json")
        .exits(0);
    let selectors = &sandbox.read_json("app/ui.json")["selector"];
    assert_eq!(selectors[0]["source"], "Page.cs:4");
    assert_eq!(selectors[2]["within"], "grid");
}

#[test]
fn declared_wrappers_are_saved_for_later_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("Page.cs", csharp(&[r#"Kit.Type(5, "memo"); Kit.Menu("Zqcanary");"#]));
    assert!(sandbox.run("import .").exits(1).stderr.contains("--wrapper"));
    assert!(!sandbox.path(CATALOG).exists());
    sandbox.run("import . --wrapper Type=nonsense").exits(1);
    sandbox.run("import . --wrapper Kit.Type:2=accessibility-id --wrapper Menu=//MenuItem[@Name='{}'] --dialect novawindows").exits(0);
    assert_eq!(values(&sandbox, "query"), ["memo", "//MenuItem[@Name='Zqcanary']"]);
    assert_eq!(values(&sandbox, "dialect"), ["novawindows"; 2]);
    sandbox.run("import . --check").exits(0);
}

#[test]
fn ignored_files_are_not_read() {
    let sandbox = Sandbox::new();
    sandbox.write(".gitignore", "build/\n").write("src/build/Old.cs", csharp(&[GRID]));
    sandbox.write("src/node_modules/a.js", "$('~theirs')").write("src/Page.cs", csharp(&[SAVE]));
    sandbox.run("import src").exits(0);
    assert_eq!(values(&sandbox, "id"), ["save_button"]);
}

#[test]
fn a_source_reads_the_same_however_it_is_saved() {
    let source = csharp(&[GRID, &SAVE.replace("y save", "y 保存")]);
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let marked = format!("\u{FEFF}{}", source.replace('\n', "\r\n"));
    let gbk = encoding_rs::GBK.encode(&source).0.into_owned();
    let saved = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&source, u16::to_le_bytes),
        marked.into_bytes(),
        source.replace('\n', "\r").into_bytes(),
        gbk.clone(),
    ];
    let clean = Sandbox::new();
    clean.write("Page.cs", &source).run("import .").exits(0);
    for bytes in saved {
        let sandbox = Sandbox::new();
        sandbox.write("Page.cs", bytes).run("import . --encoding gbk").exits(0);
        assert_eq!(sandbox.read(CATALOG), clean.read(CATALOG));
    }
    let unnamed = Sandbox::new().write("Page.cs", gbk).run("import .").exits(0);
    assert!(
        unnamed.stderr.contains("Page.cs:3: skipped: its text is in an unknown code page"),
        "{unnamed}"
    );
}

#[test]
fn a_faulty_catalog_or_path_is_named_and_nothing_is_written() {
    let sandbox = imported(&[SAVE]);
    assert!(sandbox.run("import nowhere").exits(1).stderr.contains("nowhere"));
    for faulty in
        ["\nquery = 'Zqcanary", "\n[[selector]]\nid = 'a'", "[import]\nwrappers = ['Zqcanary']"]
    {
        let outcome = sandbox.write(CATALOG, faulty).run("import src").exits(1);
        assert!(outcome.stderr.contains("uia-selectors.toml: line "), "{outcome}");
        assert_eq!(sandbox.read(CATALOG), faulty);
    }
}

#[test]
fn cycles_and_extreme_sources_are_listed_and_not_followed() {
    let sandbox = imported(&[SAVE]);
    let doubling: String = (0..60).map(|n| format!("a{} = a{n} + a{n}\n", n + 1)).collect();
    let long_chain = format!("session{};", ".FindElementByName(\"a\")".repeat(300));
    sandbox
        .write("src/Deep.cs", "(".repeat(100_000))
        .write(
            "src/Cycle.cs",
            "class C { const string A = B, X = 1; const string B = A; By b = By.Name(A); }",
        )
        .write("src/Chain.cs", csharp(&[&long_chain]))
        .write("src/Sum.cs", csharp(&[&format!("var a = 1{};", " + 1".repeat(20_000))]))
        .write(
            "src/Arms.cs",
            csharp(&[&"if (f) a = b; else ".repeat(1_000), "s.FindElementByName(a);"]),
        )
        .write(
            "src/doubling.py",
            format!("a0 = 'a'\n{doubling}driver.find_element_by_name(a60)\n"),
        );
    let outcome = sandbox.run("import src").exits(0);
    for expected in
        ["src/Deep.cs: over the limit", "src/Cycle.cs:1: skipped", "src/doubling.py:62: skipped"]
    {
        assert!(outcome.stderr.contains(expected), "{outcome}");
    }
}

#[test]
fn damaged_sources_never_panic_or_leak() {
    let mut random = fastrand::Rng::with_seed(7);
    let sandbox = imported(&[SAVE]);
    let files = [
        "csharp/Pages/LedgerPage.cs",
        "csharp/FlaUi/AccountTests.cs",
        "python/test_pywinauto.py",
        "java/desktop/LoginPage.java",
        "javascript/pages/ledger.page.ts",
        "robot/tests/flaui.robot",
        "robot/resources/ledger.resource",
    ];
    for (round, file) in files.iter().cycle().take(210).enumerate() {
        let mut bytes =
            std::fs::read(crate::sandbox::project_path("testdata/import").join(file)).unwrap();
        for _ in 0..random.usize(1..12) {
            let at = random.usize(..bytes.len());
            match random.u8(..8) {
                0 => drop(bytes.drain(..at)),
                1 => bytes.truncate(at + 1),
                _ => bytes[at] = random.choice(*b"(){}[]\"'`\\$@=.,;:\n \xE4").unwrap(),
            }
        }
        sandbox.write(&format!("src/{round}/{file}"), bytes);
    }
    sandbox.run("import src").exits(0);
    let catalog = sandbox.read(CATALOG);
    sandbox.run("import src").exits(0);
    assert!(sandbox.read(CATALOG) == catalog);
}

#[test]
fn a_gitignore_above_the_repository_does_not_apply() {
    let sandbox = Sandbox::new();
    sandbox.write(".gitignore", "*.cs\n").write("repo/.git/HEAD", "");
    sandbox.write("repo/Page.cs", csharp(&[SAVE])).run("import repo").exits(0);
}

#[test]
fn in_a_mixed_folder_a_page_takes_the_platform_of_its_base_class() {
    let page =
        |name: &str, base: &str| format!("class {name} {base} {{ By a = By.name(\"{name}\"); }}");
    let sandbox = Sandbox::new();
    sandbox
        .write("Desk.java", "class Desk { WindowsDriver d; }")
        .write("Phone.java", "class Phone { AndroidDriver d; }")
        .write("A.java", page("A", "extends Desk"))
        .write("B.java", page("B", "extends Phone"))
        .write("C.java", page("C", ""));
    let outcome = sandbox.run("import .").exits(0);
    assert_eq!(values(&sandbox, "query"), ["A"]);
    assert!(outcome.stderr.contains("B.java:1: left out as web or mobile"), "{outcome}");
    assert!(outcome.stderr.contains("C.java:1: skipped: nothing shows whether"), "{outcome}");
}

#[test]
fn pywinautos_none_is_kept_only_where_it_is_not_the_default() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.py", "d.child_window(auto_id='a', title=None, visible_only=None)")
        .run("import .")
        .exits(0);
    assert_eq!(values(&sandbox, "query"), ["child_window(auto_id=\"a\", visible_only=None)"]);
}

#[test]
fn what_cannot_be_resolved_or_read_removes_nothing_and_fails_the_check() {
    let by_constant = "session.FindElementByName(Ids.Save);";
    let sandbox = Sandbox::new();
    let ids = r#"class Ids { const string Save = "a"; static void Tap(string id) { s.FindElementByName(id); } }"#;
    sandbox.write("src/Ids.cs", ids);
    sandbox.write("src/Page.cs", csharp(&[by_constant, GRID, r#"Ids.Tap("b");"#]));
    sandbox.run("import src").exits(0);
    let catalog = sandbox.read(CATALOG);

    let alone = sandbox.run("import src/Page.cs").exits(0);
    assert!(alone.stderr.contains("Page.cs:2: not found, and kept"), "{alone}");
    sandbox.run("import src/Page.cs --check").exits(5);
    sandbox.write("src/Ids.cs", "(".repeat(300)).run("import src").exits(0);
    assert!(!sandbox.run("import src --check").exits(5).stderr.contains("up to date"));
    assert_eq!(sandbox.read(CATALOG), catalog);

    // A call that is skipped elsewhere in the file does not keep a locator that was deleted.
    sandbox.write("src/Ids.cs", ids);
    sandbox.write(
        "src/Page.cs",
        csharp(&[GRID, r#"Ids.Tap("b");"#, "session.FindElementByName(Next());"]),
    );
    sandbox.run("import src").exits(0);
    assert_eq!(values(&sandbox, "query"), ["ordersGrid", "b"]);
}

#[test]
fn ids_do_not_depend_on_the_order_of_lines() {
    let statements = [r#"session.FindElementByName("a");"#, r#"session.FindElementByName("b");"#];
    let mut reversed = values(&imported(&[statements[1], statements[0]]), "id");
    reversed.reverse();
    assert_eq!(values(&imported(&statements), "id"), reversed);
}

#[test]
fn a_suite_for_two_systems_is_imported_and_the_dialect_settles_other_doubts() {
    let sandbox = Sandbox::new();
    sandbox.write("Start.cs", "class Start { WindowsDriver a; MacDriver b; }");
    sandbox.write(
        "Page.cs",
        r#"class Page { By a = MobileBy.AccessibilityId("a"), b = By.ClassName("b"); }"#,
    );
    sandbox.run("import .").exits(0);
    assert_eq!(values(&sandbox, "query"), ["a"]);
    sandbox.run("import . --dialect winappdriver").exits(0);
    assert_eq!(values(&sandbox, "query"), ["a", "b"]);
}

#[test]
fn many_files_left_out_for_one_cause_give_one_line() {
    let sandbox = imported(&[SAVE]);
    for number in 0..20 {
        sandbox
            .write(&format!("src/web/{number}.java"), r#"class A { By a = By.cssSelector("a"); }"#);
    }
    let stderr = sandbox.run("import src").exits(0).stderr;
    assert!(stderr.lines().count() == 1 && stderr.contains("19 more files"), "{stderr}");
}

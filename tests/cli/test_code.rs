//! `--tests`: selectors that are read from the test code on each run.

use crate::sandbox::Sandbox;

const BROKEN: &str = "--strict --dump screens";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("demo/suite", "ui").copy("demo/before", "before").copy("demo/screens", "screens");
    sandbox
}

fn with_catalog(entries: &str) -> Sandbox {
    let sandbox = project();
    sandbox.write("uia-selectors.toml", format!("[project]\ntests = [\"ui\"]\n{entries}"));
    sandbox
}

#[test]
fn a_finding_points_at_the_line_of_today() {
    let sandbox = project();
    sandbox.run("accept --tests ui --dump before").exits(0);
    sandbox.write("ui/OrdersPage.cs", format!("\n\n{}", sandbox.read("ui/OrdersPage.cs")));
    sandbox.run("--tests ui --strict").exits(0);
    let outputs = "--out-sarif r.sarif --out-md r.md --out-html r.html --out-junit r.xml";
    let check = format!("{BROKEN} --tests ui --baseline uia-baseline {outputs}");
    insta::assert_snapshot!(sandbox.run(&check).exits(2));
    for report in ["r.sarif", "r.md", "r.html", "r.xml"] {
        let text = sandbox.read(report);
        assert!(text.contains("ui/OrdersPage.cs") && !text.contains("sample"), "{report}");
    }
    assert!(!sandbox.path("uia-selectors.toml").exists());
}

#[test]
fn the_selectors_are_those_that_import_writes() {
    for language in ["csharp", "java", "python"] {
        let sandbox = project();
        sandbox.copy(&format!("import/{language}"), "code");
        sandbox.run("--tests code --dump before --out-json read.json").exits(0);
        sandbox.run("import code").exits(0);
        sandbox.run("--dump before --out-json imported.json").exits(0);
        // An imported catalog and its code together give no selector twice.
        sandbox.run("--tests code --dump before --out-json both.json").exits(0);
        let [read, imported, both] = ["read.json", "imported.json", "both.json"].map(|name| {
            let mut selectors = sandbox.read_json(name)["selectors"].take();
            for selector in selectors.as_array_mut().unwrap() {
                selector["catalog_line"].take();
            }
            selectors
        });
        assert_eq!(read, imported);
        assert_eq!(both, imported);
    }
}

#[test]
fn an_entry_without_a_query_adds_keys() {
    let sandbox = with_catalog("[[selector]]\nid = \"export\"\nexpect = \"optional\"\n");
    sandbox.run(BROKEN).exits(0);
    with_catalog("").run(BROKEN).exits(2);

    sandbox.run("import ui").exits(0);
    assert_eq!(sandbox.read("uia-selectors.toml").matches("[[selector]]").count(), 3);
    sandbox.run(BROKEN).exits(0);
}

#[test]
fn an_entry_whose_locator_is_gone_is_a_fault() {
    let sandbox = with_catalog("[[selector]]\nid = \"exprot\"\nexpect = \"optional\"\n");
    insta::assert_snapshot!(sandbox.run(BROKEN).exits(4));
}

#[test]
fn a_selector_of_the_catalog_keeps_its_id_and_its_line() {
    let sandbox = with_catalog("[[selector]]\nid = \"search\"\nquery = \"//Slider\"\n");
    sandbox.run("--dump before --out-json r.json").exits(0);
    let report = sandbox.read_json("r.json");
    assert_eq!(report["catalog_size"], 4);
    assert_eq!(report["selectors"][0]["selector_id"], "search");
    assert_eq!(report["selectors"][0]["catalog_line"], 5);
}

#[test]
fn paths_are_relative_to_the_catalog_and_the_flag_wins() {
    let sandbox = project();
    sandbox.write("conf/c.toml", "[project]\ntests = ['..\\ui']\n");
    sandbox.run(&format!("{BROKEN} --catalog conf/c.toml")).exits(2);
    sandbox
        .write("other/A.cs", sandbox.read("ui/OrdersPage.cs").replace("btnExport", "btnExportCsv"));
    sandbox.run(&format!("{BROKEN} --catalog conf/c.toml --tests other")).exits(0);
}

#[test]
fn code_that_cannot_be_read_is_no_pass() {
    let sandbox = project();
    sandbox.write("ui/Other.cs", [0xFF, 0xFE, 0, 0, 1]).write("empty/A.cs", "class A {}");
    insta::assert_snapshot!(sandbox.run("--tests ui --dump before").exits(1));
    assert!(sandbox.run("--tests empty --dump before").exits(1).stderr.contains("no locator"));
    assert!(sandbox.run("--tests nowhere --dump before").exits(1).stderr.contains("nowhere"));
    sandbox.write("ui/.ignore", "Other.cs\n").run("--tests ui --dump before").exits(0);
}

#[test]
fn a_search_that_is_not_checked_is_counted() {
    let sandbox = project();
    sandbox.copy("import/java", "code");
    let stderr = sandbox.run("--tests code --dump before").exits(0).stderr;
    assert!(stderr.contains("not checked: 2 searches"), "{stderr}");
    let stderr = sandbox.run("accept --tests code --dump before").exits(0).stderr;
    assert_eq!(stderr.matches(": skipped: ").count(), 2, "{stderr}");
}

#[test]
fn no_report_replaces_the_code() {
    let sandbox = project();
    let code = sandbox.read("ui/OrdersPage.cs");
    sandbox.run("--tests ui --dump before --out-md ui/OrdersPage.cs").exits(1);
    assert_eq!(sandbox.read("ui/OrdersPage.cs"), code);
}

#[test]
fn verify_reads_the_code_again() {
    let sandbox = project();
    sandbox.run("--tests ui --dump before --out-json r.json").exits(0);
    sandbox.run("verify r.json").exits(0);
    sandbox
        .write("ui/OrdersPage.cs", sandbox.read("ui/OrdersPage.cs").replace("btnExport", "btnX"));
    let outcome = sandbox.run("verify r.json");
    assert!(outcome.code != 0 && outcome.to_string().contains("has changed"), "{outcome}");
}

#[test]
fn redact_stores_the_answers_to_its_text_tests() {
    let sandbox = Sandbox::new();
    sandbox.write("d.xml", r#"<Window><Button Name="Zqcanary"/><Button Name="No"/></Window>"#);
    let code = r#"class A { WindowsDriver<WindowsElement> s; void T() { s.FindElementByName("Zqcanary"); } }"#;
    sandbox.write("ui/A.cs", code);
    sandbox.run("redact d.xml --out d.json --tests ui").exits(0);
    sandbox.run("--dump d.json --tests ui --strict").exits(0);
}

//! Commands that write to a catalog keep its comments, layout, quotes, line ends and encoding.

use serde_json::json;

use crate::sandbox::Sandbox;

const CATALOG: &str = "uia-selectors.toml";

/// The catalog after `import` has read a C# file with these statements, from its line 2 on.
fn imported(sandbox: &Sandbox, catalog: &str, statements: &str) -> String {
    let code = format!("class Page {{ void Run(WindowsDriver session) {{\n{statements}\n}} }}\n");
    sandbox.write(CATALOG, catalog).write("src/Page.cs", code).run("import src").exits(0);
    sandbox.read(CATALOG)
}

/// How `import` spells `query` in place of the TOML string `old`. It must read back the same.
fn respelt(sandbox: &Sandbox, old: &str, query: &str) -> String {
    let head = "[[selector]]\r\nid = 'save'\r\nsource = 'src/Page.cs:2'\r\nquery = ";
    let statement = format!("var save = session.FindElementByXPath({});", json!(query));
    let result = imported(sandbox, &format!("{head}{old}"), &statement);
    let catalog = toml::de::DeTable::parse(&result).unwrap().into_inner();
    let selector = catalog["selector"].get_ref().as_array().unwrap()[0].get_ref();
    assert_eq!(selector.get("query").unwrap().get_ref().as_str(), Some(query), "{result}");
    result.strip_prefix(head).unwrap_or_else(|| panic!("{result}")).to_owned()
}

#[test]
fn import_keeps_comments_layout_line_ends_and_the_byte_order_mark() {
    let before = "\u{FEFF}version = 1 # v\n\n# First\n[[selector]]\n  id = 'save' # mine\n  \
        using = 'name'\n  query = 'a'\n  source = 'src/Page.cs:2'\n\n\
        [[selector]]\nid = 'gone'\nquery = '//Slider'\nsource = 'src/Page.cs:9'\n\n\
        [selector.evidence]\nuia_path = 'root'\n\n[defaults]\nstart = 'root'";
    let statements = "var save = session.FindElementsByXPath(\"//Button\");\n\
        var user = session.FindElementByXPath(\"//*[@Name=\\\"x\\\"]\");";
    let after = "\u{FEFF}version = 1 # v\n\n# First\n[[selector]]\n  id = 'save' # mine\n  \
        query = '//Button'\n  source = 'src/Page.cs:2'\n  expect = \"some\"\n\n\
        [defaults]\nstart = 'root'\n\n\
        [[selector]]\nid = \"user\"\ndialect = \"winappdriver\"\nquery = '//*[@Name=\"x\"]'\n\
        source = \"src/Page.cs:3\"\n";
    for line_end in ["\n", "\r\n"] {
        let result = imported(&Sandbox::new(), &before.replace('\n', line_end), statements);
        assert_eq!(result, after.replace('\n', line_end));
    }
}

#[test]
fn repair_edits_inline_and_dotted_tables_in_place() {
    let before = "[[selector]]\r\nid = 'a' # mine\r\n\
        required = { name = 'Save', control_type = 'Button' }\r\n\r\n\
        [[selector]]\r\n  id = 'b'\r\n  required.name = 'Save'\r\n  \
        required.control_type = 'Button'\r\n\r\n  [selector.evidence]\r\n  uia_path = 'root'\r\n";
    let after = "[[selector]]\r\nid = 'a' # mine\r\n\
        required = { control_type = 'Button', automation_id = \"btnSave\" }\r\n\
        evidence = { capture_id = \"new\", uia_path = \"root/0\" }\r\n\r\n\
        [[selector]]\r\n  id = 'b'\r\n  required.control_type = 'Button'\r\n  \
        required.automation_id = \"btnSave\"\r\n\r\n  \
        [selector.evidence]\r\n  uia_path = 'root/0'\r\n  capture_id = \"new\"\r\n";
    let sandbox = Sandbox::new();
    sandbox.screen("old.json", "Window #main\n  Button #btnSave \"Save\"\n  Edit #user");
    sandbox.screen("new.json", "Window #main\n  Button #btnSave \"Save all\"\n  Edit #user");
    sandbox.write(CATALOG, before).run("repair --from old.json --to new.json --write").exits(0);
    assert_eq!(sandbox.read(CATALOG), after);
}

#[test]
fn suggest_adds_to_the_end_in_the_catalogs_own_line_ends() {
    let before = "\u{FEFF}# Mine\r\n[[selector]]\r\nid = 'window'\r\nquery = '/Window' # top\r\n";
    let sandbox = Sandbox::new();
    sandbox.screen("dump.json", "Window #main\n  Button #btnSave").write(CATALOG, before);
    sandbox.run(&format!("suggest dump.json --out {CATALOG}")).exits(0);
    let after = sandbox.read(CATALOG);
    let added = after.strip_prefix(before).unwrap();
    assert!(added.contains("btnSave") && !added.replace("\r\n", "").contains('\n'), "{added:?}");
}

#[test]
fn a_string_keeps_its_quotes_where_the_new_value_fits_them() {
    let sandbox = Sandbox::new();
    for (old, query, new) in [
        ("'//Edit'", "//Text", "'//Text'"),
        ("'//Edit'", "//*[@Name='c']", r#""//*[@Name='c']""#),
        (r#""//Edit""#, r#"//*[@Name="c"]"#, r#""//*[@Name=\"c\"]""#),
        ("'''//Edit'''", r"//*[@Name='\']", r"'''//*[@Name='\']'''"),
        ("\"\"\"\r\n//Edit\"\"\"", "//*[\r\n 1]", "\"\"\"\r\n//*[\r\n 1]\"\"\""),
    ] {
        assert_eq!(respelt(&sandbox, old, query), new);
    }
}

#[test]
fn json_keeps_its_indentation() {
    let before = r#"{
  "selector": [
    {
      "id": "save",
      "query": "//Edit",
      "source": "src/Page.cs:2",
      "evidence": null
    },
    {"id": "gone", "query": "//Slider", "source": "src/Page.cs:9"}
  ]
}
"#;
    let statements = "var save = session.FindElementsByXPath(\"//Button\");\n\
        var user = session.FindElementByXPath(\"//Text\");";
    let after = r#"{
  "selector": [
    {
      "id": "save",
      "query": "//Button",
      "source": "src/Page.cs:2",
      "evidence": null,
      "expect": "some"
    },
    {
      "id": "user",
      "dialect": "winappdriver",
      "query": "//Text",
      "source": "src/Page.cs:3"
    }
  ]
}
"#;
    assert_eq!(imported(&Sandbox::new(), before, statements), after);
}

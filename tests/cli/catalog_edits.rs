//! Commands that write to a catalog keep its comments, layout, quotes, line ends and encoding.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};

use crate::sandbox::Sandbox;

const CATALOG: &str = "uia-selectors.toml";

/// The catalog after `import` has read a C# file with these statements, from its line 2 on.
fn imported(sandbox: &Sandbox, catalog: &str, statements: &str) -> String {
    let code = format!("class Page {{ void Run(WindowsDriver session) {{\n{statements}\n}} }}\n");
    sandbox.write(CATALOG, catalog).write("src/Page.cs", code).run("import src").exits(0);
    sandbox.read(CATALOG)
}

/// What a TOML or JSON catalog means, whatever its layout.
fn parsed(source: &str) -> Value {
    if source.starts_with('{') {
        return serde_json::from_str(source).unwrap();
    }
    from_toml(&DeValue::Table(DeTable::parse(source).unwrap().into_inner()))
}

fn from_toml(value: &DeValue) -> Value {
    match value {
        DeValue::Table(table) => {
            table.iter().map(|(key, item)| (key.to_string(), from_toml(item.get_ref()))).collect()
        }
        DeValue::Array(items) => items.iter().map(|item| from_toml(item.get_ref())).collect(),
        other => json!(other.as_str()),
    }
}

/// How `import` spells `query` in place of the TOML string `old`. It must read back the same.
fn respelt(sandbox: &Sandbox, old: &str, query: &str) -> String {
    let head = "[[selector]]\r\nid = 'save'\r\nsource = 'src/Page.cs:2'\r\nquery = ";
    let statement = format!("var save = session.FindElementByXPath({});", json!(query));
    let result = imported(sandbox, &format!("{head}{old}"), &statement);
    assert_eq!(parsed(&result)["selector"][0]["query"], query, "{result}");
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

#[test]
fn any_string_reads_back_the_same_in_any_quotes() {
    let mut rng = Rng::with_seed(5);
    let signs = ['\'', '\'', '"', '"', '\\', '\n', '\r', '\t', 'a'];
    for old in ["'#'", "\"#\"", "'''#'''", "\"\"\"#\"\"\"", "'''\n#'''"] {
        let mut names = BTreeSet::<String>::new();
        while names.len() < 200 {
            names.insert((0..rng.usize(1..7)).map(|_| rng.choice(signs).unwrap()).collect());
        }
        // `import` leaves out a blank locator.
        names.retain(|name| !name.trim().is_empty());
        let mut catalog = String::new();
        let mut statements = String::new();
        for (n, name) in names.iter().enumerate() {
            let query = old.replace('#', &n.to_string());
            catalog += &format!(
                "[[selector]]\r\nid = 'v{n}'\r\nusing = 'name'\r\nquery = {query}\r\n\
                 source = 'src/Page.cs:{}'\r\n",
                n + 2
            );
            statements += &format!("var v{n} = session.FindElementByName({});\n", json!(name));
        }
        let result = parsed(&imported(&Sandbox::new(), &catalog, &statements));
        for (n, name) in names.iter().enumerate() {
            assert_eq!(result["selector"][n]["id"], format!("v{n}"));
            assert_eq!(result["selector"][n]["query"], *name, "in place of {old}");
        }
    }
}

/// Each has the selectors `a` and `b`, which look for the Name `Save`, or has no selectors.
const LAYOUTS: [&str; 6] = [
    "version = 1 # v\n\n# First\n[[selector]]\nid = 'a' # mine\n\
     required = { name = 'Save', control_type = 'Button' }\n\n[[selector]]\n  id = 'b'\n  \
     required.name = 'Save'\n\n  [selector.evidence]\n  uia_path = 'root'\n\n\
     [defaults]\nstart = 'root'",
    "selector = [\n  { id = 'a', required.name = 'Save', evidence = {} }, # one\n  \
     { id = 'b', required = { name = 'Save' } } # two\n]\n",
    "{\n  \"selector\": [\n    {\n      \"id\": \"a\",\n      \"required\": {\"name\": \"Save\"},\n      \
     \"evidence\": null\n    },\n    {\"id\": \"b\", \"required\": {\"name\": \"Save\"}}\n  ]\n}\n",
    "",
    "{}",
    "{\n  \"version\": 1\n}\n",
];

/// Test code with a few locators, and the `using` that each one's query should get.
fn random_code(rng: &mut Rng) -> (String, BTreeMap<String, Value>) {
    let mut statements = "var first = session.FindElementByXPath(\"//Edit\");\n".to_owned();
    let mut strategies = BTreeMap::from([("//Edit".to_owned(), Value::Null)]);
    for n in 0..5 {
        let text = rng.choice(["a'b\"c", "\\d\t\u{7F}", "保存\n", "#, }"]).unwrap();
        let (method, query, using) = match rng.usize(..4) {
            0 => continue,
            1 => ("XPath", format!("//Button[{n}]"), Value::Null),
            _ => ("Name", format!("{n}{text}"), json!("name")),
        };
        statements += &format!("var v{n} = session.FindElementBy{method}({});\n", json!(query));
        strategies.insert(query, using);
    }
    (statements, strategies)
}

#[test]
fn random_imports_and_a_repair_mean_the_same_in_every_layout() {
    let mut rng = Rng::with_seed(4);
    for layout in LAYOUTS.repeat(3) {
        let sandbox = Sandbox::new();
        sandbox.screen("old.json", "Window #main\n  Button #btnSave \"Save\"\n  Edit #user");
        sandbox.screen("new.json", "Window #main\n  Button #btnSave \"Save all\"\n  Edit #user");
        let mut source = layout.to_owned();
        for _ in 0..5 {
            let (statements, expected) = random_code(&mut rng);
            source = imported(&sandbox, &source, &statements);
            let mut found = BTreeMap::new();
            for selector in parsed(&source)["selector"].as_array().unwrap() {
                if let Some(query) = selector["query"].as_str() {
                    found.insert(query.to_owned(), selector["using"].clone());
                }
            }
            assert_eq!(found, expected, "{source}");
        }

        let mut expected = parsed(&source);
        expected["import"] = json!({"wrappers": ["Click=name"]});
        for selector in expected["selector"].as_array_mut().unwrap() {
            if let Some(Value::Object(required)) = selector.get_mut("required") {
                required.remove("name");
                required.insert("automation_id".to_owned(), json!("btnSave"));
                selector["evidence"] = json!({"capture_id": "new", "uia_path": "root/0"});
            }
        }
        sandbox.run("import src --wrapper Click=name").exits(0);
        sandbox.run("repair --from old.json --to new.json --write").exits(0);
        assert_eq!(parsed(&sandbox.read(CATALOG)), expected, "{source}");
    }
}

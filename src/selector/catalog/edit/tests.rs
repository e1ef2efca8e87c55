//! Each way to lay a catalog out, edited.

use super::*;
use crate::selector::catalog::document::Value;

const HEADED: &str = "version = 1 # v\n\n# First\n[[selector]]\nid = 'a' # mine\n\
    required = { name = 'x', class_name = 'y' }\n\n[[selector]]\n  id = 'b'\n  \
    required.name = 'x'\n\n  [selector.evidence]\n  uia_path = 'root'\n\n[defaults]\nstart = 'root'";
const INLINE: &str = "selector = [\n  { id = 'a', required.name = 'x', evidence = {} }, # one\n  \
    { id = 'b' } # two\n]\n";
const JSON: &str = "{\n  \"selector\": [\n    {\n      \"id\": \"a\",\n      \"evidence\": null\n    },\n    \
    {\"id\": \"b\", \"required\": {\"name\": \"x\"}}\n  ]\n}\n";

fn edited(source: &str, make: impl FnOnce(&mut Edits)) -> String {
    let mut edits = Edits::default();
    make(&mut edits);
    edits.apply(source).unwrap()
}

#[test]
fn toml_keeps_comments_layout_and_line_ends() {
    let expected = "version = 1 # v\n\n# First\n[[selector]]\nid = 'c' # mine\n\
        required = { class_name = 'y' }\nquery = '//*[@Name=\"x\"]'\n\n[[selector]]\n  id = 'b'\n  \
        required.name = 'x'\n  required.class_name = \"z\"\n\n[defaults]\nstart = 'root'\n\n\
        [[selector]]\nid = \"d\"\n";
    for line_end in ["\n", "\r\n"] {
        let result = edited(&HEADED.replace('\n', line_end), |edits| {
            edits.set(0, &["id"], "c");
            edits.unset(0, &["required", "name"]);
            edits.set(0, &["query"], "//*[@Name=\"x\"]");
            edits.set(1, &["required", "class_name"], "z");
            edits.unset(1, &["evidence"]);
            edits.append(vec![("id", "d".into())]);
        });
        assert_eq!(result, expected.replace('\n', line_end));
    }
}

#[test]
fn a_string_keeps_its_quotes_where_the_new_value_fits_them() {
    let set = |old: &str, text: &str| {
        let source = format!("[[selector]]\r\nquery = {old}");
        let result = edited(&source, |edits| edits.set(0, &["query"], text));
        assert_eq!(flatten(&result)[0][&vec!["query".to_owned()]], text, "{result}");
        result.split_once(" = ").unwrap().1.to_owned()
    };
    assert_eq!(set("'a'", "b"), "'b'");
    assert_eq!(set("'a'", "it's"), r#""it's""#);
    assert_eq!(set(r#""a""#, r#"b="c""#), r#""b=\"c\"""#);
    assert_eq!(set("'''a'''", r"b='\'"), r"'''b='\''''");
    assert_eq!(set("\"\"\"\r\na\"\"\"", "b[\r\n c]"), "\"\"\"\r\nb[\r\n c]\"\"\"");

    let mut random = fastrand::Rng::with_seed(5);
    for old in ["'a'", "\"a\"", "'''a'''", "\"\"\"a\"\"\"", "'''\na'''"].repeat(200) {
        let signs = ['\'', '\'', '"', '"', '\\', '\n', '\r', '\t', 'a'];
        set(
            old,
            &(0..random.usize(..7)).map(|_| random.choice(signs).unwrap()).collect::<String>(),
        );
    }
}

#[test]
fn json_keeps_its_indentation() {
    let result = edited(JSON, |edits| {
        edits.set(0, &["expect"], 2);
        edits.remove(1);
        edits.append(vec![("id", "c".into())]);
    });
    let expected = "{\n  \"selector\": [\n    {\n      \"id\": \"a\",\n      \"evidence\": null,\n      \
        \"expect\": 2\n    },\n    {\n      \"id\": \"c\"\n    }\n  ]\n}\n";
    assert_eq!(result, expected);
}

type Flat = BTreeMap<Vec<String>, String>;

fn flatten(source: &str) -> Vec<Flat> {
    fn walk(node: &Node, path: Vec<String>, flat: &mut Flat) {
        if let Value::String(text) = &node.value {
            flat.insert(path.clone(), text.clone());
        }
        for entry in node.entries().unwrap_or_default() {
            walk(&entry.node, [path.clone(), vec![entry.key.clone()]].concat(), flat);
        }
    }
    let flat = |selector| {
        let mut flat = Flat::new();
        walk(selector, Vec::new(), &mut flat);
        flat
    };
    Draft::parse(source.to_owned()).unwrap().selectors().iter().map(flat).collect()
}

#[test]
fn random_edits_mean_the_same_in_every_layout() {
    let leaves: [&[&str]; 5] = [
        &["id"],
        &["query"],
        &["required", "name"],
        &["required", "class_name"],
        &["evidence", "uia_path"],
    ];
    let mut random = fastrand::Rng::with_seed(4);
    let sources = [HEADED, INLINE, JSON, "", "{}", empty_catalog(Syntax::Json)];
    for start in sources.into_iter().cycle().take(120) {
        let mut source = start.to_owned();
        for _ in 0..6 {
            let mut model = flatten(&source);
            let mut edits = Edits::default();
            for (index, selector) in model.iter_mut().enumerate() {
                for _ in 0..random.usize(..4) {
                    let leaf = random.choice(leaves).unwrap();
                    let text = random.choice(["a'b\"c", "\\d\t\u{7F}", "保存\n", "#, }"]).unwrap();
                    if random.bool() {
                        edits.set(index, leaf, text);
                        selector
                            .insert(leaf.iter().map(|key| key.to_string()).collect(), text.into());
                    } else {
                        let path = &leaf[..random.usize(1..=leaf.len())];
                        edits.unset(index, path);
                        selector.retain(|key, _| !key.iter().take(path.len()).eq(path));
                    }
                }
            }
            for index in (0..model.len()).rev().filter(|_| random.usize(..4) == 0) {
                edits.remove(index);
                model.remove(index);
            }
            for _ in 0..random.usize(..3) {
                edits.append(vec![("id", "new".into())]);
                model.push(Flat::from([(vec!["id".into()], "new".into())]));
            }
            edits.set_top(&["import", "wrappers"], Item::List(vec!["w".into()]));
            source = edits.apply(&source).unwrap_or_else(|_| panic!("{source}"));
            assert_eq!(flatten(&source), model, "{source}");
        }
    }
}

//! Random edits, in mixes that no one command makes. tests/cli/catalog_edits.rs checks the layout.

use super::*;
use crate::selector::catalog::document::Entry;

const HEADED: &str = "version = 1 # v\n\n# First\n[[selector]]\nid = 'a' # mine\n\
    required = { name = 'x', class_name = 'y' }\n\n[[selector]]\n  id = 'b'\n  \
    required.name = 'x'\n\n  [selector.evidence]\n  uia_path = 'root'\n\n[defaults]\nstart = 'root'";
const INLINE: &str = "selector = [\n  { id = 'a', required.name = 'x', evidence = {} }, # one\n  \
    { id = 'b' } # two\n]\n";
const JSON: &str = "{\n  \"selector\": [\n    {\n      \"id\": \"a\",\n      \"evidence\": null\n    },\n    \
    {\"id\": \"b\", \"required\": {\"name\": \"x\"}}\n  ]\n}\n";

#[test]
fn any_string_reads_back_the_same_in_any_quotes() {
    let mut random = fastrand::Rng::with_seed(5);
    let signs = ['\'', '\'', '"', '"', '\\', '\n', '\r', '\t', 'a'];
    for old in ["'a'", "\"a\"", "'''a'''", "\"\"\"a\"\"\"", "'''\na'''"].repeat(200) {
        let text: String = (0..random.usize(..7)).map(|_| random.choice(signs).unwrap()).collect();
        let source = format!("[[selector]]\r\nquery = {}", item::quoted_like(old, &text));
        assert_eq!(flatten(&source)[0]["query"], text, "{source}");
    }
}

/// A selector's strings, by paths such as `required.name`.
type Flat = BTreeMap<String, String>;

fn flatten(source: &str) -> Vec<Flat> {
    Draft::parse(source.to_owned()).unwrap().selectors().iter().map(strings_in).collect()
}

fn strings_in(table: &Node) -> Flat {
    let mut flat = Flat::new();
    for Entry { key, node, .. } in table.entries().unwrap_or_default() {
        if let Some(text) = node.as_str() {
            flat.insert(key.clone(), text.to_owned());
        }
        for (path, text) in strings_in(node) {
            flat.insert(format!("{key}.{path}"), text);
        }
    }
    flat
}

#[test]
fn random_edits_mean_the_same_in_every_layout() {
    let leaves = ["id", "query", "required.name", "required.class_name", "evidence.uia_path"];
    let mut random = fastrand::Rng::with_seed(4);
    let sources = [HEADED, INLINE, JSON, "", "{}", empty_catalog(Syntax::Json)];
    for start in sources.into_iter().cycle().take(120) {
        let mut source = start.to_owned();
        for _ in 0..6 {
            let mut model = flatten(&source);
            let mut edits = Edits::default();
            for (index, selector) in model.iter_mut().enumerate() {
                for _ in 0..random.usize(..4) {
                    let leaf: Vec<&str> = random.choice(leaves).unwrap().split('.').collect();
                    let text = random.choice(["a'b\"c", "\\d\t\u{7F}", "保存\n", "#, }"]).unwrap();
                    if random.bool() {
                        edits.set(index, &leaf, text);
                        selector.insert(leaf.join("."), text.into());
                    } else {
                        let path = &leaf[..random.usize(1..=leaf.len())];
                        edits.unset(index, path);
                        selector.retain(|key, _| !key.starts_with(&path.join(".")));
                    }
                }
            }
            for index in (0..model.len()).rev() {
                if random.usize(..4) == 0 {
                    edits.remove(index);
                    model.remove(index);
                }
            }
            for _ in 0..random.usize(..3) {
                edits.append(vec![("id", "new".into())]);
                model.push(Flat::from([("id".into(), "new".into())]));
            }
            edits.set_top(&["import", "wrappers"], Item::List(vec!["w".into()]));
            source = edits.apply(&source).unwrap_or_else(|_| panic!("{source}"));
            assert_eq!(flatten(&source), model, "{source}");
        }
    }
}

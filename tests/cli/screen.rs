//! Small dumps, written as outlines:
//!
//! ```text
//! Window #main "A title"
//!   Button #save .WideButton "Save" offscreen disabled raw
//! ```

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

pub(crate) fn screen(outline: &str) -> Value {
    let lines = outline.lines().filter(|line| !line.trim().is_empty());
    let mut lines =
        lines.map(|line| (line.len() - line.trim_start().len(), line.trim())).peekable();
    fn subtree<'a>(
        lines: &mut std::iter::Peekable<impl Iterator<Item = (usize, &'a str)>>,
    ) -> Value {
        let (indent, line) = lines.next().unwrap();
        let mut children = Vec::new();
        while lines.peek().is_some_and(|&(deeper, _)| deeper > indent) {
            children.push(subtree(lines));
        }
        element(line, children)
    }
    subtree(&mut lines)
}

fn element(line: &str, children: Vec<Value>) -> Value {
    let mut parts = line.split('"');
    let [before, name, after] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let words: Vec<&str> = before.split_whitespace().chain(after.split_whitespace()).collect();
    let marked = |mark| words.iter().find_map(|word| word.strip_prefix(mark)).unwrap_or_default();
    json!({
        "control_type": words[0],
        "automation_id": marked('#'),
        "class_name": marked('.'),
        "framework_id": "WPF",
        "name": name,
        "is_enabled": !words.contains(&"disabled"),
        "is_offscreen": words.contains(&"offscreen"),
        "is_control_element": !words.contains(&"raw"),
        "children": children,
    })
}

/// Each entry is the body of one `[[selector]]` table, with `;` for a line break.
pub(crate) fn catalog(entries: &[(&str, &str)]) -> String {
    let table = |(id, body): &(&str, &str)| {
        format!("\n[[selector]]\nid = \"{id}\"\n{}\n", body.replace("; ", "\n"))
    };
    std::iter::once("version = 1\n".to_owned()).chain(entries.iter().map(table)).collect()
}

/// The body of a selector that is only a query.
pub(crate) fn query(query: &str) -> String {
    format!("query = {}", json!(query)).replace("; ", "\\u003B ")
}

/// The paths of a selector's matches, parted by spaces.
pub(crate) fn paths(selector: &Value) -> String {
    let matches = selector["matches"].as_array().unwrap().iter();
    matches.map(|element| element["path"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// The codes of a selector's warnings, parted by spaces.
pub(crate) fn codes(selector: &Value) -> String {
    let warnings = selector["warnings"].as_array().unwrap().iter();
    warnings.map(|w| w.as_str().unwrap().split(':').next().unwrap()).collect::<Vec<_>>().join(" ")
}

impl Sandbox {
    /// With `dump.json` and the default catalog.
    pub(crate) fn with(outline: &str, entries: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        sandbox.screen("dump.json", outline).catalog(entries);
        sandbox
    }

    pub(crate) fn screen(&self, name: &str, outline: &str) -> &Self {
        self.write(name, screen(outline).to_string())
    }

    pub(crate) fn catalog(&self, entries: &[(&str, &str)]) -> &Self {
        self.write("uia-selectors.toml", catalog(entries))
    }

    /// The JSON report of a run that is not strict.
    #[track_caller]
    pub(crate) fn report(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --out-json report.json")).exits(0);
        self.read_json("report.json")
    }

    /// The report's entry for each of these selector bodies.
    #[track_caller]
    pub(crate) fn results(&self, arguments: &str, bodies: &[impl AsRef<str>]) -> Vec<Value> {
        let ids: Vec<String> = (0..bodies.len()).map(|n| format!("s{n}")).collect();
        let entries: Vec<_> =
            ids.iter().zip(bodies).map(|(id, body)| (id.as_str(), body.as_ref())).collect();
        self.catalog(&entries).report(arguments)["selectors"].as_array().unwrap().clone()
    }
}

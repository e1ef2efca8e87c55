//! Edits a catalog's source by splicing, so that comments, layout and line ends stay as they are.
//!
//! This is written by hand because toml_edit turns CRLF into LF and cannot edit JSON.
//! To keep the encoding too, read a `TextFile` and write the result through its `saved_as`.

mod in_memory;
mod item;
mod layout;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub(crate) use item::{Fields, Item};

use super::document::{Node, Syntax};
use layout::{Layout, Splice};

/// What to start from where there is no catalog yet.
pub(crate) fn empty_catalog(syntax: Syntax) -> &'static str {
    match syntax {
        Syntax::Toml => "version = 1\n",
        Syntax::Json => "{\n  \"version\": 1\n}\n",
    }
}

/// Changes to one catalog. A selector is named by its index before any of them is made.
#[derive(Clone, Default)]
pub(crate) struct Edits {
    /// By selector; `None` is the catalog's top level.
    changes: BTreeMap<Option<usize>, VecDeque<Change>>,
    removed: BTreeSet<usize>,
    appended: Vec<Item>,
}

#[derive(Clone)]
struct Change {
    path: Vec<&'static str>,
    /// `None` removes the key.
    item: Option<Item>,
}

#[derive(Debug, thiserror::Error)]
#[error("the catalog's layout cannot be edited safely")]
pub(crate) struct Uneditable;

impl Edits {
    /// Sets a key such as `["query"]` or `["evidence", "uia_path"]`, adding its table if need be.
    pub(crate) fn set(&mut self, selector: usize, path: &[&'static str], item: impl Into<Item>) {
        self.change(Some(selector), path, Some(item.into()));
    }

    /// Removes a key, if it is there.
    pub(crate) fn unset(&mut self, selector: usize, path: &[&'static str]) {
        self.change(Some(selector), path, None);
    }

    /// Sets a key outside the selectors, such as `["import", "wrappers"]`.
    pub(crate) fn set_top(&mut self, path: &[&'static str], item: impl Into<Item>) {
        self.change(None, path, Some(item.into()));
    }

    /// Comments above the selector stay, since they may head a whole section.
    pub(crate) fn remove(&mut self, selector: usize) {
        self.removed.insert(selector);
    }

    pub(crate) fn append(&mut self, selector: Fields) {
        self.appended.push(Item::Table(selector));
    }

    fn change(&mut self, selector: Option<usize>, path: &[&'static str], item: Option<Item>) {
        self.changes.entry(selector).or_default().push_back(Change { path: path.to_vec(), item });
    }

    /// The edited source, which is known to parse.
    pub(crate) fn apply(mut self, source: &str) -> Result<String, Uneditable> {
        let mut draft = Draft::parse(source.to_owned())?;
        // Two changes to one table could touch the same comma, so each round makes one per table.
        while !self.changes.is_empty() {
            let layout = draft.layout();
            let mut splices = Vec::new();
            for (selector, queue) in &mut self.changes {
                let table = match selector {
                    Some(index) => draft.selectors().get(*index).ok_or(Uneditable)?,
                    None => &draft.root,
                };
                splices.extend(next_change(&layout, table, queue)?);
            }
            self.changes.retain(|_, queue| !queue.is_empty());
            draft = draft.spliced(splices)?;
        }
        if !self.removed.is_empty() {
            let list = draft.root.get("selector").ok_or(Uneditable)?;
            draft = draft.spliced(draft.layout().remove_items(list, &self.removed))?;
        }
        if !self.appended.is_empty() {
            draft = draft.spliced(draft.layout().append_selectors(self.appended))?;
        }
        Ok(draft.source)
    }
}

fn next_change(
    layout: &Layout,
    table: &Node,
    queue: &mut VecDeque<Change>,
) -> Result<Vec<Splice>, Uneditable> {
    let Some(Change { path, item }) = queue.pop_front() else { return Ok(Vec::new()) };
    // The nodes along `path`, as far as they exist.
    let mut trail = vec![table];
    let mut node = table;
    for key in &path {
        let Some(inner) = node.get(key) else { break };
        trail.push(inner);
        node = inner;
    }
    let (known, missing) = path.split_at(trail.len() - 1);
    Ok(match (item, missing) {
        (None, []) => layout.remove_key(&trail),
        (None, _) => Vec::new(),
        (Some(item), []) if layout.is_inline(node) => vec![layout.replace(node, &item)],
        // A table that is spread over lines is removed now, and added in the next round.
        (Some(item), []) => {
            queue.push_front(Change { path, item: Some(item) });
            layout.remove_key(&trail)
        }
        (Some(item), [key, inner @ ..]) => {
            let item = item.under(inner);
            match node.entries() {
                Some(_) => layout.add_key(&trail, known, key, &item),
                None if known.is_empty() => return Err(Uneditable),
                // JSON's `"evidence": null`.
                None => vec![layout.replace(node, &Item::Table(vec![(key, item)]))],
            }
        }
    })
}

struct Draft {
    source: String,
    root: Node,
}

impl Draft {
    fn parse(source: String) -> Result<Self, Uneditable> {
        let root = Syntax::of(&source).parse(&source).map_err(|_| Uneditable)?;
        Ok(Self { source, root })
    }

    fn layout(&self) -> Layout<'_> {
        Layout::new(&self.source, &self.root)
    }

    fn selectors(&self) -> &[Node] {
        self.root.get("selector").and_then(Node::items).unwrap_or_default()
    }

    fn spliced(&self, mut splices: Vec<Splice>) -> Result<Self, Uneditable> {
        splices.sort_by_key(|splice| splice.range.start);
        let mut edited = String::with_capacity(self.source.len());
        let mut copied = 0;
        for Splice { range, text } in splices {
            // Neighbouring removals may both claim the space between them.
            edited += self.source.get(copied..range.start.max(copied)).ok_or(Uneditable)?;
            edited += &text;
            copied = copied.max(range.end);
        }
        edited += self.source.get(copied..).ok_or(Uneditable)?;
        Self::parse(edited)
    }
}

#[cfg(test)]
mod tests {
    use super::Edits;

    /// No command removes a whole table, so tests/cli/catalog_edits.rs cannot reach this.
    #[test]
    fn a_table_is_removed_in_every_layout() {
        for (before, after) in [
            ("[[selector]]\nid = 1\n\n[selector.a]\nb = 2\n", "[[selector]]\nid = 1\n"),
            ("[[selector]]\na.b = 2\nid = 1\na.c = 3\n", "[[selector]]\nid = 1\n"),
            ("selector = [{ a.b = 2, id = 1, a.c = 3 }]", "selector = [{ id = 1 }]"),
            (r#"{"selector": [{"id": 1, "a": {"b": 2}}]}"#, r#"{"selector": [{"id": 1}]}"#),
        ] {
            let mut edits = Edits::default();
            edits.unset(0, &["a"]);
            assert_eq!(edits.apply(before).unwrap(), after);
        }
    }
}

//! Makes edits in a parsed catalog only, so that all else in it keeps its place in the file.

use super::{Change, Edits, Item};
use crate::selector::catalog::document::{Entry, NOWHERE, Node, Value, selectors_in};

impl Edits {
    /// What they add lies at [`NOWHERE`].
    pub(crate) fn apply_in_memory(&self, root: &mut Node) {
        for (selector, changes) in &self.changes {
            let table = match selector {
                Some(index) => selectors_in(root).and_then(|all| all.get_mut(*index)),
                None => Some(&mut *root),
            };
            let Some(table) = table else { continue };
            for Change { path, item } in changes {
                change(table, path, item.as_ref());
            }
        }
        if root.get("selector").is_none() && !self.appended.is_empty() {
            change(root, &["selector"], Some(&Item::List(Vec::new())));
        }
        let Some(selectors) = selectors_in(root) else { return };
        for (index, selector) in std::mem::take(selectors).into_iter().enumerate() {
            if !self.removed.contains(&index) {
                selectors.push(selector);
            }
        }
        selectors.extend(self.appended.iter().map(node_of));
    }
}

/// Without an `item`, it removes the key.
fn change(table: &mut Node, path: &[&'static str], item: Option<&Item>) {
    let (Value::Table(entries), [key, inner @ ..]) = (&mut table.value, path) else { return };
    let found = entries.iter().position(|entry| entry.key == *key);
    match (found, item) {
        (Some(at), _) if !inner.is_empty() => change(&mut entries[at].node, inner, item),
        (Some(at), Some(item)) => entries[at] = entry_of(key, item),
        (Some(at), None) => drop(entries.remove(at)),
        (None, Some(item)) => entries.push(entry_of(key, &item.clone().under(inner))),
        (None, None) => {}
    }
}

fn entry_of(key: &str, item: &Item) -> Entry {
    Entry { key: key.to_owned(), offset: NOWHERE, node: node_of(item) }
}

fn node_of(item: &Item) -> Node {
    let value = match item {
        Item::String(string) => Value::String(string.clone()),
        Item::List(items) => Value::Array(items.iter().map(node_of).collect()),
        Item::Table(fields) => {
            Value::Table(fields.iter().map(|(key, item)| entry_of(key, item)).collect())
        }
    };
    Node { span: NOWHERE..NOWHERE, value }
}

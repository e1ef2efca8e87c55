//! Reads typed values from a catalog's tables, and gathers every fault on the way.
//!
//! No fault quotes a value, since any could be visible text in the wrong place.

use std::cell::RefCell;

use super::document::{NOWHERE, Node, Value};
use crate::files::LineIndex;
use crate::report::CatalogFault;
use crate::selector::dialect::likely_word;

/// A longer or odder unknown key could be visible text, and is not quoted.
const MAX_QUOTED_KEY: usize = 32;
/// Nobody reads further, and millions of faults would not fit in memory.
const MAX_FAULTS: usize = 10_000;

pub(super) struct Faults {
    lines: LineIndex,
    found: RefCell<Vec<CatalogFault>>,
}

impl Faults {
    pub(super) fn new(source: &str) -> Self {
        Self { lines: LineIndex::of(source), found: RefCell::default() }
    }

    pub(super) fn line_of(&self, offset: usize) -> usize {
        if offset == NOWHERE {
            return 0;
        }
        self.lines.line_at(offset)
    }

    pub(super) fn add(&self, offset: usize, message: impl Into<String>) {
        self.push(CatalogFault::new(self.line_of(offset), message.into()));
    }

    pub(super) fn add_not_read_only(&self, offset: usize, selector_id: &str) {
        self.push(CatalogFault::not_read_only(self.line_of(offset), selector_id));
    }

    fn push(&self, fault: CatalogFault) {
        let mut found = self.found.borrow_mut();
        if found.len() < MAX_FAULTS {
            found.push(fault);
        }
    }

    pub(super) fn into_sorted(self) -> Vec<CatalogFault> {
        let mut found = self.found.into_inner();
        found.sort_by_key(|fault| fault.line);
        found.dedup();
        found
    }
}

/// One table of the catalog. A value at fault reads as missing.
#[derive(Clone, Copy)]
pub(super) struct Table<'c> {
    pub node: &'c Node,
    pub faults: &'c Faults,
    /// The id of the selector that it belongs to, if there is one.
    pub owner: &'c str,
}

impl<'c> Table<'c> {
    pub(super) fn fault(&self, offset: usize, message: &str) {
        match self.owner {
            "" => self.faults.add(offset, message),
            id => self.faults.add(offset, format!("selector {id}: {message}")),
        }
    }

    pub(super) fn fault_at(&self, key: &str, message: &str) {
        self.fault(self.offset_of(key), message);
    }

    /// Records a fault, and returns `None`.
    pub(super) fn refuse<T>(&self, key: &str, message: &str) -> Option<T> {
        self.fault_at(key, message);
        None
    }

    pub(super) fn offset_of(&self, key: &str) -> usize {
        self.node.get(key).unwrap_or(self.node).span.start
    }

    pub(super) fn allow_only(self, known: &[&'static str]) -> Self {
        let entries = self.node.entries().unwrap_or_default();
        for (index, entry) in entries.iter().enumerate() {
            let key = entry.key.as_str();
            if !known.contains(&key) {
                let is_plain = key.len() <= MAX_QUOTED_KEY
                    && key.bytes().all(|b| b.is_ascii_lowercase() || b == b'_');
                let named = if is_plain { format!(" `{key}`") } else { String::new() };
                self.fault(entry.offset, &format!("unknown key{named}{}", advice(key, known)));
            } else if entries[..index].iter().any(|earlier| earlier.key == key) {
                self.fault(entry.offset, &format!("`{key}` is given twice"));
            }
        }
        self
    }

    /// JSON's `null` counts as missing.
    pub(super) fn get(&self, key: &str) -> Option<&'c Node> {
        self.node.get(key).filter(|node| !matches!(node.value, Value::Null))
    }

    pub(super) fn read<T>(
        &self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(&'c Node) -> Option<T>,
    ) -> Option<T> {
        convert(self.get(key)?).or_else(|| self.refuse(key, &format!("`{key}` must be {wanted}")))
    }

    pub(super) fn table(&self, key: &str) -> Option<Self> {
        self.read(key, "a table", |node| node.entries().map(|_| Self { node, ..*self }))
    }

    pub(super) fn string(&self, key: &str) -> Option<&'c str> {
        self.read(key, "a string", Node::as_str)
    }

    /// One string stands for a list of one.
    pub(super) fn strings<T>(&self, key: &str, convert: impl Fn(&'c str) -> T) -> Vec<T> {
        let strings = self.read(key, "a string or a list of strings", |node| {
            let items = node.items().unwrap_or(std::slice::from_ref(node));
            items.iter().map(|item| item.as_str().map(&convert)).collect()
        });
        strings.unwrap_or_default()
    }

    pub(super) fn word<T: Copy>(&self, key: &str, choices: &[(&'static str, T)]) -> Option<T> {
        self.choose(key, self.string(key)?, choices)
    }

    /// Letter case, and `_` for a space or a dash, make no difference.
    pub(super) fn choose<T: Copy>(
        &self,
        key: &str,
        written: &str,
        choices: &[(&'static str, T)],
    ) -> Option<T> {
        for &(word, value) in choices {
            if word.bytes().map(fold).eq(written.bytes().map(fold)) {
                return Some(value);
            }
        }
        let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
        self.refuse(key, &format!("unknown value for `{key}`{}", advice(written, &words)))
    }
}

fn fold(byte: u8) -> u8 {
    if b"_-".contains(&byte) { b' ' } else { byte.to_ascii_lowercase() }
}

fn advice(written: &str, known: &[&'static str]) -> String {
    match likely_word(written, known.iter().copied()) {
        Some(word) => format!(" (did you mean `{word}`?)"),
        None => format!("; expected one of: {}", known.join(", ")),
    }
}

//! Interned strings: each distinct value is kept once, and is known by a small number.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{Identifier, Text};

/// A value's number in one store. Numbers follow first appearance, so they say nothing of the value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(pub u32);

impl Symbol {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
pub(crate) struct TextStore(Strings);

#[derive(Default)]
pub(crate) struct IdentifierStore(Strings);

impl TextStore {
    pub(crate) fn intern(&mut self, text: &str) -> Symbol {
        self.0.intern(text)
    }

    /// Keeps a value that is not expected again, without the cost of making it findable.
    pub(crate) fn append(&mut self, text: &str) -> Symbol {
        self.0.append(text)
    }

    pub(crate) fn get(&self, symbol: Symbol) -> Text<'_> {
        Text::new(self.0.get(symbol))
    }

    pub(crate) fn holds_at(&self, symbol: Symbol, text: &str) -> bool {
        self.0.get(symbol) == text
    }

    pub(crate) fn find(&self, text: &Text) -> Option<Symbol> {
        self.0.find(text.raw())
    }

    pub(crate) fn containing<'s>(&'s self, part: &'s Text) -> impl Iterator<Item = Symbol> {
        self.0.containing(part.raw())
    }

    /// Every value, parted by NUL characters.
    pub(crate) fn everything(&self) -> Text<'_> {
        Text::new(&self.0.arena)
    }

    pub(crate) fn symbol_count(&self) -> usize {
        self.0.starts.len() - 1
    }

    pub(crate) fn byte_count(&self) -> usize {
        self.0.arena.len()
    }
}

impl IdentifierStore {
    pub(crate) fn containing<'s>(&'s self, part: &'s Text) -> impl Iterator<Item = Symbol> {
        self.0.containing(part.raw())
    }

    pub(crate) fn intern(&mut self, identifier: &str) -> Symbol {
        self.0.intern(identifier)
    }

    pub(crate) fn get(&self, symbol: Symbol) -> Identifier<'_> {
        Identifier::new(self.0.get(symbol))
    }

    pub(crate) fn holds_at(&self, symbol: Symbol, identifier: &str) -> bool {
        self.0.get(symbol) == identifier
    }

    pub(crate) fn find(&self, text: &Text) -> Option<Symbol> {
        self.0.find(text.raw())
    }

    pub(crate) fn symbol_count(&self) -> usize {
        self.0.starts.len() - 1
    }

    pub(crate) fn byte_count(&self) -> usize {
        self.0.arena.len()
    }
}

struct Strings {
    /// The values, each followed by a NUL.
    arena: String,
    starts: Vec<u32>,
    /// Part of each hash is kept, so that growing the table reads no string again.
    table: HashTable<(Symbol, u32)>,
    hasher: RandomState,
}

impl Default for Strings {
    fn default() -> Self {
        let (table, hasher) = Default::default();
        Self { arena: String::from("\0"), starts: vec![0, 1], table, hasher }
    }
}

impl Strings {
    fn get(&self, symbol: Symbol) -> &str {
        let (start, next) = (self.starts[symbol.index()], self.starts[symbol.index() + 1]);
        self.arena.get(start as usize..next as usize - 1).unwrap_or_default()
    }

    /// One pass over all values. A value comes up once for each time that it holds `part`.
    fn containing<'s>(&'s self, part: &'s str) -> impl Iterator<Item = Symbol> {
        let symbol_at = |at: usize| self.starts.partition_point(|&start| start as usize <= at) - 1;
        memchr::memmem::find_iter(self.arena.as_bytes(), part)
            .map(move |at| Symbol(symbol_at(at) as u32))
    }

    fn find(&self, value: &str) -> Option<Symbol> {
        self.find_hashed(value, self.hasher.hash_one(value) as u32)
    }

    fn find_hashed(&self, value: &str, hash: u32) -> Option<Symbol> {
        if value.is_empty() {
            return Some(Symbol::EMPTY);
        }
        let is_value =
            |&(symbol, known): &(Symbol, u32)| known == hash && self.get(symbol) == value;
        self.table.find(widen(hash), is_value).map(|&(symbol, _)| symbol)
    }

    fn intern(&mut self, value: &str) -> Symbol {
        let hash = self.hasher.hash_one(value) as u32;
        self.find_hashed(value, hash).unwrap_or_else(|| {
            let symbol = self.append(value);
            self.table.insert_unique(widen(hash), (symbol, hash), |&(_, hash)| widen(hash));
            symbol
        })
    }

    fn append(&mut self, value: &str) -> Symbol {
        if value.is_empty() {
            return Symbol::EMPTY;
        }
        self.arena.push_str(value);
        self.arena.push('\0');
        self.starts.push(self.arena.len() as u32);
        Symbol(self.starts.len() as u32 - 2)
    }
}

/// The table reads both ends of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

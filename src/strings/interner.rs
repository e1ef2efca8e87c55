//! Interned strings: each distinct value is kept once, and is known by a small number.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// A value's number in one store. Numbers follow first appearance, so they say nothing of the value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(pub u32);

impl Symbol {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

pub(crate) struct Interner {
    /// The values, each followed by a NUL.
    arena: String,
    starts: Vec<u32>,
    /// Part of each hash is kept, so that growing the table reads no string again.
    table: HashTable<(Symbol, u32)>,
    hasher: RandomState,
}

impl Default for Interner {
    fn default() -> Self {
        Self {
            arena: String::from("\0"),
            starts: vec![0, 1],
            table: HashTable::new(),
            hasher: RandomState::default(),
        }
    }
}

impl Interner {
    #[inline]
    pub(crate) fn get(&self, symbol: Symbol) -> &str {
        let start = self.starts[symbol.index()] as usize;
        let next = self.starts[symbol.index() + 1] as usize;
        self.arena.get(start..next - 1).unwrap_or_default()
    }

    /// Every value, parted by NUL characters.
    pub(crate) fn everything(&self) -> &str {
        &self.arena
    }

    pub(crate) fn symbol_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// One pass over all values. A value comes up once for each time that it holds `part`.
    pub(crate) fn containing<'s>(&'s self, part: &'s str) -> impl Iterator<Item = Symbol> {
        memchr::memmem::find_iter(self.arena.as_bytes(), part)
            .map(|at| Symbol(self.starts.partition_point(|&start| start as usize <= at) as u32 - 1))
    }

    pub(crate) fn find(&self, value: &str) -> Option<Symbol> {
        self.find_hashed(value, self.hasher.hash_one(value) as u32)
    }

    #[inline]
    fn find_hashed(&self, value: &str, hash: u32) -> Option<Symbol> {
        if value.is_empty() {
            return Some(Symbol::EMPTY);
        }
        let entry = self
            .table
            .find(widen(hash), |&(symbol, known)| known == hash && self.get(symbol) == value);
        entry.map(|&(symbol, _)| symbol)
    }

    pub(crate) fn intern(&mut self, value: &str) -> Symbol {
        let hash = self.hasher.hash_one(value) as u32;
        self.find_hashed(value, hash).unwrap_or_else(|| {
            let symbol = self.append(value);
            self.table.insert_unique(widen(hash), (symbol, hash), |&(_, hash)| widen(hash));
            symbol
        })
    }

    pub(crate) fn append(&mut self, value: &str) -> Symbol {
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

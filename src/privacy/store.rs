//! A dump's strings. Plain ones go in, and only a [`Text`] or an [`Identifier`] comes out.

use super::{Identifier, Text};
use crate::strings::interner::{Interner, Symbol};

#[derive(Default)]
pub(crate) struct TextStore(Interner);

#[derive(Default)]
pub(crate) struct IdentifierStore(Interner);

impl TextStore {
    pub(crate) fn intern_text(&mut self, text: &Text) -> Symbol {
        self.0.intern(text.raw())
    }

    pub(crate) fn intern(&mut self, text: &str) -> Symbol {
        self.0.intern(text)
    }

    /// Keeps a value that is not expected again, without the cost of making it findable.
    pub(crate) fn append(&mut self, text: &str) -> Symbol {
        self.0.append(text)
    }

    #[inline]
    pub(crate) fn get(&self, symbol: Symbol) -> Text<'_> {
        Text::new(self.0.get(symbol))
    }

    #[inline]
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
        Text::new(self.0.everything())
    }

    pub(crate) fn symbol_count(&self) -> usize {
        self.0.symbol_count()
    }

    pub(crate) fn byte_count(&self) -> usize {
        self.0.everything().len()
    }
}

impl IdentifierStore {
    pub(crate) fn containing<'s>(&'s self, part: &'s Text) -> impl Iterator<Item = Symbol> {
        self.0.containing(part.raw())
    }

    pub(crate) fn intern(&mut self, identifier: &str) -> Symbol {
        self.0.intern(identifier)
    }

    #[inline]
    pub(crate) fn get(&self, symbol: Symbol) -> Identifier<'_> {
        Identifier::new(self.0.get(symbol))
    }

    #[inline]
    pub(crate) fn holds_at(&self, symbol: Symbol, identifier: &str) -> bool {
        self.0.get(symbol) == identifier
    }

    pub(crate) fn find(&self, text: &Text) -> Option<Symbol> {
        self.0.find(text.raw())
    }

    pub(crate) fn symbol_count(&self) -> usize {
        self.0.symbol_count()
    }

    pub(crate) fn byte_count(&self) -> usize {
        self.0.everything().len()
    }
}

//! One property of one element, as far as the dump knows it.

use crate::privacy::Symbol;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fact<T> {
    /// Empty when the element does not set the property.
    Known(T),
    /// Only the beginning: a console cut the rest.
    Shortened(T),
    /// Bytes of an unknown code page, at least one of them outside ASCII.
    Undecoded(T),
    /// Not empty, and redacted. The length is 0 where that is withheld too.
    Withheld {
        length: usize,
    },
    Unrecorded,
}

impl<T> Fact<T> {
    #[inline]
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Fact<U> {
        match self {
            Self::Known(value) => Fact::Known(convert(value)),
            Self::Shortened(value) => Fact::Shortened(convert(value)),
            Self::Undecoded(value) => Fact::Undecoded(convert(value)),
            Self::Withheld { length } => Fact::Withheld { length },
            Self::Unrecorded => Fact::Unrecorded,
        }
    }

    pub(crate) fn known(self) -> Option<T> {
        match self {
            Self::Known(value) => Some(value),
            _ => None,
        }
    }

    /// Whatever the dump holds: good enough to compare two captures, but not to answer a test.
    pub(crate) fn captured(self) -> Option<T> {
        match self {
            Self::Known(value) | Self::Shortened(value) | Self::Undecoded(value) => Some(value),
            Self::Withheld { .. } | Self::Unrecorded => None,
        }
    }
}

/// A `Fact<Symbol>` in four bytes: 3 bits of variant, 29 of value. The default is known and empty.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cell(u32);

const TAG_SHIFT: u32 = 29;
const PAYLOAD: u32 = (1 << TAG_SHIFT) - 1;

impl Cell {
    #[inline]
    pub(super) fn pack(fact: Fact<Symbol>) -> Self {
        let (tag, payload) = match fact {
            Fact::Known(symbol) => (0, symbol.0),
            Fact::Shortened(symbol) => (1, symbol.0),
            Fact::Undecoded(symbol) => (2, symbol.0),
            Fact::Withheld { length } => (3, length.min(PAYLOAD as usize) as u32),
            Fact::Unrecorded => (4, 0),
        };
        Self(tag << TAG_SHIFT | payload)
    }

    pub(super) fn unpack(self) -> Fact<Symbol> {
        let payload = self.0 & PAYLOAD;
        match self.0 >> TAG_SHIFT {
            0 => Fact::Known(Symbol(payload)),
            1 => Fact::Shortened(Symbol(payload)),
            2 => Fact::Undecoded(Symbol(payload)),
            3 => Fact::Withheld { length: payload as usize },
            _ => Fact::Unrecorded,
        }
    }
}

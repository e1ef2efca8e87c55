//! Compares the strings of two captures, in memory only.
//!
//! The sketches here are hashes of text, so they have no accessor: all that leaves is a number
//! that follows first appearance, and how alike two strings are.

use super::{Symbol, Text, TextStore, id_words};

/// Longer strings would fill a sketch, and are told apart by how they begin.
const SKETCHED_CHARACTERS: usize = 64;

/// A string's number in one [`Lexicon`]. Letter case and spacing make no difference to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Term(u32);

impl Term {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The strings of both captures, under one numbering.
pub(crate) struct Lexicon {
    store: TextStore,
    sketches: Vec<Sketch>,
    scratch: String,
}

impl Default for Lexicon {
    fn default() -> Self {
        let (store, scratch) = Default::default();
        Self { store, sketches: vec![Sketch::default()], scratch }
    }
}

impl Lexicon {
    pub(crate) fn term(&mut self, text: &Text) -> Term {
        self.scratch.clear();
        for word in text.raw().split_whitespace() {
            self.scratch.extend(word.chars().flat_map(char::to_lowercase));
            self.scratch.push(' ');
        }
        self.intern_scratch()
    }

    /// For ids, in which every character counts.
    pub(crate) fn exact_term(&mut self, text: &Text) -> Term {
        text.raw().clone_into(&mut self.scratch);
        self.intern_scratch()
    }

    fn intern_scratch(&mut self) -> Term {
        let symbol = self.store.intern(&self.scratch);
        if symbol.index() == self.sketches.len() {
            self.sketches.push(Sketch::of(&self.scratch));
        }
        Term(symbol.0)
    }

    pub(crate) fn term_count(&self) -> usize {
        self.sketches.len()
    }

    /// From 0 to 1, by the pairs of neighbouring characters that the two share.
    pub(crate) fn likeness(&self, a: Term, b: Term) -> f32 {
        if a == b { 1.0 } else { self.sketches[a.index()].likeness(&self.sketches[b.index()]) }
    }

    /// As `Invoice 17` and `Invoice 204` do.
    pub(crate) fn differ_only_in_digits(&self, a: Term, b: Term) -> bool {
        let [a, b] = [a, b].map(|term| self.store.get(Symbol(term.0)));
        let is_kept = |c: &char| !c.is_numeric();
        a != b && a.raw().chars().filter(is_kept).eq(b.raw().chars().filter(is_kept))
    }

    /// Whether two ids differ by a telling word, of which their `caption` says nothing.
    pub(crate) fn swap_a_word(&self, old: Term, new: Term, caption: Term) -> bool {
        let [a, b, caption] = [old, new, caption].map(|term| self.store.get(Symbol(term.0)));
        old != new && id_words::swap_a_word(a.raw(), b.raw(), caption.raw())
    }

    pub(crate) fn is_number(&self, term: Term) -> bool {
        let text = self.store.get(Symbol(term.0));
        !text.is_empty() && text.raw().bytes().all(|byte| byte.is_ascii_digit())
    }
}

/// One bit for each pair of neighbouring characters, which suits scripts without spaces too.
#[derive(Default)]
struct Sketch {
    bits: [u64; 4],
    count: u16,
}

impl Sketch {
    const BITS: f32 = 256.0;

    fn of(text: &str) -> Self {
        let mut bits = [0_u64; 4];
        let mut previous = ' ';
        for c in text.chars().take(SKETCHED_CHARACTERS) {
            let c = if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' };
            if (previous, c) != (' ', ' ') {
                let pair = u64::from(previous) << 21 | u64::from(c);
                let mixed = pair.wrapping_mul(0x9E37_79B9_7F4A_7C15);
                let bit = (mixed ^ mixed >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56;
                bits[bit as usize / 64] |= 1 << (bit % 64);
            }
            previous = c;
        }
        Self { bits, count: bits.iter().map(|word| word.count_ones() as u16).sum() }
    }

    /// The mean share of each that the other holds, less what they would share by chance.
    fn likeness(&self, other: &Self) -> f32 {
        if self.count == 0 || other.count == 0 {
            return 0.0;
        }
        let shared: u32 = self.bits.iter().zip(other.bits).map(|(a, b)| (a & b).count_ones()).sum();
        let (a, b) = (f32::from(self.count), f32::from(other.count));
        let chance = a * b / Self::BITS;
        let shared = (shared as f32 - chance).max(0.0);
        (shared / (a - chance) + shared / (b - chance)) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness(a: &str, b: &str) -> f32 {
        let mut lexicon = Lexicon::default();
        let [a, b] = [a, b].map(|text| lexicon.term(&Text::new(text)));
        lexicon.likeness(a, b)
    }

    #[test]
    fn case_and_spacing_make_no_difference() {
        assert_eq!(likeness("Save  ÄS\n", "save äs"), 1.0);
    }

    #[test]
    fn rewording_is_closer_than_other_words_in_any_script() {
        assert!(likeness("Print order", "Print this order") > 0.7);
        assert!(likeness("Print order", "Cancel") < 0.2);
        assert!(likeness("保存当前文件", "保存当前的文件") > 0.7);
        assert!(likeness("保存当前文件", "关闭窗口") < 0.2);
        assert_eq!(likeness("+", "-"), 0.0);
    }
}

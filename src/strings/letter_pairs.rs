//! The pairs of neighbouring characters in a string, as a set of bits that is quick to compare.
//!
//! Pairs suit scripts without spaces too. The set is a hash of text, so it cannot be read or printed.

/// Longer strings would fill the set, and are told apart by how they begin.
const MOST_CHARACTERS: usize = 64;
const BITS: f32 = 256.0;
/// The multiplier of Fibonacci hashing.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Default)]
pub(crate) struct LetterPairs {
    bits: [u64; 4],
    count: u32,
}

impl LetterPairs {
    /// Punctuation counts as a space.
    pub(crate) fn of_text(text: &str) -> Self {
        Self::of(
            text.chars().take(MOST_CHARACTERS).map(|c| if c.is_alphanumeric() { c } else { ' ' }),
        )
    }

    /// Punctuation is left out, so `btn_save` has the pairs of `btnSave`.
    pub(crate) fn of_id(id: &str) -> Self {
        Self::of(id.chars().filter(|c| c.is_alphanumeric()))
    }

    fn of(characters: impl Iterator<Item = char>) -> Self {
        let mut bits = [0_u64; 4];
        let mut previous = ' ';
        for c in characters.map(|c| c.to_ascii_lowercase()) {
            if previous != ' ' || c != ' ' {
                let pair = u64::from(previous) << 21 | u64::from(c);
                let mixed = pair.wrapping_mul(MIXER);
                let bit = (mixed ^ mixed >> 32).wrapping_mul(MIXER) >> 56;
                bits[bit as usize / 64] |= 1 << (bit % 64);
            }
            previous = c;
        }
        Self { bits, count: bits.iter().map(|word| word.count_ones()).sum() }
    }

    /// From 0 to 1: the mean share of each that the other holds, less what chance would give.
    pub(crate) fn likeness(&self, other: &Self) -> f32 {
        if self.count == 0 || other.count == 0 {
            return 0.0;
        }
        let ours = self.count as f32;
        let theirs = other.count as f32;
        let chance = ours * theirs / BITS;
        let shared = (self.shared(other) as f32 - chance).max(0.0);
        (shared / (ours - chance) + shared / (theirs - chance)) / 2.0
    }

    /// Rules out most ids at once: a rename keeps about half of the pairs of the shorter id.
    pub(crate) fn could_be_renamed_to(&self, other: &Self) -> bool {
        2 * self.shared(other) + 1 >= self.count.min(other.count)
    }

    fn shared(&self, other: &Self) -> u32 {
        self.bits.iter().zip(other.bits).map(|(a, b)| (a & b).count_ones()).sum()
    }
}

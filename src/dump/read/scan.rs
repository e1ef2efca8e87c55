//! The small searches and conversions that tokenizers share.

/// Where the first of `wanted` is. Values are short, so this beats a call to `memchr`.
#[inline(always)]
pub(super) fn first_of<const N: usize>(wanted: [u8; N], bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*word);
        // A byte that is zero after the XOR borrows, which sets its top bit.
        let hits = wanted.iter().fold(0, |hits, &byte| {
            let differences = word ^ (ONES * u64::from(byte));
            hits | differences.wrapping_sub(ONES) & !differences
        }) & ONES << 7;
        if hits != 0 {
            return Some(index * 8 + hits.trailing_zeros() as usize / 8);
        }
    }
    tail.iter().position(|byte| wanted.contains(byte)).map(|at| words.len() * 8 + at)
}

/// Up to 32 bytes that are expected next, compared all at once. Longer ones never match.
pub(super) struct Literal {
    words: [u128; 2],
    mask: [u128; 2],
    length: usize,
}

impl Literal {
    pub(super) const NEVER: Self = Self { words: [1, 0], mask: [0, 0], length: 0 };

    pub(super) fn new(literal: &[u8]) -> Self {
        let (mut bytes, mut mask, length) = ([0; 32], [0; 32], literal.len());
        let Some(place) = bytes.get_mut(..length) else { return Self::NEVER };
        place.copy_from_slice(literal);
        mask[..length].fill(0xFF);
        Self { words: words(&bytes), mask: words(&mask), length }
    }

    /// Its length, if `bytes` start with it. May miss near their end, so callers need a slow path.
    #[inline(always)]
    pub(super) fn starts(&self, bytes: &[u8]) -> Option<usize> {
        let [low, high] = words(bytes.first_chunk()?);
        let differences =
            (low & self.mask[0] ^ self.words[0]) | (high & self.mask[1] ^ self.words[1]);
        (differences == 0).then_some(self.length)
    }
}

#[inline(always)]
fn words(bytes: &[u8; 32]) -> [u128; 2] {
    let (halves, _) = bytes.as_chunks();
    [u128::from_le_bytes(halves[0]), u128::from_le_bytes(halves[1])]
}

/// Appends escaped code points. Windows text is UTF-16, and writers escape each half of a pair.
#[derive(Default)]
pub(super) struct CodePoints {
    /// The last high surrogate, and how long the text was after its stand-in.
    high: Option<(u32, usize)>,
}

impl CodePoints {
    pub(super) fn push(&mut self, code: u32, text: &mut String) {
        let code = match (self.high.take(), code) {
            (Some((high, end)), 0xDC00..0xE000) if end == text.len() => {
                text.pop();
                0x10000 + ((high - 0xD800) << 10) + (code - 0xDC00)
            }
            _ => code,
        };
        text.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
        self.high = (0xD800..0xDC00).contains(&code).then_some((code, text.len()));
    }
}

/// The first four numbers in a rectangle such as `(L1, T2, R3, B4)` or `1.5,2,3,4`.
pub(super) fn four_numbers(text: &str) -> Option<[i32; 4]> {
    let mut numbers = text
        .split(|c: char| !c.is_ascii_digit() && c != '-' && c != '.')
        .filter_map(|number| number.parse::<f64>().ok())
        .map(|number| number.round() as i32);
    Some([numbers.next()?, numbers.next()?, numbers.next()?, numbers.next()?])
}

/// Left, top, right and bottom as x, y, width and height.
pub(super) fn from_corners([left, top, right, bottom]: [i32; 4]) -> [i32; 4] {
    [left, top, right.saturating_sub(left), bottom.saturating_sub(top)]
}

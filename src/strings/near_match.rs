//! How two strings differ that a person would take for the same.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difference {
    /// Only one of the two has this character, which shows as nothing or as a space.
    Invisible(char),
    WhiteSpace,
    LetterCase,
}

/// What keeps `found` from equalling `wanted`, if it is no more than a [`Difference`].
pub(crate) fn nearly_equals(found: &str, wanted: &str) -> Option<Difference> {
    if found == wanted || !folded(found).eq(folded(wanted)) {
        return None;
    }
    Some(difference(found, wanted, |a, b| a == b))
}

/// What keeps `found` from containing `wanted`, if it is no more than a [`Difference`].
pub(crate) fn nearly_contains(found: &str, wanted: &str) -> Option<Difference> {
    // This rules out most strings without allocating.
    let mut rest = folded(found);
    let is_subsequence = folded(wanted).all(|c| rest.any(|other| other == c));
    if !is_subsequence
        || found.contains(wanted)
        || !String::from_iter(folded(found)).contains(&String::from_iter(folded(wanted)))
    {
        return None;
    }
    Some(difference(found, wanted, |a, b| a.contains(b)))
}

fn difference(found: &str, wanted: &str, fits: fn(&str, &str) -> bool) -> Difference {
    if fits(&found.to_lowercase(), &wanted.to_lowercase()) {
        return Difference::LetterCase;
    }
    let mut invisible = found.chars().chain(wanted.chars()).filter(|&c| is_invisible(c));
    let unequal = invisible.find(|&c| found.matches(c).count() != wanted.matches(c).count());
    unequal.map_or(Difference::WhiteSpace, Difference::Invisible)
}

pub(crate) fn contains_in_any_case(text: &str, part: &str) -> bool {
    // Nearly all text is ASCII, which needs no copy.
    if text.is_ascii() && part.is_ascii() && !part.is_empty() {
        let mut windows = text.as_bytes().windows(part.len());
        return windows.any(|window| window.eq_ignore_ascii_case(part.as_bytes()));
    }
    text.to_lowercase().contains(&part.to_lowercase())
}

/// In lower case, with one space after each word.
pub(crate) fn fold_case_and_spacing(text: &str) -> String {
    let mut folded = String::with_capacity(text.len() + 1);
    for word in text.split_whitespace() {
        folded.extend(word.chars().flat_map(char::to_lowercase));
        folded.push(' ');
    }
    folded
}

/// As `Invoice 17` and `Invoice 204` do.
pub(crate) fn differ_only_in_digits(a: &str, b: &str) -> bool {
    a != b && a.chars().filter(|c| !c.is_numeric()).eq(b.chars().filter(|c| !c.is_numeric()))
}

/// The characters that no [`Difference`] changes.
fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !c.is_whitespace() && !is_invisible(c)).flat_map(char::to_lowercase)
}

/// Format marks, and spaces other than those on a keyboard.
fn is_invisible(c: char) -> bool {
    match c {
        ' '..='~' | '\t' | '\r' | '\n' => false,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{180E}' | '\u{FEFF}' | '\u{FFFC}' => true,
        '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' => true,
        '\u{FE00}'..='\u{FE0F}' => true,
        _ => c.is_whitespace() || c.is_control(),
    }
}

/// The [`folded`] characters of a text as a set of bits, which rules out most texts at once.
/// It is a hash of text, so it cannot be read or printed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct LetterSet(u64);

impl LetterSet {
    pub(crate) fn of(text: &str) -> Self {
        let mut set = 0;
        for c in text.chars() {
            // Nearly all text is ASCII, which needs no Unicode tables.
            if c.is_ascii_graphic() {
                set |= bit(c.to_ascii_lowercase());
            } else if !c.is_ascii() {
                set = folded(c.encode_utf8(&mut [0; 4])).fold(set, |set, c| set | bit(c));
            }
        }
        Self(set)
    }

    pub(crate) fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

fn bit(c: char) -> u64 {
    1 << (u32::from(c) % u64::BITS)
}

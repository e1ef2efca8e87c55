//! How two strings differ that a person would take for the same.

use super::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slip {
    /// Only one of the two has this character, which shows as nothing or as a space.
    Invisible(char),
    WhiteSpace,
    LetterCase,
}

/// The characters of a text that no slip changes, as a small set. It rules out most texts at once.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Letters(u64);

impl Letters {
    pub(crate) fn of(text: &Text) -> Self {
        const fn bit(code: u32) -> u64 {
            1 << (code % 61)
        }
        const OF_ASCII: [u64; 128] = {
            let (mut bits, mut byte) = ([0; 128], b'!');
            while byte <= b'~' {
                bits[byte as usize] = bit(byte.to_ascii_lowercase() as u32);
                byte += 1;
            }
            bits
        };
        let of_character = |c: char| match OF_ASCII.get(c as usize) {
            Some(&bits) => bits,
            None => folded(c.encode_utf8(&mut [0; 4])).fold(0, |set, c| set | bit(c.into())),
        };
        Self(text.raw().chars().fold(0, |set, c| set | of_character(c)))
    }

    pub(crate) fn include(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl Text<'_> {
    /// The slip that keeps `self` from equalling `wanted`, if that is all.
    pub(crate) fn slip_from(&self, wanted: &Text) -> Option<Slip> {
        let (found, wanted) = (self.raw(), wanted.raw());
        let is_alike = found != wanted && folded(found).eq(folded(wanted));
        is_alike.then(|| name_slip(found, wanted, |a, b| a == b))
    }

    /// The slip that keeps `self` from containing `wanted`, if that is all.
    pub(crate) fn slip_around(&self, wanted: &Text) -> Option<Slip> {
        let (found, wanted) = (self.raw(), wanted.raw());
        let mut rest = folded(found);
        let is_subsequence = folded(wanted).all(|c| rest.any(|other| other == c));
        let fold = |text| folded(text).collect::<String>();
        let is_alike =
            is_subsequence && !found.contains(wanted) && fold(found).contains(&fold(wanted));
        is_alike.then(|| name_slip(found, wanted, |a, b| a.contains(b)))
    }
}

fn name_slip(found: &str, wanted: &str, fits: fn(&str, &str) -> bool) -> Slip {
    let count = |text: &str, c: char| text.matches(c).count();
    let mut invisible = found.chars().chain(wanted.chars()).filter(|&c| is_invisible(c));
    if fits(&found.to_lowercase(), &wanted.to_lowercase()) {
        Slip::LetterCase
    } else if let Some(c) = invisible.find(|&c| count(found, c) != count(wanted, c)) {
        Slip::Invisible(c)
    } else {
        Slip::WhiteSpace
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_the_slip_and_nothing_else() {
        for (found, wanted, slip) in [
            ("Save", "Save", None),
            ("Saved", "Save", None),
            ("ÜBER", "über", Some(Slip::LetterCase)),
            ("Save  as\n", "Save as", Some(Slip::WhiteSpace)),
            ("Save\u{A0}as", "Save as", Some(Slip::Invisible('\u{A0}'))),
            ("Save", "\u{200E}Save", Some(Slip::Invisible('\u{200E}'))),
        ] {
            assert_eq!(Text::new(found).slip_from(&Text::new(wanted)), slip, "{found}");
        }
        let slip = Text::new("Go to MAY 5").slip_around(&Text::new("May"));
        assert_eq!(slip, Some(Slip::LetterCase));
    }
}

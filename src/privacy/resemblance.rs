//! Whether one id could be another, renamed.
//!
//! Ids come in families: `cosButton` and `cscButton`, `row7` and `row8`. A member has a word or a
//! number in place of another's, so only ids that keep their telling words count as renamed.

use super::Identifier;

/// Words that say what kind of control an id names, and not which one.
const KIND_WORDS: &[&str] = &[
    "bar", "box", "btn", "button", "cb", "cbo", "check", "checkbox", "chk", "cmb", "cmd", "combo",
    "control", "ctl", "ctrl", "edit", "field", "form", "frm", "grid", "group", "grp", "input",
    "item", "label", "lbl", "list", "lst", "menu", "mnu", "pane", "panel", "part", "pnl", "tab",
    "tb", "text", "textbox", "txt", "view",
];

/// From the closest to the loosest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Resemblance {
    /// The same letters and digits, in another case or with other separators.
    Respelt,
    /// A slip of a key.
    Mistyped,
    /// The whole of it, with this many characters added.
    Extended(usize),
    /// The same telling words, in another order or with other kind words.
    Reworded,
    /// The telling words of one, and one more.
    Qualified,
}

/// An id that is missing, prepared for comparison with many that are there.
pub(crate) struct Missing {
    letters: String,
    telling_words: Vec<String>,
    signature: Signature,
}

/// The pairs of letters in an id, as a small set that is quick to compare.
#[derive(Clone, Copy)]
pub(crate) struct Signature(u128);

impl Signature {
    pub(crate) fn of(identifier: Identifier) -> Self {
        let bytes = identifier.raw().bytes().filter(|byte| !byte.is_ascii_punctuation());
        let pair = |(set, last): (u128, u32), byte: u8| {
            let current = u32::from(byte.to_ascii_lowercase());
            (set | 1 << ((last * 37 + current) % 128), current)
        };
        Self(bytes.fold((0, 0), pair).0)
    }
}

impl Missing {
    pub(crate) fn new(identifier: Identifier) -> Self {
        let raw = identifier.raw();
        Self {
            letters: letters(raw),
            telling_words: telling_words(raw),
            signature: Signature::of(identifier),
        }
    }

    pub(crate) fn resemblance(&self, candidate: Identifier) -> Option<Resemblance> {
        let raw = candidate.raw();
        if raw.is_empty() {
            return None;
        }
        let (ours, theirs) = (&self.letters, &letters(raw));
        if ours == theirs {
            return Some(Resemblance::Respelt);
        }
        let (our_words, their_words) = (&self.telling_words, &telling_words(raw));
        let (fewer, more) = if our_words.len() <= their_words.len() {
            (our_words, their_words)
        } else {
            (their_words, our_words)
        };
        let keeps_words = !fewer.is_empty() && fewer.iter().all(|word| more.contains(word));
        let starts_the_same_number =
            |suffix: &str| ours.ends_with(char::is_numeric) && suffix.starts_with(char::is_numeric);
        let has_suffix = theirs
            .strip_prefix(ours.as_str())
            .is_some_and(|s| ours.len() >= 4 && !starts_the_same_number(s));
        let has_prefix = our_words.is_empty() && ours.len() >= 7 && their_words.len() == 1;
        if (keeps_words || has_suffix || has_prefix) && theirs.contains(ours.as_str()) {
            Some(Resemblance::Extended(theirs.len() - ours.len()))
        } else if is_mistyped(ours, theirs, our_words, their_words) {
            Some(Resemblance::Mistyped)
        } else if keeps_words && fewer.len() == more.len() {
            Some(Resemblance::Reworded)
        } else {
            let is_telling = fewer.iter().any(|word| word.len() >= 4);
            (keeps_words && is_telling && more.len() == fewer.len() + 1)
                .then_some(Resemblance::Qualified)
        }
    }

    /// Rejects most ids at once: a rename keeps at least half of the pairs of one side.
    pub(crate) fn could_resemble(&self, Signature(theirs): Signature) -> bool {
        let ours = self.signature.0;
        2 * (ours & theirs).count_ones() + 1 >= ours.count_ones().min(theirs.count_ones())
    }
}

fn is_mistyped(ours: &str, theirs: &str, our_words: &[String], their_words: &[String]) -> bool {
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
    // One other letter makes another word of a short one, and at the start of any: `hbar`, `vbar`.
    let is_replaced = |word: &String| {
        let has_its_start = |other: &String| other.chars().next() == word.chars().next();
        !their_words.contains(word) && (word.len() <= 3 || !their_words.iter().any(has_its_start))
    };
    ours.len() >= 5
        && ours.len().abs_diff(theirs.len()) <= 1
        && strsim::osa_distance(ours, theirs) == 1
        && digits(ours) == digits(theirs)
        && !(ours.len() == theirs.len() && our_words.iter().any(is_replaced))
}

fn letters(raw: &str) -> String {
    raw.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Parted at separators, digits and camel humps; in lower case.
fn telling_words(raw: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut last = ' ';
    for c in raw.chars() {
        let is_hump = c.is_uppercase() && !last.is_uppercase();
        if is_hump || !c.is_alphanumeric() || c.is_numeric() != last.is_numeric() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| c.is_alphanumeric()) {
            word.extend(c.to_lowercase());
        }
        last = c;
    }
    words.retain(|word| !word.is_empty() && !KIND_WORDS.contains(&word.as_str()));
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resembles(missing: &str, candidate: &str) -> bool {
        let (missing, candidate) =
            (Missing::new(Identifier::new(missing)), Identifier::new(candidate));
        missing.could_resemble(Signature::of(candidate)) && missing.resemblance(candidate).is_some()
    }

    #[test]
    fn finds_renames() {
        for candidate in
            ["btn_save", "btnSaveV2", "newbtnSave", "saveButton", "btnSaev", "btnSav", "cmdSaveAll"]
        {
            assert!(resembles("btnSave", candidate), "{candidate}");
        }
    }

    #[test]
    fn passes_over_the_rest_of_a_family() {
        for (missing, sibling) in [
            ("cscButton", "cosButton"),
            ("cotButton", "cosButton"),
            ("num7Button", "num8Button"),
            ("textBox1", "textBox12"),
            ("btnSave", "btnSend"),
            ("btnSave", "btn"),
            ("1001", "1002"),
            ("area.hcontainer", "area.vcontainer"),
            ("centralwidget.editRtspID", "centralwidget.editRtspPW"),
        ] {
            assert!(!resembles(missing, sibling), "{missing} {sibling}");
        }
    }
}

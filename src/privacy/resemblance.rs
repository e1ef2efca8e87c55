//! Whether one id could be another, renamed.
//!
//! Ids come in families: `cosButton` and `cscButton`, `row7` and `row8`. A member has a word or a
//! number in place of another's, so only ids that keep their telling words count as renamed.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::Identifier;

/// Words that say what kind of control an id names, and not which one. Each line is one kind.
const KINDS: [&str; 11] = [
    "btn button cmd",
    "box edit field input tb text textbox txt",
    "label lbl text",
    "box cb check checkbox chk",
    "box cb cbo cmb combo",
    "box grid list lst view",
    "box group grp pane panel pnl",
    "item menu mnu",
    "item tab",
    "form frm",
    "bar control ctl ctrl part",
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
    /// The same telling words, perhaps abbreviated or in another order, for the same kind of control.
    Reworded,
    /// The same words in the same order, less one.
    Shortened,
}

/// An id that is missing, prepared for comparison with many that are there.
pub(crate) struct Missing {
    letters: String,
    words: Words,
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
        Self { letters: letters(raw), words: Words::of(raw), signature: Signature::of(identifier) }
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
        let (our_words, their_words) = (&self.words, &Words::of(raw));
        let telling = &our_words.telling;
        let keeps_words =
            !telling.is_empty() && telling.iter().all(|word| their_words.telling.contains(word));
        let goes_on_counting =
            |suffix: &str| ours.ends_with(char::is_numeric) && suffix.starts_with(char::is_numeric);
        let has_suffix = theirs
            .strip_prefix(ours.as_str())
            .is_some_and(|s| ours.len() >= 4 && !goes_on_counting(s));
        let has_prefix = telling.is_empty() && ours.len() >= 7 && their_words.telling.len() == 1;
        if (keeps_words || has_suffix || has_prefix) && theirs.contains(ours.as_str()) {
            Some(Resemblance::Extended(theirs.len() - ours.len()))
        } else if is_mistyped(ours, theirs, telling, &their_words.telling) {
            Some(Resemblance::Mistyped)
        } else if our_words.say_the_same_as(their_words) {
            Some(Resemblance::Reworded)
        } else {
            // `form.panel` is the parent of `form.panel.label`, and no new name for it.
            let is_shorter = their_words.telling.len() + 1 == telling.len()
                && telling.len() > 1
                && !raw.contains('.');
            let is_part = ours.starts_with(theirs.as_str()) || ours.ends_with(theirs.as_str());
            (is_shorter && is_part && 2 * theirs.len() > ours.len())
                .then_some(Resemblance::Shortened)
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

struct Words {
    /// In lower case.
    telling: Vec<String>,
    /// A bit for each of [`KINDS`] that its other words could stand for.
    kinds: u16,
}

impl Words {
    /// Parted at separators, digits and camel humps.
    fn of(raw: &str) -> Self {
        let mut telling = vec![String::new()];
        let mut last = ' ';
        for c in raw.chars() {
            let is_hump = c.is_uppercase() && !last.is_uppercase();
            if is_hump || !c.is_alphanumeric() || c.is_numeric() != last.is_numeric() {
                telling.push(String::new());
            }
            if let Some(word) = telling.last_mut().filter(|_| c.is_alphanumeric()) {
                word.extend(c.to_lowercase());
            }
            last = c;
        }
        let mut kinds = 0;
        telling.retain(|word| {
            let its_kinds = KINDS_BY_WORD.get(word.as_str());
            kinds |= its_kinds.unwrap_or(&0);
            !word.is_empty() && its_kinds.is_none()
        });
        Self { telling, kinds }
    }

    fn say_the_same_as(&self, other: &Self) -> bool {
        let abbreviates = |short: &str, long: &str| {
            short.len() >= 3
                && long.len() > short.len() + 1
                && long.starts_with(short)
                && !short.starts_with(char::is_numeric)
        };
        let is_among = |word: &String, all: &[String]| {
            all.iter().any(|w| w == word || abbreviates(w, word) || abbreviates(word, w))
        };
        let is_same_kind = self.kinds & other.kinds != 0 || self.kinds == 0 || other.kinds == 0;
        is_same_kind
            && !self.telling.is_empty()
            && self.telling.len() == other.telling.len()
            && self.telling.iter().all(|word| is_among(word, &other.telling))
            && other.telling.iter().all(|word| is_among(word, &self.telling))
    }
}

static KINDS_BY_WORD: LazyLock<HashMap<&str, u16>> = LazyLock::new(|| {
    let mut kinds = HashMap::default();
    for (index, words) in KINDS.iter().enumerate() {
        words.split(' ').for_each(|word| *kinds.entry(word).or_default() |= 1 << index);
    }
    kinds
});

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
            ["btn_save", "btnSaveV2", "newbtnSave", "saveButton", "btnSaev", "btnSav", "cmdSave"]
        {
            assert!(resembles("btnSave", candidate), "{candidate}");
        }
        assert!(resembles("NumberPad", "NumPad") && resembles("btnSaveAll", "btnSave"));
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
            ("plusButton", "MemPlus"),
            ("HistoryButton", "HistoryLabel"),
            ("HistoryEmpty", "HistoryLabel"),
            ("MemoryListView", "MemoryPanel"),
            ("area.hcontainer", "area.vcontainer"),
            ("centralwidget.editRtspID", "centralwidget.editRtspPW"),
        ] {
            assert!(!resembles(missing, sibling), "{missing} {sibling}");
        }
    }
}

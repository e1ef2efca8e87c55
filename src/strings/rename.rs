//! Whether one id could be another, renamed.
//!
//! Ids come in families: `cosButton` and `cscButton`, `row7` and `row8`. A member has a word or a
//! number in place of another's, so only an id that keeps its key words counts as renamed. The key
//! words are those that say which control it is: `save` in `btnSave`, and not `btn`.

use super::words::{control_kinds, is_number, words};

/// Comparing takes quadratic time. An object path ends in the control's own name, so its end counts.
const MOST_WORDS: usize = 32;

#[derive(Clone, Copy)]
pub(crate) enum Relation {
    Renamed(Resemblance),
    /// Built alike, with one key word in place of another: `btnRemoveItem`, `btnRemoveAccount`.
    SwappedWord,
    /// A short word gained or lost a letter, or two changed places: `btnPay`, `btnPlay`.
    SwappedOrMistyped,
    Unrelated,
}

impl Relation {
    /// `Some` if it is worth showing as a rename.
    pub(crate) fn resemblance(self) -> Option<Resemblance> {
        match self {
            Self::Renamed(resemblance) => Some(resemblance),
            Self::SwappedOrMistyped => Some(Resemblance::Mistyped),
            Self::SwappedWord | Self::Unrelated => None,
        }
    }

    /// Whether the ids may name two things, so that nothing should count on a rename.
    pub(crate) fn may_be_swap(self) -> bool {
        matches!(self, Self::SwappedWord | Self::SwappedOrMistyped)
    }
}

/// From the closest to the loosest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Resemblance {
    /// The same letters and numbers, in another case or with other separators.
    Respelt,
    Mistyped,
    /// The whole of it, with this many bytes added.
    Extended(usize),
    /// The same key words, perhaps abbreviated or in another order, for the same kind of control.
    Reworded,
    /// The same words in the same order, less one.
    Shortened,
}

/// An id in lower case, prepared for comparison with many others.
pub(crate) struct IdWords {
    /// Its letters and digits, run together.
    letters: String,
    all: Vec<String>,
    key_words: Vec<String>,
    /// The [`control_kinds`] of its other words.
    kinds: u16,
    /// As `form.panel` is.
    is_object_path: bool,
}

impl IdWords {
    pub(crate) fn of(id: &str) -> Self {
        let mut all: Vec<String> = words(id).map(str::to_lowercase).collect();
        let letters = all.concat();
        all.drain(..all.len().saturating_sub(MOST_WORDS));
        let mut key_words = Vec::new();
        let mut kinds = 0;
        let mut previous = "";
        for word in &all {
            // `menuItem` is a kind of control, and the item of `btnRemoveItem` is not.
            let is_item_control = word == "item" && matches!(previous, "menu" | "tab" | "list");
            let its_kinds = control_kinds(word);
            kinds |= its_kinds;
            if its_kinds == 0 && !is_item_control {
                key_words.push(word.clone());
            }
            previous = word;
        }
        Self { letters, all, key_words, kinds, is_object_path: id.contains('.') }
    }

    /// `caption` is a Name that both controls have, or empty. A word of it is never a swapped one.
    pub(crate) fn relation(&self, new_id: &str, caption: &str) -> Relation {
        let new = Self::of(new_id);
        // `btnSave`, `btn_save`
        if !new_id.is_empty() && self.letters == new.letters && self.has_numbers_of(&new) {
            return Relation::Renamed(Resemblance::Respelt);
        }
        let caption: Vec<String> = words(caption).take(MOST_WORDS).map(str::to_lowercase).collect();
        if self.has_key_word_missing_from(&new, &caption)
            && new.has_key_word_missing_from(self, &caption)
        {
            return self.relation_with_other_key_word(&new);
        }
        // `btnSave`, `btnSaveAll`
        if self.is_extended_to(&new) {
            let added = new.letters.len() - self.letters.len();
            return Relation::Renamed(Resemblance::Extended(added));
        }
        // `txtAdress`, `txtAddress`
        if self.is_mistyped_as(&new) {
            return Relation::Renamed(Resemblance::Mistyped);
        }
        // `btnSave`, `saveButton`
        if self.is_reworded_as(&new) {
            return Relation::Renamed(Resemblance::Reworded);
        }
        // `btnSaveAll`, `btnSave`
        if self.is_shortened_to(&new) {
            return Relation::Renamed(Resemblance::Shortened);
        }
        Relation::Unrelated
    }

    /// Whether `new_id` seems to name another control, which has taken this one's place.
    ///
    /// Under the `caption` "Move", `btnMove` has replaced `btnCopy`, and under "Copy" it has not.
    /// With no caption, it takes one key word in place of another, or a new one on an id for another
    /// kind of control: `lblTitle`, `btnHelp`.
    pub(crate) fn is_replaced_by(&self, new_id: &str, caption: &str) -> bool {
        let new = Self::of(new_id);
        if caption.is_empty() {
            let is_other_kind = self.kinds & new.kinds == 0 && self.kinds != 0 && new.kinds != 0;
            return self.relation(new_id, "").may_be_swap()
                || (is_other_kind && new.has_key_word_missing_from(self, &[]));
        }
        let caption: Vec<String> = words(caption).take(MOST_WORDS).map(str::to_lowercase).collect();
        // `button1` says nothing of what it is.
        let mut own_words = self.key_words.iter().filter(|word| !is_number(word));
        own_words.any(|word| !is_among(word, &new.all) && !is_among(word, &caption))
            && new
                .key_words
                .iter()
                .any(|word| !is_among(word, &self.all) && is_among(word, &caption))
    }

    /// For two ids of which each has a key word that the other lacks.
    fn relation_with_other_key_word(&self, new: &Self) -> Relation {
        let shares_a_word = self.all.iter().any(|word| new.all.contains(word));
        let could_be_typo =
            self.is_mistyped_as(new) && !replaces_a_letter(&self.letters, &new.letters);
        // `btnPay`, `btnPlay`
        if shares_a_word && could_be_typo {
            return Relation::SwappedOrMistyped;
        }
        // `btnRemoveItem`, `btnRemoveAccount`
        if shares_a_word {
            return Relation::SwappedWord;
        }
        // `ustomer`, `customer`
        if could_be_typo {
            return Relation::Renamed(Resemblance::Mistyped);
        }
        // `btnFax`, `zoom`
        Relation::Unrelated
    }

    /// Whether it has a key word that is neither in `other` nor in the caption.
    fn has_key_word_missing_from(&self, other: &Self, caption: &[String]) -> bool {
        self.key_words.iter().any(|word| !is_among(word, &other.all) && !is_among(word, caption))
    }

    fn has_numbers_of(&self, other: &Self) -> bool {
        let numbers = self.all.iter().filter(|word| is_number(word));
        numbers.eq(other.all.iter().filter(|word| is_number(word)))
    }

    fn is_extended_to(&self, new: &Self) -> bool {
        const SHORTEST_STEM: usize = 4;
        const SHORTEST_WITHOUT_KEY_WORDS: usize = 7;
        let old = self.letters.as_str();
        if let Some(suffix) = new.letters.strip_prefix(old)
            && old.len() >= SHORTEST_STEM
            // `textBox12` is another box than `textBox1`.
            && !(old.ends_with(char::is_numeric) && is_number(suffix))
        {
            return true;
        }
        let keeps_its_words = if self.key_words.is_empty() {
            // As in `listView` and `ordersListView`.
            old.len() >= SHORTEST_WITHOUT_KEY_WORDS && new.key_words.len() == 1
        } else {
            self.key_words.iter().all(|word| new.key_words.contains(word))
        };
        keeps_its_words && new.letters.contains(old)
    }

    fn is_mistyped_as(&self, new: &Self) -> bool {
        const SHORTEST: usize = 5;
        self.letters.len() >= SHORTEST
            && is_one_edit(&self.letters, &new.letters)
            && self.has_numbers_of(new)
    }

    fn is_reworded_as(&self, new: &Self) -> bool {
        let is_same_kind = self.kinds & new.kinds != 0 || self.kinds == 0 || new.kinds == 0;
        is_same_kind
            && !self.key_words.is_empty()
            && self.key_words.len() == new.key_words.len()
            && self.key_words.iter().all(|word| is_among(word, &new.key_words))
            && new.key_words.iter().all(|word| is_among(word, &self.key_words))
    }

    /// `form.panel` is the parent of `form.panel.label`, and no new name for it.
    fn is_shortened_to(&self, new: &Self) -> bool {
        !new.is_object_path
            && !new.key_words.is_empty()
            && new.key_words.len() + 1 == self.key_words.len()
            && (self.letters.starts_with(&new.letters) || self.letters.ends_with(&new.letters))
            && 2 * new.letters.len() > self.letters.len()
    }
}

fn is_among(word: &str, others: &[String]) -> bool {
    others.iter().any(|other| {
        word == other
            || abbreviates(word, other)
            || abbreviates(other, word)
            || is_typo(word, other)
    })
}

/// As `cust` does `customers`.
fn abbreviates(short: &str, long: &str) -> bool {
    short.len() >= 3 && !is_number(short) && long.starts_with(short)
}

/// One edit makes another word of a short one, and at the start of any: `hbar`, `vbar`.
fn is_typo(a: &str, b: &str) -> bool {
    let length = a.chars().count();
    let other_length = b.chars().count();
    let shortest = if length != other_length {
        5 // `adress` is a typo, and `pay` for `play` need not be.
    } else if replaces_a_letter(a, b) {
        7 // `calender` is a typo, and `invert` for `insert` is not.
    } else {
        4 // Two letters changed places, as in `saev`.
    };
    length.min(other_length) >= shortest
        && !is_number(a)
        && a.chars().next() == b.chars().next()
        && is_one_edit(a, b)
}

/// A character added, dropped or replaced, or two neighbours swapped.
fn is_one_edit(a: &str, b: &str) -> bool {
    a.len().abs_diff(b.len()) <= 1 && strsim::osa_distance(a, b) == 1
}

/// Tells that edit from the others, in which the length changes or two characters differ.
fn replaces_a_letter(a: &str, b: &str) -> bool {
    a.chars().count() == b.chars().count()
        && a.chars().zip(b.chars()).filter(|(x, y)| x != y).count() == 1
}

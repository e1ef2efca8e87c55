//! Every question that `strings` answers about a dump's text and ids.
//!
//! To audit this file, read the return types. Each is one of:
//!
//! - a `bool`, a count, a score, or an index given in order of first use;
//! - an enum of fixed answers, of which only [`Difference`] holds a character, an invisible one;
//! - a type that cannot be read or printed either, as the tests of `privacy` assert.

use fancy_regex::Regex;

use super::{Identifier, Number, Symbol, Text};
use crate::strings::best_match::Names;
use crate::strings::interner::Interner;
use crate::strings::letter_pairs::LetterPairs;
use crate::strings::near_match::{self, Difference, LetterSet};
use crate::strings::pattern_set::PatternSet;
use crate::strings::placeholders::Placeholder;
use crate::strings::rename::{IdWords, Relation};
use crate::strings::repeats::{self, WordFilter};
use crate::strings::shape::Shape;
use crate::strings::{disguises, families, python_regex, vocabulary, words, xpath};

impl Text<'_> {
    pub(crate) fn concat(parts: &[Text]) -> Text<'static> {
        Text::new(parts.iter().map(Text::raw).collect::<String>())
    }

    pub(crate) fn before(&self, mark: &Text) -> Text<'static> {
        Text::new(self.raw().split_once(mark.raw()).unwrap_or_default().0.to_owned())
    }

    pub(crate) fn after(&self, mark: &Text) -> Text<'static> {
        Text::new(self.raw().split_once(mark.raw()).unwrap_or_default().1.to_owned())
    }

    pub(crate) fn substring(&self, start: Number, length: Option<Number>) -> Text<'static> {
        Text::new(xpath::substring(self.raw(), start.raw(), length.map(Number::raw)))
    }

    pub(crate) fn normalize_space(&self) -> Text<'static> {
        Text::new(xpath::normalize_space(self.raw()))
    }

    pub(crate) fn translate(&self, from: &Text, to: &Text) -> Text<'static> {
        Text::new(xpath::translate(self.raw(), from.raw(), to.raw()))
    }

    pub(crate) fn lowercase(&self) -> Text<'static> {
        Text::new(self.raw().to_lowercase())
    }

    pub(crate) fn trimmed(&self) -> Text<'static> {
        Text::new(self.raw().trim().to_owned())
    }

    pub(crate) fn contains_in_any_case(&self, part: &Text) -> bool {
        near_match::contains_in_any_case(self.raw(), part.raw())
    }

    pub(crate) fn has_phrase(&self, phrase: &Text) -> bool {
        words::has_phrase(self.raw(), phrase.raw())
    }

    pub(crate) fn nearly_equals(&self, wanted: &Text) -> Option<Difference> {
        near_match::nearly_equals(self.raw(), wanted.raw())
    }

    pub(crate) fn nearly_contains(&self, wanted: &Text) -> Option<Difference> {
        near_match::nearly_contains(self.raw(), wanted.raw())
    }

    pub(crate) fn fits(&self, patterns: &PatternSet) -> bool {
        patterns.matches(self.raw())
    }

    pub(crate) fn letter_set(&self) -> LetterSet {
        LetterSet::of(self.raw())
    }

    pub(crate) fn word_filter(&self) -> WordFilter {
        WordFilter::of_text(self.raw())
    }

    pub(crate) fn is_label(&self) -> bool {
        repeats::is_label(self.raw())
    }

    pub(crate) fn placeholder(&self) -> Option<Placeholder> {
        Placeholder::of(self.raw())
    }

    /// Programs count characters, UTF-16 units or bytes, and some trim the text first.
    pub(crate) fn could_have_length(&self, length: usize) -> bool {
        [self.raw(), self.raw().trim()].into_iter().any(|text| {
            [text.chars().count(), text.encode_utf16().count(), text.len()].contains(&length)
        })
    }
}

impl Identifier<'_> {
    pub(crate) fn has_letters(self) -> bool {
        self.raw().contains(char::is_alphabetic)
    }

    pub(crate) fn is_number(self) -> bool {
        words::is_digits(self.raw())
    }

    pub(crate) fn ends_in_number(self) -> bool {
        self.raw().ends_with(char::is_numeric)
    }

    pub(crate) fn is_lead_in(self) -> bool {
        repeats::is_lead_in(self.raw())
    }

    pub(crate) fn has_escape(self) -> bool {
        disguises::has_escape(self.raw())
    }

    pub(crate) fn has_long_number(self) -> bool {
        vocabulary::has_long_number(self.raw())
    }

    pub(crate) fn has_prefix(self) -> bool {
        families::prefixes(self.raw()).next().is_some()
    }

    pub(crate) fn has_prefix_of(self, other: Identifier) -> bool {
        families::share_a_prefix(self.raw(), other.raw())
    }

    pub(crate) fn has_written_tail(self) -> bool {
        families::has_written_tail(self.raw())
    }

    pub(crate) fn names_a_record(self) -> bool {
        families::names_a_record(self.raw())
    }

    pub(crate) fn could_be_built_from_text(self) -> bool {
        families::could_be_built_from_text(self.raw())
    }

    pub(crate) fn shape(self) -> Shape {
        Shape::of(self.raw())
    }

    pub(crate) fn letter_pairs(self) -> LetterPairs {
        LetterPairs::of_id(self.raw())
    }
}

/// An id that may have been renamed.
pub(crate) struct OldId(IdWords);

impl OldId {
    pub(crate) fn new(id: Identifier) -> Self {
        Self(IdWords::of(id.raw()))
    }

    pub(crate) fn relation(&self, new: Identifier) -> Relation {
        self.0.relation(new.raw(), "")
    }

    pub(crate) fn is_replaced_by(&self, new: Identifier, caption: &Text) -> bool {
        self.0.is_replaced_by(new.raw(), caption.raw())
    }
}

/// A Python regular expression.
#[derive(Clone)]
pub(crate) struct Pattern(Box<Regex>);

impl Pattern {
    /// `None` if Python would refuse it.
    pub(crate) fn python(source: &Text) -> Option<Self> {
        Some(Self(Box::new(python_regex::compile(source.raw())?)))
    }

    /// Matches a whole text, where `*` stands for any characters.
    pub(crate) fn wildcard(source: &Text) -> Option<Self> {
        Self::python(&Text::new(python_regex::of_wildcard(source.raw())))
    }

    /// `None` if matching backtracks past its limit, which is not the same as "no".
    pub(crate) fn matches(&self, text: &Text) -> Option<bool> {
        self.0.is_match(text.raw()).ok()
    }
}

/// The names among which pywinauto's `best_match` chooses.
#[derive(Default)]
pub(crate) struct FuzzyNames(Names);

impl FuzzyNames {
    pub(crate) fn add(&mut self, name: &Text, owner: usize) {
        self.0.add(name.raw(), owner);
    }

    pub(crate) fn owner(&self, name: &Text) -> Option<usize> {
        self.0.owner(name.raw())
    }

    pub(crate) fn best(&self, wanted: &Text) -> Vec<usize> {
        self.0.best(wanted.raw())
    }
}

/// A string's number in one [`Lexicon`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Term(Symbol);

impl Term {
    pub(crate) const EMPTY: Self = Self(Symbol::EMPTY);

    pub(crate) fn index(self) -> usize {
        self.0.index()
    }
}

/// The strings of two captures under one numbering, so that they can be compared.
pub(crate) struct Lexicon {
    strings: Interner,
    /// By term.
    pairs: Vec<LetterPairs>,
    latest: Symbol,
}

impl Default for Lexicon {
    fn default() -> Self {
        Self {
            strings: Interner::default(),
            pairs: vec![LetterPairs::default()],
            latest: Symbol::EMPTY,
        }
    }
}

impl Lexicon {
    /// Letter case and spacing make no difference to it.
    pub(crate) fn term(&mut self, text: &Text) -> Term {
        self.exact_term(&Text::new(near_match::fold_case_and_spacing(text.raw())))
    }

    /// For ids, in which every character counts.
    pub(crate) fn exact_term(&mut self, text: &Text) -> Term {
        // The second capture mostly repeats the first in order. Trying that first spares a look-up
        // in a table that outgrows the processor's cache.
        let next = Symbol(self.latest.0 + 1);
        let is_next = next.index() < self.term_count() && self.strings.get(next) == text.raw();
        let symbol = if is_next { next } else { self.strings.intern(text.raw()) };
        self.latest = symbol;
        if symbol.index() == self.pairs.len() {
            self.pairs.push(LetterPairs::of_text(text.raw()));
        }
        Term(symbol)
    }

    pub(crate) fn term_count(&self) -> usize {
        self.pairs.len()
    }

    /// From 0 to 1.
    pub(crate) fn likeness(&self, a: Term, b: Term) -> f32 {
        if a == b { 1.0 } else { self.pairs[a.index()].likeness(&self.pairs[b.index()]) }
    }

    pub(crate) fn differ_only_in_digits(&self, a: Term, b: Term) -> bool {
        near_match::differ_only_in_digits(self.raw(a), self.raw(b))
    }

    /// Whether two ids differ by a key word, of which their `caption` says nothing.
    pub(crate) fn differ_by_key_word(&self, old: Term, new: Term, caption: Term) -> bool {
        old != new
            && IdWords::of(self.raw(old)).relation(self.raw(new), self.raw(caption)).may_be_swap()
    }

    pub(crate) fn is_number(&self, term: Term) -> bool {
        words::is_digits(self.raw(term))
    }

    fn raw(&self, term: Term) -> &str {
        self.strings.get(term.0)
    }
}

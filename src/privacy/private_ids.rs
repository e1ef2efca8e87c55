//! The ids and class names that carry a user's text, or look as if they do.

use foldhash::{HashMap, HashSet};

use super::{Identifier, Text};
use crate::strings::disguises::PlainId;
use crate::strings::repeats::{self, WordFilter};
use crate::strings::{families, vocabulary};

/// A shorter prefix, such as `btn_`, does not mark a family of ids built from text.
const SHORTEST_FAMILY_PREFIX: usize = 5;
/// A family is built from text once this many of its members carry some. One could be chance.
const FEWEST_FAMILY_MEMBERS: usize = 2;

/// An identifier that was found to carry text.
pub(crate) struct Leak<'a> {
    identifier: Identifier<'a>,
    /// The byte offset in the identifier at which the text starts.
    text_start: usize,
}

impl<'a> Leak<'a> {
    /// For one that is personal by its shape alone, as `contact_ann@example.test` is.
    pub(crate) fn by_shape(identifier: Identifier<'a>) -> Option<Self> {
        if !vocabulary::looks_personal(identifier.raw()) {
            return None;
        }
        Some(Self { identifier, text_start: families::prefixes(identifier.raw()).next()?.len() })
    }
}

/// The words of one identifier that would give text away, found once and tried on many texts.
pub(crate) struct RevealingWords<'a> {
    identifier: Identifier<'a>,
    words: Vec<&'a str>,
    filter: WordFilter,
}

impl<'a> RevealingWords<'a> {
    pub(crate) fn of(identifier: Identifier<'a>) -> Self {
        let words = repeats::revealing_words(identifier.raw());
        Self { identifier, filter: WordFilter::of_words(&words), words }
    }

    pub(crate) fn identifier(&self) -> Identifier<'a> {
        self.identifier
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// `false` only if no text that went into `filter` has any of the words.
    pub(crate) fn could_be_in(&self, filter: WordFilter) -> bool {
        self.filter.overlaps(filter)
    }

    pub(crate) fn in_own_text(&self, text: &Text) -> Option<Leak<'a>> {
        self.leak(self.words.iter().find(|word| repeats::is_word_of(word, text.raw()))?)
    }

    pub(crate) fn in_nearby_text(&self, text: &Text) -> Option<Leak<'a>> {
        self.leak(self.words.iter().find(|word| repeats::is_telling_word_of(word, text.raw()))?)
    }

    /// `word` is a slice of the identifier, in which the same letters may also stand earlier.
    fn leak(&self, word: &str) -> Option<Leak<'a>> {
        let text_start =
            self.identifier.raw().as_bytes().element_offset(word.as_bytes().first()?)?;
        Some(Leak { identifier: self.identifier, text_start })
    }
}

/// An identifier that may hold text in another letter case, run together, or escaped.
pub(crate) struct Disguised<'a> {
    identifier: Identifier<'a>,
    plain: PlainId,
    is_one_word_enough: bool,
}

impl<'a> Disguised<'a> {
    /// `None` for a toolkit's id, or one of only common words and short numbers.
    ///
    /// `may_follow_caption` says that a programmer may have named the element after its caption,
    /// as with `tabLedger`. One shared word then counts only if the id has a prefix, like `tab_`.
    pub(crate) fn of(identifier: Identifier<'a>, may_follow_caption: bool) -> Option<Self> {
        if vocabulary::is_made_by_toolkit(identifier.raw()) {
            return None;
        }
        let plain = PlainId::of(identifier.raw())?;
        let is_one_word_enough = !may_follow_caption || identifier.has_prefix();
        Some(Self { identifier, plain, is_one_word_enough })
    }

    pub(crate) fn in_text(&self, text: &Text) -> Option<Leak<'a>> {
        let text_start = repeats::find_first_line(self.identifier.raw(), text.raw())
            .or_else(|| self.plain.find(text.raw(), self.is_one_word_enough))?;
        Some(Leak { identifier: self.identifier, text_start })
    }
}

/// A family stays within one property of one control type: `chat_list` is no relative of `chat_Ann`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct IdKind {
    pub control_type: u8,
    pub property: u8,
}

/// The families of ids in one dump that carry text.
#[derive(Default)]
pub(crate) struct Families<'a> {
    /// By kind and family: how many members carry text. A convincing one counts as enough of them.
    members: HashMap<(IdKind, &'a str), usize>,
}

impl<'a> Families<'a> {
    /// Counts a leak towards its family. One is enough if its element is likely to show data, or if
    /// the id ends in human text.
    pub(crate) fn note(&mut self, leak: &Leak<'a>, kind: IdKind, is_likely_data: bool) {
        let id = leak.identifier.raw();
        let family = families::family_of(id, leak.text_start);
        let is_by_chance = !is_likely_data && families::is_convention(family);
        if is_by_chance || repeats::is_counter(id.get(leak.text_start..).unwrap_or_default()) {
            return;
        }
        let is_enough = is_likely_data || families::has_written_tail(id);
        *self.members.entry((kind, family)).or_default() +=
            if is_enough { FEWEST_FAMILY_MEMBERS } else { 1 };
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Whether the identifier belongs to a family that carries text.
    pub(crate) fn include(&self, identifier: Identifier, kind: IdKind) -> bool {
        families::possible_families(identifier.raw()).any(|family| self.carries_text(kind, family))
    }

    /// Whether elements of this kind use text as their id, with no fixed prefix or suffix.
    pub(crate) fn are_bare_text(&self, kind: IdKind) -> bool {
        self.carries_text(kind, "")
    }

    fn carries_text(&self, kind: IdKind, family: &str) -> bool {
        self.members.get(&(kind, family)).is_some_and(|&count| count >= FEWEST_FAMILY_MEMBERS)
    }
}

#[derive(Default)]
pub(crate) struct PrivateIds {
    ids: HashSet<Box<str>>,
    /// The families that carry text in any dump. Ids that only a selector has are matched to these.
    families: HashSet<Box<str>>,
}

impl PrivateIds {
    pub(crate) fn contains(&self, identifier: Identifier) -> bool {
        self.was_added(identifier) || vocabulary::looks_personal(identifier.raw())
    }

    pub(super) fn was_added(&self, identifier: Identifier) -> bool {
        self.ids.contains(identifier.raw())
    }

    pub(crate) fn add(&mut self, identifier: Identifier) {
        self.ids.insert(identifier.raw().into());
    }

    pub(crate) fn add_leak(&mut self, leak: &Leak) {
        self.add(leak.identifier);
        let prefix = leak.identifier.raw().get(..leak.text_start).unwrap_or_default();
        if prefix.len() >= SHORTEST_FAMILY_PREFIX && repeats::is_lead_in(prefix) {
            self.families.insert(prefix.into());
        }
    }

    pub(crate) fn add_families(&mut self, families: &Families) {
        for &(kind, family) in families.members.keys() {
            if families.carries_text(kind, family) {
                self.families.insert(family.into());
            }
        }
    }

    /// Adds those of the identifiers that have a word of one long text.
    pub(crate) fn add_all_repeated(&mut self, identifiers: &[RevealingWords], text: &Text) {
        let wanted = identifiers.iter().flat_map(|id| &id.words).copied().collect();
        let excerpt = repeats::excerpt(text.raw(), &wanted).map(Text::new);
        for words in identifiers {
            if let Some(leak) = words.in_own_text(excerpt.as_ref().unwrap_or(text)) {
                self.add_leak(&leak);
            }
        }
    }

    /// Adds `chat_item_Bob` if `chat_item_Alice` was found to repeat text.
    pub(crate) fn add_if_in_family(&mut self, identifier: Identifier) {
        let raw = identifier.raw();
        let is_only_a_prefix = repeats::is_lead_in(raw);
        if !is_only_a_prefix && families::possible_families(raw).any(|f| self.families.contains(f))
        {
            self.add(identifier);
        }
    }
}

//! Why a query is refused. A cause is a constant, so it cannot quote the query.

use std::borrow::Cow;
use std::fmt;

use crate::files::limits::Limit;

/// Nothing longer is taken for a misspelt word.
const LONGEST_WORD: usize = 64;
const LETTERS_PER_TYPO: usize = 4;
/// A word this long also resembles any word that starts with it.
const SHORTEST_PREFIX: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Fault {
    /// In bytes of the query.
    pub offset: Option<usize>,
    cause: Cow<'static, str>,
    likely: Option<&'static str>,
}

impl Fault {
    pub(super) fn at(offset: usize, cause: &'static str) -> Self {
        Self { offset: Some(offset), cause: cause.into(), likely: None }
    }

    pub(super) fn whole(cause: &'static str) -> Self {
        Self { offset: None, cause: cause.into(), likely: None }
    }

    /// A variable's name is not visible text, so it may be printed.
    pub(super) fn undefined_variable(name: &str) -> Self {
        let cause = format!("${{{name}}} has no value; set it under [variables] or with --var");
        Self { offset: None, cause: cause.into(), likely: None }
    }

    /// Offers the known word that `written` is a typo for, if there is one.
    pub(super) fn near(self, written: &str, known: impl IntoIterator<Item = &'static str>) -> Self {
        Self { likely: likely_word(written, known), ..self }
    }

    /// The cause, and its place in `query`.
    pub(crate) fn describe(&self, query: &str) -> String {
        match self.offset.and_then(|offset| query.get(..offset)) {
            Some(before) => format!("at character {}: {self}", before.chars().count() + 1),
            None => self.to_string(),
        }
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Self { offset: None, cause: limit.to_string().into(), likely: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        self.likely.map_or(Ok(()), |word| write!(f, " (did you mean `{word}`?)"))
    }
}

/// The known word nearest to `written`, if a typo or two would explain the difference.
pub(crate) fn likely_word(
    written: &str,
    known: impl IntoIterator<Item = &'static str>,
) -> Option<&'static str> {
    let written = fold(written);
    if written.is_empty() || written.len() > LONGEST_WORD {
        return None;
    }
    let scored = known.into_iter().filter_map(|word| Some((typos(&written, &fold(word))?, word)));
    scored.min_by_key(|&(typos, _)| typos).map(|(_, word)| word)
}

/// `None` if the two do not resemble each other.
fn typos(written: &str, word: &str) -> Option<usize> {
    let count = strsim::osa_distance(written, word);
    let is_prefix = written.len().min(word.len()) >= SHORTEST_PREFIX
        && (word.starts_with(written) || written.starts_with(word));
    if count <= word.len().div_ceil(LETTERS_PER_TYPO) || is_prefix { Some(count) } else { None }
}

fn fold(word: &str) -> String {
    word.replace(['_', '-', ' '], "").to_lowercase()
}

//! Why a query is refused. A cause is a constant, so it cannot quote the query.

use std::fmt;

use crate::files::limits::Limit;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Fault {
    /// In bytes of the query.
    pub offset: Option<usize>,
    cause: Cause,
    likely: Option<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Cause {
    Malformed(&'static str),
    TooLarge(Limit),
    /// A variable's name is the catalog's own word, and no text.
    UndefinedVariable(String),
}

impl Fault {
    pub(super) fn at(offset: usize, cause: &'static str) -> Self {
        Self { offset: Some(offset), cause: Cause::Malformed(cause), likely: None }
    }

    pub(super) fn whole(cause: &'static str) -> Self {
        Self { offset: None, cause: Cause::Malformed(cause), likely: None }
    }

    pub(super) fn undefined_variable(name: &str) -> Self {
        Self { offset: None, cause: Cause::UndefinedVariable(name.to_owned()), likely: None }
    }

    /// Offers the known word that `written` is a slip of, if there is one.
    pub(super) fn near(self, written: &str, known: impl IntoIterator<Item = &'static str>) -> Self {
        Self { likely: likely_word(written, known), ..self }
    }

    /// The cause, and its place in `query`.
    pub(crate) fn describe(&self, query: &str) -> String {
        let before = self.offset.and_then(|offset| query.get(..offset));
        match before.map(|before| before.chars().count() + 1) {
            Some(character) => format!("at character {character}: {self}"),
            None => self.to_string(),
        }
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Self { offset: None, cause: Cause::TooLarge(limit), likely: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Cause::Malformed(cause) => f.write_str(cause)?,
            Cause::TooLarge(limit) => limit.fmt(f)?,
            Cause::UndefinedVariable(name) => {
                write!(f, "${{{name}}} has no value; set it under [variables] or with --var")?;
            }
        }
        self.likely.map_or(Ok(()), |word| write!(f, " (did you mean `{word}`?)"))
    }
}

/// The known word nearest to `written`, if a slip or two would explain the difference.
pub(crate) fn likely_word(
    written: &str,
    known: impl IntoIterator<Item = &'static str>,
) -> Option<&'static str> {
    const LONGEST_WORD: usize = 64;
    let fold = |word: &str| word.replace(['_', '-', ' '], "").to_lowercase();
    let written = Some(fold(written)).filter(|word| (1..=LONGEST_WORD).contains(&word.len()))?;
    let distance = |word: &str| {
        let word = fold(word);
        let distance = strsim::osa_distance(&written, &word);
        let is_part = written.len().min(word.len()) >= 4
            && (word.starts_with(&written) || written.starts_with(&word));
        (distance <= word.len().div_ceil(4) || is_part).then_some(distance)
    };
    let scored = known.into_iter().filter_map(|word| Some((distance(word)?, word)));
    scored.min_by_key(|&(distance, _)| distance).map(|(_, word)| word)
}

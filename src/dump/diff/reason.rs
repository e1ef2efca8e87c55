//! The codes that say why a pair has its verdict.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

/// Each name, in kebab case, is a stable code in the output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Reason {
    // What speaks for a pair.
    Identical,
    SameId,
    SameText,
    SimilarText,
    SameParent,
    SameChildren,
    SamePlace,
    // What changed.
    IdChanged,
    TypeChanged,
    ClassChanged,
    TextChanged,
    // Why it is not sure.
    WeakEvidence,
    CloseRival,
    LookAlike,
    Repeated,
    Strayed,
    Unrelated,
    // Why it has no partner.
    NoCandidate,
    CandidateTaken,
    CutOff,
}

impl Reason {
    pub(crate) fn code(self) -> &'static str {
        self.into()
    }
}

/// A set, with one bit for each reason.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Reasons(u32);

impl Reasons {
    #[must_use]
    pub(super) fn with(self, reason: Reason) -> Self {
        Self(self.0 | (1 << reason as u32))
    }

    #[must_use]
    pub(super) fn with_if(self, applies: bool, reason: Reason) -> Self {
        if applies { self.with(reason) } else { self }
    }

    pub(crate) fn contains(self, reason: Reason) -> bool {
        self.0 & (1 << reason as u32) != 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Reason> {
        Reason::iter().filter(move |&reason| self.contains(reason))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_is_documented() {
        let page = include_str!("../../../docs/diff.md");
        for reason in Reason::iter() {
            assert!(page.contains(&format!("| `{}` |", reason.code())), "{reason:?}");
        }
    }
}

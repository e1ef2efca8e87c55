//! The codes that say why a pair has its verdict.

macro_rules! reasons {
    ($($name:ident $code:literal)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Reason {
            $($name,)*
        }

        impl Reason {
            const ALL: &[Self] = &[$(Self::$name),*];

            pub(crate) fn code(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)*
                }
            }
        }
    };
}

reasons! {
    // What speaks for a pair.
    Identical "identical"
    SameId "same-id"
    SameText "same-text"
    SimilarText "similar-text"
    SameParent "same-parent"
    SameChildren "same-children"
    SamePlace "same-place"
    // What changed.
    IdChanged "id-changed"
    TypeChanged "type-changed"
    ClassChanged "class-changed"
    TextChanged "text-changed"
    // Why it is not sure.
    WeakEvidence "weak-evidence"
    CloseRival "close-rival"
    LookAlike "look-alike"
    Repeated "repeated"
    Strayed "strayed"
    // Why it has no partner.
    NoCandidate "no-candidate"
    CandidateTaken "candidate-taken"
    CutOff "cut-off"
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Reasons(u32);

impl Reasons {
    #[must_use]
    pub(super) fn with(self, reason: Reason) -> Self {
        self.with_if(true, reason)
    }

    #[must_use]
    pub(super) fn with_if(self, applies: bool, reason: Reason) -> Self {
        Self(self.0 | u32::from(applies) << reason as u32)
    }

    pub(crate) fn contains(self, reason: Reason) -> bool {
        self.0 & 1 << reason as u32 != 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Reason> {
        Reason::ALL.iter().copied().filter(move |&reason| self.contains(reason))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_is_documented() {
        let page = include_str!("../../../docs/diff.md");
        for reason in Reason::ALL {
            assert!(page.contains(&format!("| `{}` |", reason.code())), "{reason:?}");
        }
    }
}

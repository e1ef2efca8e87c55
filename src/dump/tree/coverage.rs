//! What a capture records and where it stops: the difference between "no" and "cannot tell".

use super::{ElementId, Property};

#[derive(Debug, Clone, Default)]
pub(crate) struct Coverage {
    recorded: [bool; Property::ALL.len()],
    redacted: [bool; Property::ALL.len()],
    /// Elements outside the control view were never walked.
    pub is_control_view_only: bool,
    /// The dump lists elements, but not who holds whom. They stand side by side under the added
    /// root, in the order of the list.
    pub is_flat: bool,
    /// Names are pywinauto's titles, which for an Edit or a Document are its content.
    pub names_are_titles: bool,
    /// A driver's page source: it lists pattern state, and its bounds start at the top element.
    pub is_page_source: bool,
    /// `redact` took out a page source's pattern attributes, so any element may have had any.
    pub are_patterns_redacted: bool,
    /// In order of their owners.
    pub cuts: Vec<Cut>,
    /// In order of their keys.
    pub answers: Vec<StoredAnswer>,
}

/// A place where children of `owner`, with any subtrees, may be missing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut {
    pub owner: ElementId,
    /// Whether the missing children come before the captured ones, rather than after.
    pub is_leading: bool,
}

/// How each element answered one text test before its text was redacted.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct StoredAnswer {
    /// Random. Only the list beside the catalog says which test it stands for.
    pub key: u64,
    /// Both in document order. Every other element failed the test.
    pub passed: Vec<ElementId>,
    pub undecided: Vec<ElementId>,
}

impl Coverage {
    pub(crate) fn records(&self, property: Property) -> bool {
        self.recorded[property as usize]
    }

    /// Says that elements without this property have it empty.
    pub(crate) fn mark_recorded(&mut self, property: Property) {
        self.recorded[property as usize] = true;
    }

    pub(crate) fn mark_unrecorded(&mut self, property: Property) {
        self.recorded[property as usize] = false;
    }

    /// Whether the capture had the property until `redact` took it out.
    pub(crate) fn is_redacted(&self, property: Property) -> bool {
        self.redacted[property as usize]
    }

    pub(crate) fn mark_redacted(&mut self, property: Property) {
        self.redacted[property as usize] = true;
    }

    /// The cuts whose owners lie in a range of elements.
    pub(crate) fn cuts_among(&self, owners: std::ops::Range<u32>) -> &[Cut] {
        let start = self.cuts.partition_point(|cut| cut.owner.0 < owners.start);
        let end = self.cuts.partition_point(|cut| cut.owner.0 < owners.end);
        &self.cuts[start..end.max(start)]
    }
}

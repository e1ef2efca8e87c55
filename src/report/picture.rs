//! The screens of a check as the HTML report draws them: structure and bounds, and no text.

use std::collections::BTreeMap;

use super::{Candidate, ElementView, NearMiss, ReportedId, SelectorReport};

/// More would crowd a drawing. The JSON report lists the rest.
const MOST_MARKS: usize = 20;
/// Of the selectors that find one element.
const MOST_LISTED: usize = 10;

/// In the order of the report's dumps. Empty unless an output draws it.
#[derive(Default)]
pub(crate) struct Picture {
    pub screens: Vec<ScreenPicture>,
    /// Of the selectors that it offers.
    pub dialect: &'static str,
    /// For how many elements a selector is looked for, at most.
    pub offer_limit: usize,
}

pub(crate) struct ScreenPicture {
    pub dump: String,
    /// In the dump, which may be more than `nodes` holds.
    pub element_count: usize,
    /// In document order, each with all its ancestors.
    pub nodes: Vec<Node>,
    /// The index in `nodes` of each path that a selector marks.
    pub marked: BTreeMap<String, usize>,
}

pub(crate) struct Node {
    pub depth: usize,
    /// The last part of its path.
    pub ordinal: usize,
    /// 0 is the last to be left out where room is short. A parent ranks before its children.
    pub rank: usize,
    pub control_type: String,
    pub automation_id: ReportedId,
    pub class_name: ReportedId,
    pub name_length: usize,
    pub is_offscreen: bool,
    pub is_disabled: bool,
    pub bounds: Option<Rectangle>,
    pub found_by: FoundBy,
    pub offer: Offer,
}

/// The selectors that find an element, as indexes into the report's.
#[derive(Default)]
pub(crate) struct FoundBy {
    pub certain: Vec<usize>,
    /// The dump cannot tell whether these do.
    pub possible: Vec<usize>,
    /// How many more find it, or may.
    pub unlisted: usize,
}

/// What `suggest` says of an element.
pub(crate) enum Offer {
    Selector(String),
    /// It has no selector, and this would give it one.
    Advice(&'static str),
    /// It is past [`Picture::offer_limit`].
    NotTried,
}

/// In pixels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rectangle {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

/// An element that a selector's entry points out.
pub(crate) struct Mark<'a> {
    pub kind: MarkKind,
    pub element: &'a ElementView,
    /// How a near miss differs, or the selector that finds a rival alone.
    pub remark: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MarkKind {
    Match,
    /// One of too many matches.
    Rival,
    NearMiss,
}

impl FoundBy {
    pub(crate) fn add(&mut self, selector: usize, is_certain: bool) {
        if self.certain.len() + self.possible.len() == MOST_LISTED {
            self.unlisted += 1;
        } else if is_certain {
            self.certain.push(selector);
        } else {
            self.possible.push(selector);
        }
    }
}

impl SelectorReport {
    pub(crate) fn marks(&self) -> Vec<Mark<'_>> {
        let mut marks = Vec::new();
        if let Some(diagnosis) = &self.diagnosis {
            for NearMiss { element, difference, .. } in &diagnosis.near_misses {
                marks.push(Mark { kind: MarkKind::NearMiss, element, remark: Some(difference) });
            }
            for Candidate { element, selector } in &diagnosis.candidates {
                marks.push(Mark { kind: MarkKind::Rival, element, remark: selector.as_deref() });
            }
        }
        // The candidates are the matches.
        if marks.iter().all(|mark| mark.kind != MarkKind::Rival) {
            for element in &self.matches {
                marks.push(Mark { kind: MarkKind::Match, element, remark: None });
            }
        }
        marks.truncate(MOST_MARKS);
        marks
    }
}

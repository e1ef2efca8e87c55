//! Every weight and threshold of the pairing. docs/diff.md says how they were measured.
//!
//! Two elements get an agreement in each of eleven respects: about 1 if they agree fully, below 0
//! if they disagree, and 0 if the dumps do not say. Their score is the weighted sum of those.

// Weights: the points for full agreement. The fields of `Evidence` describe each respect.

pub(super) const ID: f32 = 5.0;
pub(super) const TEXT: f32 = 5.0;
pub(super) const TYPE: f32 = 1.5;
pub(super) const CLASS: f32 = 1.5;
pub(super) const SUBTREE: f32 = 1.0;
pub(super) const POSITION: f32 = 3.0;
pub(super) const SIZE: f32 = 1.0;
pub(super) const PARENT: f32 = 1.5;
pub(super) const PLACE_AMONG_SIBLINGS: f32 = 1.5;
pub(super) const ORDER: f32 = 1.5;
pub(super) const DESCENDANTS: f32 = 4.0;

// Thresholds on the score.

/// Enough to settle a pair before anything is known of its surroundings.
pub(super) const STRONG: f32 = 9.0;
/// Enough to settle a pair.
pub(super) const SURE: f32 = 5.5;
/// Enough for a best guess.
pub(super) const PLAUSIBLE: f32 = 1.5;
/// By how much a pair must beat every other pair that either element could be in.
pub(super) const MARGIN: f32 = 1.0;
/// The most lead that a guess is credited with, so that it never looks as good as a settled pair.
pub(super) const MAX_LEAD_OF_GUESS: f32 = MARGIN / 2.0;

// Partial agreements.

/// The same authored id, which other elements have too.
pub(super) const SAME_REPEATED_ID: f32 = 0.5;
/// The same generated id, such as a window handle.
pub(super) const SAME_UNSTABLE_ID: f32 = 0.3;
/// The id of one belongs to some other element in the other capture.
pub(super) const ID_FOUND_ELSEWHERE: f32 = -0.5;
/// Two different authored ids, by their likeness.
pub(super) const SIMILAR_ID: Linear = Linear { slope: 0.5, offset: -0.3 };
/// Two different names, by their likeness.
pub(super) const SIMILAR_NAME: Linear = Linear { slope: 1.1, offset: -0.3 };
/// Neither has a name.
pub(super) const BOTH_UNNAMED: f32 = 0.2;
/// Only one has a name.
pub(super) const ONE_UNNAMED: f32 = -0.2;
/// A name is withheld, and the two are equally long.
pub(super) const SAME_NAME_LENGTH: f32 = 0.4;
/// A name is withheld, and the two differ in length.
pub(super) const OTHER_NAME_LENGTH: f32 = -0.3;
/// The same control type, however common it is.
pub(super) const SAME_TYPE: f32 = 0.75;
/// A type that n elements have adds `RARE_TYPE_BONUS / (RARE_TYPE_DAMPING + n)` to that.
pub(super) const RARE_TYPE_BONUS: f32 = 4.0;
pub(super) const RARE_TYPE_DAMPING: f32 = 3.0;
/// Two different types that are both clicked, such as Button and Hyperlink.
pub(super) const RELATED_TYPE: f32 = 0.25;
/// Any other two types.
pub(super) const OTHER_TYPE: f32 = -0.5;
/// Two class names, by their likeness.
pub(super) const SIMILAR_CLASS: Linear = Linear { slope: 1.25, offset: -0.25 };
/// Two rectangles, by the ratio of their widths times that of their heights.
pub(super) const SIMILAR_SIZE: Linear = Linear { slope: 1.5, offset: -0.5 };
/// The same parent, but for one wrapper that came or went.
pub(super) const REWRAPPED: f32 = 0.5;
/// It is outside the partner of its nearest settled ancestor.
pub(super) const LEFT_ITS_ANCESTOR: f32 = -0.5;
/// Two subtrees, by the share of their settled descendants that they have in common.
pub(super) const SHARED_DESCENDANTS: Linear = Linear { slope: 1.25, offset: -0.5 };
/// Added to that if its first and last settled children are children of the candidate.
pub(super) const KEPT_CHILDREN_BONUS: f32 = 0.25;
/// Multiplies the penalty for a distant position where the neighbours kept their layout.
pub(super) const FAR_IN_STEADY_LAYOUT: f32 = 1.5;
/// Multiplies it elsewhere: in a redesign everything moves, so distance says little.
pub(super) const FAR_IN_CHANGED_LAYOUT: f32 = 0.5;

// Thresholds on an agreement or a likeness.

/// The agreement in position from which a pair is `same-place`.
pub(super) const SAME_PLACE: f32 = 0.5;
/// The agreement in descendants above which a pair is `same-children`.
pub(super) const SAME_CHILDREN: f32 = 0.25;
/// The likeness from which two names count as one that was reworded.
pub(super) const REWORDED: f32 = 0.6;
/// The same, for an element that is not where it was.
pub(super) const REWORDED_AND_MOVED: f32 = 0.7;

// Distances, in pixels.

/// At this distance a position has lost half its credit for being exact.
pub(super) const EXACT_HALF_CREDIT_DISTANCE: f32 = 10.0;
/// At this distance it has lost half its credit for being near.
pub(super) const NEAR_HALF_CREDIT_DISTANCE: f32 = 300.0;
/// Beyond this a pair is `strayed`, where the neighbours kept their layout.
pub(super) const TOO_FAR_IN_STEADY_LAYOUT: f32 = 300.0;
/// Beyond this a pair is `strayed` in any layout.
pub(super) const TOO_FAR: f32 = 2000.0;
/// Two neighbours whose moves differ by no more kept their layout: a few rows may come or go.
pub(super) const STEADY_WITHIN: u32 = 100;

// Counts.

/// The elements that a unique subtree needs to be settled unscored. Smaller ones recur by chance.
pub(super) const SMALLEST_ANCHOR: usize = 4;
/// How many descendants, ancestors or elements on each side are looked at for the surroundings.
pub(super) const SAMPLE: usize = 8;
/// How many settled elements on each side, in document order, show how the region moved.
pub(super) const NEIGHBOURS: usize = 2;
/// How many of an element's best candidates are kept.
pub(super) const SHORTLIST: usize = 4;
/// An element's reach is how many candidates of each kind are tried on each side of its expected
/// place. It is this budget divided by the round's elements, so a small dump tries every candidate.
pub(super) const REACH_BUDGET: usize = 100_000;
/// The least reach, however large the dump.
pub(super) const MIN_REACH: usize = 2;
/// In this many first rounds, `STRONG` pairs go first, so that weaker ones are judged by them.
pub(super) const STRONG_ROUNDS: usize = 2;
/// The rounds end after this many.
pub(super) const MAX_ROUNDS: usize = 24;
/// They also end after this many shortlists for each old element, plus `SPARE_SHORTLISTS`.
pub(super) const SHORTLISTS_PER_ELEMENT: usize = 2;
pub(super) const SPARE_SHORTLISTS: usize = 80_000;

/// Turns a likeness, from 0 to 1, into an agreement.
pub(super) struct Linear {
    pub slope: f32,
    /// The agreement of two things that are not alike at all.
    pub offset: f32,
}

impl Linear {
    pub(super) fn at(&self, likeness: f32) -> f32 {
        self.slope * likeness + self.offset
    }
}

/// The lead that a rename in a redacted capture is taken to have, which gives it 7 tenths.
pub(super) const LEAD_OF_RENAME: f32 = 0.6;

/// Two captures are unrelated if, their roots aside, fewer than one in so many elements of the
/// smaller have a partner. A capture of a few elements can lose them all, so it is exempt.
pub(super) const UNRELATED_BELOW_ONE_IN: usize = 10;
pub(super) const SMALLEST_UNRELATED: usize = 6;

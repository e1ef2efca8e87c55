//! Kleene's three truth values. There is no conversion to `bool`: a caller must say what
//! "unknown" means to it.

use std::ops::{BitAnd, BitOr, Not};

use crate::dump::tree::{Flag, Property};
use crate::selector::query::Live;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Truth {
    Yes,
    No,
    Unknown(Reason),
}

/// Why a dump cannot tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    Unrecorded(Property),
    UnrecordedFlag(Flag),
    UnrecordedType,
    UnrecordedBounds,
    UnrecordedPatterns,
    Redacted(Property),
    /// `best_match` weighs every candidate's text, so no stored answer can serve it.
    FuzzyOnRedacted,
    Shortened,
    Undecoded,
    /// pywinauto's dumps hold an Edit's content where its Name would be.
    TitleIsContent,
    CutOff,
    ControlViewOnly,
    /// The dump lists its elements, and not which holds which.
    Flat,
    /// The element takes up no room, and the dump does not say whether it is off screen.
    EmptyRectangle,
    /// The match is the desktop, which the dump does not hold.
    Desktop,
    DepthNeedsHandle,
    DriverQuirk,
    /// An imported search, whose start element the test code does not show.
    UnknownStart,
    Live(Live),
    TooCostly,
}

impl Truth {
    pub(crate) fn of(answer: Option<bool>, otherwise: Reason) -> Self {
        answer.map_or(Self::Unknown(otherwise), Self::from)
    }

    /// Stops at the first `No`.
    pub(crate) fn all(truths: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::Yes;
        for truth in truths {
            all = all & truth;
            if all == Self::No {
                break;
            }
        }
        all
    }

    /// Stops at the first `Yes`.
    pub(crate) fn any(truths: impl IntoIterator<Item = Self>) -> Self {
        !Self::all(truths.into_iter().map(Not::not))
    }

    pub(crate) fn known(self) -> Result<bool, Reason> {
        match self {
            Self::Unknown(reason) => Err(reason),
            _ => Ok(self == Self::Yes),
        }
    }
}

impl From<bool> for Truth {
    fn from(value: bool) -> Self {
        if value { Self::Yes } else { Self::No }
    }
}

impl From<Result<bool, Reason>> for Truth {
    fn from(answer: Result<bool, Reason>) -> Self {
        answer.map_or_else(Self::Unknown, Self::from)
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        self.known().map(|value| !value).into()
    }
}

impl BitAnd for Truth {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        match (self, other) {
            (Self::Yes, _) | (_, Self::No) => other,
            _ => self,
        }
    }
}

impl BitOr for Truth {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

//! The ways in which an element can narrowly miss a query.

use crate::dump::tree::{ElementId, Flag, Property};
use crate::selector::query::{Condition, Span, Step, Test};
use crate::strings::near_match::Difference;
use crate::strings::rename::Resemblance;

/// From the likeliest cause to the least likely.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Miss {
    OtherScreen,
    OutsideView,
    Flag(Flag),
    Spelling(Property, Difference),
    /// It has what a regular expression spells, brackets and all.
    Unescaped(Property),
    /// It would match if `*` stood for any characters.
    Wildcard(Property),
    /// It has the Name, where pywinauto's `title` compares its content.
    TitleIsContent,
    OtherType,
    /// The search starts there, and the driver never returns its start.
    IsStart,
    /// A window below its owner, where only the desktop's children are searched.
    OwnedWindow,
    TooDeep,
    Wrapped {
        wrapper: ElementId,
    },
    IdAsName,
    Renamed(Resemblance),
    /// Like a wrapper, but `parent` holds other things too.
    MovedDown {
        parent: ElementId,
    },
    /// It has the id or the Name, and lies elsewhere.
    Moved,
    /// Its Name has the words sought, and more after them.
    LongerName,
    /// Its Name has the words sought, and more before them.
    LaterInName,
    /// pywinauto lists it under that made-up name, which is not its value of this property.
    Alias(Property),
    /// It passes the step's other tests, which single it out.
    Differs(Property),
    PerhapsRenamed(Resemblance),
    /// It holds what the rest of the query looks for.
    RenamedAncestor,
    /// The query's last step finds it, though not by this route.
    OtherRoute,
    OtherPosition,
    /// It has the id or the Name, and belongs to another group of the same make.
    Twin,
    AtEvidence,
    /// It has the Name, and is another kind of control, such as a label.
    Namesake,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct NearMiss {
    pub screen: usize,
    pub element: ElementId,
    pub miss: Miss,
}

impl Miss {
    /// Whether it could be the missing element, and is not just worth a look.
    pub(crate) fn explains(self) -> bool {
        self < Self::Twin
    }

    /// The part of `step` that the element fails, where it fails only one.
    pub(super) fn failed_part(self, step: &Step) -> Option<Span> {
        let mut conditions = step.conditions.iter();
        let condition = match self {
            Self::OtherType | Self::Spelling(Property::OtherControlType, _) => {
                return Some(step.test_span.clone());
            }
            Self::Flag(flag) => conditions.find(|condition| tests_flag(condition, flag)),
            _ => {
                let property = self.property()?;
                let tests: Vec<_> = conditions.filter(|one| one.tests(property)).collect();
                // Of two tests of one property, it is not known which.
                if let [only] = tests[..] { Some(only) } else { None }
            }
        };
        Some(condition?.span.clone())
    }

    fn property(self) -> Option<Property> {
        match self {
            Self::Spelling(property, _)
            | Self::Unescaped(property)
            | Self::Wildcard(property)
            | Self::Alias(property)
            | Self::Differs(property) => Some(property),
            Self::TitleIsContent | Self::IdAsName | Self::LongerName | Self::LaterInName => {
                Some(Property::Name)
            }
            Self::Renamed(_) | Self::PerhapsRenamed(_) | Self::RenamedAncestor => {
                Some(Property::AutomationId)
            }
            _ => None,
        }
    }
}

fn tests_flag(condition: &Condition, flag: Flag) -> bool {
    matches!(condition.test(), Some(Test::Flag(tested, _)) if *tested == flag)
}

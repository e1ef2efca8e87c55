//! WinAppDriver, and Appium's Windows driver, which forwards to it: XPath over the page source.

use super::literals::Literals;
use super::strategy::Strategies;
use super::xpath::{self, Names, UnknownTag};
use super::{Fault, Lowered, Source, Strategy};
use crate::dump::tree::{Flag, Property, ViewKind};
use crate::selector::query::{
    Attribute, Attributes, Axis, Expr, Frame, Habits, NodeTest, Origin, OtherReading, Path,
};

/// A page source's attributes, less the four of the bounds.
pub(super) const COMMON_ATTRIBUTES: [Attribute; 21] = [
    Attribute::Property(Property::AcceleratorKey),
    Attribute::Property(Property::AccessKey),
    Attribute::Property(Property::AutomationId),
    Attribute::Property(Property::ClassName),
    Attribute::Property(Property::FrameworkId),
    Attribute::Flag(Flag::HasKeyboardFocus),
    Attribute::Property(Property::HelpText),
    Attribute::Flag(Flag::IsContentElement),
    Attribute::Flag(Flag::IsControlElement),
    Attribute::Flag(Flag::IsEnabled),
    Attribute::Flag(Flag::IsKeyboardFocusable),
    Attribute::Flag(Flag::IsOffscreen),
    Attribute::Flag(Flag::IsPassword),
    Attribute::Flag(Flag::IsRequiredForForm),
    Attribute::Property(Property::ItemStatus),
    Attribute::Property(Property::ItemType),
    Attribute::Property(Property::LocalizedControlType),
    Attribute::Property(Property::Name),
    Attribute::Property(Property::Orientation),
    Attribute::Property(Property::ProcessId),
    Attribute::Property(Property::RuntimeId),
];

pub(super) const fn common_attributes_and<const N: usize>(more: &[Attribute]) -> [Attribute; N] {
    let mut all = [Attribute::ControlType; N];
    let (common, rest) = all.split_at_mut(COMMON_ATTRIBUTES.len());
    common.copy_from_slice(&COMMON_ATTRIBUTES);
    rest.copy_from_slice(more);
    all
}

static ATTRIBUTES: Attributes = Attributes {
    fixed: &common_attributes_and::<25>(&[
        Attribute::Offset(0),
        Attribute::Offset(1),
        Attribute::Size(0),
        Attribute::Size(1),
    ]),
    booleans: ["False", "True"],
    has_patterns: true,
    ..Attributes::NONE
};

const NAMES: Names =
    Names { attributes: &ATTRIBUTES, ignores_case: false, unknown_tag: UnknownTag::MatchesNothing };

const STRATEGIES: Strategies = Strategies {
    offered: &[
        Strategy::AccessibilityId,
        Strategy::Name,
        Strategy::ClassName,
        Strategy::TagName,
        Strategy::Id,
    ],
    axis: Axis::DescendantOrSelf,
    tags: NAMES,
    css_id: Property::RuntimeId,
};

const HABITS: Habits = Habits {
    frame: Frame::DocumentAboveStart,
    view: ViewKind::Control,
    attributes: &ATTRIBUTES,
    lists_children_first: false,
    takes_first: true,
};

pub(super) fn lower(source: &Source, literals: &mut Literals) -> Result<Lowered, Fault> {
    if source.using != Strategy::XPath {
        let (expr, quirks) = STRATEGIES.lower(source.using, source.query, literals)?;
        return Ok(Lowered::new(expr, Habits { frame: Frame::WholeSession, ..HABITS }, quirks));
    }
    let (written, mut quirks) = xpath::parse(source.query, &NAMES, literals)?;
    let mut simplify = |expr| xpath::simplify(expr, &ATTRIBUTES, literals, &mut quirks);
    let other_reading = with_dot_as_the_element(&written)
        .map(|expr| OtherReading { expr: simplify(expr), is_certain: false });
    let expr = simplify(written);
    Ok(Lowered { expr, habits: HABITS, quirks, other_reading })
}

/// Some versions are reported to take `./X` for the start's children, as `*/X` gives them.
fn with_dot_as_the_element(expr: &Expr) -> Option<Expr> {
    let Expr::Path(Path { origin: Origin::Context, steps }) = expr else { return None };
    let [dot, next, ..] = steps.as_slice() else { return None };
    (dot.axis == Axis::Itself && next.axis == Axis::Child).then(|| {
        let mut steps = steps.clone();
        (steps[0].axis, steps[0].test) = (Axis::Child, NodeTest::Principal);
        Expr::path(Origin::Context, steps)
    })
}

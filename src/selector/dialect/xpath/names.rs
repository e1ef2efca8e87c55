//! What a tag or an attribute name means to one driver.

use crate::dump::tree::{ControlType, Flag, Property};
use crate::privacy::Literal;
use crate::selector::dialect::fault::{Fault, likely_word};
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{Attribute, Attributes, NodeTest, Quirk, Span};

/// What WinAppDriver adds to an element for the patterns that it supports.
const PATTERN_ATTRIBUTES: &str = "\
    CanMaximize CanMinimize CanMove CanResize CanRotate CanSelectMultiple Column ColumnCount \
    ColumnSpan ExpandCollapseState HorizontallyScrollable HorizontalScrollPercent \
    HorizontalViewSize IsAvailable IsModal IsReadOnly IsSelected IsSelectionRequired IsTopmost \
    LargeChange Maximum Minimum Row RowCount RowSpan Selection SelectionContainer SmallChange \
    ToggleState Value VerticallyScrollable VerticalScrollPercent VerticalViewSize \
    WindowInteractionState WindowVisualState";

/// A page source's attributes, less the four of the bounds.
const COMMON_ATTRIBUTES: [Attribute; 21] = [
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

pub(crate) const fn common_attributes_and<const N: usize>(more: &[Attribute]) -> [Attribute; N] {
    let mut all = [Attribute::ControlType; N];
    let (common, rest) = all.split_at_mut(COMMON_ATTRIBUTES.len());
    common.copy_from_slice(&COMMON_ATTRIBUTES);
    rest.copy_from_slice(more);
    all
}

pub(crate) struct Names {
    pub attributes: &'static Attributes,
    pub ignores_case: bool,
    pub unknown_tag: UnknownTag,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum UnknownTag {
    MatchesNothing,
    IsRefused,
}

impl Names {
    pub(crate) fn tag(
        &self,
        name: &str,
        span: &Span,
        notes: &mut Notes,
    ) -> Result<NodeTest, Fault> {
        let known = ControlType::from_name(name).or_else(|| {
            ControlType::STANDARD.into_iter().find(|known| self.is_same(known.name(), name))
        });
        if let Some(control_type) = known {
            notes.unmask(span);
            return Ok(NodeTest::Type(control_type));
        }
        if self.unknown_tag == UnknownTag::IsRefused {
            let fault = Fault::at(span.start, "the driver refuses a tag that is no control type");
            return Err(fault.near(name, ControlType::STANDARD.map(ControlType::name)));
        }
        Ok(NodeTest::Unknown(notes.identifier(span, Literal::new(name))))
    }

    pub(super) fn attribute(&self, name: &str, span: &Span, notes: &mut Notes) -> NodeTest {
        let fixed = self.attributes.fixed.iter().map(|attribute| attribute.name());
        if let Some(index) = fixed.clone().position(|known| self.is_same(known, name)) {
            return NodeTest::Attribute(index);
        }
        if self.attributes.has_patterns
            && let Some(known) = PATTERN_ATTRIBUTES.split(' ').find(|&known| known == name)
        {
            return NodeTest::PatternAttribute(known);
        }
        notes.quirks.push(Quirk::MissingAttribute(likely_word(name, fixed)));
        // Broken quotes can leave a caption where a name should be.
        notes.mask(span, name);
        NodeTest::Unknown(notes.identifier(span, Literal::new(name)))
    }

    fn is_same(&self, known: &str, name: &str) -> bool {
        known == name || (self.ignores_case && known.eq_ignore_ascii_case(name))
    }
}

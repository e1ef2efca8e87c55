//! What a tag or an attribute name means to one driver.

use crate::dump::tree::ControlType;
use crate::privacy::Literal;
use crate::selector::dialect::literals::Literals;
use crate::selector::dialect::{Fault, likely_word};
use crate::selector::query::{Attributes, NodeTest, Quirk, Span};

/// What WinAppDriver adds to an element for the patterns that it supports.
const PATTERN_ATTRIBUTES: &str = "\
    CanMaximize CanMinimize CanMove CanResize CanRotate CanSelectMultiple Column ColumnCount \
    ColumnSpan ExpandCollapseState HorizontallyScrollable HorizontalScrollPercent \
    HorizontalViewSize IsAvailable IsModal IsReadOnly IsSelected IsSelectionRequired IsTopmost \
    LargeChange Maximum Minimum Row RowCount RowSpan Selection SelectionContainer SmallChange \
    ToggleState Value VerticallyScrollable VerticalScrollPercent VerticalViewSize \
    WindowInteractionState WindowVisualState";

pub(in crate::selector::dialect) struct Names {
    pub attributes: &'static Attributes,
    pub ignores_case: bool,
    pub unknown_tag: UnknownTag,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::selector::dialect) enum UnknownTag {
    MatchesNothing,
    IsRefused,
}

impl Names {
    pub(in crate::selector::dialect) fn tag(
        &self,
        name: &str,
        span: &Span,
        literals: &mut Literals,
    ) -> Result<NodeTest, Fault> {
        let in_any_case =
            || ControlType::STANDARD.into_iter().find(|kind| self.is_same(kind.name(), name));
        if let Some(control_type) = ControlType::from_name(name).or_else(in_any_case) {
            literals.unmask(span);
            return Ok(NodeTest::Type(control_type));
        }
        if self.unknown_tag == UnknownTag::IsRefused {
            let fault = Fault::at(span.start, "the driver refuses a tag that is no control type");
            return Err(fault.near(name, ControlType::STANDARD.map(ControlType::name)));
        }
        Ok(NodeTest::Unknown(literals.identifier(span, Literal::new(name))))
    }

    pub(super) fn attribute(
        &self,
        name: &str,
        span: &Span,
        literals: &mut Literals,
        quirks: &mut Vec<Quirk>,
    ) -> NodeTest {
        let mut fixed = self.attributes.fixed.iter().map(|attribute| attribute.name());
        if let Some(index) = fixed.clone().position(|known| self.is_same(known, name)) {
            return NodeTest::Attribute(index);
        }
        let mut of_patterns =
            PATTERN_ATTRIBUTES.split(' ').filter(|_| self.attributes.has_patterns);
        if let Some(known) = of_patterns.find(|&known| known == name) {
            return NodeTest::PatternAttribute(known);
        }
        quirks.push(Quirk::MissingAttribute(likely_word(name, &mut fixed)));
        // Broken quotes can leave a caption where a name should be.
        literals.mask(span, name);
        NodeTest::Unknown(literals.identifier(span, Literal::new(name)))
    }

    fn is_same(&self, known: &str, name: &str) -> bool {
        known == name || (self.ignores_case && known.eq_ignore_ascii_case(name))
    }
}

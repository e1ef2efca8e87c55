//! Tests and reads the properties of one element, as far as its dump recorded them.

use super::evaluator::Evaluator;
use super::node::{Node, NodeKind};
use super::truth::{Reason, Truth};
use crate::dump::tree::{Bounds, ControlType, Element, Fact, Flag, Property};
use crate::privacy::{Literal, Number, Text};
use crate::selector::query::{
    Attribute, Live, Match, NodeTest, PropertyTest, RANGE_TYPES, Subject, Test,
};

const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";

impl<'a> Evaluator<'a> {
    pub(super) fn test(&self, test: &Test, node: Node) -> Truth {
        let element = self.tree.get(node.at);
        match test {
            Test::Constant(value) => (*value).into(),
            Test::Live(live) => Truth::Unknown(Reason::Live(*live)),
            _ if !self.has_attributes(node) => Truth::No,
            Test::Property(test) => match subject_of(element, test.subject) {
                Ok(property) => self.compare_property(element, property, test),
                Err(reason) => Truth::Unknown(reason),
            },
            Test::Type(wanted) => self.is_of_type(element, *wanted),
            Test::Flag(flag, wanted) => Truth::of(
                element.flag(*flag).map(|set| set == *wanted),
                Reason::UnrecordedFlag(*flag),
            ),
            Test::OneOf(ids) => ids.binary_search(&node.at).is_ok().into(),
            Test::PresumedVisible => match element.flag(Flag::IsOffscreen) {
                Some(is_offscreen) => (!is_offscreen).into(),
                None if has_empty_rectangle(element) => Truth::Unknown(Reason::EmptyRectangle),
                None => Truth::Yes,
            },
            Test::Foremost if element.parent().is_none() => Truth::Yes,
            Test::Foremost => Truth::Unknown(Reason::Live(Live::Focus)),
        }
    }

    fn compare_property(&self, element: Element, property: Property, test: &PropertyTest) -> Truth {
        let fact = match element.text(property) {
            Fact::Known(value) if self.rules.trims_for(test) => Fact::Known(value.trimmed()),
            fact => fact,
        };
        Truth::of(compare(&fact, property, test), why_unknown(element, property, &fact))
    }

    pub(super) fn is_of_type(&self, element: Element, wanted: ControlType) -> Truth {
        let is_custom = self.rules.attributes.calls_other_types_custom
            && element.control_type() == ControlType::Other
            && wanted == ControlType::Custom;
        Truth::of(element.control_type().is(wanted), Reason::UnrecordedType) | is_custom.into()
    }

    pub(super) fn name_of(&self, node: Node) -> Result<Text<'a>, Reason> {
        let element = self.tree.get(node.at);
        let fixed = self.rules.attributes.fixed;
        match node.kind() {
            NodeKind::Document if !self.has_attributes(node) => Ok(Text::default()),
            NodeKind::Document | NodeKind::Element => type_name(element),
            NodeKind::Namespace => Ok(Text::new("xml")),
            NodeKind::Attribute(index) => match fixed.get(index) {
                Some(attribute) => Ok(Text::new(attribute.name())),
                None => Ok(pattern_attribute(element, index - fixed.len())?.0),
            },
            NodeKind::Gap { .. } => Err(Reason::CutOff),
        }
    }

    pub(super) fn string_of(&self, node: Node) -> Result<Text<'a>, Reason> {
        let element = self.tree.get(node.at);
        let attributes = self.rules.attributes;
        let index = match node.kind() {
            NodeKind::Attribute(index) => index,
            NodeKind::Namespace => return Ok(Text::new(XML_NAMESPACE)),
            NodeKind::Gap { .. } => return Err(Reason::CutOff),
            _ if attributes.has_empty_elements => return Ok(Text::default()),
            _ => return Err(Reason::Live(Live::DriverBehaviour)),
        };
        let is_page_source = self.tree.coverage().is_page_source;
        match attributes.fixed.get(index).copied() {
            None => Ok(pattern_attribute(element, index - attributes.fixed.len())?.1),
            Some(Attribute::Property(property)) => {
                let value = text_of(element, Subject::Property(property))?;
                Ok(if attributes.trims_values { value.trimmed() } else { value })
            }
            Some(Attribute::Flag(flag)) => {
                let is_set = element.flag(flag).ok_or(Reason::UnrecordedFlag(flag))?;
                Ok(Text::new(attributes.booleans[usize::from(is_set)]))
            }
            Some(Attribute::Offset(axis)) if is_page_source => coordinate(element, axis),
            Some(Attribute::ScreenPosition(axis)) if !is_page_source => coordinate(element, axis),
            Some(Attribute::Offset(_) | Attribute::ScreenPosition(_)) => {
                Err(Reason::UnrecordedBounds)
            }
            Some(Attribute::Size(axis)) => coordinate(element, 2 + axis),
            Some(Attribute::ControlType) => type_name(element),
        }
    }
}

pub(super) fn text_of(element: Element<'_>, subject: Subject) -> Result<Text<'_>, Reason> {
    let property = subject_of(element, subject)?;
    match element.text(property) {
        Fact::Known(text) => Ok(text),
        unknown => Err(why_unknown(element, property, &unknown)),
    }
}

/// The property in which this dump holds the subject.
fn subject_of(element: Element, subject: Subject) -> Result<Property, Reason> {
    let has_content = matches!(element.control_type(), ControlType::Edit | ControlType::Document);
    let names_are_titles = element.tree().coverage().names_are_titles;
    match subject {
        Subject::Property(Property::Name) if names_are_titles && has_content => {
            Err(Reason::TitleIsContent)
        }
        Subject::Title if !names_are_titles && has_content => {
            match element.text(Property::ClassName) {
                Fact::Known(class) if class.is_empty() => Ok(Property::Name),
                Fact::Unrecorded => Err(Reason::Unrecorded(Property::ClassName)),
                _ => Ok(Property::Value),
            }
        }
        _ => Ok(subject.property()),
    }
}

/// `None` if what the dump holds of the value does not tell.
fn compare(fact: &Fact<Text>, property: Property, test: &PropertyTest) -> Option<bool> {
    let wanted = test.literal.text();
    let is_exact = matches!(test.how, Match::Equals | Match::EqualsInAnyCase);
    match (fact, &test.how) {
        (Fact::Known(value), Match::Equals) => Some(*value == wanted),
        (Fact::Known(value), Match::Contains) => Some(value.contains(&wanted)),
        (Fact::Known(value), Match::StartsWith) => Some(value.starts_with(&wanted)),
        (Fact::Known(value), Match::EqualsInAnyCase) => {
            Some(value.lowercase() == wanted.lowercase())
        }
        (Fact::Known(value), Match::ContainsInAnyCase) => Some(value.contains_in_any_case(&wanted)),
        (Fact::Known(value), Match::Regex(pattern)) => pattern.matches(value),
        _ if wanted.is_empty() && !is_exact => Some(true),
        (Fact::Unrecorded, _) => None,
        // What was cut, garbled or withheld was not empty.
        _ if wanted.is_empty() => Some(false),
        (Fact::Shortened(start), Match::StartsWith) if start.starts_with(&wanted) => Some(true),
        (Fact::Shortened(start), Match::Contains) if start.contains(&wanted) => Some(true),
        (Fact::Shortened(start), Match::Equals | Match::StartsWith)
            if !wanted.starts_with(start) =>
        {
            Some(false)
        }
        (Fact::Undecoded(_), Match::Equals) if wanted.is_ascii() => Some(false),
        // Only an id's length is trusted: other tools round a Name's, or count it in other units.
        (Fact::Withheld { length }, Match::Equals)
            if property.is_identifier() && *length > 0 && *length != wanted.length() =>
        {
            Some(false)
        }
        _ => None,
    }
}

/// Such elements are nearly always off screen.
fn has_empty_rectangle(element: Element) -> bool {
    element.bounds().is_none() && !element.coordinates().contains(&Bounds::MISSING)
}

fn why_unknown(element: Element, property: Property, fact: &Fact<Text>) -> Reason {
    match fact {
        // A known value is undecided only if a regular expression gave up.
        Fact::Known(_) => Reason::TooCostly,
        Fact::Shortened(_) => Reason::Shortened,
        Fact::Undecoded(_) => Reason::Undecoded,
        _ if property.is_volatile() => Reason::Live(Live::Process),
        Fact::Unrecorded if !element.tree().coverage().is_redacted(property) => {
            Reason::Unrecorded(property)
        }
        Fact::Withheld { .. } | Fact::Unrecorded => Reason::Redacted(property),
    }
}

pub(super) fn has_other_type(element: Element, tag: &Literal) -> Truth {
    match element.control_type() {
        ControlType::Other => type_name(element).map(|name| name == tag.text()).into(),
        _ => Truth::No,
    }
}

pub(super) fn type_name(element: Element<'_>) -> Result<Text<'_>, Reason> {
    match element.control_type() {
        ControlType::Other => text_of(element, Subject::Property(Property::OtherControlType)),
        ControlType::Unrecorded | ControlType::MenuOrMenuBar => Err(Reason::UnrecordedType),
        known => Ok(Text::new(known.name())),
    }
}

fn coordinate(element: Element, index: usize) -> Result<Text<'static>, Reason> {
    let value = match element.coordinates()[index] {
        Bounds::MISSING => return Err(Reason::UnrecordedBounds),
        Bounds::INFINITY => f64::INFINITY,
        Bounds::NEGATIVE_INFINITY => f64::NEG_INFINITY,
        value => value.into(),
    };
    Ok(Number::new(value).text())
}

fn pattern_attribute(element: Element<'_>, index: usize) -> Result<(Text<'_>, Text<'_>), Reason> {
    element.pattern_attributes().nth(index).ok_or(Reason::UnrecordedPatterns)
}

/// Whether the live element could have a pattern attribute that passes `test` and the dump lacks.
pub(super) fn may_lack_pattern(element: Element, test: &NodeTest) -> bool {
    let coverage = element.tree().coverage();
    let lists_patterns = coverage.is_page_source && !coverage.are_patterns_redacted;
    match test {
        _ if lists_patterns => false,
        // Only a range has a `Value`; the text of an Edit is in no page source.
        NodeTest::PatternAttribute("Value") => RANGE_TYPES.contains(&element.control_type()),
        NodeTest::PatternAttribute(_) | NodeTest::Principal | NodeTest::Any => true,
        _ => false,
    }
}

//! WebDriver's strategies other than XPath, each of which is one search by one property.

use super::fault::Fault;
use super::notes::Notes;
use super::xpath::Names;
use crate::dump::tree::Property;
use crate::privacy::Literal;
use crate::selector::query::{Axis, Live, Match, NodeTest, Quirk, Span, Step, Subject, Test};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Strategy {
    #[default]
    XPath,
    AccessibilityId,
    Name,
    ClassName,
    TagName,
    Id,
    CssSelector,
    LinkText,
    PartialLinkText,
    WindowsUiAutomation,
}

impl Strategy {
    /// In the order of the variants.
    pub(crate) const ALL: [(&'static str, Self); 10] = [
        ("xpath", Self::XPath),
        ("accessibility id", Self::AccessibilityId),
        ("name", Self::Name),
        ("class name", Self::ClassName),
        ("tag name", Self::TagName),
        ("id", Self::Id),
        ("css selector", Self::CssSelector),
        ("link text", Self::LinkText),
        ("partial link text", Self::PartialLinkText),
        ("-windows uiautomation", Self::WindowsUiAutomation),
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(known, _)| *known == name).map(|&(_, strategy)| strategy)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }
}

/// What one driver makes of the strategies.
pub(super) struct Strategies {
    /// Besides those that every driver offers.
    pub also_offered: &'static [Strategy],
    pub axis: Axis,
    pub tags: Names,
    /// Reads the few forms of CSS that the driver knows, if it knows any.
    pub css: Option<fn(&str, &mut Notes) -> Css>,
    /// Whether an `id` that is no RuntimeId is an error, and not just a search that finds nothing.
    pub throws_on_other_id: bool,
}

pub(super) enum Css {
    Tests(WrittenTest),
    /// With the reason.
    Throws(&'static str),
    /// It searches for something else than what is written.
    Misread,
}

/// A test as the query gives it. The value may still hold variables.
pub(super) struct WrittenTest {
    pub property: Property,
    pub value: String,
    pub span: Span,
}

impl Strategies {
    pub(super) fn parse(
        &self,
        using: Strategy,
        query: &str,
        notes: &mut Notes,
    ) -> Result<Step, Fault> {
        let whole = 0..query.len();
        let mut step = Step::new(self.axis, NodeTest::Principal, whole.clone());
        let property = match using {
            Strategy::TagName => {
                let tag = notes.literal(&whole, query)?;
                step.test = self.tags.tag(&tag, &whole, notes)?;
                return Ok(step);
            }
            Strategy::CssSelector if let Some(read) = self.css => {
                step.require(self.css_test(read, query, notes)?, whole);
                return Ok(step);
            }
            Strategy::AccessibilityId => Property::AutomationId,
            Strategy::ClassName => Property::ClassName,
            Strategy::Name => Property::Name,
            _ if !self.also_offered.contains(&using) => {
                return Err(Fault::whole("the driver does not offer this strategy (`using`)"));
            }
            Strategy::Id => Property::RuntimeId,
            _ => Property::Name,
        };
        let how = if using == Strategy::PartialLinkText { Match::Contains } else { Match::Equals };
        let written = WrittenTest { property, value: query.to_owned(), span: whole.clone() };
        step.require(self.test(written, how, notes)?, whole);
        Ok(step)
    }

    fn css_test(
        &self,
        read: fn(&str, &mut Notes) -> Css,
        query: &str,
        notes: &mut Notes,
    ) -> Result<Test, Fault> {
        if !query.trim_start().starts_with(['#', '.', '[', '*']) {
            return Err(Fault::at(0, "the driver takes only `#id`, `.class` and a name as CSS"));
        }
        match read(query, notes) {
            Css::Tests(written) => self.test(written, Match::Equals, notes),
            Css::Throws(why) => {
                notes.mask(&(0..query.len()), query);
                Ok(notes.throws(why))
            }
            Css::Misread => {
                notes.mask(&(0..query.len()), query);
                Ok(Test::Live(Live::DriverBehaviour))
            }
        }
    }

    fn test(&self, written: WrittenTest, how: Match, notes: &mut Notes) -> Result<Test, Fault> {
        let WrittenTest { property, value, span } = written;
        let value = notes.literal(&span, &value)?;
        let is_runtime_id = value.chars().all(|c| c.is_ascii_digit() || ".-".contains(c));
        if property != Property::RuntimeId || is_runtime_id {
            return Ok(notes.test(Subject::Property(property), how, Literal::new(value), span));
        }
        notes.quirks.push(Quirk::IdIsRuntimeId);
        notes.identifier(&span, Literal::default());
        if self.throws_on_other_id {
            return Ok(notes.throws("a RuntimeId is made of numbers"));
        }
        Ok(Test::Constant(false))
    }
}

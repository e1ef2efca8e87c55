//! WebDriver's strategies other than XPath, each of which is one search by one property.

use super::cursor::Cursor;
use super::fault::Fault;
use super::notes::Notes;
use super::xpath::Names;
use crate::dump::tree::Property;
use crate::privacy::Literal;
use crate::selector::query::{
    Axis, Expr, Match, NodeTest, Origin, Quirk, Span, Step, Subject, Test,
};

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
    /// What `#x` tests in CSS.
    pub css_id: Property,
}

/// A test as the query gives it. The value may still hold variables.
struct WrittenTest {
    property: Property,
    value: String,
    span: Span,
}

impl Strategies {
    pub(super) fn parse(
        &self,
        using: Strategy,
        query: &str,
        notes: &mut Notes,
    ) -> Result<Expr, Fault> {
        use Strategy::{AccessibilityId, ClassName, Name, TagName};
        let is_universal = matches!(using, AccessibilityId | Name | ClassName | TagName);
        if !is_universal && !self.also_offered.contains(&using) {
            return Err(Fault::whole("the driver does not offer this strategy (`using`)"));
        }
        let whole = 0..query.len();
        let mut step = Step::new(self.axis, NodeTest::Principal, whole.clone());
        if using == TagName {
            let tag = notes.literal(&whole, query)?;
            step.test = self.tags.tag(&tag, &whole, notes)?;
        }
        for WrittenTest { property, value, span } in self.tests(using, query)? {
            let value = notes.literal(&span, &value)?;
            let is_runtime_id = value.chars().all(|c| c.is_ascii_digit() || ".-".contains(c));
            let test = if property == Property::RuntimeId && !is_runtime_id {
                notes.quirks.push(Quirk::IdIsRuntimeId);
                notes.identifier(&span, Literal::default());
                Test::Constant(false)
            } else {
                let is_partial = using == Strategy::PartialLinkText;
                let how = if is_partial { Match::Contains } else { Match::Equals };
                notes.test(Subject::Property(property), how, Literal::new(value), span)
            };
            step.require(test, whole.clone());
        }
        Ok(Expr::path(Origin::Context, vec![step]))
    }

    fn tests(&self, using: Strategy, query: &str) -> Result<Vec<WrittenTest>, Fault> {
        let property = match using {
            Strategy::TagName => return Ok(Vec::new()),
            Strategy::CssSelector => return self.css(query),
            Strategy::AccessibilityId => Property::AutomationId,
            Strategy::ClassName => Property::ClassName,
            Strategy::Id => Property::RuntimeId,
            _ => Property::Name,
        };
        Ok(vec![WrittenTest { property, value: query.to_owned(), span: 0..query.len() }])
    }

    /// The forms into which Selenium turns `By.Id`, `By.ClassName` and `By.Name`.
    fn css(&self, query: &str) -> Result<Vec<WrittenTest>, Fault> {
        const FORMS: &str = "the driver takes only `#id`, `.class` and `[name=\"...\"]` as CSS";
        let mut cursor = Cursor::new(query);
        let mut tests = Vec::new();
        cursor.eat("*");
        cursor.token_start();
        while !cursor.rest().trim_end().is_empty() || tests.is_empty() {
            let (property, quote) = match cursor.next_char() {
                Some('#') => (self.css_id, None),
                Some('.') => (Property::ClassName, None),
                Some('[') => {
                    let property = if cursor.eat("id") { self.css_id } else { Property::Name };
                    if property == Property::Name {
                        cursor.expect("name", FORMS)?;
                    }
                    cursor.expect("=", FORMS)?;
                    cursor.peek().filter(|c| "\"'".contains(*c)).ok_or(cursor.fault(FORMS))?;
                    (property, cursor.next_char())
                }
                _ => return Err(cursor.fault(FORMS)),
            };
            let start = cursor.at;
            let value = css_value(&mut cursor, quote);
            tests.push(WrittenTest { property, value, span: start..cursor.at });
            if quote.is_some() {
                cursor.next_char();
                cursor.expect("]", FORMS)?;
            }
        }
        Ok(tests)
    }
}

/// Reads up to the closing quote, or to the end of a bare name. `\31 ` is the character U+0031.
fn css_value(cursor: &mut Cursor, quote: Option<char>) -> String {
    let ends = quote.map_or("#.[ >+~,:".to_owned(), String::from);
    let mut value = String::new();
    loop {
        value.push_str(cursor.take_while(|c| c != '\\' && !ends.contains(c)));
        if !cursor.rest().starts_with('\\') {
            return value;
        }
        cursor.next_char();
        let digits: String =
            cursor.rest().chars().take(6).take_while(char::is_ascii_hexdigit).collect();
        match u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32) {
            Some(c) => {
                value.push(c);
                cursor.at += digits.len();
                cursor.at += usize::from(cursor.rest().starts_with(' '));
            }
            None => value.extend(cursor.next_char()),
        }
    }
}

//! WebDriver's strategies other than XPath, each of which is one search by one property.

use super::Fault;
use super::cursor::Cursor;
use super::literals::Literals;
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
    pub offered: &'static [Strategy],
    pub axis: Axis,
    pub tags: Names,
    /// What `#x` tests in CSS.
    pub css_id: Property,
}

impl Strategies {
    pub(super) fn lower(
        &self,
        using: Strategy,
        query: &str,
        literals: &mut Literals,
    ) -> Result<(Expr, Vec<Quirk>), Fault> {
        if !self.offered.contains(&using) {
            return Err(Fault::whole("the driver does not offer this strategy (`using`)"));
        }
        let whole = 0..query.len();
        let mut step = Step::new(self.axis, NodeTest::Principal, whole.clone());
        let by = |property| vec![(property, whole.clone(), query.to_owned())];
        let searches = match using {
            Strategy::AccessibilityId => by(Property::AutomationId),
            Strategy::ClassName => by(Property::ClassName),
            Strategy::Id => by(Property::RuntimeId),
            Strategy::CssSelector => self.css(query)?,
            Strategy::TagName => {
                let tag = literals.read(&whole, query)?;
                step.test = self.tags.tag(&tag, &whole, literals)?;
                Vec::new()
            }
            _ => by(Property::Name),
        };
        let mut quirks = Vec::new();
        for (property, span, written) in searches {
            let value = literals.read(&span, &written)?;
            let is_runtime_id = value.chars().all(|c| c.is_ascii_digit() || ".-".contains(c));
            let test = if property == Property::RuntimeId && !is_runtime_id {
                quirks.push(Quirk::IdIsRuntimeId);
                literals.identifier(&span, Literal::default());
                Test::Constant(false)
            } else {
                let is_partial = using == Strategy::PartialLinkText;
                let how = if is_partial { Match::Contains } else { Match::Equals };
                literals.test(Subject::Property(property), how, Literal::new(value), span)
            };
            step.require(test, whole.clone());
        }
        Ok((Expr::path(Origin::Context, vec![step]), quirks))
    }

    /// The forms into which Selenium turns `By.Id`, `By.ClassName` and `By.Name`.
    fn css(&self, query: &str) -> Result<Vec<(Property, Span, String)>, Fault> {
        const FORMS: &str = "the driver takes only `#id`, `.class` and `[name=\"...\"]` as CSS";
        let mut cursor = Cursor::new(query);
        let mut searches = Vec::new();
        cursor.eat("*");
        cursor.token_start();
        while !cursor.rest().trim_end().is_empty() || searches.is_empty() {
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
            searches.push((property, start..cursor.at, value));
            if quote.is_some() {
                cursor.next_char();
                cursor.expect("]", FORMS)?;
            }
        }
        Ok(searches)
    }
}

fn css_value(cursor: &mut Cursor, quote: Option<char>) -> String {
    let ends = |c: char| quote.map_or("#.[ >+~,:".contains(c), |quote| c == quote);
    let mut value = String::new();
    loop {
        value.push_str(cursor.take_while(|c| c != '\\' && !ends(c)));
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

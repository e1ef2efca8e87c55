//! Microsoft's winapp CLI. A query is what follows `winapp ui VERB`, less the options that name
//! the app: `Subject --root MailRow --type Edit`.
//!
//! A selector is an AutomationId. If no element has it, it is a part of a Name or of an id.

mod arguments;
pub(crate) mod print;

use super::definition::{Dialect, Source};
use super::fault::Fault;
use super::notes::Notes;
use crate::dump::tree::{ControlType, Flag, Property};
use crate::privacy::Literal;
use crate::selector::query::{
    Axis, Condition, DriverRules, Expr, Fallback, Live, Match, NodeTest, Origin, PropertyTest,
    Query, Step, Subject, Take, Test,
};
use crate::strings::is_among;
use arguments::{Arguments, Word};

pub(super) const DIALECT: Dialect = Dialect {
    name: "winapp",
    view: DriverRules::NATIVE.view,
    is_webdriver: false,
    parse,
    notation: |_| &print::NOTATION,
};

/// What a slug starts with, for each kind of control.
const SLUG_PREFIXES: &str = "\
    btn chk cmb dat doc elm grd grp hdi hdr img itm lbl lnk lst mnb mnu pn prg rdo scr sep sld spl \
    stb tab tbl thm tip tlb tre tri ttl txt win";

fn parse(source: &Source, notes: &mut Notes) -> Result<Query, Fault> {
    let arguments = Arguments::parse(source.query)?;
    let mut steps = Vec::new();
    if let Some(root) = &arguments.root {
        let mut step = Step::new(Axis::DescendantOrSelf, NodeTest::Principal, root.whole.clone());
        step.take = Take::Only;
        add_selector(&mut step, root, None, notes)?;
        steps.push(step);
    }
    let mut step = Step::new(Axis::Descendant, NodeTest::Principal, arguments.span_without_root());
    if let Some(word) = &arguments.control_type {
        step.require_type(control_type(word, notes)?, word.whole.clone());
    }
    if let Some(Word { value, span, whole }) = &arguments.class_name {
        let literal = Literal::new(notes.literal(span, value)?);
        let subject = Subject::Property(Property::ClassName);
        step.require(
            notes.test(subject, Match::EqualsInAnyCase, literal, span.clone()),
            whole.clone(),
        );
    }
    // With a filter, the CLI does not choose among matches that are equally good.
    let is_filtered = arguments.has_filter();
    if let Some(selector) = &arguments.selector {
        let tie_break = if is_filtered { None } else { Some(Test::Flag(Flag::IsInvokable, true)) };
        add_selector(&mut step, selector, tie_break, notes)?;
    }
    steps.push(step);
    let rules = DriverRules { takes_first: !is_filtered, ..DriverRules::NATIVE };
    Ok(Query::new(Expr::path(Origin::Context, steps), rules))
}

/// `step` has its filters by now, which hold for the fallback too.
fn add_selector(
    step: &mut Step,
    word: &Word,
    tie_break: Option<Test>,
    notes: &mut Notes,
) -> Result<(), Fault> {
    let value = notes.literal(&word.span, &word.value)?;
    if is_slug(&value) {
        step.require(Test::Live(Live::Slug), word.whole.clone());
        return Ok(());
    }
    let text = Literal::new(&*value);
    let mut loose = step.clone();
    let in_either = [Property::AutomationId, Property::Name]
        .map(|property| Expr::Test(test(property, Match::ContainsInAnyCase, text.clone(), word)));
    loose.conditions.push(Condition::holds(Expr::Or(in_either.into()), word.whole.clone()));
    step.fallback = Some(Box::new(Fallback {
        step: loose,
        is_whole: Expr::Test(test(Property::Name, Match::EqualsInAnyCase, text.clone(), word)),
        tie_break: tie_break.map(Expr::Test),
    }));
    let id = if is_written_as_an_id(&value) { notes.identifier(&word.span, text) } else { text };
    step.require(test(Property::AutomationId, Match::Equals, id, word), word.whole.clone());
    Ok(())
}

fn test(property: Property, how: Match, literal: Literal, word: &Word) -> Test {
    let subject = Subject::Property(property);
    Test::Property(PropertyTest { subject, how, literal, span: word.span.clone() })
}

/// As `btnSave`, `save_2`, `OKButton` and `Nav.All` are. A plain word or a phrase may be a caption, so it stays text.
fn is_written_as_an_id(selector: &str) -> bool {
    let bytes = selector.as_bytes();
    let has_joint = bytes.array_windows().any(|[one, next]| {
        ((one.is_ascii_lowercase() || one.is_ascii_digit()) && next.is_ascii_uppercase())
            || *one == b'_'
    });
    let has_marked_word = bytes.array_windows().any(|[mark, first, second]| {
        (mark.is_ascii_uppercase() || *mark == b'.')
            && first.is_ascii_uppercase()
            && second.is_ascii_lowercase()
    });
    (has_joint || has_marked_word)
        && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(byte))
}

/// Such as `btn-save-3fa2`, whose end is a hash of the RuntimeId.
fn is_slug(selector: &str) -> bool {
    let Some((prefix, rest)) = selector.split_once('-') else { return false };
    let hash = rest.rsplit('-').next().unwrap_or_default();
    is_among(SLUG_PREFIXES, prefix)
        && hash.len() == 4
        && hash.chars().all(|c| matches!(c, '0'..='9' | 'a'..='f'))
}

fn control_type(word: &Word, notes: &mut Notes) -> Result<ControlType, Fault> {
    let name = notes.literal(&word.span, &word.value)?;
    notes.unmask(&word.span);
    let aliases = [("TextBox", ControlType::Edit), ("TextBlock", ControlType::Text)];
    let mut known = ControlType::STANDARD.map(|one| (one.name(), one)).into_iter().chain(aliases);
    match known.find(|(spelling, _)| spelling.eq_ignore_ascii_case(&name)) {
        Some((_, control_type)) => Ok(control_type),
        None => Err(Fault::at(word.span.start, "the driver knows no such control type")
            .near(&name, ControlType::STANDARD.map(ControlType::name))),
    }
}

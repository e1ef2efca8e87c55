//! Page-object annotations: Java's `@FindBy` and `@WindowsFindBy`, and C#'s `[FindsBy]`.

use super::call::{Call, Reading, Step};
use crate::selector::dialect::Strategy;
use crate::source::locator::{Library, Start, strategy_named};
use crate::source::syntax::tokens::Tokens;
use crate::source::value::Argument;

const NAMES: [&str; 5] =
    ["FindBy", "WindowsFindBy", "WindowsBy", "FindsBy", "FindsByWindowsAutomation"];
/// No declaration has more top-level tokens between an annotation and its name.
const LONGEST_DECLARATION: usize = 40;

pub(crate) fn is_named(name: &str) -> bool {
    NAMES.contains(&name)
}

pub(crate) fn read(call: &Call) -> Option<Reading> {
    let tokens = &call.file.tokens;
    let at = call.site.at;
    let name = annotated_name(tokens, at)?;
    let (strategy, value) = by_keyword(call).or_else(|| by_how(call))?;
    let declared_type = tokens.word(name - 1).unwrap_or_default();
    let is_list =
        ["List", "Collection", "Enumerable"].iter().any(|end| declared_type.ends_with(end));
    let is_plural = is_list || tokens.follows(name, "]");
    // Inside `@FindBys` or `@FindAll`, it is one of several.
    let is_part = matches!(tokens.mark(tokens.after(at + 1)), "}" | ",");
    let start = if is_part { Start::Unknown } else { Start::Root };
    Some(Step::using(Library::WebDriver, strategy, value, start).plural_if(is_plural).into())
}

/// `@FindBy(name = "Save")`.
fn by_keyword<'a>(call: &Call<'a>) -> Option<(Strategy, &'a Argument)> {
    call.arguments.iter().find_map(|one| Some((strategy_named(one.keyword.as_deref()?)?, one)))
}

/// `@FindBy(how = How.NAME, using = "Save")`.
fn by_how<'a>(call: &'a Call) -> Option<(Strategy, &'a Argument)> {
    let how = call.keyword("how").or(call.arguments.first())?;
    let using = call.keyword("using").or(call.arguments.get(1))?;
    Some((strategy_named(how.value.symbol()?)?, using))
}

/// The field or property that the annotation at `at` stands before.
pub(crate) fn annotated_name(tokens: &Tokens, at: usize) -> Option<usize> {
    let is_annotation = ["@", "[", ","].iter().any(|mark| tokens.follows(at, mark));
    tokens.word(at).filter(|name| is_annotation && is_named(name))?;
    let mut declaration = tokens.top_level(at + 1..tokens.len()).take(LONGEST_DECLARATION);
    declaration.find(|at| {
        tokens.word(*at).is_some() && matches!(tokens.mark(at + 1), ";" | "=" | "{" | "=>")
    })
}

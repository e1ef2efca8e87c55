//! Page-object annotations: Java's `@FindBy` and `@WindowsFindBy`, and C#'s `[FindsBy]`.

use super::{Call, Reading, Step};
use crate::source::locator::{Library, Start, strategy_named};
use crate::source::syntax::tokens::Tokens;

const NAMES: [&str; 5] =
    ["FindBy", "WindowsFindBy", "WindowsBy", "FindsBy", "FindsByWindowsAutomation"];
/// No declaration has more top-level tokens between an annotation and its name.
const LONGEST_DECLARATION: usize = 40;

pub(crate) fn is_named(name: &str) -> bool {
    NAMES.contains(&name)
}

pub(crate) fn read(call: &Call) -> Option<Reading> {
    let (tokens, at) = (&call.file.tokens, call.site.at);
    let name = annotated_name(tokens, at)?;
    let by_how = || {
        let how = call.keyword("how").or(call.arguments.first())?;
        Some((
            strategy_named(how.value.symbol()?)?,
            call.keyword("using").or(call.arguments.get(1))?,
        ))
    };
    let mut by_keyword = call
        .arguments
        .iter()
        .filter_map(|one| Some((strategy_named(one.keyword.as_deref()?)?, one)));
    let (strategy, value) = by_keyword.next().or_else(by_how)?;
    let is_list =
        |kind: &str| ["List", "Collection", "Enumerable"].iter().any(|end| kind.ends_with(end));
    let is_plural = tokens.follows(name, "]") || tokens.word(name - 1).is_some_and(is_list);
    // Inside `@FindBys` or `@FindAll`, it is one of several.
    let is_part = matches!(tokens.mark(tokens.after(at + 1)), "}" | ",");
    let start = if is_part { Start::Unknown } else { Start::Root };
    Some(Step::using(Library::WebDriver, strategy, value, start).plural_if(is_plural).into())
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

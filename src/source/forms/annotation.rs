//! Page-object annotations: Java's `@FindBy` and `@WindowsFindBy`, and C#'s `[FindsBy]`.

use super::call::{Call, Reading, Step};
use crate::source::locator::{Library, Start, strategy_named};
use crate::source::syntax::Kind;

pub(super) fn is_named(name: &str) -> bool {
    matches!(
        name,
        "FindBy" | "WindowsFindBy" | "WindowsBy" | "FindsBy" | "FindsByWindowsAutomation"
    )
}

/// `@FindBy(name = "Save")`, or `@FindBy(how = How.NAME, using = "Save")`.
pub(super) fn read<'a>(call: &Call<'_, 'a>) -> Option<Reading<'a>> {
    let annotation = call.node.ancestors().filter(|node| node.is(Kind::Annotation)).last()?;
    let mut arguments = call.arguments.iter();
    let by_keyword =
        arguments.find_map(|one| Some((strategy_named(one.keyword.as_deref()?)?, one)));
    let (strategy, value) = by_keyword.or_else(|| {
        let how = call.keyword("how").or(call.arguments.first())?;
        let using = call.keyword("using").or(call.arguments.get(1))?;
        Some((strategy_named(how.value.symbol()?)?, using))
    })?;
    let declared_type = annotation.parent().type_name().unwrap_or_default();
    let is_list =
        ["List", "Collection", "Enumerable"].iter().any(|end| declared_type.ends_with(end));
    // Inside `@FindBys` or `@FindAll`, it is one of several.
    let start = if annotation.child(0) == call.node { Start::Root } else { Start::Unknown };
    Some(Step::using(Library::WebDriver, strategy, value, start).plural_if(is_list).into())
}

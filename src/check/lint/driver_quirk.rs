//! `driver-quirk`: the driver does not do what the query seems to say.

use super::Subject;
use crate::selector::query::Quirk;

pub(super) fn lint(subject: &Subject) -> Option<String> {
    let query = &subject.selector().query;
    let mut quirks = query.quirks.clone();
    let may_be_read_otherwise =
        query.other_reading.as_ref().is_some_and(|reading| !reading.casts_doubt);
    for outcome in subject.outcomes() {
        if may_be_read_otherwise && outcome.selection.is_read_otherwise {
            quirks.push(Quirk::DotMayMeanChildren);
        }
        if outcome.selection.is_by_chance() && outcome.match_count() > 0 {
            quirks.push(Quirk::MatchesByPart);
        }
        if outcome.selection.passes_depth_by_quirk {
            quirks.push(Quirk::DepthNeedsHandle);
        }
    }
    if quirks.is_empty() {
        return None;
    }
    quirks.sort_unstable();
    quirks.dedup();
    Some(quirks.into_iter().map(describe).collect::<Vec<_>>().join("; "))
}

fn with_advice(trap: &str, meant: Option<&str>) -> String {
    match meant {
        Some(word) => format!("{trap} (did you mean `{word}`?)"),
        None => trap.to_owned(),
    }
}

fn describe(quirk: Quirk) -> String {
    let trap = match quirk {
        Quirk::Throws(why) => return format!("the driver raises an error: {why}"),
        Quirk::IgnoredKeyword(meant) => {
            return with_advice("the driver silently ignores a keyword", meant);
        }
        Quirk::MissingAttribute(meant) => {
            return with_advice("it tests an attribute that the driver does not have", meant);
        }
        Quirk::Overrides(winner, loser) => {
            return format!("beside `{winner}`, the driver ignores `{loser}`");
        }
        Quirk::BooleanSpelling(spelling) => {
            return format!(
                "the driver spells its booleans like `{spelling}`, and letter case counts"
            );
        }
        Quirk::NoTextNodes => "the driver's tree has no text nodes; test `@Name`",
        Quirk::UnknownTagInTest => {
            "a word without quotes or `@` names a child element, and no control type is called so"
        }
        Quirk::NumberForString => "a number never equals a string property; put it in quotes",
        Quirk::MinusOneFindsNothing => "`found_index=-1` finds nothing in pywinauto 0.6.9",
        Quirk::NumericTypeFindsNothing => "a numeric `control_type` finds nothing in pywinauto 0.7",
        Quirk::DepthNeedsHandle => {
            "`depth` excludes next to nothing from a start without a window handle"
        }
        Quirk::IdIsRuntimeId => {
            "this driver's `id` is the RuntimeId; use `accessibility id` for an AutomationId"
        }
        Quirk::ValueOnlyOnRanges => {
            "`@Value` is only the number of a slider, a spinner, a scroll bar or a progress bar; \
             find the element by its id or Name, and read its text in the test"
        }
        Quirk::CssEscapesKept => {
            "the driver takes the backslashes in CSS for part of the value; use `class name` or `name`"
        }
        Quirk::ItemOfChild => {
            "after a child, `[...]` asks a list for an item, and fails on any other control; \
             write `.child_window(best_match=...)`"
        }
        Quirk::MatchesByPart => {
            "no element has this id or Name, and it matches only as a part of one; write the whole id"
        }
        Quirk::DotMayMeanChildren => {
            "`./X` tests the start element itself; versions that take it for the children would \
             find something else, and `*/X` says that in all"
        }
        Quirk::IgnoresStartElement => {
            "a path that starts with `/` ignores `within`; start it with `.`"
        }
        Quirk::PositionCountsOverall => {
            "a position counts through the whole search, and after all other predicates"
        }
        Quirk::LastIsFirst => "`[last()]` gives the first",
        Quirk::PositionComparison => {
            "a position works only as a plain number, or as `position()=last()`"
        }
        Quirk::GroupPosition => "`(...)[n]` gives nothing",
        Quirk::NotEqualIsEqual => "`!=` acts as `=`",
        Quirk::FalseStringIsTrue => "any string acts as true, even 'False'; write `false()`",
        Quirk::OrIsAnd => "`or` works only between plain `@Attribute=value` tests",
        Quirk::EmptyAttributeIsMissing => "an empty attribute counts as missing",
        Quirk::CountIsOne => "`count()` is always 1",
        Quirk::UnsortedUnion => "`|` neither sorts nor drops repeats",
        Quirk::IncompleteAxis => "the `following` and `preceding` axes miss elements",
        Quirk::ComparesAsNumbers => {
            "outside a plain `@Attribute=value` test, `=` compares as numbers where it can, and \
             takes an empty value for 0"
        }
        Quirk::TypeByEnglishName => "it finds an AppBar or a SemanticZoom only on English Windows",
        Quirk::NotKnownToAgree => {
            "the driver has its own XPath engine, which is not known to agree with the standard \
             here; keep to `@Attribute='value'`, `contains`, `starts-with` and plain paths"
        }
    };
    trap.to_owned()
}

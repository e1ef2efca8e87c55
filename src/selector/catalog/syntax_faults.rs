//! Names the usual causes of a catalog that does not parse. The parsers' own messages quote text.

use super::document::Syntax;
use super::fields::Faults;

/// Further errors usually only follow from the first.
const MAX_FAULTS: usize = 10;

pub(super) fn add(source: &str, offsets: Vec<usize>, faults: &Faults) {
    let syntax = Syntax::of(source);
    let format = if syntax == Syntax::Json { "JSON" } else { "TOML" };
    if syntax == Syntax::Toml && source.contains("\n{") {
        return faults.add(0, "a line stands above the JSON, which allows no comments; remove it");
    }
    for offset in offsets.into_iter().take(MAX_FAULTS) {
        let (before, after) = source.split_at(source.floor_char_boundary(offset));
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = source.split_at(start).1.lines().next().unwrap_or_default();
        let has_last_comma = before.trim_end().ends_with(',') && after.starts_with([']', '}']);
        let cause = match syntax {
            _ if line.starts_with("```") => "remove the Markdown fence",
            _ if line.contains('\r') => "lines end in a lone CR; save the file with LF or CRLF",
            _ if line.contains(['\u{A0}', '\u{3000}']) => {
                "put a plain space for the no-break or wide one"
            }
            _ if line.contains(['“', '”', '‘', '’']) => {
                "put straight quotes around the value"
            }
            Syntax::Json if has_last_comma => "remove the comma before the closing bracket",
            Syntax::Json => {
                "look for a missing comma, a comment, or a `\"` or `\\` without its `\\`"
            }
            Syntax::Toml => {
                "give each key once, and put a query that holds `\"` or `\\` between ''' and '''"
            }
        };
        faults.add(offset, format!("not valid {format}; {cause}"));
    }
}

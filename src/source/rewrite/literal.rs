//! The smallest edit that gives a string literal a new value.

use std::ops::Range;

use super::{Replacements, Wanted};
use crate::selector::dialect::winapp::print::Call;
use crate::source::language::Language;
use crate::source::project::Project;
use crate::source::syntax::powershell;
use crate::source::syntax::{Node, Quoting};

const QUOTES: [char; 2] = ['"', '\''];

#[derive(Clone)]
pub(super) struct Replacement {
    /// Bytes of the decoded file.
    pub range: Range<usize>,
    /// What goes there, in the literal's own escapes.
    pub written: String,
    /// What the whole literal must then be read as.
    value: String,
}

/// What a literal's `value` must become, if it alone can turn the old query into the new one.
pub(super) fn new_value(literal: Node, wanted: &Wanted) -> Option<String> {
    let value = literal.text();
    let [old, new] = [wanted.old_query, wanted.new_query].map(|query| query.replace("$${", "${"));
    if literal.language() == Language::PowerShell {
        return new_word(value, &Call::parse(&old)?, &Call::parse(&new)?);
    }
    // The literal is the query, perhaps after a prefix, as in `~save` or `name=Save`.
    if let Some(prefix) = value.strip_suffix(&old) {
        return Some(format!("{prefix}{new}"));
    }
    // Or it is one string in an XPath, or in a chain of calls.
    for (start, _) in old.match_indices(value) {
        let before = old.get(..start)?;
        let after = old.get(start + value.len()..)?;
        if !before.ends_with(QUOTES) || !after.starts_with(QUOTES) {
            continue;
        }
        let Some(between) = new.strip_prefix(before).and_then(|rest| rest.strip_suffix(after))
        else {
            continue;
        };
        return Some(between.to_owned());
    }
    None
}

/// The literal is one word of a command line, perhaps after an option, as in `--root=Row`.
fn new_word(value: &str, old: &Call, new: &Call) -> Option<String> {
    for (old, new) in old.parts().into_iter().zip(new.parts()) {
        if old != new
            && let Some(prefix) = old.and_then(|old| value.strip_suffix(old))
            && (prefix.is_empty() || (prefix.starts_with("--") && prefix.ends_with('=')))
        {
            return Some(format!("{prefix}{}", new?));
        }
    }
    None
}

/// `source` is the decoded text of the literal's file.
pub(super) fn replacement(literal: Node, source: &str, value: &str) -> Option<Replacement> {
    let whole = source.get(literal.span())?;
    if literal.language() == Language::PowerShell {
        // Windows PowerShell takes a file without a BOM to be in the system's code page.
        if source.is_ascii() && !value.is_ascii() {
            return None;
        }
        let written = powershell::strings::respelled(whole, value)?;
        return Some(Replacement { range: literal.span(), written, value: value.to_owned() });
    }
    let quoting = Quoting::of(whole, literal.language())?;
    let body = whole.get(quoting.body.clone())?;
    let old = literal.text();
    let kept_start = common_length(old.chars(), value.chars());
    let kept_end =
        common_length(old.get(kept_start..)?.chars().rev(), value.get(kept_start..)?.chars().rev());
    let removed = old.len() - kept_start - kept_end;
    let inserted = value.get(kept_start..value.len() - kept_end)?;

    // A block's value lacks its margins, so the change is placed by the line that it is on.
    let decoded = quoting.decode(body)?;
    let line_start = old.get(..kept_start)?.rfind('\n').map_or(0, |at| at + 1);
    let line = old.get(line_start..)?.lines().next().unwrap_or_default();
    let start = decoded.find(line)? + kept_start - line_start;
    let in_file = |offset| {
        let (before, after) = decoded.split_at_checked(offset)?;
        Some(literal.span().start + quoting.body.start + split(&quoting, body, before, after)?)
    };
    Some(Replacement {
        range: in_file(start)?..in_file(start + removed)?,
        // Nothing shows in which code page a compiler takes a file that is all ASCII.
        written: quoting.encode(inserted, source.is_ascii()),
        value: value.to_owned(),
    })
}

/// In bytes, of the characters that both start with.
fn common_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}

/// The offset in a literal's `body` at which it parts into the texts `before` and `after`.
fn split(quoting: &Quoting, body: &str, before: &str, after: &str) -> Option<usize> {
    // An escape is never shorter than what it stands for.
    let spare = body.len().checked_sub(before.len() + after.len())?;
    (before.len()..=before.len() + spare).find(|&offset| {
        body.split_at_checked(offset).is_some_and(|(head, tail)| {
            quoting.decode(head).is_some_and(|text| text == before)
                && quoting.decode(tail).is_some_and(|text| text == after)
        })
    })
}

/// Whether the code `after` the edits has the same shape as `before`, and the values meant.
pub(super) fn read_back(before: &Project, after: &Project, replacements: &Replacements) -> bool {
    if before.files.len() != after.files.len() {
        return false;
    }
    for (old, new) in before.files.iter().zip(after.files) {
        let (old, new) = (old.root().subtree(), new.root().subtree());
        if old.len() != new.len() || old.zip(new).any(|(old, new)| old.kind() != new.kind()) {
            return false;
        }
    }
    replacements.iter().all(|(site, replacement)| after.node(*site).text() == replacement.value)
}

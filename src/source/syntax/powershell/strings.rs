//! PowerShell's strings: `'verbatim'`, `"expandable"`, and the bare words of a command.

use super::expression::variable;
use crate::source::syntax::builder::Id;
use crate::source::syntax::construct::Construct;
use crate::source::syntax::tree::Kind;

/// PowerShell takes typographic quotes for plain ones.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];
const DOUBLE_QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub(super) fn quoted(it: &mut Construct) -> Option<Id> {
    let text = it.text;
    if let Some(body) = between(text.trim(), '\'') {
        return Some(it.leaf(Kind::Text, &verbatim(body)));
    }
    between(text.trim(), '"')?;
    let mut start = text.find('"')? + 1;
    let mut pieces = Vec::new();
    for hole in it.parts {
        let written = hole.text.trim_start();
        if matches!(hole.kind, "variable" | "sub_expression") && written.starts_with('$') {
            let end = hole.span.end - it.span.start;
            let before = unescaped(text.get(start..end - written.len())?)?;
            pieces.push(it.leaf(Kind::Text, &before));
            pieces.extend(hole.id);
            start = end;
        }
    }
    let last = unescaped(text.get(start..text.rfind('"')?)?)?;
    pieces.push(it.leaf(Kind::Text, &last));
    Some(joined(it, pieces))
}

/// A word that starts at the byte `start` of the file.
pub(super) fn bare(it: &mut Construct, word: &str, start: usize) -> Id {
    let outer = std::mem::replace(&mut it.span, start..start + word.len());
    let id = match (between(word, '\''), between(word, '"')) {
        (Some(body), _) => Some(it.leaf(Kind::Text, &verbatim(body))),
        (_, Some(body)) => expanded(it, body),
        _ if word.contains(SINGLE_QUOTES) || word.contains(DOUBLE_QUOTES) => None,
        _ => expanded(it, word),
    };
    it.span = outer;
    id.unwrap_or_else(|| it.leaf(Kind::Other, ""))
}

fn between(literal: &str, quote: char) -> Option<&str> {
    literal.strip_prefix(quote)?.strip_suffix(quote)
}

/// For text whose variables the grammar has not picked out.
fn expanded(it: &mut Construct, mut rest: &str) -> Option<Id> {
    let mut pieces = Vec::new();
    while let Some((before, after)) = rest.split_once('$') {
        let end = after.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(after.len());
        let name;
        (name, rest) = after.split_at(end);
        if name.is_empty() || rest.starts_with(':') {
            return None;
        }
        pieces.push(it.leaf(Kind::Text, &unescaped(before)?));
        pieces.push(variable(it, name));
    }
    pieces.push(it.leaf(Kind::Text, &unescaped(rest)?));
    Some(joined(it, pieces))
}

fn joined(it: &mut Construct, pieces: Vec<Id>) -> Id {
    if let [only] = pieces[..] { only } else { it.group(Kind::Join, pieces) }
}

fn verbatim(body: &str) -> String {
    let mut text = String::new();
    let mut characters = body.chars();
    while let Some(next) = characters.next() {
        let is_doubled = SINGLE_QUOTES.contains(&next);
        text.extend(if is_doubled { characters.next() } else { Some(next) });
    }
    text
}

/// `None` at a variable, and at an escape that depends on the version of PowerShell.
fn unescaped(written: &str) -> Option<String> {
    let mut text = String::new();
    let mut characters = written.chars().peekable();
    while let Some(next) = characters.next() {
        text.push(match next {
            '`' => match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                '0' | 'a' | 'b' | 'e' | 'f' | 'u' | 'v' => return None,
                other => other,
            },
            '$' if characters.peek().is_some_and(|c| c.is_alphanumeric() || "_{(".contains(*c)) => {
                return None;
            }
            _ if DOUBLE_QUOTES.contains(&next) => characters.next()?,
            _ => next,
        });
    }
    Some(text)
}

/// `value`, in the quotes that `literal` has. A bare word gets quotes if it needs them.
pub(crate) fn respelled(literal: &str, value: &str) -> Option<String> {
    // Windows PowerShell drops a double quote from the argument of a program.
    if value.contains(|c: char| c == '"' || c.is_control()) {
        return None;
    }
    let is_plain = value.starts_with(|c: char| c.is_ascii_alphabetic())
        && value.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    if is_plain && !literal.starts_with(['"', '\'']) {
        return Some(value.to_owned());
    }
    let quote = if literal.starts_with('"') { '"' } else { '\'' };
    let mut written = String::from(quote);
    for character in value.chars() {
        if quote == '\'' && SINGLE_QUOTES.contains(&character) {
            written.push(character);
        } else if quote == '"' && (DOUBLE_QUOTES.contains(&character) || "`$".contains(character)) {
            written.push('`');
        }
        written.push(character);
    }
    written.push(quote);
    Some(written)
}

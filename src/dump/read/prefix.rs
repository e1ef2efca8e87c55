//! The timestamp or tag that a logger or a CI service puts before every line.
//!
//! No list of loggers is needed: the prefix is whatever most often stands before the lines of a
//! capture, with any digits in place of its own, and any level in place of `INFO`.

use foldhash::HashMap;

use super::input::Input;
use crate::files::Cause;

const LONGEST: usize = 200;
/// Bounds the memory. A prefix has one shape, so it turns up long before there are this many.
const MOST_SHAPES: usize = 1024;
/// A prefix ends in punctuation, a digit or one of these. Any other word may be part of a sentence.
const VARYING_WORDS: [&str; 14] = [
    "trace", "debug", "dbg", "verbose", "info", "inf", "warn", "warning", "wrn", "error", "err",
    "am", "pm", "utc",
];
/// In a shape, any of the [`VARYING_WORDS`].
const ANY_WORD: char = '\u{1}';

#[derive(Clone)]
pub(super) struct Prefix {
    /// With `0` for each run of digits, one space for each run of white space, and [`ANY_WORD`].
    shape: String,
    /// The spaces and bars after it that all of the capture's lines share.
    padding: String,
}

/// Where a line's prefix ends.
pub(super) struct End {
    pub at: usize,
    /// Of a table, only the header can be recognised, so it decides alone.
    pub is_header: bool,
}

struct Tally {
    count: usize,
    padding: String,
}

impl Prefix {
    /// Reads the whole input. `end_of_prefix` picks one of a line's [`ends`], if it is a capture's.
    pub(super) fn find(
        input: &mut Input,
        end_of_prefix: fn(&str) -> Option<End>,
    ) -> Result<Option<Self>, Cause> {
        let mut tallies: HashMap<String, Tally> = HashMap::default();
        while let Some(line) = input.peek_line()? {
            if let Some(end) = end_of_prefix(line)
                && tallies.len() < MOST_SHAPES
            {
                let (prefix, rest) = line.split_at(end.at);
                let padding =
                    rest.split_at(rest.len() - rest.trim_start_matches(is_padding).len()).0;
                if end.is_header && end.at > 0 {
                    return Ok(Some(Self { shape: shape(prefix), padding: padding.to_owned() }));
                }
                let tally = tallies.entry(shape(prefix));
                let tally =
                    tally.or_insert_with(|| Tally { count: 0, padding: padding.to_owned() });
                tally.count += 1;
                tally.padding.truncate(shared_length(&tally.padding, padding));
            }
            input.skip_line()?;
        }
        let best = tallies.into_iter().max_by(|(a, first), (b, second)| {
            first.count.cmp(&second.count).then_with(|| b.cmp(a))
        });
        Ok(best
            .filter(|(shape, _)| !shape.is_empty())
            .map(|(shape, Tally { padding, .. })| Self { shape, padding }))
    }

    /// The line without the prefix, or all of it if it has none.
    pub(super) fn strip<'t>(&self, line: &'t str) -> &'t str {
        let mut rest = line.trim_start_matches(['\u{FEFF}', ' ']);
        for c in self.shape.chars() {
            let after = match c {
                '0' => {
                    rest.trim_start_matches(' ').trim_start_matches(|c: char| c.is_ascii_digit())
                }
                ANY_WORD => after_varying_word(rest).unwrap_or(rest),
                ' ' => rest.trim_start_matches([' ', '\t']),
                _ => rest.strip_prefix(c).unwrap_or(rest),
            };
            if after.len() == rest.len() && c != ' ' {
                return line;
            }
            rest = after;
        }
        rest.split_at(shared_length(&self.padding, rest)).1
    }
}

fn is_padding(c: char) -> bool {
    matches!(c, ' ' | '\t' | '|')
}

/// `padding` is ASCII.
fn shared_length(padding: &str, text: &str) -> usize {
    padding.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count()
}

fn shape(prefix: &str) -> String {
    let mut shape = String::new();
    let mut rest = prefix.trim_start_matches(['\u{FEFF}', ' ']);
    while let Some(c) = rest.chars().next() {
        if !shape.ends_with(char::is_alphabetic)
            && let Some(after) = after_varying_word(rest)
        {
            shape.push(ANY_WORD);
            rest = after;
            continue;
        }
        rest = rest.split_at(c.len_utf8()).1;
        let class = match c {
            '0'..='9' => '0',
            ' ' | '\t' => ' ',
            _ => c,
        };
        // Numbers may be padded with spaces.
        if class == '0' && shape.ends_with("[ ") {
            shape.pop();
        }
        if !(matches!(class, '0' | ' ') && shape.ends_with(class)) {
            shape.push(class);
        }
    }
    shape
}

fn is_varying(word: &str) -> bool {
    VARYING_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// A logger may pad the word to one width, as in `[INFO ]`.
fn after_varying_word(text: &str) -> Option<&str> {
    let after = text.trim_start_matches(char::is_alphabetic);
    if !is_varying(text.split_at(text.len() - after.len()).0) {
        return None;
    }
    let unpadded = after.trim_start_matches(' ');
    Some(if unpadded.starts_with(']') { unpadded } else { after })
}

/// Each place in a line at which a prefix could end, starting with 0.
pub(super) fn ends(line: &str) -> impl Iterator<Item = usize> {
    let characters = line.char_indices().take(LONGEST);
    let before_values = characters.take_while(|&(_, c)| !"\"'{}\n\r".contains(c));
    let ends = before_values.map(|(at, c)| at + c.len_utf8());
    std::iter::once(0).chain(ends.filter(|&end| may_end_at(line, end)))
}

fn may_end_at(line: &str, end: usize) -> bool {
    let (prefix, rest) = line.split_at(end);
    if !rest.starts_with([' ', '\t']) {
        // As `INFO:root:` does, but not the middle of a time.
        let is_in_time = prefix.trim_end_matches(':').ends_with(|c: char| c.is_ascii_digit())
            && rest.starts_with(|c: char| c.is_ascii_digit());
        return prefix.ends_with([':', ']', '>']) && !is_in_time;
    }
    let word = prefix.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    // A number alone may be an outline's own.
    let is_after_time = prefix.ends_with(|c: char| c.is_ascii_digit()) && prefix.contains(':');
    is_after_time
        || prefix.ends_with([':', ']', '>', '|', '-', ')'])
        || word == "Z"
        || is_varying(word)
}

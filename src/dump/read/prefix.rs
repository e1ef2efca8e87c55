//! The timestamp or tag that a logger or a CI service puts before every line.
//!
//! No list of loggers is needed: the prefix is whatever most often stands before the lines of a
//! capture, with any digits in place of its own.

use foldhash::HashMap;

use super::input::Input;
use crate::files::Cause;

const LONGEST: usize = 200;
/// A file with more shapes than this has other text before its lines, and no prefix.
const MOST_SHAPES: usize = 1024;
/// A prefix ends in punctuation, a digit or one of these. Any other word may be part of a sentence.
const LAST_WORDS: [&str; 12] = [
    "trace", "debug", "dbg", "verbose", "info", "inf", "warn", "warning", "error", "am", "pm",
    "utc",
];

#[derive(Clone)]
pub(super) struct Prefix {
    /// With `0` for each run of digits, and one space for each run of white space.
    shape: String,
    /// The spaces and bars after it that all of the capture's lines share.
    gap: String,
}

struct Tally {
    count: usize,
    gap: String,
}

impl Prefix {
    /// Reads the whole input. `end_of_prefix` picks one of a line's [`ends`], if it is a capture's.
    pub(super) fn find(
        input: &mut Input,
        end_of_prefix: fn(&str) -> Option<usize>,
    ) -> Result<Option<Self>, Cause> {
        let mut tallies: HashMap<String, Tally> = HashMap::default();
        while let Some(line) = input.peek_line()? {
            if let Some(end) = end_of_prefix(line)
                && tallies.len() < MOST_SHAPES
            {
                let (prefix, rest) = line.split_at(end);
                let gap = rest.split_at(rest.len() - rest.trim_start_matches(is_gap).len()).0;
                let tally = tallies.entry(shape(prefix));
                let tally = tally.or_insert_with(|| Tally { count: 0, gap: gap.to_owned() });
                tally.count += 1;
                tally.gap.truncate(shared_length(&tally.gap, gap));
            }
            input.skip_line()?;
        }
        let best = tallies.into_iter().max_by(|(a, first), (b, second)| {
            first.count.cmp(&second.count).then_with(|| b.cmp(a))
        });
        Ok(best
            .filter(|(shape, _)| !shape.is_empty())
            .map(|(shape, Tally { gap, .. })| Self { shape, gap }))
    }

    /// The line without the prefix, or all of it if it has none.
    pub(super) fn strip<'t>(&self, line: &'t str) -> &'t str {
        let mut rest = line.trim_start_matches(['\u{FEFF}', ' ']);
        for c in self.shape.chars() {
            let after = match c {
                '0' => {
                    rest.trim_start_matches(' ').trim_start_matches(|c: char| c.is_ascii_digit())
                }
                ' ' => rest.trim_start_matches([' ', '\t']),
                _ => rest.strip_prefix(c).unwrap_or(rest),
            };
            if after.len() == rest.len() && c != ' ' {
                return line;
            }
            rest = after;
        }
        rest.split_at(shared_length(&self.gap, rest)).1
    }
}

fn is_gap(c: char) -> bool {
    matches!(c, ' ' | '\t' | '|')
}

/// `gap` is ASCII.
fn shared_length(gap: &str, text: &str) -> usize {
    gap.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count()
}

fn shape(prefix: &str) -> String {
    let mut shape = String::new();
    for c in prefix.trim_start_matches(['\u{FEFF}', ' ']).chars() {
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
        || LAST_WORDS.iter().any(|last| last.eq_ignore_ascii_case(word))
}

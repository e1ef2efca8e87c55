//! One control's three lines, each joined again if a console broke it.
//!
//! Up to pywinauto 0.6 nothing is quoted properly. So the title is taken from the heading, and ids
//! are read only from what follows that very title in the third line: a title cannot pose as an id.

use crate::dump::read::values;
use crate::dump::tree::Fact;
use crate::files::{Cause, limits};
use crate::strings::escapes;

const CALL: &str = "child_window(";
/// From 0.7 on, where titles are a Python `repr` and other values stand in single quotes.
const NEW_CALL: &str = ".by(";
const DASH: &str = " - ";

#[derive(Default)]
pub(super) struct Control {
    heading: String,
    /// The length of the heading's first line.
    first_line_length: usize,
    names: String,
    call: String,
}

pub(super) struct Heading<'t> {
    pub class: &'t str,
    /// As printed, without its quotes.
    title: &'t str,
    pub corners: [i32; 4],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Criteria<'t> {
    pub class_name: Option<&'t str>,
    pub auto_id: Option<&'t str>,
    pub control_type: Option<&'t str>,
}

impl Control {
    pub(super) fn new(heading: &str) -> Self {
        Self { heading: heading.to_owned(), first_line_length: heading.len(), ..Self::default() }
    }

    /// Keeps `text` if it is this control's second or third line, and says whether it is.
    pub(super) fn take_line(&mut self, text: &str) -> bool {
        if self.call.is_empty() && self.names.is_empty() && text.starts_with('[') {
            self.names.push_str(text);
        } else if self.call.is_empty() && is_call(text) {
            self.call.push_str(text);
        } else {
            return false;
        }
        true
    }

    /// Appends the rest of the last line, which a console broke.
    pub(super) fn continue_line(&mut self, rest: &str) -> Result<(), Cause> {
        let line = [&mut self.call, &mut self.names].into_iter().find(|line| !line.is_empty());
        let line = line.unwrap_or(&mut self.heading);
        line.push_str(rest);
        Ok(limits::DUMP_TOKEN.check(line.len())?)
    }

    pub(super) fn is_mid_heading(&self) -> bool {
        !ends_with_rectangle(&self.heading)
    }

    pub(super) fn is_mid_line(&self) -> bool {
        if !self.call.is_empty() {
            !is_whole_call(&self.call)
        } else if !self.names.is_empty() {
            !is_whole_list(&self.names) && !is_whole_call(&self.names)
        } else {
            self.is_mid_heading()
        }
    }

    pub(super) fn heading(&self) -> Option<Heading<'_>> {
        Heading::split(&self.heading)
    }

    /// `None` if they are missing, cut off, or do not start with the heading's title.
    pub(super) fn criteria(&self, heading: &Heading) -> Option<Criteria<'_>> {
        let line = if !self.call.is_empty() {
            &self.call
        } else if is_whole_list(&self.names) {
            // Only a control without a title or an id has no third line.
            return if heading.title.is_empty() { Some(Criteria::default()) } else { None };
        } else {
            // A console may have joined the third line to the second.
            self.names.split_at(self.names.find(CALL)?).1
        };
        let arguments = line.strip_prefix(CALL).or(line.strip_prefix(NEW_CALL))?;
        let quote = if line.starts_with(CALL) { '"' } else { '\'' };
        let mut rest = arguments.trim_end_matches([' ', '|']).strip_suffix(')')?;
        if let Some(quoted) = rest.strip_prefix("title=").or(rest.strip_prefix("name=")) {
            // Spaces do not count: consoles drop them where they break a line.
            let mut title = heading.title.chars().filter(|&c| c != ' ');
            rest = title.try_fold(quoted.strip_prefix(['"', '\''])?, |rest, c| {
                rest.trim_start_matches(' ').strip_prefix(c)
            })?;
            rest = rest.trim_start_matches(' ').strip_prefix(['"', '\''])?;
        }
        let control_type = take_last_argument(&mut rest, "control_type", quote);
        let auto_id = take_last_argument(&mut rest, "auto_id", quote);
        let class_name = take_last_argument(&mut rest, "class_name", quote);
        if rest.is_empty() { Some(Criteria { class_name, auto_id, control_type }) } else { None }
    }

    /// A title prints a line break as `\n` and a backslash as itself, and a console may have
    /// broken it anywhere. The list of names is a Python `repr`, which settles both doubts;
    /// where it does not hold the title, only the start is sure.
    pub(super) fn name<'t>(&self, heading: &Heading<'t>, scratch: &'t mut String) -> Fact<&'t str> {
        let title = heading.title;
        if self.call.starts_with(NEW_CALL) {
            let is_whole = escapes::unescape_into(title, scratch).is_some();
            return if is_whole { Fact::Known(scratch) } else { Fact::Shortened(scratch) };
        }
        let line_break =
            self.first_line_length.saturating_sub(heading.class.len() + DASH.len() + 1);
        let doubts =
            [title.find(r"\n"), title.find(r"\r"), Some(line_break).filter(|&at| at < title.len())];
        let Some(first_doubt) = doubts.into_iter().flatten().min() else {
            return Fact::Known(title);
        };
        let names = self.names.replace(r"\'", "'");
        *scratch = title.replace(r"\r", "\r").replace(r"\n", "\n");
        let listed = [title, scratch].into_iter().find(|name| names.contains(&as_in_repr(name)));
        listed.map_or(Fact::Shortened(title.get(..first_doubt).unwrap_or_default()), Fact::Known)
    }
}

/// Takes `key="value"` off the end of `arguments`, and gives the value.
fn take_last_argument<'t>(arguments: &mut &'t str, key: &str, quote: char) -> Option<&'t str> {
    let (before, value) = arguments.strip_suffix(quote)?.rsplit_once(&format!("{key}={quote}"))?;
    *arguments = before.trim_end_matches([' ', ',']);
    Some(value)
}

fn as_in_repr(name: &str) -> String {
    name.replace('\\', r"\\").replace('\r', r"\r").replace('\n', r"\n").replace('\t', r"\t")
}

impl<'t> Heading<'t> {
    fn split(heading: &'t str) -> Option<Self> {
        let (rest, corners) = rectangle_at_end(heading)?;
        let (class, quoted) = rest.split_once(DASH)?;
        let quoted = quoted.trim_end();
        let title = match quoted.chars().next() {
            None => "",
            Some(quote @ ('\'' | '"')) => quoted.strip_prefix(quote)?.strip_suffix(quote)?,
            Some(_) => return None,
        };
        Some(Self { class, title, corners })
    }
}

/// Whether `text` starts like `Button - 'OK'`.
pub(super) fn is_heading(text: &str) -> bool {
    let has_title =
        text.split_once(DASH).is_some_and(|(_, rest)| rest.starts_with(['\'', '"', ' ']));
    has_title && !text.starts_with('[') && !is_call(text)
}

pub(super) fn is_whole_heading(text: &str) -> bool {
    is_heading(text) && Heading::split(text).is_some()
}

pub(super) fn is_call(text: &str) -> bool {
    text.starts_with(CALL) || text.starts_with(NEW_CALL)
}

fn is_whole_call(call: &str) -> bool {
    let end = if call.starts_with(NEW_CALL) { "')" } else { "\")" };
    call.trim_end_matches([' ', '|']).ends_with(end)
}

fn is_whole_list(names: &str) -> bool {
    ["']", "\"]", "[]"].iter().any(|end| names.trim_end().ends_with(end))
}

pub(super) fn ends_with_rectangle(text: &str) -> bool {
    rectangle_at_end(text).is_some()
}

fn rectangle_at_end(text: &str) -> Option<(&str, [i32; 4])> {
    let inner = text.trim_end().strip_suffix(')')?;
    let before = inner.trim_end_matches(|c: char| c.is_ascii_digit() || "LTRB-, ".contains(c));
    let numbers = inner.split_at(before.len()).1.trim_start().strip_prefix('L')?;
    Some((before.strip_suffix('(')?, values::four_numbers(numbers)?))
}

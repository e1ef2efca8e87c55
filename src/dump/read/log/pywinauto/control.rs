//! One control's three lines, each joined again if a console broke it.
//!
//! Up to pywinauto 0.6 nothing is quoted properly. So the title is taken from the heading, and ids
//! are read only from what follows that very title in the third line: a title cannot pose as an id.

use crate::dump::read::scan;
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
    unbroken: usize,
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
        Self { heading: heading.to_owned(), unbroken: heading.len(), ..Self::default() }
    }

    /// Says whether `text` is this control's second or third line.
    pub(super) fn take_line(&mut self, text: &str) -> bool {
        let line = match self.call.is_empty() {
            true if text.starts_with('[') && self.names.is_empty() => &mut self.names,
            true if is_call(text) => &mut self.call,
            _ => return false,
        };
        line.push_str(text);
        true
    }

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
        match (self.call.is_empty(), self.names.is_empty()) {
            (false, _) => !is_whole_call(&self.call),
            (_, false) => !is_whole_list(&self.names) && !is_whole_call(&self.names),
            _ => self.is_mid_heading(),
        }
    }

    pub(super) fn heading(&self) -> Option<Heading<'_>> {
        Heading::split(&self.heading)
    }

    /// `None` if they are missing, cut off, or do not start with the heading's title.
    pub(super) fn criteria(&self, heading: &Heading) -> Option<Criteria<'_>> {
        let line = match (self.call.is_empty(), is_whole_list(&self.names)) {
            (false, _) => &self.call,
            // A control without a title or an id has no third line.
            (_, true) => return heading.title.is_empty().then(Criteria::default),
            // A console may have run it into the second.
            (_, false) => self.names.split_at(self.names.find(CALL)?).1,
        };
        let (arguments, quote) = line
            .strip_prefix(CALL)
            .map(|rest| (rest, '"'))
            .or(line.strip_prefix(NEW_CALL).map(|rest| (rest, '\'')))?;
        let mut rest = arguments.trim_end_matches([' ', '|']).strip_suffix(')')?;
        if let Some(quoted) = rest.strip_prefix("title=").or(rest.strip_prefix("name=")) {
            // Spaces do not count: consoles drop them where they break a line.
            let mut title = heading.title.chars().filter(|&c| c != ' ');
            rest = title.try_fold(quoted.strip_prefix(['"', '\''])?, |rest, c| {
                rest.trim_start_matches(' ').strip_prefix(c)
            })?;
            rest = rest.trim_start_matches(' ').strip_prefix(['"', '\''])?;
        }
        let mut take_last = |key: &str| {
            let (before, value) =
                rest.strip_suffix(quote)?.rsplit_once(&format!("{key}={quote}"))?;
            rest = before.trim_end_matches([' ', ',']);
            Some(value)
        };
        let control_type = take_last("control_type");
        let (auto_id, class_name) = (take_last("auto_id"), take_last("class_name"));
        rest.is_empty().then_some(Criteria { class_name, auto_id, control_type })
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
        let line_break = self.unbroken.saturating_sub(heading.class.len() + DASH.len() + 1);
        let doubts =
            [title.find(r"\n"), title.find(r"\r"), Some(line_break).filter(|&at| at < title.len())];
        let Some(first_doubt) = doubts.into_iter().flatten().min() else {
            return Fact::Known(title);
        };
        let names = self.names.replace(r"\'", "'");
        let is_listed = |name: &str| {
            let escapes = [('\\', r"\\"), ('\r', r"\r"), ('\n', r"\n"), ('\t', r"\t")];
            names.contains(
                &escapes.iter().fold(name.to_owned(), |name, (c, escape)| name.replace(*c, escape)),
            )
        };
        *scratch = title.replace(r"\r", "\r").replace(r"\n", "\n");
        let listed = [title, scratch].into_iter().find(|name| is_listed(name));
        listed.map_or(Fact::Shortened(title.get(..first_doubt).unwrap_or_default()), Fact::Known)
    }
}

impl<'t> Heading<'t> {
    fn split(heading: &'t str) -> Option<Self> {
        let (rest, corners) = rectangle_at_end(heading)?;
        let (class, quoted) = rest.split_once(DASH)?;
        let unquote = |quote| quoted.trim_end().strip_prefix(quote)?.strip_suffix(quote);
        let title = unquote('\'').or(unquote('"')).or(quoted.trim().is_empty().then_some(""))?;
        Some(Self { class, title, corners })
    }
}

/// Whether `text` starts like one.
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
    call.trim_end_matches([' ', '|']).ends_with(if call.starts_with(NEW_CALL) {
        "')"
    } else {
        "\")"
    })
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
    Some((before.strip_suffix('(')?, scan::four_numbers(numbers)?))
}

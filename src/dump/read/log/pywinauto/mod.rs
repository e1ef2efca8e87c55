//! What pywinauto's `print_control_identifiers()` and `dump_tree()` print for each control:
//!
//! ```text
//!    | Button - 'OK'    (L1, T2, R3, B4)
//!    | ['OK', 'OKButton', 'Button']
//!    | child_window(title="OK", auto_id="1", control_type="Button")
//! ```

mod control;

use super::outline::Outline;
use crate::dump::read::format::{Format, Reading, first_line};
use crate::dump::read::input::Input;
use crate::dump::read::values;
use crate::dump::tree::{ControlType, ElementId, Fact, Property};
use crate::files::Cause;
use crate::report::{Code, Warning};
use crate::strings::contains_any;
use control::{Control, Criteria, ends_with_rectangle, is_call, is_heading, is_whole_heading};

pub(crate) const FORMAT: Format = Format { starts, read };

const HEADER: &str = "Control Identifiers:";
const DEPTH_WARNING: &str = "Warning: the whole hierarchy does not fit into depth";
/// In a traceback, these show that it was the printing that failed.
const CRASH_SIGNS: [&str; 4] = [
    ", in print_identifiers",
    ", in print_control_identifiers",
    ", in dump_tree",
    "UnicodeEncodeError: ",
];

fn starts(text: &str) -> bool {
    let line = first_line(text);
    is_preamble(line) || is_whole_heading(split_bars(line).1)
}

/// Whether only this format has such a line. In `starts`, a prefix could pass for a heading's class.
pub(crate) fn is_own_line(line: &str) -> bool {
    let text = split_bars(line).1;
    let is_heading = is_whole_heading(text)
        && text
            .split_once(" - ")
            .is_some_and(|(class, _)| class.chars().all(char::is_alphanumeric));
    is_preamble(text) || is_call(text) || is_heading
}

fn is_preamble(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case(HEADER) || line.starts_with(DEPTH_WARNING)
}

fn read(input: &mut Input) -> Result<Reading, Cause> {
    let mut log = Log::default();
    while let Some(line) = input.peek_line()? {
        if log.is_over_at(line) {
            break;
        }
        let (own, joined) = line.split_at(log.start_of_joined_names(line).unwrap_or(line.len()));
        log.add_line(own)?;
        log.add_line(joined)?;
        input.skip_line()?;
    }
    log.outline.is_cut_off |= input.ends_in_zeros();
    log.finish()
}

#[derive(Default)]
struct Log {
    outline: Outline,
    /// The control being read, and its depth.
    control: Option<Control>,
    depth: usize,
    /// A line of bars alone stands above each heading. After one, this is its depth.
    next_depth: Option<usize>,
    /// For controls that state no type, what their headings suggest.
    friendly_types: Vec<(ElementId, ControlType)>,
    without_id: Vec<ElementId>,
    without_class: Vec<ElementId>,
    has_uia_type: bool,
    has_win32_class: bool,
    is_depth_limited: bool,
}

impl Log {
    fn is_empty(&self) -> bool {
        self.control.is_none() && self.outline.is_empty()
    }

    /// Whether `line` starts the next capture.
    fn is_over_at(&self, line: &str) -> bool {
        let (depth, text) = split_bars(line);
        let is_idle = self.next_depth.is_none()
            && self.control.as_ref().is_some_and(|control| !control.is_mid_line());
        !self.is_empty() && is_preamble(line) || depth == 0 && is_idle && is_whole_heading(text)
    }

    /// Where the list of names starts, if a console joined it to the end of a heading.
    fn start_of_joined_names(&self, line: &str) -> Option<usize> {
        let is_in_heading = is_heading(split_bars(line).1)
            || self.control.as_ref().is_some_and(Control::is_mid_heading);
        if !is_in_heading || ends_with_rectangle(line) {
            return None;
        }
        line.match_indices(')').map(|(at, _)| at + 1).find(|&end| {
            let (heading, rest) = line.split_at(end);
            split_bars(rest).1.starts_with('[') && ends_with_rectangle(heading)
        })
    }

    fn add_line(&mut self, line: &str) -> Result<(), Cause> {
        let (bars, text) = split_bars(line);
        if bars == 0 && !text.is_empty() {
            self.outline.is_cut_off |= contains_any(line, &CRASH_SIGNS);
            self.is_depth_limited |= self.is_empty() && line.starts_with(DEPTH_WARNING);
            if let Some(control) = self.control.as_mut().filter(|control| control.is_mid_line()) {
                return control.continue_line(line);
            }
        }
        let is_tree_line =
            bars > 0 || self.is_empty() || self.next_depth.is_some() && is_whole_heading(text);
        if self.control.as_mut().is_some_and(|control| control.take_line(text)) {
            // A fragment's first line has often lost its indent.
            if self.outline.is_empty() {
                self.depth = self.depth.max(bars);
            }
        } else if bars > 0 && text.starts_with("**") {
            // Lines of stars frame the note that `max_width` stopped a list of children.
            self.add_control()?;
            self.outline.cut_at(bars);
        } else if is_tree_line && is_heading(text) {
            if self.control.as_ref().is_some_and(|control| control.heading().is_none()) {
                return Err(Cause::Damaged(
                    "the control above this line has no rectangle, so lines are missing or broken",
                ));
            }
            self.add_control()?;
            self.depth = if bars > 0 { bars } else { self.next_depth.unwrap_or(0) };
            self.control = Some(Control::new(text));
        } else if !self.is_empty() && is_part_of_control(bars, text) {
            return Err(Cause::Damaged(
                "this line belongs to no control, so lines are missing or broken",
            ));
        } else {
            // Bars alone, other output, or a line that was cut too short to tell what it is.
            if bars > 0 {
                self.next_depth = Some(bars);
            }
            return Ok(());
        }
        self.next_depth = None;
        Ok(())
    }

    /// Says whether the control's lines were all there.
    fn add_control(&mut self) -> Result<bool, Cause> {
        let Some(control) = self.control.take() else { return Ok(true) };
        let Some(heading) = control.heading() else { return Ok(false) };
        let id = self.outline.open(self.depth)?;
        let builder = &mut self.outline.builder;
        builder.set_coordinates(id, values::from_corners(heading.corners));
        builder.set_fact(id, Property::Name, control.name(&heading, &mut String::new()));

        let criteria = control.criteria(&heading);
        let Criteria { class_name, auto_id, control_type } = criteria.unwrap_or_default();
        match (criteria, auto_id) {
            (None, _) => builder.set_fact(id, Property::AutomationId, Fact::Unrecorded),
            (_, Some(auto_id)) => builder.set(id, Property::AutomationId, auto_id),
            (_, None) => self.without_id.push(id),
        }
        match class_name {
            Some(class_name) => builder.set(id, Property::ClassName, class_name),
            None => self.without_class.push(id),
        }
        match control_type.and_then(ControlType::from_name) {
            Some(control_type) => {
                self.has_uia_type = true;
                builder.set_control_type(id, control_type);
            }
            // The win32 backend gives a window class, or the .NET type of a WinForms control.
            None if class_name.or(control_type).is_some() => self.has_win32_class = true,
            None => self.friendly_types.push((id, ControlType::from_friendly_class(heading.class))),
        }
        Ok(criteria.is_some())
    }

    fn finish(mut self) -> Result<Reading, Cause> {
        self.outline.is_cut_off |= !self.add_control()? || self.next_depth.is_some();
        if self.is_depth_limited {
            self.outline.cut_deepest_level();
        }
        let builder = &mut self.outline.builder;
        for id in self.without_class {
            builder.set_fact(id, Property::ClassName, Fact::Unrecorded);
        }
        builder.coverage().names_are_titles = true;
        if self.has_win32_class && !self.has_uia_type {
            for id in self.without_id {
                builder.set_fact(id, Property::AutomationId, Fact::Unrecorded);
            }
            let message = "pywinauto's win32 backend lists windows, not UI Automation elements, and lists nested ones twice; capture with backend=\"uia\"";
            let warning = Warning { code: Code::Win32Backend, message: message.to_owned() };
            return Ok(self.outline.finish(vec![warning]));
        }
        builder.coverage().is_control_view_only = true;
        builder.coverage().mark_recorded(Property::AutomationId);
        for (id, control_type) in self.friendly_types {
            builder.set_control_type(id, control_type);
        }
        Ok(self.outline.finish(Vec::new()))
    }
}

/// Whether the text is one of a control's lines, or the end of a heading that a console broke.
fn is_part_of_control(bars: usize, text: &str) -> bool {
    let is_list = text.starts_with("['") || text.starts_with("[\"");
    bars > 0 && (ends_with_rectangle(text) || is_call(text) || is_list)
}

/// The number of bars, and what follows them.
fn split_bars(line: &str) -> (usize, &str) {
    let text = line.trim_start_matches([' ', '|', '\t', '\u{A0}', '\u{FEFF}']);
    let indent = line.split_at(line.len() - text.len()).0.trim_end();
    // A wider gap is padding, where a console joined the line above to this one.
    (indent.rsplit("      ").next().unwrap_or_default().matches('|').count(), text)
}

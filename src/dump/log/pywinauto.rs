//! What pywinauto's `print_control_identifiers()` and `dump_tree()` print for each control:
//!
//! ```text
//!    | Button - 'OK'    (L1, T2, R3, B4)
//!    | ['OK', 'OKButton', 'Button']
//!    | child_window(title="OK", auto_id="1", control_type="Button")
//! ```
//!
//! Nothing is quoted properly. So the title is taken from the heading, and ids are read only from
//! what follows that very title in the third line: a title cannot pose as an id.

use super::{Outline, first_line};
use crate::dump::input::Input;
use crate::dump::{Format, Notice, Reading, scan};
use crate::files::Cause;
use crate::tree::{ControlType, ElementId, Fact, Property};

pub(crate) const FORMAT: Format = Format { starts, read };

const HEADER: &str = "Control Identifiers:";
const TITLE_START: &str = " - '";
const CALL: &str = "child_window(";
/// In a traceback, these show that it was the printing that failed.
const CRASH_SIGNS: [&str; 4] = [
    ", in print_identifiers",
    ", in print_control_identifiers",
    ", in dump_tree",
    "UnicodeEncodeError: ",
];

fn starts(text: &str) -> bool {
    let line = first_line(text);
    line.trim() == HEADER || is_whole_heading(split_bars(line).1)
}

fn read(input: &mut Input) -> Result<Reading, Cause> {
    let mut log = Log::default();
    let mut is_first = true;
    while let Some(line) = input.peek_line()? {
        if !std::mem::take(&mut is_first) && log.is_over_at(line) {
            break;
        }
        let (own, run_in) = line.split_at(log.run_in_names(line).unwrap_or(line.len()));
        log.take(own)?;
        log.take(run_in)?;
        input.skip_line()?;
    }
    log.finish()
}

#[derive(Default)]
struct Log {
    outline: Outline,
    control: Option<Control>,
    /// The depth of the line before, if it held bars alone, as the one above each heading does.
    announced: Option<usize>,
    /// For controls that state no type, what their headings suggest.
    friendly_types: Vec<(ElementId, ControlType)>,
    without_id: Vec<ElementId>,
    without_class: Vec<ElementId>,
    has_uia_type: bool,
    has_win32_class: bool,
}

/// One control's three lines, each joined again if a console broke it.
#[derive(Default)]
struct Control {
    depth: usize,
    heading: String,
    names: String,
    call: String,
}

impl Log {
    fn is_over_at(&self, line: &str) -> bool {
        let (depth, text) = split_bars(line);
        let is_idle = self.announced.is_none()
            && self.control.as_ref().is_some_and(|control| !control.is_mid_line());
        line.trim() == HEADER || depth == 0 && is_idle && is_whole_heading(text)
    }

    /// Where the list of names starts, if a console ran it into the end of a heading.
    fn run_in_names(&self, line: &str) -> Option<usize> {
        let is_open = |control: &Control| control.names.is_empty() && control.is_mid_line();
        let is_in_heading =
            is_heading(split_bars(line).1) || self.control.as_ref().is_some_and(is_open);
        if !is_in_heading || rectangle_at_end(line).is_some() {
            return None;
        }
        line.match_indices(')').map(|(at, _)| at + 1).find(|&end| {
            let (heading, rest) = line.split_at(end);
            split_bars(rest).1.starts_with('[') && rectangle_at_end(heading).is_some()
        })
    }

    fn take(&mut self, line: &str) -> Result<(), Cause> {
        let (bars, text) = split_bars(line);
        if bars == 0 && CRASH_SIGNS.iter().any(|sign| line.contains(sign)) {
            self.outline.is_cut_off = true;
        }
        if let Some(control) =
            self.control.as_mut().filter(|control| bars == 0 && control.is_mid_line())
        {
            control.last_line().push_str(line);
            return Ok(());
        }
        if text.trim().is_empty() {
            self.announced = Some(bars).filter(|&bars| bars > 0).or(self.announced);
            return Ok(());
        }
        let is_first = self.control.is_none() && self.outline.is_empty();
        let is_tree_line =
            bars > 0 || is_first || self.announced.is_some() && is_whole_heading(text);
        match &mut self.control {
            Some(control) if text.starts_with('[') && control.names.is_empty() => {
                // A fragment's first line has often lost its indent.
                if self.outline.is_empty() {
                    control.depth = control.depth.max(bars);
                }
                control.names.push_str(text);
            }
            Some(control) if text.starts_with(CALL) && control.call.is_empty() => {
                control.call.push_str(text)
            }
            // Newer versions say where `depth` or `max_width` stopped them.
            _ if text.starts_with("**") && bars > 0 => {
                self.add_control()?;
                self.outline.cut_open_elements();
            }
            _ if is_tree_line && is_heading(text) => {
                if self
                    .control
                    .as_ref()
                    .is_some_and(|control| split_heading(&control.heading).is_none())
                {
                    return Err(Cause::Damaged(
                        "the control above this line has no rectangle, so lines are missing or broken",
                    ));
                }
                self.add_control()?;
                let depth = if bars > 0 { bars } else { self.announced.unwrap_or(0) };
                self.control =
                    Some(Control { depth, heading: text.to_owned(), ..Control::default() });
            }
            // Other output, or a line that was cut too short to tell what it is.
            _ => {
                self.announced = Some(bars).filter(|&bars| bars > 0).or(self.announced);
                return Ok(());
            }
        }
        self.announced = None;
        Ok(())
    }

    /// Says whether the control's lines were all there.
    fn add_control(&mut self) -> Result<bool, Cause> {
        let Some(control) = self.control.take() else { return Ok(true) };
        let Some((class, title, corners)) = split_heading(&control.heading) else {
            return Ok(false);
        };
        let id = self.outline.open(control.depth)?;
        let builder = &mut self.outline.builder;
        builder.set_coordinates(id, scan::from_corners(corners));
        let mut unescaped = String::new();
        builder.set_fact(id, Property::Name, name(title, &control.names, &mut unescaped));

        let criteria = match control.call() {
            None if title.is_empty() && is_whole_list(&control.names) => Some(Criteria::default()),
            call => call.and_then(|call| Criteria::after_title(call, title)),
        };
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
            None => self.friendly_types.push((id, friendly_type(class))),
        }
        Ok(criteria.is_some())
    }

    fn finish(mut self) -> Result<Reading, Cause> {
        self.outline.is_cut_off |= !self.add_control()? || self.announced.is_some();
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
            return Ok(self
                .outline
                .finish(vec![Notice { code: "win32-backend", message: message.to_owned() }]));
        }
        builder.coverage().is_control_view_only = true;
        builder.coverage().mark_recorded(Property::AutomationId);
        for (id, control_type) in self.friendly_types {
            builder.set_control_type(id, control_type);
        }
        Ok(self.outline.finish(Vec::new()))
    }
}

impl Control {
    fn last_line(&mut self) -> &mut String {
        match (self.call.is_empty(), self.names.is_empty()) {
            (false, _) => &mut self.call,
            (_, false) => &mut self.names,
            _ => &mut self.heading,
        }
    }

    fn is_mid_line(&self) -> bool {
        match (self.call.is_empty(), self.names.is_empty()) {
            (false, _) => !is_whole_call(&self.call),
            (_, false) => !is_whole_list(&self.names) && !is_whole_call(&self.names),
            _ => rectangle_at_end(&self.heading).is_none(),
        }
    }

    /// The arguments of `child_window`, whose line a console may have run into the one above.
    fn call(&self) -> Option<&str> {
        let line = match self.call.is_empty() && !is_whole_list(&self.names) {
            true => self.names.split_at(self.names.find(CALL)?).1,
            false => &self.call,
        };
        line.strip_prefix(CALL).map(|arguments| arguments.trim_end_matches([' ', '|']))
    }
}

#[derive(Clone, Copy, Default)]
struct Criteria<'t> {
    class_name: Option<&'t str>,
    auto_id: Option<&'t str>,
    control_type: Option<&'t str>,
}

impl<'t> Criteria<'t> {
    fn after_title(arguments: &'t str, title: &str) -> Option<Self> {
        let mut rest = arguments.strip_suffix(')')?;
        if let Some(quoted) = rest.strip_prefix("title=\"").or(rest.strip_prefix("name=\"")) {
            // Spaces do not count: consoles drop them where they break a line.
            rest = title
                .split(' ')
                .flat_map(str::chars)
                .try_fold(quoted, |rest, c| rest.trim_start_matches(' ').strip_prefix(c))?;
            rest = rest.trim_start_matches(' ').strip_prefix('"')?;
        }
        let mut take_last = |key: &str| {
            let (before, value) = rest.strip_suffix('"')?.rsplit_once(key)?;
            rest = before.trim_end_matches([' ', ',']);
            Some(value)
        };
        let control_type = take_last("control_type=\"");
        let (auto_id, class_name) = (take_last("auto_id=\""), take_last("class_name=\""));
        rest.is_empty().then_some(Self { class_name, auto_id, control_type })
    }
}

/// The number of bars, and what follows them.
fn split_bars(line: &str) -> (usize, &str) {
    let text = line.trim_start_matches([' ', '|', '\t', '\u{A0}', '\u{FEFF}']);
    let indent = line.split_at(line.len() - text.len()).0.trim_end();
    // A wider gap is the padding with which a console ran the line above into this one.
    (indent.rsplit("      ").next().unwrap_or_default().matches('|').count(), text)
}

fn is_heading(text: &str) -> bool {
    !text.starts_with('[') && !text.starts_with(CALL) && text.contains(TITLE_START)
}

fn is_whole_heading(text: &str) -> bool {
    is_heading(text) && split_heading(text).is_some()
}

fn is_whole_list(names: &str) -> bool {
    ["']", "\"]", "[]"].iter().any(|end| names.trim_end().ends_with(end))
}

fn is_whole_call(call: &str) -> bool {
    call.trim_end_matches([' ', '|']).ends_with("\")")
}

/// The friendly class, the title and the corners.
fn split_heading(heading: &str) -> Option<(&str, &str, [i32; 4])> {
    let (rest, corners) = rectangle_at_end(heading)?;
    let (class, title) = rest.trim_end().strip_suffix('\'')?.split_once(TITLE_START)?;
    Some((class, title, corners))
}

fn rectangle_at_end(heading: &str) -> Option<(&str, [i32; 4])> {
    let inner = heading.trim_end().strip_suffix(')')?;
    let before = inner.trim_end_matches(|c: char| c.is_ascii_digit() || "LTRB-, ".contains(c));
    Some((before.strip_suffix('(')?, scan::four_numbers(inner.split_at(before.len()).1)?))
}

/// A title prints a line break as `\n`, and a backslash as itself. The list of names is a Python
/// `repr`, which tells the two apart; where it does not hold the title, only the start is sure.
fn name<'t>(title: &'t str, names: &str, unescaped: &'t mut String) -> Fact<&'t str> {
    let Some(first) = [r"\n", r"\r"].iter().filter_map(|escape| title.find(escape)).min() else {
        return Fact::Known(title);
    };
    let names = names.replace(r"\'", "'");
    if names.contains(&title.replace('\\', r"\\")) {
        return Fact::Known(title);
    }
    *unescaped = title.replace(r"\r", "\r").replace(r"\n", "\n");
    let printed = unescaped
        .replace('\\', r"\\")
        .replace('\r', r"\r")
        .replace('\n', r"\n")
        .replace('\t', r"\t");
    match names.contains(&printed) {
        true => Fact::Known(unescaped),
        false => Fact::Shortened(title.split_at(first).0),
    }
}

fn friendly_type(class: &str) -> ControlType {
    match class {
        "Dialog" => ControlType::Window,
        "Static" => ControlType::Text,
        "GroupBox" => ControlType::Group,
        "ListBox" => ControlType::List,
        "ListView" => ControlType::DataGrid,
        "TreeView" => ControlType::Tree,
        "TabControl" => ControlType::Tab,
        "Toolbar" => ControlType::ToolBar,
        "ToolTips" => ControlType::ToolTip,
        "UpDown" => ControlType::Spinner,
        "Progress" => ControlType::ProgressBar,
        "Menu" => ControlType::MenuOrMenuBar,
        other => ControlType::from_name(other).unwrap_or(ControlType::Unrecorded),
    }
}

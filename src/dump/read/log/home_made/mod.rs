//! An outline of anyone's making: one element a line, indented or numbered.
//!
//! ```text
//! [Window] "Orders" id=OrderDesk
//!   type=Button id='btnSave' name='Save'
//! 1.2 Type: 50000 Name: "Save" AutomationId: "btnSave"
//! ```
//!
//! `records` picks the elements' lines, and `margin`, `scanner` and `line` split each. `layout`
//! compares them to see which entries are real, and `element` hands those to a walk. So an outline
//! is held whole.

mod element;
mod label;
mod layout;
mod line;
mod margin;
mod records;
mod scanner;

use crate::dump::read::format::{Format, Reading, first_line, several_captures};
use crate::dump::read::input::Input;
use crate::dump::read::prefix;
use crate::dump::read::walk::{Field, Walk};
use crate::files::Cause;
use element::{Backslash, Elements};
use layout::Layout;
use line::Line;
use margin::Depths;
use records::{Fault, NO_ELEMENT, Records};

pub(crate) use line::is_type;

pub(crate) const FORMAT: Format = Format { starts, read };

const NO_OUTLINE: Cause = Cause::NoFormat("it mentions elements, but holds no outline of them");
const NO_PLACE: &str = "the indent or number of this line gives it no parent in the outline, so \
                        lines are missing or broken";
const STOPS_SHORT: &str = "this line lacks a property that the outline's other lines have, so it \
                           is broken, or part of an element's text";
/// A file with more other lines than this for each element is a log that mentions elements.
const MOST_OTHER_LINES: usize = 4;

/// A control type alone starts an outline only if another element follows it.
fn starts(text: &str) -> bool {
    let line = first_line(text);
    let Some(element) = Line::of_element(margin::split(line).1) else { return false };
    let rest = text.split_at(line.len()).1.trim_start_matches(['\r', '\n']);
    (element.entries.len() > 1 && element.has_label_or_quote()) || is_element(first_line(rest))
}

pub(crate) fn is_element(line: &str) -> bool {
    Line::of_element(margin::split(line).1).is_some()
}

/// Whether it is an element with an indent or a number, as those below the top are.
pub(crate) fn is_inner_element(line: &str) -> bool {
    margin::split(line).0.width > 0 && is_element(line)
}

/// The text from where an outline starts, if it does so on the first line, after any prefix.
pub(crate) fn after_prefix(text: &str) -> Option<&str> {
    let rests = prefix::ends(first_line(text)).map(|end| text.split_at(end).1);
    rests.map(str::trim_start).find(|rest| starts(rest))
}

fn read(input: &mut Input) -> Result<Reading, Cause> {
    let mut file = Records::default();
    let mut line_number = input.place().line;
    while let Some(line) = input.peek_line()? {
        file.add_line(line, line_number)?;
        input.skip_line()?;
        line_number += 1;
    }
    file.below.has_cut |= input.ends_in_zeros();
    let capture_count = file.keep_last_capture();
    let other_count: usize = file.records.iter().map(|record| record.above.other_count).sum();
    if file.records.len() < 2 || other_count > MOST_OTHER_LINES * file.records.len() {
        return Ok(Reading::NoTree(NO_OUTLINE));
    }

    let mut margins = Vec::with_capacity(file.records.len());
    let mut lines = Vec::with_capacity(file.records.len());
    for record in &file.records {
        let (margin, content) = margin::split(&record.text);
        margins.push(margin);
        lines.push(Line::of_element(content).unwrap_or_default());
    }
    let depths = margin::depths(&margins);
    if !is_ui_outline(&lines, depths != Depths::Flat) {
        return Ok(Reading::NoTree(NO_OUTLINE));
    }
    let layout = Layout::of(&lines);
    let mut misplaced = None;
    if let Depths::Misplaced { index } = depths {
        misplaced = Some(Fault { line_number: file.records[index].line_number, cause: NO_PLACE });
    }
    let faults = [file.fault, first_misfit(&file, &lines, &layout), misplaced];
    if let Some(fault) = faults.into_iter().flatten().min_by_key(|fault| fault.line_number) {
        input.blame_line(fault.line_number);
        // Source code and reports quote bits of outlines, and are no damaged dumps for that.
        let is_aside = line_number > (MOST_OTHER_LINES + 1) * file.records.len();
        return Err(if is_aside {
            Cause::NoFormat(fault.cause)
        } else {
            Cause::Damaged(fault.cause)
        });
    }
    let is_last_line_cut =
        input.ends_mid_line() && lines.last().is_some_and(|last| layout.lacks_usual_entry(last));
    file.below.has_cut |= is_last_line_cut;
    let walk = match &depths {
        Depths::Nested(depths) => walk(&file, &lines, &layout, Some(depths))?,
        _ => walk(&file, &lines, &layout, None)?,
    };
    Ok(walk.finish()?.with_warning(several_captures(capture_count)))
}

/// The top element is often written in its own way, and the last line may be cut off.
fn first_misfit(file: &Records, lines: &[Line], layout: &Layout) -> Option<Fault> {
    for (index, (record, line)) in file.records.iter().zip(lines).enumerate() {
        if let Some(line_number) = record.above.first_other {
            return Some(Fault { line_number, cause: NO_ELEMENT });
        }
        let is_inner = index > 0 && index + 1 < lines.len();
        if line.entries.is_empty() || (is_inner && layout.stops_short(line)) {
            return Some(Fault { line_number: record.line_number, cause: STOPS_SHORT });
        }
    }
    None
}

/// Without `depths`, it is a flat list.
fn walk<'t>(
    file: &Records,
    lines: &[Line<'t>],
    layout: &Layout<'t>,
    depths: Option<&[usize]>,
) -> Result<Walk, Cause> {
    let backslash = Backslash::in_lines(lines);
    let mut elements = Elements { walk: Walk::default(), layout, backslash };
    let mut is_cut_off = file.below.has_cut;
    for (index, (record, line)) in file.records.iter().zip(lines).enumerate() {
        let walk = &mut elements.walk;
        if record.above.has_cut {
            cut_open_elements(walk, depths.is_none());
        }
        while walk.depth() > depths.map_or(0, |depths| depths[index]) {
            walk.close();
        }
        walk.open()?;
        let stops_short = line.open_quote.is_some() || layout.stops_short(line);
        is_cut_off |= stops_short && index > 0;
        elements.describe(line, stops_short || record.text.contains('\n'));
    }
    let mut walk = elements.walk;
    if is_cut_off {
        cut_open_elements(&mut walk, depths.is_none());
    }
    while walk.depth() > 0 {
        walk.close();
    }
    Ok(walk)
}

/// Words such as `type` and `name` turn up in all kinds of files, so most types must be standard
/// ones. A list that is not nested also needs labels, or it may be a test's log of its clicks.
fn is_ui_outline(lines: &[Line], is_nested: bool) -> bool {
    let mut typed_count = 0;
    // At the start of every line, `Text:` is a label.
    let mut has_more_than_text = false;
    let mut has_labels = false;
    for entry in lines.iter().flat_map(|line| &line.entries) {
        if entry.field.is_ui_specific() && !entry.label.is_empty() {
            return true;
        }
        let is_type = matches!(entry.field, Field::ControlType | Field::LooseType);
        typed_count += usize::from(is_type && line::is_type(entry.value.trim()));
        has_more_than_text |= is_type && entry.value != "Text";
        has_labels |= !entry.label.is_empty() && entry.field != Field::Unknown;
    }
    let is_mostly_typed = has_more_than_text && typed_count * 2 > lines.len();
    if is_nested {
        (is_mostly_typed && lines.iter().any(Line::has_label_or_quote))
            || lines.iter().all(Line::is_identified)
    } else {
        is_mostly_typed && has_labels
    }
}

fn cut_open_elements(walk: &mut Walk, is_flat: bool) {
    let mut owners = walk.builder.open_elements();
    if is_flat || owners.first().is_some_and(|&top| walk.builder.ordinal(top) > 0) {
        owners.push(walk.builder.added_root());
    }
    for owner in owners {
        walk.builder.cut_after(owner);
    }
}

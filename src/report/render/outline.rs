//! Elements as lines of text, for `tree` and wherever one is named to a person.

use std::io::{self, Write};

use super::escape;
use crate::report::{ElementView, Outline, SelectorReport};

pub(crate) fn write(outline: &Outline, out: &mut dyn Write) -> io::Result<()> {
    for element in &outline.elements {
        let indent = 2 * element.path.matches('/').count();
        writeln!(out, "{:indent$}{}", "", escape::terminal(&describe(element)))?;
    }
    Ok(())
}

/// What `query` prints.
pub(crate) fn write_matches(selector: &SelectorReport, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}: {} found", selector.status, selector.match_count)?;
    for element in &selector.matches {
        writeln!(out, "{}", escape::terminal(&describe(element)))?;
    }
    Ok(())
}

/// As in `root/0/3 Button id=btnSave class=Button name_length=4`.
pub(crate) fn describe(element: &ElementView) -> String {
    let control_type = if element.control_type.is_empty() { "?" } else { &element.control_type };
    let mut line = format!("{} {control_type}", element.path);
    for (label, value) in [(" id=", &element.automation_id), (" class=", &element.class_name)] {
        if !value.as_str().is_empty() {
            line.extend([label, value.as_str()]);
        }
    }
    match element.name_length {
        0 if element.has_name => line.push_str(" has_name"),
        0 => {}
        length => line.push_str(&format!(" name_length={length}")),
    }
    line
}

//! Elements as rows of CSV, under a header whose names are in the table of aliases.

use csv::{ReaderBuilder, StringRecord};

use super::format::{Format, Reading, first_line};
use super::input::Input;
use super::log::home_made;
use super::walk::{Field, Walk};
use crate::dump::tree::Property;
use crate::files::Cause;

pub(super) const FORMAT: Format = Format { starts, read };

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
const UNEVEN_ROW: &str = "this row has more or fewer cells than the header, so it is cut off, or \
                          its text is not quoted";
const STRAY_QUOTE: &str =
    "a quote in this row is not closed, so the next rows may be part of its text";

struct Header {
    delimiter: u8,
    fields: Vec<Field>,
    /// Whether a space follows each delimiter.
    is_spaced: bool,
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        let mut delimiters = DELIMITERS.into_iter().filter(|byte| line.as_bytes().contains(byte));
        delimiters.find_map(|delimiter| Self::with_delimiter(line, delimiter))
    }

    fn with_delimiter(line: &str, delimiter: u8) -> Option<Self> {
        // Most lines of a file are no header, and a reader of CSV is slow to set up.
        let names = line.split(char::from(delimiter)).map(|name| name.trim_matches('"'));
        // Anything else before the first name is a log's prefix.
        if !names.clone().next()?.chars().all(|c| c.is_alphanumeric() || " _#.".contains(c)) {
            return None;
        }
        let fields: Vec<Field> = names.map(Field::named).collect();
        let has_type = fields.contains(&Field::ControlType) || fields.contains(&Field::LooseType);
        let has_identity = fields.iter().any(|field| {
            matches!(field, Field::Text(Property::Name | Property::ClassName) | Field::LooseName)
        });
        let has_id = fields.contains(&Field::Text(Property::AutomationId));
        if [has_type, has_identity, has_id].iter().filter(|&&has| has).count() < 2 {
            return None;
        }
        let names = rows(line, delimiter).next()?;
        let is_spaced = names.iter().skip(1).all(|name| name.starts_with(' '));
        Some(Self { delimiter, fields: names.iter().map(Field::named).collect(), is_spaced })
    }

    fn type_cell<'r>(&self, row: &'r StringRecord) -> Option<&'r str> {
        let column = self.fields.iter().position(|field| *field == Field::ControlType);
        let column = column.or(self.fields.iter().position(|field| *field == Field::LooseType));
        Some(row.get(column?)?.trim())
    }

    /// An identifier has no line breaks, and text has no lines that look like rows.
    fn has_swallowed_rows(&self, row: &StringRecord) -> bool {
        row.iter().zip(&self.fields).any(|(cell, field)| {
            let is_identifier = field.is_identifier() || *field == Field::ControlType;
            let delimiters = cell.bytes().filter(|&byte| byte == self.delimiter).count();
            cell.contains('\n') && (is_identifier || delimiters + 1 >= self.fields.len())
        })
    }
}

fn starts(text: &str) -> bool {
    Header::of(first_line(text)).is_some()
}

/// The text is in memory, and rows may be uneven, so no row can fail.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

fn read(input: &mut Input) -> Result<Reading, Cause> {
    let no_table = Reading::NoTree(Cause::NotADump("it is a table without UI elements"));
    let header_number = input.place().line;
    let header_line = input.peek_line()?.unwrap_or_default().to_owned();
    input.skip_line()?;
    let Some(header) = Header::of(&header_line) else { return Ok(no_table) };
    let mut text = String::new();
    // A second header starts the next capture.
    while let Some(line) = input.peek_line()?.filter(|line| *line != header_line) {
        text.extend([line, "\n"]);
        input.skip_line()?;
    }

    let mut walk = Walk::default();
    let mut fault = None;
    // Console lines may stand below the table, but not within it.
    let mut first_console_line = None;
    let has_standard_types = rows(&text, header.delimiter)
        .any(|row| header.type_cell(&row).is_some_and(home_made::is_type));
    for row in rows(&text, header.delimiter) {
        let start = row.position().map_or(0, |position| position.byte() as usize);
        if row.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        if header.has_swallowed_rows(&row) {
            fault.get_or_insert((start, STRAY_QUOTE));
        } else if row.len() == 1 {
            first_console_line.get_or_insert(start);
        } else if row.len() != header.fields.len() || first_console_line.is_some() {
            fault.get_or_insert((first_console_line.unwrap_or(start), UNEVEN_ROW));
        } else if has_standard_types && !header.type_cell(&row).is_none_or(home_made::is_type) {
            // A console line, or a later line of some text, that happens to have enough commas.
            add_unknown_row(&mut walk, &header, &row)?;
        } else {
            add_row(&mut walk, &header, &row)?;
        }
    }
    if !walk.is_ui_tree() && !header.fields.iter().any(|field| field.is_ui_specific()) {
        return Ok(no_table);
    }
    if let Some((start, cause)) = fault {
        let (before, row) = text.split_at(start);
        let blank_lines = row.len() - row.trim_start_matches('\n').len();
        let line_number = header_number + 1 + before.matches('\n').count() + blank_lines;
        input.blame_line(line_number);
        // A sentence far down a file may list the same words as a header.
        let is_aside = walk.builder.elements().len() == 0 && header_number > 1;
        return Err(if is_aside { Cause::NoFormat(cause) } else { Cause::Damaged(cause) });
    }
    if walk.builder.elements().len() == 0 {
        if header_number > 1 {
            return Ok(no_table);
        }
        return Ok(Reading::NoTree(Cause::NoCapture("it is a table with a header and no rows")));
    }
    walk.is_cut_throughout =
        input.ends_in_zeros() || (first_console_line.is_some() && input.ends_mid_line());
    walk.finish()
}

/// Any of its cells may be text, so it keeps only its place in the tree.
fn add_unknown_row(walk: &mut Walk, header: &Header, row: &StringRecord) -> Result<(), Cause> {
    walk.open()?;
    for (cell, &field) in row.iter().zip(&header.fields) {
        match field {
            Field::Text(property) => walk.set_redacted(property, None),
            Field::LooseId => walk.set_redacted(Property::AutomationId, None),
            Field::LooseName => walk.set_redacted(Property::Name, None),
            Field::Flag(_) => walk.set(field, ""),
            _ if field.is_link() => walk.set(field, whole_number(cell.trim())),
            _ => {}
        }
    }
    walk.close();
    Ok(())
}

/// pandas writes 2 as `2.0` in a column that has gaps.
fn whole_number(cell: &str) -> &str {
    cell.strip_suffix(".0").unwrap_or(cell)
}

fn add_row(walk: &mut Walk, header: &Header, row: &StringRecord) -> Result<(), Cause> {
    walk.open()?;
    for (cell, &field) in row.iter().zip(&header.fields) {
        let cell = if header.is_spaced { cell.strip_prefix(' ').unwrap_or(cell) } else { cell };
        match field {
            // The file does not show whether a line break in text was LF or CRLF.
            Field::Text(property) if let Some((start, _)) = cell.split_once('\n') => {
                walk.set_shortened(property, start);
            }
            Field::Depth | Field::Index | Field::Parent | Field::ParentIndex => {
                walk.set(field, whole_number(cell));
            }
            _ => walk.set(field, cell),
        }
    }
    walk.close();
    Ok(())
}

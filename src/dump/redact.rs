//! Writes a tree as a native dump that holds no text: one element a line, defaults left out.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::read::{flag_label, property_label};
use crate::dump::tree::{
    Bounds, ControlType, Element, ElementId, Fact, Flag, Property, StoredAnswer, Tree,
};
use crate::privacy::{Gate, Symbol};

const IDENTIFIERS: [Property; 3] =
    [Property::AutomationId, Property::ClassName, Property::FrameworkId];
/// The properties that a redacted dump records. For a name or a handle, only whether there is one.
const KEPT: [Property; 5] = [
    Property::AutomationId,
    Property::ClassName,
    Property::FrameworkId,
    Property::Name,
    Property::Handle,
];
/// The first line of every redacted dump.
pub(crate) const REDACTED_START: &str = r#"{"format":"uia-dump","version":1,"coverage":{"#;
/// Deeper lines are indented no further, or the file would grow with the square of the depth.
const DEEPEST_INDENT: &str = "                                        ";
/// How much is gathered before it is written out.
const BLOCK: usize = 32 << 10;

/// Redacting the result again, with its own `answers`, gives the same bytes.
pub(crate) fn write_redacted(
    tree: &Tree,
    gate: &Gate,
    answers: &[StoredAnswer],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut flags = Flag::ALL.to_vec();
    flags.retain(|&flag| tree.elements().any(|element| element.flag(flag).is_some()));
    let mut writer = Writer {
        gate,
        text: String::with_capacity(2 * BLOCK),
        flags,
        identifiers: vec![String::new(); tree.identifiers().symbol_count()],
        marks: marks(tree, answers),
    };
    writer.header(tree, answers);
    // Where the subtree of each open element ends.
    let mut open: Vec<u32> = Vec::new();
    for element in tree.elements() {
        writer.new_line(open.len());
        writer.element(element);
        let subtree = element.subtree();
        if element.child_count() > 0 {
            writer.push(",\"children\":[");
            open.push(subtree.end);
        } else {
            writer.push("}");
            while open.pop_if(|end| *end == subtree.end).is_some() {
                writer.new_line(open.len());
                writer.push("]}");
            }
            writer.push(if open.is_empty() { "}\n" } else { "," });
        }
        if writer.text.len() >= BLOCK {
            out.write_all(writer.text.as_bytes())?;
            writer.text.clear();
        }
    }
    out.write_all(writer.text.as_bytes())
}

/// One element's answer to one stored text test.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    element: ElementId,
    /// `passed` or `undecided`.
    list: &'static str,
    key: u64,
}

/// In reverse, so that the next to be written can be popped.
fn marks(tree: &Tree, answers: &[StoredAnswer]) -> Vec<Mark> {
    let mut marks = Vec::new();
    for answer in answers {
        for (list, elements) in [("passed", &answer.passed), ("undecided", &answer.undecided)] {
            marks.extend(elements.iter().map(|&element| Mark { element, list, key: answer.key }));
        }
    }
    marks.retain(|mark| mark.element >= tree.root().id());
    marks.sort_unstable_by(|a, b| b.cmp(a));
    marks.dedup();
    marks
}

struct Writer<'g> {
    gate: &'g Gate,
    text: String,
    /// The flags that some element records.
    flags: Vec<Flag>,
    /// Each identifier as a JSON string, by its symbol. Empty until it is first written.
    identifiers: Vec<String>,
    marks: Vec<Mark>,
}

impl Writer<'_> {
    fn header(&mut self, tree: &Tree, answers: &[StoredAnswer]) {
        let coverage = tree.coverage();
        self.push(REDACTED_START);
        self.push("\n");
        let kept =
            KEPT.into_iter().filter(|&property| coverage.records(property)).map(property_label);
        let recorded: Vec<_> = kept.chain(self.flags.iter().copied().map(flag_label)).collect();
        self.push(" \"recorded\":");
        self.list(recorded);
        let redacted = Property::ALL.into_iter().filter(|&property| {
            !property.is_identifier()
                && (coverage.records(property) || coverage.is_redacted(property))
        });
        self.push(",\n \"redacted\":");
        self.list(redacted.map(property_label));
        for (key, is_set) in [
            ("control_view_only", coverage.is_control_view_only),
            ("flat", coverage.is_flat),
            ("names_are_titles", coverage.names_are_titles),
            ("page_source", coverage.is_page_source),
        ] {
            if is_set {
                self.push(&format!(",\n \"{key}\":true"));
            }
        }
        let keys: BTreeSet<u64> = answers.iter().map(|answer| answer.key).collect();
        if !keys.is_empty() {
            let lines: Vec<String> = keys.iter().map(|key| format!("\n  \"{key:016x}\"")).collect();
            self.push(&format!(",\n \"answers\":[{}\n ]", lines.join(",")));
        }
        self.push("\n},\"root\":");
    }

    fn element(&mut self, element: Element) {
        self.push("{\"control_type\":");
        match element.control_type() {
            ControlType::Other => self.identifier(element, Property::OtherControlType),
            ControlType::Added => self.push("\"\",\"added_root\":true"),
            known => self.quoted(known.name()),
        }
        for property in IDENTIFIERS {
            if has_value(element, property) {
                self.key(property_label(property));
                self.identifier(element, property);
            }
        }
        if element.has_name() {
            self.push(",\"has_name\":true,\"name_length\":");
            self.push(itoa::Buffer::new().format(element.name_length()));
        }
        if has_value(element, Property::Handle) {
            self.push(",\"has_handle\":true");
        }
        for index in 0..self.flags.len() {
            let flag = self.flags[index];
            if element.flag(flag) != Some(flag.usual()) {
                self.key(flag_label(flag));
                self.push(match element.flag(flag) {
                    Some(true) => "true",
                    Some(false) => "false",
                    None => "null",
                });
            }
        }
        self.bounds(element.coordinates());
        self.gaps(element);
        self.answers(element.id());
    }

    fn identifier(&mut self, element: Element, property: Property) {
        let Fact::Known(symbol) = element.symbol(property) else {
            return self.quoted(element.disclose(property, self.gate).as_str());
        };
        let json = &mut self.identifiers[symbol.index()];
        if json.is_empty() {
            *json = json_string(element.disclose(property, self.gate).as_str());
        }
        self.text.push_str(json);
    }

    fn bounds(&mut self, coordinates: [i32; 4]) {
        if coordinates == [Bounds::MISSING; 4] {
            return;
        }
        self.push(",\"bounds\":");
        for (mark, coordinate) in ['[', ',', ',', ','].into_iter().zip(coordinates) {
            self.text.push(mark);
            match coordinate {
                Bounds::MISSING => self.push("null"),
                Bounds::INFINITY => self.push("\"Infinity\""),
                Bounds::NEGATIVE_INFINITY => self.push("\"-Infinity\""),
                _ => self.push(itoa::Buffer::new().format(coordinate)),
            }
        }
        self.push("]");
    }

    /// What the capture lacks at this element, though it has it elsewhere.
    fn gaps(&mut self, element: Element) {
        let coverage = element.tree().coverage();
        let mut gaps = Vec::new();
        for property in KEPT {
            if coverage.records(property) && element.symbol(property) == Fact::Unrecorded {
                gaps.push(property_label(property));
            }
        }
        if !gaps.is_empty() {
            self.key("unrecorded");
            self.list(gaps);
        }
        let id = element.id().0;
        for cut in coverage.cuts_among(id..id + 1) {
            self.push(if cut.is_leading { ",\"cut_before\":true" } else { ",\"cut_after\":true" });
        }
    }

    fn answers(&mut self, id: ElementId) {
        for list in ["passed", "undecided"] {
            let mut keys = Vec::new();
            while let Some(mark) = self.marks.pop_if(|mark| mark.element == id && mark.list == list)
            {
                keys.push(format!("{:016x}", mark.key));
            }
            if !keys.is_empty() {
                self.key(list);
                self.list(keys.iter().map(String::as_str));
            }
        }
    }

    fn list<'w>(&mut self, words: impl IntoIterator<Item = &'w str>) {
        self.push("[");
        for (index, word) in words.into_iter().enumerate() {
            self.push(if index > 0 { "," } else { "" });
            self.quoted(word);
        }
        self.push("]");
    }

    fn new_line(&mut self, depth: usize) {
        self.text.push('\n');
        self.push(DEEPEST_INDENT.get(..depth).unwrap_or(DEEPEST_INDENT));
    }

    #[inline]
    fn key(&mut self, key: &str) {
        self.push(",\"");
        self.push(key);
        self.push("\":");
    }

    /// For our own words, which need no escapes.
    #[inline]
    fn quoted(&mut self, word: &str) {
        self.push("\"");
        self.push(word);
        self.push("\"");
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }
}

fn has_value(element: Element, property: Property) -> bool {
    !matches!(element.symbol(property), Fact::Known(Symbol::EMPTY) | Fact::Unrecorded)
}

/// People search redacted dumps for the keys `"name"` and `"value"`, so an id must not look like
/// either: `name` is written as `"n\u0061me"`, and a quote inside an id as `\u0022`.
fn json_string(identifier: &str) -> String {
    let is_key = ["name", "value"].iter().any(|key| key.eq_ignore_ascii_case(identifier));
    let mut json = String::from('"');
    for (index, c) in identifier.chars().enumerate() {
        if c == '\\' {
            json.push_str(r"\\");
        } else if c == '"' || c.is_ascii_control() || is_key && index == 1 {
            json.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            json.push(c);
        }
    }
    json + "\""
}

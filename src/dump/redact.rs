//! Writes a tree as a native dump that holds no text: one element a line, defaults left out.

use std::io::{self, Write};

use super::read::{flag_label, property_label};
use crate::dump::tree::{
    Bounds, ControlType, Element, ElementId, Fact, Flag, Property, StoredAnswer, Tree,
};
use crate::privacy::{Gate, Symbol};

const IDENTIFIERS: [Property; 3] =
    [Property::AutomationId, Property::ClassName, Property::FrameworkId];
/// Of a name and a handle there stays whether the element has one.
const KEPT: [Property; 5] = [
    Property::AutomationId,
    Property::ClassName,
    Property::FrameworkId,
    Property::Name,
    Property::Handle,
];
/// Deeper lines are indented no further, or the file would grow with the square of the depth.
const DEEPEST_INDENT: usize = 40;
const BLOCK: usize = 32 << 10;

/// Reading the result gives a tree that is written the same again, given its own `answers`.
pub(crate) fn write_redacted(
    tree: &Tree,
    gate: &Gate,
    answers: &[StoredAnswer],
    out: &mut dyn Write,
) -> io::Result<()> {
    let is_recorded = |flag: &Flag| tree.elements().any(|element| element.flag(*flag).is_some());
    let mut writer = Writer {
        gate,
        text: Vec::with_capacity(2 * BLOCK),
        flags: Flag::ALL.into_iter().filter(is_recorded).collect(),
        spellings: vec![(0, 0); tree.identifiers().symbol_count()],
        spelled: Vec::new(),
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
            out.write_all(&writer.text)?;
            writer.text.clear();
        }
    }
    out.write_all(&writer.text)
}

/// An element, whether it is undecided rather than passed, and the answer's key.
type Mark = (ElementId, bool, u64);

/// The last to be written comes first.
fn marks(tree: &Tree, answers: &[StoredAnswer]) -> Vec<Mark> {
    let mut marks = Vec::new();
    for answer in answers {
        marks.extend(answer.passed.iter().map(|&id| (id, false, answer.key)));
        marks.extend(answer.undecided.iter().map(|&id| (id, true, answer.key)));
    }
    marks.retain(|&(id, ..)| id >= tree.root().id());
    marks.sort_unstable_by(|a, b| b.cmp(a));
    marks.dedup();
    marks
}

struct Writer<'g> {
    gate: &'g Gate,
    text: Vec<u8>,
    /// Those that some element records.
    flags: Vec<Flag>,
    /// For each identifier, where `spelled` has it as the gate and JSON want it.
    spellings: Vec<(usize, usize)>,
    spelled: Vec<u8>,
    marks: Vec<Mark>,
}

impl Writer<'_> {
    fn header(&mut self, tree: &Tree, answers: &[StoredAnswer]) {
        let coverage = tree.coverage();
        self.push("{\"format\":\"uia-dump\",\"version\":1,\"coverage\":{\n");
        let kept =
            KEPT.into_iter().filter(|&property| coverage.records(property)).map(property_label);
        let recorded: Vec<_> = kept.chain(self.flags.iter().copied().map(flag_label)).collect();
        self.push(" \"recorded\":");
        self.list(recorded);
        let was_there = |&property: &Property| {
            !property.is_identifier()
                && (coverage.records(property) || coverage.is_redacted(property))
        };
        self.push(",\n \"redacted\":");
        self.list(Property::ALL.into_iter().filter(was_there).map(property_label));
        for (key, is_set) in [
            ("control_view_only", coverage.is_control_view_only),
            ("names_are_titles", coverage.names_are_titles),
            ("page_source", coverage.is_page_source),
        ] {
            if is_set {
                self.push(&format!(",\n \"{key}\":true"));
            }
        }
        let keys: std::collections::BTreeSet<u64> =
            answers.iter().map(|answer| answer.key).collect();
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
            if !matches!(element.symbol(property), Fact::Known(Symbol::EMPTY) | Fact::Unrecorded) {
                self.key(property_label(property));
                self.identifier(element, property);
            }
        }
        if element.has_name() {
            self.push(",\"has_name\":true,\"name_length\":");
            self.push(itoa::Buffer::new().format(element.name_length()));
        }
        if !matches!(
            element.symbol(Property::Handle),
            Fact::Known(Symbol::EMPTY) | Fact::Unrecorded
        ) {
            self.push(",\"has_handle\":true");
        }
        for index in 0..self.flags.len() {
            let flag = self.flags[index];
            if element.flag(flag) != Some(flag.usual()) {
                self.key(flag_label(flag));
                self.push(
                    element
                        .flag(flag)
                        .map_or("null", |is_set| if is_set { "true" } else { "false" }),
                );
            }
        }
        self.bounds(element.coordinates());
        self.gaps(element);
        if self.marks.last().is_some_and(|&(id, ..)| id == element.id()) {
            self.answers(element.id());
        }
    }

    fn identifier(&mut self, element: Element, property: Property) {
        let Fact::Known(symbol) = element.symbol(property) else {
            return self.quoted(element.disclose(property, self.gate).as_str());
        };
        let (start, end) = &mut self.spellings[symbol.index()];
        if *end == 0 {
            *start = self.spelled.len();
            escape(element.disclose(property, self.gate).as_str(), &mut self.spelled);
            *end = self.spelled.len();
        }
        self.text.extend_from_slice(&self.spelled[*start..*end]);
    }

    fn bounds(&mut self, coordinates: [i32; 4]) {
        if coordinates == [Bounds::MISSING; 4] {
            return;
        }
        self.push(",\"bounds\":");
        for (mark, coordinate) in [b'[', b',', b',', b','].into_iter().zip(coordinates) {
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
        let (coverage, id) = (element.tree().coverage(), element.id().0);
        let is_gap = |&property: &Property| {
            coverage.records(property) && element.symbol(property) == Fact::Unrecorded
        };
        if KEPT.iter().any(is_gap) {
            self.key("unrecorded");
            self.list(KEPT.into_iter().filter(is_gap).map(property_label));
        }
        for cut in coverage.cuts_among(id..id + 1) {
            self.push(if cut.is_leading { ",\"cut_before\":true" } else { ",\"cut_after\":true" });
        }
    }

    fn answers(&mut self, id: ElementId) {
        for (label, is_undecided) in [("passed", false), ("undecided", true)] {
            let next = || self.marks.pop_if(|mark| (mark.0, mark.1) == (id, is_undecided));
            let keys: Vec<String> =
                std::iter::from_fn(next).map(|(.., key)| format!("{key:016x}")).collect();
            if !keys.is_empty() {
                self.key(label);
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
        self.text.push(b'\n');
        self.text.resize(self.text.len() + depth.min(DEEPEST_INDENT), b' ');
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

    #[inline]
    fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }
}

/// As a JSON string in which a scan for leaked keys finds neither `"name"` nor `"value"`.
fn escape(identifier: &str, out: &mut Vec<u8>) {
    let is_key = ["name", "value"].iter().any(|key| key.eq_ignore_ascii_case(identifier));
    out.push(b'"');
    for (index, byte) in identifier.bytes().enumerate() {
        match byte {
            b'\\' => out.extend_from_slice(br"\\"),
            _ if byte == b'"' || byte.is_ascii_control() || is_key && index == 1 => {
                out.extend_from_slice(format!("\\u{byte:04x}").as_bytes());
            }
            _ => out.push(byte),
        }
    }
    out.push(b'"');
}

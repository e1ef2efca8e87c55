//! What the readers find in an app's source.

use std::collections::BTreeSet;

use crate::files::SourceLine;
use crate::privacy::{Disclosed, Gate, Identifier, Literal, RevealingWords, Text};

/// With fewer fixed letters and digits, as in `count + "s"`, a string would fit too many ids.
const FEWEST_FIXED_CHARACTERS: usize = 2;

#[derive(Default)]
pub(super) struct Contents {
    pub files: Vec<AppFile>,
    pub captions: Vec<Caption>,
    /// Text that a person reads, and that is not known to be a Name.
    pub other_text: Vec<String>,
    /// Strings that could reach an AutomationId by a way that is not followed.
    pub strings: Vec<String>,
    /// The members of enums, which only a computed id can take.
    pub enum_members: Vec<String>,
    /// Wildcard patterns of what the code could build, such as `row_*`.
    pub patterns: BTreeSet<String>,
    pub has_computed_ids: bool,
}

pub(super) struct Caption {
    pub text: String,
    pub line: SourceLine,
}

/// A file that gives controls their ids.
pub(crate) struct AppFile {
    /// As reports show it.
    pub name: String,
    /// Its path below the folder that `--app` names, which is the same in every checkout.
    pub below_root: String,
    /// In the order of the file.
    pub controls: Vec<Control>,
}

/// An element of the markup, or of a form, that has an id or a name.
pub(crate) struct Control {
    pub line: SourceLine,
    /// Its class, such as `Button`.
    pub class: Literal,
    pub id: OwnId,
    /// The names that would be its AutomationId, if it had no other.
    pub overridden: Vec<Literal>,
    /// What else tells it from its neighbours: its name, its resource key, its handler or command.
    pub marks: Vec<Literal>,
    /// In characters; 0 if the source gives it none.
    pub caption_length: usize,
    /// Printing its id would print a word of its caption.
    pub repeats_caption: bool,
    /// Its code-behind sets its id, and has a control of its own for that.
    pub(super) has_id_from_code: bool,
}

pub(crate) enum OwnId {
    Fixed(Literal),
    /// A binding, or an expression whose value is only known at run time.
    Computed,
    /// In MAUI, a name gives no id.
    Absent,
}

impl Contents {
    /// `parts` are the pieces of a string that code builds, with `None` for one that is not known.
    pub(super) fn add_built(&mut self, parts: &[Option<String>], is_an_id: bool) {
        let fixed: String = parts.iter().flatten().map(String::as_str).collect();
        let is_specific_enough =
            fixed.chars().filter(|c| c.is_alphanumeric()).count() >= FEWEST_FIXED_CHARACTERS;
        if parts.iter().all(Option::is_some) {
            self.strings.push(fixed);
        } else if is_specific_enough || (is_an_id && !fixed.is_empty()) {
            let pieces = parts.iter().map(|part| part.as_deref().unwrap_or("*"));
            self.patterns.insert(pieces.collect());
        }
    }

    /// Also notes what it could be a part of: `row_` is a prefix, and `row{0}` a template.
    pub(super) fn add_string(&mut self, string: &str) {
        if string.contains("{0") {
            self.add_built(&template_parts(string), false);
        } else if string.ends_with('_') {
            self.add_built(&[Some(string.to_owned()), None], false);
        } else if string.starts_with('_') {
            self.add_built(&[None, Some(string.to_owned())], false);
        }
        self.strings.push(string.to_owned());
    }

    /// The Name lacks the mark of an access key: `_Save` in XAML, and `&Save` in Windows Forms.
    pub(super) fn add_caption(&mut self, text: &str, line: &SourceLine) {
        self.captions.push(Caption { text: text.to_owned(), line: line.clone() });
        for mark in ['_', '&'] {
            if text.contains(mark) {
                self.captions
                    .push(Caption { text: text.replacen(mark, "", 1), line: line.clone() });
            }
        }
    }
}

/// The parts of a .NET format string, such as `row_{0}`.
pub(super) fn template_parts(template: &str) -> Vec<Option<String>> {
    let mut parts = Vec::new();
    let mut rest = template;
    while let Some((before, hole)) = rest.split_once('{') {
        parts.extend([Some(before.to_owned()), None]);
        rest = hole.split_once('}').unwrap_or_default().1;
    }
    parts.push(Some(rest.to_owned()));
    parts
}

fn repeats(word: Identifier, caption: &Text) -> bool {
    RevealingWords::of(word).in_own_text(caption).is_some()
}

pub(super) fn identifier(value: &str) -> Literal {
    Literal::new(value).into_identifier()
}

impl Control {
    pub(super) fn new(line: SourceLine, class: &str, id: OwnId) -> Self {
        Self {
            line,
            class: identifier(class),
            id,
            overridden: Vec::new(),
            marks: Vec::new(),
            caption_length: 0,
            repeats_caption: false,
            has_id_from_code: false,
        }
    }

    pub(super) fn note_caption(&mut self, caption: &str) {
        let caption = Text::new(caption);
        if self.caption_length == 0 {
            self.caption_length = caption.length();
        }
        self.repeats_caption |= self.fixed_id().is_some_and(|id| repeats(id, &caption));
        self.marks.retain(|mark| mark.identifier().is_some_and(|mark| !repeats(mark, &caption)));
    }

    /// Its fixed id, as it may be printed.
    pub(crate) fn disclose_id(&self, gate: &Gate) -> Option<Disclosed> {
        let id = self.fixed_id()?;
        let hidden = Disclosed::hidden(id.text().length());
        Some(if self.repeats_caption { hidden } else { gate.disclose(id) })
    }

    pub(crate) fn printable_id(&self) -> Option<Identifier<'_>> {
        if self.repeats_caption { None } else { self.fixed_id() }
    }

    pub(crate) fn fixed_id(&self) -> Option<Identifier<'_>> {
        if let OwnId::Fixed(id) = &self.id { id.identifier() } else { None }
    }
}

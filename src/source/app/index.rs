//! Answers what an app's source says of an id or a Name.

use std::path::PathBuf;

use foldhash::HashMap;
use wildmatch::WildMatch;

use super::contents::{AppFile, Contents, Control};
use super::toolkit;
use crate::files::{InputError, SourceLine};
use crate::privacy::{Identifier, Literal, Symbol, Text, TextStore};

#[derive(Default)]
pub(crate) struct App {
    /// Every file that was read.
    pub paths: Vec<PathBuf>,
    pub unparsed: Vec<Unparsed>,
    files: Vec<AppFile>,
    /// Every id, caption and string. The maps below know each by its symbol here.
    texts: TextStore,
    declared: HashMap<Symbol, Vec<Position>>,
    overridden: HashMap<Symbol, Vec<Position>>,
    captions: HashMap<Symbol, SourceLine>,
    /// Whether each could be an id, or only a computed one.
    strings: HashMap<Symbol, Reach>,
    patterns: Vec<WildMatch>,
    has_computed_ids: bool,
}

pub(crate) struct Unparsed {
    pub error: InputError,
    below_root: String,
    /// `None` if it could not even be read.
    text: Option<Literal>,
}

#[derive(Clone, Copy)]
struct Position {
    file: usize,
    control: usize,
}

#[derive(PartialEq)]
enum Reach {
    AnyId,
    ComputedId,
}

/// A control, in its file.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub file: &'a AppFile,
    pub index: usize,
}

/// What the source says of one id. No list is empty.
pub(crate) enum Lookup<'a> {
    Declared(Vec<Placed<'a>>),
    /// These controls have it as a name, and something else as their AutomationId.
    Overridden(Vec<Placed<'a>>),
    Unknown,
    Missing,
}

impl<'a> Placed<'a> {
    pub(crate) fn control(self) -> &'a Control {
        &self.file.controls[self.index]
    }
}

impl App {
    pub(super) fn of(contents: Contents) -> Self {
        let mut app = Self { has_computed_ids: contents.has_computed_ids, ..Self::default() };
        for (file, AppFile { controls, .. }) in contents.files.iter().enumerate() {
            for (control, found) in controls.iter().enumerate() {
                let position = Position { file, control };
                if let Some(id) = found.fixed_id() {
                    let symbol = app.texts.intern_text(&id.text());
                    app.declared.entry(symbol).or_default().push(position);
                }
                for name in &found.overridden {
                    let symbol = app.texts.intern_text(&name.text());
                    app.overridden.entry(symbol).or_default().push(position);
                }
            }
        }
        for caption in contents.captions {
            let symbol = app.texts.intern(&caption.text);
            app.captions.entry(symbol).or_insert(caption.line);
            app.strings.insert(symbol, Reach::ComputedId);
        }
        for member in &contents.enum_members {
            app.strings.insert(app.texts.intern(member), Reach::ComputedId);
        }
        for string in &contents.strings {
            app.strings.insert(app.texts.intern(string), Reach::AnyId);
        }
        app.patterns.extend(toolkit::supplied_ids().map(WildMatch::new));
        app.patterns.extend(contents.patterns.iter().map(|pattern| WildMatch::new(pattern)));
        app.files = contents.files;
        app
    }

    pub(super) fn add_unparsed(
        &mut self,
        error: InputError,
        below_root: String,
        text: Option<Literal>,
    ) {
        self.unparsed.push(Unparsed { error, below_root, text });
    }

    pub(crate) fn look_up(&self, id: Identifier) -> Lookup<'_> {
        let text = id.text();
        if let Some(controls) = self.controls_in(&self.declared, &text) {
            return Lookup::Declared(controls);
        }
        let reach = self.texts.find(&text).and_then(|symbol| self.strings.get(&symbol));
        // Win32 gives each control a number for its id.
        let could_be_an_id = id.is_number()
            || reach.is_some_and(|reach| *reach == Reach::AnyId || self.has_computed_ids)
            || self.could_come_from_elsewhere(&text);
        if could_be_an_id {
            return Lookup::Unknown;
        }
        self.controls_in(&self.overridden, &text).map_or(Lookup::Missing, Lookup::Overridden)
    }

    /// Where the markup or the default resources have this Name.
    pub(crate) fn caption(&self, name: &Text) -> Option<&SourceLine> {
        self.captions.get(&self.texts.find(name)?)
    }

    /// Whether it is a caption, or the code could give it to a control.
    pub(crate) fn could_have_name(&self, name: &Text) -> bool {
        let reach = self.texts.find(name).and_then(|symbol| self.strings.get(&symbol));
        reach.is_some() || self.could_come_from_elsewhere(name)
    }

    /// The file with this path below the app's folder, or else the only one with that file name.
    pub(crate) fn file(&self, below_root: &str) -> Option<&AppFile> {
        let wanted = file_name(below_root);
        let namesakes: Vec<&AppFile> =
            self.files.iter().filter(|file| file_name(&file.below_root) == wanted).collect();
        match namesakes.as_slice() {
            [only] => Some(only),
            several => several.iter().copied().find(|file| file.below_root == below_root),
        }
    }

    pub(crate) fn is_unparsed(&self, below_root: &str) -> bool {
        self.unparsed.iter().any(|file| file_name(&file.below_root) == file_name(below_root))
    }

    /// The declared ids that repeat no caption.
    pub(crate) fn printable_ids(&self) -> impl Iterator<Item = Identifier<'_>> {
        let controls = self.files.iter().flat_map(|file| &file.controls);
        controls.filter(|control| !control.repeats_caption).filter_map(Control::fixed_id)
    }

    fn could_come_from_elsewhere(&self, text: &Text) -> bool {
        self.patterns.iter().any(|pattern| text.fits(pattern))
            || self
                .unparsed
                .iter()
                .any(|file| file.text.as_ref().is_none_or(|whole| whole.text().contains(text)))
    }

    fn controls_in(
        &self,
        index: &HashMap<Symbol, Vec<Position>>,
        text: &Text,
    ) -> Option<Vec<Placed<'_>>> {
        let positions = index.get(&self.texts.find(text)?)?.iter();
        Some(positions.map(|at| Placed { file: &self.files[at.file], index: at.control }).collect())
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

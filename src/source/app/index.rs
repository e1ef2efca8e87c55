//! Answers what an app's source says of an id or a Name.

use std::path::PathBuf;

use foldhash::{HashMap, HashSet};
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
    strings: HashSet<Symbol>,
    /// What a computed id is often made from: captions, their words, and the members of enums.
    /// Empty if no id is computed.
    labels: HashSet<Symbol>,
    patterns: Vec<WildMatch>,
    supplied_ids: Vec<WildMatch>,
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
    /// The code has it as a string or could build it, or a file that was not parsed may have it.
    MayBeSet,
    /// A toolkit has such an id, or a computed one could come to it.
    MayBeSupplied,
    Missing,
}

impl<'a> Placed<'a> {
    pub(crate) fn control(self) -> &'a Control {
        &self.file.controls[self.index]
    }
}

impl App {
    pub(super) fn of(contents: Contents) -> Self {
        let mut app = Self::default();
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
        if contents.has_computed_ids {
            let captions = contents.captions.iter().map(|caption| caption.text.as_str());
            let words = captions.clone().flat_map(str::split_whitespace);
            let members = contents.enum_members.iter().map(String::as_str);
            for label in captions.chain(words).chain(members) {
                app.labels.insert(app.texts.intern(label));
            }
        }
        for caption in contents.captions {
            app.captions.entry(app.texts.intern(&caption.text)).or_insert(caption.line);
        }
        for string in &contents.strings {
            app.strings.insert(app.texts.intern(string));
        }
        app.supplied_ids.extend(toolkit::supplied_ids().map(WildMatch::new));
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
        if self.could_be_set(&text) {
            return Lookup::MayBeSet;
        }
        // Win32 gives each control a number for its id.
        let may_be_supplied = id.is_number()
            || self.supplied_ids.iter().any(|pattern| text.fits(pattern))
            || self.texts.find(&text).is_some_and(|symbol| self.labels.contains(&symbol));
        if may_be_supplied {
            return Lookup::MayBeSupplied;
        }
        self.controls_in(&self.overridden, &text).map_or(Lookup::Missing, Lookup::Overridden)
    }

    /// Where the markup or the default resources have this Name.
    pub(crate) fn caption(&self, name: &Text) -> Option<&SourceLine> {
        self.captions.get(&self.texts.find(name)?)
    }

    /// Whether it is a caption, or the code could give it to a control.
    pub(crate) fn could_have_name(&self, name: &Text) -> bool {
        self.caption(name).is_some() || self.could_be_set(name)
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

    /// The declared ids and the marks that repeat no caption.
    pub(crate) fn printable_words(&self) -> Vec<Identifier<'_>> {
        let mut words = Vec::new();
        for control in self.files.iter().flat_map(|file| &file.controls) {
            words.extend(control.fixed_id().filter(|_| !control.repeats_caption));
            words.extend(control.marks.iter().filter_map(Literal::identifier));
        }
        words
    }

    fn could_be_set(&self, text: &Text) -> bool {
        self.texts.find(text).is_some_and(|symbol| self.strings.contains(&symbol))
            || self.patterns.iter().any(|pattern| text.fits(pattern))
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

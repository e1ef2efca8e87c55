//! Answers what an app's source says of an id or a Name.

use std::path::PathBuf;

use foldhash::{HashMap, HashSet};

use super::contents::{AppFile, Contents, Control};
use super::files::Unparsed;
use super::toolkit;
use crate::files::SourceLine;
use crate::privacy::{Identifier, Literal, RevealingWords, Symbol, Text, TextStore};
use crate::strings::pattern_set::PatternSet;

#[derive(Default)]
pub(crate) struct App {
    /// Every file that was read.
    pub paths: Vec<PathBuf>,
    pub unparsed: Vec<Unparsed>,
    files: Vec<AppFile>,
    /// Indexes into `files`, by the last part of their paths.
    by_file_name: HashMap<String, Vec<usize>>,
    /// Every id, caption and string. The maps below know each by its symbol here.
    texts: TextStore,
    declared: HashMap<Symbol, Position>,
    overridden: HashMap<Symbol, Position>,
    captions: HashMap<Symbol, SourceLine>,
    /// All the text that a person reads, whole and word by word.
    words: HashSet<Symbol>,
    strings: HashSet<Symbol>,
    /// What the code could build, and what toolkits supply.
    patterns: PatternSet,
    has_computed_ids: bool,
}

/// The first control with some id or name.
#[derive(Clone, Copy)]
struct Position {
    file: usize,
    control: usize,
    count: usize,
}

/// The first control with some id or name, in its file.
#[derive(Clone, Copy)]
pub(crate) struct Owner<'a> {
    pub file: &'a AppFile,
    pub index: usize,
    /// How many controls have it.
    pub count: usize,
}

/// What the source says of one id.
pub(crate) enum Lookup<'a> {
    Declared(Owner<'a>),
    /// A control has it as a name, and something else as its AutomationId.
    Overridden(Owner<'a>),
    /// The code has it as a string, or a file that was not parsed may have it.
    InCode,
    /// The code could build it, or a toolkit has such an id.
    FitsPattern,
    /// It is a caption or a word of one, and some control's id is computed. Or it is a part of a
    /// caption or an id, and the driver takes that.
    InCaption,
    Missing,
}

impl<'a> Owner<'a> {
    pub(crate) fn control(self) -> &'a Control {
        &self.file.controls[self.index]
    }
}

impl App {
    pub(super) fn of(contents: Contents) -> Self {
        let mut app = Self { has_computed_ids: contents.has_computed_ids, ..Self::default() };
        let captions = contents.captions.iter().map(|caption| &caption.text);
        for text in captions.chain(&contents.other_text) {
            app.words.insert(app.texts.intern(text));
            app.words.extend(text.split_whitespace().map(|word| app.texts.intern(word)));
        }
        for caption in contents.captions {
            app.captions.entry(app.texts.intern(&caption.text)).or_insert(caption.line);
        }
        app.strings.extend(contents.strings.iter().map(|string| app.texts.intern(string)));
        if app.has_computed_ids {
            app.strings.extend(contents.enum_members.iter().map(|name| app.texts.intern(name)));
        }
        for pattern in toolkit::supplied_ids() {
            app.patterns.add(pattern);
        }
        for pattern in &contents.patterns {
            app.patterns.add(pattern);
        }
        for file in contents.files {
            app.add_file(file);
        }
        app
    }

    fn add_file(&mut self, mut file: AppFile) {
        for (index, control) in file.controls.iter_mut().enumerate() {
            // Its caption may be set anywhere: in the code, in the resources, or on a child.
            control.repeats_caption |= control.fixed_id().is_some_and(|id| self.is_text(id));
            control.marks.retain(|mark| mark.identifier().is_some_and(|it| !self.is_text(it)));

            let position = Position { file: self.files.len(), control: index, count: 1 };
            if let Some(id) = control.fixed_id()
                && !control.has_id_from_code
            {
                add_owner(&mut self.declared, self.texts.intern_text(&id.text()), position);
            }
            for name in &control.overridden {
                add_owner(&mut self.overridden, self.texts.intern_text(&name.text()), position);
            }
        }
        let namesakes = self.by_file_name.entry(file_name(&file.below_root).to_owned());
        namesakes.or_default().push(self.files.len());
        self.files.push(file);
    }

    /// Whether it is a word that a person reads, and no common one such as `Close`.
    fn is_text(&self, word: Identifier) -> bool {
        self.holds(&self.words, &word.text()) && !RevealingWords::of(word).is_empty()
    }

    pub(crate) fn look_up(&self, id: Identifier) -> Lookup<'_> {
        let text = id.text();
        if let Some(owner) = self.owner_in(&self.declared, &text) {
            Lookup::Declared(owner)
        } else if self.is_in_code(&text) {
            Lookup::InCode
        } else if text.fits(&self.patterns) || id.is_number() {
            // Win32 gives each control a number for its id.
            Lookup::FitsPattern
        } else if let Some(owner) = self.owner_in(&self.overridden, &text) {
            Lookup::Overridden(owner)
        } else if self.has_computed_ids && self.holds(&self.words, &text) {
            Lookup::InCaption
        } else {
            Lookup::Missing
        }
    }

    /// Where the markup or the default resources have this Name.
    pub(crate) fn caption(&self, name: &Text) -> Option<&SourceLine> {
        self.captions.get(&self.texts.find(name)?)
    }

    pub(crate) fn line_of_id(&self, id: &Text) -> Option<&SourceLine> {
        Some(&self.owner_in(&self.declared, id)?.control().line)
    }

    /// Whether an id or a caption contains it, in any letter case.
    pub(crate) fn has_part(&self, part: &Text) -> bool {
        let mut symbols = self.declared.keys().chain(&self.words);
        symbols.any(|&symbol| self.texts.get(symbol).contains_in_any_case(part))
    }

    /// Whether it is a caption, or the code has it.
    pub(crate) fn could_have_name(&self, name: &Text) -> bool {
        self.caption(name).is_some() || self.is_in_code(name)
    }

    /// The files, in any folder, that are called as the one with this path.
    pub(crate) fn namesakes(&self, below_root: &str) -> impl Iterator<Item = &AppFile> {
        let indexes = self.by_file_name.get(file_name(below_root));
        indexes.into_iter().flatten().map(|&index| &self.files[index])
    }

    pub(crate) fn is_unparsed(&self, below_root: &str) -> bool {
        self.unparsed.iter().any(|file| file.below_root == below_root)
    }

    /// The declared ids and the marks that repeat no caption.
    pub(crate) fn printable_words(&self) -> Vec<Identifier<'_>> {
        let mut words = Vec::new();
        for control in self.files.iter().flat_map(|file| &file.controls) {
            words.extend(control.printable_id());
            words.extend(control.marks.iter().filter_map(Literal::identifier));
        }
        words
    }

    fn is_in_code(&self, text: &Text) -> bool {
        let mut unparsed = self.unparsed.iter().map(|file| file.text.as_ref());
        self.holds(&self.strings, text)
            || unparsed.any(|whole| whole.is_none_or(|whole| whole.text().contains(text)))
    }

    fn holds(&self, set: &HashSet<Symbol>, text: &Text) -> bool {
        self.texts.find(text).is_some_and(|symbol| set.contains(&symbol))
    }

    fn owner_in(&self, owners: &HashMap<Symbol, Position>, text: &Text) -> Option<Owner<'_>> {
        let Position { file, control, count } = *owners.get(&self.texts.find(text)?)?;
        Some(Owner { file: &self.files[file], index: control, count })
    }
}

fn add_owner(owners: &mut HashMap<Symbol, Position>, symbol: Symbol, position: Position) {
    owners.entry(symbol).and_modify(|first| first.count += 1).or_insert(position);
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

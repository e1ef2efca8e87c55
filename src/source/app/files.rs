//! Finds an app's files, and parses each by its kind.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use rayon::prelude::*;

use super::xml::{self, Element};
use super::{Request, resources};
use crate::files::{Cause, InputError, Place, display_path};
use crate::privacy::Literal;
use crate::source::language::Language;
use crate::source::sources::{self, Sources};
use crate::source::syntax::{File, Kind};

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Markup,
    Resources,
    CSharp,
    /// A language with no syntax tree here, of which only the strings are read.
    OtherCode,
}

#[derive(Default)]
pub(super) struct Files {
    pub markup: Vec<XmlFile>,
    pub resources: Vec<XmlFile>,
    pub csharp: Vec<File>,
    /// By C# file.
    pub csharp_places: Vec<FilePlace>,
    pub other_code: Vec<String>,
    pub unparsed: Vec<Unparsed>,
    pub paths: Vec<PathBuf>,
}

pub(super) struct XmlFile {
    pub place: FilePlace,
    pub root: Element,
}

#[derive(Clone)]
pub(super) struct FilePlace {
    pub name: String,
    pub below_root: String,
    pub is_among_tests: bool,
}

pub(crate) struct Unparsed {
    pub error: InputError,
    pub(super) below_root: String,
    /// `None` if it could not even be read.
    pub(super) text: Option<Literal>,
}

/// A file that is to be read.
struct Listed<'a> {
    place: FilePlace,
    path: &'a Path,
    kind: FileKind,
}

enum Parsed {
    Xml(Element),
    CSharp(Box<File>),
    Text(String),
}

/// C# with a syntax error gives both: the tree has what stands around the error.
#[derive(Default)]
struct Outcome {
    parsed: Option<Parsed>,
    unparsed: Option<Unparsed>,
}

impl FileKind {
    fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "xaml" | "axaml" => Self::Markup,
            "resw" | "resx" => Self::Resources,
            "cs" => Self::CSharp,
            "vb" | "fs" | "cpp" | "cxx" | "cc" | "h" | "hpp" => Self::OtherCode,
            _ => return None,
        })
    }
}

impl Files {
    pub(super) fn read(request: &Request) -> Result<Self, InputError> {
        let refusal = "not XAML, C#, or another file of a .NET or WinUI app";
        let sources =
            Sources::of_kinds(request.paths, request.catalog_path, FileKind::of, refusal)?;
        let listed = list(&sources, request);
        ensure_any_declares(&listed, request)?;
        let outcomes: Vec<Outcome> =
            listed.par_iter().map(|file| file.read(request.code_page)).collect();

        let mut files = Self::default();
        for (Listed { place, path, kind }, outcome) in listed.into_iter().zip(outcomes) {
            files.paths.push(path.to_owned());
            if !place.is_among_tests {
                files.unparsed.extend(outcome.unparsed);
            }
            match outcome.parsed {
                Some(Parsed::Xml(root)) if kind == FileKind::Markup => {
                    files.markup.push(XmlFile { place, root: root.without_design_time() });
                }
                Some(Parsed::Xml(root)) => files.resources.push(XmlFile { place, root }),
                Some(Parsed::CSharp(mut file)) => {
                    file.index = files.csharp.len();
                    files.csharp.push(*file);
                    files.csharp_places.push(place);
                }
                Some(Parsed::Text(text)) => files.other_code.push(text),
                None => {}
            }
        }
        for error in sources.unreadable {
            files.unparsed.push(Unparsed { below_root: error.file.clone(), error, text: None });
        }
        Ok(files)
    }
}

/// All but translations, build output and tests.
fn list<'a>(sources: &'a Sources<FileKind>, request: &Request) -> Vec<Listed<'a>> {
    // A folder that holds the whole app says nothing of which files are tests.
    let mut test_roots: Vec<PathBuf> =
        request.test_paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
    test_roots.retain(|tests| !sources.roots.iter().any(|root| root.starts_with(tests)));

    let translations = resources::translations(sources.files.keys());
    let mut listed = Vec::new();
    for (name, (path, kind)) in &sources.files {
        let below_root = below_root(path, &sources.roots);
        let is_build_output = below_root.split('/').any(|folder| folder == "bin");
        if is_build_output || translations.contains(name.as_str()) {
            continue;
        }
        let is_among_tests = test_roots.iter().any(|root| path.starts_with(root))
            || below_root.rsplit('/').skip(1).any(is_test_folder);
        // The app may take a constant from a C# file that it shares with its tests.
        if is_among_tests && *kind != FileKind::CSharp {
            continue;
        }
        let below_root = with_root_name(below_root, path, &sources.roots);
        let place = FilePlace { name: name.clone(), below_root, is_among_tests };
        listed.push(Listed { place, path, kind: *kind });
    }
    listed
}

fn below_root(path: &Path, roots: &[PathBuf]) -> String {
    let below = roots.iter().find_map(|root| path.strip_prefix(root).ok());
    match below {
        Some(below) if !below.as_os_str().is_empty() => display_path(below),
        _ => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

/// Several folders can each have a `MainWindow.xaml`.
fn with_root_name(below_root: String, path: &Path, roots: &[PathBuf]) -> String {
    let root = roots.iter().find(|root| path != *root && path.starts_with(root));
    match root.and_then(|root| root.file_name()) {
        Some(name) if roots.len() > 1 => format!("{}/{below_root}", name.display()),
        _ => below_root,
    }
}

/// `tests`, `Shop.UITests` or `ui-tests`. An app may well have a feature called `SpeedTest`.
fn is_test_folder(name: &str) -> bool {
    let last_word = name.rsplit(['.', '-', '_']).next().unwrap_or(name).to_ascii_lowercase();
    name.ends_with("Tests") || matches!(last_word.as_str(), "test" | "tests" | "uitest" | "uitests")
}

/// Otherwise every id would be missing, and the cause a wrong path.
fn ensure_any_declares(listed: &[Listed], request: &Request) -> Result<(), InputError> {
    let could_declare = listed.iter().any(|file| {
        matches!(file.kind, FileKind::Markup | FileKind::CSharp)
            || file.path.extension().is_some_and(|extension| extension == "vb")
    });
    match request.paths.first() {
        Some(path) if !could_declare => {
            Err(InputError::whole_file(path, Cause::Damaged("it holds no XAML and no C#")))
        }
        _ => Ok(()),
    }
}

impl Listed<'_> {
    fn read(&self, code_page: Option<&'static Encoding>) -> Outcome {
        let text = match sources::read(self.path).and_then(|it| sources::decode(&it, code_page)) {
            Ok(text) => text,
            Err(cause) => return self.failure(cause, Place::default(), None),
        };
        match self.kind {
            FileKind::Markup | FileKind::Resources => match xml::parse(&text) {
                Ok(root) => Outcome { parsed: Some(Parsed::Xml(root)), unparsed: None },
                Err(fault) => {
                    let place = Place::of_offset(text.as_bytes(), fault.offset);
                    self.failure(fault.cause, place, Some(text))
                }
            },
            FileKind::CSharp => self.parse_csharp(text),
            FileKind::OtherCode => Outcome { parsed: Some(Parsed::Text(text)), unparsed: None },
        }
    }

    fn parse_csharp(&self, text: String) -> Outcome {
        let file = match File::parse(&self.place.name, Language::CSharp, &text) {
            Ok(file) => file,
            Err(limit) => return self.failure(limit.into(), Place::default(), Some(text)),
        };
        let mut outcome = Outcome::default();
        if let Some(error) = file.root().subtree().find(|node| node.is(Kind::Error)) {
            let place = Place { line: error.line(), column: 0 };
            outcome =
                self.failure(Cause::Damaged("C# that could not be parsed"), place, Some(text));
        }
        Outcome { parsed: Some(Parsed::CSharp(Box::new(file))), ..outcome }
    }

    fn failure(&self, cause: Cause, place: Place, text: Option<String>) -> Outcome {
        let error = InputError { file: self.place.name.clone(), place, cause };
        let unparsed = Unparsed {
            error,
            below_root: self.place.below_root.clone(),
            text: text.map(Literal::new),
        };
        Outcome { parsed: None, unparsed: Some(unparsed) }
    }
}

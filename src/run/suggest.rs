//! `suggest`: a stable selector for each element that has one.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use super::catalog_file::CatalogFile;
use super::dumps::{self, Dump};
use super::gate::{self, Sources};
use super::outputs::protect_inputs;
use super::settings::Settings;
use super::wording;
use crate::check::{Check, Screen};
use crate::dump::tree::Element;
use crate::files::Lock;
use crate::mend::suggest::{self, Readiness, Suggestion};
use crate::report::SuggestReport;
use crate::report::render::words::counted;
use crate::selector::catalog::Catalog;
use crate::selector::catalog::document::Syntax;
use crate::selector::dialect::{Dialect, Printer};
use crate::selector::eval::Search;

pub(crate) struct Request<'a> {
    pub dumps: &'a [PathBuf],
    /// The elements to write selectors for; if there are none, all interactive ones.
    pub paths: &'a [String],
    pub dialect: Dialect,
    /// The catalog to add them to.
    pub out: Option<&'a Path>,
}

pub(crate) struct Suggested {
    pub report: SuggestReport,
    /// What became of the catalog that `--out` names.
    pub note: Option<String>,
}

/// The catalog that `--out` names.
struct Destination {
    file: CatalogFile,
    catalog: Catalog,
    _lock: Lock,
}

pub(crate) fn run(request: &Request, settings: &Settings) -> anyhow::Result<Suggested> {
    let dumps = dumps::read_all(request.dumps, settings)?;
    let screens = dumps::screens(&dumps);
    let destination =
        request.out.map(|out| Destination::open(out, &dumps, settings)).transpose()?;
    let file = CatalogFile::find(settings)?;
    let in_use = file.read_unchecked()?;
    let app = file.app_for_gate(&in_use, settings)?;

    let mut catalogs = vec![&in_use];
    let mut taken_ids = Vec::new();
    if let Some(Destination { catalog, .. }) = &destination {
        catalogs.push(catalog);
        taken_ids.extend(catalog.selectors.iter().map(|selector| selector.id.clone()));
    }
    let sources = Sources {
        catalogs: &catalogs,
        screens: &screens,
        pairs: &[],
        questions: None,
        app: app.as_ref(),
    };
    let gate = gate::build(settings, &sources);
    let searches: Vec<Search> = dumps.iter().map(|dump| Search::from_root(&dump.tree)).collect();
    let suggestions = suggest::suggest(
        &searches,
        targets(request.paths, &screens)?.into_iter(),
        Printer::new(request.dialect),
        &gate,
        taken_ids.into_iter().collect(),
    );

    let note = destination.map(|out| out.add(&suggestions, &screens, request.dialect, settings));
    let report = wording::suggest_report(&suggestions, &screens, request.dialect, &gate);
    Ok(Suggested { report, note: note.transpose()? })
}

/// Each element with the index of its screen, in order.
fn targets<'t>(
    paths: &[String],
    screens: &[Screen<'t>],
) -> anyhow::Result<Vec<(usize, Element<'t>)>> {
    for path in paths {
        // What is no path could be a caption, so it is not quoted.
        let is_path = path
            .strip_prefix("root")
            .is_some_and(|rest| rest.chars().all(|c| c == '/' || c.is_ascii_digit()));
        ensure!(is_path, "--path takes a path such as root/0/3; `tree` lists them");
        let exists = screens.iter().any(|screen| screen.tree.at_path(path).is_some());
        ensure!(exists, "no element is at {path}; `tree` lists the paths");
    }
    let mut targets = Vec::new();
    for (index, Screen { tree, .. }) in screens.iter().enumerate() {
        let mut elements: Vec<Element> = if paths.is_empty() {
            tree.elements().filter(|&element| suggest::is_interactive(element)).collect()
        } else {
            paths.iter().filter_map(|path| tree.at_path(path)).collect()
        };
        elements.sort_by_key(|element| element.id());
        elements.dedup_by_key(|element| element.id());
        targets.extend(elements.into_iter().map(|element| (index, element)));
    }
    Ok(targets)
}

impl Destination {
    fn open(path: &Path, dumps: &[Dump], settings: &Settings) -> anyhow::Result<Self> {
        let inputs: Vec<PathBuf> = dumps.iter().map(|dump| dump.path.clone()).collect();
        protect_inputs(path, &inputs).context("write catalog")?;
        let lock = Lock::take(path).context("write catalog")?;
        let file = CatalogFile::read_or_start(path, settings.log)?.with_sources(settings)?;
        // A catalog with no selectors is not valid yet, and may already have rules for the gate.
        let document = Syntax::of(&file.source).parse(&file.source);
        let is_bare = document.is_ok_and(|top| top.get("selector").is_none());
        let catalog =
            if is_bare { file.read_unchecked()? } else { file.validate(&settings.variables)? };
        Ok(Self { file, catalog, _lock: lock })
    }

    /// Says what it did.
    fn add(
        self,
        suggestions: &[Suggestion],
        screens: &[Screen],
        dialect: Dialect,
        settings: &Settings,
    ) -> anyhow::Result<String> {
        let name = self.file.name();
        let questions = self.file.questions()?;
        let covered = suggest::covered(&Check::run(&self.catalog, screens, questions.as_ref()));
        let (edited, added) =
            suggest::extend(&self.file.source, suggestions, &covered, screens, dialect)
                .map_err(|cause| anyhow!("write catalog: {name}: {cause}"))?;
        if added > 0 {
            self.file.save(&edited, &settings.variables)?;
            Ok(format!("added {} to {name}", counted(added, "selector", "selectors")))
        } else if suggestions.iter().any(|one| one.readiness() != Readiness::C) {
            Ok(format!("nothing written to {name}: it already finds each element"))
        } else {
            Ok(format!("nothing written to {name}: no selector passes the gates"))
        }
    }
}

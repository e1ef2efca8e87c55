//! `accept`: records in the baseline folder how things stand.

mod entries;
mod screens;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use foldhash::HashMap;

use super::app_source;
use super::baseline_folder::{BaselineFolder, Contents, DEFAULT_FOLDER, LateAnswers};
use super::catalog_file::CatalogFile;
use super::dumps::{self, Dump, OnFailedCapture};
use super::gate::{self, Sources};
use super::provenance;
use super::redactor::Redactor;
use super::settings::Settings;
use crate::check::baseline::{CheckedScreens, EntryList, Recorder, Update};
use crate::check::{self, Check};
use crate::dump::screen::{Layout, State, Visibility, counterparts};
use crate::files::{Lock, display_path};
use crate::privacy::{Gate, QuestionList};
use crate::report::AcceptReport;
use crate::selector::catalog::Catalog;
use crate::source::app::App;
use entries::EntryWriter;
use screens::NewScreens;

pub(crate) struct Request {
    pub dumps: Vec<PathBuf>,
    pub baseline: Option<PathBuf>,
    pub is_partial: bool,
}

pub(crate) fn run(request: &Request, settings: &Settings) -> anyhow::Result<AcceptReport> {
    let file = CatalogFile::find(settings)?;
    let catalog = file.validate(&settings.variables)?;
    let named = request.baseline.clone().or_else(|| file.baseline());
    let path = named.clone().unwrap_or(DEFAULT_FOLDER.into());
    ensure!(
        !request.dumps.is_empty() || file.has_app() || BaselineFolder::exists_at(&path),
        "missing -dump: the first `accept` needs the dumps of a run, or --app; see --help"
    );
    let dumps = read_dumps(request, settings)?;
    let app = file.read_app()?;
    let app = app.as_ref();
    let _folder_lock = Lock::take(&path).context("write baseline")?;
    let _list_lock = file.lock_questions()?;
    let folder = BaselineFolder::read_or_start(&path)?;

    ensure!(
        !file.is_sample()
            || EntryList::new(&folder.entries, &catalog, None).left(&catalog).is_empty(),
        "load catalog: there is none here, and {} is not the built-in sample's baseline; name yours with --catalog or --tests",
        display_path(&path)
    );

    // Once a baseline is private, a forgotten flag must not make it less so.
    let settings = &Settings { reveal: settings.reveal.max(folder.reveal), ..settings.clone() };
    let is_whole = !request.is_partial && !dumps.is_empty();
    let mut screens = dumps::screens(&dumps);
    if !is_whole {
        screens.extend(dumps::screens(&folder.screens));
    }
    let listed = file.questions()?;
    let sources = Sources {
        catalogs: &[&catalog],
        screens: &screens,
        pairs: &[],
        questions: listed.as_ref(),
        app,
    };
    let gate = gate::build(settings, &sources);
    let job = Job { file: &file, catalog: &catalog, dumps: &dumps, app, gate: &gate, is_whole };
    let report = job.accept(folder, listed)?;

    for warning in app.into_iter().flat_map(app_source::warnings) {
        settings.log.warning(warning);
    }
    if let Some(tests) = &file.tests {
        tests.list_what_was_left_out(settings.log);
    }
    if file.is_sample() {
        settings
            .log
            .warning("there is no catalog, so the built-in sample's selectors were accepted");
    } else if named.is_none() && report.is_first {
        settings.log.note(format_args!(
            "for checks to use it with no flag, add `baseline = \"{DEFAULT_FOLDER}\"` under [project] in the catalog"
        ));
    }
    Ok(report)
}

/// A whole run replaces the screens, so one capture that failed could cost its screen.
fn read_dumps(request: &Request, settings: &Settings) -> anyhow::Result<Vec<Dump>> {
    if request.dumps.is_empty() {
        return Ok(Vec::new());
    }
    let dumps = dumps::read_for_report(&request.dumps, OnFailedCapture::Warn, settings)?;
    let has_failure = dumps.has_failed_capture();
    let found = dumps::log_warnings(dumps, settings);
    ensure!(
        !has_failure || (request.is_partial && !found.is_empty()),
        "load dump: a capture failed, so nothing was accepted; remove it, or pass --partial"
    );
    Ok(found)
}

struct Job<'a> {
    file: &'a CatalogFile,
    catalog: &'a Catalog,
    dumps: &'a [Dump],
    app: Option<&'a App>,
    gate: &'a Gate,
    /// Whether the dumps show all that there is.
    is_whole: bool,
}

impl Job<'_> {
    fn accept(
        &self,
        mut folder: BaselineFolder,
        listed: Option<QuestionList>,
    ) -> anyhow::Result<AcceptReport> {
        let Self { file, catalog, app, gate, .. } = *self;
        let visibility = Visibility { gate, reveal: gate.reveal() };
        let as_written = file.read_unchecked()?;
        let questions = listed.clone().unwrap_or_default();
        let mut redactor = Redactor { gate, catalog, as_written: &as_written, questions };
        redactor.note_masked_literals()?;

        let run_screens = dumps::screens(self.dumps);
        let now =
            CheckedScreens::new(Check::run(catalog, &run_screens, listed.as_ref()), visibility);
        let samples = now.samples(&provenance::dump_hashes(&run_screens, gate)?);
        let late_answers = late_answers(&now, &samples, &folder, visibility, &mut redactor)?;
        late_answers.add_to(&mut folder.screens);

        let questions = redactor.questions.clone();
        let accepted = dumps::screens(&folder.screens);
        let comparer = folder.compare(now, &accepted, Some(&questions), visibility, !self.is_whole);
        let update = Update::new(&comparer, gate);
        let screens = NewScreens::make(&update, &samples, &folder, &mut redactor)?;

        let questions = redactor.questions.clone();
        let stored_screens = screens.all(&folder);
        let stored = Check::run(catalog, &stored_screens, Some(&questions)).without_screen_names();
        let recorder =
            Recorder { update: &update, stored: &stored, stored_by_group: &screens.by_group };
        let writer = EntryWriter { folder: &folder, comparer: &comparer, recorder, app, gate };
        let new_entries = writer.entries(&mut redactor.questions)?;

        let mut report = AcceptReport {
            folder: display_path(&folder.path),
            is_first: folder.files.is_empty(),
            has_late_answers: late_answers.is_about_any(&screens.kept_names(&folder)),
            screen_count: stored_screens.len(),
            screen_changes: screens.changes.clone(),
            ..writer.report(&new_entries)
        };
        // The list goes first: an answer whose test is not listed would be lost. It is written even
        // with no test, since two branches that each started it would conflict.
        if listed.as_ref().is_none_or(|listed| listed.len() < redactor.questions.len()) {
            file.save_questions(&redactor.questions)?;
        }
        let contents = Contents {
            reveal: gate.reveal(),
            kept_screens: &screens.kept,
            new_screens: &screens.files,
            late_answers,
            entries: writer.by_file(new_entries),
        };
        report.has_changed = folder.write(contents).context("write baseline")?;
        Ok(report)
    }
}

/// Has each accepted screen that the run shows again answer the text tests that it cannot yet.
fn late_answers(
    now: &CheckedScreens,
    samples: &HashMap<State, usize>,
    folder: &BaselineFolder,
    visibility: Visibility,
    redactor: &mut Redactor,
) -> anyhow::Result<LateAnswers> {
    let mut answers = LateAnswers::default();
    for screen in &folder.screens {
        let accepted = Layout::of(&screen.tree, visibility);
        let Some(&sample) = samples.get(&accepted.state()) else { continue };
        let raw = &now.layouts[sample];
        let redacted =
            check::Redacted { tree: &screen.tree, counterparts: &counterparts(raw, &accepted) };
        for answer in redactor.missing_answers(raw.tree, redacted)? {
            answers.note(screen, &answer);
        }
    }
    Ok(answers)
}

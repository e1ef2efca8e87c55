//! `import`: test code to a catalog.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use encoding_rs::Encoding;

use super::dumps::encoding_named;
use super::{Exit, console};
use crate::files::decode::{SavedAs, TextFile};
use crate::files::{display_path, limits, write_atomically};
use crate::report::render::escape;
use crate::selector::catalog::document::Syntax;
use crate::selector::catalog::edit::empty_catalog;
use crate::selector::catalog::{self, DEFAULT_FILE};
use crate::selector::dialect::{Dialect, Variables};
use crate::source::{self, ChangeKind, Outcome, Request, Settings, Wrapper, webdriver_named};

/// Write the locators of your test code to a catalog, or bring one up to date
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Folders or files of C#, Python, Java, JavaScript, TypeScript or Robot Framework
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,

    /// The catalog to write or update
    #[arg(long, alias = "catalog", value_name = "CATALOG", default_value = DEFAULT_FILE)]
    out: PathBuf,

    /// Write nothing, and exit 5 if a locator was added, changed or removed
    #[arg(long)]
    check: bool,

    /// A function of yours that searches, such as ClickById=accessibility-id or Type:2=name
    #[arg(long, value_name = "NAME=STRATEGY")]
    wrapper: Vec<Wrapper>,

    /// The server behind WebDriver calls: winappdriver, novawindows or flaui
    #[arg(long, value_parser = webdriver_named)]
    dialect: Option<Dialect>,

    /// The code page of sources that are not Unicode, such as gbk or windows-1252
    #[arg(long, value_name = "LABEL", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let name = display_path(&args.out);
    let (before, is_new) = read_catalog(&args.out)?;
    let outcome = source::import(Request {
        paths: &args.sources,
        catalog_path: &args.out,
        catalog: &before.text,
        flags: Settings { wrappers: args.wrapper.clone(), dialect: args.dialect },
        code_page: args.encoding,
    })?;
    list_what_was_left_out(&outcome);
    let is_stale = args.check && !outcome.changes.is_empty();
    ensure!(
        is_stale || outcome.selector_count > 0,
        "no locator found in {} source files; if yours go through a library of your own, name its functions with --wrapper",
        outcome.file_count
    );
    if !is_stale {
        ensure_valid(&outcome.catalog, &before.text, &name)?;
    }
    if !args.check && outcome.catalog != before.text {
        let bytes = before.saved_as.encode(&outcome.catalog);
        write_atomically(&args.out, |out| out.write_all(&bytes))
            .with_context(|| format!("write catalog: {name}"))?;
    }
    if !is_new {
        list_changes(&outcome);
    }
    let counts = counts(&outcome);
    if is_stale {
        console::error(&format!("{name} is out of date: {counts}; run import without --check"));
        return Ok(Exit::NeedsReview);
    }
    let state =
        if outcome.catalog == before.text || args.check { "is up to date" } else { "written" };
    console::print(|out| writeln!(out, "{} {state}: {counts}", escape::terminal(&name)))?;
    Ok(Exit::Success)
}

/// Also says whether there was none yet.
fn read_catalog(path: &Path) -> anyhow::Result<(TextFile, bool)> {
    let saved = path.exists().then(|| TextFile::read(path, limits::CATALOG_BYTES)).transpose()?;
    if let Some(saved) = saved.filter(|saved| !saved.text.trim().is_empty()) {
        return Ok((saved, false));
    }
    let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let text = empty_catalog(if is_json { Syntax::Json } else { Syntax::Toml }).to_owned();
    Ok((TextFile { text, saved_as: SavedAs::default() }, true))
}

fn ensure_valid(updated: &str, before: &str, name: &str) -> anyhow::Result<()> {
    // A variable may get its value only from the `--var` of a later run.
    let root = Syntax::of(before).parse(before).ok();
    let has_default =
        |name: &&str| root.as_ref().and_then(|root| root.get("variables")?.get(name)).is_some();
    let names = before.split("${").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let stand_ins: Variables = names
        .filter(|name| !has_default(name))
        .map(|name| (name.to_owned(), "1".to_owned()))
        .collect();
    let Err(faults) = catalog::validate(updated, &stand_ins) else { return Ok(()) };
    // Lines are those of the file as it stays.
    let old_faults = catalog::validate(before, &stand_ins).err().unwrap_or_default();
    for fault in faults {
        let old = old_faults.iter().find(|old| old.message == fault.message);
        let place = old.map(|old| format!(": line {}", old.line)).unwrap_or_default();
        console::error(&format!("{name}{place}: {}", fault.message));
    }
    bail!("{name} is not a valid catalog, and was left as it is")
}

fn list_what_was_left_out(outcome: &Outcome) {
    for error in &outcome.unreadable {
        console::warning(&format!("file not read: {error}"));
    }
    for (line, cause) in &outcome.skipped {
        console::warning(&format!("{line}: skipped: {cause}"));
    }
    for lines in outcome.foreign.chunk_by(|a, b| a.file == b.file) {
        let first = &lines[0];
        let count = lines.len();
        let lines = if count == 1 { "1 line".to_owned() } else { format!("{count} lines") };
        console::note(&format!("{first}: left out as web or mobile locators: {lines}"));
    }
    for file in &outcome.driver_copies {
        console::note(&format!("{file}: left out as a copy of a library"));
    }
}

fn list_changes(outcome: &Outcome) {
    for change in &outcome.changes {
        let what = match change.kind {
            ChangeKind::Added => "added",
            ChangeKind::Changed => "changed",
            ChangeKind::Removed => "removed",
            ChangeKind::Released => "removed from the code, and kept for the selectors within it",
        };
        console::note(&format!("{}: {what}: {}", change.source, change.id));
    }
}

fn counts(outcome: &Outcome) -> String {
    let count = |kind| outcome.changes.iter().filter(|change| change.kind == kind).count();
    format!(
        "files={} selectors={} added={} changed={} removed={} skipped={}",
        outcome.file_count,
        outcome.selector_count,
        count(ChangeKind::Added),
        count(ChangeKind::Changed),
        count(ChangeKind::Removed) + count(ChangeKind::Released),
        outcome.skipped.len()
    )
}

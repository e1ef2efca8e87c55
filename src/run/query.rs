//! `query`: one selector on one dump.

use std::path::Path;

use anyhow::{Context, anyhow};
use chrono::NaiveDate;

use super::catalog_file::CatalogFile;
use super::dumps;
use super::gate::{self, Sources};
use super::settings::Settings;
use super::wording::Reporter;
use crate::check::{Check, Judge};
use crate::report::{Report, SelectorReport};
use crate::selector::catalog::{Catalog, Selector};
use crate::selector::dialect::{self, Dialect, Source, Strategy};
use crate::selector::eval::Start;

pub(crate) struct Request<'a> {
    pub dump: &'a Path,
    pub query: &'a str,
    pub dialect: Dialect,
    pub using: Strategy,
    pub start: Start,
    pub max_matches: usize,
    pub today: NaiveDate,
}

pub(crate) fn run(request: &Request, settings: &Settings) -> anyhow::Result<SelectorReport> {
    let catalog = Catalog {
        selectors: vec![parse(request, settings)?],
        scopes_first: vec![0],
        ..Catalog::default()
    };
    // The user's catalog still says what may be printed, which warnings are wanted, and what a
    // redacted dump can answer.
    let users_file = CatalogFile::find(settings)?;
    let users = users_file.read_unchecked()?;
    let dump = dumps::read_one(request.dump, settings)?;
    let questions = users_file.questions()?;

    let screens = [dump.screen()];
    let app = users_file.app_for_gate(&users, settings)?;
    let sources = Sources {
        catalogs: &[&catalog, &users],
        screens: &screens,
        pairs: &[],
        questions: questions.as_ref(),
        app: app.as_ref(),
    };
    let gate = gate::build(settings, &sources);
    let check = Check::run(&catalog, &screens, questions.as_ref());
    let judge = Judge {
        check: &check,
        baseline: None,
        declared: None,
        rules: &users.warnings,
        today: request.today,
        is_partial: false,
    };
    let mut report = Report::default();
    Reporter { judge, gate: &gate, max_matches: request.max_matches, is_sample: false }
        .fill(&mut report);
    for warning in report.warnings {
        settings.log.warning(warning);
    }
    report.selectors.pop().context("the query has no report")
}

fn parse(request: &Request, settings: &Settings) -> anyhow::Result<Selector> {
    let Request { query, dialect, using, start, .. } = *request;
    let source = Source { query, dialect, using, is_scoped: false, variables: &settings.variables };
    let parsed = dialect::parse(&source).map_err(|fault| {
        let looks_like_a_call = query.ends_with(')') && !query.contains(['/', '@']);
        let is_default = dialect == Dialect::WINAPPDRIVER;
        let hint =
            if looks_like_a_call && is_default { "; for a call chain, pass --dialect" } else { "" };
        anyhow!("malformed {} query: {}{hint}", dialect.name, fault.describe(query))
    })?;
    Ok(Selector { dialect: Some(dialect), using, start, ..Selector::new("the query", parsed) })
}

//! One check, from its inputs to its report. `verify` runs it again from a report's provenance.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use chrono::{DateTime, Utc};
use rayon::prelude::*;

use super::catalogs::CatalogFile;
use super::dumps::{self, Dump, Dumps, ReadArgs};
use crate::check::{Baseline, Check};
use crate::files::{Cause, InputError, display_path};
use crate::privacy::Gate;
use crate::report::{Code, Failure, FailureCode, Input, Options, Picture, Report, Warning};
use crate::run::wording::{self, Assembly, Saved, provenance};
use crate::selector::catalog::{self, Catalog, WarningRules};
use crate::selector::dialect::Variables;

pub(crate) struct Job {
    pub dumps: Vec<PathBuf>,
    pub read: ReadArgs,
    pub catalog: CatalogFile,
    pub variables: Variables,
    pub rules: WarningRules,
    pub max_matches: usize,
    pub baseline: Option<PathBuf>,
    pub now: DateTime<Utc>,
    pub wants_picture: bool,
}

pub(crate) struct Finished {
    pub report: Report,
    pub picture: Picture,
    /// The files that no output may replace.
    pub inputs: Vec<PathBuf>,
}

impl Job {
    /// A dump without a root and an invalid catalog still give a report, with `ok: false`.
    pub(crate) fn run(&self) -> anyhow::Result<Finished> {
        let mut report = wording::blank_report(dumps::joined(&self.dumps), self.now);
        report.provenance.catalog.path = self.catalog.name();
        report.provenance.options = self.options();
        let named = self.dumps.iter().chain(&self.baseline).chain(&self.catalog.path).cloned();
        let mut inputs: Vec<PathBuf> = named.chain(self.catalog.questions_path()).collect();
        let mut picture = Picture::default();

        match self.read.read_all_quietly(&self.dumps) {
            Ok(dumps) => {
                inputs.extend(dumps.found.iter().map(|dump| dump.path.clone()));
                report.warnings = dumps.warnings().chain(self.unused_variables()).collect();
                match catalog::validate(&self.catalog.file.text, &self.variables) {
                    Ok(catalog) => picture = self.check(&catalog, &dumps, &mut report)?,
                    Err(faults) => report.error = Some(Failure::invalid_catalog(faults)),
                }
            }
            Err(error) => match error.downcast_ref() {
                Some(InputError { cause: cause @ Cause::NoRoot, file, .. }) => {
                    let (code, message) = (FailureCode::NoRoot, cause.to_string());
                    report.error = Some(Failure { code, message, faults: Vec::new() });
                    report
                        .warnings
                        .push(Warning::new(Code::NoRoot, format!("{file} holds no element")));
                    inputs.push(file.into());
                }
                _ => return Err(error),
            },
        }
        Ok(Finished { report, picture, inputs })
    }

    fn check(
        &self,
        catalog: &Catalog,
        dumps: &Dumps,
        report: &mut Report,
    ) -> anyhow::Result<Picture> {
        let saved =
            self.baseline.as_deref().map(Saved::read).transpose().context("load baseline")?;
        if let (Some(saved), Some(path)) = (&saved, &self.baseline) {
            let path = display_path(path);
            ensure!(
                saved.report.ok,
                "load baseline: {path}: it is the report of a run that failed"
            );
            report.provenance.baseline =
                Some(Input { path, sha256: provenance::report_hash(&saved.report)? });
        }
        let (screens, questions) = (dumps.screens(), self.catalog.questions()?);
        let dump_gate = dumps::screened(&Gate::new(catalog.policy(self.read.reveal)), &dumps.found);
        let check = Check::run(catalog, &screens, questions.as_ref());
        let baseline = saved.as_ref().map(|saved| Baseline::new(&saved.report, &check));
        let assembly = Assembly {
            check: &check,
            gate: &wording::report_gate(&dump_gate, catalog, &screens),
            baseline: baseline.as_ref(),
            rules: &self.rules,
            max_matches: self.max_matches,
            today: self.now.date_naive(),
        };
        assembly.fill(report);

        let hashed = |dump: &Dump| {
            provenance::dump_hash(&dump.tree, &dump_gate)
                .map(|sha256| Input { path: dump.name.clone(), sha256 })
        };
        report.provenance.dumps = match dumps.found.as_slice() {
            [only] => vec![hashed(only)?],
            several => several.par_iter().map(hashed).collect::<Result<_, _>>()?,
        };
        report.provenance.catalog.sha256 = provenance::catalog_hash(catalog, report)?;
        Ok(if self.wants_picture { assembly.picture(report) } else { Picture::default() })
    }

    fn unused_variables(&self) -> impl Iterator<Item = Warning> {
        let unused = self
            .variables
            .keys()
            .filter(|key| !self.catalog.file.text.contains(&format!("${{{key}}}")));
        unused.map(|key| {
            Warning::new(
                Code::UnusedVariable,
                format!("--var sets {key}, and the catalog has no ${{{key}}}"),
            )
        })
    }

    fn options(&self) -> Options {
        Options {
            dump_arguments: self.dumps.iter().map(|path| display_path(path)).collect(),
            reveal: self.read.reveal,
            encoding: self.read.encoding.map(|encoding| encoding.name().to_owned()),
            max_matches: self.max_matches,
            allow: self.rules.allow.clone(),
            deny: self.rules.deny.clone(),
            variables: self.variables.keys().cloned().collect(),
        }
    }
}

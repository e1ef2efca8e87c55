//! The report of a check, in the shape and key order of its JSON.
//!
//! Saved reports are read back as baselines, so a key may be added, with a default, and never
//! removed or changed. `docs/schemas/report.schema.json` describes the same shape.

use std::fmt;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{
    Code, Declaration, DeclarationState, Diagnosis, ElementView, ReportedId, ScreenList,
    ScreenReport, Standing, Status, Warning,
};
use crate::files::SourceLine;
use crate::privacy::Reveal;

pub(crate) const SCHEMA_VERSION: u32 = 1;
pub(crate) const READ_ONLY: &str = "read_only_locate";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub ok: bool,
    pub source_dump: String,
    pub catalog_size: usize,
    pub matched_count: usize,
    pub unmatched_count: usize,
    pub ambiguous_count: usize,
    pub generated_at_utc: String,
    pub selectors: Vec<SelectorReport>,
    /// About the whole run.
    pub warnings: Vec<Warning>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
    pub schema_version: u32,
    pub unexpected_count: usize,
    pub absent_count: usize,
    pub undecidable_count: usize,
    pub waived_count: usize,
    pub known_count: usize,
    pub tool_version: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
    pub provenance: Provenance,
    /// `None` if the run failed, and in a report of release 0.1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage>,
    /// The codes of those of its own warnings that fail a strict run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub denied: Vec<Code>,
}

/// How many selectors could be seen to break.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Coverage {
    /// A dump or an accepted screen has what they look for.
    pub guarded_by_dump: usize,
    /// Only the app's source has.
    pub guarded_by_source: usize,
    pub unguarded: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SelectorReport {
    pub selector_id: String,
    pub description: String,
    pub allowed_use: String,
    pub stability_score: u8,
    pub evidence: Evidence,
    pub matched: bool,
    pub match_count: usize,
    pub matches: Vec<ElementView>,
    pub warnings: Vec<Warning>,
    pub status: Status,
    pub possible_count: usize,
    /// Only in a report on several dumps: those that it was tried on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screens: Option<ScreenList>,
    pub standing: Standing,
    /// With its text masked.
    pub query: String,
    /// `required` for criteria.
    pub dialect: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub using: Option<String>,
    /// 0 if its query is only in the test code.
    pub catalog_line: usize,
    /// Where the test code has it, as `file:line`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<String>,
    /// Empty where the catalog gives the score.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stability_reasons: Vec<String>,
    /// The codes of those warnings that fail a strict run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub denied: Vec<Code>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waiver: Option<WaiverReport>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Diagnosis>,
    /// In a report on one dump, as [`ScreenReport::anchor_id`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor_id: Option<ReportedId>,
    /// It fails only in that no dump shows the screen where it would hold, as far as is known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub not_seen: bool,
    /// Only in a run with `--app`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub declaration: Option<Declaration>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Evidence {
    pub capture_id: String,
    pub uia_path: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct WaiverReport {
    pub reason: String,
    pub expires: String,
}

/// Why `ok` is false.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub code: FailureCode,
    pub message: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<CatalogFault>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum FailureCode {
    NoRoot,
    InvalidCatalog,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct CatalogFault {
    pub line: usize,
    pub message: String,
    /// Scripts compare such a message whole, so [`Failure::message`] gives it without its line.
    #[serde(skip)]
    has_fixed_wording: bool,
}

impl CatalogFault {
    pub(crate) fn new(line: usize, message: String) -> Self {
        Self { line, message, has_fixed_wording: false }
    }

    pub(crate) fn not_read_only(line: usize, selector_id: &str) -> Self {
        let message = format!("selector is not read-only: {selector_id}");
        Self { line, message, has_fixed_wording: true }
    }
}

impl fmt::Display for CatalogFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl Failure {
    pub(crate) fn invalid_catalog(faults: Vec<CatalogFault>) -> Self {
        let mut sentences = Vec::new();
        for fault in &faults {
            if fault.has_fixed_wording {
                sentences.push(fault.message.clone());
            } else {
                sentences.push(fault.to_string());
            }
        }
        Self { code: FailureCode::InvalidCatalog, message: sentences.join("; "), faults }
    }
}

/// What has changed since the baseline.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Comparison {
    /// Selector ids, as in `fixed`.
    pub newly_broken: Vec<String>,
    pub fixed: Vec<String>,
    /// The baseline's screens that have no dump now.
    pub missing_screens: Vec<String>,
    /// The selectors that held where no dump looks now. `None` in a report of release 0.1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub not_seen: Option<Vec<String>>,
    /// The baseline's selectors that the catalog no longer has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_catalog: Vec<String>,
    /// Against a baseline folder: the screens that the dumps show.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub screens: Vec<ScreenSummary>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScreenSummary {
    /// The accepted screen's name, or else `first_dump`.
    pub screen: String,
    pub accepted: bool,
    pub dump_count: usize,
    pub first_dump: String,
}

impl Comparison {
    pub(crate) fn not_seen(&self) -> &[String] {
        self.not_seen.as_deref().unwrap_or_default()
    }
}

/// A column in a table of selectors by screen.
pub(crate) struct Column<'a> {
    /// As [`ScreenReport::column`].
    pub name: &'a str,
    /// A dump that shows it.
    pub dump: &'a str,
}

/// What a replay needs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Provenance {
    /// Its path is empty for the built-in sample.
    pub catalog: Input,
    pub dumps: Vec<Input>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Input>,
    pub options: Options,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Input {
    pub path: String,
    /// Of the input's text-free form.
    pub sha256: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Options {
    pub dump_arguments: Vec<String>,
    /// What `--tests` named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<String>,
    /// What `--app` named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub app: Vec<String>,
    pub reveal: Reveal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    pub max_matches: usize,
    pub allow: Vec<Code>,
    pub deny: Vec<Code>,
    /// The keys that `--var` set, and never their values.
    pub variables: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

impl Report {
    /// Sets each count to what the selectors add up to.
    pub(crate) fn recount(&mut self) {
        self.catalog_size = self.selectors.len();
        self.matched_count = self.count(Status::Matched) + self.count(Status::Ambiguous);
        self.unmatched_count = self.count(Status::Unmatched);
        self.ambiguous_count = self.count(Status::Ambiguous);
        self.unexpected_count = self.count(Status::Unexpected);
        self.absent_count = self.count(Status::Absent);
        self.undecidable_count = self.count(Status::Undecidable);
        self.waived_count = self.count_standing(Standing::Waived);
        self.known_count = self.count_standing(Standing::Known);
    }

    fn count(&self, status: Status) -> usize {
        self.selectors.iter().filter(|selector| selector.status == status).count()
    }

    fn count_standing(&self, standing: Standing) -> usize {
        self.selectors.iter().filter(|selector| selector.standing == standing).count()
    }

    /// The worst of any selector, or of the run itself.
    pub(crate) fn standing(&self) -> Standing {
        let own = if self.denied.is_empty() { Standing::Passes } else { Standing::NeedsReview };
        self.selectors.iter().map(|selector| selector.standing).fold(own, Standing::max)
    }

    /// Its screens against a baseline folder, and else its dumps.
    pub(crate) fn columns(&self) -> Vec<Column<'_>> {
        let screens = self.baseline.iter().flat_map(|comparison| &comparison.screens);
        let mut columns: Vec<Column> =
            screens.map(|one| Column { name: &one.screen, dump: &one.first_dump }).collect();
        if columns.is_empty() {
            let dumps = self.provenance.dumps.iter();
            columns.extend(dumps.map(|dump| Column { name: &dump.path, dump: &dump.path }));
        }
        columns
    }

    pub(crate) fn catalog_name(&self) -> &str {
        match self.provenance.catalog.path.as_str() {
            "" if self.provenance.options.tests.is_empty() => "built-in sample",
            "" => "the test code",
            path => path,
        }
    }
}

/// What `query --json` prints.
#[derive(Serialize)]
pub(crate) struct QueryReport<'a> {
    status: Status,
    match_count: usize,
    matches: &'a [ElementView],
    possible_count: usize,
    warnings: &'a [Warning],
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnosis: Option<&'a Diagnosis>,
}

impl<'a> From<&'a SelectorReport> for QueryReport<'a> {
    fn from(selector: &'a SelectorReport) -> Self {
        Self {
            status: selector.status,
            match_count: selector.match_count,
            matches: &selector.matches,
            possible_count: selector.possible_count,
            warnings: &selector.warnings,
            diagnosis: selector.diagnosis.as_ref(),
        }
    }
}

impl SelectorReport {
    /// Its line in the catalog of this name, or else its first one in the test code.
    pub(crate) fn place(&self, catalog: &str) -> SourceLine {
        match self.sources.first() {
            Some(source) if self.catalog_line == 0 => SourceLine::parse(source),
            _ => SourceLine::new(catalog, self.catalog_line),
        }
    }

    /// Its status, or that on a screen where it no longer holds.
    pub(crate) fn worst_status(&self) -> Status {
        self.diagnosis.as_ref().map_or(self.status, |diagnosis| diagnosis.status)
    }

    /// Its worst status, in the words for people, or its state in the source if that decides.
    pub(crate) fn status_in_words(&self) -> &'static str {
        match self.source_fault().or(self.source_excuse()) {
            Some(declaration) => declaration.state.name(),
            None if self.not_seen => "not seen",
            None => self.worst_status().name(),
        }
    }

    /// The line of the app that declares it.
    pub(crate) fn declared_at(&self) -> Option<&str> {
        let declaration = self.declaration.as_ref()?;
        declaration.source.as_deref().filter(|_| declaration.state == DeclarationState::Declared)
    }

    /// What the app's source says, if it fails for that.
    pub(crate) fn source_fault(&self) -> Option<&Declaration> {
        self.declaration.as_ref().filter(|declaration| declaration.is_fault)
    }

    /// What the app's source says, if no screen shows the element and that is no failure.
    pub(crate) fn source_excuse(&self) -> Option<&Declaration> {
        self.declaration.as_ref().filter(|_| !self.status.holds() && self.diagnosis.is_none())
    }

    /// None in a report on one dump.
    pub(crate) fn screen_rows(&self) -> impl Iterator<Item = &ScreenReport> {
        self.screens.iter().flat_map(ScreenList::iter)
    }

    /// Its row in each of `columns`, where it was tried.
    pub(crate) fn cells(&self, columns: &[Column]) -> Vec<Option<&ScreenReport>> {
        let rows: HashMap<&str, _> = self.screen_rows().map(|row| (row.column(), row)).collect();
        columns.iter().map(|column| rows.get(column.name).copied()).collect()
    }

    pub(crate) fn warns_of(&self, code: Code) -> bool {
        self.warnings.iter().any(|warning| warning.code == code)
    }

    pub(crate) fn is_denied(&self, warning: &Warning) -> bool {
        self.denied.contains(&warning.code)
    }
}

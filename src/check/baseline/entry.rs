//! One line of a baseline folder's list: a selector that was accepted, and its status then.
//!
//! The list knows a selector by what it asks, so a new id or a moved line makes nothing new. On
//! which screens a selector held mostly comes from running it on the accepted
//! screens, so that a branch which adds a screen and one which adds a selector touch no line twice.

use std::collections::BTreeSet;
use std::io;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::check::declared::{History, Record};
use crate::privacy::{Gate, Literal, Question, QuestionList};
use crate::report::{Code, Status, Warning};
use crate::selector::catalog::{Catalog, Expect, Selector};
use crate::selector::dialect::Strategy;
use crate::selector::eval::Start;

/// In its stored shape, which `docs/schemas/baseline.schema.json` describes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub id: String,
    pub status: Status,
    /// The screens on whose dumps it does different things, as a test of a row's text does.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub varies_on: BTreeSet<String>,
    /// Those on which it holds, although they cannot show it, as with a variable's value.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub holds_on: BTreeSet<String>,
    /// With its text masked.
    query: String,
    /// The queries of its scope, of that one's scope, and so on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    within: Vec<String>,
    /// Its dialect, and whatever else decides its status.
    how: String,
    /// Where a query is masked: the key under which the list of text tests has it in full.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    /// What the app's source said of it, if that was read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub app: Option<Record>,
}

/// A folder's entries, matched with a catalog's selectors.
pub(crate) struct EntryList<'a> {
    entries: &'a [Entry],
    /// By selector: an index into `entries`.
    matched: Vec<Option<usize>>,
}

impl Entry {
    /// A masked query joins `questions`. The status is still to be set.
    pub(crate) fn of(
        catalog: &Catalog,
        selector: &Selector,
        gate: &Gate,
        questions: &mut QuestionList,
    ) -> io::Result<Self> {
        let mut entry = Self {
            id: selector.id.clone(),
            status: Status::default(),
            varies_on: BTreeSet::new(),
            holds_on: BTreeSet::new(),
            query: selector.query.wording.print(gate),
            within: catalog.scopes_of(selector).map(|one| one.query.wording.print(gate)).collect(),
            how: how(selector),
            key: None,
            app: None,
        };
        let asked = asked_by(catalog, selector);
        if entry.as_printed() != asked {
            entry.key = Some(format!("{:016x}", questions.key_or_add(asked)?));
        }
        Ok(entry)
    }

    /// Whether `status`, on the accepted screens, is worse than this entry can account for.
    pub(super) fn is_refuted_by(&self, status: Status) -> bool {
        if self.status.holds() {
            !status.holds() && status != Status::Undecidable && self.varies_on.is_empty()
        } else {
            status.finds_too_many() && !self.status.finds_too_many()
        }
    }

    pub(crate) fn is_masked(&self) -> bool {
        self.key.is_some()
    }

    fn as_printed(&self) -> Question {
        let queries = [&self.query].into_iter().chain(&self.within);
        let literals: Vec<Literal> = queries.map(|query| Literal::new(query.as_str())).collect();
        Question::new(&self.how, &literals)
    }

    /// `None` if the list of text tests has lost its key.
    fn asked(&self, questions: Option<&QuestionList>) -> Option<Question> {
        match &self.key {
            None => Some(self.as_printed()),
            Some(key) => questions?.question_of(u64::from_str_radix(key, 16).ok()?),
        }
    }
}

impl<'a> EntryList<'a> {
    pub(crate) fn new(
        entries: &'a [Entry],
        catalog: &Catalog,
        questions: Option<&QuestionList>,
    ) -> Self {
        let mut by_question: HashMap<Question, Vec<usize>> = HashMap::default();
        for (index, entry) in entries.iter().enumerate() {
            if let Some(question) = entry.asked(questions) {
                by_question.entry(question).or_default().push(index);
            }
        }
        let mut matched = Vec::new();
        for selector in &catalog.selectors {
            let alike =
                by_question.get(&asked_by(catalog, selector)).map_or(&[][..], Vec::as_slice);
            let namesake = alike.iter().find(|&&index| entries[index].id == selector.id);
            matched.push(namesake.or(alike.first()).copied());
        }
        Self { entries, matched }
    }

    pub(crate) fn of(&self, selector: usize) -> Option<&'a Entry> {
        Some(&self.entries[self.index_of(selector)?])
    }

    /// By selector.
    pub(crate) fn histories(&self) -> Vec<History> {
        let mut histories = Vec::new();
        for entry in (0..self.matched.len()).map(|selector| self.of(selector)) {
            histories.push(History {
                record: entry.and_then(|entry| entry.app.clone()),
                has_held: entry.is_some_and(|entry| entry.status == Status::Matched),
            });
        }
        histories
    }

    pub(crate) fn index_of(&self, selector: usize) -> Option<usize> {
        self.matched[selector]
    }

    /// For a check with no dump, of a folder with no screen.
    pub(crate) fn nothing_checked(&self, has_app: bool) -> Option<Warning> {
        let is_of_source = self.entries.iter().any(|entry| entry.app.is_some());
        let has_lost_screens = self.entries.iter().any(|entry| entry.status.holds());
        let message = if has_lost_screens || (!has_app && !is_of_source) {
            "the baseline has no screen, so nothing was checked; is screens/ committed?"
        } else if !has_app {
            "the baseline has no screen, and no --app names the source, so nothing was checked"
        } else {
            return None;
        };
        Some(Warning::new(Code::NothingChecked, message))
    }

    /// The ids of the entries that no selector has any more, by id or by what it asks.
    pub(crate) fn left(&self, catalog: &Catalog) -> Vec<String> {
        let ids: HashSet<&str> = catalog.selectors.iter().map(|one| one.id.as_str()).collect();
        let matched: HashSet<usize> = self.matched.iter().flatten().copied().collect();
        let mut left = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            if !matched.contains(&index) && !ids.contains(entry.id.as_str()) {
                left.push(entry.id.clone());
            }
        }
        left.sort();
        left.dedup();
        left
    }
}

fn asked_by(catalog: &Catalog, selector: &Selector) -> Question {
    let chain = [selector].into_iter().chain(catalog.scopes_of(selector));
    Question::new(&how(selector), chain.map(|one| one.query.wording.source()))
}

/// Baselines store these words, so they must not change.
fn how(selector: &Selector) -> String {
    let mut words = vec![selector.dialect_name().to_owned()];
    if selector.using != Strategy::XPath {
        words.push(selector.using.name().to_owned());
    }
    if selector.expect != Expect::Exactly(1) {
        words.push(format!("expect {}", selector.expect));
    }
    if selector.start == Start::Desktop {
        words.push("start desktop".into());
    }
    if selector.has_unknown_scope {
        words.push("scope unknown".into());
    }
    if selector.names_screens() {
        words.push("named screens".into());
    }
    words.join(", ")
}

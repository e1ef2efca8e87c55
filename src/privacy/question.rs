//! Text tests, and the list that ties each to the key under which a redacted dump answers it.
//!
//! A key is random, so a dump holds neither text nor a hash of any. The list holds the tests in
//! full and lies beside the catalog, whose literals it repeats.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Literal;

/// One test of one element, worded so that two tests are equal only if their answers must be.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Wording(String);

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Question(Wording);

impl Question {
    /// Made of literals alone, so no text of a dump can reach the list.
    pub(crate) fn new<'l>(kind: &str, literals: impl IntoIterator<Item = &'l Literal>) -> Self {
        let mut words = vec![kind.to_owned()];
        for literal in literals {
            words.push(serde_json::Value::from(literal.text().raw()).to_string());
        }
        Self(Wording(words.join(" ")))
    }
}

#[derive(Default)]
pub(crate) struct QuestionList {
    entries: Vec<Entry>,
    keys: HashMap<Wording, u64>,
}

#[derive(Serialize, Deserialize)]
struct Stored<Entries> {
    format: String,
    version: u32,
    tests: Entries,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    key: String,
    test: Wording,
    /// Ties the key to the test, so that a search and replace cannot give it another meaning.
    seal: String,
}

const FORMAT: &str = "uia-text-tests";

impl QuestionList {
    /// The error is the line at fault. An entry that was edited is left out.
    pub(crate) fn parse(json: &str) -> Result<Self, usize> {
        let stored: Stored<Vec<Entry>> = serde_json::from_str(json).map_err(|e| e.line())?;
        if stored.format != FORMAT || stored.version != 1 {
            return Err(1);
        }
        let mut list = Self::default();
        for entry in stored.tests {
            let key = u64::from_str_radix(&entry.key, 16).ok();
            if let Some(key) = key.filter(|&key| seal(key, &entry.test) == entry.seal) {
                list.add(key, entry.test);
            }
        }
        Ok(list)
    }

    /// For the file beside the catalog, and for nothing else.
    pub(crate) fn file_contents(&self) -> serde_json::Result<String> {
        let stored = Stored { format: FORMAT.into(), version: 1, tests: &self.entries };
        Ok(serde_json::to_string_pretty(&stored)? + "\n")
    }

    pub(crate) fn key_of(&self, question: &Question) -> Option<u64> {
        self.keys.get(&question.0).copied()
    }

    pub(crate) fn insert(&mut self, key: u64, question: Question) {
        self.add(key, question.0);
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    fn add(&mut self, key: u64, test: Wording) {
        self.keys.entry(test.clone()).or_insert(key);
        self.entries.push(Entry { key: format!("{key:016x}"), seal: seal(key, &test), test });
    }
}

fn seal(key: u64, test: &Wording) -> String {
    let digest = Sha256::new().chain_update(key.to_be_bytes()).chain_update(&test.0).finalize();
    hex::encode(&digest[..4])
}

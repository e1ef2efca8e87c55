//! Text tests, and the list that ties each to the key under which a redacted dump answers it.
//!
//! A key is random, so a dump holds neither text nor a hash of any. The list holds the tests in
//! full and lies beside the catalog, whose literals it repeats.

use std::collections::BTreeMap;
use std::io;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Literal;

const FORMAT: &str = "uia-text-tests";

/// git reports a conflict where two branches add lines at one place. So the file has many buckets,
/// with a blank line between each two, and a key's first bits say which its test is in.
const BUCKET_BITS: u32 = 7;
const WITHIN_BUCKET: u64 = u64::MAX >> BUCKET_BITS;

/// One test of one element, worded so that two tests are equal only if their answers must be.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct TestText(String);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Question(TestText);

impl Question {
    /// Made of literals alone, so no text of a dump can reach the list.
    pub(crate) fn new<'l>(kind: &str, literals: impl IntoIterator<Item = &'l Literal>) -> Self {
        let mut words = vec![kind.to_owned()];
        for literal in literals {
            words.push(serde_json::Value::from(literal.text().raw()).to_string());
        }
        Self(TestText(words.join(" ")))
    }

    /// No test, but a note that reports must go on masking this literal once the text is gone.
    pub(crate) fn masking(literal: &Literal) -> Self {
        Self::new("stays masked", [literal])
    }
}

#[derive(Clone, Default)]
pub(crate) struct QuestionList {
    tests: BTreeMap<u64, TestText>,
    /// A test has several keys once two branches have each added it.
    keys: HashMap<TestText, Vec<u64>>,
    /// The first bits of every key that this run adds, so that it takes only one bucket.
    bucket: Option<u64>,
    /// The key that heads the file.
    first: Option<String>,
}

#[derive(Deserialize)]
struct Stored {
    format: String,
    version: u32,
    tests: Vec<Entry>,
}

#[derive(Default, Serialize, Deserialize)]
struct Entry {
    key: String,
    test: TestText,
    /// Ties the key to the test, so that a search and replace cannot give it another meaning.
    seal: String,
}

impl QuestionList {
    /// The error is the line at fault. An entry that was edited is left out.
    pub(crate) fn parse(json: &str) -> Result<Self, usize> {
        let stored: Stored = serde_json::from_str(json).map_err(|e| e.line())?;
        if stored.format != FORMAT || stored.version != 1 {
            return Err(1);
        }
        let first = stored.tests.first().map(|entry| entry.key.clone());
        let mut list = Self { first, ..Self::default() };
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
        // Commas lead, so that adding a line changes no other. That takes a first entry that stays
        // first, and a list that starts with no test gets an empty one.
        let mut first = Entry::default();
        let mut buckets = vec![String::new(); 1 << BUCKET_BITS];
        for (&key, test) in &self.tests {
            let entry =
                Entry { key: format!("{key:016x}"), seal: seal(key, test), test: test.clone() };
            if self.first.as_ref() == Some(&entry.key) {
                first = entry;
            } else {
                let bucket = (key >> (u64::BITS - BUCKET_BITS)) as usize;
                buckets[bucket] += &format!(",{}\n", serde_json::to_string(&entry)?);
            }
        }
        Ok(format!(
            "{{\"format\": \"{FORMAT}\", \"version\": 1,\n\
             \"note\": \"Keep the blank lines: they let two branches add tests without a conflict.\",\n\
             \"tests\": [\n {}\n{}]}}\n",
            serde_json::to_string(&first)?,
            buckets.join("\n")
        ))
    }

    pub(crate) fn keys_of(&self, question: &Question) -> &[u64] {
        self.keys.get(&question.0).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn question_of(&self, key: u64) -> Option<Question> {
        self.tests.get(&key).cloned().map(Question)
    }

    pub(crate) fn key_or_add(&mut self, question: Question) -> io::Result<u64> {
        if let Some(&key) = self.keys_of(&question).first() {
            return Ok(key);
        }
        let random =
            getrandom::u64().map_err(|_| io::Error::other("the system gives no random numbers"))?;
        let key = *self.bucket.get_or_insert(random & !WITHIN_BUCKET) | (random & WITHIN_BUCKET);
        self.first.get_or_insert_with(|| format!("{key:016x}"));
        self.add(key, question.0);
        Ok(key)
    }

    pub(crate) fn len(&self) -> usize {
        self.tests.len()
    }

    fn add(&mut self, key: u64, test: TestText) {
        self.keys.entry(test.clone()).or_default().push(key);
        self.tests.insert(key, test);
    }
}

fn seal(key: u64, test: &TestText) -> String {
    let digest = Sha256::new().chain_update(key.to_be_bytes()).chain_update(&test.0).finalize();
    hex::encode(&digest[..4])
}

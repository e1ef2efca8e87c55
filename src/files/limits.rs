//! Every stated limit. `docs/limits.md` lists the same figures.

use std::fmt;

/// A bound on some input, with the words that name it in a refusal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Limit {
    pub what: &'static str,
    pub most: usize,
}

pub(crate) const DUMP_BYTES: Limit = Limit { what: "bytes in a dump", most: 4 << 30 };
pub(crate) const ELEMENTS: Limit = Limit { what: "elements in a dump", most: 10_000_000 };
pub(crate) const DEPTH: Limit = Limit { what: "levels in a dump", most: 10_000 };
pub(crate) const STORED_TEXT: Limit =
    Limit { what: "bytes of distinct values in a dump", most: 3 << 30 };
pub(crate) const DUMP_TOKEN: Limit =
    Limit { what: "bytes in one tag, string or line of a dump", most: 256 << 20 };
pub(crate) const ARCHIVE_BYTES: Limit = Limit { what: "bytes in an archive", most: 1 << 30 };
pub(crate) const UNPACKED_BYTES: Limit =
    Limit { what: "bytes unpacked from an archive", most: 2 << 30 };
pub(crate) const CATALOG_BYTES: Limit = Limit { what: "bytes in a catalog", most: 64 << 20 };
pub(crate) const SELECTORS: Limit = Limit { what: "selectors in a catalog", most: 1_500_000 };
pub(crate) const CATALOG_VALUES: Limit = Limit { what: "values in a catalog", most: 6_000_000 };
pub(crate) const TOML_TOKENS: Limit =
    Limit { what: "TOML tokens in one selector, or outside the selectors", most: 2_000_000 };
pub(crate) const QUERY_PARTS: Limit =
    Limit { what: "steps and tests in a catalog's queries", most: 5_000_000 };
pub(crate) const REPORT_BYTES: Limit = Limit { what: "bytes in a saved report", most: 1 << 30 };
pub(crate) const BASELINE_FILE_BYTES: Limit =
    Limit { what: "bytes in a file of a baseline folder", most: 1 << 30 };
pub(crate) const QUERY_BYTES: Limit = Limit { what: "bytes in a query", most: 64 << 10 };
pub(crate) const QUERY_NESTING: Limit = Limit { what: "levels of nesting in a query", most: 100 };
pub(crate) const REGEX_BYTES: Limit =
    Limit { what: "bytes in a regular expression", most: 4 << 10 };
pub(crate) const SOURCE_BYTES: Limit = Limit { what: "bytes in a source file", most: 8 << 20 };
pub(crate) const SOURCE_NESTING: Limit =
    Limit { what: "levels of nesting in a source file", most: 200 };

impl Limit {
    pub(crate) fn check(self, amount: usize) -> Result<(), Limit> {
        if amount > self.most { Err(self) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "over the limit of {} {}", self.most, self.what)
    }
}

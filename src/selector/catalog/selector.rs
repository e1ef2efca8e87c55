//! Reads one `[[selector]]` table.

use super::document::{Node, Value};
use super::fields::Table;
use super::model::{Expect, Selector, Waiver, WarningRules};
use crate::report::{Code, Evidence, READ_ONLY};
use crate::selector::dialect::{self, CRITERIA, Dialect, Source, Strategy, Variables};
use crate::selector::eval::Start;
use crate::selector::query::Query;

const KEYS: [&str; 18] = [
    "id",
    "description",
    "allowed_use",
    "stability_score",
    "evidence",
    "required",
    "query",
    "dialect",
    "using",
    "expect",
    "within",
    "start",
    "screens",
    "source",
    "scope",
    "allow",
    "deny",
    "waiver",
];
const NO_CRITERIA: &str =
    "no criteria; give `required` or `query`, or with --tests the id of a locator in the code";
const STARTS: [(&str, Start); 2] = [("root", Start::Root), ("desktop", Start::Desktop)];
const EXPECTATIONS: [(&str, Expect); 4] = [
    ("one", Expect::Exactly(1)),
    ("some", Expect::Some),
    ("optional", Expect::Optional),
    ("none", Expect::Exactly(0)),
];

pub(super) struct Defaults {
    /// `None` if the value is invalid. Queries that rely on it are then not parsed.
    dialect: Option<Dialect>,
    start: Start,
}

impl Defaults {
    pub(super) fn read(top: Table) -> Self {
        let table = top.table("defaults").map(|t| t.allow_only(&["dialect", "start", "within"]));
        let usual = Some(Dialect::WINAPPDRIVER);
        Self {
            dialect: table.map_or(usual, |table| dialect(table, usual)),
            start: table.and_then(|table| table.word("start", &STARTS)).unwrap_or_default(),
        }
    }
}

/// `None` only after a fault.
pub(super) fn read(
    table: Table,
    within: Option<usize>,
    defaults: &Defaults,
    variables: &Variables,
) -> Option<Selector> {
    table.allow_only(&KEYS);
    if table.get("allowed_use").is_some_and(|node| node.as_str() != Some(READ_ONLY)) {
        table.faults.add_not_read_only(table.offset_of("allowed_use"), table.owner);
    }
    let is_criteria = table.get("required").is_some();
    let dialect = dialect(table, defaults.dialect);
    let using = if table.get("using").is_some() {
        table.word("using", &Strategy::ALL)
    } else {
        Some(Strategy::XPath)
    };
    let start = table.word("start", &STARTS).unwrap_or(defaults.start);
    if table.get("screens").and_then(Node::items).is_some_and(<[Node]>::is_empty) {
        table.fault_at("screens", "`screens` names no screen; leave it out to try all");
    }
    Some(Selector {
        id: table.owner.to_owned(),
        description: table.string("description").unwrap_or_default().to_owned(),
        stability_score: table.read("stability_score", "a whole number from 0 to 100", |node| {
            whole_number(node).filter(|&score: &u8| score <= 100)
        }),
        evidence: evidence(table),
        dialect: if is_criteria { None } else { dialect },
        using: using.unwrap_or_default(),
        expect: expect(table).unwrap_or(Expect::Exactly(1)),
        start: if is_criteria { Start::Root } else { start },
        within,
        has_unknown_scope: table.word("scope", &[("unknown", ())]).is_some()
            && table.get("within").is_none(),
        screens: table.strings("screens", str::to_owned),
        sources: table.strings("source", str::to_owned),
        warnings: warning_rules(table),
        waiver: waiver(table),
        line: table.faults.line_of(table.offset_of(if is_criteria { "required" } else { "query" })),
        query: match (table.get("required"), table.get("query")) {
            (Some(_), None) => criteria(table, variables),
            (None, Some(_)) => {
                let query = table.string("query")?;
                let is_scoped = within.is_some();
                let source =
                    Source { query, dialect: dialect?, using: using?, is_scoped, variables };
                parse(table, &source)
            }
            (Some(_), Some(_)) => table.refuse("query", "give `required` or `query`, not both"),
            (None, None) => table.refuse("id", NO_CRITERIA),
        }?,
    })
}

fn dialect(table: Table, default: Option<Dialect>) -> Option<Dialect> {
    match table.get("dialect") {
        Some(_) => table.word("dialect", &Dialect::ALL.map(|dialect| (dialect.name, dialect))),
        None => default,
    }
}

fn parse(table: Table, source: &Source) -> Option<Query> {
    dialect::parse(source).map(Some).unwrap_or_else(|fault| {
        let message =
            format!("malformed {} query: {}", source.dialect.name, fault.describe(source.query));
        table.refuse("query", &message)
    })
}

fn criteria(table: Table, variables: &Variables) -> Option<Query> {
    if table.get("using").is_some() {
        table.fault_at("using", "`using` goes with `query`, and not with `required`");
    }
    let required = table.table("required")?.allow_only(&CRITERIA.map(|(key, _)| key));
    if CRITERIA.iter().all(|(key, _)| required.get(key).is_none()) {
        return table.refuse("required", "no criteria in `required`");
    }
    dialect::parse_criteria(|key| required.string(key), variables)
        .map(Some)
        .unwrap_or_else(|fault| table.refuse("required", &fault.to_string()))
}

fn expect(table: Table) -> Option<Expect> {
    let node = table.get("expect")?;
    let count = whole_number(node).or_else(|| node.as_str()?.parse().ok());
    match (count, node.as_str()) {
        (Some(count), _) => Some(Expect::Exactly(count)),
        (_, Some(word)) => table.choose("expect", word, &EXPECTATIONS),
        _ => table.refuse("expect", "`expect` must be one, some, optional, none or a count"),
    }
}

fn evidence(table: Table) -> Evidence {
    let Some(evidence) = table.table("evidence") else { return Evidence::default() };
    evidence.allow_only(&["capture_id", "uia_path"]);
    Evidence {
        capture_id: evidence.string("capture_id").unwrap_or_default().to_owned(),
        uia_path: evidence.string("uia_path").unwrap_or_default().to_owned(),
    }
}

fn waiver(table: Table) -> Option<Waiver> {
    let waiver = table.table("waiver")?.allow_only(&["reason", "expires"]);
    let reason = waiver.string("reason").filter(|reason| !reason.trim().is_empty());
    if reason.is_none() || waiver.get("expires").is_none() {
        table.fault_at("waiver", "a waiver needs a `reason` and the date on which it `expires`");
    }
    let expires =
        waiver.read("expires", "a date such as 2027-03-31", |node| node.as_str()?.parse().ok());
    Some(Waiver { reason: reason?.to_owned(), expires: expires? })
}

pub(super) fn warning_rules(table: Table) -> WarningRules {
    WarningRules { allow: codes(table, "allow"), deny: codes(table, "deny") }
}

fn codes(table: Table, key: &str) -> Vec<Code> {
    let codes = table.strings(key, |word| word).into_iter().filter_map(|word| {
        let known: Vec<_> = Code::all().map(|code| (code.name(), code)).collect();
        table.choose(key, word, &known)
    });
    codes.collect()
}

fn whole_number<T: TryFrom<i64>>(node: &Node) -> Option<T> {
    if let Value::Integer(integer) = node.value { integer.try_into().ok() } else { None }
}

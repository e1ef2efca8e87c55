//! The catalog's `[import]` table. Flags are saved there, so that `--check` reads the code alike.

use std::sync::LazyLock;

use super::forms::Wrapper;
use crate::selector::catalog::document::Node;
use crate::selector::catalog::edit::{Edits, Item};
use crate::selector::dialect::Dialect;

#[derive(Default)]
pub(crate) struct Settings {
    pub wrappers: Vec<Wrapper>,
    /// The server that answers WebDriver's calls.
    pub dialect: Option<Dialect>,
}

static NOT_A_SERVER: LazyLock<String> = LazyLock::new(|| {
    let servers = Dialect::ALL.iter().filter(|dialect| dialect.is_webdriver);
    let mut names: Vec<&str> = servers.map(|dialect| dialect.name).collect();
    let last = names.pop().unwrap_or_default();
    format!("a WebDriver server is {} or {last}", names.join(", "))
});

pub(crate) fn webdriver_named(name: &str) -> Result<Dialect, &'static str> {
    match Dialect::named(name) {
        Some(dialect) if dialect.is_webdriver => Ok(dialect),
        _ => Err(&NOT_A_SERVER),
    }
}

/// What is wrong at one byte of the catalog.
pub(super) struct Fault {
    pub offset: usize,
    pub cause: &'static str,
}

impl Settings {
    pub(super) fn read(catalog: &Node) -> Result<Self, Fault> {
        let mut settings = Self::default();
        let Some(table) = catalog.get("import") else { return Ok(settings) };
        let not_a_table = Fault { offset: table.span.start, cause: "`import` must be a table" };
        for entry in table.entries().ok_or(not_a_table)? {
            let offset = entry.offset;
            match (entry.key.as_str(), entry.node.items()) {
                ("dialect", _) => {
                    let dialect = webdriver_named(entry.node.as_str().unwrap_or_default());
                    settings.dialect = Some(dialect.map_err(|cause| Fault { offset, cause })?);
                }
                ("wrappers", Some(items)) => {
                    settings.wrappers = items.iter().map(read_wrapper).collect::<Result<_, _>>()?;
                }
                _ => {
                    let cause = "[import] takes only `dialect` and a list of `wrappers`";
                    return Err(Fault { offset, cause });
                }
            }
        }
        Ok(settings)
    }

    /// Lets the flags override what is saved, and saves them.
    pub(super) fn with(mut self, flags: Self, edits: &mut Edits) -> Self {
        if let Some(dialect) = flags.dialect.filter(|dialect| self.dialect != Some(*dialect)) {
            self.dialect = Some(dialect);
            edits.set_top(&["import", "dialect"], dialect.name);
        }
        let saved = self.declarations();
        for wrapper in flags.wrappers {
            match self.wrappers.iter_mut().find(|saved| saved.overlaps(&wrapper)) {
                Some(saved) => *saved = wrapper,
                None => self.wrappers.push(wrapper),
            }
        }
        if self.declarations() != saved {
            edits.set_top(&["import", "wrappers"], self.declarations());
        }
        self
    }

    fn declarations(&self) -> Item {
        Item::List(
            self.wrappers.iter().map(|wrapper| wrapper.declaration.as_str().into()).collect(),
        )
    }
}

fn read_wrapper(item: &Node) -> Result<Wrapper, Fault> {
    let declaration = item.as_str().unwrap_or_default();
    declaration.parse().map_err(|cause| Fault { offset: item.span.start, cause })
}

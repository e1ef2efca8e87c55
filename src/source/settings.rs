//! The catalog's `[import]` table. Flags are saved there, so that `--check` reads the code alike.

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

pub(crate) fn webdriver_named(name: &str) -> Result<Dialect, &'static str> {
    let dialect =
        Dialect::named(name).filter(|_| matches!(name, "winappdriver" | "novawindows" | "flaui"));
    dialect.ok_or("a WebDriver server is winappdriver, novawindows or flaui")
}

impl Settings {
    /// Fails with an offset and a cause.
    pub(super) fn read(catalog: &Node) -> Result<Self, (usize, &'static str)> {
        let mut settings = Self::default();
        let Some(table) = catalog.get("import") else { return Ok(settings) };
        for entry in table.entries().ok_or((table.span.start, "`import` must be a table"))? {
            match (entry.key.as_str(), entry.node.items()) {
                ("dialect", _) => {
                    let dialect = webdriver_named(entry.node.as_str().unwrap_or_default());
                    settings.dialect = Some(dialect.map_err(|cause| (entry.offset, cause))?);
                }
                ("wrappers", Some(items)) => {
                    let read = |item: &Node| {
                        item.as_str()
                            .unwrap_or_default()
                            .parse()
                            .map_err(|cause| (item.span.start, cause))
                    };
                    settings.wrappers = items.iter().map(read).collect::<Result<_, _>>()?;
                }
                _ => {
                    return Err((
                        entry.offset,
                        "[import] takes only `dialect` and a list of `wrappers`",
                    ));
                }
            }
        }
        Ok(settings)
    }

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

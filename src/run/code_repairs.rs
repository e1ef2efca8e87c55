//! The sure repairs of selectors that come from the test code, as edits of that code.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Context;

use super::outputs::write_file;
use super::test_code::TestCode;
use crate::files::SourceLine;
use crate::mend::repair::{Remedy, Repair, Upgrade, Written, query_as_written};
use crate::source::{Declined, Mended, Rewrite, Wanted};

#[derive(Default)]
pub(super) struct CodeRepairs {
    /// By selector.
    pub outcomes: BTreeMap<usize, Result<Mended, Declined>>,
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl CodeRepairs {
    pub(super) fn plan(
        repairs: &[Repair],
        upgrade: &Upgrade,
        tests: &TestCode,
    ) -> anyhow::Result<Self> {
        let (selectors, wanted): (Vec<usize>, Vec<Wanted>) = repairs
            .iter()
            .filter_map(|repair| Some((repair.selector, wanted(repair, upgrade)?)))
            .unzip();
        if wanted.is_empty() {
            return Ok(Self::default());
        }
        let Rewrite { outcomes, files } = tests.rewrite(&wanted)?;
        Ok(Self { outcomes: selectors.into_iter().zip(outcomes).collect(), files })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub(super) fn write(&self) -> anyhow::Result<()> {
        for (path, bytes) in &self.files {
            write_file(path, |out| out.write_all(bytes)).context("write test code")?;
        }
        Ok(())
    }
}

fn wanted<'a>(repair: &'a Repair, upgrade: &Upgrade<'a>) -> Option<Wanted<'a>> {
    let Remedy::Sure(edit) = &repair.remedy else { return None };
    let Written::Query { using, text } = &edit.written else { return None };
    let selector = &upgrade.new.catalog.selectors[repair.selector];
    Some(Wanted {
        source: SourceLine::parse(selector.sources.first()?),
        old_using: selector.using,
        old_query: query_as_written(upgrade.document, repair.selector)?,
        new_using: *using,
        new_query: text,
    })
}

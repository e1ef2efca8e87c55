//! Hashes of a report's inputs, each taken over a form that holds no text: a hash can be guessed.

use std::io::{self, Write};

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::dump;
use crate::dump::tree::Tree;
use crate::privacy::Gate;
use crate::report::{Code, Report};
use crate::selector::catalog::{Catalog, WarningRules};

/// Of what `redact` writes.
pub(crate) fn dump_hash(tree: &Tree, gate: &Gate) -> io::Result<String> {
    hash(|out| dump::write_redacted(tree, gate, &tree.coverage().answers, out))
}

/// Of all that the catalog says, with its queries masked as in `report`.
pub(crate) fn catalog_hash(catalog: &Catalog, report: &Report) -> io::Result<String> {
    let names = |codes: &[Code]| codes.iter().map(|code| code.name()).collect::<Vec<_>>();
    let rules = |rules: &WarningRules| [names(&rules.allow), names(&rules.deny)];
    hash(|out| {
        let patterns = [catalog.always_shown.len(), catalog.always_hidden.len()];
        serde_json::to_writer(&mut *out, &json!([rules(&catalog.warnings), patterns]))?;
        for (selector, shown) in catalog.selectors.iter().zip(&report.selectors) {
            let identity = (
                &selector.id,
                &selector.description,
                &selector.evidence,
                &selector.sources,
                selector.line,
            );
            let search =
                (&shown.query, &shown.dialect, &shown.using, selector.within, selector.start as u8);
            let judgement = (
                selector.expect.to_string(),
                &selector.screens,
                selector.has_unknown_scope,
                rules(&selector.warnings),
            );
            serde_json::to_writer(
                &mut *out,
                &(identity, search, judgement, selector.stability_score, &shown.waiver),
            )?;
        }
        Ok(())
    })
}

pub(crate) fn report_hash(report: &Report) -> io::Result<String> {
    hash(|out| Ok(serde_json::to_writer(out, report)?))
}

fn hash(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut hasher = Hasher(Sha256::new());
    fill(&mut hasher)?;
    Ok(hasher.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

struct Hasher(Sha256);

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

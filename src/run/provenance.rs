//! Hashes of a report's inputs, each taken over a form that holds no text: a hash can be guessed.

use std::io::{self, Write};

use digest_io::IoWrapper;
use rayon::prelude::*;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::check::Screen;
use crate::dump::write_redacted;
use crate::privacy::{Gate, Reveal};
use crate::report::{Input, Report};
use crate::selector::catalog::Catalog;

pub(super) fn dump_hashes(screens: &[Screen], gate: &Gate) -> io::Result<Vec<Input>> {
    match screens {
        [only] => Ok(vec![dump_hash(only, gate)?]),
        several => several.par_iter().map(|screen| dump_hash(screen, gate)).collect(),
    }
}

/// The hash of what `redact` would write.
fn dump_hash(Screen { dump, tree }: &Screen, gate: &Gate) -> io::Result<Input> {
    let sha256 = hash(|out| write_redacted(tree, gate, &tree.coverage().answers, out))?;
    Ok(Input { path: (*dump).to_owned(), sha256 })
}

/// The hash of all that the catalog says, with its queries masked as in `report`. Saved reports
/// hold it, so what goes into it, and in which order, must not change.
pub(super) fn catalog_hash(catalog: &Catalog, report: &Report) -> io::Result<String> {
    hash(|out| {
        let rules = [&catalog.warnings.allow, &catalog.warnings.deny];
        let patterns = [catalog.always_shown.len(), catalog.always_hidden.len()];
        serde_json::to_writer(&mut *out, &json!([rules, patterns]))?;
        if catalog.reveal != Reveal::default() {
            serde_json::to_writer(&mut *out, &catalog.reveal)?;
        }
        for (one, shown) in catalog.selectors.iter().zip(&report.selectors) {
            let identity = (&one.id, &one.description, &one.evidence, &one.sources, one.line);
            let search = (&shown.query, &shown.dialect, &shown.using, one.within, one.start as u8);
            let rules = [&one.warnings.allow, &one.warnings.deny];
            let judgement = (one.expect.to_string(), &one.screens, one.has_unknown_scope, rules);
            let all = (identity, search, judgement, one.stability_score, &shown.waiver);
            serde_json::to_writer(&mut *out, &all)?;
        }
        Ok(())
    })
}

pub(super) fn report_hash(report: &Report) -> io::Result<String> {
    hash(|out| Ok(serde_json::to_writer(out, report)?))
}

fn hash(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut hasher = IoWrapper(Sha256::new());
    fill(&mut hasher)?;
    Ok(hex::encode(hasher.0.finalize()))
}

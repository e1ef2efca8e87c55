//! `tree`: a dump's elements, without their text.

use std::path::Path;

use super::catalog_file::CatalogFile;
use super::gate::{self, Sources};
use super::settings::Settings;
use super::{dumps, wording};
use crate::report::Outline;

pub(crate) fn run(path: &Path, settings: &Settings) -> anyhow::Result<Outline> {
    let dump = dumps::read_one(path, settings)?;
    let file = CatalogFile::find(settings)?;
    let catalog = file.read_unchecked()?;
    let app = file.app_for_gate(&catalog, settings)?;
    let sources = Sources {
        catalogs: &[&catalog],
        screens: &[dump.screen()],
        pairs: &[],
        questions: None,
        app: app.as_ref(),
    };
    let gate = gate::build(settings, &sources);
    let elements = dump.tree.elements().map(|element| wording::element_view(element, &gate));
    Ok(Outline { elements: elements.collect() })
}

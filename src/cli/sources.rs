//! Makes selectors' sources relative to the current folder, from which CI services look for them.

use std::borrow::Cow;
use std::path::Path;

use crate::files::display_path;
use crate::report::Report;

/// `import` writes a source that lies under the catalog's folder relative to that folder.
pub(super) fn from_current_folder(report: &Report) -> Cow<'_, Report> {
    let folder = Path::new(&report.provenance.catalog.path).parent();
    let Some(folder) = folder.filter(|folder| !folder.as_os_str().is_empty()) else {
        return Cow::Borrowed(report);
    };
    let mut report = report.clone();
    for source in report.selectors.iter_mut().flat_map(|selector| &mut selector.sources) {
        let portable = source.replace('\\', "/");
        let file = portable.split(':').next().unwrap_or_default();
        if folder.join(file).is_file() {
            *source = display_path(&folder.join(&portable));
        }
    }
    Cow::Owned(report)
}

//! The source keeps to the order of folders that docs/architecture.md gives.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::project_path;

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

/// The first column of the table under "Folders".
fn layers() -> Vec<String> {
    let page = fs::read_to_string(project_path("docs/architecture.md")).unwrap();
    let table = page.split("## Folders").nth(1).unwrap().split("\n## ").next().unwrap();
    let first_cells = table.lines().filter_map(|row| row.strip_prefix("| `")?.split("/`").next());
    first_cells.skip(1).map(str::to_owned).collect()
}

#[test]
fn each_folder_imports_only_those_above_it_in_the_architecture_table() {
    let layers = layers();
    let entries = fs::read_dir(project_path("src")).unwrap();
    assert_eq!(
        entries.filter(|entry| entry.as_ref().unwrap().path().is_dir()).count(),
        layers.len()
    );

    for (index, layer) in layers.iter().enumerate() {
        for file in rust_files(&project_path("src").join(layer)) {
            for path in fs::read_to_string(&file).unwrap().split("crate::").skip(1) {
                let imported = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                let is_above = layers[..=index].iter().any(|above| above == imported);
                assert!(is_above, "{} imports {imported}", file.display());
            }
        }
    }
}

//! `--app`: the source of the app under test, which only some commands need to read.

use std::path::PathBuf;

use anyhow::Context;
use encoding_rs::Encoding;

use crate::report::{Code, Warning};
use crate::source::app::{self, App, Request};

pub(super) struct AppSource {
    pub paths: Vec<PathBuf>,
    pub test_paths: Vec<PathBuf>,
    pub catalog_path: PathBuf,
    pub code_page: Option<&'static Encoding>,
    pub toolkit_ids: Vec<String>,
}

impl AppSource {
    pub(super) fn read(&self) -> anyhow::Result<App> {
        let request = Request {
            paths: &self.paths,
            test_paths: &self.test_paths,
            catalog_path: &self.catalog_path,
            code_page: self.code_page,
            toolkit_ids: &self.toolkit_ids,
        };
        app::read(&request).context("load app")
    }
}

pub(super) fn warnings(app: &App) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for file in &app.unparsed {
        let message = format!("{}; an id that it might declare is unknown", file.error);
        warnings.push(Warning::new(Code::UnparsedSource, message));
    }
    warnings
}

//! Keeps the reports of an earlier run from being published for a check that did not finish.
//!
//! A check can fail before it knows its inputs, so only a report of this tool is ever replaced.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use maud::{DOCTYPE, html};
use serde_json::json;

use super::outputs::{Format, write_file};
use super::own_reports::{HTML_TITLE_END, MARKDOWN_TITLE, TOOL, is_own_report};
use super::settings::Log;
use crate::files::{display_path, real_path};
use crate::report::render::escape;

const HEADLINE: &str = "The check did not finish";

/// A file that a check was asked to write.
pub(crate) struct ReportFile {
    format: Format,
    path: PathBuf,
    modified_before_run: Option<SystemTime>,
}

impl ReportFile {
    pub(crate) fn new(format: Format, path: PathBuf) -> Self {
        Self { format, modified_before_run: modified(&path), path }
    }

    /// For the start of a check, since a run that is killed gets no chance to say so.
    pub(crate) fn mark_as_started(&self) {
        if self.format != Format::Json && is_own_report(&self.path, self.format) {
            // If the file cannot be written, the run says so when it ends.
            let _ = self.replace("it is still running, or it was interrupted");
        }
    }

    /// A JSON report is kept, since it may be the only copy of a baseline.
    pub(crate) fn mark_as_failed(&self, cause: &str, log: Log) {
        if !is_own_report(&self.path, self.format) {
            return;
        }
        let name = display_path(&self.path);
        if self.format == Format::Json {
            if modified(&self.path) == self.modified_before_run {
                log.warning(format_args!("{name} is the report of an earlier run"));
            }
        } else if self.replace(cause).is_err() {
            log.warning(format_args!("{name} cannot be replaced, and does not show this failure"));
        }
    }

    fn replace(&self, cause: &str) -> anyhow::Result<()> {
        let message = format!("{HEADLINE}: {cause}");
        write_file(&self.path, |out| match self.format {
            Format::JUnit => write_junit(&message, out),
            Format::Sarif => write_sarif(&message, out),
            Format::Html => write_html(&message, out),
            Format::Markdown | Format::Json => write_markdown(&message, out),
        })
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(real_path(path)).ok()?.modified().ok()
}

fn write_junit(message: &str, out: &mut dyn Write) -> io::Result<()> {
    let message = escape::xml(message);
    let counts = format!(r#"name="{TOOL}" tests="1" failures="0" errors="1" time="0""#);
    writeln!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites {counts}>
  <testsuite {counts} skipped="0">
    <testcase classname="{TOOL}.run" name="not-finished" time="0">
      <error type="not-finished" message="{message}">{message}</error>
    </testcase>
  </testsuite>
</testsuites>"#
    )
}

fn write_sarif(message: &str, out: &mut dyn Write) -> io::Result<()> {
    // SARIF reads braces as placeholders.
    let text = escape::visible(message).replace('{', "{{").replace('}', "}}");
    let log = json!({
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": TOOL, "semanticVersion": env!("CARGO_PKG_VERSION")}},
            "invocations": [{
                "executionSuccessful": false,
                "toolExecutionNotifications": [{"level": "error", "message": {"text": text}}],
            }],
            "results": [],
        }],
    });
    writeln!(out, "{log:#}")
}

fn write_html(message: &str, out: &mut dyn Write) -> io::Result<()> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; title { (HEADLINE) (HTML_TITLE_END) } }
            body { p { (escape::visible(message)) } }
        }
    };
    writeln!(out, "{}", page.into_string())
}

fn write_markdown(message: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{MARKDOWN_TITLE}\n\n## Error\n\n- {}", escape::markdown(message))
}

//! Finds the report files that a command line names, even one that does not parse.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::files::FileSet;
use crate::run::failed_reports::ReportFile;
use crate::run::outputs::Format;

/// Leaves out a file that any other argument names too, since that could be an input.
pub(super) fn named_in(args: &[OsString]) -> Vec<ReportFile> {
    let mut reports = Vec::new();
    let mut others = Vec::new();
    let mut words = split_at_equals(args).into_iter().peekable();
    while let Some(word) = words.next() {
        if let Some(format) = word.to_str().and_then(format_of_flag)
            && let Some(path) = words.next_if(|next| !next.as_encoded_bytes().starts_with(b"-"))
        {
            reports.push((format, PathBuf::from(path)));
        } else {
            others.push(word);
        }
    }
    if !reports.is_empty() {
        let others = FileSet::of(others);
        reports.retain(|(_, path)| !others.contains(path));
    }
    reports.into_iter().map(|(format, path)| ReportFile::new(format, path)).collect()
}

/// `--flag=value` becomes two words.
fn split_at_equals(args: &[OsString]) -> Vec<OsString> {
    let mut words = Vec::new();
    for arg in args {
        match arg.to_str().and_then(|arg| arg.split_once('=')) {
            Some((flag, value)) if flag.starts_with('-') => {
                words.extend([flag.into(), value.into()]);
            }
            _ => words.push(arg.clone()),
        }
    }
    words
}

fn format_of_flag(flag: &str) -> Option<Format> {
    match flag {
        "--out-json" | "-out-json" => Some(Format::Json),
        "--out-md" | "-out-md" => Some(Format::Markdown),
        "--out-html" => Some(Format::Html),
        "--out-junit" => Some(Format::JUnit),
        "--out-sarif" => Some(Format::Sarif),
        _ => None,
    }
}

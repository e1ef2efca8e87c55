//! Stdout and stderr.

use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::ColorChoice;
use anstream::adapter::strip_bytes;
use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::report::render::{self, account, escape, terminal};
use crate::run::{Level, Log};

pub(super) const LOG: Log = Log { write: write_message, progress };

/// Less than this is read before anyone would look for a progress bar.
const SLOW_TO_READ_BYTES: u64 = 100 << 20;

/// Writes a command's result. A reader that has gone, such as `head`, is an ordinary end.
pub(super) fn print(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    match fill(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("write to stdout"),
    }
}

pub(super) fn print_line(line: &str) -> anyhow::Result<()> {
    print(|out| writeln!(out, "{}", escape::terminal(line)))
}

pub(super) fn print_json(model: &impl Serialize) -> anyhow::Result<()> {
    print(|out| render::json::write(model, out))
}

/// Writes text that is already escaped. Its colours are dropped in a pipe and under `NO_COLOR`.
pub(super) fn print_to_stderr(text: &str) {
    let mut stderr = anstream::stderr();
    // There is nowhere left to report that stderr failed.
    let _ = if stderr.current_choice() == ColorChoice::Never {
        // The stream would make a system call for each stretch between two colours.
        io::stderr().write_all(&strip_bytes(text.as_bytes()).into_vec())
    } else {
        stderr.write_all(text.as_bytes())
    };
}

fn write_message(level: Level, message: &str) {
    print_to_stderr(&match level {
        Level::Error => terminal::line(account::ERROR, "error", message),
        Level::Warning => terminal::line(account::WARNING, "warning", message),
        Level::Note => terminal::line(account::NOTE, "note", message),
    });
}

/// It is drawn only if stderr is a terminal.
fn progress(total_bytes: u64) -> ProgressBar {
    match ProgressStyle::with_template("Reading dumps [{bar:30}] {percent:>3}%") {
        Ok(style) if total_bytes >= SLOW_TO_READ_BYTES => {
            ProgressBar::new(total_bytes).with_style(style.progress_chars("# "))
        }
        _ => ProgressBar::hidden(),
    }
}

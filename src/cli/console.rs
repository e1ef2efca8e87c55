//! Stdout and stderr.

use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::Context;

use crate::report::render::terminal;

/// Writes a command's result. A reader that has gone, such as `head`, is an ordinary end.
pub(crate) fn print(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    match fill(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("write to stdout"),
    }
}

/// Writes text that is already escaped. Its colours are dropped in a pipe and under `NO_COLOR`.
pub(crate) fn diagnose(text: &str) {
    // There is nowhere left to report that stderr failed.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub(crate) fn error(message: &str) {
    diagnose(&terminal::line(terminal::ERROR, "error", message));
}

pub(crate) fn warning(message: &impl ToString) {
    diagnose(&terminal::line(terminal::WARNING, "warning", &message.to_string()));
}

pub(crate) fn note(message: &str) {
    diagnose(&terminal::line(terminal::NOTE, "note", message));
}

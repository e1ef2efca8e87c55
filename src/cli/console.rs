//! Stdout and stderr.

use std::io::{self, BufWriter, ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Context;

use crate::render::escape;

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
    labelled("error", AnsiColor::BrightRed, message);
}

pub(crate) fn warning(message: &str) {
    labelled("warning", AnsiColor::Yellow, message);
}

pub(crate) fn note(message: &str) {
    labelled("note", AnsiColor::BrightGreen, message);
}

fn labelled(label: &str, colour: AnsiColor, message: &str) {
    let style = Style::new().fg_color(Some(colour.into())).bold();
    diagnose(&format!("{style}{label}{style:#}: {}\n", escape::terminal(message)));
}

//! A progress bar for reading dumps. It shows only on a terminal, and only once a run is slow.

use std::io::{self, IsTerminal, Read};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::console;

const PATIENCE: Duration = Duration::from_millis(500);
const BETWEEN_FRAMES: Duration = Duration::from_millis(100);
const WIDTH: u64 = 30;

pub(crate) struct Progress {
    total_bytes: u64,
    /// `None` off a terminal.
    state: Option<Mutex<State>>,
}

struct State {
    read_bytes: u64,
    next_frame: Instant,
    drawn_width: usize,
}

/// A reader that reports to a [`Progress`].
pub(crate) struct Watched<'p, R>(pub R, pub &'p Progress);

impl Progress {
    pub(crate) fn new(total_bytes: u64) -> Self {
        let state = State { read_bytes: 0, next_frame: Instant::now() + PATIENCE, drawn_width: 0 };
        Self {
            total_bytes,
            state: (total_bytes > 0 && io::stderr().is_terminal()).then(|| Mutex::new(state)),
        }
    }

    fn advance(&self, bytes: usize) {
        let Some(Ok(mut state)) = self.state.as_ref().map(Mutex::lock) else { return };
        state.read_bytes = self.total_bytes.min(state.read_bytes + bytes as u64);
        if Instant::now() >= state.next_frame {
            let done = "#".repeat((WIDTH * state.read_bytes / self.total_bytes) as usize);
            let (percent, width) = (100 * state.read_bytes / self.total_bytes, WIDTH as usize);
            let frame = format!("Reading dumps [{done:width$}] {percent:3}%");
            console::diagnose(&format!("\r{frame}"));
            (state.next_frame, state.drawn_width) = (Instant::now() + BETWEEN_FRAMES, frame.len());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Ok(State { drawn_width: width @ 1.., .. })) =
            self.state.as_mut().map(Mutex::get_mut)
        {
            console::diagnose(&format!("\r{}\r", " ".repeat(*width)));
        }
    }
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&bytes| self.1.advance(bytes))
    }
}

//! Finds the lines of many offsets in one text.

pub(crate) struct LineIndex {
    /// The offset of each line break.
    breaks: Vec<usize>,
}

impl LineIndex {
    pub(crate) fn of(text: &str) -> Self {
        Self { breaks: memchr::memchr_iter(b'\n', text.as_bytes()).collect() }
    }

    /// Counted from 1.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        self.breaks.partition_point(|&at| at < offset) + 1
    }
}

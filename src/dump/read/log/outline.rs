//! Nests a log's elements by their stated depths, and marks where some may be missing.

use crate::dump::read::format::Reading;
use crate::dump::tree::{Builder, ElementId};
use crate::files::Cause;
use crate::report::Warning;

#[derive(Default)]
pub(super) struct Outline {
    pub builder: Builder,
    /// Whether the log stops before the tree does.
    pub is_cut_off: bool,
    /// Whether the log starts below the top of the tree.
    is_fragment: bool,
    /// The depths of the open elements.
    depths: Vec<usize>,
}

impl Outline {
    pub(super) fn is_empty(&self) -> bool {
        self.depths.is_empty()
    }

    pub(super) fn open(&mut self, depth: usize) -> Result<ElementId, Cause> {
        self.is_fragment |= self.is_empty() && depth > 0;
        if self.depths.last().is_some_and(|&last| depth > last.saturating_add(1)) {
            return Err(Cause::Damaged("the tree skips a level, so lines are missing or broken"));
        }
        while self.depths.pop_if(|open| *open >= depth).is_some() {
            self.builder.close();
        }
        self.depths.push(depth);
        Ok(self.builder.open()?)
    }

    /// Says that more elements of this depth may have followed.
    pub(super) fn cut_at(&mut self, depth: usize) {
        if let Ok(level) = self.depths.binary_search(&depth.saturating_sub(1)) {
            self.builder.cut_after(self.builder.open_elements()[level]);
        }
    }

    pub(super) fn cut_deepest_level(&mut self) {
        let deepest = self.builder.elements().map(|id| self.builder.depth(id)).max();
        for id in self.builder.elements() {
            if Some(self.builder.depth(id)) == deepest {
                self.builder.cut_after(id);
            }
        }
    }

    pub(super) fn finish(mut self, warnings: Vec<Warning>) -> Reading {
        if self.is_empty() {
            return Reading::NoTree(Cause::NotADump("it is a log without any element"));
        }
        // A log that has lost its start may have lost its end too.
        if self.is_cut_off || self.is_fragment {
            for id in self.builder.open_elements() {
                self.builder.cut_after(id);
            }
        }
        if self.is_fragment {
            let owner = self.builder.added_root();
            self.builder.cut_before(owner);
            self.builder.cut_after(owner);
        }
        Reading::Tree(Box::new(self.builder), warnings)
    }
}

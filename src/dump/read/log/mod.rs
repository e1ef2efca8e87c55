//! Trees printed as lines of text, one level of indentation for each level of the tree.

pub(super) mod pywinauto;
pub(super) mod uiautomation;

use super::Reading;
use crate::dump::tree::{Builder, Cut, ElementId};
use crate::files::Cause;
use crate::report::Warning;

/// Nests elements by their stated depths.
#[derive(Default)]
struct Outline {
    builder: Builder,
    /// Of the open elements.
    depths: Vec<usize>,
    is_fragment: bool,
    is_cut_off: bool,
}

impl Outline {
    fn is_empty(&self) -> bool {
        self.depths.is_empty()
    }

    fn open(&mut self, depth: usize) -> Result<ElementId, Cause> {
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
    fn cut_at(&mut self, depth: usize) {
        let parent = self.depths.binary_search(&depth.saturating_sub(1)).ok();
        let owner = parent.and_then(|level| self.builder.open_elements().nth(level));
        self.cut(Vec::from_iter(owner));
    }

    fn cut_deepest_level(&mut self) {
        let deepest = self.builder.outline().map(|(_, depth, _)| depth).max();
        let owners = self.builder.outline().filter(|&(_, depth, _)| Some(depth) == deepest);
        self.cut(owners.map(|(id, ..)| id).collect());
    }

    fn cut(&mut self, owners: Vec<ElementId>) {
        self.builder
            .coverage()
            .cuts
            .extend(owners.into_iter().map(|owner| Cut { owner, is_leading: false }));
    }

    fn finish(mut self, warnings: Vec<Warning>) -> Reading {
        if self.is_empty() {
            return Reading::Other("it is a log without any element");
        }
        // What has lost its start shows no sign of whether it has its end.
        if self.is_cut_off || self.is_fragment {
            self.cut(self.builder.open_elements().collect());
        }
        if self.is_fragment {
            let owner = self.builder.added_root();
            self.builder
                .coverage()
                .cuts
                .extend([true, false].map(|is_leading| Cut { owner, is_leading }));
        }
        Reading::Tree(Box::new(self.builder), warnings)
    }
}

fn first_line(text: &str) -> &str {
    text.split(['\n', '\r']).next().unwrap_or_default()
}

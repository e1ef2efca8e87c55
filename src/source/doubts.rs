//! Whether a locator that is no longer found may still be in the code.

use std::collections::BTreeSet;

use super::pairing::Whereabouts;
use super::project::Project;
use super::resolve::Resolver;
use super::sources::Sources;
use super::syntax::{Kind, Node};
use super::value::Value;
use crate::files::SourceLine;

pub(super) struct Doubts<'a> {
    pub project: &'a Project<'a>,
    pub sources: &'a Sources,
    /// The lines of the searches that gave no entry.
    pub skipped: BTreeSet<&'a SourceLine>,
}

impl<'a> Doubts<'a> {
    pub(super) fn may_hold(&self, place: &Whereabouts, query: &str) -> bool {
        // Any file may hold the wrapper or the constant that a locator needs.
        if !self.sources.unreadable.is_empty() {
            return true;
        }
        let [first, last] = [place.possible.start(), place.possible.end()]
            .map(|line| SourceLine { file: place.file.to_owned(), line: Some(*line) });
        if self.skipped.range::<SourceLine, _>(&first..=&last).next().is_some() {
            return true;
        }
        let files = self.project.files;
        let Ok(index) = files.binary_search_by_key(&place.file, |file| &file.name) else {
            return false;
        };
        files[index].root().subtree().any(|node| match node.kind() {
            Kind::Error => place.possible.contains(&node.line()),
            Kind::Call => node.line() == place.likely && self.may_be_wrapper(node, query),
            _ => false,
        })
    }

    /// A call of a function that is not among the sources, with what may be a part of the query.
    fn may_be_wrapper(&self, call: Node<'a>, query: &str) -> bool {
        let mut resolver = Resolver::new(self.project, &[], Vec::new());
        self.project.functions(call.text()).is_empty()
            && call.arguments().any(|argument| match resolver.value(argument, &[]) {
                Value::Text(text) => {
                    query == text.value
                        || query
                            .split(['\'', '"'])
                            .skip(1)
                            .any(|part| !part.is_empty() && part == text.value)
                }
                Value::Symbol(_) => self.sources.is_given_alone(&call.file.name),
                _ => false,
            })
    }
}

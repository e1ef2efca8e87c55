//! A query as its author wrote it, in a form that is safe to print: each literal is a hole.

use super::Span;
use crate::privacy::{Disclosed, Gate, Identifier, Literal};

#[derive(Clone, Default)]
pub(crate) struct Wording {
    /// As long as the source, so that spans hold. Each hole is blanked out.
    blanked: String,
    holes: Vec<(Span, Hole)>,
    source: Literal,
}

#[derive(Clone)]
pub(crate) enum Hole {
    /// Printed as its length.
    Text(usize),
    /// Printed if the gate allows it. Variables stand in it by name.
    Identifier(Literal),
    /// A literal that is one `${variable}` and no more.
    Variable(Box<str>),
}

impl Wording {
    /// `holes` must not overlap.
    pub(crate) fn new(source: &str, mut holes: Vec<(Span, Hole)>) -> Self {
        holes.sort_by_key(|(span, _)| span.start);
        let mut blanked = String::with_capacity(source.len());
        for (span, _) in &holes {
            blanked.push_str(source.get(blanked.len()..span.start).unwrap_or_default());
            blanked.extend(std::iter::repeat_n(' ', span.end.saturating_sub(blanked.len())));
        }
        blanked.push_str(source.get(blanked.len()..).unwrap_or_default());
        Self { blanked, holes, source: Literal::new(source) }
    }

    /// The whole query as written, with its variables by name.
    pub(crate) fn source(&self) -> &Literal {
        &self.source
    }

    pub(crate) fn identifiers(&self) -> impl Iterator<Item = Identifier<'_>> {
        self.identifier_literals().filter_map(Literal::identifier)
    }

    pub(crate) fn identifier_literals(&self) -> impl Iterator<Item = &Literal> {
        self.holes.iter().filter_map(|(_, hole)| match hole {
            Hole::Identifier(literal) => Some(literal),
            Hole::Text(_) | Hole::Variable(_) => None,
        })
    }

    pub(crate) fn print(&self, gate: &Gate) -> String {
        self.print_part(0..self.blanked.len(), gate)
    }

    /// On one line.
    pub(crate) fn print_part(&self, part: Span, gate: &Gate) -> String {
        let mut printed = String::with_capacity(part.len());
        let mut done = part.start;
        let first = self.holes.partition_point(|(span, _)| span.start < part.start);
        for (span, hole) in self.holes[first..].iter().take_while(|(span, _)| span.end <= part.end)
        {
            self.push_part(&mut printed, done..span.start);
            done = span.end;
            match hole {
                Hole::Text(0) => {}
                Hole::Text(length) => printed.push_str(Disclosed::hidden(*length).as_str()),
                Hole::Identifier(literal) => {
                    let identifier = literal.identifier().unwrap_or_default();
                    printed.push_str(gate.disclose(identifier).as_str());
                }
                Hole::Variable(name) => printed.extend(["${", name, "}"]),
            }
        }
        self.push_part(&mut printed, done..part.end);
        printed
    }

    fn push_part(&self, printed: &mut String, span: Span) {
        let part = self.blanked.get(span).unwrap_or_default();
        printed.extend(part.chars().map(|c| if c.is_control() { ' ' } else { c }));
    }
}

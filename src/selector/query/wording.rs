//! A query as its author wrote it, with holes where text could be.

use super::Span;
use crate::privacy::{Disclosed, Gate, Identifier, Literal};

#[derive(Clone, Default)]
pub(crate) struct Wording {
    /// As long as the source, so that spans hold. Each hole is blanked out.
    frame: String,
    holes: Vec<(Span, Hole)>,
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
    /// `holes` must not overlap. What they cover is not kept.
    pub(crate) fn new(source: &str, mut holes: Vec<(Span, Hole)>) -> Self {
        holes.sort_by_key(|(span, _)| span.start);
        let mut frame = String::with_capacity(source.len());
        for (span, _) in &holes {
            frame.push_str(source.get(frame.len()..span.start).unwrap_or_default());
            frame.extend(std::iter::repeat_n(' ', span.end.saturating_sub(frame.len())));
        }
        frame.push_str(source.get(frame.len()..).unwrap_or_default());
        Self { frame, holes }
    }

    pub(crate) fn identifiers(&self) -> impl Iterator<Item = Identifier<'_>> {
        self.holes.iter().filter_map(|(_, hole)| match hole {
            Hole::Identifier(literal) => literal.identifier(),
            Hole::Text(_) | Hole::Variable(_) => None,
        })
    }

    pub(crate) fn print(&self, gate: &Gate) -> String {
        self.print_part(0..self.frame.len(), gate)
    }

    /// On one line.
    pub(crate) fn print_part(&self, part: Span, gate: &Gate) -> String {
        let mut printed = String::with_capacity(part.len());
        let push_frame = |printed: &mut String, span: Span| {
            let piece = self.frame.get(span).unwrap_or_default();
            match piece.contains(char::is_control) {
                true => printed.push_str(&piece.replace(char::is_control, " ")),
                false => printed.push_str(piece),
            }
        };
        let mut done = part.start;
        let first = self.holes.partition_point(|(span, _)| span.start < part.start);
        for (span, hole) in self.holes[first..].iter().take_while(|(span, _)| span.end <= part.end)
        {
            push_frame(&mut printed, done..span.start);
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
        push_frame(&mut printed, done..part.end);
        printed
    }
}

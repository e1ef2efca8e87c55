//! Reads JSON objects as elements, by the table of aliases.

use super::keys::Keys;
use super::tokens::{Kind, Tokens};
use super::{axe, native};
use crate::dump::read::walk::{Field, Walk, values};
use crate::dump::tree::{Bounds, Property};
use crate::files::{Cause, limits};

/// One possible tree in a document.
#[derive(Default)]
pub(super) struct Elements {
    pub walk: Walk,
    pub axe: axe::Snapshot,
    pub answers: native::Answers,
    /// Why this is no dump, if one of its keys shows that.
    pub refusal: Option<&'static str>,
    /// Whether a list of children held anything but objects.
    pub has_scalar_children: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Frame {
    Element,
    /// An object whose keys belong to the element around it.
    Group,
    Children,
    /// A list that may hold other things than elements.
    List,
}

impl Elements {
    /// Consumes the value of `field`, which belongs to the innermost open element.
    pub(super) fn read_value(
        &mut self,
        tokens: &mut Tokens,
        keys: &mut Keys,
        field: Field,
    ) -> Result<(), Cause> {
        let mut frames = Vec::from_iter(self.start_value(tokens, field)?);
        while let Some(&frame) = frames.last() {
            limits::DEPTH.check(frames.len() / 4)?;
            if let Frame::Element | Frame::Group = frame {
                if let Some(field) = keys.next(tokens)? {
                    frames.extend(self.start_value(tokens, field)?);
                    continue;
                }
            } else if tokens.has_item()? {
                frames.extend(self.start_child(tokens, frame == Frame::Children)?);
                continue;
            }
            if frames.pop() == Some(Frame::Element) {
                self.walk.close();
            }
        }
        Ok(())
    }

    fn start_child(
        &mut self,
        tokens: &mut Tokens,
        is_required: bool,
    ) -> Result<Option<Frame>, Cause> {
        match tokens.kind()? {
            Kind::Object => {
                tokens.enter();
                self.walk.open()?;
                return Ok(Some(Frame::Element));
            }
            // PowerShell nests what a function returns.
            Kind::Array if is_required => {
                tokens.enter();
                return Ok(Some(Frame::Children));
            }
            Kind::String | Kind::Bare if is_required => self.note_scalar_child()?,
            // A walk writes this for an element that it could not read.
            Kind::Null if is_required => self.walk.cut(self.walk.current(), false),
            _ => {}
        }
        tokens.skip().map(|()| None)
    }

    /// Fails at once if this is known to be a dump, so that the error has the right place.
    fn note_scalar_child(&mut self) -> Result<(), Cause> {
        let is_first = !std::mem::replace(&mut self.has_scalar_children, true);
        if is_first && self.walk.is_ui_tree() { Err(super::SCALAR_CHILDREN) } else { Ok(()) }
    }

    /// Consumes a small value, or steps into one that can be deep.
    #[inline]
    fn start_value(&mut self, tokens: &mut Tokens, field: Field) -> Result<Option<Frame>, Cause> {
        let frame = match (tokens.kind()?, field) {
            (Kind::Array, Field::Children) => Frame::Children,
            (Kind::Array, Field::Elements) => Frame::List,
            // PowerShell writes a list of one as its item.
            (Kind::Object, Field::Children) => return self.start_child(tokens, true),
            (Kind::Object, Field::Group | Field::Root) => Frame::Group,
            (Kind::Object, _) => return self.read_object(tokens, field).map(|()| None),
            (Kind::Array, _) => return self.read_array(tokens, field).map(|()| None),
            _ => return self.set(field, tokens.scalar()?).map(|()| None),
        };
        tokens.enter();
        Ok(Some(frame))
    }

    #[inline]
    fn set(&mut self, field: Field, value: &str) -> Result<(), Cause> {
        match field {
            Field::Children if !value.is_empty() => return self.note_scalar_child(),
            Field::EventId => self.refusal = Some("it is a recording of events"),
            Field::Path if value == "root/0" && self.walk.depth() == 1 => {
                self.refusal = Some("it is the output of the tree command")
            }
            Field::Glimpse | Field::TreeWalkerMode | Field::IsAncestorOfSelected => {
                self.axe.note(field, value, &mut self.walk)
            }
            _ => self.walk.set(field, value),
        }
        Ok(())
    }

    /// A rectangle, a redacted name, or a value in a box such as `{"Value": 50000}`.
    fn read_object(&mut self, tokens: &mut Tokens, field: Field) -> Result<(), Cause> {
        if matches!(field, Field::Unknown | Field::Parent | Field::Patterns | Field::Elements) {
            return tokens.skip();
        }
        let (mut is_present, mut length, mut has_value) = (None, None, false);
        tokens.entries(|tokens, key| {
            match (field, key) {
                (_, "value")
                | (Field::ControlType | Field::LooseType, "id" | "programmaticname" | "name") => {
                    has_value = true;
                    return match tokens.kind()? {
                        Kind::Array => self.read_array(tokens, field),
                        _ => self.set(field, tokens.scalar()?),
                    };
                }
                (Field::Text(_), "chars" | "length" | "len") => {
                    length = tokens.scalar()?.parse().ok()
                }
                (Field::Text(_), "present") => is_present = values::truth(tokens.scalar()?),
                (Field::Bounds | Field::Rectangle, _) => match Field::named(key) {
                    edge @ Field::Edge(_) => self.walk.set(edge, tokens.scalar()?),
                    _ => tokens.skip()?,
                },
                _ => tokens.skip()?,
            }
            Ok(())
        })?;
        if let (Field::Text(property), false) = (field, has_value) {
            self.walk.set_redacted(property, length.or(is_present.filter(|is| !is).map(|_| 0)));
        }
        Ok(())
    }

    fn read_array(&mut self, tokens: &mut Tokens, field: Field) -> Result<(), Cause> {
        let id = self.walk.current();
        match field {
            Field::Bounds | Field::Rectangle => {
                let (mut numbers, mut count) = ([Bounds::MISSING; 4], 0);
                tokens.items(|tokens| {
                    numbers[count % 4] = values::coordinate(tokens.scalar()?);
                    count += 1;
                    Ok(())
                })?;
                if count == 4 {
                    self.walk.set_rectangle(field, numbers);
                }
            }
            Field::Text(Property::RuntimeId) => {
                let mut dotted = String::new();
                tokens.items(|tokens| tokens.scalar().map(|part| dotted.extend([part, "."])))?;
                self.walk.set(field, dotted.trim_end_matches('.'));
            }
            Field::Text(property) => {
                tokens.skip()?;
                self.walk.set_redacted(property, None);
            }
            Field::Passed | Field::Undecided => tokens
                .items(|tokens| tokens.scalar().map(|key| self.answers.note(key, id, field)))?,
            Field::Unrecorded => tokens.items(|tokens| {
                tokens.scalar().map(|label| native::set_unrecorded(&mut self.walk, label))
            })?,
            Field::Patterns => axe::read_patterns(tokens, &mut self.walk)?,
            _ => tokens.skip()?,
        }
        Ok(())
    }
}

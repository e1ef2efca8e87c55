//! Reads JSON objects as elements, by the table of aliases.

use foldhash::HashMap;

use super::tokens::{Tokens, ValueType};
use super::{axe, native};
use crate::dump::read::log::home_made;
use crate::dump::read::values;
use crate::dump::read::walk::{Field, STEP, Walk};
use crate::dump::tree::{Bounds, Property};
use crate::files::{Cause, limits};

pub(super) const SCALAR_CHILDREN: Cause = Cause::Damaged(
    "an element's children are strings or numbers, not elements; PowerShell's ConvertTo-Json writes that past its -Depth",
);
/// An element, its list of children, and room for groups or nested lists.
const FRAMES_PER_LEVEL: usize = 4;
/// A file with more distinct keys than this uses them as data.
const MOST_KEYS: usize = 1024;

/// Remembers what each key means, since every element repeats the same few.
#[derive(Default)]
pub(super) struct Keys(HashMap<Box<str>, Field>);

impl Keys {
    fn field(&mut self, key: &str) -> Field {
        if let Some(&field) = self.0.get(key) {
            return field;
        }
        let field = Field::named(key);
        if self.0.len() < MOST_KEYS {
            self.0.insert(key.into(), field);
        }
        field
    }
}

/// One possible tree in a document.
#[derive(Default)]
pub(super) struct Elements {
    pub walk: Walk,
    pub is_axe_snapshot: bool,
    pub answers: native::Answers,
    /// Why this is no dump, if one of its keys shows that.
    pub refusal: Option<&'static str>,
    /// Whether a list of children held anything but objects.
    pub has_scalar_children: bool,
    /// How many strings describe an element, in lists that may hold elements.
    pub packed_count: usize,
    pub top_keys: TopKeys,
}

/// What the keys of the top objects say about them.
#[derive(Default)]
pub(super) struct TopKeys {
    pub has_children: bool,
    /// A control type or an AutomationId, even an empty one.
    pub has_identity: bool,
    /// A title or a handle, as the description of a window has.
    pub has_title: bool,
}

impl TopKeys {
    fn note(&mut self, field: Field) {
        self.has_children |= field == Field::Children;
        self.has_identity |= field.is_ui_specific();
        self.has_title |= matches!(
            field,
            Field::LooseName | Field::Text(Property::Name | Property::ClassName | Property::Handle)
        );
    }
}

/// An object or array that is being read.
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
        let Some(first) = self.start_value(tokens, field)? else { return Ok(()) };
        let mut frames = vec![first];
        while let Some(&frame) = frames.last() {
            limits::DEPTH.check(frames.len() / FRAMES_PER_LEVEL)?;
            let is_object = matches!(frame, Frame::Element | Frame::Group);
            let entered = if is_object && let Some(key) = tokens.key()? {
                let field = keys.field(key);
                self.start_value(tokens, field)?
            } else if !is_object && tokens.has_item()? {
                self.start_child(tokens, frame == Frame::Children)?
            } else {
                if frames.pop() == Some(Frame::Element) {
                    self.walk.close();
                }
                None
            };
            if let Some(inner) = entered {
                frames.push(inner);
            }
        }
        Ok(())
    }

    /// Steps into an item of a list if it is an element, and else consumes it.
    fn start_child(
        &mut self,
        tokens: &mut Tokens,
        must_be_element: bool,
    ) -> Result<Option<Frame>, Cause> {
        match tokens.next_type()? {
            ValueType::Object => {
                tokens.enter();
                self.walk.open()?;
                return Ok(Some(Frame::Element));
            }
            // PowerShell nests what a function returns.
            ValueType::Array if must_be_element => {
                tokens.enter();
                return Ok(Some(Frame::Children));
            }
            ValueType::String | ValueType::Bare if must_be_element => self.note_scalar_child()?,
            ValueType::String => {
                self.packed_count += usize::from(is_packed_element(tokens.scalar()?));
                return Ok(None);
            }
            // Capture scripts write this for an element that they could not read.
            ValueType::Null if must_be_element => self.walk.builder.cut_after(self.walk.current()),
            _ => {}
        }
        tokens.skip().map(|()| None)
    }

    /// Fails at once if this is known to be a dump, so that the error has the right place.
    fn note_scalar_child(&mut self) -> Result<(), Cause> {
        let is_first = !std::mem::replace(&mut self.has_scalar_children, true);
        if is_first && self.walk.is_ui_tree() { Err(SCALAR_CHILDREN) } else { Ok(()) }
    }

    /// Consumes a small value, or steps into one that can be deep.
    #[inline]
    fn start_value(&mut self, tokens: &mut Tokens, field: Field) -> Result<Option<Frame>, Cause> {
        if self.walk.depth() == 1 {
            self.top_keys.note(field);
        }
        let frame = match (tokens.next_type()?, field) {
            (ValueType::Array, Field::Children) => Frame::Children,
            (ValueType::Array, Field::Elements) => Frame::List,
            // PowerShell writes a list of one as its item.
            (ValueType::Object, Field::Children) => return self.start_child(tokens, true),
            (ValueType::Object, Field::Group | Field::Root) => Frame::Group,
            (ValueType::Object, _) => return self.read_object(tokens, field).map(|()| None),
            (ValueType::Array, _) => return self.read_array(tokens, field).map(|()| None),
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
            Field::Glimpse => self.is_axe_snapshot = true,
            Field::TreeWalkerMode => axe::note_view(value, &mut self.walk),
            Field::IsAncestorOfSelected => axe::note_ancestor(value, &mut self.walk),
            _ => self.walk.set(field, value),
        }
        Ok(())
    }

    /// A rectangle, a redacted name, or a value in a box such as `{"Value": 50000}`.
    fn read_object(&mut self, tokens: &mut Tokens, field: Field) -> Result<(), Cause> {
        if field == Field::Unknown && self.walk.may_be_in_list() {
            return self.read_inner_links(tokens);
        }
        if matches!(field, Field::Unknown | Field::Parent | Field::Patterns | Field::Elements) {
            return tokens.skip();
        }
        let mut is_present = None;
        let mut length = None;
        let mut has_value = false;
        tokens.entries(|tokens, key| {
            match (field, key) {
                (_, "value")
                | (Field::ControlType | Field::LooseType, "id" | "programmaticname" | "name") => {
                    has_value = true;
                    return match tokens.next_type()? {
                        ValueType::Array => self.read_array(tokens, field),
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
        if let Field::Text(property) = field
            && !has_value
        {
            if is_present == Some(false) {
                length = length.or(Some(0));
            }
            self.walk.set_redacted(property, length);
        }
        Ok(())
    }

    /// Takes only what places the element, from an object such as `"metadata": {"depth": 2}`.
    fn read_inner_links(&mut self, tokens: &mut Tokens) -> Result<(), Cause> {
        tokens.entries(|tokens, key| {
            let field = Field::named(key);
            match tokens.next_type()? {
                ValueType::Array if field == Field::Path => {
                    self.walk.set_inner_link(field, &read_path(tokens)?)
                }
                _ if field.is_link() => self.walk.set_inner_link(field, tokens.scalar()?),
                _ => tokens.skip()?,
            }
            Ok(())
        })
    }

    fn read_array(&mut self, tokens: &mut Tokens, field: Field) -> Result<(), Cause> {
        let id = self.walk.current();
        match field {
            Field::Bounds | Field::Rectangle => {
                let mut numbers = [Bounds::MISSING; 4];
                let mut count = 0;
                tokens.scalars(|number| {
                    numbers[count % 4] = values::coordinate(number);
                    count += 1;
                })?;
                if count == 4 {
                    self.walk.set_rectangle(field, numbers);
                }
            }
            Field::Text(Property::RuntimeId) => {
                let mut dotted = String::new();
                tokens.scalars(|part| dotted.extend([part, "."]))?;
                self.walk.set(field, dotted.trim_end_matches('.'));
            }
            Field::Text(property) => {
                tokens.skip()?;
                self.walk.set_redacted(property, None);
            }
            Field::Passed | Field::Undecided => {
                tokens.scalars(|key| self.answers.note(key, id, field))?
            }
            Field::Unrecorded => {
                tokens.scalars(|label| native::set_unrecorded(&mut self.walk, label))?
            }
            Field::Path if self.walk.may_be_in_list() => self.walk.set(field, &read_path(tokens)?),
            Field::Patterns => axe::read_patterns(tokens, &mut self.walk)?,
            _ => tokens.skip()?,
        }
        Ok(())
    }
}

fn read_path(tokens: &mut Tokens) -> Result<String, Cause> {
    let mut path = String::new();
    tokens.scalars(|step| path.extend([STEP, step]))?;
    Ok(path)
}

/// As `type=Button id=btnSave` is, and PowerShell's `@{ControlType=Button; Name=Save}`.
fn is_packed_element(text: &str) -> bool {
    (home_made::FORMAT.starts)(text.trim_start_matches('@'))
}

//! Trees saved as JSON: native, Axe.Windows, winapp or home-made, under any wrapper keys.
//!
//! Whether an object is an element or a wrapper shows only at its end, so each object around the
//! tree is read as both, and the best tree found is taken.

mod axe;
mod elements;
pub(super) mod native;
mod tokens;
mod winapp;

use super::format::{Format, LOOK_AHEAD, Reading, is_blank, several_captures};
use super::input::Input;
use super::walk::{Field, Wrappers};
use super::{values, xml};
use crate::dump::tree::Property;
use crate::files::Cause;
use crate::files::decode::Assume;
use crate::strings::contains_any;
use elements::{Elements, Keys, SCALAR_CHILDREN};
use tokens::{Tokens, ValueType};

pub(super) const FORMAT: Format = Format { starts, read };

/// Wrappers are searched by recursion, so only this deep.
const WRAPPER_DEPTH: usize = 32;
/// Catalogs, reports and SARIF logs describe elements under these keys, and hold no tree.
const FOREIGN_KEYS: [&str; 5] = ["selector", "selectors", "matches", "runs", "$defs"];

const ERROR_KEYS: [&str; 3] = ["error", "message", "stacktrace"];

/// An object, a list of objects, or a page source saved as one JSON string.
fn starts(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t']);
    let object = text.strip_prefix('[').map_or(text, str::trim_start);
    match object.strip_prefix('{').map(str::trim_start) {
        Some(keys) => keys.is_empty() || keys.starts_with('"'),
        None => text.starts_with("\"<") || text.starts_with("\"\\u003"),
    }
}

fn read(input: &mut Input) -> Result<Reading, Cause> {
    let head = input.look_ahead(LOOK_AHEAD)?.to_ascii_lowercase().replace('_', "");
    let mut document = Document::default();
    let outcome = document.search(&mut Tokens::new(input), 0, Field::Root);
    let looks_like_dump = !document.is_foreign
        && (document.has_shown_elements
            || contains_any(&head, &["controltype", "automationid", "uia-dump", "glimpse"]));
    match outcome {
        Ok(()) => {}
        Err(Cause::Damaged(tokens::CUT_OFF)) if !document.is_foreign => {
            return Err(Cause::Damaged(tokens::CUT_OFF));
        }
        Err(Cause::Damaged(_)) if !looks_like_dump => {
            return Err(Cause::NotADump("it is ill-formed JSON that shows no UI elements"));
        }
        // In Chinese and Japanese code pages a character can end in the byte of a backslash.
        Err(Cause::Damaged(_)) if input.is_in_unknown_code_page() => {
            return Err(Cause::Damaged(
                "the JSON is not UTF-8, and ill-formed as it stands; name its code page with --encoding",
            ));
        }
        Err(cause) => return Err(cause),
    }
    if looks_like_dump && matches!(input.peek_past_space()?, Some(b',' | b']' | b'}')) {
        return Err(Cause::Damaged(
            "ill-formed JSON: it closes more than it opens, so its start may be missing",
        ));
    }
    document.finish()
}

/// The greater is the better: a tree that the file calls its root beats the rest, and then size
/// decides, so that a note such as the element with the focus never does.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_nested_root: bool,
    element_count: usize,
    is_nested: bool,
    /// Whether anything but its own properties says that it is a tree.
    is_offered: bool,
}

#[derive(Default)]
struct Document {
    keys: Keys,
    header: native::Header,
    best: Option<Elements>,
    best_rank: Rank,
    nested_tree_count: usize,
    flat_list_count: usize,
    packed_count: usize,
    winapp: winapp::Options,
    /// A page source that a WebDriver reply holds as a string.
    embedded: Option<Reading>,
    max_depth: Option<usize>,
    is_truncated: bool,
    are_names_redacted: bool,
    has_null_root: bool,
    is_native: bool,
    has_other_version: bool,
    /// Whether it has one of the [`FOREIGN_KEYS`] at its top.
    is_foreign: bool,
    has_shown_elements: bool,
    /// Whether it has a key that WebDriver's errors have.
    is_error_reply: bool,
}

impl Document {
    /// Consumes a value that lies outside any tree, under `key`.
    fn search(&mut self, tokens: &mut Tokens, depth: usize, key: Field) -> Result<(), Cause> {
        let mut elements = match tokens.next_type()? {
            ValueType::Object | ValueType::Array if depth < WRAPPER_DEPTH => {
                Box::<Elements>::default()
            }
            ValueType::String if depth == 0 => return self.read_embedded(tokens.scalar()?),
            _ => return tokens.skip(),
        };
        let outcome = match tokens.next_type()? {
            ValueType::Array => elements.read_value(tokens, &mut self.keys, Field::Elements),
            _ => self.read_object(tokens, &mut elements, depth),
        };
        let is_tree = elements.walk.is_ui_tree();
        self.has_shown_elements |= is_tree;
        self.packed_count += elements.packed_count;
        outcome?;
        if is_tree {
            self.consider(*elements, key);
        }
        Ok(())
    }

    /// Reads an object both as the element `top` and as a wrapper with trees under its keys.
    fn read_object(
        &mut self,
        tokens: &mut Tokens,
        top: &mut Elements,
        depth: usize,
    ) -> Result<(), Cause> {
        tokens.enter();
        top.walk.open()?;
        let mut has_inner_list = false;
        while let Some(key) = tokens.key()?.map(str::to_owned) {
            let field = Field::named(&key);
            let value_type = tokens.next_type()?;
            self.is_error_reply |= depth <= 1
                && value_type == ValueType::String
                && ERROR_KEYS.iter().any(|known| key.eq_ignore_ascii_case(known));
            match (key.as_str(), field, value_type) {
                ("format", _, ValueType::String) => {
                    self.is_native |= tokens.scalar()? == "uia-dump"
                }
                ("version", ..) if depth == 0 => self.has_other_version = tokens.scalar()? != "1",
                (key, _, ValueType::Bare) if winapp::Options::KEYS.contains(&key) => {
                    self.winapp.read(key, tokens)?
                }
                ("coverage", ..) => self.header.read(tokens)?,
                (key, _, ValueType::Array | ValueType::Object) if FOREIGN_KEYS.contains(&key) => {
                    self.is_foreign |= depth == 0 && value_type == ValueType::Array;
                    tokens.skip()?;
                }
                (_, Field::Root, ValueType::Null) => {
                    self.has_null_root |= tokens.scalar()?.is_empty()
                }
                (_, Field::AreNamesRedacted, ValueType::Bare) => {
                    self.are_names_redacted |= values::truth(tokens.scalar()?) == Some(true)
                }
                (_, Field::IsNameRedacted, ValueType::Object | ValueType::Array) => {
                    self.search(tokens, depth + 1, field)?
                }
                (_, Field::MaxDepth, _) => self.max_depth = tokens.scalar()?.parse().ok(),
                (_, Field::CutAfter, _) if key != "cut_after" => {
                    self.is_truncated |= values::truth(tokens.scalar()?) == Some(true)
                }
                (
                    _,
                    Field::Unknown | Field::Root | Field::Text(Property::Value),
                    ValueType::String,
                ) => {
                    let value = tokens.scalar()?;
                    top.walk.set(field, value);
                    if !top.walk.is_typed() {
                        self.read_embedded(value)?;
                    }
                }
                (_, Field::Elements, _) if !top.walk.is_typed() => {
                    let before = self.best_rank;
                    self.search(tokens, depth + 1, field)?;
                    has_inner_list |= self.best_rank != before;
                }
                (_, Field::Unknown | Field::Root, _)
                | (_, Field::Text(Property::Value), ValueType::Object | ValueType::Array) => {
                    self.search(tokens, depth + 1, field)?;
                }
                _ => top.read_value(tokens, &mut self.keys, field)?,
            }
        }
        if has_inner_list && top.walk.is_typed() && !top.walk.builder.is_nested() {
            return Err(Cause::Damaged(
                "the top element's children come before its control type; list them under `children`",
            ));
        }
        top.walk.close();
        Ok(())
    }

    /// Reads a string as a page source, if it is one.
    fn read_embedded(&mut self, value: &str) -> Result<(), Cause> {
        let value = value.trim_start_matches(is_blank);
        if xml::starts(value) {
            match xml::read(&mut Input::new(&mut value.as_bytes(), Assume::Utf8)) {
                Ok(tree @ Reading::Tree(..)) => self.embedded = Some(tree),
                // A short value such as `<none>` is no page source that was cut off.
                Err(cause @ (Cause::Damaged(_) | Cause::TooLarge(_)))
                    if value.contains("AutomationId") =>
                {
                    self.has_shown_elements = true;
                    return Err(cause);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn consider(&mut self, elements: Elements, key: Field) {
        let builder = &elements.walk.builder;
        let is_nested = builder.is_nested();
        let rank = Rank {
            is_nested_root: is_nested && key == Field::Root,
            element_count: builder.elements().len(),
            is_nested,
            is_offered: key != Field::Unknown || elements.top_keys.has_children,
        };
        self.nested_tree_count += usize::from(is_nested);
        self.flat_list_count += usize::from(!is_nested && rank.element_count > 1);
        if rank >= self.best_rank {
            self.best = Some(elements);
            self.best_rank = rank;
        }
    }

    fn finish(self) -> Result<Reading, Cause> {
        if self.is_native && self.has_other_version {
            return Err(Cause::Damaged("this program reads only version 1 of the uia-dump format"));
        }
        if self.nested_tree_count == 0 {
            if let Some(embedded) = self.embedded {
                return Ok(embedded);
            }
            if self.has_null_root {
                return Err(Cause::NoRoot);
            }
        }
        let Some(mut best) = self.best else {
            if self.is_native {
                return Err(Cause::Damaged(
                    "its `root` is missing, or is no element with a `control_type`",
                ));
            }
            return Ok(Reading::NoTree(if self.is_error_reply && !self.is_foreign {
                Cause::NoCapture("it is a driver's error reply")
            } else {
                Cause::NotADump("it is JSON without UI elements")
            }));
        };
        if let Some(reason) = best.refusal {
            return Ok(Reading::NoTree(Cause::NotADump(reason)));
        }
        if self.packed_count >= self.best_rank.element_count && !self.best_rank.is_nested {
            return Err(Cause::Damaged(
                "its elements are packed into strings; save each as an object, or as a line of a text file",
            ));
        }
        if best.has_scalar_children {
            return Err(SCALAR_CHILDREN);
        }
        if self.best_rank.element_count == 1 && !self.best_rank.is_offered {
            return Ok(Reading::NoTree(Cause::NotADump(
                "it is JSON that only mentions an element",
            )));
        }
        if self.nested_tree_count > 1 {
            return Err(Cause::Damaged(
                "it holds separate trees under different keys; save each to its own file",
            ));
        }
        best.walk.max_depth = self.max_depth.or(best.walk.max_depth);
        best.walk.is_cut_throughout |= self.is_truncated;
        // Lists such as `buttons` and `edits` each hold only a part of the window.
        best.walk.is_filtered = !self.best_rank.is_nested && self.flat_list_count > 1;
        let mut capture_count = 1;
        if !best.top_keys.has_children && !best.top_keys.has_identity {
            let kind = if best.top_keys.has_title { Wrappers::Windows } else { Wrappers::Captures };
            capture_count = best.walk.leave_out_wrappers(kind);
        }
        self.winapp.apply(&mut best.walk);
        if self.are_names_redacted {
            best.walk.builder.mark_names_redacted();
        }
        if best.is_axe_snapshot {
            axe::mark_all_recorded(&mut best.walk);
        }
        self.header.apply(&mut best.walk.builder, best.answers);
        Ok(best.walk.finish()?.with_warning(several_captures(capture_count)))
    }
}

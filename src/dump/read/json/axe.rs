//! What an Axe.Windows snapshot says beyond its numbered properties, which the aliases cover.

use super::tokens::Tokens;
use crate::dump::read::values;
use crate::dump::read::walk::{Field, Walk};
use crate::dump::tree::Property;
use crate::files::Cause;

/// Takes the snapshot's `TreeWalkerMode`.
pub(super) fn note_view(mode: &str, walk: &mut Walk) {
    match mode {
        "1" | "Control" => walk.builder.coverage().is_control_view_only = true,
        // The content view leaves out controls that a driver sees.
        "2" | "Content" => walk.is_cut_throughout = true,
        _ => {}
    }
}

/// Takes `IsAncestorOfSelected`. Above the scanned element a snapshot keeps only the path to it.
/// The top element is exempt: every dump of one window lacks the desktop's other windows.
pub(super) fn note_ancestor(value: &str, walk: &mut Walk) {
    let id = walk.current();
    if values::truth(value) == Some(true) && walk.depth() > 1 && walk.builder.child_count(id) == 1 {
        walk.builder.cut_before(id);
        walk.builder.cut_after(id);
    }
}

/// A snapshot leaves out empty properties, so one that no element has is still recorded.
pub(super) fn mark_all_recorded(walk: &mut Walk) {
    for property in Property::ALL {
        if !matches!(property, Property::OtherControlType | Property::FullDescription) {
            walk.builder.coverage().mark_recorded(property);
        }
    }
}

/// Takes the Value from `[{"Name": "ValuePattern", "Properties": [{"Name": "Value", "Value": ..`.
pub(super) fn read_patterns(tokens: &mut Tokens, walk: &mut Walk) -> Result<(), Cause> {
    tokens.items(|tokens| {
        let value = entry_if_named(tokens, "ValuePattern", "properties", |tokens| {
            let mut value = None;
            tokens.items(|tokens| {
                let found = entry_if_named(tokens, "Value", "value", |tokens| {
                    Ok(tokens.scalar()?.to_owned())
                })?;
                value = found.or(value.take());
                Ok(())
            })?;
            Ok(value)
        })?;
        if let Some(value) = value.flatten() {
            walk.set(Field::Text(Property::Value), &value);
        }
        Ok(())
    })
}

/// What `read` makes of an object's `key`, if the object's `Name` is `name`.
fn entry_if_named<T>(
    tokens: &mut Tokens,
    name: &str,
    key: &str,
    read: impl Fn(&mut Tokens) -> Result<T, Cause>,
) -> Result<Option<T>, Cause> {
    let mut is_named = false;
    let mut value = None;
    tokens.entries(|tokens, found| {
        match found {
            "name" => is_named = tokens.scalar()? == name,
            _ if found == key => value = Some(read(tokens)?),
            _ => tokens.skip()?,
        }
        Ok(())
    })?;
    Ok(if is_named { value } else { None })
}

//! What an Axe.Windows snapshot says beyond its numbered properties, which the aliases cover.

use super::tokens::Tokens;
use crate::dump::read::walk::{Field, Walk, values};
use crate::dump::tree::Property;
use crate::files::Cause;

#[derive(Default)]
pub(super) struct Snapshot {
    is_recognised: bool,
}

impl Snapshot {
    pub(super) fn note(&mut self, field: Field, value: &str, walk: &mut Walk) {
        match (field, value) {
            (Field::Glimpse, _) => self.is_recognised = true,
            (Field::TreeWalkerMode, "1" | "Control") => {
                walk.builder.coverage().is_control_view_only = true
            }
            // The content view leaves out controls that a driver sees.
            (Field::TreeWalkerMode, "2" | "Content") => walk.is_cut_throughout = true,
            // Above the scanned element only the path to it is kept. Other windows on the desktop
            // are missing from every dump of one window, so that is no cut.
            (Field::IsAncestorOfSelected, _)
                if walk.depth() > 1
                    && walk.builder.child_count(walk.current()) == 1
                    && values::truth(value) == Some(true) =>
            {
                walk.cut(walk.current(), true);
                walk.cut(walk.current(), false);
            }
            _ => {}
        }
    }

    /// A snapshot has every property, and leaves out the empty ones.
    pub(super) fn finish(&self, walk: &mut Walk) {
        let is_kept = |property: &Property| {
            !matches!(property, Property::OtherControlType | Property::FullDescription)
        };
        for property in Property::ALL.into_iter().filter(is_kept).filter(|_| self.is_recognised) {
            walk.builder.coverage().mark_recorded(property);
        }
    }
}

/// Takes the Value from `[{"Name": "ValuePattern", "Properties": [{"Name": "Value", "Value": ..`.
pub(super) fn read_patterns(tokens: &mut Tokens, walk: &mut Walk) -> Result<(), Cause> {
    tokens.items(|tokens| {
        let value = named(tokens, "ValuePattern", "properties", |tokens| {
            let mut value = None;
            tokens.items(|tokens| {
                let found =
                    named(tokens, "Value", "value", |tokens| Ok(tokens.scalar()?.to_owned()))?;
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
fn named<T>(
    tokens: &mut Tokens,
    name: &str,
    key: &str,
    read: impl Fn(&mut Tokens) -> Result<T, Cause>,
) -> Result<Option<T>, Cause> {
    let (mut is_named, mut value) = (false, None);
    tokens.entries(|tokens, found| {
        match found {
            "name" => is_named = tokens.scalar()? == name,
            _ if found == key => value = Some(read(tokens)?),
            _ => tokens.skip()?,
        }
        Ok(())
    })?;
    Ok(value.filter(|_| is_named))
}

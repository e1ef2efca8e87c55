//! Remembers what each key means, since every element repeats the same few.

use foldhash::HashMap;

use crate::dump::read::walk::Field;

/// A file with more distinct keys than this uses them as data.
const MOST: usize = 1024;

#[derive(Default)]
pub(super) struct Keys(HashMap<Box<str>, Field>);

impl Keys {
    pub(super) fn field(&mut self, key: &str) -> Field {
        if let Some(&field) = self.0.get(key) {
            return field;
        }
        let field = Field::named(key);
        if self.0.len() < MOST {
            self.0.insert(key.into(), field);
        }
        field
    }
}

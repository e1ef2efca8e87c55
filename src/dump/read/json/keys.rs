//! What keys mean. Elements repeat theirs in order, so each remembers the one that followed it.

use foldhash::HashMap;

use super::tokens::Tokens;
use crate::dump::read::scan::Literal;
use crate::dump::read::walk::Field;
use crate::files::Cause;

/// A file with more distinct keys than this uses them as data.
const MOST: usize = 1024;

pub(super) struct Keys {
    /// The first stands for every key that is not remembered.
    list: Vec<Key>,
    numbers: HashMap<Box<str>, usize>,
    last: usize,
}

struct Key {
    quoted: Literal,
    field: Field,
    follower: usize,
}

impl Default for Keys {
    fn default() -> Self {
        let other = Key { quoted: Literal::NEVER, field: Field::Unknown, follower: 0 };
        Self { list: vec![other], numbers: HashMap::default(), last: 0 }
    }
}

impl Keys {
    /// Consumes the object's next key. If there is none, steps out of it.
    #[inline]
    pub(super) fn next(&mut self, tokens: &mut Tokens) -> Result<Option<Field>, Cause> {
        if !tokens.has_key()? {
            return Ok(None);
        }
        let expected = self.list[self.last].follower;
        if tokens.skip_key(&self.list[expected].quoted) {
            self.last = expected;
            return Ok(Some(self.list[expected].field));
        }
        Ok(Some(self.learn(tokens.take_key()?)))
    }

    fn learn(&mut self, key: &str) -> Field {
        let is_plain = !key.contains(['"', '\\', '\n']);
        let number = match self.numbers.get(key) {
            Some(&number) => number,
            None if self.list.len() < MOST && is_plain => {
                let quoted = Literal::new(format!("\"{key}\":").as_bytes());
                self.numbers.insert(key.into(), self.list.len());
                self.list.push(Key { quoted, field: Field::named(key), follower: 0 });
                self.list.len() - 1
            }
            None => return Field::named(key),
        };
        self.list[self.last].follower = number;
        self.last = number;
        self.list[number].field
    }
}

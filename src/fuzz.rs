//! Entry points for `cargo fuzz`; the targets are in `tests/fuzz`.

use crate::dump::{read, write_redacted};
use crate::privacy::{Gate, Policy};

/// Any bytes are refused or read, and what is read redacts to a dump that redacts to itself.
pub fn dump(bytes: &[u8]) {
    let redact = |mut bytes: &[u8]| {
        let tree = read("dump", &mut bytes, None).ok()?.tree;
        let (gate, mut out) = (Gate::new(Policy::default()), Vec::new());
        write_redacted(&tree, &gate, &tree.coverage().answers, &mut out).ok()?;
        String::from_utf8(out).ok()
    };
    if let Some(once) = redact(bytes) {
        assert_eq!(redact(once.as_bytes()), Some(once));
    }
}

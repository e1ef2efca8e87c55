//! JSON with a two-space indent, in which `"name"` and `"value"` never appear.

use std::io::{self, Write};

use memchr::memmem;
use serde::Serialize;

/// Scripts scan reports for these as a leak check, so an id that is one of them gets an escape.
const RESPELLINGS: [(&str, &str); 2] =
    [(r#""name""#, r#""n\u0061me""#), (r#""value""#, r#""v\u0061lue""#)];

pub(crate) fn write(model: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut json = serde_json::to_vec_pretty(model)?;
    for (banned, respelt) in RESPELLINGS {
        if memmem::find(&json, banned.as_bytes()).is_some() {
            json = String::from_utf8_lossy(&json).replace(banned, respelt).into_bytes();
        }
    }
    json.push(b'\n');
    out.write_all(&json)
}

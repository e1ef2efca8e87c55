//! The strings of Visual Basic, F# and C++, found by their quotes. They declare nothing.

use super::contents::Contents;

const COMMENT_STARTS: [&str; 4] = ["//", "/*", "* ", "'"];
/// What joins a string to another value, in one language or another.
const JOINERS: [char; 3] = ['+', '&', '<'];

pub(super) fn read(text: &str, contents: &mut Contents) {
    for line in text.lines().map(str::trim_start) {
        if COMMENT_STARTS.iter().any(|start| line.starts_with(start)) {
            continue;
        }
        contents.has_computed_ids |= line.contains("AutomationId");
        let line = line.replace("\\\"", "");
        let pieces: Vec<&str> = line.split('"').collect();
        for around in pieces.windows(3).step_by(2) {
            let &[before, string, after] = around else { continue };
            contents.add_string(string);
            let mut parts = vec![Some(string.to_owned())];
            if before.trim_end_matches([' ', 'L']).ends_with(JOINERS) {
                parts.insert(0, None);
            }
            if after.trim_start().starts_with(JOINERS) {
                parts.push(None);
            }
            contents.add_built(&parts, false);
        }
    }
}

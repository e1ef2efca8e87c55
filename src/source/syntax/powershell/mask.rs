//! Hides from the grammar what it cannot read.

use crate::strings::contains_any;

/// PowerShell 7's operators, and commands such as `Do-Click` that the grammar takes for a loop, each
/// with a stand-in of the same length.
const STAND_INS: [(&str, &str); 5] =
    [(" ??= ", " %=  "), (" ?? ", " %  "), (" ? ", " % "), ("?.", "_."), ("do-", "dx-")];

/// What starts the next case of a `switch` that is written on one line.
const CASE_STARTS: [&str; 3] = ["'", "\"", "default"];

/// What the grammar is given, in lower case. No byte moves, and all text is taken from the source.
pub(in crate::source::syntax) fn masked(source: &str) -> String {
    let lines: String = source.split_inclusive('\n').map(masked_line).collect();
    with_parameters_ended(&lines)
}

fn masked_line(line: &str) -> String {
    // The grammar takes `1mb` but not `1MB`, and no tab between words.
    let mut line = without_hashes_in_strings(&line.to_ascii_lowercase().replace('\t', " "));
    if line.contains(" ? ") {
        line = line.replace(" : ", " % ");
    }
    for (operator, stand_in) in STAND_INS {
        line = line.replace(operator, stand_in);
    }
    if contains_any(&line, &["switch (", "switch(", "switch -"]) {
        for start in CASE_STARTS {
            line = line.replace(&format!("}} {start}"), &format!("}};{start}"));
        }
    }
    line
}

/// In `"$name #1"`, the grammar sees a comment.
fn without_hashes_in_strings(line: &str) -> String {
    let mut pieces: Vec<String> = line.split('"').map(str::to_owned).collect();
    let last = pieces.len() - 1;
    for inside in pieces.iter_mut().take(last).skip(1).step_by(2) {
        if !inside.contains("#>") {
            *inside = inside.replace('#', "~");
        }
    }
    pieces.join("\"")
}

/// The grammar needs a `;` or a new line after a function's `param(...)`.
fn with_parameters_ended(source: &str) -> String {
    let mut ended = String::new();
    // For each open bracket, whether it starts parameters.
    let mut open = Vec::new();
    let mut follows_parameters = false;
    for character in source.chars() {
        if character == '(' {
            open.push(ended.ends_with("param") || ended.ends_with("param "));
        }
        ended.push(if follows_parameters && character == ' ' { ';' } else { character });
        follows_parameters = character == ')' && open.pop() == Some(true);
    }
    ended
}

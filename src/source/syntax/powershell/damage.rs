//! What the grammar cannot read: some is hidden from it, and the calls in the rest are marked.

use tree_sitter::{Node, Tree};

use crate::source::syntax::builder::Builder;
use crate::source::syntax::tree::Kind;
use crate::strings::contains_any;

/// PowerShell 7's operators, and stand-ins of the same length that the grammar knows.
const STAND_INS: [(&str, &str); 4] =
    [(" ??= ", " %=  "), (" ?? ", " %  "), (" ? ", " % "), ("?.", "_.")];

/// What starts the next case of a `switch` that is written on one line.
const CASE_STARTS: [&str; 3] = ["'", "\"", "default"];

/// What the grammar is given. No byte moves, and all text is taken from the source.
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

/// Adds an `Error` for each `winapp ui` that is neither a command, a comment nor a message.
pub(in crate::source::syntax) fn unread_calls(tree: &Tree, masked: &str, builder: &mut Builder) {
    for (start, name) in masked.match_indices("winapp") {
        let after = masked.get(start + name.len()..).unwrap_or_default();
        let after = after.strip_prefix(".exe").unwrap_or(after);
        if !after.starts_with(' ') || !after.trim_start_matches(' ').starts_with("ui ") {
            continue;
        }
        let Some(node) = tree.root_node().descendant_for_byte_range(start, start + 1) else {
            continue;
        };
        if is_unread(node, masked.get(start..node.end_byte()).unwrap_or_default()) {
            let before = masked.get(node.start_byte()..start).unwrap_or_default();
            builder.line = node.start_position().row + before.matches('\n').count() + 1;
            let name = builder.leaf(Kind::Name, name);
            let error = builder.group(Kind::Error, vec![name]);
            builder.errors.push(error);
        }
    }
}

/// `rest` is the node's text from `winapp` on.
fn is_unread(node: Node, rest: &str) -> bool {
    let parent = node.parent().map_or("", |parent| parent.kind());
    match node.kind() {
        "comment" => false,
        "command_name" | "path_command_name_token" => parent == "ERROR",
        "variable" => !matches!(parent, "path_command_name" | "command_name_expr"),
        _ if matches!(parent, "command_name" | "command_elements") => false,
        // A string that names the app too is a command line, as for `Invoke-Expression`.
        kind if kind.contains("string") && !node.has_error() => {
            let line = rest.lines().next().unwrap_or_default();
            contains_any(line, &[" -a ", " -w ", " --app ", " --window "])
        }
        _ => true,
    }
}

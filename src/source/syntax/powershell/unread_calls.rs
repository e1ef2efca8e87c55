//! Marks each use of winapp that did not become a call, so that it is listed and not lost.

use tree_sitter::{Node, Tree};

use crate::source::syntax::builder::Builder;
use crate::source::syntax::tree::Kind;
use crate::strings::contains_any;

/// These run a string as a command.
const RUNNERS: [&str; 5] = ["invoke-expression", "iex ", "cmd /c", "cmd.exe /c", "-command "];
const APP_OPTIONS: [&str; 4] = [" -a ", " -w ", " --app ", " --window "];

/// Adds an `Error` for each `winapp ui` that is neither a command, a comment nor a message, and for
/// each alias of the program.
pub(in crate::source::syntax) fn unread_calls(tree: &Tree, masked: &str, builder: &mut Builder) {
    let mut line_start = 0;
    for (index, line) in masked.split_inclusive('\n').enumerate() {
        for (start, name) in line.match_indices("winapp") {
            let at = line_start + start;
            let node = tree.root_node().descendant_for_byte_range(at, at + 1);
            let (before, rest) = line.split_at(start);
            if node.is_some_and(|node| is_unread(node, before, rest)) {
                builder.line = index + 1;
                let name = builder.leaf(Kind::Name, name);
                let error = builder.group(Kind::Error, vec![name]);
                builder.errors.push(error);
                break;
            }
        }
        line_start += line.len();
    }
}

/// `before` is the line up to `winapp`, and `rest` the line from there on.
fn is_unread(node: Node, before: &str, rest: &str) -> bool {
    if node.kind() == "comment" {
        return false;
    }
    let after = rest.trim_start_matches("winapp").trim_start_matches(".exe");
    if !after.starts_with(' ') || !after.trim_start_matches(' ').starts_with("ui ") {
        let start = before.trim_start();
        return start.starts_with("set-alias ") || start.starts_with("new-alias ");
    }
    let parent = node.parent().map_or("", |parent| parent.kind());
    match node.kind() {
        "command_name" | "path_command_name_token" => parent == "ERROR",
        "variable" => !matches!(parent, "path_command_name" | "command_name_expr"),
        _ if matches!(parent, "command_name" | "command_elements") => false,
        kind if kind.contains("string") && !node.has_error() => {
            contains_any(before, &RUNNERS) || contains_any(rest, &APP_OPTIONS)
        }
        _ => true,
    }
}

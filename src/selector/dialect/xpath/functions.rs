//! XPath 1.0's core functions, and the arguments that each takes.

use crate::selector::dialect::fault::Fault;
use crate::selector::query::{Expr, Function, Type};

const MANY: usize = usize::MAX;

/// The name, and the fewest and most arguments.
const FUNCTIONS: [(&str, Function, usize, usize); 27] = [
    ("last", Function::Last, 0, 0),
    ("position", Function::Position, 0, 0),
    ("count", Function::Count, 1, 1),
    ("id", Function::Id, 1, 1),
    ("local-name", Function::Name, 0, 1),
    ("namespace-uri", Function::NamespaceUri, 0, 1),
    ("name", Function::Name, 0, 1),
    ("string", Function::String, 0, 1),
    ("concat", Function::Concat, 2, MANY),
    ("starts-with", Function::StartsWith, 2, 2),
    ("contains", Function::Contains, 2, 2),
    ("substring-before", Function::SubstringBefore, 2, 2),
    ("substring-after", Function::SubstringAfter, 2, 2),
    ("substring", Function::Substring, 2, 3),
    ("string-length", Function::StringLength, 0, 1),
    ("normalize-space", Function::NormalizeSpace, 0, 1),
    ("translate", Function::Translate, 3, 3),
    ("boolean", Function::Boolean, 1, 1),
    ("not", Function::Not, 1, 1),
    ("true", Function::True, 0, 0),
    ("false", Function::False, 0, 0),
    ("lang", Function::Lang, 1, 1),
    ("number", Function::Number, 0, 1),
    ("sum", Function::Sum, 1, 1),
    ("floor", Function::Floor, 1, 1),
    ("ceiling", Function::Ceiling, 1, 1),
    ("round", Function::Round, 1, 1),
];

const XPATH_2_FUNCTIONS: [&str; 6] =
    ["ends-with", "matches", "lower-case", "upper-case", "replace", "tokenize"];

pub(super) fn call(name: &str, arguments: Vec<Expr>, offset: usize) -> Result<Expr, Fault> {
    let Some(&(_, function, fewest, most)) = FUNCTIONS.iter().find(|(known, ..)| *known == name)
    else {
        if XPATH_2_FUNCTIONS.contains(&name) {
            return Err(Fault::at(
                offset,
                "this function is XPath 2.0, and the driver has only 1.0",
            ));
        }
        let fault = Fault::at(offset, "XPath 1.0 has no such function");
        return Err(fault.near(name, FUNCTIONS.map(|(known, ..)| known)));
    };
    if !(fewest..=most).contains(&arguments.len()) {
        return Err(Fault::at(offset, "this function takes another number of arguments"));
    }
    let takes_nodes = matches!(
        function,
        Function::Count | Function::Sum | Function::Name | Function::NamespaceUri
    );
    if takes_nodes && arguments.iter().any(|argument| argument.result_type() != Type::Nodes) {
        return Err(Fault::at(offset, "this function takes a path"));
    }
    Ok(Expr::Call(function, arguments))
}

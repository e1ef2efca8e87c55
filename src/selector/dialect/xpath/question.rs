//! Words a test of an element's own attributes, so that a redacted dump can store its answers.
//!
//! These words are a file format: users commit lists of them, and a changed word makes a stored
//! answer undecidable. So each is spelt out here, and `tests/cli/text_tests.rs` pins them all.

use crate::privacy::{Literal, Question};
use crate::selector::query::{
    Attributes, Bound, Comparison, Expr, Filter, Function, NodeTest, Operator, Test,
};

/// Operators come before their operands, with a count, so that no two expressions read alike.
/// `string-length(@Name) > 3` is `xpath/25 Greater StringLength/1 @Name 3`.
pub(super) fn question(expr: &Expr, attributes: &Attributes) -> Question {
    let mut words = vec![format!("xpath/{}", attributes.fixed.len())];
    let mut literals = Vec::new();
    words.extend(expr.parts().map(|part| word(part, attributes, &mut literals)));
    Question::new(&words.join(" "), literals)
}

/// A literal is written `?`, and added to `literals`.
fn word<'e>(expr: &'e Expr, attributes: &Attributes, literals: &mut Vec<&'e Literal>) -> String {
    match expr {
        Expr::Or(all) => format!("or/{}", all.len()),
        Expr::And(all) => format!("and/{}", all.len()),
        Expr::Union(all) | Expr::Sequence(all) => format!("union/{}", all.len()),
        Expr::Call(function, all) => format!("{}/{}", function_word(*function), all.len()),
        Expr::Compare(Comparison::Equal, _) => "Equal".into(),
        Expr::Compare(Comparison::NotEqual, _) => "NotEqual".into(),
        Expr::Compare(Comparison::Less, _) => "Less".into(),
        Expr::Compare(Comparison::LessOrEqual, _) => "LessOrEqual".into(),
        Expr::Compare(Comparison::Greater, _) => "Greater".into(),
        Expr::Compare(Comparison::GreaterOrEqual, _) => "GreaterOrEqual".into(),
        Expr::Arithmetic(Operator::Add, _) => "Add".into(),
        Expr::Arithmetic(Operator::Subtract, _) => "Subtract".into(),
        Expr::Arithmetic(Operator::Multiply, _) => "Multiply".into(),
        Expr::Arithmetic(Operator::Divide, _) => "Divide".into(),
        Expr::Arithmetic(Operator::Modulo, _) => "Modulo".into(),
        Expr::Negate(_) => "Negate".into(),
        Expr::Asked(..) => "Boolean/1".into(),
        Expr::Number(value, _) => value.to_string(),
        Expr::Text(literal, _) => {
            literals.push(literal);
            "?".into()
        }
        Expr::Test(Test::Flag(flag, value)) => format!("{}={value}", flag.name()),
        Expr::Test(_) => "false".into(),
        Expr::Path(path) => {
            let mut word = String::from("@");
            word += match path.steps.first().map(|step| &step.test) {
                Some(NodeTest::Attribute(index)) => attributes.fixed[*index].name(),
                Some(NodeTest::PatternAttribute(name)) => name,
                Some(NodeTest::Unknown(name)) => {
                    literals.push(name);
                    "?"
                }
                Some(NodeTest::Principal) => "*",
                Some(NodeTest::Any) => "node()",
                _ => "nothing",
            };
            for condition in path.conditions() {
                word += &filter_word(&condition.filter);
            }
            word
        }
    }
}

fn filter_word(filter: &Filter) -> String {
    let Filter::Range(range) = filter else { return "[]".into() };
    format!("[{}-{}]", bound_word(range.first), bound_word(range.last))
}

fn bound_word(bound: Bound) -> String {
    match bound {
        Bound::FromStart(n) => format!("FromStart({n})"),
        Bound::FromEnd(n) => format!("FromEnd({n})"),
    }
}

fn function_word(function: Function) -> &'static str {
    match function {
        Function::Last => "Last",
        Function::Position => "Position",
        Function::Count => "Count",
        Function::Id => "Id",
        Function::Name => "Name",
        Function::NamespaceUri => "NamespaceUri",
        Function::String => "String",
        Function::Concat => "Concat",
        Function::StartsWith => "StartsWith",
        Function::Contains => "Contains",
        Function::SubstringBefore => "SubstringBefore",
        Function::SubstringAfter => "SubstringAfter",
        Function::Substring => "Substring",
        Function::StringLength => "StringLength",
        Function::NormalizeSpace => "NormalizeSpace",
        Function::Translate => "Translate",
        Function::Boolean => "Boolean",
        Function::Not => "Not",
        Function::True => "True",
        Function::False => "False",
        Function::Lang => "Lang",
        Function::Number => "Number",
        Function::Sum => "Sum",
        Function::Floor => "Floor",
        Function::Ceiling => "Ceiling",
        Function::Round => "Round",
    }
}

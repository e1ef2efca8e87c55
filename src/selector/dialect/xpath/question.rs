//! Words a test of an element's own attributes, so that a redacted dump can store its answers.

use crate::privacy::{Literal, Question};
use crate::selector::query::{Attributes, Expr, Filter, NodeTest, Test};

/// Saved lists hold these words, so a change to them turns stored answers undecidable.
pub(super) fn question(expr: &Expr, attributes: &Attributes) -> Question {
    let mut words = vec![format!("xpath/{}", attributes.fixed.len())];
    let mut literals: Vec<&Literal> = Vec::new();
    // In prefix order, with counts, so that no two expressions read alike.
    expr.walk(&mut |part| {
        words.push(match part {
            Expr::Or(all) => format!("or/{}", all.len()),
            Expr::And(all) => format!("and/{}", all.len()),
            Expr::Union(all) | Expr::Sequence(all) => format!("union/{}", all.len()),
            Expr::Call(function, all) => format!("{function:?}/{}", all.len()),
            Expr::Compare(comparison, _) => format!("{comparison:?}"),
            Expr::Arithmetic(operator, _) => format!("{operator:?}"),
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
                let name = match path.steps.first().map(|step| &step.test) {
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
                let filters = path.conditions().map(|condition| match &condition.filter {
                    Filter::Window(window) => format!("[{:?}-{:?}]", window.first, window.last),
                    _ => "[]".into(),
                });
                format!("@{name}{}", filters.collect::<String>())
            }
        });
    });
    Question::new(&words.join(" "), literals)
}

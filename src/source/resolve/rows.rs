//! The rows of data that NUnit, MSTest, xUnit, JUnit, TestNG and pytest call a test with.

use super::Resolver;
use crate::source::scopes::scope_of;
use crate::source::syntax::{Kind, Node};
use crate::source::value::{Argument, Value};

impl<'a> Resolver<'a> {
    /// `None` if no annotation gives the parameter its values.
    pub(super) fn data_row(
        &mut self,
        parameter: Node<'a>,
        mut position: usize,
    ) -> Option<Value<'a>> {
        let function = parameter.parent();
        let class = scope_of(function);
        let mut place = function;
        let mut rows = Vec::new();
        for annotation in
            [parameter, function, class].iter().flat_map(|it| it.all(Kind::Annotation))
        {
            let call = annotation.child(0);
            if !call.is(Kind::Call) {
                continue;
            }
            let arguments = self.arguments(call, &[]);
            let first = arguments.first().map_or(Value::RUN_TIME, |first| first.value.clone());
            match call.text() {
                "TestCase" | "DataRow" | "InlineData" => rows.push(positional(&arguments)),
                "Values" => {
                    place = parameter;
                    position = 0;
                    rows = positional(&arguments).items().to_vec();
                    break;
                }
                "ValueSource" if annotation.parent() == function => {
                    rows.extend_from_slice(first.items());
                }
                "CsvSource" if arguments.len() == 1 => {
                    rows.extend(first.items().iter().map(csv_row))
                }
                "TestCaseSource" | "MemberData" | "DynamicData" | "MethodSource" => {
                    rows.extend_from_slice(self.data_source(class, &first).items());
                }
                "Test" => {
                    let provider =
                        arguments.iter().find(|it| it.keyword.as_deref() == Some("dataProvider"));
                    if let Some(provider) = provider {
                        rows.extend_from_slice(self.data_source(class, &provider.value).items());
                    }
                }
                "parametrize" => {
                    let names = pytest_names(&first);
                    let Some(at) = names.iter().position(|name| name == parameter.child(0).text())
                    else {
                        continue;
                    };
                    place = call;
                    position = at;
                    rows = arguments.get(1)?.value.items().to_vec();
                    if names.len() == 1 {
                        rows = rows.into_iter().map(|row| Value::List([row].into())).collect();
                    }
                    break;
                }
                _ => {}
            }
        }
        rows.first()?;
        Some(match self.each_of(place, &rows) {
            Value::List(cells) => cells.get(position).cloned().unwrap_or(Value::RUN_TIME),
            only if position == 0 => only,
            other => Value::Unknown(other.reason()),
        })
    }

    /// The field, property or method of the test's class that has this name.
    fn data_source(&mut self, class: Node<'a>, name: &Value) -> Value<'a> {
        let Some(member) = class.subtree().map(Node::text).find(|word| name.text() == Ok(word))
        else {
            return Value::UNDEFINED;
        };
        match self.project.methods(class, member) {
            [method] => self.returned(*method, &[]),
            _ => self.class_member(class, member, None, &[]).unwrap_or(Value::UNDEFINED),
        }
    }
}

fn positional<'a>(arguments: &[Argument<'a>]) -> Value<'a> {
    let unnamed = arguments.iter().filter(|argument| argument.keyword.is_none());
    Value::List(unnamed.map(|argument| argument.value.clone()).collect())
}

/// `"a, b"` or `["a", "b"]`.
fn pytest_names(names: &Value) -> Vec<String> {
    let lists = names.items().iter().filter_map(|item| item.text().ok());
    lists.flat_map(|list| list.split(',')).map(|name| name.trim().to_owned()).collect()
}

/// A row with quotes is left alone, since a cell may then hold a comma.
fn csv_row<'a>(row: &Value<'a>) -> Value<'a> {
    match row.text() {
        Ok(line) if !line.contains('\'') => {
            Value::List(line.split(',').map(|cell| Value::built(cell.trim())).collect())
        }
        _ => Value::RUN_TIME,
    }
}

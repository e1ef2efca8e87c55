//! Lowers tree-sitter's tree from the leaves up, and holds what the grammars have in common.

use tree_sitter::{Parser, Tree};

use super::builder::{Builder, Id};
use super::construct::{Construct, Part};
use super::tree::Kind;
use super::{csharp, java, javascript, literals, powershell, python};
use crate::files::limits::{Limit, SOURCE_NESTING};
use crate::source::language::Language;

pub(super) fn read(name: &str, language: Language, source: &str) -> Result<(Builder, Id), Limit> {
    let mut builder = Builder { line: 1, ..Builder::default() };
    let directives = csharp::Directives::of(language, source);
    let masked =
        if language == Language::PowerShell { Some(powershell::masked(source)) } else { None };
    let parsed = masked.as_deref().or(directives.blanked.as_deref()).unwrap_or(source);
    let Some(tree) = parse(name, language, parsed) else {
        let root = builder.leaf(Kind::Error, "");
        return Ok((builder, root));
    };
    if language == Language::PowerShell {
        powershell::unread_calls(&tree, parsed, &mut builder);
    }
    let mut cursor = tree.walk();
    let mut parts: Vec<Part> = Vec::new();
    // For each node that has been entered, where its children start among `parts`.
    let mut starts = vec![0];
    let mut nesting = 0_usize;
    loop {
        while cursor.goto_first_child() {
            starts.push(parts.len());
        }
        loop {
            let node = cursor.node();
            let start = starts.pop().unwrap_or(0);
            let kind = node.kind();
            let span = node.byte_range();
            let text = source.get(span.clone()).unwrap_or_default();
            match kind {
                "(" | "[" | "{" | "${" | "$(" | "@(" | "@{" => nesting += 1,
                ")" | "]" | "}" => nesting = nesting.saturating_sub(1),
                _ => {}
            }
            SOURCE_NESTING.check(nesting)?;
            let is_comment = node.is_extra() && !node.is_error();
            let mut id = None;
            if node.is_named() && !is_comment {
                builder.line = node.start_position().row + 1;
                builder.span = span.clone();
                // Any .NET code may use `System.Windows`, so that word says nothing.
                let is_in_system =
                    source.get(..span.start).is_some_and(|before| before.ends_with("System."));
                if kind.contains("identifier") && start == parts.len() && !is_in_system {
                    builder.words.insert(text.to_owned());
                }
                let parts = &parts[start..];
                let mut construct =
                    Construct { kind, text, parts, language, builder: &mut builder };
                let mut lowered = construct.lower();
                if matches!(kind, "argument_list" | "arguments" | "command_elements") {
                    construct.mark_if_damaged(lowered, node.has_error());
                } else if kind.ends_with("_statement") && directives.is_conditional(node) {
                    lowered = builder.add(Kind::Maybe, "#if", vec![lowered]);
                }
                id = Some(lowered);
            }
            let errors = parts.drain(start..).filter(|part| part.kind == "ERROR");
            builder.errors.extend(errors.filter_map(|part| part.id));
            if starts.is_empty() {
                let root = builder.root(id);
                return Ok((builder, root));
            }
            parts.push(Part { kind, field: cursor.field_name().unwrap_or(""), text, span, id });
            if cursor.goto_next_sibling() {
                starts.push(parts.len());
                break;
            }
            cursor.goto_parent();
        }
    }
}

/// JavaScript is read as TypeScript, which includes it.
fn parse(name: &str, language: Language, source: &str) -> Option<Tree> {
    let grammar = match language {
        Language::CSharp => tree_sitter_c_sharp::LANGUAGE,
        Language::Java => tree_sitter_java::LANGUAGE,
        Language::JavaScript if name.ends_with("ts") => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        Language::JavaScript => tree_sitter_typescript::LANGUAGE_TSX,
        Language::PowerShell => tree_sitter_powershell::LANGUAGE,
        Language::Python | Language::Robot => tree_sitter_python::LANGUAGE,
    };
    let mut parser = Parser::new();
    parser.set_language(&grammar.into()).ok()?;
    parser.parse(source, None)
}

impl Construct<'_> {
    fn lower(&mut self) -> Id {
        let own = match self.language {
            Language::CSharp => csharp::lower(self),
            Language::Java => java::lower(self),
            Language::JavaScript => javascript::lower(self),
            Language::PowerShell => return powershell::lower(self),
            Language::Python | Language::Robot => python::lower(self),
        };
        own.or_else(|| literals::lower(self)).unwrap_or_else(|| self.common())
    }

    fn common(&mut self) -> Id {
        let text = self.text;
        match self.kind {
            "ERROR" => self.whole(Kind::Error, ""),
            "this" | "super" | "true" | "false" | "none" | "undefined" | "null"
            | "null_literal" | "boolean_literal" | "predefined_type" | "implicit_parameter"
            | "discard" => self.leaf(Kind::Name, text),
            kind if kind.contains("identifier") && self.parts.is_empty() => {
                self.leaf(Kind::Name, text.trim_start_matches('@'))
            }
            "parenthesized_expression"
            | "await_expression"
            | "await"
            | "non_null_expression"
            | "as_expression"
            | "satisfies_expression"
            | "else_clause"
            | "nullable_type"
            | "type_annotation"
            | "type"
            | "generic_type"
            | "expression_element"
            | "collection_element"
            | "constant_pattern"
            | "case_pattern"
            | "computed_property_name"
            | "expression_statement" => self.first(),
            "array_type" => self.leaf(Kind::Name, "List"),
            "cast_expression" if matches!(self.source_of("type"), "int" | "long" | "char") => {
                self.whole(Kind::Other, "")
            }
            "cast_expression" => self.field("value"),
            "argument_list"
            | "arguments"
            | "attribute_argument_list"
            | "annotation_argument_list" => self.whole(Kind::Arguments, ""),
            "list"
            | "tuple"
            | "set"
            | "array"
            | "expression_list"
            | "pattern_list"
            | "tuple_pattern"
            | "list_pattern"
            | "array_pattern"
            | "tuple_expression"
            | "parenthesized_variable_designation"
            | "collection_expression"
            | "array_initializer"
            | "element_value_array_initializer" => self.whole(Kind::List, ""),
            "dictionary" | "object" | "object_pattern" => self.whole(Kind::Table, ""),
            "list_splat" | "spread_element" | "rest_pattern" => self.whole(Kind::Spread, "*"),
            "dictionary_splat" => self.whole(Kind::Spread, "**"),
            "binary_expression"
            | "binary_operator"
            | "boolean_operator"
            | "unary_expression"
            | "unary_operator"
            | "not_operator"
            | "comparison_operator"
            | "update_expression"
            | "prefix_unary_expression"
            | "postfix_unary_expression"
            | "delete_statement" => self.operator(),
            "assignment_expression"
            | "augmented_assignment"
            | "augmented_assignment_expression" => {
                let operator = self.part("operator").map_or("=", |part| part.text);
                let [target, value] = [self.field("left"), self.field("right")];
                self.assign(operator, target, value)
            }
            "if_statement" | "conditional_expression" | "ternary_expression" => {
                self.of_fields(Kind::If, "", &["condition", "consequence", "alternative"])
            }
            "foreach_statement" | "for_in_statement" => {
                self.of_fields(Kind::Each, self.source_of("operator"), &["left", "right", "body"])
            }
            "while_statement" | "do_statement" | "for_statement" => self.repetition(),
            "try_statement" | "try_with_resources_statement" => self.attempt(),
            "catch_clause" | "except_clause" => self.whole(Kind::Maybe, ""),
            "block" | "statement_block" | "constructor_body" | "using_statement" => {
                self.whole(Kind::Block, "")
            }
            "with_statement" => self.whole(Kind::Block, "with"),
            "return_statement" | "arrow_expression_clause" => self.whole(Kind::Return, ""),
            "yield" | "yield_expression" | "yield_statement" => self.whole(Kind::Return, "yield"),
            "throw_statement" | "throw_expression" | "raise_statement" => {
                self.whole(Kind::Jump, "throw")
            }
            "break_statement" => self.leaf(Kind::Jump, "break"),
            "continue_statement" => self.leaf(Kind::Jump, "continue"),
            "assert_statement" => {
                let arguments = self.all();
                self.call("assert", arguments)
            }
            _ => self.whole(Kind::Other, ""),
        }
    }

    fn operator(&mut self) -> Id {
        let marks =
            self.parts.iter().filter(|part| part.id.is_none() && !part.kind.ends_with("comment"));
        let written: String = marks.map(|part| part.kind).collect();
        let operator = match written.as_str() {
            "!" if self.kind == "postfix_unary_expression" => return self.first(),
            "not" => "!",
            "and" => "&&",
            "or" => "||",
            "===" | "is" => "==",
            "!==" | "is not" => "!=",
            "--" | "del" | "delete" => "++",
            other => other,
        };
        self.whole(Kind::Operator, operator)
    }

    /// What a `for` declares is assigned once, before the loop.
    fn repetition(&mut self) -> Id {
        let mut once = Vec::new();
        let mut repeated = vec![self.field("condition")];
        for part in self.parts {
            match part.field {
                "init" | "initializer" => once.extend(part.id),
                "condition" => {}
                _ => repeated.extend(part.id),
            }
        }
        once.push(self.group(Kind::Loop, repeated));
        self.group(Kind::Block, once)
    }

    fn attempt(&mut self) -> Id {
        let is_caught = self.has("catch_clause") || self.has("except_clause");
        let mut children = Vec::new();
        for part in self.parts {
            match part.id {
                Some(id) if is_caught && (part.field == "body" || part.kind == "else_clause") => {
                    children.push(self.add(Kind::Maybe, "try", vec![id]));
                }
                id => children.extend(id),
            }
        }
        self.group(Kind::Block, children)
    }

    /// No argument of a call can be trusted if a part of it could not be parsed.
    fn mark_if_damaged(&mut self, arguments: Id, is_damaged: bool) {
        if is_damaged {
            let written = std::mem::take(&mut self.drafts[arguments].children);
            self.drafts[arguments].children = vec![self.group(Kind::Error, written)];
        }
    }
}

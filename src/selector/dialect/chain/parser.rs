//! Parses call chains by recursive descent.
//!
//! ```text
//! value     = operand (OPERATOR operand)*       in C#, by the levels of OPERATORS
//! operand   = ("!" | "^") operand | "(" value ")" | term
//! term      = STRING | INTEGER | CONSTANT | "${" NAME "}" | chain
//! chain     = "new"? link+
//! link      = "."? NAME ("<" NAME ">")? ("(" arguments ")")? | "[" value "]"
//! argument  = (NAME ("=" | ":"))? lambda? (value | any other code)
//! lambda    = (NAME | "(" NAME ")") "=>"
//! ```

use super::strings;
use super::value::{Argument, Link, Operator, Term, Value};
use crate::selector::dialect::cursor::Cursor;
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::{Notes, variable_at};
use crate::strings::escapes::Language;

/// From the one that binds least tightly.
const OPERATORS: [(&str, Operator); 6] = [
    ("??", Operator::Otherwise),
    ("||", Operator::Or),
    ("&&", Operator::And),
    ("|", Operator::Union),
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
];

struct Parser<'s, 'l, 'v> {
    cursor: Cursor<'s>,
    language: Language,
    notes: &'l mut Notes<'v>,
}

pub(crate) fn parse<'s>(
    query: &'s str,
    language: Language,
    notes: &mut Notes,
) -> Result<Value<'s>, Fault> {
    let mut parser = Parser { cursor: Cursor::new(query), language, notes };
    parser.lambda_parameter();
    let value = parser.value()?.ok_or(parser.cursor.fault("expected a call"))?;
    parser.cursor.eat(";");
    match parser.cursor.peek() {
        Some(_) => Err(parser.cursor.fault("expected `.`, `[` or the end of the query")),
        None => Ok(value),
    }
}

impl<'s> Parser<'s, '_, '_> {
    /// `None` for code that is none of the forms.
    fn value(&mut self) -> Result<Option<Value<'s>>, Fault> {
        let level = self.cursor.descend()?;
        let value = match self.language {
            Language::CSharp => self.operation(&OPERATORS)?,
            _ => self.term()?,
        };
        self.cursor.ascend_to(level);
        Ok(value)
    }

    fn operation(&mut self, operators: &[(&str, Operator)]) -> Result<Option<Value<'s>>, Fault> {
        let Some((&(token, operator), tighter)) = operators.split_first() else {
            return self.operand();
        };
        let start = self.cursor.token_start();
        let mut operands = Vec::new();
        loop {
            let Some(operand) = self.operation(tighter)? else { return Ok(None) };
            operands.push(operand);
            let is_half_of_or = operator == Operator::Union && self.cursor.sees("||");
            if is_half_of_or || !self.cursor.eat(token) {
                break;
            }
        }
        if operands.len() == 1 {
            return Ok(operands.pop());
        }
        Ok(Some(self.value_from(start, Term::Operation(operator, operands))))
    }

    fn operand(&mut self) -> Result<Option<Value<'s>>, Fault> {
        let start = self.cursor.token_start();
        if self.cursor.eat("(") {
            let inner = self.value()?;
            return Ok(if self.cursor.eat(")") { inner } else { None });
        }
        let operator = match self.cursor.peek() {
            Some('!') => Operator::Not,
            Some('^') => Operator::FromEnd,
            _ => return self.term(),
        };
        self.cursor.next_char();
        let level = self.cursor.descend()?;
        let operand = self.operand()?;
        self.cursor.ascend_to(level);
        Ok(operand.map(|operand| self.value_from(start, Term::Operation(operator, vec![operand]))))
    }

    fn value_from(&self, start: usize, term: Term<'s>) -> Value<'s> {
        let written = self.cursor.since(start).trim_end();
        Value { term, span: self.cursor.span_from(start), written }
    }

    fn term(&mut self) -> Result<Option<Value<'s>>, Fault> {
        let start = self.cursor.token_start();
        let rest = self.cursor.rest();
        let mut contents = None;
        let term = if let Some((_, after)) = variable_at(rest) {
            self.cursor.at += rest.len() - after.len();
            let value = self.notes.literal(&(start..self.cursor.at), self.cursor.since(start))?;
            Some(Term::Variable(value.into_owned()))
        } else if let Some(string) = strings::read(&mut self.cursor, self.language)? {
            let span = contents.insert(string.span);
            if string.is_computed {
                None
            } else {
                Some(Term::String(self.notes.literal(span, &string.decoded)?.into_owned()))
            }
        } else if rest.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            self.integer()
        } else {
            self.chain()?
        };
        let span = contents.unwrap_or(self.cursor.span_from(start));
        Ok(term.map(|term| Value { term, span, written: self.cursor.since(start).trim_end() }))
    }

    /// Reads `cf =>`, if that comes next.
    fn lambda_parameter(&mut self) -> Option<&'s str> {
        let start = self.cursor.token_start();
        let is_bracketed = self.cursor.eat("(");
        let name = self.name();
        if !name.is_empty() && (!is_bracketed || self.cursor.eat(")")) && self.cursor.eat("=>") {
            return Some(name);
        }
        self.cursor.at = start;
        None
    }

    fn integer(&mut self) -> Option<Term<'s>> {
        let written = self.cursor.take_while(|c| c.is_ascii_alphanumeric() || c == '-');
        let hexadecimal = written.strip_prefix("0x").map(|digits| i64::from_str_radix(digits, 16));
        hexadecimal.unwrap_or_else(|| written.parse()).ok().map(Term::Integer)
    }

    fn chain(&mut self) -> Result<Option<Term<'s>>, Fault> {
        let mut links = Vec::new();
        self.cursor.eat("new ");
        while let Some(link) = self.link(links.is_empty())? {
            links.push(link);
        }
        let word = match links.as_slice() {
            [] => return Ok(None),
            [only] if only.arguments.is_none() => only.name,
            _ => "",
        };
        Ok(Some(match word {
            "True" | "true" | "$true" => Term::Boolean(true),
            "False" | "false" | "$false" => Term::Boolean(false),
            "None" | "null" => Term::Null,
            _ => Term::Chain(links),
        }))
    }

    fn link(&mut self, is_first: bool) -> Result<Option<Link<'s>>, Fault> {
        let start = self.cursor.token_start();
        // PowerShell's `[Name.Space.Type]`, of which the last name counts.
        let names_a_type = is_first && self.language == Language::CSharp && self.cursor.eat("[");
        if !names_a_type && self.cursor.eat("[") {
            let arguments = self.arguments("]")?;
            let span = start..self.cursor.at;
            let link = Link { name: "", name_span: start..start, arguments: Some(arguments), span };
            return Ok(Some(link));
        }
        let is_joined = ["?.", "!.", ".", "::"].iter().any(|joint| self.cursor.eat(joint));
        let name_start = self.cursor.token_start();
        let mut name = if is_joined || is_first { self.name() } else { "" };
        while names_a_type && self.cursor.eat(".") {
            name = self.name();
        }
        if name.is_empty() || (names_a_type && !self.cursor.eat("]")) {
            self.cursor.at = start;
            return Ok(None);
        }
        let name_span = name_start..name_start + name.len();
        if names_a_type {
            self.cursor.eat("::new");
        }
        self.skip_type_argument();
        let arguments = if self.cursor.eat("(") { Some(self.arguments(")")?) } else { None };
        Ok(Some(Link { name, name_span, arguments, span: self.cursor.span_from(start) }))
    }

    /// The `<Button>` of `As<Button>()`.
    fn skip_type_argument(&mut self) {
        let start = self.cursor.at;
        if !(self.cursor.eat("<") && !self.name().is_empty() && self.cursor.eat(">")) {
            self.cursor.at = start;
        }
    }

    fn arguments(&mut self, closer: &str) -> Result<Vec<Argument<'s>>, Fault> {
        let mut arguments: Vec<Argument> = Vec::new();
        while !self.cursor.eat(closer) {
            let argument = self.argument(closer)?;
            if argument.keyword.is_some() && arguments.iter().any(|a| a.keyword == argument.keyword)
            {
                return Err(Fault::at(argument.span.start, "this keyword is given twice"));
            }
            arguments.push(argument);
            if !self.cursor.sees(closer) {
                self.cursor.expect(",", "expected `,` or a closing bracket")?;
            }
        }
        Ok(arguments)
    }

    fn argument(&mut self, closer: &str) -> Result<Argument<'s>, Fault> {
        let start = self.cursor.token_start();
        let name = self.name();
        let is_keyword = !name.is_empty()
            && !["==", "=>", "::"].iter().any(|token| self.cursor.sees(token))
            && (self.cursor.eat("=")
                || (self.language == Language::CSharp && self.cursor.eat(":")));
        let value_start = if is_keyword { self.cursor.token_start() } else { start };
        self.cursor.at = value_start;
        let parameter = self.lambda_parameter();
        let value = match self.value()? {
            Some(value) if self.cursor.sees(",") || self.cursor.sees(closer) => value,
            // Two literals side by side are a quote in the wrong place far more often than code.
            Some(Value { term: Term::String(_), .. }) if !self.sees_operator() => {
                return Err(self.cursor.fault("expected `,` or `)`; are the quotes balanced?"));
            }
            _ => self.other_code(value_start)?,
        };
        Ok(Argument {
            keyword: if is_keyword { Some(name) } else { None },
            parameter,
            value,
            span: self.cursor.span_from(start),
        })
    }

    fn sees_operator(&mut self) -> bool {
        ["+", "%", ".", "if "].iter().any(|operator| self.cursor.sees(operator))
    }

    /// Skips to the end of the argument.
    fn other_code(&mut self, start: usize) -> Result<Value<'s>, Fault> {
        self.cursor.at = start;
        if self.cursor.eat("lambda") {
            self.cursor.take_while(|c| c != ':' && c != ')');
        }
        let mut depth = 0usize;
        loop {
            if strings::read(&mut self.cursor, self.language)?.is_some() {
                continue;
            }
            match self.cursor.peek().ok_or(Fault::at(start, "a bracket is never closed"))? {
                ',' | ')' | ']' | '}' if depth == 0 => break,
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth -= 1,
                _ => {}
            }
            self.cursor.next_char();
        }
        let value = self.value_from(start, Term::Opaque);
        if value.written.is_empty() {
            return Err(self.cursor.fault("expected a value"));
        }
        value.mask(self.notes);
        Ok(value)
    }

    fn name(&mut self) -> &'s str {
        self.cursor.token_start();
        self.cursor.take_while(|c| c.is_alphanumeric() || c == '_' || c == '$')
    }
}

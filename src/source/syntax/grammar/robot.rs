//! Robot Framework, read as the Python it amounts to, so that the rest need not know it.
//!
//! A keyword is a `def`, a step a call, a cell a sum of text and variables, and `Resource` an
//! import. Names lose their case, spaces and underscores; a variable's starts with `$`.

use crate::source::syntax::tokens::{Kind, Token};

/// Keywords that run another, with the number of their own arguments before it.
const RUNNERS: [(&str, usize); 6] = [
    ("runkeywordandexpecterror", 1),
    ("runkeywordif", 1),
    ("runkeywordunless", 1),
    ("repeatkeyword", 1),
    ("waituntilkeywordsucceeds", 2),
    ("runkeyword", 0),
];
/// Those of them that go on when it fails.
const TOLERANT: [&str; 3] =
    ["runkeywordandexpecterror", "runkeywordandignoreerror", "runkeywordandreturnstatus"];
const SHARING: [&str; 3] = ["settestvariable", "setsuitevariable", "setglobalvariable"];
/// Before `=`, these make a cell a locator and not a named argument.
const LOCATOR_PREFIXES: [&str; 9] =
    ["accessibilityid", "automationid", "name", "class", "classname", "xpath", "id", "css", "tag"];

type Cell<'a> = (&'a str, usize);

#[derive(Default)]
struct Writer<'a> {
    tokens: Vec<Token>,
    line: usize,
    /// Of the next statement; 0 outside tests and keywords.
    depth: usize,
    indent: Option<usize>,
    /// Where the current keyword's parameters belong.
    parameters_at: usize,
    /// The keyword that each row of a test is given to: the file's, and the current test's.
    default_template: Option<&'a str>,
    template: Option<&'a str>,
}

pub(crate) fn normalise(name: &str) -> String {
    name.replace([' ', '_'], "").to_lowercase()
}

pub(crate) fn tokenize(source: &str) -> Vec<Token> {
    let mut writer = Writer::default();
    let mut section = String::new();
    for (is_indented, cells) in rows(source) {
        let [(first, line), rest @ ..] = cells.as_slice() else { continue };
        writer.line = *line;
        if first.starts_with('*') {
            section = normalise(first.trim_matches('*')).trim_end_matches('s').to_owned();
            writer.depth = 0;
            continue;
        }
        match section.as_str() {
            "setting" => writer.setting(first, rest),
            "variable" => writer.assign(first, rest, " "),
            "keyword" | "testcase" | "task" if is_indented => writer.step(&cells),
            "keyword" | "testcase" | "task" => {
                // A test cannot be called, and is often named after the keyword that it tests.
                writer.define(if section == "keyword" { "" } else { "test:" }, first);
                writer.step(rest);
            }
            _ => {}
        }
    }
    writer.tokens
}

/// Each row's cells, with `...` lines joined on, and whether it is indented.
fn rows(source: &str) -> Vec<(bool, Vec<Cell<'_>>)> {
    let mut rows: Vec<(bool, Vec<Cell>)> = Vec::new();
    for (text, line) in source.lines().zip(1..) {
        let cells: Vec<&str> = match text.strip_prefix("| ") {
            Some(piped) => piped.trim_end().trim_end_matches(" |").split(" | ").collect(),
            None => text.split('\t').flat_map(|part| part.split("  ")).collect(),
        };
        let is_indented =
            cells.first().is_some_and(|cell| cell.trim().is_empty() || cell.starts_with("| "));
        let cells = cells
            .into_iter()
            .map(|cell| cell.trim_start_matches("| ").trim())
            .filter(|cell| !cell.is_empty());
        let cells: Vec<Cell> =
            cells.take_while(|cell| !cell.starts_with('#')).map(|cell| (cell, line)).collect();
        match (cells.as_slice(), rows.last_mut()) {
            ([], _) => {}
            ([("...", _), rest @ ..], Some((_, row))) => row.extend(rest),
            _ => rows.push((is_indented, cells)),
        }
    }
    rows
}

/// The name in a cell that is one variable and nothing more, such as `${name} =`.
fn variable_name(cell: &str) -> Option<&str> {
    let name = cell.strip_prefix(['$', '@', '&'])?.strip_prefix('{')?;
    name.trim_end_matches(['=', ' ']).strip_suffix('}').filter(|name| !name.contains('}'))
}

impl<'a> Writer<'a> {
    fn setting(&mut self, name: &str, values: &[Cell<'a>]) {
        let name = normalise(name);
        match (name.as_str(), values) {
            ("resource" | "variables" | "library", [(path, _), ..]) => {
                let file = path.rsplit(['/', '\\', '}']).next().unwrap_or(path);
                self.start("from");
                self.push(Kind::Word, file.split('.').next().unwrap_or(file));
                self.push(Kind::Word, "import");
                self.marks(&["*", ";"]);
            }
            ("testtemplate" | "tasktemplate", [(keyword, _), ..]) => {
                self.default_template = Some(keyword)
            }
            _ if name.ends_with("setup") || name.ends_with("teardown") => self.calls(values),
            _ => {}
        }
    }

    fn define(&mut self, sigil: &str, name: &str) {
        (self.depth, self.template) = (0, self.default_template.filter(|_| !sigil.is_empty()));
        self.start("def");
        self.name(sigil, name);
        self.marks(&["(", ")", ":", ";"]);
        (self.depth, self.parameters_at) = (1, self.tokens.len() - 3);
    }

    fn step(&mut self, cells: &[Cell<'a>]) {
        let [(first, line), rest @ ..] = cells else { return };
        match (*first, normalise(first).as_str(), rest) {
            (_, "[arguments]", _) => self.parameters(rest),
            (_, "[setup]" | "[teardown]", _) => self.calls(rest),
            ("RETURN", _, [value, ..]) | (_, "[return]", [value, ..]) => {
                self.start("return");
                self.cell(value.0);
                self.marks(&[";"]);
            }
            (_, "[template]", _) => {
                self.template =
                    rest.first().map(|(keyword, _)| *keyword).filter(|keyword| *keyword != "NONE");
            }
            _ if first.starts_with('[') => {}
            ("END", ..) => self.depth = self.depth.saturating_sub(1).max(1),
            ("IF", _, [_, inline @ ..]) if !inline.is_empty() => self.calls(inline),
            ("IF" | "WHILE" | "TRY" | "FOR", ..) => self.block(first, rest),
            ("ELSE" | "ELSE IF" | "EXCEPT" | "FINALLY", ..) => {
                self.depth = self.depth.saturating_sub(1).max(1);
                self.block(first, rest);
            }
            _ if self.template.is_some() => {
                self.calls(&[&[(self.template.unwrap_or_default(), *line)], cells].concat());
            }
            ("VAR", _, [(name, _), values @ ..]) => {
                let count =
                    values.iter().take_while(|(cell, _)| !cell.starts_with("scope=")).count();
                if values.get(count).is_some_and(|(scope, _)| normalise(scope) != "scope=local") {
                    self.share(name);
                }
                self.assign(name, &values[..count], " ");
            }
            _ if variable_name(first).is_some() => self.assign_result(first, rest),
            (_, keyword, [(name, _), values @ ..]) if SHARING.contains(&keyword) => {
                self.share(name);
                self.assign(name, values, " ");
            }
            _ => self.calls(cells),
        }
    }

    fn block(&mut self, keyword: &str, header: &[Cell]) {
        self.start(match keyword {
            "FOR" => "for",
            "WHILE" => "while",
            _ => "if",
        });
        if keyword == "FOR" {
            header
                .iter()
                .map_while(|(cell, _)| variable_name(cell))
                .for_each(|name| self.name("$", name));
        }
        self.marks(&[":", ";"]);
        self.depth += 1;
    }

    fn parameters(&mut self, cells: &[Cell]) {
        let body = self.tokens.split_off(self.parameters_at.min(self.tokens.len()));
        for (cell, _) in cells {
            let (name, default) = cell
                .split_once("}=")
                .map_or((*cell, None), |(name, default)| (name, Some(default)));
            if cell.starts_with(['@', '&']) {
                self.marks(&[if cell.starts_with('@') { "*" } else { "**" }]);
            }
            self.name("$", name.trim_matches(['$', '@', '&', '{', '}']));
            if let Some(default) = default {
                self.marks(&["="]);
                self.cell(default);
            }
            self.marks(&[","]);
        }
        self.tokens.extend(body);
    }

    fn assign(&mut self, target: &str, values: &[Cell], separator: &str) {
        let (separator, values) = match values {
            [(first, _), rest @ ..] if first.to_lowercase().starts_with("separator=") => {
                (first.get("separator=".len()..).unwrap_or_default(), rest)
            }
            _ => (separator, values),
        };
        let Some(name) = variable_name(target).filter(|_| !values.is_empty()) else { return };
        self.assignment(name);
        if target.starts_with('$') {
            for (index, (value, _)) in values.iter().enumerate() {
                if index > 0 {
                    self.marks(&["+"]);
                    self.cell(separator);
                    self.marks(&["+"]);
                }
                self.cell(value);
            }
        } else {
            let is_dictionary = target.starts_with('&');
            self.marks(&[if is_dictionary { "{" } else { "[" }]);
            for (item, _) in values {
                let pair = item.split_once('=').filter(|_| is_dictionary);
                if let Some((key, _)) = pair {
                    self.push(Kind::Text, key);
                    self.marks(&[":"]);
                }
                self.cell(pair.map_or(item, |(_, value)| value));
                self.marks(&[","]);
            }
            self.marks(&[if is_dictionary { "}" } else { "]" }]);
        }
        self.marks(&[";"]);
    }

    fn assign_result(&mut self, target: &str, call: &[Cell]) {
        let targets = call.iter().take_while(|(cell, _)| variable_name(cell).is_some()).count();
        let [(keyword, _), values @ ..] = &call[targets..] else { return };
        if matches!(normalise(keyword).as_str(), "setvariable" | "catenate") {
            return self.assign(target, values, " ");
        }
        self.assignment(variable_name(target).unwrap_or_default());
        self.calls(&call[targets..]);
    }

    /// What is assigned to this variable next is seen by other tests and keywords.
    fn share(&mut self, variable: &str) {
        self.start("global");
        self.name("$", variable_name(variable).unwrap_or_default());
        self.marks(&[";"]);
    }

    /// Writes an assignment that a condition guards; false if these cells are none.
    fn guarded_assignment(&mut self, cells: &[Cell]) -> bool {
        let [(first, _), (second, _), values @ ..] = cells else { return false };
        let is_shared = SHARING.contains(&normalise(first).as_str());
        let is_set = variable_name(first).is_some() && normalise(second) == "setvariable";
        if is_shared || is_set {
            self.block("IF", &[]);
            if is_shared {
                self.share(second);
            }
            self.assign(if is_shared { second } else { first }, values, " ");
            self.depth -= 1;
        }
        is_shared || is_set
    }

    fn assignment(&mut self, name: &str) {
        self.indent = Some(self.depth);
        self.name("$", name);
        self.marks(&["="]);
    }

    fn calls(&mut self, cells: &[Cell]) {
        for mut call in cells.split(|(cell, _)| matches!(*cell, "AND" | "ELSE" | "ELSE IF")) {
            if self.guarded_assignment(call) {
                continue;
            }
            // What follows `ELSE IF` starts with a condition.
            if call.len() > 1 && call[0].0.contains(['$', '=']) && !call[0].0.contains('"') {
                call = &call[1..];
            }
            let may_fail = call
                .first()
                .is_some_and(|(keyword, _)| TOLERANT.contains(&normalise(keyword).as_str()));
            while let Some((_, own)) = call.first().and_then(|(keyword, _)| {
                RUNNERS.iter().find(|(runner, _)| normalise(keyword).starts_with(runner))
            }) {
                call = call.get(own + 1..).unwrap_or_default();
            }
            if !self.guarded_assignment(call) {
                self.call(call, may_fail);
            }
        }
    }

    fn call(&mut self, cells: &[Cell], may_fail: bool) {
        let [(keyword, line), arguments @ ..] = cells else { return self.marks(&[";"]) };
        self.line = *line;
        if !self.tokens.last().is_some_and(|token| token.is("=")) {
            self.indent = Some(self.depth);
        }
        if may_fail {
            self.push(Kind::Word, "raises");
            self.marks(&["("]);
        }
        let prefixes = ["Given ", "When ", "Then ", "And ", "But "];
        let keyword =
            prefixes.iter().find_map(|prefix| keyword.strip_prefix(prefix)).unwrap_or(keyword);
        self.name("", keyword.rsplit('.').next().unwrap_or(keyword));
        self.marks(&["("]);
        for (cell, _) in arguments {
            let is_parameter = |name: &str| {
                !name.is_empty()
                    && name.chars().all(|c| c.is_alphanumeric() || c == '_')
                    && !LOCATOR_PREFIXES.contains(&normalise(name).as_str())
            };
            let named = cell.split_once('=').filter(|(name, _)| is_parameter(name));
            if let Some((name, _)) = named {
                self.name("$", name);
                self.marks(&["="]);
            }
            self.cell(named.map_or(cell, |(_, value)| value));
            self.marks(&[","]);
        }
        self.marks(if may_fail { &[")", ")", ";"] } else { &[")", ";"] });
    }

    fn cell(&mut self, mut rest: &str) {
        let start = self.tokens.len();
        let mut text = String::new();
        while let Some(next) = rest.chars().next() {
            let variable =
                rest.strip_prefix(['$', '@', '&', '%']).and_then(|rest| rest.strip_prefix('{'));
            let Some(inside) = variable else {
                let mut chars = rest.chars();
                let escaped = chars.nth(usize::from(next == '\\'));
                text.extend(match (next, escaped) {
                    ('\\', Some('n')) => Some('\n'),
                    ('\\', Some('t')) => Some('\t'),
                    _ => escaped,
                });
                rest = chars.as_str();
                continue;
            };
            let name;
            (name, rest) = inside.split_once('}').unwrap_or((inside, ""));
            match normalise(name).as_str() {
                "space" => text.push(' '),
                "empty" => {}
                _ => {
                    self.summand(start, &std::mem::take(&mut text));
                    if self.tokens.len() > start {
                        self.marks(&["+"]);
                    }
                    rest = self.variable(name, rest);
                }
            }
        }
        self.summand(start, &text);
        if self.tokens.len() == start {
            self.push(Kind::Text, "");
        }
    }

    /// `${name}`, `${name.key}` or `${name}[key]`; gives what is left of the cell.
    fn variable<'c>(&mut self, name: &str, rest: &'c str) -> &'c str {
        if name.parse::<u32>().is_ok() {
            self.push(Kind::Number, name);
            return rest;
        }
        let mut keys = name.split('.');
        self.name("$", keys.next().unwrap_or(name));
        let is_key =
            |key: &str| key.starts_with(char::is_alphanumeric) && !key.contains(['(', '=']);
        let item = rest
            .strip_prefix('[')
            .and_then(|rest| rest.split_once(']'))
            .filter(|(key, _)| is_key(key));
        for key in keys.chain(item.map(|(key, _)| key)) {
            self.marks(&["["]);
            self.push(Kind::Text, key);
            self.marks(&["]"]);
        }
        item.map_or(rest, |(_, rest)| rest)
    }

    fn summand(&mut self, start: usize, text: &str) {
        if !text.is_empty() {
            if self.tokens.len() > start {
                self.marks(&["+"]);
            }
            self.push(Kind::Text, text);
        }
    }

    fn start(&mut self, keyword: &str) {
        self.indent = Some(self.depth);
        self.push(Kind::Word, keyword);
    }

    fn name(&mut self, sigil: &str, spelling: &str) {
        self.push(Kind::Word, &format!("{sigil}{}", normalise(spelling)));
        if let Some(token) = self.tokens.last_mut() {
            token.spelling = Some(spelling.to_owned());
        }
    }

    fn marks(&mut self, marks: &[&str]) {
        marks.iter().for_each(|mark| self.push(Kind::Mark, mark));
    }

    fn push(&mut self, kind: Kind, text: &str) {
        self.tokens.push(Token { indent: self.indent.take(), ..Token::new(kind, text, self.line) });
    }
}

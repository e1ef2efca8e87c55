//! Robot Framework. A keyword is a function, a step a call, and a cell a `Join` of text and
//! variables. Names lose their case, spaces and underscores; a variable's starts with `$`.

use super::builder::{Builder, Id};
use super::quoting::robot_escape;
use super::tree::Kind;
use crate::files::limits::{Limit, SOURCE_NESTING};

/// Keywords that run another, with the number of their own arguments before it.
const RUNNERS: [(&str, usize); 10] = [
    ("runkeywordandexpecterror", 1),
    ("runkeywordiftest", 0),
    ("runkeywordifall", 0),
    ("runkeywordifany", 0),
    ("runkeywordiftimeout", 0),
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

/// Its text, and its line.
type Cell<'a> = (&'a str, usize);

struct Reader<'a> {
    source: &'a str,
    tree: Builder,
    /// The blocks that have not ended, from the file's own inwards. Steps go into the last.
    open: Vec<Id>,
    /// The current keyword or test.
    function: Id,
    /// The keyword that each row of a test is given to: the file's, and the current test's.
    default_template: Option<&'a str>,
    template: Option<&'a str>,
}

pub(crate) fn normalise(name: &str) -> String {
    name.replace([' ', '_'], "").to_lowercase()
}

pub(super) fn read(source: &str) -> Result<(Builder, Id), Limit> {
    let mut tree = Builder::default();
    let root = tree.leaf(Kind::Block, "");
    let open = vec![root];
    let mut reader =
        Reader { source, tree, open, function: root, default_template: None, template: None };
    let mut section = String::new();
    for (is_indented, cells) in rows(source) {
        let [(first, line), rest @ ..] = cells.as_slice() else { continue };
        reader.tree.line = *line;
        if first.starts_with('*') {
            section = normalise(first.trim_matches('*')).trim_end_matches('s').to_owned();
            reader.open.truncate(1);
            continue;
        }
        match section.as_str() {
            "setting" => reader.setting(first, rest),
            "variable" => reader.assign(first, rest),
            "keyword" | "testcase" | "task" if is_indented => reader.step(&cells),
            "keyword" | "testcase" | "task" => {
                reader.define(first, section != "keyword");
                reader.step(rest);
            }
            _ => {}
        }
        SOURCE_NESTING.check(reader.open.len())?;
    }
    Ok((reader.tree, root))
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

impl<'a> Reader<'a> {
    fn setting(&mut self, name: &str, values: &[Cell<'a>]) {
        let name = normalise(name);
        match (name.as_str(), values) {
            ("resource" | "variables" | "library", [(path, _), ..]) => {
                let file = path.rsplit(['/', '\\', '}']).next().unwrap_or(path);
                let module = file.split('.').next().unwrap_or(file);
                self.tree.words.insert(module.to_owned());
                self.tree.imports.opened.push(module.to_owned());
            }
            ("testtemplate" | "tasktemplate", [(keyword, _), ..]) => {
                self.default_template = Some(keyword);
            }
            _ if name.ends_with("setup") || name.ends_with("teardown") => self.calls(values),
            _ => {}
        }
    }

    /// A test cannot be called, and is often named after the keyword that it tests.
    fn define(&mut self, name: &str, is_test: bool) {
        self.template = if is_test { self.default_template } else { None };
        self.open.truncate(1);
        self.function = self.named(Kind::Function, if is_test { "test:" } else { "" }, name);
        self.enter(self.function);
    }

    fn push(&mut self, statement: Id) {
        let block = self.open[self.open.len() - 1];
        self.tree.drafts[block].children.push(statement);
    }

    /// Adds a statement, and opens a block as its last child.
    fn enter(&mut self, statement: Id) {
        self.push(statement);
        let body = self.tree.leaf(Kind::Block, "");
        self.tree.drafts[statement].children.push(body);
        self.open.push(body);
    }

    fn enter_maybe(&mut self) {
        let maybe = self.tree.leaf(Kind::Maybe, "");
        self.enter(maybe);
    }

    fn leave(&mut self) {
        if self.open.len() > 2 {
            self.open.pop();
        }
    }

    fn step(&mut self, cells: &[Cell<'a>]) {
        let [(first, line), rest @ ..] = cells else { return };
        match (*first, normalise(first).as_str(), rest) {
            (_, "[arguments]", _) => self.parameters(rest),
            (_, "[setup]" | "[teardown]", _) => self.calls(rest),
            ("RETURN", _, [(value, _), ..]) | (_, "[return]", [(value, _), ..]) => {
                let value = self.cell(value);
                let statement = self.tree.group(Kind::Return, vec![value]);
                self.push(statement);
            }
            (_, "[template]", _) => {
                self.template =
                    rest.first().map(|(keyword, _)| *keyword).filter(|keyword| *keyword != "NONE");
            }
            _ if first.starts_with('[') => {}
            ("END", ..) => self.leave(),
            ("IF", _, [_, inline @ ..]) if !inline.is_empty() => self.calls(inline),
            ("FOR", ..) => self.each(rest),
            ("WHILE", ..) => {
                let condition = self.tree.nothing();
                let statement = self.tree.group(Kind::Loop, vec![condition]);
                self.enter(statement);
            }
            ("IF" | "TRY", ..) => self.enter_maybe(),
            ("ELSE" | "ELSE IF" | "EXCEPT" | "FINALLY", ..) => {
                self.leave();
                self.enter_maybe();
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
                self.assign(name, &values[..count]);
            }
            _ if self.assignment(cells, true) => {}
            _ => self.calls(cells),
        }
    }

    /// Only `FOR  ${item}  IN  a  b` gives its variable known values.
    fn each(&mut self, header: &[Cell]) {
        let mut targets = Vec::new();
        for name in header.iter().map_while(|(cell, _)| variable_name(cell)) {
            targets.push(self.named(Kind::Name, "$", name));
        }
        let children = match header {
            [_, ("IN", _), items @ ..] if targets.len() == 1 => vec![targets[0], self.list(items)],
            _ => vec![self.tree.group(Kind::List, targets), self.tree.leaf(Kind::Other, "")],
        };
        let statement = self.tree.group(Kind::Each, children);
        self.enter(statement);
    }

    fn parameters(&mut self, cells: &[Cell]) {
        for (cell, _) in cells.iter().rev() {
            let (name, default) = match cell.split_once("}=") {
                Some((name, default)) => (name, self.cell(default)),
                None => (*cell, self.tree.nothing()),
            };
            let name = self.named(Kind::Name, "$", name.trim_matches(['$', '@', '&', '{', '}']));
            let parameter = self.tree.group(Kind::Parameter, vec![name, default]);
            if cell.starts_with(['@', '&']) {
                self.tree.modify(parameter, if cell.starts_with('@') { "*" } else { "**" });
            }
            self.tree.attach(self.function, &[parameter]);
        }
    }

    /// False if these cells assign nothing.
    fn assignment(&mut self, cells: &[Cell], is_whole_step: bool) -> bool {
        let targets = cells.iter().take_while(|(cell, _)| variable_name(cell).is_some()).count();
        let [(keyword, _), values @ ..] = &cells[targets..] else { return false };
        match (targets, normalise(keyword).as_str(), values) {
            (0, keyword, [(name, _), values @ ..]) if SHARING.contains(&keyword) => {
                self.share(name);
                self.assign(name, values);
            }
            (0, ..) => return false,
            (1, "setvariable" | "catenate", _) => self.assign(cells[0].0, values),
            (1, "createlist", _) => {
                let list = self.list(values);
                self.set(cells[0].0, list);
            }
            (1, keyword, _) if !keyword.contains("runkeyword") && !keyword.contains("succeeds") => {
                let call = self.call(&cells[1..]);
                self.set(cells[0].0, call);
            }
            _ => {
                if is_whole_step {
                    self.calls(&cells[targets..]);
                }
                for (target, _) in &cells[..targets] {
                    let unknown = self.tree.leaf(Kind::Other, "");
                    self.set(target, unknown);
                }
            }
        }
        true
    }

    fn assign(&mut self, target: &str, values: &[Cell]) {
        let (separator, values) = match values {
            [(first, _), rest @ ..] if first.to_lowercase().starts_with("separator=") => {
                (first.get("separator=".len()..).unwrap_or_default(), rest)
            }
            _ => (" ", values),
        };
        let mut parts = Vec::new();
        let value = match values {
            [] => return,
            _ if target.starts_with('@') => self.list(values),
            _ if target.starts_with('&') => {
                for (item, _) in values {
                    let (key, value) = item.split_once('=').unwrap_or((item, ""));
                    let pair = vec![self.cell(key), self.cell(value)];
                    parts.push(self.tree.group(Kind::Pair, pair));
                }
                self.tree.group(Kind::Table, parts)
            }
            [(only, _)] => self.cell(only),
            _ => {
                for (value, _) in values {
                    parts.extend([self.cell(value), self.cell(separator)]);
                }
                parts.pop();
                self.tree.group(Kind::Join, parts)
            }
        };
        self.set(target, value);
    }

    fn set(&mut self, target: &str, value: Id) {
        let name = self.named(Kind::Name, "$", variable_name(target).unwrap_or_default());
        let statement = self.tree.add(Kind::Assign, "=", vec![name, value]);
        self.push(statement);
    }

    /// What is assigned to this variable is seen by other tests and keywords.
    fn share(&mut self, variable: &str) {
        let name = self.named(Kind::Name, "$", variable_name(variable).unwrap_or_default());
        let statement = self.tree.add(Kind::Other, "global", vec![name]);
        self.push(statement);
    }

    /// Keywords that may be run by another, or under a condition.
    fn calls(&mut self, cells: &[Cell]) {
        for mut call in cells.split(|(cell, _)| matches!(*cell, "AND" | "ELSE" | "ELSE IF")) {
            // What follows `ELSE IF` starts with a condition.
            if let [(first, _), rest @ ..] = call
                && first.contains(['$', '='])
                && !first.contains('"')
                && !(variable_name(first).is_some() && first.ends_with('='))
            {
                call = rest;
            }
            let may_fail = call
                .first()
                .is_some_and(|(keyword, _)| TOLERANT.contains(&normalise(keyword).as_str()));
            while let Some((_, own)) = call.first().and_then(|(keyword, _)| {
                RUNNERS.iter().find(|(runner, _)| normalise(keyword).starts_with(runner))
            }) {
                call = call.get(own + 1..).unwrap_or_default();
            }
            self.enter_maybe();
            if !self.assignment(call, false) {
                let mut statement = self.call(call);
                if may_fail {
                    statement = self.tree.call("raises", vec![statement]);
                }
                self.push(statement);
            }
            self.open.pop();
        }
    }

    fn call(&mut self, cells: &[Cell]) -> Id {
        let [(keyword, line), given @ ..] = cells else { return self.tree.nothing() };
        self.tree.line = *line;
        let mut arguments = Vec::new();
        for (cell, _) in given {
            arguments.push(match cell.split_once('=').filter(|(name, _)| is_parameter(name)) {
                Some((name, value)) => {
                    let value = self.cell(value);
                    self.tree.add(Kind::Keyword, &format!("${}", normalise(name)), vec![value])
                }
                None => self.item(cell),
            });
        }
        let prefixes = ["Given ", "When ", "Then ", "And ", "But "];
        let keyword =
            prefixes.iter().find_map(|prefix| keyword.strip_prefix(prefix)).unwrap_or(keyword);
        let name = normalise(keyword.rsplit('.').next().unwrap_or(keyword));
        self.tree.words.insert(name.clone());
        self.tree.call(&name, arguments)
    }

    fn list(&mut self, cells: &[Cell]) -> Id {
        let items = cells.iter().map(|(cell, _)| self.item(cell)).collect();
        self.tree.group(Kind::List, items)
    }

    /// `@{list}` stands for all its items.
    fn item(&mut self, cell: &str) -> Id {
        let value = self.cell(cell);
        let is_list = cell.starts_with('@') && variable_name(cell).is_some();
        if is_list { self.tree.add(Kind::Spread, "*", vec![value]) } else { value }
    }

    fn cell(&mut self, cell: &str) -> Id {
        let mut rest = cell;
        let mut parts = Vec::new();
        let mut text = String::new();
        while let Some(next) = rest.chars().next() {
            let variable =
                rest.strip_prefix(['$', '@', '&', '%']).and_then(|rest| rest.strip_prefix('{'));
            let Some(inside) = variable else {
                rest = rest.strip_prefix(next).unwrap_or_default();
                text.extend(if next == '\\' { robot_escape(&mut rest) } else { Some(next) });
                continue;
            };
            let name;
            (name, rest) = inside.split_once('}').unwrap_or((inside, ""));
            match normalise(name).as_str() {
                "space" => text.push(' '),
                "empty" => {}
                _ => {
                    if !text.is_empty() {
                        parts.push(self.tree.leaf(Kind::Text, &std::mem::take(&mut text)));
                    }
                    parts.push(self.variable(name, &mut rest));
                }
            }
        }
        if !text.is_empty() || parts.is_empty() {
            let start = cell
                .as_bytes()
                .first()
                .and_then(|first| self.source.as_bytes().element_offset(first));
            self.tree.span = start.map_or(0..0, |start| start..start + cell.len());
            parts.push(self.tree.leaf(Kind::Text, &text));
        }
        if parts.len() == 1 { parts[0] } else { self.tree.group(Kind::Join, parts) }
    }

    /// `${name}`, `${name.key}` or `${name}[key]`, whose key it takes from `rest`.
    fn variable(&mut self, name: &str, rest: &mut &str) -> Id {
        if name.parse::<u32>().is_ok() {
            return self.tree.leaf(Kind::Number, name);
        }
        let mut keys: Vec<&str> = name.split('.').collect();
        if let Some((key, after)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'))
            && key.starts_with(char::is_alphanumeric)
            && !key.contains(['(', '='])
        {
            keys.push(key);
            *rest = after;
        }
        let mut value = self.named(Kind::Name, "$", keys[0]);
        for key in &keys[1..] {
            let key = self.tree.leaf(Kind::Text, key);
            value = self.tree.group(Kind::Index, vec![value, key]);
        }
        value
    }

    fn named(&mut self, kind: Kind, sigil: &str, spelling: &str) -> Id {
        let name = format!("{sigil}{}", normalise(spelling));
        let spelling = self.tree.leaf(Kind::Spelling, spelling);
        self.tree.words.insert(name.clone());
        self.tree.add(kind, &name, vec![spelling])
    }
}

fn is_parameter(name: &str) -> bool {
    !name.is_empty()
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !LOCATOR_PREFIXES.contains(&normalise(name).as_str())
}

//! Where a key or a selector lies in the source, and the splices that add or remove one.
//!
//! A table is inline (`{ name = ... }`, and all JSON), headed (`[selector.required]`) or dotted
//! (`required.name = ...`). The keys of a dotted table are members of the table around it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::ptr;

use super::item::{self, Item};
use crate::selector::catalog::document::{Node, Syntax, Value};

pub(super) struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

pub(super) struct Layout<'a> {
    source: &'a str,
    root: &'a Node,
    syntax: Syntax,
    line_end: &'static str,
}

impl<'a> Layout<'a> {
    pub(super) fn new(source: &'a str, root: &'a Node) -> Self {
        let is_crlf = source.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        let line_end = if is_crlf { "\r\n" } else { "\n" };
        Self { source, root, syntax: Syntax::of(source), line_end }
    }

    /// Whether the node's span covers all of it, which is not so for a headed or dotted table.
    pub(super) fn is_inline(&self, node: &Node) -> bool {
        match &node.value {
            _ if self.syntax == Syntax::Json => true,
            Value::Table(_) => self.byte(node.span.start) == Some(b'{'),
            Value::Array(items) => items.first().is_none_or(|item| self.is_inline(item)),
            _ => true,
        }
    }

    pub(super) fn replace(&self, node: &Node, item: &Item) -> Splice {
        let range = node.span.clone();
        match (self.syntax, item, &node.value) {
            // The string's own line ends are part of its value, and stay as they are.
            (Syntax::Toml, Item::String(text), Value::String(_)) => {
                Splice { text: item::quoted_like(self.text(range.clone()), text), range }
            }
            _ => self.splice(range, &item::value(self.syntax, item)),
        }
    }

    /// Adds `key` to the last table of `trail`. `keys` is the path from its first table to there.
    pub(super) fn add_key(
        &self,
        trail: &[&Node],
        keys: &[&str],
        key: &str,
        item: &Item,
    ) -> Vec<Splice> {
        let depth = self.table_depth(trail);
        let table = trail[depth];
        let key = [&keys[depth..], &[key]].concat().join(".");
        let pair = item::pair(self.syntax, &key, &item::value(self.syntax, item));
        if self.is_inline(table) {
            return self.add_members(table, &[pair]);
        }
        let is_root = ptr::eq(table, self.root);
        if is_root && trail.len() == 1 && matches!(item, Item::Table(_)) {
            return vec![self.sections(&format!("[{key}]"), std::slice::from_ref(item))];
        }
        match self.values(table).last() {
            None if is_root => vec![self.splice(0..0, &format!("{pair}\n"))],
            last => {
                let last = last.unwrap_or(&table.span);
                let end = self.line_stop(last.end);
                vec![self.splice(end..end, &format!("\n{}{pair}", self.indent(last.start)))]
            }
        }
    }

    /// Removes the last node of `trail`, with its key.
    pub(super) fn remove_key(&self, trail: &[&Node]) -> Vec<Splice> {
        let [above @ .., node] = trail else { return Vec::new() };
        if self.is_headed(node) {
            return self.remove_sections(node);
        }
        let removed =
            if self.is_inline(node) { vec![node.span.clone()] } else { self.values(node) };
        let table = above[self.table_depth(above)];
        if !self.is_inline(table) {
            let lines = removed.iter().map(|v| self.line_start(v.start)..self.next_line(v.end));
            return lines.map(|range| self.splice(range, "")).collect();
        }
        let values = self.values(table);
        self.remove_members(table, |index| removed.contains(&values[index]))
    }

    pub(super) fn remove_items(&self, list: &Node, removed: &BTreeSet<usize>) -> Vec<Splice> {
        if self.is_inline(list) {
            return self.remove_members(list, |index| removed.contains(&index));
        }
        let items = removed.iter().filter_map(|index| list.items()?.get(*index));
        items.flat_map(|item| self.remove_sections(item)).collect()
    }

    pub(super) fn append_selectors(&self, selectors: Vec<Item>) -> Vec<Splice> {
        let list = self.root.get("selector").filter(|list| self.is_inline(list));
        if list.is_none() && self.syntax == Syntax::Toml {
            return vec![self.sections("[[selector]]", &selectors)];
        }
        let first_key = self.members(self.root).first().map_or(0, |member| member.start);
        let step = Some(self.indent(first_key)).filter(|step| !step.is_empty()).unwrap_or("  ");
        let spelt = selectors.iter().map(|selector| match (self.syntax, selector) {
            (Syntax::Json, Item::Table(fields)) => {
                block('{', &item::pairs(self.syntax, fields), step, '}')
            }
            _ => item::one_line(self.syntax, selector),
        });
        let selectors: Vec<String> = spelt.collect();
        let new_list = block('[', &selectors, step, ']');
        match list {
            Some(list) if self.syntax == Syntax::Json && self.values(list).is_empty() => {
                let text = indented(&new_list, self.indent(list.span.start));
                vec![self.splice(list.span.clone(), &text)]
            }
            Some(list) => self.add_members(list, &selectors),
            None => self.add_members(self.root, &[item::pair(self.syntax, "selector", &new_list)]),
        }
    }

    /// Headed tables at the end of the source.
    fn sections(&self, header: &str, tables: &[Item]) -> Splice {
        let mut text = String::new();
        if !self.source.is_empty() && !self.source.ends_with('\n') {
            text.push('\n');
        }
        for table in tables {
            if let Item::Table(fields) = table {
                text += &format!("\n{header}\n{}\n", item::pairs(self.syntax, fields).join("\n"));
            }
        }
        self.splice(self.source.len()..self.source.len(), &text)
    }

    /// Removes a headed table and its headed sub-tables, each with one blank line above it.
    fn remove_sections(&self, table: &Node) -> Vec<Splice> {
        let inner = table.entries().unwrap_or_default().iter().map(|entry| &entry.node);
        let sections = inner.filter(|node| self.is_headed(node)).chain([table]).map(|table| {
            let start = self.line_start(table.span.start);
            let above = self.line_start(start.saturating_sub(1));
            let end = self.values(table).last().unwrap_or(&table.span).end;
            let start = if self.text(above..start).trim().is_empty() { above } else { start };
            self.splice(start..self.next_line(end), "")
        });
        sections.collect()
    }

    fn add_members(&self, table: &Node, added: &[String]) -> Vec<Splice> {
        let members = self.members(table);
        let Some(last) = members.last() else {
            let inside = table.span.start + 1;
            let pad = if self.byte(inside) == Some(b'}') { " " } else { "" };
            return vec![self.splice(inside..inside, &format!(" {}{pad}", added.join(", ")))];
        };
        let line_stop = self.line_stop(self.past_comma(last.end));
        if !self.starts_line(last.start) {
            return vec![self.splice(last.end..last.end, &format!(", {}", added.join(", ")))];
        }
        if line_stop >= table.span.end {
            // The closing bracket is on the last member's line.
            let separator = format!(",\n{}", self.indent(last.start));
            let text = format!("{separator}{}", added.join(&separator));
            return vec![self.splice(last.end..last.end, &text)];
        }
        let lines = indented(&format!("\n{}", added.join(",\n")), self.indent(last.start));
        let (before, after) =
            if self.comma_after(last.end).is_some() { ("", ",") } else { (",", "") };
        vec![
            self.splice(last.end..last.end, before),
            self.splice(line_stop..line_stop, &(lines + after)),
        ]
    }

    fn remove_members(&self, table: &Node, is_removed: impl Fn(usize) -> bool) -> Vec<Splice> {
        let members = self.members(table);
        let last_kept = (0..members.len()).rfind(|index| !is_removed(*index));
        let mut ranges = Vec::new();
        for (index, member) in members.iter().enumerate().filter(|(index, _)| is_removed(*index)) {
            let end = self.past_comma(member.end);
            let rest = self.text(end..self.source.len()).trim_start_matches([' ', '\t']);
            ranges.push(if self.starts_line(member.start) && rest.starts_with(['\r', '\n', '#']) {
                self.line_start(member.start)..self.next_line(end)
            } else if last_kept.is_some_and(|kept| kept > index) {
                member.start..self.source.len() - rest.len()
            } else {
                self.text(0..member.start).trim_end_matches(' ').len()..end
            });
        }
        // JSON allows no comma after the member that is now the last.
        if members.last().is_some_and(|last| self.comma_after(last.end).is_none())
            && let Some(comma) = last_kept.and_then(|index| self.comma_after(members[index].end))
        {
            ranges.push(comma..comma + 1);
        }
        ranges.into_iter().map(|range| self.splice(range, "")).collect()
    }

    /// The spans of the values written directly in a table or list, in source order.
    fn values(&self, table: &Node) -> Vec<Range<usize>> {
        let mut spans = Vec::new();
        let mut pending = vec![table];
        while let Some(table) = pending.pop() {
            let entries = table.entries().unwrap_or_default().iter().map(|entry| &entry.node);
            for node in entries.chain(table.items().unwrap_or_default()) {
                if self.is_inline(node) {
                    spans.push(node.span.clone());
                } else if !self.is_headed(node) {
                    pending.push(node);
                }
            }
        }
        spans.sort_by_key(|span| span.start);
        spans
    }

    /// The values of an inline table or list, each from the start of its key.
    fn members(&self, table: &Node) -> Vec<Range<usize>> {
        let mut from = table.span.start + 1;
        let mut members = self.values(table);
        for member in &mut members {
            member.start = self.skip_trivia(from);
            from = self.past_comma(member.end);
        }
        members
    }

    /// The last table of `trail` that is not dotted.
    fn table_depth(&self, trail: &[&Node]) -> usize {
        trail.iter().rposition(|node| self.is_inline(node) || self.is_headed(node)).unwrap_or(0)
    }

    fn is_headed(&self, node: &Node) -> bool {
        !self.is_inline(node) && self.byte(node.span.start) == Some(b'[')
    }

    fn comma_after(&self, offset: usize) -> Option<usize> {
        Some(self.skip_trivia(offset)).filter(|at| self.byte(*at) == Some(b','))
    }

    fn past_comma(&self, offset: usize) -> usize {
        self.comma_after(offset).map_or(offset, |at| at + 1)
    }

    /// Skips white space and comments.
    fn skip_trivia(&self, mut offset: usize) -> usize {
        loop {
            match self.byte(offset) {
                Some(b'#') => offset = self.next_line(offset),
                Some(byte) if byte.is_ascii_whitespace() => offset += 1,
                _ => return offset,
            }
        }
    }

    fn line_start(&self, offset: usize) -> usize {
        memchr::memrchr(b'\n', &self.source.as_bytes()[..offset]).map_or(0, |at| at + 1)
    }

    fn next_line(&self, offset: usize) -> usize {
        let rest = &self.source.as_bytes()[offset..];
        offset + memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1)
    }

    /// Where the line's text ends, before its CR or LF.
    fn line_stop(&self, offset: usize) -> usize {
        offset + self.text(offset..self.next_line(offset)).trim_end_matches(['\r', '\n']).len()
    }

    fn starts_line(&self, offset: usize) -> bool {
        self.text(0..offset).trim_end_matches([' ', '\t']).ends_with('\n')
    }

    fn indent(&self, offset: usize) -> &'a str {
        let line = self.text(self.line_start(offset)..offset);
        line.split_at(line.len() - line.trim_start_matches([' ', '\t']).len()).0
    }

    fn byte(&self, offset: usize) -> Option<u8> {
        self.source.as_bytes().get(offset).copied()
    }

    fn text(&self, range: Range<usize>) -> &'a str {
        self.source.get(range).unwrap_or_default()
    }

    fn splice(&self, range: Range<usize>, text: &str) -> Splice {
        Splice { range, text: text.replace('\n', self.line_end) }
    }
}

fn block(open: char, members: &[String], step: &str, close: char) -> String {
    format!("{open}{}\n{close}", indented(&format!("\n{}", members.join(",\n")), step))
}

fn indented(text: &str, indent: &str) -> String {
    text.replace('\n', &format!("\n{indent}"))
}

//! The HTML report: one file that fetches nothing, and is complete before its script runs.
//!
//! The script adds the filter, the tree explorer and the copy buttons. Users' strings reach the
//! page only as text that maud has escaped, and never inside a script or a style.

mod entry;
mod group;
mod list;
mod matrix;
mod overview;
mod parts;
mod records;
mod screens;
mod spread;
mod wireframe;
mod words;

use std::collections::BTreeMap;
use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::report::{ElementView, Picture, Report};
use group::Group;
use parts::Entry;
use wireframe::Wireframe;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; \
                      base-uri 'none'; form-action 'none'";
const STYLE: &str =
    concat!(include_str!("page.css"), include_str!("list.css"), include_str!("screens.css"));
/// One module, in which each file may use what those before it declare.
const SCRIPT: &str = concat!(
    include_str!("copy.js"),
    include_str!("matrix.js"),
    include_str!("filter.js"),
    include_str!("answer.js"),
    include_str!("explorer.js"),
    include_str!("history.js"),
);

struct Page<'a> {
    report: &'a Report,
    picture: &'a Picture,
    /// In the order of the page.
    entries: Vec<Entry<'a>>,
    /// One for each screen.
    wireframes: Vec<Wireframe<'a>>,
    screen_of_dump: BTreeMap<&'a str, usize>,
}

pub(crate) fn write(report: &Report, picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let entries = parts::entries(report);
    let mut page =
        Page { report, picture, entries, wireframes: vec![], screen_of_dump: BTreeMap::new() };
    for (number, screen) in picture.screens.iter().enumerate() {
        page.wireframes.push(Wireframe::new(number, screen));
        page.screen_of_dump.insert(&screen.dump, number);
    }
    writeln!(out, "{}", page.document().into_string())
}

impl Page<'_> {
    fn document(&self) -> Markup {
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.verdict().headline) " · UIA selector report" }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    (self.header())
                    main {
                        (self.error())
                        @if self.run_warnings_lead() { (self.run_warnings()) }
                        @if self.report.ok { (self.list()) (self.matrix()) }
                        @if !self.wireframes.is_empty() { (self.screens()) }
                    }
                    footer {
                        "uia-selector-report " (self.report.tool_version)
                        " · This page holds none of the text that the app shows."
                    }
                    script type="module" { (PreEscaped(SCRIPT)) }
                }
            }
        }
    }

    fn count(&self, group: Group) -> usize {
        self.entries.iter().filter(|entry| entry.group == group).count()
    }

    /// The screen that holds an element, and its index among that screen's nodes.
    fn locate(&self, element: &ElementView) -> Option<(&Wireframe<'_>, usize)> {
        let screen = element.dump.as_deref().map_or(Some(&0), |dump| self.screen_of_dump.get(dump));
        let wireframe = self.wireframes.get(*screen?)?;
        Some((wireframe, *wireframe.screen.marked.get(&element.path)?))
    }
}

//! Finds every search in a project, following each wrapper out to the calls that give it a value.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::forms::{self, Wrapper};
use super::locator::{Library, Locator, Reason, strategy_named};
use super::platform::{Platform, Sign, Signs};
use super::project::{File, Project, ScopeRef, Site};
use super::resolve::{Context, Finding, Frame, Resolver};
use super::syntax::chain::{Link, is_head, links};

/// Wrappers around wrappers multiply, so both their layers and their uses are bounded.
const MOST_LAYERS: usize = 10;
const MOST_EXPANSIONS: usize = 500_000;

#[derive(Default)]
pub(crate) struct Scan {
    /// In source order.
    pub locators: Vec<Rc<Locator>>,
    pub unresolved: Vec<(Site, Reason)>,
    /// Searches of web or mobile tests.
    pub foreign: BTreeSet<Site>,
}

struct Scanner<'a> {
    project: &'a Project,
    wrappers: &'a [Wrapper],
    /// By name: each call, and the head of its chain.
    calls: HashMap<&'a str, Vec<(Site, usize)>>,
    callers: HashMap<ScopeRef, Rc<[Frame]>>,
    /// Calls that were followed into a wrapper's body, which outranks a guess from their name.
    entered: HashSet<Site>,
    /// Calls that could mean one of several functions.
    unclear: HashSet<Site>,
    expansions: usize,
    findings: Vec<Finding>,
}

pub(crate) fn scan(project: &Project, wrappers: &[Wrapper]) -> Scan {
    let (calls, callers, entered, unclear, expansions, findings) = Default::default();
    let mut scanner =
        Scanner { project, wrappers, calls, callers, entered, unclear, expansions, findings };
    let mut heads = Vec::new();
    for (id, file) in project.files.iter().enumerate() {
        heads.extend(
            chains(file).map(|at| Site { file: id, at }).filter(|head| scanner.index_chain(*head)),
        );
    }
    heads.into_iter().for_each(|head| scanner.follow(head));
    scanner.finish()
}

/// The head of each chain that is code to run, and not a declaration.
fn chains(file: &File) -> impl Iterator<Item = usize> {
    let tokens = &file.tokens;
    let declared: HashSet<usize> =
        file.outline.scopes.iter().filter_map(|scope| scope.name).collect();
    let has_type = move |at: usize| {
        let before = at.wrapping_sub(1);
        let is_array = tokens.is(before, "]") && tokens.follows(before, "[");
        file.language.is_typed() && (tokens.name(before).is_some() || is_array)
    };
    (0..tokens.len())
        .filter(move |at| is_head(tokens, *at) && !declared.contains(at) && !has_type(*at))
}

impl Scanner<'_> {
    /// Notes the chain's calls, and says whether it may search.
    fn index_chain(&mut self, head: Site) -> bool {
        let file = &self.project.files[head.file];
        let mut may_search = false;
        for link in links(&file.tokens, head.at, file.tokens.len()) {
            may_search |= match link {
                Link::Call(at) => {
                    let name = self.project.called_name(Site { at, ..head });
                    if !self.project.functions(name).is_empty() {
                        self.calls.entry(name).or_default().push((Site { at, ..head }, head.at));
                    }
                    forms::may_search(name, file.language, self.wrappers)
                }
                _ if link.start() == head.at => false,
                _ => {
                    file.signs.has(Sign::Pywinauto)
                        || forms::strategy_constant(file, link.start()).is_some()
                }
            };
        }
        may_search
    }

    fn follow(&mut self, head: Site) {
        let mut pending: Vec<Vec<Frame>> = vec![Vec::new()];
        let (known, mut in_wrappers) = (self.findings.len(), Vec::new());
        while let Some(frames) = pending.pop() {
            let outermost = frames.first().map(|frame| frame.call);
            let context = Context { file: head.file, frames: &frames };
            let mut expanded = Vec::new();
            for mut finding in Resolver::new(self.project, self.wrappers).findings(head.at, context)
            {
                // Whatever the outermost call adds nothing to was found without it.
                if finding.via != outermost {
                    continue;
                }
                if let Err(Reason::Parameter(function)) = finding.outcome {
                    if self.is_declared(function) || expanded.contains(&function) {
                        continue;
                    }
                    match self.expansions_of(function, &frames) {
                        Ok(callers) => {
                            expanded.push(function);
                            in_wrappers.extend(frames.is_empty().then_some(finding));
                            self.entered.extend(callers.iter().map(|caller| caller.call));
                            pending.extend(
                                callers
                                    .iter()
                                    .map(|caller| [&[*caller], frames.as_slice()].concat()),
                            );
                            continue;
                        }
                        Err(reason) => finding.outcome = Err(reason),
                    }
                }
                self.findings.push(finding);
            }
        }
        // Where no caller has a value either, the search itself is the place to look at.
        if !self.findings[known..]
            .iter()
            .any(|finding| finding.via.is_some() && finding.outcome.is_ok())
        {
            self.findings.extend(
                in_wrappers
                    .into_iter()
                    .map(|finding| Finding { outcome: Err(Reason::RunTime), ..finding }),
            );
        }
    }

    fn is_declared(&self, function: ScopeRef) -> bool {
        let name = self.project.scope_name(function).unwrap_or_default();
        self.wrappers.iter().any(|wrapper| wrapper.is_named(name))
    }

    fn expansions_of(
        &mut self,
        function: ScopeRef,
        frames: &[Frame],
    ) -> Result<Rc<[Frame]>, Reason> {
        // Pairing each call of one function with each call of an unrelated one would invent searches.
        let encloses = |call: Site| {
            call.file == function.file && self.project.scope(function).range.contains(&call.at)
        };
        if frames.first().is_some_and(|outermost| !encloses(outermost.call))
            || frames.iter().any(|frame| frame.function == function)
        {
            return Err(Reason::RunTime);
        }
        let callers = self.callers_of(function);
        self.expansions += callers.len();
        match callers.len() {
            0 => Err(Reason::Parameter(function)),
            _ if frames.len() == MOST_LAYERS || self.expansions > MOST_EXPANSIONS => {
                Err(Reason::TooInvolved)
            }
            _ => Ok(callers),
        }
    }

    /// Resolves all calls of the function's name at once, for each function of that name.
    fn callers_of(&mut self, function: ScopeRef) -> Rc<[Frame]> {
        let name = self.project.scope_name(function).unwrap_or_default();
        let mut found: BTreeMap<ScopeRef, Vec<Frame>> = BTreeMap::new();
        for (call, head) in self.calls.remove(name).unwrap_or_default() {
            let callees = Resolver::new(self.project, self.wrappers).callees_at(call, head);
            self.unclear.extend((callees.len() > 1).then_some(call));
            callees.into_iter().for_each(|function| {
                found.entry(function).or_default().push(Frame { function, call, head })
            });
        }
        self.callers.extend(found.into_iter().map(|(function, frames)| (function, frames.into())));
        self.callers.get(&function).cloned().unwrap_or_default()
    }

    fn finish(mut self) -> Scan {
        let mut findings = std::mem::take(&mut self.findings);
        findings.retain(|finding| !self.entered.contains(&finding.form));
        let usage = |finding: &Finding| {
            (finding.maker, finding.outcome.as_ref().ok().map(|locator| locator.search.clone()))
        };
        let used: HashSet<_> =
            findings.iter().filter(|finding| !finding.is_loose).map(usage).collect();
        findings.retain(|finding| !finding.is_loose || !used.contains(&usage(finding)));
        findings.sort_by_key(|finding| (finding.via.unwrap_or(finding.site), finding.form));

        let mut scan = Scan::default();
        for group in findings.chunk_by(|a, b| a.via.is_some() && a.via == b.via) {
            let Some(meant) = self.meant(group) else {
                scan.unresolved.extend(group[0].via.map(|call| (call, Reason::UnclearWrapper)));
                continue;
            };
            for finding in meant {
                match (self.platform(finding), &finding.outcome) {
                    (Platform::Other, _) => drop(scan.foreign.insert(finding.site)),
                    (_, Err(reason)) => scan.unresolved.push((finding.site, *reason)),
                    (Platform::Unclear, _) => {
                        scan.unresolved.push((finding.site, Reason::UnclearPlatform))
                    }
                    (Platform::Windows, Ok(locator)) => scan.locators.push(Rc::clone(locator)),
                }
            }
        }
        scan.locators.sort_by_key(|locator| locator.site);
        scan
    }

    /// Of the searches that one wrapper call leads to, those that it makes; `None` if that is unclear.
    fn meant<'f>(&self, group: &'f [Finding]) -> Option<Vec<&'f Finding>> {
        let search =
            |finding: &'f Finding| finding.outcome.as_ref().ok().map(|locator| &locator.search);
        let searches: Vec<_> = group.iter().filter_map(search).collect();
        let (Some(call), Some(first)) = (group[0].via, searches.first()) else {
            return Some(group.iter().collect());
        };
        if self.unclear.contains(&call) && searches.iter().any(|other| other != first) {
            return None;
        }
        if !searches.iter().any(|other| other.query == first.query && other.using != first.using) {
            return Some(group.iter().collect());
        }
        // The wrapper switches between strategies, so one of its arguments should name one.
        let tokens = &self.project.files[call.file].tokens;
        let last_words =
            tokens.items(call.at + 1).into_iter().filter_map(|item| tokens.get(item.end - 1));
        let mut named = last_words
            .filter(|token| token.text != first.query)
            .filter_map(|token| strategy_named(&token.text));
        let strategy = named.next().filter(|_| named.next().is_none())?;
        let is_meant =
            |finding: &&'f Finding| search(finding).is_some_and(|search| search.using == strategy);
        Some(group.iter().filter(is_meant).collect()).filter(|meant: &Vec<_>| !meant.is_empty())
    }

    fn platform(&self, finding: &Finding) -> Platform {
        let file = &self.project.files[finding.form.file];
        let called = file.tokens.word(finding.form.at).unwrap_or_default();
        let is_certain = called.contains("Windows")
            || matches!(
                file.receiver_type(finding.form.at),
                Some("WindowsDriver" | "WindowsElement")
            )
            || self.wrappers.iter().any(|wrapper| wrapper.is_named(called));
        if finding.library != Library::WebDriver || is_certain {
            return Platform::Windows;
        }
        // The file that holds the value knows best, then the one that searches, then their folders.
        let own = [finding.site, finding.form].map(|site| self.project.files[site.file].signs);
        let signs = own.into_iter().find(|signs| signs.tell_platform());
        let signs =
            signs.unwrap_or_else(|| self.project.signs(finding.site.file, Signs::tell_platform));
        signs.platform(finding.outcome.as_ref().ok().map(|locator| &locator.search))
    }
}

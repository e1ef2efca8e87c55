//! Finds every search in a project, following each wrapper out to the calls that give it a value.
//!
//! In `def click(id): driver.find_element("name", id)` the value is a parameter. So the search is
//! resolved again for each call such as `click("Save")`, with that call as a `Frame`.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::forms::{self, Wrapper};
use super::locator::{Library, Locator, Reason, Search, strategy_named};
use super::platform::{Platform, Sign, Signs, xpath_platform};
use super::project::{File, Project, ScopeRef, Site};
use super::resolve::{Context, Finding, Resolver};
use super::syntax::chain::{Link, is_head, links};
use super::value::Frame;
use crate::selector::dialect::Strategy;

/// Wrappers around wrappers multiply, so both their layers and their uses are bounded.
const MAX_LAYERS: usize = 10;
const MAX_EXPANSIONS: usize = 500_000;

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
    let mut scanner = Scanner {
        project,
        wrappers,
        calls: HashMap::default(),
        callers: HashMap::default(),
        entered: HashSet::default(),
        unclear: HashSet::default(),
        expansions: 0,
        findings: Vec::new(),
    };
    let mut heads = Vec::new();
    for (id, file) in project.files.iter().enumerate() {
        for at in chains(file) {
            let head = Site { file: id, at };
            if scanner.index_chain(head) {
                heads.push(head);
            }
        }
    }
    for head in heads {
        scanner.follow(head);
    }
    scanner.finish()
}

/// The head of each chain that is code to run, and not a declaration.
fn chains(file: &File) -> impl Iterator<Item = usize> {
    let tokens = &file.tokens;
    let declared: HashSet<usize> =
        file.outline.scopes.iter().filter_map(|scope| scope.name).collect();
    (0..tokens.len()).filter(move |at| {
        is_head(tokens, *at) && !declared.contains(at) && !follows_type(file, *at)
    })
}

/// As `name` does in `String name` and `String[] name`.
fn follows_type(file: &File, at: usize) -> bool {
    let before = at.wrapping_sub(1);
    let is_array = file.tokens.is(before, "]") && file.tokens.follows(before, "[");
    file.language.is_typed() && (file.tokens.name(before).is_some() || is_array)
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

    /// Resolves one chain, and again for each call that supplies a parameter that it needs.
    fn follow(&mut self, head: Site) {
        let mut pending: Vec<Vec<Frame>> = vec![Vec::new()];
        let first_new = self.findings.len();
        let mut in_wrappers = Vec::new();
        while let Some(frames) = pending.pop() {
            let outermost = frames.first().map(|frame| frame.call);
            let context = Context { file: head.file, frames: &frames };
            let mut expanded = Vec::new();
            for mut finding in Resolver::new(self.project, self.wrappers).findings(head.at, context)
            {
                // A search that takes no value from the outermost call, such as a wrapper's own
                // `find("OK")`, was already found before that call was added.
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
                            if frames.is_empty() {
                                in_wrappers.push(finding);
                            }
                            for caller in callers.iter() {
                                self.entered.insert(caller.call);
                                pending.push([&[*caller], frames.as_slice()].concat());
                            }
                            continue;
                        }
                        Err(reason) => finding.outcome = Err(reason),
                    }
                }
                self.findings.push(finding);
            }
        }
        // If no caller has a value either, the warning points at the search itself.
        let found = &self.findings[first_new..];
        if !found.iter().any(|finding| finding.via.is_some() && finding.outcome.is_ok()) {
            for finding in in_wrappers {
                self.findings.push(Finding { outcome: Err(Reason::RunTime), ..finding });
            }
        }
    }

    /// Whether the user named it with `--wrapper`.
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
        let body = &self.project.scope(function).range;
        let is_unrelated = frames.first().is_some_and(|outermost| {
            outermost.call.file != function.file || !body.contains(&outermost.call.at)
        });
        if is_unrelated || frames.iter().any(|frame| frame.function == function) {
            return Err(Reason::RunTime);
        }
        let callers = self.callers_of(function);
        self.expansions += callers.len();
        match callers.len() {
            0 => Err(Reason::Parameter(function)),
            _ if frames.len() == MAX_LAYERS || self.expansions > MAX_EXPANSIONS => {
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
            if callees.len() > 1 {
                self.unclear.insert(call);
            }
            for function in callees {
                found.entry(function).or_default().push(Frame { function, call, head });
            }
        }
        self.callers.extend(found.into_iter().map(|(function, frames)| (function, frames.into())));
        self.callers.get(&function).cloned().unwrap_or_default()
    }

    fn finish(mut self) -> Scan {
        let mut findings = std::mem::take(&mut self.findings);
        findings.retain(|finding| !self.entered.contains(&finding.form));
        // A `By` that some search uses is not also listed by itself.
        let used: HashSet<_> =
            findings.iter().filter(|finding| !finding.is_loose).map(usage).collect();
        findings.retain(|finding| !finding.is_loose || !used.contains(&usage(finding)));
        findings.sort_by_key(|finding| (finding.via.unwrap_or(finding.site), finding.form));

        let mut scan = Scan::default();
        for group in findings.chunk_by(|a, b| a.via.is_some() && a.via == b.via) {
            let Some(made) = self.searches_made(group) else {
                if let Some(call) = group[0].via {
                    scan.unresolved.push((call, Reason::UnclearWrapper));
                }
                continue;
            };
            for finding in made {
                match (self.platform(finding), &finding.outcome) {
                    (Platform::Other, _) => _ = scan.foreign.insert(finding.site),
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
    fn searches_made<'f>(&self, group: &'f [Finding]) -> Option<Vec<&'f Finding>> {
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
        let named: Vec<_> = last_words
            .filter(|token| token.text != first.query)
            .filter_map(|token| strategy_named(&token.text))
            .collect();
        let [strategy] = named[..] else { return None };
        let made: Vec<_> = group
            .iter()
            .filter(|finding| search(finding).is_some_and(|it| it.using == strategy))
            .collect();
        if made.is_empty() { None } else { Some(made) }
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
        let at_value = self.project.files[finding.site.file].signs;
        let signs = [at_value, file.signs]
            .into_iter()
            .find(|signs| signs.name_a_platform())
            .unwrap_or_else(|| self.project.signs(finding.site.file, Signs::name_a_platform));
        webdriver_platform(signs, search(finding))
    }
}

fn search(finding: &Finding) -> Option<&Search> {
    finding.outcome.as_ref().ok().map(|locator| &locator.search)
}

/// The place where its `By` was made, and what it searches for.
fn usage(finding: &Finding) -> (Option<Site>, Option<Search>) {
    (finding.maker, search(finding).cloned())
}

/// `search` is `None` for a call whose value is unknown.
fn webdriver_platform(signs: Signs, search: Option<&Search>) -> Platform {
    use Strategy::{AccessibilityId, CssSelector, LinkText, PartialLinkText, WindowsUiAutomation};
    let by_xpath = match search {
        Some(search) if search.using == Strategy::XPath => xpath_platform(&search.query),
        _ => Platform::Unclear,
    };
    if by_xpath != Platform::Unclear {
        return by_xpath;
    }
    let is_foreign = signs.has(Sign::Web) || signs.has(Sign::Mobile);
    if signs.has(Sign::Windows) && !is_foreign {
        return Platform::Windows;
    }
    match search.map(|search| search.using) {
        Some(CssSelector | LinkText | PartialLinkText) => Platform::Other,
        Some(AccessibilityId | WindowsUiAutomation) if !signs.has(Sign::Mobile) => {
            Platform::Windows
        }
        _ if is_foreign && !signs.has(Sign::Windows) => Platform::Other,
        _ if is_foreign => Platform::Unclear,
        Some(Strategy::Id) => Platform::Unclear,
        _ => Platform::Windows,
    }
}

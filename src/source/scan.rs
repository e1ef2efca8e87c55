//! Finds every search in a project, with each value that can reach it.
//!
//! In `def click(id): driver.find_element("name", id)` the value is a parameter. So the search is
//! resolved again for each call such as `click("Save")`, with that call as a `Frame`. In the same
//! way, a search in a loop over literals is resolved again for each, with that as a `Pick`.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::exit_code;
use super::forms::{self, Wrapper};
use super::locator::{Expect, Fork, Library, Locator, Reason, Search, strategy_named};
use super::platform::{self, Platform, Sign};
use super::probe;
use super::project::{Project, function_name};
use super::resolve::{Finding, Pick, Resolver};
use super::settings::Settings;
use super::syntax::{Kind, Node};
use super::value::Frame;

/// Wrappers around wrappers multiply, so both their layers and their uses are bounded.
const MOST_LAYERS: usize = 10;
const MOST_TRIES: usize = 500_000;
/// The values of one search that loops and branches may give, apart from its callers.
const MOST_COMBINATIONS: usize = 2_000;

#[derive(Default)]
pub(super) struct Scan<'a> {
    /// In source order.
    pub locators: Vec<Rc<Locator<'a>>>,
    pub unresolved: Vec<(Node<'a>, Reason)>,
    /// Searches of web or mobile tests.
    pub foreign: Vec<Node<'a>>,
}

/// What is assumed while a chain is resolved.
#[derive(Clone, Default)]
struct Assumed<'a> {
    /// The search that needed it.
    form: Option<Node<'a>>,
    frames: Vec<Frame<'a>>,
    picks: Vec<Pick>,
}

struct Found<'a> {
    finding: Finding<'a>,
    frames: Vec<Frame<'a>>,
}

struct Scanner<'a> {
    project: &'a Project<'a>,
    wrappers: &'a [Wrapper],
    /// By function, for the names in `traced`.
    callers: HashMap<Node<'a>, Vec<Node<'a>>>,
    traced: HashSet<&'a str>,
    /// Calls that were followed into a wrapper's body, which outranks a guess from their name.
    entered: HashSet<Node<'a>>,
    /// Calls that could mean one of several functions.
    unclear: HashSet<Node<'a>>,
    tries: usize,
    found: Vec<Found<'a>>,
    scan: Scan<'a>,
}

pub(super) fn scan<'a>(project: &'a Project<'a>, settings: &'a Settings) -> Scan<'a> {
    let mut scanner = Scanner {
        project,
        wrappers: &settings.wrappers,
        callers: HashMap::default(),
        traced: HashSet::default(),
        entered: HashSet::default(),
        unclear: HashSet::default(),
        tries: 0,
        found: Vec::new(),
        scan: Scan::default(),
    };
    for node in project.files.iter().flat_map(|file| file.root().subtree()) {
        if node.is_link() && node.next_link().is_none() && scanner.may_search(node) {
            scanner.follow(node);
        } else if node.is(Kind::Error) {
            scanner.list_unparsed(node);
        }
    }
    scanner.finish(settings)
}

impl<'a> Scanner<'a> {
    /// A quick test of a chain's names, so that most code is never resolved.
    fn may_search(&self, mut link: Node<'a>) -> bool {
        while link.is_link() {
            let is_named = match link.kind() {
                Kind::Call => forms::may_search(link, self.wrappers),
                _ => {
                    link.file.signs.has(Sign::Pywinauto) || forms::strategy_constant(link).is_some()
                }
            };
            if is_named {
                return true;
            }
            link = link.child(0);
        }
        false
    }

    /// The name of a search, in code that could not be parsed as a call.
    fn list_unparsed(&mut self, error: Node<'a>) {
        for word in error.children().filter(|word| matches!(word.kind(), Kind::Name | Kind::Member))
        {
            if forms::is_driver_method(word.text())
                || word.qualifier().is_some_and(forms::is_by_class)
                || matches!(word.text(), "child_window" | "winapp")
            {
                self.scan.unresolved.push((word, Reason::Syntax));
            }
        }
    }

    /// Resolves one chain, and again under each assumption that one of its searches needs.
    fn follow(&mut self, chain: Node<'a>) {
        let mut pending = vec![Assumed::default()];
        let first_new = self.found.len();
        let mut in_wrappers = Vec::new();
        let mut is_answered = false;
        while let Some(assumed) = pending.pop() {
            let mut resolver = Resolver::new(self.project, self.wrappers, assumed.picks.clone());
            let mut findings = resolver.findings(chain, &assumed.frames);
            if let Some(form) = assumed.form {
                findings
                    .retain(|found| found.form.contains(form) && form.contains(found.first_form));
                if is_ruled_out(&mut resolver, chain, &assumed.frames) {
                    continue;
                }
            }
            let mut opened = Vec::new();
            for mut finding in findings {
                let assumed = Assumed { form: Some(finding.form), ..assumed.clone() };
                let further = match finding.outcome {
                    Err(Reason::NeverRuns) => continue,
                    Err(Reason::NoSearch) => {
                        is_answered = true;
                        continue;
                    }
                    Err(reason) if opened.contains(&(finding.form, reason)) => continue,
                    Err(Reason::Parameter(function)) => {
                        self.with_callers(self.project.node(function), &assumed)
                    }
                    Err(Reason::Fork(fork)) => self.with_picks(fork, &assumed),
                    _ => {
                        self.keep(finding, assumed.frames);
                        continue;
                    }
                };
                opened.extend(finding.outcome.as_ref().err().map(|reason| (finding.form, *reason)));
                match further {
                    Ok(further) => {
                        let is_wrapper = further.iter().any(|next| !next.frames.is_empty());
                        if is_wrapper && assumed.frames.is_empty() {
                            in_wrappers.push(finding);
                        }
                        pending.extend(further.into_iter().rev());
                    }
                    Err(reason) => {
                        finding.outcome = Err(reason);
                        self.keep(finding, assumed.frames);
                    }
                }
            }
        }
        // If no caller has a value either, the warning points at the search itself.
        let found = &self.found[first_new..];
        is_answered |= found.iter().any(|it| !it.frames.is_empty() && it.finding.outcome.is_ok());
        if !is_answered {
            for finding in in_wrappers {
                self.keep(Finding { outcome: Err(Reason::RunTime), ..finding }, Vec::new());
            }
        }
    }

    fn keep(&mut self, mut finding: Finding<'a>, frames: Vec<Frame<'a>>) {
        if let Ok(locator) = &mut finding.outcome {
            let only_probes = if finding.library == Library::Winapp {
                let calls: Vec<Node> =
                    frames.iter().map(|it| it.call).chain([finding.form]).collect();
                exit_code::only_probes(&calls, locator.hints.literals.first().map(|it| it.text()))
            } else {
                locator.expect == Expect::One
                    && probe::only_probes(self.project, finding.form, finding.library, &frames)
            };
            if only_probes {
                Rc::make_mut(locator).expect = Expect::Optional;
            }
        }
        self.found.push(Found { finding, frames });
    }

    /// Two branches, or a branch and a caller, may depend on each other: not every pair can occur.
    fn with_picks(
        &mut self,
        fork: Fork,
        assumed: &Assumed<'a>,
    ) -> Result<Vec<Assumed<'a>>, Reason> {
        let place = self.project.node(fork.site);
        let is_entered = assumed.frames.iter().any(|frame| frame.function.contains(place));
        if fork.is_branch && (is_entered || !assumed.picks.is_empty()) {
            return Err(Reason::Choice);
        }
        self.tries += fork.ways;
        let combinations: usize = assumed.picks.iter().map(|pick| pick.fork.ways).product();
        if self.tries > MOST_TRIES || combinations * fork.ways > MOST_COMBINATIONS {
            return Err(Reason::TooInvolved);
        }
        let mut further = vec![assumed.clone(); fork.ways];
        for (way, next) in further.iter_mut().enumerate() {
            next.picks.push(Pick { fork, way });
        }
        Ok(further)
    }

    fn with_callers(
        &mut self,
        function: Node<'a>,
        assumed: &Assumed<'a>,
    ) -> Result<Vec<Assumed<'a>>, Reason> {
        let name = function_name(function);
        if self.wrappers.iter().any(|wrapper| wrapper.is_named(name)) {
            return Ok(Vec::new());
        }
        // Pairing each call of one function with each call of an unrelated one would invent searches.
        let frames = &assumed.frames;
        let is_unrelated =
            frames.first().is_some_and(|outermost| !function.contains(outermost.call));
        if is_unrelated || frames.iter().any(|frame| frame.function == function) {
            return Err(Reason::RunTime);
        }
        self.trace_calls(name);
        let calls = self.callers.get(&function).ok_or(Reason::Parameter(function.site()))?;
        self.tries += calls.len();
        if frames.len() == MOST_LAYERS || self.tries > MOST_TRIES {
            return Err(Reason::TooInvolved);
        }
        self.entered.extend(calls);
        let mut further = vec![assumed.clone(); calls.len()];
        for (next, &call) in further.iter_mut().zip(calls) {
            next.frames.insert(0, Frame { function, call });
            // A caller's arguments may settle a branch in the wrapper, so it is weighed again.
            next.picks.retain(|pick| {
                !pick.fork.is_branch || !function.contains(self.project.node(pick.fork.site))
            });
        }
        Ok(further)
    }

    /// Resolves all calls of a name at once, for each function of that name.
    fn trace_calls(&mut self, name: &'a str) {
        if !self.traced.insert(name) {
            return;
        }
        for &call in self.project.mentions(name).iter().filter(|node| node.is(Kind::Call)) {
            let Some(callees) =
                Resolver::new(self.project, self.wrappers, Vec::new()).callees_of(call)
            else {
                if call.arguments().next().is_some() {
                    self.scan.unresolved.push((call, Reason::UnclearWrapper));
                }
                continue;
            };
            if callees.len() > 1 {
                self.unclear.insert(call);
            }
            for function in callees {
                self.callers.entry(function).or_default().push(call);
            }
        }
    }

    /// Leaves out what was found twice, in two ways.
    fn distinct(&mut self) -> Vec<Finding<'a>> {
        let mut found = std::mem::take(&mut self.found);
        let findings = found.iter().map(|found| &found.finding);
        let whole: HashSet<Node> = findings
            .flat_map(
                |it| if it.is_typed { Some(it.form) } else { it.by.as_ref().map(|by| by.maker) },
            )
            .filter(|node| node.is(Kind::Call) && !forms::is_find(node.text()))
            .collect();
        found.retain(|Found { finding, frames }| {
            let is_guess = self.entered.contains(&finding.form) && !whole.contains(&finding.form);
            !is_guess && !frames.iter().any(|frame| whole.contains(&frame.call))
        });
        let mut findings: Vec<_> = found.into_iter().map(|found| found.finding).collect();
        // A `By` that some search uses is not also listed by itself.
        let used: HashSet<_> = findings.iter().filter(|it| !it.is_loose).map(usage).collect();
        findings.retain(|finding| !finding.is_loose || !used.contains(&usage(finding)));
        findings.sort_by_key(|it| (it.via.unwrap_or(it.site).site(), it.form.site()));
        findings
    }

    fn finish(mut self, settings: &Settings) -> Scan<'a> {
        for group in self.distinct().chunk_by(|a, b| a.via.is_some() && a.via == b.via) {
            let Some(made) = self.searches_made(group) else {
                self.scan
                    .unresolved
                    .extend(group[0].via.map(|call| (call, Reason::UnclearWrapper)));
                continue;
            };
            for finding in made {
                match (platform::of(finding, self.project, settings), &finding.outcome) {
                    (Platform::Other, _) => self.scan.foreign.push(finding.site),
                    (_, Err(reason)) => self.scan.unresolved.push((finding.site, *reason)),
                    (Platform::Unclear, _) => {
                        self.scan.unresolved.push((finding.site, Reason::UnclearPlatform))
                    }
                    (Platform::Windows, Ok(locator)) => self.scan.locators.push(Rc::clone(locator)),
                }
            }
        }
        self.scan.locators.sort_by_key(|locator| locator.site.site());
        self.scan
    }

    /// Of the searches that one wrapper call leads to, those that it makes; `None` if that is unclear.
    fn searches_made<'f>(&self, group: &'f [Finding<'a>]) -> Option<Vec<&'f Finding<'a>>> {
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
        let words =
            call.arguments().map(|it| if it.is(Kind::Keyword) { it.child(0) } else { it }.text());
        let named: Vec<_> =
            words.filter(|word| *word != first.query).filter_map(strategy_named).collect();
        let [strategy] = named[..] else { return None };
        let made: Vec<_> =
            group.iter().filter(|it| search(it).is_some_and(|it| it.using == strategy)).collect();
        if made.is_empty() { None } else { Some(made) }
    }
}

/// Whether what is assumed keeps the search, or a call that leads to it, from running.
fn is_ruled_out<'a>(resolver: &mut Resolver<'a>, chain: Node<'a>, frames: &[Frame<'a>]) -> bool {
    resolver.is_ruled_out(chain, frames)
        || (1..frames.len())
            .any(|depth| resolver.is_ruled_out(frames[depth].call, &frames[..depth]))
}

fn search<'f>(finding: &'f Finding) -> Option<&'f Search> {
    finding.outcome.as_ref().ok().map(|locator| &locator.search)
}

/// The place where its `By` was made, and the value that it was given.
fn usage<'a>(finding: &Finding<'a>) -> Option<(Node<'a>, Option<String>)> {
    let by = finding.by.as_ref()?;
    Some((by.maker, by.argument.value.text().ok().map(str::to_owned)))
}

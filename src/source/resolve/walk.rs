//! Walks a chain from left to right, and notes each search that it makes.

use std::ops::Range;
use std::rc::Rc;

use super::{Context, Resolver, names, strings};
use crate::files::limits::QUERY_BYTES;
use crate::source::forms::{self, Call, Reading, Step};
use crate::source::locator::{Expect, Hints, Library, Locator, Reason, Search, Start};
use crate::source::probe::only_probes;
use crate::source::project::{Site, as_self};
use crate::source::syntax::chain::{Link, links};
use crate::source::value::{By, Trace, Value};

pub(crate) struct Finding {
    pub outcome: Result<Rc<Locator>, Reason>,
    pub library: Library,
    /// The call that searches.
    pub form: Site,
    /// Where its value is written: at the form, at a `By` kept elsewhere, or at a wrapper's call.
    pub site: Site,
    /// The outermost wrapper call that supplied a value.
    pub via: Option<Site>,
    /// The token that made its `By`.
    pub maker: Option<Site>,
    /// A `By` with no search in sight, which counts only if no search is found to use it.
    pub is_loose: bool,
}

#[derive(Default)]
struct Walk {
    value: Option<Value>,
    findings: Vec<Finding>,
    /// Set while the last finding is a call chain that the next link may lengthen.
    open_chain: Option<Trace>,
}

impl Resolver<'_> {
    /// The searches that the chain at `head` makes itself; those in its arguments are not its own.
    pub(crate) fn findings(&mut self, head: usize, context: Context) -> Vec<Finding> {
        let tokens = &self.file(context).tokens;
        let mut findings = Vec::new();
        let (value, end) = self.walk(head..tokens.len(), context, Some(&mut findings));
        if let (Value::Strategy(strategy, maker), true) = (value, tokens.is(end, ",")) {
            let keyword = if tokens.is(end + 2, "=") { 2 } else { 0 };
            let next = self.argument(tokens.expression(end + 1 + keyword), context);
            if maker == context.site(end - 1) && !matches!(next.value, Value::Strategy(..)) {
                findings.push(loose(&forms::by(strategy, maker, &next)));
            }
        }
        if let Some(Finding { outcome: Ok(locator), form, .. }) = findings.last_mut()
            && locator.expect == Expect::One
            && self.is_probed(head, *form, context)
        {
            Rc::make_mut(locator).expect = Expect::Optional;
        }
        findings
    }

    /// Whether the search, or a call that leads to it, only asks if the element is there.
    fn is_probed(&self, head: usize, form: Site, context: Context) -> bool {
        let calls = context.frames.iter().map(|frame| (frame.head, frame.call));
        calls.chain([(head, form)]).any(|(head, site)| {
            let file = &self.project.files[site.file];
            let mut chain = links(&file.tokens, head, file.tokens.len());
            chain
                .find(|link| link.start() == site.at)
                .is_some_and(|last| only_probes(file, head, last))
        })
    }

    /// The chain's value, and the index after its last link.
    pub(super) fn walk(
        &mut self,
        range: Range<usize>,
        context: Context,
        found: Option<&mut Vec<Finding>>,
    ) -> (Value, usize) {
        let file = self.file(context);
        let mut walk = Walk::default();
        let mut end = range.start;
        for link in links(&file.tokens, range.start, range.end) {
            end = link.end(&file.tokens);
            let receiver = walk.value.take();
            let is_receiver = matches!(file.tokens.mark(end), "." | "[");
            // Of a last call that is no search, only the value could matter.
            let needs_value = found.is_none() || is_receiver;
            let reading = self.link(link, receiver.as_ref(), range.start, needs_value, context);
            let site = context.site(link.start());
            match reading {
                Reading::Searches(steps) => {
                    steps.into_iter().for_each(|step| walk.search(step, site))
                }
                Reading::Same => walk.value = receiver,
                Reading::Value(value) => {
                    match (&value, link) {
                        (Value::By(by), Link::Call(_)) if by.maker == site => {
                            walk.findings.push(loose(by))
                        }
                        _ => {}
                    }
                    walk.open_chain = None;
                    walk.value = Some(forms::by_its_name(value, file, link.start(), is_receiver));
                }
            }
        }
        if let Some(found) = found {
            found.append(&mut walk.findings);
        }
        (walk.value.unwrap_or(Value::RUN_TIME), end)
    }

    fn link(
        &mut self,
        link: Link,
        receiver: Option<&Value>,
        head: usize,
        needs_value: bool,
        context: Context,
    ) -> Reading {
        let file = self.file(context);
        Reading::Value(match (link, receiver) {
            (Link::Name(at), None) => self.name(at, context),
            (Link::Name(at), Some(owner)) => match forms::attribute(owner, &file.tokens, at) {
                Some(step) => return step.into(),
                None => {
                    let value = self.member(owner, at, context);
                    let key = file.tokens.word(at).unwrap_or_default();
                    let written = file.tokens.word(at.wrapping_sub(2));
                    let owner = match (written, owner) {
                        (Some("self" | "this" | "cls"), Value::Class(class)) => {
                            self.project.scope_name(*class).map(as_self)
                        }
                        _ => written.map(str::to_owned),
                    };
                    self.unless_overwritten(value, owner.as_deref(), key)
                }
            },
            (Link::Index(open), Some(owner)) => {
                let key = self.argument(file.tokens.inside(open), context);
                match forms::index(owner, &key) {
                    Some(step) => return step.into(),
                    None => {
                        // The key names the value; the table's name would fit all its entries.
                        self.trace.constant = key.trace.constant.or(Some(context.site(open + 1)));
                        let (value, table) =
                            (names::item(owner, &key.value), file.tokens.word(open - 1));
                        self.unless_overwritten(value, table, key.value.text().unwrap_or_default())
                    }
                }
            }
            (Link::Operand(at) | Link::Index(at), _) => self.literal(at, context),
            (Link::Call(at), _) if file.tokens.is(at, "nameof") => {
                let last = file.tokens.word(file.tokens.partner(at + 1) - 1);
                last.map(str::to_owned).ok_or(Reason::RunTime).into()
            }
            (Link::Call(at), _) => {
                let name = file.tokens.word(at).unwrap_or_default();
                let arguments = self.arguments(at + 1, context);
                let call = Call {
                    project: self.project,
                    file,
                    site: context.site(at),
                    name,
                    receiver,
                    arguments: &arguments,
                };
                if let Some(reading) = forms::read(&call, self.wrappers) {
                    return reading;
                }
                match strings::built_in(receiver, name, &arguments) {
                    Some(value) => {
                        self.trace.constant = None;
                        value
                    }
                    None if needs_value => {
                        self.bounded(|resolver| resolver.invoke(receiver, at, head, context))
                    }
                    None => Value::RUN_TIME,
                }
            }
        })
    }
}

impl Walk {
    fn search(&mut self, mut step: Step, form: Site) {
        let earlier = match (&step.start, step.joint, self.open_chain, &step.query) {
            (Start::Within(earlier), Some(joint), Some(trace), Ok(query))
                if earlier.search.library == step.library =>
            {
                Some((Rc::clone(earlier), format!("{}{joint}{query}", earlier.search.query), trace))
            }
            _ => None,
        };
        match earlier {
            Some((earlier, query, trace)) => {
                self.findings.pop();
                (step.query, step.start) = (Ok(query), earlier.start.clone());
                step.trace = step.trace.and(Trace { constant: None, ..trace });
            }
            // An index, say, means nothing without the step before it.
            None if step.only_continues => {
                (self.value, self.open_chain) = (Some(Value::RUN_TIME), None);
                return;
            }
            None => {}
        }
        self.open_chain = (step.joint.is_some() && step.query.is_ok()).then_some(step.trace);
        let finding = Finding::new(step, form);
        self.value = Some(match &finding.outcome {
            Ok(locator) => Value::Element(Rc::clone(locator)),
            Err(_) => forms::some_element(finding.library),
        });
        self.findings.push(finding);
    }
}

impl Finding {
    fn new(step: Step, form: Site) -> Self {
        let Step { library, using, start, expect, trace, .. } = step;
        let by_site = step.by.as_ref().map(|by| by.trace.call().unwrap_or(by.maker));
        let (via, site) = (trace.call(), by_site.or(trace.call()).unwrap_or(form));
        let hints = Hints { constant: trace.constant, ..step.hints };
        let outcome = step.query.and_then(|query| match query {
            _ if query.is_empty() => Err(Reason::Empty),
            _ if QUERY_BYTES.check(query.len()).is_err() => Err(Reason::TooInvolved),
            _ if query.contains('\u{FFFD}') => Err(Reason::Encoding),
            query => Ok(Rc::new(Locator {
                search: Search { library, using, query },
                start,
                expect,
                site,
                hints,
            })),
        });
        Self {
            outcome,
            library,
            form,
            site,
            via,
            maker: step.by.map(|by| by.maker),
            is_loose: false,
        }
    }
}

fn loose(by: &By) -> Finding {
    Finding { is_loose: true, ..Finding::new(Step::by(by, Start::Unknown, Expect::One), by.maker) }
}

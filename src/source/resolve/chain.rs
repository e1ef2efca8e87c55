//! Walks a chain such as `a.b[c].d()` from left to right, and notes each search that it makes.

use std::rc::Rc;

use super::{FUEL, Frames, RECEIVER_FUEL, Resolver, library};
use crate::files::limits::QUERY_BYTES;
use crate::source::forms::{self, Call, Reading, Step};
use crate::source::language::Language;
use crate::source::locator::{Expect, Hints, Library, Locator, Reason, Search, Start};
use crate::source::syntax::{Kind, Node};
use crate::source::value::{By, Trace, Value};

pub(in crate::source) struct Finding<'a> {
    pub outcome: Result<Rc<Locator<'a>>, Reason>,
    pub library: Library,
    /// The call that searches. Of several that make one query, the last.
    pub form: Node<'a>,
    /// The first of those calls.
    pub first_form: Node<'a>,
    /// Where its value is written: at the form, at a `By` kept elsewhere, or at a wrapper's call.
    pub site: Node<'a>,
    /// The outermost wrapper call that supplied a value.
    pub via: Option<Node<'a>>,
    pub by: Option<By<'a>>,
    /// A `By` with no search in sight, which counts only if no search is found to use it.
    pub is_loose: bool,
    /// The call is the team's own, and says all that its body would.
    pub is_typed: bool,
}

#[derive(Default)]
struct Walk<'a> {
    value: Option<Value<'a>>,
    findings: Vec<Finding<'a>>,
    /// Set while the last finding is a call chain that the next link may lengthen.
    open_chain: Option<Trace<'a>>,
}

impl<'a> Resolver<'a> {
    /// The searches that the chain ending in `last` makes itself; those in its arguments are not its own.
    pub(in crate::source) fn findings(
        &mut self,
        last: Node<'a>,
        frames: Frames<'_, 'a>,
    ) -> Vec<Finding<'a>> {
        let mut walk = self.walk(last, frames, false);
        // Python's pair, `(By.NAME, "Save")`.
        let item = if last.parent().is(Kind::Keyword) { last.parent() } else { last };
        if let Some(Value::Strategy(strategy, maker)) = walk.value
            && maker == last
            && matches!(item.parent().kind(), Kind::List | Kind::Arguments)
            && let Some(next) = item.next_sibling()
        {
            let argument =
                self.argument(if next.is(Kind::Keyword) { next.child(0) } else { next }, frames);
            if !matches!(argument.value, Value::Strategy(..)) {
                walk.findings.push(loose(&By { strategy, argument, maker }));
            }
        }
        walk.findings
    }

    pub(super) fn chain(&mut self, last: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        self.walk(last, frames, true).value.unwrap_or(Value::RUN_TIME)
    }

    fn walk(&mut self, last: Node<'a>, frames: Frames<'_, 'a>, needs_value: bool) -> Walk<'a> {
        let mut links = vec![last];
        while let Some(link) = links.last().filter(|link| link.is_link()) {
            links.push(link.child(0));
        }
        let mut walk = Walk::default();
        for link in links.into_iter().rev().filter(|link| !link.is(Kind::Nothing)) {
            let receiver = walk.value.take();
            // A receiver that is hard to work out must not cost the search its value.
            if self.depth == 0 {
                self.fuel = if link.is(Kind::Name) { RECEIVER_FUEL } else { FUEL };
            }
            match self.link(link, receiver.as_ref(), needs_value || link != last, frames) {
                Reading::Searches(steps) => {
                    let mut found = Vec::new();
                    for step in steps {
                        walk.search(step, link);
                        found.extend(walk.value.clone());
                    }
                    // winapp's `drag` searches for both of its ends.
                    if found.len() > 1 && link.language() == Language::PowerShell {
                        walk.value = Some(Value::List(found.into()));
                    }
                }
                Reading::Same => walk.value = receiver,
                Reading::SameAs(value) => walk.value = Some(value),
                Reading::Value(value) => {
                    if let Value::By(by) = &value
                        && by.maker == link
                    {
                        walk.findings.push(loose(by));
                    }
                    walk.open_chain = None;
                    walk.value = Some(forms::by_its_use(value, link, self.project));
                }
            }
        }
        walk
    }

    fn link(
        &mut self,
        link: Node<'a>,
        receiver: Option<&Value<'a>>,
        needs_value: bool,
        frames: Frames<'_, 'a>,
    ) -> Reading<'a> {
        Reading::Value(match (link.kind(), receiver) {
            (Kind::Name, _) => self.name(link, frames),
            (Kind::Member, Some(owner)) => match forms::attribute(owner, link) {
                Some(step) => return step.into(),
                None => {
                    self.trace.constant = None;
                    self.member(owner, link, frames)
                }
            },
            (Kind::Index, Some(owner)) => {
                let key = self.argument(link.child(1), frames);
                if let Some(step) = forms::index(owner, &key) {
                    return step.into();
                }
                // The key names the value; the table's name would fit all its entries.
                self.trace.constant = key.trace.constant.or(Some(link.child(1)));
                owner.item(&key.value)
            }
            (Kind::Call, _) => return self.call(link, receiver, needs_value, frames),
            (Kind::Member | Kind::Index, None) => Value::RUN_TIME,
            _ => self.value(link, frames),
        })
    }

    fn call(
        &mut self,
        node: Node<'a>,
        receiver: Option<&Value<'a>>,
        needs_value: bool,
        frames: Frames<'_, 'a>,
    ) -> Reading<'a> {
        if node.text() == "nameof"
            && let Some(named) = node.arguments().next()
        {
            return Reading::Value(Value::built(named.text()));
        }
        if self.project.is_library_name(node)
            || self.wrappers.iter().any(|it| it.is_named(node.text()))
        {
            let arguments = self.arguments(node, frames);
            let call = Call {
                project: self.project,
                node,
                name: node.text(),
                receiver,
                arguments: &arguments,
            };
            if let Some(reading) = forms::read(&call, self.wrappers) {
                return reading;
            }
            if let Some(value) = library::built_in(node, receiver, &arguments) {
                self.trace.constant = None;
                return Reading::Value(value);
            }
        }
        if !needs_value {
            return Reading::Value(Value::RUN_TIME);
        }
        let initializer =
            node.children().skip(2).find(|it| matches!(it.kind(), Kind::List | Kind::Table));
        Reading::Value(match initializer {
            // `new List<string>(others) { a }` starts with more than it shows.
            Some(_) if node.text() == "List" && node.arguments().next().is_some() => {
                Value::RUN_TIME
            }
            Some(items) if self.project.class(node.text(), node.file).is_none() => {
                self.collection(node.text(), items, frames)
            }
            _ => self.bounded(|resolver| resolver.invoke(receiver, node, frames)),
        })
    }

    /// C#'s `new List<string> { a, b }` and `new Dictionary<string, string> { { key, a } }`.
    fn collection(&mut self, class: &str, items: Node<'a>, frames: Frames<'_, 'a>) -> Value<'a> {
        match self.value(items, frames) {
            Value::List(pairs) if class.ends_with("Dictionary") => {
                let pairs = pairs
                    .iter()
                    .map(|pair| if let Value::List(pair) = pair { &pair[..] } else { &[] });
                library::dictionary(pairs).unwrap_or(Value::RUN_TIME)
            }
            value => value,
        }
    }
}

impl<'a> Walk<'a> {
    fn search(&mut self, mut step: Step<'a>, form: Node<'a>) {
        let mut first_form = form;
        if let (Start::Within(earlier), Some(joint), Ok(query)) =
            (step.start.clone(), step.joint, &step.query)
            && (self.open_chain.is_some() || step.repeats_earlier)
            && earlier.search.library == step.library
        {
            if let Some(trace) = self.open_chain {
                first_form = self.findings.pop().map_or(form, |finding| finding.first_form);
                step.trace = step.trace.and(Trace { constant: None, ..trace });
            }
            step.query = Ok(format!("{}{joint}{query}", earlier.search.query));
            step.start = earlier.start.clone();
            step.hints.literals.extend(&earlier.hints.literals);
        } else if step.only_continues {
            // An index, say, means nothing without the step before it.
            self.value = Some(Value::RUN_TIME);
            self.open_chain = None;
            return;
        }
        self.open_chain =
            if step.joint.is_some() && step.query.is_ok() { Some(step.trace) } else { None };
        let finding = Finding { first_form, ..Finding::new(step, form) };
        self.value = Some(match &finding.outcome {
            Ok(locator) => Value::Element(Rc::clone(locator)),
            Err(_) => forms::some_element(finding.library),
        });
        self.findings.push(finding);
    }
}

impl<'a> Finding<'a> {
    fn new(step: Step<'a>, form: Node<'a>) -> Self {
        let Step { library, using, start, expect, trace, by, is_typed, .. } = step;
        let via = trace.call();
        let by_site = by.as_ref().map(|by| by.argument.trace.call().unwrap_or(by.maker));
        let site = by_site.or(via).unwrap_or(form);
        let hints = Hints { constant: trace.constant, ..step.hints };
        let is_selenium_by = by.as_ref().is_some_and(|by| by.maker.qualifier() == Some("By"));
        let outcome = step.query.and_then(|query| match query {
            _ if query.is_empty() => Err(Reason::Empty),
            _ if QUERY_BYTES.check(query.len()).is_err() => Err(Reason::TooInvolved),
            _ if query.contains('\u{FFFD}') => Err(Reason::Encoding),
            query => {
                let search = Search { library, using, query };
                Ok(Rc::new(Locator {
                    search,
                    start,
                    expect,
                    site,
                    hints,
                    is_selenium_by,
                    is_wrapper: false,
                }))
            }
        });
        Self { outcome, library, form, first_form: form, site, via, by, is_loose: false, is_typed }
    }
}

fn loose<'a>(by: &By<'a>) -> Finding<'a> {
    // `By2` searches by itself, from the session.
    let start = if by.maker.qualifier() == Some("By2") { Start::Root } else { Start::Unknown };
    Finding { is_loose: true, ..Finding::new(Step::by(by, start, Expect::One), by.maker) }
}

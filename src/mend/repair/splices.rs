//! Edits to a query, as splices of its source that keep the rest as its author wrote it.
//!
//! A splice is only a proposal. One that makes no sense in some notation fails to parse or to hold.

use super::Written;
use super::written::has_variable;
use crate::dump::diff::Pairing;
use crate::dump::tree::{ControlType, Element, ElementId, Flag, Property};
use crate::mend::suggest::{Finder, lasting};
use crate::privacy::Gate;
use crate::selector::catalog::Selector;
use crate::selector::dialect::{Hop, Notation, Printer, Reach, Strategy, unquoted};
use crate::selector::eval::{Search, Selection};
use crate::selector::query::{
    Axis, Bound, Condition, Expr, Filter, NodeTest, Origin, PropertyTest, Query, Span, Step, Test,
};

/// Each with its cost. The splices of the edit with the lowest sum are made.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// An id, a class or a control type gets its new value.
    Renew = 1,
    /// A test that no longer holds goes, or `/` becomes `//`.
    Loosen = 2,
    /// A test or a position gives way to the element's id.
    Identify = 3,
    /// An ancestor's id is put before the last step.
    Anchor = 4,
    /// The steps are written anew, as `suggest` would.
    Rewrite = 7,
}

const MOST_STEPS: usize = 64;
/// All subsets of this many are tried.
const MOST_SPLICES: usize = 8;
const MOST_ANCHORS: usize = 2;

#[derive(Clone, PartialEq)]
struct Splice {
    kind: Kind,
    span: Span,
    text: String,
}

pub(super) struct Splicer<'a> {
    pub selector: &'a Selector,
    pub text: &'a str,
    /// The selector's search on the old dump, and what it found there.
    pub old: Search<'a>,
    pub from: ElementId,
    pub pairing: &'a Pairing,
    pub target: Element<'a>,
    /// A selector of several elements must not be narrowed to those that there are today.
    pub is_single: bool,
    pub gate: &'a Gate,
}

impl<'a> Splicer<'a> {
    /// Smallest first, each with whether it takes a new route. `searches` start with the target's.
    pub(super) fn proposals(&self, searches: &[Search]) -> Vec<(Written, bool)> {
        let (query, using) = (&self.selector.query, self.selector.using);
        let steps = query.spine().map(|path| &path.steps[..]).filter(|all| all.len() <= MOST_STEPS);
        let steps = steps.unwrap_or_default();
        let trail: Vec<_> = (0..steps.len()).map(|last| self.passed_at(&steps[..=last])).collect();
        let mut splices = Vec::new();
        query.each_property_test(|test| splices.extend(self.renew_value(test, steps, &trail)));
        for (index, (step, passed)) in steps.iter().zip(&trail).enumerate() {
            let Some((_, now)) = *passed else { continue };
            splices.extend(self.renew_type(step, now));
            if using == Strategy::XPath {
                let above = index.checked_sub(1).and_then(|above| trail[above]).map(|(_, now)| now);
                splices.extend(self.deepen(step, above, now));
                splices.extend(self.retest(step, now, index + 1 == steps.len()));
            }
        }
        splices.extend(steps.last().into_iter().flat_map(|last| self.anchors(last)));
        splices.retain(|splice| !has_variable(self.part(&splice.span)));
        splices.sort_by_key(|splice| splice.kind as usize);

        let renewals: Vec<Splice> =
            splices.iter().filter(|s| s.kind == Kind::Renew).cloned().collect();
        splices.truncate(MOST_SPLICES);
        let rewrite = self.rewrite(steps, &trail, searches);
        let mut edits = vec![renewals.iter().collect::<Vec<_>>()];
        splices.extend(rewrite);
        edits.extend((1..1_usize << splices.len()).map(|set| {
            splices
                .iter()
                .enumerate()
                .filter(|(bit, _)| set >> bit & 1 == 1)
                .map(|(_, s)| s)
                .collect()
        }));
        let mut proposals: Vec<_> =
            edits.into_iter().filter_map(|edit| self.spliced(edit)).collect();
        proposals.extend(self.by_accessibility_id());
        proposals.sort_by_key(|&(cost, ..)| cost);
        proposals.into_iter().map(|(_, written, is_rerouted)| (written, is_rerouted)).collect()
    }

    /// `None` if two splices overlap.
    fn spliced(&self, mut edit: Vec<&Splice>) -> Option<(usize, Written, bool)> {
        edit.sort_by_key(|splice| (splice.span.start, splice.span.end));
        let (mut text, mut copied) = (String::new(), 0);
        for splice in &edit {
            text.extend([self.text.get(copied..splice.span.start)?, &splice.text]);
            copied = splice.span.end;
        }
        text.push_str(self.text.get(copied..)?);
        let has = |kind| edit.iter().any(|splice| splice.kind == kind);
        let using = if has(Kind::Rewrite) { Strategy::XPath } else { self.selector.using };
        let cost = edit.iter().map(|splice| splice.kind as usize).sum();
        (cost > 0).then(|| {
            (cost, Written::Query { using, text }, has(Kind::Rewrite) || has(Kind::Anchor))
        })
    }

    fn part(&self, span: &Span) -> &str {
        self.text.get(span.clone()).unwrap_or_default()
    }

    /// The element at which `steps` ended on the way to the old match, and its partner.
    fn passed_at(&self, steps: &[Step]) -> Option<(Element<'a>, Element<'a>)> {
        let (query, tree) = (&self.selector.query, self.old.tree);
        let path = query.spine()?;
        if steps.len() == path.steps.len() {
            return Some((tree.get(self.from), self.target));
        }
        let reached = self.old.run(&Expr::path(path.origin.clone(), steps.to_vec()), query.habits);
        let found = reached.certain().iter().copied();
        let above = found.filter(|&id| tree.get(id).subtree().contains(&self.from.0)).max();
        self.with_partner(above.or(reached.certain().first().copied())?)
    }

    fn with_partner(&self, old: ElementId) -> Option<(Element<'a>, Element<'a>)> {
        let was = Some(self.old.tree.get(old)).filter(|element| !element.is_imagined())?;
        Some((was, self.target.tree().get(self.pairing.of(old).to?)))
    }

    fn renew_value(
        &self,
        test: &PropertyTest,
        steps: &[Step],
        trail: &[Option<(Element<'a>, Element<'a>)>],
    ) -> Option<Splice> {
        let (property, value) = (test.property(), test.literal.text());
        test.literal.identifier().filter(|_| test.is_equality())?;
        let of_step = steps.iter().position(|step| step.span.contains(&test.span.start));
        let own = of_step.and_then(|index| trail[index]).into_iter();
        let bearer = self
            .old
            .tree
            .with_value(property, &value)
            .first()
            .and_then(|&id| self.with_partner(id));
        let (_, now) = (own.chain([(self.old.tree.get(self.from), self.target)]).chain(bearer))
            .find(|(was, _)| was.text(property).known().as_ref() == Some(&value))
            .filter(|(_, now)| now.text(property).known().as_ref() != Some(&value))?;
        let renewed = lasting(now, property, self.gate)?;
        let text = match self.part(&(0..test.span.start)).chars().next_back() {
            Some(quote @ ('"' | '\'')) => self.selector.printer().between(quote, &renewed)?,
            _ => unquoted(&renewed)?,
        };
        Some(Splice { kind: Kind::Renew, span: test.span.clone(), text })
    }

    fn renew_type(&self, step: &Step, now: Element) -> Option<Splice> {
        let NodeTest::Type(was) = step.test else { return None };
        let kind = ControlType::from_name(now.control_type().name()).filter(|&kind| kind != was)?;
        let places =
            self.part(&step.span).match_indices(was.name()).map(|(at, _)| step.span.start + at);
        let is_in_a_test =
            |at: &usize| step.conditions.iter().any(|c| c.span != step.span && c.span.contains(at));
        let start = places.into_iter().find(|at| !is_in_a_test(at))?;
        Some(Splice {
            kind: Kind::Renew,
            span: start..start + was.name().len(),
            text: kind.name().into(),
        })
    }

    /// For a child that has been wrapped in a new container.
    fn deepen(&self, step: &Step, above: Option<Element>, now: Element) -> Option<Splice> {
        let parent = now.tree().view(self.selector.query.habits.view).parent(now.id());
        let is_deeper = above.is_none_or(|above| parent != Some(above.id()));
        let is_plain =
            step.axis == Axis::Child && !step.conditions.iter().any(Condition::is_positional);
        let forms = [
            ("/", "//"),
            ("FindFirstChild", "FindFirstDescendant"),
            ("FindAllChildren", "FindAllDescendants"),
        ];
        let written = self.part(&step.span).trim_start_matches('.');
        let (near, far) = forms.into_iter().find(|(near, _)| written.starts_with(near))?;
        let start = step.span.end - written.len();
        (is_deeper && is_plain).then(|| Splice {
            kind: Kind::Loosen,
            span: start..start + near.len(),
            text: far.into(),
        })
    }

    /// For each test that no longer holds, and for those of the last step, which may find too much.
    fn retest(&self, step: &Step, now: Element, is_last: bool) -> Vec<Splice> {
        let (query, printer) = (&self.selector.query, self.selector.printer());
        let is_stale =
            |condition: &Condition| condition.is_positional() || !passes(now, condition, query);
        let keeps = |property| step.conditions.iter().any(|c| c.tests(property) && !is_stale(c));
        let id =
            lasting(now, Property::AutomationId, self.gate).filter(|_| self.is_single || !is_last);
        let by_id = id.and_then(|id| printer.test(Property::AutomationId, &id));
        let has_id =
            step.conditions.iter().any(|condition| condition.tests(Property::AutomationId));
        let mut splices = Vec::new();
        for condition in
            step.conditions.iter().filter(|c| c.span != step.span && !is_about_state(c))
        {
            if is_stale(condition)
                && (by_id.is_some() && has_id
                    || keeps(Property::AutomationId)
                    || keeps(Property::Name))
            {
                let span = self.with_separator(&condition.span);
                splices.extend(span.map(|span| Splice {
                    kind: Kind::Loosen,
                    span,
                    text: String::new(),
                }));
            }
            if (is_stale(condition) || is_last)
                && (!has_id || condition.tests(Property::AutomationId))
            {
                let span = condition.span.clone();
                splices.extend(by_id.clone().map(|text| Splice {
                    kind: Kind::Identify,
                    span,
                    text,
                }));
            }
        }
        splices
    }

    /// What must go with a condition for the rest to parse.
    fn with_separator(&self, span: &Span) -> Option<Span> {
        let (before, after) =
            (self.text.get(..span.start)?.trim_end(), self.text.get(span.end..)?.trim_start());
        let start = |mark| before.strip_suffix(mark).map(|rest: &str| rest.trim_end().len());
        let end = |mark| {
            after.strip_prefix(mark).map(|rest: &str| self.text.len() - rest.trim_start().len())
        };
        let enclosed = |(open, close)| Some(start(open)?..end(close)?);
        let joined = |mark| {
            start(mark).map(|start| start..span.end).or(end(mark).map(|end| span.start..end))
        };
        [("[", "]"), (".And(cf.", ")")]
            .into_iter()
            .find_map(enclosed)
            .or(["and", ","].into_iter().find_map(joined))
    }

    fn anchors(&self, last: &Step) -> Vec<Splice> {
        let printer = self.selector.printer();
        let is_free = matches!(last.axis, Axis::Descendant | Axis::ChildAtAnyDepth)
            && self.selector.using == Strategy::XPath
            && !last.conditions.iter().any(Condition::is_positional);
        let anchor = |ancestor: Element| {
            let text = printer.hop(&Hop {
                reach: Reach::Descendant,
                control_type: ControlType::from_name(ancestor.control_type().name()),
                tests: vec![(
                    Property::AutomationId,
                    lasting(ancestor, Property::AutomationId, self.gate)?,
                )],
                is_offscreen: ancestor.flag(Flag::IsOffscreen) == Some(true),
            })?;
            let at = self.after_dot(last.span.start);
            let text = if printer.notation == Notation::XPath { text } else { text + "." };
            Some(Splice { kind: Kind::Anchor, span: at..at, text })
        };
        self.target
            .ancestors()
            .take_while(|_| is_free)
            .filter_map(anchor)
            .take(MOST_ANCHORS)
            .collect()
    }

    fn after_dot(&self, start: usize) -> usize {
        start + usize::from(self.part(&(start..self.text.len())).starts_with('.'))
    }

    fn may_be_rewritten(&self) -> bool {
        let (mut is_about_more, is_offscreen) =
            (false, self.target.flag(Flag::IsOffscreen) == Some(true));
        self.selector.query.each_step(|step| {
            let misses_it =
                |c: &Condition| is_offscreen && matches!(c.test(), Some(Test::PresumedVisible));
            is_about_more |= step.conditions.iter().any(|c| is_about_state(c) || misses_it(c));
        });
        self.is_single && !is_about_more && !has_variable(self.text)
    }

    /// A chain keeps its receiver, and its first step if that picks a window on the desktop.
    fn rewrite(
        &self,
        steps: &[Step],
        trail: &[Option<(Element, Element)>],
        searches: &[Search],
    ) -> Option<Splice> {
        let printer = Some(self.selector.printer()).filter(|_| self.may_be_rewritten())?;
        let locate = |searches, printer: Printer| {
            Some(Finder::new(searches, printer, self.gate).locate(0, self.target.id()).ok()?.query)
        };
        if printer.notation == Notation::XPath {
            let text = locate(searches.to_vec(), printer)?;
            return Some(Splice { kind: Kind::Rewrite, span: 0..self.text.len(), text });
        }
        let (first, text) = match self.selector.query.spine()?.origin {
            Origin::Desktop => {
                let window = Selection::of(vec![(*trail.first()?)?.1.id()]);
                (
                    steps.get(1)?,
                    locate(vec![Search { scope: Some(&window), ..*searches.first()? }], printer)?,
                )
            }
            _ => (steps.first()?, locate(searches.to_vec(), printer)?),
        };
        Some(Splice {
            kind: Kind::Rewrite,
            span: self.after_dot(first.span.start)..steps.last()?.span.end,
            text,
        })
    }

    /// Another of WebDriver's strategies is a smaller change than XPath.
    fn by_accessibility_id(&self) -> Option<(usize, Written, bool)> {
        let text = unquoted(&lasting(self.target, Property::AutomationId, self.gate)?)?;
        let written = Written::Query { using: Strategy::AccessibilityId, text };
        (self.selector.using != Strategy::XPath && self.may_be_rewritten()).then_some((
            Kind::Identify as usize,
            written,
            false,
        ))
    }
}

/// Whether `element` certainly passes one condition of `query`, taken alone.
pub(super) fn passes(element: Element, condition: &Condition, query: &Query) -> bool {
    let step =
        Step::new(Axis::Itself, NodeTest::Principal, 0..0).with_conditions(vec![condition.clone()]);
    let start = Selection::of(vec![element.id()]);
    let search = Search { scope: Some(&start), ..Search::from_root(element.tree()) };
    !search
        .run(&Expr::path(Origin::Context, vec![step]), query.habits.unframed())
        .certain()
        .is_empty()
}

/// "The selected tab" or "the last row" means whichever is so now, and an id would change that.
fn is_about_state(condition: &Condition) -> bool {
    let mut found = match &condition.filter {
        Filter::Window(window) => matches!(window.first, Bound::FromEnd(_)),
        filter => matches!(filter, Filter::Positional(_)),
    };
    condition.expr().into_iter().for_each(|expr| {
        expr.walk(&mut |inner| {
            found |= match inner {
                Expr::Test(Test::Property(test)) => {
                    matches!(test.property(), Property::Value | Property::ItemStatus)
                }
                Expr::Test(test) => matches!(test, Test::Flag(..) | Test::Live(_)),
                Expr::Path(path) => {
                    path.steps.iter().any(|step| matches!(step.test, NodeTest::PatternAttribute(_)))
                }
                _ => false,
            };
        });
    });
    found
}

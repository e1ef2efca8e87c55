//! Puts an explanation into words.

use super::check::Reporter;
use super::{near_miss, undecidable};
use crate::check::Outcome;
use crate::check::explain::{Cause, Distinction, Explanation, Hint, Shortfall};
use crate::mend::suggest::Finder;
use crate::report::{Candidate, Culprit, Diagnosis, Status, StepCount};
use crate::selector::catalog::{Expect, Selector};
use crate::selector::query::Span;

const MOST_CANDIDATES: usize = 10;

impl Reporter<'_> {
    pub(super) fn diagnosis(
        &self,
        index: usize,
        status: Status,
        explanation: Explanation,
    ) -> Diagnosis {
        let selectors = &self.judge.check.catalog.selectors;
        let screen = explanation.screen.unwrap_or_default();
        let outcome = self.judge.check.outcome(screen, index);
        let mut diagnosis = match explanation.cause {
            Cause::NoScreen => {
                let help = "pass the missing dump, or correct `screens`; a pattern matches a file's name without its extension";
                Diagnosis {
                    help: vec![help.into()],
                    ..Diagnosis::new("missing-screen", "a screen that it must hold on has no dump")
                }
            }
            Cause::Scope(scope) => {
                let its_status = self.judge.check.outcome(screen, scope).status;
                let summary = format!(
                    "it searches within `{}`, which is {}",
                    selectors[scope].id,
                    its_status.name()
                );
                let help = its_status
                    .holds()
                    .then(|| "make this selector optional too, or name its `screens`".into());
                Diagnosis { help: help.into_iter().collect(), ..Diagnosis::new("scope", summary) }
            }
            Cause::TooFew(shortfall) => self.too_few(&selectors[index], outcome, shortfall),
            Cause::TooMany(distinctions) => self.too_many(index, screen, &distinctions),
            Cause::Undecidable(reasons) => undecidable::diagnosis(&reasons),
        };
        diagnosis.status = status;
        diagnosis.dump = explanation.screen.and_then(|screen| self.dump_name(screen));
        diagnosis
    }

    fn culprit(&self, selector: &Selector, span: &Span) -> Culprit {
        let print = |span| selector.query.wording.print_part(span, self.gate);
        Culprit { condition: print(span.clone()), offset: print(0..span.start).chars().count() }
    }

    fn too_few(&self, selector: &Selector, outcome: &Outcome, shortfall: Shortfall) -> Diagnosis {
        let near_misses: Vec<_> =
            shortfall.near_misses.iter().map(|near| near_miss::describe(self, near)).collect();
        let found = outcome.selection.certain().len();
        let mut diagnosis = match (shortfall.hint, near_misses.first(), selector.expect) {
            (Some(hint), ..) => hinted(hint),
            (_, _, Expect::Exactly(wanted)) if shortfall.culprit.is_none() && wanted > 1 => {
                Diagnosis::new(
                    "too-few",
                    format!("it finds {found} of the {wanted} elements expected"),
                )
            }
            (_, _, _) if shortfall.culprit.is_none() => {
                Diagnosis::new("no-element", "it finds no element: the driver returns nothing else")
            }
            (_, Some(near), _) if shortfall.near_misses[0].miss.explains() => Diagnosis::new(
                &near.cause,
                format!("nothing matches; {} {}", near.element.path, near.difference),
            ),
            _ if !selector.query.quirks.is_empty() => Diagnosis::new(
                "driver-quirk",
                "nothing matches, and the driver does not read the query as it seems: see the warning",
            ),
            _ => Diagnosis::new(
                "removed",
                "nothing matches: the element is gone, or on a screen that was not captured",
            ),
        };
        let count = |(span, survivors): &(Span, usize)| StepCount {
            step: selector.query.wording.print_part(span.clone(), self.gate),
            survivors: *survivors,
        };
        diagnosis.steps = shortfall.steps.iter().map(count).collect();
        diagnosis.culprit = shortfall.culprit.map(|span| self.culprit(selector, &span));
        diagnosis.near_misses = near_misses;
        diagnosis
    }

    fn too_many(&self, index: usize, screen: usize, distinctions: &[Distinction]) -> Diagnosis {
        let selector = &self.judge.check.catalog.selectors[index];
        let selection = &self.judge.check.outcome(screen, index).selection;
        let (rivals, fork) =
            (selection.rivals(), selection.fork.as_ref().filter(|fork| fork.is_fatal));
        let tried = &self.judge.check.verdicts[index].tried;
        let screens = std::iter::once(screen).chain(tried.iter().copied().filter(|&s| s != screen));
        let searches = screens.map(|screen| self.judge.check.search(screen, index)).collect();
        let mut finder = Finder::new(searches, selector.printer(), self.gate);
        let is_unexpected = selector.expect == Expect::Exactly(0) && fork.is_none();
        let candidate = |&id| Candidate {
            element: self.view(screen, id),
            selector: (!is_unexpected).then(|| Some(finder.locate(0, id).ok()?.query)).flatten(),
        };
        let candidates: Vec<Candidate> =
            rivals.iter().take(MOST_CANDIDATES).map(candidate).collect();
        let first = candidates.first().map_or("", |first| &first.element.path);
        let count = rivals.len();
        let summary = match selector.expect {
            _ if fork.is_some() => {
                format!("a step before the last finds {count} elements, and the driver fails there")
            }
            Expect::Exactly(0) => format!("it finds {count} where none is expected"),
            Expect::Exactly(wanted @ 2..) => {
                format!("it finds {count} elements where {wanted} are expected")
            }
            _ if selector.query.habits.takes_first => {
                format!("it finds {count} elements, and the driver silently takes {first}")
            }
            _ => format!("it finds {count} elements where one is expected"),
        };
        Diagnosis {
            culprit: fork.map(|fork| self.culprit(selector, &fork.step)),
            help: if is_unexpected { Vec::new() } else { vec![told_apart_by(distinctions)] },
            candidates,
            ..Diagnosis::new(if is_unexpected { "present" } else { "duplicate" }, summary)
        }
    }
}

fn hinted(hint: Hint) -> Diagnosis {
    let (cause, summary, help): (_, String, &[&str]) = match hint {
        Hint::StartsAtDesktop => (
            "starts-at-desktop",
            "the query starts at the desktop, and the dump is of one window".into(),
            &[
                "if the test's session is attached to the desktop, set `start = \"desktop\"`",
                "if it is attached to the app, drop the query's first step",
            ],
        ),
        Hint::CountsPerParent => (
            "position",
            "a position after `//` counts within each parent, and no parent has so many".into(),
            &["to count through all matches, write `(//X)[n]`"],
        ),
        Hint::TooFewToPick(count) => {
            ("position", format!("the position lies outside the {count} found to pick from"), &[])
        }
        Hint::NoNameIsClose => {
            ("no-close-name", "no control has a name close enough for `best_match`".into(), &[])
        }
    };
    Diagnosis {
        help: help.iter().map(|&line| line.into()).collect(),
        ..Diagnosis::new(cause, summary)
    }
}

fn told_apart_by(distinctions: &[Distinction]) -> String {
    let word = |distinction: &Distinction| match distinction {
        Distinction::Id => "their id",
        Distinction::Class => "their class",
        Distinction::ControlType => "their control type",
        Distinction::Ancestor => "an ancestor's id",
        Distinction::Visibility => "visibility",
        Distinction::Enabled => "being enabled",
        Distinction::Text => "their text",
    };
    match distinctions {
        [] => "nothing in the dump tells them apart but their position".into(),
        [Distinction::Text] => "only their text tells them apart".into(),
        _ => format!(
            "they differ in {}",
            distinctions.iter().map(word).collect::<Vec<_>>().join(", ")
        ),
    }
}

//! Puts an explanation into words.

use super::check::Reporter;
use super::{near_miss, undecidable};
use crate::check::Outcome;
use crate::check::baseline::Unseen;
use crate::check::explain::{Cause, Distinction, Explanation, Hint, Shortfall};
use crate::mend::suggest::Finder;
use crate::report::{Candidate, Culprit, Diagnosis, NearMiss, Status, StepCount};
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
            Cause::NoScreen => Diagnosis::new("missing-screen", "a screen that it must hold on has no dump")
                .with_help("pass the missing dump, or correct `screens`; a pattern matches a file's name without its extension"),
            Cause::Scope(scope) => in_scope(&selectors[scope].id, self.judge.check.outcome(screen, scope).status),
            Cause::TooFew(shortfall) => self.too_few(index, outcome, shortfall),
            Cause::TooMany(distinctions) => self.too_many(index, screen, &distinctions),
            Cause::Undecidable(reasons) => undecidable::diagnosis(&reasons),
        };
        diagnosis.status = status;
        diagnosis.dump = explanation.screen.and_then(|screen| self.dump_name(screen));
        diagnosis
    }

    fn culprit(&self, selector: &Selector, span: &Span) -> Culprit {
        let wording = &selector.query.wording;
        let offset = wording.print_part(0..span.start, self.gate).chars().count();
        let condition = wording.print_part(span.clone(), self.gate);
        Culprit { condition, offset, is_difference: false }
    }

    fn too_few(&self, index: usize, outcome: &Outcome, shortfall: Shortfall) -> Diagnosis {
        let selector = &self.judge.check.catalog.selectors[index];
        let near_misses: Vec<_> =
            shortfall.near_misses.iter().map(|near| near_miss::describe(self, near)).collect();
        let is_explained = shortfall.near_misses.first().is_some_and(|near| near.miss.explains());
        let mut diagnosis = if selector.query.throws() {
            Diagnosis::new(
                "driver-quirk",
                "the driver raises an error on this query: see the warning",
            )
        } else if let Some(hint) = shortfall.hint {
            hinted(hint)
        } else if shortfall.culprit.is_none() {
            no_step_fails(selector.expect, outcome.selection.certain().len())
        } else if is_explained {
            let NearMiss { cause, difference, element } = &near_misses[0];
            let summary = format!("nothing matches; {} {difference}", element.path);
            let help = Vec::from_iter(near_miss::remedy(shortfall.near_misses[0].miss, selector));
            Diagnosis { summary_has_first_near_miss: true, help, ..Diagnosis::new(cause, summary) }
        } else if !selector.query.quirks.is_empty() {
            let summary = "nothing matches, and the driver does not read the query as it seems: see the warning";
            Diagnosis::new("driver-quirk", summary)
        } else if self.judge.past(index).is_some_and(|past| past.blamed_screen().is_some()) {
            Diagnosis::new("removed", "nothing matches: the element that it found here is gone")
                .with_help("if it has only changed, `repair --to DUMPS` may find it again")
        } else {
            let summary =
                "nothing matches: the element is gone, or on a screen that was not captured";
            Diagnosis::new("removed", summary)
        };
        for (span, survivors) in shortfall.steps {
            let step = selector.query.wording.print_part(span, self.gate);
            diagnosis.steps.push(StepCount { step, survivors });
        }
        diagnosis.culprit = match shortfall.difference {
            Some(span) => Some(Culprit { is_difference: true, ..self.culprit(selector, &span) }),
            None => shortfall.culprit.map(|span| self.culprit(selector, &span)),
        };
        diagnosis.near_misses = near_misses;
        diagnosis
    }

    fn too_many(&self, index: usize, screen: usize, distinctions: &[Distinction]) -> Diagnosis {
        let check = self.judge.check;
        let selector = &check.catalog.selectors[index];
        let selection = &check.outcome(screen, index).selection;
        let found = selection.ambiguous_candidates();
        let fork = selection.fork.as_ref().filter(|fork| fork.is_fatal);
        let is_unexpected = selector.expect == Expect::Exactly(0) && fork.is_none();

        // A selector for one match alone must also be unique on the other screens.
        let mut searches = vec![check.search(screen, index)];
        for &other in check.verdicts[index].tried.iter().filter(|&&other| other != screen) {
            searches.push(check.search(other, index));
        }
        let mut finder = Finder::new(searches, selector.printer(), self.gate);
        let mut candidates = Vec::new();
        for &id in found.iter().take(MOST_CANDIDATES) {
            let located = if is_unexpected { None } else { finder.locate(0, id).ok() };
            let selector = located.map(|located| located.query);
            candidates.push(Candidate { element: self.view(screen, id), selector });
        }
        let first = candidates.first().map_or("", |first| &first.element.path);
        let count = found.len();
        // An element that may match could come before them, and a fallback chooses by other rules.
        let takes_first = selector.query.rules.takes_first
            && selection.possible_count() == 0
            && selection.fallback_use.is_none();
        let summary = match selector.expect {
            _ if fork.is_some() => {
                format!("a step before the last finds {count} elements, and the driver fails there")
            }
            Expect::Exactly(0) => format!("it finds {count} where none is expected"),
            Expect::Exactly(wanted @ 2..) => {
                format!("it finds {count} elements where {wanted} are expected")
            }
            _ if takes_first => {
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

pub(super) fn no_longer_seen(reason: &Unseen, status: Status) -> Diagnosis {
    let summary = match reason {
        Unseen::Screen(name) => format!("no dump shows the screen `{name}`, where it held"),
        Unseen::EmptyList(name) => format!("it held on a row of `{name}`, whose list is empty now"),
        Unseen::Elsewhere => "it held with data that no screen here shows".into(),
    };
    let help = "if the run is meant to show only some screens, pass --partial; if this is gone \
                for good, run `accept`";
    Diagnosis { status, ..Diagnosis::new("missing-screen", summary).with_help(help) }
}

fn in_scope(id: &str, status: Status) -> Diagnosis {
    let diagnosis =
        Diagnosis::new("scope", format!("it searches within `{id}`, which is {status}"));
    if !status.holds() {
        return diagnosis;
    }
    diagnosis.with_help("make this selector optional too, or name its `screens`")
}

fn no_step_fails(expect: Expect, found: usize) -> Diagnosis {
    match expect {
        Expect::Exactly(wanted @ 2..) => {
            Diagnosis::new("too-few", format!("it finds {found} of the {wanted} elements expected"))
        }
        _ => Diagnosis::new("no-element", "it finds no element: the driver returns nothing else"),
    }
}

fn hinted(hint: Hint) -> Diagnosis {
    match hint {
        Hint::StartsAtDesktop => {
            let summary = "the query starts at the desktop, and the dump is of one window";
            Diagnosis::new("starts-at-desktop", summary)
                .with_help(
                    "if the test's session is attached to the desktop, set `start = \"desktop\"`",
                )
                .with_help("if it is attached to the app, drop the query's first step")
        }
        Hint::CountsPerParent => {
            let summary =
                "a position after `//` counts within each parent, and no parent has so many";
            Diagnosis::new("position", summary)
                .with_help("to count through all matches, write `(//X)[n]`")
        }
        Hint::TooFewToPick(count) => {
            let summary = format!("the position lies outside the {count} found to pick from");
            Diagnosis::new("position", summary)
        }
        Hint::UnknownType => {
            Diagnosis::new("unknown-type", "UI Automation has no control type of that name")
                .with_help("write it as `tree` prints it, such as `Edit` or `ListItem`")
        }
        Hint::NoNameIsClose => {
            Diagnosis::new("no-close-name", "no control has a name close enough for `best_match`")
        }
    }
}

fn told_apart_by(distinctions: &[Distinction]) -> String {
    let words: Vec<&str> = distinctions.iter().map(distinction_in_words).collect();
    match distinctions {
        [] => "nothing in the dump tells them apart but their position".into(),
        [Distinction::Text] => "only their text tells them apart".into(),
        _ => format!("they differ in {}", words.join(", ")),
    }
}

fn distinction_in_words(distinction: &Distinction) -> &'static str {
    match distinction {
        Distinction::Id => "their id",
        Distinction::Class => "their class",
        Distinction::ControlType => "their control type",
        Distinction::Ancestor => "an ancestor's id",
        Distinction::Depth => "their depth",
        Distinction::Visibility => "visibility",
        Distinction::Enabled => "being enabled",
        Distinction::Text => "their text",
        Distinction::Other(property) => property.name(),
    }
}

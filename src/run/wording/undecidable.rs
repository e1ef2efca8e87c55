//! For each reason why a dump cannot tell: what it lacks, and how to get it.

use crate::report::Diagnosis;
use crate::selector::eval::Reason;
use crate::selector::query::Live;

const RECAPTURE: &str =
    "capture the screen in a format that records it; docs/formats.md lists what each does";

/// The first reason gives the cause, and each adds what is missing and what to do.
pub(super) fn diagnosis(reasons: &[Reason]) -> Diagnosis {
    let mut diagnosis = describe(reasons.first().copied().unwrap_or(Reason::CutOff));
    for &reason in reasons.iter().skip(1) {
        let Diagnosis { summary, mut help, .. } = describe(reason);
        diagnosis.summary += &format!("; {summary}");
        help.retain(|line| !diagnosis.help.contains(line));
        diagnosis.help.extend(help);
    }
    diagnosis
}

fn unrecorded(what: &str) -> Diagnosis {
    Diagnosis::new("unrecorded", format!("the dump does not record {what}")).with_help(RECAPTURE)
}

fn describe(reason: Reason) -> Diagnosis {
    let (cause, lack, help) = match reason {
        Reason::Unrecorded(property) => return unrecorded(property.name()),
        Reason::UnrecordedFlag(flag) => return unrecorded(flag.name()),
        Reason::UnrecordedType => return unrecorded("the control type of some elements"),
        Reason::UnrecordedBounds => return unrecorded("bounds as this driver counts them"),
        Reason::UnrecordedPatterns => return unrecorded("pattern state, such as IsSelected"),
        Reason::Redacted(property) => (
            "redacted",
            &*format!("{} was redacted, and no answer to this test is stored", property.name()),
            "accept or redact the original capture again, with this catalog, which stores the answer to this \
             test, and keep the list of text tests beside the catalog",
        ),
        Reason::FuzzyOnRedacted => (
            "redacted",
            "`best_match` needs every candidate's text, which was redacted, and its choice is not stored",
            "redact the original capture again with --catalog, which stores that choice, or find \
             the element by `auto_id` or `title`",
        ),
        Reason::Shortened => (
            "shortened",
            "the console cut a long Name short",
            "use the log file, which holds whole Names, and not console output",
        ),
        Reason::Undecoded => (
            "unknown-encoding",
            "the dump's code page is not known",
            "name it with --encoding, such as gbk or windows-1252",
        ),
        Reason::TitleIsContent => (
            "unrecorded",
            "pywinauto's dump holds the content of an Edit or a Document in place of its Name",
            RECAPTURE,
        ),
        Reason::CutOff => (
            "cut-off",
            "the capture is incomplete, and its missing part could hold a match",
            "capture the whole screen again, to a file and with no depth limit",
        ),
        Reason::ControlViewOnly => (
            "control-view-only",
            "the driver searches the raw view, and the dump holds only the control view",
            "capture the screen with this driver's own helper; docs/capturing.md has them",
        ),
        Reason::Flat => (
            "flat-list",
            "the dump lists its elements, and not which holds which",
            "capture the screen as a tree, or with each element's depth or parent",
        ),
        Reason::EmptyRectangle => (
            "unrecorded",
            "an element has an empty rectangle, so it is probably off screen, where the driver \
             skips it, and the dump does not record IsOffscreen",
            RECAPTURE,
        ),
        Reason::Desktop => (
            "desktop",
            "it can reach the desktop, which the dump does not hold",
            "capture from the desktop",
        ),
        Reason::DepthNeedsHandle => (
            "driver-quirk",
            "pywinauto keeps to `depth` only from a start that has a window handle",
            "use `children(...)`, or start from the window",
        ),
        Reason::DriverQuirk => (
            "driver-quirk",
            "the driver may find other elements here than XPath says",
            "rewrite the part that the driver-quirk warning names",
        ),
        Reason::UnknownStart => (
            "unknown-scope",
            "it finds nothing from the top, and could from where the test code starts it",
            "set `within` to the selector of that element",
        ),
        Reason::TooCostly => (
            "too-costly",
            "the query is over the limit of work for one search",
            "start it from an element with an id, or simplify its predicates and patterns",
        ),
        Reason::Live(live) => {
            let lack = match live {
                Live::Process => {
                    "it tests a handle, a process id or a runtime id, which only a running app has"
                }
                Live::Focus => "it tests which window is active",
                Live::Callback => "it calls a function of the test code",
                Live::OtherCall => "it goes on through a call whose result no dump shows",
                Live::XPathInChain => "it has an XPath as one link of a chain",
                Live::Slug => "it is a slug, which names an element only in one run",
                Live::ComputedArgument => "an argument is computed when the test runs",
                Live::UnsavedProperty => "it tests a property that no dump records",
                Live::DriverBehaviour => "it is not known what the driver does here",
            };
            let help = match live {
                Live::ComputedArgument => {
                    "write it as \"${name}\", and give it a value under [variables] or with --var"
                }
                Live::XPathInChain => {
                    "write the XPath alone as the query, and use `within` for its start"
                }
                _ => "find the element by its id, class or Name, or waive the selector",
            };
            ("needs-live-app", lack, help)
        }
    };
    Diagnosis::new(cause, lack).with_help(help)
}

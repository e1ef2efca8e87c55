//! How a near miss differs, worded to follow its path: "root/0/3 has another control type".

use super::check::Reporter;
use crate::check::explain::{self, Miss};
use crate::dump::tree::{Flag, Property};
use crate::report::{ElementView, NearMiss, screen_name};
use crate::selector::catalog::Selector;
use crate::selector::query::Test;
use crate::strings::near_match::Difference;

pub(super) fn describe(reporter: &Reporter, near: &explain::NearMiss) -> NearMiss {
    let element = reporter.view(near.screen, near.element);
    let screen = reporter.judge.check.screens[near.screen];
    let renamed = format!("looks renamed: its id is `{}`", element.automation_id);
    let (cause, difference) = match near.miss {
        Miss::OtherScreen => {
            ("other-screen", format!("matches on another screen, `{}`", screen_name(screen.dump)))
        }
        Miss::OutsideView => (
            "outside-control-view",
            "is outside the control view, which this driver searches".into(),
        ),
        Miss::Flag(Flag::IsOffscreen)
            if screen.tree.get(near.element).flag(Flag::IsOffscreen) == Some(true) =>
        {
            ("offscreen", "is off screen".into())
        }
        Miss::Flag(flag) => ("other-state", format!("differs only in {}", flag.name())),
        Miss::Spelling(property, difference) => spelling(&element, property, difference),
        Miss::Unescaped(property) => (
            "unescaped",
            format!(
                "has a {} that is spelt as the pattern is, special characters and all",
                property.name()
            ),
        ),
        Miss::Wildcard(property) => (
            "wildcard",
            format!("has a {} that would match if `*` were a wildcard", property.name()),
        ),
        Miss::TitleIsContent => {
            ("title-is-content", "has that Name, and `title` is compared with its content".into())
        }
        Miss::LongerName => {
            ("longer-name", "has a Name that only starts with the one sought".into())
        }
        Miss::LaterInName => ("longer-name", "has a Name that only contains the one sought".into()),
        Miss::Alias(property) => (
            "alias",
            format!("has that name as a best-match alias, and not as its {}", property.name()),
        ),
        Miss::IsStart => {
            ("start-element", "is where the search starts, which the driver never finds".into())
        }
        Miss::OwnedWindow => {
            ("depth", "is a window inside its owner, and only top-level ones are searched".into())
        }
        Miss::Namesake => (
            "namesake",
            format!("has that Name, and seems to be another control, a {}", element.control_type),
        ),
        Miss::OtherType => {
            ("retyped", format!("has another control type, {}", element.control_type))
        }
        Miss::TooDeep => ("depth", "lies outside the depth that is searched".into()),
        Miss::Wrapped { wrapper } => {
            let wrapper = place(reporter.view(near.screen, wrapper));
            ("wrapped", format!("is inside an extra wrapper, {wrapper}"))
        }
        Miss::MovedDown { parent } => {
            let parent = place(reporter.view(near.screen, parent));
            ("moved", format!("is one level deeper, in {parent}: moved there, or given a wrapper"))
        }
        Miss::IdAsName => {
            ("id-as-name", "has that value as its AutomationId, and not as its Name".into())
        }
        Miss::Renamed(_) | Miss::PerhapsRenamed(_) | Miss::RenamedAncestor => ("renamed", renamed),
        Miss::Differs(Property::AutomationId) if element.automation_id.as_str().is_empty() => {
            ("renamed", "passes the other tests, and has no id".into())
        }
        Miss::Differs(Property::AutomationId) => ("renamed", renamed),
        Miss::Differs(property) => {
            ("changed-property", format!("differs only in {}", property.name()))
        }
        Miss::Moved => ("moved", "looks moved: it passes that step's tests elsewhere".into()),
        Miss::OtherRoute => {
            ("moved", "looks moved: it passes the last step's tests elsewhere".into())
        }
        Miss::OtherPosition => ("position", "is at another position".into()),
        Miss::Twin => ("twin", "passes that step's tests, and seems to belong elsewhere".into()),
        Miss::AtEvidence => ("at-evidence", "now stands at the evidence path".into()),
    };
    NearMiss { cause: cause.into(), difference, element }
}

/// What to write, where the query is at fault and the app may well be as it always was.
pub(super) fn remedy(miss: Miss, selector: &Selector) -> Option<String> {
    let advice = selector.printer().advice();
    Some(match miss {
        Miss::Unescaped(_) => "escape the pattern with `re.escape(...)`, or compare exactly".into(),
        Miss::Wildcard(Property::Name) => {
            format!("`*` is no wildcard here; to match a part, write {}", advice.part_of_name)
        }
        Miss::Wildcard(_) => {
            "`*` is no wildcard here; test the start or a part of the value".into()
        }
        Miss::TitleIsContent => "find it by `auto_id`, or by its type and `found_index`".into(),
        Miss::Flag(Flag::IsOffscreen) if skips_hidden(selector) => {
            "bring it on screen first, or pass `visible_only=False`".into()
        }
        Miss::LongerName | Miss::LaterInName => {
            format!("to match a part of a Name, write {}", advice.part_of_name)
        }
        Miss::Alias(_) => {
            "write it as `best_match=`, or as an attribute such as `dlg.OKButton`".into()
        }
        Miss::IsStart => "leave that step out, or if the test searches from the desktop, set \
                          `start = \"desktop\"`"
            .into(),
        Miss::OwnedWindow => {
            "search its owner with `child_window(...)`, or pass `top_level_only=False`".into()
        }
        Miss::TooDeep | Miss::Wrapped { .. } | Miss::MovedDown { .. } => {
            format!("to search all descendants, write {}", advice.any_depth)
        }
        _ => return None,
    })
}

fn skips_hidden(selector: &Selector) -> bool {
    selector.query.tests().any(|test| matches!(test, Test::PresumedVisible))
}

fn place(element: ElementView) -> String {
    format!("the {} at {}", element.control_type, element.path)
}

/// The cause, and its wording.
fn spelling(
    element: &ElementView,
    property: Property,
    difference: Difference,
) -> (&'static str, String) {
    let (cause, what) = match difference {
        Difference::LetterCase => ("letter-case", "letter case".into()),
        Difference::WhiteSpace => ("white-space", "white space".into()),
        Difference::Invisible(c) => {
            ("invisible-character", format!("an invisible character, U+{:04X}", u32::from(c)))
        }
    };
    let name = property.name();
    let value = match property {
        Property::Name => "a Name".into(),
        Property::AutomationId => format!("the {name} `{}`,", element.automation_id),
        Property::OtherControlType => format!("the {name} `{}`,", element.control_type),
        _ => format!("the {name},"),
    };
    (cause, format!("has {value} which differs in {what}"))
}

//! How a near miss differs, worded to follow its path: "root/0/3 has another control type".

use super::check::Reporter;
use crate::check::explain::{self, Miss};
use crate::dump::tree::{Flag, Property};
use crate::report::{ElementView, NearMiss, screen_name};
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

//! The one table of what authors call an element's properties, in any format.

use crate::dump::tree::{Flag, Property};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Field {
    Text(Property),
    Flag(Flag),
    IsVisible,
    ControlType,
    // Keys such as `type`, `id` and `title`, which count only where no more exact key is given.
    LooseType,
    LooseId,
    LooseName,
    /// x, y, width and height.
    Bounds,
    /// Either those, or left, top, right and bottom.
    Rectangle,
    /// One number of a rectangle.
    Edge(Edge),

    // What is left of redacted values.
    HasName,
    NameLength,
    IsNameRedacted,
    AreNamesRedacted,
    HasHandle,
    Passed,
    Undecided,
    Unrecorded,

    // Where the capture stops.
    CutBefore,
    CutAfter,
    ChildCount,
    MaxDepth,
    AddedRoot,

    // Links in a flat list.
    Index,
    ParentIndex,
    Parent,
    Depth,
    Path,

    // Keys that hold more keys.
    Children,
    /// An element's children, or a wrapper's top elements.
    Elements,
    /// More properties of the same element.
    Group,
    Root,

    // Axe.Windows.
    Glimpse,
    Patterns,
    TreeWalkerMode,
    IsAncestorOfSelected,
    EventId,

    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Edge {
    X,
    Y,
    Width,
    Height,
    Right,
    Bottom,
}

/// No alias is this long, so the rest of a name need not be looked at.
const LONGEST_NAME: usize = 64;

impl Field {
    /// Letter case and separators do not count. Numbers are UI Automation's property ids.
    pub(crate) fn named(name: &str) -> Self {
        let word: String = name
            .chars()
            .take(LONGEST_NAME)
            .filter(|c| !matches!(c, '_' | '-' | ' ' | '.' | '@'))
            .map(|c| c.to_ascii_lowercase())
            .collect();
        let word = ["current", "cached", "uia"]
            .iter()
            .find_map(|prefix| word.strip_prefix(prefix).filter(|rest| !rest.is_empty()))
            .unwrap_or(&word);
        property(word).map(Self::Text).or(flag(word).map(Self::Flag)).unwrap_or_else(|| other(word))
    }

    /// Whether its value may be printed.
    pub(crate) fn is_identifier(self) -> bool {
        self == Self::LooseId || matches!(self, Self::Text(property) if property.is_identifier())
    }

    /// Whether it places an item of a flat list.
    pub(crate) fn is_link(self) -> bool {
        matches!(self, Self::Index | Self::ParentIndex | Self::Parent | Self::Depth | Self::Path)
    }

    /// Whether only a UI tree would have it.
    pub(crate) fn is_ui_specific(self) -> bool {
        use Property::{AutomationId, FrameworkId, LocalizedControlType};
        matches!(
            self,
            Self::ControlType | Self::Text(AutomationId | FrameworkId | LocalizedControlType)
        )
    }
}

fn property(word: &str) -> Option<Property> {
    Some(match word {
        "automationid" | "autoid" | "aid" | "accessibilityid" | "30011" => Property::AutomationId,
        "classname" | "class" | "cls" | "windowclass" | "30012" => Property::ClassName,
        "frameworkid" | "framework" | "fw" | "30024" => Property::FrameworkId,
        "name" | "elementname" | "30005" => Property::Name,
        "value" | "valuevalue" | "valuepatternvalue" | "30045" => Property::Value,
        "helptext" | "help" | "30013" => Property::HelpText,
        "fulldescription" | "30159" => Property::FullDescription,
        "itemstatus" | "30026" => Property::ItemStatus,
        "itemtype" | "30021" => Property::ItemType,
        "localizedcontroltype" | "localizedtype" | "30004" => Property::LocalizedControlType,
        "acceleratorkey" | "accelerator" | "30006" => Property::AcceleratorKey,
        "accesskey" | "30007" => Property::AccessKey,
        "orientation" | "30023" => Property::Orientation,
        "runtimeid" | "30000" => Property::RuntimeId,
        "processid" | "pid" | "30002" => Property::ProcessId,
        "handle" | "hwnd" | "nativewindowhandle" | "nativehandle" | "windowhandle" | "30020" => {
            Property::Handle
        }
        _ => return None,
    })
}

fn flag(word: &str) -> Option<Flag> {
    Some(match word {
        "isenabled" | "enabled" | "30010" => Flag::IsEnabled,
        "iscontrolelement" | "iscontrol" | "controlelement" | "30016" => Flag::IsControlElement,
        "iscontentelement" | "iscontent" | "contentelement" | "30017" => Flag::IsContentElement,
        "isoffscreen" | "offscreen" | "30022" => Flag::IsOffscreen,
        "ispassword" | "password" | "30019" => Flag::IsPassword,
        "iskeyboardfocusable" | "keyboardfocusable" | "isfocusable" | "focusable" | "30009" => {
            Flag::IsKeyboardFocusable
        }
        "isrequiredforform" | "30025" => Flag::IsRequiredForForm,
        "haskeyboardfocus" | "hasfocus" | "isfocused" | "focused" | "30008" => {
            Flag::HasKeyboardFocus
        }
        "isinvokable" => Flag::IsInvokable,
        _ => return None,
    })
}

fn other(word: &str) -> Field {
    match word {
        "controltype" | "controltypename" | "controltypeid" | "ctrltype" | "ctype" | "30003" => {
            Field::ControlType
        }
        "type" | "role" | "kind" | "tag" | "tagname" | "typename" | "elementtype" | "control"
        | "ct" => Field::LooseType,
        "id" => Field::LooseId,
        "title" | "text" | "windowtext" | "richtext" | "label" | "caption" => Field::LooseName,
        "isvisible" | "visible" => Field::IsVisible,
        "bounds" | "30001" => Field::Bounds,
        "boundingrectangle" | "boundingrect" | "boundingbox" | "bbox" | "rectangle" | "rect"
        | "position" | "location" | "size" | "frame" => Field::Rectangle,
        "x" | "left" => Field::Edge(Edge::X),
        "y" | "top" => Field::Edge(Edge::Y),
        "width" | "w" => Field::Edge(Edge::Width),
        "height" | "h" => Field::Edge(Edge::Height),
        "right" => Field::Edge(Edge::Right),
        "bottom" => Field::Edge(Edge::Bottom),
        "hasname" => Field::HasName,
        "namelength" | "namelen" | "namechars" => Field::NameLength,
        "nameredacted" | "isnameredacted" | "namemasked" | "redacted" | "isredacted" => {
            Field::IsNameRedacted
        }
        "namesredacted" | "redactnames" | "redactednames" => Field::AreNamesRedacted,
        "hashandle" => Field::HasHandle,
        "passed" => Field::Passed,
        "undecided" => Field::Undecided,
        "unrecorded" => Field::Unrecorded,
        "cutbefore" => Field::CutBefore,
        "cutafter" | "truncated" | "istruncated" | "childrentruncated" | "truncatedchildren"
        | "childrenomitted" | "hasmorechildren" | "maxdepthreached" | "depthlimitreached" => {
            Field::CutAfter
        }
        "childcount" | "childrencount" | "numchildren" | "haschildren" => Field::ChildCount,
        "maxdepth" | "depthlimit" => Field::MaxDepth,
        "addedroot" => Field::AddedRoot,
        "index" | "idx" | "nodeid" | "nodeindex" | "elementid" => Field::Index,
        "parentindex" | "parentidx" => Field::ParentIndex,
        "parent" | "parentid" | "parentnodeid" => Field::Parent,
        "depth" | "level" => Field::Depth,
        "path" | "depthpath" | "treepath" | "indexpath" | "xpath" => Field::Path,
        "children" | "childnodes" | "childelements" | "childcontrols" | "childs" | "kids"
        | "subelements" => Field::Children,
        "elements" | "nodes" | "controls" | "items" | "child" => Field::Elements,
        "attributes" | "attrs" | "properties" | "props" | "info" | "elementinfo" | "current"
        | "state" | "states" | "element" | "node" => Field::Group,
        "root" | "tree" => Field::Root,
        "glimpse" => Field::Glimpse,
        "patterns" => Field::Patterns,
        "treewalkermode" => Field::TreeWalkerMode,
        "isancestorofselected" => Field::IsAncestorOfSelected,
        "eventid" => Field::EventId,
        _ => Field::Unknown,
    }
}

//! UI Automation's 41 control types, and what a dump can hold in place of one.

use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

/// The standard types come first, in the order of their ids.
#[rustfmt::skip]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(EnumCount, EnumString, IntoStaticStr, VariantArray)]
pub(crate) enum ControlType {
    Button, Calendar, CheckBox, ComboBox, Edit, Hyperlink, Image, ListItem, List, Menu, MenuBar,
    MenuItem, ProgressBar, RadioButton, ScrollBar, Slider, Spinner, StatusBar, Tab, TabItem, Text,
    ToolBar, ToolTip, Tree, TreeItem, Custom, Group, Thumb, DataGrid, DataItem, Document,
    SplitButton, Window, Pane, Header, HeaderItem, Table, TitleBar, Separator, SemanticZoom, AppBar,
    /// A word that UI Automation does not define, kept in `Property::OtherControlType`.
    Other,
    /// pywinauto prints `Menu` for both.
    MenuOrMenuBar,
    #[default]
    Unrecorded,
    /// The root put above several top elements. It is no control at all.
    Added,
}

const FIRST_ID: i64 = 50000;

/// pywinauto's `friendly_class_name`, where it differs from the type's own name.
const FRIENDLY_CLASSES: [(ControlType, &str); 13] = [
    (ControlType::Window, "Dialog"),
    (ControlType::Text, "Static"),
    (ControlType::Group, "GroupBox"),
    (ControlType::List, "ListBox"),
    (ControlType::DataGrid, "ListView"),
    (ControlType::Tree, "TreeView"),
    (ControlType::Tab, "TabControl"),
    (ControlType::ToolBar, "Toolbar"),
    (ControlType::ToolTip, "ToolTips"),
    (ControlType::Spinner, "UpDown"),
    (ControlType::ProgressBar, "Progress"),
    (ControlType::MenuOrMenuBar, "Menu"),
    (ControlType::MenuBar, "Menu"),
];

impl ControlType {
    pub(crate) const STANDARD: [Self; 41] = *Self::VARIANTS.first_chunk().unwrap();

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Other | Self::Unrecorded | Self::Added => "",
            _ => self.into(),
        }
    }

    /// A standard type by its exact name, such as `ListItem`.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        name.parse().ok().filter(|found| *found < Self::Other)
    }

    pub(crate) fn from_id(id: i64) -> Option<Self> {
        Self::STANDARD.get(usize::try_from(id.checked_sub(FIRST_ID)?).ok()?).copied()
    }

    /// In any usual spelling: `list item`, `ControlType.ListItem`, `ListItemControl`,
    /// `UIA_ListItemControlTypeId (0xC357)`, `ListItem(50007)` or `50007`.
    pub(crate) fn from_any_spelling(spelling: &str) -> Option<Self> {
        if let Some(exact) = Self::from_name(spelling) {
            return Some(exact);
        }
        let word = spelling.split('(').next()?.trim();
        if let Ok(id) = word.parse() {
            return Self::from_id(id);
        }
        let word = word.rsplit('.').next()?.replace([' ', '_', '-'], "").to_ascii_lowercase();
        let word = word.strip_prefix("uia").unwrap_or(&word);
        let word = word.strip_suffix("typeid").unwrap_or(word);
        let word = word.strip_suffix("control").unwrap_or(word);
        Self::STANDARD.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(word))
    }

    pub(crate) fn friendly_class(self) -> Option<&'static str> {
        FRIENDLY_CLASSES.iter().find(|(known, _)| *known == self).map(|&(_, class)| class)
    }

    pub(crate) fn from_friendly_class(class: &str) -> Self {
        match FRIENDLY_CLASSES.iter().find(|(_, known)| *known == class) {
            Some(&(control_type, _)) => control_type,
            None => Self::from_name(class).unwrap_or(Self::Unrecorded),
        }
    }

    /// Whether an element of this type is a `wanted`; `None` if the dump cannot tell.
    pub(crate) fn is(self, wanted: Self) -> Option<bool> {
        match self {
            Self::Unrecorded => None,
            Self::MenuOrMenuBar if matches!(wanted, Self::Menu | Self::MenuBar) => None,
            _ => Some(self == wanted),
        }
    }
}

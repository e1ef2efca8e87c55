//! The properties that an element can have, under UI Automation's names.

/// A property whose value is a string.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Property {
    AutomationId,
    ClassName,
    FrameworkId,
    /// The dump's own word for a control type that UI Automation does not define.
    OtherControlType,
    Name,
    Value,
    HelpText,
    FullDescription,
    ItemStatus,
    ItemType,
    LocalizedControlType,
    AcceleratorKey,
    AccessKey,
    Orientation,
    RuntimeId,
    ProcessId,
    /// In decimal; empty for an element without a window of its own.
    Handle,
}

impl Property {
    pub(crate) const ALL: [Self; 17] = [
        Self::AutomationId,
        Self::ClassName,
        Self::FrameworkId,
        Self::OtherControlType,
        Self::Name,
        Self::Value,
        Self::HelpText,
        Self::FullDescription,
        Self::ItemStatus,
        Self::ItemType,
        Self::LocalizedControlType,
        Self::AcceleratorKey,
        Self::AccessKey,
        Self::Orientation,
        Self::RuntimeId,
        Self::ProcessId,
        Self::Handle,
    ];

    /// What an element says to the user, as opposed to what kind of element it is.
    pub(crate) const CONTENT: [Self; 5] =
        [Self::Name, Self::Value, Self::HelpText, Self::FullDescription, Self::ItemStatus];

    /// Whether the gate may let its value be printed.
    pub(crate) fn is_identifier(self) -> bool {
        self <= Self::OtherControlType
    }

    /// Whether its value is new on every run.
    pub(crate) fn is_volatile(self) -> bool {
        self >= Self::RuntimeId
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::AutomationId => "AutomationId",
            Self::ClassName => "ClassName",
            Self::FrameworkId => "FrameworkId",
            Self::OtherControlType => "ControlType",
            Self::Name => "Name",
            Self::Value => "Value",
            Self::HelpText => "HelpText",
            Self::FullDescription => "FullDescription",
            Self::ItemStatus => "ItemStatus",
            Self::ItemType => "ItemType",
            Self::LocalizedControlType => "LocalizedControlType",
            Self::AcceleratorKey => "AcceleratorKey",
            Self::AccessKey => "AccessKey",
            Self::Orientation => "Orientation",
            Self::RuntimeId => "RuntimeId",
            Self::ProcessId => "ProcessId",
            Self::Handle => "NativeWindowHandle",
        }
    }
}

/// A property whose value is true or false.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Flag {
    IsEnabled,
    IsControlElement,
    IsContentElement,
    IsOffscreen,
    IsPassword,
    IsKeyboardFocusable,
    IsRequiredForForm,
    HasKeyboardFocus,
}

impl Flag {
    pub(crate) const ALL: [Self; 8] = [
        Self::IsEnabled,
        Self::IsControlElement,
        Self::IsContentElement,
        Self::IsOffscreen,
        Self::IsPassword,
        Self::IsKeyboardFocusable,
        Self::IsRequiredForForm,
        Self::HasKeyboardFocus,
    ];

    /// The value that most elements have.
    pub(crate) fn usual(self) -> bool {
        self <= Self::IsContentElement
    }

    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::IsEnabled => "IsEnabled",
            Self::IsControlElement => "IsControlElement",
            Self::IsContentElement => "IsContentElement",
            Self::IsOffscreen => "IsOffscreen",
            Self::IsPassword => "IsPassword",
            Self::IsKeyboardFocusable => "IsKeyboardFocusable",
            Self::IsRequiredForForm => "IsRequiredForForm",
            Self::HasKeyboardFocus => "HasKeyboardFocus",
        }
    }
}

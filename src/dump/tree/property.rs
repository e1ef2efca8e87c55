//! The properties that an element can have, under UI Automation's names.

use strum::{IntoStaticStr, VariantArray};

/// A property whose value is a string. Identifiers come first, then text, then volatile values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr, VariantArray)]
pub(crate) enum Property {
    AutomationId,
    ClassName,
    FrameworkId,
    /// The dump's own word for a control type that UI Automation does not define.
    #[strum(serialize = "ControlType")]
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
    #[strum(serialize = "NativeWindowHandle")]
    Handle,
}

impl Property {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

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
        self.into()
    }
}

/// A property whose value is true or false. Those that are usually true come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr, VariantArray)]
pub(crate) enum Flag {
    IsEnabled,
    IsControlElement,
    IsContentElement,
    IsOffscreen,
    IsPassword,
    IsKeyboardFocusable,
    IsRequiredForForm,
    HasKeyboardFocus,
    /// The winapp CLI's word for an element with the Invoke, Toggle, SelectionItem or
    /// ExpandCollapse pattern. It is no property of UI Automation.
    IsInvokable,
}

impl Flag {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    /// The value that most elements have.
    pub(crate) fn usual(self) -> bool {
        self <= Self::IsContentElement
    }

    pub(super) fn bit(self) -> u16 {
        1 << self as u8
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

//! Which XAML toolkit a file is for, and the ids that Windows and the toolkits supply.

use super::xml::Element;

/// Each gives an element with no `AutomationProperties.AutomationId` an id by its own rule.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Toolkit {
    /// `x:Uid`, else the name: see `FrameworkElementAutomationPeer.GetAutomationIdCore`.
    Wpf,
    /// UWP too. The name. `x:Uid` is a key into the resources, which can set the id.
    WinUi,
    /// The name: see `ControlAutomationPeer.GetAutomationIdCore`.
    Avalonia,
    /// Xamarin.Forms too. None: only its own `AutomationId` property reaches Windows.
    Maui,
}

/// Wildcard patterns. An app's own source need not have any of these.
const SUPPLIED_IDS: [&str; 8] = [
    // The frame of a window.
    "Close, Maximize, Maximize-Restore, MenuBar, Minimize, Minimize-Restore, Restore, \
     SystemMenuBar, TitleBar, Item ?, Item ??, Item ?????",
    // Scroll bars, sliders and spinners.
    "DecreaseLarge, DownButton, DownPageButton, DownSpinButton, Horizontal ScrollBar, \
     HorizontalLargeDecrease, HorizontalLargeIncrease, HorizontalScrollBar, \
     HorizontalSmallDecrease, HorizontalSmallIncrease, HorizontalThumb, IncreaseLarge, \
     LargeDecrement, LargeIncrement, NonClientHorizontalScrollBar, NonClientVerticalScrollBar, \
     PageDown, PageLeft, PageRight, PageUp, ScrollViewer, ScrollbarThumb, SmallDecrement, \
     SmallIncrement, Thumb, UpButton, UpPageButton, UpSpinButton, Vertical ScrollBar, \
     VerticalLargeDecrease, VerticalLargeIncrease, VerticalScrollBar, VerticalSmallDecrease, \
     VerticalSmallIncrease, VerticalThumb",
    // The templates of WPF and Avalonia.
    "PART_*, AvaloniaTrayPopupRoot_*, DG_ScrollViewer, DropDown, Expander, HeaderSite, \
     OverflowButton, ToolBarThumb, thumb",
    // Dialogs, flyouts and bars of UWP and WinUI.
    "AcceptButton, ActionButton, AlternateCloseButton, Button0, Button1, Button2, CloseButton, \
     ContentScrollViewer, DismissButton, Light Dismiss, LightDismiss, Message, MoreButton, \
     PrimaryButton, SecondaryButton, TextLabel, Title",
    // Their navigation, which MAUI's Shell uses too.
    "AddButton, ExpandCollapseChevron, ExpanderHeader, FooterItemsScrollViewer, \
     FooterMenuItemsHost, MenuItemsHost, MenuItemsScrollViewer, NavigationViewBackButton, \
     NavigationViewCloseButton, NextButton, NextButtonHorizontal, NextButtonVertical, \
     PaneAutoSuggestButton, PaneRoot, PaneTitleTextBlock, PreviousButton, \
     PreviousButtonHorizontal, PreviousButtonVertical, ScrollDecreaseButton, \
     ScrollIncreaseButton, SettingsItem, SettingsNavPaneItem, TabListView, TogglePaneButton, \
     TopNavMenuItemsHost, TopNavOverflowButton, navViewItem",
    // Their fields and pickers.
    "*FlyoutPresenter, CalendarView, ContentElement, DayLoopingSelector, DeleteButton, EditableText, FlyoutButton, \
     HeaderButton, HeaderContentPresenter, HourLoopingSelector, InputBox, ListControl, \
     MinuteLoopingSelector, MonthLoopingSelector, MonthViewScrollViewer, PeriodLoopingSelector, \
     PlaceholderTextContentPresenter, QueryButton, RevealButton, SuggestionsList, \
     SuggestionsPopup, TextBox, YearLoopingSelector",
    // Their media player.
    "AudioMuteButton, CastButton, FastForwardButton, FullWindowButton, NextTrackButton, \
     PlayPauseButton, PreviousTrackButton, ProgressSlider, RewindButton, StopButton, \
     TimeElapsedElement, TimeRemainingElement, VolumeMuteButton, VolumeSlider, ZoomButton",
    // The dialogs of Windows itself, and macOS's title bar in a suite that runs on both.
    "AppControlHost, CommandButton_*, CommandLink_*, ContentText, FileNameControlHost, \
     FileTypeControlHost, MainInstruction, ProperTreeHost, SearchEditBox, System.*, \
     VerificationCheckBox, listview, _XCUI:*",
];

pub(super) fn supplied_ids() -> impl Iterator<Item = &'static str> {
    SUPPLIED_IDS.iter().flat_map(|group| group.split(", "))
}

impl Toolkit {
    /// By the namespaces that a file's root declares. WPF and WinUI share the default one, so a file
    /// that declares no other could be for either.
    pub(super) fn of(root: &Element) -> Option<Self> {
        let default = root.attribute("xmlns").unwrap_or_default();
        if default.contains("avaloniaui") {
            return Some(Self::Avalonia);
        }
        if default.contains("/maui") || default.contains("xamarin.com") {
            return Some(Self::Maui);
        }
        for attribute in &root.attributes {
            if attribute.value.starts_with("using:") {
                return Some(Self::WinUi);
            }
            if attribute.value.starts_with("clr-namespace:") {
                return Some(Self::Wpf);
            }
        }
        None
    }
}

//! Tells Windows tests from web and mobile ones, which make the very same WebDriver calls.

use super::locator::Search;
use super::syntax::tokens::{Kind, Tokens};
use crate::dump::tree::ControlType;
use crate::selector::dialect::Strategy;

/// What the words and strings of some code give away.
#[derive(Clone, Copy, Default)]
pub(crate) struct Signs(u16);

#[derive(Clone, Copy)]
pub(crate) enum Sign {
    Windows,
    Web,
    Mobile,
    Appium,
    FlaUi,
    Pywinauto,
    Uiautomation,
    NovaWindows,
    FlaUiServer,
    Jquery,
    /// CSS, or an XPath over HTML: a Windows test may hold one too.
    WebLocator,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Platform {
    Windows,
    Other,
    Unclear,
}

/// Parts of a word or a string, in lower case.
const TELLING_PARTS: [(Sign, &[&str]); 9] = [
    (Sign::Jquery, &["jquery"]),
    (Sign::WebLocator, &["cssselector", "css_selector", "linktext", "link_text"]),
    (
        Sign::Windows,
        &[
            "windowsdriver",
            "windowselement",
            "winappdriver",
            "windowsoptions",
            "windowsfindby",
            "windowsby",
            "windowspc",
            "flaui",
            "novawindows",
            "apptoplevelwindow",
            "winium",
            "zoomba.desktop",
        ],
    ),
    (
        Sign::Web,
        &[
            "chromedriver",
            "firefoxdriver",
            "edgedriver",
            "safaridriver",
            "internetexplorerdriver",
            "chromeoptions",
            "firefoxoptions",
            "edgeoptions",
            "seleniumlibrary",
            "selenium2library",
            "playwright",
            "cypress",
            "puppeteer",
            "jquery",
            "gotourl",
        ],
    ),
    (
        Sign::Mobile,
        &[
            "androiddriver",
            "androidelement",
            "androidfindby",
            "android.widget",
            "uiautomator",
            "iosdriver",
            "ioselement",
            "xcuit",
            "xcuielement",
            "mac2",
            "macdriver",
            "apppackage",
            "bundleid",
        ],
    ),
    (Sign::Appium, &["appiumlibrary", "applicationlibrary", "zoomba", "seleniumlibrary"]),
    (Sign::FlaUi, &["flaui"]),
    (Sign::Pywinauto, &["pywinauto", "child_window"]),
    (Sign::Uiautomation, &["uiautomation"]),
];
/// Whole words or strings, and the names of folders.
const TELLING_WORDS: [(Sign, &[&str]); 3] = [
    (Sign::Windows, &["windows"]),
    (Sign::Web, &["chrome", "firefox", "web"]),
    (Sign::Mobile, &["android", "ios", "mac", "macos", "mobile"]),
];

impl Signs {
    pub(crate) fn of(file_name: &str, tokens: &Tokens) -> Self {
        let mut signs = Self::default();
        let mut seen = foldhash::HashSet::default();
        // Any .NET code may use `System.Windows`.
        let telling =
            tokens.iter().enumerate().filter(|(at, _)| !tokens.is(at.wrapping_sub(2), "System"));
        for (at, token) in
            telling.filter(|(_, token)| token.kind != Kind::Mark && seen.insert(&token.text))
        {
            let text = token.text.to_ascii_lowercase();
            // selenium-webdriver demands a `browserName`, so desktop tests give it an empty one.
            if text == "browsername" && tokens.of_kind(at + 2, Kind::Text) != Some("") {
                signs.add(Sign::Web);
            }
            signs.add_if(&TELLING_PARTS, |part| text.contains(part));
            if token.kind == Kind::Word {
                // A variable named `windows` or `web` tells nothing.
                signs.add_if(&TELLING_WORDS, |word| token.text != text && text == word);
                if token.text == "css" {
                    signs.add(Sign::WebLocator);
                }
                continue;
            }
            signs.add_if(&TELLING_WORDS[..1], |word| text == word);
            match (token.text.as_str(), xpath_platform(&token.text)) {
                ("NovaWindows", _) => signs.add(Sign::NovaWindows),
                ("FlaUI", _) => signs.add(Sign::FlaUiServer),
                ("Android" | "iOS", _) => signs.add(Sign::Mobile),
                (_, Platform::Windows) => signs.add(Sign::Windows),
                (_, Platform::Other) => signs.add(Sign::WebLocator),
                (_, Platform::Unclear) => {}
            }
        }
        if signs.has(Sign::WebLocator) && !signs.has(Sign::Windows) {
            signs.add(Sign::Web);
        }
        if !signs.tell_platform() {
            let name = file_name.to_ascii_lowercase();
            signs.add_if(&TELLING_WORDS, |word| {
                name.rsplit(['/', '.']).take(4).any(|part| part == word)
            });
        }
        signs
    }

    pub(crate) fn has(self, sign: Sign) -> bool {
        self.0 & (1 << sign as u16) != 0
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn tell_platform(self) -> bool {
        self.has(Sign::Windows) || self.has(Sign::Web) || self.has(Sign::Mobile)
    }

    /// `search` is `None` for a call whose value is unknown.
    pub(crate) fn platform(self, search: Option<&Search>) -> Platform {
        let using = search.map(|search| search.using);
        let shape = search
            .filter(|search| search.using == Strategy::XPath)
            .map(|search| xpath_platform(&search.query));
        let is_foreign = self.has(Sign::Web) || self.has(Sign::Mobile);
        match (using, shape) {
            _ if self.has(Sign::Windows) && !is_foreign && shape != Some(Platform::Other) => {
                Platform::Windows
            }
            (_, Some(shape)) if shape != Platform::Unclear => shape,
            (Some(Strategy::CssSelector | Strategy::LinkText | Strategy::PartialLinkText), _) => {
                Platform::Other
            }
            (Some(Strategy::AccessibilityId | Strategy::WindowsUiAutomation), _)
                if !self.has(Sign::Mobile) =>
            {
                Platform::Windows
            }
            _ if is_foreign && !self.has(Sign::Windows) => Platform::Other,
            _ if is_foreign => Platform::Unclear,
            (Some(Strategy::Id), _) => Platform::Unclear,
            _ => Platform::Windows,
        }
    }

    fn add(&mut self, sign: Sign) {
        self.0 |= 1 << sign as u16;
    }

    fn add_if(&mut self, table: &[(Sign, &[&str])], is_present: impl Fn(&str) -> bool) {
        for (sign, _) in table.iter().filter(|(_, words)| words.iter().any(|word| is_present(word)))
        {
            self.add(*sign);
        }
    }
}

pub(crate) fn is_xpath(text: &str) -> bool {
    text.trim_start_matches(['(', '.']).starts_with('/')
        || text.starts_with("*/")
        || text.starts_with("*[")
}

/// By its first tag and its attributes: UI Automation's have capitals, HTML's and Android's none.
pub(crate) fn xpath_platform(text: &str) -> Platform {
    if !is_xpath(text) {
        return Platform::Unclear;
    }
    let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
    let tag =
        text.trim_start_matches(['(', '.', '/']).split(['/', '[', ')']).next().unwrap_or_default();
    let html = [
        "div", "span", "a", "input", "button", "li", "ul", "td", "tr", "table", "form", "h1", "h2",
        "body",
    ];
    if has(&["@AutomationId", "@Name", "@ClassName", "@LocalizedControlType"])
        || ControlType::from_name(tag).is_some()
    {
        Platform::Windows
    } else if has(&[
        "@id",
        "@class",
        "@href",
        "@data-",
        "text()",
        "@text",
        "@resource-id",
        "@content-desc",
        "XCUI",
    ]) || tag.starts_with("android.")
        || (text.contains("//") && html.contains(&tag))
    {
        Platform::Other
    } else {
        Platform::Unclear
    }
}

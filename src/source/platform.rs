//! Tells Windows tests from web and mobile ones, which make the very same WebDriver calls.

use super::syntax::tokens::{Kind, Tokens};
use crate::dump::tree::ControlType;
use crate::strings::contains_any;

/// A set of `Sign`s: the platforms and libraries that some code mentions.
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

/// How much of the end of a path is looked at: `android/pages/Login.java` is four parts.
const PATH_PARTS: usize = 4;

/// Parts of a word or a string, in lower case.
const SUBSTRINGS: [(Sign, &[&str]); 9] = [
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
/// Whole words, and the names of files and folders.
const WHOLE_WORDS: [(Sign, &[&str]); 3] = [
    (Sign::Windows, &["windows"]),
    (Sign::Web, &["chrome", "firefox", "web"]),
    (Sign::Mobile, &["android", "ios", "mac", "macos", "mobile"]),
];

/// Parts of an XPath.
const WINDOWS_ATTRIBUTES: [&str; 4] =
    ["@AutomationId", "@Name", "@ClassName", "@LocalizedControlType"];
const WEB_ATTRIBUTES: [&str; 5] = ["@id", "@class", "@href", "@data-", "text()"];
const MOBILE_ATTRIBUTES: [&str; 4] = ["@text", "@resource-id", "@content-desc", "XCUI"];
const HTML_TAGS: [&str; 14] = [
    "div", "span", "a", "input", "button", "li", "ul", "td", "tr", "table", "form", "h1", "h2",
    "body",
];

impl Signs {
    pub(crate) fn of(file_name: &str, tokens: &Tokens) -> Self {
        let mut signs = Self::default();
        let mut seen = foldhash::HashSet::default();
        for (at, token) in tokens.iter().enumerate() {
            // Any .NET code may use `System.Windows`.
            let is_in_system = tokens.is(at.wrapping_sub(2), "System");
            if is_in_system || token.kind == Kind::Mark || !seen.insert(&token.text) {
                continue;
            }
            let text = token.text.to_ascii_lowercase();
            // selenium-webdriver demands a `browserName`, so desktop tests give it an empty one.
            if text == "browsername" && tokens.of_kind(at + 2, Kind::Text) != Some("") {
                signs.add(Sign::Web);
            }
            signs.add_if(&SUBSTRINGS, |part| text.contains(part));
            if token.kind == Kind::Word {
                // A variable named `windows` or `web` means nothing, so a capital is required.
                signs.add_if(&WHOLE_WORDS, |word| token.text != text && text == word);
                if token.text == "css" {
                    signs.add(Sign::WebLocator);
                }
                continue;
            }
            if text == "windows" {
                signs.add(Sign::Windows);
            }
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
        if !signs.name_a_platform() {
            let name = file_name.to_ascii_lowercase();
            signs.add_if(&WHOLE_WORDS, |word| {
                name.rsplit(['/', '.']).take(PATH_PARTS).any(|part| part == word)
            });
        }
        signs
    }

    pub(crate) fn has(self, sign: Sign) -> bool {
        self.0 & (1 << sign as u16) != 0
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn name_a_platform(self) -> bool {
        self.has(Sign::Windows) || self.has(Sign::Web) || self.has(Sign::Mobile)
    }

    fn add(&mut self, sign: Sign) {
        self.0 |= 1 << sign as u16;
    }

    fn add_if(&mut self, table: &[(Sign, &[&str])], is_present: impl Fn(&str) -> bool) {
        for (sign, words) in table {
            if words.iter().any(|word| is_present(word)) {
                self.add(*sign);
            }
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
    let tag =
        text.trim_start_matches(['(', '.', '/']).split(['/', '[', ')']).next().unwrap_or_default();
    if contains_any(text, &WINDOWS_ATTRIBUTES) || ControlType::from_name(tag).is_some() {
        Platform::Windows
    } else if contains_any(text, &WEB_ATTRIBUTES)
        || contains_any(text, &MOBILE_ATTRIBUTES)
        || tag.starts_with("android.")
        || (text.contains("//") && HTML_TAGS.contains(&tag))
    {
        Platform::Other
    } else {
        Platform::Unclear
    }
}

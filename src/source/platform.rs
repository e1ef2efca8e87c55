//! Tells Windows tests from web and mobile ones, which make the very same WebDriver calls.

use foldhash::HashSet;

use super::language::Language;
use super::locator::{Library, Search};
use super::project::Project;
use super::resolve::Finding;
use super::scopes::scopes_around;
use super::settings::Settings;
use super::syntax::{File, Kind, Node};
use crate::dump::tree::ControlType;
use crate::selector::dialect::Strategy;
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
    /// A fork of NovaWindows, with other rules.
    NovaWindows2,
    FlaUiServer,
    PowerToys,
    /// One file starts the drivers of Windows and of another system, so the same tests run on both.
    TwoSystems,
    Jquery,
    /// CSS, or an XPath over HTML: a Windows test may hold one too.
    WebLocator,
    /// A script names the winapp CLI.
    Winapp,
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
const SUBSTRINGS: [(Sign, &[&str]); 10] = [
    (Sign::PowerToys, &["powertoys"]),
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

const OTHER_DRIVERS: [&str; 4] = ["MacDriver", "Mac2Driver", "AndroidDriver", "IOSDriver"];

/// Parts of an XPath.
const WINDOWS_ATTRIBUTES: [&str; 4] =
    ["@AutomationId", "@Name", "@ClassName", "@LocalizedControlType"];
const WEB_ATTRIBUTES: [&str; 5] = ["@id", "@class", "@href", "@data-", "text()"];
const MOBILE_ATTRIBUTES: [&str; 4] = ["@text", "@resource-id", "@content-desc", "XCUI"];
const HTML_TAGS: [&str; 14] = [
    "div", "span", "a", "input", "button", "li", "ul", "td", "tr", "table", "form", "h1", "h2",
    "body",
];

/// For a word in lower case. Also a variable such as `$WinAppPath`.
pub(super) fn names_winapp(word: &str) -> bool {
    word.contains("winapp") && !word.contains("winappdriver") && !word.contains("winappsdk")
}

impl Signs {
    /// A script that installs a driver or a browser says nothing about the tests around it.
    pub(super) fn of_script(source: &str) -> Self {
        let mut signs = Self::default();
        if source.to_lowercase().split_whitespace().any(names_winapp) {
            signs.add(Sign::Winapp);
        }
        signs
    }

    /// `words` are the file's identifiers.
    pub(crate) fn of(file: &File, words: &HashSet<String>) -> Self {
        let mut signs = Self::default();
        for word in words {
            let lower = word.to_ascii_lowercase();
            signs.add_if(&SUBSTRINGS, |part| lower.contains(part));
            // A variable named `windows` or `web` means nothing, so a capital is required.
            signs.add_if(&WHOLE_WORDS, |whole| *word != lower && lower == whole);
            if word == "css" {
                signs.add(Sign::WebLocator);
            }
        }
        if words.contains("WindowsDriver") && OTHER_DRIVERS.iter().any(|name| words.contains(*name))
        {
            signs.add(Sign::TwoSystems);
        }
        let mut seen = HashSet::default();
        for node in file.root().subtree() {
            // selenium-webdriver demands a `browserName`, so desktop tests give it an empty one.
            if node.text().eq_ignore_ascii_case("browsername")
                && !node.next_sibling().is_some_and(|it| it.is(Kind::Text) && it.text().is_empty())
            {
                signs.add(Sign::Web);
            }
            if node.is(Kind::Text) && seen.insert(node.text()) {
                signs.add_string(node.text());
            }
        }
        for module in file.imports.names.values().map(|import| &import.module) {
            if file.language == Language::JavaScript {
                signs.add_string(module);
            }
        }
        if signs.has(Sign::WebLocator) && !signs.has(Sign::Windows) {
            signs.add(Sign::Web);
        }
        if !signs.name_a_platform() {
            let name = file.name.to_ascii_lowercase();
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

    fn add_string(&mut self, text: &str) {
        let lower = text.to_ascii_lowercase();
        self.add_if(&SUBSTRINGS, |part| lower.contains(part));
        // In Robot, a capability and its value are one cell.
        match (text.rsplit('=').next().unwrap_or(text), xpath_platform(text)) {
            // Appium takes a driver's name in any case.
            (name, _) if name.eq_ignore_ascii_case("NovaWindows") => self.add(Sign::NovaWindows),
            (name, _) if name.eq_ignore_ascii_case("NovaWindows2") => self.add(Sign::NovaWindows2),
            ("FlaUI", _) => self.add(Sign::FlaUiServer),
            ("Android" | "iOS", _) => self.add(Sign::Mobile),
            (_, Platform::Windows) => self.add(Sign::Windows),
            (_, Platform::Other) => self.add(Sign::WebLocator),
            _ if lower == "windows" => self.add(Sign::Windows),
            (_, Platform::Unclear) => {}
        }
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

/// A script with more nodes than this on its average line is minified.
const MINIFIED_LINE: usize = 300;

/// Whether it is a checked-in copy of a library, whose searches are not the user's locators.
pub(super) fn is_library(file: &File) -> bool {
    let namespace = &file.imports.namespace;
    let is_flaui = ["FlaUI.Core", "FlaUI.UIA"].iter().any(|start| namespace.starts_with(start))
        && !namespace.contains("Test");
    let lines = file.root().subtree().map(Node::line).max().unwrap_or(1).max(1);
    let is_bundle = file.language == Language::JavaScript
        && file.root().subtree().len() / lines > MINIFIED_LINE;
    let definitions = file.root().subtree().filter(|it| it.is(Kind::Class) || it.is_function());
    let defined: HashSet<&str> = definitions.map(Node::text).collect();
    is_flaui
        || is_bundle
        || (defined.contains("ButtonControl") && defined.contains("WalkControl"))
        || defined.contains("WindowSpecification")
        || defined.contains("jQuery")
}

pub(super) fn of<'a>(
    finding: &Finding<'a>,
    project: &Project<'a>,
    settings: &Settings,
) -> Platform {
    let form = finding.form;
    let receiver = form.child(0);
    let home =
        scopes_around(form).find_map(|it| project.definitions.of(it, receiver.text()).first());
    let declared_type = home.and_then(|definition| definition.parent().type_name());
    let is_certain = form.text().contains("Windows")
        || finding.is_typed
        || matches!(declared_type, Some("WindowsDriver" | "WindowsElement"))
        || settings.wrappers.iter().any(|wrapper| wrapper.is_named(form.text()));
    if finding.library != Library::WebDriver || is_certain {
        return Platform::Windows;
    }
    // The file that holds the value knows best, then the one that searches, then their folders.
    let signs = [finding.site.file.signs, form.file.signs]
        .into_iter()
        .find(|signs| signs.name_a_platform())
        .unwrap_or_else(|| project.signs(finding.site.file, Signs::name_a_platform));
    match of_search(signs, finding.outcome.as_ref().ok().map(|locator| &locator.search)) {
        Platform::Unclear if settings.dialect.is_some() => Platform::Windows,
        platform => platform,
    }
}

/// `search` is `None` for a call whose value is unknown.
fn of_search(signs: Signs, search: Option<&Search>) -> Platform {
    use Strategy::{AccessibilityId, CssSelector, LinkText, PartialLinkText, WindowsUiAutomation};
    let by_xpath = match search {
        Some(search) if search.using == Strategy::XPath => xpath_platform(&search.query),
        _ => Platform::Unclear,
    };
    if by_xpath != Platform::Unclear {
        return by_xpath;
    }
    let is_foreign = signs.has(Sign::Web) || signs.has(Sign::Mobile);
    if signs.has(Sign::Windows) && !is_foreign {
        return Platform::Windows;
    }
    match search.map(|search| search.using) {
        Some(CssSelector | LinkText | PartialLinkText) => Platform::Other,
        Some(AccessibilityId | WindowsUiAutomation) if !signs.has(Sign::Mobile) => {
            Platform::Windows
        }
        Some(AccessibilityId | Strategy::Name) if signs.has(Sign::TwoSystems) => Platform::Windows,
        _ if is_foreign && !signs.has(Sign::Windows) => Platform::Other,
        _ if is_foreign => Platform::Unclear,
        Some(Strategy::Id) => Platform::Unclear,
        _ => Platform::Windows,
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

//! A search found in test code, or the reason why it cannot be written down.

use std::rc::Rc;

use super::syntax::{Node, Site};
use crate::dump::tree::ControlType;
use crate::selector::dialect::Strategy;

#[derive(Clone)]
pub(crate) struct Locator<'a> {
    pub search: Search,
    pub start: Start<'a>,
    pub expect: Expect,
    /// Where its value is written.
    pub site: Node<'a>,
    pub hints: Hints<'a>,
    /// Made by Selenium's own `By`, and not by Appium's.
    pub is_selenium_by: bool,
    /// pywinauto has found the element, as `wait(...)` does, so it is no specification any more.
    pub is_wrapper: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Search {
    pub library: Library,
    /// A call chain has no strategy. It counts as XPath here, as it does in a catalog.
    pub using: Strategy,
    pub query: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Library {
    WebDriver,
    FlaUi,
    Pywinauto,
    Uiautomation,
    Winapp,
}

/// Where a search starts.
#[derive(Clone, PartialEq)]
pub(crate) enum Start<'a> {
    Root,
    Desktop,
    Within(Rc<Locator<'a>>),
    Unknown,
}

/// How many matches the code needs. Where two uses of a locator differ, the greater applies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Expect {
    Optional,
    One,
    Some,
}

/// What a catalog id can be made of, and where the query's strings are written.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Hints<'a> {
    pub literals: Vec<Node<'a>>,
    pub constant: Option<Node<'a>>,
    pub automation_id: Option<String>,
    pub control_type: Option<ControlType>,
}

/// Names of strategies that code uses besides WebDriver's own, after `fold`.
const OTHER_SPELLINGS: [(&str, Strategy); 8] = [
    ("testid", Strategy::AccessibilityId),
    ("accessibility", Strategy::AccessibilityId),
    ("automationid", Strategy::AccessibilityId),
    ("absolutexpath", Strategy::XPath),
    ("class", Strategy::ClassName),
    ("tag", Strategy::TagName),
    ("css", Strategy::CssSelector),
    ("windowsautomation", Strategy::WindowsUiAutomation),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Reason {
    #[error("its value is only known at run time")]
    RunTime,
    #[error("it chooses between several values")]
    Choice,
    #[error("it uses a name that is not defined in the sources given")]
    Undefined,
    #[error("its value is a parameter, and no call that supplies it was found")]
    Parameter(Site),
    #[error("it chooses between several values")]
    Fork(Fork),
    #[error("it is never run")]
    NeverRuns,
    #[error("it searches for nothing")]
    NoSearch,
    #[error("it has a verb or an option that import does not know")]
    UnknownWord,
    #[error("its command line is one string")]
    InOneString,
    #[error("it reads a collection that the code changes")]
    Changed,
    #[error("its code could not be parsed")]
    Syntax,
    #[error("it tests elements with a callback")]
    Callback,
    #[error("it tests a property that a catalog cannot name")]
    OtherProperty,
    #[error("a catalog cannot express this kind of search")]
    OtherSearch,
    #[error("its locator is empty")]
    Empty,
    #[error("its locator names no strategy, such as accessibility_id=")]
    NoStrategy,
    #[error("it is written for a library that import does not read")]
    OtherLibrary,
    #[error("the wrapper it calls can search in several ways; name the way with --wrapper")]
    UnclearWrapper,
    #[error(
        "nothing shows whether it is for Windows, the web or a phone; `dialect` under [import] says so"
    )]
    UnclearPlatform,
    #[error("its text is in an unknown code page; name it with --encoding")]
    Encoding,
    #[error("its value takes too many steps to work out")]
    TooInvolved,
}

/// A place where the code goes one of several ways.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fork {
    pub site: Site,
    pub ways: usize,
    /// A condition decides. A loop, or rows of data, go every way.
    pub is_branch: bool,
}

/// Two locators are the same wherever they are written.
impl PartialEq for Locator<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.search == other.search && self.start == other.start
    }
}

impl Locator<'_> {
    /// How many searches lead up to it.
    pub(crate) fn depth(&self) -> usize {
        if let Start::Within(outer) = &self.start { outer.depth() + 1 } else { 0 }
    }
}

/// From any spelling: `AccessibilityId`, `ACCESSIBILITY_ID`, `accessibility id`.
pub(crate) fn strategy_named(spelling: &str) -> Option<Strategy> {
    let folded = fold(spelling);
    for (name, strategy) in Strategy::ALL.iter().chain(&OTHER_SPELLINGS) {
        if name.bytes().filter(u8::is_ascii_alphabetic).eq(folded.bytes()) {
            return Some(*strategy);
        }
    }
    None
}

impl Hints<'_> {
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            literals: [self.literals, other.literals].concat(),
            constant: self.constant.or(other.constant),
            automation_id: self.automation_id.or(other.automation_id),
            control_type: self.control_type.or(other.control_type),
        }
    }
}

/// Makes `find_element`, `findElement` and `FindElement` one name.
pub(crate) fn fold(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '_' | ' ' | '-')).map(|c| c.to_ascii_lowercase()).collect()
}

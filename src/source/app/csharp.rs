//! The ids that C# gives to controls, and the strings from which it could make others.

use foldhash::HashMap;

use super::contents::{AppFile, Contents, Control, OwnId, identifier};
use super::designer;
use super::files::{FilePlace, Files};
use crate::files::SourceLine;
use crate::source::project::Project;
use crate::source::resolve::Resolver;
use crate::source::syntax::{File, Kind, Node};

/// A file that opens one of these namespaces is a test.
const TEST_NAMESPACES: [&str; 6] = [
    "FlaUI",
    "Microsoft.VisualStudio.TestTools",
    "NUnit",
    "OpenQA.Selenium",
    "TestStack.White",
    "Xunit",
];
/// So is one that makes one of these calls.
const TEST_CALLS: [&str; 4] =
    ["AccessibilityId", "ByAutomationId", "FindElementByAccessibilityId", "FindElementByXPath"];
/// The endings of the properties and methods that put a string on screen.
const SHOWN: [&str; 7] =
    ["AccessibleName", "Content", "Header", "Label", "SetName", "Text", "Title"];

/// What the markup needs to know of the code.
#[derive(Default)]
pub(super) struct FromCode {
    /// By `Class.Member`.
    constants: HashMap<String, String>,
    /// By the code-behind's file and the element's name, as `Till.xaml.cs:PayButton`.
    given_ids: HashMap<String, GivenId>,
}

pub(super) struct GivenId {
    pub id: String,
    pub line: SourceLine,
}

/// Code that sets an AutomationId.
struct IdSetting<'a> {
    /// `None` in an object initializer.
    target: Option<Node<'a>>,
    value: Node<'a>,
}

struct Reader<'r, 'a> {
    project: &'a Project<'a>,
    contents: &'r mut Contents,
    from_code: FromCode,
}

/// Tests add nothing, although the app may take a constant from one of their files.
pub(super) fn read(files: &Files, contents: &mut Contents) -> FromCode {
    let project = Project::new(&files.csharp);
    let mut reader = Reader { project: &project, contents, from_code: FromCode::default() };
    for file in &files.csharp {
        reader.add_constants(file);
    }
    for (file, place) in files.csharp.iter().zip(&files.csharp_places) {
        if !place.is_among_tests && !is_test(file) {
            reader.read(file, place);
        }
    }
    reader.from_code
}

fn is_test(file: &File) -> bool {
    let opens_test_namespace = file
        .imports
        .opened
        .iter()
        .any(|opened| TEST_NAMESPACES.iter().any(|namespace| opened.starts_with(namespace)));
    opens_test_namespace
        || file
            .root()
            .subtree()
            .any(|node| node.is(Kind::Call) && TEST_CALLS.contains(&node.text()))
}

impl FromCode {
    pub(super) fn constant(&self, name: &str) -> Option<&str> {
        self.constants.get(name).map(String::as_str)
    }

    pub(super) fn id_given_to(&self, markup_file: &str, name: &str) -> Option<&GivenId> {
        self.given_ids.get(&format!("{markup_file}.cs:{name}"))
    }
}

impl<'a> Reader<'_, 'a> {
    fn add_constants(&mut self, file: &'a File) {
        for node in file.root().subtree().filter(|node| node.is(Kind::Declare)) {
            if node.type_name().is_some_and(|name| name.eq_ignore_ascii_case("string"))
                && node.function_around().is_none()
                && let Some(class) = node.class_around()
                && let Some(value) = self.text_of(node.child(1))
            {
                let name = format!("{}.{}", class.text(), node.child(0).text());
                self.from_code.constants.insert(name, value);
            }
        }
    }

    fn read(&mut self, file: &'a File, place: &FilePlace) {
        let mut controls = Vec::new();
        for node in file.root().subtree() {
            if node.is(Kind::Function) && node.text() == "InitializeComponent" {
                controls.extend(designer::controls(node, self.contents));
            } else if let Some(setting) = id_setting(node) {
                controls.extend(self.control(node, &setting));
            }
            self.add_strings(node);
        }
        if !controls.is_empty() {
            let FilePlace { name, below_root, .. } = place.clone();
            self.contents.files.push(AppFile { name, below_root, controls });
        }
    }

    fn control(&mut self, node: Node<'a>, setting: &IdSetting<'a>) -> Option<Control> {
        let Some(id) = self.text_of(setting.value) else {
            self.contents.has_computed_ids = true;
            let parts = self.parts_of(setting.value);
            self.contents.add_built(&parts, true);
            return None;
        };
        let line = setting.value.source_line();
        let mut control = Control::new(line.clone(), "", OwnId::Fixed(identifier(&id)));
        if let Some(field) = setting.target.filter(|target| is_field(*target)) {
            control.marks.push(identifier(field.text()));
            if always_runs(node) {
                let key = format!("{}:{}", node.file.name, field.text());
                self.from_code.given_ids.insert(key, GivenId { id, line });
            }
        }
        Some(control)
    }

    fn add_strings(&mut self, node: Node<'a>) {
        if is_built(node) && !is_built(node.parent()) {
            let parts = self.parts_of(node);
            self.contents.add_built(&parts, false);
        } else if is_string(node) {
            self.contents.add_string(node.text());
            if is_shown(node) {
                self.contents.other_text.push(node.text().to_owned());
            }
        } else if node.is(Kind::Call) && node.text() == "nameof" {
            self.contents.strings.extend(node.arguments().map(|named| named.text().to_owned()));
        } else if node.is(Kind::Member) {
            let class = node.qualifier().unwrap_or_default();
            let constant = self.from_code.constant(&format!("{class}.{}", node.text()));
            self.contents.strings.extend(constant.map(str::to_owned));
        } else if node.is(Kind::Class) && node.has_modifier("enum") {
            let members = node.all(Kind::Declare).map(|member| member.child(0).text().to_owned());
            self.contents.enum_members.extend(members);
        }
    }

    /// The pieces of `"row_" + index`, from left to right, with `None` for each that is not known.
    fn parts_of(&self, whole: Node<'a>) -> Vec<Option<String>> {
        let mut parts = Vec::new();
        let mut pending = vec![whole];
        while let Some(node) = pending.pop() {
            if is_built(node) {
                let list = if node.is(Kind::Call) { node.child(1) } else { node };
                pending.extend(list.children().collect::<Vec<_>>().into_iter().rev());
            } else if matches!(node.kind(), Kind::Text | Kind::Name | Kind::Member) {
                parts.push(self.text_of(node));
            } else {
                parts.push(None);
            }
        }
        parts
    }

    fn text_of(&self, node: Node<'a>) -> Option<String> {
        let value = Resolver::new(self.project, &[], Vec::new()).value(node, &[]);
        value.text().ok().map(str::to_owned)
    }
}

fn id_setting(node: Node) -> Option<IdSetting> {
    match node.kind() {
        Kind::Call => match (node.text(), node.arguments().collect::<Vec<_>>().as_slice()) {
            ("SetAutomationId", &[target, value]) => {
                Some(IdSetting { target: Some(target), value })
            }
            ("SetValue", &[property, value]) if is_id_property(property) => {
                Some(IdSetting { target: Some(node.child(0)), value })
            }
            _ => None,
        },
        Kind::Assign if node.text() == "=" && is_id_property(node.child(0)) => {
            let property = node.child(0);
            let target = if property.is(Kind::Member) { Some(property.child(0)) } else { None };
            Some(IdSetting { target, value: node.child(1) })
        }
        Kind::Pair if is_id_property(node.child(0)) => {
            Some(IdSetting { target: None, value: node.child(1) })
        }
        _ => None,
    }
}

/// `pay` or `this.pay`.
fn is_field(node: Node) -> bool {
    node.is(Kind::Name) || (node.is(Kind::Member) && node.qualifier() == Some("this"))
}

/// Whether it stands in a constructor, and under no condition.
fn always_runs(node: Node) -> bool {
    let mut around = node.ancestors();
    let guard = around.find(|it| it.is_function() || matches!(it.kind(), Kind::If | Kind::Switch));
    let class_name = node.class_around().map(Node::text);
    guard.is_some_and(|it| it.is(Kind::Function) && Some(it.text()) == class_name)
}

/// Whether the string is given to a property such as `Text`, or to `SetName`.
fn is_shown(string: Node) -> bool {
    let taker = match string.parent().kind() {
        Kind::Assign | Kind::Pair => Some(string.parent().child(0)),
        _ => string.passed_to(),
    };
    taker.is_some_and(|taker| SHOWN.iter().any(|ending| taker.text().ends_with(ending)))
}

fn is_id_property(node: Node) -> bool {
    matches!(node.text(), "AutomationId" | "AutomationIdProperty")
}

/// A sum, an interpolated string, or `string.Concat`.
fn is_built(node: Node) -> bool {
    match node.kind() {
        Kind::Join => true,
        Kind::Operator => node.text() == "+",
        Kind::Call => node.text() == "Concat",
        _ => false,
    }
}

/// The syntax tree also has the key of `new Button { Name = … }` as text, which has no quotes.
fn is_string(node: Node) -> bool {
    node.is(Kind::Text) && node.span().len() > node.text().len()
}

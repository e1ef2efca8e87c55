//! The controls and captions of XAML files.

use foldhash::HashMap;

use super::contents::{AppFile, Contents, Control, OwnId, identifier};
use super::csharp::{FromCode, GivenId};
use super::files::XmlFile;
use super::markup_value::{self, Assigned, MarkupValue, property};
use super::resources::{Resources, Setting};
use super::toolkit::Toolkit;
use super::xml::Element;
use crate::files::SourceLine;

const AUTOMATION_ID: &str = "AutomationProperties.AutomationId";
/// The properties from which a control can get its Name.
const CAPTIONS: [&str; 12] = [
    "AutomationProperties.Name",
    "SemanticProperties.Description",
    "Content",
    "Text",
    "Header",
    "Label",
    "Title",
    "PlaceholderText",
    "Placeholder",
    "PrimaryButtonText",
    "SecondaryButtonText",
    "CloseButtonText",
];
/// Other text that a person reads, which an id must not give away either.
const HINTS: [&str; 4] =
    ["AutomationProperties.HelpText", "ToolTip", "ToolTip.Tip", "ToolTipService.ToolTip"];
/// What a control does, which mostly outlasts a change of its id.
const ACTIONS: [&str; 3] = ["Click", "Clicked", "Command"];
/// The endings of classes that can have a name, and are never an element on screen.
const NOT_CONTROLS: &str = "\
    Animation Behavior Binding Brush Converter Definition Effect Geometry GradientStop KeyFrame \
    KeyFrames Setter Storyboard Style Template Transform Trigger VisualState VisualStateGroup";

/// What all files share.
struct Shared<'a> {
    resources: &'a Resources,
    from_code: &'a FromCode,
    /// `<x:String x:Key="PayId">`, by key. Each file can have its own.
    keyed_strings: HashMap<&'a str, Vec<&'a str>>,
}

struct Reader<'a> {
    shared: &'a Shared<'a>,
    file: &'a XmlFile,
    /// `None` if it could be WPF or WinUI.
    toolkit: Option<Toolkit>,
    controls: Vec<Control>,
    contents: &'a mut Contents,
}

/// An AutomationId, and the line that sets it.
struct SetId {
    id: OwnId,
    line: SourceLine,
}

pub(super) fn read(
    files: &[XmlFile],
    resources: &Resources,
    from_code: &FromCode,
    contents: &mut Contents,
) {
    let mut shared = Shared { resources, from_code, keyed_strings: HashMap::default() };
    for file in files {
        add_keyed_strings(&file.root, &mut shared.keyed_strings);
    }
    let usual = usual_toolkit(files, resources);
    for file in files {
        let toolkit = Toolkit::of(&file.root).or(usual);
        let mut reader = Reader { shared: &shared, file, toolkit, controls: Vec::new(), contents };
        reader.visit(&file.root);
        let controls = reader.controls;
        let place = file.place.clone();
        contents.files.push(AppFile { name: place.name, below_root: place.below_root, controls });
    }
}

/// For the files that do not show whether they are for WPF or for WinUI.
fn usual_toolkit(files: &[XmlFile], resources: &Resources) -> Option<Toolkit> {
    let toolkits: Vec<Toolkit> = files.iter().filter_map(|file| Toolkit::of(&file.root)).collect();
    let has_winui = resources.has_resw || toolkits.contains(&Toolkit::WinUi);
    match (toolkits.contains(&Toolkit::Wpf), has_winui) {
        (true, false) => Some(Toolkit::Wpf),
        (false, true) => Some(Toolkit::WinUi),
        _ => None,
    }
}

fn add_keyed_strings<'a>(element: &'a Element, strings: &mut HashMap<&'a str, Vec<&'a str>>) {
    if let Some(key) = key_of_string(element) {
        strings.entry(key).or_default().push(element.text.trim());
    }
    for child in &element.children {
        add_keyed_strings(child, strings);
    }
}

impl<'a> Shared<'a> {
    fn text_of(&self, value: &MarkupValue<'a>) -> Option<&'a str> {
        match *value {
            MarkupValue::Literal(text) => Some(text),
            MarkupValue::Resource(key) => match self.keyed_strings.get(key)?.as_slice() {
                [only] => Some(only),
                _ => None,
            },
            MarkupValue::Constant(name) => self.from_code.constant(name),
            MarkupValue::Bound(_) | MarkupValue::OneOf(_) | MarkupValue::Null => None,
        }
    }
}

impl<'a> Reader<'a> {
    /// Returns the element's text, or else the first that it holds.
    fn visit(&mut self, element: &'a Element) -> Vec<String> {
        let class = element.name.local.as_str();
        if class.ends_with(".AutomationId") {
            return Vec::new();
        }
        let mut captions = Vec::new();
        let mut own_index = None;
        if class == "Setter" {
            self.setter(element);
        } else if key_of_string(element).is_some() {
            self.contents.strings.push(element.text.trim().to_owned());
        } else {
            self.add_other_strings(element);
            captions = self.add_captions(element);
            if let Some(mut control) = self.control(element) {
                for caption in &captions {
                    control.note_caption(caption);
                }
                own_index = Some(self.controls.len());
                self.controls.push(control);
            }
        }
        for child in &element.children {
            let inner = self.visit(child);
            // A button without a caption shows that of the text block in it.
            if captions.is_empty() && !inner.is_empty() {
                captions = inner;
                if let Some(index) = own_index {
                    self.controls[index].note_caption(&captions[0]);
                }
            }
        }
        captions
    }

    /// `Property="AutomationProperties.AutomationId"`, or `Target="pay.(AutomationProperties.…)"`.
    fn setter(&mut self, setter: &'a Element) {
        let target = setter.attribute("Property").or(setter.attribute("Target"));
        let name = target.unwrap_or_default().trim_end_matches(')').rsplit(['.', '(']).next();
        let Some(value) = property(setter, "Value") else { return };
        if name == Some("AutomationId") {
            if let Some(SetId { id, line }) = self.id_of(value) {
                self.controls.push(Control::new(line, "Setter", id));
            }
        } else if let MarkupValue::Literal(text) = value.value
            && name.is_some_and(|name| name == "Name" || CAPTIONS.contains(&name))
        {
            self.contents.add_caption(text, &self.line(value.line));
        }
    }

    fn control(&mut self, element: &'a Element) -> Option<Control> {
        let class = element.name.local.as_str();
        if class.contains('.') {
            return None;
        }
        let is_off_screen = element.name.prefix.is_empty()
            && NOT_CONTROLS.split(' ').any(|ending| class.ends_with(ending));
        let mut names = self.names(element);
        let mut control = match self.set_id(element) {
            Some(SetId { id, line }) => Control::new(line, class, id),
            None if names.is_empty() || is_off_screen => return None,
            None if self.toolkit == Some(Toolkit::Maui) => {
                names.clear();
                Control::new(self.line(element.line), class, OwnId::Absent)
            }
            None => {
                let name = names.remove(0);
                Control::new(self.line(name.line), class, OwnId::Fixed(identifier(name.value)))
            }
        };
        control.has_id_from_code = self.id_from_code(element).is_some();
        control.overridden = names.iter().map(|name| identifier(name.value)).collect();
        // One command can serve many controls, which only its parameter tells apart.
        let actions: &[&str] =
            if element.attribute("CommandParameter").is_some() { &[] } else { &ACTIONS };
        for written in ["Name", "Uid"].iter().chain(actions).filter_map(|it| element.attribute(it))
        {
            control.marks.extend(mark(written).map(identifier));
        }
        Some(control)
    }

    /// What would be its id if none were set, the strongest first.
    fn names(&mut self, element: &'a Element) -> Vec<Named<'a>> {
        let uid = named(element, "Uid");
        let mut names = Vec::new();
        match self.toolkit {
            Some(Toolkit::Wpf) => names.extend(uid),
            None => self.contents.strings.extend(uid.map(|uid| uid.value.to_owned())),
            Some(_) => {}
        }
        names.extend(named(element, "Name"));
        names
    }

    /// The code-behind has the last word, then the resources, then the markup.
    fn set_id(&mut self, element: &'a Element) -> Option<SetId> {
        if let Some(given) = self.id_from_code(element) {
            let id = OwnId::Fixed(identifier(&given.id));
            let replaced = property(element, AUTOMATION_ID).map(|set| set.value);
            if let Some(MarkupValue::Literal(markup_id)) = replaced {
                self.contents.strings.push(markup_id.to_owned());
            }
            return Some(SetId { id, line: given.line.clone() });
        }
        if let Some(set) = self.settings(element).iter().find(|it| it.property == AUTOMATION_ID) {
            return Some(SetId {
                id: OwnId::Fixed(identifier(&set.value)),
                line: set.line.clone(),
            });
        }
        let is_maui = self.toolkit == Some(Toolkit::Maui);
        self.id_of(property(element, if is_maui { "AutomationId" } else { AUTOMATION_ID })?)
    }

    fn id_from_code(&self, element: &Element) -> Option<&'a GivenId> {
        self.shared.from_code.id_given_to(&self.file.place.name, element.attribute("Name")?)
    }

    fn id_of(&mut self, property: Assigned<'a>) -> Option<SetId> {
        match &property.value {
            MarkupValue::Null => return None,
            MarkupValue::Bound(format) => self.contents.add_built(format, true),
            MarkupValue::OneOf(ids) => {
                self.contents.strings.extend(ids.iter().map(ToString::to_string));
            }
            _ => {}
        }
        let fixed = self.shared.text_of(&property.value);
        self.contents.has_computed_ids |= fixed.is_none();
        let id = fixed.map_or(OwnId::Computed, |id| OwnId::Fixed(identifier(id)));
        Some(SetId { id, line: self.line(property.line) })
    }

    fn settings(&self, element: &Element) -> &'a [Setting] {
        match element.attribute("Uid") {
            Some(uid) if self.toolkit != Some(Toolkit::Wpf) => {
                self.shared.resources.settings_of(uid)
            }
            _ => &[],
        }
    }

    /// Adds those that the markup gives the element. Returns all its text, the likeliest Name first.
    fn add_captions(&mut self, element: &'a Element) -> Vec<String> {
        let mut captions = Vec::new();
        for Assigned { value, line } in CAPTIONS.iter().filter_map(|name| property(element, name)) {
            if let Some(text) = self.shared.text_of(&value) {
                self.contents.add_caption(text, &self.line(line));
                captions.push(text.to_owned());
            }
        }
        let text = element.text.split_whitespace().collect::<Vec<_>>().join(" ");
        if !text.is_empty() {
            self.contents.add_caption(&text, &self.line(element.line));
            captions.push(text);
        }
        let settings = self.settings(element).iter().filter(|one| one.property != AUTOMATION_ID);
        captions.extend(settings.map(|setting| setting.value.clone()));
        for hint in HINTS.iter().filter_map(|name| element.attribute(name)) {
            if let MarkupValue::Literal(text) = markup_value::parse(hint) {
                captions.push(text.to_owned());
            }
        }
        captions
    }

    /// An app's own control or property may pass an id on, as in `<my:Field Key="iban"/>`.
    fn add_other_strings(&mut self, element: &'a Element) {
        for attribute in &element.attributes {
            let local = attribute.name.local.as_str();
            let is_read_elsewhere = matches!(attribute.name.prefix.as_str(), "x" | "xmlns")
                || local.starts_with("AutomationProperties.")
                || local == "Name"
                || CAPTIONS.contains(&local)
                || (local == "AutomationId" && self.toolkit == Some(Toolkit::Maui));
            let could_be_an_id = !element.name.prefix.is_empty()
                || !attribute.name.prefix.is_empty()
                || local.ends_with("Id")
                || matches!(local, "Tag" | "ConverterParameter");
            if could_be_an_id
                && !is_read_elsewhere
                && let Some(value) = self.shared.text_of(&markup_value::parse(&attribute.value))
            {
                self.contents.add_string(value);
            }
        }
    }

    fn line(&self, number: usize) -> SourceLine {
        SourceLine::new(&self.file.place.name, number)
    }
}

fn key_of_string(element: &Element) -> Option<&str> {
    if element.name.local == "String" { element.attribute("Key") } else { None }
}

/// `x:Name`, `Name` or `x:Uid`.
struct Named<'a> {
    value: &'a str,
    line: usize,
}

fn named<'a>(element: &'a Element, attribute: &str) -> Option<Named<'a>> {
    match property(element, attribute)? {
        Assigned { value: MarkupValue::Literal(value), line } => Some(Named { value, line }),
        _ => None,
    }
}

/// A name as it is, or the path of a binding. Anything else could hold a caption.
fn mark(written: &str) -> Option<&str> {
    let mut mark = written;
    if let Some((_, arguments)) = written.strip_prefix('{').and_then(|it| it.split_once(' ')) {
        let mut arguments = arguments.trim_end_matches('}').split(',').map(str::trim);
        let path = arguments.find(|it| it.starts_with("Path=") || !it.contains('='))?;
        mark = markup_value::first_argument(path);
    }
    let is_plain = mark.chars().all(|c| c.is_alphanumeric() || "._:/".contains(c));
    if is_plain && !mark.is_empty() { Some(mark) } else { None }
}

//! `.resw` and `.resx` files, of which only the default language counts.

use foldhash::{HashMap, HashSet};

use super::contents::Contents;
use super::files::XmlFile;
use crate::files::SourceLine;

/// What the resources set on the element with each `x:Uid`.
#[derive(Default)]
pub(super) struct Resources {
    by_uid: HashMap<String, Vec<Setting>>,
    /// Only UWP and WinUI apps have `.resw` files.
    pub has_resw: bool,
}

pub(super) struct Setting {
    /// Such as `Content`, or `AutomationProperties.AutomationId`.
    pub property: String,
    pub value: String,
    pub line: SourceLine,
}

impl Resources {
    /// Each value that is no id is also a caption.
    pub(super) fn read(files: &[XmlFile], contents: &mut Contents) -> Self {
        let mut resources = Self::default();
        for XmlFile { place, root } in files {
            resources.has_resw |= is_resw(&place.name);
            for data in root.children.iter().filter(|child| child.name.local == "data") {
                let Some(key) = data.attribute("name") else { continue };
                let Some(value) = data.children.iter().find(|one| one.name.local == "value") else {
                    continue;
                };
                // A picture, a size, or a note of the Windows Forms designer.
                if data.attribute("type").or(data.attribute("mimetype")).is_some()
                    || key.starts_with(">>")
                {
                    continue;
                }
                let line = SourceLine::new(&place.name, value.line);
                if !key.ends_with(".AutomationId") {
                    contents.add_caption(&value.text, &line);
                }
                resources.add(key, &value.text, line);
            }
        }
        resources
    }

    /// `key` is as in `Pay.[using:Windows.UI.Xaml.Automation]AutomationProperties.Name`.
    fn add(&mut self, key: &str, value: &str, line: SourceLine) {
        let Some((uid, property)) = key.split_once('.') else { return };
        let property = property.rsplit(']').next().unwrap_or(property).to_owned();
        let setting = Setting { property, value: value.to_owned(), line };
        self.by_uid.entry(uid.to_lowercase()).or_default().push(setting);
    }

    /// `uid` may name its file, as `/Till/Pay` does. Windows finds a resource in any letter case.
    pub(super) fn settings_of(&self, uid: &str) -> &[Setting] {
        let key = uid.rsplit('/').next().unwrap_or(uid).to_lowercase();
        self.by_uid.get(&key).map_or(&[], Vec::as_slice)
    }
}

/// Those of the files that are resources in another language than the default: `Till.de.resx` beside
/// `Till.resx`, and `de-DE/Till.resw` beside `en-US/Till.resw`. With no English one, all count.
pub(super) fn translations<'a>(names: impl Iterator<Item = &'a String>) -> HashSet<&'a str> {
    let names: HashSet<&str> = names.map(String::as_str).collect();
    let mut translations = names.clone();
    translations.retain(|name| default_of(name).iter().any(|other| names.contains(other.as_str())));
    translations
}

/// The files that `name` would be a translation of.
fn default_of(name: &str) -> Vec<String> {
    if let Some(stem) = name.strip_suffix(".resx") {
        let neutral = stem.rsplit_once('.').map(|(neutral, _)| format!("{neutral}.resx"));
        return neutral.into_iter().collect();
    }
    let Some((folder, file)) = name.rsplit_once('/') else { return Vec::new() };
    let language = folder.rsplit('/').next().unwrap_or(folder);
    let above = folder.strip_suffix(language).unwrap_or_default();
    let english = ["en-US", "en-us", "en"];
    if english.contains(&language) || !is_resw(name) {
        return Vec::new();
    }
    english.iter().map(|english| format!("{above}{english}/{file}")).collect()
}

fn is_resw(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".resw")
}

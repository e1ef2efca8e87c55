//! Ids for suggested selectors, made of authored ids, stable classes and control types alone.

use foldhash::{HashMap, HashMapExt, HashSet};

use super::Suggestion;
use super::role::lasting;
use crate::dump::tree::{ControlType, Element, ElementId, Property};
use crate::privacy::Gate;
use crate::strings::words;

/// In letters. A character of a script without letter case, such as Chinese, counts as two.
const SHORTEST: usize = 3;

const DIALOG_CLASS: &str = "#32770";

/// Words that fit any control, beside those that name a kind of control.
const GENERIC_WORDS: &str = "\
    area cell content data default element frame icon id item null report root row scroll \
    undefined unknown value viewer widget wrapper \
    按钮 按鈕 文本 文本框 输入框 标签 列表 窗口 窗体 面板 控件 菜单 表格 容器 报告 报表 内容 项目 \
    ボタン ラベル 버튼";

#[derive(Clone)]
pub(crate) struct SelectorId {
    pub name: String,
    pub source: IdSource,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum IdSource {
    AutomationId,
    AncestorAndType,
}

/// Why an element's own id gives no name. It is final only if no ancestor has one either.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    NoSource,
    MostlyDigits,
    TooShort,
    Generic,
}

/// Selectors with one query share an id, and all others that pass the gates differ.
pub(super) fn assign(suggestions: &mut [Suggestion], gate: &Gate, mut taken: HashSet<String>) {
    let mut namer = Namer { gate, inherited: HashMap::default() };
    // The first suggestion with each query, and how many of those want each name.
    let mut first_with_query: HashMap<String, usize> = HashMap::with_capacity(suggestions.len());
    let mut claims: HashMap<String, usize> = HashMap::with_capacity(suggestions.len());
    for (index, suggestion) in suggestions.iter_mut().enumerate() {
        suggestion.id = namer.plain(suggestion.screen, suggestion.element);
        if let (Ok(located), Ok(id)) = (&suggestion.located, &suggestion.id)
            && !first_with_query.contains_key(&located.query)
        {
            first_with_query.insert(located.query.clone(), index);
            *claims.entry(id.name.clone()).or_default() += 1;
        }
    }
    taken.reserve(first_with_query.len());
    let mut last_numbers: HashMap<String, usize> = HashMap::default();
    for index in 0..suggestions.len() {
        let suggestion = &suggestions[index];
        let (Ok(located), Ok(id)) = (&suggestion.located, &suggestion.id) else { continue };
        let first = first_with_query[&located.query];
        if first != index {
            suggestions[index].id = suggestions[first].id.clone();
            continue;
        }
        let is_contested = claims[&id.name] > 1 || taken.contains(&id.name);
        let stem = if is_contested { namer.qualified(suggestion, id) } else { id.name.clone() };
        let mut name = stem.clone();
        while !taken.insert(name.clone()) {
            let number = last_numbers.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}_{number}");
        }
        suggestions[index].id = Ok(SelectorId { name, source: id.source });
    }
}

struct Namer<'a> {
    gate: &'a Gate,
    /// By screen and element: its own name, or that of the nearest ancestor with one.
    inherited: HashMap<(usize, ElementId), Option<String>>,
}

impl Namer<'_> {
    fn plain(&mut self, screen: usize, element: Element) -> Result<SelectorId, Refusal> {
        match self.own(element, Property::AutomationId) {
            Ok(name) => Ok(SelectorId { name, source: IdSource::AutomationId }),
            Err(refusal) => {
                let ancestor = self.of_ancestor(screen, element).ok_or(refusal)?;
                let name = match element.control_type().name() {
                    "" => format!("{ancestor}_element"),
                    kind => format!("{ancestor}_{}", snake_case(kind)),
                };
                Ok(SelectorId { name, source: IdSource::AncestorAndType })
            }
        }
    }

    /// A longer name, for one that several selectors want.
    fn qualified(&mut self, suggestion: &Suggestion, id: &SelectorId) -> String {
        let Suggestion { screen, element, .. } = *suggestion;
        let parts = match id.source {
            IdSource::AutomationId => {
                let anchor = suggestion.located.as_ref().ok().and_then(|located| located.anchor);
                let anchor = anchor.map(|anchor| element.tree().get(anchor));
                let named = anchor.and_then(|anchor| self.own(anchor, Property::AutomationId).ok());
                [named.or_else(|| self.of_ancestor(screen, element)), Some(id.name.clone())]
            }
            IdSource::AncestorAndType => {
                [Some(id.name.clone()), self.own(element, Property::ClassName).ok()]
            }
        };
        parts.into_iter().flatten().collect::<Vec<_>>().join("_")
    }

    fn own(&self, element: Element, property: Property) -> Result<String, Refusal> {
        match lasting(element, property, self.gate).ok_or(Refusal::NoSource)?.as_str() {
            DIALOG_CLASS => Ok("dialog".into()),
            identifier => valid(snake_case(identifier)),
        }
    }

    /// A window without an id is named by its class.
    fn of_ancestor(&mut self, screen: usize, element: Element) -> Option<String> {
        let mut passed = Vec::new();
        let mut name = None;
        for ancestor in element.ancestors() {
            if let Some(known) = self.inherited.get(&(screen, ancestor.id())) {
                name = known.clone();
                break;
            }
            passed.push(ancestor.id());
            name = self.own(ancestor, Property::AutomationId).ok();
            let is_window = ancestor.control_type() == ControlType::Window || ancestor.depth() == 0;
            if name.is_none() && is_window {
                name = self.own(ancestor, Property::ClassName).ok();
            }
            if name.is_some() {
                break;
            }
        }
        self.inherited.extend(passed.into_iter().map(|id| ((screen, id), name.clone())));
        name
    }
}

/// Letters and digits of every script are kept.
fn snake_case(identifier: &str) -> String {
    words::snake_case(identifier, char::is_alphanumeric)
}

fn valid(name: String) -> Result<String, Refusal> {
    let letters = name.chars().filter(|c| c.is_alphabetic());
    let letter_count: usize = letters.map(|c| if c.is_lowercase() { 1 } else { 2 }).sum();
    if name.chars().filter(|c| c.is_numeric()).count() > letter_count {
        Err(Refusal::MostlyDigits)
    } else if letter_count < SHORTEST {
        Err(Refusal::TooShort)
    } else if name
        .split(|c: char| !c.is_alphabetic())
        .all(|word| word.is_empty() || is_generic(word))
    {
        Err(Refusal::Generic)
    } else {
        Ok(name)
    }
}

fn is_generic(word: &str) -> bool {
    words::control_kinds(word) != 0
        || GENERIC_WORDS.split(' ').any(|generic| generic == word)
        || ControlType::STANDARD.iter().any(|kind| kind.name().eq_ignore_ascii_case(word))
}

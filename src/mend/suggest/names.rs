//! Ids for suggested selectors, made of authored ids, stable classes and control types alone.

use foldhash::{HashMap, HashSet};

use super::Suggestion;
use super::role::lasting;
use crate::dump::tree::{ControlType, Element, ElementId, Property};
use crate::privacy::Gate;

/// In letters. A character of a script without letter case, such as Chinese, counts as two.
const SHORTEST: usize = 3;

const DIALOG_CLASS: &str = "#32770";

/// With the control types, the words that fit any control.
const GENERIC_WORDS: &str = "\
    area bar box btn cell check combo container content control ctrl data default dialog element \
    field form frame grid icon id input item label layout lbl link null panel radio report root row \
    scroll txt undefined unknown value view viewer widget wrapper \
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
    let mut ids: Vec<_> = suggestions.iter().map(|s| namer.plain(s.screen, s.element)).collect();

    let mut first_with_query = HashMap::default();
    let mut claims: HashMap<String, usize> = HashMap::default();
    let mut owners = Vec::new();
    for (index, (suggestion, id)) in suggestions.iter().zip(&ids).enumerate() {
        if let (Ok(located), Ok(id)) = (&suggestion.located, id) {
            let owner = *first_with_query.entry(&located.query).or_insert(index);
            *claims.entry(id.name.clone()).or_default() += usize::from(owner == index);
            owners.push((index, owner));
        }
    }
    let mut last_numbers: HashMap<String, usize> = HashMap::default();
    for (index, owner) in owners {
        if index != owner {
            ids[index] = ids[owner].clone();
        } else if let Ok(id) = &mut ids[index] {
            if claims[&id.name] > 1 || taken.contains(&id.name) {
                id.name = namer.qualified(&suggestions[index], id);
            }
            let stem = id.name.clone();
            while !taken.insert(id.name.clone()) {
                let number = last_numbers.entry(stem.clone()).or_insert(1);
                *number += 1;
                id.name = format!("{stem}_{number}");
            }
        }
    }
    suggestions.iter_mut().zip(ids).for_each(|(suggestion, id)| suggestion.id = id);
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
                let kind =
                    Some(snake_case(element.control_type().name())).filter(|k| !k.is_empty());
                let name = format!("{ancestor}_{}", kind.as_deref().unwrap_or("element"));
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
        let found = element.ancestors().find_map(|ancestor| {
            let known = self.inherited.get(&(screen, ancestor.id())).cloned();
            known.or_else(|| {
                passed.push(ancestor.id());
                let is_window =
                    ancestor.control_type() == ControlType::Window || ancestor.depth() == 0;
                let by_class =
                    || is_window.then(|| self.own(ancestor, Property::ClassName).ok())?;
                self.own(ancestor, Property::AutomationId).ok().or_else(by_class).map(Some)
            })
        });
        let name = found.flatten();
        self.inherited.extend(passed.into_iter().map(|id| ((screen, id), name.clone())));
        name
    }
}

fn valid(name: String) -> Result<String, Refusal> {
    let weight = |c: char| if c.is_lowercase() { 1 } else { 2 };
    let letters: usize = name.chars().filter(|c| c.is_alphabetic()).map(weight).sum();
    let is_generic = |word: &str| {
        GENERIC_WORDS.split(' ').any(|generic| generic == word)
            || ControlType::STANDARD.iter().any(|kind| kind.name().eq_ignore_ascii_case(word))
    };
    if name.chars().filter(|c| c.is_numeric()).count() > letters {
        Err(Refusal::MostlyDigits)
    } else if letters < SHORTEST {
        Err(Refusal::TooShort)
    } else if name
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .all(is_generic)
    {
        Err(Refusal::Generic)
    } else {
        Ok(name)
    }
}

/// Letters and digits of every script are kept.
fn snake_case(identifier: &str) -> String {
    let mut name = String::with_capacity(identifier.len() + 4);
    for word in identifier.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let (mut previous, mut rest) = (None, word.chars().peekable());
        while let Some(c) = rest.next() {
            let ends_capitals = rest.peek().is_some_and(|next| next.is_lowercase());
            let starts_word = previous.is_none_or(|previous: char| {
                c.is_uppercase() && (!previous.is_uppercase() || ends_capitals)
            });
            if starts_word && !name.is_empty() {
                name.push('_');
            }
            name.extend(c.to_lowercase());
            previous = Some(c);
        }
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_words_in_any_script() {
        for (id, name) in [
            ("btnSave", "btn_save"),
            ("PART_URLField", "part_url_field"),
            ("num5Button", "num5_button"),
            ("Main.übersicht", "main_übersicht"),
            ("保存", "保存"),
            ("订单-提交按钮", "订单_提交按钮"),
        ] {
            assert_eq!(valid(snake_case(id)).as_deref(), Ok(name));
        }
    }

    #[test]
    fn poor_ids_are_refused() {
        for (refusal, ids) in [
            (Refusal::MostlyDigits, "2-0 1148 a123 行12345"),
            (Refusal::TooShort, "ok 确 --"),
            (Refusal::Generic, "button report textBox1 ListItem 按钮 按钮2"),
        ] {
            ids.split(' ').for_each(|id| assert_eq!(valid(snake_case(id)), Err(refusal), "{id}"));
        }
    }
}

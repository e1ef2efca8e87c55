//! XPath's string functions. Each gives back a [`Text`], so none is a way out.

use super::{Number, Text};

pub(super) fn is_xml_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\r' | '\n')
}

impl Text<'_> {
    pub(crate) fn concat(parts: &[Text]) -> Text<'static> {
        Text::new(parts.iter().map(Text::raw).collect::<String>())
    }

    pub(crate) fn before(&self, mark: &Text) -> Text<'static> {
        Text::new(self.raw().split_once(mark.raw()).unwrap_or_default().0.to_owned())
    }

    pub(crate) fn after(&self, mark: &Text) -> Text<'static> {
        Text::new(self.raw().split_once(mark.raw()).unwrap_or_default().1.to_owned())
    }

    pub(crate) fn substring(&self, start: Number, length: Option<Number>) -> Text<'static> {
        let first = start.round().raw();
        let end = length.map_or(f64::INFINITY, |length| first + length.round().raw());
        let kept = (1u32..).zip(self.raw().chars());
        let kept = kept.filter(|&(position, _)| (first..end).contains(&f64::from(position)));
        Text::new(kept.map(|(_, c)| c).collect::<String>())
    }

    pub(crate) fn normalize_space(&self) -> Text<'static> {
        let words = self.raw().split(is_xml_space).filter(|word| !word.is_empty());
        Text::new(words.collect::<Vec<_>>().join(" "))
    }

    pub(crate) fn translate(&self, from: &Text, to: &Text) -> Text<'static> {
        let replace = |c: char| match from.raw().chars().position(|listed| listed == c) {
            Some(place) => to.raw().chars().nth(place),
            None => Some(c),
        };
        Text::new(self.raw().chars().filter_map(replace).collect::<String>())
    }

    pub(crate) fn lowercase(&self) -> Text<'static> {
        Text::new(self.raw().to_lowercase())
    }
}

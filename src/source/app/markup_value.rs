//! The value of a property in XAML, which may be an attribute or an element of its own.

use super::contents::template_parts;
use super::xml::Element;

pub(super) enum MarkupValue<'a> {
    Literal(&'a str),
    /// `{StaticResource Key}`.
    Resource(&'a str),
    /// `{x:Static local:Ids.Pay}`, as `Ids.Pay`. `{x:Bind}` can name a constant too.
    Constant(&'a str),
    /// A binding, with the parts of its `StringFormat` if it has one.
    Bound(Vec<Option<String>>),
    /// `{OnPlatform WinUI=pay, Default=other}`, as its values.
    OneOf(Vec<&'a str>),
    Null,
}

pub(super) struct Assigned<'a> {
    pub value: MarkupValue<'a>,
    pub line: usize,
}

/// `name` is as an attribute has it, such as `Content` or `AutomationProperties.Name`.
pub(super) fn property<'a>(element: &'a Element, name: &str) -> Option<Assigned<'a>> {
    for attribute in &element.attributes {
        if attribute.name.local == name {
            return Some(Assigned { value: parse(&attribute.value), line: attribute.line });
        }
    }
    for child in &element.children {
        let on_own_class = child.name.local.strip_prefix(element.name.local.as_str());
        let is_attached = name.contains('.') && child.name.local == name;
        if is_attached || on_own_class.and_then(|rest| rest.strip_prefix('.')) == Some(name) {
            return Some(Assigned { value: of_element(child), line: child.line });
        }
    }
    None
}

pub(super) fn parse(written: &str) -> MarkupValue<'_> {
    if let Some(escaped) = written.strip_prefix("{}") {
        return MarkupValue::Literal(escaped);
    }
    let Some(extension) = written.strip_prefix('{') else {
        return if written.is_empty() { MarkupValue::Null } else { MarkupValue::Literal(written) };
    };
    let extension = extension.trim().strip_suffix('}').unwrap_or(extension);
    let (name, arguments) = extension.split_once(' ').unwrap_or((extension, ""));
    let first = first_argument(arguments);
    match without_prefix(name) {
        "OnPlatform" | "OnIdiom" => {
            MarkupValue::OneOf(arguments.split(',').map(first_argument).collect())
        }
        "Null" => MarkupValue::Null,
        "StaticResource" | "DynamicResource" | "ThemeResource" => MarkupValue::Resource(first),
        "Static" => MarkupValue::Constant(without_prefix(first)),
        // A function may put its argument into the id: `{x:Bind Ids.Of('Row', Index)}`.
        "Bind"
            if first.contains('(')
                && let Some(literal) = arguments.split('\'').nth(1) =>
        {
            MarkupValue::Bound(vec![None, Some(literal.to_owned()), None])
        }
        "Bind" if first.contains(':') => MarkupValue::Constant(without_prefix(first)),
        _ => {
            let format = arguments.split_once("StringFormat=").unwrap_or_default().1;
            bound(first_argument(format))
        }
    }
}

fn without_prefix(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// Without its name, as in `Path=Pay`.
pub(super) fn first_argument(arguments: &str) -> &str {
    let first = arguments.split(',').next().unwrap_or_default();
    first.rsplit('=').next().unwrap_or_default().trim().trim_matches('\'')
}

fn of_element(property: &Element) -> MarkupValue<'_> {
    let text = match property.children.first() {
        Some(inner) if inner.name.local == "String" => inner.text.trim(),
        Some(inner) if inner.name.local.starts_with("On") => {
            let attributes =
                [inner].into_iter().chain(&inner.children).flat_map(|it| &it.attributes);
            return MarkupValue::OneOf(attributes.map(|it| it.value.as_str()).collect());
        }
        Some(inner) => return bound(inner.attribute("StringFormat").unwrap_or_default()),
        None => property.text.trim(),
    };
    if text.is_empty() { MarkupValue::Null } else { MarkupValue::Literal(text) }
}

fn bound(format: &str) -> MarkupValue<'static> {
    MarkupValue::Bound(template_parts(&format.trim_start_matches("{}").replace('\\', "")))
}

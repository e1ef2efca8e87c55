//! A function that the team says makes a search, where its body is elsewhere or cannot be followed.

use std::str::FromStr;

use super::call::{Call, Step};
use super::winapp;
use crate::selector::dialect::Strategy;
use crate::source::language::Language;
use crate::source::locator::{Library, fold, strategy_named};
use crate::source::syntax::powershell::PARAMETER_NAME;
use crate::source::value::Argument;

#[derive(Clone)]
pub(crate) struct Wrapper {
    /// As the user wrote it.
    pub declaration: String,
    name: String,
    /// Of the argument that holds the value, from 0.
    position: usize,
    strategy: Strategy,
    /// An XPath with `{}` where the argument goes.
    template: Option<String>,
}

impl FromStr for Wrapper {
    type Err = &'static str;

    fn from_str(declaration: &str) -> Result<Self, Self::Err> {
        let (function, way) = declaration
            .split_once('=')
            .ok_or("write NAME=STRATEGY, such as ClickById=accessibility-id")?;
        let (name, position) = function.split_once(':').unwrap_or((function, "1"));
        let name = fold(name.rsplit('.').next().unwrap_or(name));
        if name.is_empty() {
            return Err("the function's name is missing");
        }
        let position =
            position.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let template = if way.contains("{}") { Some(way.trim().to_owned()) } else { None };
        let strategy = if template.is_some() { Some(Strategy::XPath) } else { strategy_named(way) };
        Ok(Self {
            declaration: declaration.to_owned(),
            name,
            position: position.ok_or("an argument's position is a number from 1")?,
            strategy: strategy.ok_or("the strategy is accessibility-id, name, class-name, tag-name, xpath, or an XPath that holds {}")?,
            template,
        })
    }
}

impl Wrapper {
    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.name == fold(name)
    }

    /// Whether both speak of the same argument of the same function.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (&self.name, self.position) == (&other.name, other.position)
    }

    /// A list stands for alternatives, each of which is searched for.
    pub(super) fn read<'a>(&self, call: &Call<'_, 'a>) -> Vec<Step<'a>> {
        let is_script = call.node.language() == Language::PowerShell;
        // The name in `-Id btnSave` is no argument.
        let mut arguments = call.arguments.iter().filter(|argument| {
            !argument.value.literal().is_some_and(|word| word.has_modifier(PARAMETER_NAME))
        });
        let Some(given) = arguments.nth(self.position) else { return Vec::new() };
        let is_plural = self.name.contains("elements") || self.name.contains("findall");
        let mut steps = Vec::new();
        for value in given.value.items() {
            let value = match (&self.template, value.text()) {
                (Some(template), Ok(text)) => value.part(&template.replace("{}", text)),
                _ => value.clone(),
            };
            let argument = Argument::new(value, given.trace);
            let step = if is_script {
                winapp::wrapped(self.strategy, argument)
            } else {
                Step::using(Library::WebDriver, self.strategy, &argument, call.start())
            };
            steps.push(step.plural_if(is_plural));
        }
        steps
    }
}

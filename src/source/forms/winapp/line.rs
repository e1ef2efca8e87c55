//! Finds the selectors in what follows `winapp ui`. The dialect writes the query.

use crate::dump::tree::ControlType;
use crate::selector::dialect::Strategy;
use crate::selector::dialect::winapp::print;
use crate::source::forms::Step;
use crate::source::locator::{Expect, Hints, Library, Reason, Start};
use crate::source::value::{Argument, Trace, Value};
use crate::strings::is_among;

/// What a verb's arguments are.
#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Nothing,
    Selector,
    /// Without a selector, it acts on the window or on a point.
    SelectorOrNot,
    SelectorAndValue,
    /// Each is a selector or a point.
    TwoEnds,
    /// Its selector is the value of `--target`.
    Keys,
}

const VERBS: [(Takes, &str); 6] = [
    (Takes::Nothing, "status list-windows get-focused yield"),
    (Takes::Selector, "search invoke wait-for get-value get-property scroll scroll-into-view"),
    (Takes::SelectorOrNot, "inspect screenshot record focus click hover touch pen"),
    (Takes::SelectorAndValue, "set-value"),
    (Takes::TwoEnds, "drag"),
    (Takes::Keys, "send-keys"),
];
const SEARCH_OPTIONS: &str = "--root --type --class-name --target --gone";
const OPTIONS_WITH_VALUE: &str = "\
    -a --app -w --window --on --root --type --class-name --target -t --timeout -p --property \
    --value -d --depth -o --output --max --action --at --path --via --direction --to --wheel \
    --wheel-horizontal --duration-sec --fps --max-edge --hold-ms --dwell-ms --dwell-time \
    --duration-ms --gesture --to-point --distance --angle --fingers --pressure --tilt-x --tilt-y";
const FLAGS: &str = "\
    --json -q --quiet -v --verbose --gone --contains -i --interactive --ancestors --hide-disabled \
    --hide-offscreen --capture-screen --focus --double --right --verbatim --allow-system-keys \
    --eraser --frames --overwrite --cursor --no-click-highlight --show-hidden";

fn verb_named(word: &str) -> Option<Takes> {
    VERBS.iter().find(|(_, verbs)| is_among(verbs, word)).map(|(takes, _)| *takes)
}

pub(super) fn is_verb(word: &str) -> bool {
    verb_named(word).is_some()
}

pub(super) fn searches<'a>(verb: &str, words: &[Argument<'a>]) -> Result<Vec<Step<'a>>, Reason> {
    match verb_named(verb) {
        None if verb.starts_with('-') => Err(Reason::NoSearch),
        None => Err(Reason::UnknownWord),
        Some(Takes::Nothing) => Err(Reason::NoSearch),
        Some(takes) => Line::parse(words, takes)?.steps(verb, takes),
    }
}

/// Whether two lists differ only in options that change no search, such as `-w` and `--json`.
pub(in crate::source) fn search_alike(one: &Value, other: &Value) -> bool {
    let (Value::List(one), Value::List(other)) = (one, other) else { return false };
    without_idle_options(one) == without_idle_options(other)
}

fn without_idle_options<'v, 'a>(words: &'v [Value<'a>]) -> Vec<&'v Value<'a>> {
    let mut kept = Vec::new();
    let mut rest = words.iter();
    while let Some(word) = rest.next() {
        let text = word.text().unwrap_or_default();
        if is_among(SEARCH_OPTIONS, text) {
            kept.push(word);
        } else if is_among(OPTIONS_WITH_VALUE, text) {
            rest.next();
        } else if !is_among(FLAGS, text) {
            kept.push(word);
        }
    }
    kept
}

/// What follows the verb.
#[derive(Default)]
struct Line<'a> {
    positional: Vec<Argument<'a>>,
    root: Option<Argument<'a>>,
    control_type: Option<Argument<'a>>,
    class_name: Option<Argument<'a>>,
    target: Option<Argument<'a>>,
    is_gone: bool,
}

impl<'a> Line<'a> {
    fn parse(words: &[Argument<'a>], takes: Takes) -> Result<Self, Reason> {
        let room = if matches!(takes, Takes::SelectorAndValue | Takes::TwoEnds) { 2 } else { 1 };
        let mut line = Self::default();
        let mut rest = words.iter().peekable();
        while let Some(word) = rest.next() {
            let text = word.value.text().unwrap_or_default();
            let (option, attached) = match text.split_once('=') {
                Some((option, value)) => (option, Some(word.value.part(value))),
                None => (text, None),
            };
            if is_among(OPTIONS_WITH_VALUE, option) {
                let attached = attached.map(|value| Argument::new(value, word.trace));
                line.set(option, attached.or_else(|| rest.next().cloned()));
            } else if is_among(FLAGS, option) {
                let given = rest.next_if(|next| matches!(next.value.text(), Ok("true" | "false")));
                let value = attached.as_ref().or(given.map(|next| &next.value));
                let is_off = value.is_some_and(|value| value.text() == Ok("false"));
                line.is_gone |= option == "--gone" && !is_off;
            } else if matches!(option, "-h" | "-?" | "--help") {
                return Err(Reason::NoSearch);
            } else if word.keyword.is_some() && !word.is_unknown_spread() {
                // As in `-a:Notepad`.
                line.set(word.keyword.as_deref().unwrap_or_default(), Some(word.clone()));
            } else if word.value.is_null() || option == "--" {
                continue;
            } else if word.is_unknown_spread()
                || (word.value.is_unknown() && line.positional.len() >= room)
            {
                // It may hold a filter.
                return Err(word.value.reason());
            } else if option.starts_with("--") && line.positional.is_empty() && takes != Takes::Keys
            {
                // The next word may be its value, or the selector.
                return Err(Reason::UnknownWord);
            } else {
                line.positional.push(word.clone());
            }
        }
        Ok(line)
    }

    fn set(&mut self, option: &str, value: Option<Argument<'a>>) {
        match option {
            "--root" => self.root = value,
            "--type" => self.control_type = value,
            "--class-name" => self.class_name = value,
            "--target" => self.target = value,
            _ => {}
        }
    }

    fn steps(&self, verb: &str, takes: Takes) -> Result<Vec<Step<'a>>, Reason> {
        let mut selectors: Vec<&Argument> = match takes {
            Takes::Keys => self.target.iter().collect(),
            Takes::TwoEnds => self.positional.iter().take(2).filter(|end| !is_point(end)).collect(),
            _ => self.positional.iter().take(1).collect(),
        };
        selectors.retain(|selector| selector.value.text() != Ok(""));
        let mut steps: Vec<Step> = selectors.into_iter().map(|it| self.step(Some(it))).collect();
        if steps.is_empty() && (self.control_type.is_some() || self.class_name.is_some()) {
            steps.push(self.step(None));
        }
        if steps.is_empty() {
            let needs_one = matches!(takes, Takes::Selector | Takes::SelectorAndValue);
            return Err(if needs_one { Reason::Empty } else { Reason::NoSearch });
        }
        for step in &mut steps {
            if self.is_gone {
                step.expect = Expect::Optional;
            } else if verb == "search" {
                step.expect = Expect::Some;
            }
        }
        Ok(steps)
    }

    fn step(&self, selector: Option<&Argument<'a>>) -> Step<'a> {
        let mut hints = Hints::default();
        let mut trace = selector.map(|it| it.trace).unwrap_or_default();
        let filters = [&self.root, &self.control_type, &self.class_name];
        for part in selector.into_iter().chain(filters.into_iter().flatten()) {
            hints.literals.extend(part.value.literal());
            trace = trace.and(Trace { constant: None, ..part.trace });
        }
        let query = self.call(selector).map(|call| {
            hints.automation_id = call.automation_id().map(str::to_owned);
            hints.control_type = call.control_type.as_deref().and_then(ControlType::from_name);
            call.query()
        });
        Step { hints, trace, ..Step::new(Library::Winapp, query, Start::Root) }
    }

    fn call(&self, selector: Option<&Argument>) -> Result<print::Call, Reason> {
        Ok(print::Call {
            selector: text_of(selector)?,
            root: text_of(self.root.as_ref())?,
            control_type: text_of(self.control_type.as_ref())?,
            class_name: text_of(self.class_name.as_ref())?,
        })
    }
}

fn text_of(word: Option<&Argument>) -> Result<Option<String>, Reason> {
    word.map(|word| word.value.text().map(str::to_owned)).transpose()
}

fn is_point(word: &Argument) -> bool {
    let numbers = word.value.text().unwrap_or_default().split_once(',');
    numbers.is_some_and(|(x, y)| x.trim().parse::<f64>().is_ok() && y.trim().parse::<f64>().is_ok())
}

/// The search of a declared wrapper. winapp has one kind of selector for ids and Names.
pub(in crate::source) fn wrapped<'a>(strategy: Strategy, value: Argument<'a>) -> Step<'a> {
    match strategy {
        Strategy::AccessibilityId | Strategy::Name => Line::default().step(Some(&value)),
        Strategy::ClassName => Line { class_name: Some(value), ..Line::default() }.step(None),
        Strategy::TagName => Line { control_type: Some(value), ..Line::default() }.step(None),
        _ => Step::new(Library::Winapp, Err(Reason::OtherSearch), Start::Root),
    }
}

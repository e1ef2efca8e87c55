//! The keywords of one pywinauto search, in the order in which the library applies them.

use crate::dump::tree::{ControlType, Flag, Property};
use crate::privacy::Literal;
use crate::selector::dialect::chain::{Argument, Link, Term, Value};
use crate::selector::dialect::fault::Fault;
use crate::selector::dialect::notes::Notes;
use crate::selector::query::{
    Axis, Bound, Condition, Depth, Filter, Live, Match, Quirk, Step, Subject, Take, Test,
};

const KEYWORDS_OF_0_6: &str = "\
    handle control_type class_name depth ctrl_index framework_id control_id active_only \
    class_name_re process auto_id title title_re visible_only enabled_only best_match \
    predicate_func found_index parent top_level_only backend";
const KEYWORDS_ADDED_IN_0_7: &str = "\
    name name_re pid visible enabled auto_id_re control_type_re value value_re access_key \
    access_key_re accelerator accelerator_re full_control_type full_control_type_re rectangle \
    runtime_id legacy_action legacy_action_re legacy_descr legacy_descr_re legacy_help \
    legacy_help_re legacy_name legacy_name_re legacy_shortcut legacy_shortcut_re legacy_value \
    legacy_value_re";
const KEYWORDS_OF_LISTS: &str =
    "process pid class_name title name control_type content_only depth cache_enable";

/// The keywords that compare a string. Most have a twin in `_re` that takes a regex.
const STRING_KEYWORDS: [(&str, Property); 8] = [
    ("class_name", Property::ClassName),
    ("framework_id", Property::FrameworkId),
    ("auto_id", Property::AutomationId),
    ("title", Property::Name),
    ("name", Property::Name),
    ("value", Property::Value),
    ("access_key", Property::AccessKey),
    ("accelerator", Property::AcceleratorKey),
];

/// `child_window(name=...)` alone is no sign: it is the usual mistake for `title`, and a TypeError.
pub(super) fn is_only_in_0_7(link: &Link) -> bool {
    let keywords = link.arguments().iter().filter_map(|argument| argument.keyword);
    let mut signs = keywords.filter(|&keyword| (link.name, keyword) != ("child_window", "name"));
    let is_new_call = link.arguments.is_some() && matches!(link.name, "by" | "find" | "find_all");
    is_new_call
        || signs.any(|keyword| KEYWORDS_ADDED_IN_0_7.split(' ').any(|known| known == keyword))
}

pub(super) struct Keywords<'a, 'v> {
    pub is_0_7: bool,
    /// Whether the search is called on the desktop, or on an `Application`.
    pub is_top_level: bool,
    pub notes: &'a mut Notes<'v>,
}

/// The arguments of one call that are not `None`.
struct Given<'l, 's>(&'l [Argument<'s>]);

impl<'l, 's> Given<'l, 's> {
    fn check(
        link: &'l Link<'s>,
        known: impl Iterator<Item = &'static str> + Clone,
    ) -> Result<Self, Fault> {
        for Argument { keyword, span, .. } in link.arguments() {
            let cause = match keyword {
                Some(keyword) if known.clone().any(|known| known == *keyword) => continue,
                Some("name") => "0.6.9 has no `name`: write `title=`, or `by(name=...)` for 0.7",
                Some(_) => "pywinauto refuses this keyword",
                None => "expected a keyword, as in `auto_id=\"...\"`",
            };
            let keyword = keyword.unwrap_or_default().replace("automation", "auto");
            return Err(Fault::at(span.start, cause).near(&keyword, known));
        }
        Ok(Self(link.arguments()))
    }

    fn all(&self) -> impl Iterator<Item = (&'s str, &'l Argument<'s>)> + use<'l, 's> {
        let given = self.0.iter().filter(|argument| !matches!(argument.value.term, Term::Null));
        given.filter_map(|argument| Some((argument.keyword?, argument)))
    }

    fn get(&self, keyword: &str) -> Option<&'l Argument<'s>> {
        self.all().find(|(given, _)| *given == keyword).map(|(_, argument)| argument)
    }

    fn mentions(&self, keyword: &str) -> bool {
        self.0.iter().any(|argument| argument.keyword == Some(keyword))
    }
}

impl Keywords<'_, '_> {
    pub(super) fn new_step(&self, link: &Link) -> Step {
        link.step(if self.is_top_level { Axis::Child } else { Axis::Descendant }, Take::Only)
    }

    /// `child_window(...)`, `window(...)` or `by(...)`.
    pub(super) fn specification(&mut self, link: &Link) -> Result<Step, Fault> {
        let mut known: Vec<&str> = KEYWORDS_OF_0_6.split(' ').collect();
        if self.is_0_7 {
            known.extend(KEYWORDS_ADDED_IN_0_7.split(' '));
        }
        let given = Given::check(link, known.iter().copied())?;
        let mut step = self.new_step(link);
        self.mask_values(&given);
        self.reach_below_top_level(&mut step, &given);
        if let Some(Argument { value, span, .. }) = given.get("handle") {
            self.note_skipped(&given, "handle", &["handle"]);
            step.require(self.handle_test(value), span.clone());
            return Ok(step);
        }
        self.set_type_and_depth(&mut step, &given)?;
        // `ctrl_index` picks as soon as these filters have run, and the others are skipped.
        let early: &[&str] =
            if self.is_0_7 { &["class_name", "name", "title", "pid"] } else { &["class_name"] };
        let ctrl_index = if step.axis == Axis::Child { None } else { given.get("ctrl_index") };
        for (keyword, argument) in given.all() {
            if (ctrl_index.is_none() || early.contains(&keyword))
                && let Some(test) = self.test(keyword, &argument.value, &given)?
            {
                step.require(test, argument.span.clone());
            }
        }
        if let Some(Argument { value, span, .. }) = ctrl_index {
            let kept = [early, &["ctrl_index", "control_type", "depth"]].concat();
            self.note_skipped(&given, "ctrl_index", &kept);
            step.pick(Bound::of_index(value.integer()?), span.clone());
            return Ok(step);
        }
        if !self.is_0_7 && !given.mentions("visible_only") && link.name != "windows" {
            step.require(Test::PresumedVisible, link.span.clone());
        }
        self.choose(&mut step, &given)?;
        Ok(step)
    }

    /// `children(...)` or `descendants(...)`, which leave out any filter that is empty.
    pub(super) fn list(&mut self, link: &Link, axis: Axis) -> Result<Step, Fault> {
        let given = Given::check(link, KEYWORDS_OF_LISTS.split(' '))?;
        let mut step = link.step(axis, Take::All);
        self.mask_values(&given);
        self.set_type_and_depth(&mut step, &given)?;
        for (keyword, Argument { value, span, .. }) in given.all() {
            let keyword = if keyword == "title" { "name" } else { keyword };
            if let Some(test) = self.test(keyword, value, &given)?
                && value.string() != Some("")
            {
                step.require(test, span.clone());
            }
        }
        Ok(step)
    }

    /// With `top_level_only=False`, a search of the desktop goes on into the windows.
    fn reach_below_top_level(&self, step: &mut Step, given: &Given) {
        let argument = given.0.iter().find(|one| one.keyword == Some("top_level_only"));
        match argument.map(|argument| (&argument.value.term, &argument.span)) {
            _ if !self.is_top_level => {}
            None | Some((Term::Boolean(true), _)) => {}
            Some((Term::Boolean(false) | Term::Null, _)) => step.axis = Axis::Descendant,
            Some((_, span)) => {
                step.axis = Axis::Descendant;
                step.require(Test::Live(Live::ComputedArgument), span.clone());
            }
        }
    }

    /// An argument that the search skips could still hold text.
    fn mask_values(&mut self, given: &Given) {
        for (keyword, Argument { value, .. }) in given.all() {
            let is_count =
                matches!(keyword, "found_index" | "ctrl_index" | "depth" | "control_type");
            match value.term {
                Term::Boolean(_) => {}
                Term::Integer(_) if is_count => {}
                _ => value.mask(self.notes),
            }
        }
    }

    fn set_type_and_depth(&mut self, step: &mut Step, given: &Given) -> Result<(), Fault> {
        if let Some(Argument { value, span, .. }) = given.get("control_type") {
            let by_name = value.string().and_then(ControlType::from_name);
            if value.is_computed() {
                step.require(Test::Live(Live::ComputedArgument), span.clone());
            } else if self.is_0_7 && value.string().is_none() {
                self.notes.quirks.push(Quirk::NumericTypeFindsNothing);
                step.require(Test::Constant(false), span.clone());
            } else if value.string() != Some("") {
                let unknown = value.unknown_control_type(value.string().unwrap_or_default());
                let control_type = by_name.or(value.control_type_by_id()).ok_or(unknown)?;
                step.require_type(control_type, span.clone());
                self.notes.unmask(&value.span);
            }
        }
        if let Some(Argument { value, .. }) = given.get("depth")
            && !(self.is_top_level && step.axis == Axis::Child)
        {
            let most = usize::try_from(value.integer()?).ok().filter(|&most| most > 0);
            let most = most.ok_or(value.fault("`depth` counts from 1"))?;
            step.depth = Some(Depth { least: 1, most, needs_handle: !self.is_0_7 });
        }
        Ok(())
    }

    /// The filter that one keyword stands for, if it is one.
    fn test(&mut self, keyword: &str, value: &Value, given: &Given) -> Result<Option<Test>, Fault> {
        let plain = keyword.strip_suffix("_re").unwrap_or(keyword);
        if let Some(&(_, property)) = STRING_KEYWORDS.iter().find(|(known, _)| *known == plain) {
            let is_title = plain == "title" && !self.is_0_7;
            let subject = if is_title { Subject::Title } else { Subject::Property(property) };
            if plain == keyword {
                return Ok(Some(value.string_test(subject, Match::Equals, self.notes)));
            }
            let has_both_forms = given.get(plain).is_some();
            if has_both_forms && self.is_0_7 {
                return Err(value.fault("0.7 refuses a keyword beside its `_re` form"));
            }
            if has_both_forms && is_title {
                self.notes.quirks.push(Quirk::Overrides("title", "title_re"));
                return Ok(None);
            }
            return value.regex_test(subject, self.notes).map(Some);
        }
        let switch = if let Term::Boolean(switch) = value.term { Some(switch) } else { None };
        Ok(Some(match (keyword, switch) {
            ("visible_only" | "enabled_only" | "active_only", Some(false)) => return Ok(None),
            ("visible_only" | "visible", Some(on)) => Test::Flag(Flag::IsOffscreen, !on),
            ("enabled_only" | "enabled", Some(on)) => Test::Flag(Flag::IsEnabled, on),
            ("content_only", Some(on)) => Test::Flag(Flag::IsContentElement, on),
            ("active_only", _) => Test::Live(Live::Focus),
            ("process" | "pid" | "runtime_id", _) => Test::Live(Live::Process),
            ("parent", _) => return Err(value.fault("name the start with `within`")),
            ("backend", _) if value.string() == Some("win32") => {
                return Err(value.fault("the `win32` backend does not use UI Automation"));
            }
            ("control_type" | "depth" | "ctrl_index" | "found_index" | "best_match", _)
            | ("predicate_func" | "top_level_only" | "backend" | "cache_enable", _) => {
                return Ok(None);
            }
            _ if value.is_computed() => Test::Live(Live::ComputedArgument),
            _ => Test::Live(Live::UnsavedProperty),
        }))
    }

    /// The keywords that choose among what the filters have left.
    fn choose(&mut self, step: &mut Step, given: &Given) -> Result<(), Fault> {
        if let Some(Argument { value, span, .. }) = given.get("best_match") {
            match value.string().map(|name| Filter::BestMatch(Literal::new(name))) {
                Some(filter) => step.conditions.push(Condition { filter, span: span.clone() }),
                None => step.require(Test::Live(Live::ComputedArgument), span.clone()),
            }
        }
        if let Some(Argument { span, .. }) = given.get("predicate_func") {
            step.require(Test::Live(Live::Callback), span.clone());
        }
        if let Some(Argument { value, span, .. }) = given.get("found_index") {
            // 0.6.9 takes the slice from the index to the index plus one: from -1 to 0 is empty.
            if value.integer()? == -1 && !self.is_0_7 {
                self.notes.quirks.push(Quirk::MinusOneFindsNothing);
                step.pick(Bound::FromStart(0), span.clone());
            } else {
                step.pick(Bound::of_index(value.integer()?), span.clone());
            }
        }
        Ok(())
    }

    fn handle_test(&mut self, value: &Value) -> Test {
        let Ok(handle) = value.integer() else { return Test::Live(Live::Process) };
        let subject = Subject::Property(Property::Handle);
        let literal = Literal::new(handle.to_string());
        self.notes.test(subject, Match::Equals, literal, value.span.clone())
    }

    /// Warns of the first keyword that is given, and that `winner` makes the library skip.
    fn note_skipped(&mut self, given: &Given, winner: &'static str, kept: &[&str]) {
        let mut known = KEYWORDS_OF_0_6.split(' ');
        if let Some(skipped) = known.find(|word| !kept.contains(word) && given.get(word).is_some())
        {
            self.notes.quirks.push(Quirk::Overrides(winner, skipped));
        }
    }
}

//! Elements that a test would find if the driver read it as its author seems to have.

use super::lookalikes::Lookalikes;
use super::miss::Miss;
use super::near_misses::{HANDFUL, MOST, at_most};
use super::probe::Probe;
use crate::dump::tree::{ControlType, ElementId, Property};
use crate::privacy::{Pattern, Text};
use crate::selector::query::{Match, NodeTest, PropertyTest, Step, Subject, Test};

/// A shorter word turns up in other Names by chance. In a script without spaces, two are a word.
const SHORTEST_PHRASE: usize = 3;
/// A single word turns up by chance in a Name that is over this many times as long.
const MOST_TIMES_LONGER: usize = 3;
/// In a class of Windows Forms, what follows this changes between builds.
const BUILD_MARK: &str = ".app.0.";

/// `relaxed` is the failing step without `test`.
pub(super) fn find(
    probe: Probe,
    relaxed: &Step,
    test: &PropertyTest,
    lookalikes: &Lookalikes,
) -> Vec<(ElementId, Miss)> {
    let reader = Reader { probe, relaxed, test, lookalikes };
    if test.literal.text().is_empty() || test.property().is_volatile() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (miss, test) in reader.other_readings() {
        let ids = at_most(MOST, reader.passing(test, MOST + 1));
        found.extend(ids.into_iter().map(|id| (id, miss)));
    }
    found.extend(reader.longer_names());
    found
}

struct Reader<'a, 'l> {
    probe: Probe<'a>,
    relaxed: &'a Step,
    test: &'a PropertyTest,
    lookalikes: &'a Lookalikes<'l>,
}

impl Reader<'_, '_> {
    fn other_readings(&self) -> Vec<(Miss, Test)> {
        let wanted = self.test.literal.text();
        let property = self.test.property();
        let mut readings = Vec::new();
        if wanted.contains(&Text::new("*")) {
            let is_regex = wanted.contains(&Text::new(".*")) && self.test.is_equality();
            let patterns = [
                Pattern::wildcard(&wanted),
                if is_regex { Pattern::python(&wanted) } else { None },
            ];
            for pattern in patterns.into_iter().flatten() {
                readings.push((Miss::Wildcard(property), self.matching(Match::Regex(pattern))));
            }
        }
        if let Match::Regex(_) = self.test.how {
            readings.push((Miss::Unescaped(property), self.matching(Match::StartsWith)));
            let anywhere = Text::concat(&[Text::new("(?s).*(?:"), wanted.clone(), Text::new(")")]);
            if property == Property::Name
                && let Some(pattern) = Pattern::python(&anywhere)
            {
                readings.push((Miss::LaterInName, self.matching(Match::Regex(pattern))));
            }
        }
        if self.test.subject == Subject::Title {
            let subject = Subject::Property(Property::Name);
            let by_name = PropertyTest { subject, ..self.test.clone() };
            readings.push((Miss::TitleIsContent, Test::Property(by_name)));
        }
        if self.probe.rules.has_aliases
            && self.test.is_equality()
            && matches!(property, Property::Name | Property::AutomationId)
            && !self.could_be_any_caption()
            && let Some(owner) = self.lookalikes.with_alias(&wanted)
        {
            readings.push((Miss::Alias(property), Test::OneOf(vec![owner])));
        }
        let stem = wanted.before(&Text::new(BUILD_MARK));
        if property == Property::ClassName
            && !stem.is_empty()
            && let Some(pattern) = Pattern::wildcard(&Text::concat(&[stem, Text::new(".app.*")]))
        {
            readings.push((Miss::Differs(property), self.matching(Match::Regex(pattern))));
        }
        readings
    }

    /// `title="Edit"` is a menu more often than the alias of a text box, unless it names that type.
    fn could_be_any_caption(&self) -> bool {
        let wanted = self.test.literal.text();
        matches!(self.relaxed.test, NodeTest::Principal)
            && self.test.property() == Property::Name
            && ControlType::STANDARD.iter().any(|one| wanted == Text::new(one.name()))
    }

    /// Such as a row to whose caption the app adds a time. One that another selector names is a neighbour.
    fn longer_names(&self) -> Vec<(ElementId, Miss)> {
        let wanted = self.test.literal.text();
        let shortest = if wanted.is_ascii() { SHORTEST_PHRASE } else { SHORTEST_PHRASE - 1 };
        let is_anchored = matches!(self.test.how, Match::Equals | Match::StartsWith);
        if self.test.property() != Property::Name || !is_anchored || wanted.length() < shortest {
            return Vec::new();
        }
        let mut found = Vec::new();
        for id in self.passing(self.matching(Match::Contains), HANDFUL) {
            let element = self.probe.search.tree.get(id);
            let Some(name) = element.text(Property::Name).known() else { continue };
            let is_neighbour = self.lookalikes.is_asked_for(element, Property::Name);
            let is_telling = wanted.contains(&Text::new(" "))
                || name.length() <= MOST_TIMES_LONGER * wanted.length();
            if name.has_phrase(&wanted) && is_telling && !is_neighbour {
                let is_at_start = name.starts_with(&wanted);
                found.push((id, if is_at_start { Miss::LongerName } else { Miss::LaterInName }));
            }
        }
        found
    }

    fn matching(&self, how: Match) -> Test {
        Test::Property(PropertyTest { how, ..self.test.clone() })
    }

    fn passing(&self, test: Test, most: usize) -> Vec<ElementId> {
        let mut step = self.relaxed.clone();
        step.require(test, 0..0);
        self.probe.finds(step, most)
    }
}

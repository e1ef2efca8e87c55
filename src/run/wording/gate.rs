//! The gate of a report: it must also judge ids that only the catalog holds.

use foldhash::HashSet;

use crate::check::Screen;
use crate::dump::tree::{Property, Tree};
use crate::privacy::{Echo, Gate, Identifier, Text};
use crate::selector::catalog::Catalog;
use crate::selector::query::PropertyTest;

/// `gate` has already seen the screens.
pub(crate) fn report_gate(gate: &Gate, catalog: &Catalog, screens: &[Screen]) -> Gate {
    let mut gate = gate.clone();
    let trees: Vec<&Tree> = screens.iter().map(|screen| screen.tree).collect();
    let queries = catalog.selectors.iter().map(|selector| &selector.query);
    let mut tests: Vec<&PropertyTest> = Vec::new();
    queries.clone().for_each(|query| query.each_property_test(|test| tests.push(test)));
    // A redacted dump no longer has the text that would give an id away, only the id's length.
    let withheld: HashSet<usize> =
        trees.iter().flat_map(|tree| tree.withheld_identifier_lengths()).collect();

    let captions = tests.iter().filter(|test| Property::CONTENT.contains(&test.property()));
    let captions: Vec<Text> =
        captions.flat_map(|test| [test.literal.text(), Text::new("\0")]).collect();
    let captions = Text::concat(&captions);
    let is_stray =
        |id: &Identifier| trees.iter().all(|tree| tree.identifiers().find(&id.text()).is_none());
    let strays: Vec<(Identifier, Echo)> = queries
        .flat_map(|query| query.wording.identifiers())
        .filter(is_stray)
        .map(|stray| (stray, Echo::new(stray)))
        .collect();
    gate.learn_from_all(&strays, &captions);
    trees.iter().for_each(|tree| tree.screen_strays(&strays, &mut gate));
    for (stray, echo) in &strays {
        gate.learn_from_family(*stray);
        if !echo.is_silent() && withheld.contains(&stray.text().length()) {
            gate.hide(*stray);
        }
    }
    for part in
        tests.iter().filter(|test| !test.is_equality()).filter_map(|test| test.literal.identifier())
    {
        if could_be_why_one_is_hidden(part, &trees, &gate, !withheld.is_empty()) {
            gate.hide(part);
        }
    }
    catalog.variable_values.iter().for_each(|value| gate.conceal(&value.text()));
    gate
}

/// For a literal that tests part of an id: whether only hidden ids can hold it.
fn could_be_why_one_is_hidden(
    part: Identifier,
    trees: &[&Tree],
    gate: &Gate,
    is_any_withheld: bool,
) -> bool {
    if part.is_lead_in() || Echo::new(part).is_silent() {
        return false;
    }
    let text = &part.text();
    let stores = trees.iter().map(|tree| tree.identifiers());
    let mut holders =
        stores.flat_map(|all| all.containing(text).map(|symbol| all.get(symbol))).peekable();
    (is_any_withheld || holders.peek().is_some())
        && holders.all(|holder| gate.hides_as_text(holder))
}

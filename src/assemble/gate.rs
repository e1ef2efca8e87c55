//! The gate of a report: it must also judge ids that only the catalog holds.

use foldhash::HashSet;

use crate::catalog::Catalog;
use crate::check::Screen;
use crate::privacy::{Echo, Gate, Text};
use crate::tree::Property;

/// `gate` has already seen the screens.
pub(crate) fn report_gate(gate: &Gate, catalog: &Catalog, screens: &[Screen]) -> Gate {
    let mut gate = gate.clone();
    let queries = || catalog.selectors.iter().map(|selector| &selector.query);
    let mut captions = Vec::new();
    for query in queries() {
        query.each_property_test(|test| {
            if Property::CONTENT.contains(&test.property()) {
                captions.extend([test.literal.text(), Text::new("\0")]);
            }
        });
    }
    let captions = Text::concat(&captions);
    let withheld_lengths: HashSet<usize> =
        screens.iter().flat_map(|s| s.tree.withheld_identifier_lengths()).collect();
    let is_held = |literal: &Text| {
        screens.iter().any(|s| s.tree.find_symbol(Property::AutomationId, literal).is_some())
    };
    for stray in
        queries().flat_map(|query| query.wording.identifiers()).filter(|id| !is_held(&id.text()))
    {
        let echo = Echo::new(stray);
        // A redacted dump no longer has the text that would give the id away, only its length.
        if !echo.is_silent() && withheld_lengths.contains(&stray.text().length()) {
            gate.hide(stray);
        }
        gate.learn(stray, &echo, &captions);
        screens.iter().for_each(|screen| screen.tree.screen_stray(stray, &mut gate));
        gate.learn_from_family(stray);
    }
    for query in queries().filter(|_| !withheld_lengths.is_empty()) {
        query.each_property_test(|test| {
            let part = test.literal.identifier().filter(|_| !test.is_equality());
            let is_in_view = |screen: &Screen| {
                screen.tree.identifiers().containing(&test.literal.text()).next().is_some()
            };
            // It may be the very word for which an id was withheld.
            if let Some(part) =
                part.filter(|&part| !Echo::new(part).is_silent() && !screens.iter().any(is_in_view))
            {
                gate.hide(part);
            }
        });
    }
    catalog.variable_values.iter().for_each(|value| gate.conceal(&value.text()));
    gate
}

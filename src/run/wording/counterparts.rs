//! Keeps an id that one dump withholds from being read off the other.

use foldhash::HashSet;

use crate::dump::diff::{Pairing, Verdict};
use crate::dump::tree::{Element, Fact, Property, Tree};
use crate::privacy::Gate;

pub(crate) fn hide_counterparts(gate: &mut Gate, old: &Tree, new: &Tree, pairing: &Pairing) {
    for property in [Property::AutomationId, Property::ClassName] {
        let withheld = |element: Element| match element.identifier(property) {
            Fact::Withheld { length } => Some(length),
            _ => None,
        };
        let [old_lengths, new_lengths] =
            [old, new].map(|tree| tree.elements().filter_map(withheld).collect::<HashSet<_>>());
        if old_lengths.is_empty() && new_lengths.is_empty() {
            continue;
        }
        // What the redacted dump shows elsewhere is not what it withholds.
        let mut hide = |element: Element, redacted: &Tree| {
            let value = element.identifier(property).captured();
            let unseen = value.filter(|v| redacted.find_symbol(property, &v.text()).is_none());
            unseen.into_iter().for_each(|value| gate.hide(value));
        };
        // An element without a sure partner could be any withheld one of its length.
        let fits = |element: Element, lengths: &HashSet<usize>| {
            let value = element.identifier(property).captured();
            value.is_some_and(|value| lengths.contains(&value.text().length()))
        };
        let mut settled = HashSet::default();
        for before in old.elements() {
            let pair = pairing.of(before.id());
            if pair.verdict == Verdict::Same {
                settled.extend(pair.to);
            } else if fits(before, &new_lengths) {
                hide(before, new);
            }
            let Some(after) = pair.to.map(|to| new.get(to)) else { continue };
            if withheld(before).is_some() {
                hide(after, old);
            } else if withheld(after).is_some() {
                hide(before, new);
            }
        }
        let open = new.elements().filter(|after| !settled.contains(&after.id()));
        open.filter(|&after| fits(after, &old_lengths)).for_each(|after| hide(after, old));
    }
}

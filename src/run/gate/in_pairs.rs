//! Keeps an id that a redacted dump hides from being read off the dump that it is compared with.

use foldhash::HashSet;

use crate::dump::diff::{Pairing, Verdict};
use crate::dump::tree::{Element, Fact, Property, Tree};
use crate::privacy::PrivateIds;
use crate::run::pairs::DumpPair;

/// What one of the two dumps hides of one property.
struct Redacted<'t> {
    tree: &'t Tree,
    property: Property,
    hidden_lengths: HashSet<usize>,
}

pub(super) fn find(pair: &DumpPair, private: &mut PrivateIds) {
    for property in [Property::AutomationId, Property::ClassName] {
        let old = Redacted::new(&pair.old.tree, property);
        let new = Redacted::new(&pair.new.tree, property);
        if old.hidden_lengths.is_empty() && new.hidden_lengths.is_empty() {
            continue;
        }
        hide_in_partners(&old, &new, pair.pairing, private);
        hide_unpaired_of_same_length(&old, &new, pair.pairing, private);
    }
}

/// Where one element of a pair has its value hidden, hides the other's. A best guess counts too.
fn hide_in_partners(old: &Redacted, new: &Redacted, pairing: &Pairing, private: &mut PrivateIds) {
    for before in old.tree.elements() {
        let Some(after) = pairing.of(before.id()).to.map(|id| new.tree.get(id)) else { continue };
        if hidden_length(before, old.property).is_some() {
            old.keep_hidden(after, private);
        } else if hidden_length(after, new.property).is_some() {
            new.keep_hidden(before, private);
        }
    }
}

/// An element without a sure partner could be any whose hidden value is as long as its own.
fn hide_unpaired_of_same_length(
    old: &Redacted,
    new: &Redacted,
    pairing: &Pairing,
    private: &mut PrivateIds,
) {
    let mut surely_paired = HashSet::default();
    for before in old.tree.elements() {
        let partner = pairing.of(before.id());
        if partner.verdict == Verdict::Same {
            surely_paired.extend(partner.to);
        } else if new.hides_one_as_long_as(before) {
            new.keep_hidden(before, private);
        }
    }
    for after in new.tree.elements() {
        if !surely_paired.contains(&after.id()) && old.hides_one_as_long_as(after) {
            old.keep_hidden(after, private);
        }
    }
}

impl<'t> Redacted<'t> {
    fn new(tree: &'t Tree, property: Property) -> Self {
        let lengths = tree.elements().filter_map(|element| hidden_length(element, property));
        Self { tree, property, hidden_lengths: lengths.collect() }
    }

    fn hides_one_as_long_as(&self, other: Element) -> bool {
        let value = other.identifier(self.property).captured();
        value.is_some_and(|value| self.hidden_lengths.contains(&value.text().length()))
    }

    /// Hides the value of the other dump's element, unless this dump shows that value somewhere.
    fn keep_hidden(&self, other: Element, private: &mut PrivateIds) {
        if let Some(value) = other.identifier(self.property).captured()
            && self.tree.find_symbol(self.property, &value.text()).is_none()
        {
            private.add(value);
        }
    }
}

fn hidden_length(element: Element, property: Property) -> Option<usize> {
    match element.identifier(property) {
        Fact::Withheld { length } => Some(length),
        _ => None,
    }
}

//! Gives equal numbers to elements, and to whole subtrees, that look the same.
//!
//! They are made from the numbers of terms and never from text, and count up from 0.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::profile::{Label, Profile, Signature, offset_in_parent};
use crate::dump::tree::{Element, Tree};
use crate::privacy::Term;

pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// Signs both captures, so that a number means the same in each.
pub(super) struct Signer {
    count: u32,
    /// By term, the first hash that was made with it. Terms follow document order, so this is read
    /// nearly in order, where a hash table would miss the processor's cache on each element.
    first_by_term: Vec<Option<Numbered>>,
    /// The numbers of all other hashes.
    others: HashMap<u64, u32>,
}

#[derive(Clone, Copy)]
struct Numbered {
    hash: u64,
    number: u32,
}

impl Signer {
    pub(super) fn new(term_count: usize) -> Self {
        Self { count: 0, first_by_term: vec![None; term_count], others: HashMap::default() }
    }

    /// Every number given so far is below this.
    pub(super) fn count(&self) -> usize {
        self.count as usize
    }

    /// Fills in the `signature` of each profile.
    pub(super) fn sign(&mut self, tree: &Tree, profiles: &mut [Profile]) {
        // Backwards, so that children are signed before their parent.
        for element in tree.elements().rev() {
            profiles[element.id().index()].signature = self.signature(element, profiles);
        }
        count_repeats(tree, profiles, self.count());
        note_adjacent_siblings(tree, profiles);
    }

    fn signature(&mut self, element: Element, profiles: &[Profile]) -> Signature {
        let Profile { id, class, name, name_length, value, bounds, .. } =
            profiles[element.id().index()];
        let length = if name == Label::Withheld { name_length } else { 0 };
        let own = hash((element.control_type(), id.stable(), class.stable(), name, length));
        let mut content = if value == Label::None { own } else { hash((own, value)) };
        let size = bounds.map(|bounds| (bounds.width, bounds.height));
        let mut exact = hash((content, id, class, size));
        let mut is_labelled = id.known().is_some() || name != Label::None;
        for child in element.children() {
            let below = &profiles[child.id().index()].signature;
            content = hash((content, below.content));
            exact = hash((exact, below.exact, offset_in_parent(child, profiles)));
            is_labelled |= below.is_labelled;
        }
        let own_number = self.number(own, id.known().or(name.known()));
        let content = if content == own { own_number } else { self.number(content, None) };
        Signature {
            own: own_number,
            content,
            exact,
            is_labelled,
            copies: 1,
            ..Signature::default()
        }
    }

    /// `term` must be one that went into `hash`, so that equal hashes come with equal terms.
    fn number(&mut self, hash: u64, term: Option<Term>) -> u32 {
        let fresh = Numbered { hash, number: self.count };
        let first = term.map(|term| *self.first_by_term[term.index()].get_or_insert(fresh));
        let number = match first {
            Some(first) if first.hash == hash => first.number,
            _ => *self.others.entry(hash).or_insert(fresh.number),
        };
        if number == fresh.number {
            self.count += 1;
        }
        number
    }
}

fn count_repeats(tree: &Tree, profiles: &mut [Profile], signature_count: usize) {
    let mut own_counts = vec![0_u32; signature_count];
    for element in tree.elements() {
        own_counts[profiles[element.id().index()].signature.own as usize] += 1;
    }
    for element in tree.elements() {
        let signature = &mut profiles[element.id().index()].signature;
        signature.is_repeated = own_counts[signature.own as usize] > 1;
    }

    // Then among the children of each parent. The counts go back to zero after each.
    own_counts.fill(0);
    let mut content_counts = vec![0_u32; signature_count];
    for parent in tree.elements().filter(|element| element.child_count() > 1) {
        for child in parent.children() {
            let signature = &profiles[child.id().index()].signature;
            own_counts[signature.own as usize] += 1;
            content_counts[signature.content as usize] += 1;
        }
        for child in parent.children() {
            let signature = &mut profiles[child.id().index()].signature;
            signature.is_list_item = own_counts[signature.own as usize] > 1;
            signature.copies = content_counts[signature.content as usize];
        }
        for child in parent.children() {
            let signature = &profiles[child.id().index()].signature;
            own_counts[signature.own as usize] = 0;
            content_counts[signature.content as usize] = 0;
        }
    }
}

fn note_adjacent_siblings(tree: &Tree, profiles: &mut [Profile]) {
    for parent in tree.elements() {
        for (left, right) in parent.children().zip(parent.children().skip(1)) {
            let left = left.id().index();
            let right = right.id().index();
            if profiles[left].signature.copies > 1 {
                profiles[left].signature.next_sibling = Some(profiles[right].signature.own);
            }
            if profiles[right].signature.copies > 1 {
                profiles[right].signature.previous_sibling = Some(profiles[left].signature.own);
            }
        }
    }
}

//! Numbers that are equal where elements, or whole subtrees, look the same.
//!
//! They are made from term numbers and never from text, and follow first appearance.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::profile::{Label, Side};
use crate::dump::tree::{Element, ElementId};

#[derive(Clone, Copy, Default)]
pub(super) struct Signatures {
    /// Its type, name, and stable id and class.
    pub own: u32,
    /// Those and the values, of its whole subtree.
    pub content: u32,
    /// That, with unstable ids and classes and the subtree's layout. A hash, and no index.
    pub exact: u64,
    /// How many of its parent's children have its `content`, itself included.
    pub twins: u32,
    /// For one of several twins, the `own` of the siblings before and after it.
    pub flanks: [Option<u32>; 2],
    /// Whether a sibling has its `own`, as the rows of a list do.
    pub is_item: bool,
    /// Whether any other element of its capture has.
    pub is_repeated: bool,
    /// Whether its subtree holds a name or an authored id.
    pub is_labelled: bool,
}

pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// Fills in both sides' signatures, and says how many distinct ones there are.
pub(super) fn sign(sides: [&mut Side; 2]) -> usize {
    let mut numbers = HashMap::default();
    let mut number = |hash: u64| {
        let next = numbers.len() as u32;
        *numbers.entry(hash).or_insert(next)
    };
    let sides = sides.map(|side| {
        side.signatures = signatures(side, &mut number);
        side
    });
    for side in sides {
        count_repeats(side, numbers.len());
        note_flanks(side);
    }
    numbers.len()
}

/// Where an element lies within its parent.
pub(super) fn offset(side: &Side, id: ElementId) -> Option<(i32, i32)> {
    let bounds = side[id].bounds?;
    let origin = side.parent(id).and_then(|parent| side[parent].bounds);
    Some(origin.map_or((bounds.x, bounds.y), |origin| (bounds.x - origin.x, bounds.y - origin.y)))
}

fn signatures(side: &Side, number: &mut impl FnMut(u64) -> u32) -> Vec<Signatures> {
    let mut all = vec![Signatures::default(); side.tree.slot_count()];
    for element in side.tree.elements().rev() {
        let profile = &side[element.id()];
        let length = if profile.name == Label::Withheld { profile.name_length } else { 0 };
        let (id, class) = (profile.id.stable(), profile.class.stable());
        let own = hash((element.control_type(), id, class, profile.name, length));
        let mut content =
            if profile.value == Label::None { own } else { hash((own, profile.value)) };
        let size = profile.bounds.map(|bounds| (bounds.width, bounds.height));
        let mut exact = hash((content, profile.id, profile.class, size));
        let mut is_labelled = id.known().is_some() || profile.name != Label::None;
        for child in element.children().map(Element::id) {
            let below = &all[child.index()];
            content = hash((content, below.content));
            exact = hash((exact, below.exact, offset(side, child)));
            is_labelled |= below.is_labelled;
        }
        let own_number = number(own);
        let content = if content == own { own_number } else { number(content) };
        all[element.id().index()] = Signatures {
            own: own_number,
            content,
            exact,
            twins: 1,
            is_labelled,
            ..Signatures::default()
        };
    }
    all
}

fn count_repeats(side: &mut Side, signature_count: usize) {
    let mut counts = vec![0_u32; signature_count];
    let mut tally =
        |group: &[usize], key: fn(&Signatures) -> u32, store: fn(&mut Signatures, u32)| {
            let all = &mut side.signatures;
            group.iter().for_each(|&at| counts[key(&all[at]) as usize] += 1);
            for &at in group {
                let count = counts[key(&all[at]) as usize];
                store(&mut all[at], count);
            }
            group.iter().for_each(|&at| counts[key(&all[at]) as usize] = 0);
        };
    let mut group: Vec<usize> = side.tree.elements().map(|e| e.id().index()).collect();
    tally(&group, |s| s.own, |s, count| s.is_repeated = count > 1);
    for parent in side.tree.elements().filter(|element| element.child_count() > 1) {
        group.clear();
        group.extend(parent.children().map(|child| child.id().index()));
        tally(&group, |s| s.own, |s, count| s.is_item = count > 1);
        tally(&group, |s| s.content, |s, count| s.twins = count);
    }
}

fn note_flanks(side: &mut Side) {
    let all = &mut side.signatures;
    for parent in side.tree.elements() {
        for (left, right) in parent.children().zip(parent.children().skip(1)) {
            let (left, right) = (left.id().index(), right.id().index());
            all[left].flanks[1] = (all[left].twins > 1).then_some(all[right].own);
            all[right].flanks[0] = (all[right].twins > 1).then_some(all[left].own);
        }
    }
}

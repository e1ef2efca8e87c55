//! Finds the control after which a screen can be named.

use foldhash::{HashMap, HashSet};

use super::layout::Layout;
use crate::dump::tree::Element;

/// For each screen, the first of its controls whose id the fewest other screens have.
pub(crate) fn landmarks<'t>(screens: &[&Layout<'t>]) -> Vec<Option<Element<'t>>> {
    let mut screen_counts: HashMap<u64, usize> = HashMap::default();
    for layout in screens {
        let ids: HashSet<u64> = layout.controls().filter_map(|one| layout.part(one).id).collect();
        for id in ids {
            *screen_counts.entry(id).or_default() += 1;
        }
    }
    let mut landmarks = Vec::new();
    for layout in screens {
        let counted = layout.controls().filter_map(|control| {
            let count = screen_counts.get(&layout.part(control).id?)?;
            Some((count, control))
        });
        landmarks.push(counted.min_by_key(|&(count, _)| count).map(|(_, control)| control));
    }
    landmarks
}

//! pywinauto's fuzzy choice among the names that it makes up for controls.

use foldhash::HashMap;

use super::Text;

const CUTOFF: f64 = 0.6;
/// What ignoring letter case costs, and what ignoring punctuation costs.
const PENALTY: f64 = 0.9;

/// Names and their owners. A repeated name is numbered: `OK`, `OK0` and `OK1`, then `OK2`.
#[derive(Default)]
pub(crate) struct FuzzyNames {
    owners: HashMap<String, usize>,
    /// The next number to try for a name, so that a long list takes linear time.
    counters: HashMap<String, usize>,
}

impl FuzzyNames {
    pub(crate) fn add(&mut self, name: &Text, owner: usize) {
        let name = name.raw();
        let mut unique = name.to_owned();
        if let Some(&first_owner) = self.owners.get(name) {
            let counter = self.counters.entry(name.to_owned()).or_insert(2);
            while self.owners.contains_key(&unique) {
                unique = format!("{name}{counter}");
                *counter += 1;
            }
            if !self.owners.contains_key(&format!("{name}0")) {
                self.owners.extend(["0", "1"].map(|n| (format!("{name}{n}"), first_owner)));
            }
        }
        self.owners.insert(unique, owner);
    }

    /// The owner of each name that ties for best, in order. One owner can appear twice.
    pub(crate) fn best(&self, wanted: &Text) -> Vec<usize> {
        if let Some(&owner) = self.owners.get(wanted.raw()) {
            return vec![owner];
        }
        let mut best = (0.0, Vec::new());
        for (ignores_case, ignores_marks) in
            [(false, false), (true, false), (false, true), (true, true)]
        {
            let pass = self.pass(wanted.raw(), ignores_case, ignores_marks);
            if pass.0 > best.0 {
                best = pass;
            }
        }
        best.1.sort_unstable();
        best.1
    }

    fn pass(&self, wanted: &str, ignores_case: bool, ignores_marks: bool) -> (f64, Vec<usize>) {
        let cost = |is_paid: bool| if is_paid { PENALTY } else { 1.0 };
        let weight = cost(ignores_marks) * cost(ignores_case);
        let cased = |text: &str| if ignores_case { text.to_lowercase() } else { text.to_owned() };
        let wanted: Vec<char> = cased(wanted).chars().collect();
        let mut best = (0.0, Vec::new());
        for (name, &owner) in &self.owners {
            let is_kept = |c: &char| !ignores_marks || c.is_alphanumeric() || *c == '_';
            let name: Vec<char> = cased(name).chars().filter(is_kept).collect();
            let ratio = |shared: usize| {
                2.0 * shared as f64 / (wanted.len() + name.len()).max(1) as f64 * weight
            };
            if ratio(wanted.len().min(name.len())) < CUTOFF {
                continue;
            }
            let score = ratio(shared_characters(&wanted, &name));
            if score > best.0 && score >= CUTOFF {
                best = (score, vec![owner]);
            } else if score == best.0 && score >= CUTOFF {
                best.1.push(owner);
            }
        }
        best
    }
}

/// Ratcliff and Obershelp's count, as in Python's difflib: the longest common run, the earliest
/// if several tie, then the same on each side of it.
fn shared_characters(a: &[char], b: &[char]) -> usize {
    let mut shared = 0;
    let mut pending = vec![(a, b)];
    while let Some((a, b)) = pending.pop() {
        let (mut longest, mut a_end, mut b_end) = (0, 0, 0);
        let mut runs = vec![0; b.len() + 1];
        for (i, x) in a.iter().enumerate() {
            let mut diagonal = 0;
            for (j, y) in b.iter().enumerate() {
                let run = if x == y { diagonal + 1 } else { 0 };
                diagonal = std::mem::replace(&mut runs[j + 1], run);
                if run > longest {
                    (longest, a_end, b_end) = (run, i + 1, j + 1);
                }
            }
        }
        if longest > 0 {
            shared += longest;
            pending.push((&a[..a_end - longest], &b[..b_end - longest]));
            pending.push((&a[a_end..], &b[b_end..]));
        }
    }
    shared
}

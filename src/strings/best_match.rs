//! pywinauto's fuzzy choice among the names that it makes up for controls.

use foldhash::HashMap;

const CUTOFF: f64 = 0.6;
/// What ignoring letter case costs, and what ignoring punctuation costs.
const PENALTY: f64 = 0.9;

/// Names and their owners. A repeated name is numbered: `OK`, `OK0` and `OK1`, then `OK2`.
#[derive(Default)]
pub(crate) struct Names {
    owners: HashMap<String, usize>,
    /// The next number to try for a name, so that a long list takes linear time.
    counters: HashMap<String, usize>,
}

impl Names {
    pub(crate) fn add(&mut self, name: &str, owner: usize) {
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

    pub(crate) fn owner(&self, name: &str) -> Option<usize> {
        self.owners.get(name).copied()
    }

    /// The owner of each name that ties for best, in order. One owner can appear twice.
    pub(crate) fn best(&self, wanted: &str) -> Vec<usize> {
        if let Some(owner) = self.owner(wanted) {
            return vec![owner];
        }
        let mut best = Best::default();
        for ignores_marks in [false, true] {
            for ignores_case in [false, true] {
                let pass = self.pass(wanted, ignores_case, ignores_marks);
                if pass.score > best.score {
                    best = pass;
                }
            }
        }
        best.owners.sort_unstable();
        best.owners
    }

    fn pass(&self, wanted: &str, ignores_case: bool, ignores_marks: bool) -> Best {
        let weight = PENALTY.powi(i32::from(ignores_case) + i32::from(ignores_marks));
        let wanted = characters(wanted, ignores_case);
        let mut best = Best::default();
        for (name, &owner) in &self.owners {
            let mut name = characters(name, ignores_case);
            if ignores_marks {
                name.retain(|&c| c.is_alphanumeric() || c == '_');
            }
            let total = wanted.len() + name.len();
            // Even if they shared all of the shorter one, they would be too far apart.
            if ratio(wanted.len().min(name.len()), total) * weight < CUTOFF {
                continue;
            }
            let score = ratio(shared_characters(&wanted, &name), total) * weight;
            if score > best.score && score >= CUTOFF {
                best = Best { score, owners: vec![owner] };
            } else if score == best.score && score >= CUTOFF {
                best.owners.push(owner);
            }
        }
        best
    }
}

#[derive(Default)]
struct Best {
    score: f64,
    owners: Vec<usize>,
}

fn characters(text: &str, ignores_case: bool) -> Vec<char> {
    if ignores_case { text.to_lowercase().chars().collect() } else { text.chars().collect() }
}

fn ratio(shared: usize, total: usize) -> f64 {
    2.0 * shared as f64 / total.max(1) as f64
}

/// Ratcliff and Obershelp's count, as in Python's difflib: the longest common run, the earliest
/// if several tie, then the same on each side of it.
fn shared_characters(a: &[char], b: &[char]) -> usize {
    let mut shared = 0;
    let mut pending = vec![(a, b)];
    while let Some((a, b)) = pending.pop() {
        let mut longest = 0;
        let mut a_end = 0;
        let mut b_end = 0;
        let mut runs = vec![0; b.len() + 1];
        for (i, x) in a.iter().enumerate() {
            let mut diagonal = 0;
            for (j, y) in b.iter().enumerate() {
                let run = if x == y { diagonal + 1 } else { 0 };
                diagonal = std::mem::replace(&mut runs[j + 1], run);
                if run > longest {
                    longest = run;
                    a_end = i + 1;
                    b_end = j + 1;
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

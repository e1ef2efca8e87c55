//! Many wildcard patterns, of which a string is tried only on those that start or end as it does.

use foldhash::HashMap;
use wildmatch::WildMatch;

const WILDCARDS: [char; 2] = ['*', '?'];

#[derive(Default)]
pub(crate) struct PatternSet {
    /// By the longer of their fixed ends. A pattern that has neither is under the empty prefix.
    by_prefix: HashMap<String, Vec<WildMatch>>,
    by_suffix: HashMap<String, Vec<WildMatch>>,
}

impl PatternSet {
    pub(crate) fn add(&mut self, pattern: &str) {
        let prefix = pattern.split(WILDCARDS).next().unwrap_or_default();
        let suffix = pattern.rsplit(WILDCARDS).next().unwrap_or_default();
        let alike = if prefix.len() >= suffix.len() {
            self.by_prefix.entry(prefix.to_owned())
        } else {
            self.by_suffix.entry(suffix.to_owned())
        };
        alike.or_default().push(WildMatch::new(pattern));
    }

    pub(crate) fn matches(&self, text: &str) -> bool {
        for (prefix, suffix) in (0..=text.len()).filter_map(|at| text.split_at_checked(at)) {
            let alike = self.by_prefix.get(prefix).into_iter().chain(self.by_suffix.get(suffix));
            if alike.flatten().any(|pattern| pattern.matches(text)) {
                return true;
            }
        }
        false
    }
}

//! Paths such as `root/0/3`, the fourth child of the root's first child.

use super::{Element, Tree};

impl Element<'_> {
    pub(crate) fn path(self) -> String {
        let mut ordinals: Vec<usize> =
            std::iter::once(self).chain(self.ancestors()).map(Element::ordinal).collect();
        ordinals.pop();
        let mut path = String::with_capacity(4 + 3 * ordinals.len());
        path.push_str("root");
        for &ordinal in ordinals.iter().rev() {
            path.push('/');
            path.push_str(itoa::Buffer::new().format(ordinal));
        }
        path
    }
}

impl Tree {
    pub(crate) fn at_path(&self, path: &str) -> Option<Element<'_>> {
        let mut parts = path.split('/');
        if parts.next() != Some("root") {
            return None;
        }
        parts
            .try_fold(self.root(), |element, ordinal| element.children().nth(ordinal.parse().ok()?))
    }
}

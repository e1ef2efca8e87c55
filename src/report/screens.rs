//! What one selector does on each of a report's dumps.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ReportedId, SelectorReport, Status};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScreenReport {
    pub dump: String,
    pub status: Status,
    pub match_count: usize,
    /// For a lone match that no id of its own singles out: that of the nearest ancestor with one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor_id: Option<ReportedId>,
    /// Against a baseline folder: the screen for which `dump` stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screen: Option<String>,
}

/// Stored as a plain list. In memory, the selectors share the rows on which they find nothing,
/// which in a large suite are nearly all.
#[derive(Debug, Clone)]
pub(crate) struct ScreenList {
    usual: Arc<[ScreenReport]>,
    /// By their place in `usual`.
    exceptions: BTreeMap<usize, ScreenReport>,
}

impl ScreenReport {
    /// What heads its column in a table of selectors by screen.
    pub(crate) fn column(&self) -> &str {
        self.screen.as_deref().unwrap_or(&self.dump)
    }
}

impl SelectorReport {
    /// How many dumps it was tried on, if they are several and it fails in the same way on all.
    pub(crate) fn fails_on_all(&self) -> Option<usize> {
        let status = self.diagnosis.as_ref()?.status;
        let count = self.screen_rows().count();
        let is_everywhere = count > 1 && self.screen_rows().all(|row| row.status == status);
        if is_everywhere { Some(count) } else { None }
    }
}

impl ScreenList {
    pub(crate) fn new(
        usual: Arc<[ScreenReport]>,
        exceptions: BTreeMap<usize, ScreenReport>,
    ) -> Self {
        Self { usual, exceptions }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &ScreenReport> {
        self.usual.iter().enumerate().map(|(place, row)| self.exceptions.get(&place).unwrap_or(row))
    }
}

impl FromIterator<ScreenReport> for ScreenList {
    fn from_iter<I: IntoIterator<Item = ScreenReport>>(rows: I) -> Self {
        Self::new(rows.into_iter().collect(), BTreeMap::new())
    }
}

impl PartialEq for ScreenList {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Serialize for ScreenList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for ScreenList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<ScreenReport>::deserialize(deserializer)?.into_iter().collect())
    }
}

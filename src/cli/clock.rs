//! The time of a run. `SOURCE_DATE_EPOCH` fixes it, so that output can be reproduced.

use anyhow::Context;
use chrono::{DateTime, Datelike, Utc};

pub(super) fn now() -> anyhow::Result<DateTime<Utc>> {
    let epoch = std::env::var_os("SOURCE_DATE_EPOCH").unwrap_or_default();
    if epoch.is_empty() {
        return Ok(Utc::now());
    }
    let seconds = epoch.to_string_lossy().trim().parse().ok();
    seconds
        .and_then(DateTime::from_timestamp_secs)
        .filter(|time| (0..=9999).contains(&time.year()))
        .context("SOURCE_DATE_EPOCH is not a number of seconds since 1970")
}

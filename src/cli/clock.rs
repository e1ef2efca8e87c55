//! The time of a run. `SOURCE_DATE_EPOCH` fixes it, so that output can be reproduced.

use anyhow::Context;
use chrono::{DateTime, Datelike, Utc};

pub(crate) fn now() -> anyhow::Result<DateTime<Utc>> {
    let Some(epoch) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|epoch| !epoch.is_empty())
    else {
        return Ok(Utc::now());
    };
    let seconds = epoch.to_str().and_then(|seconds| seconds.trim().parse().ok());
    let time = seconds
        .and_then(DateTime::from_timestamp_secs)
        .filter(|time| (0..=9999).contains(&time.year()));
    time.context("SOURCE_DATE_EPOCH is not a number of seconds since 1970")
}

//! Fuzzes the catalog's reader, in TOML and JSON.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &str| uia_selector_report::fuzz::catalog(source));

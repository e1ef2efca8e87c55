//! Fuzzes every dialect's parser, and what is then done with a query.

#![no_main]

libfuzzer_sys::fuzz_target!(|query: &str| uia_selector_report::fuzz::query(query));

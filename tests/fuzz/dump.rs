//! Fuzzes every dump reader; the seed files decide which one gets the most attention.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| uia_selector_report::fuzz::dump(bytes));

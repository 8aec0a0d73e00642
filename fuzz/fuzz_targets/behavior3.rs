//! Both Behavior3 importers. Formats are told by content, so the seeds decide which is reached.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tickwood_fuzz::import(bytes));

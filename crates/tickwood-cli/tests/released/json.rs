//! The output of `--json`. It may gain fields; wording, warnings and state hashes may change.

use std::mem::discriminant;

use serde_json::Value as Json;

use crate::{objects, stored_objects, tickwood};

/// `new` has every field of `old`, with a value of the same type, and the same value if `is_fixed`.
#[track_caller]
fn assert_keeps(old: &Json, new: &Json, is_fixed: impl Fn(&str) -> bool) {
    for (key, old_value) in old.as_object().unwrap() {
        let new_value = new.get(key).unwrap_or_else(|| panic!("`{key}` is gone from {new}"));
        assert_eq!(discriminant(old_value), discriminant(new_value), "`{key}` in {new}");
        if is_fixed(key) {
            assert_eq!(old_value, new_value, "`{key}` in {new}");
        }
    }
}

#[track_caller]
fn assert_keeps_all(stored: &str, output: &str, is_fixed: impl Fn(&str) -> bool) {
    let old = stored_objects(stored);
    let new = objects(output);
    assert_eq!(old.len(), new.len(), "{output}");
    for (old, new) in old.iter().zip(&new) {
        assert_keeps(old, new, &is_fixed);
    }
}

fn is_not_wording(key: &str) -> bool {
    key != "message" && key != "help"
}

/// Whatever is warned of today has the stored warning's fields, and that warning keeps its place.
#[track_caller]
fn assert_warns_alike(stored: &str, output: &str) {
    let old = &stored_objects(stored)[0];
    let warnings = objects(output);
    assert!(!warnings.is_empty(), "no warning is left to compare");
    for new in &warnings {
        let is_the_same = new["code"] == old["code"];
        assert_keeps(old, new, |key| key == "severity" || (is_the_same && is_not_wording(key)));
    }
}

#[test]
fn run_prints_the_same_ticks() {
    let output = tickwood("run crew.tw --script crew.json --seed 5 --ticks 120 --json", 0);
    assert_keeps_all("run.jsonl", &output, |_| true);
}

#[test]
fn check_prints_the_same_errors() {
    let output = tickwood("check errors.tw --json", 1);
    assert_keeps_all("check-errors.jsonl", &output, is_not_wording);
}

#[test]
fn check_and_doctor_print_warnings_in_the_same_form() {
    assert_warns_alike("check-warnings.jsonl", &tickwood("check dither.tw --json", 0));
    assert_warns_alike("doctor.jsonl", &tickwood("doctor dither.twr --json", 0));
}

/// The figures depend on the worlds' own behaviors, which a release may improve.
#[test]
fn sim_prints_the_same_fields_for_each_world() {
    for world in ["arena", "platformer", "colony"] {
        let output = tickwood(&format!("sim {world} --agents 6 --ticks 50 --json"), 0);
        let is_fixed = |key: &str| ["world", "ticks", "seconds"].contains(&key);
        assert_keeps_all(&format!("sim-{world}.jsonl"), &output, is_fixed);
        let checksum = objects(&output)[0]["checksum"].as_str().unwrap().to_owned();
        assert!(checksum.len() == 16 && u64::from_str_radix(&checksum, 16).is_ok(), "{checksum}");
    }
}

/// A save holds its behaviors, so here the figures are fixed too.
#[test]
fn a_saved_colony_goes_on_to_the_same_figures() {
    let output = tickwood("sim colony --load colony.save --ticks 300 --json", 0);
    assert_keeps_all("colony-loaded.jsonl", &output, |key| key != "checksum");
}

//! The memory that reading a recording takes, counted by the allocator.

use tickwood::document::Item;
use tickwood::{Catalog, Library};
use tickwood_inspect::record::Recording;
use tickwood_inspect::testing;

use crate::heap::measured;
use crate::record::bytes;
use crate::run::{Run, document};

/// A tree that changes each of its variables in every tick, beside one that is still running.
fn counters(variables: usize) -> String {
    let declarations: String = (0..variables).map(|it| format!("var v{it}: int\n")).collect();
    let steps: String = (0..variables).map(|it| format!("set(v{it} = v{it} + 1)\n")).collect();
    format!(
        "{declarations}tree Main {{ parallel {{ hold; repeat {{ sequence {{ {steps} }} }} }} }}"
    )
}

#[test]
fn one_tick_takes_no_more_memory_late_in_a_recording_than_early() {
    let file = bytes(Run::new(&counters(60)).tick(1800).recorder.sink());
    let readers: [fn(&[u8], u64) -> _; 3] = [
        |file, tick| Recording::read_last(file, |_| true, tick),
        |file, tick| Recording::read_part(file, |_| true, tick..=tick),
        |file, tick| Recording::read_resumable(file, |_| true, tick..=tick),
    ];
    for read in readers {
        let [early, late] = [600, 1799].map(|tick| measured(|| read(&file, tick).unwrap()).1.peak);
        assert!(late < early + early / 3 && late < 12 << 20, "{early}, then {late}");
    }
}

/// The peak bytes and the allocations of saving a test, and of running it.
fn saving_and_running(variables: usize, ticks: usize) -> [usize; 4] {
    let text = counters(variables);
    let mut run = Run::new(&text);
    let history = run.tick(ticks).history();
    let (test, saving) = measured(|| testing::from_recording(history, .., "", &Library::new()));
    let document = document(&format!("{text}\n{}", Item::Test(test.unwrap())));
    let ((), running) = measured(|| testing::assert_passes(&document, &Catalog::new()));
    [saving.peak as usize, saving.allocations, running.peak as usize, running.allocations]
}

#[track_caller]
fn assert_in_step(small: [usize; 4], large: [usize; 4]) {
    let in_step = small.into_iter().zip(large).all(|(small, large)| large <= 15 * small);
    assert!(in_step, "{small:?}, then {large:?}");
}

#[test]
fn a_saved_test_costs_in_step_with_its_variables() {
    let large = saving_and_running(400, 20);
    assert_in_step(saving_and_running(40, 20), large);
    assert!(large[0] < 50 << 20, "{large:?}");
}

#[test]
fn a_saved_test_costs_in_step_with_its_ticks() {
    assert_in_step(saving_and_running(30, 30), saving_and_running(30, 300));
}

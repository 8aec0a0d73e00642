//! Functions that were halted at an `await`.
//!
//! Godot 4.6 frees a waiting function's locals when its object is freed, but not when its state is.
//! So each state is kept for as long as that object lives, or its locals would leak for good.

use std::cell::{Cell, RefCell};

use godot::prelude::*;

use super::coroutine::can_resume;

const FEWEST_TO_SWEEP: usize = 64;

thread_local! {
    static STATES: RefCell<Vec<Variant>> = const { RefCell::new(Vec::new()) };
    static SWEEP_AT: Cell<usize> = const { Cell::new(FEWEST_TO_SWEEP) };
}

pub fn keep(states: Vec<Gd<Object>>) {
    let mut kept = STATES.take();
    kept.extend(states.iter().map(Gd::to_variant));
    if kept.len() >= SWEEP_AT.get() {
        kept.retain(can_resume);
        SWEEP_AT.set(FEWEST_TO_SWEEP.max(2 * kept.len()));
    }
    STATES.set(kept);
}

pub fn release() {
    STATES.take();
}

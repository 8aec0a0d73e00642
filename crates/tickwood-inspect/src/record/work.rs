//! Holds the tools that read a recording to work that grows in step with a tick's size.
//!
//! A search inside a loop allocates nothing, so these tests count the steps and changes that a
//! moment hands out, the nodes that it is asked about, and the values that are compared.

use std::cell::Cell;
use std::time::Duration;

use tickwood::{Catalog, Document, Library, Value};

use super::{Recorder, Recording};
use crate::script::{self, Script};
use crate::{doctor, replay, testing};

thread_local!(static WORK: Cell<usize> = const { Cell::new(0) });

pub(super) fn count_work(amount: usize) {
    WORK.set(WORK.get() + amount);
}

/// A `parallel` of `size` branches, in each of which `#` is the branch's number.
fn wide(declaration: &str, branch: &str, size: usize) -> Document {
    let each = |text: &str| -> String {
        (0..size).map(|number| text.replace('#', &number.to_string()) + "\n").collect()
    };
    let common = "var odd: bool; condition C(i: int); action A(i: int); action B";
    let text = format!("tree Main {{ parallel {{ {} }} }}\n{common}\n", each(branch));
    (text + &each(declaration)).parse().unwrap()
}

fn record(document: &Document, ticks: usize) -> Recording {
    let behavior = script::compile(document, None, &Catalog::new(), &Library::new()).unwrap();
    let mut agent = behavior.spawn(0);
    let mut script = Script::new();
    script.answer_in_turn("C", (0..10_000).map(|call| call % 2 == 0));
    let mut recorder = Recorder::new(&Catalog::new(), Recording::new());
    for tick in 0..ticks {
        agent.view_mut().set_value("odd", Value::Bool(tick % 2 == 1)).unwrap();
        agent.tick_observed(&mut script, Duration::from_millis(100), &mut recorder);
    }
    recorder.finish().unwrap()
}

/// Gives `tool` trees that are wide in each way that has a cost of its own.
#[track_caller]
fn assert_linear(ticks: usize, tool: impl Fn(&Document, &Recording)) {
    for (declaration, branch) in [
        ("", "selector { C(#); A(#) }"),
        ("action A#", "A#"),
        ("var v#: int", "set(v# = v# + 1)"),
        ("", "reactive_selector { guard(odd) { A(#) }; B }"),
    ] {
        let [small, large] = [40, 400].map(|size| {
            let document = wide(declaration, branch, size);
            let recording = record(&document, ticks);
            WORK.set(0);
            tool(&document, &recording);
            WORK.get()
        });
        assert!(small > 0 && large <= 15 * small, "{branch}: {small}, then {large}");
    }
}

#[test]
fn a_replay_is_linear() {
    assert_linear(2, |document, recording| {
        let replay = replay::run(recording.history("0").unwrap(), document, &Library::new());
        assert_eq!(replay.unwrap().ticks_alike(), 2);
    });
}

#[test]
fn saving_a_test_is_linear() {
    assert_linear(2, |_, recording| {
        testing::from_recording(recording.history("0").unwrap(), .., "", &Library::new()).unwrap();
    });
}

#[test]
fn the_doctor_is_linear_once_it_has_found_as_much_as_it_reports() {
    let [small, large] = [150, 1500].map(|size| {
        let document = wide("", "reactive_selector { guard(odd) { A(#) }; B }", size);
        let recording = record(&document, 10);
        WORK.set(0);
        assert_eq!(doctor::check(&recording).len(), tickwood::limits::DIAGNOSTICS);
        WORK.get()
    });
    assert!(large <= 15 * small, "{small}, then {large}");
}

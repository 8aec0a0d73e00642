//! `test` blocks.

use tickwood::{Catalog, Library, LoadError};
use tickwood_inspect::testing::{self, Report};

use crate::run::document;

const SCOUT: &str = "var found: entity; var steps: int; event seen
condition Near(range: float); action Scan(out target: entity); action Walk(speed: float); instant action Wave
tree Scout { machine {
  state Looking { to Greeting on seen; repeat { Scan(found) } }
  state Greeting { Greet(2) }
} }
tree Greet(speed: float) { var waved: bool
  reactive_selector { guard(Near(1)) \"hello\" { sequence { Wave; set(waved = true); wait(1s) } }; Walk(speed) }
}";

fn run(steps: &str) -> Result<Report, LoadError> {
    testing::run(
        &document(&format!("{SCOUT}\ntest \"it\" {{\n{steps}\n}}")),
        &Catalog::new(),
        &Library::new(),
    )
}

#[test]
fn every_step_and_expectation_can_pass() {
    for steps in [
        "answer(Scan, running); then(success) { set(target = entity(3)); emit(seen) }; tick; expect(found == none); tick(2); expect(found == entity(3), in_state(Greeting), succeeded(Scan))",
        "when_halted(Scan) { set(steps = 4) }; tick; send(seen); tick; expect(halted(Scan), steps == 4, actions(Walk), ran(Walk(2)))",
        "run(Greet(speed = 7)); seed(1); answer(Near(5), true); tick; expect(ran(Walk(speed = 7)), ran(Near), failed(\"hello\"), !ran(Wave))",
        "run(Greet(1)); answer(Near, true); tick; expect(Greet.waved); advance(950ms); expect(running, running(wait)); advance(50ms); expect(success, !running(wait))",
    ] {
        let report = run(steps).unwrap();
        assert!(report.passed(), "{report}");
    }
}

#[test]
fn every_expectation_can_fail() {
    for (steps, message) in [
        ("tick; expect(success)", "expected success, but the tree answered running"),
        ("tick; expect(!running)", "expected anything but running"),
        ("tick; expect(ran(Wave))", "the machine was in `Looking`"),
        ("tick(3); expect(!ran(Scan))", "expected `Scan` not to run, but it did"),
        ("tick; expect(halted(Scan))", "to be halted, but it was not"),
        ("tick; expect(in_state(Greeting))", "was waiting for the event `seen`"),
        ("tick; expect(actions())", "expected no action, but tick 0 called `Scan`"),
        ("send(seen); tick; expect(ran(Walk(3)))", "its arguments were (2)"),
        (
            "set(steps = 2); expect(steps == 3)",
            "expected `steps == 3`, but it was false (steps = 2)",
        ),
        ("set(steps = 2); expect(steps > 2)", "expected `steps > 2`, but it was false (steps = 2)"),
    ] {
        let report = run(steps).unwrap();
        assert!(!report.passed() && report.to_string().contains(message), "{report}");
    }
}

#[test]
fn a_step_that_makes_no_sense_is_a_located_error() {
    for (steps, message) in [
        ("tik", "did you mean `tick`?"),
        ("run(Gret)", "did you mean `Greet`?"),
        ("run(Greet)", "speed"),
        ("tick; run(Scout)", "move it to the top"),
        ("set(step = 1)", "did you mean `steps`?"),
        ("set(steps = true)", "a literal of type `int`"),
        ("send(sen)", "did you mean `seen`?"),
        ("answer(Near, success)", "write `true` or `false`"),
        ("answer(Wave, running)", "is an instant action"),
        ("answer(Greet, success)", "cannot be scripted"),
        ("answer(Near(1, 2), true)", "takes fewer arguments"),
        ("then(success)", "has no `answer` before it"),
        ("tick(-1)", "tick(3, dt = 100ms)"),
        ("advance(1s, dt = 0s)", "advance(2s"),
        ("advance(100h)", "past the limit"),
        ("expect(running)", "nothing has run yet"),
        ("tick; expect(steps = 1)", "write `steps == 1`"),
        ("tick; expect(in_state(Lookin))", "did you mean `Looking`?"),
        ("tick; expect(haltd(Scan))", "did you mean `halted`?"),
        ("tick; expect(stepz > 1)", "did you mean `steps`?"),
        ("resume(\"AAAA\")", "not a Tickwood snapshot"),
    ] {
        let error = run(steps).unwrap_err().to_string();
        assert!(error.contains(message) && error.contains("t.tw:11:"), "{error}");
    }
    assert!(run("tick").unwrap_err().to_string().contains("expects nothing"));
}

#[test]
fn coverage_names_the_top_of_each_part_that_was_missed() {
    let report = run("run(Greet(1)); tick; expect(running)").unwrap();
    let missed: Vec<_> = report.unreached().iter().map(|it| it.message()).collect();
    assert_eq!(missed, ["no test reaches `machine`", "no test reaches `sequence`"]);
    assert_eq!(report.coverage(), (3, 13));
}

#[test]
fn a_test_sees_every_variable_and_what_its_tree_needs_of_other_trees() {
    let text = "var pos: vec2; var unnamed: int; event unheard
        condition Far; condition Late; action Step; action hold
        tree First { succeed }
        tree Second { machine { state A { to B when Late; guard(!Far) { Third } }
          state B { hold } } }
        tree Third { var at: vec2 = vec2(3, 4)
          Step }
        test \"it\" { run(Second); set(unnamed = 1, pos = vec2(1, 2)); send(unheard); tick
          expect(ran(Step), pos.y == 2, Third.at.x == 3, pos == vec2(1, 2), unnamed == 1)
          answer(Late, true); tick; expect(actions(hold)) }";
    testing::assert_passes(&document(text), &Catalog::new());
}

#[test]
fn a_failure_in_a_tree_with_arguments_names_its_line() {
    let report = run("run(Greet(1)); tick; expect(ran(Wave))").unwrap().to_string();
    assert!(report.contains("t.tw:8: "), "{report}");
}

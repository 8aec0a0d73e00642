//! The `b3.` nodes, tick by tick.

use std::time::Duration;

use tickwood::{Action, Behavior, Call, Halt, Library, Status};
use tickwood_import::b3;

/// The answers that `Do` has still to give, of which the last repeats, and what has happened.
struct Script {
    answers: &'static str,
    log: String,
}

struct Do;

impl Action<Script> for Do {
    type Args = ();
    type Memory = ();

    fn resume(&self, script: &mut Script, (): (), (): &mut (), _: &mut Call) -> Status {
        let (answer, rest) = script.answers.split_at(1);
        script.answers = if rest.is_empty() { answer } else { rest };
        script.log += &answer.to_lowercase();
        match answer {
            "S" => Status::Success,
            "F" => Status::Failure,
            _ => Status::Running,
        }
    }

    fn halt(&self, script: &mut Script, (): &mut (), why: Halt, _: &mut Call) {
        script.log += &format!("({why:?})");
    }
}

fn behavior(root: &str) -> Behavior<Script> {
    let mut library = Library::<Script>::new();
    b3::add_all(&mut library);
    library.stateful("Do", (), Do);
    library.compile(&format!("tree Main {{ {root} }}").parse().unwrap()).unwrap()
}

/// For each tick of 100 ms: `Do`'s answers in lowercase, and then the root's.
fn trace(root: &str, answers: &'static str, ticks: usize) -> String {
    let mut agent = behavior(root).spawn(0);
    let mut script = Script { answers, log: String::new() };
    for _ in 0..ticks {
        let status = agent.tick(&mut script, Duration::from_millis(100));
        script.log += &format!("{} ", &format!("{status:?}")[..1]);
    }
    script.log.trim_end().into()
}

#[test]
fn wait_ends_once_its_time_is_passed() {
    assert_eq!(trace("b3.wait(200ms)", "", 5), "R R R S R");
    assert_eq!(trace("b3.wait(0s)", "", 3), "R S R");
}

#[test]
fn a_halted_wait_starts_afresh() {
    let root = "reactive_sequence { Do; b3.wait(100ms) }";
    assert_eq!(trace(root, "SSFS", 6), "sR sR fF sR sR sS");
}

#[test]
fn max_time_ticks_its_child_before_it_fails() {
    let root = "b3.max_time(100ms) { Do }";
    assert_eq!(trace(root, "R", 4), "rR rR r(Timeout)F rR");
    assert_eq!(trace(root, "RRS", 3), "rR rR sF");
    assert_eq!(trace(root, "RS", 2), "rR sS");
}

#[test]
fn loops_repeat_within_a_tick_and_keep_their_count() {
    assert_eq!(trace("b3.repeater(3) { Do }", "SRSF", 2), "srR sfF");
    assert_eq!(trace("b3.repeat_until_failure(3) { Do }", "SFS", 2), "sfF sssS");
    assert_eq!(trace("b3.repeat_until_success(3) { Do }", "FSF", 2), "fsS fffF");
    assert_eq!(trace("b3.repeater(0) { Do }", "F", 1), "S");
    assert_eq!(trace("b3.repeat_until_failure(0) { Do }", "S", 1), "F");
}

#[test]
fn no_loop_can_hang_a_tick() {
    let full = "s".repeat(1 + 1_000);
    assert_eq!(trace("b3.repeater { Do }", "S", 2), format!("{full}R {full}R"));
    assert_eq!(trace("b3.repeater(1003) { Do }", "S", 2), format!("{full}R ssS"));
    let nested = "b3.repeater(900) { ".repeat(20) + "Do" + &" }".repeat(20);
    assert_eq!(trace(&nested, "S", 1), format!("{full}R"));
}

#[test]
fn an_imported_limiter_limits() {
    let file = r#"{"root": "a", "nodes": {
        "a": {"name": "Limiter", "properties": {"maxLoop": 2}, "child": "b"}, "b": {"name": "Do"}}}"#;
    assert_eq!(trace(&crate::support::root(&crate::support::open(file)), "S", 3), "sS sS F");
}

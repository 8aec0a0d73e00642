//! Imported nested trees, tick by tick. The traces follow the rules of behavior3lua and
//! behavior3-ts, but where a test names a difference.

use std::collections::HashMap;
use std::time::Duration;

use serde_json::{Value, json};
use tickwood::{Action, Call, Halt, Library, Status};

use crate::support::*;

/// Each leaf's answers still to come, of which the last repeats, and what has happened.
struct Script {
    answers: HashMap<char, &'static str>,
    log: String,
}

struct Leaf(char);

impl Action<Script> for Leaf {
    type Args = ();
    type Memory = ();

    fn resume(&self, script: &mut Script, (): (), (): &mut (), _: &mut Call) -> Status {
        script.log.push(self.0);
        let answers = script.answers.entry(self.0).or_insert("S");
        let (answer, rest) = answers.split_at(1);
        if !rest.is_empty() {
            *answers = rest;
        }
        match answer {
            "S" => Status::Success,
            "F" => Status::Failure,
            _ => Status::Running,
        }
    }

    fn halt(&self, script: &mut Script, (): &mut (), _: Halt, _: &mut Call) {
        script.log += &format!("({})", self.0);
    }
}

/// For each tick of one second: the leaves that were ticked or (halted), then the root's answer.
/// `answers` are those of the leaves `a`, `b` and so on.
#[track_caller]
fn assert_trace(root: &Value, answers: &[&'static str], expected: &str) {
    let mut library = Library::<Script>::new();
    tickwood_import::b3::add_all(&mut library);
    for name in 'a'..='d' {
        library.stateful(&name.to_string(), (), Leaf(name));
    }
    let document = open(nested(root.clone())).document;
    let mut agent = library.compile(&document).unwrap().spawn(0);
    let answers = ('a'..).zip(answers.iter().copied()).collect();
    let mut script = Script { answers, log: String::new() };
    for _ in expected.split(' ') {
        let status = agent.tick(&mut script, Duration::from_secs(1));
        script.log += &format!("{} ", &format!("{status:?}")[..1]);
    }
    assert_eq!(script.log.trim_end(), expected, "{document}");
}

/// A node over leaves, which are named by one letter each.
fn over(name: &str, args: Value, leaves: &str) -> Value {
    let children: Vec<_> = leaves.chars().map(|leaf| json!({"name": leaf})).collect();
    json!({"name": name, "args": args, "children": children})
}

fn plain(name: &str, leaves: &str) -> Value {
    over(name, json!({}), leaves)
}

fn sequence(children: Value) -> Value {
    json!({"name": "Sequence", "children": children})
}

fn assign(variable: &str, value: Value) -> Value {
    json!({"name": "Let", "args": {"value": value}, "output": [variable]})
}

#[test]
fn sequence_and_selector_resume_at_the_running_child() {
    assert_trace(&plain("Sequence", "abc"), &["S", "RSF"], "abR bcS abF");
    assert_trace(&plain("Selector", "abc"), &["F", "RFS", "F"], "abR bcF abS");
    assert_trace(&plain("Sequence", ""), &[], "S");
    assert_trace(&plain("Selector", ""), &[], "F");
}

#[test]
fn parallel_waits_for_every_child_and_always_succeeds() {
    assert_trace(&plain("Parallel", "abc"), &["F", "RRF", "RS"], "abcR bcR bS abcS");
}

#[test]
fn race_goes_to_the_first_success() {
    assert_trace(&plain("Race", "abc"), &["F", "RS", "R"], "abcR b(c)S");
    assert_trace(&plain("Race", "ab"), &["F", "RF"], "abR bF");
}

#[test]
fn if_else_answers_as_the_branch_that_it_chose() {
    assert_trace(&plain("IfElse", "abc"), &["RSF", "RF", "S"], "aR abR bF acS");
    assert_trace(&plain("IfElse", "ab"), &["FS"], "aF abS");
}

#[test]
fn switch_runs_only_the_first_case_that_holds() {
    let switch = json!({"name": "Switch", "children": [plain("Case", "ab"), plain("Case", "cd")]});
    assert_trace(&switch, &["SF", "F", "RSF", "RS"], "abF acR cdR dS acF");
}

#[test]
fn decorators_change_only_a_finished_answer() {
    for name in ["Not", "Invert", "Inverter"] {
        assert_trace(&plain(name, "ab"), &["RSF"], "aR aF aS");
    }
    assert_trace(&plain("AlwaysSuccess", "a"), &["RFS"], "aR aS aS");
    assert_trace(&plain("AlwaysFail", "a"), &["RFS"], "aR aF aF");
    assert_trace(&plain("AlwaysRunning", "a"), &["SFR"], "aR aR aR");
    assert_trace(&plain("JustSuccess", ""), &[], "S");
    assert_trace(&plain("JustFailure", ""), &[], "F");
}

#[test]
fn once_succeeds_once_whatever_its_child_answers() {
    assert_trace(&plain("Once", "a"), &["RF"], "aR aS F F");
}

#[test]
fn repeat_loops_within_a_tick_and_stops_at_a_failure() {
    assert_trace(&over("Repeat", json!({"count": 3}), "a"), &["SRSSSF"], "aaR aaS aaF");
    assert_trace(&over("Repeat", json!({"count": 0}), "a"), &["F"], "S");
}

#[test]
fn the_until_loops_try_once_a_tick() {
    assert_trace(&plain("RepeatUntilSuccess", "a"), &["FFRS"], "aR aR aR aS");
    assert_trace(&plain("RetryUntilFailure", "a"), &["SSRF"], "aR aR aR aS");
    // A last run that takes time ends in the same tick there and here.
    assert_trace(&over("RetryUntilSuccess", json!({"count": 2}), "a"), &["FRF"], "aR aR aF");
    assert_trace(&over("RepeatUntilFailure", json!({"maxLoop": 2}), "a"), &["SRS"], "aR aR aF");
    assert_trace(&over("RepeatUntilSuccess", json!({"maxLoop": 0}), "a"), &["S"], "aS");
}

#[test]
fn the_until_loops_differ_by_a_tick_and_say_so() {
    let node = over("RepeatUntilSuccess", json!({"maxLoop": 2}), "a");
    // The runtimes give `aR aR F`, and `aR aaS`.
    assert_trace(&node, &["F"], "aR aF");
    assert_trace(&node, &["RFS"], "aR aR aS");
    assert_eq!(codes(&open(nested(node))), ["differs", "differs", "host-node"]);
}

#[test]
fn waits_end_when_their_time_is_reached_but_never_at_once() {
    assert_trace(&over("Wait", json!({"time": 2}), ""), &[], "R R S R");
    assert_trace(&over("Wait", json!({"time": 0}), ""), &[], "R S R S");
    assert_trace(&over("Wait", json!({"time": 1.5, "random": 0.8}), ""), &[], "R R S R R S");
    assert_trace(&over("WaitForCount", json!({"tick": 2}), ""), &[], "R R S R");
}

#[test]
fn timeout_fails_without_a_last_tick() {
    assert_trace(&over("Timeout", json!({"time": 2}), "a"), &["RRRS"], "aR aR (a)F aR aS");
}

#[test]
fn an_input_gives_a_time_or_a_count() {
    let wait = json!({"name": "Wait", "input": ["n"]});
    assert_trace(&sequence(json!([assign("n", json!(2)), wait])), &[], "R R S");
    let mut retry = plain("RepeatUntilSuccess", "a");
    retry["input"] = json!(["n"]);
    assert_trace(&sequence(json!([assign("n", json!(2)), retry])), &["FRF"], "aR aR aF");
}

#[test]
fn a_disabled_child_is_as_though_it_were_not_there() {
    let mut node = plain("Not", "ab");
    node["children"][0]["disabled"] = true.into();
    assert_trace(&node, &["S", "F"], "bS");
}

#[test]
fn cmp_uses_the_first_of_its_bounds() {
    for (args, expected) in [
        (json!({"gt": 5}), "F"),
        (json!({"ge": 5}), "S"),
        (json!({"eq": 5}), "S"),
        (json!({"lt": 5}), "F"),
        (json!({"le": 5}), "S"),
        (json!({"gt": 1, "lt": 2}), "S"),
        (json!({"lt": 5, "le": 5}), "F"),
    ] {
        let cmp = json!({"name": "Cmp", "args": args, "input": ["n"]});
        assert_trace(&sequence(json!([assign("n", json!(5)), cmp])), &[], expected);
    }
}

#[test]
fn formulas_keep_their_values() {
    for (formula, expected) in [
        ("half == 2.5", "S"),
        ("1 / 2 > 0", "S"),
        ("n - 1 * 2 === 3 && !(n != 5)", "S"),
        ("n ~= 5 or -n > 0", "F"),
    ] {
        let calculate =
            json!({"name": "Calculate", "args": {"value": "n / 2"}, "output": ["half"]});
        let check = json!({"name": "Check", "args": {"value": formula}});
        assert_trace(&sequence(json!([assign("n", json!(5)), calculate, check])), &[], expected);
    }
}

#[test]
fn a_cleared_variable_is_null() {
    for (name, expected) in [("IsNull", "S"), ("NotNull", "F")] {
        let steps = json!([{"name": "Clear", "output": ["foe"]}, {"name": name, "input": ["foe"]}]);
        assert_trace(&sequence(steps), &[], expected);
    }
}

//! Ticks, timers, calls, machines and faults, by example.

use std::time::Duration;

use tickwood::{AccessError, FaultCause, Value, Var, limits};

use crate::support::library::compile;
use crate::support::{DT, Rig};

#[test]
fn a_running_child_blocks_the_rest_of_a_sequence() {
    let mut rig = Rig::new("tree T { sequence { A1; A2 } }", "A1=R");
    rig.expect(&["running: start A1", "running: resume A1"]);
    let running: Vec<_> = rig.agent.view().running().map(|node| node.name()).collect();
    assert_eq!(running, ["sequence", "A1"]);
}

#[test]
fn a_loop_over_instant_nodes_makes_one_pass_per_tick() {
    Rig::new("tree T { guard(C1) { repeat { repeat { sequence { I1; wait(0s) } } } } }", "")
        .expect(&["running: check C1, call I1"; 2]);
    Rig::new("tree T { retry { A1 } }", "A1=F").expect(&["running: start A1"; 2]);
    let text = "tree T { machine { state P { to Q; A1 }; state Q { to P; A2 } } }";
    Rig::new(text, "").expect(&["running: start A2", "running: start A1"]);
}

#[test]
fn a_parallel_keeps_the_result_of_a_child_that_finished_first() {
    Rig::new("tree T { parallel { A1; A2 } }", "A1=SF A2=RS")
        .expect(&["running: start A1, start A2", "success: resume A2"]);
}

#[test]
fn a_cooldown_is_a_deadline_at_any_tick_rate() {
    for step in [10, 250, 500, 1000] {
        let mut rig = Rig::new("tree T { cooldown(1s) { A1 } }", "");
        let ran = |_: &u64| rig.tick_by(Duration::from_millis(step)) == "success: start A1";
        let times: Vec<_> = (0..=2000).step_by(step as usize).filter(ran).collect();
        assert_eq!(times, [0, 1000, 2000]);
    }
}

#[test]
fn a_cooldown_runs_out_in_a_branch_that_is_not_visited() {
    let mut rig = Rig::new("tree T { selector { C1; cooldown(300ms) { A1 } } }", "C1=FSSF");
    rig.expect(&["success: check C1, start A1"]).skip(2).expect(&["success: check C1, start A1"]);
}

#[test]
fn one_agents_cooldown_leaves_another_alone() {
    let mut first = Rig::new("tree T { cooldown(1min) { A1 } }", "");
    let mut second = Rig { agent: first.agent.behavior().spawn(0), host: first.host.clone() };
    first.expect(&["success: start A1", "failure"]);
    second.expect(&["success: start A1"]);
}

#[test]
fn the_host_supplies_the_time_to_the_nanosecond() {
    let mut rig = Rig::new("tree T { wait(60s) }", "");
    let nanosecond = Duration::from_nanos(1);
    let steps = [Duration::from_secs(999), Duration::from_secs(60) - nanosecond, nanosecond];
    assert_eq!(steps.map(|dt| rig.tick_by(dt)), ["running", "running", "success"]);
}

#[test]
fn the_longest_step_does_not_break_the_clock() {
    let mut rig = Rig::new("tree T { timeout(1min) { cooldown(1s) { wait(1s) } } }", "");
    assert_eq!([DT, Duration::MAX].map(|dt| rig.tick_by(dt)), ["running", "failure"]);
    rig.tick_by(Duration::MAX);
    rig.reopen("tree T { wait(1s) }");
}

#[test]
fn a_variable_is_read_and_written_through_three_calls() {
    let text = "var gold: int = 4
        tree T { U(gold) }
        tree U(out a: int) { V(a) }
        tree V(out b: int) { W(b, b * 10) }
        tree W(out c: int, tenfold: int) { sequence { set(c = c + 1); Move(tenfold) } }";
    let mut rig = Rig::new(text, "");
    rig.expect(&["success: start Move(50)(false)"]);
    assert_eq!(rig.value("gold"), Value::Int(5));
}

#[test]
fn completion_belongs_to_the_state_that_completed() {
    let text = "event mine
        tree T { machine {
          state A { to B on mine; emit(mine) }
          state B { to A on success; hold }
        } }";
    let mut rig = Rig::new(text, "");
    for _ in 0..3 {
        assert!(rig.skip(2).agent.view().in_state("B"));
    }
}

#[test]
fn an_event_emitted_in_a_tick_moves_the_machine_in_the_next() {
    let text = "event go
        tree T { machine { state A { to B on go; emit(go); A1 }; state B { A2 } } }";
    Rig::new(text, "A1=R").expect(&["running: start A1", "running: halt A1: state left, start A2"]);
}

#[test]
fn the_seed_decides_every_random_choice() {
    let text = "tree T { sequence {
        random_selector { A1; A2; weight(2) { A3 } }
        Move(random(0, 1000), chance(0.5))
        wait(0s, 300ms)
    } }";
    let run = |seed| {
        let mut rig = Rig { agent: compile(text).spawn(seed), host: Default::default() };
        (0..30).map(|_| (rig.tick(), rig.agent.view().state_hash())).collect::<Vec<_>>()
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn a_random_selector_follows_its_weights() {
    let text = "tree T { random_selector { weight(3) { A1 }; A2; weight(0) { A3 } } }";
    let mut rig = Rig::new(text, "");
    let logs: Vec<_> = (0..2000).map(|_| rig.tick()).collect();
    let share = |leaf| logs.iter().filter(|log| log.ends_with(leaf)).count();
    assert!((1420..1580).contains(&share("A1")), "{}", share("A1"));
    assert_eq!(share("A1") + share("A2"), 2000);
}

#[test]
fn a_random_sequence_runs_each_child_once_in_every_order() {
    let mut rig = Rig::new("tree T { random_sequence { A1; A2; A3 } }", "");
    let orders: std::collections::BTreeSet<_> = (0..100).map(|_| rig.tick()).collect();
    assert_eq!(orders.len(), 6);
    for leaf in ["A1", "A2", "A3"] {
        assert!(orders.iter().all(|log| log.matches(leaf).count() == 1), "{orders:?}");
    }
}

#[test]
fn a_random_wait_stays_within_its_bounds() {
    let mut rig = Rig::new("tree T { wait(150ms, 450ms) }", "");
    let mut length = || (0..).take_while(|_| rig.tick() == "running").count();
    let lengths: std::collections::BTreeSet<_> = (0..100).map(|_| length()).collect();
    assert_eq!(Vec::from_iter(lengths), [2, 3, 4, 5]);
}

#[test]
fn a_fault_fails_its_node_and_tells_the_host_where_and_why() {
    for (node, cause) in [
        ("set(n = 1 / n)", FaultCause::DivisionByZero),
        ("check(!(1 % n == 5))", FaultCause::DivisionByZero),
        ("Move(9223372036854775807 + (n + 1))", FaultCause::Overflow),
        ("wait(1s * (n - 1))", FaultCause::NegativeDuration),
    ] {
        let mut rig = Rig::new(&format!("var n: int\ntree T {{ selector {{\n{node}\nA1 }} }}"), "");
        rig.expect(&["success: start A1"; 2]);
        let fault = rig.agent.take_fault().expect(node);
        assert_eq!((fault.cause(), fault.count()), (cause, 2), "{node}");
        assert!(fault.to_string().contains(":3:1"), "{fault}");
        assert!(rig.agent.take_fault().is_none());
    }
}

#[test]
fn too_many_waiting_events_are_refused_until_the_next_tick() {
    let mut rig = Rig::new("event e\ntree T { wait_for(e) }", "");
    (0..limits::EVENTS).for_each(|_| _ = rig.send("e"));
    assert_eq!(rig.agent.send("e"), Err(AccessError::TooManyEvents));
    rig.expect(&["success"]).send("e").expect(&["success", "running"]);
    assert_eq!(rig.agent.send("f"), Err(AccessError::UnknownEvent("f".into())));
}

#[test]
fn typed_handles_are_checked() {
    let mut rig = Rig::new("var n: int = 2\ntree T { Move(n) }", "");
    rig.agent.set(Var::new("n"), -7).unwrap();
    rig.expect(&["success: start Move(-7)(false)"]);
    assert_eq!(rig.agent.get(Var::new("n")), Ok(-7_i64));
    assert!(matches!(rig.agent.get(Var::<u32>::new("n")), Err(AccessError::OutOfRange(_))));
    assert!(matches!(rig.agent.set(Var::new("n"), true), Err(AccessError::WrongType { .. })));
    assert!(matches!(rig.agent.set(Var::new("m"), 1), Err(AccessError::UnknownVariable(_))));
}

#[test]
fn timers_run_true_after_the_longest_step() {
    let nodes = [
        "wait(250ms)",
        "invert { timeout(250ms) { hold } }",
        "machine { state P { to success after 250ms } }",
        "sequence { cooldown(250ms) { succeed }; succeed }",
    ];
    for node in nodes {
        let text = format!("tree T {{ {node} }}");
        let mut aged = Rig::new(&text, "");
        let mut fresh = Rig::new(&text, "");
        (0..3).for_each(|_| _ = aged.tick_by(Duration::MAX));
        aged.agent.reset(&mut aged.host);
        (0..6).for_each(|_| assert_eq!(aged.tick(), fresh.tick(), "{node}"));
    }
}

#[test]
fn a_deadline_is_kept_across_centuries() {
    let year = Duration::from_secs(8760 * 3600);
    let mut rig = Rig::new("tree T { cooldown(438000h) { wait(876000h) } }", "");
    let ticks = [100, 99, 1, 49, 1, 99, 1].map(|years| rig.tick_by(years * year));
    let expected = ["running", "running", "success", "failure", "running", "running", "success"];
    assert_eq!(ticks, expected);
}

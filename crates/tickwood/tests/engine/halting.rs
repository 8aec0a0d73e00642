//! Who is halted, when and why, by example.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tickwood::Behavior;

use crate::support::host::Host;
use crate::support::library::library;
use crate::support::{DT, Rig, scripted};

#[test]
fn an_action_is_told_why_it_is_halted() {
    for (node, second_tick) in [
        ("reactive_selector { invert { C1 }; A1 }", "success: check C1, halt A1: preempted"),
        (
            "selector { guard(!C1, abort = lower) { A2 }; A1 }",
            "success: check C1, halt A1: preempted, start A2",
        ),
        ("guard(C1) { A1 }", "failure: check C1, halt A1: guard failed"),
        ("reactive_sequence { C1; A1 }", "failure: check C1, halt A1: guard failed"),
        ("timeout(100ms) { A1 }", "failure: halt A1: timeout"),
        ("race { wait(100ms); A1 }", "success: halt A1: parent finished"),
        ("Rotate { A1; succeed }", "success: halt A1: parent finished"),
        ("machine { state S { to success after 100ms; A1 } }", "success: halt A1: state left"),
        ("ensure { wait(100ms); A1 }", "success: start A1, halt A1: run once"),
        ("parallel { Move(1 / n); set(n = 0) }", "failure: halt Move: fault"),
    ] {
        let mut rig =
            Rig::new(&format!("var n: int = 1\ntree T {{ {node} }}"), "C1=SF A1=R Move=R");
        assert_eq!(rig.skip(1).tick(), second_tick, "{node}");
        rig.host.assert_settled();
    }
}

#[test]
fn the_host_halts_once_and_the_root_starts_afresh() {
    let mut rig = Rig::new("tree T { sequence { A2; A1 } }", "A1=R");
    assert_eq!(rig.halt(), "");
    assert_eq!(rig.skip(1).halt(), "halt A1: host");
    assert_eq!(rig.halt(), "");
    rig.expect(&["running: start A2, start A1"]);
}

#[test]
fn a_reset_clears_what_a_halt_keeps() {
    let mut rig =
        Rig::new("tree T { sequence { limit(1) { cooldown(1min) { A2 } }; A1 } }", "A1=R");
    rig.skip(1).halt();
    rig.expect(&["failure"]);
    rig.agent.reset(&mut rig.host);
    rig.expect(&["running: start A2, start A1"]);
    rig.agent.reset(&mut rig.host);
    assert_eq!(rig.log(), "halt A1: host");
}

#[test]
fn a_condition_that_turns_false_interrupts_exactly_once() {
    Rig::new("tree T { selector { reactive_sequence { C1; A1 }; A2 } }", "C1=SF A1=R A2=R").expect(
        &[
            "running: check C1, start A1",
            "running: check C1, halt A1: guard failed, start A2",
            "running: resume A2",
        ],
    );
}

#[test]
fn finished_nodes_are_never_halted() {
    let mut rig = Rig::new("tree T { sequence { A1; A2; A3 } }", "A1=RRRS A3=RRRRRS");
    rig.skip(3).expect(&[
        "running: resume A1, start A2, start A3",
        "running: resume A3",
        "success: resume A3",
    ]);
    assert_eq!(rig.halt(), "");
}

#[test]
fn a_claim_over_several_steps_is_released_once_when_abandoned() {
    let text = "tree T { race { wait(200ms); Queue } }
        tree Queue { ensure { sequence { A1; A2; A3 }; I1 } }";
    Rig::new(text, "A2=RS A3=R").expect(&[
        "running: start A1, start A2",
        "running: resume A2, start A3",
        "success: halt A3: parent finished, call I1",
    ]);
}

#[test]
fn a_control_hears_of_its_halt_after_its_children() {
    let mut rig = Rig::new("tree T { Rotate { A1; A2; A3 } }", "A1=R A2=R");
    assert_eq!(rig.skip(2).halt(), "halt A1: host, halt A2: host, halt Rotate: host");
}

/// `Boom` panics on the second tick of a host for which `C3` fails.
fn explosive(node: &str) -> Behavior<Host> {
    let mut library = library();
    library.action("Boom", |host| assert!(host.tick != 1 || host.check("C3", &[]), "boom"));
    library.compile(&format!("event e\ntree T {{ {node} }}").parse().unwrap()).unwrap()
}

const EXPLOSIVE: [&str; 7] = [
    "sequence { A1; Boom; A2 }",
    "reactive_sequence { Boom; A2 }",
    "parallel { A2; sequence { A1; Boom } }",
    "parallel { A2; sequence { A1; parallel { A2; Boom } } }",
    "sequence { A1; Twice { parallel { A2; Boom } } }",
    "ensure { timeout(100ms) { ensure { A2; Boom } }; I1 }",
    "machine { state P { to Q after 100ms; A2 }; state Q { enter { Boom }; emit(e); A2 } }",
];

#[test]
fn an_agent_whose_leaf_panicked_can_be_reset() {
    for node in EXPLOSIVE {
        let behavior = explosive(node);
        let rig = || Rig { agent: behavior.spawn(0), host: scripted("C3=F A1=RS A2=R") };
        let mut hurt = rig();
        let mut fresh = rig();
        hurt.skip(1).send("e");
        let before = hurt.host.clone();
        assert!(catch_unwind(AssertUnwindSafe(|| hurt.tick())).is_err(), "{node}");
        (hurt.host.tick, fresh.host.tick) = (2, 2);
        hurt.agent.reset(&mut hurt.host);
        hurt.host.take_log();
        hurt.host.forget_since(&before);
        hurt.host.assert_settled();
        (0..4).for_each(|_| assert_eq!(hurt.tick(), fresh.tick(), "{node}"));
    }
}

#[test]
fn a_panic_leaves_the_other_agents_unharmed() {
    for node in EXPLOSIVE {
        let behavior = explosive(node);
        let mut crowd = behavior.population();
        let ids = [0, 1, 2].map(|seed| crowd.spawn(seed));
        let mut hosts = ["S", "F", "S"].map(|it| scripted(&format!("C3={it} A1=RS A2=R")));
        let mut alone = Rig { agent: behavior.spawn(0), host: hosts[0].clone() };
        let mut panicked = Vec::new();
        for tick in 0..5 {
            hosts.iter_mut().for_each(|host| host.tick = tick);
            crowd.tick_with(DT, |turn| {
                let id = turn.id();
                let host = &mut hosts[turn.index()];
                panicked
                    .extend(catch_unwind(AssertUnwindSafe(|| turn.tick(host))).err().map(|_| id));
            });
            if tick == 1 {
                hosts[1].tick = 2;
                crowd.reset(ids[1], &mut hosts[1]).unwrap();
            }
            alone.host.tick = tick;
            alone.agent.tick(&mut alone.host, DT);
        }
        assert_eq!(panicked, [ids[1]], "{node}");
        let expected = alone.host.take_log();
        assert_eq!([hosts[0].take_log(), hosts[2].take_log()], [expected.clone(), expected]);
    }
}

#[test]
fn a_panic_below_a_machine_hides_no_event_from_the_next_agent() {
    let node = "machine { state P { to Q on e }; state Q { Boom; A2 } }";
    let mut crowd = explosive(node).population();
    let ids = [0, 1].map(|seed| crowd.spawn(seed));
    let mut hosts = ["F", "S"].map(|it| scripted(&format!("C3={it} A2=R")));
    hosts.iter_mut().for_each(|host| host.tick = 1);
    crowd.broadcast("e").unwrap();
    crowd.tick_with(DT, |turn| {
        let host = &mut hosts[turn.index()];
        _ = catch_unwind(AssertUnwindSafe(|| turn.tick(host)));
    });
    assert!(crowd.agent(ids[1]).unwrap().in_state("Q"));
}

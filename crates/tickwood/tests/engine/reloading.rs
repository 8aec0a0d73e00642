//! Hot reload, and old saves with new behaviors, by example.

use tickwood::Value;

use crate::support::library::{compile, library};
use crate::support::{DT, Rig, scripted};

fn tree(node: &str) -> String {
    format!("tree T {{ {node} }}")
}

/// Runs `old` for a tick and reloads. Answers what the reload halted, and what the next tick did.
fn edit(old: &str, new: &str) -> [String; 2] {
    let mut rig = Rig::new(&tree(old), "A1=R A4=R Move=R");
    rig.skip(1).reload(&tree(new));
    let seen = [rig.log(), rig.tick()];
    rig.halt();
    rig.host.assert_settled();
    seen
}

#[test]
fn a_node_whose_path_is_still_there_keeps_running() {
    for new in [
        "sequence { A1; A3; A2 }",
        "sequence { A3; A5; A2; A1 }",
        "sequence { A1 }",
        "sequence { A2; A1; timeout(1s) { A4 } }",
    ] {
        assert_eq!(edit("sequence { A2; A1; A3 }", new), ["", "running: resume A1"], "{new}");
    }
}

#[test]
fn a_changed_argument_reaches_the_running_action() {
    assert_eq!(edit("Move(1)", "Move(2, true)"), ["", "running: resume Move(2)(true)"]);
    assert_eq!(
        edit("guard(C1) { A1 }", "guard(!C1) { A1 }"),
        ["", "failure: check C1, halt A1: guard failed"]
    );
}

#[test]
fn twins_are_told_apart_by_label_and_then_by_contents() {
    assert_eq!(
        edit(
            "sequence { Move(1) \"a\"; Move(2) \"b\" }",
            "sequence { Move(3) \"b\"; Move(4) \"a\" }"
        ),
        ["", "running: resume Move(4)(false)"]
    );
    assert_eq!(
        edit(
            "selector { sequence { A2; A1 }; sequence { A3; A4 } }",
            "selector { sequence { A3; A4 }; sequence { A2; A1 } }"
        ),
        ["", "running: resume A1"]
    );
}

#[test]
fn any_other_node_is_halted_and_its_branch_starts_afresh() {
    for (new, next) in [
        ("sequence { A2; A3 }", "success: start A2, start A3"),
        ("sequence { A2; Twice { A1 } }", "running: start A2, start A1"),
        ("machine { state S { A1 } }", "running: start A1"),
    ] {
        assert_eq!(edit("sequence { A2; A1 }", new), ["halt A1: reload", next], "{new}");
    }
}

#[test]
fn only_the_edited_branch_of_a_parallel_starts_afresh() {
    assert_eq!(
        edit("parallel { A2; A1; A4 }", "parallel { Move; A1; A2 }"),
        ["halt A4: reload", "running: start Move(1)(false), resume A1"]
    );
}

#[test]
fn a_parallel_whose_last_running_child_is_dropped_finishes() {
    assert_eq!(edit("parallel { A2; A1 }", "parallel { A2 }"), ["halt A1: reload", "success"]);
    assert_eq!(
        edit("parallel { A2; A1 }", "parallel(success = 1) { A2; A1 }")[1].split(':').next(),
        Some("success")
    );
}

#[test]
fn a_dropped_branch_runs_its_old_cleanup_and_exit() {
    assert_eq!(
        edit("machine { state S { exit { A3 }; ensure { A1; A2 } } }", "succeed"),
        ["halt A1: reload, start A2, start A3", "success"]
    );
}

#[test]
fn a_machine_stays_in_its_state_or_else_enters_the_first() {
    let old = "machine { state P { to Q }; state Q { enter { I1 }; exit { A2 }; A1 } }";
    assert_eq!(
        edit(old, "machine { state N { A3 }; state Q { enter { I1 }; A1 } }"),
        ["", "running: resume A1"]
    );
    assert_eq!(
        edit(old, "machine { state N { enter { A3 }; A4 } }"),
        ["halt A1: reload, start A2", "running: start A3, start A4"]
    );
}

#[test]
fn timers_and_counts_carry_over() {
    let body = "selector { cooldown(300ms) { A2 }; limit(1) { A3 }; wait(200ms) }";
    let mut rig = Rig::new(&tree(body), "");
    rig.expect(&["success: start A2", "success: start A3"]);
    rig.reload(&tree(&body.replace("selector {", "selector { fail;")));
    rig.expect(&["running"]).reload(&tree(body));
    rig.expect(&["running", "success", "success: start A2", "running"]);
}

#[test]
fn variables_are_kept_by_name_and_type() {
    let old = "var kept: int\nvar retyped: int\nvar gone: bool\nevent e\nevent f
        tree T { var own: text; set(kept = 1, retyped = 2, own = \"mine\") }";
    let new = "var added: int = 7\nvar retyped: float = 0.5\nvar kept: int = 9\nevent f
        tree T { var own: text; wait_for(f) }";
    for carry in [Rig::reload, Rig::reopen] {
        let mut rig = Rig::new(old, "");
        let report = carry(rig.skip(1).send("e").send("f"), new);
        let values = ["kept", "retyped", "added", "T.own"].map(|name| rig.value(name));
        assert_eq!(values, [Value::Int(1), Value::Float(0.5), Value::Int(7), "mine".into()]);
        assert_eq!(report.kept_variables, ["kept", "T.own"]);
        assert_eq!(report.dropped_variables, ["retyped", "gone"]);
        assert_eq!(report.added_variables, ["added", "retyped"]);
        assert_eq!(report.dropped_events, ["e"]);
        rig.expect(&["success"]);
    }
}

#[test]
fn an_old_save_drops_a_missing_node_without_calling_it() {
    let mut rig = Rig::new(&tree("parallel { A1; A4 }"), "A1=R A4=R");
    let report = rig.skip(1).reopen(&tree("parallel { A2; A4 }"));
    assert_eq!(report.dropped_nodes[0].path, "parallel / A1");
    rig.expect(&["running: start A2, resume A4"]);
}

#[test]
fn an_edit_that_does_not_compile_changes_nothing() {
    let mut rig = Rig::new(&tree("A1"), "A1=R");
    let before = rig.skip(1).agent.save();
    assert!(library().compile(&tree("A1 { Typo }").parse().unwrap()).is_err());
    assert_eq!(rig.agent.save(), before);
    rig.expect(&["running: resume A1"]);
}

#[test]
fn an_agent_whose_visit_is_skipped_moves_over_without_a_halt() {
    let mut crowd = compile(&tree("sequence { A1 }")).population();
    let mut hosts = [scripted("A1=R A2=R")];
    crowd.spawn(0);
    crowd.tick(&mut hosts, DT);
    crowd.reload(&compile(&tree("sequence { A2 }")), |visit| visit.skip());
    crowd.tick(&mut hosts, DT);
    assert_eq!(hosts[0].take_log(), ["start A1", "start A2"]);
}

#[test]
fn a_population_reports_how_many_agents_each_edit_touched() {
    let mut crowd = compile(&tree("selector { guard(C1) { A1 }; wait(1min) }")).population();
    let mut hosts = ["S", "F", "S"].map(|it| scripted(&format!("C1={it} A1=R")));
    (0..3).for_each(|seed| _ = crowd.spawn(seed));
    crowd.tick(&mut hosts, DT);
    hosts.iter_mut().for_each(|host| _ = host.take_log());

    // The sleeper must wake, since a condition above it is now checked on every tick.
    let new = compile(&tree("selector { guard(C2, abort = lower) \"new\" { A2 }; wait(1min) }"));
    let report = crowd.reload(&new, |visit| visit.run(&mut hosts[visit.index()]));
    assert_eq!(
        report.to_string(),
        "kept running: selector (2 agents)\nkept running: selector / wait\n\
         stopped: selector / guard (2 agents)"
    );
    crowd.tick(&mut hosts, DT);
    let halted = "halt A1: reload, check C2, start A2";
    let logs = hosts.map(|mut host| host.take_log().join(", "));
    assert_eq!(logs, [halted, "check C2, start A2", halted]);
}

#[test]
fn a_fault_that_was_not_taken_outlasts_a_reload() {
    let mut rig = Rig::new("var n: int\ntree T { set(n = 1 / n) }", "");
    rig.skip(2).reload("var n: int\ntree T { wait(n * 1s - 1s) }");
    rig.skip(1).reload("tree T { hold }");
    let fault = rig.agent.take_fault().unwrap();
    assert_eq!((fault.node().name(), fault.count()), ("set", 3));
    assert!(rig.agent.take_fault().is_none());
}

//! Which state follows which node through an edit, and what the report says, by example.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tickwood::{Report, Value};

use crate::support::library::compile;
use crate::support::saved::Saved;
use crate::support::{DT, Rig, scripted};

const WAYS: [fn(&mut Rig, &str) -> Report; 2] = [Rig::reload, Rig::reopen];

/// `node` as the root, with a tree `Sub` after it if the text has a `|`.
fn document(node: &str) -> String {
    let (root, sub) = node.split_once(" | ").unwrap_or((node, "hold"));
    format!("var n: int\ntree T {{ {root} }}\ntree Sub {{ {sub} }}")
}

/// The report's lines about what is lost or guessed.
fn losses(report: &Report) -> String {
    let text = report.to_string();
    let is_loss = |line: &&str| !line.contains("kept") && !line.starts_with("nothing");
    let losses = text.lines().filter(is_loss).collect::<Vec<_>>().join("; ");
    assert_eq!(report.is_complete(), losses.is_empty(), "{report}");
    losses
}

/// Runs `old` for a tick, and asserts what is lost to `new` and what the next tick does, both for
/// a reload and for a restore.
#[track_caller]
fn assert_edit(old: &str, new: &str, lost: &str, next: &str) {
    for carry in WAYS {
        let mut rig = Rig::new(&document(old), "A1=R A4=R Move=R C2=F");
        let report = carry(rig.skip(1), &document(new));
        rig.log();
        assert_eq!([losses(&report), rig.tick()], [lost, next], "{new}");
    }
}

#[test]
fn a_spent_limit_and_a_cooldown_follow_their_node() {
    for spent in ["limit(1)", "cooldown(1h)"] {
        let old = format!("reactive_selector {{ {spent} {{ I1 }}; hold }}");
        for new in [
            "reactive_selector { @ \"Quest\" { I1 }; hold }",
            "reactive_selector \"Top\" { @ { I1 }; hold }",
            "reactive_selector { guard(n == 0) { @ { I1 } }; hold }",
            "reactive_selector { @ { guard(n == 0) { I1 } }; hold }",
            "reactive_selector { @ { sequence { A2; I1 } }; hold }",
            "reactive_selector { Sub; hold } | @ { I1 }",
            "reactive_selector { @ { Sub }; hold } | I1",
            "reactive_selector { @ { fail }; guard(n == 0) { @ \"Quest\" { I1 } }; hold }",
            "Sub | reactive_selector { @ { I1 }; hold }",
        ] {
            assert_edit(&old, &new.replace('@', spent), "", "running");
        }
    }
}

#[test]
fn lasting_state_follows_a_move_to_another_branch() {
    assert_edit(
        "selector { sequence { limit(1) { I1 }; fail }; sequence { A2; hold } }",
        "selector { sequence { fail }; sequence { A2; hold; limit(1) { I1 } } }",
        "",
        "running",
    );
    assert_edit(
        "reactive_selector { guard(n == 0) { cooldown(1h) { I1 } }; hold }",
        "reactive_selector { cooldown(1h) { guard(n == 0) { I1 } }; hold }",
        "",
        "running",
    );
}

#[test]
fn a_count_is_not_passed_to_a_limit_around_something_else() {
    assert_edit(
        "limit(1) { I1 }",
        "limit(1) { A2 }",
        "dropped: the count of limit",
        "success: start A2",
    );
    assert_edit(
        "cooldown(1h) { I1 }",
        "I1",
        "dropped: the cooldown of cooldown",
        "success: call I1",
    );
}

#[test]
fn a_label_says_that_a_node_is_the_same_whatever_it_holds() {
    assert_edit("limit(1) \"Gift\" { I1 }", "limit(1) \"Gift\" { A2 }", "", "failure");
}

#[test]
fn a_node_that_held_nothing_is_no_loss() {
    assert_edit("selector { A1; limit(1) { I1 } }", "selector { A1 }", "", "running: resume A1");
}

#[test]
fn a_guess_between_twins_is_reported() {
    assert_edit(
        "sequence { limit(1) { I1 }; A1 }",
        "sequence { limit(1) { I1 }; limit(1) { I1 }; A1 }",
        "guessed: the count of sequence / limit went to sequence / limit #1",
        "running: resume A1",
    );
}

#[test]
fn each_call_keeps_its_own_variables() {
    let text = |root: &str| {
        format!(
            "var wallet: int\nvar bank: int\nvar fresh: int\ntree T {{ {root} }}
            tree Keep(out shown: int, first: int) {{
              var coins: int
              sequence {{ force_success {{ guard(coins == 0) {{ set(coins = first) }} }}; set(shown = coins) }}
            }}"
        )
    };
    for carry in WAYS {
        let mut rig = Rig::new(&text("sequence { Keep(wallet, 7); Keep(bank, 500) }"), "");
        let new = text("sequence \"Money\" { Keep(fresh, 0); Keep(wallet, 7); Keep(bank, 500) }");
        assert_eq!(carry(rig.skip(1), &new).dropped_variables, [""; 0]);
        let values = ["fresh", "wallet", "bank"].map(|name| rig.skip(1).value(name));
        assert_eq!(values, [0, 7, 500].map(Value::Int));
    }
}

#[test]
fn a_running_action_is_not_resumed_as_another() {
    let old = "sequence { Move(1); Move(2) }";
    let stopped = "stopped: sequence / Move";
    assert_edit(old, "sequence { Move(2); Move(3) }", stopped, "running: start Move(2)(false)");
    assert_edit(old, "sequence { Move(3); Move(2) }", "", "running: resume Move(3)(false)");
    assert_edit(old, "sequence { Move(2); Move(1) }", "", "running: resume Move(1)(false)");
}

#[test]
fn a_running_action_goes_on_inside_a_new_wrapper_and_without_an_old_one() {
    for wrapped in ["invert { A1 }", "limit(1) { A1 }", "ensure { A1; I1 }", "race { A1 }", "Sub"] {
        let new = format!("sequence {{ A2; {wrapped} }} | A1");
        assert_edit("sequence { A2; A1 }", &new, "", "running: resume A1");
        if !wrapped.starts_with("ensure") {
            assert_edit(&new, "sequence { A2; A1 }", "", "running: resume A1");
        }
    }
    assert_edit(
        "timeout(1s) { A1 }",
        "A1",
        "dropped: the progress of timeout",
        "running: resume A1",
    );
    assert_edit("A1", "guard(C2) { A1 }", "", "failure: check C2, halt A1: guard failed");
    assert_edit("A1", "sensor(1s) { I1; A1 }", "", "running: call I1, resume A1");
}

#[test]
fn a_new_wrapper_begins_at_the_edit() {
    let mut rig = Rig::new(&document("A1"), "A1=R");
    rig.skip(5).reload(&document("timeout(200ms) { A1 }"));
    rig.expect(&["running: resume A1", "failure: halt A1: timeout"]);

    let mut rig = Rig::new(&document("A1"), "A1=RS");
    rig.skip(1).reload(&document("repeat(2) { A1 }"));
    rig.expect(&["running: resume A1", "success: start A1"]);

    // Its count is not known without a tick.
    assert_edit("A1", "repeat(n + 1) { A1 }", "stopped: A1", "running: start A1");
}

#[test]
fn a_finished_child_is_not_run_again_for_being_wrapped() {
    let old = "parallel { I1; A1 }";
    assert_edit(old, "parallel { Sub; A1 } | guard(C1) { I1 }", "", "running: resume A1");
    let lost = "dropped: the result of parallel / I1";
    assert_edit(old, "parallel { force_success { I1 }; A1 }", lost, "running: call I1, resume A1");
}

#[test]
fn a_weighted_composite_keeps_its_order_through_wrappers() {
    let mut rig = Rig::new(
        &document("utility_selector { A2; weight(3) { A1 }; weight(2) { A3 } }"),
        "A1=RF A3=F",
    );
    let report =
        rig.skip(1).reload(&document("utility_selector { weight(9) { A2 }; A3; Sub } | A1"));
    assert_eq!(losses(&report), "");
    rig.expect(&["success: resume A1, start A3, start A2"]);
}

#[test]
fn a_latch_follows_its_conditions() {
    let set = "latch(n == 0, false)";
    let unset = "latch(n == 9, false)";
    for (new, lost, next) in [
        (format!("{unset} || {set}"), "", "success"),
        (format!("{unset} || latch(n == 0, n == 5)"), "dropped: the latch of check", "failure"),
        (format!("latch(n == 0, n == 5) || {unset}"), "", "success"),
        (unset.into(), "dropped: the latch of check", "failure"),
    ] {
        let mut rig = Rig::new(&document(&format!("check({set} && {unset})")), "");
        rig.skip(1).agent.view_mut().set_value("n", Value::Int(1)).unwrap();
        let report = rig.reload(&document(&format!("check({new})")));
        assert_eq!([losses(&report), rig.tick()], [lost, next], "{new}");
    }
}

#[test]
fn a_cleanup_is_found_again_or_named() {
    let old = document("sequence \"Attack\" { A2; ensure { wait(100ms); I1 } }");
    let mut rig = Rig::new(&old, "");
    assert_eq!(losses(&rig.skip(1).reopen(&old.replace("Attack", "Strike"))), "");
    rig.expect(&["success: call I1"]);

    let new = document("sequence { A2; wait(100ms) }");
    let stopped = "stopped: sequence \"Attack\" / ensure";
    let skipped = "cleanup not run: sequence \"Attack\" / ensure / I1";
    assert_eq!(losses(&Rig::new(&old, "").skip(1).reopen(&new)), format!("{stopped}; {skipped}"));
    let mut rig = Rig::new(&old, "");
    assert_eq!(losses(&rig.skip(1).reload(&new)), stopped);
    assert_eq!(rig.log(), "call I1");
}

#[test]
fn an_exit_hook_that_a_restore_cannot_run_is_named() {
    let mut rig = Rig::new(&document("machine { state S { exit { I1 }; hold } }"), "");
    let report = rig.skip(1).reopen(&document("machine { state N { A1 } }"));
    assert_eq!(report.skipped_cleanups[0].path, "machine / S / I1");
}

#[test]
fn history_that_an_edit_turns_on_remembers_the_present_state() {
    let states = "{ state A { to B after 100ms; A1 }; state B { A4 } }";
    for carry in WAYS {
        let mut rig = Rig::new(&document(&format!("machine {states}")), "A1=R A4=R");
        carry(rig.skip(2), &document(&format!("machine(history = true) {states}")));
        rig.halt();
        rig.expect(&["running: start A4"]);
        rig.halt();
        let report = carry(&mut rig, &document("machine(history = true) { state A { A1 } }"));
        assert_eq!(losses(&report), "dropped: the history of machine");
    }
}

/// Two ticks of `node`, in the second of which the first halt panics.
fn crowd_after_a_panic(node: &str) -> tickwood::Population<crate::support::host::Host> {
    let mut crowd = compile(&document(node)).population();
    let mut hosts = vec![scripted("A1=R A4=R"); 100];
    (0..100).for_each(|seed| _ = crowd.spawn(seed));
    crowd.tick(&mut hosts, DT);
    hosts[40].halt_fuse.set(Some(0));
    assert!(catch_unwind(AssertUnwindSafe(|| crowd.tick(&mut hosts, DT))).is_err());
    crowd
}

#[test]
fn a_panic_in_a_probe_or_a_hook_costs_only_what_it_left_running() {
    for (node, left) in [
        ("sensor(100ms) { parallel { A1; A4 }; hold }", "sensor / parallel"),
        (
            "machine { state A { to B after 100ms }; state B { enter { parallel { A1; A4 } } } }",
            "machine / B / parallel",
        ),
    ] {
        let crowd = crowd_after_a_panic(node);
        let (restored, report) = crowd.behavior().restore_population(&crowd.save()).unwrap();
        assert_eq!(restored.len(), 100);
        assert_eq!(losses(&report), format!("stopped: {left}"));
    }
}

/// The first release wrote such a record, without the probe's top node.
#[test]
fn a_node_that_was_saved_without_its_parent_is_dropped() {
    let crowd = crowd_after_a_panic("sensor(100ms) { parallel { A1; A4 }; hold }");
    let mut saved = Saved::read(&crowd.agent(crowd.id_at(40).unwrap()).unwrap().save());
    saved.nodes.remove(1);
    let (agent, report) = crowd.behavior().restore(&saved.write()).unwrap();
    assert_eq!(losses(&report), "stopped: sensor / parallel / A4");
    assert_eq!(agent.view().running().map(|it| it.name()).collect::<Vec<_>>(), ["sensor", "hold"]);
}

#[test]
fn reports_add_up() {
    let one = || {
        Rig::new(&document("sequence { limit(1) { I1 }; A1 }"), "A1=R")
            .skip(1)
            .reload(&document("A2"))
    };
    let mut sum = one();
    sum.merge(one());
    assert_eq!(
        sum.to_string(),
        "stopped: sequence (2 agents)\ndropped: the count of sequence / limit (2 agents)\nvariables kept: n"
    );
}

#[test]
fn thousands_of_siblings_are_told_apart() {
    let steps = |order: &mut dyn Iterator<Item = usize>, wrapper: &str| {
        let steps = order.map(|step| format!("{wrapper} {{ limit(1) {{ set(n = {step}) }} }}"));
        document(&format!("sequence {{ {} }}", steps.collect::<Vec<_>>().join("; ")))
    };
    let mut rig = Rig::new(&steps(&mut (0..3000), "force_success"), "");
    let report = rig.skip(1).reload(&steps(&mut (0..3000).rev(), "invert"));
    assert_eq!(losses(&report), "");
    rig.expect(&["success"]);
    assert_eq!(rig.value("n"), Value::Int(2999));
}

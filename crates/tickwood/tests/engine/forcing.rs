//! An observer that answers in place of the host's nodes.

use tickwood::observe::{Observer, Trace};
use tickwood::program::NodeId;

use crate::support::{DT, Rig, summary};

struct Forcing {
    name: &'static str,
    answer: bool,
    /// Starts less finishes and halts.
    open: isize,
}

impl Observer for Forcing {
    fn force(&mut self, _: NodeId, name: &str) -> Option<bool> {
        (name == self.name).then_some(self.answer)
    }

    fn observe(&mut self, trace: &Trace) {
        match trace {
            Trace::Started { .. } => self.open += 1,
            Trace::Finished { .. } | Trace::Halted { .. } => self.open -= 1,
            _ => {}
        }
    }
}

/// Ticks `node` once as it is, and once with `name` forced. Gives the second tick.
fn forced(node: &str, script: &str, name: &'static str, answer: bool) -> String {
    let mut rig = Rig::new(&format!("tree T {{ {node} }}"), script);
    let mut observer = Forcing { name: "", answer, open: 0 };
    let mut last = String::new();
    for _ in 0..2 {
        let status = rig.agent.tick_observed(&mut rig.host, DT, &mut observer);
        last = summary(status, &rig.host.take_log());
        observer.name = name;
    }
    assert_eq!(observer.open, rig.agent.view().running().count() as isize, "{node}");
    rig.halt();
    rig.host.assert_settled();
    last
}

#[test]
fn a_forced_condition_is_not_asked() {
    assert_eq!(forced("C1", "C1=F", "C1", true), "success");
    assert_eq!(forced("check(!C1)", "C1=F", "C1", true), "failure");
    assert_eq!(
        forced("guard(C1) { A1 }", "C1=S A1=R", "C1", false),
        "failure: halt A1: guard failed"
    );
}

#[test]
fn a_forced_action_is_halted_only_if_it_was_running() {
    let next = forced("sequence { A1; A2 }", "A1=R A2=R", "A1", true);
    assert_eq!(next, "running: halt A1: host, start A2");
    assert_eq!(forced("A1", "A1=S", "A1", false), "failure");
}

#[test]
fn a_forced_control_halts_its_children() {
    let next = forced("Twice { A1 }", "A1=R", "Twice", false);
    assert!(next.starts_with("failure: halt A1: host"), "{next}");
}

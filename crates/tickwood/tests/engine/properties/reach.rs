//! A property is only as good as what the documents reach.

use std::cell::RefCell;
use std::collections::BTreeSet;

use tickwood::Halt;
use tickwood::catalog::NodeKind;
use tickwood::observe::Trace;
use tickwood::program::{Program, TermForm};

use crate::generate::Randomness::With;
use crate::support::library::library;
use crate::support::scenario::{Scenario, TICKS, for_each_scenario};

const HALTS: &str = "preempted, guard failed, timeout, parent finished, state left, run once, \
    a guard takes over, a slot changes its tree";
const TREES: &str = "T0, job, J0, J1, Idle";
const DATA: &str = "a later occurrence is handled, an item is left out, a field is told, \
    IndexOutOfRange, BadCurve, few, pause, steps, usual, e1.amount, e1.how, e2.items, e2.by, \
    Index, List, if, len, contains, lerp, pow, exp, curve, dt, age, time_in_state, in_state";
const CONTROL: &str = "guard waits, selector waits, timeout waits, parallel waits, race waits, \
    utility_selector waits, job waits, suspend waits, machine waits, a commit is cut, \
    a wind_down is suspended, a wait is suspended, a Move is suspended, a suspend is suspended, \
    a machine is suspended, a body resumes, a child is marked, a utility_selector changes its mind";

const ONLY_IN_EXAMPLES: [&str; 2] = ["A4", "A5"];

fn describe(trace: &Trace, program: &Program) -> Option<String> {
    let node = |id| program.node(id).unwrap();
    Some(match *trace {
        Trace::Started { node: id } => node(id).name().into(),
        Trace::Halted { node: id, why: Halt::Preempted }
            if node(id).parent().is_some_and(|it| it.kind() == NodeKind::SlotCall) =>
        {
            "a slot changes its tree".into()
        }
        Trace::Halted { node: id, why: Halt::Preempted }
            if node(id).parent().is_some_and(|it| it.name() == "utility_selector") =>
        {
            "a utility_selector changes its mind".into()
        }
        Trace::Halted { node: id, why: Halt::Timeout } if node(id).name() == "commit" => {
            "a commit is cut".into()
        }
        Trace::Stopping { by, .. } => format!("{} waits", node(by).name()),
        Trace::Suspended { node: id, .. } => format!("a {} is suspended", node(id).name()),
        Trace::SuspensionEnded { .. } => "a body resumes".into(),
        Trace::Weighed { is_marked: true, .. } => "a child is marked".into(),
        Trace::Halted { why, .. } => why.to_string(),
        Trace::Watched { was: false, is: true, .. } => "a guard takes over".into(),
        Trace::Queried { name, .. } => name.into(),
        Trace::Handling { occurrence: 1.., .. } => "a later occurrence is handled".into(),
        Trace::Scored { score: None, .. } => "an item is left out".into(),
        Trace::Field { .. } => "a field is told".into(),
        Trace::Fault { cause, .. } => format!("{cause:?}"),
        Trace::Evaluated { term, .. } => {
            let term = program.term(term)?;
            match term.form() {
                TermForm::Index => "Index".into(),
                TermForm::List => "List".into(),
                _ => term.to_string().split('(').next()?.into(),
            }
        }
        _ => return None,
    })
}

#[test]
fn the_scenarios_reach_every_node_function_and_reason_to_halt() {
    let reached = RefCell::new(BTreeSet::new());
    let run = |scenario: &Scenario| {
        let mut rig = scenario.engine(0).rig;
        let program = scenario.behavior.program();
        // No tick can reach this one.
        let mut written = scenario.document.trees().flat_map(|tree| tree.nodes());
        reached
            .borrow_mut()
            .extend(written.find(|it| it.name == "disabled").map(|it| it.name.clone()));
        let mut observer = |trace: &Trace| reached.borrow_mut().extend(describe(trace, program));
        for tick in 0..TICKS {
            let input = scenario.input(0, tick);
            rig.host.tick = tick;
            for sent in input.events {
                _ = rig.agent.send_with(sent.event, &sent.values[..]);
            }
            if let Some((name, value)) = input.set {
                rig.agent.view_mut().set_value(name, value).unwrap();
            }
            rig.agent.tick_observed(&mut rig.host, scenario.dt(tick), &mut observer);
        }
    };
    for_each_scenario(1000, With, run);
    let library = library();
    let reached = reached.into_inner();
    let nodes = library.catalog().iter().map(|it| it.name.as_str());
    let wanted =
        nodes.chain([HALTS, TREES, DATA, CONTROL].into_iter().flat_map(|it| it.split(", ")));
    let missed: Vec<_> = wanted.filter(|&it| !reached.contains(it)).collect();
    assert_eq!(missed, ONLY_IN_EXAMPLES);
}

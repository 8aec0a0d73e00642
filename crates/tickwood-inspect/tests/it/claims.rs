//! What "why" claims, held against what the game's own nodes know that they did.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use tickwood::catalog::{BuiltinId, Origin};
use tickwood::program::{NodeId, NodeInfo, Role};
use tickwood::{Children, Control, Halt, Library, Status};
use tickwood_inspect::record::{Moment, Outcome};
use tickwood_inspect::script::Script;
use tickwood_inspect::why::{self, Cause, Input, Reason};

use crate::author::{Author, authors};
use crate::run::Run;

/// What really happened in one tick. None of it comes from an observer.
#[derive(Default)]
struct Truth {
    /// The names of the leaves that were called.
    leaves: BTreeSet<String>,
    answers: Vec<(NodeId, Status)>,
    /// The children that a control ticked.
    ticked: BTreeSet<NodeId>,
}

thread_local!(static TRUTH: RefCell<Truth> = RefCell::default());

/// Ticks, halts and passes over its children at random, and answers at random.
struct Whim;

impl Control<Script> for Whim {
    type Args = ();
    type Memory = ();

    fn tick(&self, (): (), (): &mut (), children: &mut Children<Script>) -> Status {
        let below = |children: &mut Children<Script>, count: usize| {
            (children.call().random() * count as f64) as usize
        };
        for _ in 0..below(children, 4) {
            let count = children.len();
            let index = below(children, count);
            if below(children, 5) == 0 {
                let reasons = [Halt::Preempted, Halt::ParentFinished, Halt::RunOnce, Halt::Timeout];
                let why = reasons[below(children, reasons.len())];
                children.halt(index, why);
            } else {
                let child = children.call().node().children().nth(index).unwrap().id();
                TRUTH.with_borrow_mut(|truth| truth.ticked.insert(child));
                children.tick(index);
            }
        }
        let status = match below(children, 8) {
            0 => Status::Success,
            1 => Status::Failure,
            _ => Status::Running,
        };
        let id = children.call().node().id();
        TRUTH.with_borrow_mut(|truth| truth.answers.push((id, status)));
        status
    }
}

/// A run of a tree with such controls.
pub fn whimsical(text: &str) -> Run {
    let mut library = Library::<Script>::new();
    library.decorator("Whim", (), Whim).composite("Whims", (), Whim);
    Run::with_library(text, &library)
}

impl Truth {
    fn of_next_tick(run: &mut Run) -> Self {
        TRUTH.take();
        run.script.keep_log();
        run.tick(1);
        let mut truth = TRUTH.take();
        for line in run.script.take_log() {
            let (verb, name) = line.split_once(' ').unwrap();
            if verb != "halt" {
                truth.leaves.insert(name.into());
            }
        }
        truth
    }

    fn was_called(&self, node: NodeInfo) -> bool {
        self.leaves.contains(node.name()) || self.answers.iter().any(|(id, _)| *id == node.id())
    }

    /// Whether a control above `node` did not tick the child that leads to it. Hooks and cleanups
    /// are run by halts too.
    fn was_cut_off(&self, node: NodeInfo) -> bool {
        path(node).take_while(|it| !matches!(it.role(), Role::Exit | Role::Cleanup)).any(|it| {
            it.parent().is_some_and(|parent| parent.origin() == Origin::Host)
                && !self.ticked.contains(&it.id())
        })
    }

    fn bears_out(&self, cause: &Cause, asked: NodeInfo, moment: &Moment) -> bool {
        let node = moment.program().node(cause.node()).unwrap();
        let were_asked = cause.inputs().iter().all(|input| match input {
            Input::Condition(name, _) => self.leaves.contains(name),
            _ => true,
        });
        let was_halted = |step: &_| matches!(step, tickwood_inspect::record::Step::Halted { node, .. } if *node == asked.id());
        let it_fits = !cause.text().starts_with("it was") || moment.steps().iter().any(was_halted);
        let reason_fits = match cause.reason() {
            Reason::Answered(status) if node.origin() == Origin::Host => {
                self.leaves.contains(node.name()) || self.answers.contains(&(node.id(), status))
            }
            Reason::NotTicked => {
                let child = path(asked).find(|it| it.parent().map(NodeInfo::id) == Some(node.id()));
                self.was_called(node) && child.is_some_and(|it| !self.ticked.contains(&it.id()))
            }
            Reason::Named(tree) => node.children().all(|it| {
                let is_named = Some(it.id()) == tree;
                // A loop above may run the call again, with another tree.
                let repeats = path(node).any(|it| {
                    it.builtin() == Some(BuiltinId::ForEach)
                        || it.role() == Role::Handler
                        || it.origin() == Origin::Host
                });
                if is_named {
                    moment.outcome(it.id()).is_some()
                } else {
                    repeats || !moment.is_running(it.id())
                }
            }),
            Reason::LeftRunning if node.children().len() == 0 => !self.was_called(node),
            // These tell of a halt, of when a hook runs or of where a loop stood, and need no tick.
            Reason::Halted(_) | Reason::NotDue(_) | Reason::LeftRunning | Reason::AtItem => true,
            _ => !self.was_cut_off(node),
        };
        were_asked && it_fits && reason_fits
    }
}

fn path(node: NodeInfo<'_>) -> impl Iterator<Item = NodeInfo<'_>> {
    std::iter::successors(Some(node), |it| it.parent())
}

proptest! {
    #![proptest_config(crate::seeded(std::env::var("TICKWOOD_CASES").map_or(150, |it| it.parse().unwrap())))]

    #[test]
    fn why_claims_only_what_happened(rng in authors()) {
        let mut author = Author::with_controls(rng).sometimes_with_data();
        let text = author.file();
        let mut run = whimsical(&text);
        let mut truths = Vec::new();
        for tick in 0..12 {
            author.stir(&mut run);
            truths.push(Truth::of_next_tick(&mut run));
            let history = run.history();
            for node in history.last().unwrap().program().nodes() {
                let why = why::explain(history, tick, node.id()).unwrap();
                prop_assert!(!why.causes().is_empty(), "{why:?}\n{text}");
                if node.origin() == Origin::Host && !matches!(why.outcome(), Some(Outcome::Halted(_))) {
                    let was_called = truths[tick as usize].was_called(node);
                    prop_assert!(why.outcome().is_some() == was_called, "{why}\n{text}");
                }
                for cause in why.causes().iter().chain(why.way_in()) {
                    let truth = &truths[cause.tick() as usize];
                    let moment = history.at(cause.tick()).unwrap();
                    prop_assert!(truth.bears_out(cause, node, moment), "{cause:?}\n{why}\n{text}");
                }
            }
        }
    }
}

/// Ticks its child in its first tick only.
struct Once;

impl Control<Script> for Once {
    type Args = ();
    type Memory = bool;

    fn tick(&self, (): (), done: &mut bool, children: &mut Children<Script>) -> Status {
        if !std::mem::replace(done, true) {
            children.tick(0);
        }
        Status::Running
    }
}

#[test]
fn a_decorator_that_does_not_tick_its_running_child_is_named() {
    let second_tick = |child: &str, node: &str| {
        let mut library = Library::<Script>::new();
        library.decorator("Once", (), Once);
        let text = format!("tree Main {{ Once {{ {child} }} }}\ndecorator Once; action Walk");
        Run::with_library(&text, &library).tick(2).why(node).replace("\n  t.tw:1:", "")
    };
    assert_eq!(
        second_tick("Walk", "Walk"),
        "`Walk` did not run in tick 1, because: `Once` did not tick `Walk`, and left it running"
    );
    assert_eq!(
        second_tick("invert { wait(1s) }", "wait"),
        "`wait(1s)` did not run in tick 1, because: `Once` did not tick `invert`, and left it running"
    );
    assert_eq!(
        second_tick("Walk", "Once"),
        "`Once` was running in tick 1, because: `Once` answered running"
    );
    assert_eq!(
        second_tick("hold", "hold"),
        "`hold` was running in tick 1, because: `Once` left `hold` running, and nothing in it was asked"
    );
}

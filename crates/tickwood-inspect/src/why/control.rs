//! The game's own composites and decorators, which tick their children as they please.
//!
//! A built-in that resumes goes on to whatever runs below it. The game's control may not, so a
//! node below one can be running before and after a tick in which it was never called.

use std::collections::BTreeMap;
use std::ops::Range;

use tickwood::catalog::Origin;
use tickwood::program::{NodeId, NodeInfo, Role, TermForm};

use super::query::{Run, TickQuery};
use super::{Cause, Reason};
use crate::record::{Outcome, Step};
use crate::words::{self, quoted};

pub(super) fn is_control(node: NodeInfo) -> bool {
    node.origin() == Origin::Host && node.children().len() > 0
}

/// A running child of a control, with no sign in the tick that it was resumed.
#[derive(Clone, Copy)]
pub(super) struct IdleChild<'a> {
    pub control: NodeInfo<'a>,
    pub child: NodeInfo<'a>,
    /// False if resuming it would have left no sign either, as with a `hold`.
    pub is_certain: bool,
}

impl<'a> TickQuery<'a> {
    /// The highest such child at or above `node`.
    pub fn idle_above(self, node: NodeInfo<'a>) -> Option<IdleChild<'a>> {
        let path: Vec<_> = std::iter::successors(Some(node), |it| it.parent()).collect();
        let (control, child) = path.into_iter().rev().find_map(|child| {
            let control = child.parent().filter(|&it| is_control(it))?;
            self.is_idle(child).then_some((control, child))
        })?;
        let mut running = self.moment.running().filter(|it| child.contains(it.id()));
        Some(IdleChild { control, child, is_certain: running.any(leaves_a_step) })
    }

    fn is_idle(self, node: NodeInfo) -> bool {
        let is_inside = |step: &Step| step.node().is_some_and(|it| node.contains(it));
        self.moment.is_running(node.id()) && !self.moment.steps().iter().any(is_inside)
    }

    pub fn left_idle(self, idle: IdleChild, causes: &mut Vec<Cause>) {
        let control = quoted(idle.control);
        let child = words::title(idle.child);
        if idle.is_certain {
            let text = format!("{control} did not tick {child}, and left it running");
            self.say(causes, idle.control, Reason::NotTicked, text);
        } else {
            let text = format!("{control} left {child} running, and nothing in it was asked");
            self.say(causes, idle.control, Reason::LeftRunning, text);
        }
    }

    /// What the control answered, and then the child that it ticked last.
    pub fn control_result(self, control: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        self.leaf(control, run, causes);
        let resumed = self.resumed_children(control, &run.steps);
        let ticked = self
            .child_runs(control, run)
            .filter(|(child, run)| run.started || resumed.get(&child.id()) == Some(&true));
        if let Some((child, inner)) = ticked.max_by_key(|(_, run)| run.steps.end) {
            self.explain_answer(child, &inner, causes);
        }
    }

    /// For each child that has steps in this range, whether it was ticked before any halt.
    fn resumed_children(self, parent: NodeInfo, range: &Range<usize>) -> BTreeMap<NodeId, bool> {
        let children: Vec<NodeId> = parent.children().map(NodeInfo::id).collect();
        let mut resumed = BTreeMap::new();
        for (_, step) in self.steps(range.clone()) {
            let Some(node) = step.node().filter(|&it| parent.contains(it)) else { continue };
            let up_to_node = &children[..children.partition_point(|&child| child <= node)];
            if let (Some(&child), Some(is_tick)) = (up_to_node.last(), self.shows_a_tick(step)) {
                resumed.entry(child).or_insert(is_tick);
            }
        }
        resumed
    }

    /// Whether `node` was ticked in this run, rather than only halted.
    pub fn was_ticked(self, node: NodeInfo, run: &Run) -> bool {
        let steps = self.steps(run.steps.clone()).map(|(_, step)| step);
        let mut inside = steps.filter(|step| step.node().is_some_and(|it| node.contains(it)));
        run.started
            || !matches!(run.outcome, Outcome::Halted(_))
            || inside.find_map(|step| self.shows_a_tick(step)) == Some(true)
    }

    /// True for a step that a tick can begin with, and false for one that a halt can begin with.
    /// The game's nodes write, emit and draw in both.
    fn shows_a_tick(self, step: &Step) -> Option<bool> {
        match *step {
            Step::Assigned { .. } | Step::Emitted { .. } | Step::Drew { .. } => None,
            Step::Fault { .. } => None,
            Step::Halted { .. } => Some(false),
            Step::Started { node } if self.node(node).role() == Role::Exit => Some(false),
            _ => Some(true),
        }
    }
}

/// Whether resuming this running node is sure to be recorded.
fn leaves_a_step(node: NodeInfo) -> bool {
    let is_leaf = node.children().len() == 0;
    let reads_something = match node.argument("condition") {
        Some(condition) => condition.form() != TermForm::Constant,
        None => node.argument("duration").or(node.argument("event")).is_some(),
    };
    node.origin() == Origin::Host || is_leaf && reads_something
}

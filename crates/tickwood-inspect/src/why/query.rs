//! Finding things in one tick's steps.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use tickwood::Status;
use tickwood::catalog::NodeKind;
use tickwood::program::{NodeId, NodeInfo};

use super::{Cause, Input, Reason};
use crate::record::{History, Moment, Outcome, Step};
use crate::words;

/// More would bury the answer.
pub(super) const MOST_CAUSES: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct TickQuery<'a> {
    pub history: &'a History,
    pub moment: &'a Moment,
    /// The node that the question is about.
    pub asked: NodeId,
}

/// A node's part in a tick. A node that is halted and started again has two.
#[derive(Clone)]
pub(super) struct Run {
    /// From its start, or the tick's, up to its finish or halt, or the tick's end.
    pub steps: Range<usize>,
    pub started: bool,
    pub outcome: Outcome,
}

impl Run {
    /// A node that was halted had answered Running.
    pub fn status(&self) -> Status {
        self.outcome.status().unwrap_or(Status::Running)
    }
}

/// The answer on which a sequence or selector goes on to its next child.
pub(super) fn goes_on(node: NodeInfo) -> Option<Status> {
    node.builtin()?.goes_on_after()
}

pub(super) fn is_state(node: NodeInfo) -> bool {
    node.kind() == NodeKind::State
}

/// The node that stands in the place of `node`: itself, or the root of the tree that it calls.
pub(super) fn through_calls(node: NodeInfo<'_>) -> NodeInfo<'_> {
    let inner = |it: &NodeInfo<'_>| it.kind() == NodeKind::Call;
    let mut chain = std::iter::successors(Some(node), |it| it.children().next());
    chain.find(|it| !inner(it)).unwrap_or(node)
}

impl<'a> TickQuery<'a> {
    pub fn steps(self, range: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, &'a Step)> {
        range.clone().zip(self.moment.steps().get(range).unwrap_or_default())
    }

    pub fn whole(self) -> Range<usize> {
        0..self.moment.steps().len()
    }

    pub fn node(self, id: NodeId) -> NodeInfo<'a> {
        self.moment.version().node(id)
    }

    pub fn last_run(self, node: NodeInfo) -> Option<Run> {
        self.run_in(node, &self.whole())
    }

    /// The last run of `node` within a run of its parent.
    pub fn run_in(self, node: NodeInfo, within: &Range<usize>) -> Option<Run> {
        let id = node.id();
        let own = self.steps(within.clone()).rev().filter(|(_, step)| step.node() == Some(id));
        self.run_among(id, within, own)
    }

    /// `own` are the node's steps in `within`, last first.
    fn run_among(
        self,
        id: NodeId,
        within: &Range<usize>,
        mut own: impl Iterator<Item = (usize, &'a Step)>,
    ) -> Option<Run> {
        let running = Outcome::Answered(Status::Running);
        let last = own.find_map(|(at, step)| match *step {
            Step::Started { .. } => Some((at, running)),
            Step::Finished { status, .. } => Some((at, Outcome::Answered(status))),
            Step::Halted { why, .. } => Some((at, Outcome::Halted(why))),
            _ => None,
        });
        let Some((at, outcome)) = last else {
            // Below a node that has started in this tick, nothing is resumed.
            let resumed =
                within.start == 0 && self.moment.was_running(id) && self.moment.is_running(id);
            return resumed.then(|| Run {
                steps: within.clone(),
                started: false,
                outcome: running,
            });
        };
        if outcome == running {
            return Some(Run { steps: at..within.end, started: true, outcome });
        }
        let start = own.find(|(_, step)| matches!(step, Step::Started { .. })).map(|(at, _)| at);
        Some(Run { steps: start.unwrap_or(within.start)..at, started: start.is_some(), outcome })
    }

    /// Each child that took part in this run of `parent`.
    pub fn child_runs(
        self,
        parent: NodeInfo<'a>,
        run: &Run,
    ) -> impl DoubleEndedIterator<Item = (NodeInfo<'a>, Run)> + use<'a> {
        let steps = run.steps.clone();
        // Grouped by node, so that a wide composite does not scan the tick once for each child.
        let mut by_node = BTreeMap::<NodeId, Vec<_>>::new();
        for (at, step) in self.steps(steps.clone()) {
            let is_child =
                |&node: &NodeId| self.node(node).parent().is_some_and(|it| it.id() == parent.id());
            if let Some(node) = step.node().filter(is_child) {
                by_node.entry(node).or_default().push((at, step));
            }
        }
        parent.children().filter_map(move |child| {
            let own = by_node.get(&child.id()).into_iter().flatten().rev().copied();
            Some((child, self.run_among(child.id(), &steps, own)?))
        })
    }

    /// The last step of `node` in this range that `pick` accepts.
    pub fn last_step_of<T>(
        self,
        node: NodeInfo,
        range: &Range<usize>,
        pick: impl Fn(&Step) -> Option<T>,
    ) -> Option<T> {
        let own = self.steps(range.clone()).rev().filter(|(_, it)| it.node() == Some(node.id()));
        own.into_iter().find_map(|(_, step)| pick(step))
    }

    /// The earlier ticks of the same version, newest first.
    pub fn earlier(self) -> impl Iterator<Item = Self> {
        let moments = self.history.looking_back(self.moment.number());
        let alike = move |it: &&Moment| Arc::ptr_eq(it.version(), self.moment.version());
        moments.take_while(alike).map(move |moment| Self { moment, ..self })
    }

    /// The tick in which this run of `node` began, if it is kept.
    pub fn began(self, node: NodeInfo, run: &Run) -> Option<(Self, Run)> {
        if run.started {
            return Some((self, run.clone()));
        }
        let mut running = self.earlier().take_while(|it| it.moment.is_running(node.id()));
        running.find_map(|query| Some((query, query.last_run(node).filter(|run| run.started)?)))
    }

    /// The lowest node that ran at or below `node` as the tick began.
    pub fn ran_below(self, node: NodeInfo<'a>) -> NodeInfo<'a> {
        let lowest = self.moment.before.running.iter().rfind(|&&id| node.contains(id));
        lowest.map_or(node, |&id| self.node(id))
    }

    pub fn say(self, causes: &mut Vec<Cause>, node: NodeInfo, reason: Reason, text: String) {
        self.say_with(causes, node, reason, text, Vec::new());
    }

    pub fn say_with(
        self,
        causes: &mut Vec<Cause>,
        node: NodeInfo,
        reason: Reason,
        text: String,
        inputs: Vec<Input>,
    ) {
        if causes.len() < MOST_CAUSES {
            let text = words::visible(&text);
            let place = words::visible(&words::line_of(node));
            causes.push(Cause {
                node: node.id(),
                tick: self.moment.number(),
                reason,
                inputs,
                text,
                place,
            });
        }
    }

    /// Says so, if one of the expressions of `node` faulted in this range.
    pub fn faulted(self, node: NodeInfo, range: &Range<usize>, causes: &mut Vec<Cause>) -> bool {
        let fault =
            |step: &Step| if let Step::Fault { cause, .. } = *step { Some(cause) } else { None };
        let Some(cause) = self.last_step_of(node, range, fault) else { return false };
        let inputs = self.reads(node, range);
        let text = format!("{} faulted: {cause}{}", words::quoted(node), self.listed(&inputs));
        self.say_with(causes, node, Reason::Fault(cause), text, inputs);
        true
    }
}

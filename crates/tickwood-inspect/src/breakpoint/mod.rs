//! When a breakpoint trips. The editor asks that of recorded ticks, and the link and the studio of
//! ticks as they happen, so the rule is here. For Tickwood's own crates: it may change in any release.

mod condition;
mod detector;

use tickwood::Status;
use tickwood::catalog::NodeKind;
use tickwood::program::{NodeId, NodeInfo};

pub use condition::Condition;
pub use detector::Detector;

use crate::record::{Moment, Step};

/// What a node does in a tick. A state starts when it is entered, and is halted when it is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// It is ticked while not running.
    Start,
    /// It answers this, which is Success or Failure.
    Finish(Status),
    /// It is stopped while running.
    Halt,
}

/// A breakpoint on one node of one program.
#[derive(Clone, Debug, PartialEq)]
pub struct Breakpoint {
    /// The node or state.
    pub node: NodeId,
    /// What it waits for.
    pub on: Happening,
    /// Whether it passes over a node that only answers as it did in the tick before, and over the
    /// start of one that is tried in vain.
    pub only_new: bool,
    /// Whether it is for every agent, and not only for those that are watched.
    pub any_agent: bool,
    /// What must hold as the tick ends.
    pub condition: Option<Condition>,
}

#[derive(Clone, Copy, Debug)]
struct Mark {
    node: NodeId,
    what: Happening,
}

impl Mark {
    fn all_of(steps: &[Step]) -> Vec<Self> {
        let mark = |step: &Step| match *step {
            Step::Started { node } => Some(Self { node, what: Happening::Start }),
            Step::Finished { node, status } => Some(Self { node, what: Happening::Finish(status) }),
            Step::Halted { node, .. } => Some(Self { node, what: Happening::Halt }),
            _ => None,
        };
        steps.iter().filter_map(mark).collect()
    }
}

impl Breakpoint {
    /// Whether it trips in a recorded tick of its program.
    pub fn trips_in(&self, moment: &Moment) -> bool {
        let Some(node) = moment.program().node(self.node) else { return false };
        let before = Mark::all_of(moment.steps_before());
        self.happened(node, &before, &Mark::all_of(moment.steps()))
            && self.condition.as_ref().is_none_or(|it| it.holds(|id| moment.value(id).cloned()))
    }

    fn happened(&self, node: NodeInfo, before: &[Mark], now: &[Mark]) -> bool {
        let own = now.iter().filter(|mark| mark.node == self.node).map(|mark| mark.what);
        if !own.clone().any(|what| what == self.on) {
            return false;
        }
        if !self.only_new || self.on == Happening::Halt || node.kind() == NodeKind::State {
            return true;
        }
        let runs_on = own.clone().next_back() == Some(Happening::Start);
        let is_action = matches!(node.kind(), NodeKind::Action | NodeKind::InstantAction);
        let counts = |what| match self.on {
            // A guard that a reactive parent tries in vain has not started, as its author sees it.
            Happening::Start => what == Happening::Finish(Status::Success) || is_action,
            on => what == on,
        };
        let mut known = before.iter().rfind(|mark| mark.node == self.node).map(|mark| mark.what);
        for what in own.filter(|&what| what != Happening::Start) {
            let is_new = known.replace(what) != Some(what);
            if is_new && what != Happening::Halt && counts(what) {
                return true;
            }
        }
        self.on == Happening::Start && runs_on
    }
}

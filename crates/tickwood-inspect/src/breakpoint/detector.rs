//! Notices breakpoints in ticks as they happen.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use tickwood::observe::Trace;
use tickwood::program::NodeId;
use tickwood::{AgentId, AgentRef, Status, Text, Value};

use super::{Breakpoint, Happening, Mark};
use crate::record::{LateTick, Recorder, Sink, Step, share};

/// Follows the ticks of one program's agents, for an observer. It is far cheaper than a recorder,
/// so it can follow a whole group, and it can hand a recorder the one tick that mattered.
#[derive(Debug, Default)]
pub struct Detector {
    /// What each agent's nodes did in its last tick.
    earlier: HashMap<AgentId, Vec<Mark>>,
    now: Vec<Mark>,
    /// Whether no recorder has the tick that is under way. The fields below hold it then.
    is_unrecorded: bool,
    dt: Duration,
    running: Vec<NodeId>,
    variables: Vec<Value>,
    steps: Vec<Step>,
    names: HashSet<Text>,
}

impl Detector {
    /// A tick begins. One that `is_unrecorded` is held until it ends, for [`record`](Self::record).
    pub fn begin(&mut self, agent: AgentRef, dt: Duration, is_unrecorded: bool) {
        self.now.clear();
        self.is_unrecorded = is_unrecorded;
        if is_unrecorded {
            self.dt = dt;
            self.steps.clear();
            self.running.clear();
            self.running.extend(agent.running().map(|node| node.id()));
            self.variables.clear();
            self.variables.extend(agent.variables().map(|(_, value)| value));
        }
    }

    /// One step of the tick.
    pub fn observe(&mut self, trace: &Trace) {
        self.now.extend(match *trace {
            Trace::Started { node } => Some(Mark { node, what: Happening::Start }),
            Trace::Finished { node, status } => {
                Some(Mark { node, what: Happening::Finish(status) })
            }
            Trace::Halted { node, .. } => Some(Mark { node, what: Happening::Halt }),
            _ => None,
        });
        if self.is_unrecorded {
            let step = Step::of(trace, |name| share(&mut self.names, name));
            self.steps.extend(step.ok().flatten());
        }
    }

    /// Whether the tick that has just ended trips `breakpoint`. If so, gives how early in the tick
    /// its node did that, as a number to compare.
    pub fn trips(&self, id: AgentId, agent: AgentRef, breakpoint: &Breakpoint) -> Option<usize> {
        let is_it = |mark: &Mark| mark.node == breakpoint.node && mark.what == breakpoint.on;
        let position = self.now.iter().position(is_it)?;
        let node = agent.program().node(breakpoint.node)?;
        let before = self.earlier.get(&id).map_or(&[][..], Vec::as_slice);
        let value = |id| agent.variable(id).ok();
        let trips = breakpoint.happened(node, before, &self.now)
            && breakpoint.condition.as_ref().is_none_or(|it| it.holds(value));
        trips.then_some(position)
    }

    /// Records the tick that has just ended, if it was unrecorded.
    pub fn record(
        &mut self,
        id: AgentId,
        agent: AgentRef,
        status: Status,
        recorder: &mut Recorder<impl Sink>,
    ) {
        if std::mem::take(&mut self.is_unrecorded) {
            let tick = LateTick {
                dt: self.dt,
                running: self.running.clone(),
                variables: self.variables.clone(),
                steps: self.steps.as_slice().into(),
                status,
            };
            recorder.put_late(id, agent, tick);
        }
    }

    /// Nothing more will be asked about this tick.
    pub fn end(&mut self, id: AgentId) {
        self.earlier.entry(id).or_default().clone_from(&self.now);
    }

    /// Forgets every agent but those that are still followed, which are sorted.
    pub fn retain(&mut self, followed: &[AgentId]) {
        self.earlier.retain(|id, _| followed.binary_search(id).is_ok());
    }
}

//! An observer that asserts the life cycle of every node.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::observe::{Observer, Trace};
use tickwood::program::{NodeId, NodeInfo, Program};
use tickwood::{AgentRef, Status};

pub struct Lifecycle {
    program: Arc<Program>,
    running: BTreeSet<NodeId>,
    /// Those of them that this tick has reported as stopping.
    stopping: BTreeSet<NodeId>,
    /// Those that this tick has started or suspended: whether it has left them suspended.
    suspended: BTreeMap<NodeId, bool>,
}

pub fn is_games_action(node: &NodeInfo) -> bool {
    node.kind() == NodeKind::Action && node.builtin().is_none()
}

impl Lifecycle {
    /// Begins with the nodes that `agent` is running.
    pub fn new(program: &Arc<Program>, agent: AgentRef) -> Self {
        Self {
            program: program.clone(),
            running: agent.running().map(|it| it.id()).collect(),
            stopping: BTreeSet::new(),
            suspended: BTreeMap::new(),
        }
    }

    /// Asserts that the nodes that have started and not ended are those that `agent` is running.
    #[track_caller]
    pub fn assert_matches(&self, agent: AgentRef) {
        assert_eq!(self.running, agent.running().map(|it| it.id()).collect());
    }

    /// How many of the game's actions have started and not ended.
    pub fn running_actions(&self) -> usize {
        let nodes = self.running.iter().map(|&id| self.program.node(id).unwrap());
        nodes.filter(is_games_action).count()
    }

    /// Asserts that `agent` says of its nodes what this tick has.
    fn assert_pending(&mut self, agent: AgentRef) {
        let suspended: BTreeSet<_> = agent.suspended().map(NodeInfo::id).collect();
        for (id, is_suspended) in std::mem::take(&mut self.suspended) {
            assert_eq!(suspended.contains(&id), is_suspended, "{id:?}");
        }
        for node in agent.stopping() {
            // A time may be up as it starts, and a game's control need not tick its child.
            let may_be_silent = |it: NodeInfo| match it.builtin() {
                Some(builtin) => builtin == BuiltinId::Timeout,
                None => matches!(it.kind(), NodeKind::Composite | NodeKind::Decorator),
            };
            let mut above = std::iter::successors(node.parent(), |it| it.parent());
            let is_reported = self.stopping.remove(&node.id());
            assert!(is_reported || above.any(may_be_silent), "{node} was not asked to stop");
        }
        assert_eq!(self.stopping, BTreeSet::new(), "these were asked to stop");
    }

    fn start(&mut self, id: NodeId) {
        self.suspended.insert(id, false);
        let node = self.program.node(id).unwrap();
        let parent_runs = node.parent().is_none_or(|parent| self.running.contains(&parent.id()));
        assert!(parent_runs, "{node} ({id:?}) started before its parent");
        assert!(self.running.insert(id), "{node} ({id:?}) started while running");
    }

    fn stop(&mut self, id: NodeId) {
        self.stopping.remove(&id);
        self.suspended.remove(&id);
        let node = self.program.node(id).unwrap();
        assert!(self.running.remove(&id), "{node} ({id:?}) ended while not running");
        let child_runs = node.children().any(|child| self.running.contains(&child.id()));
        assert!(!child_runs, "{node} ({id:?}) ended before its child");
    }
}

impl Observer for Lifecycle {
    fn observe(&mut self, trace: &Trace) {
        match *trace {
            Trace::Started { node } => self.start(node),
            Trace::Halted { node, .. } => self.stop(node),
            Trace::Finished { node, status } => {
                assert_ne!(status, Status::Running);
                self.stop(node);
            }
            Trace::Stopping { node, .. } => _ = self.stopping.insert(node),
            Trace::Suspended { node, .. } => _ = self.suspended.insert(node, true),
            _ => {}
        }
    }

    fn end(&mut self, agent: AgentRef, status: Status) {
        self.assert_matches(agent);
        self.assert_pending(agent);
        assert_eq!(status == Status::Running, !self.running.is_empty());
    }
}

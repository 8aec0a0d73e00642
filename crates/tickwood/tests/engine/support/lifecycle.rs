//! An observer that asserts the life cycle of every node.

use std::collections::BTreeSet;
use std::sync::Arc;

use tickwood::catalog::NodeKind;
use tickwood::observe::{Observer, Trace};
use tickwood::program::{NodeId, NodeInfo, Program};
use tickwood::{AgentRef, Status};

pub struct Lifecycle {
    program: Arc<Program>,
    running: BTreeSet<NodeId>,
}

pub fn is_games_action(node: &NodeInfo) -> bool {
    node.kind() == NodeKind::Action && node.builtin().is_none()
}

impl Lifecycle {
    /// Begins with the nodes that `agent` is running.
    pub fn new(program: &Arc<Program>, agent: AgentRef) -> Self {
        Self { program: program.clone(), running: agent.running().map(|it| it.id()).collect() }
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

    fn start(&mut self, id: NodeId) {
        let node = self.program.node(id).unwrap();
        let parent_runs = node.parent().is_none_or(|parent| self.running.contains(&parent.id()));
        assert!(parent_runs, "{node} ({id:?}) started before its parent");
        assert!(self.running.insert(id), "{node} ({id:?}) started while running");
    }

    fn stop(&mut self, id: NodeId) {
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
            _ => {}
        }
    }

    fn end(&mut self, agent: AgentRef, status: Status) {
        self.assert_matches(agent);
        assert_eq!(status == Status::Running, !self.running.is_empty());
    }
}

//! As much of an agent's older ticks as "why" can look back to.
//!
//! It looks back to where a running node started, to the last run of a running node's child, and to
//! a decision or a scoring that still stands.
//! Only those ticks are kept, and of each only the steps around those nodes. So what is kept grows
//! with the tree, and not with the recording.

use std::collections::BTreeSet;
use std::sync::Arc;

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::program::{NodeId, NodeInfo};

use super::occurrences::arrivals;
use super::{History, Moment, Step};

impl History {
    /// Leaves the newest `count` ticks whole, and cuts the others down to what those look back to.
    pub(super) fn keep_whole(&mut self, count: usize) {
        let mut older = std::mem::take(&mut self.past);
        older.extend(self.moments.drain(..self.moments.len().saturating_sub(count)));
        let Some(oldest_whole) = self.moments.front() else { return };
        let mut search = Search::before(oldest_whole);
        let same_version = |moment: &Moment| Arc::ptr_eq(moment.version(), oldest_whole.version());
        let newest_first = older.into_iter().rev().take_while(same_version);
        self.past = newest_first.filter_map(|moment| search.excerpt(moment)).collect();
        self.past.reverse();
    }
}

/// What is still looked for, on the way back through an agent's ticks.
struct Search {
    /// The nodes whose start is.
    starts: BTreeSet<NodeId>,
    /// The nodes whose last run is, for as long as their parent's start is.
    last_runs: BTreeSet<NodeId>,
    /// The nodes whose standing decision is.
    decisions: BTreeSet<NodeId>,
}

/// The part of a tick that is kept.
#[derive(Default)]
struct Region {
    /// These, and all below them.
    subtrees: BTreeSet<NodeId>,
    /// These, and their children that do not run on: what led to a start.
    parents: BTreeSet<NodeId>,
}

impl Search {
    fn before(moment: &Moment) -> Self {
        let starts: BTreeSet<_> = moment.before.running.iter().copied().collect();
        let children = starts.iter().flat_map(|&node| moment.version().node(node).children());
        let last_runs = children.map(NodeInfo::id).filter(|it| !starts.contains(it)).collect();
        let rescores = |&node: &NodeId| {
            let node = moment.version().node(node);
            node.builtin() == Some(BuiltinId::UtilitySelector) && node.argument("every").is_some()
        };
        // A wait that is suspended leaves no step, so any node above a slow one may have decided.
        let mut decisions: BTreeSet<_> = starts.iter().copied().filter(rescores).collect();
        for &node in starts.iter().rev() {
            let node = moment.version().node(node);
            if node.builtin().is_some_and(BuiltinId::is_slow) {
                let above = std::iter::successors(node.parent(), |it| it.parent());
                decisions.extend(above.map(NodeInfo::id));
            }
        }
        Self { starts, last_runs, decisions }
    }

    /// Gives what is needed of the next older tick, if anything is.
    fn excerpt(&mut self, moment: Moment) -> Option<Moment> {
        // A node can start while nobody watches. The tick in which it did not run says so.
        let sought = self.starts.len();
        self.starts.retain(|&node| moment.is_running(node));
        let ends_a_search = self.starts.len() < sought;
        let region = self.find_in(&moment);
        if region.subtrees.is_empty() && !ends_a_search {
            return None;
        }
        let is_kept = |node| region.contains(&moment, node);
        // An answer says since when a machine was in its state, and which item a `for_each` was at.
        let needs_start = |node| {
            let node = moment.version().node(node);
            node.kind() == NodeKind::State
                || node.parent().is_some_and(|it| it.builtin() == Some(BuiltinId::ForEach))
        };
        let running = moment.before.running.iter().copied();
        self.starts.extend(running.filter(|&node| needs_start(node) && is_kept(node)));
        let steps = moment.steps().iter().filter(|step| step.node().is_some_and(is_kept));
        Some(moment.excerpt(arrivals(moment.steps()).iter().chain(steps).cloned().collect()))
    }

    fn find_in(&mut self, moment: &Moment) -> Region {
        let mut region = Region::default();
        let info = |node| moment.version().node(node);
        self.decisions.retain(|&node| {
            let is_found = moment.decision_of(info(node)).is_some();
            region.subtrees.extend(is_found.then_some(node));
            !is_found && moment.is_running(node)
        });
        for node in moment.running() {
            if self.finds_last_run(node) {
                region.add(node);
            }
        }
        for step in moment.steps().iter().rev() {
            match *step {
                Step::Started { node } if self.starts.remove(&node) => region.add(info(node)),
                Step::Finished { node, .. } if self.finds_last_run(info(node)) => {
                    region.add(info(node));
                }
                // The reason for a halt can lie in any other child.
                Step::Halted { node, .. } if self.finds_last_run(info(node)) => {
                    region.subtrees.extend(info(node).parent().map(NodeInfo::id));
                }
                _ => {}
            }
        }
        region
    }

    fn finds_last_run(&mut self, node: NodeInfo) -> bool {
        self.last_runs.remove(&node.id())
            && node.parent().is_some_and(|parent| self.starts.contains(&parent.id()))
    }
}

impl Region {
    fn add(&mut self, node: NodeInfo) {
        self.subtrees.insert(node.id());
        self.parents.extend(node.parent().map(NodeInfo::id));
    }

    fn contains(&self, moment: &Moment, node: NodeId) -> bool {
        let led_to_a_start = |it: NodeInfo| {
            it.parent().is_some_and(|parent| self.parents.contains(&parent.id()))
                && !moment.is_running(it.id())
        };
        let mut path = std::iter::successors(Some(moment.version().node(node)), |it| it.parent());
        self.parents.contains(&node)
            || path.any(|it| self.subtrees.contains(&it.id()) || led_to_a_start(it))
    }
}

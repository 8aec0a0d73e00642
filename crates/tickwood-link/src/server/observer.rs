//! The observer of one group's watched agents: it records, forces answers and notices breakpoints.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use tickwood::observe::{Observer, Trace};
use tickwood::program::{NodeId, Program};
use tickwood::{AgentId, AgentRef, Status};
use tickwood_inspect::record::{Entry, Recorder};

use super::session::Session;
use super::{Group, lookup};
use crate::{Breakpoint, Hit, On};

/// A game that ticks without serving loses its entries past this many.
const ENTRIES: usize = 1 << 14;

pub(super) struct GroupObserver {
    pub recorder: Recorder<Vec<Entry>>,
    /// The game's id for the lone agent that is about to tick.
    pub lone: Option<AgentId>,
    /// The first hit of each session.
    pub hits: BTreeMap<u64, Hit>,
    /// One more than the number of the last tick seen.
    pub ticks: u64,
    group: String,
    program: Arc<Program>,
    forced: BTreeMap<AgentId, BTreeMap<String, bool>>,
    breakpoints: Vec<ActiveBreakpoint>,
    /// Whether the breakpoints' nodes are those of `program`.
    nodes_found: bool,
    /// The agent whose tick is under way.
    current: Option<AgentId>,
    /// By session, the first breakpoint that this tick has reached.
    reached: BTreeMap<u64, (NodeId, On)>,
}

/// One session's breakpoint, with the agents and nodes that it applies to.
struct ActiveBreakpoint {
    session: u64,
    breakpoint: Breakpoint,
    agents: Vec<AgentId>,
    nodes: BTreeSet<NodeId>,
}

impl GroupObserver {
    pub fn new(group: &dyn Group) -> Self {
        let mut recorder = Recorder::new(group.catalog(), Vec::new());
        recorder.group(group.name());
        Self {
            recorder,
            lone: None,
            hits: BTreeMap::new(),
            ticks: 0,
            group: group.name().into(),
            program: group.program().clone(),
            forced: BTreeMap::new(),
            breakpoints: Vec::new(),
            nodes_found: false,
            current: None,
            reached: BTreeMap::new(),
        }
    }

    /// Takes over what the sessions now want forced, and their breakpoints.
    pub fn subscribe(&mut self, sessions: &[Session]) {
        self.forced.clear();
        self.breakpoints.clear();
        self.hits.clear();
        self.nodes_found = false;
        for Session { id, subscriptions, .. } in sessions {
            let watched = || subscriptions.watched.iter().filter(|it| it.group == self.group);
            for agent in watched() {
                self.forced.entry(agent.id).or_default().extend(agent.forced.clone());
            }
            let breakpoints = subscriptions.breakpoints.iter().filter(|it| it.group == self.group);
            self.breakpoints.extend(breakpoints.map(|breakpoint| ActiveBreakpoint {
                session: *id,
                breakpoint: breakpoint.clone(),
                agents: watched().map(|it| it.id).collect(),
                nodes: BTreeSet::new(),
            }));
        }
    }

    pub fn take_entries(&mut self) -> Vec<Entry> {
        std::mem::take(self.recorder.sink_mut())
    }

    /// An agent may run another program than its group did when last served.
    fn find_nodes(&mut self, program: &Program) {
        let usual = std::ptr::eq(program, &*self.program);
        if !(usual && self.nodes_found) {
            for active in &mut self.breakpoints {
                active.nodes = lookup::nodes(program, &active.breakpoint);
            }
        }
        self.nodes_found = usual;
    }
}

impl Observer for GroupObserver {
    fn begin(&mut self, agent: AgentRef<'_>, dt: Duration) {
        if self.recorder.sink().len() >= ENTRIES {
            self.take_entries();
            self.recorder.resync();
        }
        self.find_nodes(agent.program());
        self.reached.clear();
        let id = *self.current.insert(self.lone.unwrap_or(agent.id()));
        self.recorder.lone(id).begin(agent, dt);
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        self.recorder.observe(trace);
        let (node, kinds): (_, &[On]) = match *trace {
            Trace::Started { node } => (node, &[On::Start, On::Enter]),
            Trace::Finished { node, .. } => (node, &[On::Finish]),
            Trace::Halted { node, .. } => (node, &[On::Halt]),
            _ => return,
        };
        for ActiveBreakpoint { session, breakpoint, agents, nodes } in &self.breakpoints {
            let is_watched = || self.current.is_some_and(|id| agents.contains(&id));
            if kinds.contains(&breakpoint.on) && nodes.contains(&node) && is_watched() {
                self.reached.entry(*session).or_insert((node, breakpoint.on));
            }
        }
    }

    fn force(&mut self, _node: NodeId, name: &str) -> Option<bool> {
        self.forced.get(&self.current?)?.get(name).copied()
    }

    fn end(&mut self, agent: AgentRef<'_>, status: Status) {
        self.recorder.end(agent, status);
        let Some(id) = self.current.take() else { return };
        let Some(tick) = self.recorder.sink().last().and_then(Entry::tick) else { return };
        self.ticks = tick.saturating_add(1);
        for (session, (node, on)) in std::mem::take(&mut self.reached) {
            self.hits.entry(session).or_insert_with(|| Hit {
                agent: format!("{}/{id}", self.group),
                tick,
                node: node.index(),
                text: agent.program().node(node).map(|it| it.to_string()).unwrap_or_default(),
                on,
            });
        }
    }
}

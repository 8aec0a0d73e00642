//! The observer of one group's observed agents: it records, forces answers and notices breakpoints.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tickwood::observe::{Observer, Trace};
use tickwood::program::{NodeId, Program};
use tickwood::{AgentId, AgentRef, Status};
use tickwood_inspect::breakpoint::{self, Detector};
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
    pub detector: Detector,
    /// The first hit of each session.
    pub hits: BTreeMap<u64, Tripped>,
    /// One more than the number of the last tick seen.
    pub ticks: u64,
    group: String,
    program: Arc<Program>,
    /// Each watched agent, with its forced answers.
    watched: BTreeMap<AgentId, BTreeMap<String, bool>>,
    breakpoints: Vec<ActiveBreakpoint>,
    /// Whether the breakpoints' nodes are those of `program`.
    nodes_found: bool,
    /// The agent whose tick is under way.
    current: Option<AgentId>,
    /// Whether that agent is watched. If not, it is observed only for a breakpoint.
    is_recording: bool,
}

pub(super) struct Tripped {
    pub hit: Hit,
    pub agent: AgentId,
    /// Whether the breakpoint's session watched that agent already.
    pub was_watched: bool,
}

/// One session's breakpoint, with the agents and nodes that it applies to.
struct ActiveBreakpoint {
    session: u64,
    breakpoint: Breakpoint,
    agents: Vec<AgentId>,
    compiled: Vec<breakpoint::Breakpoint>,
}

impl GroupObserver {
    pub fn new(group: &dyn Group) -> Self {
        let mut recorder = Recorder::new(group.catalog(), Vec::new());
        recorder.group(group.name());
        Self {
            recorder,
            lone: None,
            detector: Detector::default(),
            hits: BTreeMap::new(),
            ticks: 0,
            group: group.name().into(),
            program: group.program().clone(),
            watched: BTreeMap::new(),
            breakpoints: Vec::new(),
            nodes_found: false,
            current: None,
            is_recording: false,
        }
    }

    /// Takes over what the sessions now want forced, and their breakpoints.
    pub fn subscribe(&mut self, sessions: &[Session]) {
        self.watched.clear();
        self.breakpoints.clear();
        self.hits.clear();
        self.nodes_found = false;
        for Session { id, subscriptions, .. } in sessions {
            let watched = || subscriptions.watched.iter().filter(|it| it.group == self.group);
            for agent in watched() {
                self.watched.entry(agent.id).or_default().extend(agent.forced.clone());
            }
            let breakpoints = subscriptions.breakpoints.iter().filter(|it| it.group == self.group);
            self.breakpoints.extend(breakpoints.map(|breakpoint| ActiveBreakpoint {
                session: *id,
                breakpoint: breakpoint.clone(),
                agents: watched().map(|it| it.id).collect(),
                compiled: Vec::new(),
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
                // A condition that no longer fits the behavior never holds.
                active.compiled = lookup::compile(program, &active.breakpoint).unwrap_or_default();
            }
        }
        self.nodes_found = usual;
    }

    /// By session, the first breakpoint that the tick has reached, unless that session has a hit.
    /// A watched agent goes before the others, so that the client stays with it.
    fn reached(&self, id: AgentId, agent: AgentRef) -> BTreeMap<u64, Reached> {
        let mut reached = BTreeMap::<u64, Reached>::new();
        for ActiveBreakpoint { session, breakpoint, agents, compiled } in &self.breakpoints {
            let is_watched = agents.contains(&id);
            let is_wanted = match self.hits.get(session) {
                Some(earlier) => is_watched && !earlier.was_watched,
                None => is_watched || breakpoint.any_agent,
            };
            for one in compiled.iter().filter(|_| is_wanted) {
                if let Some(position) = self.detector.trips(id, agent, one)
                    && reached.get(session).is_none_or(|first| position < first.position)
                {
                    let on = breakpoint.on;
                    reached.insert(*session, Reached { position, node: one.node, on, is_watched });
                }
            }
        }
        reached
    }
}

struct Reached {
    /// How early in the tick.
    position: usize,
    node: NodeId,
    on: On,
    is_watched: bool,
}

impl Observer for GroupObserver {
    fn begin(&mut self, agent: AgentRef<'_>, dt: Duration) {
        if self.recorder.sink().len() >= ENTRIES {
            self.take_entries();
            self.recorder.resync();
        }
        self.find_nodes(agent.program());
        let id = *self.current.insert(self.lone.unwrap_or(agent.id()));
        self.is_recording = self.watched.contains_key(&id);
        let is_new_to = |it: &ActiveBreakpoint| it.breakpoint.any_agent && !it.agents.contains(&id);
        self.detector.begin(agent, dt, self.breakpoints.iter().any(is_new_to));
        if self.is_recording {
            self.recorder.lone(id).begin(agent, dt);
        }
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        self.detector.observe(trace);
        if self.is_recording {
            self.recorder.observe(trace);
        }
    }

    fn force(&mut self, _node: NodeId, name: &str) -> Option<bool> {
        self.watched.get(&self.current?)?.get(name).copied()
    }

    fn end(&mut self, agent: AgentRef<'_>, status: Status) {
        let Some(id) = self.current.take() else { return };
        let reached = self.reached(id, agent);
        self.detector.end(id);
        if self.is_recording {
            self.recorder.end(agent, status);
        } else if reached.is_empty() {
            return;
        }
        // Even if another client watches this agent, this one needs a tick that builds on no other.
        if reached.values().any(|it| !it.is_watched) {
            self.detector.record(id, agent, status, &mut self.recorder);
        }
        let Some(tick) = self.recorder.sink().last().and_then(Entry::tick) else { return };
        self.ticks = tick.saturating_add(1);
        for (session, Reached { node, on, is_watched, .. }) in reached {
            let hit = Hit {
                agent: format!("{}/{id}", self.group),
                tick,
                node: node.index(),
                text: agent.program().node(node).map(|it| it.to_string()).unwrap_or_default(),
                on,
            };
            self.hits.insert(session, Tripped { hit, agent: id, was_watched: is_watched });
        }
    }
}

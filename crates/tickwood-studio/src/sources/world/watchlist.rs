//! Who is watched in one group of a world, and the observer of their ticks.

use std::time::Duration;

use tickwood::observe::{Observer, Trace};
use tickwood::{AgentId, AgentRef, Status};
use tickwood_inspect::breakpoint::{Breakpoint, Detector};
use tickwood_inspect::record::{History, Recorder, Standing};
use tickwood_worlds::Group;

use crate::sources::{KEPT_TICKS, is_up_to_date};

/// How many agents of a group are recorded: the watched one, and those watched before it.
const RECORDED: usize = 8;

pub struct Watchlist {
    pub recorder: Recorder,
    /// The watched agent comes first.
    pub recorded: Vec<AgentId>,
    pub name: Option<String>,
    pub standing: Option<History>,
    pub breakpoints: Vec<Breakpoint>,
    group: &'static str,
    /// Whether the user picked it. If not, another takes its place when it dies.
    is_chosen: bool,
    /// The one that was picked before a restart, until it is born again.
    awaited: Option<AgentId>,
    detector: Detector,
    /// Whether the agent whose tick is under way is a recorded one.
    is_recording: bool,
    /// Who has tripped a breakpoint in this tick. The watched agent goes before the others.
    tripped: Option<AgentId>,
}

impl Watchlist {
    pub fn new(group: &dyn Group) -> Self {
        let mut recorder = Recorder::ring(group.catalog(), KEPT_TICKS);
        recorder.group(group.name());
        Self {
            recorder,
            recorded: group.ids().take(RECORDED).collect(),
            name: None,
            standing: None,
            breakpoints: Vec::new(),
            group: group.name(),
            is_chosen: false,
            awaited: None,
            detector: Detector::default(),
            is_recording: false,
            tripped: None,
        }
    }

    pub fn watched(&self) -> Option<AgentId> {
        self.recorded.first().copied()
    }

    pub fn chosen(&self) -> Option<AgentId> {
        self.awaited.or(self.watched().filter(|_| self.is_chosen))
    }

    pub fn wait_for(&mut self, agent: Option<AgentId>) {
        self.awaited = agent;
    }

    fn watch(&mut self, id: AgentId, is_chosen: bool) {
        self.recorded.retain(|&known| known != id);
        self.recorded.insert(0, id);
        self.recorded.truncate(RECORDED);
        self.name = Some(format!("{}/{id}", self.group));
        self.is_chosen = is_chosen;
        self.awaited.take_if(|_| is_chosen);
    }

    /// Watches an agent, and has something to show of it before the next tick.
    pub fn pick(&mut self, group: &dyn Group, id: AgentId, ticks: u64) {
        self.watch(id, true);
        self.standing = None;
        let name = self.name.clone().unwrap_or_default();
        if let Ok(agent) = group.agent(id)
            && !is_up_to_date(self.recorder.sink().history(&name), ticks)
        {
            let standing = Standing {
                agent: name,
                tick: ticks.saturating_sub(1),
                status: agent.status(),
                running: agent.running().map(|node| node.id()).collect(),
                variables: agent.variables().map(|(_, value)| value).collect(),
            };
            self.standing = standing.into_history(group.program(), group.catalog());
        }
    }

    /// Watches the awaited agent once it is there, and another in place of one that has died.
    pub fn follow_group(&mut self, group: &dyn Group) {
        let is_alive = |&id: &AgentId| group.agent(id).is_ok();
        if let Some(id) = self.awaited.filter(is_alive) {
            self.watch(id, true);
        } else if !self.is_chosen {
            let alive = self.recorded.iter().copied().chain(group.ids()).find(is_alive);
            alive.into_iter().for_each(|id| self.watch(id, false));
        }
    }

    /// The nodes of another behavior have other numbers.
    pub fn forget_last_tick(&mut self) {
        self.detector = Detector::default();
    }

    /// Gives the agents to observe in the tick with this number.
    pub fn prepare(&mut self, group: &dyn Group, tick: u64) -> Vec<AgentId> {
        self.recorder.set_tick(tick);
        self.standing = None;
        self.tripped = None;
        let wants_all = self.breakpoints.iter().any(|it| it.any_agent);
        let mut observed = if wants_all { group.ids().collect() } else { self.recorded.clone() };
        observed.sort_unstable();
        self.detector.retain(&observed);
        observed
    }

    /// Says whether an agent other than the watched one has tripped a breakpoint.
    pub fn watch_the_one_that_tripped(&mut self) -> bool {
        let other = self.tripped.take().filter(|&id| Some(id) != self.watched());
        other.map(|id| self.watch(id, true)).is_some()
    }
}

impl Observer for Watchlist {
    fn begin(&mut self, agent: AgentRef<'_>, dt: Duration) {
        self.is_recording = self.recorded.contains(&agent.id());
        self.detector.begin(agent, dt, !self.is_recording);
        if self.is_recording {
            self.recorder.begin(agent, dt);
        }
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        self.detector.observe(trace);
        if self.is_recording {
            self.recorder.observe(trace);
        }
    }

    fn end(&mut self, agent: AgentRef<'_>, status: Status) {
        let id = agent.id();
        if self.is_recording {
            self.recorder.end(agent, status);
        }
        let is_watched = self.watched() == Some(id);
        let mut own = self.breakpoints.iter().filter(|it| is_watched || it.any_agent);
        if (is_watched || self.tripped.is_none())
            && own.any(|it| self.detector.trips(id, agent, it).is_some())
        {
            self.tripped = Some(id);
            self.detector.record(id, agent, status, &mut self.recorder);
        }
        self.detector.end(id);
    }
}

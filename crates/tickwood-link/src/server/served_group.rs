//! What the link knows of one group, and all clients' subscriptions for it put together.

use std::sync::Arc;

use tickwood::AgentId;
use tickwood::observe::Observer;
use tickwood::program::Program;

use super::Group;
use super::observer::GroupObserver;
use super::session::Session;
use crate::GroupInfo;

pub(super) struct ServedGroup {
    pub name: String,
    /// Whether clients' subscriptions have changed since [`ServedGroup::subscribe`].
    pub stale: bool,
    /// Present while any agent is observed.
    pub observer: Option<GroupObserver>,
    pub revision: u64,
    program: Arc<Program>,
    agents: usize,
    /// Whether a breakpoint is for any agent.
    observes_all: bool,
    /// The watched agents, or all. Sorted.
    observed: Vec<AgentId>,
}

impl ServedGroup {
    pub fn new(group: &dyn Group) -> Self {
        Self {
            name: group.name().into(),
            stale: true,
            observer: None,
            revision: 0,
            program: group.program().clone(),
            agents: 0,
            observes_all: false,
            observed: Vec::new(),
        }
    }

    pub fn info(&self) -> GroupInfo {
        GroupInfo { name: self.name.clone(), agents: self.agents, revision: self.revision }
    }

    /// Notices a new behavior, whether a client pushed it or the game reloaded it.
    pub fn follow(&mut self, group: &dyn Group, last_revision: &mut u64) {
        self.agents = group.len();
        if self.revision == 0 || !Arc::ptr_eq(&self.program, group.program()) {
            *last_revision += 1;
            self.revision = *last_revision;
            self.program = group.program().clone();
            // Its library may be new too.
            self.observer = None;
            self.stale = true;
        }
    }

    pub fn subscribe(&mut self, group: &dyn Group, sessions: &[Session]) {
        if std::mem::take(&mut self.stale) {
            self.take_subscriptions(group, sessions);
        }
        if self.observes_all {
            self.observed.clear();
            self.observed.extend(group.ids_from(0).map(|(_, id)| id));
            self.observed.sort_unstable();
        }
        self.observer.iter_mut().for_each(|observer| observer.detector.retain(&self.observed));
    }

    fn take_subscriptions(&mut self, group: &dyn Group, sessions: &[Session]) {
        let watched = sessions.iter().flat_map(|session| &session.subscriptions.watched);
        self.observed = watched.filter(|it| it.group == self.name).map(|it| it.id).collect();
        self.observed.sort_unstable();
        self.observed.dedup();
        let mut breakpoints = sessions.iter().flat_map(|it| &it.subscriptions.breakpoints);
        self.observes_all = breakpoints.any(|it| it.any_agent && it.group == self.name);
        if self.observed.is_empty() && !self.observes_all {
            self.observer = None;
        } else {
            self.observer.get_or_insert_with(|| GroupObserver::new(group)).subscribe(sessions);
        }
    }

    pub fn resync(&mut self) {
        self.observer.iter_mut().for_each(|observer| observer.recorder.resync());
    }

    pub fn set_tick(&mut self, tick: u64) {
        self.observer.iter_mut().for_each(|observer| _ = observer.recorder.set_tick(tick));
    }

    pub fn watches(&self, id: AgentId) -> bool {
        self.observes_all || self.observed.binary_search(&id).is_ok()
    }

    pub fn watched(&mut self) -> Option<(&[AgentId], &mut dyn Observer)> {
        let observer = self.observer.as_mut()?;
        observer.lone = None;
        Some((&self.observed, observer))
    }

    pub fn lone(&mut self, id: AgentId) -> Option<&mut dyn Observer> {
        let observer = self.observer.as_mut()?;
        observer.lone = Some(id);
        Some(observer)
    }
}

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
    /// Present while any agent is watched.
    pub observer: Option<GroupObserver>,
    pub revision: u64,
    program: Arc<Program>,
    agents: usize,
    /// Sorted.
    watched: Vec<AgentId>,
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
            watched: Vec::new(),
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
        if !std::mem::take(&mut self.stale) {
            return;
        }
        let watched = sessions.iter().flat_map(|session| &session.subscriptions.watched);
        self.watched = watched.filter(|it| it.group == self.name).map(|it| it.id).collect();
        self.watched.sort_unstable();
        self.watched.dedup();
        if self.watched.is_empty() {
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
        self.watched.binary_search(&id).is_ok()
    }

    pub fn watched(&mut self) -> Option<(&[AgentId], &mut dyn Observer)> {
        let observer = self.observer.as_mut()?;
        observer.lone = None;
        Some((&self.watched, observer))
    }

    pub fn lone(&mut self, id: AgentId) -> Option<&mut dyn Observer> {
        let observer = self.observer.as_mut()?;
        observer.lone = Some(id);
        Some(observer)
    }
}

//! Turns machines' steps into [`StateEntered`] and [`StateExited`].

use std::time::Duration;

use bevy_ecs::prelude::*;
use tickwood::catalog::NodeKind;
use tickwood::observe::{Observer, Trace};
use tickwood::program::{NodeId, Program};
use tickwood::{AgentId, AgentRef, Status, Text};

use crate::{StateEntered, StateExited};

/// The name of each node that is a state. Empty if there is none.
#[derive(Default)]
pub(crate) struct StateNames(Vec<Option<Text>>);

impl StateNames {
    pub fn of(program: &Program) -> Self {
        let names =
            program.nodes().map(|it| (it.kind() == NodeKind::State).then(|| it.name().into()));
        let names: Vec<_> = names.collect();
        Self(if names.iter().any(Option::is_some) { names } else { Vec::new() })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    fn get(&self, node: NodeId) -> Option<&Text> {
        self.0.get(node.index())?.as_ref()
    }

    /// The states that an agent is in, outer ones first.
    pub fn current(&self, agent: AgentRef) -> Vec<Text> {
        if self.is_empty() {
            return Vec::new();
        }
        agent.running().filter_map(|node| self.get(node.id())).cloned().collect()
    }
}

/// An agent's entity, by the agent's index.
#[derive(Clone, Copy)]
pub(crate) struct Owner {
    pub entity: Entity,
    pub state_events: bool,
}

impl Owner {
    pub const EMPTY: Self = Self { entity: Entity::PLACEHOLDER, state_events: false };
}

pub(crate) struct Announcer<'a, 'w, 's> {
    pub names: &'a StateNames,
    pub owners: &'a [Owner],
    /// Whose steps these are.
    pub owner: Owner,
    pub commands: &'a mut Commands<'w, 's>,
}

impl Observer for Announcer<'_, '_, '_> {
    fn begin(&mut self, agent: AgentRef<'_>, _: Duration) {
        self.owner = self.owners[agent.id().index()];
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        let (node, entered) = match *trace {
            Trace::Started { node } => (node, true),
            Trace::Finished { node, .. } | Trace::Halted { node, .. } => (node, false),
            _ => return,
        };
        let Owner { entity, state_events } = self.owner;
        match self.names.get(node).filter(|_| state_events).cloned() {
            Some(state) if entered => self.commands.trigger(StateEntered { entity, state }),
            Some(state) => self.commands.trigger(StateExited { entity, state }),
            None => {}
        }
    }
}

/// Reports to the announcer and, for the agents that it watches, to a debugger.
pub(crate) struct AnnouncerAndDebugger<'a, 'd, 'w, 's> {
    pub announcer: Announcer<'a, 'w, 's>,
    pub debugger: &'d mut dyn Observer,
    pub watched: &'d [AgentId],
    pub is_watched: bool,
}

impl Observer for AnnouncerAndDebugger<'_, '_, '_, '_> {
    fn begin(&mut self, agent: AgentRef<'_>, dt: Duration) {
        self.announcer.begin(agent, dt);
        self.is_watched = self.watched.binary_search(&agent.id()).is_ok();
        if self.is_watched {
            self.debugger.begin(agent, dt);
        }
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        self.announcer.observe(trace);
        if self.is_watched {
            self.debugger.observe(trace);
        }
    }

    fn force(&mut self, node: NodeId, name: &str) -> Option<bool> {
        self.is_watched.then(|| self.debugger.force(node, name))?
    }

    fn end(&mut self, agent: AgentRef<'_>, status: Status) {
        if self.is_watched {
            self.debugger.end(agent, status);
        }
    }
}

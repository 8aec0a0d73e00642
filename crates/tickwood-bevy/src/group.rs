//! The entities that run one tree of one asset.

use std::collections::HashSet;
use std::fmt::Display;

use bevy_ecs::prelude::*;
use tickwood::{AgentId, Document, Text};

use crate::erased::{AnyLibrary, AnyPopulation};
use crate::sources::{Files, Problem, Sources};
use crate::states::{Owner, StateNames};
use crate::{BehaviorRejected, Brain, StateEntered};

pub(crate) struct Group {
    /// Its plugin's place in `Brains::libraries`.
    pub library: usize,
    pub tree: Option<Text>,
    pub sources: Sources,
    /// How many entities belong to it, running or waiting.
    pub members: usize,
    /// There is none until the asset first compiles.
    pub agents: Option<Agents>,
    /// A new version, for the tick to move to: that needs the leaves' context.
    pub next: Option<Box<dyn AnyPopulation>>,
    /// What the files last amounted to, since Bevy may tell of one change several times.
    pub seen: Option<Result<Document, Problem>>,
    /// The asset's path, for messages.
    path: String,
}

impl Group {
    pub fn new(library: usize, brain: &Brain) -> Self {
        Self {
            library,
            tree: brain.tree.clone(),
            sources: Sources::new(brain.asset().id()),
            members: 0,
            agents: None,
            next: None,
            seen: None,
            path: brain.asset().path().map(ToString::to_string).unwrap_or_default(),
        }
    }

    /// Compiles the files, if all are there and any has changed.
    pub fn refresh(&mut self, library: &dyn AnyLibrary, files: &Files, commands: &mut Commands) {
        let Some(whole) = self.sources.assemble(files) else { return };
        if self.seen.as_ref() == Some(&whole) {
            return;
        }
        let compiled = whole.as_ref().map_err(Problem::clone).and_then(|document| {
            library.populate(document, self.tree.as_deref()).map_err(Problem::Invalid)
        });
        self.seen = Some(whole);
        match compiled {
            Ok(population) if self.agents.is_some() => self.next = Some(population),
            Ok(population) => self.agents = Some(Agents::new(population)),
            Err(problem) => self.reject(problem, &self.path, commands),
        }
    }

    /// A file that had loaded no longer does. Bevy keeps the old asset.
    pub fn reload_failed(&mut self, problem: Problem, file: &str, commands: &mut Commands) {
        // Undoing the mistake then counts as a change, so that whoever shows the error hears of it.
        let failure = Some(Err(problem.clone()));
        if std::mem::replace(&mut self.seen, failure) != self.seen {
            self.reject(problem, file, commands);
        }
    }

    fn reject(&self, problem: Problem, file: &str, commands: &mut Commands) {
        if let Problem::Invalid(error) = &problem {
            let outcome = match self.agents {
                Some(_) => "The last good version keeps running.",
                None => "Its entities wait for a good version.",
            };
            log::error!("A behavior cannot run. {outcome}\n{error}");
        }
        let error = problem.into_error(file);
        commands.trigger(BehaviorRejected { asset: self.sources.asset, error });
    }
}

/// A group's agents, and their entities.
pub(crate) struct Agents {
    pub population: Box<dyn AnyPopulation>,
    pub owners: Vec<Owner>,
    pub states: StateNames,
    /// The agents whose states are announced, in order. `None` when it must be made anew.
    pub announced: Option<Vec<AgentId>>,
    /// Agents from snapshots, whose actions have yet to reacquire what they held.
    pub restored: Vec<AgentId>,
    warned: HashSet<String>,
}

impl Agents {
    fn new(population: Box<dyn AnyPopulation>) -> Self {
        Self {
            states: StateNames::of(population.program()),
            population,
            owners: Vec::new(),
            announced: None,
            restored: Vec::new(),
            warned: HashSet::new(),
        }
    }

    /// Forgets what was true of the last version of the behavior.
    pub fn reloaded(&mut self) {
        self.states = StateNames::of(self.population.program());
        self.announced = None;
        self.warned.clear();
    }

    pub fn start(&mut self, entity: Entity, brain: &Brain, commands: &mut Commands) -> AgentId {
        let id = brain.snapshot.as_ref().and_then(|bytes| self.restore(entity, bytes));
        let id =
            id.unwrap_or_else(|| self.population.spawn(brain.seed.unwrap_or(entity.to_bits())));
        self.owners.resize(self.owners.len().max(id.index() + 1), Owner::EMPTY);
        self.owners[id.index()] = Owner { entity, state_events: brain.state_events };
        self.announced = None;
        if let Some(ticks) = brain.think_interval {
            _ = self.population.set_think_interval(id, ticks);
        }
        for (name, value) in &brain.values {
            let agent = self.population.agent_mut(id);
            if let Err(error) = agent.and_then(|mut it| it.set_value(name, value.clone())) {
                self.warn_once(error);
            }
        }
        for state in self.announced_states(id) {
            commands.trigger(StateEntered { entity, state });
        }
        id
    }

    fn restore(&mut self, entity: Entity, snapshot: &[u8]) -> Option<AgentId> {
        let id = self.population.spawn_saved(snapshot);
        let id =
            id.inspect_err(|error| log::error!("Entity {entity} starts afresh: {error}")).ok()?;
        self.restored.push(id);
        Some(id)
    }

    /// The states that an agent is in, outer ones first, if it announces them.
    pub fn announced_states(&self, id: AgentId) -> Vec<Text> {
        let agent = self.population.agent(id).ok().filter(|_| self.owners[id.index()].state_events);
        agent.map(|agent| self.states.current(agent)).unwrap_or_default()
    }

    pub fn send(&mut self, id: AgentId, event: &str) {
        if let Err(error) = self.population.agent_mut(id).and_then(|mut agent| agent.send(event)) {
            self.warn_once(error);
        }
    }

    /// The same mistake tends to come from every entity, in every frame.
    pub fn warn_once(&mut self, warning: impl Display) {
        const MOST: usize = 100;
        let warning = warning.to_string();
        if self.warned.len() < MOST && !self.warned.contains(&warning) {
            log::warn!("In the behavior `{}`: {warning}", self.population.program().entry());
            self.warned.insert(warning);
        }
    }
}

//! The entities that run one tree of one asset.

use bevy_ecs::prelude::*;
use tickwood::Document;

use crate::agents::Agents;
use crate::erased::{AnyLibrary, AnyPopulation};
use crate::sources::{Files, Problem, Sources};
use crate::{BehaviorRejected, Brain};

pub(crate) struct Group {
    /// Its plugin's place in `Brains::libraries`.
    pub library: usize,
    pub tree: Option<String>,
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

    /// Whether it has an entity, or owes a halt to one that has left.
    pub fn is_in_use(&self) -> bool {
        self.members > 0 || self.agents.as_ref().is_some_and(|agents| !agents.unhalted.is_empty())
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

//! A world's own view of a group.

use std::sync::Arc;
use std::time::Duration;

use tickwood::program::Program;
use tickwood::{
    AccessError, AgentId, AgentMut, AgentRef, Catalog, Context, Document, Fault, Library,
    Population, Report, Shared, Turn, Visit, Visited,
};

use crate::rng::Rng;
use crate::sealed::Sealed;
use crate::{Group, Watch, WorldError};

/// A population with the library that its behaviors are compiled with.
pub(crate) struct Troop<C: Context + ?Sized> {
    name: &'static str,
    catalog: Catalog,
    pub library: Library<C>,
    pub population: Population<C>,
}

impl<C: Context + ?Sized> Troop<C> {
    /// A troop with no agents yet.
    pub fn new(
        name: &'static str,
        mut library: Library<C>,
        document: &Document,
    ) -> Result<Self, WorldError> {
        // Imported trees run too. They declare these nodes, so no palette need list them.
        let catalog = library.catalog().clone();
        tickwood_import::add_packs(&mut library);
        let population = library.compile(document)?.population();
        Ok(Self { name, catalog, library, population })
    }

    /// Adds agents, each with a seed of its own.
    pub fn spawn(&mut self, count: usize, seeds: &mut Rng) {
        (0..count).for_each(|_| _ = self.population.spawn(seeds.bits()));
    }

    /// Ticks every agent on this thread, the watched ones with their observer.
    pub fn tick(
        &mut self,
        dt: Duration,
        watch: Option<&mut Watch<'_>>,
        turn: impl FnMut(&mut Turn<'_, C>),
    ) {
        match watch {
            Some(watch) => self.population.tick_observed(dt, watch.agents, watch.observer, turn),
            None => self.population.tick_with(dt, turn),
        }
    }

    /// `visit` gives the context to each agent that has nodes to halt.
    pub fn replace(
        &mut self,
        document: &Document,
        visit: impl FnMut(&mut Visit<'_, C>) -> Visited,
    ) -> Result<Report, WorldError> {
        Ok(self.population.reload(&self.library.compile(document)?, visit))
    }
}

impl<C: Context + ?Sized> Sealed for Troop<C> {}

impl<C: Context + ?Sized> Group for Troop<C> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn program(&self) -> &Arc<Program> {
        self.population.behavior().program()
    }

    fn len(&self) -> usize {
        self.population.len()
    }

    fn ids(&self) -> Box<dyn Iterator<Item = AgentId> + '_> {
        Box::new(self.population.ids())
    }

    fn id_at(&self, index: usize) -> Option<AgentId> {
        self.population.id_at(index)
    }

    fn agent(&self, id: AgentId) -> Result<AgentRef<'_>, AccessError> {
        self.population.agent(id)
    }

    fn agent_mut(&mut self, id: AgentId) -> Result<AgentMut<'_>, AccessError> {
        self.population.agent_mut(id)
    }

    fn shared(&self) -> &Shared {
        self.population.shared()
    }

    fn shared_mut(&mut self) -> &mut Shared {
        self.population.shared_mut()
    }

    fn take_fault(&mut self) -> Option<Fault> {
        self.population.take_fault()
    }
}

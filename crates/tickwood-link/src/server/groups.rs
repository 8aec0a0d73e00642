//! The engine's two ways to hold agents, as groups. Both only borrow, so make one for each call.

use std::fmt;
use std::sync::Arc;

use tickwood::program::Program;
use tickwood::{
    Agent, AgentId, AgentMut, AgentRef, Behavior, Catalog, Context, Document, Library, LoadError,
    Population, Report, Visit, Visited,
};

use super::Group;

/// A [`Population`] as a [`Group`].
pub struct PopulationGroup<'a, C: Context + ?Sized, F> {
    name: &'a str,
    library: &'a Library<C>,
    population: &'a mut Population<C>,
    visit: F,
}

impl<'a, C: Context + ?Sized, F: FnMut(&mut Visit<'_, C>) -> Visited> PopulationGroup<'a, C, F> {
    /// When a pushed behavior halts an agent's nodes, `visit` gives it its context, as in
    /// [`Population::reload`].
    pub fn new(
        name: &'a str,
        library: &'a Library<C>,
        population: &'a mut Population<C>,
        visit: F,
    ) -> Self {
        Self { name, library, population, visit }
    }
}

impl<C: Context + ?Sized, F: FnMut(&mut Visit<'_, C>) -> Visited> Group
    for PopulationGroup<'_, C, F>
{
    fn name(&self) -> &str {
        self.name
    }

    fn catalog(&self) -> &Catalog {
        self.library.catalog()
    }

    fn program(&self) -> &Arc<Program> {
        self.population.behavior().program()
    }

    fn len(&self) -> usize {
        self.population.len()
    }

    fn ids_from(&self, place: usize) -> Box<dyn Iterator<Item = (usize, AgentId)> + '_> {
        let indices = place..self.population.slots();
        Box::new(indices.filter_map(|index| Some((index, self.population.id_at(index)?))))
    }

    fn agent(&self, id: AgentId) -> Option<AgentRef<'_>> {
        self.population.agent(id).ok()
    }

    fn agent_mut(&mut self, id: AgentId) -> Option<AgentMut<'_>> {
        self.population.agent_mut(id).ok()
    }

    fn replace(&mut self, document: &Document, tree: &str) -> Result<Report, LoadError> {
        Ok(self.population.reload(&self.library.compile_tree(document, tree)?, &mut self.visit))
    }
}

impl<C: Context + ?Sized, F> fmt::Debug for PopulationGroup<'_, C, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PopulationGroup").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Lone [`Agent`]s as a [`Group`]. Each one's id is its index in the slice.
pub struct AgentGroup<'a, C: Context + ?Sized, F> {
    name: &'a str,
    library: &'a Library<C>,
    behavior: &'a mut Behavior<C>,
    agents: &'a mut [Agent<C>],
    reload: F,
}

impl<'a, C, F> AgentGroup<'a, C, F>
where
    C: Context + ?Sized,
    F: FnMut(usize, &mut Agent<C>, &Behavior<C>) -> Report,
{
    /// A push replaces `behavior`, and calls `reload` with each agent and its index, to call
    /// [`Agent::reload`] with that agent's context.
    pub fn new(
        name: &'a str,
        library: &'a Library<C>,
        behavior: &'a mut Behavior<C>,
        agents: &'a mut [Agent<C>],
        reload: F,
    ) -> Self {
        Self { name, library, behavior, agents, reload }
    }
}

impl<C, F> Group for AgentGroup<'_, C, F>
where
    C: Context + ?Sized,
    F: FnMut(usize, &mut Agent<C>, &Behavior<C>) -> Report,
{
    fn name(&self) -> &str {
        self.name
    }

    fn catalog(&self) -> &Catalog {
        self.library.catalog()
    }

    fn program(&self) -> &Arc<Program> {
        self.behavior.program()
    }

    fn len(&self) -> usize {
        self.agents.len()
    }

    fn ids_from(&self, place: usize) -> Box<dyn Iterator<Item = (usize, AgentId)> + '_> {
        Box::new((place..self.len()).map(|index| (index, AgentId::from_bits(index as u64))))
    }

    fn agent(&self, id: AgentId) -> Option<AgentRef<'_>> {
        self.agents.get(usize::try_from(id.to_bits()).ok()?).map(Agent::view)
    }

    fn agent_mut(&mut self, id: AgentId) -> Option<AgentMut<'_>> {
        self.agents.get_mut(usize::try_from(id.to_bits()).ok()?).map(Agent::view_mut)
    }

    fn replace(&mut self, document: &Document, tree: &str) -> Result<Report, LoadError> {
        *self.behavior = self.library.compile_tree(document, tree)?;
        let agents = self.agents.iter_mut().enumerate();
        let reports = agents.map(|(index, agent)| (self.reload)(index, agent, self.behavior));
        let mut sum = Report::default();
        reports.for_each(|report| sum.merge(report));
        Ok(sum)
    }
}

impl<C: Context + ?Sized, F> fmt::Debug for AgentGroup<'_, C, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AgentGroup").field("name", &self.name).finish_non_exhaustive()
    }
}

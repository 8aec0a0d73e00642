//! Serving a [`World`].

use std::sync::Arc;

use tickwood::program::Program;
use tickwood::{AgentId, AgentMut, AgentRef, Catalog, Diagnostic, Document, LoadError, Report};
use tickwood_worlds::{Watch, World, WorldError};

use super::{Game, Group, Link};

impl Link {
    /// Serves the link, then steps the world unless it is paused. Returns whether it stepped.
    pub fn step_world(&mut self, world: &mut dyn World) -> bool {
        if !self.serve(world) {
            return false;
        }
        let mut watches = Vec::new();
        for served in &mut self.served_groups {
            let mut groups = (0..).map_while(|group| world.group(group));
            let group = groups.position(|it| it.name() == served.name);
            if let Some((group, (agents, observer))) = group.zip(served.watched()) {
                watches.push(Watch::new(group, agents, observer));
            }
        }
        world.step_observed(&mut watches);
        true
    }
}

impl Game for dyn World + '_ {
    fn groups(&mut self, visit: &mut dyn FnMut(&mut dyn Group)) {
        let count = (0..).take_while(|&group| self.group(group).is_some()).count();
        (0..count).for_each(|group| visit(&mut WorldGroup { world: self, group }));
    }

    fn ticks(&self) -> Option<u64> {
        Some(World::ticks(self))
    }
}

struct WorldGroup<'a> {
    world: &'a mut dyn World,
    group: usize,
}

impl WorldGroup<'_> {
    fn inner(&self) -> &dyn tickwood_worlds::Group {
        self.world.group(self.group).expect("a world keeps its groups")
    }
}

impl Group for WorldGroup<'_> {
    fn name(&self) -> &str {
        self.inner().name()
    }

    fn catalog(&self) -> &Catalog {
        self.inner().catalog()
    }

    fn program(&self) -> &Arc<Program> {
        self.inner().program()
    }

    fn len(&self) -> usize {
        self.inner().len()
    }

    fn ids_from(&self, place: usize) -> Box<dyn Iterator<Item = (usize, AgentId)> + '_> {
        let ids = self.inner().ids().map(|id| (id.index(), id));
        Box::new(ids.skip_while(move |&(index, _)| index < place))
    }

    fn agent(&self, id: AgentId) -> Option<AgentRef<'_>> {
        self.inner().agent(id).ok()
    }

    fn agent_mut(&mut self, id: AgentId) -> Option<AgentMut<'_>> {
        self.world.group_mut(self.group)?.agent_mut(id).ok()
    }

    /// A world always runs the file's own entry.
    fn replace(&mut self, document: &Document, _tree: &str) -> Result<Report, LoadError> {
        self.world.replace(self.group, document).map_err(|error| match error {
            WorldError::Behavior(error) => error,
            other => Diagnostic::error("refused", other.to_string()).into(),
        })
    }
}

//! Serves a plugin's groups on the live link.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use tickwood::observe::Observer;
use tickwood::program::Program;
use tickwood::{
    AgentId, AgentMut, AgentRef, Catalog, Diagnostic, Document, Library, LoadError, Population,
    Report,
};
use tickwood_link::{Game, Link};

use crate::access::Unavailable;
use crate::group::Group;
use crate::tick::{Debugger, PluginGroups};
use crate::{Actor, Ecs};

pub(crate) struct LinkServer<P: SystemParam + 'static> {
    link: Link,
    library: Library<Ecs<P>>,
    /// What debuggers call each group.
    names: BTreeMap<u64, String>,
    ticks: u64,
}

impl<P: SystemParam> LinkServer<P> {
    pub fn new(link: Link, library: Library<Ecs<P>>) -> Self {
        log::info!("Tickwood's live link listens on {}", link.address());
        Self { link, library, names: BTreeMap::new(), ticks: 0 }
    }

    /// Names each new group for its tree, with a number if that name is taken.
    fn name_groups(&mut self, plugin: &PluginGroups<P>) {
        self.names.retain(|key, _| plugin.groups.contains_key(key));
        for (&key, group) in plugin.groups.iter().filter(|(_, it)| it.library == plugin.library) {
            if let Some(agents) = group.agents.as_ref().filter(|_| !self.names.contains_key(&key)) {
                let tree = agents.population.program().entry();
                let mut names =
                    std::iter::once(tree.into()).chain((2..).map(|n| format!("{tree}-{n}")));
                let free = names.find(|name| self.names.values().all(|taken| taken != name));
                self.names.extend(free.map(|name| (key, name)));
            }
        }
    }
}

impl<P: SystemParam> Debugger<P> for LinkServer<P> {
    fn serve(&mut self, plugin: &mut PluginGroups<P>, held: bool) -> bool {
        self.name_groups(plugin);
        let Self { link, library, names, ticks } = self;
        let runs = link.serve(&mut Served { plugin, library, names, ticks: *ticks });
        *ticks += u64::from(runs && !held);
        runs
    }

    fn watched(&mut self, group: u64) -> Option<(&[AgentId], &mut dyn Observer)> {
        self.link.watched(self.names.get(&group)?)
    }
}

struct Served<'l, 's, 'a, P: SystemParam + 'static> {
    plugin: &'l mut PluginGroups<'s, 'a, P>,
    library: &'l Library<Ecs<P>>,
    names: &'l BTreeMap<u64, String>,
    ticks: u64,
}

impl<P: SystemParam> Game for Served<'_, '_, '_, P> {
    fn groups(&mut self, visit: &mut dyn FnMut(&mut dyn tickwood_link::Group)) {
        let PluginGroups { groups, actor, commands, .. } = &mut *self.plugin;
        for (key, name) in self.names {
            if let Some(group) = groups.get_mut(key) {
                let library = self.library;
                let actor = actor.as_deref_mut().map_err(|cause| &*cause);
                let commands = commands.reborrow();
                visit(&mut ServedGroup { name, library, group, actor, commands });
            }
        }
    }

    fn ticks(&self) -> Option<u64> {
        Some(self.ticks)
    }
}

struct ServedGroup<'g, 'a, P: SystemParam + 'static> {
    name: &'g str,
    library: &'g Library<Ecs<P>>,
    group: &'g mut Group,
    actor: Result<&'g mut Actor<'a, P>, &'g Unavailable>,
    commands: Commands<'g, 'g>,
}

impl<P: SystemParam> ServedGroup<'_, '_, P> {
    fn population(&self) -> &Population<Ecs<P>> {
        let population =
            self.group.agents.as_ref().map(|agents| &*agents.population as &dyn std::any::Any);
        population
            .and_then(|it| it.downcast_ref())
            .expect("only this plugin's running groups are named")
    }
}

impl<P: SystemParam> tickwood_link::Group for ServedGroup<'_, '_, P> {
    fn name(&self) -> &str {
        self.name
    }

    fn catalog(&self) -> &Catalog {
        self.library.catalog()
    }

    fn program(&self) -> &Arc<Program> {
        self.population().behavior().program()
    }

    fn len(&self) -> usize {
        self.population().len()
    }

    fn ids_from(&self, place: usize) -> Box<dyn Iterator<Item = (usize, AgentId)> + '_> {
        let population = self.population();
        Box::new(
            (place..population.slots()).filter_map(|index| Some((index, population.id_at(index)?))),
        )
    }

    fn agent(&self, id: AgentId) -> Option<AgentRef<'_>> {
        self.population().agent(id).ok()
    }

    fn agent_mut(&mut self, id: AgentId) -> Option<AgentMut<'_>> {
        self.group.agents.as_mut()?.population.agent_mut(id).ok()
    }

    fn replace(&mut self, document: &Document, tree: &str) -> Result<Report, LoadError> {
        let behavior = self.library.compile_tree(document, tree)?;
        let actor = self.actor.as_deref_mut().map_err(|cause| {
            Diagnostic::error("unavailable", format!("the game cannot reload while {cause}"))
        })?;
        // Saving the file, even unchanged, then brings it back.
        self.group.seen = None;
        Ok(self.group.reload(&behavior, actor, &mut self.commands))
    }
}

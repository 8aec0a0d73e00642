//! The system that ticks one plugin's entities, and moves them to new versions of their behaviors.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Time, Virtual};
use tickwood::observe::Observer;
use tickwood::{AgentId, Behavior, Report, Turn};

use crate::access::{Access, Unavailable};
use crate::agents::Agents;
use crate::group::Group;
use crate::lookup::DisabledEntities;
use crate::states::{Announcer, AnnouncerAndDebugger, Owner};
use crate::{Actor, BehaviorReloaded, Ecs};

type Clocks = (Res<'static, Time>, Option<Res<'static, Time<Virtual>>>);

/// One plugin's tick.
#[derive(SystemParam)]
pub(crate) struct Tick<'w, 's, P: SystemParam + 'static> {
    // First, so that a change of state is heard before a leaf's command can despawn the entity.
    announcements: Commands<'w, 's>,
    access: Access<'w, 's, P, Clocks>,
}

/// What may hold a tick back, and watch it. `()` does neither.
pub(crate) trait Debugger<P: SystemParam> {
    /// Whether the tick may go ahead. It will not if it is `held` for another reason.
    fn serve(&mut self, _: &mut PluginGroups<P>, _held: bool) -> bool {
        true
    }

    /// The agents of a group that it watches.
    fn watched(&mut self, _group: u64) -> Option<(&[AgentId], &mut dyn Observer)> {
        None
    }
}

impl<P: SystemParam> Debugger<P> for () {}

/// One plugin's groups, with all that it takes to change them.
pub(crate) struct PluginGroups<'s, 'a, P: SystemParam> {
    pub library: usize,
    pub groups: &'s mut BTreeMap<u64, Group>,
    pub actor: Result<&'s mut Actor<'a, P>, Unavailable>,
    pub commands: Commands<'s, 's>,
}

impl<P: SystemParam + 'static> PluginGroups<'_, '_, P> {
    /// Does what has waited for the leaves' parameter.
    fn catch_up(&mut self, disabled: &DisabledEntities) {
        let Ok(actor) = &mut self.actor else { return };
        for group in self.groups.values_mut().filter(|group| group.library == self.library) {
            if let Some(agents) = &mut group.agents {
                for id in std::mem::take(&mut agents.unhalted) {
                    agents.halt_and_remove(id, actor);
                }
                agents.reacquire_all(actor, |entity| disabled.contains(entity));
            }
            if let Some(mut next) = group.next.take() {
                group.reload(next.typed::<Ecs<P>>().behavior(), actor, &mut self.commands);
            }
        }
    }

    fn tick(&mut self, dt: Duration, disabled: &DisabledEntities, debugger: &mut impl Debugger<P>) {
        for (&key, group) in self.groups.iter_mut().filter(|(_, it)| it.library == self.library) {
            let Some(agents) = &mut group.agents else { continue };
            match &mut self.actor {
                Ok(actor) => {
                    agents.tick(actor, dt, disabled, debugger.watched(key), &mut self.commands);
                }
                Err(cause) if group.members > 0 => agents.warn_once(format_args!(
                    "no entity ticks while {cause}. To tick without it, wrap it in `Option`"
                )),
                Err(_) => {}
            }
        }
    }
}

impl<P: SystemParam> Tick<'_, '_, P> {
    /// Fails where Bevy would fail any system with the parameter `P`, as for a missing `Res`.
    pub fn run(&mut self, library: usize, debugger: &mut impl Debugger<P>) -> Result {
        let (time, game_time) = self.access.extra();
        let dt = time.delta();
        let mut paused = game_time.is_some_and(|time| time.is_paused());
        let disabled = self.access.disabled_entities();
        self.access.brains().claims.begin_tick();
        let unavailable = self.access.with_actor(|groups, actor| {
            let held = paused || actor.is_err();
            let commands = self.announcements.reborrow();
            let mut plugin = PluginGroups { library, groups, actor, commands };
            plugin.catch_up(&disabled);
            paused |= !debugger.serve(&mut plugin, held);
            if !paused {
                plugin.tick(dt, &disabled, debugger);
            }
            plugin.actor.err()
        });
        self.access.brains().libraries[library].paused = paused;
        match unavailable {
            Some(cause) if !cause.error.skipped => Err(cause.error.into()),
            _ => Ok(()),
        }
    }
}

impl Group {
    pub fn reload<P: SystemParam + 'static>(
        &mut self,
        behavior: &Behavior<Ecs<P>>,
        actor: &mut Actor<P>,
        commands: &mut Commands,
    ) -> Report {
        let Some(agents) = &mut self.agents else { return Report::default() };
        // Even those of disabled entities, since the reload may halt them.
        agents.reacquire_all(actor, |_| false);
        let names = &agents.states;
        let owners = &agents.owners[..];
        let report = agents.population.typed::<Ecs<P>>().reload(behavior, |visit| {
            let owner = owners[visit.index()];
            let announcer = &mut Announcer { names, owners, owner, commands };
            visit.run_observed(actor.for_entity(owner.entity), announcer)
        });
        agents.reloaded();
        commands.trigger(BehaviorReloaded { asset: self.sources.asset, report: report.clone() });
        report
    }
}

impl Agents {
    fn tick<P: SystemParam + 'static>(
        &mut self,
        actor: &mut Actor<P>,
        dt: Duration,
        disabled: &DisabledEntities,
        watched: Option<(&[AgentId], &mut dyn Observer)>,
        commands: &mut Commands,
    ) {
        let names = &self.states;
        let owners = &self.owners[..];
        let population = self.population.typed::<Ecs<P>>();
        let announced = self.announced.get_or_insert_with(|| {
            if names.is_empty() {
                return Vec::new();
            }
            population.ids().filter(|id| owners[id.index()].state_events).collect()
        });
        let mut announcer = Announcer { names, owners, owner: Owner::EMPTY, commands };
        let turn = |turn: &mut Turn<Ecs<P>>| {
            let entity = owners[turn.index()].entity;
            if !disabled.contains(entity) {
                turn.tick(actor.for_entity(entity));
            }
        };
        match watched {
            None => population.tick_observed(dt, announced, &mut announcer, turn),
            Some((watched, debugger)) => {
                let mut both =
                    AnnouncerAndDebugger { announcer, debugger, watched, is_watched: false };
                population.tick_observed(dt, &[announced, watched].concat(), &mut both, turn);
            }
        }
        if let Some(fault) = population.take_fault() {
            self.warn_once(fault);
        }
    }
}

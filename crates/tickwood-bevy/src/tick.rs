//! The work that needs the leaves' context: ticking, reloading and halting.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Time, Virtual};
use tickwood::observe::Observer;
use tickwood::{AgentId, Behavior, Report, Turn};

use crate::actor::ActorParam;
use crate::brains::MemberState;
use crate::group::{Agents, Group};
use crate::states::{Announcer, AnnouncerAndDebugger, Owner};
use crate::{Actor, BehaviorReloaded, Brain, Brains, Ecs, StateExited};

/// One plugin's tick.
#[derive(SystemParam)]
pub(crate) struct Tick<'w, 's, P: SystemParam + 'static> {
    // First, so that a change of state is heard before a leaf's command can despawn the entity.
    announcements: Commands<'w, 's>,
    stage: ActorParam<'w, 's, P>,
    brains: ResMut<'w, Brains>,
    time: Res<'w, Time>,
    game_time: Option<Res<'w, Time<Virtual>>>,
    disabled: Query<'w, 's, (), (With<Brain>, With<Disabled>)>,
}

/// What may hold a tick back, and watch it. `()` does neither.
pub(crate) trait Debugger<P: SystemParam> {
    /// Whether the tick may go ahead. It will not if `paused`.
    fn serve(&mut self, _: PluginGroups<P>, _paused: bool) -> bool {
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
    pub actor: &'s mut Actor<'a, P>,
    pub commands: Commands<'s, 's>,
}

impl<P: SystemParam + 'static> PluginGroups<'_, '_, P> {
    /// Does what has waited for the context.
    fn catch_up(&mut self) {
        for group in self.groups.values_mut().filter(|group| group.library == self.library) {
            group.agents.iter_mut().for_each(|agents| agents.reacquire(self.actor));
            if let Some(mut next) = group.next.take() {
                group.reload(next.typed::<Ecs<P>>().behavior(), self.actor, &mut self.commands);
            }
        }
    }
}

impl<P: SystemParam> Tick<'_, '_, P> {
    pub fn run(&mut self, library: usize, debugger: &mut impl Debugger<P>) {
        let Brains { libraries, groups, claims, .. } = &mut *self.brains;
        claims.begin_tick();
        let actor = &mut self.stage.actor(claims);
        let mut plugin =
            PluginGroups { library, groups, actor, commands: self.announcements.reborrow() };
        plugin.catch_up();
        let paused = self.game_time.as_ref().is_some_and(|time| time.is_paused());
        libraries[library].paused = !debugger.serve(plugin, paused) || paused;
        if libraries[library].paused {
            return;
        }
        let (disabled, any_disabled) = (&self.disabled, !self.disabled.is_empty());
        let is_disabled = |entity| any_disabled && disabled.contains(entity);
        for (&key, group) in groups.iter_mut().filter(|(_, group)| group.library == library) {
            let Some(agents) = &mut group.agents else { continue };
            agents.tick(
                actor,
                self.time.delta(),
                is_disabled,
                debugger.watched(key),
                &mut self.announcements,
            );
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
        let (names, owners) = (&agents.states, &agents.owners[..]);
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
    fn reacquire<P: SystemParam + 'static>(&mut self, actor: &mut Actor<P>) {
        for id in self.restored.drain(..) {
            let actor = actor.for_entity(self.owners[id.index()].entity);
            _ = self.population.typed::<Ecs<P>>().reacquire(id, actor);
        }
    }

    fn tick<P: SystemParam + 'static>(
        &mut self,
        actor: &mut Actor<P>,
        dt: Duration,
        is_disabled: impl Fn(Entity) -> bool,
        watched: Option<(&[AgentId], &mut dyn Observer)>,
        commands: &mut Commands,
    ) {
        let (names, owners) = (&self.states, &self.owners[..]);
        let population = self.population.typed::<Ecs<P>>();
        let announced = self.announced.get_or_insert_with(|| match names.is_empty() {
            true => Vec::new(),
            false => population.ids().filter(|id| owners[id.index()].state_events).collect(),
        });
        let mut announcer = Announcer { names, owners, owner: Owner::EMPTY, commands };
        let turn = |turn: &mut Turn<Ecs<P>>| {
            let entity = owners[turn.index()].entity;
            if !is_disabled(entity) {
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

/// Halts an entity's agent and removes it, if it is one of this plugin's.
#[derive(SystemParam)]
pub(crate) struct Dismissal<'w, 's, P: SystemParam + 'static> {
    announcements: Commands<'w, 's>,
    /// Missing if, say, a level's resources were removed before its entities.
    stage: Option<ActorParam<'w, 's, P>>,
    brains: ResMut<'w, Brains>,
}

impl<P: SystemParam> Dismissal<'_, '_, P> {
    pub fn run(&mut self, library: usize, entity: Entity) {
        let Brains { groups, members, claims, .. } = &mut *self.brains;
        let group = members.get(&entity).and_then(|member| groups.get_mut(&member.group));
        let Some(group) = group.filter(|group| group.library == library) else { return };
        group.members -= 1;
        let state = members.remove(&entity).map(|member| member.state);
        let (Some(agents), Some(MemberState::Running(id))) = (&mut group.agents, state) else {
            return;
        };
        for state in agents.announced_states(id).into_iter().rev() {
            self.announcements.trigger(StateExited { entity, state });
        }
        agents.announced = None;
        if let Some(stage) = &mut self.stage {
            let actor = &mut stage.actor(claims);
            // An action must not release what it has not taken yet.
            agents.reacquire(actor);
            _ = agents.population.typed::<Ecs<P>>().despawn(id, actor.for_entity(entity));
        } else {
            _ = agents.population.typed::<Ecs<P>>().forget(id);
            agents.warn_once(
                "an entity's actions were not halted, as a parameter of the leaves is missing",
            );
        }
        claims.revoke(entity, &mut self.announcements);
    }
}

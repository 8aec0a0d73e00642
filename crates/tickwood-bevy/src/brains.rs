//! Every entity's agent, and the systems that keep them in step with components and assets.

use std::collections::BTreeMap;

use bevy_asset::{AssetEvent, AssetLoadFailedEvent};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use tickwood::{AgentId, AgentMut, AgentRef, Text, limits};

use crate::component_action::Claims;
use crate::erased::AnyLibrary;
use crate::group::Group;
use crate::sources::{Files, Problem};
use crate::{BehaviorAsset, Brain, BrainEvent};

/// The state of every entity's behavior: its variables, its running nodes, its snapshot.
///
/// The entities that run the same tree of the same asset are one
/// [`Population`](tickwood::Population), and have one value for each `shared var`.
///
/// The tick holds this resource, so it cannot be among the leaves' own parameters.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use tickwood::Var;
/// use tickwood_bevy::Brains;
///
/// #[derive(Component)]
/// struct Health(f32);
///
/// const HEALTH: Var<f32> = Var::new("health");
///
/// fn sense(mut brains: ResMut<Brains>, bodies: Query<(Entity, &Health)>) -> Result {
///     for (entity, health) in bodies {
///         if let Some(mut agent) = brains.agent_mut(entity) {
///             agent.set(HEALTH, health.0)?;
///         }
///     }
///     Ok(())
/// }
/// ```
#[derive(Resource)]
pub struct Brains {
    pub(crate) libraries: Vec<LibraryEntry>,
    /// By age, which is the order that they tick in.
    pub(crate) groups: BTreeMap<u64, Group>,
    pub(crate) members: EntityHashMap<Member>,
    pub(crate) claims: Claims,
    /// Numbers groups and waiting entities in the order that they come.
    serial: u64,
}

/// One plugin's library.
pub(crate) struct LibraryEntry {
    pub name: Option<Text>,
    pub library: Box<dyn AnyLibrary>,
    pub paused: bool,
}

pub(crate) struct Member {
    pub group: u64,
    pub state: MemberState,
}

pub(crate) enum MemberState {
    Waiting { since: u64, events: Vec<Text> },
    Running(AgentId),
}

impl Brains {
    pub(crate) fn new() -> Self {
        Self {
            libraries: Vec::new(),
            groups: BTreeMap::new(),
            members: EntityHashMap::new(),
            claims: Claims::default(),
            serial: 0,
        }
    }

    /// A look at an entity's agent. There is none until its [`Brain`]'s asset has loaded.
    pub fn agent(&self, entity: Entity) -> Option<AgentRef<'_>> {
        let (group, id) = self.find(entity)?;
        self.groups.get(&group)?.agents.as_ref()?.population.agent(id).ok()
    }

    /// An entity's agent, to set its variables.
    pub fn agent_mut(&mut self, entity: Entity) -> Option<AgentMut<'_>> {
        let (group, id) = self.find(entity)?;
        self.groups.get_mut(&group)?.agents.as_mut()?.population.agent_mut(id).ok()
    }

    /// Whether the last tick was left out, because `Time<Virtual>` is paused or a debugger on the
    /// live link holds it. Systems that should stop at a breakpoint can make this their run
    /// condition.
    pub fn is_paused(&self) -> bool {
        self.libraries.iter().any(|entry| entry.paused)
    }

    fn find(&self, entity: Entity) -> Option<(u64, AgentId)> {
        match *self.members.get(&entity)? {
            Member { group, state: MemberState::Running(id) } => Some((group, id)),
            _ => None,
        }
    }

    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    fn group_for(&mut self, brain: &Brain, files: &Files, commands: &mut Commands) -> Option<u64> {
        let library = self.libraries.iter().position(|entry| entry.name == brain.library)?;
        let wanted = (library, brain.asset().id(), &brain.tree);
        let mut groups = self.groups.iter();
        if let Some((&key, _)) =
            groups.find(|(_, it)| (it.library, it.sources.asset, &it.tree) == wanted)
        {
            return Some(key);
        }
        let (key, mut group) = (self.next_serial(), Group::new(library, brain));
        group.refresh(&*self.libraries[library].library, files, commands);
        self.groups.insert(key, group);
        Some(key)
    }

    /// Starts the entities that waited for a behavior which is now there, in the order they came.
    fn start_waiting(&mut self, holders: &Holders, commands: &mut Commands) {
        let mut ready = BTreeMap::new();
        for (&entity, member) in &mut self.members {
            if let MemberState::Waiting { since, .. } = member.state {
                ready.insert(since, (entity, member));
            }
        }
        for (entity, member) in ready.into_values() {
            if let Some(agents) =
                self.groups.get_mut(&member.group).and_then(|it| it.agents.as_mut())
                && let MemberState::Waiting { events, .. } = &member.state
                && let Ok(brain) = holders.get(entity)
            {
                let id = agents.start(entity, brain, commands);
                events.iter().for_each(|event| agents.send(id, event));
                member.state = MemberState::Running(id);
            }
        }
    }
}

/// Disabled entities get an agent too, for when they are enabled.
type Holders<'w, 's> = Query<'w, 's, &'static Brain, Allow<Disabled>>;

pub(crate) fn add_member(
    inserted: On<Insert, Brain>,
    holders: Holders,
    mut brains: ResMut<Brains>,
    files: Files,
    mut commands: Commands,
) {
    let entity = inserted.entity;
    let Ok(brain) = holders.get(entity) else { return };
    let Some(key) = brains.group_for(brain, &files, &mut commands) else {
        return match &brain.library {
            Some(name) => {
                log::error!("Entity {entity} does nothing: no TickwoodPlugin is named `{name}`")
            }
            None => log::error!("Entity {entity} does nothing: its Brain needs `with_library`"),
        };
    };
    let since = brains.next_serial();
    let Some(group) = brains.groups.get_mut(&key) else { return };
    group.members += 1;
    let state = match &mut group.agents {
        Some(agents) => MemberState::Running(agents.start(entity, brain, &mut commands)),
        None => MemberState::Waiting { since, events: Vec::new() },
    };
    brains.members.insert(entity, Member { group: key, state });
}

pub(crate) fn deliver_event(event: On<BrainEvent>, mut brains: ResMut<Brains>) {
    let Brains { members, groups, .. } = &mut *brains;
    let Some(member) = members.get_mut(&event.entity) else { return };
    match &mut member.state {
        MemberState::Waiting { events, .. } if events.len() < limits::EVENTS => {
            events.push(event.name.clone());
        }
        MemberState::Waiting { .. } => {}
        MemberState::Running(id) => {
            if let Some(agents) = groups.get_mut(&member.group).and_then(|it| it.agents.as_mut()) {
                agents.send(*id, &event.name);
            }
        }
    }
}

pub(crate) fn follow_assets(
    mut changes: MessageReader<AssetEvent<BehaviorAsset>>,
    mut failures: MessageReader<AssetLoadFailedEvent<BehaviorAsset>>,
    holders: Holders,
    mut brains: ResMut<Brains>,
    files: Files,
    mut commands: Commands,
) {
    let Brains { groups, libraries, .. } = &mut *brains;
    groups.retain(|_, group| group.members > 0 || files.assets.contains(group.sources.asset));
    let changed = changes.read().filter_map(|change| match *change {
        AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(id),
        _ => None,
    });
    let mut changed: Vec<_> = changed.collect();
    for failure in failures.read() {
        if !files.assets.contains(failure.id) {
            changed.push(failure.id);
            continue;
        }
        for group in groups.values_mut().filter(|group| group.sources.reads(failure.id)) {
            let file = failure.path.to_string();
            group.reload_failed(Problem::of(&failure.error), &file, &mut commands);
        }
    }
    let mut opened = false;
    for group in groups.values_mut() {
        if changed.iter().any(|&id| group.sources.reads(id)) {
            let waited = group.agents.is_none();
            group.refresh(&*libraries[group.library].library, &files, &mut commands);
            opened |= waited && group.agents.is_some();
        }
    }
    if opened {
        brains.start_waiting(&holders, &mut commands);
    }
}

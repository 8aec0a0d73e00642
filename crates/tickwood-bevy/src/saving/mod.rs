//! What a [`Brain`] carries into a scene, and out of it.
//!
//! Scenes store these types. Their names, their fields' names and the order of both are frozen.

mod versions;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy_ecs::entity::MapEntities;
use bevy_ecs::lifecycle::Discard;
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize, Serializer};
use tickwood::{AgentMut, Snapshot, Text, Value};

use crate::brains::MemberState;
use crate::claims::SavedAction;
use crate::{Brain, Brains, entity_from_bevy, entity_to_bevy};

/// Copies each agent's state into its entity's [`Brain`], so that a scene which is extracted next
/// goes on in the middle of its actions. Nothing is halted.
///
/// Call it before each extraction: a `Brain` keeps that state until the next call. As a system, it
/// belongs after [`TickwoodSystems`](crate::TickwoodSystems).
pub fn save_brains(world: &mut World) {
    let types = world.resource::<AppTypeRegistry>().clone();
    let types = types.read();
    world.try_resource_scope(|world, mut brains: Mut<Brains>| {
        let Brains { members, groups, claims, .. } = &mut *brains;
        for (&entity, member) in members.iter() {
            let Ok(entity) = world.get_entity(entity) else { continue };
            let Some(brain) = entity.get::<Brain>() else { continue };
            let mut saved = Saved { actions: claims.save(entity, &types), ..Saved::default() };
            let mut events = Vec::new();
            match &member.state {
                MemberState::Waiting(waiting) => {
                    saved.agent = waiting.saved.clone();
                    events = waiting.events.clone();
                }
                MemberState::Running(id) => {
                    let agents = groups.get_mut(&member.group).and_then(|it| it.agents.as_mut());
                    let agent = agents.and_then(|agents| agents.population.agent_mut(*id).ok());
                    saved.agent = agent.map(SavedAgent::of);
                }
            }
            *brain.saved.lock() = Versioned::new(saved, events);
        }
    });
}

/// A `Brain` that is taken from an entity and inserted again must not go back to an old save.
pub(crate) fn forget_saved(discarded: On<Discard, Brain>, world: &World) {
    if let Some(brain) = world.get::<Brain>(discarded.entity) {
        *brain.saved.lock() = Versioned::Nothing;
    }
}

/// What `with_var` and `with_snapshot` gave.
#[derive(Clone, Debug, Default, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Start {
    pub values: Vec<(Cow<'static, str>, Value)>,
    pub snapshot: Option<SharedSnapshot>,
}

/// A snapshot that many brains may share, stored as bytes and not as a list of numbers.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Snapshot")]
pub(crate) struct SharedSnapshot(pub Arc<[u8]>);

impl From<Snapshot> for SharedSnapshot {
    fn from(snapshot: Snapshot) -> Self {
        Self(Vec::from(snapshot).into())
    }
}

impl Serialize for SharedSnapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

/// Where [`save_brains`] writes. It is behind a lock because inserting the `Brain` anew would halt
/// its agent.
#[derive(Debug, Default, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct SavedCell(Mutex<Versioned>);

impl SavedCell {
    fn lock(&self) -> MutexGuard<'_, Versioned> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What was saved, and the events that waited for the behavior to load.
    pub fn get(&self) -> (Saved, Vec<WaitingEvent>) {
        let bare = |name: &Text| WaitingEvent { name: name.clone(), values: Vec::new() };
        match &*self.lock() {
            Versioned::Nothing => Default::default(),
            Versioned::V1(saved) => (saved.clone(), saved.events.iter().map(bare).collect()),
            Versioned::V2(saved, events) => (saved.clone(), events.clone()),
        }
    }
}

impl Clone for SavedCell {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

/// A new variant needs an arm in [`versions`].
#[derive(Clone, Debug, Default, Serialize)]
enum Versioned {
    #[default]
    Nothing,
    V1(Saved),
    /// The waiting events have values, and so stand apart.
    V2(Saved, Vec<WaitingEvent>),
}

impl Versioned {
    /// The oldest version that can hold it all.
    fn new(saved: Saved, events: Vec<WaitingEvent>) -> Self {
        if events.iter().any(|event| !event.values.is_empty()) {
            return Self::V2(saved, events);
        }
        Self::V1(Saved { events: events.into_iter().map(|event| event.name).collect(), ..saved })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WaitingEvent {
    pub name: Text,
    pub values: Vec<(Text, Value)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Saved {
    /// There is none if the behavior had not loaded.
    pub agent: Option<SavedAgent>,
    /// The events that waited for the behavior to load. An agent's are in its snapshot.
    events: Vec<Text>,
    pub actions: Vec<SavedAction>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedAgent {
    pub snapshot: Snapshot,
    /// Each entity in the snapshot, and what it has become. Bevy maps entities before the behavior
    /// has loaded, when the snapshot cannot be read yet.
    entities: BTreeMap<u64, u64>,
    pub shared: Vec<(String, Value)>,
}

impl SavedAgent {
    fn of(mut agent: AgentMut) -> Self {
        let mut entities = BTreeMap::new();
        agent.remap_entities(|entity| {
            entities.insert(entity.0, entity.0);
            entity
        });
        let agent = agent.view();
        let shared = agent.variables().filter(|(variable, _)| variable.is_shared());
        let shared = shared.map(|(variable, value)| (variable.name().into(), value)).collect();
        Self { snapshot: agent.save(), entities, shared }
    }

    /// What an entity in the snapshot has become.
    pub fn current(&self, saved: tickwood::Entity) -> tickwood::Entity {
        self.entities.get(&saved.0).map_or(saved, |&bits| tickwood::Entity(bits))
    }
}

/// Maps the entities given to [`Brain::with_var`], and all that [`save_brains`] found. Those in the
/// bytes given to [`Brain::with_snapshot`] stay as they are.
impl MapEntities for Brain {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        for (_, value) in &mut self.start.values {
            map_value(value, mapper);
        }
        let saved = &mut *self.saved.lock();
        if let Versioned::V2(_, events) = saved {
            for (_, value) in events.iter_mut().flat_map(|event| &mut event.values) {
                map_value(value, mapper);
            }
        }
        if let Versioned::V1(saved) | Versioned::V2(saved, _) = saved
            && let Some(agent) = &mut saved.agent
        {
            for bits in agent.entities.values_mut() {
                *bits = map_entity(tickwood::Entity(*bits), mapper).0;
            }
            for (_, value) in &mut agent.shared {
                map_value(value, mapper);
            }
        }
    }
}

fn map_value(value: &mut Value, mapper: &mut impl EntityMapper) {
    let mut map_item = |item: &Value| match *item {
        Value::Entity(entity) => Value::Entity(map_entity(entity, mapper)),
        _ => item.clone(),
    };
    *value = match &*value {
        Value::List(list) => Value::List(list.values().iter().map(map_item).collect()),
        item => map_item(item),
    };
}

fn map_entity(entity: tickwood::Entity, mapper: &mut impl EntityMapper) -> tickwood::Entity {
    entity_to_bevy(entity).map_or(entity, |source| entity_from_bevy(mapper.get_mapped(source)))
}

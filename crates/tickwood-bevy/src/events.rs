//! What goes in and comes out as Bevy events.

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use tickwood::{LoadError, Report, Text, Value};

use crate::BehaviorAsset;

/// Trigger this to send an `event` to an entity's behavior, which sees it in its next tick.
///
/// It waits for a behavior that is still loading. An entity without a [`Brain`](crate::Brain)
/// ignores it. So does a behavior that has no such event, or whose fields the values do not fit,
/// with one warning.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use tickwood_bevy::BrainEvent;
/// fn stomp(mut commands: Commands, enemy: Entity) {
///     commands.trigger(BrainEvent::new(enemy, "stomped"));
/// }
/// ```
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct BrainEvent {
    /// Who gets it.
    pub entity: Entity,
    /// The event's name in the behavior.
    pub name: Text,
    /// By field. One that is left out has its default.
    pub values: Vec<(Text, Value)>,
}

impl BrainEvent {
    /// The event `name`, for `entity`.
    pub fn new(entity: Entity, name: impl Into<Text>) -> Self {
        Self { entity, name: name.into(), values: Vec::new() }
    }

    /// Gives one of the event's fields a value.
    ///
    /// ```
    /// # use bevy_ecs::prelude::*;
    /// use tickwood_bevy::{BrainEvent, entity_from_bevy};
    ///
    /// fn shoot(mut commands: Commands, shooter: Entity, target: Entity) {
    ///     let hit = BrainEvent::new(target, "damaged");
    ///     commands.trigger(hit.with("amount", 10.0).with("by", entity_from_bevy(shooter)));
    /// }
    /// ```
    pub fn with(mut self, field: impl Into<Text>, value: impl Into<Value>) -> Self {
        self.values.push((field.into(), value.into()));
        self
    }
}

/// One of an entity's machines has entered a state.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StateEntered {
    /// Whose machine.
    pub entity: Entity,
    /// The state's name.
    pub state: Text,
}

/// One of an entity's machines has left a state, by a transition or because it was halted.
///
/// One follows each [`StateEntered`], inner states first. After a despawn the entity is gone, and
/// only observers that are not tied to it hear this.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StateExited {
    /// Whose machine.
    pub entity: Entity,
    /// The state's name.
    pub state: Text,
}

/// The entities that run an asset have moved to a new version of it.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct BehaviorReloaded {
    /// The asset that their [`Brain`](crate::Brain)s name.
    pub asset: AssetId<BehaviorAsset>,
    /// What was kept, and what was halted.
    pub report: Report,
}

/// An asset that a [`Brain`](crate::Brain) names, or a file that it uses, is at fault. The error
/// has been logged. Entities keep the version that they have, or wait for a good one.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct BehaviorRejected {
    /// The asset that their [`Brain`](crate::Brain)s name.
    pub asset: AssetId<BehaviorAsset>,
    /// What is wrong, and where.
    pub error: LoadError,
}

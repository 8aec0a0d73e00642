//! The component that gives an entity a behavior.

use bevy_asset::Handle;
use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use tickwood::{Typed, Var};

use crate::saving::{SavedCell, SharedSnapshot, Start};
use crate::{BehaviorAsset, Brains};

/// Gives an entity a behavior, which starts as soon as its asset has loaded.
///
/// Removing this component, inserting another in its place or despawning the entity halts what is
/// running, at once and while the entity still has its other components. A new one always starts
/// afresh. [`Brains`](crate::Brains) has the agent's state.
///
/// It is reflected, so scenes can hold it. After [`save_brains`](crate::save_brains) they hold the
/// agent's state too. A clone, of this component or of its entity, does not.
///
/// ```
/// # use bevy_asset::prelude::*;
/// # use bevy_ecs::prelude::*;
/// use tickwood::Var;
/// use tickwood_bevy::Brain;
///
/// const POST: Var<[f32; 2]> = Var::new("post");
///
/// fn spawn_guard(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(Brain::new(assets.load("guard.tw")).with_var(POST, [4.0, 9.0]));
/// }
/// ```
// Scenes store this type's path and its fields' names, so they are frozen. It has no
// `reflect(Clone)`, because a scene's copy must keep `saved`.
#[derive(Component, Debug, Reflect)]
#[component(immutable, map_entities, clone_behavior = Custom(clone_to_entity))]
#[reflect(Component, Debug)]
#[type_path = "tickwood_bevy"]
pub struct Brain {
    asset: Handle<BehaviorAsset>,
    #[reflect(default)]
    pub(crate) library: Option<String>,
    #[reflect(default)]
    pub(crate) tree: Option<String>,
    #[reflect(default)]
    pub(crate) seed: Option<u64>,
    #[reflect(default)]
    pub(crate) think_interval: Option<u16>,
    #[reflect(default = "state_events_by_default")]
    pub(crate) state_events: bool,
    #[reflect(default)]
    pub(crate) start: Start,
    #[reflect(default)]
    pub(crate) saved: SavedCell,
}

fn state_events_by_default() -> bool {
    true
}

/// Leaves out what [`save_brains`](crate::save_brains) stored, which may be long out of date.
impl Clone for Brain {
    fn clone(&self) -> Self {
        Self {
            asset: self.asset.clone(),
            library: self.library.clone(),
            tree: self.tree.clone(),
            start: self.start.clone(),
            saved: SavedCell::default(),
            ..*self
        }
    }
}

/// The clone starts afresh, so it must not keep the components of its source's running actions.
fn clone_to_entity(source: &SourceComponent, context: &mut ComponentCloneCtx) {
    let Some(brain) = source.read::<Brain>() else { return };
    context.write_target_component(brain.clone());
    let source = context.source();
    let clone = context.target();
    context.queue_deferred(move |world, _| {
        if let Some(mut brains) = world.get_resource_mut::<Brains>() {
            brains.claims.begin_clone(source, clone);
        }
    });
}

impl Brain {
    /// Runs the [entry](tickwood::Document::entry) of this asset, usually its first tree.
    pub fn new(asset: Handle<BehaviorAsset>) -> Self {
        Self {
            asset,
            library: None,
            tree: None,
            seed: None,
            think_interval: None,
            state_events: state_events_by_default(),
            start: Start::default(),
            saved: SavedCell::default(),
        }
    }

    /// The asset that it runs.
    pub fn asset(&self) -> &Handle<BehaviorAsset> {
        &self.asset
    }

    /// Runs the tree with this name instead of the first.
    pub fn with_tree(self, name: &str) -> Self {
        Self { tree: Some(name.into()), ..self }
    }

    /// Is run by the plugin [with this name](crate::TickwoodPlugin::named).
    pub fn with_library(self, name: &str) -> Self {
        Self { library: Some(name.into()), ..self }
    }

    /// Starts its random numbers from `seed`. By default the seed is the entity's id.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets a variable before the first tick.
    pub fn with_var<T: Typed>(mut self, var: Var<T>, value: T) -> Self {
        self.start.values.push((var.name().into(), value.into()));
        self
    }

    /// Goes on from [a saved agent](tickwood::AgentRef::save), in the middle of its actions. If the
    /// bytes cannot be read, that is logged and the behavior starts afresh.
    pub fn with_snapshot(mut self, snapshot: &[u8]) -> Self {
        self.start.snapshot = Some(SharedSnapshot(snapshot.into()));
        self
    }

    /// Has a turn on only one tick in `ticks`; see
    /// [`Population::set_think_interval`](tickwood::Population::set_think_interval).
    pub fn with_think_interval(self, ticks: u16) -> Self {
        Self { think_interval: Some(ticks), ..self }
    }

    /// Whether it triggers [`StateEntered`](crate::StateEntered) and
    /// [`StateExited`](crate::StateExited), as it does by default.
    pub fn with_state_events(self, state_events: bool) -> Self {
        Self { state_events, ..self }
    }
}

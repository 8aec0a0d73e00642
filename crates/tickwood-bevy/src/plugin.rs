//! The plugin.

use bevy_app::{App, Last, Plugin, Update};
use bevy_asset::{AssetApp, AssetServer};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::system::SystemParam;
use tickwood::Library;

use crate::brains::LibraryEntry;
use crate::tick::Tick;
use crate::{BehaviorAsset, Brain, Brains, Ecs, asset, brains, halting, saving};
#[cfg(feature = "link")]
use crate::{link::Link, live::LinkServer};

/// The systems that tick behaviors. Sense before this set and act after it; give it a run
/// condition to stop all thinking.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TickwoodSystems;

/// Loads `.tw` assets, and ticks each entity that has a [`Brain`] with the nodes of one library.
///
/// The tick is an ordinary system with the parameter `P`, so Bevy runs other systems beside it.
/// While Bevy cannot supply `P`, as when a `Single` has no match, no entity ticks and halts wait.
/// A warning says so.
///
/// # Panics
///
/// If it is added before Bevy's `AssetPlugin`, or if another has the same [name](Self::named).
pub struct TickwoodPlugin<P: SystemParam + 'static = ()> {
    library: Library<Ecs<P>>,
    name: Option<String>,
    schedule: InternedScheduleLabel,
    /// `build` takes it, though it only gets `&self`.
    #[cfg(feature = "link")]
    link: std::sync::Mutex<Option<Link>>,
}

impl<P: SystemParam> TickwoodPlugin<P> {
    /// Ticks in `Update`.
    pub fn new(library: Library<Ecs<P>>) -> Self {
        Self {
            library,
            name: None,
            schedule: Update.intern(),
            #[cfg(feature = "link")]
            link: None.into(),
        }
    }

    /// Ticks in another schedule, such as `FixedUpdate`. Time passes as `Time` does there.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Ticks only the brains that [ask for this name](Brain::with_library), for a game with several
    /// libraries or schedules.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Serves this plugin's entities to debuggers, before each tick:
    /// `.with_link(Link::listen(DEFAULT_ADDRESS)?)`.
    ///
    /// Each behavior is a group with the name of its tree. A behavior that a debugger pushes lasts
    /// until its asset next changes.
    #[cfg(feature = "link")]
    pub fn with_link(self, link: Link) -> Self {
        Self { link: Some(link).into(), ..self }
    }
}

impl<P: SystemParam> Plugin for TickwoodPlugin<P> {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<Brains>() {
            add_common_parts(app);
        }
        let libraries = &mut app.world_mut().resource_mut::<Brains>().into_inner().libraries;
        assert!(
            libraries.iter().all(|entry| entry.name != self.name),
            "each further TickwoodPlugin needs a name of its own: call `named`"
        );
        let library = libraries.len();
        libraries.push(LibraryEntry {
            name: self.name.clone(),
            library: Box::new(self.library.clone()),
            paused: false,
        });

        halting::add_observers::<P>(app.world_mut(), library);

        #[cfg(feature = "link")]
        if let Some(link) = self.link.lock().ok().and_then(|mut link| link.take()) {
            let mut live = LinkServer::new(link, self.library.clone());
            let tick = move |mut tick: Tick<P>| tick.run(library, &mut live);
            app.add_systems(self.schedule, tick.in_set(TickwoodSystems));
            return;
        }
        let tick = move |mut tick: Tick<P>| tick.run(library, &mut ());
        app.add_systems(self.schedule, tick.in_set(TickwoodSystems));
    }

    fn is_unique(&self) -> bool {
        false
    }
}

fn add_common_parts(app: &mut App) {
    assert!(
        app.world().contains_resource::<AssetServer>(),
        "add TickwoodPlugin after DefaultPlugins, or after AssetPlugin"
    );
    app.init_asset::<BehaviorAsset>()
        .register_asset_loader(asset::Loader)
        .register_type::<Brain>()
        .insert_resource(Brains::new())
        .add_observer(brains::add_member)
        .add_observer(brains::deliver_event)
        .add_observer(saving::forget_saved)
        // Bevy tells of changed assets in `PostUpdate`.
        .add_systems(Last, brains::follow_assets);
}

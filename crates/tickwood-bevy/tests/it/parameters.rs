//! Whatever the leaves' system parameter is, no tick stops in silence and no halt is lost.

use bevy_app::prelude::*;
use bevy_ecs::message::PopulatedMessageReader;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_ecs::world::DeferredWorld;
use tickwood::Library;
use tickwood_bevy::{Brain, BrainEvent, Brains, Ecs, TickwoodPlugin};

use crate::rig::{Health, Level, Log, Rig, assert_holds, assert_logged_once, logged};

#[derive(Component)]
pub struct Player;

#[derive(Message)]
struct Noise;

pub type NeedsPlayer = Single<'static, 'static, &'static Player>;

pub const TIDY: &str = "tree Main { ensure { sequence { Start; hold }; Tidy } }";

/// Its leaves only keep the log, but have `P` too.
pub fn plugin_with<P: SystemParam + 'static>() -> TickwoodPlugin<(ResMut<'static, Log>, P)> {
    let mut library = Library::<Ecs<(ResMut<Log>, P)>>::new();
    library.action("Start", |actor| actor.world.0.0.push("start".into()));
    library.action("Tidy", |actor| actor.world.0.0.push("tidy".into()));
    TickwoodPlugin::new(library)
}

fn add_player(world: &mut World) {
    world.spawn(Player);
}

fn remove_players(world: &mut World) {
    let mut query = world.query_filtered::<Entity, With<Player>>();
    let players: Vec<_> = query.iter(world).collect();
    for player in players {
        world.despawn(player);
    }
}

/// Despawns an entity and spawns another while `P` is not to be had, for the reason `cause`.
#[track_caller]
fn assert_outage_is_told_and_halts_late<P: SystemParam + 'static>(
    provide: fn(&mut World),
    withdraw: fn(&mut World),
    cause: &str,
) {
    let mut rig = Rig::with(|app: &mut App| {
        app.add_message::<Noise>().add_plugins(plugin_with::<P>());
    });
    assert_eq!(logged(), [""; 0], "there is nobody to tick yet");
    provide(rig.world());
    let entity = rig.spawn_text(TIDY);
    assert_eq!(rig.run(1), ["start"]);

    withdraw(rig.world());
    assert_eq!(rig.run(3), [""; 0]);
    assert_logged_once(&["`Main`", "no entity ticks", cause]);

    // Its asset goes with it, and the halt must outlive that.
    rig.world().despawn(entity);
    assert_logged_once(&["halt waits", cause]);
    assert!(rig.brains().agent(entity).is_none());
    rig.spawn_text(TIDY);
    assert_eq!(rig.run(3), [""; 0]);
    assert_logged_once(&["no entity ticks"]);

    provide(rig.world());
    assert_eq!(rig.run(2), ["tidy", "start"]);
}

#[test]
fn a_single_without_a_match() {
    assert_outage_is_told_and_halts_late::<NeedsPlayer>(add_player, remove_players, "No matching");
}

#[test]
fn a_single_with_two_matches() {
    let only_one = |world: &mut World| {
        remove_players(world);
        add_player(world);
    };
    assert_outage_is_told_and_halts_late::<NeedsPlayer>(only_one, add_player, "Multiple matching");
}

#[test]
fn a_populated_query_that_is_empty() {
    type Players = Populated<'static, 'static, &'static Player>;
    assert_outage_is_told_and_halts_late::<Players>(add_player, remove_players, "No matching");
}

#[test]
fn an_if_without_its_resource() {
    assert_outage_is_told_and_halts_late::<If<Res<Level>>>(
        |world| world.insert_resource(Level),
        |world| _ = world.remove_resource::<Level>(),
        "does not exist",
    );
}

#[test]
fn a_populated_reader_without_messages() {
    assert_outage_is_told_and_halts_late::<PopulatedMessageReader<Noise>>(
        |world| _ = world.write_message(Noise),
        |world| world.resource_mut::<Messages<Noise>>().clear(),
        "queue is empty",
    );
}

#[test]
fn the_warning_names_the_field() {
    #[derive(SystemParam)]
    struct Sight<'w, 's> {
        _hero: Single<'w, 's, &'static Player>,
    }
    let mut rig = Rig::with(plugin_with::<Sight>());
    rig.spawn_text(TIDY);
    rig.run(1);
    assert_logged_once(&["Sight", "_hero", "`Option`"]);
}

#[test]
#[should_panic(expected = "Resource does not exist")]
fn a_missing_resource_is_an_error_as_in_any_system() {
    let mut rig = Rig::new();
    rig.world().remove_resource::<Level>();
    rig.run(1);
}

#[test]
fn a_late_halt_comes_before_the_entitys_next_brain_starts() {
    let mut rig = Rig::with(plugin_with::<NeedsPlayer>());
    add_player(rig.world());
    let entity = rig.spawn_text(TIDY);
    rig.run(1);
    remove_players(rig.world());
    let same = rig.world().get::<Brain>(entity).unwrap().clone();
    rig.world().entity_mut(entity).insert(same);
    add_player(rig.world());
    assert_eq!(rig.run(2), ["tidy", "start"]);
}

#[test]
fn leaves_may_query_whole_entities() {
    let mut library = Library::<Ecs<Query<EntityMut>>>::new();
    library.action("Heal", |actor| {
        let mut entity = actor.world.get_mut(actor.entity).unwrap();
        entity.get_mut::<Health>().unwrap().0 += 1;
    });
    let mut rig = Rig::with(TickwoodPlugin::new(library));
    let entity = rig.spawn_text("tree Main { ensure { sequence { Heal; hold }; Heal } }");
    rig.run(2);
    rig.world().entity_mut(entity).remove::<Brain>();
    assert_eq!(rig.world().get::<Health>(entity).unwrap().0, 9);
}

#[test]
fn leaves_may_read_whole_entities_or_the_whole_world() {
    let mut library = Library::<Ecs<(Query<EntityRef>, &World)>>::new();
    library.condition("Alive", |actor| {
        let (entities, world) = &actor.world;
        entities.get(actor.entity).unwrap().contains::<Health>()
            && world.get::<Health>(actor.entity).is_some()
    });
    let mut rig = Rig::with(TickwoodPlugin::new(library));
    rig.spawn_text("tree Main { guard(Alive) { machine { state Up { } } } }");
    assert_eq!(rig.run(1), ["+Up"]);
}

#[test]
fn an_event_that_a_leaf_triggers_at_once_arrives() {
    let mut library = Library::<Ecs<DeferredWorld>>::new();
    library.action("Ring", |actor| actor.world.trigger(BrainEvent::new(actor.entity, "bell")));
    let mut rig = Rig::with(TickwoodPlugin::new(library));
    let text = "event bell\ntree Main { machine { state A { to B on bell; Ring }; state B { } } }";
    rig.spawn_text(text);
    assert_eq!(rig.run(2), ["+A", "-A", "+B"]);
}

#[test]
fn a_leaf_that_asks_for_an_agent_is_told_why_not_and_no_agent_is_lost() {
    let mut library = Library::<Ecs<Res<Brains>>>::new();
    library.condition("Thinks", |actor| actor.world.agent(actor.entity).is_some());
    let mut rig = Rig::with(TickwoodPlugin::new(library));
    let entity = rig.spawn_text("tree Main { ensure { hold; Thinks } }");
    rig.run(1);
    let other = rig.spawn_text("tree Main { hold }");
    let despawn = std::panic::AssertUnwindSafe(|| rig.world().despawn(entity));
    let panic = std::panic::catch_unwind(despawn).unwrap_err();
    assert_holds(panic.downcast_ref::<&str>().unwrap(), &["a leaf cannot", "BrainEvent"]);
    assert!(rig.brains().agent(other).is_some());
}

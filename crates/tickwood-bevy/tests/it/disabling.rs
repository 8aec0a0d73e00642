//! Entities with `Disabled`, or with a disabling component of the game's own.

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use tickwood_bevy::TickwoodPlugin;

use crate::parameters::{NeedsPlayer, Player, TIDY, plugin_with};
use crate::rig::{Health, Rig, library};

#[derive(Component)]
struct Frozen;

const HALT: &str = "halt: host, health Some(7)";

/// `Frozen` is registered before the plugin in one, and after it in the other.
fn rigs() -> [Rig; 2] {
    let before = Rig::with(|app: &mut App| {
        app.register_disabling_component::<Frozen>();
        app.add_plugins(TickwoodPlugin::new(library()));
    });
    let after = Rig::with(|app: &mut App| {
        app.add_plugins(TickwoodPlugin::new(library()));
        app.register_disabling_component::<Frozen>();
    });
    [before, after]
}

#[test]
fn a_custom_disabling_component_stops_the_turns() {
    for mut rig in rigs() {
        let entity = rig.spawn_text("tree Main { Work }");
        rig.run(1);
        rig.world().entity_mut(entity).insert(Frozen);
        assert_eq!(rig.run(2), [""; 0]);
        rig.world().entity_mut(entity).remove::<Frozen>();
        assert_eq!(rig.run(1), ["work 2"]);
    }
}

#[test]
fn an_entity_that_is_spawned_with_one_gets_an_agent() {
    for mut rig in rigs() {
        let at_once = rig.brain("tree Main { Work }");
        let loading = rig.write("a.tw", "tree A { machine { state Up { Work } } }").load("a.tw");
        let entities = [at_once, loading.clone()].map(|it| rig.world().spawn((it, Frozen)).id());
        let witness = rig.spawn(loading);
        assert_eq!(rig.run_until("+Up"), ["work 1", "+Up"]);
        rig.world().despawn(witness);
        rig.take_log();
        for entity in entities {
            rig.world().entity_mut(entity).remove::<Frozen>();
        }
        assert_eq!(rig.run(1), ["work 1", "work 1", "+Up"]);
    }
}

#[test]
fn the_halt_of_a_disabled_entity_can_read_it() {
    for mut rig in rigs() {
        let disabled = rig.spawn_text("tree Main { Work }");
        let frozen = rig.spawn_text("tree Main { Work }");
        rig.run(1);
        rig.world().entity_mut(disabled).insert(Disabled);
        rig.world().entity_mut(frozen).insert(Frozen);
        rig.world().despawn(disabled);
        rig.world().despawn(frozen);
        assert_eq!(rig.take_log(), [HALT, HALT]);
    }
}

#[test]
fn the_halt_of_an_enabled_entity_does_not_see_disabled_ones() {
    let mut rig = Rig::with(plugin_with::<NeedsPlayer>());
    rig.world().spawn(Player);
    rig.world().spawn((Player, Disabled));
    let entity = rig.spawn_text(TIDY);
    rig.run(1);
    rig.world().despawn(entity);
    assert_eq!(rig.take_log(), ["tidy"]);
}

#[test]
fn queries_may_differ_only_in_being_disabled() {
    type Awake = Query<'static, 'static, &'static mut Health>;
    type Asleep = Query<'static, 'static, &'static mut Health, With<Disabled>>;
    let mut rig = Rig::with(plugin_with::<(Awake, Asleep)>());
    let entity = rig.spawn_text(TIDY);
    rig.run(1);
    rig.world().entity_mut(entity).insert(Disabled);
    rig.world().despawn(entity);
    assert_eq!(rig.take_log(), ["tidy"]);
}

#[test]
fn a_restored_entity_reacquires_when_it_is_enabled() {
    let mut rig = Rig::new();
    let brain = rig.brain("tree Main { Work }");
    let first = rig.spawn(brain.clone());
    rig.run(1);
    let saved = rig.brains().agent(first).unwrap().save();
    rig.world().despawn(first);
    let entity = rig.world().spawn((brain.with_snapshot(&saved), Disabled)).id();
    assert_eq!(rig.run(2), [HALT]);
    rig.world().entity_mut(entity).remove::<Disabled>();
    assert_eq!(rig.run(1), ["reacquire", "work 2"]);
}

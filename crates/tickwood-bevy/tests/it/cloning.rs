//! Bevy's entity cloning.

use bevy_ecs::prelude::*;
use tickwood::{Value, Var};
use tickwood_bevy::{TickwoodPlugin, entity_from_bevy};

use crate::rig::{Health, Rig, Walk, library};

const WALK_LATER: &str = "tree Main { sequence { wait(150ms); Walk(3) } }";

#[test]
fn a_clone_starts_afresh_without_the_running_actions_component() {
    let mut rig = Rig::new();
    let entity = rig.spawn_text(WALK_LATER);
    rig.run(3);
    let clone = rig.world().entity_mut(entity).clone_and_spawn();
    assert_eq!(rig.world().get::<Walk>(clone), None);
    assert_eq!(rig.world().get(entity), Some(&Walk(3)));
    rig.run(3);
    assert_eq!(rig.world().get(clone), Some(&Walk(3)));
}

#[test]
fn so_does_one_made_by_the_leaf_that_preempts_the_action() {
    let mut library = library();
    library.action("Split", |actor| _ = actor.commands.entity(actor.entity).clone_and_spawn());
    let mut rig = Rig::with(TickwoodPlugin::new(library));
    let brain = rig.brain("tree Main { reactive_selector { guard(Hurt) { Split }; Walk(3) } }");
    let entity = rig.world().spawn((brain, Health(50))).id();
    rig.run(1);
    rig.world().entity_mut(entity).insert(Health(1));
    rig.run(1);
    let world = rig.world();
    assert_eq!(world.query::<&tickwood_bevy::Brain>().iter(world).count(), 2);
    assert_eq!(world.query::<&Walk>().iter(world).count(), 0);
}

#[test]
fn a_component_that_no_action_inserted_is_cloned() {
    let mut rig = Rig::new();
    let entity = rig.spawn_text("tree Main { hold }");
    rig.world().entity_mut(entity).insert(Walk(9));
    let clone = rig.world().entity_mut(entity).clone_and_spawn();
    rig.run(1);
    assert_eq!(rig.world().get(clone), Some(&Walk(9)));
}

#[test]
fn a_cloned_child_points_to_its_cloned_parent() {
    let mut rig = Rig::new();
    let parent = rig.world().spawn_empty().id();
    let brain = rig.brain("var leader: entity\ntree Main { hold }");
    let brain = brain.with_var(Var::new("leader"), entity_from_bevy(parent));
    rig.world().spawn((brain, ChildOf(parent)));
    let clone = rig.world().entity_mut(parent).clone_and_spawn_with_opt_out(|cloner| {
        cloner.linked_cloning(true);
    });
    let child = rig.world().get::<Children>(clone).unwrap()[0];
    assert_eq!(rig.value(child, "leader"), Value::Entity(entity_from_bevy(clone)));
}

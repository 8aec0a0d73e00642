use tickwood_bevy::Brain;

use crate::rig::{Level, Rig, Walk, assert_logged_once, logged};

/// The halt could still read the entity's health.
const HALT: &str = "halt: host, health Some(7)";

#[test]
fn despawning_halts_at_once_while_the_components_are_there() {
    let mut rig = Rig::new();
    let entity = rig.spawn_text("tree Main { ensure { Work; Say(\"tidy\") } }");
    rig.run(1);
    rig.world().despawn(entity);
    assert_eq!(rig.take_log(), [HALT, "tidy"]);
    assert!(rig.brains().agent(entity).is_none());
    assert_eq!(rig.run(2), [""; 0]);
}

#[test]
fn removing_the_brain_halts() {
    let mut rig = Rig::new();
    let entity = rig.spawn_text("tree Main { Work }");
    rig.run(1);
    rig.world().entity_mut(entity).remove::<Brain>();
    assert_eq!(rig.run(2), [HALT]);
}

#[test]
fn swapping_the_brain_halts_the_old_before_the_new_starts() {
    let mut rig = Rig::new();
    let entity = rig.spawn_text("tree Old { Work }");
    rig.run(2);
    let brain = rig.brain("tree New { Work }");
    rig.world().entity_mut(entity).insert(brain);
    assert_eq!(rig.run(1), [HALT, "work 1"]);
}

#[test]
fn a_leaf_may_despawn_its_own_entity() {
    let mut rig = Rig::new();
    rig.spawn_text("tree Main { machine { state Dead { Vanish; Work; Walk(1) } } }");
    assert_eq!(rig.run(3), ["work 1", "+Dead", HALT, "-Dead"]);
    assert_eq!(logged(), [""; 0]);
}

#[test]
fn despawning_a_parent_halts_its_children() {
    let mut rig = Rig::new();
    let child = rig.spawn_text("tree Main { Work }");
    let parent = rig.world().spawn_empty().add_child(child).id();
    rig.run(1);
    rig.world().despawn(parent);
    assert_eq!(rig.take_log(), [HALT]);
}

#[test]
fn only_the_despawned_entity_stops_and_a_newcomer_starts_afresh() {
    let mut rig = Rig::new();
    let brain = rig.brain("tree Main { Work }");
    let [first, _] = [rig.spawn(brain.clone()), rig.spawn(brain.clone())];
    rig.run(2);
    rig.world().despawn(first);
    rig.spawn(brain);
    assert_eq!(rig.run(1), [HALT, "work 1", "work 3"]);
}

#[test]
fn an_entity_that_is_despawned_while_it_waits_never_starts() {
    let mut rig = Rig::new();
    rig.write("a.tw", "tree A { Work }");
    let [gone, _] = [rig.spawn_file("a.tw"), rig.spawn_file("a.tw")];
    rig.world().despawn(gone);
    assert_eq!(rig.run_until("work"), ["work 1"]);
}

#[test]
fn a_brain_can_be_removed_after_a_resource_that_its_leaves_need() {
    let mut rig = Rig::new();
    let entity = rig.spawn_text("tree Main { parallel { Work; Walk(1) } }");
    rig.run(1);
    rig.world().remove_resource::<Level>();
    rig.world().entity_mut(entity).remove::<Brain>();
    assert_logged_once(&["halt waits", "Resource does not exist"]);
    assert!(rig.world().get::<Walk>(entity).is_none());
    rig.world().insert_resource(Level);
    assert_eq!(rig.run(2), [HALT]);
}

//! Events with values, queries, lists, enums and overrides.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use tickwood::{Library, List, Value, Var, param};
use tickwood_bevy::*;

use crate::rig::{Health, Rig, assert_logged_once, logged};
use crate::scene;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stance {
    #[default]
    Calm,
    Wary,
}

tickwood::map_enum!(Stance { Calm, Wary });

const STANCE: Var<Stance> = Var::new("stance");
const PACK: Var<Vec<tickwood::Entity>> = Var::new("pack");

const TARGET: &str = "event damaged(amount: float = 1, by: entity)
var hp: float = 100
tree Target { on_event(damaged) { set(hp = hp - damaged.amount); hold } }";

const WOLF: &str = "enum Stance { Calm, Wary }
event howled(with: [entity], by: entity)
var stance: Stance
var pack: [entity]
shared var dens: [entity]
tree Wolf { sequence { set(dens = pack); Say(\"awake\"); hold } }";

fn list_of(entity: Entity) -> Value {
    vec![entity_from_bevy(entity)].into()
}

fn howl(wolf: Entity, friend: Entity) -> BrainEvent {
    let howl = BrainEvent::new(wolf, "howled");
    howl.with("with", list_of(friend)).with("by", entity_from_bevy(friend))
}

#[test]
fn every_hit_from_systems_and_observers_counts() {
    #[derive(EntityEvent)]
    struct Blast(Entity);

    let mut rig = Rig::new();
    let target = rig.spawn_text(TARGET);
    rig.app.add_observer(|blast: On<Blast>, mut commands: Commands| {
        for _pellet in 0..3 {
            commands.trigger(BrainEvent::new(blast.0, "damaged").with("amount", 10));
        }
    });
    let burn = move |mut commands: Commands, mut brains: ResMut<Brains>| {
        brains.agent_mut(target).unwrap().send_with("damaged", 0.5).unwrap();
        commands.trigger(BrainEvent::new(target, "damaged"));
    };
    rig.app.add_systems(Update, burn.before(TickwoodSystems));
    rig.world().trigger(Blast(target));
    rig.run(1);
    assert_eq!(rig.value(target, "hp"), Value::Float(68.5));
}

#[test]
fn a_wrong_value_is_one_warning_and_sends_nothing() {
    let mut rig = Rig::new();
    let target = rig.spawn_text(TARGET);
    for _ in 0..2 {
        rig.world().trigger(BrainEvent::new(target, "damaged").with("amount", true));
    }
    assert_logged_once(&["`Target`", "`damaged.amount` has the type `float`, not `bool`"]);
    rig.run(1);
    assert_eq!(rig.value(target, "hp"), Value::Float(100.0));
}

#[test]
fn queries_read_the_world() {
    let mut library = Library::<Ecs<Query<(Entity, &Health)>>>::new();
    library
        .list_query("Others", (), |actor, (), list: &mut List<tickwood::Entity>| {
            let others = actor.world.iter().filter(|(entity, _)| *entity != actor.entity);
            list.extend(others.map(|(entity, _)| entity_from_bevy(entity)));
        })
        .query("HealthOf", param::<tickwood::Entity>("who"), |actor, who| {
            let found = entity_to_bevy(who).and_then(|who| actor.world.get(who).ok());
            found.map_or(0, |(_, health)| health.0)
        });
    let mut rig = Rig::with(TickwoodPlugin::new(library));
    let others = [30, 10, 20].map(|health| rig.world().spawn(Health(health)).id());
    let healer = rig.spawn_text(
        "var patient: entity; tree Healer { pick_best(patient, Others, score = -HealthOf(patient)) }",
    );
    for weakest in [others[1], others[2]] {
        rig.run(1);
        assert_eq!(rig.value(healer, "patient"), entity_from_bevy(weakest).into());
        rig.world().despawn(weakest);
    }
}

#[test]
fn lists_and_members_go_in_and_come_out() {
    let mut rig = Rig::new();
    let pack = vec![tickwood::Entity::NONE];
    let brain = rig.brain(WOLF).with_var(STANCE, Stance::Wary).with_var(PACK, pack.clone());
    let wolf = rig.spawn(brain);
    let mut brains = rig.world().resource_mut::<Brains>();
    let mut agent = brains.agent_mut(wolf).unwrap();
    assert_eq!((agent.get(STANCE), agent.get(PACK)), (Ok(Stance::Wary), Ok(pack)));
    agent.set(PACK, vec![entity_from_bevy(wolf)]).unwrap();
    rig.run(1);
    assert_eq!(rig.value(wolf, "dens"), list_of(wolf));
}

#[test]
fn a_scene_maps_the_entities_in_lists_and_events() {
    for has_loaded in [true, false] {
        let mut rig = Rig::new();
        let friend = rig.world().spawn(Health(1)).id();
        let brain = rig.write("wolf.tw", WOLF).load("wolf.tw").with_var(STANCE, Stance::Wary);
        let wolf = rig.spawn(brain.with_var(PACK, vec![entity_from_bevy(friend)]));
        if has_loaded {
            rig.run_until("awake");
        }
        rig.world().trigger(howl(wolf, friend));
        save_brains(rig.world());
        let text = scene::write(rig.world(), &[wolf, friend]);
        assert_howl_arrives(&text, wolf, friend);
    }
}

/// The file is what users have stored, and is never rewritten.
#[test]
fn a_scene_of_version_2_opens() {
    let [wolf, friend] = [4294967253, 4294967254].map(Entity::from_bits);
    assert_howl_arrives(include_str!("scene-v2.ron"), wolf, friend);
}

#[test]
#[should_panic = "this release reads up to version 2: upgrade Tickwood"]
fn a_newer_scene_is_refused() {
    let newer = include_str!("scene-v2.ron").replace("V2(", "V7(");
    scene::spawn(Rig::new().world(), &newer);
}

#[track_caller]
fn assert_howl_arrives(text: &str, wolf: Entity, friend: Entity) {
    // Here the old ids belong to bystanders.
    let mut rig = Rig::new();
    rig.write("wolf.tw", WOLF).world().spawn_batch((0..50).map(|_| Health(0)));
    rig.app.register_type::<Health>();
    let map = scene::spawn(rig.world(), text);
    let [wolf, friend] = [wolf, friend].map(|old| map[&old]);
    rig.spawn_file("wolf.tw");
    rig.run_until("awake");
    let agent = rig.brains().agent(wolf).unwrap();
    let fields: Vec<_> = agent.event_fields("howled").map(|(_, value)| value).collect();
    assert_eq!(fields, [list_of(friend), entity_from_bevy(friend).into()]);
    assert_eq!(agent.value("pack"), Ok(list_of(friend)));
    assert_eq!(agent.get(STANCE), Ok(Stance::Wary));
    assert_eq!(logged(), [""; 0]);
}

#[test]
fn a_scene_maps_the_entities_in_a_shared_list() {
    let mut rig = Rig::new();
    let brain = rig.brain(WOLF);
    let friend = rig.world().spawn_empty().id();
    let wolf = rig.spawn(brain.with_var(PACK, vec![entity_from_bevy(friend)]));
    rig.run(1);
    save_brains(rig.world());
    let saved = rig.world().get::<Brain>(wolf).unwrap();
    let mut copy: Brain =
        bevy_reflect::PartialReflect::reflect_clone(saved).unwrap().take().unwrap();
    rig.world().despawn(wolf);
    let other = rig.world().spawn_empty().id();
    bevy_ecs::entity::MapEntities::map_entities(&mut copy, &mut (friend, other));
    let wolf = rig.spawn(copy);
    assert_eq!(rig.value(wolf, "dens"), list_of(other));
}

#[test]
fn a_variant_overrides_another_asset_and_reloads_with_it() {
    let grunt = |cry: &str| {
        format!(
            "const cry: text = \"hey\"; tree Grunt {{ sequence {{ Say(cry); Say(\"{cry}\") }} }}"
        )
    };
    let archer = |cry: &str| format!("use \"../grunt.tw\"; override const cry: text = \"{cry}\"");
    let mut rig = Rig::new();
    rig.write("grunt.tw", grunt("go")).write("elite/archer.tw", archer("aim"));
    rig.spawn_file("elite/archer.tw");
    assert_eq!(rig.run_until("aim"), ["aim", "go"]);
    rig.save("elite/archer.tw", &archer("loose"));
    rig.run_until("loose");
    rig.save("grunt.tw", &grunt("run"));
    rig.run_until("run");
    assert_eq!(rig.run(1), ["loose", "run"]);
}

//! What the `World` trait promises, tried on each world.

use tickwood::observe::Trace;
use tickwood::{AgentId, Document};
use tickwood_worlds::{Kind, Member, Settings, Watch, World, WorldError};

use crate::run;

fn small(kind: &Kind, seed: u64) -> Box<dyn World> {
    kind.create(&Settings::new(seed).with_agents(3)).unwrap()
}

fn document(text: &str) -> Document {
    text.parse().unwrap()
}

#[test]
fn the_seed_alone_decides_the_run() {
    for kind in Kind::all() {
        let checksum = |seed, ticks| {
            let mut world = small(kind, seed);
            run(&mut *world, ticks);
            assert_eq!(world.ticks(), ticks);
            world.checksum()
        };
        assert_eq!(checksum(1, 100), checksum(1, 100), "{}", kind.name());
        assert_ne!(checksum(1, 100), checksum(2, 100), "{}", kind.name());
        assert_ne!(checksum(1, 100), checksum(1, 101), "{}", kind.name());
    }
}

#[test]
fn watching_any_group_changes_nothing() {
    for kind in Kind::all() {
        let mut plain = small(kind, 1);
        run(&mut *plain, 100);
        for (group, name) in kind.groups().iter().enumerate() {
            let mut world = small(kind, 1);
            let mut steps = 0;
            assert_eq!(world.group(group).unwrap().name(), *name);
            let watched: Vec<_> = world.group(group).unwrap().ids().take(2).collect();
            for _ in 0..100 {
                world
                    .step_observed(&mut [Watch::new(group, &watched, &mut |_: &Trace| steps += 1)]);
            }
            assert!(steps > 0, "{name}");
            assert_eq!(world.checksum(), plain.checksum(), "{name}");
        }
        assert!(plain.group(kind.groups().len()).is_none());
    }
}

#[test]
fn reloading_the_same_behavior_or_a_broken_one_changes_nothing() {
    for kind in Kind::all() {
        let mut world = small(kind, 1);
        let mut untouched = small(kind, 1);
        run(&mut *world, 50);
        for group in 0..kind.groups().len() {
            let same = world.group(group).unwrap().document().clone();
            assert!(world.replace(group, &same).unwrap().is_complete());
            let broken = world.replace(group, &document("tree Main { Fly }"));
            assert!(matches!(broken, Err(WorldError::Behavior(_))));
        }
        assert!(world.replace(9, &document("tree Main { hold }")).is_err());
        run(&mut *world, 50);
        run(&mut *untouched, 100);
        assert_eq!(world.checksum(), untouched.checksum(), "{}", kind.name());
    }
}

#[test]
fn a_new_behavior_takes_over_and_its_variables_can_be_set() {
    for kind in Kind::all() {
        let mut world = small(kind, 1);
        run(&mut *world, 20);
        world.replace(0, &document("var n: int\ntree Count { set(n = n + 1) }")).unwrap();
        let id = world.group(0).unwrap().ids().next().unwrap();
        world.group_mut(0).unwrap().agent_mut(id).unwrap().set_value("n", 40.into()).unwrap();
        run(&mut *world, 2);
        assert_eq!(world.group(0).unwrap().agent(id).unwrap().value("n"), Ok(42.into()));
        assert_eq!(world.group(0).unwrap().program().entry(), "Count");
    }
}

#[test]
fn a_click_on_an_agent_picks_it() {
    for kind in Kind::all() {
        let mut world = small(kind, 1);
        run(&mut *world, 60);
        let member = Member { group: 0, id: world.group(0).unwrap().ids().last().unwrap() };
        let [x, y] = world.position(member).unwrap();
        let picked = world.pick([x + 0.01, y], 1.0).unwrap();
        assert_eq!(world.position(picked), Some([x, y]));
        assert_eq!(world.pick([-100.0, -100.0], 10.0), None);
        assert_eq!(world.position(Member { group: 0, id: AgentId::from_bits(99_999) }), None);
    }
}

#[test]
fn a_world_without_agents_runs_and_keeps_its_figures() {
    for kind in Kind::all() {
        let names = |world: &dyn World| Vec::from_iter(world.figures().iter().map(|it| it.name));
        let mut world = kind.create(&Settings::new(1).with_agents(0)).unwrap();
        run(&mut *world, 50);
        assert_eq!(names(&*world), names(&*small(kind, 1)));
        assert!(!world.picture().shapes.is_empty());
        assert_eq!(world.save().is_ok(), kind.has_saves());
    }
}

#[test]
fn a_wrong_name_or_number_is_explained() {
    let arena = Kind::named("arena").unwrap();
    let refusal = |settings| arena.create(&settings).err().unwrap().to_string();
    let unknown = Kind::named("arna").unwrap_err().to_string();
    assert_eq!(unknown, "there is no world `arna`; did you mean `arena`?");
    assert_eq!(
        refusal(Settings::new(0).with_behavior("ants", Document::default())),
        "there is no group `ants`; there are guards, villagers, intruders"
    );
    assert!(refusal(Settings::new(0).with_agents(usize::MAX)).starts_with("this world holds at"));
}

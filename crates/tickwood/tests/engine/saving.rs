//! Snapshots, by example.

use tickwood::{Action, Call, Entity, Library, SnapshotError, Status, Value, Var, param};

use crate::support::golden::golden;
use crate::support::library::compile;
use crate::support::{DT, Rig, scripted};

const WORKER: &str = include_str!("golden/worker.tw");
const SCRIPT: &str = "C1=SSF C2=F A1=R";

/// Deep in its work, with an event waiting.
fn busy_worker() -> Rig {
    let mut rig = Rig::new(WORKER, SCRIPT);
    rig.skip(1).send("whistle").skip(3).send("storm");
    rig
}

#[test]
fn the_golden_agent_continues_where_it_was_saved() {
    assert_is_the_busy_worker(include_bytes!("golden/agent-v1.snapshot"));
    assert_is_the_busy_worker(&golden("agent-v2.snapshot", &busy_worker().agent.save()));
}

fn assert_is_the_busy_worker(bytes: &[u8]) {
    let mut original = busy_worker();
    let (agent, report) = compile(WORKER).restore(bytes).unwrap();
    assert!(report.is_complete(), "{report}");
    assert_eq!(agent.view().state_hash(), 0x6a3d_fc6a_035a_ef91);
    let values = agent.view().variables().map(|(it, value)| format!("{} = {value}", it.name()));
    assert_eq!(
        values.collect::<Vec<_>>().join(", "),
        "quota = 4, flag = true, load = 0.75, patience = 1.5s, mood = \"fröhlich\", \
         home = vec2(1.0, -2.0), nest = vec3(3.0, 4.0, 5.0), target = entity(77), Chop.trees = 1"
    );
    assert!(agent.view().in_state("Working") && agent.view().in_state("Chopping"));

    let mut rig = Rig { agent, host: original.host.restarted() };
    rig.agent.reacquire(&mut rig.host);
    assert_eq!(rig.log(), "reacquire A1 after 1 resumes");
    let ticks: Vec<_> = (0..8).map(|_| rig.tick()).collect();
    assert_eq!(ticks, (0..8).map(|_| original.tick()).collect::<Vec<_>>());
    assert_eq!(
        ticks,
        [
            "running: check C2, resume A1, start A2",
            "running: check C2, resume A1, start Move(106346)(false)",
            "running: check C2, resume A1",
            "running: check C2, resume A1",
            "running: check C2, resume A1",
            "running: check C2, halt A1: timeout, start Move(1)(false)",
            "running",
            "success",
        ]
    );
    rig.host.assert_settled();
}

#[test]
fn the_golden_population_keeps_its_ids() {
    let behavior = compile(WORKER);
    let mut crowd = behavior.population();
    let mut hosts = vec![scripted(SCRIPT); 3];
    let ids = [0, 1, 2].map(|seed| crowd.spawn(seed));
    crowd.despawn(ids[1], &mut hosts[1]).unwrap();
    crowd.agent_mut(ids[0]).unwrap().send("whistle").unwrap();
    crowd.set_think_interval(ids[2], 2).unwrap();
    (0..3).for_each(|_| crowd.tick(&mut hosts, DT));

    let version_2 = golden("population-v2.snapshot", &crowd.save());
    for bytes in [&include_bytes!("golden/population-v1.snapshot")[..], &version_2] {
        let (restored, report) = behavior.restore_population(bytes).unwrap();
        assert!(report.is_complete(), "{report}");
        assert_eq!(restored.ids().collect::<Vec<_>>(), [ids[0], ids[2]]);
        assert!(restored.agent(ids[0]).unwrap().in_state("Chopping"));
        assert!(restored.agent(ids[2]).unwrap().in_state("Idle"));
        assert_eq!(restored.shared().get(Var::new("quota")), Ok(4));
        assert_eq!(restored.state_hash(), 0x2bbc_9ce7_08a7_8dc4);
    }
}

#[test]
fn bad_bytes_get_a_clear_error() {
    let behavior = compile(WORKER);
    let good = busy_worker().agent.save().to_vec();
    let error = |bytes: &[u8]| behavior.restore(bytes).err();
    let changed = |at: usize| [&good[..at], &[good[at] + 1], &good[at + 1..]].concat();
    assert_eq!(error(b""), Some(SnapshotError::NotASnapshot));
    assert_eq!(error(WORKER.as_bytes()), Some(SnapshotError::NotASnapshot));
    assert_eq!(error(&changed(4)), Some(SnapshotError::Newer(3)));
    assert!(matches!(error(&changed(20)), Some(SnapshotError::Corrupt(_))));
    (1..good.len()).for_each(|end| assert_eq!(error(&good[..end]), Some(SnapshotError::Truncated)));
    assert_eq!(error(&behavior.population().save()), Some(SnapshotError::NotAnAgent));
    assert_eq!(behavior.restore_population(&good).err(), Some(SnapshotError::NotAPopulation));
}

#[test]
fn the_hash_notices_each_kind_of_difference() {
    let changes: [fn(&mut Rig); 6] = [
        |_| (),
        |rig| _ = rig.send("storm"),
        |rig| _ = rig.tick_by(std::time::Duration::from_nanos(1)),
        |rig| rig.agent.set(Var::new("load"), 0.5).unwrap(),
        |rig| rig.agent.view_mut().set_value("mood", "müde".into()).unwrap(),
        |rig| rig.agent.shared_mut().set(Var::new("quota"), 5).unwrap(),
    ];
    let hashes = changes.map(|change| {
        let mut rig = busy_worker();
        change(&mut rig);
        rig.agent.view().state_hash()
    });
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), hashes.len());
}

#[test]
fn a_timer_keeps_its_remaining_time_in_another_population() {
    let behavior = compile("tree T { sequence { wait(1s); I1 } }");
    let mut here = behavior.population();
    let mut there = behavior.population();
    let id = here.spawn(0);
    let mut hosts = [scripted("")];
    here.tick(&mut hosts, DT);
    here.tick(&mut hosts, DT * 7);
    there.tick(&mut [], DT * 12_345);

    there.spawn_saved(&here.agent(id).unwrap().save()).unwrap();
    here.forget(id).unwrap();
    let logs = [(); 3].map(|()| {
        here.tick(&mut hosts, DT);
        there.tick(&mut hosts, DT);
        hosts[0].take_log().concat()
    });
    assert_eq!(logs, ["", "", "call I1"]);
}

tickwood::memory!(
    struct Felling {
        tree: Entity,
        percent: u32,
    }
);

/// Its context is a log.
struct Chop;

impl Action<Vec<String>> for Chop {
    type Args = Entity;
    type Memory = Felling;

    fn start(&self, _: &mut Vec<String>, tree: Entity, it: &mut Felling, _: &mut Call) -> Status {
        it.tree = tree;
        Status::Running
    }

    fn resume(&self, log: &mut Vec<String>, _: Entity, it: &mut Felling, _: &mut Call) -> Status {
        it.percent += 33;
        log.push(format!("tree {} at {}%", it.tree.0, it.percent));
        Status::Running
    }

    fn reacquire(&self, log: &mut Vec<String>, it: &mut Felling, _: &mut Call) {
        log.push(format!("claim tree {} at {}%", it.tree.0, it.percent));
    }
}

#[test]
fn a_worker_goes_on_at_66_percent_in_a_world_with_new_ids() {
    let mut library = Library::<Vec<String>>::new();
    library.stateful("Chop", param::<Entity>("tree"), Chop);
    let text = "shared var camp: entity = entity(1)
        var foe: entity = entity(2)
        var friend: entity
        tree T { var goal: entity = entity(3); Chop(goal) }";
    let behavior = library.compile(&text.parse().unwrap()).unwrap();
    let mut crowd = behavior.population();
    let id = crowd.spawn(0);
    (0..3).for_each(|_| crowd.tick(&mut [Vec::new()], DT));

    let (mut crowd, _) = behavior.restore_population(&crowd.save()).unwrap();
    let mut logs = [vec![]];
    crowd.remap_entities(|old| Entity(old.0 + 100));
    crowd.reacquire_all(|visit| visit.run(&mut logs[0]));
    crowd.tick(&mut logs, DT);
    assert_eq!(logs[0], ["claim tree 103 at 66%", "tree 103 at 99%"]);
    let values = ["camp", "foe", "T.goal", "friend"].map(|it| crowd.agent(id).unwrap().value(it));
    assert_eq!(values, [101, 102, 103, Entity::NONE.0].map(|it| Ok(Value::Entity(Entity(it)))));
}

#[test]
fn a_stand_in_without_memory_takes_over_only_when_restored_loosely() {
    struct Count;
    impl tickwood::Action<()> for Count {
        type Args = ();
        type Memory = u32;

        fn resume(
            &self,
            (): &mut (),
            (): (),
            _: &mut u32,
            _: &mut tickwood::Call,
        ) -> tickwood::Status {
            tickwood::Status::Running
        }
    }
    let document = "tree T { sequence { Work } }".parse().unwrap();
    let mut game = tickwood::Library::<()>::new();
    let mut tool = tickwood::Library::<()>::new();
    let mut agent = game.stateful("Work", (), Count).compile(&document).unwrap().spawn(0);
    agent.tick(&mut (), Default::default());
    let stand_in = tool.action("Work", |()| tickwood::Status::Running).compile(&document).unwrap();
    assert_eq!(stand_in.restore(&agent.save()).unwrap().1.dropped_nodes[0].path, "sequence / Work");
    assert_eq!(
        stand_in.restore_loosely(&agent.save()).unwrap().1.kept_nodes[0].path,
        "sequence / Work"
    );
}

//! Data through snapshots and reloads.

use std::time::Duration;

use tickwood::{Entity, Library, Member, Report, Value};

use super::{compile_with, shown, spawn};
use crate::support::golden::golden;
use crate::support::library::compile;
use crate::support::{DT, Rig};

const HAULER: &str = include_str!("../golden/hauler.tw");

fn members(enum_name: &str, names: &str) -> Value {
    Value::List(names.split(' ').map(|name| Value::Enum(Member::new(enum_name, name))).collect())
}

/// It is at the second of three loads, and another order waits.
fn busy_hauler() -> Rig {
    let mut rig = Rig::new(HAULER, "");
    rig.agent.send_with("ordered", (members("Load", "Wood Stone Ore"), Entity(1))).unwrap();
    rig.skip(5).send("whistle");
    rig.agent.send_with("ordered", (members("Load", "Ore"), Entity(2), 4)).unwrap();
    rig
}

fn lost(report: &Report) -> Vec<&str> {
    report.dropped_state.iter().map(|it| it.path.as_str()).collect()
}

#[test]
fn the_golden_hauler_goes_on() {
    let behavior = compile(HAULER);
    let agent = golden("hauler-v2.snapshot", &busy_hauler().agent.save());
    let mut crowd = behavior.population();
    let (id, _) = crowd.spawn_saved(&agent).unwrap();
    crowd.spawn(1);
    let (restored, report) =
        behavior.restore_population(&golden("haulers-v2.snapshot", &crowd.save())).unwrap();
    assert!(report.is_complete(), "{report}");
    assert_eq!(restored.agent(id).unwrap().save().to_vec(), agent);

    let mut rig = Rig::new(HAULER, "");
    rig.agent = behavior.restore(&agent).unwrap().0;
    assert_eq!(shown(&rig.agent, "load"), "Load.Stone");
    rig.skip(2);
    let values = ["load", "earned", "worked", "notes"].map(|name| shown(&rig.agent, name));
    assert_eq!(values, ["Load.Ore", "5.5", "600ms", "[\"früh\", \"\"]"]);
}

#[test]
fn a_constant_is_never_saved() {
    let text =
        |value| format!("const far: int = {value}; var n: int = far; tree T {{ Move(far + n) }}");
    let mut rig = Rig::new(&text(1), "Move=R");
    rig.expect(&["running: start Move(2)(false)"]);
    assert!(rig.reload(&text(10)).is_complete());
    rig.expect(&["running: resume Move(11)(false)"]);
    assert!(rig.reopen(&text(20)).is_complete());
    rig.expect(&["running: resume Move(21)(false)"]);
}

#[test]
fn members_can_be_added_and_reordered() {
    let edited = HAULER.replace("Wood, Stone, Ore", "Gold, Ore, Wood, Stone");
    for carry in [Rig::reload, Rig::reopen] {
        let mut rig = busy_hauler();
        assert!(carry(&mut rig, &edited).is_complete());
        assert_eq!(rig.agent.state_hash(), busy_hauler().agent.state_hash());
    }
}

#[test]
fn a_member_that_is_gone_gives_the_starting_value_and_is_reported() {
    let text = |members| {
        format!(
            "enum E {{ {members} }}; event e(one: E = E.B, count: int)
            var one: E = E.B; var many: [E] = [E.A]; shared var all: E; var item: E
            tree T {{ for_each(item, many) {{ A1 }} }}"
        )
    };
    for carry in [Rig::reload, Rig::reopen] {
        let mut rig = Rig::new(&text("A, B, C"), "A1=RS");
        let gone = Value::Enum(Member::new("E", "C"));
        let mut agent = rig.agent.view_mut();
        agent.set_value("one", gone.clone()).unwrap();
        agent.set_value("all", gone.clone()).unwrap();
        agent.set_value("many", members("E", "B C")).unwrap();
        rig.skip(1).agent.send_with("e", (gone, 3)).unwrap();

        let report = carry(&mut rig, &text("A, B"));
        let holders = ["all", "e.one", "many", "one", "the list of a for_each"];
        assert_eq!(lost(&report), holders.map(|holder| format!("{holder}: E.C is gone")));
        let values = ["one", "many", "all"].map(|name| shown(&rig.agent, name));
        assert_eq!(values, ["E.B", "[E.A]", "E.A"]);
        let (_, values) = rig.agent.view().occurrences().next().unwrap();
        assert_eq!(values, [rig.value("one"), 3.into()]);
        rig.expect(&["success: resume A1"]);
    }
}

#[test]
fn a_running_slot_keeps_its_tree_unless_that_is_gone() {
    let text = |trees: &[&str]| {
        let trees = trees.iter().map(|it| format!("tree J{it} fills Job {{ A{it} }}\n"));
        format!("slot Job; var job: Job; tree T {{ job }}\n{}", trees.collect::<String>())
    };
    let mut rig = Rig::new(&text(&["1", "2"]), "A1=R A2=R A3=R");
    rig.agent.view_mut().set_value("job", Value::Enum(Member::new("Job", "J2"))).unwrap();
    rig.expect(&["running: start A2"]);
    assert!(rig.reload(&text(&["2", "3", "1"])).is_complete());
    rig.expect(&["running: resume A2"]);
    let report = rig.reload(&text(&["3", "1"]));
    assert_eq!(lost(&report), ["job: Job.J2 is gone"]);
    assert_eq!(rig.log(), "halt A2: reload");
    rig.expect(&["failure"]);
}

#[test]
fn a_for_each_whose_items_change_their_type_starts_again() {
    let text = |ty| format!("var item: {ty}; tree T {{ for_each(item, [1, 2]) {{ A1 }} }}");
    let mut rig = Rig::new(&text("int"), "A1=R");
    let report = rig.skip(1).reload(&text("float"));
    assert_eq!(report.dropped_nodes[0].path, "for_each");
    rig.expect(&["running: halt A1: reload, start A1"]);
    assert_eq!(shown(&rig.agent, "item"), "1.0");
}

#[test]
fn fields_are_matched_by_name_and_type() {
    let text = |fields| format!("event e({fields}); tree T {{ hold }}");
    for carry in [Rig::reload, Rig::reopen] {
        let mut rig = Rig::new(&text("kept: int, gone: text, changed: int"), "");
        rig.agent.send_with("e", (1, "a", 2)).unwrap();
        rig.skip(1).agent.send_with("e", (3, "b", 4)).unwrap();
        let report = carry(&mut rig, &text("added: int = 9, changed: float = 0.5, kept: int"));
        assert_eq!(report.dropped_variables, ["e.gone", "e.changed"]);
        let agent = rig.agent.view();
        let current: Vec<_> = agent.event_fields("e").map(|(_, value)| value).collect();
        assert_eq!(current, [9.into(), 0.5.into(), 1.into()]);
        assert_eq!(agent.occurrences().next().unwrap().1, [9.into(), 0.5.into(), 3.into()]);
    }
}

#[test]
fn entities_are_remapped_in_lists_and_events() {
    let mut agent = spawn(
        "const first: [entity] = [entity(1), none]
        event seen(who: [entity], by: entity)
        var foes: [entity] = first; shared var known: [entity] = first; var foe: entity
        tree T { for_each(foe, [entity(2), entity(3)]) { wait(100ms) } }",
    );
    agent.send_with("seen", (vec![Entity(4)], Entity(5))).unwrap();
    agent.tick(&mut (), DT);
    agent.send_with("seen", (vec![Entity(6)], Entity(7))).unwrap();
    agent.remap_entities(|old| Entity(old.0 + 100));
    let fields = |agent: &tickwood::Agent<()>| {
        agent.view().event_fields("seen").map(|(_, it)| it.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(fields(&agent), ["[entity(104)]", "entity(105)"]);
    agent.tick(&mut (), DT);
    assert_eq!(fields(&agent), ["[entity(106)]", "entity(107)"]);
    let values = ["foes", "known", "foe"].map(|name| shown(&agent, name));
    assert_eq!(values, ["[entity(101), none]", "[entity(101), none]", "entity(103)"]);
    assert_eq!(shown(&agent.behavior().spawn(0), "foes"), "[entity(1), none]");
}

#[test]
fn age_counts_from_each_agents_own_spawn_or_reset() {
    let behavior =
        compile_with(&Library::<()>::new(), "var d: duration; tree T { set(d = age()) }");
    let mut crowd = behavior.population();
    let ages = |crowd: &mut tickwood::Population<()>, dt| {
        crowd.tick(&mut [(); 4], dt);
        let age = |id| crowd.agent(id).unwrap().get(tickwood::Var::<Duration>::new("d")).unwrap();
        crowd.ids().map(age).collect::<Vec<_>>()
    };
    let ids = [0, 1, 2].map(|seed| crowd.spawn(seed));
    assert_eq!(ages(&mut crowd, DT * 5), [DT * 5; 3]);
    crowd.reset(ids[0], &mut ()).unwrap();
    crowd.despawn(ids[1], &mut ()).unwrap();
    crowd.spawn(9);
    crowd.spawn_saved(&crowd.agent(ids[2]).unwrap().save()).unwrap();
    assert_eq!(ages(&mut crowd, DT), [DT, DT, DT * 6, DT * 6]);
    let mut crowd = behavior.restore_population(&crowd.save()).unwrap().0;
    crowd.reload(&behavior, |visit| visit.run(&mut ()));
    // So long that the clock has to begin again.
    let years = Duration::from_secs(40 * 365 * 86_400);
    assert_eq!(ages(&mut crowd, years), [DT, DT, DT * 6, DT * 6].map(|age| age + years));
    assert_eq!(ages(&mut crowd, DT)[0], years + DT * 2);
}

#[test]
fn data_that_needs_no_state_takes_none() {
    let plain = spawn("var n: int; tree T { sequence { set(n = 2); wait(1s) } }");
    let with_data = spawn(
        "const two: int = 2; enum Unused { A }; slot Job; var n: int
        tree T { sequence { set(n = [two][0]); wait(1s) } }",
    );
    assert_eq!(with_data.view().raw_bytes(), plain.view().raw_bytes());
    assert_eq!(with_data.save().len(), plain.save().len());
}

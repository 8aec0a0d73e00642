//! Once its lists have grown, an agent allocates nothing.

use tickwood::{Behavior, Catalog, Entity, Library, List, Out, Value, Var, param};

use super::typed::Echo;
use super::{Stance, compile_with};
use crate::support::{DT, heap};

const DECLARATIONS: &str = "event hit(amount: int, how: Stance, parts: [int])
    var n: int; var l: [int]; var k: [int]; shared var all: [int]";

const NODES: [&str; 14] = [
    "set(l = [n, n + 1], k = l)",
    "set(all = Near(3))",
    "set(l = Near(0))",
    "set(n = len(Near(5)) + Near(2)[1])",
    "check(contains([n, 2], 3) || if(n > 0, l, [n]) == Near(1))",
    "check(curve(n, [vec2(0, n), vec2(9, 1)]) > 0)",
    "Take([n, 1], Near(4))",
    "check(Sum(Near(Sum([n, 1]) % 3)) > 0)",
    "Fill(l)",
    "for_each(n, Near(3)) { wait(100ms) }",
    "sequence { set(l = Near(3)); for_each(n, l) { wait(100ms) } }",
    "pick_best(n, Near(9), score = Sum([n, n]), where = n > 1)",
    "on_event(hit) { set(n = hit.amount); emit(hit(n, Stance.Wary)) }",
    "machine { state A { to A on hit when hit.how == Stance.Wary } }",
];

/// A rollback shares the lists inside waiting events, so each of those is made anew.
const LISTS_IN_EVENTS: [&str; 2] =
    ["on_event(hit) { set(l = hit.parts); emit(hit(parts = [n, 2])) }", "Shout"];

fn behavior(node: &str) -> Behavior<()> {
    let numbers = param::<List<i64>>;
    let mut library = Library::<()>::new();
    library
        .enumeration::<Stance>()
        .list_query("Near", param::<i64>("count"), |(), count, list| list.extend(0..count))
        .query("Sum", numbers("of"), |(), list| list.iter().sum::<i64>())
        .action_with("Take", (numbers("a"), numbers("b")), |(), _, _| ())
        .action_with("Fill", param::<Out<List<i64>>>("into"), |(), into, call| {
            let mut list = call.new_list();
            list.extend(0..6);
            call.set(into, list);
        })
        .action_with("Shout", (), |(), (), call| {
            let mut list = call.new_list::<i64>();
            list.push(1);
            call.emit_with("hit", (1, Stance::Wary, list));
        });
    compile_with(&library, &format!("{DECLARATIONS}\ntree T {{ {node} }}"))
}

#[track_caller]
fn assert_settles(what: &str, mut frame: impl FnMut()) {
    // Room goes from list to list, so it takes a while until each has enough.
    (0..80).for_each(|_| frame());
    let ((), usage) = heap::measured(|| (0..60).for_each(|_| frame()));
    assert_eq!(usage.allocations, 0, "{what}");
}

#[test]
fn alone() {
    for node in NODES.iter().chain(&LISTS_IN_EVENTS) {
        let mut agent = behavior(node).spawn(0);
        assert_settles(node, || {
            let mut list = agent.view_mut().new_list();
            list.extend([1, 2, 3]);
            agent.set(Var::new("k"), list.clone()).unwrap();
            agent.send_with("hit", (1, Stance::Wary, list)).unwrap();
            agent.tick(&mut (), DT);
        });
    }
}

#[test]
fn in_a_population() {
    for node in NODES.iter().chain(&LISTS_IN_EVENTS) {
        let mut crowd = behavior(node).population();
        (0..70).for_each(|seed| _ = crowd.spawn(seed));
        assert_settles(node, || {
            crowd.broadcast_with("hit", (1, Stance::Wary)).unwrap();
            crowd.tick(&mut [(); 70], DT);
        });
    }
}

#[test]
fn with_a_rollback_in_every_frame() {
    for node in NODES {
        let mut live = behavior(node).spawn(0);
        let mut kept = live.clone();
        assert_settles(node, || {
            live.send_with("hit", (1, Stance::Wary)).unwrap();
            kept.clone_from(&live);
            (0..2).for_each(|_| _ = live.tick(&mut (), DT));
            live.clone_from(&kept);
            live.tick(&mut (), DT);
        });
    }
}

#[test]
fn with_a_dynamic_query() {
    for (ty, mut answer) in [("[int]", None), ("entity", Some(Value::Entity(Entity(1))))] {
        let manifest = format!("query Echo(x: int): {ty}").parse().unwrap();
        let mut library = Library::<Option<Value>>::new();
        library.dynamic(Catalog::from_manifest(&manifest).get("Echo").unwrap(), None, Echo);
        let text = format!("var v: {ty}; var l: [int]; tree T {{ set(v = Echo(3)) }}");
        let mut agent = compile_with(&library, &text).spawn(0);
        assert_settles(ty, || _ = agent.tick(&mut answer, DT));
    }
}

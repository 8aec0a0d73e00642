//! What holds for every document that has constants, lists and fields.

use tickwood::document::{Expr, Item, Node, Use};
use tickwood::{Document, Entity, Source};

use super::crowds::{BATCHED, IN_ORDER};
use crate::generate::Randomness::With;
use crate::generate::has_data;
use crate::support::heap;
use crate::support::library::library;
use crate::support::scenario::{Scenario, TICKS, for_each_scenario};
use crate::support::subject::Engine;

fn for_each_with_data(seeds: u64, property: impl Fn(&Scenario)) {
    for_each_scenario(seeds, With, |scenario| {
        if has_data(&scenario.document) {
            property(scenario);
        }
    });
}

/// A file whose overrides put right what has been spoiled in the file that it uses.
fn with_overrides(document: &Document) -> Document {
    let mut base = document.clone();
    let mut variant = Document::default();
    variant.items.push(Item::Use(Use::new("base.tw")));
    for item in &mut base.items {
        match item {
            Item::Const(constant) if constant.name == "few" => {
                let mut own = constant.clone();
                own.overrides = true;
                variant.items.push(Item::Const(own));
                constant.value = Expr::literal(77);
            }
            Item::Tree(tree) if matches!(&*tree.name, "T0" | "J1") => {
                let mut own = tree.clone();
                own.overrides = true;
                variant.items.push(Item::Tree(own));
                tree.root = Some(Node::new("A4"));
            }
            _ => {}
        }
    }
    let source = Source::new("variant.tw", &variant.to_string());
    Document::load_with(&source, |_| Ok::<_, String>(base.to_string())).unwrap()
}

#[test]
fn an_override_is_as_though_it_were_written_in_place() {
    let library = library();
    for_each_with_data(120, |scenario| {
        let variant = with_overrides(&scenario.document);
        for document in [variant.flattened().to_string().parse().unwrap(), variant] {
            let agent = library.compile(&document).unwrap().spawn(0);
            let mut overridden = Engine::new(agent, scenario.host(0));
            scenario.assert_alike(&mut overridden, &mut scenario.engine(0), 0..TICKS / 2);
        }
    });
}

#[test]
fn remapping_reaches_each_entity_once() {
    const FAR: u64 = 0x5eed_5eed_5eed_0000;
    let count = |snapshot: &[u8], high: u64| {
        let is_entity = |bytes: &&[u8]| (0..3).any(|id| **bytes == (high + id).to_le_bytes());
        snapshot.windows(8).filter(is_entity).count()
    };
    for_each_with_data(200, |scenario| {
        let mut engine = scenario.engine(0);
        (0..scenario.dice(0).below(TICKS)).for_each(|tick| _ = scenario.step(&mut engine, 0, tick));
        let agent = &mut engine.rig.agent;
        _ = agent.send_with("e2", (vec![1], Entity(2)));
        let untouched = agent.clone();
        let before = agent.save();
        let mut calls = 0;
        agent.remap_entities(|old| {
            calls += 1;
            Entity(old.0 + FAR)
        });
        assert_eq!(count(&agent.save(), FAR), calls);
        assert_eq!(untouched.save(), before);
        agent.remap_entities(|old| Entity(old.0 - FAR));
        assert_eq!(agent.save(), before);
    });
}

/// A list grows now and then, when its room goes to a longer one. A leak would go on for ever.
#[test]
fn ticks_stop_allocating_once_the_lists_have_grown() {
    for_each_with_data(150, |scenario| {
        let mut crowd = scenario.behavior.population();
        let mut hosts = [scenario.host(0)];
        let inputs: Vec<_> = (0..TICKS).map(|tick| scenario.input(0, tick)).collect();
        let id = crowd.spawn(0);
        let mut allocating = Vec::new();
        for tick in 0..8 * TICKS {
            hosts[0].tick = tick;
            hosts[0].quiet = true;
            let dt = scenario.dt(tick);
            let has_events = crowd.behavior().program().events().next().is_some();
            let ((), usage) = heap::measured(|| {
                for sent in inputs[tick % TICKS].events.iter().filter(|_| has_events) {
                    _ = crowd.agent_mut(id).unwrap().send_with(sent.event, &sent.values[..]);
                }
                [IN_ORDER, BATCHED][tick % 2](&mut crowd, &mut hosts, dt);
            });
            allocating.extend((usage.allocations > 0 && tick >= 3 * TICKS).then_some(tick));
        }
        assert!(allocating.len() <= 4, "these ticks allocated: {allocating:?}");
    });
}

//! The rules of stopping, suspending and settling as data, run in every way that must agree.
//!
//! `TICKWOOD_CONTROL` may name a further file of such cases.

use std::cell::RefCell;
use std::time::Duration;

use serde_json::{Value as Json, json};
use tickwood::catalog::Origin;
use tickwood::library::{Args, DynamicNode, RawMemory};
use tickwood::observe::Trace;
use tickwood::program::{NodeId, Program};
use tickwood::{
    Behavior, Call, Catalog, Document, FullType, Halt, Library, Member, Notes, Population, Status,
    Value,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Asleep,
    Observed,
    Restored,
    Reloaded,
}

struct Host {
    leaves: Json,
    tick: usize,
    log: RefCell<Vec<String>>,
}

struct Leaf(String);

impl Leaf {
    fn answer(&self, host: &Host, verb: &str) -> Status {
        host.log.borrow_mut().push(format!("{verb} {}", self.0));
        let letters = host.leaves[&self.0].as_str().unwrap_or("S").as_bytes();
        match letters[host.tick.min(letters.len() - 1)] {
            b'S' => Status::Success,
            b'F' => Status::Failure,
            _ => Status::Running,
        }
    }
}

impl DynamicNode<Host> for Leaf {
    fn check(&self, host: &Host, _: Args, _: &mut Notes) -> bool {
        self.answer(host, "check") == Status::Success
    }

    fn act(&self, host: &mut Host, _: Args, call: &mut Call) -> Status {
        self.answer(host, if call.is_starting() { "start" } else { "resume" })
    }

    fn halt(&self, host: &mut Host, _: Halt, _: &mut Call) {
        self.answer(host, "halt");
    }
}

fn compile(case: &Json) -> Option<Behavior<Host>> {
    let document: Document = case["source"].as_str().unwrap().parse().ok()?;
    let mut library = Library::<Host>::new();
    for leaf in Catalog::from_manifest(&document).iter().filter(|it| it.origin == Origin::Host) {
        library.dynamic(leaf, Some(RawMemory::new(0)), Leaf(leaf.name.clone()));
    }
    library.compile(&document).ok()
}

#[test]
fn every_way_of_running_follows_the_rules() {
    let more = std::env::var_os("TICKWOOD_CONTROL").map(|it| std::fs::read_to_string(it).unwrap());
    let files = [include_str!("golden/control.jsonl"), more.as_deref().unwrap_or("")];
    for line in files.into_iter().flat_map(str::lines) {
        let case: Json = serde_json::from_str(line).unwrap();
        let behavior = compile(&case);
        assert_eq!(behavior.is_none(), case["error"] == true, "{}", case["name"]);
        let Some(behavior) = behavior else { continue };
        let unbroken = run(&case, &behavior, Way::Asleep);
        for way in [Way::Observed, Way::Restored, Way::Reloaded] {
            assert_eq!(run(&case, &behavior, way), unbroken, "{}, {way:?}", case["name"]);
        }
    }
}

/// Compares each tick with the case's, and gives the state hashes.
fn run(case: &Json, behavior: &Behavior<Host>, way: Way) -> Vec<u64> {
    let dt = Duration::from_millis(case["dt_ms"].as_u64().unwrap());
    let mut host = Host { leaves: case["leaves"].clone(), tick: 0, log: RefCell::default() };
    let mut crowd = behavior.population();
    let id = crowd.spawn(0);
    let mut running = Vec::new();
    let mut hashes = Vec::new();
    for (tick, expected) in case["ticks"].as_array().unwrap().iter().enumerate() {
        let place = format!("{}, tick {tick}, {way:?}", case["name"]);
        host.tick = tick;
        give_input(case, tick, &mut crowd);
        if way == Way::Restored {
            let (restored, report) = behavior.restore_population(&crowd.save()).unwrap();
            assert!(report.is_complete(), "{place}: {report}");
            crowd = restored;
        } else if way == Way::Reloaded {
            let report = crowd.reload(&compile(case).unwrap(), |visit| visit.run(&mut host));
            assert!(report.is_complete(), "{place}: {report}");
        }
        let watched = if way == Way::Observed { &[id][..] } else { &[] };
        let mut observer = |trace: &Trace| follow(trace, behavior.program(), &mut running);
        crowd.tick_observed(dt, watched, &mut observer, |turn| turn.tick(&mut host));

        let agent = crowd.agent(id).unwrap();
        let status = agent.status().unwrap().to_string()[..1].to_uppercase();
        assert_eq!(
            json!([status, host.log.take()]),
            json!([expected["status"], expected["log"]]),
            "{place}"
        );
        for (name, json) in expected["vars"].as_object().into_iter().flatten() {
            let ty = agent.program().variable_named(name).unwrap().full_type();
            assert_eq!(agent.value(name), Ok(value(json, ty)), "{place}");
        }
        if way == Way::Observed {
            running.sort();
            assert_eq!(
                running,
                agent.running().map(|node| node.id()).collect::<Vec<_>>(),
                "{place}"
            );
        }
        hashes.push(crowd.state_hash());
    }
    hashes
}

/// Each start has one end, inside that of its parent.
fn follow(trace: &Trace, program: &Program, running: &mut Vec<NodeId>) {
    match *trace {
        Trace::Started { node } => {
            let parent = program.node(node).unwrap().parent();
            assert!(!running.contains(&node) && parent.is_none_or(|it| running.contains(&it.id())));
            running.push(node);
        }
        Trace::Finished { node, .. } | Trace::Halted { node, .. } => {
            running.remove(running.iter().position(|&it| it == node).unwrap());
            assert!(!running.iter().any(|&it| program.node(node).unwrap().contains(it)));
        }
        _ => {}
    }
}

fn give_input(case: &Json, tick: usize, crowd: &mut Population<Host>) {
    let program = crowd.behavior().program().clone();
    let mut agent = crowd.agent_mut(crowd.id_at(0).unwrap()).unwrap();
    for event in case["events"][tick.to_string()].as_array().into_iter().flatten() {
        let name = event.as_str().or(event["name"].as_str()).unwrap();
        let given = program.event_fields(name).filter(|field| !event[field.name()].is_null());
        let fields: Vec<_> =
            given.map(|it| (it.name(), value(&event[it.name()], it.full_type()))).collect();
        agent.send_with(name, &fields[..]).unwrap();
    }
    for (name, json) in case["set"][tick.to_string()].as_object().into_iter().flatten() {
        let ty = program.variable_named(name).unwrap().full_type();
        agent.set_value(name, value(json, ty)).unwrap();
    }
}

fn value(json: &Json, ty: &FullType) -> Value {
    let value = match json {
        Json::Bool(truth) => Value::Bool(*truth),
        Json::String(name) => Member::new(ty.enum_name().unwrap(), name.as_str()).into(),
        number => number.as_i64().map(Value::Int).or(number.as_f64().map(Value::Float)).unwrap(),
    };
    value.widened(ty.ty()).unwrap()
}

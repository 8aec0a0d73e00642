//! The tick rules as data: a tree, scripted leaves and the ordered log of each tick.
//!
//! `TICKWOOD_RULES` may name a further file of such cases.

use std::time::Duration;

use serde_json::{Value as Json, json};
use tickwood::{Catalog, Document, Status, Value, param};

use crate::model::Model;
use crate::support::host::Host;
use crate::support::library::{Logged, library};
use crate::support::subject::{Engine, Subject};

#[test]
fn the_model_follows_the_rules() {
    check(|document, host| Model::new(document, &Catalog::new(), host));
}

#[test]
fn the_engine_follows_the_rules() {
    check(engine);
}

#[test]
fn the_observed_engine_follows_the_rules() {
    check(|document, host| Engine { observed: |_| true, ..engine(document, host) });
}

/// The cases declare their own leaves, with at most one parameter.
fn engine(document: &Document, host: Host) -> Engine {
    let mut library = library();
    for item in &document.items {
        let tickwood::document::Item::Declaration(leaf) = item else { continue };
        let name: &str = leaf.name.clone().leak();
        match (leaf.kind.keyword(), leaf.params.first()) {
            ("condition", _) => library.condition(name, move |host| host.check(name, &[])),
            (_, None) => library.stateful(name, (), Logged(name, |()| [])),
            (_, Some(it)) if it.ty.name() == "bool" => {
                library.stateful(name, param::<bool>(&it.name), Logged(name, |_| []))
            }
            (_, Some(it)) => library.stateful(name, param::<f64>(&it.name), Logged(name, |_| [])),
        };
    }
    Engine::new(library.compile(document).unwrap().spawn(0), host)
}

fn check<S: Subject>(subject: impl Fn(&Document, Host) -> S) {
    let more = std::env::var_os("TICKWOOD_RULES").map(|it| std::fs::read_to_string(it).unwrap());
    let files = [include_str!("golden/rules.jsonl"), more.as_deref().unwrap_or("")];
    for line in files.into_iter().flat_map(str::lines) {
        let case: Json = serde_json::from_str(line).unwrap();
        let document = case["source"].as_str().unwrap().parse().unwrap();
        let letters = entries(&case["leaves"]).map(|(name, it)| (name, it.as_str().unwrap()));
        replay(&case, &mut subject(&document, Host::scripted(letters)));
    }
}

fn replay(case: &Json, subject: &mut dyn Subject) {
    for (tick, expected) in case["ticks"].as_array().unwrap().iter().enumerate() {
        subject.host().tick = tick;
        for event in case["events"][tick.to_string()].as_array().into_iter().flatten() {
            subject.send(event.as_str().unwrap(), &[]);
        }
        for (name, json) in entries(&case["set"][tick.to_string()]) {
            subject.set(name, value(json));
        }
        let status = match subject.tick(Duration::from_millis(case["dt_ms"].as_u64().unwrap())) {
            Status::Success => "S",
            Status::Failure => "F",
            Status::Running => "R",
        };
        // The cases record neither arguments nor reasons.
        let log = subject.host().take_log();
        let log: Vec<_> = log.iter().map(|entry| entry.split(['(', ':']).next()).collect();
        let place = format!("{}, tick {tick}", case["name"]);
        assert_eq!(json!([status, log]), json!([expected["status"], expected["log"]]), "{place}");
        for (name, json) in entries(&expected["vars"]) {
            assert_eq!(subject.get(name), Some(value(json)), "{place}, {name}");
        }
    }
}

fn entries(object: &Json) -> impl Iterator<Item = (&str, &Json)> {
    object.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

fn value(json: &Json) -> Value {
    let number = || json.as_i64().map(Value::Int).or(json.as_f64().map(Value::Float));
    json.as_bool().map(Value::Bool).or_else(number).unwrap()
}

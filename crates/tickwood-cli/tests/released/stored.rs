//! Recordings, and the test that was saved from one.

use std::fs;

use serde_json::{Value as Json, json};
use tickwood::observe::HostCall;
use tickwood::{Document, Library, Value};
use tickwood_inspect::record::{Moment, Recording, Step};
use tickwood_inspect::replay;
use tickwood_worlds::colony::Colony;
use tickwood_worlds::{Settings, World};

use crate::{BUILTINS, files, stored_objects, tickwood};

fn open(name: &str) -> Recording {
    let recording = Recording::read(&fs::read(files().join(name)).unwrap()[..]).unwrap();
    assert!(!recording.is_cut_short());
    recording
}

fn uses_the_built_ins(document: &Document) -> bool {
    document.files().filter_map(|file| file.source.as_ref()).any(|it| it.text() == BUILTINS)
}

/// A value as `run --json` writes it.
fn as_json(value: &Value) -> Json {
    match value {
        Value::Bool(it) => json!(it),
        Value::Int(it) => json!(it),
        Value::Float(it) => json!(it),
        Value::Duration(nanos) => json!(nanos / 1_000_000),
        Value::Text(it) => json!(**it),
        Value::Vec2(it) => json!(it),
        Value::Vec3(it) => json!(it),
        Value::Entity(it) => json!(it.id()),
        other => panic!("the release had no {other:?}"),
    }
}

/// The calls of a tick as `run --json` writes them, but for halts.
fn calls(moment: &Moment) -> Vec<String> {
    let calls = moment.steps().iter().filter_map(|step| match step {
        Step::Called { name, how: HostCall::Check, .. } => Some(format!("check {name}")),
        Step::Called { name, how: HostCall::Start, .. } => Some(format!("start {name}")),
        Step::Called { name, how: HostCall::Resume, .. } => Some(format!("resume {name}")),
        _ => None,
    });
    calls.collect()
}

#[test]
fn a_recording_holds_the_run_that_was_printed() {
    let recording = open("crew.twr");
    let history = recording.history("0").unwrap();
    assert!(uses_the_built_ins(history.last().unwrap().version().document()));
    let ticks = stored_objects("run.jsonl");
    assert_eq!(history.moments().len(), ticks.len());
    for (moment, tick) in history.moments().zip(&ticks) {
        assert_eq!(tick["tick"], moment.number());
        let log = tick["log"].as_array().unwrap().iter().filter_map(Json::as_str);
        let log: Vec<_> = log.filter(|call| !call.starts_with("halt")).collect();
        assert_eq!(calls(moment), log, "{tick}");
        for (name, printed) in tick["vars"].as_object().unwrap() {
            let variable = moment.program().variable_named(name).unwrap();
            let recorded = as_json(moment.value(variable.id()).unwrap());
            // Through text, as the printed one came: serde_json may misread a float's last bit.
            let recorded: Json = serde_json::from_str(&recorded.to_string()).unwrap();
            assert_eq!(&recorded, printed, "{name} in {tick}");
        }
    }
}

#[test]
fn a_recording_replays_to_its_end_and_can_be_asked() {
    tickwood("replay crew.twr --with crew.tw", 0);
    assert!(tickwood("log crew.twr --tick 47", 0).contains("Sheltering"));
    assert!(tickwood("why crew.twr Sheltering --tick 47", 0).contains("gale"));
}

#[test]
fn a_recording_of_a_crowd_that_begins_mid_run_replays_to_its_end() {
    let recording = open("ants.twr");
    let agents: Vec<_> = recording.histories().map(|history| history.agent()).collect();
    assert_eq!(agents, ["ants/0", "ants/7"]);
    for history in recording.histories() {
        let first = history.first().unwrap();
        assert_eq!(first.number(), 330);
        assert!(uses_the_built_ins(first.version().document()));
        let replay = replay::run(history, first.version().document(), &Library::new()).unwrap();
        assert_eq!(replay.ticks_alike(), 30, "{replay}");
    }
}

#[test]
fn a_test_saved_from_a_recording_passes() {
    assert!(tickwood("test saved-test.tw", 0).contains("does as it was recorded"));
}

#[test]
fn the_saved_colony_runs_the_built_ins() {
    let save = fs::read(files().join("colony.save")).unwrap();
    let colony = Colony::load(&save, &Settings::default()).unwrap();
    assert_eq!(colony.ticks(), 330);
    let ants = colony.group(0).unwrap();
    let saved: Vec<_> = ants.program().document().files().flat_map(Document::trees).collect();
    let builtins: Document = BUILTINS.parse().unwrap();
    assert!(builtins.trees().all(|tree| saved.contains(&tree)));
}

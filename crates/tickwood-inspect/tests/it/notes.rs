//! The values that conditions note, on their way to "why", the log, files and JSON.

use std::time::Duration;

use tickwood::{Library, param};
use tickwood_inspect::record::{Entry, Recorder, Recording};
use tickwood_inspect::{replay, testing, why};

use crate::record::{bytes, golden};
use crate::run::{DT, document, log};

const KNIGHT: &str = "tree Main { machine {
  state Calm { to Alarm when Below(10); selector { Below(5); check(Below(6) || Below(7)); hold } }
  state Alarm { guard(Below(35)) { hold } }
} }";

/// One tick at each health. Every call of the condition seems slow, so it has a `Took` too.
fn record(text: &str, healths: &[f32]) -> Recording {
    fn clock() -> Duration {
        thread_local!(static NOW: std::cell::Cell<Duration> = Default::default());
        NOW.replace(NOW.get() + Duration::from_millis(1))
    }
    let mut library = Library::<f32>::new();
    library.condition_noting("Below", param::<f32>("limit"), |&health, limit, notes| {
        notes.note("health", health) < limit
    });
    let mut agent = library.compile(&document(text)).unwrap().spawn(0);
    let mut recorder = Recorder::ring(library.catalog(), 9).time_conditions(clock);
    for mut health in healths.iter().copied() {
        agent.tick_observed(&mut health, DT, &mut recorder);
    }
    recorder.finish().unwrap()
}

fn knight() -> Recording {
    record(KNIGHT, &[100.0, 50.0, 8.5, 40.0])
}

fn why(recording: &Recording, node: &str, tick: u64) -> String {
    let history = recording.history("0").unwrap();
    let node = why::find(history.at(tick).unwrap().program(), node)[0];
    why::explain(history, tick, node.id()).unwrap().to_string()
}

#[test]
fn why_gives_the_values_of_leaves_expressions_guards_and_transitions() {
    let recording = knight();
    for (node, tick, said) in [
        ("Below", 0, "`Below(5)` was false (health = 100)"),
        ("check", 0, "`Below(6)` was false (health = 100) and `Below(7)` was false (health = 100)"),
        ("Alarm", 1, "was not taken: `Below(10)` was false (health = 50)"),
        (
            "Alarm",
            3,
            "in tick 2, `to Alarm when Below(10)` was taken: `Below(10)` was true (health = 8.5)",
        ),
        ("guard", 3, "`Below(35)` was false (health = 40)"),
    ] {
        let why = why(&recording, node, tick);
        assert!(why.contains(said), "{why}");
    }
    let nested = record("var on: bool\ntree Main { check(Below(1) == on && Below(2)) }", &[3.0]);
    assert!(why(&nested, "check", 0).ends_with("`Below(2)` was false (health = 3)"));
}

#[test]
fn the_log_gives_them_with_each_change_that_they_decided() {
    let lines = log(knight().history("0").unwrap());
    let noted: Vec<_> = lines.iter().filter(|line| line.contains("health")).collect();
    let expected = [
        "0 Below(5): failure (health = 100)",
        "0 check(Below(6) || Below(7)): failure (health = 100)",
        "2 state Calm -> Alarm when Below(10) (health = 8.5)",
        "2 guard(Below(35)): running (health = 8.5)",
        "3 guard(Below(35)): failure (health = 40)",
    ];
    assert_eq!(noted, expected);
}

#[test]
fn the_golden_recording_of_version_2_keeps_them() {
    let file = golden("notes-2.twr", &knight());
    assert_eq!(file[6..8], [2, 0]);
    let read = Recording::read(&file[..]).unwrap();
    assert_eq!(bytes(&read), file);
    assert_eq!(log(read.history("0").unwrap()), log(knight().history("0").unwrap()));
}

#[test]
fn in_json_they_travel_beside_the_steps_that_a_released_client_knows() {
    let recording = knight();
    let mut without_notes = Recording::new();
    for entry in recording.entries() {
        let mut json = serde_json::to_value(&entry).unwrap();
        assert_eq!(serde_json::from_value::<Entry>(json.clone()).unwrap(), entry);
        if let Some(tick) = json.get_mut("tick") {
            assert!(!tick["steps"].to_string().contains("noted"));
            tick["notes"][0]["after"] = 999.into();
            assert!(serde_json::from_value::<Entry>(json.clone()).is_err());
            json["tick"].as_object_mut().unwrap().remove("notes");
        }
        without_notes.push(serde_json::from_value(json).unwrap()).unwrap();
    }
    assert!(why(&without_notes, "guard", 3).contains("`Below(35)` was false"));
    assert!(!why(&without_notes, "guard", 3).contains("health"));
    let last = serde_json::to_value(recording.entries().last().unwrap()).unwrap();
    let note = serde_json::json!({ "after": 0, "node": 7, "name": "health", "value": "40.0" });
    assert_eq!(last["tick"]["notes"], serde_json::json!([note]));
}

#[test]
fn replays_and_saved_tests_need_none_of_them() {
    let recording = knight();
    let history = recording.history("0").unwrap();
    assert_eq!(replay::run(history, &document(KNIGHT), &Library::new()).unwrap().ticks_alike(), 4);
    testing::from_recording(history, .., "saved", &Library::new()).unwrap();
}

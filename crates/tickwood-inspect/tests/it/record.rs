//! Recordings: their contents, their file, and the ring.

use std::io;
use std::path::Path;

use tickwood::{AgentId, Catalog, Library, Status, Value, Var};
use tickwood_inspect::record::{Entry, RecordError, Recorder, Recording};
use tickwood_inspect::{replay, script};

use crate::run::{DT, Run, document, log};

const MINER: &str = "var ore: int; event bell; action Dig
tree Miner { machine {
  state Work { to Rest on bell when ore > 0; repeat { sequence { Dig; set(ore = ore + 1) } } }
  state Rest { wait(1s) }
} }";

fn miner() -> Run {
    let mut run = Run::new(MINER);
    run.recorder.set_tick(1);
    run.tick(2)
        .answer("Dig", Status::Success)
        .tick(1)
        .answer("Dig", Status::Running)
        .set("ore", 5)
        .tick(1);
    run.agent.send("bell").unwrap();
    run.tick(2);
    run
}

pub fn bytes(recording: &Recording) -> Vec<u8> {
    let mut bytes = Vec::new();
    recording.write(&mut bytes).unwrap();
    bytes
}

/// Every later release must open it, so `TICKWOOD_BLESS=1` writes it only if it is missing.
pub fn golden(name: &str, recording: &Recording) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/files").join(name);
    if std::env::var_os("TICKWOOD_BLESS").is_some() && !path.exists() {
        std::fs::write(&path, bytes(recording)).unwrap();
    }
    std::fs::read(path).unwrap()
}

#[test]
fn the_golden_recording_opens_with_its_change_log() {
    let file = golden("miner-1.twr", miner().recorder.sink());
    let expected = "1 machine: running|1 state Work|1 repeat: running|1 sequence: running|1 Dig: running|\
        3 Dig: success|3 ore = 1 (was 0), by set(ore = ore + 1)|3 set(ore = ore + 1): success|3 sequence: success|\
        4 ore = 5 (was 1)|4 sequence: running|4 Dig: running|5 event bell|5 Dig: halted (state left)|\
        5 sequence: halted (state left)|5 repeat: halted (state left)|\
        5 state Work -> Rest on bell when ore > 0|5 wait(1s): running";
    assert_eq!(log(miner().history()).join("|"), expected);
    let golden = Recording::read(&file[..]).unwrap();
    assert_eq!(log(golden.history("0").unwrap()).join("|"), expected);
    // Version 2 only adds a kind of step, so all but the header is written as before.
    assert_eq!(bytes(&golden)[8..], file[8..]);
    let replay = replay::run(golden.history("0").unwrap(), &document(MINER), &Library::new());
    assert_eq!(replay.unwrap().ticks_alike(), 6);
}

/// The file holds the engine's enums by position, and its nodes and variables by number, so this
/// fails if the engine reorders any of them. The JSON was written out, not recorded.
#[test]
fn every_kind_of_step_and_value_keeps_its_stored_form() {
    let lines = || include_str!("files/every-step-1.jsonl").lines();
    let mut written = Recording::new();
    lines().for_each(|line| written.push(serde_json::from_str(line).unwrap()).unwrap());
    let read = Recording::read(&golden("every-step-1.twr", &written)[..]).unwrap();
    let json = Vec::from_iter(read.entries().map(|it| serde_json::to_string(&it).unwrap()));
    assert_eq!(json, Vec::from_iter(lines()));

    let last = read.history("bees/7v1").unwrap().last().unwrap();
    let nodes = Vec::from_iter(last.program().nodes().map(|it| it.name()));
    assert_eq!(
        nodes.join(" "),
        "machine Work Hum set sequence Visit retry set cooldown Visit retry set Rest guard wait"
    );
    let variables =
        last.variables().map(|(it, value)| format!("{} {}={value}", it.id().index(), it.name()));
    assert_eq!(Vec::from_iter(variables).join("|"), r#"0 awake=false|1 hives=-7|2 load=4.0|3 rest=1.5s|4 mood="é\n"|5 spot=vec2(1.0, float.inf)|"#.to_owned() + "6 sky=vec3(1.0, 2.0, 3.0)|7 queen=entity(9)|8 pollen=0|10 Visit.tries=0|11 Visit.tries=0");
}

#[test]
fn lone_agents_that_share_a_recorder_keep_their_own_histories() {
    let mut runs = [Run::new("tree Main { hold }"), Run::new("tree Main { fail }")];
    let mut recorder = Recorder::ring(&Catalog::new(), 9);
    for _ in 0..3 {
        for (id, Run { agent, script, .. }) in (4..).map(AgentId::from_bits).zip(&mut runs) {
            agent.tick_observed(script, DT, recorder.group("cats").lone(id));
        }
    }
    let recording = recorder.finish().unwrap();
    for (agent, status) in [("cats/4", Status::Running), ("cats/5", Status::Failure)] {
        let ticks =
            recording.history(agent).unwrap().moments().map(|it| (it.number(), it.status()));
        assert!(ticks.eq((0..3).map(|tick| (tick, status))), "{agent}");
    }
}

#[test]
fn a_recording_has_the_games_variables_or_is_refused() {
    const A: Var<i64> = Var::new("a");
    const B: Var<i64> = Var::new("b");
    let (mut library, mut other) = (Library::<()>::new(), Library::<()>::new());
    library.var(B, 2).var(A, 1);
    other.var(A, 1).var(Var::new("c"), 2_i64);
    let text = "var z: int = 3; var a: int = 1\ntree Main { hold }";
    let behavior = library.compile(&document(text)).unwrap();
    let record = |catalog| {
        let mut recorder = Recorder::ring(catalog, 9);
        behavior.spawn(0).tick_observed(&mut (), DT, &mut recorder);
        recorder.finish()
    };
    let recording = record(library.catalog()).unwrap();
    let variables = recording.history("0").unwrap().last().unwrap().variables();
    let mut variables =
        Vec::from_iter(variables.map(|(it, value)| format!("{}={value}", it.name())));
    variables.sort();
    assert_eq!(variables, ["a=1", "b=2", "z=3"]);
    let error = record(other.catalog()).unwrap_err().to_string();
    assert!(error.contains("its variables are not the game's"), "{error}");
}

#[test]
fn only_leaves_states_calls_labels_and_the_root_are_notable() {
    let mut run = Run::new(
        "tree Main { selector { invert { succeed }; sequence \"Nap\" { repeat { Doze } } } }\ntree Doze { hold }",
    );
    let tick = run.tick(1).history().last().unwrap();
    let dull = tick.changes().iter().filter(|it| !it.is_notable(tick.version()));
    let dull = Vec::from_iter(dull.map(|it| it.describe(tick.version())));
    assert_eq!(dull, ["invert: failure", "repeat: running"]);
}

#[test]
fn a_file_cut_anywhere_opens_up_to_its_last_whole_tick() {
    let (bytes, mut most) = (bytes(miner().recorder.sink()), 0);
    for end in 8..=bytes.len() {
        let ticks =
            Recording::read(&bytes[..end]).unwrap().history("0").map_or(0, |it| it.moments().len());
        assert!(ticks == most || ticks == most + 1);
        most = ticks;
    }
    assert_eq!(most, 6);
    assert!(Recording::read(&bytes[..bytes.len() - 1]).unwrap().is_cut_short());
    assert!(Recording::read(&[&bytes[..], &[0; 100]].concat()[..]).unwrap().is_cut_short());
    assert!(!Recording::read(&bytes[..]).unwrap().is_cut_short());
}

#[test]
fn any_changed_byte_is_an_error() {
    let good = bytes(miner().recorder.sink());
    for at in 0..good.len() {
        let mut bad = good.clone();
        bad[at] ^= 0x40;
        match (at, Recording::read(&bad[..]).unwrap_err()) {
            (0..6, RecordError::NotARecording)
            | (6..8, RecordError::Newer(_))
            | (8.., RecordError::Corrupt { .. }) => {}
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn entries_survive_json_and_misfits_are_refused() {
    let mut run = Run::new(
        "var x: float; var t: text; var v: vec2; var who: entity\ntree Main { check(x > 0.1) }",
    );
    run.set("t", "a\"\n")
        .set("v", [f64::INFINITY, -0.0])
        .tick(1)
        .set("x", f64::NAN)
        .tick(1)
        .set("x", 1e300)
        .tick(1);
    let lines: Vec<_> =
        run.recorder.sink().entries().map(|it| serde_json::to_string(&it).unwrap()).collect();
    let entry = |line: &str| serde_json::from_str::<Entry>(line).unwrap();
    let mut copy = Recording::new();
    assert!(matches!(copy.push(entry(&lines[1])), Err(RecordError::Gap)));
    copy.push(entry(&lines[0])).unwrap();
    assert!(matches!(
        copy.push(entry(&lines[1].replace("\"node\":0", "\"node\":9"))),
        Err(RecordError::Misfit)
    ));
    copy.push(entry(&lines[1])).unwrap();
    assert!(matches!(copy.push(entry(&lines[3])), Err(RecordError::Gap)));
    lines[2..].iter().for_each(|line| copy.push(entry(line)).unwrap());
    assert_eq!(bytes(&copy), bytes(run.recorder.sink()));
}

#[test]
fn a_ring_keeps_its_last_ticks_and_can_be_saved() {
    let mut run = Run::new("var n: int\ntree Main { repeat { set(n = n + 1) } }");
    run.recorder = Recorder::ring(&Catalog::new(), 5);
    let saved = Recording::read(&bytes(run.tick(40).recorder.sink())[..]).unwrap();
    let kept = saved
        .history("0")
        .unwrap()
        .moments()
        .map(|it| (it.number(), it.variables().next().unwrap().1.clone()));
    assert!(kept.eq((35..40).map(|tick| (tick, Value::Int(tick as i64 + 1)))));
}

#[test]
fn reloads_halts_skipped_ticks_and_rollbacks_are_followed() {
    let mut run = Run::new("action Dig\ntree Main { Dig }");
    run.tick(1);
    run.agent.halt(&mut run.script);
    run.tick(1).recorder.set_tick(10);
    let edited = document("action Dig\ntree Main { invert { Dig } }");
    let edited = script::compile(&edited, None, &Catalog::new(), &Library::new()).unwrap();
    run.agent.reload(&edited, &mut run.script);
    let log = log(run.tick(3).history()).join("|");
    assert_eq!(
        log,
        "0 Dig: running|1 Dig: halted (host)|1 Dig: running|10 the behavior was reloaded|10 invert: running|10 Dig: running"
    );
    assert!(run.history().at(5).is_none());
    assert_eq!(run.history().at_or_before(5).unwrap().program().root().name(), "Dig");
    run.recorder.set_tick(11);
    assert!(run.tick(1).history().moments().map(|it| it.number()).eq([0, 1, 10, 11]));
}

#[test]
fn a_reader_that_joins_late_catches_up_after_a_resync() {
    let Run { mut agent, mut script, .. } = miner();
    let (mut recorder, mut late) = (Recorder::new(&Catalog::new(), Vec::new()), Recording::new());
    agent.tick_observed(&mut script, DT, recorder.group("miners"));
    recorder.sink_mut().clear();
    recorder.resync();
    agent.tick_observed(&mut script, DT, &mut recorder);
    recorder.finish().unwrap().into_iter().for_each(|entry| late.push(entry).unwrap());
    assert_eq!(
        late.history("miners/0").unwrap().at(1).unwrap().states().next().unwrap().name(),
        "Rest"
    );
}

#[test]
fn a_tick_like_the_last_takes_few_bytes_however_large_the_tree() {
    let mut run =
        Run::new(&format!("condition No\ntree Main {{ selector {{ {} }} }}", "No;".repeat(200)));
    let first = bytes(run.tick(1).recorder.sink()).len();
    assert!(bytes(run.tick(100).recorder.sink()).len() - first < 100 * 32);
}

#[test]
fn a_full_disk_stops_the_recording_and_not_the_game() {
    let Run { mut agent, mut script, .. } = Run::new(MINER);
    let mut recorder = Recorder::to_file(&Catalog::new(), io::Cursor::new([0; 20]));
    assert_eq!(agent.tick_observed(&mut script, DT, &mut recorder), Status::Running);
    assert!(matches!(recorder.finish(), Err(RecordError::Io(_))));
}

#[cfg(feature = "tracing")]
#[test]
fn the_change_log_goes_to_tracing() {
    use std::sync::mpsc::{Sender, channel};
    use tracing::{Event, Id, Metadata, span};

    struct Lines(Sender<String>);

    impl tracing::Subscriber for Lines {
        fn event(&self, event: &Event) {
            event.record(&mut |field: &tracing::field::Field, value: &dyn std::fmt::Debug| {
                self.0.send(format!("{field}={value:?}")).unwrap();
            });
        }
        fn enabled(&self, _: &Metadata) -> bool {
            true
        }
        fn new_span(&self, _: &span::Attributes) -> Id {
            Id::from_u64(1)
        }
        fn record(&self, _: &Id, _: &span::Record) {}
        fn record_follows_from(&self, _: &Id, _: &Id) {}
        fn enter(&self, _: &Id) {}
        fn exit(&self, _: &Id) {}
    }

    let (Run { mut agent, mut script, .. }, (sender, lines)) =
        (Run::new("tree Main { hold }"), channel());
    let mut recorder = Recorder::to_tracing(&Catalog::new());
    tracing::subscriber::with_default(Lines(sender), || {
        (0..3).for_each(|_| _ = agent.tick_observed(&mut script, DT, &mut recorder));
    });
    assert_eq!(
        Vec::from_iter(lines.try_iter()),
        ["message=hold: running", "agent=\"0\"", "tick=0"]
    );
}

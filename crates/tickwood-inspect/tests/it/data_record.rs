//! Queries, lists, members and events with values in recordings, replays and saved tests.

use tickwood::document::{Expr, Item};
use tickwood::{Catalog, Document, Entity, Library, List, Member, Source, Value, param};
use tickwood_inspect::record::{Entry, Recorder, Recording};
use tickwood_inspect::replay::{self, StopKind};
use tickwood_inspect::testing;

use crate::record::{bytes, golden};
use crate::run::{DT, Run, document, log};

const SOLDIER: &str = "const courage: float = 30; const range: float = 20
var hp: float = 50; var cover: entity; var seen: [entity]; var worst: Mood; var job: Job; var awake: duration
tree Soldier { on_event(damaged) {
  set(hp = hp - damaged.amount, worst = damaged.mood)
  reactive_selector {
    guard(hp < courage) { sequence { pick_best(cover, Covers(range), score = Safety(cover)); RunTo(cover) } }
    check(seen[9] == none)
    job
  }
} }
tree Watch fills Job { sequence { set(seen = Covers(range), awake = awake + dt()); emit(damaged(1)); hold } }";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mood {
    #[default]
    Calm,
    Cross,
}

tickwood::map_enum!(Mood { Calm, Cross });
tickwood::slot!(Job);

/// The game, and not the file, declares the enum, the slot, the queries and the event.
fn soldier() -> Recording {
    let mut library = Library::<()>::new();
    library.event_with("damaged", (param::<f32>("amount"), param::<Mood>("mood")));
    library.slot::<Job>(());
    library
        .query("Covers", param::<f32>("range"), |(), _| (1..=8).map(Entity).collect::<List<_>>());
    library.query("Safety", param::<Entity>("spot"), |(), spot| (spot.0 % 3) as f64);
    library.action_with("RunTo", param::<Entity>("spot"), |(), _, _| tickwood::Status::Running);
    let mut agent = library.compile(&document(SOLDIER)).unwrap().spawn(0);
    agent.view_mut().set_value("job", Member::new("Job", "Watch").into()).unwrap();
    let mut recorder = Recorder::ring(library.catalog(), 9);
    for hits in [0, 0, 2, 0] {
        (0..hits).for_each(|_| agent.send_with("damaged", (10.0, Mood::Cross)).unwrap());
        agent.tick_observed(&mut (), DT, &mut recorder);
    }
    recorder.finish().unwrap()
}

#[test]
fn the_golden_recording_with_data_opens_with_its_log() {
    let file = golden("data-2.twr", &soldier());
    let read = Recording::read(&file[..]).unwrap();
    assert_eq!(bytes(&read), file);
    let lines = log(read.history("0").unwrap());
    assert_eq!(lines, log(soldier().history("0").unwrap()));
    let covers = "[entity(1), entity(2), entity(3), entity(4), entity(5), … 3 more]";
    for expected in [
        "0 check(seen[9] == none): fault: an index is out of range".into(),
        format!("0 seen = {covers} (was []), by set(seen = Covers(range), awake = awake + dt())"),
        "1 event damaged(amount = 1, mood = Mood.Calm)".into(),
        "2 event damaged(amount = 10, mood = Mood.Cross)".into(),
        format!(
            "2 pick_best(cover, Covers(range), score = Safety(cover)): success \
             (Covers(range) = {covers}, best score = 2)"
        ),
    ] {
        assert!(lines.contains(&expected), "{expected}\n{lines:#?}");
    }
}

#[test]
fn the_golden_entries_with_data_keep_their_json() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/files/data-2.jsonl");
    let line = |entry: Entry| serde_json::to_string(&entry).unwrap() + "\n";
    if std::env::var_os("TICKWOOD_BLESS").is_some() && !std::fs::exists(path).unwrap() {
        std::fs::write(path, String::from_iter(soldier().entries().map(line))).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap();
    let mut read = Recording::new();
    stored.lines().for_each(|it| read.push(serde_json::from_str(it).unwrap()).unwrap());
    assert_eq!(String::from_iter(read.entries().map(line)), stored);
    assert_eq!(log(read.history("0").unwrap()), log(soldier().history("0").unwrap()));
}

#[test]
fn a_replay_has_the_answers_and_takes_an_edited_constant() {
    let recording = soldier();
    let replay = |from: &str, to: &str| {
        let edited = document(&SOLDIER.replace(from, to));
        replay::run(recording.history("0").unwrap(), &edited, &Library::new()).unwrap()
    };
    assert_eq!(replay("= 30", "= 31").to_string(), "No difference in 4 ticks.");
    for (from, to, tick, kind, said) in [
        ("= 30", "= 20", 2, StopKind::Differs, "(hp = 29, courage = 20)"),
        ("= 20", "= 25", 0, StopKind::Unanswered, "the edit asks `Covers(25)`"),
        ("= Safety", "= -Safety", 2, StopKind::Differs, "the edit starts `RunTo(entity(3))`"),
        ("+ dt()", "", 0, StopKind::Differs, "leaves `awake` at 100ms, and the edit at 0s"),
    ] {
        let replay = replay(from, to);
        assert_eq!(replay.stop().map(|it| (it.tick(), it.kind())), Some((tick, kind)), "{replay}");
        assert!(replay.to_string().contains(said), "{replay}");
    }
}

#[test]
fn a_replay_tells_long_lists_apart() {
    let text = "action Follow(route: [int]); tree Main { Follow([1, 2, 3, 4, 5, 6, 7, 8]) }";
    let mut run = Run::new(text);
    let edited = document(&text.replace('8', "9"));
    let replay = replay::run(run.tick(1).history(), &edited, &Library::new()).unwrap().to_string();
    assert!(replay.contains("with [7 alike …, 9] in place of [7 alike …, 8]"), "{replay}");
}

#[test]
fn a_saved_test_has_the_answers_and_the_values() {
    let recording = soldier();
    let history = recording.history("0").unwrap();
    let test = Item::Test(testing::from_recording(history, .., "saved", &Library::new()).unwrap());
    let text = test.to_string();
    for step in [
        "set(job = Job.Watch)",
        "damaged(amount = 10.0, mood = Mood.Cross)",
        "answer(Safety, 1.0, 2.0, 0.0",
    ] {
        assert!(text.contains(step), "{text}");
    }
    let catalog = history.last().unwrap().version().catalog();
    testing::assert_passes(&document(&format!("{SOLDIER}\n{text}")), catalog);
}

#[test]
fn a_list_that_does_not_change_is_stored_once() {
    let mut run = Run::new(
        "query Route: [int]; var route: [int]; var odd: bool; var it: int; var sum: int
        tree Main { sequence {
          set(odd = !odd); check(odd); set(route = Route); for_each(it, [0, 1, 2, 3]) { set(sum = route[it]) }
        } }",
    );
    let one_list = 4000 * 5;
    for _ in 0..100 {
        run.answer("Route", Value::from(Vec::from_iter(10_000_000..10_004_000))).tick(1);
    }
    let file = bytes(run.recorder.sink());
    assert!((one_list..2 * one_list + 5000).contains(&file.len()), "{}", file.len());
    assert!(Recording::read(&file[..]).unwrap().entries().eq(run.recorder.sink().entries()));

    let part = Recording::read_resumable(&file[..], |_| true, 90..).unwrap();
    testing::from_recording(part.history("0").unwrap(), .., "saved", &Library::new()).unwrap();

    let entry = run.recorder.sink().entries().find(|it| it.tick() == Some(98)).unwrap();
    let json = serde_json::to_string(&entry).unwrap();
    assert_eq!(json.matches("10003999").count(), 1);
    assert!(serde_json::from_str::<Entry>(&json).unwrap() == entry);
}

#[test]
fn a_file_may_have_more_lists_than_are_remembered() {
    let mut run = Run::new("query Route: [bool]; tree Main { check(len(Route) > 0) }");
    for length in (4026..=4096).chain([4026, 4096]) {
        run.answer("Route", Value::from(vec![true; length])).tick(1);
    }
    let read = Recording::read(&bytes(run.recorder.sink())[..]).unwrap();
    assert!(read.entries().eq(run.recorder.sink().entries()));
}

#[test]
fn overrides_are_recorded_even_if_the_game_has_changed_the_document() {
    let base =
        |_: &str| Ok::<_, &str>("const most: int = 1; var n: int; tree Main { set(n = most) }");
    let source = Source::new("ai/variant.tw", "use \"base.tw\"; override const most: int = 2");
    let mut document = Document::load_with(&source, base).unwrap();
    for tuned in [false, true] {
        if let (true, Item::Const(constant)) = (tuned, &mut document.used[0].items[0]) {
            constant.value = Expr::literal(7);
        }
        let mut recorder = Recorder::ring(&Catalog::new(), 9);
        let behavior = Library::<()>::new().compile(&document).unwrap();
        behavior.spawn(0).tick_observed(&mut (), DT, &mut recorder);
        let recording = recorder.finish().unwrap();
        let replay = replay::run(recording.history("0").unwrap(), &document, &Library::new());
        assert_eq!(replay.unwrap().ticks_alike(), 1);
    }
}

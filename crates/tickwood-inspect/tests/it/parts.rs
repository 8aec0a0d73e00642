//! Opening a part of a recording gives the answers that the whole of it gives.

use proptest::prelude::*;
use tickwood::Library;
use tickwood_inspect::record::{History, Recording, Sink, Writer};
use tickwood_inspect::{testing, why};

use crate::author::{Author, authors};
use crate::claims::whimsical;
use crate::record::bytes;
use crate::run::{DT, Run};

/// Asks about every node in this tick.
#[track_caller]
fn assert_answers_alike(file: &[u8], whole: &History, tick: u64) {
    let part = Recording::read_last(file, |_| true, tick).unwrap();
    let part = part.history("0").unwrap();
    assert_eq!(part.moments().len(), 1);
    for node in whole.at(tick).unwrap().program().nodes() {
        let expected = why::explain(whole, tick, node.id()).unwrap();
        assert_eq!(why::explain(part, tick, node.id()).unwrap(), expected);
    }
}

proptest! {
    #![proptest_config(crate::seeded(std::env::var("TICKWOOD_CASES").map_or(60, |it| it.parse().unwrap())))]

    #[test]
    fn why_needs_only_the_last_tick_and_what_it_looks_back_to(rng in authors(), controls: bool) {
        let author = if controls { Author::with_controls(rng) } else { Author::new(rng) };
        let mut author = author.sometimes_with_data();
        let mut run = whimsical(&author.file());
        for _ in 0..16 {
            author.stir(&mut run);
            // Some ticks go unwatched, so that nodes start and end unseen.
            if author.below(12) == 0 {
                run.agent.tick(&mut run.script, DT);
            }
            run.tick(1);
        }
        let file = bytes(run.recorder.sink());
        for tick in [5, 10, 15] {
            assert_answers_alike(&file, run.history(), tick);
        }
    }
}

#[test]
fn why_looks_back_over_many_megabytes_and_after_a_rollback() {
    let busy = "set(n = n + 1);".repeat(100);
    let mut run = Run::new(&format!(
        "var n: int; condition Seen
        tree Main {{ parallel {{
          selector {{ guard(Seen) {{ hold }}; sequence {{ wait(15s); check(n > 0); hold }} }}
          machine {{ state A {{ to B when n > 300 }}; state B {{ hold }} }}
          repeat {{ sequence {{ {busy} }} }}
        }} }}"
    ));
    let file = bytes(run.tick(400).recorder.sink());
    assert_answers_alike(&file, run.history(), 399);
    assert!(run.why("guard").contains("in tick 0, `Seen` was false"));

    let mut writer = Writer::new(Vec::new());
    let before: Vec<_> = run.recorder.sink().entries().collect();
    run.recorder.set_tick(390);
    let again = run.tick(3).recorder.sink().entries().filter(|it| it.tick() >= Some(390));
    for entry in before.into_iter().chain(again) {
        writer.put(entry).unwrap();
    }
    assert_answers_alike(&writer.into_inner(), run.history(), 392);
}

#[test]
fn a_test_is_saved_alike_from_any_stretch() {
    let mut run = Run::new("var n: int\ntree Main { sequence { wait(0s, 1s); set(n = n + 1) } }");
    let file = bytes(run.tick(300).recorder.sink());
    for ticks in [0..=9, 1..=1, 255..=257, 256..=260, 290..=299] {
        let part = Recording::read_resumable(&file[..], |_| true, ticks.clone()).unwrap();
        let save = |history| testing::from_recording(history, ticks.clone(), "", &Library::new());
        let part = part.history("0").unwrap();
        assert_eq!(part.moments().len(), ticks.clone().count());
        assert_eq!(save(part).unwrap(), save(run.history()).unwrap());
    }
}

//! Looking through a recording.

use std::time::Duration;

use tickwood::Status::Running;
use tickwood::{Catalog, Library};
use tickwood_inspect::record::Recorder;
use tickwood_inspect::script::{self, Script};

use crate::user::{SENTRY, User};

/// Sixty ticks of two sentries. The first is hurt from tick 41 on.
fn recorded() -> Vec<u8> {
    let catalog = Catalog::new();
    let behavior = script::compile(&SENTRY.parse().unwrap(), None, &catalog, &Library::new());
    let mut agents = ["east", "west"].map(|name| (name, behavior.as_ref().unwrap().spawn(0)));
    let mut recorder = Recorder::to_file(&catalog, Vec::new());
    for tick in 1..=60 {
        for (name, agent) in &mut agents {
            let mut script = Script::new();
            script.answer("Hurt", *name == "east" && tick > 40);
            agent.tick_observed(
                &mut script,
                Duration::from_millis(50),
                recorder.group(name).set_tick(tick),
            );
        }
    }
    recorder.finish().unwrap().into_inner()
}

fn opened(bytes: &[u8]) -> User {
    let mut user = User::new();
    std::fs::write(user.path("night"), bytes).unwrap();
    user.chooses("Run…", "A recording…");
    user.picks("night");
    user
}

#[test]
fn it_plays_to_a_breakpoint_is_scrubbed_and_answers_why() {
    let mut user = opened(&recorded());
    assert_eq!((user.text(), user.tick(), user.status("Patrol")), (SENTRY, 1, Some(Running)));
    user.sets_breakpoint("Flee");
    user.clicks("Play");
    user.waits_to_read("Tick 41: Flee started");
    assert_eq!((user.status("Flee"), user.status("Patrol")), (Some(Running), None));

    user.scrubs(0.49);
    assert_eq!((user.tick(), user.status("Patrol")), (30, Some(Running)));
    let why = user.asks_why("Flee");
    assert!(why.contains("`Hurt` was false"), "{why}");
    user.clicks("Next change");
    assert_eq!(user.tick(), 41);

    user.clicks("Agents");
    user.clicks("Watch west/0");
    assert_eq!((user.tick(), user.status("Patrol")), (41, Some(Running)));
    user.clicks("Play");
    user.waits(20);
    user.must_read("Tick 60: 3.0 s in");
    user.must_read("Play");
}

#[test]
fn one_that_is_cut_short_opens_and_a_damaged_one_says_so() {
    let mut bytes = recorded();
    opened(&bytes[..bytes.len() - 3]).must_read("cut short");
    let middle = bytes.len() / 2;
    bytes[middle] ^= 0x55;
    opened(&bytes).must_read("the recording is corrupt");
}

#[test]
fn a_run_is_exported_and_opens_again() {
    let mut user = User::with_file("sentry.tw", SENTRY);
    user.chooses("Run…", "Dry run of this file");
    user.clicks("Hurt");
    user.clicks("Pause");
    let last = user.tick();
    user.chooses("File", "Export the recorded ticks…");
    user.picks("run.bin");
    user.opens("run.bin");
    assert_eq!((user.tick(), user.status("Patrol")), (0, Some(Running)));
    user.clicks("Newest tick");
    assert_eq!((user.tick(), user.status("Flee")), (last, Some(Running)));
}

#[test]
fn a_breakpoint_trips_on_the_first_tick_and_for_any_agent() {
    let mut user = opened(&recorded());
    user.must_read("Same as the recording");
    user.clicks("Agents");
    user.clicks("Watch west/0");
    user.sets_breakpoint("Flee");
    user.clicks("Breakpoints");
    user.clicks("any agent");
    user.sets_breakpoint("Patrol");
    user.clicks("Play");
    user.must_read("Tick 1: Patrol started");
    user.clicks("Play");
    user.waits_to_read("Tick 41: Flee started");
    user.must_read("Watching east/0");
}

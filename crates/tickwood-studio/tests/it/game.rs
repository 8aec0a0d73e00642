//! Debugging a running game over a loopback socket.

use std::sync::atomic::Ordering::SeqCst;

use egui::Key;
use tickwood::{Document, Library, Source, Status};
use tickwood_link::{Group, Link, Options, PopulationGroup};

use crate::running_game::{Game, connected, connecting, waits_for_ticks};
use crate::user::{SENTRY, User};

#[test]
fn a_game_is_watched_stopped_scrubbed_and_asked_why() {
    let game = Game::start();
    let mut user = connected(User::new(), &game);
    assert_eq!((user.text(), user.status("Patrol")), (SENTRY, Some(Status::Running)));
    user.sets_breakpoint("survive");
    game.hurt.store(true, SeqCst);
    user.waits_to_read("survive started");
    let stopped = user.tick();
    assert_eq!(user.status("Flee"), Some(Status::Running));
    user.clicks("Step back");
    assert_eq!((user.tick(), user.status("Flee")), (stopped - 1, None));

    user.scrubs(0.0);
    assert!(user.tick() < stopped - 10);
    let why = user.asks_why("Flee");
    assert!(why.contains("`Hurt` was false"), "{why}");

    user.clicks("Newest tick");
    let held = user.tick();
    user.clicks("Step");
    user.waits_until("the step", |user| user.tick() == held + 1);
    user.clicks("Play");
    user.waits_until("the game to go on", |user| user.tick() > held + 5);
}

#[test]
fn another_agent_is_watched_changed_and_forced() {
    let game = Game::start();
    let mut user = connected(User::new(), &game);
    user.clicks("Agents");
    user.waits_to_read("Watch sentries/1");
    let (tab, stalled_game) = (user.finds("Values"), game.sentries.lock().unwrap());
    user.clicks("Watch sentries/1");
    let tab_while_waiting = user.finds("Values");
    drop(stalled_game);
    assert_eq!(tab_while_waiting, tab);
    user.clicks("Values");
    user.waits_to_read("Value of alarms");
    user.fills("Value of alarms", "7");
    user.waits_until("the change", |user| user.status("hide") == Some(Status::Running));
    user.chooses("Force an answer", "Succeed Hurt");
    user.waits_until("the forced answer", |user| user.status("Flee") == Some(Status::Running));

    let sentries = game.sentries.lock().unwrap();
    let alarms = sentries.ids().map(|id| sentries.agent(id).unwrap().value("alarms").unwrap());
    assert_eq!(alarms.collect::<Vec<_>>(), [0.into(), 7.into()]);
}

#[test]
fn an_edit_of_the_users_own_file_is_sent_on_request() {
    let game = Game::start();
    let mut user = connected(User::with_file("sentry.tw", SENTRY), &game);
    user.moves("hide", "survive");
    assert_eq!(game.first_branch(), "survive");
    user.clicks("Send to game");
    user.waits_to_read("Edit applied");
    assert_eq!(game.first_branch(), "hide");
    user.commands(Key::S);
    assert_eq!(user.file("sentry.tw"), user.text());

    user.selects("Flee");
    user.presses(Key::Delete);
    user.clicks("Send to game");
    user.waits_to_read("The old behavior runs on");
}

#[test]
fn the_history_outlasts_the_game() {
    let game = Game::start();
    let mut user = connected(User::new(), &game);
    drop(game);
    user.waits_to_read("Not connected");
    user.waits(1);
    assert!(!user.reads("Send to game") && !user.reads("Value of alarms"));
    user.scrubs(0.05);
    assert!(user.asks_why("Flee").contains("`Hurt` was false"));
}

#[test]
fn send_to_game_sends_the_copy_that_is_in_view() {
    let game = Game::start();
    let mut user = connected(User::new(), &game);
    user.moves("hide", "survive");
    user.must_read("Differs from the game");

    let mut user = connected(user.after_a_crash(), &game);
    user.must_read("Same as the game");
    user.clicks("Recover");
    assert!(user.text().find("hide") < user.text().find("survive"));
    user.must_read("Differs from the game");
    assert_eq!(user.status("Patrol"), Some(Status::Running));
    user.clicks("Send to game");
    user.waits_to_read("Edit applied");
    assert_eq!(game.first_branch(), "hide");
}

#[test]
fn it_always_says_how_the_tab_stands_to_the_game() {
    let game = Game::start();
    let mut user = connected(User::with_file("sentry.tw", &SENTRY.replace("  ", "\t")), &game);
    user.must_read("Same as the game");
    user.clicks("Send to game");
    user.waits_to_read("Same as the game");

    user.moves("hide", "survive");
    user.must_read("Differs from the game");
    user.clicks("Send to game");
    user.waits_to_read("Edit applied");
    user.commands(Key::Z);
    user.must_read("Differs from the game");
    user.commands(Key::Y);

    let _game = Game::start_at(&game.quit(), Options::new());
    user.waits_to_read("Differs from the game");
    user.writes("other.tw", "tree Other { hold }");
    user.opens("other.tw");
    user.must_read("This file is no part of the game");
}

#[test]
fn a_used_file_is_compared_sent_and_stopped_in_from_its_own_tab() {
    let main = "use \"duty.tw\"\ntree Main { Sentry }\n";
    let game = Game::with_files("127.0.0.1:0", Options::new(), main, SENTRY);
    let user = User::with_project(&[("sentry.tw", main), ("duty.tw", SENTRY)]);
    let mut user = connected(user, &game);
    assert_eq!(user.tabs().iter().filter(|it| it.ends_with("sentry.tw")).count(), 1);
    user.opens("enemy/duty.tw");
    assert_eq!(user.status("Patrol"), Some(Status::Running));
    user.sets_breakpoint("Flee");
    user.moves("hide", "survive");
    user.clicks("Tab sentry.tw");
    user.clicks("Breakpoints");
    user.clicks("1 breakpoint in duty.tw");
    user.must_read("Breakpoint at Flee");
    user.clicks("Tab sentry.tw");
    user.must_read("duty.tw differs from the game");
    user.clicks("Send to game");
    user.waits_to_read("Edit applied");
    assert_eq!(game.first_branch(), "hide");

    game.hurt.store(true, SeqCst);
    user.waits_to_read("Flee started");
    assert!(user.text().contains("tree Sentry"));
}

#[test]
fn a_next_game_without_the_sent_files_leaves_them_in_view_to_be_sent_again() {
    let game = Game::start();
    let main = "use \"duty.tw\"\ntree Mine { sequence \"mine\" { Sentry } }\n";
    let user = User::with_project(&[("mine.tw", main), ("duty.tw", SENTRY)]);
    let mut user = connected(user, &game);
    user.clicks("Tab mine.tw");
    user.clicks("Send to game");
    user.waits_to_read("Edit applied");
    user.opens("enemy/duty.tw");
    user.sets_breakpoint("Flee");

    let game = Game::start_at(&game.quit(), Options::new());
    user.waits_to_read("The game now runs sentry.tw");
    assert!(user.studio().editor().name().ends_with("duty.tw"));
    user.waits_to_read("This file is no part of the game");
    user.clicks("Send to game");
    user.waits_to_read("Edit applied");
    assert_eq!(game.first_branch(), "mine");
    game.hurt.store(true, SeqCst);
    user.waits_to_read("Flee started");
}

#[test]
fn a_next_game_that_starts_with_the_edit_is_the_same_and_no_more() {
    let game = Game::start();
    let mut user = connected(User::with_file("sentry.tw", SENTRY), &game);
    user.moves("hide", "survive");
    user.clicks("Send to game");
    user.waits_to_read("Edit applied");
    let address = game.quit();
    user.waits_to_read("Waiting for a game");
    user.waits(10);
    assert!(!user.reads("os error"));
    let _game = Game::with_files(&address, Options::new(), user.text(), "");
    user.waits_to_read("Same as the game");
}

#[test]
fn a_refusal_goes_when_its_edit_is_undone() {
    let game = Game::start();
    let mut user = connected(User::new(), &game);
    user.selects("Flee");
    user.presses(Key::Delete);
    user.clicks("Send to game");
    user.waits_to_read("The old behavior runs on");
    user.commands(Key::Z);
    user.must_read("Same as the game");
    assert!(!user.reads("The old behavior runs on"));
}

#[test]
fn a_restarted_game_has_the_breakpoints_and_the_agent_and_the_old_timeline_stays() {
    let game = Game::start();
    let mut user = connected(User::new(), &game);
    user.clicks("Agents");
    user.waits_to_read("Watch sentries/1");
    user.clicks("Watch sentries/1");
    waits_for_ticks(&mut user);
    user.sets_breakpoint("survive");
    let address = game.quit();
    user.waits_to_read("Not connected");
    let last = user.tick();

    user.presses(Key::F5);
    user.waits_to_read("Waiting for a game");
    user.waits(20);
    assert_eq!((user.tick(), user.status("Patrol")), (last, Some(Status::Running)));

    let game = Game::start_at(&address, Options::new());
    waits_for_ticks(&mut user);
    user.must_read("Watching sentries/1");
    game.hurt.store(true, SeqCst);
    user.waits_to_read("survive started");

    user.clicks("Run 1");
    assert_eq!((user.tick(), user.status("Flee")), (last, None));
    user.scrubs(0.05);
    assert!(user.tick() < last);
    assert!(user.asks_why("Flee").contains("`Hurt` was false"));
    user.clicks("This run");
    assert_eq!(user.status("Flee"), Some(Status::Running));
}

#[test]
fn a_new_game_does_not_tear_the_user_from_the_old_ones_past() {
    let game = Game::start();
    let mut user = connected(User::new(), &game);
    let address = game.quit();
    user.waits_to_read("Not connected");
    user.scrubs(0.3);
    let shown = user.tick();
    let _game = Game::start_at(&address, Options::new());
    user.waits_to_read("This run");
    assert_eq!(user.tick(), shown);
    user.clicks("This run");
    waits_for_ticks(&mut user);
}

#[test]
fn breakpoints_outlast_a_stop_and_a_restart() {
    let game = Game::start();
    let mut user = connected(User::new(), &game);
    user.sets_breakpoint("survive");
    user.clicks("Stop");
    let mut user = connected(user, &game);
    user.presses(Key::F5);
    waits_for_ticks(&mut user);
    game.hurt.store(true, SeqCst);
    user.waits_to_read("survive started");
}

#[test]
fn a_wrong_token_is_not_tried_again() {
    let game = Game::start_at("127.0.0.1:0", Options::new().with_token("acorn"));
    let mut user = connecting(User::new(), &format!("{}?token=beech", game.address));
    user.waits_to_read("The game refused the link");
    user.must_read("Restart tries again.");
}

#[test]
fn a_breakpoint_trips_in_a_games_first_tick() {
    let game = Game::start_at("127.0.0.1:0", Options::new().start_paused());
    let mut user = connecting(User::new(), &game.address);
    user.waits_to_read("Value of alarms");
    user.must_read("No tick yet: Paused");
    user.sets_breakpoint("Patrol");
    user.clicks("Play");
    user.waits_to_read("Tick 0: Patrol started");
}

#[test]
fn any_agent_of_a_game_trips_a_breakpoint_when_its_condition_holds() {
    let game = Game::start();
    let mut user = connected(User::new(), &game);
    user.sets_breakpoint("hide");
    user.clicks("Breakpoints");
    user.clicks("any agent");
    user.fills("Condition of the breakpoint at hide", "alarms == 9");
    waits_for_ticks(&mut user);
    game.sets_alarms(0, 5);
    user.waits_until("the first sentry to hide", |user| {
        user.status("hide") == Some(Status::Running)
    });
    waits_for_ticks(&mut user);

    game.sets_alarms(1, 9);
    user.waits_to_read("hide started");
    user.must_read("Watching sentries/1");
    let why = user.asks_why("wait_for");
    assert!(why.contains("alarms = 9"), "{why}");
    let stopped = user.tick();
    user.clicks("Step");
    user.waits_until("the step", |user| user.tick() > stopped);
    assert_eq!(user.tick(), stopped + 1);
}

#[test]
fn an_agent_picked_in_a_paused_game_is_shown_at_once() {
    let game = Game::start();
    game.sets_alarms(1, 7);
    let mut user = connected(User::new(), &game);
    user.clicks("Pause");
    user.clicks("Agents");
    user.waits_to_read("Watch sentries/1");
    user.clicks("Watch sentries/1");
    user.waits_until("the agent", |user| user.status("hide") == Some(Status::Running));
    assert!(user.asks_why("Patrol").contains("Step once"));
    user.clicks("Step");
    user.waits_to_read("`Patrol` did not run");
}

#[test]
fn a_game_of_several_groups_opens_at_its_first() {
    let library = Library::<()>::new();
    let mut herds = ["cows", "goats"].map(|name| {
        let source = Source::new(&format!("{name}.tw"), "tree Main { hold }");
        library.compile(&Document::parse(&source).unwrap()).unwrap().population()
    });
    let mut link = Link::listen("127.0.0.1:0").unwrap();
    let mut user = connecting(User::new(), &link.address().to_string());
    for _ in 0..10_000 {
        let [cows, goats] = &mut herds;
        let cows = &mut PopulationGroup::new("cows", &library, cows, |it| it.run(&mut ()));
        let goats = &mut PopulationGroup::new("goats", &library, goats, |it| it.run(&mut ()));
        _ = link.serve(&mut [cows as &mut dyn Group, goats]);
        user.waits(1);
        if user.tabs().len() == 2 {
            break;
        }
    }
    user.waits(2);
    assert_eq!((user.tabs().len(), user.studio().editor().name()), (2, "cows.tw"));
}

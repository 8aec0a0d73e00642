//! Closing the window, and what goes on while it is minimized.

use egui::{Key, RawInput, ViewportCommand, ViewportEvent, ViewportId};

use crate::files::edited;
use crate::user::{ENEMY, SENTRY, User};

/// Clicks the window's cross, and says whether the window goes.
fn closes_window(user: &mut User) -> bool {
    let viewport = user.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    user.harness.step();
    let stays = has_sent(user, &ViewportCommand::CancelClose);
    user.waits(3);
    !stays
}

fn has_sent(user: &User, command: &ViewportCommand) -> bool {
    user.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(command)
}

/// Lets a tenth of a second pass as eframe does in a minimized window. Gives what the studio asks
/// of the window.
fn stays_minimized(user: &mut User, events: Vec<ViewportEvent>) -> Vec<ViewportCommand> {
    let context = user.harness.ctx.clone();
    let mut input = RawInput { time: Some(context.time() + 0.1), ..Default::default() };
    let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
    viewport.minimized = Some(true);
    viewport.events = events;
    let studio = user.harness.state_mut();
    studio.note_input(&input);
    let mut output = context.run_logic(&input, |context| studio.work_while_hidden(context));
    output.viewport_commands.remove(&ViewportId::ROOT).unwrap_or_default()
}

#[test]
fn closing_asks_first() {
    assert!(closes_window(&mut User::with_file("sentry.tw", SENTRY)));
    let mut user = edited();
    user.clicks("Close sentry.tw");
    user.clicks("Cancel");
    assert!(!closes_window(&mut user));
    user.clicks("Cancel");
    assert!(!user.reads("Save sentry.tw?"));

    assert!(!closes_window(&mut user));
    user.clicks("Save it");
    assert_ne!(user.file("sentry.tw"), SENTRY);
    assert!(has_sent(&user, &ViewportCommand::Close));

    let mut user = edited();
    assert!(!closes_window(&mut user));
    user.clicks("Don't save");
    assert!(has_sent(&user, &ViewportCommand::Close));
    assert_eq!(user.file("sentry.tw"), SENTRY);
    assert!(!user.after_a_crash().reads("unsaved changes"));
}

#[test]
fn closing_asks_once_for_several_files_and_keeps_them_open() {
    let mut user = User::with_project(&ENEMY);
    user.adds("wait(5s)", "plan");
    user.clicks("File shared.tw");
    user.adds("wait(7s)", "nap");
    assert!(!closes_window(&mut user));
    user.must_read("main.tw and shared.tw are lost");
    user.clicks("Save all");
    assert!(has_sent(&user, &ViewportCommand::Close));
    assert!(
        user.file("enemy/main.tw").contains("5s") && user.file("enemy/shared.tw").contains("7s")
    );
    assert_eq!(user.after_a_crash().tabs(), ["main.tw", "shared.tw"]);
}

#[test]
fn closing_asks_about_text_in_a_field() {
    let mut user = User::with_file("sentry.tw", SENTRY);
    user.selects("hide");
    user.presses(Key::F2);
    user.types("duck");
    assert!(!closes_window(&mut user));
    user.clicks("Save it");
    assert_eq!(user.file("sentry.tw"), SENTRY.replace("hide", "duck"));
}

#[test]
fn a_minimized_window_comes_up_and_asks_before_it_closes() {
    let mut user = edited();
    let commands = stays_minimized(&mut user, vec![ViewportEvent::Close]);
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    user.waits(3);
    user.must_read("Save sentry.tw?");
}

#[test]
fn what_runs_goes_on_in_a_minimized_window() {
    let mut user = User::new();
    user.chooses("Run…", "Colony");
    let ticks = |user: &User| user.studio().world().unwrap().ticks();
    let before = ticks(&user);
    (0..10).for_each(|_| _ = stays_minimized(&mut user, Vec::new()));
    assert!(ticks(&user) >= before + 9, "{before} to {}", ticks(&user));
}

#[test]
fn a_quit_that_cannot_be_refused_keeps_the_last_key() {
    let mut user = User::with_file("sentry.tw", SENTRY);
    user.selects("Patrol");
    user.harness.key_press(Key::Delete);
    user.harness.step();
    user.harness.state_mut().store_work();
    let home = user.home.clone();
    drop(user);
    let mut user = User::at_home(home);
    user.clicks("Recover");
    assert_eq!(user.text(), SENTRY.replace("    Patrol\n", ""));
}

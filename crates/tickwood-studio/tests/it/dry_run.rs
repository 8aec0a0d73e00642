//! Running a file with no game.

use egui::Key;
use tickwood::Halt;
use tickwood::Status::{Failure, Running, Success};

use crate::painted::painted_texts;
use crate::user::{SENTRY, User};

fn running(text: &str) -> User {
    let mut user = User::with_file("sentry.tw", text);
    user.chooses("Run…", "Dry run of this file");
    user
}

#[test]
fn conditions_are_toggled_and_actions_finished_by_hand() {
    let mut user = running(SENTRY);
    assert_eq!((user.status("survive"), user.status("Patrol")), (Some(Failure), Some(Running)));
    user.clicks("Hurt");
    assert_eq!((user.status("Flee"), user.status("Patrol")), (Some(Running), None));

    user.clicks("Pause");
    user.clicks("Succeed Flee");
    let tick = user.tick();
    user.clicks("Step");
    assert_eq!((user.tick(), user.status("Flee")), (tick + 1, Some(Success)));
    user.presses(Key::F10);
    assert_eq!((user.tick(), user.status("Flee")), (tick + 2, Some(Running)));
}

#[test]
fn a_breakpoint_stops_and_the_past_can_be_asked_why() {
    let mut user = running(SENTRY);
    user.sets_breakpoint("survive");
    user.must_read(": Live");
    user.clicks("Hurt");
    user.must_read("survive started");
    let stopped = user.tick();
    user.waits(5);
    assert_eq!(user.tick(), stopped);
    let why = user.asks_why("Patrol");
    assert!(why.contains("halted") && why.contains("Hurt"), "{why}");

    user.scrubs(0.03);
    assert!(user.tick() < stopped);
    assert_eq!(user.status("Patrol"), Some(Running));
    let why = user.asks_why("Flee");
    assert!(why.contains("`Hurt` was false"), "{why}");

    user.clicks("Play");
    user.waits_to_read("survive started");
    assert_eq!(user.tick(), stopped);
}

#[test]
fn a_breakpoint_follows_its_node_and_can_wait_for_a_halt() {
    let mut user = running(SENTRY);
    user.sets_breakpoint("Patrol");
    user.moves("hide", "survive");
    user.clicks("Breakpoints");
    user.clicks("is halted");
    user.clicks("Hurt");
    user.must_read("Patrol was halted");
    user.clicks("Remove the breakpoint at Patrol");
    assert!(!user.reads("Breakpoint at Patrol"));
}

#[test]
fn variables_are_set_events_sent_and_the_log_leads_back_to_them() {
    let mut user = running(SENTRY);
    user.fills("Value of alarms", "5");
    assert_eq!(user.status("hide"), Some(Running));
    user.clicks("Send bell");
    user.clicks("Log");
    user.must_read("event bell");

    user.fills("Filter the log", "was 0");
    assert!(!user.reads("event bell"));
    let line = user.labels().into_iter().find(|it| it.ends_with("alarms = 5 (was 0)")).unwrap();
    user.clicks(&line);
    assert!(line.starts_with(&format!("{} ", user.tick())), "{line}");
    user.clicks("Step back");
    assert_eq!(user.status("Patrol"), Some(Running));
}

#[test]
fn ticks_from_before_an_edit_mark_the_nodes_where_they_are_now() {
    let mut user = running(SENTRY);
    user.clicks("Hurt");
    user.clicks("Pause");
    user.moves("hide", "survive");
    assert!(user.text().find("hide") < user.text().find("survive"));
    assert_eq!((user.status("Flee"), user.status("hide")), (Some(Running), None));
}

#[test]
fn a_file_with_an_error_says_why_it_does_not_run() {
    let mut user = running("tree Main { sequence { wait(1s); Nonsense } }");
    user.must_read("Nothing runs yet");
    user.selects("Nonsense");
    user.presses(Key::Delete);
    assert_eq!(user.status("wait"), Some(Running));
}

#[test]
fn the_editors_keys_work_after_a_click_beside_it() {
    let mut user = running(SENTRY);
    user.moves("hide", "survive");
    user.clicks("Hurt");
    assert_ne!(user.text(), SENTRY);
    user.commands(Key::Z);
    assert_eq!(user.text(), SENTRY);
}

#[test]
fn starting_over_is_no_change_on_the_timeline() {
    let mut user = running(SENTRY);
    user.clicks("Succeed Patrol");
    user.clicks("Previous change");
    assert_eq!(user.tick(), 0);
}

#[test]
fn the_log_scrolls_to_the_tick_that_is_shown() {
    let mut user = running(SENTRY);
    user.clicks("Log");
    let first = user.labels().into_iter().find(|it| it.ends_with(" Patrol: running")).unwrap();
    (0..10).for_each(|_| user.clicks("Hurt"));
    assert!(!user.labels().contains(&first));
    user.scrubs(0.0);
    assert!(user.labels().contains(&first));
}

#[test]
fn escape_closes_a_menu_and_keeps_the_selection() {
    let mut user = User::with_file("sentry.tw", SENTRY);
    user.selects("Flee");
    user.clicks("View");
    user.presses(Key::Escape);
    assert!(!user.reads("Light") && user.studio().editor().selection().node().is_some());
}

#[test]
fn a_breakpoint_trips_on_tick_0_and_a_restart_keeps_the_switches() {
    let mut user = running(SENTRY);
    user.clicks("Hurt");
    user.sets_breakpoint("Flee");
    user.presses(Key::F5);
    user.must_read("Tick 0: Flee started");
    assert!(is_on(&user, "Hurt"));
}

#[test]
fn a_breakpoint_waits_for_its_condition_and_says_what_is_wrong_with_one() {
    let mut user = running(SENTRY);
    user.sets_breakpoint("Flee");
    user.clicks("Breakpoints");
    user.fills("Condition of the breakpoint at Flee", "alarm == 1");
    user.must_read("It is off: there is no variable named alarm; did you mean alarms?");
    user.fills("Condition of the breakpoint at Flee", "alarms == 1");
    user.clicks("Hurt");
    assert_eq!(user.status("Flee"), Some(Running));
    user.must_read(": Live");

    user.clicks("Hurt");
    user.clicks("Values");
    user.fills("Value of alarms", "1");
    user.clicks("Hurt");
    user.must_read("Flee started");
}

#[test]
fn a_halted_node_is_marked_with_its_reason() {
    let mut user = running(SENTRY);
    user.clicks("Pause");
    user.clicks("Hurt");
    user.clicks("Step");
    user.must_read("Node Patrol, halted (preempted)");
    assert!(painted_texts(&user).iter().any(|it| it.text().ends_with("preempted")));
    user.clicks("Hurt");
    user.clicks("Step");
    let editor = user.studio().editor();
    let halted = editor.overlay().unwrap().halted(&editor.find("Flee").unwrap());
    assert_eq!(halted, Some(Halt::GuardFailed));
}

#[test]
fn nothing_on_a_failed_node_is_red_or_round_like_an_error() {
    let user = running(SENTRY);
    assert_eq!(user.status("survive"), Some(Failure));
    let corner = user.node("survive").right_top();
    let mut fills = Vec::new();
    for clipped in &user.harness.output().shapes {
        let bounds = clipped.shape.visual_bounding_rect();
        match &clipped.shape {
            _ if bounds.width() > 24.0 || !bounds.contains(corner) => {}
            egui::Shape::Rect(badge) => fills.push(badge.fill),
            other => assert!(!matches!(other, egui::Shape::Circle(_))),
        }
    }
    assert!(matches!(fills[..], [fill] if fill.r() < fill.g() + 50), "{fills:?}");
}

#[test]
fn the_past_below_a_labeled_node_stays_and_a_new_node_has_none() {
    let text = "action Aim; action Fire\ntree Main { selector { sequence { Aim; wait(1s) } } }";
    let mut user = running(text);
    user.clicks("Pause");
    let edited =
        text.replace("sequence {", "sequence \"shoot\" {").replace("wait(1s)", "wait(2s); Fire");
    user.writes("sentry.tw", &edited);
    user.waits_until("the edit", |user| user.text() == edited);
    user.clicks("Step");
    user.clicks("Previous change");
    user.clicks("Step back");
    assert_eq!((user.status("shoot"), user.status("Aim")), (Some(Running), Some(Running)));
    assert!(user.asks_why("Aim").contains("`Aim` was running"));
    assert!(user.asks_why("wait").contains("`wait(1s)` did not run"));
    assert!(user.asks_why("Fire").contains("another version, which did not have this"));
}

const THRESHOLDS: &str = "\
var friend: entity
var foe: entity
condition HealthBelow(limit: float)
condition Sees(whom: entity)
action Play(clip: text)

tree Main {
  reactive_selector {
    guard(HealthBelow(35)) \"dying\" { hold }
    guard(Sees(foe) && !Sees(friend)) \"alone\" { hold }
    reactive_sequence \"scratched\" { HealthBelow(90); hold }
    parallel { Play(\"walk\") \"legs\"; Play(\"wave\") \"arms\" }
  }
}
";

#[test]
fn calls_with_other_arguments_have_their_own_switches_and_buttons() {
    let mut user = running(THRESHOLDS);
    user.clicks("Succeed Play(\"wave\")");
    assert_eq!((user.status("legs"), user.status("arms")), (Some(Running), None));
    user.clicks("HealthBelow(90)");
    assert_eq!((user.status("dying"), user.status("scratched")), (Some(Failure), Some(Running)));
    user.clicks("Sees(foe)");
    assert_eq!(user.status("alone"), Some(Running));
    user.clicks("Sees(friend)");
    assert_eq!(user.status("alone"), Some(Failure));
    user.clicks("HealthBelow(35)");
    assert_eq!(user.status("dying"), Some(Running));
}

fn is_on(user: &User, switch: &str) -> bool {
    use egui_kittest::kittest::{NodeT, Queryable};
    let mut all = user.harness.query_all_by_label(switch);
    all.any(|it| it.accesskit_node().toggled() == Some(egui::accesskit::Toggled::True))
}

#[test]
fn the_past_shows_the_switches_and_actions_of_its_tick() {
    let mut user = running(SENTRY);
    user.clicks("Hurt");
    user.scrubs(0.0);
    assert!(!is_on(&user, "Hurt") && user.reads("Succeed Patrol") && !user.reads("Succeed Flee"));
    user.clicks("Next change");
    assert!(is_on(&user, "Hurt") && user.reads("Succeed Flee"));
}

#[test]
fn a_past_vector_is_shown_whole() {
    let text = "var destination: vec2 = vec2(-1234.567890123, 987.654321987)\ntree Main { hold }";
    let mut user = running(text);
    user.scrubs(0.0);
    let texts = painted_texts(&user);
    assert!(texts.iter().any(|it| it.text() == "(-1234.57, 987.65)" && !it.elided));
}

#[test]
fn the_log_says_which_sequence() {
    let text = "condition Hurt; condition Sees\ntree Main {\n  selector {\n    sequence { Hurt; hold }\n    \
                sequence { Sees; hold }\n    hold\n  }\n}";
    let mut user = running(text);
    user.clicks("Log");
    user.must_read("sequence { Hurt… }: failure (line 4)");
    user.must_read("sequence { Sees… }: failure (line 5)");
}

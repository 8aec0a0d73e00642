//! Debugging lists, members, events with values, queries and constants.

use egui::{Key, vec2};
use tickwood::Status::Running;
use tickwood::Value;
use tickwood_link::Options;

use crate::running_game::{Game, connected};
use crate::user::User;

const GUARD: &str = r#"enum Mood { Calm, Wary }

const nerve: float = 30

var harm: float
var mood: Mood
var route: [int]

event hit(amount: float, by: Mood)

condition Hurt
action Flee
action Patrol

tree Guard {
  on_event(hit) {
    set(harm = harm + hit.amount, mood = hit.by)
    reactive_selector {
      guard(harm > nerve) { Flee }
      guard(mood == Mood.Wary && contains(route, 4)) "watch" { hold }
      Patrol
    }
  }
}
"#;

fn dry_run(mut user: User) -> User {
    user.chooses("Run…", "Dry run of this file");
    user
}

fn waits_for(user: &mut User, node: &str) {
    user.waits_until(node, |user| user.status(node) == Some(Running));
}

/// Sends an event with values, sets a list and a member, and tunes a constant.
fn uses_each_kind_of_value(user: &mut User) {
    user.clicks("Send hit…");
    user.fills("Value of hit.amount", "20");
    user.clicks("Send with these values");
    user.clicks("Send hit…");
    user.chooses("Value of mood", "Wary");
    user.clicks("Value of route");
    user.clicks("Add to route");
    user.waits_to_read("route item 0");
    user.fills("route item 0", "4");
    waits_for(user, "watch");
    user.clicks("Value of route");

    // It flees only if the harm has outlasted the reload.
    user.fills("Value of nerve", "15");
    waits_for(user, "Flee");
    assert_eq!(user.text(), GUARD.replace("= 30", "= 15"));
}

#[test]
fn a_dry_run_takes_each_kind_of_value() {
    let mut user = dry_run(User::with_file("guard.tw", GUARD));
    uses_each_kind_of_value(&mut user);
    user.clicks("Log");
    user.fills("Filter the log", "hit");
    user.must_read("amount = 20");
}

#[test]
fn a_running_game_takes_each_kind_of_value() {
    let game = Game::with_files("127.0.0.1:0", Options::new(), GUARD, "");
    uses_each_kind_of_value(&mut connected(User::new(), &game));
    let sentries = game.sentries.lock().unwrap();
    let constants: Vec<_> = sentries.behavior().program().constants().collect();
    assert_eq!(constants, [("nerve", &Value::Float(15.0))]);
}

#[test]
fn a_variants_constant_is_tuned_while_a_world_runs() {
    let text = "const lazy: bool = false\n\
        tree Ant { reactive_selector { guard(lazy) \"rest\" { hold }; sequence { Collect; hold } } }";
    let variant = "use \"ant.tw\"\noverride const lazy: bool = false\n";
    let mut user = User::with_project(&[("ant.tw", text), ("drone.tw", variant)]);
    user.opens("enemy/drone.tw");
    user.chooses("Run…", "Colony");
    user.waits_to_read("Value of lazy");
    let before = user.tick();
    user.clicks("Value of lazy");
    waits_for(&mut user, "rest");
    assert!(user.tick() > before && user.text().contains("override const lazy: bool = true"));
}

#[test]
fn dragging_a_constant_is_one_step_of_undo() {
    let mut user = dry_run(User::with_file("guard.tw", GUARD));
    let from = user.finds("Value of nerve").center();
    user.drags(from, from - vec2(60.0, 0.0));
    assert_ne!(user.text(), GUARD);
    user.commands(Key::Z);
    assert_eq!(user.text(), GUARD);
}

#[test]
fn a_constant_is_tuned_in_the_used_file_that_declares_it() {
    let elite = "use \"guard.tw\"\n\ntree Elite { Guard }\n";
    let mut user = User::with_project(&[("elite.tw", elite), ("guard.tw", GUARD)]);
    user.opens("enemy/elite.tw");
    let mut user = dry_run(user);
    user.fills("Value of nerve", "-1");
    waits_for(&mut user, "Flee");
    assert_eq!(user.text(), elite);
    user.chooses("File", "Save all");
    assert_eq!(user.file("enemy/guard.tw"), GUARD.replace("= 30", "= -1"));
}

#[test]
fn a_dry_run_answers_queries_as_the_user_says() {
    let text = "query Range(to: int): float\naction Near\naction Far\naction Idle\n\
        tree T { reactive_selector { guard(Range(7) > 50) { Far }; guard(Range(1) > 5) { Near }; Idle } }";
    let mut user = dry_run(User::with_file("t.tw", text));
    assert_eq!(user.status("Idle"), Some(Running));
    user.fills("Answer of Range", "9");
    waits_for(&mut user, "Near");
    user.clicks("Add a case of Range");
    user.fills("to of Range case 1", "7");
    user.fills("Answer of Range case 1", "60");
    waits_for(&mut user, "Far");
    user.clicks("Log");
    user.fills("Filter the log", "Range(7)");
    user.must_read("60");
}

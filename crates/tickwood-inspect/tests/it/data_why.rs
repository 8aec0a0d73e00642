//! What "why" and the doctor say of constants, queries, lists, events with values and slots.

use tickwood::{Entity, Member, Status, Value};
use tickwood_inspect::doctor;

use crate::run::Run;

#[track_caller]
fn assert_says(run: &Run, node: &str, parts: &[&str]) {
    let why = run.why(node);
    assert!(parts.iter().all(|part| why.contains(part)), "{why}");
}

#[test]
fn a_predicate_shows_answers_constants_fields_and_items() {
    let mut run = Run::new(
        "const courage: float = 30; query Health(of: entity): float; event hit(amount: int)
        var me: entity; var route: [int]; var at: int = 70
        tree Main { parallel(success = 1, failure = 5) {
          guard(Health(me) < courage) { hold \"flee\" }
          check(hit.amount > 5) \"hard\"
          check(route[at] > 99) \"far\"
          sequence { wait_for(hit); hold }
          machine { state Calm { to Hurt on hit }; state Hurt { hold } }
        } }",
    );
    run.agent.send_with("hit", 3).unwrap();
    run.answer("Health", Value::Float(42.0)).set("route", Vec::from_iter(0..100)).tick(1);
    let guard = "`Health(me) < courage` was false (Health(me) = 42, me = none, courage = 30)";
    assert_says(&run, "flee", &[guard]);
    assert_says(&run, "Health", &[guard]);
    assert_says(&run, "hard", &["(hit.amount = 3)"]);
    assert_says(&run, "far", &["(route[at] = 70, route = [0, 1, 2, 3, 4, … 95 more], at = 70)"]);
    assert_says(&run, "wait_for", &["was true, last as hit(amount = 3)"]);
    assert_says(&run, "Hurt", &["`to Hurt on hit`, tried for hit(amount = 3), was taken"]);
}

#[test]
fn pick_best_gives_the_best_few_or_why_none_was_left() {
    let mut run = Run::new(
        "query Spots: [int]; query Safety(spot: int): int; var spot: int; var most: int = 9
        tree Main { pick_best(spot, Spots, score = Safety(spot) / spot, where = spot < most) }",
    );
    assert_says(run.tick(1), "pick_best", &["had no items (Spots = [])"]);

    run.answer("Spots", Value::from(vec![1, 2, 3, 4, 0, 9]));
    run.script.answer_in_turn("Safety", [2, 16, 24, 4, 0].map(Value::Int));
    let why = run.tick(1).why("pick_best").replace("t.tw:2: ", "");
    let lines: Vec<_> = why.lines().skip(1).map(str::trim).collect();
    let expected = [
        "`pick_best` chose 2 out of 6 items; `where` left out 1, and a fault 1",
        "2 scored 8 (Safety(spot) = 16)",
        "3 scored 8 (Safety(spot) = 24)",
        "1 scored 2 (Safety(spot) = 2)",
    ];
    assert_eq!(lines, expected);

    run.answer("Spots", Value::from(vec![0, 9])).tick(1);
    let none_left = [
        "had none left of 2 items",
        "0 was left out by a fault: division by zero",
        "9 was left out: `spot < most` was false (spot = 9, most = 9)",
    ];
    assert_says(&run, "pick_best", &none_left);
}

#[test]
fn for_each_says_which_item_it_was_at() {
    let mut run = Run::new(
        "var crates: [entity]; var it: entity; action Haul(what: entity); action Rest
        tree Main { for_each(it, crates) { sequence { Haul(it); Rest } } }",
    );
    assert_says(run.tick(1), "Haul", &["had no items (crates = [])"]);
    run.set("crates", [1, 2, 3].map(Entity).to_vec()).answer("Rest", Status::Success).tick(2);
    assert_says(&run, "Haul", &["was at its first item, entity(1), since tick 1"]);
    run.script.answer_in_turn("Haul", [Status::Success, Status::Running]);
    assert_says(run.tick(1), "for_each", &["was at entity(2), with 1 more to go"]);
    assert_says(&run, "Rest", &["succeeded", "was at its first item, entity(1)"]);
    assert_says(run.tick(1), "Rest", &["did not run", "was at entity(2)"]);
    run.answer("Haul", Status::Success).tick(1);
    assert_says(&run, "for_each", &["for every item", "was at its last item, entity(3)"]);
}

#[test]
fn a_handler_says_which_occurrence_it_ran_for() {
    let mut run = Run::new(
        "event hit(amount: int); action Reel
        tree Main { machine {
          state Asleep { to Awake on hit }
          state Awake { on_event(hit) { guard(hit.amount > 5) { Reel }; hold } }
        } }",
    );
    run.answer("Reel", Status::Success).agent.send_with("hit", 9).unwrap();
    assert_says(run.tick(1), "Reel", &["a machine above it had used up"]);
    assert_says(run.tick(1), "Reel", &["runs its handler for each `hit`, and none arrived"]);
    [1, 7, 2].into_iter().for_each(|amount| run.agent.send_with("hit", amount).unwrap());
    let second = ["(hit.amount = 7)", "ran its handler for hit(amount = 7), occurrence 2 of 3"];
    assert_says(run.tick(1), "Reel", &second);
    run.agent.send_with("hit", 2).unwrap();
    assert_says(run.tick(1), "Reel", &["(hit.amount = 2)", "ran its handler for hit(amount = 2)"]);
}

#[test]
fn a_slot_says_which_tree_it_named() {
    let mut run = Run::new(
        "slot Job; slot Hobby; var job: Job; var hobby: Hobby; action Dig; action Snore
        tree Main { selector { hobby; job } }; tree Mine fills Job { Dig }; tree Nap fills Job { Snore }",
    );
    assert_says(run.tick(1), "Dig", &["`job` was `none`, and calling that fails"]);
    assert_says(&run, "hobby", &["`hobby` was `none`"]);
    run.set("job", Member::new("Job", "Mine")).tick(1);
    assert_says(&run, "Dig", &["was running", "`job` named the tree `Mine`"]);
    assert_says(&run, "Snore", &["did not run", "`job` named the tree `Mine`"]);
    run.set("job", Member::new("Job", "Nap")).tick(1);
    assert_says(&run, "Dig", &["was halted by `job` (preempted)", "`job` named the tree `Nap`"]);
}

#[test]
fn the_doctor_takes_loops_handlers_and_slots_for_what_they_are() {
    let mut run = Run::new(
        "event hit; slot Job; var job: Job; var it: int; action Flinch; action Lift; action Push
        const many: [int] = [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1]
        tree Main { parallel {
          on_event(hit) { Flinch; job }
          for_each(it, many, continue) { timeout(100ms) { selector { guard(it == 0) { Lift }; Push } } }
        } }
        tree Mine fills Job { Lift }; tree Nap fills Job { Push }",
    );
    run.answer("Flinch", Status::Success);
    for job in ["Mine", "Nap"].into_iter().cycle().take(40) {
        run.agent.send("hit").unwrap();
        run.set("job", Member::new("Job", job)).tick(1);
    }
    assert_eq!(doctor::check(run.recorder.sink()), []);
}

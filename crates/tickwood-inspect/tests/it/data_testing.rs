//! Constants, enums, queries, lists, events with values and slots in `test` blocks.

use tickwood::{Catalog, Document, Library, LoadError, Source, Status, Value};
use tickwood_inspect::script::Reply;
use tickwood_inspect::testing::{self, Report};

use crate::run::{Run, document};

const SOLDIER: &str = "const courage: float = 30; const pause: duration = 1s; const nowhere: [vec2] = []
enum Stance { Calm, Wary }; slot Job(pace: float)
event damaged(amount: float, by: entity, stun: duration = 1s); event help(at: vec2, urgent: bool)
query Covers(range: float): [entity]; query Safety(spot: entity): float; query Armed: bool
action RunTo(spot: entity); action Dig(pace: float); action Look(out seen: [entity], mood: Stance)
var hp: float = 100; var cover: entity; var seen: [entity]; var route: [vec2]; var stance: Stance; var job: Job
tree Soldier { on_event(damaged) { set(hp = hp - damaged.amount); reactive_selector {
  guard(hp < courage && !Armed) { sequence { pick_best(cover, Covers(20), score = Safety(cover)); emit(help(urgent = true)); RunTo(cover) } }
  job(2)
  Look(seen, stance)
} } }
tree Mine(pace: float) fills Job { machine { state Digging { Dig(pace) } } }
tree Nap(pace: float) fills Job { wait(pause) }";

fn run(steps: &str) -> Result<Report, LoadError> {
    let text = format!("{SOLDIER}\ntest \"it\" {{\n{steps}\n}}");
    testing::run(&document(&text), &Catalog::new(), &Library::new())
}

#[test]
fn every_step_takes_data() {
    for steps in [
        "send(damaged(10, entity(7)), damaged(amount = courage)); tick
         expect(hp == 60, hp > courage, damaged.amount == 30, damaged.by == none, damaged.stun == pause)",
        "set(hp = courage - 1); answer(Covers, [entity(1), entity(2)]); answer(Safety, 0.5); answer(Safety(entity(2)), 1); tick
         expect(cover == entity(2), ran(RunTo(entity(2))), ran(Covers(range = 20)), ran(Safety), !ran(Safety(entity(3))))
         expect(actions(RunTo), emitted(help), emitted(help(urgent = true)), !emitted(help(urgent = false)))",
        "set(hp = 1); answer(Covers, [entity(1), entity(2), entity(3)]); answer(Safety, 1, 3); then(2); tick; expect(cover == entity(2))",
        "set(hp = 1); tick; expect(failed(pick_best)); answer(Armed, true); tick; expect(!ran(pick_best))",
        "set(route = [vec2(0, 0), vec2(4, 0)], stance = Stance.Wary)
         expect(route == [vec2(0, 0), vec2(4, 0)], len(route) == 2, route[1].x == 4, route != nowhere, stance == Stance.Wary, stance != Stance.Calm)",
        "answer(Look(mood = Stance.Calm), running) { set(seen = [entity(4)]); emit(damaged(5), help(vec2(1, 2))) }; tick(2)
         expect(seen == [entity(4)], hp == 95, emitted(help(at = vec2(1, 2))), help.at.y == 2, ran(Look(mood = Stance.Calm)))",
        "expect(job == none); set(job = Job.Mine); tick; expect(job != none, job == Job.Mine, running(Mine), in_state(Digging), ran(Dig(2)))
         set(job = Job.Nap); tick; expect(halted(Dig)); advance(pause); expect(succeeded(Nap)); set(job = none); expect(job == Job.none)",
        "run(Nap(courage)); set(job = Job.Mine); tick(dt = pause * 2); expect(running)",
    ] {
        let report = run(steps).unwrap_or_else(|error| panic!("{error}"));
        assert!(report.passed(), "{report}");
    }
}

#[test]
fn a_failure_shows_the_data() {
    for (steps, message) in [
        ("expect(stance == Stance.Wary)", "it was false (stance = Stance.Calm)"),
        ("expect(hp < courage)", "it was false (hp = 100, courage = 30)"),
        ("send(damaged(5)); tick; expect(damaged.amount == 6)", "(damaged.amount = 5)"),
        ("set(seen = [entity(1)]); expect(seen == [])", "(seen = [entity(1)])"),
        ("tick; expect(emitted(help))", "expected `help` to be emitted, but it was not"),
        (
            "set(hp = 1); answer(Covers, [entity(1)]); tick; expect(emitted(help(urgent = false)))",
            "but tick 0 emitted `help(at = vec2(0, 0), urgent = true)`",
        ),
        ("tick; expect(ran(Dig))", "`job` was `none`"),
    ] {
        let report = run(steps).unwrap_or_else(|error| panic!("{error}"));
        assert!(!report.passed() && report.to_string().contains(message), "{report}");
    }
}

#[test]
fn data_that_makes_no_sense_is_a_located_error() {
    for (steps, message) in [
        ("set(stance = Stance.Wry)", "did you mean `Stance.Wary`?"),
        ("set(stance = 1)", "such as `Stance.Calm`"),
        ("set(route = [1])", "a literal of type `[vec2]`"),
        ("set(courage = 1)", "is a constant, and cannot be set"),
        ("set(hp = curage)", "did you mean `courage`?"),
        ("set(hp = hp + 1)", "cannot read the variable `hp`"),
        ("send(damaged(amont = 1))", "did you mean `amount`?"),
        ("send(damaged(true))", "a literal of type `float`"),
        ("send(damaged(1, amount = 2))", "given twice"),
        ("send(help(vec2(0, 0), true, 3))", "`help` has 2 fields"),
        ("answer(Safety, success)", "no constant named `success`"),
        ("answer(Safety, 1) { set(hp = 1) }", "cannot change anything"),
        ("tick; expect(actions(Safety))", "the bare names of actions"),
        ("tick; expect(emitted())", "takes one event"),
        ("tick; expect(age() > 0s)", "cannot be part of an expectation"),
        ("tick; expect(in_state(Digging) || hp > 1)", "write it on its own"),
        ("tick; expect(damaged.amont == 1)", "damaged.amount"),
    ] {
        let error = run(steps).unwrap_err().to_string();
        assert!(error.contains(message) && error.contains("t.tw:15:"), "{steps}\n{error}");
    }
}

#[test]
fn coverage_counts_the_trees_that_fill_a_slot() {
    let report = run("set(job = Job.Nap); tick; expect(running(Nap))").unwrap();
    let missed: Vec<_> = report.unreached().iter().map(|it| it.message()).collect();
    assert!(missed.contains(&"no test reaches `machine`"), "{missed:?}");
    assert!(!missed.iter().any(|it| it.contains("wait") || it.contains("job")), "{missed:?}");
}

#[test]
fn a_file_of_overrides_tests_the_entry_of_the_file_that_it_overrides() {
    let brave = "use \"soldier.tw\"; override const courage: float = 5; action Snore
        override tree Nap(pace: float) fills Job { Snore }
        test \"stays\" { set(hp = 10, job = Job.Nap); tick; expect(actions(Snore), courage == 5) }
        test \"with arguments\" { run(Nap(1)); tick; expect(actions(Snore)) }";
    let read = |_: &str| Ok::<_, &str>(SOLDIER);
    let document = Document::load_with(&Source::new("brave.tw", brave), read).unwrap();
    testing::assert_passes(&document, &Catalog::new());
}

#[test]
fn a_bool_answers_a_condition_and_a_query_alike() {
    let mut run = Run::new("condition Near; query Armed: bool; tree Main { check(Near && Armed) }");
    run.answer("Near", true).tick(1).answer("Armed", true).tick(1);
    run.answer("Near", Value::Bool(false)).tick(1);
    let statuses = Vec::from_iter(run.history().moments().map(|it| it.status()));
    assert_eq!(statuses, [Status::Failure, Status::Success, Status::Failure]);
    assert_eq!(Reply::from(true), Reply::from(Status::Success));
}

//! What a game and an edit meet of slow stops and suspensions.

use std::time::Duration;

use tickwood::{Action, Agent, Behavior, Call, Halt, Library, Status, Var};

use crate::support::Rig;
use crate::support::golden::golden;
use crate::support::heap::measured;

const ON: Var<bool> = Var::new("on");
const STEP: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Wood {
    progress: u32,
    halts: Vec<Halt>,
    reacquired: usize,
}

/// Whether it keeps its progress through a suspension.
struct Chop(bool);

impl Action<Wood> for Chop {
    type Args = ();
    type Memory = u32;

    fn resume(&self, wood: &mut Wood, (): (), progress: &mut u32, _: &mut Call) -> Status {
        *progress += 1;
        wood.progress = *progress;
        Status::Running
    }

    fn halt(&self, wood: &mut Wood, _: &mut u32, why: Halt, _: &mut Call) {
        wood.halts.push(why);
    }

    fn keeps_memory_when_suspended(&self) -> bool {
        self.0
    }

    fn reacquire(&self, wood: &mut Wood, _: &mut u32, _: &mut Call) {
        wood.reacquired += 1;
    }
}

fn behavior(root: &str) -> Behavior<Wood> {
    let mut library = Library::<Wood>::new();
    library.var(ON, false).stateful("Chop", (), Chop(true)).stateful("Hack", (), Chop(false));
    library.compile(&format!("tree Main {{ {root} }}").parse().unwrap()).unwrap()
}

/// An agent after a tick for each value of `on`.
fn after(root: &str, on: &[bool], wood: &mut Wood) -> Agent<Wood> {
    let mut agent = behavior(root).spawn(0);
    for &on in on {
        agent.set(ON, on).unwrap();
        agent.tick(wood, STEP);
    }
    agent
}

#[test]
fn an_action_can_keep_its_memory_through_a_suspension_and_a_save() {
    for (action, progress) in [("Chop", 3), ("Hack", 1)] {
        let mut wood = Wood::default();
        let agent =
            after(&format!("suspend(on) {{ hold; {action} }}"), &[false, false, true], &mut wood);
        let (mut agent, _) = agent.behavior().restore(&agent.save()).unwrap();
        agent.reacquire(&mut wood);
        agent.set(ON, false).unwrap();
        agent.tick(&mut wood, STEP);
        assert_eq!((wood.progress, wood.reacquired), (progress, 0));
        assert_eq!(wood.halts, [Halt::Suspended]);
    }
}

#[test]
fn a_suspended_action_whose_suspend_is_edited_away_starts_afresh_and_is_not_halted_twice() {
    let mut wood = Wood::default();
    let mut agent = after("suspend(on) { hold; Chop }", &[false, false, true], &mut wood);
    let report = agent.reload(&behavior("Chop"), &mut wood);
    assert!(!report.is_complete());
    agent.tick(&mut wood, STEP);
    assert_eq!((wood.progress, wood.halts), (1, vec![Halt::Suspended]));
}

#[test]
fn an_agent_tells_which_nodes_are_stopping_or_suspended() {
    let stopping = |tree: &str, ticks: &[bool]| {
        let agent = after(tree, ticks, &mut Wood::default());
        agent.view().stopping().map(|it| it.name()).collect::<Vec<_>>().join(" ")
    };
    let slow = "wind_down { commit { Chop }; Hack }";
    for interrupter in ["guard(!on) {", "timeout(100ms) {", "race { wait_until(on);"] {
        let tree = format!("{interrupter} {slow} }}");
        assert_eq!(stopping(&tree, &[false]), "", "{tree}");
        assert_eq!(stopping(&tree, &[false, true]), "wind_down commit", "{tree}");
    }
    assert_eq!(stopping("guard(!on) { commit { commit { Chop } } }", &[false, true]), "commit");

    let suspended = |ticks: &[bool]| {
        let agent = after("suspend(on) { Hack; invert { Chop } }", ticks, &mut Wood::default());
        agent.view().suspended().map(|it| it.name()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(suspended(&[false, true, true]), "invert Chop");
    assert_eq!(suspended(&[false, true, false]), "");
}

#[test]
fn the_game_halts_a_commit_at_once_and_no_outro_runs() {
    let mut wood = Wood::default();
    let mut agent = after("wind_down { commit { Chop }; Hack }", &[false, false], &mut wood);
    agent.halt(&mut wood);
    assert_eq!((wood.progress, wood.halts), (2, vec![Halt::Host]));
}

#[test]
fn an_edit_drops_a_decision_and_says_so_and_the_outro_finishes_and_fails() {
    let mut wood = Wood::default();
    let tree = |time| format!("guard(!on) {{ wind_down {{ Chop; wait({time}) }} }}");
    let mut agent = after(&tree("200ms"), &[false, true], &mut wood);
    agent.set(ON, false).unwrap();
    let report = agent.reload(&behavior(&tree("300ms")), &mut wood);
    assert_eq!(report.to_string().lines().nth(1), Some("dropped: the decision of guard"));
    assert_eq!([(); 2].map(|()| agent.tick(&mut wood, STEP)), [Status::Running, Status::Failure]);
}

#[test]
fn a_running_action_goes_on_when_an_edit_adds_a_commit_or_an_every() {
    let edits = [
        ("guard(!on) { Chop }", "guard(!on) { commit { Chop } }"),
        ("utility_selector { Chop; Hack }", "utility_selector(every = 1s) { Chop; Hack }"),
        ("Chop", "suspend(on) { hold; Chop }"),
    ];
    for (before, edited) in edits {
        let mut wood = Wood::default();
        let mut agent = after(before, &[false], &mut wood);
        let report = agent.reload(&behavior(edited), &mut wood);
        assert!(report.is_complete(), "{edited}: {report}");
        agent.tick(&mut wood, STEP);
        assert_eq!((wood.progress, wood.halts), (2, vec![]), "{edited}");
    }
}

#[test]
fn a_commit_that_an_edit_puts_in_a_suspended_body_is_suspended_too() {
    let mut wood = Wood::default();
    let tree = |body| format!("timeout(200ms) {{ suspend(on) {{ hold; {body} }} }}");
    let mut agent = after(&tree("Chop"), &[false, true], &mut wood);
    assert!(agent.reload(&behavior(&tree("commit { Chop }")), &mut wood).is_complete());
    assert_eq!(agent.tick(&mut wood, STEP), Status::Failure);
    assert_eq!((wood.progress, wood.halts), (1, vec![Halt::Suspended]));
}

#[test]
fn the_golden_fighter_goes_on_from_mid_stop_and_mid_suspension() {
    let mut rig = Rig::new(include_str!("golden/fighter.tw"), "A1=R");
    for amount in [3, 9] {
        rig.skip(1).agent.send_with("hit", (amount,)).unwrap();
    }
    let saved = golden("fighter-v2.snapshot", &rig.skip(1).agent.save());
    let (restored, report) = rig.agent.behavior().restore(&saved).unwrap();
    assert!(report.is_complete(), "{report}");
    rig.agent = restored;
    rig.expect(&["running", "running", "running", "running: start A1"]);
    assert!(rig.agent.view().in_state("Swinging"));
    rig.expect(&["running: resume A1"]);
    assert_eq!(rig.value("taken"), 3.into());
    rig.expect(&["failure: halt A1: timeout"]);
}

#[test]
fn stopping_suspending_and_scoring_allocate_nothing() {
    let root = "repeat(on_failure = continue) { suspend(chance(0.2)) { commit { wait(200ms) }
        utility_selector(every = 200ms) {
            weight(random(0.0, 2.0)) { wind_down { hold; wait(300ms) } }
            timeout(200ms) { commit { wait(500ms) } }
        } } }";
    let mut agent = behavior(root).spawn(1);
    let ((), usage) =
        measured(|| (0..200).for_each(|_| _ = agent.tick(&mut Wood::default(), STEP)));
    assert_eq!(usage.allocations, 0);
}

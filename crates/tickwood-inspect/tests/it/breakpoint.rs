//! Breakpoints' conditions, and the two ways to notice a breakpoint.

use std::time::Duration;

use tickwood::observe::{Observer, Trace};
use tickwood::program::Program;
use tickwood::{AgentId, AgentRef, Library, Status};
use tickwood_inspect::breakpoint::{Breakpoint, Condition, Detector, Happening};
use tickwood_inspect::record::Recorder;
use tickwood_inspect::why;

const TEXT: &str = "
var health: int = 100
var home: vec2 = vec2(3, 4)
event bell
const most: int = 100
enum Mood { Calm, Cross }
var moods: [Mood] = [Mood.Cross]
tree Main { parallel { Count(1); Count(5) } }
tree Count(by: int) {
  var steps: int = 0
  sequence { set(steps = steps + by); hold }
}";

/// For each `hold`, whether its start trips a breakpoint with this condition.
fn trips(condition: &str) -> Result<Vec<bool>, String> {
    let library = Library::<()>::new();
    let behavior = library.compile(&TEXT.parse().unwrap()).unwrap();
    let mut recorder = Recorder::ring(library.catalog(), 9);
    behavior.spawn(0).tick_observed(&mut (), Duration::ZERO, &mut recorder);
    let moment = recorder.sink().history("0").unwrap().last().unwrap();
    let holds = why::find(moment.program(), "hold").into_iter().map(|node| {
        let breakpoint = Breakpoint {
            node: node.id(),
            on: Happening::Start,
            only_new: true,
            any_agent: false,
            condition: Some(Condition::new(condition, moment.program(), node)?),
        };
        Ok(breakpoint.trips_in(moment))
    });
    holds.collect()
}

#[test]
fn a_condition_reads_the_variables_that_its_node_sees() {
    assert_eq!(trips("health > 99.5 && home.y == 4"), Ok(vec![true, true]));
    assert_eq!(trips("steps == 5"), Ok(vec![false, true]));
    assert_eq!(trips("Count.steps == 1"), Ok(vec![true, false]));
    assert_eq!(trips("health % (steps - 1) == 0"), Ok(vec![false, true]), "a fault is false");
}

#[test]
fn a_bad_condition_says_what_is_wrong() {
    for (condition, words) in [
        ("helth < 3", "there is no variable named `helth`; did you mean `health`?"),
        ("SeesPrey", "can read only the agent's variables"),
        ("received(bell)", "can read only the agent's variables"),
        ("health <", "(column 9)"),
        ("health", "`bool`"),
        ("chance(0.5)", "`chance(0.5)` depends on more than the agent's variables"),
        ("latch(health < 3, health > 9)", "depends on more than the agent's variables"),
        (&"!".repeat(2000), "may have 1000 bytes"),
    ] {
        let error = trips(condition).unwrap_err();
        assert!(error.contains(words), "{condition}: {error}");
    }
}

struct Both<'a> {
    recorder: &'a mut Recorder,
    detector: &'a mut Detector,
    breakpoints: &'a [Breakpoint],
    tripped: Vec<bool>,
}

impl Observer for Both<'_> {
    fn begin(&mut self, agent: AgentRef<'_>, dt: Duration) {
        self.recorder.begin(agent, dt);
        self.detector.begin(agent, dt, false);
    }

    fn observe(&mut self, trace: &Trace<'_>) {
        self.recorder.observe(trace);
        self.detector.observe(trace);
    }

    fn end(&mut self, agent: AgentRef<'_>, status: Status) {
        self.recorder.end(agent, status);
        let id = AgentId::from_bits(0);
        let trips = |it| self.detector.trips(id, agent, it).is_some();
        self.tripped = self.breakpoints.iter().map(trips).collect();
        self.detector.end(id);
    }
}

fn every_breakpoint(program: &Program) -> Vec<Breakpoint> {
    let finishes = [Status::Success, Status::Failure].map(Happening::Finish);
    let mut all = Vec::new();
    for node in program.nodes().map(|node| node.id()) {
        for on in [Happening::Start, Happening::Halt].into_iter().chain(finishes) {
            all.push(Breakpoint { node, on, only_new: true, any_agent: true, condition: None });
        }
    }
    all
}

#[test]
fn a_tick_trips_the_same_breakpoints_live_and_recorded() {
    let text = "tree Main { reactive_selector {
      guard(chance(0.3)) { wait(2s) }
      sequence { check(chance(0.8)); timeout(2s) { wait(random(0s, 4s)) } }
    } }";
    let library = Library::<()>::new();
    let behavior = library.compile(&text.parse().unwrap()).unwrap();
    let breakpoints = &every_breakpoint(behavior.program());
    let recorder = &mut Recorder::ring(library.catalog(), 9);
    let detector = &mut Detector::default();
    let mut agent = behavior.spawn(7);
    let mut count = 0;
    for _ in 0..300 {
        let mut both = Both { recorder, detector, breakpoints, tripped: Vec::new() };
        agent.tick_observed(&mut (), Duration::from_secs(1), &mut both);
        let live = both.tripped;
        let moment = recorder.sink().history("0").unwrap().last().unwrap();
        assert_eq!(live, Vec::from_iter(breakpoints.iter().map(|it| it.trips_in(moment))));
        count += live.iter().filter(|&&it| it).count();
    }
    assert!(count > 300, "{count}");
}

#[test]
fn a_condition_reads_constants_members_and_lists() {
    assert_eq!(trips("health == most && moods[0] == Mood.Cross"), Ok(vec![true, true]));
    assert_eq!(trips("contains(moods, Mood.Calm)"), Ok(vec![false, false]));
    assert!(trips("age() > 1s").unwrap_err().contains("more than the agent's variables"));
}

#[test]
fn a_condition_reads_enums_lists_slots_and_constants() {
    let text = "enum Stance { Calm, Wary }
      slot Job
      const usual: Stance = Stance.Wary
      const courage: float = 30
      var stance: Stance = usual
      var route: [int] = [4, 5]
      var job: Job
      tree Main { hold }
      tree Mine fills Job { hold }";
    let behavior = Library::<()>::new().compile(&text.parse().unwrap()).unwrap();
    let program = behavior.program();
    for (text, expected) in [
        ("stance == Stance.Wary && stance == usual", true),
        ("route[1] * 7 > courage && job == none", true),
        ("job == Job.Mine", false),
    ] {
        let condition = Some(Condition::new(text, program, program.root()).unwrap());
        let node = program.root().id();
        let on = Happening::Start;
        let breakpoints = &[Breakpoint { node, on, only_new: true, any_agent: true, condition }];
        let recorder = &mut Recorder::new(&Default::default(), Default::default());
        let detector = &mut Detector::default();
        let mut both = Both { recorder, detector, breakpoints, tripped: Vec::new() };
        behavior.spawn(0).tick_observed(&mut (), Duration::ZERO, &mut both);
        assert_eq!(both.tripped, [expected], "{text}");
    }
}

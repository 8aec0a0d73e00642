//! One behavior as a game would ship it: every sort of leaf, a borrowed context, and edits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use tickwood::{Action, Behavior, Call, Library, Out, Status, Text, Var, context, param};

use crate::support::heap;

const TEXT: &str = include_str!("files/porter.tw");
const MANIFEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/files/porter-leaves.tw");
const DT: Duration = Duration::from_millis(250);
const STAMINA: Var<i32> = Var::new("stamina");

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Gait {
    #[default]
    Stroll,
    Run,
}

tickwood::map_enum!(Gait { Stroll, Run });

#[derive(Clone, Debug, Default, PartialEq)]
struct Body {
    at: [f32; 2],
    words: usize,
    trips_over: bool,
}

struct Scene<'a> {
    body: &'a mut Body,
}

context!(Game = for<'a> Scene<'a>);

struct Walk {
    steps: u8,
}

impl Action<Scene<'_>> for Walk {
    type Args = ([f32; 2], Gait);
    type Memory = u8;

    fn resume(
        &self,
        it: &mut Scene,
        (to, gait): Self::Args,
        taken: &mut u8,
        call: &mut Call,
    ) -> Status {
        if it.body.trips_over {
            std::panic::resume_unwind(Box::new("tripped"));
        }
        let part = if gait == Gait::Run { 0.5 } else { call.random() as f32 };
        it.body.at = [0, 1].map(|axis| it.body.at[axis] + (to[axis] - it.body.at[axis]) * part);
        let stamina = call.get(STAMINA);
        call.set(STAMINA, (stamina + 7) % 10);
        *taken += 1;
        if *taken < self.steps { Status::Running } else { Status::Success }
    }
}

tickwood::leaves! {
    struct Leaves for Game;

    var(STAMINA, 9);
    query("Position", (), |it, ()| it.body.at);
    query("Mood", (), |it, ()| if it.body.at[0] < 3.0 { Gait::Stroll } else { Gait::Run });
    condition_noting("Tired", (STAMINA, param::<i32>("limit")), |_, (stamina, limit), notes| {
        notes.note("left", stamina) < limit
    })
    .doc("It has less stamina than this.\nmemory: none, and this line is no note.");
    action_with("Say", param::<Text>("words"), |it, words, _| it.body.words += words.len());
    action_with("Drop it!", param::<Out<i64>>("into"), |_, into, call| {
        let trips = call.get(into);
        call.set(into, trips + 1);
    });
    stateful("Walk", (param::<[f32; 2]>("to"), param::<Gait>("gait").default(Gait::Stroll)), Walk { steps: 3 });
    generated("tests/it/files/porter-leaves.tw");
}

fn compile(library: &Library<Game>, text: &str) -> Behavior<Game> {
    library.compile(&text.parse().unwrap()).unwrap()
}

#[test]
fn the_manifest_is_the_librarys_own() {
    let manifest = Leaves::library().manifest().to_string();
    assert!(
        manifest.ends_with("// variable: Tired(stamina = 0)\n// memory: Walk(1)\n"),
        "{manifest}"
    );
    assert_eq!(std::fs::read_to_string(MANIFEST).unwrap(), manifest);
}

#[test]
fn it_does_what_the_interpreter_does_and_allocates_nothing() {
    let libraries = [Leaves::library(), Leaves::library().without_generated_code()];
    let [generated, interpreted] = libraries.map(|library| {
        let mut agent = compile(&library, TEXT).spawn(5);
        let mut body = Body::default();
        let run = || (0..200).for_each(|_| _ = agent.tick(&mut Scene { body: &mut body }, DT));
        assert_eq!(heap::measured(run).1.allocations, 0);
        assert!(agent.get(Var::<i64>::new("trips")).unwrap() > 3 && agent.take_fault().is_none());
        (agent.behavior().is_generated(), agent.state_hash(), body)
    });
    assert_eq!(generated, (true, interpreted.1, interpreted.2));
    assert!(!interpreted.0);
}

#[test]
fn code_runs_only_for_the_file_that_it_was_generated_from() {
    let runs = |text: &str| compile(&Leaves::library(), text).is_generated();
    assert!(runs(TEXT));
    assert!(runs(&format!("\u{feff}// A comment.\r\n{}", TEXT.replace('\n', "\r\n"))));
    let edits = [
        ("0.5", "0.75"),
        ("limit = 4", "limit = 5"),
        ("Gait.Run", "Gait.Stroll"),
        ("abort = both", "abort = lower"),
        ("on done", "on success"),
        ("wait(1s)", "wait(2s)"),
        ("> 1", ">= 1"),
        ("var trips", "var spare: bool\nvar trips"),
    ];
    for (old, new) in edits {
        let edited = TEXT.replace(old, new);
        assert!(edited != TEXT && !runs(&edited), "{new}");
    }
}

#[test]
fn code_does_not_run_once_a_leaf_that_it_inlined_is_replaced() {
    let mut library = Leaves::library();
    library.action("Unrelated", |_| ());
    assert!(compile(&library, TEXT).is_generated());
    assert!(compile(Library::new().include(&library), TEXT).is_generated());
    library.query("Position", (), |_, ()| [0.0f32; 2]);
    assert!(!compile(&library, TEXT).is_generated());
}

#[test]
fn an_edit_moves_an_agent_to_the_interpreter_and_undoing_it_moves_it_back() {
    let library = Leaves::library();
    let mut agent = compile(&library, TEXT).spawn(0);
    let scene = &mut Scene { body: &mut Body::default() };
    agent.tick(scene, DT);
    let before = agent.state_hash();
    assert!(agent.reload(&compile(&library, &TEXT.replace("1s", "2s")), scene).is_complete());
    assert!(!agent.behavior().is_generated());
    assert!(agent.reload(&compile(&library, TEXT), scene).is_complete());
    assert!(agent.behavior().is_generated());
    assert_eq!(agent.state_hash(), before);
}

#[test]
fn a_panic_that_is_caught_inside_a_turn_leaves_the_others_unharmed() {
    let mut population = compile(&Leaves::library(), TEXT).population();
    let mut bodies = vec![Body::default(); 3];
    bodies.iter().for_each(|_| _ = population.spawn(0));
    bodies[1].trips_over = true;
    let mut panics = 0;
    population.tick_with(DT, |turn| {
        let scene = &mut Scene { body: &mut bodies[turn.index()] };
        panics += usize::from(catch_unwind(AssertUnwindSafe(|| turn.tick(scene))).is_err());
    });
    assert_eq!((panics, bodies[0].at, bodies[2].at), (1, [1.5, 2.0], [1.5, 2.0]));
}

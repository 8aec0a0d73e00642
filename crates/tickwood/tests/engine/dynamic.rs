//! Nodes, variables and events that are only known at run time.

use std::time::Duration;

use tickwood::library::{Args, DynamicNode, RawMemory};
use tickwood::{
    Behavior, Call, Catalog, Children, Document, Entity, Halt, Library, Notes, Status, Value,
    VarHandle,
};

use crate::support::heap::measured;

const MANIFEST: &str = "
    var steps: int
    condition Above(a: float, b: float)
    action Chase(target: entity, name: text, out left: int, ticks: int = 3)
    decorator twice";

#[derive(Default)]
struct Game {
    starts: usize,
    halts: Vec<Halt>,
    chased: u64,
}

struct Node;

impl DynamicNode<Game> for Node {
    fn check(&self, _: &Game, args: Args, _: &mut Notes) -> bool {
        assert_eq!(args.out(0), None);
        matches!(*args, [Value::Float(a), Value::Float(b)] if a > b)
    }

    /// Its memory is the target, and then a count of calls.
    fn act(&self, game: &mut Game, args: Args, call: &mut Call) -> Status {
        let [Value::Entity(target), Value::Text(_), _, Value::Int(ticks)] = *args else {
            panic!("{args:?}")
        };
        if call.is_starting() {
            assert_eq!(call.memory(), [0; 9]);
            game.starts += 1;
            call.memory()[..8].copy_from_slice(&target.0.to_le_bytes());
        }
        game.chased = u64::from_le_bytes(*call.memory().first_chunk().unwrap());
        call.memory()[8] += 1;
        let left = ticks - i64::from(call.memory()[8]);
        assert_eq!(args.out(0), None);
        call.set_variable(args.out(2).unwrap(), Value::Int(left)).unwrap();

        let steps = VarHandle::new("steps").find(call.program()).unwrap();
        let Ok(Value::Int(so_far)) = call.variable(steps) else { panic!() };
        call.set_variable(steps, Value::Int(so_far + 1)).unwrap();
        if left == 0 { Status::Success } else { Status::Running }
    }

    fn control(&self, _: Args, children: &mut Children<Game>) -> Status {
        if children.tick(0) == Status::Success {
            children.call().memory()[0] += 1;
        }
        if children.call().memory()[0] == 2 { Status::Success } else { Status::Running }
    }

    fn halt(&self, game: &mut Game, why: Halt, _: &mut Call) {
        game.halts.push(why);
    }
}

fn behavior(layout: u64) -> Behavior<Game> {
    let manifest: Document = MANIFEST.parse().unwrap();
    let catalog = Catalog::from_manifest(&manifest);
    let memory = RawMemory::new(9).with_entity_at(0).with_layout(layout);
    let mut library = Library::<Game>::new();
    library
        .declare(&manifest)
        .dynamic(catalog.get("Above").unwrap(), None, Node)
        .dynamic(catalog.get("Chase").unwrap(), Some(memory), Node)
        .dynamic(catalog.get("twice").unwrap(), Some(RawMemory::new(1)), Node);
    let text = r#"var left: int
        tree Main { guard(Above(b = 1, a = 2)) { twice { Chase(entity(7), "fox", left) } } }"#;
    library.compile(&text.parse().unwrap()).unwrap()
}

#[test]
fn they_run_with_memory_and_out_parameters_and_allocate_nothing() {
    let mut agent = behavior(0).spawn(0);
    let mut game = Game::default();
    let (statuses, usage) = measured(|| [(); 6].map(|()| agent.tick(&mut game, Duration::ZERO)));
    assert_eq!(usage.allocations, 0);
    assert_eq!(statuses[..5], [Status::Running; 5]);
    assert_eq!(statuses[5], Status::Success);
    assert_eq!(game.starts, 2);
    assert_eq!(agent.view().value("steps"), Ok(Value::Int(6)));

    agent.tick(&mut game, Duration::ZERO);
    assert_eq!(agent.view().value("left"), Ok(Value::Int(2)));
    agent.halt(&mut game);
    assert_eq!(game.halts, [Halt::Host; 2], "the action, and then the decorator");
}

#[test]
fn their_memory_is_saved_and_its_entities_are_remapped() {
    let mut game = Game::default();
    let mut agent = behavior(0).spawn(0);
    agent.tick(&mut game, Duration::ZERO);
    let saved = agent.save();

    let (mut agent, report) = behavior(0).restore(&saved).unwrap();
    assert!(report.is_complete(), "{report}");
    agent.remap_entities(|Entity(id)| Entity(id + 1));
    agent.tick(&mut game, Duration::ZERO);
    assert_eq!((game.starts, game.chased), (1, 8));

    let (_, report) = behavior(1).restore(&saved).unwrap();
    assert_eq!(report.dropped_nodes[0].path, "guard / twice / Chase");
}

#[test]
fn a_handle_on_a_missing_variable_is_an_error() {
    assert!(VarHandle::new("stairs").find(behavior(0).program()).is_err());
}

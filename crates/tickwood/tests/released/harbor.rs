//! The game that `files/hosted.tw` runs in. The stored files depend on all of it.

use std::time::Duration;

use tickwood::{
    Action, Agent, AgentRef, Behavior, Call, Children, Control, Document, Entity, Halt, Library,
    Population, Status, Text, memory, param,
};

pub const DT: Duration = Duration::from_millis(100);

/// The context: the calls that the game's nodes have had.
pub type Calls = Vec<String>;

struct Row;

memory!(
    struct Rowing {
        strokes: u32,
        time: Duration,
        oar: Option<Entity>,
    }
);

impl Action<Calls> for Row {
    type Args = u32;
    type Memory = Rowing;

    fn resume(&self, calls: &mut Calls, most: u32, rowing: &mut Rowing, call: &mut Call) -> Status {
        rowing.strokes += 1;
        rowing.time += call.dt();
        let oar = rowing.oar.get_or_insert(Entity(u64::from(most) + 100));
        calls.push(format!("Row {}/{most} {:?} oar {}", rowing.strokes, rowing.time, oar.0));
        if rowing.strokes < most { Status::Running } else { Status::Success }
    }

    fn halt(&self, calls: &mut Calls, rowing: &mut Rowing, why: Halt, _: &mut Call) {
        calls.push(format!("halt Row {} {why:?}", rowing.strokes));
    }

    fn reacquire(&self, calls: &mut Calls, rowing: &mut Rowing, _: &mut Call) {
        calls.push(format!("reacquire Row {}", rowing.strokes));
    }
}

/// Runs its children in turn, forever.
struct Turns;

impl Control<Calls> for Turns {
    type Args = ();
    type Memory = u32;

    fn tick(&self, (): (), turn: &mut u32, children: &mut Children<Calls>) -> Status {
        if children.tick(*turn as usize % children.len()) != Status::Running {
            *turn += 1;
        }
        Status::Running
    }
}

pub fn compile(name: &str) -> Behavior<Calls> {
    let mut library = Library::<Calls>::new();
    library
        .condition("Calm", |_| true)
        .stateful("Row", param::<u32>("strokes"), Row)
        .action_with("Hail", param::<Text>("words"), |calls, words, _| {
            calls.push(format!("Hail {words:?}"));
        })
        .composite("turns", (), Turns);
    library.compile(&Document::load(crate::path(name)).unwrap()).unwrap()
}

/// All that can be seen of an agent, on one line.
fn describe(agent: AgentRef, calls: &Calls) -> String {
    let running: Vec<_> = agent.running().map(|node| node.id().index()).collect();
    let events: Vec<_> = agent.events().collect();
    let values: Vec<_> = agent.variables().map(|(_, value)| value.to_string()).collect();
    format!("{running:?} {events:?} ({}) {}.", values.join(", "), calls.join(", "))
}

/// The agent as it is, and after each of its next ticks.
pub fn agent_log(mut agent: Agent<Calls>) -> Vec<String> {
    let mut calls = Calls::new();
    agent.reacquire(&mut calls);
    let mut log = vec![describe(agent.view(), &calls)];
    for _ in 0..60 {
        calls.clear();
        agent.tick(&mut calls, DT);
        log.push(describe(agent.view(), &calls));
    }
    log
}

/// Each agent as it is, a tick later, and much later, and the id of one that is spawned then.
pub fn population_log(mut crowd: Population<Calls>) -> Vec<String> {
    let mut log = Vec::new();
    let mut calls = vec![Calls::new(); crowd.slots()];
    for ticks in [0, 1, 40] {
        for _ in 0..ticks {
            calls.iter_mut().for_each(Calls::clear);
            crowd.tick(&mut calls, DT);
        }
        for id in crowd.ids() {
            let agent = describe(crowd.agent(id).unwrap(), &calls[id.index()]);
            log.push(format!("{id}: {agent}"));
        }
    }
    log.push(format!("spawned {}", crowd.spawn(0)));
    log
}

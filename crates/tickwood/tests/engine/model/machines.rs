//! State machines.

use std::rc::Rc;

use tickwood::Halt;
use tickwood::Status::{self, Failure, Running, Success};
use tickwood::document::{self, Hook, Target, Transition, Trigger};

use super::{Expander, Node, Scope, World};

pub(super) struct Machine {
    any: Vec<Transition>,
    states: Vec<State>,
    scope: Rc<Scope>,
    /// Outlasts a halt, for `history`.
    current: usize,
    entered: i64,
    /// The body's last answers, once it has been ticked.
    answers: Option<Vec<Status>>,
}

struct State {
    name: String,
    transitions: Vec<Transition>,
    enter: Vec<Node>,
    exit: Vec<Node>,
    body: Vec<Node>,
}

impl Node {
    pub(super) fn tick_machine(&mut self, world: &mut World) -> Status {
        let remembers = self.holds("history", world);
        let machine = self.machine.as_mut().unwrap();
        if !self.running {
            machine.enter(world, if remembers { machine.current } else { 0 });
        }
        machine.tick(world)
    }
}

impl Machine {
    pub(super) fn new(written: &document::Machine, scope: &Rc<Scope>, by: &mut Expander) -> Self {
        let state = |state: &document::State| {
            let mut hook = |hook: &Option<Hook>| {
                by.nodes(hook.as_ref().map_or(&[], |hook| &hook.nodes), scope)
            };
            State {
                name: state.name.clone(),
                transitions: state.transitions.clone(),
                enter: hook(&state.enter),
                exit: hook(&state.exit),
                body: by.nodes(&state.body, scope),
            }
        };
        let any = written.any.clone();
        let states = written.states.iter().map(state).collect();
        Self { any, states, scope: scope.clone(), current: 0, entered: 0, answers: None }
    }

    fn tick(&mut self, world: &mut World) -> Status {
        let outer = world.hidden;
        let mut used = outer;
        for (index, event) in world.visible.clone().iter().enumerate().skip(outer) {
            if let Some(target) = self.choose(world, Some(event)) {
                used = index + 1;
                if let Some(result) = self.take(world, &target) {
                    return result;
                }
            }
        }
        if used == outer
            && let Some(target) = self.choose(world, None)
            && let Some(result) = self.take(world, &target)
        {
            return result;
        }
        world.hidden = used;
        let body = &mut self.states[self.current].body;
        let answers = self.answers.get_or_insert(vec![Running; body.len()]);
        for (node, answer) in body.iter_mut().zip(answers).filter(|it| *it.1 == Running) {
            *answer = node.tick(world);
        }
        world.hidden = outer;
        Running
    }

    /// The target of the first transition that holds, for this event or without one.
    fn choose(&self, world: &mut World, event: Option<&String>) -> Option<Target> {
        let state = &self.states[self.current];
        let any = self.any.iter().filter(|it| it.to.name() != state.name);
        let finished = self.answers.as_ref().filter(|it| !it.contains(&Running));
        let result = finished.map(|it| Status::success_if(!it.contains(&Failure)));
        let chosen = any.chain(&state.transitions).find(|transition| {
            let triggered = match (&transition.on, event) {
                (Some(Trigger::Event(name)), Some(event)) => name == event,
                (Some(Trigger::Done), None) => result.is_some(),
                (Some(Trigger::Success), None) => result == Some(Success),
                (Some(Trigger::Failure), None) => result == Some(Failure),
                (None, None) => true,
                _ => false,
            };
            let stay = world.clock - self.entered;
            let mut due = |after| world.duration(after, &self.scope).is_ok_and(|it| stay >= it);
            triggered
                && transition.after.as_ref().is_none_or(&mut due)
                && transition.when.as_ref().is_none_or(|when| world.holds(when, &self.scope))
        });
        chosen.map(|transition| transition.to.clone())
    }

    /// Answers the machine's result if the transition finishes it.
    fn take(&mut self, world: &mut World, target: &Target) -> Option<Status> {
        self.leave(world, Halt::StateLeft);
        let Target::State(name) = target else {
            self.current = 0;
            return Some(Status::success_if(*target == Target::Success));
        };
        self.enter(world, self.states.iter().position(|state| state.name == *name).unwrap());
        None
    }

    fn enter(&mut self, world: &mut World, state: usize) {
        (self.current, self.entered, self.answers) = (state, world.clock, None);
        self.states[state].enter.iter_mut().for_each(|node| node.run_once(world));
    }

    pub(super) fn leave(&mut self, world: &mut World, why: Halt) {
        let state = &mut self.states[self.current];
        state.body.iter_mut().for_each(|node| node.halt(world, why));
        state.exit.iter_mut().for_each(|node| node.run_once(world));
    }
}

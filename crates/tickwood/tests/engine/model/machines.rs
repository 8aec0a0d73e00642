//! State machines.

use std::rc::Rc;

use tickwood::Halt;
use tickwood::Status::{self, Failure, Running, Success};
use tickwood::document::{self, Hook, Target, Transition, Trigger};

use super::data::Occurrence;
use super::{Expander, Node, Scope, World};

pub(super) struct Machine {
    any: Vec<Transition>,
    states: Vec<State>,
    scope: Rc<Scope>,
    /// Outlasts a halt, for `history`.
    current: usize,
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
        let scope = &Rc::new(Scope { entered: Rc::default(), ..(**scope).clone() });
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
        Self { any, states, scope: scope.clone(), current: 0, answers: None }
    }

    fn tick(&mut self, world: &mut World) -> Status {
        let outer = world.hidden;
        let mut used = outer;
        for (index, seen) in world.visible.clone().iter().enumerate().skip(outer) {
            let chosen = world.during(Some(seen), |world| self.choose(world, Some(&seen.event)));
            if let Some(target) = chosen {
                used = index + 1;
                if let Some(result) = self.take(world, &target, Some(seen)) {
                    return result;
                }
            }
        }
        if used == outer
            && let Some(target) = self.choose(world, None)
            && let Some(result) = self.take(world, &target, None)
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
            let stay = world.clock - self.scope.entered.get();
            let mut due = |after| world.duration(after, &self.scope).is_ok_and(|it| stay >= it);
            triggered
                && transition.after.as_ref().is_none_or(&mut due)
                && transition.when.as_ref().is_none_or(|when| world.holds(when, &self.scope))
        });
        chosen.map(|transition| transition.to.clone())
    }

    /// Answers the machine's result if the transition finishes it.
    fn take(
        &mut self,
        world: &mut World,
        target: &Target,
        cause: Option<&Occurrence>,
    ) -> Option<Status> {
        self.halt_body(world, Halt::StateLeft);
        world.during(cause, |world| self.go_to(world, target))
    }

    fn go_to(&mut self, world: &mut World, target: &Target) -> Option<Status> {
        self.exit(world);
        let Target::State(name) = target else {
            self.current = 0;
            return Some(Status::success_if(*target == Target::Success));
        };
        self.enter(world, self.states.iter().position(|state| state.name == *name).unwrap());
        None
    }

    fn enter(&mut self, world: &mut World, state: usize) {
        self.current = state;
        self.answers = None;
        self.scope.entered.set(world.clock);
        world.states.insert((self.scope.id, self.states[state].name.clone()));
        self.states[state].enter.iter_mut().for_each(|node| node.run_once(world));
    }

    pub(super) fn halt_body(&mut self, world: &mut World, why: Halt) {
        self.states[self.current].body.iter_mut().for_each(|node| node.halt(world, why));
    }

    pub(super) fn exit(&mut self, world: &mut World) {
        let state = &mut self.states[self.current];
        state.exit.iter_mut().for_each(|node| node.run_once(world));
        world.states.remove(&(self.scope.id, state.name.clone()));
    }
}

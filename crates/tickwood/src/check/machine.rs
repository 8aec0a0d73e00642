//! Checks the states and transitions of a machine.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;
use core::fmt::Write;

use super::{Checker, Mention, Outcome, Reported, Symbol, Usage};
use crate::document::{self, Machine, State, Target, Trigger};
use crate::hash::Hasher;
use crate::ir::{Goal, On, Role, Transition};
use crate::syntax::Clauses;
use crate::{Span, Type, nodes};

/// The states of one machine.
struct States<'d> {
    /// The machine's template.
    machine: usize,
    positions: BTreeMap<&'d str, u32>,
    /// The position among the machine's children of the next block's first node.
    next_block: u32,
}

impl<'d> Checker<'d> {
    /// `at` is the machine's template.
    pub(super) fn machine(&mut self, machine: &'d Machine, at: usize, depth: usize) {
        let mut states = self.state_names(machine, at);
        let outer = self.states.innermost.replace(at);
        self.transitions(&machine.any, &mut states, at);
        for state in &machine.states {
            let own = self.open_state(state, &mut states);
            for (hook, role) in [(&state.enter, Role::Enter), (&state.exit, Role::Exit)] {
                for node in hook.iter().flat_map(|hook| &hook.nodes) {
                    self.node(node, role, depth + 1);
                }
            }
            for node in &state.body {
                self.node(node, Role::Child, depth + 1);
            }
            self.out.templates[own].end = self.out.templates.len() as u32;
        }
        for node in machine.transitions().flat_map(|transition| &transition.block) {
            self.node(node, Role::Block, depth + 1);
        }
        self.states.innermost = outer;
    }

    fn state_names(&mut self, machine: &'d Machine, at: usize) -> States<'d> {
        let mut states = States {
            machine: at,
            positions: BTreeMap::new(),
            next_block: machine.states.len() as u32,
        };
        for (state, position) in machine.states.iter().zip(0..) {
            self.note_state(&state.name, &states, Usage::Declare, state.span);
            if !matches!(Target::named(&state.name), Target::State(_)) {
                let message = format!("a state cannot be named `{}`", state.name);
                let help = "`to success` and `to failure` finish the machine";
                self.error("reserved-name", state.span, message, help);
            } else if let Some(earlier) = states.positions.insert(&state.name, position) {
                let earlier = self.here(machine.states[earlier as usize].span);
                self.duplicate(&state.name, state.span, earlier);
            }
        }
        states
    }

    fn note_state(&mut self, name: &str, states: &States, usage: Usage, span: Span) {
        let tree = self.tree_name();
        let machine = self.out.templates[states.machine].index_in_tree as usize;
        let symbol = || Symbol::State { tree, machine, name: name.into() };
        self.note(|| Mention::new(symbol(), span).used_to(usage));
    }

    fn open_state(&mut self, state: &'d State, states: &mut States) -> usize {
        let mut template = self.template(state.name.as_str().into(), &nodes::STATE, state.span);
        template.index_in_tree = self.out.templates[states.machine].index_in_tree;
        self.out.templates.push(template);
        let at = self.out.templates.len() - 1;
        self.transitions(&state.transitions, states, at);
        at
    }

    fn transitions(
        &mut self,
        written: &'d [document::Transition],
        states: &mut States,
        owner: usize,
    ) {
        let mut details = Hasher::new().word(self.out.templates[owner].details);
        let mut checked = Vec::new();
        for transition in written {
            let first = states.next_block;
            states.next_block += self.enabled(&transition.block) as u32;
            if let Ok(sound) = self.transition(transition, states) {
                _ = write!(details, "{}", Clauses(transition));
                checked.push(Transition { block: first..states.next_block, ..sound });
            }
        }
        let owner = &mut self.out.templates[owner];
        owner.transitions = checked.into();
        owner.details = details.finish();
    }

    fn transition(&mut self, it: &'d document::Transition, states: &States) -> Outcome<Transition> {
        if self.stopped {
            return Err(Reported);
        }
        let to = match &it.to {
            Target::Success => Ok(Goal::Success),
            Target::Failure => Ok(Goal::Failure),
            Target::State(name) => self.state_named(name, states, it.span).map(Goal::State),
        };
        let on = match &it.on {
            None => Ok(On::Always),
            Some(Trigger::Done) => Ok(On::Done),
            Some(Trigger::Success) => Ok(On::Success),
            Some(Trigger::Failure) => Ok(On::Failure),
            Some(Trigger::Event(name)) => self.event_named(name, it.on_span).map(On::Event),
        };
        let after =
            it.after.as_ref().map(|after| self.typed(after, &Type::Duration.into(), 0)).transpose();
        let when = it.when.as_ref().map(|when| self.typed(when, &Type::Bool.into(), 0)).transpose();
        Ok(Transition {
            to: to?,
            on: on?,
            after: after?,
            when: when?,
            fixed_after: None,
            force: it.force,
            block: 0..0,
            span: it.span,
        })
    }

    fn state_named(&mut self, name: &str, states: &States, span: Span) -> Outcome<u32> {
        if let Some(&position) = states.positions.get(name) {
            self.note_state(name, states, Usage::Read, span);
            return Ok(position);
        }
        self.note(|| Mention::unknown(name, span));
        let add = format!("add it: `state {name} {{ }}`");
        let remedy = self.remedy(name, states.positions.keys().copied(), add);
        let message = format!("this machine has no state named `{name}`");
        Err(self.unknown("unknown-state", span, message, remedy))
    }
}

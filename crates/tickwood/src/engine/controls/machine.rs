//! Runs a machine. Its one cursor points at the current state, and a state is a control over its
//! hooks and body.

use core::ops::ControlFlow::{self, Break, Continue};

use crate::engine::{AWAKE, Frame, NEVER, Vm};
use crate::ir::{
    Cursor, Goal, Held, History, Node, NodeId, On, STATE_ENTERED, STATE_OUTCOME, Transition,
};
use crate::observe::{Trace, Verdict};
use crate::value::duration;
use crate::{Halt, Status};

#[inline]
pub(in crate::engine) fn tick<'a>(
    vm: &mut Vm<'_, 'a>,
    machine: &'a Node,
    history: Option<History>,
) -> Status {
    Run { vm, machine, history }.tick()
}

struct Run<'r, 'v, 'a> {
    vm: &'r mut Vm<'v, 'a>,
    machine: &'a Node,
    history: Option<History>,
}

impl<'a> Run<'_, '_, 'a> {
    #[inline]
    fn tick(mut self) -> Status {
        let current = self.vm.frame.cursor(self.machine.cursors).node();
        let state = current.unwrap_or_else(|| self.begin());
        let hidden = self.vm.frame.hidden;
        let (state, used) = match self.transitions(self.vm.node(state)) {
            Continue(settled) => settled,
            Break(finished) => return finished,
        };
        self.vm.frame.hidden = used;
        tick_body(self.vm, state);
        self.vm.frame.hidden = hidden;
        Status::Running
    }

    /// Gives the state that the machine settles in, and how many events its body must not see.
    #[inline(always)]
    fn transitions(&mut self, mut state: &'a Node) -> ControlFlow<Status, (&'a Node, usize)> {
        let hidden = self.vm.frame.hidden;
        let mut used = hidden;
        for position in hidden..self.vm.frame.visible_events().len() {
            if let Some(goal) = self.on_event(state, position) {
                state = self.take_for_event(state, goal, position)?;
                used = position + 1;
            }
        }
        if used == hidden
            && let Some(goal) = self.choose(state, None)
        {
            state = self.take(goal)?;
        }
        Continue((state, used))
    }

    #[inline(never)]
    fn on_event(&mut self, state: &Node, position: usize) -> Option<Goal> {
        let event = self.vm.frame.visible_events()[position];
        let before = self.vm.frame.make_current(position);
        let goal = self.choose(state, Some(event));
        self.vm.frame.make_current(before);
        goal
    }

    /// The hooks read the occurrence that it is taken for, and the body's cleanups do not.
    #[cold]
    fn take_for_event(
        &mut self,
        state: &Node,
        goal: Goal,
        position: usize,
    ) -> ControlFlow<Status, &'a Node> {
        self.vm.halt_children(state, Halt::StateLeft);
        let before = self.vm.frame.make_current(position);
        let taken = self.take(goal);
        self.vm.frame.make_current(before);
        taken
    }

    #[cold]
    fn begin(&mut self) -> NodeId {
        let history = self.history.filter(|it| self.vm.test(self.machine.id, it.condition));
        let last = history.and_then(|it| self.vm.frame.cursor(it.last_state).node());
        self.enter(last.unwrap_or(self.machine.children[0]))
    }

    fn enter(&mut self, id: NodeId) -> NodeId {
        let state = self.vm.node(id);
        self.vm.clear_cursors(state);
        let frame = &mut *self.vm.frame;
        frame.set_int(state.field(STATE_ENTERED), frame.now);
        frame.set_int(state.field(STATE_OUTCOME), Cursor::IDLE.0.into());
        frame.set_cursor(state.cursor, Cursor::at(id));
        if let Held::StateFlag(flag) = state.held {
            frame.set_flag(flag, true);
        }
        frame.trace(|| Trace::Started { node: id });
        self.remember(Cursor::at(id));
        for index in state.enter_hooks.clone() {
            self.vm.run_once(state, index as usize);
        }
        id
    }

    fn remember(&mut self, state: Cursor) {
        if let Some(history) = self.history {
            self.vm.frame.set_cursor(history.last_state, state);
        }
    }

    /// Where the first transition that holds leads: of those on `event`, or of those without one.
    #[inline(always)]
    fn choose(&mut self, state: &Node, event: Option<u32>) -> Option<Goal> {
        let Self { vm, machine, .. } = self;
        let leaves = |transition: &Transition| leaves(machine, transition, state);
        match first_that_holds(vm, machine, state, event, leaves) {
            None => first_that_holds(vm, state, state, event, |_| true),
            goal => goal,
        }
    }

    #[cold]
    fn take(&mut self, goal: Goal) -> ControlFlow<Status, &'a Node> {
        self.vm.halt_child(self.machine, 0, Halt::StateLeft);
        if let Goal::State(index) = goal {
            let state = self.enter(self.machine.children[index as usize]);
            return Continue(self.vm.node(state));
        }
        self.remember(Cursor::IDLE);
        Break(Status::success_if(goal == Goal::Success))
    }
}

#[inline(always)]
fn first_that_holds(
    vm: &mut Vm,
    owner: &Node,
    state: &Node,
    event: Option<u32>,
    applies: impl Fn(&Transition) -> bool,
) -> Option<Goal> {
    for (index, transition) in owner.transitions.iter().enumerate() {
        let waits_for = if let On::Event(event) = transition.on { Some(event) } else { None };
        if waits_for == event
            && applies(transition)
            && holds(vm, owner.id, index, transition, state)
        {
            return Some(transition.to);
        }
    }
    None
}

/// An `any` transition only applies if it leads out of the current state.
#[inline]
fn leaves(machine: &Node, transition: &Transition, state: &Node) -> bool {
    !matches!(transition.to, Goal::State(index) if machine.children[index as usize] == state.id)
}

#[inline]
fn body_allows(on: On, outcome: i64) -> bool {
    match on {
        On::Done => outcome != Cursor::IDLE.0.into(),
        On::Success => outcome == Cursor::SUCCESS.0.into(),
        On::Failure => outcome == Cursor::FAILURE.0.into(),
        On::Always | On::Event(_) => true,
    }
}

#[inline(always)]
fn holds(vm: &mut Vm, owner: NodeId, index: usize, transition: &Transition, state: &Node) -> bool {
    let tried = |verdict| Trace::Tried { owner, index, verdict };
    if transition.on != On::Always
        && !body_allows(transition.on, vm.frame.int(state.field(STATE_OUTCOME)))
    {
        vm.frame.trace(|| tried(Verdict::BodyNotDone));
        return false;
    }
    if let Some(after) = transition.after {
        let delay = vm.duration(owner, after);
        let due = delay.map(|delay| vm.frame.int(state.field(STATE_ENTERED)).saturating_add(delay));
        let left = due.map(|due| due.saturating_sub(vm.frame.now));
        if left.is_none_or(|left| left > 0) {
            vm.frame.trace(|| {
                tried(left.map_or(Verdict::Faulted, |left| Verdict::TooEarly(duration(left))))
            });
            return false;
        }
    }
    let holds = transition.when.is_none_or(|when| vm.test(owner, when));
    vm.frame.trace(|| tried(if holds { Verdict::Taken } else { Verdict::ConditionFalse }));
    holds
}

#[inline]
fn tick_body(vm: &mut Vm, state: &Node) {
    let mut running = false;
    let mut failed = false;
    for index in state.hooks as usize..state.children.len() {
        let cursor = vm.frame.cursor(state.child_cursor(index));
        let finished = matches!(cursor, Cursor::SUCCESS | Cursor::FAILURE);
        let status = if finished { cursor.answer() } else { vm.tick_child(state, index) };
        running |= status == Status::Running;
        failed |= status == Status::Failure;
    }
    let finished = if failed { Cursor::FAILURE } else { Cursor::SUCCESS };
    let outcome = if running { Cursor::IDLE } else { finished };
    vm.frame.set_int(state.field(STATE_OUTCOME), outcome.0.into());
}

/// When the first transition without an event could next be taken, or have a clause evaluated.
pub(in crate::engine) fn wake(frame: &Frame, machine: &Node) -> i64 {
    let Some(state) = frame.cursor(machine.cursors).node() else { return AWAKE };
    let state = frame.program.at(state);
    let mut wake = NEVER;
    for owner in [machine, state] {
        for transition in &owner.transitions {
            if matches!(transition.on, On::Event(_))
                || owner.id == machine.id && !leaves(machine, transition, state)
                || !body_allows(transition.on, frame.int(state.field(STATE_OUTCOME)))
            {
                continue;
            }
            let Some(span) = transition.fixed_after else { return AWAKE };
            wake = wake.min(frame.int(state.field(STATE_ENTERED)).saturating_add(span));
        }
    }
    wake
}

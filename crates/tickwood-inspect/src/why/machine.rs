//! Why a machine is in one state and not another.

use tickwood::Status;
use tickwood::document::Trigger;
use tickwood::observe::Verdict;
use tickwood::program::{NodeInfo, TermForm};

use super::predicate::Clause;
use super::query::{Run, TickQuery, is_state};
use super::{Cause, Input, Reason};
use crate::record::{Step, machine_of};
use crate::words::{self, quoted};

impl<'a> TickQuery<'a> {
    fn last_state(self, machine: NodeInfo<'a>, run: &Run) -> Option<(NodeInfo<'a>, Run)> {
        let states = self.child_runs(machine, run).filter(|(it, _)| is_state(*it));
        states.max_by_key(|(_, it)| (it.steps.end, it.steps.start))
    }

    pub fn machine_result(self, machine: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        match self.last_state(machine, run) {
            Some((state, inner)) if run.status() == Status::Running => {
                self.in_state(state, &inner, causes)
            }
            _ => self.taken_before(machine, run.steps.end, causes),
        }
    }

    /// Says that the machine is in `state`, and how it got there.
    pub fn in_state(self, state: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        let machine = machine_of(state);
        let began = self.began(state, run);
        let since = began.as_ref().map(|(query, _)| query.moment.number()).filter(|_| !run.started);
        let since = since.map(|tick| format!(", since tick {tick}")).unwrap_or_default();
        let text = format!("the machine was in {}{since}", quoted(state));
        self.say(causes, machine, Reason::InState(state.id()), text);
        if let Some((query, run)) = began {
            query.taken_before(machine, run.steps.start, causes);
        }
    }

    /// Says which transition of `machine` was taken last before this position, if any was.
    pub fn taken_before(self, machine: NodeInfo<'a>, end: usize, causes: &mut Vec<Cause>) {
        for (at, step) in self.steps(0..end).rev() {
            match *step {
                Step::Started { node } if node == machine.id() => return,
                Step::Tried { owner, index, verdict: Verdict::Taken }
                    if machine_of(self.node(owner)).id() == machine.id() =>
                {
                    self.tried(self.node(owner), index, Verdict::Taken, at, causes);
                    let is_same = |(query, at): (Self, usize)| query.moment.steps()[at] == *step;
                    if self.had_waited(machine)
                        && self.moment.decision_of(machine).is_none()
                        && self.decision(machine).is_some_and(is_same)
                    {
                        self.explain_decision(machine, causes);
                    }
                    return;
                }
                _ => {}
            }
        }
    }

    /// Says where the machine was, and what became of each transition from there to `wanted`.
    pub fn other_state(
        self,
        machine: NodeInfo<'a>,
        run: &Run,
        wanted: NodeInfo<'a>,
        causes: &mut Vec<Cause>,
    ) {
        let Some((state, inner)) = self.last_state(machine, run) else {
            return self.say(
                causes,
                machine,
                Reason::NotTicked,
                "the machine was in no state".into(),
            );
        };
        let text = format!("the machine was in {}", quoted(state));
        self.say(causes, machine, Reason::InState(state.id()), text);
        let moved = inner.started || inner.outcome.status().is_none();
        if moved {
            self.taken_before(machine, run.steps.end, causes);
        }
        let known = causes.len();
        let visited =
            self.child_runs(machine, run).map(|(state, _)| state).filter(|&it| is_state(it));
        for owner in [machine].into_iter().chain(visited) {
            let leading = owner
                .transitions()
                .enumerate()
                .filter(|(_, it)| it.target().is_some_and(|it| it.id() == wanted.id()));
            leading.for_each(|(index, _)| self.not_taken(owner, index, run, causes));
        }
        if causes.len() == known {
            let text = format!("no transition leads from {} to {}", quoted(state), quoted(wanted));
            self.say(causes, state, Reason::NoTransition, text);
        }
    }

    fn not_taken(self, owner: NodeInfo<'a>, index: usize, run: &Run, causes: &mut Vec<Cause>) {
        let tried = self.steps(run.steps.clone()).rev().find_map(|(at, step)| match *step {
            Step::Tried { owner: it, index: own, verdict } if (it, own) == (owner.id(), index) => {
                Some((at, verdict))
            }
            _ => None,
        });
        if let Some((at, verdict)) = tried {
            return self.tried(owner, index, verdict, at, causes);
        }
        let Some(transition) = owner.transitions().nth(index) else { return };
        let arrived =
            |name: &str| self.moment.steps().contains(&Step::Received { event: name.into() });
        let (text, inputs) = match transition.on() {
            Some(Trigger::Event(event)) if !arrived(&event) => {
                let input = Input::Event(format!("received({event})"), false);
                (format!("was waiting for the event {}", quoted(&event)), vec![input])
            }
            _ => ("was not tried, as another transition came first".into(), Vec::new()),
        };
        self.say_of_transition(owner, index, None, &text, inputs, causes);
    }

    /// `at` is the position of the step that gives the verdict.
    pub fn tried(
        self,
        owner: NodeInfo<'a>,
        index: usize,
        verdict: Verdict,
        at: usize,
        causes: &mut Vec<Cause>,
    ) {
        let when = owner.transitions().nth(index).and_then(|it| it.when());
        let clause = when
            .filter(|it| it.form() != TermForm::Constant)
            .and_then(|_| self.clause(owner.id(), at));
        let fault = self.steps(at.saturating_sub(1)..at).find_map(|(_, step)| match step {
            Step::Fault { cause, .. } => Some(cause),
            _ => None,
        });
        let is_put_off = verdict == Verdict::Taken && self.is_put_off(machine_of(owner), at);
        let taken = if is_put_off { "was chosen" } else { "was taken" };
        let (text, inputs) = match (verdict, clause, fault) {
            (Verdict::Taken, Some(Clause { text, inputs, .. }), _) => {
                (format!("{taken}: {text}"), inputs)
            }
            (Verdict::Taken, ..) => (taken.into(), Vec::new()),
            (Verdict::TooEarly(left), ..) => {
                (format!("had {} to go", words::time(left)), Vec::new())
            }
            (Verdict::BodyNotDone, ..) => {
                ("was not taken: the state's body had not finished that way".into(), Vec::new())
            }
            (_, _, Some(cause)) => (format!("faulted: {cause}"), Vec::new()),
            (_, Some(Clause { text, inputs, .. }), _) => (format!("was not taken: {text}"), inputs),
            _ => ("was not taken".into(), Vec::new()),
        };
        self.say_of_transition(owner, index, Some(verdict), &text, inputs, causes);
    }

    /// Whether the transition that held at this position had to wait for the state's body.
    fn is_put_off(self, machine: NodeInfo, at: usize) -> bool {
        let is_own = |node| machine_of(self.node(node)).id() == machine.id();
        let next = self.steps(at + 1..self.whole().end).find_map(|(_, step)| match *step {
            Step::Halted { node, .. } if is_own(node) => Some(false),
            Step::Stopping { by, .. } if by == machine.id() => Some(true),
            Step::Tried { owner, verdict: Verdict::Taken, .. } if is_own(owner) => Some(true),
            _ => None,
        });
        next.unwrap_or_else(|| self.moment.waits().any(|wait| wait.by == machine.id()))
    }

    fn say_of_transition(
        self,
        owner: NodeInfo,
        index: usize,
        verdict: Option<Verdict>,
        text: &str,
        inputs: Vec<Input>,
        causes: &mut Vec<Cause>,
    ) {
        let Some(transition) = owner.transitions().nth(index) else { return };
        let known = causes.len();
        let machine = machine_of(owner);
        // What it decided on came in an earlier tick.
        let ends_a_wait = verdict == Some(Verdict::Taken)
            && !transition.is_forced()
            && self.had_waited(machine)
            && self.moment.decision_of(machine).is_none();
        let occurrence = match transition.on() {
            _ if ends_a_wait => None,
            Some(Trigger::Event(event)) if verdict.is_some() => self.only_arrival(&event),
            _ => None,
        };
        let occurrence = occurrence.unwrap_or_default();
        let text = format!("{}{occurrence} {text}", quoted(words::transition(transition)));
        self.say_with(causes, owner, Reason::Transition { index, verdict }, text, inputs);
        if let (Some(cause), Some((source, span))) = (causes.get_mut(known), transition.place()) {
            cause.place = words::visible(&words::line(source, span));
        }
    }
}

//! Why a node that ran gave the answer that it did.

use std::time::Duration;

use tickwood::Status;
use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::observe::HostCall;
use tickwood::program::{NodeInfo, Role};

use super::control::is_control;
use super::query::{MOST_CAUSES, Run, TickQuery, goes_on, is_state};
use super::scores::rescores;
use super::{Cause, Input, Reason};
use crate::record::{Outcome, Step};
use crate::words::{self, answered, quoted};

impl<'a> TickQuery<'a> {
    pub fn explain_outcome(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        match run.outcome {
            Outcome::Halted(why) => self.explain_halt(node, run.steps.end, why, causes),
            Outcome::Answered(_) => self.explain_answer(node, run, causes),
        }
    }

    /// Passes over the nodes that only hand an answer up.
    pub fn explain_answer(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        if causes.len() >= MOST_CAUSES || self.answered_for_itself(node, run, causes) {
            return;
        }
        match (node.builtin(), goes_on(node)) {
            (Some(BuiltinId::Machine), _) => self.machine_result(node, run, causes),
            _ if is_state(node) => self.in_state(node, run, causes),
            (Some(BuiltinId::ForEach), _) => self.for_each_result(node, run, causes),
            (Some(BuiltinId::PickBest), _) => self.pick_result(node, run, causes),
            _ if node.kind() == NodeKind::SlotCall => self.slot_result(node, run, causes),
            _ if node.children().len() == 0 => self.leaf(node, run, causes),
            (Some(builtin), _) if builtin.is_parallel() => self.explain_parallel(node, run, causes),
            (_, Some(goes_on)) => self.explain_ordered(node, run, goes_on, causes),
            _ if is_control(node) => self.control_result(node, run, causes),
            _ => self.decorator(node, run, causes),
        }
    }

    pub fn leaf(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        let status = run.status();
        let name = quoted(node);
        let mut inputs = self.reads(node, &run.steps);
        let read = self.listed(&inputs);
        let text = match node.builtin() {
            Some(BuiltinId::Check | BuiltinId::WaitUntil | BuiltinId::WaitFor) => {
                return self.predicate(node, &run.steps, causes);
            }
            _ if status == Status::Failure && self.faulted(node, &run.steps, causes) => return,
            Some(_) if self.clock(node, run, causes) => return,
            Some(BuiltinId::Succeed) => format!("{name} always succeeds"),
            Some(BuiltinId::Fail) => format!("{name} always fails"),
            Some(BuiltinId::Hold) => format!("{name} never finishes"),
            Some(BuiltinId::Emit) if status == Status::Failure => {
                format!("{name} failed, as too many events were waiting")
            }
            None if node.kind() == NodeKind::Condition => {
                let holds = status == Status::Success;
                inputs.insert(0, Input::Condition(words::unlabeled(node), holds));
                format!("{name} was {holds}{read}")
            }
            None if !self.was_called(node, run) => {
                let text = format!("{name} was not called");
                return self.say(causes, node, Reason::LeftRunning, text);
            }
            None => format!("{name} answered {status}{read}"),
            Some(_) => format!("{name} {}{read}", answered(status)),
        };
        self.say_with(causes, node, Reason::Answered(status), text, inputs);
    }

    fn was_called(self, node: NodeInfo, run: &Run) -> bool {
        let call = |step: &Step| match step {
            Step::Called { how, .. } if *how != HostCall::Check => Some(()),
            _ => None,
        };
        self.last_step_of(node, &run.steps, call).is_some()
    }

    /// Says what `node` saw on the clock, if it looked.
    pub fn clock(self, node: NodeInfo, run: &Run, causes: &mut Vec<Cause>) -> bool {
        let left =
            |step: &Step| if let Step::TimeLeft { left, .. } = *step { Some(left) } else { None };
        let Some(left) = self.last_step_of(node, &run.steps, left) else { return false };
        let name = quoted(node);
        let time = words::time(left);
        let text = match (node.builtin(), left) {
            (Some(BuiltinId::Cooldown), Duration::ZERO) => format!("{name} was ready"),
            (Some(BuiltinId::Sensor), Duration::ZERO) => format!("{name} was due to probe"),
            (Some(BuiltinId::Sensor), _) => format!("{name} had {time} left until its next probe"),
            (_, Duration::ZERO) => format!("the time of {name} was up"),
            _ => format!("{name} had {time} left"),
        };
        self.say(causes, node, Reason::TimeLeft(left), text);
        true
    }

    fn runs_left(self, node: NodeInfo, run: &Run) -> Option<u64> {
        self.last_step_of(node, &run.steps, |step| {
            if let Step::RunsLeft { left, .. } = *step { Some(left) } else { None }
        })
    }

    /// Says why a decorator did not tick its child, if it was its own doing.
    pub fn refused(self, node: NodeInfo, run: &Run, causes: &mut Vec<Cause>) -> bool {
        match node.builtin() {
            Some(BuiltinId::Guard) => self.predicate(node, &run.steps, causes),
            _ if self.faulted(node, &run.steps, causes) => {}
            _ if self.clock(node, run, causes) => {}
            _ if self.runs_left(node, run) == Some(0) => {
                let inputs = self.reads(node, &run.steps);
                let text = format!("{} had no runs left{}", quoted(node), self.listed(&inputs));
                self.say_with(causes, node, Reason::RunsLeft(0), text, inputs);
            }
            _ => return false,
        }
        true
    }

    fn decorator(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        let body = self.child_runs(node, run).find(|(child, _)| child.role() == Role::Child);
        let answer =
            body.filter(|(_, it)| it.outcome.status().is_some() || run.status() == Status::Running);
        let Some((child, inner)) = answer else {
            if !self.refused(node, run, causes) {
                self.leaf(node, run, causes);
            }
            return;
        };
        let name = quoted(node);
        let from = inner.status();
        let to = run.status();
        let repeats = node.builtin().is_some_and(BuiltinId::repeats);
        let mut say = |reason, text| self.say(causes, node, reason, text);
        if repeats && self.runs_left(node, run) == Some(0) {
            say(Reason::RunsLeft(0), format!("that was the last run of {name}"));
        } else if repeats && from != to {
            say(Reason::Repeats, format!("{name} starts its child again on the next tick"));
        } else if from != to {
            say(Reason::Turned(to), format!("{name} turned {from} into {to}"));
        }
        self.explain_answer(child, &inner, causes);
    }

    fn explain_ordered(
        self,
        node: NodeInfo<'a>,
        run: &Run,
        goes_on: Status,
        causes: &mut Vec<Cause>,
    ) {
        if let Some((child, inner)) = self.stopping_child(node, run, goes_on) {
            return self.explain_answer(child, &inner, causes);
        }
        let text = format!("every child that {} tried {}", quoted(node), answered(goes_on));
        self.say(causes, node, Reason::EveryChild(goes_on), text);
        for child in node.children().take(MOST_CAUSES) {
            match self.run_in(child, &run.steps) {
                Some(inner) => self.explain_answer(child, &inner, causes),
                None => _ = self.left_out(child, run, causes),
            }
        }
    }

    /// The child past which a sequence or selector did not go.
    pub fn stopping_child(
        self,
        node: NodeInfo<'a>,
        run: &Run,
        goes_on: Status,
    ) -> Option<(NodeInfo<'a>, Run)> {
        if rescores(node) && run.outcome.status().is_some() {
            return self.answering_child(node, run);
        }
        self.child_runs(node, run)
            .find(|(_, it)| it.status() != goes_on)
            .filter(|_| run.status() != goes_on)
    }

    fn explain_parallel(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        let name = quoted(node);
        let status = run.status();
        let mut deciding: Vec<_> = self.child_runs(node, run).collect();
        let text = match status {
            Status::Running => format!("{name} was waiting for more of its children to finish"),
            _ if node.builtin() == Some(BuiltinId::Race) => {
                format!("{name} ends with its first child to finish")
            }
            Status::Success => format!("enough children of {name} had succeeded"),
            Status::Failure => format!("too many children of {name} had failed"),
        };
        self.say(causes, node, Reason::Counted(status), text);
        deciding.retain(|(_, it)| it.outcome == run.outcome);
        deciding.iter().for_each(|(child, inner)| self.explain_answer(*child, inner, causes));
    }
}

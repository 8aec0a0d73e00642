//! Why a node that ran gave the answer that it did.

use std::time::Duration;

use tickwood::Status;
use tickwood::catalog::NodeKind;
use tickwood::observe::HostCall;
use tickwood::program::{NodeInfo, Role};

use super::control::is_control;
use super::query::{MOST_CAUSES, Run, TickQuery, builtin};
use super::{Cause, Input, Reason};
use crate::record::{Outcome, Step};
use crate::words::{self, answered, quoted};

/// The answer on which a sequence or selector goes on to its next child.
pub(super) fn goes_on(node: NodeInfo) -> Option<Status> {
    match builtin(node) {
        name if name.ends_with("sequence") => Some(Status::Success),
        name if name.ends_with("selector") => Some(Status::Failure),
        _ => None,
    }
}

impl<'a> TickQuery<'a> {
    pub fn explain_outcome(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        match run.outcome {
            Outcome::Halted(why) => self.explain_halt(node, run.steps.end, why, causes),
            Outcome::Answered(_) => self.explain_answer(node, run, causes),
        }
    }

    /// Passes over the nodes that only hand an answer up.
    pub fn explain_answer(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        if causes.len() >= MOST_CAUSES {
            return;
        }
        match (builtin(node), goes_on(node)) {
            ("machine", _) => self.machine_result(node, run, causes),
            ("state", _) => self.in_state(node, run, causes),
            _ if node.children().len() == 0 => self.leaf(node, run, causes),
            ("parallel" | "race", _) => self.explain_parallel(node, run, causes),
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
        let text = match builtin(node) {
            "check" | "wait_until" | "wait_for" => return self.predicate(node, &run.steps, causes),
            _ if status == Status::Failure && self.faulted(node, &run.steps, causes) => return,
            "wait" if self.clock(node, run, causes) => return,
            "succeed" => format!("{name} always succeeds"),
            "fail" => format!("{name} always fails"),
            "hold" => format!("{name} never finishes"),
            "emit" if status == Status::Failure => {
                format!("{name} failed, as too many events were waiting")
            }
            "" if node.kind() == NodeKind::Condition => {
                let holds = status == Status::Success;
                inputs.insert(0, Input::Condition(words::unlabeled(node), holds));
                format!("{name} was {holds}{read}")
            }
            "" if !self.was_called(node, run) => {
                let text = format!("{name} was not called");
                return self.say(causes, node, Reason::LeftRunning, text);
            }
            "" => format!("{name} answered {status}{read}"),
            _ => format!("{name} {}{read}", answered(status)),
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
        let text = match (builtin(node), left) {
            ("cooldown", Duration::ZERO) => format!("{name} was ready"),
            ("sensor", Duration::ZERO) => format!("{name} was due to probe"),
            ("sensor", _) => format!("{name} had {time} left until its next probe"),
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
        match builtin(node) {
            "guard" => self.predicate(node, &run.steps, causes),
            _ if self.faulted(node, &run.steps, causes) => {}
            "cooldown" | "timeout" | "sensor" => return self.clock(node, run, causes),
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
        match (builtin(node), self.runs_left(node, run)) {
            ("repeat" | "retry", Some(0)) => {
                self.say(
                    causes,
                    node,
                    Reason::RunsLeft(0),
                    format!("that was the last run of {name}"),
                );
            }
            _ if from == to => {}
            ("repeat" | "retry", _) => {
                self.say(
                    causes,
                    node,
                    Reason::Repeats,
                    format!("{name} starts its child again on the next tick"),
                );
            }
            _ => self.say(
                causes,
                node,
                Reason::Turned(to),
                format!("{name} turned {from} into {to}"),
            ),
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
            _ if builtin(node) == "race" => format!("{name} ends with its first child to finish"),
            Status::Success => format!("enough children of {name} had succeeded"),
            Status::Failure => format!("too many children of {name} had failed"),
        };
        self.say(causes, node, Reason::Counted(status), text);
        deciding.retain(|(_, it)| it.outcome == run.outcome);
        deciding.iter().for_each(|(child, inner)| self.explain_answer(*child, inner, causes));
    }
}

//! Who halted a node, and why.

use tickwood::Halt;
use tickwood::catalog::BuiltinId;
use tickwood::program::NodeInfo;

use super::control::is_control;
use super::query::{Run, TickQuery, goes_on};
use super::scores::rescores;
use super::{Cause, Reason};
use crate::record::{Outcome, Step};
use crate::words::{self, quoted};

impl<'a> TickQuery<'a> {
    /// `at` is the position of the step that halted `node`.
    pub fn explain_halt(
        self,
        node: NodeInfo<'a>,
        mut at: usize,
        why: Halt,
        causes: &mut Vec<Cause>,
    ) {
        let mut top = node;
        // A halt passes up from the lowest node, and ends below the one that ordered it.
        let (halter, run) = loop {
            let Some((parent, run)) =
                top.parent().and_then(|it| Some((it, self.run_around(it, at)?)))
            else {
                return self.say(
                    causes,
                    top,
                    Reason::Halted(why),
                    format!("{} was halted ({why})", self.subject(top)),
                );
            };
            // A control that answered after this halt ordered it, whatever became of it later.
            let answer = |step: &Step| matches!(step, Step::Called { .. }).then_some(());
            if run.outcome != Outcome::Halted(why)
                && let Some(by) = self.asked_to_stop(parent, at, why)
            {
                let text = format!("{} was halted by {} ({why})", self.subject(top), quoted(by));
                self.say(causes, by, Reason::Halted(why), text);
                return match self.wait_through(by).filter(|wait| wait.by == by.id()) {
                    Some(wait) => self.explain_wait(wait, causes),
                    None => self.explain_decision(by, causes),
                };
            }
            if run.outcome != Outcome::Halted(why)
                || (is_control(parent)
                    && self.last_step_of(parent, &(at..run.steps.end), answer).is_some())
                || (why == Halt::RunOnce && top.role().runs_once())
            {
                break (parent, run);
            }
            top = parent;
            at = run.steps.end;
        };
        let subject = self.subject(top);
        let mut say = |text: String| self.say(causes, halter, Reason::Halted(why), text);
        match (halter.builtin(), why) {
            (Some(BuiltinId::Machine), Halt::StateLeft) => {
                say(format!("the machine left {}", quoted(top)));
                self.taken_before(halter, at, causes);
            }
            (_, Halt::RunOnce) if !is_control(halter) => say(format!(
                "{subject} was still running, and {} runs it only once",
                quoted(halter)
            )),
            (builtin, _) => {
                say(format!("{subject} was halted by {} ({why})", quoted(halter)));
                match (builtin, why) {
                    (Some(BuiltinId::Selector), Halt::Preempted) => {
                        self.explain_takeover(halter, &run, at, causes)
                    }
                    (Some(BuiltinId::Suspend), _) if !self.had_waited(halter) => {
                        self.predicate(halter, &(0..at), causes)
                    }
                    _ if rescores(halter) => self.explain_scores(halter, causes),
                    _ if self.had_waited(halter) => self.explain_decision(halter, causes),
                    (_, Halt::Preempted) => self.explain_preemption(halter, &run, causes),
                    _ => self.explain_answer(halter, &run, causes),
                }
            }
        }
    }

    /// The interrupter at or above `node` that began to wait, after this step, for something in it.
    /// The nodes between stay until that has stopped, so the halt does not pass up to it.
    fn asked_to_stop(self, node: NodeInfo, at: usize, reason: Halt) -> Option<NodeInfo<'a>> {
        self.steps(at..self.whole().end).find_map(|(_, step)| match *step {
            Step::Stopping { node: slow, by, why } if why == reason && node.contains(slow) => {
                Some(self.node(by)).filter(|by| by.contains(node.id()))
            }
            _ => None,
        })
    }

    /// Only the node that was asked about is "it".
    fn subject(self, node: NodeInfo) -> String {
        if node.id() == self.asked { "it".into() } else { words::title(node) }
    }

    /// The run of `node` that this position lies in.
    pub fn run_around(self, node: NodeInfo, at: usize) -> Option<Run> {
        let ends = |step: &Step| matches!(step, Step::Finished { .. } | Step::Halted { .. });
        let mut later = self.steps(at..self.whole().end);
        let end = later.find(|(_, step)| step.node() == Some(node.id()) && ends(step));
        self.run_in(node, &(0..end.map_or(self.whole().end, |(at, _)| at + 1)))
    }

    fn explain_takeover(
        self,
        selector: NodeInfo<'a>,
        run: &Run,
        at: usize,
        causes: &mut Vec<Cause>,
    ) {
        let guard = self.steps(run.steps.start..at).rev().find_map(|(_, step)| match *step {
            Step::Watched { node, was: false, is: true } if selector.contains(node) => Some(node),
            _ => None,
        });
        match guard {
            Some(guard) => self.predicate(self.node(guard), &(0..at), causes),
            None => self.explain_decision(selector, causes),
        }
    }

    /// An earlier child of a reactive composite did not let it go on.
    fn explain_preemption(self, parent: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        let Some((child, inner)) =
            goes_on(parent).and_then(|it| self.stopping_child(parent, run, it))
        else {
            return self.explain_answer(parent, run, causes);
        };
        self.stopped_at(parent, child, &inner, causes);
        // What opened that branch matters more than what its action then answered.
        let runs = std::iter::successors(Some((child, inner)), |(node, run)| {
            self.child_runs(*node, run).rfind(|(_, it)| it.status() == run.status())
        });
        let path: Vec<_> = runs.collect();
        for [(parent, run), (child, inner)] in path.array_windows() {
            self.explain_why_ticked(*parent, run, *child, inner, causes);
        }
    }
}

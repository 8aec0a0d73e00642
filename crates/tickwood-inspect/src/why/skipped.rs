//! Why a node had no part in a tick.

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::program::{NodeInfo, Role};
use tickwood::{Halt, Value};

use super::query::{Run, TickQuery, goes_on, is_state, through_calls};
use super::scores::rescores;
use super::{Cause, Reason};
use crate::record::{Outcome, Step};
use crate::words::{self, answered, quoted};

impl<'a> TickQuery<'a> {
    /// The lowest node above `node` that took part is the one that kept it out.
    pub fn explain_skip(self, node: NodeInfo<'a>, causes: &mut Vec<Cause>) {
        let mut child = node;
        while let Some(parent) = child.parent() {
            if let Some(run) = self.last_run(parent) {
                self.explain_why_not_ticked(parent, &run, child, causes);
                return self.explain_occasion(parent, &run, causes);
            }
            child = parent;
        }
        self.say(causes, child, Reason::NotTicked, "the recording has no step of the root".into());
    }

    /// Says for which item or occurrence `node` had this run, since it may have had others.
    fn explain_occasion(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        let path = std::iter::successors(Some(node), |it| it.parent());
        for (parent, child) in path.filter_map(|child| Some((child.parent()?, child))) {
            let is_for_each = parent.builtin() == Some(BuiltinId::ForEach);
            if (is_for_each || child.role() == Role::Handler)
                && let Some(inner) = self.run_around(child, run.steps.end)
            {
                self.explain_turn(parent, child, &inner, causes);
            }
        }
    }

    fn explain_why_not_ticked(
        self,
        parent: NodeInfo<'a>,
        run: &Run,
        child: NodeInfo<'a>,
        causes: &mut Vec<Cause>,
    ) {
        let name = quoted(parent);
        let not_due = |text| (Reason::NotDue(child.role()), text);
        let is_parallel = parent.builtin().is_some_and(BuiltinId::is_parallel);
        let wait = self.wait_through(parent);
        let (reason, text) = match (parent.builtin(), child.role(), run.outcome) {
            (_, Role::Enter, _) => not_due(format!("`enter` runs only as {name} is entered")),
            (_, Role::Exit, _) => not_due(format!("`exit` runs only as {name} is left")),
            (_, Role::Cleanup, _) => {
                not_due(format!("{name} cleans up only when its first child ends"))
            }
            (_, Role::Block, _) | (_, Role::Outro, Outcome::Answered(_)) if wait.is_none() => {
                return self.not_its_time(parent, run, child, causes);
            }
            (_, _, Outcome::Halted(why))
                if !self.had_its_turn(parent, run, why) || self.ran_slow_below(parent) =>
            {
                return self.explain_halt(parent, run.steps.end, why, causes);
            }
            (_, Role::Handler, _) => return self.not_handled(parent, run, causes),
            (_, Role::Meanwhile, _) if wait.is_none() => {
                return self.not_its_time(parent, run, child, causes);
            }
            _ if self.answered_for_itself(parent, run, causes) => return,
            (_, Role::Outro, _) => return self.not_its_time(parent, run, child, causes),
            _ if rescores(parent) => return self.outscored(parent, run, child, causes),
            (Some(BuiltinId::ForEach), ..) => return self.no_item(parent, run, causes),
            _ if parent.kind() == NodeKind::SlotCall => return self.named(parent, run, causes),
            (Some(BuiltinId::Machine), ..) => return self.other_state(parent, run, child, causes),
            _ if is_parallel && run.started => return self.explain_answer(parent, run, causes),
            _ if is_parallel || is_state(parent) => {
                return self.explain_already_finished(parent, run, child, causes);
            }
            (Some(builtin), ..) if builtin.is_weighted() => {
                return self.explain_not_chosen(parent, run, child, causes);
            }
            _ if goes_on(parent).is_some() => return self.not_reached(parent, run, child, causes),
            _ if self.refused(parent, run, causes) => return,
            _ => (Reason::NotTicked, format!("{name} did not tick {}", quoted(child))),
        };
        self.say(causes, parent, reason, text);
    }

    /// Whether a node was ticked before it was halted.
    fn had_its_turn(self, node: NodeInfo, run: &Run, why: Halt) -> bool {
        if run.started {
            !is_state(node) || why != Halt::StateLeft || self.body_ran(node, run)
        } else {
            why != Halt::StateLeft && self.was_ticked(node, run)
        }
    }

    fn body_ran(self, state: NodeInfo, run: &Run) -> bool {
        state.children().any(|it| it.role() == Role::Child && self.run_in(it, &run.steps).is_some())
    }

    fn not_reached(
        self,
        parent: NodeInfo<'a>,
        run: &Run,
        child: NodeInfo<'a>,
        causes: &mut Vec<Cause>,
    ) {
        let stopper = goes_on(parent).and_then(|goes_on| self.stopping_child(parent, run, goes_on));
        if let Some((stopper, inner)) = stopper.filter(|(it, _)| it.id() < child.id()) {
            return self.stopped_at(parent, stopper, &inner, causes);
        }
        let guard = through_calls(child);
        let holder = self.ran_below(parent);
        let watched =
            |step: &Step| if let Step::Watched { is, .. } = *step { Some(is) } else { None };
        if let Some(is_true) = self.last_step_of(guard, &run.steps, watched) {
            if is_true {
                let text = format!(
                    "{} takes over only when it turns true, and it was true already",
                    quoted(guard)
                );
                self.say(causes, guard, Reason::AlreadyTrue, text);
            }
            self.predicate(guard, &run.steps, causes);
            if is_true {
                self.last_try(parent, run, child, causes);
            }
            return;
        }
        let rule = match parent.builtin() {
            Some(BuiltinId::Selector) => "which does not recheck this branch",
            Some(id) if id.is_reactive() && self.ran_slow_below(parent) => {
                "which does not go back while a `commit` runs"
            }
            _ => "which does not go back to an earlier step",
        };
        let text = format!("{} held the {}, {rule}", quoted(holder), quoted(parent));
        self.say(causes, parent, Reason::HeldBy(holder.id()), text);
        self.last_try(parent, run, child, causes);
    }

    pub fn stopped_at(
        self,
        parent: NodeInfo<'a>,
        child: NodeInfo<'a>,
        run: &Run,
        causes: &mut Vec<Cause>,
    ) {
        let status = run.status();
        let text = format!(
            "{} went no further than {}, which {}",
            quoted(parent),
            words::title(child),
            answered(status)
        );
        self.say(causes, parent, Reason::StoppedAt { child: child.id(), status }, text);
        self.explain_answer(child, run, causes);
    }

    fn explain_already_finished(
        self,
        parent: NodeInfo<'a>,
        run: &Run,
        child: NodeInfo<'a>,
        causes: &mut Vec<Cause>,
    ) {
        let text = format!(
            "{} had finished, and does not run again until {} starts over",
            words::title(child),
            quoted(parent)
        );
        self.say(causes, parent, Reason::AlreadyFinished(child.id()), text);
        self.last_try(parent, run, child, causes);
    }

    /// Says how `child` ended, earlier in this run of its parent.
    fn last_try(
        self,
        parent: NodeInfo<'a>,
        run: &Run,
        child: NodeInfo<'a>,
        causes: &mut Vec<Cause>,
    ) {
        if let Some((query, inner)) = self.tried_before(parent, run, child) {
            query.explain_outcome(child, &inner, causes);
        }
    }

    pub fn tried_before(self, parent: NodeInfo, run: &Run, child: NodeInfo) -> Option<(Self, Run)> {
        let mut started = run.started;
        for query in self.earlier().take_while(|it| it.moment.is_running(parent.id())) {
            let outer = query.last_run(parent).filter(|_| !started)?;
            if let Some(inner) = query.run_in(child, &outer.steps) {
                return Some((query, inner));
            }
            started = outer.started;
        }
        None
    }

    fn explain_not_chosen(
        self,
        parent: NodeInfo<'a>,
        run: &Run,
        child: NodeInfo<'a>,
        causes: &mut Vec<Cause>,
    ) {
        let began = self.began(parent, run);
        if began.as_ref().is_some_and(|(query, run)| query.left_out(child, run, causes)) {
            return;
        }
        let stopper = goes_on(parent).and_then(|goes_on| self.stopping_child(parent, run, goes_on));
        match stopper.filter(|_| self.tried_before(parent, run, child).is_none()) {
            Some((chosen, inner)) => {
                let is_ranked = parent.builtin() == Some(BuiltinId::UtilitySelector);
                let how = if is_ranked { "ranked" } else { "drew" };
                let text = format!(
                    "{} {how} {} ahead of it, and that {}",
                    quoted(parent),
                    words::title(chosen),
                    answered(inner.status())
                );
                self.say(causes, parent, Reason::Chose(chosen.id()), text);
                if let Some((query, run)) = began {
                    [chosen, child]
                        .into_iter()
                        .for_each(|it| query.explain_weight(it, &run, causes));
                }
            }
            None => self.explain_already_finished(parent, run, child, causes),
        }
    }

    /// The weight of `child` in the run in which its parent started, if it is given one.
    fn weight(self, child: NodeInfo, run: &Run) -> Option<f64> {
        let node = through_calls(child);
        if node.builtin() != Some(BuiltinId::Weight) || !run.started {
            return None;
        }
        let evaluated = self.last_step_of(node, &run.steps, |step| match step {
            Step::Evaluated { value, .. } => Some(value.clone()),
            Step::Fault { .. } => Some(Value::Int(0)),
            _ => None,
        });
        match evaluated.or_else(|| node.argument("weight")?.to_expr().as_literal())? {
            Value::Int(weight) => Some(weight as f64),
            Value::Float(weight) => Some(weight),
            _ => None,
        }
    }

    /// Says so, if its weight left `child` out.
    pub fn left_out(self, child: NodeInfo, run: &Run, causes: &mut Vec<Cause>) -> bool {
        let is_out = self.weight(child, run).is_some_and(|weight| weight <= 0.0 || weight.is_nan());
        if is_out {
            self.explain_weight(child, run, causes);
        }
        is_out
    }

    pub fn explain_weight(self, child: NodeInfo, run: &Run, causes: &mut Vec<Cause>) {
        let node = through_calls(child);
        let Some(weight) = self.weight(child, run) else { return };
        if !self.faulted(node, &run.steps, causes) {
            let inputs = self.reads(node, &run.steps);
            let effect = if weight > 0.0 { "" } else { ", which leaves it out" };
            let text = format!(
                "{} came to {}{}{effect}",
                quoted(node),
                words::value(&weight.into()),
                self.listed(&inputs)
            );
            self.say_with(causes, node, Reason::Weight(weight), text, inputs);
        }
    }
}

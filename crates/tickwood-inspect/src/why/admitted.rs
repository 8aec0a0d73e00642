//! The decisions that led to a node that ran.

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::program::{NodeInfo, Role};

use super::Cause;
use super::query::{MOST_CAUSES, Run, TickQuery, goes_on, is_state};
use super::scores::rescores;
use crate::record::Outcome;
use crate::vocabulary::Abort;

impl<'a> TickQuery<'a> {
    pub fn explain_way_in(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        let mut child = node;
        let mut inner = run.clone();
        while let Some(parent) = child.parent().filter(|_| causes.len() < MOST_CAUSES) {
            let Some(run) = self.run_around(parent, inner.steps.end) else { return };
            // The nodes above were not ticked: their halt is what ran it.
            if let (Role::Exit | Role::Cleanup | Role::Outro, Outcome::Halted(why)) =
                (child.role(), run.outcome)
            {
                return self.explain_halt(parent, run.steps.end, why, causes);
            }
            // Nor did those that are stopping decide anything.
            if let Some(wait) = self.wait_through(parent).filter(|_| child.role() != Role::Handler)
            {
                return self.explain_wait(wait, causes);
            }
            if let Outcome::Halted(why) = run.outcome
                && child.builtin() == Some(BuiltinId::Commit)
            {
                return self.explain_halt(parent, run.steps.end, why, causes);
            }
            // A state's own answer has said how it was entered.
            if !(child.id() == node.id() && is_state(node)) {
                self.explain_why_ticked(parent, &run, child, &inner, causes);
            }
            child = parent;
            inner = run;
        }
    }

    /// Says for which item or occurrence `parent`, a `for_each` or an `on_event`, ran `child`.
    pub fn explain_turn(
        self,
        parent: NodeInfo<'a>,
        child: NodeInfo<'a>,
        inner: &Run,
        causes: &mut Vec<Cause>,
    ) {
        match child.role() {
            Role::Handler => self.handled(parent, inner, causes),
            _ if parent.builtin() == Some(BuiltinId::ForEach) => {
                self.at_item(parent, child, inner, causes)
            }
            _ => {}
        }
    }

    /// Says why `parent` ticked `child`: now if it decides on every tick, else when it did decide.
    pub fn explain_why_ticked(
        self,
        parent: NodeInfo<'a>,
        run: &Run,
        child: NodeInfo<'a>,
        inner: &Run,
        causes: &mut Vec<Cause>,
    ) {
        if parent.kind() == NodeKind::SlotCall {
            return self.named(parent, run, causes);
        }
        // The game's own nodes do not say why they tick a child.
        let Some(builtin) = parent.builtin() else { return };
        let abort = parent.option(Abort::PARAMETER).map(Abort::from_word);
        let rechecks = builtin.is_reactive() || abort.is_some_and(|abort| abort.own);
        let decides_at_start = builtin == BuiltinId::Guard || builtin.goes_on_after().is_some();
        let decided = match builtin {
            BuiltinId::Machine if child.role() == Role::Block => {
                return self.taken_before(parent, inner.steps.start, causes);
            }
            BuiltinId::Suspend => return self.predicate(parent, &run.steps, causes),
            _ if rescores(parent) => return self.explain_scores(parent, causes),
            BuiltinId::Machine => return self.in_state(child, inner, causes),
            BuiltinId::ForEach | BuiltinId::OnEvent => {
                return self.explain_turn(parent, child, inner, causes);
            }
            _ if builtin.is_weighted() => self.began(parent, run),
            _ if rechecks || inner.started => Some((self, run.clone())),
            _ if decides_at_start => self
                .began(child, inner)
                .and_then(|(query, _)| Some((query, query.last_run(parent)?))),
            _ => None,
        };
        let Some((query, run)) = decided else { return };
        match builtin {
            BuiltinId::Guard => query.predicate(parent, &(0..run.steps.end), causes),
            BuiltinId::Cooldown => _ = query.clock(parent, &run, causes),
            _ if builtin.is_weighted() => query.explain_weight(child, &run, causes),
            _ => {
                let earlier = query.child_runs(parent, &run).filter(|(it, _)| it.id() < child.id());
                let passed = earlier.filter(|(_, it)| Some(it.status()) == goes_on(parent));
                passed.rev().for_each(|(sibling, run)| query.explain_answer(sibling, &run, causes));
            }
        }
    }
}

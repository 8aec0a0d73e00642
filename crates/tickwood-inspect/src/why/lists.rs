//! Which item a `for_each` was at, and how a `pick_best` chose.

use std::ops::Range;

use tickwood::program::{NodeInfo, TermForm, TermInfo};
use tickwood::{FaultCause, Status, Value};

use super::predicate::Clause;
use super::query::{Run, TickQuery};
use super::{Cause, Input, Reason};
use crate::record::Step;
use crate::words::{self, counted, quoted};

/// How many of the best items are named.
const BEST_FEW: usize = 3;

/// An item that a `pick_best` looked at.
struct Candidate<'a> {
    item: &'a Value,
    score: Option<f64>,
    fault: Option<FaultCause>,
    /// Where its `where` and `score` were evaluated. The first item's begins with the list.
    steps: Range<usize>,
}

impl<'a> TickQuery<'a> {
    pub fn for_each_result(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        if self.faulted(node, &run.steps, causes) {
            return;
        }
        let Some((child, inner)) = self.child_runs(node, run).next() else {
            return self.no_item(node, run, causes);
        };
        if run.status() == Status::Success {
            let passed = match inner.status() {
                Status::Failure => ", and it passes over a failure",
                _ => "",
            };
            let text = format!("{} had run its child for every item{passed}", quoted(node));
            self.say(causes, node, Reason::RunsLeft(0), text);
        }
        self.at_item(node, child, &inner, causes);
        self.explain_answer(child, &inner, causes);
    }

    /// Says why a `for_each` or a `pick_best` took no item at all.
    pub fn no_item(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        if !self.faulted(node, &run.steps, causes) {
            let inputs = self.reads(node, &run.steps);
            let text = format!("{} had no items{}", quoted(node), self.listed(&inputs));
            self.say_with(causes, node, Reason::NoItems, text, inputs);
        }
    }

    /// Says which item this run of a `for_each`'s child is for, if the tick that began it is kept.
    pub fn at_item(
        self,
        node: NodeInfo<'a>,
        child: NodeInfo<'a>,
        run: &Run,
        causes: &mut Vec<Cause>,
    ) {
        let Some((query, run)) = self.began(child, run) else { return };
        let before = query.steps(0..run.steps.start).rev().map(|(_, step)| step);
        let mut own = before.filter(|step| step.node() == Some(node.id()));
        let Some(Step::Assigned { value: item, .. }) = own.next() else { return };
        let item = words::value(item);
        let position = match own.next() {
            Some(Step::RunsLeft { left: ..=1, .. }) => format!("its last item, {item}"),
            Some(Step::RunsLeft { left, .. }) => format!("{item}, with {} more to go", left - 1),
            _ => format!("its first item, {item}"),
        };
        let since = query.moment.number();
        let since = (since != self.moment.number()).then(|| format!(", since tick {since}"));
        let text = format!("{} was at {position}{}", quoted(node), since.unwrap_or_default());
        self.say(causes, node, Reason::AtItem, text);
    }

    pub fn pick_result(self, node: NodeInfo<'a>, run: &Run, causes: &mut Vec<Cause>) {
        let candidates = self.candidates(node, run);
        let Some(last) = candidates.last() else { return self.no_item(node, run, causes) };
        // Past the tick's limit it stops, whatever it has found.
        if self.faulted(node, &(last.steps.end..run.steps.end), causes) {
            return;
        }
        let (mut scored, left_out): (Vec<_>, Vec<_>) =
            candidates.iter().partition(|it| it.score.is_some());
        // Stable, since the first of the best wins. Adding zero makes the two zeros one.
        let key = |it: &Candidate| it.score.unwrap_or_default() + 0.0;
        scored.sort_by(|a, b| key(b).total_cmp(&key(a)));
        let name = quoted(node.name());
        let items = counted(candidates.len(), "item");
        let why_out = why_left_out(&left_out);
        let text = match scored.first().map(|best| words::value(best.item)) {
            Some(best) if left_out.is_empty() => format!("{name} chose {best} out of {items}"),
            Some(best) => format!("{name} chose {best} out of {items}; {why_out}"),
            None => format!("{name} had none left of {items}: {why_out}"),
        };
        self.say(causes, node, Reason::Answered(run.status()), text);
        for candidate in scored.iter().chain(&left_out).take(BEST_FEW) {
            self.explain_candidate(node, candidate, causes);
        }
    }

    fn candidates(self, node: NodeInfo, run: &Run) -> Vec<Candidate<'a>> {
        let mut candidates = Vec::new();
        let mut start = run.steps.start;
        let mut fault = None;
        for (at, step) in
            self.steps(run.steps.clone()).filter(|(_, it)| it.node() == Some(node.id()))
        {
            match *step {
                Step::Fault { cause, .. } => fault = Some(cause),
                Step::Scored { ref item, score, .. } => {
                    candidates.push(Candidate {
                        item,
                        score,
                        fault: fault.take(),
                        steps: start..at,
                    });
                    start = at;
                }
                _ => {}
            }
        }
        candidates
    }

    fn explain_candidate(self, node: NodeInfo<'a>, candidate: &Candidate, causes: &mut Vec<Cause>) {
        let item = words::value(candidate.item);
        let (text, inputs) = match (candidate.score, candidate.fault) {
            (Some(score), _) => {
                let inputs = self.score_inputs(node, candidate);
                let score = words::value(&score.into());
                (format!("{item} scored {score}{}", self.listed(&inputs)), inputs)
            }
            (None, Some(cause)) => (format!("{item} was left out by a fault: {cause}"), Vec::new()),
            (None, None) => match self.where_clause(node, candidate) {
                Some(clause) => (format!("{item} was left out: {}", clause.text), clause.inputs),
                None => (format!("{item} was left out: `where` is always false"), Vec::new()),
            },
        };
        self.say_with(causes, node, Reason::Scored(candidate.score), text, inputs);
    }

    /// What the item's own variable held goes without saying.
    fn score_inputs(self, node: NodeInfo<'a>, candidate: &Candidate) -> Vec<Input> {
        let is_written_out =
            node.argument("score").is_none_or(|it| it.form() == TermForm::Constant);
        let mut inputs = Vec::new();
        if !is_written_out {
            inputs = self.inputs_before(node.id(), candidate.steps.end);
        }
        let item = node.argument("item").map(TermInfo::form);
        inputs.retain(
            |it| !matches!(*it, Input::Variable(id, _) if item == Some(TermForm::Variable(id))),
        );
        inputs
    }

    fn where_clause(self, node: NodeInfo<'a>, candidate: &Candidate) -> Option<Clause> {
        node.argument("where").filter(|it| it.form() != TermForm::Constant)?;
        self.clause(node.id(), candidate.steps.end)
    }
}

/// "`where` left out 2, and a fault 1"
fn why_left_out(left_out: &[&Candidate]) -> String {
    let faulted = left_out.iter().filter(|it| it.fault.is_some()).count();
    match (left_out.len() - faulted, faulted) {
        (refused, 0) => format!("`where` left out {refused}"),
        (0, faulted) => format!("a fault left out {faulted}"),
        (refused, faulted) => format!("`where` left out {refused}, and a fault {faulted}"),
    }
}

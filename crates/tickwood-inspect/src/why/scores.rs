//! The scores and marks of a `utility_selector` with `every`.

use tickwood::catalog::BuiltinId;
use tickwood::program::NodeInfo;
use tickwood::{Status, Value};

use super::query::{Run, TickQuery};
use super::{Cause, Reason};
use crate::record::{Outcome, Step};
use crate::words::{self, gist, quoted, title};

/// More would not fit a sentence.
const MOST_SCORES: usize = 8;

pub(super) fn rescores(node: NodeInfo) -> bool {
    node.builtin() == Some(BuiltinId::UtilitySelector) && node.argument("every").is_some()
}

struct Score<'a> {
    child: NodeInfo<'a>,
    weight: f64,
    is_marked: bool,
}

impl<'a> TickQuery<'a> {
    /// The scoring that ends at this step, highest first.
    fn scores(self, selector: NodeInfo, at: usize) -> Vec<Score<'a>> {
        let score = |(_, step): (usize, &Step)| match *step {
            Step::Weighed { node, weight: Value::Float(weight), is_marked } => {
                let child = self.node(node);
                (child.parent()?.id() == selector.id()).then_some(Score {
                    child,
                    weight,
                    is_marked,
                })
            }
            _ => None,
        };
        let newest_first = self.steps(0..at + 1).rev().filter_map(score);
        let mut scores: Vec<_> = newest_first.take(selector.children().len()).collect();
        scores.sort_by(|a, b| b.weight.total_cmp(&a.weight).then(a.child.id().cmp(&b.child.id())));
        scores
    }

    pub fn best_scored(self, selector: NodeInfo, at: usize) -> Option<NodeInfo<'a>> {
        let mut scores = self.scores(selector, at).into_iter();
        scores.find(|it| it.weight > 0.0 && !it.is_marked).map(|it| it.child)
    }

    /// Lists the last scoring, and says what went into the weight of the branch in question.
    pub fn explain_scores(self, selector: NodeInfo<'a>, causes: &mut Vec<Cause>) {
        let Some((query, at)) = self.decision(selector) else { return };
        let scores = query.scores(selector, at);
        let one = |score: &Score| {
            let mark = if score.is_marked { " (passed over, as it has failed)" } else { "" };
            format!("{} {}{mark}", title(gist(score.child)), words::value(&score.weight.into()))
        };
        let mut listed: Vec<_> = scores.iter().take(MOST_SCORES).map(one).collect();
        if scores.len() > MOST_SCORES {
            listed.push(format!("and {} more", scores.len() - MOST_SCORES));
        }
        let text = format!("{} scored {}", quoted(selector), listed.join(", "));
        query.say(causes, selector, Reason::Scores, text);
        if let Some(asked) = selector.children().find(|it| it.contains(self.asked)) {
            let outcome = Outcome::Answered(Status::Running);
            query.explain_weight(asked, &Run { steps: 0..at + 1, started: true, outcome }, causes);
        }
    }

    /// The child whose answer it gave. One that it stopped on the way gave none.
    pub fn answering_child(self, selector: NodeInfo<'a>, run: &Run) -> Option<(NodeInfo<'a>, Run)> {
        let alike = self.child_runs(selector, run).filter(|(_, it)| it.outcome == run.outcome);
        alike.max_by_key(|(_, it)| it.steps.end).filter(|_| run.status() != Status::Failure)
    }

    pub fn outscored(
        self,
        selector: NodeInfo<'a>,
        run: &Run,
        child: NodeInfo<'a>,
        causes: &mut Vec<Cause>,
    ) {
        let name = quoted(selector);
        match self.answering_child(selector, run) {
            Some((chosen, _)) => {
                let text = format!("{name} ran {}", title(gist(chosen)));
                self.say(causes, selector, Reason::Chose(chosen.id()), text);
            }
            None => {
                let text = format!("{name} did not tick {}", title(gist(child)));
                self.say(causes, selector, Reason::NotTicked, text);
            }
        }
        self.explain_scores(selector, causes);
        if let Some((query, inner)) = self.tried_before(selector, run, child)
            && inner.status() == Status::Failure
        {
            query.explain_answer(child, &inner, causes);
        }
    }
}

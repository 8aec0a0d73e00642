//! A branch in a few words: what it checks and what it does.

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::document::Node;
use tickwood::{Catalog, Status};

use super::node::title;
use crate::words::{self, quoted};

/// A branch with more children is left to the lines below it.
const MOST_CHILDREN: usize = 6;

/// Such as "In short: if `Hungry`, `FindFood`, then `Eat`.", for a sequence or a selector.
pub(super) fn gist(node: &Node, catalog: &Catalog) -> Option<String> {
    let branch = Branch { node, catalog };
    if !(2..=MOST_CHILDREN).contains(&branch.children().count()) {
        return None;
    }
    let gist = match branch.goes_on_in_order_after()? {
        Status::Success => branch.as_steps(),
        _ => branch.children().map(Branch::as_choice).collect::<Vec<_>>().join("; or else "),
    };
    Some(format!("In short: {gist}."))
}

#[derive(Clone, Copy)]
struct Branch<'a> {
    node: &'a Node,
    catalog: &'a Catalog,
}

impl Branch<'_> {
    fn is(self, builtin: BuiltinId) -> bool {
        self.catalog.builtin(self.node) == Some(builtin)
    }

    /// Success for a sequence and Failure for a selector, if it takes its children as written.
    fn goes_on_in_order_after(self) -> Option<Status> {
        self.catalog.builtin(self.node).filter(|id| !id.is_weighted())?.goes_on_after()
    }

    fn children(self) -> impl Iterator<Item = Self> {
        let all = self.node.children.iter().map(move |node| Self { node, ..self });
        all.filter(|child| !child.is(BuiltinId::Disabled))
    }

    fn only_child(self) -> Option<Self> {
        self.children().next().filter(|_| self.children().count() == 1)
    }

    /// What a `check` or a `guard` asks.
    fn predicate(self) -> Option<String> {
        self.catalog.get(&self.node.name)?.argument(&self.node.args, "condition").map(quoted)
    }

    /// What a condition, or an `invert` of one, asks.
    fn question(self) -> Option<String> {
        if self.is(BuiltinId::Invert) {
            return Some(format!("not {}", self.only_child()?.plain_question()?));
        }
        self.plain_question()
    }

    fn plain_question(self) -> Option<String> {
        if self.is(BuiltinId::Check) {
            return self.predicate();
        }
        let is_condition = self.catalog.get(&self.node.name)?.kind == NodeKind::Condition;
        is_condition.then(|| quoted(words::call(self.node)))
    }

    /// Its label or name, with one decorator's child for company.
    fn name(self) -> String {
        let call = quoted(words::call(self.node));
        match self.only_child() {
            _ if self.node.label.is_some() => title(self.node),
            Some(child) => format!("{} under {call}", title(child.node)),
            None if self.node.below().next().is_none() => call,
            None => title(self.node),
        }
    }

    /// A sequence's conditions and steps.
    fn as_steps(self) -> String {
        let questions: Vec<_> = self.children().map_while(Self::question).collect();
        let step = |child: Self| match child.question() {
            Some(question) => format!("check {question}"),
            None => child.name(),
        };
        let steps: Vec<_> = self.children().skip(questions.len()).map(step).collect();
        let questions = questions.join(" and ");
        let steps = steps.join(", then ");
        if questions.is_empty() {
            steps
        } else if steps.is_empty() {
            format!("succeed if {questions}")
        } else {
            format!("if {questions}, {steps}")
        }
    }

    /// One branch of a selector.
    fn as_choice(self) -> String {
        if let Some(question) = self.question() {
            return format!("succeed if {question}");
        }
        if self.is(BuiltinId::Guard)
            && let Some(predicate) = self.predicate()
            && let Some(child) = self.only_child()
        {
            return format!("if {predicate}, {}", child.name());
        }
        let is_sequence = self.goes_on_in_order_after() == Some(Status::Success);
        if is_sequence && (1..=MOST_CHILDREN).contains(&self.children().count()) {
            return self.as_steps();
        }
        self.name()
    }
}

//! What a tick says of nodes that are stopping or suspended.

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::observe::Verdict;
use tickwood::program::{NodeId, NodeInfo, Role, TermForm};
use tickwood::{Halt, Value};

use super::{Moment, Step};

/// The interrupter `by` waits for `node`, a `commit` or a `wind_down`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Wait {
    pub node: NodeId,
    pub by: NodeId,
    pub why: Halt,
}

pub(super) fn waits_in(steps: &[Step]) -> impl Iterator<Item = Wait> {
    steps.iter().filter_map(|step| match *step {
        Step::Stopping { node, by, why } => Some(Wait { node, by, why }),
        _ => None,
    })
}

/// The machine that a transition's owner is, or is a state of.
pub(crate) fn machine_of(owner: NodeInfo<'_>) -> NodeInfo<'_> {
    owner.parent().filter(|_| owner.kind() == NodeKind::State).unwrap_or(owner)
}

impl Moment {
    /// The waits that outlast this tick.
    pub(crate) fn waits(&self) -> impl Iterator<Item = Wait> {
        waits_in(self.steps()).filter(|wait| self.is_running(wait.node))
    }

    /// The waits that this tick began with.
    pub(crate) fn waits_before(&self) -> impl Iterator<Item = Wait> {
        waits_in(self.steps_before()).filter(|wait| self.was_running(wait.node))
    }

    /// The last step of this tick at which `interrupter` made the decision that it then waited on.
    /// For a `utility_selector`, that is any scoring.
    pub(crate) fn decision_of(&self, interrupter: NodeInfo) -> Option<usize> {
        let id = interrupter.id();
        let info = |node| self.version().node(node);
        let is_child = |node| {
            let mut above = std::iter::successors(info(node).parent(), |it| it.parent());
            above.find(|it| it.kind() != NodeKind::Call).is_some_and(|it| it.id() == id)
        };
        let steps = self.steps();
        if interrupter.builtin() == Some(BuiltinId::UtilitySelector) {
            let scores = |it: &Step| matches!(*it, Step::Weighed { node, .. } if is_child(node));
            return steps.iter().rposition(scores);
        }
        let is_report = |it: &Step| matches!(*it, Step::Stopping { by, .. } if by == id);
        steps.iter().any(is_report).then_some(())?;
        steps.iter().rposition(|step| match *step {
            Step::Tried { owner, verdict, .. } => {
                verdict == Verdict::Taken && machine_of(info(owner)).id() == id
            }
            Step::Watched { node, was, is } => is && !was && is_child(node),
            Step::Evaluated { node, .. } | Step::TimeLeft { node, .. } => {
                node == id && interrupter.kind() != NodeKind::Machine
            }
            _ => false,
        })
    }

    /// Whether `node` is the body of a `suspend` that kept it waiting in this tick.
    pub(crate) fn is_held(&self, node: NodeInfo) -> bool {
        let is_suspend = |it: &NodeInfo| it.builtin() == Some(BuiltinId::Suspend);
        let Some(suspend) = node.parent().filter(is_suspend) else { return false };
        let id = suspend.id();
        if node.role() != Role::Child || !self.is_running(id) {
            return false;
        }
        let asked = self.steps().iter().rev().find_map(|step| match step {
            Step::Evaluated { node, value, .. } if *node == id => Some(*value == Value::Bool(true)),
            Step::Fault { node, .. } if *node == id => Some(false),
            Step::Stopping { by, .. } if *by == id => Some(true),
            _ => None,
        });
        let constant = suspend.argument("condition").filter(|it| it.form() == TermForm::Constant);
        asked.unwrap_or_else(|| {
            constant.is_some_and(|it| it.to_expr().as_literal() == Some(Value::Bool(true)))
        })
    }
}

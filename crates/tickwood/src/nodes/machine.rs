//! `machine` and its states.

use super::prelude::*;
use crate::document::Expr;
use crate::ir::{History, On};
use crate::kinds::NodeKind;

pub(crate) const MACHINE: Builtin = Builtin {
    name: "machine",
    kind: NodeKind::Machine,
    doc: "A state machine. Starts in its first state, or with `history = true` in the one it was \
          last halted in. Runs until a transition leads to `success` or `failure`. With \
          `settle = true`, it follows a chain of transitions in one tick.",
    params: &[
        Param::value("history", Type::Bool).or(|| Expr::literal(false)),
        Param::switch("settle"),
    ],
    child_layout: ChildLayout::OneAtATime,
    keeps: |program, node| may_remember(program, node).then_some(CellKind::State),
    extras: |program, node| {
        if program.is_on(node, 1) {
            &[Field::Decision, Field::Visits]
        } else {
            decision_if(node.may_be_slow)
        }
    },
    emit: |emitter, node, exits| {
        let history = History { condition: node.args[0], last_state: node.cell };
        let history = may_remember(emitter.program, node).then_some(history);
        let settles = emitter.program.is_on(node, 1);
        emitter.control(node, Control::Machine { history, settles }, exits)
    },
    can_sleep: |_, _| true,
    wake: Wake::ByTransitions,
    ..Builtin::ACTION
};

/// Its machine runs it. Its fields are [`STATE_ENTERED`](crate::ir::STATE_ENTERED) and the outcome.
pub(crate) const STATE: Builtin = Builtin {
    name: "state",
    kind: NodeKind::State,
    child_layout: ChildLayout::Apart,
    fields: &[Field::Time, Field::Number],
    emit: |emitter, node, exits| {
        emitter.stretches(node);
        Entry::leaf(exits.failure)
    },
    can_sleep: |_, state| {
        state.transitions.iter().all(|it| it.on != On::Always || it.fixed_after.is_some())
    },
    ..Builtin::ACTION
};

/// Whether `history` is anything but a plain `false`.
fn may_remember(program: &Program, machine: &Node) -> bool {
    program.constant(machine.args[0]).is_none_or(|bits| bits != 0)
}

//! `timeout`.

use super::prelude::*;
use crate::ir::Slot;

pub(crate) const TIMEOUT: Builtin = Builtin {
    name: "timeout",
    doc: "Halts its child and fails if the child is still running when the duration has passed. \
          With `force`, it waits for no `commit` or `wind_down`.",
    params: &[Param::value("duration", Type::Duration), Param::switch("force")],
    keeps_answer: true,
    fields: &[Field::Time],
    fields_as_wrapper: |program, node| Some([program.constant_duration(node.args[0])?, 0]),
    emit,
    can_sleep: |_, _| true,
    wake: Wake::AtField(0),
    ..Builtin::DECORATOR
};

fn emit(emitter: &mut Emitter, node: &Node, exits: Exits) -> Entry {
    let deadline = node.field(0);
    let body = emitter.start(node.children[0], exits);
    let start = emitter.push(Operation::StartTimer {
        node: node.id,
        duration: node.args[0],
        max: None,
        deadline,
        exits: Exits { success: body, ..exits },
    });
    // Once it is due it stays so, and needs no memory of its decision.
    let due = if polite_deadline(emitter.program, node).is_some() {
        emitter.stop_inside(node, Halt::Timeout, exits.failure)
    } else {
        emitter.push(Operation::HaltInside {
            node: node.id,
            why: Halt::Timeout,
            next: exits.failure,
        })
    };
    let early = emitter.push(Operation::ResumeInside { node: node.id, afresh: body });
    let recheck = emitter.push(Operation::IfDue { node: node.id, deadline, due, early });
    Entry::rechecking(start, recheck)
}

/// The deadline of `node`, if it is a `timeout` that can have to wait for its child to stop.
pub(crate) fn polite_deadline(program: &Program, node: &Node) -> Option<Slot> {
    (node.is(&TIMEOUT) && node.may_be_slow && !program.is_on(node, 1)).then(|| node.field(0))
}

//! `cooldown`.

use super::prelude::*;
use crate::ir::Counted;

pub(crate) const COOLDOWN: Builtin = Builtin {
    name: "cooldown",
    doc: "Fails without running its child until the duration has passed since the child last \
          succeeded, or finished either way with `from = finish`.",
    params: &[
        Param::value("duration", Type::Duration),
        Param::word("from", &["success", "finish"]),
    ],
    keeps_answer: true,
    fields: &[Field::Number],
    fields_as_wrapper: |program, node| Some([program.constant_duration(node.args[0])?, 0]),
    keeps: |_, _| Some(CellKind::Deadline),
    counts: |program, node, status| {
        let rest = Counted::Rest { duration: node.field(0), deadline: node.cell };
        (status == Status::Success || is_from_finish(program, node)).then_some(rest)
    },
    emit,
    ..Builtin::DECORATOR
};

fn is_from_finish(program: &Program, node: &Node) -> bool {
    program.option(node, 1) == "finish"
}

fn emit(emitter: &mut Emitter, node: &Node, exits: Exits) -> Entry {
    let duration = node.field(0);
    let ready_at = node.cell;
    let from_finish = is_from_finish(emitter.program, node);
    let mut cool =
        |next| emitter.push(Operation::RestartTimer { duration, deadline: ready_at, next });
    let success = cool(exits.success);
    let failure = if from_finish { cool(exits.failure) } else { exits.failure };
    let body = emitter.start(node.children[0], Exits { success, failure });
    let begin = emitter.push(Operation::StoreDuration {
        node: node.id,
        duration: node.args[0],
        into: duration,
        exits: Exits { success: body, ..exits },
    });
    let start =
        Operation::IfDue { node: node.id, deadline: ready_at, due: begin, early: exits.failure };
    Entry::resuming(emitter.push(start), body)
}

//! `limit`.

use super::prelude::*;
use crate::ir::Counted;

pub(crate) const LIMIT: Builtin = Builtin {
    name: "limit",
    doc: "Fails without running its child once that many runs have finished.",
    params: &[Param::value("count", Type::Int)],
    keeps_answer: true,
    keeps: |_, _| Some(CellKind::Count),
    counts: |_, node, _| Some(Counted::Run { count: node.cell }),
    emit,
    ..Builtin::DECORATOR
};

fn emit(emitter: &mut Emitter, node: &Node, exits: Exits) -> Entry {
    let runs = node.cell;
    let success = emitter.push(Operation::CountUp { count: runs, next: exits.success });
    let failure = emitter.push(Operation::CountUp { count: runs, next: exits.failure });
    let body = emitter.start(node.children[0], Exits { success, failure });
    let start = emitter.push(Operation::IfRunsLeft {
        node: node.id,
        used: runs,
        allowed: node.args[0],
        exits: Exits { success: body, ..exits },
    });
    Entry::resuming(start, body)
}

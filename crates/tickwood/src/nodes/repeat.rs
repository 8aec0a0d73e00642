//! `repeat` and `retry`. Between two runs the node itself is the one that is running.

use super::prelude::*;
use crate::ir::FOREVER;

const COUNT: Param = Param::value("count", Type::Int).optional();

pub(crate) const REPEAT: Builtin = Builtin {
    name: "repeat",
    doc: "Runs its child again on the next tick, `count` times or forever. A failed run fails it, \
          or counts as a run with `on_failure = continue`.",
    repeats: true,
    params: &[COUNT, Param::word("on_failure", &["stop", "continue"])],
    fields: &[Field::Number],
    fields_as_wrapper,
    emit: |emitter, node, exits| {
        let again = again(emitter, node, exits.success);
        let failure = if continues(emitter.program, node) { again } else { exits.failure };
        counted(emitter, node, Exits { success: again, failure }, exits.success, exits.failure)
    },
    ..Builtin::DECORATOR
};

pub(crate) const RETRY: Builtin = Builtin {
    name: "retry",
    doc: "Runs its child again on the next tick after a failure, up to `count` runs or forever.",
    repeats: true,
    params: &[COUNT],
    fields: &[Field::Number],
    fields_as_wrapper,
    emit: |emitter, node, exits| {
        let failure = again(emitter, node, exits.failure);
        counted(emitter, node, Exits { failure, ..exits }, exits.failure, exits.failure)
    },
    ..Builtin::DECORATOR
};

/// Whether it is a `repeat` that nothing but a halt can end.
pub(crate) fn is_endless(program: &Program, node: &Node) -> bool {
    node.is(&REPEAT) && node.args[0].given().is_none() && continues(program, node)
}

fn fields_as_wrapper(program: &Program, node: &Node) -> Option<[i64; 2]> {
    let Some(count) = node.args[0].given() else { return Some([FOREVER, 0]) };
    let count = program.constant(count)? as i64;
    (count != 0).then_some([count.max(FOREVER), 0])
}

fn continues(program: &Program, repeat: &Node) -> bool {
    program.option(repeat, 1) == "continue"
}

/// Counts a run, and goes to `spent` after the last.
fn again(emitter: &mut Emitter, node: &Node, spent: Pc) -> Pc {
    let next = Pc::running(node.id);
    emitter.push(Operation::CountDown { node: node.id, runs_left: node.field(0), spent, next })
}

fn counted(emitter: &mut Emitter, node: &Node, inner: Exits, spent: Pc, fault: Pc) -> Entry {
    let body = emitter.start(node.children[0], inner);
    let start = emitter.push(Operation::StoreCount {
        node: node.id,
        count: node.args[0].given(),
        into: node.field(0),
        spent,
        exits: Exits { success: body, failure: fault },
    });
    Entry::resuming(start, body).yielding()
}

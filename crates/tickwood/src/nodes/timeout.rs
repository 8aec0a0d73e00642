//! `timeout`.

use super::prelude::*;

pub(crate) const TIMEOUT: Builtin = Builtin {
    name: "timeout",
    doc: "Halts its child and fails if the child is still running when the duration has passed.",
    params: &[Param::value("duration", Type::Duration)],
    keeps_answer: true,
    fields: &[Field::Time],
    fields_as_wrapper: |program, node| Some([program.constant_duration(node.args[0])?, 0]),
    emit,
    rests: |_, _| true,
    wake: |frame, node| frame.int(node.field(0)),
    ..Builtin::DECORATOR
};

fn emit<'p>(emitter: &mut Emitter<'p>, node: &'p Node, exits: Exits) -> Entry {
    let (id, term, deadline) = (node.id, node.args[0], node.field(0));
    let body = emitter.start(node.children[0], exits);
    let start = emitter.op(move |vm| {
        let Some(span) = vm.span(id, term) else { return exits.failure };
        vm.frame.set_int(deadline, vm.frame.deadline(span));
        body
    });
    let resume = emitter.op(move |vm| {
        let left = vm.frame.int(deadline).saturating_sub(vm.frame.now);
        vm.frame.trace(|| Trace::TimeLeft { node: id, left: duration(left) });
        if left > 0 {
            return vm.resume_inside(vm.node(id), body);
        }
        vm.halt_inside(vm.node(id), Halt::Timeout);
        exits.failure
    });
    Entry::rechecking(start, resume)
}

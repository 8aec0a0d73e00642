//! `cooldown`.

use super::prelude::*;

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
    keeps: |_, _| Some(Keeps::Deadline),
    emit,
    ..Builtin::DECORATOR
};

fn emit<'p>(emitter: &mut Emitter<'p>, node: &'p Node, exits: Exits) -> Entry {
    let (id, term, length, ready) = (node.id, node.args[0], node.field(0), node.cell);
    let from_finish = emitter.program.constant(node.args[1]) == Some(1);
    let mut cool = |next| {
        emitter.op(move |vm| {
            vm.frame.set_int(ready, vm.frame.deadline(vm.frame.int(length)));
            next
        })
    };
    let success = cool(exits.success);
    let failure = if from_finish { cool(exits.failure) } else { exits.failure };
    let body = emitter.start(node.children[0], Exits { success, failure });
    let start = emitter.op(move |vm| {
        let left = vm.frame.int(ready).saturating_sub(vm.frame.now);
        vm.frame.trace(|| Trace::TimeLeft { node: id, left: duration(left) });
        if left > 0 {
            return exits.failure;
        }
        let Some(span) = vm.span(id, term) else { return exits.failure };
        vm.frame.set_int(length, span);
        body
    });
    Entry::resuming(start, body)
}

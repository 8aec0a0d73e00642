//! `limit`.

use super::prelude::*;

pub(crate) const LIMIT: Builtin = Builtin {
    name: "limit",
    doc: "Fails without running its child once that many runs have finished.",
    params: &[Param::value("count", Type::Int)],
    keeps_answer: true,
    keeps: |_, _| Some(Keeps::Count),
    emit,
    ..Builtin::DECORATOR
};

fn emit<'p>(emitter: &mut Emitter<'p>, node: &'p Node, exits: Exits) -> Entry {
    let (id, term, runs) = (node.id, node.args[0], node.cell);
    let [success, failure] = [exits.success, exits.failure].map(|next| {
        emitter.op(move |vm| {
            vm.frame.set_int(runs, vm.frame.int(runs).saturating_add(1));
            next
        })
    });
    let body = emitter.start(node.children[0], Exits { success, failure });
    let start = emitter.op(move |vm| {
        let Some(allowed) = vm.int(id, term) else { return exits.failure };
        let left = allowed.saturating_sub(vm.frame.int(runs)).max(0) as u64;
        vm.frame.trace(|| Trace::RunsLeft { node: id, left });
        if left > 0 { body } else { exits.failure }
    });
    Entry::resuming(start, body)
}

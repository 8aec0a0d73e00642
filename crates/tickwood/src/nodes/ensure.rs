//! `ensure`.

use super::prelude::*;

pub(crate) const ENSURE: Builtin = Builtin {
    name: "ensure",
    doc: "Answers as its first child does. When that finishes or is halted, runs its second child \
          once. For releasing a claim that spans several steps.",
    roles: &[Role::Child, Role::Cleanup],
    keeps_answer: true,
    runs: Runs::Apart,
    emit: |emitter, node, exits| {
        emitter.task(node, exits, |vm, node, _| {
            let status = vm.tick_child(node, 0);
            if status != Status::Running {
                vm.run_once(node, 1);
            }
            status
        })
    },
    halt: |vm, node, _| vm.run_once(node, 1),
    rests: |_, _| true,
    ..Builtin::DECORATOR
};

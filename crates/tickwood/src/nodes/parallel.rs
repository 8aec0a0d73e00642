//! `parallel` and `race`. Their children's cursors hold the results, so they need no state.

use super::prelude::*;
use crate::catalog::Accepts;
use crate::document::Expr;

pub(crate) const PARALLEL: Builtin = Builtin {
    name: "parallel",
    doc: "Runs all its children together. Succeeds once `success` of them have, and fails once \
          `failure` have failed or too few are left. Then it halts the rest.",
    parallel: true,
    params: &[
        Param::of("success", Accepts::Children).or(|| Expr::name("all")),
        Param::of("failure", Accepts::Children).or(|| Expr::literal(1)),
    ],
    runs: Runs::Apart,
    emit: |emitter, node, exits| {
        let count = |index: usize| emitter.program.constant(node.args[index]).unwrap_or(1) as usize;
        let successes = count(0);
        let failures = count(1).min(node.children.len() + 1 - successes);
        emitter.task(node, exits, move |vm, node, _| tick(vm, node, successes, failures))
    },
    rests: |_, _| true,
    ..Builtin::COMPOSITE
};

pub(crate) const RACE: Builtin = Builtin {
    name: "race",
    doc: "Runs all its children together. The first to finish gives the result, and the rest are \
          halted.",
    params: &[],
    emit: |emitter, node, exits| emitter.task(node, exits, |vm, node, _| tick(vm, node, 1, 1)),
    ..PARALLEL
};

#[inline]
fn tick(vm: &mut Vm, node: &Node, successes: usize, failures: usize) -> Status {
    let (mut succeeded, mut failed) = (0, 0);
    for index in 0..node.children.len() {
        let cursor = vm.frame.cursor(node.child_cursor(index));
        succeeded += usize::from(cursor == Cursor::SUCCESS);
        failed += usize::from(cursor == Cursor::FAILURE);
    }
    for index in 0..node.children.len() {
        if succeeded >= successes || failed >= failures {
            break;
        }
        if !matches!(vm.frame.cursor(node.child_cursor(index)), Cursor::SUCCESS | Cursor::FAILURE) {
            let status = vm.tick_child(node, index);
            succeeded += usize::from(status == Status::Success);
            failed += usize::from(status == Status::Failure);
        }
    }
    match (succeeded >= successes, failed >= failures) {
        (false, false) => Status::Running,
        (enough, _) => Status::success_if(enough),
    }
}

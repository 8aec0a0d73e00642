//! `guard`, and the watching that a `selector` does for its guards.

use alloc::boxed::Box;

use super::prelude::*;
use crate::ir::WatchedGuard;

pub(crate) const GUARD: Builtin = Builtin {
    name: "guard",
    doc: "Runs its child only if the condition is true. `abort = self` halts the child when it \
          turns false; `lower`, in a `selector`, takes over from a later branch when it turns \
          true; `both` does both, and `none` asks only at the start.",
    params: &[
        Param::value("condition", Type::Bool),
        Param::word("abort", &["self", "none", "lower", "both"]),
    ],
    keeps_answer: true,
    keeps: |program, node| aborts(program, node).lower.then_some(CellKind::Flag),
    emit,
    ..Builtin::DECORATOR
};

struct Aborts {
    own: bool,
    lower: bool,
}

fn aborts(program: &Program, guard: &Node) -> Aborts {
    let word = program.option(guard, 1);
    Aborts { own: matches!(word, "self" | "both"), lower: matches!(word, "lower" | "both") }
}

fn emit(emitter: &mut Emitter, node: &Node, exits: Exits) -> Entry {
    let aborts = aborts(emitter.program, node);
    let child = node.children[0];
    let condition = node.args[0];
    let after_test = if aborts.own {
        let success = emitter.start_or_resume(child, exits);
        Exits { success, failure: emitter.halt_skipped(node, Halt::GuardFailed, exits.failure) }
    } else {
        Exits { success: emitter.start(child, exits), ..exits }
    };
    let test = if aborts.lower {
        let answer = Some(node.cell);
        emitter.push(Operation::Test { node: node.id, condition, answer, exits: after_test })
    } else {
        emitter.branch(node, condition, after_test)
    };
    if aborts.own { Entry::every_tick(test) } else { Entry::resuming(test, after_test.success) }
}

/// The operation that resumes `selector`, if any of its children watches. `afresh` starts it anew.
pub(super) fn watch(emitter: &mut Emitter, selector: &Node, afresh: Pc) -> Option<Pc> {
    let program = emitter.program;
    let all_but_last = &selector.children[..selector.children.len() - 1];
    let guards: Box<[WatchedGuard]> = all_but_last
        .iter()
        .map(|&child| program.through_calls(child))
        .filter(|node| node.is(&GUARD) && aborts(program, node).lower)
        .map(|guard| WatchedGuard {
            node: guard.id,
            end: guard.end,
            condition: guard.args[0],
            last_answer: guard.cell,
            body: emitter.start_of(guard.children[0]),
        })
        .collect();
    if guards.is_empty() {
        return None;
    }
    Some(emitter.push(Operation::Watch { node: selector.id, guards, afresh }))
}

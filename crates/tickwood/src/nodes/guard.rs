//! `guard`, and the watching that a `selector` does for its guards.

use alloc::boxed::Box;

use super::prelude::*;
use crate::ir::WatchedGuard;

pub(crate) const GUARD: Builtin = Builtin {
    name: "guard",
    doc: "Runs its child only if the condition is true. `abort = self` halts the child when it \
          turns false; `lower`, in a `selector`, takes over from a later branch when it turns \
          true; `both` does both, and `none` asks only at the start. With `force`, it waits for no \
          `commit` or `wind_down`.",
    params: &[
        Param::value("condition", Type::Bool),
        Param::word("abort", &["self", "none", "lower", "both"]),
        Param::switch("force"),
    ],
    keeps_answer: true,
    keeps: |program, node| aborts(program, node).lower.then_some(CellKind::Flag),
    extras: |program, node| decision_if(waits(program, node)),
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

fn is_forced(program: &Program, guard: &Node) -> bool {
    program.is_on(guard, 2)
}

/// Whether it can have to wait for its own child to stop.
fn waits(program: &Program, guard: &Node) -> bool {
    guard.may_be_slow && aborts(program, guard).own && !is_forced(program, guard)
}

/// The children of `selector` that watch, as guards.
pub(super) fn watchers<'p>(
    program: &'p Program,
    selector: &'p Node,
) -> impl Iterator<Item = &'p Node> {
    let all_but_last = &selector.children[..selector.children.len() - 1];
    let nodes = all_but_last.iter().map(|&child| program.through_calls(child));
    nodes.filter(|node| node.is(&GUARD) && aborts(program, node).lower)
}

fn emit(emitter: &mut Emitter, node: &Node, exits: Exits) -> Entry {
    let aborts = aborts(emitter.program, node);
    let child = node.children[0];
    let condition = node.args[0];
    let after_test = if aborts.own {
        let success = emitter.start_or_resume(child, exits);
        let end =
            if node.decision().is_some() { Emitter::stop_inside } else { Emitter::halt_skipped };
        Exits { success, failure: end(emitter, node, Halt::GuardFailed, exits.failure) }
    } else {
        Exits { success: emitter.start(child, exits), ..exits }
    };
    let test = if aborts.lower {
        let answer = Some(node.cell);
        emitter.push(Operation::Test { node: node.id, condition, answer, exits: after_test })
    } else {
        emitter.branch(node, condition, after_test)
    };
    if let Some(decision) = node.decision() {
        let exits = Exits { success: after_test.failure, failure: test };
        return Entry::every_tick(emitter.push(Operation::IfDecided {
            node: node.id,
            decision,
            exits,
        }));
    }
    if aborts.own { Entry::every_tick(test) } else { Entry::resuming(test, after_test.success) }
}

/// The operation that resumes `selector`, if any of its children watches. `afresh` starts it anew.
pub(super) fn watch(emitter: &mut Emitter, selector: &Node, afresh: Pc) -> Option<Pc> {
    let program = emitter.program;
    let guards: Box<[WatchedGuard]> = watchers(program, selector)
        .map(|guard| WatchedGuard {
            node: guard.id,
            end: guard.end,
            condition: guard.args[0],
            last_answer: guard.cell,
            body: emitter.start_of(guard.children[0]),
            force: is_forced(program, guard),
        })
        .collect();
    if guards.is_empty() {
        return None;
    }
    Some(emitter.push(Operation::Watch { node: selector.id, guards, afresh }))
}

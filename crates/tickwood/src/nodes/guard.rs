//! `guard`, and the watching that a `selector` does for its guards.

use alloc::vec::Vec;

use super::prelude::*;
use crate::program::Program;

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
    keeps: |program, node| aborts(program, node).lower.then_some(Keeps::Flag),
    emit,
    ..Builtin::DECORATOR
};

struct Aborts {
    own: bool,
    lower: bool,
}

fn aborts(program: &Program, guard: &Node) -> Aborts {
    let word = program.constant(guard.args[1]);
    Aborts { own: matches!(word, Some(0 | 3)), lower: matches!(word, Some(2 | 3)) }
}

fn emit<'p>(emitter: &mut Emitter<'p>, node: &'p Node, exits: Exits) -> Entry {
    let Aborts { own, lower } = aborts(emitter.program, node);
    let (child, id, condition, was_true) = (node.children[0], node.id, node.args[0], node.cell);
    let body =
        if own { emitter.start_or_resume(child, exits) } else { emitter.start(child, exits) };
    let failure =
        if own { emitter.sweep(node, Halt::GuardFailed, exits.failure) } else { exits.failure };
    let test = match lower {
        false => emitter.branch(node, condition, Exits { success: body, failure }),
        true => emitter.op(move |vm| {
            let holds = vm.test(id, condition);
            vm.frame.set_flag(was_true, holds);
            if holds { body } else { failure }
        }),
    };
    if own { Entry::seamless(test) } else { Entry::resuming(test, body) }
}

/// The operation that resumes `selector`, if any of its children watches. `first` starts it afresh.
pub(super) fn watch<'p>(emitter: &mut Emitter<'p>, selector: &'p Node, first: Pc) -> Option<Pc> {
    let program = emitter.program;
    let earlier = &selector.children[..selector.children.len() - 1];
    let guards = earlier.iter().map(|&child| program.through_calls(child));
    let guards = guards.filter(|node| node.is(&GUARD) && aborts(program, node).lower);
    let guards: Vec<NodeId> = guards.map(|guard| guard.id).collect();
    let id = selector.id;
    (!guards.is_empty()).then(|| {
        emitter.op(move |vm| {
            let selector = vm.node(id);
            let Some(running) = vm.running_inside(selector) else { return first };
            for &guard in &guards {
                let guard = vm.node(guard);
                if running < guard.end {
                    break;
                }
                if rises(vm, guard) {
                    return take_over(vm, selector, guard);
                }
            }
            vm.frame.code.descend(id, running)
        })
    })
}

#[inline]
fn rises(vm: &mut Vm, guard: &Node) -> bool {
    let (was, is) = (vm.frame.flag(guard.cell), vm.test(guard.id, guard.args[0]));
    vm.frame.set_flag(guard.cell, is);
    vm.frame.trace(|| Trace::Watched { node: guard.id, was, is });
    is && !was
}

fn take_over(vm: &mut Vm, selector: &Node, guard: &Node) -> Pc {
    vm.halt_inside(selector, Halt::Preempted);
    if vm.frame.observer.is_some() {
        // The jump below skips the starts of the guard and of any calls that lead to it.
        let branch = selector.children.iter().find(|&&child| vm.node(child).contains(guard.id));
        for node in branch.map_or(guard.id.0, |branch| branch.0)..=guard.id.0 {
            vm.frame.trace(|| Trace::Started { node: NodeId(node) });
        }
    }
    vm.frame.code.start[guard.children[0].index()]
}

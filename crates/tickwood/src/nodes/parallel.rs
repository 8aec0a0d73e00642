//! `parallel` and `race`. Their children's cursors hold the results, so they need no state.

use super::prelude::*;
use crate::document::Expr;
use crate::kinds::Accepts;

pub(crate) const PARALLEL: Builtin = Builtin {
    name: "parallel",
    doc: "Runs all its children together. Succeeds once `success` of them have, and fails once \
          `failure` have failed or too few are left. Then it halts the rest.",
    parallel: true,
    params: &[
        Param::of("success", Accepts::Children).or(|| Expr::name("all")),
        Param::of("failure", Accepts::Children).or(|| Expr::literal(1)),
    ],
    child_layout: ChildLayout::Apart,
    emit: |emitter, node, exits| {
        let Needs { successes, failures } = needs(emitter.program, node);
        emitter.control(node, Control::Parallel { successes, failures }, exits)
    },
    can_sleep: |_, _| true,
    ..Builtin::COMPOSITE
};

pub(crate) const RACE: Builtin = Builtin {
    name: "race",
    doc: "Runs all its children together. The first to finish gives the result, and the rest are \
          halted.",
    params: &[],
    ..PARALLEL
};

/// How many children's results decide it.
pub(crate) struct Needs {
    pub successes: usize,
    pub failures: usize,
}

/// `None` unless `node` is a `parallel` or a `race`.
pub(crate) fn parallel_needs(program: &Program, node: &Node) -> Option<Needs> {
    (node.is(&PARALLEL) || node.is(&RACE)).then(|| needs(program, node))
}

/// A `race` has no arguments, and needs one of either.
fn needs(program: &Program, node: &Node) -> Needs {
    let count = |index: usize| {
        node.args.get(index).and_then(|&arg| program.constant(arg)).unwrap_or(1) as usize
    };
    let successes = count(0);
    Needs { successes, failures: count(1).min(node.children.len() + 1 - successes) }
}

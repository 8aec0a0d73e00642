//! The composites that choose an order for their children when they start, and `weight`.

use alloc::boxed::Box;

use super::prelude::*;
use crate::Diagnostic;
use crate::ir::{NodeId, Ordered, Ranking, Utility, Weight};

const ORDERED: Builtin = Builtin {
    weighs: true,
    child_layout: ChildLayout::Apart,
    fields: &[Field::Order],
    can_sleep: |_, _| true,
    ..Builtin::COMPOSITE
};

pub(crate) const RANDOM_SELECTOR: Builtin = Builtin {
    name: "random_selector",
    doc: "A selector over a random order, drawn by `weight` when it starts.",
    goes_on_after: Some(Status::Failure),
    emit: |emitter, node, exits| emit(emitter, node, Ranking::Random, exits),
    ..ORDERED
};

pub(crate) const RANDOM_SEQUENCE: Builtin = Builtin {
    name: "random_sequence",
    doc: "A sequence over a random order, drawn by `weight` when it starts.",
    goes_on_after: Some(Status::Success),
    emit: |emitter, node, exits| emit(emitter, node, Ranking::Random, exits),
    ..ORDERED
};

pub(crate) const UTILITY_SELECTOR: Builtin = Builtin {
    name: "utility_selector",
    doc: "A selector that tries the child with the highest `weight` first, scored when it starts. \
          With `every` it scores again that often, and changes to a child that leads by more than \
          `inertia`.",
    params: &[
        Param::value("every", Type::Duration).optional(),
        Param::value("inertia", Type::Float).optional(),
    ],
    goes_on_after: Some(Status::Failure),
    extras: |_, node| match node.args[0].given() {
        Some(_) => &[Field::Time, Field::Number, Field::Number, Field::Decision, Field::Marks],
        None => &[],
    },
    wake: Wake::AtExtra,
    emit: utility,
    ..ORDERED
};

pub(crate) const WEIGHT: Builtin = Builtin {
    name: "weight",
    doc: "Gives its child a weight in a `random_` or `utility_` composite, where the default is 1. \
          Zero or less leaves the child out.",
    params: &[Param::value("weight", Type::Float)],
    keeps_answer: true,
    ..Builtin::DECORATOR
};

pub(crate) fn misplaced_weight() -> Diagnostic {
    Diagnostic::error("misplaced-node", "`weight` means nothing here").with_help(
        "put it directly in a `random_selector`, `random_sequence` or `utility_selector`",
    )
}

fn weights(program: &Program, node: &Node) -> Box<[Option<Weight>]> {
    let weight = |&child: &NodeId| {
        let child = program.through_calls(child);
        child.is(&WEIGHT).then(|| Weight { node: child.id, value: child.args[0] })
    };
    node.children.iter().map(weight).collect()
}

fn utility(emitter: &mut Emitter, node: &Node, exits: Exits) -> Entry {
    let Some(every) = node.args[0].given() else {
        return emit(emitter, node, Ranking::HighestFirst, exits);
    };
    let utility = Utility {
        weights: weights(emitter.program, node),
        every,
        inertia: node.args[1].given(),
        next_scoring: node.extra(0),
        period: node.extra(1),
        margin: node.extra(2),
        decision: node.extra(3),
        marks: node.extra(4),
    };
    emitter.control(node, Control::Utility(utility), exits)
}

fn emit(emitter: &mut Emitter, node: &Node, ranking: Ranking, exits: Exits) -> Entry {
    let is_sequence = node.is(&RANDOM_SEQUENCE);
    let weights = weights(emitter.program, node);
    let ordered = Ordered { weights, ranking, goes_on_after: Status::success_if(is_sequence) };
    emitter.control(node, Control::Ordered(ordered), exits)
}

//! The composites that choose an order for their children when they start, and `weight`.

use super::prelude::*;
use crate::Diagnostic;
use crate::ir::{NodeId, Ordered, Ranking, Weight};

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
    doc: "A selector that tries the child with the highest `weight` first, scored when it starts.",
    goes_on_after: Some(Status::Failure),
    emit: |emitter, node, exits| emit(emitter, node, Ranking::HighestFirst, exits),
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

fn emit(emitter: &mut Emitter, node: &Node, ranking: Ranking, exits: Exits) -> Entry {
    let weight = |&child: &NodeId| {
        let child = emitter.program.through_calls(child);
        child.is(&WEIGHT).then(|| Weight { node: child.id, value: child.args[0] })
    };
    let is_sequence = node.is(&RANDOM_SEQUENCE);
    let weights = node.children.iter().map(weight).collect();
    let ordered = Ordered { weights, ranking, goes_on_after: Status::success_if(is_sequence) };
    emitter.control(node, Control::Ordered(ordered), exits)
}

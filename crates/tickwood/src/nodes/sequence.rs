//! `sequence` and `selector`, which remember their running child. They compile to bare jumps.

use super::guard;
use super::prelude::*;

pub(crate) const SEQUENCE: Builtin = Builtin {
    name: "sequence",
    doc: "Runs its children in order until one fails. Resumes at the running child.",
    goes_on_after: Some(Status::Success),
    emit: |emitter, node, exits| {
        let children = node.children.iter().rev();
        Entry::at(children.fold(exits.success, |success, &child| {
            emitter.start(child, Exits { success, ..exits })
        }))
    },
    ..Builtin::COMPOSITE
};

pub(crate) const SELECTOR: Builtin = Builtin {
    name: "selector",
    doc: "Tries its children in order until one succeeds. Resumes at the running child, unless an \
          earlier `guard(abort = lower)` takes over.",
    goes_on_after: Some(Status::Failure),
    extras: |program, node| {
        decision_if(node.may_be_slow && guard::watchers(program, node).next().is_some())
    },
    emit: |emitter, node, exits| {
        let children = node.children.iter().rev();
        let mut first = children.fold(exits.failure, |failure, &child| {
            emitter.start(child, Exits { failure, ..exits })
        });
        if let Some(field) = node.decision() {
            first = emitter.push(Operation::Clear { field, next: first });
        }
        match guard::watch(emitter, node, first) {
            Some(watch) => Entry::rechecking(first, watch),
            None => Entry::at(first),
        }
    },
    ..Builtin::COMPOSITE
};

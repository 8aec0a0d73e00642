//! `reactive_sequence` and `reactive_selector`, which begin every tick at their first child.

use super::prelude::*;

pub(crate) const REACTIVE_SEQUENCE: Builtin = Builtin {
    name: "reactive_sequence",
    doc: "A sequence that begins every tick at its first child, and halts the running child if an \
          earlier one no longer succeeds.",
    goes_on_after: Some(Status::Success),
    reactive: true,
    child_layout: ChildLayout::Overlapping,
    emit: |emitter, node, exits| {
        let failure = emitter.halt_skipped(node, Halt::GuardFailed, exits.failure);
        let children = node.children.iter().rev();
        let first = children.fold(exits.success, |success, &child| {
            emitter.start_or_resume(child, Exits { success, failure })
        });
        every_tick(emitter, node, first)
    },
    ..Builtin::COMPOSITE
};

pub(crate) const REACTIVE_SELECTOR: Builtin = Builtin {
    name: "reactive_selector",
    doc: "A selector that begins every tick at its first child, so a higher branch takes over as \
          soon as it does not fail.",
    goes_on_after: Some(Status::Failure),
    reactive: true,
    child_layout: ChildLayout::Overlapping,
    emit: |emitter, node, exits| {
        let success = emitter.halt_skipped(node, Halt::Preempted, exits.success);
        let children = node.children.iter().rev();
        let first = children.fold(exits.failure, |failure, &child| {
            emitter.start_or_resume(child, Exits { success, failure })
        });
        every_tick(emitter, node, first)
    },
    ..Builtin::COMPOSITE
};

/// It does not go back to `first` while a `commit` runs below it.
fn every_tick(emitter: &mut Emitter, node: &Node, first: Pc) -> Entry {
    if !node.may_be_slow {
        return Entry::every_tick(first);
    }
    Entry::every_tick(emitter.push(Operation::ResumeSlow { node: node.id, next: first }))
}

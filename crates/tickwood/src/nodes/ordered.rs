//! The composites that choose an order for their children when they start, and `weight`.

use core::cmp::Reverse;

use super::prelude::*;
use crate::Diagnostic;

const ORDERED: Builtin = Builtin {
    weighs: true,
    runs: Runs::Apart,
    fields: &[Field::Order],
    rests: |_, _| true,
    ..Builtin::COMPOSITE
};

pub(crate) const RANDOM_SELECTOR: Builtin = Builtin {
    name: "random_selector",
    doc: "A selector over a random order, drawn by `weight` when it starts.",
    goes_on_after: Some(Status::Failure),
    emit: |emitter, node, exits| {
        emitter.task(node, exits, |vm, node, starting| {
            tick(vm, node, starting, drawn, Status::Failure)
        })
    },
    ..ORDERED
};

pub(crate) const RANDOM_SEQUENCE: Builtin = Builtin {
    name: "random_sequence",
    doc: "A sequence over a random order, drawn by `weight` when it starts.",
    goes_on_after: Some(Status::Success),
    emit: |emitter, node, exits| {
        emitter.task(node, exits, |vm, node, starting| {
            tick(vm, node, starting, drawn, Status::Success)
        })
    },
    ..ORDERED
};

pub(crate) const UTILITY_SELECTOR: Builtin = Builtin {
    name: "utility_selector",
    doc: "A selector that tries the child with the highest `weight` first, scored when it starts.",
    goes_on_after: Some(Status::Failure),
    emit: |emitter, node, exits| {
        emitter.task(node, exits, |vm, node, starting| {
            tick(vm, node, starting, |_, weight| weight, Status::Failure)
        })
    },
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

/// The children still to try, as a stack in the agent's bytes: a length, then a score and an index
/// for each. The running child is on top.
pub(crate) struct Order<B>(pub B);

const ENTRY: usize = 12;

impl Order<()> {
    pub fn size(children: usize) -> usize {
        4 + ENTRY * children
    }
}

impl<B: AsRef<[u8]>> Order<B> {
    pub fn len(&self) -> usize {
        self.0.as_ref().first_chunk().map_or(0, |len| u32::from_le_bytes(*len) as usize)
    }

    /// The child at this height of the stack.
    pub fn get(&self, height: usize) -> usize {
        let entries: &[[u8; ENTRY]] = self.0.as_ref()[4..].as_chunks().0;
        parts(&entries[height]).1 as usize
    }

    fn top(&self) -> Option<usize> {
        self.len().checked_sub(1).map(|height| self.get(height))
    }
}

impl Order<&mut [u8]> {
    pub fn set_len(&mut self, len: usize) {
        self.0[..4].copy_from_slice(&(len as u32).to_le_bytes());
    }

    pub fn push(&mut self, child: usize, score: f64) {
        let len = self.len();
        if let Some(entry) = self.0[4..].as_chunks_mut::<ENTRY>().0.get_mut(len) {
            entry[..8].copy_from_slice(&score.to_le_bytes());
            entry[8..].copy_from_slice(&(child as u32).to_le_bytes());
            self.set_len(len + 1);
        }
    }

    fn sort(&mut self) {
        let len = self.len();
        // Scores are not negative, so their bits sort as they do.
        self.0[4..].as_chunks_mut().0[..len].sort_unstable_by_key(|entry| {
            let (score, child) = parts(entry);
            (score, Reverse(child))
        });
    }
}

fn parts(&[score @ .., a, b, c, d]: &[u8; ENTRY]) -> (u64, u32) {
    (u64::from_le_bytes(score), u32::from_le_bytes([a, b, c, d]))
}

fn order<'v>(vm: &'v mut Vm, node: &Node) -> Order<&'v mut [u8]> {
    Order(vm.frame.memory(node.fields, Order::size(node.children.len())))
}

/// Sorting by this score is the same as drawing one child after another in proportion to weight.
fn drawn(vm: &mut Vm, weight: f64) -> f64 {
    weight / libm::log(1.0 - vm.frame.random_unit()).abs()
}

fn tick(
    vm: &mut Vm,
    node: &Node,
    starting: bool,
    score: fn(&mut Vm, f64) -> f64,
    goes_on: Status,
) -> Status {
    // A reload may have dropped the child that was running.
    let top = if starting { None } else { order(vm, node).top() };
    if top.is_none_or(|child| vm.frame.cursor(node.child_cursor(child)).node().is_none()) {
        arrange(vm, node, score);
    }
    while let Some(child) = order(vm, node).top() {
        let status = vm.tick_child(node, child);
        if status != goes_on {
            return status;
        }
        let mut order = order(vm, node);
        order.set_len(order.len() - 1);
    }
    goes_on
}

fn arrange(vm: &mut Vm, node: &Node, score: fn(&mut Vm, f64) -> f64) {
    order(vm, node).set_len(0);
    for (index, &child) in node.children.iter().enumerate() {
        let child = vm.frame.program.through_calls(child);
        let weight = match child.is(&WEIGHT) {
            true => vm.int(child.id, child.args[0]).map_or(0.0, |bits| f64::from_bits(bits as u64)),
            false => 1.0,
        };
        if weight > 0.0 {
            let score = score(vm, weight);
            order(vm, node).push(index, score);
        }
    }
    order(vm, node).sort();
}

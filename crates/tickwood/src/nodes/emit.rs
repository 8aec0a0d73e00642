//! `emit`.

use super::prelude::*;
use crate::ir::Op;
use crate::kinds::Accepts;

pub(crate) const EMIT: Builtin = Builtin {
    name: "emit",
    doc: "Sends an event to this agent, for its next tick. Fails if 256 events already wait.",
    params: &[Param::of("event", Accepts::Event)],
    emit: |emitter, node, exits| {
        let Op::Received(event) = emitter.program.terms[node.args[0].index()].op else {
            return Entry::leaf(exits.failure);
        };
        Entry::leaf(emitter.push(Operation::Send { node: node.id, event, exits }))
    },
    ..Builtin::INSTANT
};

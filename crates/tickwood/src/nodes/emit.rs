//! `emit`.

use super::prelude::*;
use crate::ir::Op;
use crate::kinds::Accepts;

pub(crate) const EMIT: Builtin = Builtin {
    name: "emit",
    doc: "Sends an event to this agent, for its next tick, as in `emit(rest)` or `emit(hit(5))`. \
          Fails if 256 events already wait.",
    params: &[Param::of("event", Accepts::Event)],
    emit: |emitter, node, exits| {
        let send = match emitter.program.terms[node.args[0].index()].op {
            Op::Received(event) => Operation::Send { node: node.id, event, exits },
            _ => Operation::SendValues { node: node.id, occurrence: node.args[0], exits },
        };
        Entry::leaf(emitter.push(send))
    },
    ..Builtin::INSTANT
};

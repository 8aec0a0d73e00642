//! `wait`, `wait_until` and `wait_for`.

use super::prelude::*;
use crate::kinds::Accepts;

pub(crate) const WAIT: Builtin = Builtin {
    name: "wait",
    doc: "Succeeds once the duration has passed. With `max`, it draws a time between the two.",
    params: &[
        Param::value("duration", Type::Duration),
        Param::value("max", Type::Duration).optional(),
    ],
    fields: &[Field::Time],
    emit: wait,
    can_sleep: |_, _| true,
    wake: Wake::AtField(0),
    ..Builtin::ACTION
};

pub(crate) const WAIT_UNTIL: Builtin = Builtin {
    name: "wait_until",
    doc: "Runs until the condition is true, asking on every tick.",
    params: &[Param::value("condition", Type::Bool)],
    emit: until,
    ..Builtin::ACTION
};

pub(crate) const WAIT_FOR: Builtin = Builtin {
    name: "wait_for",
    doc: "Runs until the event arrives. The agent can sleep meanwhile.",
    params: &[Param::of("event", Accepts::Event)],
    emit: until,
    can_sleep: |_, _| true,
    ..Builtin::ACTION
};

fn until(emitter: &mut Emitter, node: &Node, exits: Exits) -> Entry {
    let exits = Exits { failure: Pc::running(node.id), ..exits };
    Entry::leaf(emitter.branch(node, node.args[0], exits))
}

fn wait(emitter: &mut Emitter, node: &Node, exits: Exits) -> Entry {
    let deadline = node.field(0);
    let early = Pc::running(node.id);
    let resume =
        emitter.push(Operation::IfDue { node: node.id, deadline, due: exits.success, early });
    let start = emitter.push(Operation::StartTimer {
        node: node.id,
        duration: node.args[0],
        max: node.args[1].given(),
        deadline,
        exits: Exits { success: resume, ..exits },
    });
    Entry::resuming(start, resume)
}

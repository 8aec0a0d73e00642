//! `on_event`.

use super::prelude::*;
use crate::ir::Op;
use crate::kinds::Accepts;

pub(crate) const ON_EVENT: Builtin = Builtin {
    name: "on_event",
    doc: "Runs its first child once for each occurrence of the event, and answers as its second \
          child does. For taking every hit, however many land in one tick.",
    params: &[Param::of("event", Accepts::Event)],
    roles: &[Role::Handler, Role::Child],
    keeps_answer: true,
    child_layout: ChildLayout::Apart,
    emit: |emitter, node, exits| {
        let Op::Received(event) = emitter.program.terms[node.args[0].index()].op else {
            unreachable!("its argument is an event")
        };
        emitter.control(node, Control::OnEvent { event }, exits)
    },
    stops: Stops::Handling,
    extras: |_, node| if node.may_be_slow { &[Field::Stamp] } else { &[] },
    can_sleep: |_, _| true,
    ..Builtin::DECORATOR
};

//! `commit` and `wind_down`, which take their time when they are asked to stop.

use alloc::format;

use super::prelude::*;
use crate::Diagnostic;

const SLOW: Builtin = Builtin {
    keeps_answer: true,
    child_layout: ChildLayout::Apart,
    extras: |_, _| &[Field::Stamp, Field::Number],
    can_sleep: |_, _| true,
    ..Builtin::DECORATOR
};

pub(crate) const COMMIT: Builtin = Builtin {
    name: "commit",
    doc: "Answers as its child does. When it is interrupted, it lets the child finish first. For a \
          swing that must not be cut.",
    stops: Stops::AfterItsChild,
    emit: |emitter, node, exits| emitter.control(node, Control::Commit, exits),
    ..SLOW
};

pub(crate) const WIND_DOWN: Builtin = Builtin {
    name: "wind_down",
    doc: "Answers as its first child does. When it is interrupted, it stops that and then runs its \
          second child to the end. For putting a tool away.",
    roles: &[Role::Child, Role::Outro],
    stops: Stops::AfterItsOutro,
    emit: |emitter, node, exits| emitter.control(node, Control::WindDown, exits),
    ..SLOW
};

pub(crate) fn misplaced_wind_down(reactive: &str) -> Diagnostic {
    let message = format!("a `{reactive}` cannot wait for the `wind_down` in this branch");
    Diagnostic::error("misplaced-node", message).with_help(
        "it starts an earlier branch to find out whether that takes over; use a `selector` with \
         `guard(..., abort = both)`",
    )
}

//! `succeed`, `fail` and `hold`.

use super::prelude::*;

pub(crate) const SUCCEED: Builtin = Builtin {
    name: "succeed",
    doc: "Always succeeds.",
    emit: |_, _, exits| Entry::leaf(exits.success),
    ..Builtin::INSTANT
};

pub(crate) const FAIL: Builtin = Builtin {
    name: "fail",
    doc: "Always fails.",
    emit: |_, _, exits| Entry::leaf(exits.failure),
    ..Builtin::INSTANT
};

pub(crate) const HOLD: Builtin = Builtin {
    name: "hold",
    doc: "Runs until it is halted.",
    emit: |_, node, _| Entry::leaf(Pc::running(node.id)),
    can_sleep: |_, _| true,
    ..Builtin::ACTION
};

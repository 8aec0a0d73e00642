//! `check`.

use super::prelude::*;
use crate::kinds::NodeKind;

pub(crate) const CHECK: Builtin = Builtin {
    name: "check",
    kind: NodeKind::Condition,
    doc: "Succeeds if the condition is true, and fails if not.",
    params: &[Param::value("condition", Type::Bool)],
    emit: |emitter, node, exits| Entry::leaf(emitter.branch(node, node.args[0], exits)),
    ..Builtin::INSTANT
};

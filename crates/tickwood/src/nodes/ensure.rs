//! `ensure`.

use super::prelude::*;

pub(crate) const ENSURE: Builtin = Builtin {
    name: "ensure",
    doc: "Answers as its first child does. When that finishes or is halted, runs its second child \
          once. For releasing a claim that spans several steps.",
    roles: &[Role::Child, Role::Cleanup],
    keeps_answer: true,
    child_layout: ChildLayout::Apart,
    emit: |emitter, node, exits| emitter.control(node, Control::Ensure, exits),
    can_sleep: |_, _| true,
    ..Builtin::DECORATOR
};

//! `set`.

use super::prelude::*;
use crate::ir::{Assignment, Op, TermId};
use crate::kinds::Accepts;

pub(crate) const SET: Builtin = Builtin {
    name: "set",
    doc: "Assigns to variables, left to right, as in `set(a = 1, b = a + 1)`.",
    params: &[Param::of("assignments", Accepts::Assignments)],
    emit,
    ..Builtin::INSTANT
};

fn emit(emitter: &mut Emitter, node: &Node, exits: Exits) -> Entry {
    let assignment = |&[target, value]: &[TermId; 2]| {
        let target = &emitter.program.terms[target.index()];
        let Op::Load(variable, place) = target.op else { return None };
        Some(Assignment { variable, place, ty: target.ty, value })
    };
    let assignments = node.args.as_chunks().0.iter().filter_map(assignment).collect();
    Entry::leaf(emitter.push(Operation::Assign { node: node.id, assignments, exits }))
}

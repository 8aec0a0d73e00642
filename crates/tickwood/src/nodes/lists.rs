//! `for_each` and `pick_best`, which give a variable each item of a list in turn.

use super::prelude::*;
use crate::document::Expr;
use crate::ir::{ForEach, Held, Items, Op, Pick};
use crate::kinds::Accepts;

const ITEM: Param = Param::of("item", Accepts::Item);
const LIST: Param = Param::of("list", Accepts::Items);

pub(crate) const FOR_EACH: Builtin = Builtin {
    name: "for_each",
    doc: "Runs its child once for each item of the list, with the item in a variable. A failed run \
          fails it, or is passed over with `on_failure = continue`.",
    repeats: true,
    params: &[ITEM, LIST, Param::word("on_failure", &["stop", "continue"])],
    child_layout: ChildLayout::Apart,
    fields: &[Field::Number],
    keeps: |_, _| Some(CellKind::Items),
    emit: for_each,
    can_sleep: |_, _| true,
    ..Builtin::DECORATOR
};

pub(crate) const PICK_BEST: Builtin = Builtin {
    name: "pick_best",
    doc: "Leaves the item with the highest score in a variable, among those for which `where` \
          holds. Fails if there is none.",
    params: &[
        ITEM,
        LIST,
        Param::value("score", Type::Float),
        Param::value("where", Type::Bool).or(|| Expr::literal(true)),
    ],
    emit: |emitter, node, exits| {
        let items = items(emitter.program, node);
        let pick = Pick { items, score: node.args[2], filter: node.args[3] };
        Entry::leaf(emitter.push(Operation::PickBest { node: node.id, pick, exits }))
    },
    ..Builtin::INSTANT
};

fn for_each(emitter: &mut Emitter, node: &Node, exits: Exits) -> Entry {
    let Held::List(kept) = node.held else { unreachable!("its cell is a list") };
    let each = ForEach {
        items: items(emitter.program, node),
        kept,
        position: node.field(0),
        goes_on_after_failure: emitter.program.option(node, 2) == "continue",
    };
    emitter.control(node, Control::ForEach(each), exits)
}

fn items(program: &Program, node: &Node) -> Items {
    let item = &program.terms[node.args[0].index()];
    let Op::Load(variable, place) = item.op else { unreachable!("the item is a variable") };
    Items { list: node.args[1], variable, place, ty: item.ty }
}

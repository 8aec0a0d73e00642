//! Declares what an expression needs of a program, so that it can be checked on its own.

use std::collections::{BTreeMap, BTreeSet};

use tickwood::catalog::BuiltinId;
use tickwood::document::{
    ConstDecl, EnumDecl, Expr, ExprKind, Item, Node, SlotDecl, Tree, VarDecl,
};
use tickwood::program::Program;
use tickwood::{Document, FullType, Type, Value};

/// Each name in an expression, those of functions included, and each part of one up to a dot:
/// `Fight.pos.x` may be about `Fight.pos`, and `Stance.Wary` about `Stance`.
pub(crate) fn names_in(expr: &Expr) -> impl Iterator<Item = &str> {
    let names = expr.walk().filter_map(|expr| match &expr.kind {
        ExprKind::Name(name) | ExprKind::Call(name, _) => Some(name.as_str()),
        _ => None,
    });
    names.flat_map(|name| name.match_indices('.').map(|(dot, _)| &name[..dot]).chain([name]))
}

/// A document with these `variables`, the program's constants and enums among `names`, and the
/// enums that any of those belong to.
pub(crate) fn declarations(
    program: &Program,
    names: &BTreeSet<&str>,
    variables: &BTreeMap<&str, &FullType>,
) -> Document {
    let mut document = Document::default();
    let mut enums: BTreeSet<String> = names.iter().map(|&name| name.into()).collect();
    for (&name, &ty) in variables {
        enums.extend(ty.enum_name().map(String::from));
        document.items.push(Item::Var(VarDecl::new(name, ty.ty()).with_type(ty.clone())));
    }
    for (name, value) in program.constants() {
        if names.contains(name) && !variables.contains_key(name) {
            let ty = constant_type(program, name, value);
            enums.extend(ty.enum_name().map(String::from));
            document.items.push(Item::Const(ConstDecl::new(
                name,
                ty,
                Expr::literal(value.clone()),
            )));
        }
    }
    document.items.extend(enums.iter().flat_map(|name| enum_or_slot(program, name)));
    document
}

fn constant_type(program: &Program, name: &str, value: &Value) -> FullType {
    let ty = FullType::of(value);
    if ty.ty() != Type::List || ty.item().is_some() {
        return ty;
    }
    // An empty list does not say what it is a list of.
    let declared = program.document().items_in_effect().find_map(|item| match item {
        Item::Const(constant) if constant.name == name => Some(constant.ty.clone()),
        _ => None,
    });
    declared.unwrap_or(ty)
}

/// Nothing, if the program has none of this name.
fn enum_or_slot(program: &Program, name: &str) -> Vec<Item> {
    match program.members(name) {
        [] => Vec::new(),
        [first, trees @ ..] if first.name() == "none" => {
            let filling = trees.iter().map(|member| {
                let mut tree = Tree::new(member.name(), Node::from(BuiltinId::Succeed));
                tree.fills = Some(name.into());
                Item::Tree(tree)
            });
            [Item::Slot(SlotDecl::new(name))].into_iter().chain(filling).collect()
        }
        members => vec![Item::Enum(EnumDecl::new(name, members.iter().map(|it| it.name())))],
    }
}

//! The names that are written in an item, whatever they mean there.

use std::collections::BTreeSet;

use tickwood::catalog::Accepts;
use tickwood::document::{Arg, Expr, ExprKind, Item, Node, Trigger, VarDecl};
use tickwood::{Catalog, FullType};

/// A name is cut at this many of its dots from each end, so that a long one stays cheap.
const MOST_DOTS: usize = 8;

/// The slot that an item fills.
pub(crate) fn slot_filled_by(item: &Item) -> Option<&str> {
    match item {
        Item::Tree(tree) => tree.fills.as_deref(),
        _ => None,
    }
}

/// The names that a tree sets, or passes to be written to, other than its own.
pub(crate) fn assigned_in<'a>(item: &'a Item, catalog: &Catalog) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    let Item::Tree(tree) = item else { return names };
    for node in tree.nodes() {
        let Some(signature) = catalog.get(&node.name) else { continue };
        for param in &signature.params {
            match param.accepts {
                Accepts::Assignments => {
                    names.extend(node.args.iter().filter_map(|arg| arg.name.as_deref()))
                }
                Accepts::Out(_) | Accepts::Item => names
                    .extend(signature.argument(&node.args, &param.name).and_then(Expr::as_name)),
                _ => {}
            }
        }
    }
    for own in tree.vars.iter().map(|it| &it.name).chain(tree.params.iter().map(|it| &it.name)) {
        names.remove(own.as_str());
    }
    names
}

/// Every name in an item's types, values, nodes and steps. It errs on the side of too many.
pub(crate) fn names_in(item: &Item) -> BTreeSet<&str> {
    let mut names = Names::default();
    for param in item.params() {
        names.typed(param.detail.as_ref(), param.default.as_ref());
    }
    match item {
        Item::Tree(tree) => {
            names.0.extend(tree.fills.as_deref());
            tree.vars.iter().for_each(|variable| names.variable(variable));
            tree.nodes().for_each(|node| names.node(node));
        }
        Item::Test(test) => test.steps.iter().flat_map(Node::walk).for_each(|it| names.node(it)),
        Item::Var(variable) => names.variable(variable),
        Item::Const(constant) => names.typed(Some(&constant.ty), Some(&constant.value)),
        Item::Declaration(declaration) => names.typed(declaration.result.as_ref(), None),
        _ => {}
    }
    // `pos.x` may mean `pos`, and `Job.Mine` needs both. A variable named so would hide that.
    let whole = names.0.iter().copied().chain(item.name());
    let parts: Vec<_> = whole.flat_map(parts).collect();
    names.0.extend(parts);
    names.0
}

/// What stands before and after each dot of a name.
fn parts(name: &str) -> impl Iterator<Item = &str> {
    let dots = name.match_indices('.').take(MOST_DOTS);
    let dots = dots.chain(name.rmatch_indices('.').take(MOST_DOTS));
    dots.flat_map(|(dot, _)| [&name[..dot], &name[dot + 1..]])
}

#[derive(Default)]
struct Names<'a>(BTreeSet<&'a str>);

impl<'a> Names<'a> {
    fn variable(&mut self, variable: &'a VarDecl) {
        self.typed(variable.detail.as_ref(), variable.value.as_ref());
    }

    fn typed(&mut self, ty: Option<&'a FullType>, value: Option<&'a Expr>) {
        self.0.extend(ty.and_then(FullType::enum_name));
        value.into_iter().for_each(|value| self.expr(value));
    }

    fn node(&mut self, node: &'a Node) {
        self.0.insert(&node.name);
        self.argument_names(&node.args);
        node.args.iter().for_each(|arg| self.expr(&arg.value));
        let Some(machine) = &node.machine else { return };
        let own = machine.states.iter().flat_map(|state| &state.transitions);
        for transition in own.chain(&machine.any) {
            if let Some(Trigger::Event(event)) = &transition.on {
                self.0.insert(event);
            }
            transition.after.iter().chain(&transition.when).for_each(|clause| self.expr(clause));
        }
    }

    fn argument_names(&mut self, args: &'a [Arg]) {
        self.0.extend(args.iter().filter_map(|arg| arg.name.as_deref()));
    }

    fn expr(&mut self, whole: &'a Expr) {
        for expr in whole.walk() {
            match &expr.kind {
                ExprKind::Name(name) => _ = self.0.insert(name),
                ExprKind::Call(name, args) => {
                    self.0.insert(name);
                    self.argument_names(args);
                }
                _ => {}
            }
        }
    }
}

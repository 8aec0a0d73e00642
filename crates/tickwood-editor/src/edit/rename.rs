//! Edits that reach every use of a name.

use tickwood::document::{Arg, Expr, ExprKind, Item, Node, Param};
use tickwood::names::Symbol;
use tickwood::{Document, Source};

use super::arguments::position;
use super::work::{Work, visit};
use super::{Done, Refusal, refuse};
use crate::{ItemRef, NodeRef};

impl Work<'_> {
    pub(super) fn rename(&mut self, name: &ItemRef, to: &str) -> Done {
        if name.as_str() == to {
            return Ok(());
        }
        match name {
            // A workspace can change a declaration in any of its files.
            _ if self.surroundings.store.is_some() => {}
            ItemRef::Var { tree, name } => _ = self.var(tree.as_deref(), name)?,
            ItemRef::Param { owner, .. } => _ = self.params(owner)?,
            _ => _ = self.item_index(name)?,
        }
        self.check_free(&name.renamed(to))?;
        self.rename_symbol(&name.symbol(), to)
    }

    /// Starts again from the text, so no other edit can come before it in one step.
    pub(super) fn rename_symbol(&mut self, symbol: &Symbol, to: &str) -> Done {
        let path = self.path();
        let change = self.surroundings.ask(|project| project.rename(path, symbol, to));
        let change = change.map_err(|refusal| Refusal(refusal.to_string()))?;
        let source = self.surroundings.ask(|project| project.source(path).cloned());
        let source = source.ok_or_else(Refusal::gone)?;
        if let Some(store) = self.surroundings.store {
            self.elsewhere = store.lock().rewrites(&change);
            self.elsewhere.retain(|rewrite| rewrite.path != source.name());
        } else if let Some(edit) = change.edits().iter().find(|edit| edit.source != source) {
            refuse!("{} uses \"{}\" too, and would break", edit.source.name(), symbol.name());
        }
        let (renamed, _) = Document::parse_partial(&Source::new(path, &change.applied_to(&source)));
        self.document.items = renamed.items;
        self.catalog = self.catalog.with_document(&self.document);
        self.warnings.extend_from_slice(change.warnings());
        Ok(())
    }

    /// Sets a label, and follows it in tests unless the old one still means something.
    pub(super) fn set_label(&mut self, node: &NodeRef, new: &str) -> Done {
        let label = Some(new.to_owned()).filter(|label| !label.is_empty());
        let old = std::mem::replace(&mut self.node(node)?.label, label);
        let in_use = self.document.trees().flat_map(|tree| tree.nodes()).any(|it| it.label == old);
        if let Some(old) = old.filter(|_| !in_use && !new.is_empty()) {
            let calls = ["ran", "halted", "succeeded", "failed", "running"];
            self.replace_in_tests(&calls, &Expr::literal(old.as_str()), &Expr::literal(new));
        }
        Ok(())
    }

    /// Replaces the argument `old` wherever a test gives it to one of `calls`.
    fn replace_in_tests(&mut self, calls: &[&str], old: &Expr, new: &Expr) {
        let mut replace = |name: &str, args: &mut Vec<Arg>| {
            let given = args.iter_mut().filter(|arg| arg.value.kind == old.kind);
            given.filter(|_| calls.contains(&name)).for_each(|arg| arg.value = new.clone());
        };
        for item in &mut self.document.items {
            let Item::Test(test) = item else { continue };
            let values = test.steps.iter_mut().flat_map(expressions);
            values.for_each(|value| each_call(value, &mut replace));
        }
    }

    /// Takes the argument for `param` out of every call of `owner`, which took `params`.
    pub(super) fn remove_arguments(&mut self, owner: &str, params: &[Param], param: &str) {
        let place = params.iter().position(|it| it.name == param);
        let mut strip = |name: &str, args: &mut Vec<Arg>| {
            if let Some(index) = position(args, place, param).filter(|_| name == owner) {
                args.remove(index);
            }
        };
        let roots = self.document.items.iter_mut().flat_map(|item| match item {
            Item::Tree(tree) => tree.root.as_mut_slice(),
            Item::Test(test) => &mut test.steps,
            _ => &mut [],
        });
        for root in roots {
            visit(root, &mut |node| {
                strip(&node.name, &mut node.args);
                expressions(node).for_each(|expr| each_call(expr, &mut strip));
            });
        }
    }
}

fn expressions(node: &mut Node) -> impl Iterator<Item = &mut Expr> {
    let transitions = node.machine.iter_mut().flat_map(|machine| {
        let machine = &mut **machine;
        machine.states.iter_mut().flat_map(|state| &mut state.transitions).chain(&mut machine.any)
    });
    let clauses = transitions.flat_map(|it| it.after.iter_mut().chain(&mut it.when));
    node.args.iter_mut().map(|arg| &mut arg.value).chain(clauses)
}

fn each_call(expr: &mut Expr, action: &mut impl FnMut(&str, &mut Vec<Arg>)) {
    match &mut expr.kind {
        ExprKind::Call(name, args) => {
            action(name, args);
            args.iter_mut().for_each(|arg| each_call(&mut arg.value, action));
        }
        ExprKind::Unary(_, operand) | ExprKind::Part(operand, _) => each_call(operand, action),
        ExprKind::List(items) => items.iter_mut().for_each(|item| each_call(item, action)),
        ExprKind::Binary(_, left, right) | ExprKind::Index(left, right) => {
            each_call(left, action);
            each_call(right, action);
        }
        _ => {}
    }
}

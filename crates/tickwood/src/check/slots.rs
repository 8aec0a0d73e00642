//! Checks the trees that fill a slot, and the calls of a slot's variables.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::declare::same_params;
use super::scope::{Entry, Local};
use super::{Checker, Limit, Mention, Symbol, Usage};
use crate::catalog::{NodeKind, Signature};
use crate::document::{Node, Tree};
use crate::ir::{NodeImpl, Role, Template, TermId};
use crate::{Diagnostic, FullType, Span, Type, limits, nodes};

impl<'d> Checker<'d> {
    /// Makes `tree` a member of its slot, if it fills one.
    pub(super) fn fill_slot(&mut self, tree: &Tree, is_replaced: bool) {
        let Some(name) = tree.fills.as_deref() else { return };
        let Some(slot) = self.scope.slots.get(name).cloned() else {
            self.note(|| Mention::unknown(name, tree.fills_span));
            let known = self.scope.slots.keys().map(|name| &**name);
            let remedy = self.remedy(name, known, format!("declare it: `slot {name}`"));
            let message = format!("there is no slot named `{name}`");
            self.unknown("unknown-type", tree.fills_span, message, remedy);
            return;
        };
        self.note(|| Mention::new(Symbol::Type(slot.name.clone()), tree.fills_span));
        if !same_params(&Signature::from(tree).params, &slot.signature.params) {
            let params = slot.signature.params.iter().filter_map(|param| param.declaration());
            let params: Vec<_> = params
                .take(12)
                .map(|it| crate::document::Param { default: None, ..it }.to_string())
                .collect();
            let wanted =
                if params.is_empty() { "".into() } else { format!("({})", params.join(", ")) };
            let message = format!("`{}` has other parameters than its slot", tree.name);
            let error = Diagnostic::error("slot-mismatch", message)
                .with_help(format!("write `tree {}{wanted} fills {name}`", tree.name))
                .with_related(&slot.place.source, slot.place.span, "the slot");
            self.report(tree.span, error);
        } else if tree.name == "none" {
            let message = "a tree that fills a slot cannot be named `none`".into();
            self.error("reserved-name", tree.span, message, "that is the name of the empty slot");
        } else if !is_replaced {
            self.add_member(&slot.name, &tree.name, tree.span);
        }
    }

    pub(super) fn slot_of(&self, ty: &FullType) -> Option<&Rc<Entry>> {
        self.scope.slots.get(ty.enum_name()?).filter(|_| ty.ty() == Type::Enum)
    }

    /// A variable of a slot's type is called by its name, so no node may have that too.
    pub(super) fn check_callable(&mut self, name: &str, ty: &FullType, span: Span) {
        if let Some(node) = self.scope.nodes.get(name).filter(|_| self.slot_of(ty).is_some()) {
            let message = format!("`{name}` is a variable of a slot's type, and a node too");
            let error = Diagnostic::error("duplicate-name", message)
                .with_help("rename the variable, since a call of it would mean either")
                .with_related(&node.place.source, node.place.span, "the node");
            self.report(span, error);
        }
    }

    /// The template for a call of `variable`, and the arguments for the tree that it names.
    pub(super) fn slot_call(
        &mut self,
        node: &'d Node,
        variable: &Local,
        slot: &Entry,
    ) -> (Template, Vec<TermId>) {
        self.note_variable(&node.name, variable, Usage::Read, node.span);
        self.child_count(node, slot);
        let choice = self.push_typed(variable.op.clone(), variable.ty.clone(), node.span);
        let none = self.constant(&self.zero(&variable.ty), node.span);
        let args = self.arguments(slot, &node.args, node.span, 0, 0).unwrap_or_default();
        let template = self.template(node.name.as_str().into(), &nodes::SLOT_CALL, node.span);
        (Template { args: choice.into_iter().chain(none).collect(), ..template }, args.into())
    }

    /// Adds a call of each tree that fills `slot`, below the template `at`.
    pub(super) fn call_each_tree(&mut self, at: usize, slot: &Entry, args: &[TermId]) {
        let span = self.out.templates[at].span;
        let trees = self.out.enums[&slot.name].members.len() - 1;
        if self.out.templates.len() + trees > limits::NODES + limits::CALLS {
            self.past_limit(span, Limit::Calls);
            return;
        }
        if self.count_unwritten(trees.saturating_mul(args.len()), span).is_err() {
            return;
        }
        for position in 1..=trees {
            let tree =
                self.scope.nodes[self.out.enums[&slot.name].members[position].name()].clone();
            let call = Template {
                kind: NodeKind::Call,
                implementation: tree.implementation,
                role: Role::Child,
                args: args.into(),
                end: self.out.templates.len() as u32 + 1,
                index_in_tree: self.out.templates[at].index_in_tree,
                ..self.template(tree.name.clone(), &nodes::SEQUENCE, span)
            };
            // Another node may have taken the tree's name, which has been reported.
            if let NodeImpl::Call(_) = call.implementation {
                self.out.templates.push(call);
            }
        }
    }
}

//! Turns a branch into a tree of its own.

use tickwood::catalog::BuiltinId;
use tickwood::document::{Arg, Expr, Item, Node, Param, Tree};
use tickwood::names::{Symbol, Usage};

use super::work::Work;
use super::{Done, refuse};
use crate::NodeRef;

impl Work<'_> {
    pub(super) fn extract(&mut self, at: &NodeRef, name: &str) -> Done {
        let (place, mut branch) = self.take(at)?;
        if self.catalog.builtin(&branch) == Some(BuiltinId::Weight) {
            refuse!("A weight must stay under its parent. Extract its child instead");
        }
        let params = self.borrowed(at);
        let mut call = Node::new(name);
        call.args = params.iter().map(|param| Arg::from(Expr::name(&param.name))).collect();
        call.comments.gap = std::mem::take(&mut branch.comments.gap);
        let mut tree = Tree::new(name, branch);
        tree.params = params;
        self.add_item(&Item::Tree(tree))?;
        self.replace(&place, call)
    }

    /// A parameter for each of its tree's own variables and parameters that `branch` uses.
    fn borrowed(&self, branch: &NodeRef) -> Vec<Param> {
        let Some(node) = self.before.node(branch) else { return Vec::new() };
        let mentions = self.surroundings.own.mentions(self.path()).iter();
        let mut params: Vec<Param> = Vec::new();
        for mention in mentions.filter(|it| node.extent.contains(it.span)) {
            let is_own = matches!(mention.symbol, Symbol::Local { .. } | Symbol::Param { .. });
            let Some(ty) =
                mention.full_type.clone().filter(|_| is_own && mention.usage != Usage::Argument)
            else {
                continue;
            };
            let name = &**mention.symbol.name();
            let index = params.iter().position(|it| it.name == name).unwrap_or_else(|| {
                params.push(Param::new(name, ty.ty()).with_type(ty));
                params.len() - 1
            });
            params[index].out |= mention.usage == Usage::Write;
        }
        params
    }
}

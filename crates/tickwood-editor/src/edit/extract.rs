//! Turns a branch into a tree of its own.

use tickwood::catalog::BuiltinId;
use tickwood::document::{Arg, Expr, Item, Node, Param, Tree};

use super::uses::{Role, names};
use super::work::Work;
use super::{Done, refuse};
use crate::NodeRef;

impl Work<'_> {
    pub(super) fn extract(&mut self, at: &NodeRef, name: &str) -> Done {
        let (place, mut branch) = self.take(at)?;
        if self.catalog.builtin(&branch) == Some(BuiltinId::Weight) {
            refuse!("A weight must stay under its parent. Extract its child instead");
        }
        let params = self.borrowed(&at.tree, &mut branch);
        let mut call = Node::new(name);
        call.args = params.iter().map(|param| Arg::from(Expr::name(&param.name))).collect();
        call.comments.gap = std::mem::take(&mut branch.comments.gap);
        let mut tree = Tree::new(name, branch);
        tree.params = params;
        self.add_item(&Item::Tree(tree))?;
        self.replace(&place, call)
    }

    /// A parameter for each of `home`'s own variables and parameters that `branch` uses.
    fn borrowed(&self, home: &str, branch: &mut Node) -> Vec<Param> {
        let Some(home) = self.before.tree(home) else { return Vec::new() };
        let vars = home.vars.iter().map(|var| (&var.name, var.ty));
        let own: Vec<_> = vars.chain(home.params.iter().map(|it| (&it.name, it.ty))).collect();
        let mut params: Vec<Param> = Vec::new();
        names(branch, &self.catalog, &mut |role, name| {
            let Some(&(_, ty)) = own.iter().find(|(own, _)| *own == name) else { return };
            if !matches!(role, Role::Read | Role::Written) {
                return;
            }
            let index = params.iter().position(|it| it.name == *name).unwrap_or_else(|| {
                params.push(Param::new(name.as_str(), ty));
                params.len() - 1
            });
            params[index].out |= role == Role::Written;
        });
        params
    }
}

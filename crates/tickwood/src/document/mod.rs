//! What the author wrote, as plain data with comments and source spans.
//!
//! The parser, builder, importers, formatter, linter and editor all meet here. Start a part with
//! its `new` and fill in its public fields.

mod comments;
mod data;
mod expr;
mod item;
mod node;
mod spans;

use alloc::vec::Vec;

pub use comments::Comments;
pub(crate) use comments::ListComments;
pub use data::{ConstDecl, EnumDecl, MemberDecl, SlotDecl};
pub use expr::{Arg, Axis, BinaryOp, Expr, ExprKind, UnaryOp};
pub use item::{Declaration, EventDecl, HostKind, Item, Param, Test, Tree, Use, VarDecl};
pub use node::{Hook, Machine, Node, State, Target, Transition, Trigger};

use crate::Source;

/// One `.tw` file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Document {
    /// The number on the `version` line, if there is one.
    pub version: Option<u32>,
    /// The items, in written order.
    pub items: Vec<Item>,
    /// The `version` line's comments; `closing` holds those that end the file.
    pub comments: Comments,
    /// The text that the spans point into.
    pub source: Option<Source>,
    /// Every file that this one uses, directly or not, once each. Loading fills it in.
    pub used: Vec<Document>,
}

impl Document {
    /// This file's trees, in written order.
    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.items.iter().filter_map(|item| match item {
            Item::Tree(tree) => Some(tree),
            _ => None,
        })
    }

    /// This file, then each file that it uses.
    pub fn files(&self) -> impl Iterator<Item = &Self> {
        core::iter::once(self).chain(&self.used)
    }
}

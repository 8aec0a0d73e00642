//! A program's description of itself, free of its layout. Each of its snapshots carries one.

use alloc::vec::Vec;

use super::{CellKind, Role};
use crate::hash::Hasher;
use crate::{FullType, Text};

#[derive(Clone, Default)]
pub(crate) struct Schema {
    /// The first is empty.
    pub names: Vec<Name>,
    /// Parents come before their children, so a subtree is a range.
    pub nodes: Vec<SavedNode>,
    pub cells: Vec<SavedCell>,
    /// Indices into `names`.
    pub events: Vec<usize>,
    /// In the present version of the format. Empty in a schema that was read.
    pub encoded: Vec<u8>,
}

#[derive(Clone)]
pub(crate) struct Name {
    pub text: Text,
    pub hash: u64,
}

impl Name {
    pub fn new(text: Text) -> Self {
        let hash = Hasher::new().text(&text).finish();
        Self { text, hash }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Builtin,
    State,
    Call,
    Condition,
    /// A game's composite or decorator.
    Control,
    PlainAction,
    StatefulAction,
    SlotCall,
}

impl Class {
    pub fn is_hosts(self) -> bool {
        !matches!(self, Self::Builtin | Self::State | Self::Call | Self::SlotCall)
    }
}

#[derive(Clone)]
pub(crate) struct SavedNode {
    pub parent: Option<usize>,
    /// One past the last node below this one. It is worked out, not stored.
    pub end: usize,
    pub name: usize,
    pub label: usize,
    pub class: Class,
    pub role: Role,
    pub memory_size: usize,
    /// Unknown in version 1.
    pub memory_layout: Option<u64>,
    /// A hash of its arguments and transitions, as written.
    pub details: u32,
}

#[derive(Clone)]
pub(crate) struct SavedCell {
    pub name: usize,
    pub owner: Option<usize>,
    pub kind: CellKind,
    pub ty: FullType,
    /// For a field, its event.
    pub event: Option<usize>,
    pub shared: bool,
    /// For a latch, a hash of its two conditions. Zero in version 1.
    pub details: u32,
}

impl Schema {
    pub fn name(&self, index: usize) -> &str {
        &self.names[index].text
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let end = self.nodes[node].end;
        let inside = move |child: usize| (child < end).then_some(child);
        core::iter::successors(inside(node + 1), move |&child| inside(self.nodes[child].end))
    }

    /// Whether `other` is `node`, or lies below it.
    pub fn contains(&self, node: usize, other: usize) -> bool {
        (node..self.nodes[node].end).contains(&other)
    }
}

impl SavedCell {
    /// The flag of a watching guard has no name.
    pub fn is_latch(&self) -> bool {
        self.kind == CellKind::Flag && self.name != 0
    }
}

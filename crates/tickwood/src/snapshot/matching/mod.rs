//! Finds, for each node, variable and event of an old program, its heir in a new one.
//!
//! Nodes are matched from the root down, among the children of two nodes that match already
//! ([`siblings`]). What is left may have been moved. Last, each match is weighed ([`doubts`]).

mod cells;
mod doubts;
mod groups;
mod matcher;
mod siblings;
mod tree;
mod wrappers;

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::Schema;
use crate::ir::CellKind;
use matcher::Matcher;

/// What takes over an old node's or cell's state.
#[derive(Clone, Copy)]
pub(super) struct Heir {
    pub index: usize,
    pub confidence: Confidence,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Confidence {
    Sure,
    /// Another edit could have given the same text. State that follows this match is reported.
    Guess,
    /// It stands in the same place, around other nodes than before.
    Unrelated,
}

/// By old index: the heir. No two share one.
pub(super) struct IdMap {
    pub nodes: Vec<Option<Heir>>,
    pub cells: Vec<Option<Heir>>,
    pub events: Vec<Option<usize>>,
    /// By new node: the old one whose heir it is.
    pub origins: Vec<Option<usize>>,
    /// By old node: the first heir of it or of a node below it.
    pub first_heirs: Vec<Option<usize>>,
    /// Whether the two have the same nodes, written alike. Only then does a decision mean the same.
    pub is_identity: bool,
}

impl IdMap {
    pub fn identity(schema: &Schema) -> Self {
        let sure = |index| Some(Heir { index, confidence: Confidence::Sure });
        let same_nodes: Vec<_> = (0..schema.nodes.len()).map(Some).collect();
        Self {
            nodes: (0..schema.nodes.len()).map(sure).collect(),
            cells: (0..schema.cells.len()).map(sure).collect(),
            events: (0..schema.events.len()).map(Some).collect(),
            origins: same_nodes.clone(),
            first_heirs: same_nodes,
            is_identity: true,
        }
    }

    pub fn new(old: &Schema, new: &Schema) -> Self {
        if !old.encoded.is_empty() && old.encoded == new.encoded {
            return Self::identity(old);
        }
        let mut nodes = Matcher::new(old, new).run();
        let cells = cells::match_cells(old, new, &nodes);
        // A `for_each` cannot go on without its list, as when the type of the items has changed.
        for (cell, heir) in old.cells.iter().zip(&cells) {
            if let (CellKind::Items, Some(owner), None) = (cell.kind, cell.owner, heir) {
                nodes[owner] = None;
            }
        }
        let mut origins = vec![None; new.nodes.len()];
        let mut first_heirs = vec![None; old.nodes.len()];
        for (node, heir) in nodes.iter().enumerate().rev() {
            first_heirs[node] = match heir {
                Some(heir) => Some(heir.index),
                None => old.children(node).find_map(|child| first_heirs[child]),
            };
            if let Some(heir) = heir {
                origins[heir.index] = Some(node);
            }
        }
        Self {
            nodes,
            cells,
            events: match_events(old, new),
            origins,
            first_heirs,
            is_identity: false,
        }
    }
}

fn match_events(old: &Schema, new: &Schema) -> Vec<Option<usize>> {
    let names = new.events.iter().map(|&name| new.names[name].hash);
    let mut by_name: BTreeMap<u64, usize> = names.zip(0..).collect();
    old.events.iter().map(|&name| by_name.remove(&old.names[name].hash)).collect()
}

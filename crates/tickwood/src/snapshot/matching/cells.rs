//! Matches variables, and what nodes keep between runs. Each goes where its owner has gone.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::{Confidence, Heir};
use crate::ir::{CellKind, SavedCell, Schema};

/// What must be equal in two cells for one to take over from the other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// Left out for a latch, whose name is only its number within its node.
    name: Option<u64>,
    kind: CellKind,
    ty: &'static str,
    item: Option<&'static str>,
    enum_name: Option<u64>,
    shared: bool,
}

impl Key {
    fn new(schema: &Schema, cell: &SavedCell) -> Self {
        Self {
            name: (!cell.is_latch()).then_some(schema.names[cell.name].hash),
            kind: cell.kind,
            ty: cell.ty.ty().name(),
            item: cell.ty.item_type().map(crate::Type::name),
            enum_name: cell
                .ty
                .enum_name()
                .map(|name| crate::hash::Hasher::new().text(name).finish()),
            shared: cell.shared,
        }
    }
}

#[derive(Default)]
struct Cells {
    old: Vec<usize>,
    new: Vec<usize>,
}

pub(super) fn match_cells(old: &Schema, new: &Schema, nodes: &[Option<Heir>]) -> Vec<Option<Heir>> {
    let mut by_owner: BTreeMap<(Key, Option<usize>), Cells> = BTreeMap::new();
    let mut by_name: BTreeMap<Key, Cells> = BTreeMap::new();
    for (index, cell) in new.cells.iter().enumerate() {
        let key = Key::new(new, cell);
        by_owner.entry((key, cell.owner)).or_default().new.push(index);
        by_name.entry(key).or_default().new.push(index);
    }
    for (index, cell) in old.cells.iter().enumerate() {
        let key = Key::new(old, cell);
        by_name.entry(key).or_default().old.push(index);
        let owner = match cell.owner.map(|owner| nodes[owner]) {
            None => None,
            Some(Some(heir)) if follows(cell, heir) => Some(heir.index),
            Some(_) => continue,
        };
        by_owner.entry((key, owner)).or_default().old.push(index);
    }

    let mut heirs = vec![None; old.cells.len()];
    for cells in by_owner.values() {
        pair(old, new, cells, &mut heirs);
    }
    for (cell, heir) in old.cells.iter().zip(&mut heirs) {
        if let (Some(heir), Some(owner)) = (heir, cell.owner.and_then(|owner| nodes[owner])) {
            heir.confidence = heir.confidence.max(owner.confidence);
        }
    }
    // A tree that runs in one place only keeps its variables, wherever that place is now.
    for (key, cells) in by_name {
        if let (CellKind::Variable, &[only], &[index]) = (key.kind, &cells.old[..], &cells.new[..])
        {
            heirs[only] = Some(Heir { index, confidence: Confidence::Sure });
        }
    }
    heirs
}

/// A count or a cooldown is about what its node's child did, and means nothing for another child.
fn follows(cell: &SavedCell, owner: Heir) -> bool {
    let is_about_child = matches!(cell.kind, CellKind::Count | CellKind::Deadline);
    !(is_about_child && owner.confidence == Confidence::Unrelated)
}

/// Pairs the like cells of one owner. Only of latches can there be several.
fn pair(old: &Schema, new: &Schema, cells: &Cells, heirs: &mut [Option<Heir>]) {
    let mut by_details: BTreeMap<u32, Cells> = BTreeMap::new();
    for &cell in &cells.old {
        by_details.entry(old.cells[cell].details).or_default().old.push(cell);
    }
    for &cell in &cells.new {
        by_details.entry(new.cells[cell].details).or_default().new.push(cell);
    }
    let is_as_written = |before: usize, after: usize| {
        let owners = old.cells[before].owner.zip(new.cells[after].owner);
        owners.is_none_or(|(before, after)| old.nodes[before].details == new.nodes[after].details)
    };
    let mut pair_in_order = |group: &Cells, is_sure: bool| {
        for (&before, &index) in group.old.iter().zip(&group.new) {
            let is_sure = is_sure || is_as_written(before, index);
            let confidence = if is_sure { Confidence::Sure } else { Confidence::Guess };
            heirs[before] = Some(Heir { index, confidence });
        }
    };

    let mut tuned = Cells::default();
    for alike in by_details.into_values() {
        pair_in_order(&alike, alike.old.len() == 1 && alike.new.len() == 1);
        tuned.old.extend(alike.old.iter().skip(alike.new.len()));
        tuned.new.extend(alike.new.iter().skip(alike.old.len()));
    }
    tuned.old.sort_unstable();
    tuned.new.sort_unstable();
    let ranks = |of: &[usize], among: &[usize]| -> Vec<_> {
        of.iter().map(|cell| among.binary_search(cell)).collect()
    };
    if ranks(&tuned.old, &cells.old) == ranks(&tuned.new, &cells.new) {
        pair_in_order(&tuned, tuned.old.len() == 1);
    }
}

//! Finds the entries of one list in another.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use similar::{Algorithm, DiffOp, capture_diff_slices};

/// For each old index, the new one.
pub(super) type Pairs = Vec<Option<usize>>;

/// Pairs the entries that are the same and stand in the same order.
pub(super) fn matches<T: Eq + Hash>(old: &[T], new: &[T]) -> Pairs {
    let mut found = vec![None; old.len()];
    for op in capture_diff_slices(Algorithm::Myers, old, new) {
        if let DiffOp::Equal { old_index, new_index, len } = op {
            (0..len).for_each(|step| found[old_index + step] = Some(new_index + step));
        }
    }
    found
}

/// Pairs those too that have moved or changed.
pub(super) fn pair<T: Eq + Hash>(old: &[T], new: &[T]) -> Pairs {
    let mut found = matches(old, new);
    let mut free = vec![true; new.len()];
    found.iter().flatten().for_each(|&index| free[index] = false);

    // An entry that moved is the first unclaimed one like it.
    let mut unclaimed: HashMap<&T, VecDeque<usize>> = HashMap::new();
    for index in (0..new.len()).filter(|&index| free[index]) {
        unclaimed.entry(&new[index]).or_default().push_back(index);
    }
    for (entry, found) in old.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
        *found = unclaimed.get_mut(entry).and_then(VecDeque::pop_front);
        found.iter().for_each(|&index| free[index] = false);
    }

    // An entry that changed is the unclaimed one after the same neighbor.
    let mut next = 0;
    for found in &mut found {
        if found.is_none() && free.get(next) == Some(&true) {
            *found = Some(next);
            free[next] = false;
        }
        next = found.map_or(next, |index| index + 1);
    }
    found
}

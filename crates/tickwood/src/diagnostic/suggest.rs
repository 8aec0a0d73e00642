//! Finds the name that a misspelling was meant to be.

use alloc::vec::Vec;

/// The candidate that `typed` is most likely a misspelling of, for "did you mean".
pub fn suggest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Both caps keep a huge file with many mistakes quick to refuse.
    const LONGEST: usize = 64;
    const COMPARED: usize = 500;
    if typed.len() > LONGEST {
        return None;
    }
    let lower = |name: &str| name.to_lowercase().chars().collect::<Vec<_>>();
    let wanted = lower(typed);
    let allowed = (wanted.len() / 3).max(1);
    let near = candidates.into_iter().take(COMPARED);
    near.filter(|name| name.len().abs_diff(typed.len()) <= 2 * allowed)
        .map(|name| (edit_distance(&wanted, &lower(name)), name))
        .filter(|&(distance, _)| distance <= allowed && distance < wanted.len())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// Counts insertions, deletions, replacements and swaps of neighbors.
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let mut last: Vec<usize> = (0..=b.len()).collect();
    let mut older = last.clone();
    let mut row = last.clone();
    for i in 0..a.len() {
        row[0] = i + 1;
        for j in 0..b.len() {
            let mut best = (last[j] + usize::from(a[i] != b[j])).min(last[j + 1].min(row[j]) + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                best = best.min(older[j - 1] + 1);
            }
            row[j + 1] = best;
        }
        core::mem::swap(&mut older, &mut last);
        core::mem::swap(&mut last, &mut row);
    }
    last[b.len()]
}

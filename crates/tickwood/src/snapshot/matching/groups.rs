//! Old and new nodes that may be each other's matches, and the ways to narrow them down.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::matcher::Matcher;
use super::tree::{Hashes, Tree};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub node: usize,
    /// Whether a node without a match lies between it and the matched node above.
    pub nested: bool,
}

/// Each list is in written order.
#[derive(Clone, Default)]
pub(super) struct Group {
    pub old: Vec<Candidate>,
    pub new: Vec<Candidate>,
}

impl Group {
    /// Whether nothing in it can match.
    pub fn is_one_sided(&self) -> bool {
        self.old.is_empty() || self.new.is_empty()
    }

    /// The two, if it has just one on each side.
    pub fn only_pair(&self) -> Option<(Candidate, Candidate)> {
        match (&self.old[..], &self.new[..]) {
            (&[old], &[new]) => Some((old, new)),
            _ => None,
        }
    }

    /// The first of each side, then the second, and so on.
    pub fn in_order(&self) -> impl Iterator<Item = (Candidate, Candidate)> {
        self.old.iter().copied().zip(self.new.iter().copied())
    }

    pub fn unmatched(&self, matcher: &Matcher) -> Self {
        let unmatched = |tree: &Tree, side: &[Candidate]| {
            side.iter().copied().filter(|it| tree.partners[it.node].is_none()).collect()
        };
        Self { old: unmatched(&matcher.old, &self.old), new: unmatched(&matcher.new, &self.new) }
    }

    /// A group for each key that both sides have.
    pub fn split_by(&self, matcher: &Matcher, key: fn(&Hashes) -> Option<u64>) -> Vec<Self> {
        let old = self.old.iter().filter_map(|&it| Some((key(&matcher.old.hashes[it.node])?, it)));
        let new = self.new.iter().filter_map(|&it| Some((key(&matcher.new.hashes[it.node])?, it)));
        Self::by_key(old, new)
    }

    /// The unmatched ones, in a group for each place: between the same two matched neighbors.
    pub fn gaps(&self, matcher: &Matcher) -> Vec<Self> {
        let old = with_neighbors(&self.old, |node| matcher.old.partners[node]);
        let new = with_neighbors(&self.new, |node| matcher.new.partners[node].map(|_| node));
        Self::by_key(old, new)
    }

    pub fn by_key<K: Ord>(
        old: impl IntoIterator<Item = (K, Candidate)>,
        new: impl IntoIterator<Item = (K, Candidate)>,
    ) -> Vec<Self> {
        let mut groups: BTreeMap<K, Self> = BTreeMap::new();
        for (key, candidate) in old {
            groups.entry(key).or_default().old.push(candidate);
        }
        for (key, candidate) in new {
            if let Some(group) = groups.get_mut(&key) {
                group.new.push(candidate);
            }
        }
        groups.into_values().filter(|group| !group.is_one_sided()).collect()
    }
}

/// The matched nodes before and after a gap, by their new indices.
type Neighbors = [Option<usize>; 2];

fn with_neighbors(
    side: &[Candidate],
    new_index: impl Fn(usize) -> Option<usize>,
) -> Vec<(Neighbors, Candidate)> {
    let mut placed: Vec<(Neighbors, Candidate)> = Vec::new();
    let mut before = None;
    let mut gap_start = 0;
    for &candidate in side {
        let Some(matched) = new_index(candidate.node) else {
            placed.push(([before, None], candidate));
            continue;
        };
        for ([_, after], _) in &mut placed[gap_start..] {
            *after = Some(matched);
        }
        gap_start = placed.len();
        before = Some(matched);
    }
    placed
}

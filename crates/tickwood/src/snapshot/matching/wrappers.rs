//! Looks through the nodes that an edit has put around others, or taken from around them.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::groups::{Candidate, Group};
use super::matcher::Matcher;
use super::tree::Tree;

/// Opens the unmatched branches that the other side has nothing left for. False if there is none.
pub(super) fn open_evident(matcher: &Matcher, group: &mut Group) -> bool {
    let unmatched = group.unmatched(matcher);
    let old = Census::new(&matcher.old, &unmatched.old);
    let new = Census::new(&matcher.new, &unmatched.new);
    let gone = old.spare_names(&new);
    let added = new.spare_names(&old);
    let opened_old = open(&matcher.old, &mut group.old, |name| gone.contains(&name));
    let opened_new = open(&matcher.new, &mut group.new, |name| added.contains(&name));
    opened_old || opened_new
}

/// Opens every unmatched branch. False if there is none.
pub(super) fn open_all(matcher: &Matcher, group: &mut Group) -> bool {
    let opened_old = open(&matcher.old, &mut group.old, |_| true);
    let opened_new = open(&matcher.new, &mut group.new, |_| true);
    opened_old || opened_new
}

/// Puts the children of each unmatched branch with a chosen name in its place.
fn open(tree: &Tree, side: &mut Vec<Candidate>, is_chosen: impl Fn(u64) -> bool) -> bool {
    let is_free = |node: usize| tree.partners[node].is_none();
    let mut has_opened = false;
    for candidate in core::mem::take(side) {
        let node = candidate.node;
        if is_free(node) && !tree.is_leaf(node) && is_chosen(tree.hashes[node].name) {
            let children = tree.schema.children(node).filter(|&child| is_free(child));
            side.extend(children.map(|node| Candidate { node, nested: true }));
            has_opened = true;
        } else {
            side.push(candidate);
        }
    }
    has_opened
}

/// What there is in and below one side's unmatched candidates.
struct Census<'a> {
    tree: &'a Tree<'a>,
    candidates: &'a [Candidate],
    names: Counts,
    heads: Counts,
    candidate_heads: Counts,
    /// Of the nodes below the candidates.
    inner_texts: Counts,
}

#[derive(Default)]
struct Counts(BTreeMap<u64, usize>);

impl Counts {
    fn add(&mut self, hash: u64) {
        *self.0.entry(hash).or_default() += 1;
    }

    fn of(&self, hash: u64) -> usize {
        self.0.get(&hash).copied().unwrap_or(0)
    }
}

impl<'a> Census<'a> {
    fn new(tree: &'a Tree<'a>, candidates: &'a [Candidate]) -> Self {
        let mut census = Self {
            tree,
            candidates,
            names: Counts::default(),
            heads: Counts::default(),
            candidate_heads: Counts::default(),
            inner_texts: Counts::default(),
        };
        for candidate in candidates {
            for node in tree.subtree(candidate.node) {
                let hashes = &tree.hashes[node];
                census.names.add(hashes.name);
                census.heads.add(hashes.head);
                if node == candidate.node {
                    census.candidate_heads.add(hashes.head);
                } else {
                    census.inner_texts.add(hashes.text);
                }
            }
        }
        census
    }

    /// The names that this side has more of, and that none of the other's candidates still needs.
    fn spare_names(&self, other: &Self) -> BTreeSet<u64> {
        let names = self.candidates.iter().map(|it| self.tree.hashes[it.node].name);
        let mut spare: BTreeSet<u64> =
            names.filter(|&name| self.names.of(name) > other.names.of(name)).collect();
        for candidate in other.candidates {
            if !self.has_further_down(other, candidate.node) {
                spare.remove(&other.tree.hashes[candidate.node].name);
            }
        }
        spare
    }

    /// Whether the other side's `node` is found below this side's candidates, and not among them.
    fn has_further_down(&self, other: &Self, node: usize) -> bool {
        let hashes = &other.tree.hashes[node];
        if self.candidate_heads.of(hashes.head) == 0 {
            return self.heads.of(hashes.head) >= other.heads.of(hashes.head);
        }
        // A candidate begins as it does. That is it too, if what lies below is only a copy.
        let last_leaf = other.tree.hashes[other.tree.subtree(node).end - 1].head;
        let is_copied = self.heads.of(last_leaf) > other.heads.of(last_leaf);
        self.inner_texts.of(hashes.text) > 0 && !is_copied
    }
}

//! Weighs each match once all are made. These doubts concern a node's own state, not its children's.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use super::Confidence;
use super::matcher::Matcher;
use super::tree::Tree;
use crate::ir::Class;

impl Matcher<'_> {
    /// Whether the author has said that the old node and its heir are one, by a label.
    pub fn keeps_its_label(&self, old: usize) -> bool {
        let label = self.old.hashes[old].label;
        let heir = self.old.partners[old];
        label.is_some() && heir.is_some_and(|new| self.new.hashes[new].label == label)
    }
}

/// A branch is known by what it does: it is the same one if most of its leaves are.
pub(super) fn weigh_contents(matcher: &mut Matcher) {
    let old_leaves = leaves_before(&matcher.old);
    let new_leaves = leaves_before(&matcher.new);
    let shared = shared_leaves(matcher);
    for (old, shared) in shared.into_iter().enumerate() {
        let Some(new) = matcher.old.partners[old] else { continue };
        if matcher.old.is_leaf(old) || has_a_name_of_its_own(matcher, old) {
            continue;
        }
        let before = old_leaves[matcher.old.subtree(old).end] - old_leaves[old];
        let after = new_leaves[matcher.new.subtree(new).end] - new_leaves[new];
        if shared == 0 && matcher.old.hashes[old].head != matcher.new.hashes[new].head {
            matcher.unpair(old, new);
        } else if shared == 0 {
            matcher.doubt(old, Confidence::Unrelated);
        } else if 2 * shared <= before.min(after) {
            matcher.doubt(old, Confidence::Guess);
        }
    }
}

/// A label, the name of a called tree, or for a machine the names of its states.
fn has_a_name_of_its_own(matcher: &Matcher, old: usize) -> bool {
    let tree = &matcher.old;
    let is_kept_state = |child| tree.class(child) == Class::State && tree.partners[child].is_some();
    matcher.keeps_its_label(old)
        || tree.class(old) == Class::Call
        || tree.schema.children(old).any(is_kept_state)
}

/// By node, and for the end: how many leaves come before it.
fn leaves_before(tree: &Tree) -> Vec<usize> {
    let mut counts = vec![0];
    for node in tree.subtree(0) {
        counts.push(counts[node] + usize::from(tree.is_leaf(node)));
    }
    counts
}

/// By old node: how many of its leaves have their heirs below its own.
fn shared_leaves(matcher: &Matcher) -> Vec<usize> {
    let Matcher { old, new, .. } = matcher;
    let mut shared = vec![0; old.partners.len()];
    for leaf in old.subtree(0).filter(|&node| old.is_leaf(node)) {
        let Some(heir) = old.partners[leaf] else { continue };
        for above in core::iter::successors(Some(leaf), |&node| old.schema.nodes[node].parent) {
            let holds_heir = old.partners[above].is_some_and(|it| new.schema.contains(it, heir));
            shared[above] += usize::from(holds_heir);
        }
    }
    shared
}

/// Of a `limit` directly inside a `limit`, either may be the one that was added or taken away.
pub(super) fn weigh_like_wrappers(matcher: &mut Matcher) {
    let mut doubtful = mistakable(&matcher.old, &matcher.new);
    let in_new = mistakable(&matcher.new, &matcher.old);
    doubtful.extend(in_new.into_iter().filter_map(|new| matcher.new.partners[new]));
    for old in doubtful {
        if !matcher.keeps_its_label(old) {
            matcher.doubt(old, Confidence::Guess);
        }
    }
}

/// The matched nodes for whose partner an unmatched one in the same chain of namesakes would do.
fn mistakable(tree: &Tree, other: &Tree) -> Vec<usize> {
    let nodes = &tree.schema.nodes;
    let mut holds_a_match: Vec<bool> = tree.partners.iter().map(Option::is_some).collect();
    for node in tree.subtree(0).rev() {
        if let Some(parent) = nodes[node].parent {
            holds_a_match[parent] |= holds_a_match[node];
        }
    }
    // By node: the top of its chain.
    let mut chains: Vec<usize> = Vec::new();
    let mut wrapped_chains = BTreeSet::new();
    let mut wrapper_heads = BTreeSet::new();
    for node in tree.subtree(0) {
        let hashes = &tree.hashes[node];
        let namesake = nodes[node].parent.filter(|&it| tree.hashes[it].name == hashes.name);
        chains.push(namesake.map_or(node, |parent| chains[parent]));
        if tree.partners[node].is_none() && holds_a_match[node] {
            wrapped_chains.insert(chains[node]);
            wrapper_heads.insert((chains[node], hashes.head));
        }
    }
    let is_mistakable = |&node: &usize| {
        let Some(partner) = tree.partners[node] else { return false };
        let sought = other.hashes[partner].head;
        let is_tuned = tree.hashes[node].head != sought;
        wrapper_heads.contains(&(chains[node], sought))
            || (is_tuned && wrapped_chains.contains(&chains[node]))
    };
    tree.subtree(0).filter(is_mistakable).collect()
}

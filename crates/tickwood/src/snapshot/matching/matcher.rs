//! Matches the nodes of two programs, from the root down.

use alloc::vec;
use alloc::vec::Vec;

use super::groups::{Candidate, Group};
use super::siblings::Siblings;
use super::tree::{Hashes, Tree};
use super::{Confidence, Heir, doubts};
use crate::ir::Schema;

pub(super) struct Matcher<'a> {
    pub old: Tree<'a>,
    pub new: Tree<'a>,
    /// By old node, if it has a match.
    pub confidence: Vec<Confidence>,
    /// Matched old nodes whose children are still to be matched.
    pending: Vec<usize>,
    /// How many more nodes may be looked at for what has changed. It keeps the time in step with
    /// the input. Should it run out, what is not written as before is dropped, and reported.
    effort_left: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(old: &'a Schema, new: &'a Schema) -> Self {
        Self {
            old: Tree::new(old),
            new: Tree::new(new),
            confidence: vec![Confidence::Sure; old.nodes.len()],
            pending: Vec::new(),
            effort_left: 1_000_000 + 64 * (old.nodes.len() + new.nodes.len()),
        }
    }

    /// By old node: its heir.
    pub fn run(mut self) -> Vec<Option<Heir>> {
        let root = vec![Candidate { node: 0, nested: false }];
        Siblings::new(&mut self, Group { old: root.clone(), new: root }, Confidence::Sure).run();
        self.match_children();
        self.match_moved(|it| it.label);
        self.match_moved(|it| Some(it.text));

        // Such as two decorators that have changed places.
        let regrouped = self.unique_and_unmatched(|it| Some(it.head));
        for &(old, new) in &regrouped {
            self.pair(old, new, Confidence::Sure);
        }
        doubts::weigh_contents(&mut self);
        for (old, new) in regrouped {
            if self.confidence[old] != Confidence::Sure {
                self.unpair(old, new);
            }
        }
        doubts::weigh_like_wrappers(&mut self);

        let matches = self.old.partners.iter().zip(&self.confidence);
        matches.map(|(heir, &confidence)| heir.map(|index| Heir { index, confidence })).collect()
    }

    pub fn pair(&mut self, old: usize, new: usize, confidence: Confidence) {
        self.old.partners[old] = Some(new);
        self.new.partners[new] = Some(old);
        self.confidence[old] = confidence;
        self.pending.push(old);
    }

    pub fn unpair(&mut self, old: usize, new: usize) {
        self.old.partners[old] = None;
        self.new.partners[new] = None;
    }

    pub fn doubt(&mut self, old: usize, confidence: Confidence) {
        self.confidence[old] = self.confidence[old].max(confidence);
    }

    /// False if that would be too much.
    pub fn spend(&mut self, effort: usize) -> bool {
        self.effort_left = self.effort_left.saturating_sub(effort);
        self.effort_left > 0
    }

    fn match_children(&mut self) {
        while let Some(old) = self.pending.pop() {
            let Some(new) = self.old.partners[old] else { continue };
            self.match_changed_roles(old, new);
            // Otherwise a hook does not stand in for a part of the body, nor a cleanup for a child.
            for group in Group::by_key(children(&self.old, old), children(&self.new, new)) {
                let inherited = self.confidence[old];
                Siblings::new(self, group, inherited).run();
            }
        }
    }

    /// Finds children that have another role, and are written as before.
    fn match_changed_roles(&mut self, old_parent: usize, new_parent: usize) {
        let old = children(&self.old, old_parent);
        let new = children(&self.new, new_parent);
        if old.iter().chain(&new).all(|&(role, _)| role == 0) {
            return;
        }
        let by_text = |tree: &Tree, side: Vec<(usize, Candidate)>| -> Vec<_> {
            side.into_iter().map(|(_, child)| (tree.hashes[child.node].text, child)).collect()
        };
        for group in Group::by_key(by_text(&self.old, old), by_text(&self.new, new)) {
            if let Some((old, new)) = group.only_pair()
                && self.old.schema.nodes[old.node].role != self.new.schema.nodes[new.node].role
            {
                self.pair(old.node, new.node, self.confidence[old_parent]);
            }
        }
    }

    /// Finds nodes that have gone to another branch.
    fn match_moved(&mut self, key: fn(&Hashes) -> Option<u64>) {
        for (old, new) in self.unique_and_unmatched(key) {
            // It may have come along with a node above it.
            if self.old.partners[old].is_none() && self.new.partners[new].is_none() {
                self.pair(old, new, Confidence::Sure);
                self.match_children();
            }
        }
    }

    /// The unmatched nodes whose key is had by no other node of either program, parents first.
    fn unique_and_unmatched(&self, key: fn(&Hashes) -> Option<u64>) -> Vec<(usize, usize)> {
        if !self.old.partners.contains(&None) || !self.new.partners.contains(&None) {
            return Vec::new();
        }
        let all =
            |tree: &Tree| tree.subtree(0).map(|node| Candidate { node, nested: true }).collect();
        let everything = Group { old: all(&self.old), new: all(&self.new) };
        let mut pairs = Vec::new();
        for group in everything.split_by(self, key) {
            if group.only_pair().is_some() {
                pairs.extend(
                    group.unmatched(self).in_order().map(|(old, new)| (old.node, new.node)),
                );
            }
        }
        pairs.sort_unstable();
        pairs
    }
}

/// The unmatched children, each with its role.
fn children(tree: &Tree, parent: usize) -> Vec<(usize, Candidate)> {
    let unmatched = tree.schema.children(parent).filter(|&child| tree.partners[child].is_none());
    let with_role =
        |node: usize| (tree.schema.nodes[node].role_number(), Candidate { node, nested: false });
    unmatched.map(with_role).collect()
}

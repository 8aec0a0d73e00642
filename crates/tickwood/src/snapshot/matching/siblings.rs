//! Matches the children of two matched nodes, by the best evidence first.
//!
//! A child without a match may be a wrapper that the edit added or took away, so it is opened: its
//! own children take its place among the candidates.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::Confidence::{self, Guess, Sure};
use super::groups::{Candidate, Group};
use super::matcher::Matcher;
use super::tree::{Hashes, Tree};
use super::wrappers;
use crate::ir::Class;

pub(super) struct Siblings<'m, 'a> {
    matcher: &'m mut Matcher<'a>,
    /// Those that have been matched stay, to mark the places of the others.
    all: Group,
    /// How well the parents match.
    inherited: Confidence,
    pairs_made: usize,
}

impl<'m, 'a> Siblings<'m, 'a> {
    pub fn new(matcher: &'m mut Matcher<'a>, all: Group, inherited: Confidence) -> Self {
        Self { matcher, all, inherited, pairs_made: 0 }
    }

    pub fn run(mut self) {
        let everyone = self.all.clone();
        if self.are_alike(&everyone, |it| it.text) {
            return self.pair_all(&everyone, Sure);
        }
        loop {
            self.pair_unchanged();
            if self.unmatched().is_one_sided() || !self.matcher.spend(self.size()) {
                break;
            }
            let has_progressed = wrappers::open_evident(self.matcher, &mut self.all)
                || self.tries(Self::pair_by_contents)
                || self.tries(Self::pair_by_head)
                || self.tries(Self::pair_by_place)
                || self.tries(Self::guess_twins)
                || self.tries(Self::guess_namesakes)
                || wrappers::open_all(self.matcher, &mut self.all);
            if !has_progressed {
                break;
            }
        }
        self.doubt_shifted();
    }

    /// Whether `step` paired any.
    fn tries(&mut self, step: fn(&mut Self)) -> bool {
        let before = self.pairs_made;
        step(self);
        self.pairs_made > before
    }

    fn pair_unchanged(&mut self) {
        self.pair_unique(|it| it.label);
        self.pair_unique(|it| Some(it.text));
        for gap in self.all.gaps(self.matcher) {
            self.pair_twins_in_place(&gap);
        }
        self.pair_unique(|it| Some(it.text));
        self.pair_unique(|it| Some(it.unlabeled));
    }

    fn pair_unique(&mut self, key: fn(&Hashes) -> Option<u64>) {
        for group in self.unmatched().split_by(self.matcher, key) {
            if group.only_pair().is_some() {
                self.pair_all(&group, Sure);
            }
        }
    }

    /// Nodes that are written alike are told apart by their place: at the unchanged start or end
    /// of a gap.
    fn pair_twins_in_place(&mut self, gap: &Group) {
        if self.are_alike(gap, |it| it.text) {
            return self.pair_all(gap, Sure);
        }
        let old = texts(&self.matcher.old, &gap.old);
        let new = texts(&self.matcher.new, &gap.new);
        let same_start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        // Where the two overlap, there is no telling which twin was added or removed.
        let shorter = old.len().min(new.len());
        let start = same_start.min(shorter - same_end);
        let end = same_end.min(shorter - same_start);

        // Nor if the changed part has such a twin too, unless that one was edited where it stands.
        let changed_old: BTreeSet<_> = old[start..old.len() - end].iter().collect();
        let changed_new: BTreeSet<_> = new[start..new.len() - end].iter().collect();
        let from_start = (0..start).map(|index| (index, index));
        let from_end = (1..=end).map(|back| (old.len() - back, new.len() - back));
        for (in_old, in_new) in from_start.chain(from_end) {
            let text = &old[in_old];
            let is_doubtful = match [changed_old.contains(text), changed_new.contains(text)] {
                [true, true] => true,
                [false, false] => false,
                _ => old.len() != new.len(),
            };
            if !is_doubtful {
                self.pair(gap.old[in_old], gap.new[in_new], Sure);
            }
        }
    }

    /// Pairs two branches if they have leaves in common that no other has, and share none such
    /// with any other.
    fn pair_by_contents(&mut self) {
        let old_holders = sole_holders(&self.matcher.old, &self.all.old);
        let new_holders = sole_holders(&self.matcher.new, &self.all.new);
        let mut links = BTreeSet::new();
        for (leaf, old) in old_holders {
            links.extend(new_holders.get(&leaf).map(|&new| (old, new)));
        }
        let mut old_links: BTreeMap<usize, usize> = BTreeMap::new();
        let mut new_links: BTreeMap<usize, usize> = BTreeMap::new();
        links.retain(|&(old, new)| self.are_free_namesakes(self.all.old[old], self.all.new[new]));
        for &(old, new) in &links {
            *old_links.entry(old).or_default() += 1;
            *new_links.entry(new).or_default() += 1;
        }
        for (old, new) in links {
            if old_links[&old] == 1 && new_links[&new] == 1 {
                self.pair(self.all.old[old], self.all.new[new], Sure);
            }
        }
    }

    /// Pairs two branches whose name and arguments no other sibling has.
    fn pair_by_head(&mut self) {
        for group in self.all.split_by(self.matcher, |it| Some(it.head)) {
            if group.only_pair().is_some() {
                self.pair_all(&group.unmatched(self.matcher), Sure);
            }
        }
    }

    /// Pairs nodes that were edited where they stand.
    fn pair_by_place(&mut self) {
        for gap in self.all.gaps(self.matcher) {
            let is_only_tuned = self.are_alike(&gap, |it| it.shape);
            let key: fn(&Hashes) -> Option<u64> =
                if is_only_tuned { |it| Some(it.shape) } else { |it| Some(it.name) };
            for group in gap.split_by(self.matcher, key) {
                if let Some((old, new)) = group.only_pair() {
                    self.pair_edited(old, new, Sure);
                }
            }
        }
    }

    fn guess_twins(&mut self) {
        let keys: [fn(&Hashes) -> Option<u64>; 2] = [|it| Some(it.text), |it| Some(it.unlabeled)];
        for key in keys {
            let mut places = self.all.gaps(self.matcher);
            places.push(self.all.clone());
            for place in places {
                for twins in place.unmatched(self.matcher).split_by(self.matcher, key) {
                    self.pair_all(&twins, Guess);
                }
            }
        }
    }

    /// Guesses where as many of a name have gone from a place as have come to it, or where the
    /// only one of its name was both moved and edited.
    fn guess_namesakes(&mut self) {
        let mut groups = Vec::new();
        for gap in self.all.gaps(self.matcher) {
            groups.extend(gap.split_by(self.matcher, |it| Some(it.name)));
        }
        groups.retain(|group| group.old.len() == group.new.len());
        let namesakes = self.all.split_by(self.matcher, |it| Some(it.name));
        groups.extend(namesakes.into_iter().filter(|group| group.only_pair().is_some()));
        for group in groups {
            for (old, new) in group.unmatched(self.matcher).in_order() {
                self.pair_edited(old, new, Guess);
            }
        }
    }

    /// If one node has gone and another of its shape has come, the author may instead have tuned
    /// the arguments of those between.
    fn doubt_shifted(&mut self) {
        if self.unmatched().is_one_sided() {
            return;
        }
        for group in self.all.split_by(self.matcher, |it| Some(it.shape)) {
            if group.unmatched(self.matcher).is_one_sided() {
                continue;
            }
            for (rank, old) in group.old.iter().enumerate() {
                let heir = self.matcher.old.partners[old.node];
                let has_shifted = heir != group.new.get(rank).map(|it| it.node);
                if has_shifted && !self.matcher.keeps_its_label(old.node) {
                    self.matcher.doubt(old.node, Guess);
                }
            }
        }
    }

    /// Pairs two nodes that may have nothing in common but their name and place.
    fn pair_edited(&mut self, old: Candidate, new: Candidate, confidence: Confidence) {
        let before = self.matcher.old.hashes[old.node];
        let after = self.matcher.new.hashes[new.node];
        if before.head == after.head {
            return self.pair(old, new, confidence);
        }
        let is_relabeled =
            before.label.is_some() && after.label.is_some() && before.label != after.label;
        if !old.nested && !new.nested && !is_relabeled {
            self.pair(old, new, confidence);
        } else if !(old.nested && new.nested) {
            self.pair(old, new, Guess);
        }
    }

    fn pair_all(&mut self, group: &Group, confidence: Confidence) {
        for (old, new) in group.in_order() {
            self.pair(old, new, confidence);
        }
    }

    fn pair(&mut self, old: Candidate, new: Candidate, confidence: Confidence) {
        let Matcher { old: before, new: after, .. } = &*self.matcher;
        let has_lost_its_place = self.inherited != Sure || (old.nested && new.nested);
        let is_unmistakable = before.hashes[old.node].text == after.hashes[new.node].text
            && before.is_one_of_a_kind(old.node)
            && after.is_one_of_a_kind(new.node);
        let confidence = if has_lost_its_place && !is_unmistakable { Guess } else { confidence };
        self.matcher.pair(old.node, new.node, confidence);
        self.pairs_made += 1;
    }

    fn unmatched(&self) -> Group {
        self.all.unmatched(self.matcher)
    }

    /// Whether both sides have the same keys in the same order.
    fn are_alike(&self, group: &Group, key: fn(&Hashes) -> u64) -> bool {
        let old = group.old.iter().map(|it| key(&self.matcher.old.hashes[it.node]));
        let new = group.new.iter().map(|it| key(&self.matcher.new.hashes[it.node]));
        old.eq(new)
    }

    fn are_free_namesakes(&self, old: Candidate, new: Candidate) -> bool {
        let Matcher { old: before, new: after, .. } = &*self.matcher;
        before.partners[old.node].is_none()
            && after.partners[new.node].is_none()
            && before.hashes[old.node].name == after.hashes[new.node].name
    }

    /// How many nodes there are in and below the candidates.
    fn size(&self) -> usize {
        let old = self.all.old.iter().map(|it| self.matcher.old.subtree(it.node).len());
        let new = self.all.new.iter().map(|it| self.matcher.new.subtree(it.node).len());
        old.chain(new).sum()
    }
}

fn texts(tree: &Tree, side: &[Candidate]) -> Vec<u64> {
    side.iter().map(|it| tree.hashes[it.node].text).collect()
}

/// By the head of a leaf or a call: the position of the one candidate that has it below.
fn sole_holders(tree: &Tree, side: &[Candidate]) -> BTreeMap<u64, usize> {
    let mut holders: BTreeMap<u64, Option<usize>> = BTreeMap::new();
    for (position, candidate) in side.iter().enumerate() {
        for node in tree.subtree(candidate.node).skip(1) {
            if tree.is_leaf(node) || tree.class(node) == Class::Call {
                let holder = holders.entry(tree.hashes[node].head).or_insert(Some(position));
                holder.take_if(|other| *other != position);
            }
        }
    }
    holders.into_iter().filter_map(|(head, holder)| Some((head, holder?))).collect()
}

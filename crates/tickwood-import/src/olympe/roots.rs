//! Finds where an Olympe tree starts, and cuts the graph down to what those roots reach.

use super::graph::Graph;
use super::read::id;
use super::vocabulary::Kind;
use crate::Result;
use crate::report::{Report, list_some};
use crate::shape::Layers;
use crate::visits::Visits;

/// A node that a root reaches.
pub(super) struct Reached {
    pub node: usize,
    pub parent: Option<usize>,
    pub children: usize,
}

impl Graph<'_> {
    /// The main root, if there is one, and then each `OnEvent` root.
    pub fn roots(&self, layers: &Layers, report: &mut Report) -> Result<Vec<usize>> {
        let mut parents = vec![None; self.nodes.len()];
        for (parent, children) in self.children.iter().enumerate() {
            children.iter().for_each(|&(child, _)| parents[child] = Some(parent));
        }
        let parentless = (0..self.nodes.len()).filter(|&node| parents[node].is_none());
        let (events, others): (Vec<_>, Vec<_>) =
            parentless.partition(|&node| self.nodes[node].kind == Kind::OnEvent);
        let stated = self.stated_root(layers)?;
        let main = match stated.filter(|&root| self.nodes[root].kind != Kind::OnEvent) {
            Some(root) => Some(root),
            None => self.guess_root(&others, report),
        };
        if let Some(root) = main
            && let Some(parent) = parents[root]
            && !self.reaches(root, parent)
        {
            let root = &self.nodes[root];
            let parent = &self.nodes[parent];
            let message = format!("{root} is the root, but has a parent: {parent}");
            report.error(root.at.error("root-with-parent", message))?;
        }
        let roots: Vec<_> = main.into_iter().chain(events).collect();
        if roots.is_empty() {
            // Every node has a parent, so climbing for long enough ends inside a cycle.
            let inside = parents.iter().fold(0, |node, _| parents[node].unwrap_or(node));
            let node = &self.nodes[inside];
            let message = format!("missing root: every node has a parent; {node} is in a cycle");
            return Err(node.at.error("cycle", message));
        }
        Ok(roots)
    }

    /// The editor writes 0 or -1 when it has not recorded a root.
    fn stated_root(&self, layers: &Layers) -> Result<Option<usize>> {
        let Some(at) = layers.get("rootNodeId").or_else(|| layers.get("entryPointId")) else {
            return Ok(None);
        };
        let id = id(at, "the root's id")?;
        match self.by_id.get(&id) {
            None if id > 0 => Err(at.error("missing-root", format!("missing root: no node {id}"))),
            root => Ok(root.copied()),
        }
    }

    /// A `Root` node, or else the parentless node with the most below it.
    fn guess_root(&self, parentless: &[usize], report: &mut Report) -> Option<usize> {
        let mut seen = vec![false; self.nodes.len()];
        let rank = |&root: &usize| {
            let marked = self.nodes[root].kind == Kind::Root;
            ((marked, self.mark(root, &mut seen), -self.nodes[root].id), root)
        };
        let ((marked, ..), root) = parentless.iter().map(rank).max()?;
        if !marked {
            let node = &self.nodes[root];
            let message = format!("the file names no root, so {node} is taken for it");
            report.warn(node.at.warning("guessed-root", message));
        }
        Some(root)
    }

    fn reaches(&self, from: usize, to: usize) -> bool {
        let mut seen = vec![false; self.nodes.len()];
        self.mark(from, &mut seen);
        seen[to]
    }

    /// Marks what `root` reaches, and counts the nodes that were not marked before.
    fn mark(&self, root: usize, seen: &mut [bool]) -> usize {
        let mut pending = vec![root];
        let mut count = 0;
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut seen[node], true) {
                count += 1;
                pending.extend(self.children[node].iter().map(|&(child, _)| child));
            }
        }
        count
    }

    /// Every node that the roots reach, parents first. Whatever makes the
    /// graph more than a tree is reported and not followed.
    pub fn walk(&self, roots: &[usize], report: &mut Report) -> Result<Vec<Reached>> {
        let describe = |node: usize| self.nodes[node].to_string();
        let mut visits = Visits::new(self.nodes.len());
        roots.iter().for_each(|&root| visits.root(root));
        let mut pending: Vec<_> = roots.iter().rev().map(|&root| (root, None)).collect();
        let mut order = Vec::new();
        while let Some((node, parent)) = pending.pop() {
            order.push(Reached { node, parent, children: self.children[node].len() });
            let first = pending.len();
            for &(child, link) in &self.children[node] {
                if visits.follow(node, child, link, describe, report)? {
                    pending.push((child, Some(node)));
                }
            }
            pending[first..].reverse();
        }
        if let Some(first) = visits.unreached().next() {
            let list = list_some(visits.unreached().map(describe), visits.unreached().count());
            let message = format!("not connected to the root, so left out: {list}");
            report.warn(self.nodes[first].at.warning("unreachable", message));
        }
        Ok(order)
    }
}

//! Every node of a document in one list, with calls linked but not expanded.

use std::collections::{HashMap, HashSet};
use std::ops::Index;

use tickwood::catalog::{BuiltinId, NodeKind, Origin};
use tickwood::document::{Node, Tree};
use tickwood::{Catalog, Document};

use super::entry::Entry;
use super::events::Readers;
use super::facts::{self, Facts};
use super::names::is_costly;
use super::predicate::Predicate;
use super::usage::{self, Usage};
use super::variables::Variables;

/// An index into the model's nodes. A node comes before those below it.
pub(super) type Id = usize;

pub(super) struct Model<'a> {
    pub document: &'a Document,
    pub catalog: &'a Catalog,
    pub trees: Vec<TreeEntry<'a>>,
    pub entries: Vec<Entry<'a>>,
    /// How many nodes are the checked file's. They come first.
    pub own_nodes: usize,
    /// The conditions whose description says that they cost much.
    pub costly: HashSet<&'a str>,
    pub variables: Variables<'a>,
    pub readers: Readers<'a>,
}

pub(super) struct TreeEntry<'a> {
    pub tree: &'a Tree,
    /// Where its nodes begin.
    pub root: Id,
}

impl<'a> Index<Id> for Model<'a> {
    type Output = Entry<'a>;

    fn index(&self, id: Id) -> &Entry<'a> {
        &self.entries[id]
    }
}

impl<'a> Model<'a> {
    pub fn new(document: &'a Document, catalog: &'a Catalog) -> Self {
        let costly = catalog.iter().filter(|signature| is_costly(signature));
        let mut model = Self {
            document,
            catalog,
            trees: Vec::new(),
            entries: Vec::new(),
            own_nodes: 0,
            costly: costly.map(|signature| signature.name.as_str()).collect(),
            variables: Variables::default(),
            readers: Readers::default(),
        };
        for tree in document.trees() {
            model.add_tree(tree);
        }
        model.own_nodes = model.entries.len();
        for tree in document.used.iter().flat_map(Document::trees) {
            model.add_tree(tree);
        }
        model.link_calls();
        model.variables = Variables::new(&model);
        model.readers = Readers::new(&model);
        for id in 0..model.entries.len() {
            model.entries[id].predicate = Predicate::of_node(&model, id);
        }
        let bottom_up = model.bottom_up();
        for &id in &bottom_up {
            model.entries[id].facts = facts::of(&model, id);
            model.entries[id].target = model[id].callee.map_or(id, |root| model[root].target);
        }
        usage::note(&mut model, &bottom_up);
        model
    }

    fn add_tree(&mut self, tree: &'a Tree) {
        let root = self.entries.len();
        let mut pending: Vec<(&Node, Option<Id>)> = Vec::new();
        pending.extend(tree.root.iter().map(|node| (node, None)));
        while let Some((node, parent)) = pending.pop() {
            let id = self.entries.len();
            pending.extend(node.below().rev().map(|child| (child, Some(id))));
            if let Some(parent) = parent {
                self.entries[parent].below.push(id);
            }
            self.entries.push(Entry {
                node,
                signature: self.catalog.get(&node.name),
                builtin: self.catalog.builtin(node),
                tree: self.trees.len(),
                parent,
                below: Vec::new(),
                end: id + 1,
                depth: parent.map_or(1, |parent| self[parent].depth + 1),
                callee: None,
                target: id,
                facts: Facts::unknown(),
                predicate: None,
                usage: Usage::default(),
            });
        }
        for id in (root..self.entries.len()).rev() {
            if let Some(&last) = self[id].below.last() {
                self.entries[id].end = self[last].end;
            }
        }
        self.trees.push(TreeEntry { tree, root });
    }

    fn link_calls(&mut self) {
        let rooted = self.trees.iter().filter(|entry| entry.tree.root.is_some());
        let roots: HashMap<_, _> = rooted.map(|entry| (&entry.tree.name, entry.root)).collect();
        for entry in &mut self.entries {
            if entry.signature.is_some_and(|signature| signature.origin == Origin::Tree) {
                entry.callee = roots.get(&entry.node.name).copied();
            }
        }
    }

    /// Each node once, after the nodes that it leads to. Only a recursive call comes before its
    /// tree, and so its facts stay unknown.
    fn bottom_up(&self) -> Vec<Id> {
        enum Step {
            Enter(Id),
            Leave(Id),
        }
        let mut order = Vec::with_capacity(self.entries.len());
        let mut seen = vec![false; self.entries.len()];
        let mut pending: Vec<_> = (0..self.entries.len()).map(Step::Enter).collect();
        while let Some(step) = pending.pop() {
            match step {
                Step::Leave(id) => order.push(id),
                Step::Enter(id) if seen[id] => {}
                Step::Enter(id) => {
                    seen[id] = true;
                    pending.push(Step::Leave(id));
                    pending.extend(self[id].leads_to().map(Step::Enter));
                }
            }
        }
        order
    }

    /// The node that stands at `id` once calls are followed.
    pub fn through(&self, id: Id) -> &Entry<'a> {
        &self[self[id].target]
    }

    /// Whether a node with this built-in's name would be the built-in.
    pub fn has_builtin(&self, builtin: BuiltinId) -> bool {
        self.catalog.get(builtin.name()).is_some_and(|found| found.builtin == Some(builtin))
    }

    pub fn is_host_condition(&self, name: &str) -> bool {
        let signature = self.catalog.get(name);
        signature.is_some_and(|it| it.origin == Origin::Host && it.kind == NodeKind::Condition)
    }
}

//! Every node of a document in one list, with calls linked but not expanded.

use std::collections::{HashMap, HashSet};
use std::ops::Index;

use tickwood::catalog::{BuiltinId, NodeKind, Origin};
use tickwood::document::{Expr, Item, Node, Tree};
use tickwood::{Catalog, Document, Value};

use super::constants::Values;
use super::entry::{Entry, is_named_disabled};
use super::events::Readers;
use super::facts::{self, Facts};
use super::names::is_costly;
use super::predicate::Predicate;
use super::usage::{self, Usage};
use super::variables::Variables;

/// An index into the model's nodes. A node comes before those below it.
pub(super) type Id = usize;

/// A slot's call is judged by this many of its trees, so that many calls of many stay cheap.
const MOST_CHOICES: usize = 16;

pub(super) struct Model<'a> {
    pub document: &'a Document,
    pub catalog: &'a Catalog,
    pub trees: Vec<TreeEntry<'a>>,
    pub entries: Vec<Entry<'a>>,
    /// How many nodes are the checked file's. They come first.
    pub own_nodes: usize,
    /// The conditions and queries whose description says that they cost much.
    pub costly: HashSet<&'a str>,
    pub variables: Variables<'a>,
    pub readers: Readers<'a>,
    pub values: Values<'a>,
    /// For each slot that has trees, the roots of the first few.
    filling: HashMap<&'a str, Vec<Id>>,
    /// The root of the tree that the file runs.
    pub entry: Option<Id>,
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
            values: Values::new(document, catalog),
            filling: HashMap::new(),
            entry: None,
        };
        for tree in document.trees() {
            model.add_tree(tree);
        }
        model.own_nodes = model.entries.len();
        let in_effect = document.items_in_effect().filter_map(|item| match item {
            Item::Tree(tree) => Some(std::ptr::from_ref(tree)),
            _ => None,
        });
        let in_effect: HashSet<_> = in_effect.collect();
        let is_in_effect = |tree: &Tree| in_effect.contains(&std::ptr::from_ref(tree));
        for tree in document.used.iter().flat_map(Document::trees).filter(|it| is_in_effect(it)) {
            model.add_tree(tree);
        }
        model.link_calls(is_in_effect);
        model.variables = Variables::declared(&model);
        for id in 0..model.entries.len() {
            model.link_slot_call(id);
            let first = model[id].first_argument().filter(|_| model[id].builtin.is_some());
            model.entries[id].amount = first.and_then(|it| model.values.number(model[id].tree, it));
        }
        model.variables = std::mem::take(&mut model.variables).with_changes(&model);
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
        let can_disable = self.has_builtin(BuiltinId::Disabled);
        let mut pending: Vec<(&Node, Option<Id>)> = Vec::new();
        pending.extend(tree.root.iter().map(|node| (node, None)));
        while let Some((node, parent)) = pending.pop() {
            let id = self.entries.len();
            pending.extend(node.below().rev().map(|child| (child, Some(id))));
            let is_switch = can_disable && is_named_disabled(node);
            let is_disabled = is_switch || parent.is_some_and(|parent| self[parent].is_disabled);
            if let Some(parent) = parent.filter(|_| !is_switch) {
                self.entries[parent].below.push(id);
            }
            self.entries.push(Entry {
                node,
                signature: self.catalog.get(&node.name).filter(|_| !is_disabled),
                builtin: self.catalog.builtin(node).filter(|_| !is_disabled),
                is_disabled,
                can_disable,
                tree: self.trees.len(),
                parent,
                below: Vec::new(),
                end: id + 1,
                depth: parent.map_or(1, |parent| self[parent].depth + 1),
                callee: None,
                slot: None,
                choices: Vec::new(),
                amount: None,
                target: id,
                facts: Facts::unknown(),
                predicate: None,
                usage: Usage::default(),
            });
        }
        for id in (root..self.entries.len()).rev() {
            if let Some(parent) = self[id].parent {
                self.entries[parent].end = self[parent].end.max(self[id].end);
            }
        }
        let params = tree.params.iter().map(|param| &param.name);
        for name in params.chain(tree.vars.iter().map(|variable| &variable.name)) {
            self.values.hide(self.trees.len(), name);
        }
        self.trees.push(TreeEntry { tree, root });
    }

    fn link_calls(&mut self, is_in_effect: impl Fn(&Tree) -> bool) {
        let mut roots = HashMap::new();
        for &TreeEntry { tree, root } in self.trees.iter().filter(|it| is_in_effect(it.tree)) {
            let root = tree.root.is_some().then_some(root);
            roots.extend(root.map(|root| (&tree.name, root)));
            if let Some(slot) = &tree.fills {
                let filling = self.filling.entry(slot).or_default();
                filling.extend(root.filter(|_| filling.len() < MOST_CHOICES));
            }
        }
        self.entry = self.document.entry().and_then(|entry| roots.get(&entry.name).copied());
        for entry in &mut self.entries {
            if entry.signature.is_some_and(|signature| signature.origin == Origin::Tree) {
                entry.callee = roots.get(&entry.node.name).copied();
            }
        }
    }

    fn link_slot_call(&mut self, id: Id) {
        let entry = &mut self.entries[id];
        if entry.kind() == Some(NodeKind::SlotCall)
            && let Some(variable) = self.variables.get(entry.tree, &entry.node.name)
        {
            entry.slot = variable.enum_name;
            let filling = entry.slot.and_then(|slot| self.filling.get(slot));
            entry.choices = filling.cloned().unwrap_or_default();
        }
    }

    pub fn is_filled(&self, slot: &str) -> bool {
        self.filling.contains_key(slot)
    }

    /// The value of an expression of the node `id`, if it is constant.
    pub fn value(&self, id: Id, expr: &Expr) -> Option<Value> {
        self.values.of(Some(self[id].tree), expr)
    }

    /// Whether a call of `name` is one of this built-in function.
    pub fn is_function(&self, name: &str, function: &str) -> bool {
        name == function && self.catalog.get(name).is_none()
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

    /// Whether this is a condition or a query of the game.
    pub fn is_asked(&self, name: &str) -> bool {
        let signature = self.catalog.get(name).filter(|it| it.origin == Origin::Host);
        signature.is_some_and(|it| matches!(it.kind, NodeKind::Condition | NodeKind::Query))
    }
}

//! One side of a comparison: each node's hashes, from the vaguest to the most exact.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use crate::hash::Hasher;
use crate::ir::Class;
use crate::ir::Schema;

#[derive(Clone, Copy, Default)]
pub(super) struct Hashes {
    /// What kind of node it is.
    pub name: u64,
    /// Its name and arguments.
    pub head: u64,
    /// Its name and label, if it has one. A state's name is its label.
    pub label: Option<u64>,
    /// The names in it and below it.
    pub shape: u64,
    /// All that is written in it and below it, but for labels.
    pub unlabeled: u64,
    /// All that is written in it and below it. A called tree is not written in its call.
    pub text: u64,
}

pub(super) struct Tree<'a> {
    pub schema: &'a Schema,
    pub hashes: Vec<Hashes>,
    /// By node: its match on the other side.
    pub partners: Vec<Option<usize>>,
    /// How many nodes have each text.
    text_counts: BTreeMap<u64, usize>,
}

impl<'a> Tree<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let count = schema.nodes.len();
        let mut hashes = vec![Hashes::default(); count];
        let mut text_counts = BTreeMap::new();
        for node in (0..count).rev() {
            hashes[node] = hash_node(schema, node, &hashes);
            *text_counts.entry(hashes[node].text).or_default() += 1;
        }
        Self { schema, hashes, partners: vec![None; count], text_counts }
    }

    /// `node` and all below it.
    pub fn subtree(&self, node: usize) -> core::ops::Range<usize> {
        node..self.schema.nodes[node].end
    }

    pub fn is_leaf(&self, node: usize) -> bool {
        self.subtree(node).len() == 1
    }

    pub fn class(&self, node: usize) -> Class {
        self.schema.nodes[node].class
    }

    /// Whether no other node in the whole program is written as this one is.
    pub fn is_one_of_a_kind(&self, node: usize) -> bool {
        self.text_counts[&self.hashes[node].text] == 1
    }
}

fn hash_node(schema: &Schema, index: usize, below: &[Hashes]) -> Hashes {
    let node = &schema.nodes[index];
    // How the game implements its node does not make it another one.
    let class = if node.class.is_hosts() { u64::MAX } else { node.class_number() as u64 };
    let name = Hasher::new().word(schema.names[node.name].hash).word(class);
    let head = name.word(node.details.into());
    let label = schema.names[node.label].hash;
    let is_labeled = !schema.name(node.label).is_empty() || node.class == Class::State;

    let mut shape = name;
    let mut unlabeled = head;
    let mut text = head.word(label);
    for child in schema.children(index).filter(|_| node.class != Class::Call) {
        let role = schema.nodes[child].role_number() as u64;
        shape = shape.word(role).word(below[child].shape);
        unlabeled = unlabeled.word(role).word(below[child].unlabeled);
        text = text.word(role).word(below[child].text);
    }
    Hashes {
        name: name.finish(),
        head: head.finish(),
        label: is_labeled.then(|| name.word(label).finish()),
        shape: shape.finish(),
        unlabeled: unlabeled.finish(),
        text: text.finish(),
    }
}

//! Cuts a document down to what one tree needs, so that a test does not pay for its whole file.

use std::collections::{BTreeSet, HashMap, HashSet};

use tickwood::Document;
use tickwood::document::{Expr, Item, Node, Tree};

use crate::scope::names_in;

/// An item, by its file's position in [`Document::files`] and its own in that file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    file: usize,
    item: usize,
}

/// A document's items, sorted by when they are needed.
pub(super) struct Items<'a> {
    files: Vec<&'a Document>,
    /// Trees and declarations, which are needed only where they are named.
    by_name: HashMap<&'a str, Vec<Position>>,
    /// The rest, such as variables and events, since a test can set or send any of them.
    always: Vec<Position>,
    /// The trees that fill a slot, since a test can put any of them in a variable.
    filling: Vec<&'a str>,
}

impl<'a> Items<'a> {
    pub fn new(document: &'a Document) -> Self {
        let files: Vec<_> = document.files().collect();
        let mut by_name: HashMap<&str, Vec<Position>> = HashMap::new();
        let mut always = Vec::new();
        for (file, document) in files.iter().enumerate() {
            for (index, item) in document.items.iter().enumerate() {
                let list = match item {
                    Item::Test(_) => continue,
                    Item::Tree(tree) => by_name.entry(&tree.name).or_default(),
                    Item::Declaration(node) => by_name.entry(&node.name).or_default(),
                    _ => &mut always,
                };
                list.push(Position { file, item: index });
            }
        }
        let trees = document.files().flat_map(Document::trees);
        let filling = trees.filter(|it| it.fills.is_some()).map(|it| it.name.as_str()).collect();
        Self { files, by_name, always, filling }
    }

    fn item(&self, position: Position) -> &'a Item {
        &self.files[position.file].items[position.item]
    }

    /// There are several if one is overridden. They have the same parameters.
    pub fn trees(&self, name: &str) -> impl Iterator<Item = &'a Tree> {
        let positions = self.by_name.get(name).into_iter().flatten();
        positions.filter_map(|&position| match self.item(position) {
            Item::Tree(tree) => Some(tree),
            _ => None,
        })
    }

    /// The document with only what `root` names, directly or through the trees that it calls.
    /// Each file keeps its source, so places stay right.
    pub fn excerpt(&self, root: &Node) -> Document {
        let mut needed: BTreeSet<Position> = self.always.iter().copied().collect();
        let mut seen = HashSet::new();
        let mut pending = names_in_node(root);
        pending.extend(&self.filling);
        while let Some(name) = pending.pop() {
            if seen.insert(name) {
                needed.extend(self.by_name.get(name).into_iter().flatten());
                let nodes = self.trees(name).flat_map(Tree::nodes);
                pending.extend(nodes.flat_map(names_in_node));
            }
        }
        let mut files: Vec<Document> = self.files.iter().map(|file| without_items(file)).collect();
        for position in needed {
            files[position.file].items.push(self.item(position).clone());
        }
        let mut document = files.remove(0);
        document.used = files;
        document
    }
}

fn without_items(file: &Document) -> Document {
    let mut empty = Document::default();
    empty.version = file.version;
    empty.source.clone_from(&file.source);
    empty
}

/// The node's name, and each name in its arguments and transitions.
fn names_in_node(node: &Node) -> Vec<&str> {
    let mut expressions: Vec<&Expr> = node.args.iter().map(|arg| &arg.value).collect();
    if let Some(machine) = &node.machine {
        let of_states = machine.states.iter().flat_map(|state| &state.transitions);
        for transition in machine.any.iter().chain(of_states) {
            expressions.extend(&transition.after);
            expressions.extend(&transition.when);
        }
    }
    let mut names = vec![node.name.as_str()];
    names.extend(expressions.into_iter().flat_map(names_in));
    names
}

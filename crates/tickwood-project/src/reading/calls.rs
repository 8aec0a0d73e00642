//! How each node is written, for a list of completions.

use std::collections::HashMap;

use tickwood::catalog::{NodeKind, Signature};
use tickwood::document::Item;

use super::Description;
use crate::Project;
use crate::view::View;

#[derive(Debug)]
pub struct CallShape {
    /// Its name and parameters.
    pub head: String,
    /// The word for its sort, such as `action`.
    pub sort: &'static str,
    pub needs_arguments: bool,
    pub needs_block: bool,
}

/// By name, every node, query and tree that a file has at hand.
pub fn call_shapes(project: &Project, path: &str) -> HashMap<String, CallShape> {
    let Some(file) = project.file(path) else { return HashMap::new() };
    let view = View::whole(project, file);
    let items = view.files().flat_map(|file| &file.document.items);
    let declared = items.filter_map(|item| match item {
        Item::Declaration(declaration) => Some(Signature::from(declaration)),
        Item::Tree(tree) => Some(Signature::from(tree)),
        _ => None,
    });
    let mut shapes = HashMap::new();
    for node in declared.chain(project.host.iter().cloned()) {
        shapes.entry(node.name.clone()).or_insert_with(|| shape(&node));
    }
    shapes
}

fn shape(node: &Signature) -> CallShape {
    let sort = match node.kind {
        _ if node.builtin.is_some() => "built-in",
        NodeKind::Composite => "composite",
        NodeKind::Decorator => "decorator",
        NodeKind::Condition => "condition",
        NodeKind::InstantAction => "instant action",
        NodeKind::Call => "tree",
        NodeKind::Query => "query",
        _ => "action",
    };
    CallShape {
        head: Description::of_call(node).head,
        sort,
        needs_arguments: node.params.iter().any(|param| param.required),
        needs_block: node.min_children > 0 || node.kind == NodeKind::Machine,
    }
}

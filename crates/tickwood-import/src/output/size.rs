//! Holds the trees, with their calls expanded, to the language's limits without expanding them.

use tickwood::{Diagnostic, Source, Span, limits};

use super::UnfinishedTree;
use crate::Result;
use crate::report::Quoted;

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub nodes: usize,
    pub depth: usize,
    pub terms: usize,
    calls: usize,
    call_depth: usize,
}

pub(super) struct Call {
    pub tree: usize,
    /// How many nodes stand above the call, whose place the callee's root takes.
    pub depth: usize,
    pub span: Span,
}

pub(super) fn check(trees: &[UnfinishedTree], source: &Source) -> Result<()> {
    let mut expanded: Vec<Option<Size>> = vec![None; trees.len()];
    let mut entered = vec![false; trees.len()];
    for first in 0..trees.len() {
        let mut path = vec![(first, trees[first].calls.iter())];
        entered[first] = true;
        while let Some((tree, calls)) = path.last_mut() {
            let tree = *tree;
            match calls.find(|call| expanded[call.tree].is_none()) {
                Some(call) if entered[call.tree] => {
                    return Err(recursion(trees, tree, call, source));
                }
                Some(call) => {
                    entered[call.tree] = true;
                    path.push((call.tree, trees[call.tree].calls.iter()));
                }
                None => {
                    expanded[tree] = Some(expand(&trees[tree], &expanded, source)?);
                    path.pop();
                }
            }
        }
    }
    Ok(())
}

fn expand(tree: &UnfinishedTree, expanded: &[Option<Size>], source: &Source) -> Result<Size> {
    let mut size = Size { nodes: tree.size.nodes - tree.calls.len(), ..tree.size };
    for call in &tree.calls {
        let callee = expanded[call.tree].unwrap_or_default();
        size.nodes += callee.nodes;
        size.terms += callee.terms;
        size.calls += callee.calls + 1;
        size.call_depth = size.call_depth.max(callee.call_depth + 1);
        size.depth = size.depth.max(call.depth + callee.depth);
        let (code, limit) = match size {
            Size { depth, .. } if depth > limits::DEPTH => ("too-deep", "256 deep"),
            Size { nodes, .. } if nodes > limits::NODES => ("too-large", "250,000 nodes"),
            Size { terms, .. } if terms > limits::TERMS => ("too-large", "1,000,000 terms"),
            Size { calls, .. } if calls > limits::CALLS => ("too-large", "500,000 calls"),
            Size { call_depth, .. } if call_depth > limits::DEPTH => {
                ("too-deep", "256 nested calls")
            }
            _ => continue,
        };
        let name = Quoted(&tree.tree.name);
        let message = format!("with its subtrees, tree {name} is past the limit of {limit}");
        return Err(Diagnostic::error(code, message).at(source, call.span));
    }
    Ok(size)
}

fn recursion(trees: &[UnfinishedTree], caller: usize, call: &Call, source: &Source) -> Diagnostic {
    let name = |tree: usize| Quoted(&trees[tree].tree.name);
    let message = if caller == call.tree {
        format!("circular subtree: {} uses itself", name(caller))
    } else {
        format!("circular subtree: {} leads back to {}", name(caller), name(call.tree))
    };
    Diagnostic::error("recursion", message).at(source, call.span)
}

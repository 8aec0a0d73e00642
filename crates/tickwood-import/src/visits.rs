//! Keeps a walk over a file's nodes to a tree: no cycle, and one parent each.

use crate::Result;
use crate::json::Json;
use crate::report::Report;

pub(crate) struct Visits {
    /// For each node reached, its parent. A root is its own.
    parents: Vec<Option<usize>>,
}

impl Visits {
    pub fn new(count: usize) -> Self {
        Self { parents: vec![None; count] }
    }

    pub fn root(&mut self, root: usize) {
        self.parents[root] = Some(root);
    }

    /// Whether this is the first way to `child`. A second is reported at `link`, never followed.
    pub fn follow(
        &mut self,
        parent: usize,
        child: usize,
        link: Json,
        describe: impl Fn(usize) -> String,
        report: &mut Report,
    ) -> Result<bool> {
        let Some(first) = self.parents[child] else {
            self.parents[child] = Some(parent);
            return Ok(true);
        };
        let above = |&node: &usize| self.parents[node].filter(|&above| above != node);
        let child_name = describe(child);
        let parent_name = describe(parent);
        let error = if std::iter::successors(Some(parent), above).any(|node| node == child) {
            let message = format!("cycle: {parent_name} leads back to {child_name}");
            link.error("cycle", message).with_help("remove this connection")
        } else if first == child {
            let message = format!("{child_name} is a root, but has a parent: {parent_name}");
            link.error("root-with-parent", message)
        } else if first == parent {
            let message = format!("duplicate link: {parent_name} has {child_name} twice");
            link.error("several-parents", message).with_help("remove one of the two")
        } else {
            let first = describe(first);
            let message = format!("{child_name} has several parents: {first} and {parent_name}");
            link.error("several-parents", message)
                .with_help("give each parent its own copy, or make it a subtree")
        };
        report.error(error).map(|()| false)
    }

    pub fn unreached(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.parents.len()).filter(|&node| self.parents[node].is_none())
    }
}

//! Which written nodes the tests have reached, at any call site.

use std::collections::BTreeSet;

use tickwood::catalog::{BuiltinId, NodeKind};
use tickwood::document::Node;
use tickwood::program::NodeInfo;
use tickwood::{Catalog, Diagnostic, Document, Span, limits};

use crate::words::{self, quoted};

/// A node as it is written, or one state of it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    tree: String,
    /// Its index in the tree.
    node: usize,
    state: Option<String>,
}

#[derive(Default)]
pub(super) struct Reached {
    places: BTreeSet<Place>,
}

/// How much of a file's trees the tests reached.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Coverage {
    /// A warning for the top of each part that was missed.
    pub warnings: Vec<Diagnostic>,
    pub reached: usize,
    pub total: usize,
}

struct Walk<'a> {
    reached: &'a Reached,
    document: &'a Document,
    catalog: Catalog,
    tree: &'a str,
    next: usize,
    coverage: Coverage,
}

impl Reached {
    pub fn add(&mut self, node: NodeInfo) {
        let (tree, index) = node.written_at();
        let state = (node.kind() == NodeKind::State).then(|| node.name().into());
        self.places.insert(Place { tree: tree.into(), node: index, state });
    }

    pub fn coverage(&self, document: &Document) -> Coverage {
        let catalog = Catalog::new().with_document(document);
        let mut walk = Walk {
            reached: self,
            document,
            catalog,
            tree: "",
            next: 0,
            coverage: Coverage::default(),
        };
        for tree in document.trees() {
            walk.tree = &tree.name;
            walk.next = 0;
            tree.root.iter().for_each(|root| walk.node(root, true));
        }
        walk.coverage
    }
}

impl Walk<'_> {
    fn node(&mut self, node: &Node, above: bool) {
        if self.catalog.builtin(node) == Some(BuiltinId::Disabled) {
            self.next += node.walk().count();
            return;
        }
        let index = self.next;
        self.next += 1;
        let reached = self.visit(index, None, above, node.span, || quoted(words::head(node)));
        node.children.iter().for_each(|child| self.node(child, reached));
        for state in node.machine.iter().flat_map(|machine| &machine.states) {
            let name = || format!("the state {}", quoted(&state.name));
            let entered = self.visit(index, Some(state.name.clone()), reached, state.span, name);
            state.nodes().for_each(|child| self.node(child, entered));
        }
        let transitions = node.machine.iter().flat_map(|machine| machine.transitions());
        transitions.flat_map(|it| &it.block).for_each(|child| self.node(child, reached));
    }

    fn visit(
        &mut self,
        index: usize,
        state: Option<String>,
        above: bool,
        span: Span,
        name: impl Fn() -> String,
    ) -> bool {
        let place = Place { tree: self.tree.into(), node: index, state };
        let reached = self.reached.places.contains(&place);
        self.coverage.reached += usize::from(reached);
        self.coverage.total += 1;
        if above && !reached && self.coverage.warnings.len() < limits::DIAGNOSTICS {
            let warning =
                Diagnostic::warning("never-reached", format!("no test reaches {}", name()));
            self.coverage.warnings.push(warning.at(&self.document.source, span));
        }
        reached
    }
}

//! The compiled form of a behavior, and how tools look inside it.

mod cell;
mod info;
mod listing;
mod node;
mod term;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;

pub(crate) use cell::{Cell, CellIndex, Keeps, Place};
pub use cell::{VariableId, VariableInfo};
pub use info::{NodeInfo, TermForm, TermInfo, TransitionInfo};
pub(crate) use node::{Goal, Node, On, Template, Transition, What};
pub use node::{NodeId, Role};
pub use term::TermId;
pub(crate) use term::{Function, Op, Term};

use crate::catalog::Accepts;
use crate::engine::Quick;
use crate::ir::Code;
use crate::library::HostDef;
use crate::{Document, Text, Value};

/// A compiled behavior without the host's code: its nodes, variables and events.
///
/// Calls are expanded, so a tree that is called twice has its nodes here twice.
pub struct Program {
    pub(crate) document: Document,
    pub(crate) entry: Text,
    /// Parents come before their children, so a subtree is a range.
    pub(crate) nodes: Vec<Node>,
    pub(crate) templates: Vec<Template>,
    pub(crate) terms: Vec<Term>,
    /// By term.
    pub(crate) quick: Vec<Quick>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) cell_index: CellIndex,
    pub(crate) events: Vec<Text>,
    pub(crate) event_index: BTreeMap<Text, u32>,
    pub(crate) hosts: Vec<HostDef>,
    pub(crate) blank: Blank,
    pub(crate) writes_shared: bool,
    /// Whether an agent can ever sleep.
    pub(crate) sleeps: bool,
    /// How many `emit` nodes there are, to size inboxes.
    pub(crate) emits: usize,
    pub(crate) fast: Code,
    pub(crate) traced: Code,
    pub(crate) schema: crate::snapshot::Schema,
    pub(crate) fingerprint: u64,
}

/// The state of a new agent, and of a new group.
#[derive(Default)]
pub(crate) struct Blank {
    pub bytes: Vec<u8>,
    pub texts: Vec<Text>,
    pub shared: Vec<Value>,
}

impl Program {
    /// What it was compiled from.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The name of the tree that it runs.
    pub fn entry(&self) -> &str {
        &self.entry
    }

    /// The root node.
    pub fn root(&self) -> NodeInfo<'_> {
        NodeInfo::new(self, NodeId::ROOT)
    }

    /// Every node, parents first, in the order of [`NodeId::index`].
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeInfo<'_>> + DoubleEndedIterator {
        self.nodes.iter().map(|node| NodeInfo::new(self, node.id))
    }

    /// The node with this id.
    pub fn node(&self, id: NodeId) -> Option<NodeInfo<'_>> {
        (id.index() < self.nodes.len()).then(|| NodeInfo::new(self, id))
    }

    /// The part of an expression with this id.
    pub fn term(&self, id: TermId) -> Option<TermInfo<'_>> {
        (id.index() < self.terms.len()).then(|| TermInfo::new(self, id))
    }

    /// Every variable: those of the file and the library, then those of each call site.
    pub fn variables(&self) -> impl Iterator<Item = VariableInfo<'_>> {
        (0..self.cells.len()).filter_map(|index| self.variable(VariableId::new(index)))
    }

    /// The variable with this id.
    pub fn variable(&self, id: VariableId) -> Option<VariableInfo<'_>> {
        let cell = self.cells.get(id.index())?;
        (cell.keeps == Keeps::Variable).then_some(VariableInfo { id, cell })
    }

    /// The variable with this name. `Tree.name` finds a tree's own, at its first call site.
    pub fn variable_named(&self, name: &str) -> Option<VariableInfo<'_>> {
        let found = self.variable(self.cell_index.get(CellIndex::key(name))?.id)?;
        (found.name() == name).then_some(found)
    }

    /// The names of the events.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.events.iter().map(|event| &**event)
    }

    /// Whether it assigns to a `shared var`. If so, its agents are always ticked in order.
    pub fn writes_shared(&self) -> bool {
        self.writes_shared
    }

    /// The size of one agent's plain state.
    pub fn state_bytes(&self) -> usize {
        self.blank.bytes.len()
    }

    /// A hash of its nodes, arguments, variables and events, the same on every platform.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    #[inline]
    pub(crate) fn at(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub(crate) fn template(&self, id: NodeId) -> &Template {
        &self.templates[self.at(id).template as usize]
    }

    /// The bits of an argument that is fixed at load, as option words, counts and events are.
    pub(crate) fn constant(&self, term: TermId) -> Option<u64> {
        match self.terms.get(term.index())?.op {
            Op::Bits(bits) => Some(bits),
            _ => None,
        }
    }

    /// The word that was chosen for a built-in's option, which is its `index`th parameter.
    pub(crate) fn option(&self, node: &Node, index: usize) -> &'static str {
        let What::Builtin(builtin) = node.what else { return "" };
        match (builtin.params[index].accepts, self.constant(node.args[index])) {
            (Accepts::Word(words), Some(position)) => words[position as usize],
            _ => "",
        }
    }

    /// The nanoseconds of a duration that is fixed at load, unless it would fault.
    pub(crate) fn constant_duration(&self, term: TermId) -> Option<i64> {
        i64::try_from(self.constant(term)?).ok()
    }

    /// Where a built-in keeps something between runs, if it does.
    pub(crate) fn kept_cell(&self, node: &Node) -> Option<crate::ir::Slot> {
        let What::Builtin(builtin) = node.what else { return None };
        (builtin.keeps)(self, node).map(|_| node.cell)
    }

    /// The variable that an `out` argument names.
    pub(crate) fn target(&self, term: TermId) -> Option<VariableId> {
        match self.terms[term.index()].op {
            Op::Load(id, _) => Some(id),
            _ => None,
        }
    }

    /// The node that stands in `id`'s place: itself, or the root of the tree that it calls.
    pub(crate) fn through_calls(&self, mut id: NodeId) -> &Node {
        while let What::Call(_) = self.at(id).what {
            id = self.at(id).children[0];
        }
        self.at(id)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut program = f.debug_struct("Program");
        program.field("entry", &self.entry).field("nodes", &self.nodes.len());
        program.finish_non_exhaustive()
    }
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// The id with this [index](Self::index), for tools that store ids.
            #[inline]
            pub fn new(index: usize) -> Self {
                Self(u32::try_from(index).unwrap_or(u32::MAX))
            }

            /// A small number, the same whenever one document is compiled with one library.
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
use id;

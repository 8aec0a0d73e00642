//! A whole program: its nodes, terms, state and the ways into its code.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;

use super::{
    Cell, CellIndex, Code, Enum, Event, HostDef, Node, NodeId, NodeImpl, Op, Schema, Slot,
    Template, Term, TermId, VariableId,
};
use crate::kinds::Accepts;
use crate::{Document, List, Member, Text, Value};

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
    pub(crate) cells: Vec<Cell>,
    pub(crate) cell_index: CellIndex,
    pub(crate) events: Vec<Event>,
    /// By the hash of its name.
    pub(crate) event_index: BTreeMap<u64, u32>,
    /// If any event has fields: the agent's list that holds the values of those in its inbox.
    pub(crate) event_values: Option<u32>,
    pub(crate) enums: BTreeMap<Text, Enum>,
    /// Those of all enums, sorted.
    pub(crate) members_by_key: Vec<Member>,
    pub(crate) constants: BTreeMap<Text, Value>,
    /// If it asks for `age()`: where an agent keeps the time of its spawn.
    pub(crate) birth: Option<Slot>,
    /// Whether a tick can make a list.
    pub(crate) uses_lists: bool,
    /// Whether it has a node whose work in one tick has to be counted.
    pub(crate) has_loops: bool,
    pub(crate) hosts: Vec<HostDef>,
    pub(crate) initial_state: InitialState,
    pub(crate) writes_shared: bool,
    /// Whether an agent can ever sleep.
    pub(crate) sleeps: bool,
    /// How many `emit` nodes there are, to size inboxes.
    pub(crate) emits: usize,
    pub(crate) fast: Code,
    pub(crate) traced: Code,
    pub(crate) schema: Schema,
    pub(crate) fingerprint: u64,
}

/// The state of a new agent, and of a new group.
#[derive(Default)]
pub(crate) struct InitialState {
    pub bytes: Vec<u8>,
    pub texts: Vec<Text>,
    pub lists: Vec<List>,
    pub shared: Vec<Value>,
}

impl Program {
    #[inline]
    pub(crate) fn at(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub(crate) fn template(&self, id: NodeId) -> &Template {
        &self.templates[self.at(id).template as usize]
    }

    /// The host's node that `node` is, if it is one.
    pub(crate) fn host_of(&self, node: &Node) -> Option<&HostDef> {
        let NodeImpl::Host(host) = node.implementation else { return None };
        Some(&self.hosts[host as usize])
    }

    /// The bits of an argument that is fixed at load, as option words, counts and events are.
    pub(crate) fn constant(&self, term: TermId) -> Option<u64> {
        match self.terms.get(term.index())?.op {
            Op::Bits(bits) => Some(bits),
            Op::Constant(ref constant) => Some(super::to_bits(&constant.value)),
            _ => None,
        }
    }

    pub(crate) fn constant_value(&self, term: TermId) -> Option<&Value> {
        let Op::Constant(constant) = &self.terms[term.index()].op else { return None };
        Some(&constant.value)
    }

    /// Whether a built-in's switch, which is its `index`th parameter, is on.
    pub(crate) fn is_on(&self, node: &Node, index: usize) -> bool {
        self.constant(node.args[index]).is_some_and(|bits| bits != 0)
    }

    /// The word that was chosen for a built-in's option, which is its `index`th parameter.
    pub(crate) fn option(&self, node: &Node, index: usize) -> &'static str {
        let NodeImpl::Builtin(builtin) = node.implementation else { return "" };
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
    pub(crate) fn kept_cell(&self, node: &Node) -> Option<Slot> {
        let NodeImpl::Builtin(builtin) = node.implementation else { return None };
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
        while let NodeImpl::Call(_) = self.at(id).implementation {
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

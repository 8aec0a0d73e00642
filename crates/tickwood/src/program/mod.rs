//! The compiled form of a behavior, and how tools look inside it.

mod info;
mod listing;
mod term;
mod variable;

pub use info::{NodeInfo, TransitionInfo};
pub use term::{TermForm, TermInfo};
pub use variable::{FieldInfo, VariableInfo};

use crate::ir::{CellIndex, CellKind};
pub use crate::ir::{NodeId, Program, Role, TermId, VariableId};
use crate::{Document, Value};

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
        (cell.kind == CellKind::Variable).then_some(VariableInfo { id, cell })
    }

    /// The variable with this name. `Tree.name` finds a tree's own, at its first call site.
    pub fn variable_named(&self, name: &str) -> Option<VariableInfo<'_>> {
        let found = self.variable(self.cell_index.get(CellIndex::key(name))?.id)?;
        (found.name() == name).then_some(found)
    }

    /// The names of the events.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.events.iter().map(|event| &*event.name)
    }

    /// The fields of the event with this name, in their declared order.
    pub fn event_fields(
        &self,
        event: &str,
    ) -> impl ExactSizeIterator<Item = FieldInfo<'_>> + use<'_> {
        let event = self.event_named(event);
        let cells = event.map_or(&[][..], |event| self.fields(event));
        cells
            .iter()
            .map(move |cell| FieldInfo { event: &self.events[event.unwrap_or(0) as usize], cell })
    }

    pub(crate) fn event_named(&self, name: &str) -> Option<u32> {
        let event = *self.event_index.get(&CellIndex::key(name))?;
        (*self.events[event as usize].name == *name).then_some(event)
    }

    /// Each constant with its value, once overrides are applied, by name.
    pub fn constants(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.constants.iter().map(|(name, value)| (&**name, value))
    }

    /// Whether it assigns to a `shared var`. If so, its agents are always ticked in order.
    pub fn writes_shared(&self) -> bool {
        self.writes_shared
    }

    /// The size of one agent's plain state.
    pub fn state_bytes(&self) -> usize {
        self.initial_state.bytes.len()
    }

    /// A hash of its nodes, arguments, variables and events, the same on every platform.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}

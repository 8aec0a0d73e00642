//! A read-only view of a program's variable.

use crate::ir::{Cell, NodeId, Place, VariableId};
use crate::{Type, Value};

/// Describes a variable.
#[derive(Clone, Copy)]
pub struct VariableInfo<'a> {
    pub(crate) id: VariableId,
    pub(crate) cell: &'a Cell,
}

impl<'a> VariableInfo<'a> {
    /// What traces and [`AgentMut::set_variable`](crate::AgentMut::set_variable) call it.
    pub fn id(self) -> VariableId {
        self.id
    }

    /// Its name; `Tree.name` for one declared inside a tree.
    pub fn name(self) -> &'a str {
        &self.cell.name
    }

    /// The type that it is declared with.
    pub fn ty(self) -> Type {
        self.cell.initial.ty()
    }

    /// What it starts at.
    pub fn initial(self) -> &'a Value {
        &self.cell.initial
    }

    /// Whether it is a `shared var`.
    pub fn is_shared(self) -> bool {
        matches!(self.cell.place, Place::Shared(_))
    }

    /// Whether it is declared inside a tree.
    pub fn is_local(self) -> bool {
        self.cell.local
    }

    /// The call that it belongs to, if it is declared inside a called tree.
    pub fn call_site(self) -> Option<NodeId> {
        self.cell.owner
    }
}

impl core::fmt::Debug for VariableInfo<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{}: {}", self.name(), self.ty())
    }
}

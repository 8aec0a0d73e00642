//! A read-only view of a program's variables, and of its events' fields.

use crate::ir::{Cell, Event, NodeId, Place, VariableId};
use crate::{FullType, Type, Value};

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

    /// The same, with the name of an enum and the type of a list's items.
    pub fn full_type(self) -> &'a FullType {
        &self.cell.ty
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
        write!(f, "{}: {}", self.name(), self.full_type())
    }
}

/// Describes a field of an event.
#[derive(Clone, Copy)]
pub struct FieldInfo<'a> {
    pub(crate) event: &'a Event,
    pub(crate) cell: &'a Cell,
}

impl<'a> FieldInfo<'a> {
    /// What follows the event's name and the dot.
    pub fn name(self) -> &'a str {
        self.event.field_name(self.cell)
    }

    /// The type that it is declared with.
    pub fn full_type(self) -> &'a FullType {
        &self.cell.ty
    }

    /// What it holds in an occurrence that leaves it out.
    pub fn default(self) -> &'a Value {
        &self.cell.initial
    }
}

impl core::fmt::Debug for FieldInfo<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{}: {}", self.cell.name, self.full_type())
    }
}

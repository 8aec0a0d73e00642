//! Changing an agent between ticks, whatever its context's type.

use alloc::vec::Vec;
use core::fmt;

use crate::engine::Store;
use crate::ir::{MemoryDef, NodeId, Place, VariableId};
use crate::program::NodeInfo;
use crate::{
    AccessError, AgentId, AgentRef, Entity, EventName, Fields, List, Memory, Type, Typed, Value,
    Var,
};

/// One agent, to change between ticks.
pub struct AgentMut<'a> {
    pub(crate) store: &'a mut Store,
    pub(crate) id: AgentId,
    /// When its population will wake it.
    pub(crate) alarm: Option<&'a mut i32>,
}

impl AgentMut<'_> {
    /// Everything that can be read of it, such as its running nodes.
    pub fn view(&self) -> AgentRef<'_> {
        self.store.view(self.id)
    }

    /// Reads a variable.
    #[inline]
    pub fn get<T: Typed>(&self, var: Var<T>) -> Result<T, AccessError> {
        self.view().get(var)
    }

    /// Reads the variable with this name.
    pub fn value(&self, name: &str) -> Result<Value, AccessError> {
        self.view().value(name)
    }

    /// Reads the variable with this id.
    pub fn variable(&self, id: VariableId) -> Result<Value, AccessError> {
        self.view().variable(id)
    }

    /// Writes a variable.
    #[inline]
    pub fn set<T: Typed>(&mut self, var: Var<T>, value: T) -> Result<(), AccessError> {
        let (place, value) = var.fitted(self.store.program(), value)?;
        self.store.frame(self.id.index(), 0).write(place, value);
        Ok(())
    }

    /// Writes the variable with this name. An `int` is widened if it is a `float`.
    pub fn set_value(&mut self, name: &str, value: Value) -> Result<(), AccessError> {
        self.set_variable(self.store.program().variable_id(name)?, value)
    }

    /// Writes the variable with this id, which also reaches those of each call site.
    pub fn set_variable(&mut self, id: VariableId, value: Value) -> Result<(), AccessError> {
        let (place, value) = self.store.program().fitted(id, value)?;
        self.store.frame(self.id.index(), 0).write(place, value);
        Ok(())
    }

    /// Sends an event, to be visible in its next tick. It wakes if it was asleep.
    pub fn send(&mut self, event: &str) -> Result<(), AccessError> {
        self.send_with(event, ())
    }

    /// The same with [values](Fields) for the event's fields.
    pub fn send_with(
        &mut self,
        event: impl EventName,
        fields: impl Fields,
    ) -> Result<(), AccessError> {
        let event = event.find(self.store.program())?;
        let values = self.store.frame(self.id.index(), 0).given_values(event, fields)?;
        let sent = self.send_values(event, values.values());
        self.store.frame(self.id.index(), 0).recycle_list(values);
        sent
    }

    pub(crate) fn send_values(&mut self, event: u32, values: &[Value]) -> Result<(), AccessError> {
        if let Some(alarm) = &mut self.alarm {
            **alarm = 0;
        }
        let sent = self.store.frame(self.id.index(), 0).send(event, values);
        sent.then_some(()).ok_or(AccessError::TooManyEvents)
    }

    /// An empty list to fill and [`set`](Self::set) or send. Its room is used again, so unlike a
    /// `Vec` it stops allocating.
    pub fn new_list<T>(&mut self) -> List<T> {
        self.store.frame(self.id.index(), 0).new_list().cast()
    }

    /// Passes each entity in its own variables, lists and events and its running actions' memory
    /// through `map`, for a game whose ids change when it loads. `none` stays as it is.
    pub fn remap_entities(&mut self, mut map: impl FnMut(Entity) -> Entity) {
        let running: Vec<NodeId> = self.view().running().map(NodeInfo::id).collect();
        let mut frame = self.store.frame(self.id.index(), 0);
        let program = frame.program;
        for cell in program.cells.iter().filter(|cell| cell.ty.ty() == Type::Entity) {
            if let Place::Bytes(_) = cell.place {
                let mut value = frame.read(cell.place, Type::Entity);
                value.remap(&mut map);
                frame.write(cell.place, value);
            }
        }
        for list in 0..program.initial_state.lists.len() {
            frame.list_mut(list as u32).remap(&mut map);
        }
        for node in running.into_iter().map(|id| program.at(id)) {
            let Some(host) = program.host_of(node) else { continue };
            (host.memory.remap)(frame.memory(node.fields, host.memory.size), &mut map);
            for &offset in host.raw_entities.iter().flatten() {
                let bytes = frame.memory(node.fields.after(offset), Entity::SIZE);
                (MemoryDef::of::<Entity>().remap)(bytes, &mut map);
            }
        }
    }
}

impl fmt::Debug for AgentMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

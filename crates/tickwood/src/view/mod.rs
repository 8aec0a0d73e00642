//! Naming an agent and reading its state, whatever its context's type.

mod id;
mod pending;

use alloc::vec::Vec;
use core::fmt;

pub use id::AgentId;

use crate::catalog::NodeKind;
use crate::ir::{Cursor, Node, NodeId, Place, Program, Slot, VariableId, read_value};
use crate::program::{FieldInfo, NodeInfo, VariableInfo};
use crate::{AccessError, List, Status, Text, Type, Typed, Value, Var};

/// A look at one agent, alone or in a population.
#[derive(Clone, Copy)]
pub struct AgentRef<'a> {
    pub(crate) program: &'a Program,
    pub(crate) id: AgentId,
    pub(crate) bytes: &'a [u8],
    pub(crate) texts: &'a [Text],
    pub(crate) lists: &'a [List],
    pub(crate) events: &'a [u32],
    pub(crate) shared: &'a [Value],
    pub(crate) now: i64,
}

impl<'a> AgentRef<'a> {
    /// Its id in its population. A lone agent's has the index 0.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// The program that it runs.
    pub fn program(&self) -> &'a Program {
        self.program
    }

    /// Reads a variable.
    #[inline]
    pub fn get<T: Typed>(&self, var: Var<T>) -> Result<T, AccessError> {
        var.typed(self.read(var.place(self.program)?, T::TYPE))
    }

    /// Reads the variable with this name.
    pub fn value(&self, name: &str) -> Result<Value, AccessError> {
        self.variable(self.program.variable_id(name)?)
    }

    /// Reads the variable with this id, as a [`VarHandle`](crate::VarHandle) finds it.
    pub fn variable(&self, id: VariableId) -> Result<Value, AccessError> {
        let cell = self.program.variable_cell(id)?;
        Ok(self.read(cell.place, cell.initial.ty()))
    }

    /// Every variable, with its value.
    pub fn variables(&self) -> impl Iterator<Item = (VariableInfo<'a>, Value)> + use<'a> {
        let agent = *self;
        self.program.variables().map(move |it| (it, agent.read(it.cell.place, it.ty())))
    }

    /// What the root last answered, unless the agent is new or has been halted since.
    pub fn status(&self) -> Option<Status> {
        self.cursor(Slot::ROOT_CURSOR).status()
    }

    /// The nodes that are running, parents first. A machine's current state is one of them.
    pub fn running(&self) -> impl Iterator<Item = NodeInfo<'a>> + use<'a> {
        let mut running = Vec::new();
        let program = self.program;
        self.walk_running(&mut |node| running.push(node.id));
        running.into_iter().map(move |id| NodeInfo::new(program, id))
    }

    /// Whether any of its machines is in a state with this name.
    pub fn in_state(&self, name: &str) -> bool {
        let mut found = false;
        self.walk_running(&mut |node| {
            let template = self.program.template(node.id);
            found |= template.kind == NodeKind::State && &*template.name == name;
        });
        found
    }

    /// The events that wait for its next tick.
    pub fn events(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let names = &self.program.events;
        self.events.iter().map(move |&event| &*names[event as usize].name)
    }

    /// The same events, each with the values of its [fields](Program::event_fields).
    #[doc(hidden)]
    pub fn occurrences(&self) -> impl Iterator<Item = (&'a str, &'a [Value])> + use<'a> {
        let program = self.program;
        let all = program.event_values.map_or(&[][..], |list| self.lists[list as usize].values());
        // Those of the events that are visible in a tick come first.
        let mut rest = &all[all.len() - program.value_count(self.events)..];
        self.events.iter().map(move |&event| {
            let event = &program.events[event as usize];
            (&*event.name, rest.split_off(..event.fields.len()).unwrap_or_default())
        })
    }

    /// The fields of the event's current occurrence, which `event.field` reads, with their values.
    pub fn event_fields(
        &self,
        event: &str,
    ) -> impl Iterator<Item = (FieldInfo<'a>, Value)> + use<'a> {
        let agent = *self;
        let fields = self.program.event_fields(event);
        fields.map(move |it| (it, agent.read(it.cell.place, it.cell.ty.ty())))
    }

    /// Its row of bytes, to read beside a [listing](Program::listing). Any release may change them.
    #[doc(hidden)]
    pub fn raw_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    #[inline]
    pub(crate) fn cursor(&self, slot: Slot) -> Cursor {
        Cursor(u32::from_le_bytes(slot.read(self.bytes, 0)))
    }

    #[inline]
    pub(crate) fn int(&self, slot: Slot) -> i64 {
        i64::from_le_bytes(slot.read(self.bytes, 0))
    }

    #[inline]
    pub(crate) fn read(&self, place: Place, ty: Type) -> Value {
        match place {
            Place::Bytes(slot) => read_value(self.program, self.bytes, 0, slot, ty),
            Place::Text(index) => Value::Text(self.texts[index as usize].clone()),
            Place::List(index) => Value::List(self.lists[index as usize].clone()),
            Place::Shared(index) => self.shared[index as usize].clone(),
        }
    }

    /// A running node's own state.
    pub(crate) fn fields(&self, node: &Node) -> &'a [u8] {
        &self.bytes[node.fields.0 as usize..node.cursors.0 as usize]
    }

    pub(crate) fn walk_running(&self, visit: &mut impl FnMut(&'a Node)) {
        self.walk(&mut |node, status| {
            if status == Status::Running {
                visit(node);
            }
        });
    }

    /// Visits, parents first, each running node, and each finished one whose result is still kept.
    pub(crate) fn walk(&self, visit: &mut impl FnMut(&'a Node, Status)) {
        self.walk_stretch(NodeId::ROOT, Slot::ROOT_CURSOR, visit);
    }

    fn walk_stretch(&self, root: NodeId, slot: Slot, visit: &mut impl FnMut(&'a Node, Status)) {
        let root = self.program.at(root);
        let cursor = self.cursor(slot);
        let Some(running) = cursor.node().map(|id| self.program.at(id)) else {
            return cursor.status().into_iter().for_each(|status| visit(root, status));
        };
        self.walk_down_to(running, root.parent, visit);
        for index in 0..running.cursor_count() {
            self.walk_stretch(running.children[index], running.child_cursor(index), visit);
        }
    }

    fn walk_down_to(
        &self,
        node: &'a Node,
        below: Option<NodeId>,
        visit: &mut impl FnMut(&'a Node, Status),
    ) {
        if let Some(parent) = node.parent.filter(|_| node.parent != below) {
            self.walk_down_to(self.program.at(parent), below, visit);
        }
        visit(node, Status::Running);
    }
}

impl fmt::Debug for AgentRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variables: Vec<_> = self.variables().map(|(it, value)| (it.name(), value)).collect();
        let mut agent = f.debug_struct("Agent");
        agent.field("running", &self.running().collect::<Vec<_>>()).field("variables", &variables);
        agent.finish_non_exhaustive()
    }
}

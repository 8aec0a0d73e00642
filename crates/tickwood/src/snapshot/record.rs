//! One agent's record: what it holds, in its program's terms and free of its layout.
//!
//! Times are written as differences from now, and bytes that no running node owns are left out, so
//! agents that will behave alike have equal records.

use alloc::vec::Vec;
use core::ops::Range;

use super::SnapshotError::{self, Corrupt};
use super::{Reader, Writer};
use crate::engine::Order;
use crate::ir::{CellKind, Field, Node, NodeImpl, Place, Schema, Slot};
use crate::{AgentRef, Status, Value};

/// A record holds positions in this list.
const STATUSES: [Status; 3] = [Status::Success, Status::Failure, Status::Running];

impl Writer {
    pub fn shared(&mut self, values: &[Value]) {
        values.iter().for_each(|value| self.value(value));
    }

    pub fn agent(&mut self, agent: &AgentRef) {
        self.word(agent.int(Slot::RANDOM) as u64);
        for cell in &agent.program.cells {
            match (cell.kind, cell.place) {
                (_, Place::Shared(_)) => {}
                (CellKind::Deadline, Place::Bytes(slot)) => {
                    self.int(agent.int(slot).saturating_sub(agent.now).max(0))
                }
                (CellKind::Birth, Place::Bytes(slot)) => {
                    self.int(agent.now.saturating_sub(agent.int(slot)))
                }
                (CellKind::Occurrence, Place::List(list)) => {
                    match agent.lists[list as usize].values() {
                        [Value::Int(event), values @ ..] => {
                            self.optional_index(Some(*event as usize));
                            values.iter().for_each(|value| self.value(value));
                        }
                        _ => self.optional_index(None),
                    }
                }
                (CellKind::State, Place::Bytes(slot)) => {
                    self.int(agent.cursor(slot).node().map_or(-1, |state| state.0.into()));
                }
                (_, place) => self.value(&agent.read(place, cell.initial.ty())),
            }
        }
        self.count(agent.events.len());
        for (&event, (_, values)) in agent.events.iter().zip(agent.occurrences()) {
            self.count(event as usize);
            values.iter().for_each(|value| self.value(value));
        }
        self.nodes(agent);
    }

    /// The running nodes and the results that are kept, parents first.
    pub(super) fn nodes(&mut self, agent: &AgentRef) {
        agent.walk(&mut |node, status| {
            // The result of a node that runs once is never looked at. Only a panic leaves one running.
            if !node.role.runs_once() || status == Status::Running {
                self.optional_index(Some(node.id.index()));
                self.count(STATUSES.iter().position(|&known| known == status).unwrap_or(0));
                if status == Status::Running {
                    self.fields(agent, node);
                }
            }
        });
        self.optional_index(None);
    }

    /// A list of numbers, and bytes: a built-in's fields and [extras](super::extras), or for a host's
    /// node a 1 if it is suspended, and its memory.
    fn fields(&mut self, agent: &AgentRef, node: &Node) {
        let NodeImpl::Builtin(builtin) = node.implementation else {
            let is_suspended = node.suspended.is_some_and(|flag| flag.read(agent.bytes, 0) != [0]);
            self.count(is_suspended.into());
            if is_suspended {
                self.int(1);
            }
            return self.blob(agent.fields(node));
        };
        if builtin.fields == [Field::Order] {
            let order = Order(agent.fields(node));
            self.count(order.len());
            (0..order.len()).for_each(|height| self.int(node.children[order.get(height)].0.into()));
        } else {
            self.count(builtin.fields.len());
            for (index, &field) in builtin.fields.iter().enumerate() {
                let origin = if field == Field::Time { agent.now } else { 0 };
                self.int(agent.int(node.field(index)).saturating_sub(origin));
            }
        }
        self.extras(agent, node);
    }
}

/// The nodes of one record, as read. It is used again for each agent.
#[derive(Default)]
pub(super) struct RecordedNodes {
    pub entries: Vec<RecordedNode>,
    numbers: Vec<i64>,
    memory: Vec<u8>,
}

pub(super) struct RecordedNode {
    /// Its index in the old schema.
    pub node: usize,
    pub status: Status,
    /// The nearest entry that runs above it.
    pub above: Option<usize>,
    numbers: Range<usize>,
    memory: Range<usize>,
}

impl RecordedNodes {
    pub fn read(&mut self, reader: &mut Reader, old: &Schema) -> Result<(), SnapshotError> {
        self.entries.clear();
        self.numbers.clear();
        self.memory.clear();
        while let Some(node) = reader.count()?.checked_sub(1) {
            let is_in_order = self.entries.last().is_none_or(|last| last.node < node);
            if node >= old.nodes.len() || !is_in_order {
                return Err(Corrupt("a node is out of place"));
            }
            let status = *reader.pick(&STATUSES)?.1;
            let first_number = self.numbers.len();
            let first_byte = self.memory.len();
            if status == Status::Running {
                for _ in 0..reader.length()? {
                    self.numbers.push(reader.int()?);
                }
                self.memory.extend_from_slice(reader.blob()?);
            }
            self.entries.push(RecordedNode {
                node,
                status,
                above: self.running_above(node, old),
                numbers: first_number..self.numbers.len(),
                memory: first_byte..self.memory.len(),
            });
        }
        Ok(())
    }

    fn running_above(&self, node: usize, old: &Schema) -> Option<usize> {
        let last = self.entries.len().checked_sub(1);
        core::iter::successors(last, |&entry| self.entries[entry].above).find(|&entry| {
            let entry = &self.entries[entry];
            entry.status == Status::Running && old.contains(entry.node, node)
        })
    }

    /// A built-in's fields.
    pub fn numbers(&self, entry: usize) -> &[i64] {
        &self.numbers[self.entries[entry].numbers.clone()]
    }

    /// The memory of a host's node.
    pub fn memory(&self, entry: usize) -> &[u8] {
        &self.memory[self.entries[entry].memory.clone()]
    }
}

//! Decides what becomes of one agent's running nodes in the new program.
//!
//! A plan holds only steps that a tick could have taken, so no record can produce a state that the
//! engine cannot run.

use alloc::vec;
use alloc::vec::Vec;

use super::Fit;
use super::matching::{Heir, IdMap};
use super::record::RecordedNodes;
use crate::Status;
use crate::catalog::BuiltinId;
use crate::ir::{ChildLayout, Class, Field, Node, NodeId, NodeImpl, Program, Role, Schema};

/// The two programs, and how they match.
#[derive(Clone, Copy)]
pub(super) struct Edit<'a> {
    pub old: &'a Schema,
    pub new: &'a Program,
    pub ids: &'a IdMap,
    pub fit: Fit,
}

/// What becomes of one recorded node.
#[derive(Clone, Copy)]
pub(super) enum Fate {
    /// It goes on running, or its result stays.
    Kept(Heir),
    /// It is gone from around a node that goes on running.
    Unwrapped,
    Dropped,
}

/// A node of the new program that runs or has finished.
pub(super) struct Placement {
    pub node: NodeId,
    pub state: NewState,
}

pub(super) enum NewState {
    /// That of this recorded node.
    Recorded(usize),
    /// It is new around a running node, and begins with these fields.
    Wrapper([i64; 2]),
    Finished(Status),
}

#[derive(Clone, Copy, Default)]
struct Mark {
    is_placed: bool,
    is_wrapper: bool,
    running_child: Option<NodeId>,
}

/// It is used again for each agent.
pub(super) struct Plan {
    /// By recorded node.
    pub fates: Vec<Fate>,
    /// Parents come before their children.
    pub placements: Vec<Placement>,
    /// By new node.
    marks: Vec<Mark>,
}

impl Plan {
    pub fn new(new: &Program) -> Self {
        let marks = vec![Mark::default(); new.nodes.len()];
        Self { fates: Vec::new(), placements: Vec::new(), marks }
    }

    pub fn make(&mut self, edit: Edit, record: &RecordedNodes) {
        for placement in self.placements.drain(..) {
            self.marks[placement.node.index()] = Mark::default();
        }
        self.fates.clear();
        for entry in 0..record.entries.len() {
            let fate = self.place_running(edit, record, entry);
            self.fates.push(fate);
        }
        // Only now is it known which nodes are gone from around something that goes on.
        for (index, entry) in record.entries.iter().enumerate().rev() {
            let goes_on = !matches!(self.fates[index], Fate::Dropped);
            if let Some(above) = entry.above.filter(|_| goes_on)
                && matches!(self.fates[above], Fate::Dropped)
            {
                self.fates[above] = Fate::Unwrapped;
            }
        }
        for (index, entry) in record.entries.iter().enumerate() {
            if entry.status != Status::Running {
                self.fates[index] = self.place_result(edit, record, index).unwrap_or(Fate::Dropped);
            }
        }
    }

    /// The child of a placed node that runs; the last, if several do.
    pub fn running_child(&self, node: NodeId) -> Option<NodeId> {
        self.marks[node.index()].running_child
    }

    pub fn is_placed(&self, node: NodeId) -> bool {
        self.marks[node.index()].is_placed
    }

    /// Whether the entry runs, and is dropped though the node above it is not.
    pub fn is_highest_dropped(&self, record: &RecordedNodes, index: usize) -> bool {
        let entry = &record.entries[index];
        let is_dropped = |index: usize| matches!(self.fates[index], Fate::Dropped);
        entry.status == Status::Running && is_dropped(index) && !entry.above.is_some_and(is_dropped)
    }

    fn place_running(&mut self, edit: Edit, record: &RecordedNodes, index: usize) -> Fate {
        let old = record.entries[index].node;
        let heir = edit.ids.nodes[old].filter(|_| record.entries[index].status == Status::Running);
        let Some(heir) = heir else { return Fate::Dropped };
        let node = &edit.new.nodes[heir.index];
        let first_placement = self.placements.len();
        let is_possible = edit.takes_state(record, index, node)
            && self
                .kept_above(edit, record, index)
                .is_some_and(|above| self.wrap(edit, old, node, above));
        if !is_possible {
            self.placements.truncate(first_placement);
            return Fate::Dropped;
        }
        self.placements[first_placement..].reverse();
        self.placements.push(Placement { node: node.id, state: NewState::Recorded(index) });
        for Placement { node, state } in &self.placements[first_placement..] {
            let is_wrapper = matches!(state, NewState::Wrapper(_));
            self.marks[node.index()] = Mark { is_placed: true, is_wrapper, running_child: None };
            if let Some(parent) = edit.new.at(*node).parent {
                self.marks[parent.index()].running_child = Some(*node);
            }
        }
        Fate::Kept(heir)
    }

    /// The heir of the nearest kept node above, or `Some(None)` if all up to the root are gone.
    /// `None` if a node between takes this one with it.
    fn kept_above(
        &self,
        edit: Edit,
        record: &RecordedNodes,
        index: usize,
    ) -> Option<Option<NodeId>> {
        let mut entry = &record.entries[index];
        loop {
            let saved = &edit.old.nodes[entry.node];
            let parent = entry.above.map(|above| record.entries[above].node);
            // Only a panic leaves a hook or a probe running. Version 1 then left out its top node.
            if saved.role.runs_once() || saved.parent != parent {
                return None;
            }
            let Some(above) = entry.above else { return Some(None) };
            if let Fate::Kept(heir) = self.fates[above] {
                return Some(Some(NodeId::new(heir.index)));
            }
            entry = &record.entries[above];
            if !edit.can_vanish(entry.node) {
                return None;
            }
        }
    }

    /// Places the new nodes between `node` and `kept`, from the lowest up. False if they cannot run.
    fn wrap(&mut self, edit: Edit, old: usize, node: &Node, kept: Option<NodeId>) -> bool {
        let mut child = node;
        loop {
            if child.role.runs_once() || self.marks[child.id.index()].is_placed {
                return false;
            }
            let Some(parent) = child.parent.map(|parent| edit.new.at(parent)) else {
                return kept.is_none();
            };
            let mark = self.marks[parent.id.index()];
            if mark.is_placed {
                let is_below_kept = kept.is_none_or(|kept| edit.new.at(kept).contains(parent.id));
                let is_own = Some(parent.id) == kept || (mark.is_wrapper && is_below_kept);
                return is_own && (mark.running_child.is_none() || runs_several(parent));
            }
            // A node that was moved to another branch starts there as any other does.
            let origin = edit.ids.origins[parent.id.index()];
            let is_other_branch = origin.is_some_and(|origin| !edit.old.contains(origin, old));
            match wrapper_fields(edit.new, parent)
                .filter(|_| !is_other_branch && child.role == Role::Child)
            {
                Some(fields) => {
                    let state = NewState::Wrapper(fields);
                    self.placements.push(Placement { node: parent.id, state });
                }
                None => return false,
            }
            child = parent;
        }
    }

    /// A result is kept through wrappers that pass it on unchanged.
    fn place_result(&mut self, edit: Edit, record: &RecordedNodes, index: usize) -> Option<Fate> {
        let entry = &record.entries[index];
        let state = NewState::Finished(entry.status);
        let Some(above) = entry.above else {
            let is_root = entry.node == 0 && self.placements.is_empty();
            self.placements.extend(is_root.then_some(Placement { node: NodeId::ROOT, state }));
            return None;
        };
        let mut old = entry.node;
        while edit.ids.nodes[old].is_none() {
            old = edit.old_answering_child(old)?;
        }
        let heir = edit.ids.nodes[old]?;
        let mut node = &edit.new.nodes[heir.index];
        let mut parent = edit.new.at(node.parent?);
        while !self.marks[parent.id.index()].is_placed {
            let is_new = edit.ids.origins[parent.id.index()].is_none();
            if !is_new || edit.new_answering_child(parent) != Some(node.id) {
                return None;
            }
            node = parent;
            parent = edit.new.at(node.parent?);
        }
        let is_own = match self.fates[above] {
            Fate::Kept(kept) if kept.index == parent.id.index() => true,
            Fate::Kept(_) | Fate::Unwrapped => self.marks[parent.id.index()].is_wrapper,
            Fate::Dropped => false,
        };
        let mark = &mut self.marks[node.id.index()];
        if !is_own
            || mark.is_placed
            || node.role.runs_once()
            || parent.child_layout != ChildLayout::Apart
        {
            return None;
        }
        mark.is_placed = true;
        self.placements.push(Placement { node: node.id, state });
        Some(Fate::Kept(heir))
    }
}

impl Edit<'_> {
    /// Whether `node` can read what the recorded one held.
    fn takes_state(&self, record: &RecordedNodes, index: usize, node: &Node) -> bool {
        let memory = match node.implementation {
            NodeImpl::Call(_) => return true,
            // The call of a slot that no tree fills any more.
            _ if node.cursor_count() > node.children.len() => return false,
            NodeImpl::Builtin(builtin) => {
                let count = record.numbers(index).len();
                return builtin.fields == [Field::Order] || builtin.fields.len() == count;
            }
            NodeImpl::Host(host) => self.new.hosts[host as usize].memory,
        };
        // A suspended action has been halted, so it cannot go on where nothing would start it again.
        if !record.numbers(index).is_empty() && node.suspended.is_none() {
            return false;
        }
        let before = &self.old.nodes[record.entries[index].node];
        let after = &self.new.schema.nodes[node.id.index()];
        if self.fit == Fit::Loose && memory.size == 0 {
            return after.class != Class::Condition;
        }
        let bytes = record.memory(index);
        before.class == after.class
            && before.memory_layout.is_none_or(|layout| layout == memory.layout)
            && bytes.len() == memory.size
            && (memory.is_valid)(bytes)
    }

    /// Whether an old node can go from around a running one. It cannot if its halt does anything.
    fn can_vanish(&self, old: usize) -> bool {
        // A cleanup comes last, and a wide node is not searched.
        let has_cleanup =
            self.old.children(old).take(2).any(|it| self.old.nodes[it].role == Role::Cleanup);
        matches!(self.old.nodes[old].class, Class::Builtin | Class::Call) && !has_cleanup
    }

    pub fn old_builtin(&self, old: usize) -> Option<BuiltinId> {
        let node = &self.old.nodes[old];
        BuiltinId::named(self.old.name(node.name)).filter(|_| node.class == Class::Builtin)
    }

    /// The child whose answer an old node always gives.
    fn old_answering_child(&self, old: usize) -> Option<usize> {
        let keeps_answer = self.old.nodes[old].class == Class::Call
            || self.old_builtin(old).is_some_and(|id| id.definition().keeps_answer);
        let children = self.old.children(old).filter(|&it| self.old.nodes[it].role == Role::Child);
        only(children).filter(|_| keeps_answer)
    }

    fn new_answering_child(&self, node: &Node) -> Option<NodeId> {
        let keeps_answer = match node.implementation {
            NodeImpl::Builtin(builtin) => builtin.keeps_answer,
            NodeImpl::Call(_) => true,
            NodeImpl::Host(_) => false,
        };
        let children = node.children.iter().copied();
        only(children.filter(|&it| self.new.at(it).role == Role::Child)).filter(|_| keeps_answer)
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Whether more than one of its children may run at once.
fn runs_several(node: &Node) -> bool {
    let takes_turns =
        matches!(node.implementation, NodeImpl::Builtin(it) if it.fields == [Field::Order]);
    node.child_layout == ChildLayout::Apart && !takes_turns
}

/// The fields that a new node begins with around a running one, if it can begin there.
fn wrapper_fields(program: &Program, node: &Node) -> Option<[i64; 2]> {
    match node.implementation {
        NodeImpl::Call(_) => Some([0; 2]),
        // A game's control has to be started by a tick, and so do a machine, its states and a slot's call.
        NodeImpl::Host(_) => None,
        NodeImpl::Builtin(_) if node.child_layout == ChildLayout::OneAtATime => None,
        NodeImpl::Builtin(builtin) if builtin.fields.is_empty() => Some([0; 2]),
        NodeImpl::Builtin(builtin) => (builtin.fields_as_wrapper)(program, node),
    }
}

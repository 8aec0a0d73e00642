//! Gives each node its place in an agent's bytes.
//!
//! What lasts comes first. After it, running state is laid out like a stack: a node's lies after
//! its parent's, and children that never run together share the same bytes.

use alloc::vec;

use crate::Text;
use crate::Value;
use crate::ir::{
    Cell, CellIndex, CellKind, ChildLayout, Field, InitialState, Node, NodeId, NodeImpl, Place,
    Program, Role, Slot, TermId, write_value,
};
use crate::nodes::{self};

impl InitialState {
    pub(super) fn allocate(&mut self, initial: &Value, shared: bool) -> Place {
        if shared {
            self.shared.push(initial.clone());
            return Place::Shared(self.shared.len() as u32 - 1);
        }
        if let Value::Text(text) = initial {
            self.texts.push(text.clone());
            return Place::Text(self.texts.len() as u32 - 1);
        }
        let slot = Slot(self.bytes.len() as u32);
        self.bytes.resize(self.bytes.len() + Slot::size_of(initial.ty()), 0);
        write_value(&mut self.bytes, 0, slot, initial);
        Place::Bytes(slot)
    }
}

impl Program {
    /// Makes room for something that `owner` remembers between runs.
    pub(super) fn keep(&mut self, owner: NodeId, name: Text, kind: CellKind) -> Slot {
        let slot = Slot(self.initial_state.bytes.len() as u32);
        let initial = kind.ty().zero();
        let place = self.initial_state.allocate(&initial, false);
        self.cells.push(Cell { name, owner: Some(owner), local: true, kind, initial, place });
        slot
    }

    /// The size of a node's own running state.
    pub(crate) fn fields_size(&self, node: &Node) -> usize {
        let size = |field: &Field| field.size(node.children.len());
        match node.implementation {
            NodeImpl::Builtin(builtin) => builtin.fields.iter().map(size).sum(),
            NodeImpl::Host(host) => self.hosts[host as usize].memory.size,
            NodeImpl::Call(_) => 0,
        }
    }
}

pub(super) fn lay_out(program: &mut Program) {
    let unnamed = Text::from("");
    for index in 0..program.nodes.len() {
        find_hooks(program, NodeId::new(index));
        let node = &program.nodes[index];
        let id = node.id;
        let writes_shared = writes_shared(program, node);
        program.writes_shared |= writes_shared;
        let NodeImpl::Builtin(builtin) = node.implementation else { continue };

        program.emits += usize::from(node.is(&nodes::EMIT));
        if let Some(kind) = (builtin.keeps)(program, node) {
            program.nodes[index].cell = program.keep(id, unnamed.clone(), kind);
        }
    }
    program.cell_index = CellIndex::new(&program.cells);
    let end = place(
        program,
        NodeId::ROOT,
        Slot::ROOT_CURSOR,
        Slot(program.initial_state.bytes.len() as u32),
    );
    program.initial_state.bytes.resize(end.0 as usize, 0);
}

fn find_hooks(program: &mut Program, id: NodeId) {
    // The children with one role stand together.
    let positions = |roles: &[Role]| {
        let children = &program.at(id).children;
        let has_role = |&&child: &&NodeId| roles.contains(&program.at(child).role);
        let start = children.iter().take_while(|child| !has_role(child)).count();
        let count = children.iter().filter(has_role).count();
        start as u32..(start + count) as u32
    };
    let hooks = positions(&[Role::Enter, Role::Exit]).len() as u32;
    let enter_hooks = positions(&[Role::Enter]);
    let cleanups = positions(&[Role::Exit, Role::Cleanup]);
    let node = &mut program.nodes[id.index()];
    node.hooks = hooks;
    node.enter_hooks = enter_hooks;
    node.cleanups = cleanups;
}

/// Lays out `id` and all below it from `at`, and gives the end.
fn place(program: &mut Program, id: NodeId, cursor: Slot, at: Slot) -> Slot {
    let cursors = at.after(program.fields_size(program.at(id)));
    let node = &mut program.nodes[id.index()];
    node.child_cursors = match node.child_layout {
        ChildLayout::InTurn | ChildLayout::Overlapping => 0,
        ChildLayout::Apart => node.children.len() as u32,
        ChildLayout::OneState => 1,
    };
    node.cursor = cursor;
    node.fields = at;
    node.cursors = cursors;
    let child_layout = node.child_layout;
    let inside = cursors.after(4 * node.cursor_count());
    let mut end = inside;
    for index in 0..node.children.len() {
        let (cursor, at) = match child_layout {
            ChildLayout::InTurn => (cursor, inside),
            ChildLayout::Overlapping => (cursor, end),
            ChildLayout::Apart => (cursors.after(4 * index), end),
            ChildLayout::OneState => (cursors, inside),
        };
        end = Slot(end.0.max(place(program, program.at(id).children[index], cursor, at).0));
    }
    end
}

fn writes_shared(program: &Program, node: &Node) -> bool {
    let shared = |&term: &TermId| {
        program
            .target(term)
            .is_some_and(|id| matches!(program.cells[id.index()].place, Place::Shared(_)))
    };
    match node.implementation {
        NodeImpl::Host(host) => {
            let mut args = program.hosts[host as usize].params.iter().zip(&node.args);
            args.any(|(param, arg)| param.is_out() && shared(arg))
        }
        _ => node.is(&nodes::SET) && node.args.iter().step_by(2).any(shared),
    }
}

/// Marks the nodes that can run last in a sleeping agent: nothing from the root down to them acts
/// on every tick.
pub(super) fn find_sleepers(program: &mut Program) {
    // By node: whether the nearest node above that is a control or rechecks is restful.
    let mut calm = vec![true; program.nodes.len()];
    for index in 0..program.nodes.len() {
        let node = &program.nodes[index];
        if let Some(parent) = node.parent.map(|parent| program.at(parent)) {
            let acts =
                parent.cursor_count() > 0 || program.fast.rechecker[index] == Some(parent.id);
            calm[index] = if acts { parent.can_sleep } else { calm[parent.id.index()] };
        }
        let can_sleep = calm[index]
            && matches!(node.implementation, NodeImpl::Builtin(it) if (it.can_sleep)(program, node));
        // An agent sleeps in a leaf, or in a state whose body has finished.
        let may_finish =
            |&child: &NodeId| !nodes::is_endless(program, program.through_calls(child));
        let ends_here = node.children.is_empty()
            || node.is(&nodes::STATE)
                && node.children[node.hooks as usize..].iter().all(may_finish);
        program.sleeps |= can_sleep && ends_here;
        program.nodes[index].can_sleep = can_sleep;
    }
}

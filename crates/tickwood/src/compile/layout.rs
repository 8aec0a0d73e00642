//! Gives each node its place in an agent's bytes.
//!
//! What lasts comes first. After it, running state is laid out like a stack: a node's lies after
//! its parent's, and children that never run together share the same bytes.

use alloc::vec;

use crate::Text;
use crate::ir::{
    Cell, CellIndex, CellKind, ChildLayout, Field, Held, HostDef, InitialState, Node, NodeId,
    NodeImpl, On, Place, Program, Role, Slot, TermId, Transition, pure, write_value,
};
use crate::kinds::{Accepts, NodeKind};
use crate::nodes::{self};
use crate::{FullType, Type, Value};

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
        if let Value::List(list) = initial {
            self.lists.push(list.clone());
            return Place::List(self.lists.len() as u32 - 1);
        }
        let slot = self.reserve(Slot::size_of(initial.ty()));
        write_value(&mut self.bytes, 0, slot, initial);
        Place::Bytes(slot)
    }

    /// Adds so many bytes of zero.
    pub(super) fn reserve(&mut self, size: usize) -> Slot {
        let slot = Slot(self.bytes.len() as u32);
        self.bytes.resize(self.bytes.len() + size, 0);
        slot
    }
}

impl Program {
    /// Makes room for something that `owner` remembers between runs.
    pub(super) fn keep(&mut self, owner: Option<NodeId>, name: Text, kind: CellKind) -> Slot {
        let slot = Slot(self.initial_state.bytes.len() as u32);
        self.add_cell(owner, name, kind, kind.ty().into());
        slot
    }

    fn add_cell(&mut self, owner: Option<NodeId>, name: Text, kind: CellKind, ty: FullType) {
        let initial = ty.ty().zero();
        let place = self.initial_state.allocate(&initial, false);
        self.cells.push(Cell { name, owner, local: true, kind, ty, initial, place });
    }

    /// Makes room for the list that a `for_each` goes through, whose item is its first argument.
    fn keep_items(&mut self, owner: NodeId, name: Text) -> Held {
        let item = self.target(self.at(owner).args[0]).map(|it| self.cells[it.index()].ty.clone());
        let held = Held::List(self.initial_state.lists.len() as u32);
        self.add_cell(
            Some(owner),
            name,
            CellKind::Items,
            item.map_or(Type::List.into(), FullType::list),
        );
        held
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
    find_slow_nodes(program);
    find_suspendable_actions(program);
    for index in 0..program.nodes.len() {
        find_hooks(program, NodeId::new(index));
        fix_delays(program, index);
        let node = &program.nodes[index];
        let id = node.id;
        let writes_shared = writes_shared(program, node);
        program.writes_shared |= writes_shared;
        let NodeImpl::Builtin(builtin) = node.implementation else { continue };

        program.emits += usize::from(node.is(&nodes::EMIT));
        program.has_loops |= takes_items(node);
        let extras = (builtin.extras)(program, node);
        let keeps = (builtin.keeps)(program, node);
        if keeps_occurrence(program, node) {
            program.nodes[index].held = Held::List(program.initial_state.lists.len() as u32);
            program.add_cell(
                Some(id),
                unnamed.clone(),
                CellKind::Occurrence,
                FullType::from(Type::Int).list(),
            );
        }
        program.nodes[index].extras = extras;
        match keeps {
            Some(CellKind::Items) => {
                program.nodes[index].held = program.keep_items(id, unnamed.clone())
            }
            Some(kind) => program.nodes[index].cell = program.keep(Some(id), unnamed.clone(), kind),
            None => {}
        }
    }
    program.uses_lists = !program.initial_state.lists.is_empty()
        || program.cells.iter().any(|cell| cell.ty.ty() == Type::List)
        || program.terms.iter().any(|term| term.ty == Type::List);
    program.cell_index = CellIndex::new(&program.cells);
    let end = place(
        program,
        NodeId::ROOT,
        Slot::ROOT_CURSOR,
        Slot(program.initial_state.bytes.len() as u32),
    );
    program.initial_state.bytes.resize(end.0 as usize, 0);
}

fn find_slow_nodes(program: &mut Program) {
    for index in (0..program.nodes.len()).rev() {
        let node = &mut program.nodes[index];
        node.may_be_slow |= node.stops().is_slow();
        if let Some(parent) = node.parent.filter(|_| node.may_be_slow && !node.role.runs_once()) {
            program.nodes[parent.index()].may_be_slow = true;
        }
    }
}

/// Marks the actions in the body of a `suspend`. Their flags are placed with the rest of their state.
fn find_suspendable_actions(program: &mut Program) {
    let mut in_body = vec![false; program.nodes.len()];
    for index in 0..program.nodes.len() {
        let node = &program.nodes[index];
        let Some(parent) = node.parent else { continue };
        let is_body = program.at(parent).is(&nodes::SUSPEND) && node.role == Role::Child;
        in_body[index] = is_body || in_body[parent.index()];
        let is_action =
            |host: &HostDef| matches!(host.kind, NodeKind::Action | NodeKind::InstantAction);
        if in_body[index] && program.host_of(node).is_some_and(is_action) {
            program.nodes[index].suspended = Some(Slot::default());
        }
    }
}

/// Whether it is a machine that may have to wait, for a transition on an event with fields.
fn keeps_occurrence(program: &Program, node: &Node) -> bool {
    let has_fields =
        |it: &Transition| matches!(it.on, On::Event(event) if !program.fields(event).is_empty());
    let mut owners = node.children.iter().map(|&state| program.at(state)).chain([node]);
    node.may_be_slow
        && node.is(&nodes::MACHINE)
        && owners.any(|owner| owner.transitions.iter().any(has_fields))
}

fn fix_delays(program: &mut Program, node: usize) {
    for transition in &mut program.nodes[node].transitions {
        let after = transition.after.and_then(|after| pure::constant(&program.terms, after));
        if let Some(Ok(Value::Duration(nanos))) = after {
            transition.fixed_after = Some(nanos);
        }
    }
}

/// Whether its first argument is a variable that it gives the items of a list.
fn takes_items(node: &Node) -> bool {
    let NodeImpl::Builtin(builtin) = node.implementation else { return false };
    builtin.params.first().is_some_and(|param| param.accepts == Accepts::Item)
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
    let fields_size = program.fields_size(program.at(id));
    let has_blocks =
        program.at(id).children.last().is_some_and(|&last| program.at(last).role == Role::Block);
    let node = &mut program.nodes[id.index()];
    node.suspended = node.suspended.map(|_| at);
    node.first_extra = at.after(usize::from(node.suspended.is_some()));
    let at =
        node.first_extra.after(node.extras.iter().map(|it| it.size(node.children.len())).sum());
    let cursors = at.after(fields_size);
    node.child_cursors = match node.child_layout {
        ChildLayout::InTurn | ChildLayout::Overlapping => 0,
        ChildLayout::Apart => node.children.len() as u32,
        ChildLayout::OneAtATime => 1 + u32::from(has_blocks),
    };
    node.cursor = cursor;
    node.fields = at;
    node.cursors = cursors;
    let child_layout = node.child_layout;
    let inside = cursors.after(4 * node.cursor_count());
    let mut end = inside;
    for index in 0..node.children.len() {
        let child = program.at(id).children[index];
        let (cursor, at) = match child_layout {
            ChildLayout::InTurn => (cursor, inside),
            ChildLayout::Overlapping => (cursor, end),
            ChildLayout::Apart => (cursors.after(4 * index), end),
            // A block runs between two states, and can read when the one that is left was entered.
            ChildLayout::OneAtATime if program.at(child).role == Role::Block => {
                (cursors.after(4), inside.after(8 * nodes::STATE.fields.len()))
            }
            ChildLayout::OneAtATime => (cursors, inside),
        };
        end = Slot(end.0.max(place(program, child, cursor, at).0));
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
        _ if takes_items(node) => shared(&node.args[0]),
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

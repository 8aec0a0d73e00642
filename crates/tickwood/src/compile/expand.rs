//! Puts each called tree in its call's place, giving every call site its own variables and latches.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use alloc::{format, vec};

use crate::catalog::{NodeKind, Signature};
use crate::check::{Checked, Limit, Variable};
use crate::ir::{
    Cell, CellIndex, CellKind, ChildLayout, Event, Held, HostDef, InitialState, Node, NodeId,
    NodeImpl, Program, Slot, TermId,
};
use crate::nodes::{self};
use crate::{Diagnostic, Document, Member, Type, Value, limits};

pub(super) type Outcome<T> = Result<T, Diagnostic>;

/// What the names inside one call of a tree stand for.
pub(super) struct Call {
    pub args: Box<[TermId]>,
    pub tree: usize,
    pub first_local: usize,
    /// A byte for each state that the tree asks about.
    pub state_flags: Slot,
}

pub(super) struct Expander<'a> {
    pub checked: &'a Checked<'a>,
    pub find: &'a dyn Fn(&Signature) -> Option<HostDef>,
    pub program: Program,
    /// By term.
    pub extents: Vec<Extent>,
    /// The terms and variables so far, counted against the limit.
    pub spent: usize,
    /// How often a parameter has been replaced by its argument, which makes no term.
    pub passed: usize,
    /// By declared node and order of evaluation: the index in the program's hosts.
    pub hosts: BTreeMap<(u32, Vec<u32>), u32>,
    pub at: Current,
    /// By template: the latest node of each machine, which is the one around what is being copied.
    pub machines: BTreeMap<u32, NodeId>,
}

/// The node whose arguments are being copied.
pub(super) struct Current {
    pub node: NodeId,
    pub template: usize,
    /// How many it has so far.
    pub latches: usize,
}

/// How far the evaluation of a term can reach.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub terms: u32,
    pub depth: u32,
}

pub(super) fn expand(
    mut checked: Checked,
    entry: usize,
    find: &dyn Fn(&Signature) -> Option<HostDef>,
) -> Result<Program, Vec<Diagnostic>> {
    let program = empty_program(&checked, entry);
    let template = checked.trees[entry].templates.start;
    let at = Current { node: NodeId::ROOT, template, latches: 0 };
    let mut expander = Expander {
        checked: &checked,
        find,
        program,
        extents: Vec::new(),
        spent: 0,
        passed: 0,
        hosts: BTreeMap::new(),
        machines: BTreeMap::new(),
        at,
    };
    expander.entry(entry).map_err(|error| vec![error])?;
    let mut program = expander.program;
    program.templates = core::mem::take(&mut checked.templates);
    Ok(program)
}

fn empty_program(checked: &Checked, entry: usize) -> Program {
    let mut members_by_key: Vec<_> =
        checked.enums.values().flat_map(|it| it.members.clone()).collect();
    members_by_key.sort_unstable_by_key(Member::key);
    Program {
        document: Document::default(),
        entry: checked.trees[entry].tree.name.as_str().into(),
        nodes: Vec::new(),
        templates: Vec::new(),
        terms: Vec::new(),
        cells: Vec::new(),
        cell_index: CellIndex::default(),
        event_index: checked.events.iter().map(|it| CellIndex::key(&it.name)).zip(0..).collect(),
        events: Vec::new(),
        event_values: None,
        enums: checked.enums.clone(),
        members_by_key,
        constants: checked.constants.clone(),
        birth: None,
        uses_lists: false,
        has_loops: false,
        hosts: Vec::new(),
        initial_state: InitialState {
            bytes: vec![0; Slot::FIRST_FREE.0 as usize],
            ..InitialState::default()
        },
        writes_shared: false,
        sleeps: false,
        emits: 0,
        fast: Default::default(),
        traced: Default::default(),
        schema: Default::default(),
        fingerprint: 0,
    }
}

/// About how many terms' worth a snapshot takes to spell out a value, for each call site.
fn saved_size(value: &Value) -> usize {
    match value {
        Value::Text(text) => 1 + text.len() / 16,
        Value::Enum(member) => 1 + member.name().len() / 16,
        Value::List(list) => 1 + list.values().iter().map(saved_size).sum::<usize>(),
        _ => 1,
    }
}

impl Expander<'_> {
    fn entry(&mut self, index: usize) -> Outcome<()> {
        let entry = &self.checked.trees[index];
        for global in &self.checked.globals {
            self.cell(global, CellKind::Variable, None, false);
        }
        self.events();
        let mut args = Vec::new();
        for (param, default) in entry.tree.params.iter().zip(&entry.defaults) {
            let Some(value) = default.clone() else {
                let message =
                    format!("`{}` cannot run alone: it needs `{}`", entry.tree.name, param.name);
                let help = "call it from another tree, or give the parameter a default";
                let error = Diagnostic::error("missing-argument", message).with_help(help);
                return Err(error.at(entry.source, param.span));
            };
            args.push(self.constant(value)?);
        }
        self.call(index, args.into(), None)?;
        match self.program.through_calls(NodeId::ROOT) {
            root if root.is(&nodes::WEIGHT) => {
                Err(self.place(nodes::misplaced_weight(), root.template as usize))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn place(&self, error: Diagnostic, template: usize) -> Diagnostic {
        let template = &self.checked.templates[template];
        error.at(&template.source, template.span)
    }

    pub(super) fn spend(&mut self, terms: usize) -> Outcome<()> {
        self.spent += terms;
        // Arguments that are never read cost no term, but must not fill the memory either.
        if self.spent <= limits::TERMS
            && self.program.terms.len() + self.passed <= 2 * limits::TERMS
        {
            Ok(())
        } else {
            Err(self.place(Limit::Terms.error(), self.at.template))
        }
    }

    /// The cells for their fields follow those of the file's variables.
    fn events(&mut self) {
        let first = self.program.cells.len();
        for field in &self.checked.fields {
            self.cell(field, CellKind::Field, None, false);
        }
        let state = &mut self.program.initial_state;
        for event in &self.checked.events {
            let fields = first + event.fields.start..first + event.fields.end;
            self.program.events.push(Event { name: event.name.clone(), fields });
        }
        if !self.checked.fields.is_empty() {
            self.program.event_values = Some(state.lists.len() as u32);
            state.allocate(&Type::List.zero(), false);
        }
    }

    fn cell(&mut self, variable: &Variable, kind: CellKind, owner: Option<NodeId>, local: bool) {
        let Variable { name, ty, initial, shared } = variable;
        let place = self.program.initial_state.allocate(initial, *shared);
        let name = name.clone();
        let initial = initial.clone();
        self.program.cells.push(Cell { name, owner, local, kind, ty: ty.clone(), initial, place });
    }

    fn call(&mut self, index: usize, args: Box<[TermId]>, site: Option<NodeId>) -> Outcome<NodeId> {
        let tree = &self.checked.trees[index];
        self.spend(tree.locals.iter().map(|local| saved_size(&local.initial)).sum())?;
        let state_flags = self.program.initial_state.reserve(tree.asked_states.len());
        let call = Call { args, tree: index, first_local: self.program.cells.len(), state_flags };
        for local in &tree.locals {
            self.cell(local, CellKind::Variable, site, true);
        }
        self.node(tree.templates.start, site, &call)
    }

    // Kept small: it recurses as deep as the tree, on a debug build's stack too.
    fn node(&mut self, template: usize, parent: Option<NodeId>, call: &Call) -> Outcome<NodeId> {
        let id = self.open(template, parent, call)?;
        let mut children = Vec::new();
        if let NodeImpl::Call(tree) = self.checked.templates[template].implementation {
            let args = core::mem::take(&mut self.program.nodes[id.index()].args);
            children.push(self.call(tree as usize, args, Some(id))?);
        }
        let mut child = template + 1;
        while child < self.checked.templates[template].end as usize {
            children.push(self.node(child, Some(id), call)?);
            child = self.checked.templates[child].end as usize;
        }
        let end = NodeId::new(self.program.nodes.len());
        let node = &mut self.program.nodes[id.index()];
        node.children = children.into();
        node.end = end;
        Ok(id)
    }

    fn open(&mut self, index: usize, parent: Option<NodeId>, call: &Call) -> Outcome<NodeId> {
        let template = &self.checked.templates[index];
        let id = NodeId::new(self.program.nodes.len());
        self.at = Current { node: id, template: index, latches: 0 };
        let (implementation, child_layout, args) = match template.implementation {
            NodeImpl::Builtin(builtin) => {
                (template.implementation, builtin.child_layout, self.terms(&template.args, call)?)
            }
            NodeImpl::Call(_) => {
                (template.implementation, ChildLayout::InTurn, self.terms(&template.args, call)?)
            }
            NodeImpl::Host(declared) => {
                let (host, args) = self.host(declared, &template.args, call)?;
                let control = matches!(template.kind, NodeKind::Composite | NodeKind::Decorator);
                (
                    NodeImpl::Host(host),
                    if control { ChildLayout::Apart } else { ChildLayout::InTurn },
                    args,
                )
            }
        };
        if template.kind == NodeKind::Machine {
            self.machines.insert(index as u32, id);
        }
        let mut transitions = template.transitions.clone();
        self.spend(transitions.len())?;
        for clause in transitions.iter_mut().flat_map(|it| [&mut it.after, &mut it.when]).flatten()
        {
            *clause = self.term(*clause, call)?;
            self.spend_on(*clause)?;
        }
        if !matches!(implementation, NodeImpl::Call(_)) {
            args.iter().filter_map(|arg| arg.given()).try_for_each(|arg| self.spend_on(arg))?;
        }

        self.program.nodes.push(Node {
            id,
            end: id,
            parent,
            children: Box::default(),
            template: index as u32,
            implementation,
            child_layout,
            role: template.role,
            args,
            transitions,
            cursor: Slot::default(),
            fields: Slot::default(),
            cursors: Slot::default(),
            cell: Slot::default(),
            child_cursors: 0,
            hooks: 0,
            enter_hooks: 0..0,
            cleanups: 0..0,
            can_sleep: false,
            extras: &[],
            first_extra: Slot::default(),
            suspended: None,
            may_be_slow: false,
            held: template.asked.map_or(Held::Nothing, |number| {
                Held::StateFlag(call.state_flags.after(number as usize))
            }),
        });
        Ok(id)
    }

    fn spend_on(&mut self, term: TermId) -> Outcome<()> {
        self.spend(self.extents[term.index()].terms as usize)
    }
}

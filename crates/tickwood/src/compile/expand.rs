//! Puts each called tree in its call's place, giving every call site its own variables and latches.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use alloc::{format, vec};

use crate::catalog::{NodeKind, Signature};
use crate::check::{Checked, Limit, Variable};
use crate::ir::{
    Cell, CellIndex, CellKind, ChildLayout, Function, HostDef, HostParam, InitialState, Node,
    NodeId, NodeImpl, Op, Program, Slot, Term, TermId, VariableId, to_bits,
};
use crate::nodes::{self};
use crate::{Diagnostic, Document, Value, limits};

type Outcome<T> = Result<T, Diagnostic>;

/// What the names inside one call of a tree stand for.
struct Call {
    args: Box<[TermId]>,
    first_local: usize,
}

struct Expander<'a> {
    checked: &'a Checked<'a>,
    find: &'a dyn Fn(&Signature) -> Option<HostDef>,
    program: Program,
    /// By term.
    extents: Vec<Extent>,
    /// The terms and variables so far, counted against the limit.
    spent: usize,
    /// How often a parameter has been replaced by its argument, which makes no term.
    passed: usize,
    /// By declared node and order of evaluation: the index in the program's hosts.
    hosts: BTreeMap<(u32, Vec<u32>), u32>,
    at: Current,
}

/// The node whose arguments are being copied.
struct Current {
    node: NodeId,
    template: usize,
    /// How many it has so far.
    latches: usize,
}

/// How far the evaluation of a term can reach.
#[derive(Clone, Copy)]
struct Extent {
    terms: u32,
    depth: u32,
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
        at,
    };
    expander.entry(entry).map_err(|error| vec![error])?;
    let mut program = expander.program;
    program.templates = core::mem::take(&mut checked.templates);
    Ok(program)
}

fn empty_program(checked: &Checked, entry: usize) -> Program {
    Program {
        document: Document::default(),
        entry: checked.trees[entry].tree.name.as_str().into(),
        nodes: Vec::new(),
        templates: Vec::new(),
        terms: Vec::new(),
        cells: Vec::new(),
        cell_index: CellIndex::default(),
        event_index: checked.events.iter().cloned().zip(0..).collect(),
        events: checked.events.clone(),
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

impl Expander<'_> {
    fn entry(&mut self, index: usize) -> Outcome<()> {
        let entry = &self.checked.trees[index];
        for global in &self.checked.globals {
            self.variable(global, None, false);
        }
        let mut args = Vec::new();
        for param in &entry.tree.params {
            let Some(value) =
                param.default.as_ref().and_then(|it| it.as_literal()?.widened(param.ty))
            else {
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

    fn place(&self, error: Diagnostic, template: usize) -> Diagnostic {
        let template = &self.checked.templates[template];
        error.at(&template.source, template.span)
    }

    fn spend(&mut self, terms: usize) -> Outcome<()> {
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

    fn variable(&mut self, variable: &Variable, owner: Option<NodeId>, local: bool) {
        let Variable { name, initial, shared } = variable;
        let place = self.program.initial_state.allocate(initial, *shared);
        let name = name.clone();
        let initial = initial.clone();
        self.program.cells.push(Cell {
            name,
            owner,
            local,
            kind: CellKind::Variable,
            initial,
            place,
        });
    }

    fn call(&mut self, tree: usize, args: Box<[TermId]>, site: Option<NodeId>) -> Outcome<NodeId> {
        let tree = &self.checked.trees[tree];
        // A snapshot spells out each call site's texts.
        let size = |local: &Variable| match &local.initial {
            Value::Text(text) => 1 + text.len() / 16,
            _ => 1,
        };
        self.spend(tree.locals.iter().map(size).sum())?;
        let call = Call { args, first_local: self.program.cells.len() };
        for local in &tree.locals {
            self.variable(local, site, true);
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
        });
        Ok(id)
    }

    fn spend_on(&mut self, term: TermId) -> Outcome<()> {
        self.spend(self.extents[term.index()].terms as usize)
    }

    /// The host's node for a declared one, and the arguments in the order of its parameters.
    fn host(
        &mut self,
        declared: u32,
        args: &[TermId],
        call: &Call,
    ) -> Outcome<(u32, Box<[TermId]>)> {
        let signature = &self.checked.hosts[declared as usize];
        let natural = self.host_index(declared, Vec::new())?;
        let mut terms = Vec::new();
        let mut written = Vec::new();
        for index in 0..self.program.hosts[natural as usize].params.len() {
            let param = &self.program.hosts[natural as usize].params[index];
            let same =
                |at: &usize| signature.params.get(*at).is_some_and(|it| it.name == param.name());
            let given = Some(index).filter(same).or_else(|| (0..args.len()).find(same));
            terms.push(match (param, given) {
                (HostParam::Declared(_), Some(at))
                    if args.get(at).is_some_and(|it| it.given().is_some()) =>
                {
                    written.push((args[at], index as u32));
                    self.term(args[at], call)?
                }
                (param, _) => self.unwritten(&signature.name, param.clone())?,
            });
        }
        // The checker numbers terms in written order, and the order of literals does not matter.
        let has_effect = |(term, _): &&(TermId, u32)| {
            !matches!(self.checked.terms[term.index()].op, Op::Bits(_) | Op::Text(_))
        };
        if written.iter().filter(has_effect).is_sorted() {
            return Ok((natural, terms.into()));
        }
        let mut order: Vec<u32> = (0..terms.len() as u32).collect();
        order.sort_by_cached_key(|index| {
            written.binary_search_by_key(index, |it| it.1).ok().map(|at| written[at].0)
        });
        Ok((self.host_index(declared, order)?, terms.into()))
    }

    fn host_index(&mut self, declared: u32, order: Vec<u32>) -> Outcome<u32> {
        let key = (declared, order);
        if let Some(&index) = self.hosts.get(&key) {
            return Ok(index);
        }
        let signature = &self.checked.hosts[declared as usize];
        let Some(host) = (self.find)(signature) else {
            let message =
                format!("`{}` is declared, but the host does not provide it", signature.name);
            let error = Diagnostic::error("missing-host-node", message);
            return Err(
                self.place(error.with_help("register it in the `Library`"), self.at.template)
            );
        };
        let index = self.program.hosts.len() as u32;
        self.program.hosts.push(HostDef { order: key.1.clone(), ..host });
        self.hosts.insert(key, index);
        Ok(index)
    }

    /// The term for a host's parameter that the document does not know of.
    fn unwritten(&mut self, node: &str, param: HostParam) -> Outcome<TermId> {
        let name = param.name();
        let ty = param.ty();
        if let HostParam::Declared(spec) = &param {
            let default =
                spec.default.as_ref().and_then(|default| default.as_literal()?.widened(ty));
            return self.constant(default.unwrap_or_else(|| ty.zero()));
        }
        let mut globals = self.checked.globals.iter();
        match globals.position(|global| &*global.name == name && global.initial.ty() == ty) {
            Some(index) => self.load(index),
            None => {
                let message = format!("the host's `{node}` reads a variable that is not declared");
                let error = Diagnostic::error("host-mismatch", message);
                Err(self
                    .place(error.with_help(format!("add `var {name}: {ty}`")), self.at.template))
            }
        }
    }

    fn terms(&mut self, terms: &[TermId], call: &Call) -> Outcome<Box<[TermId]>> {
        terms.iter().map(|&term| self.term(term, call)).collect()
    }

    fn term(&mut self, id: TermId, call: &Call) -> Outcome<TermId> {
        let Some(written) = self.checked.terms.get(id.index()) else { return Ok(TermId::NONE) };
        let op = match written.op {
            Op::Param(index) => {
                self.passed += 1;
                return self.spend(0).map(|()| call.args[index as usize]);
            }
            Op::Global(index) => return self.load(index as usize),
            Op::Local(index) => return self.load(call.first_local + index as usize),
            Op::Latch(_) => Op::Latch(self.latch()),
            Op::Condition(declared, ref args) => {
                let (host, args) = self.host(declared, args, call)?;
                Op::Condition(host, args)
            }
            ref op => op.clone(),
        };
        let mut operands = written.operands;
        for operand in &mut operands {
            *operand = self.term(*operand, call)?;
        }
        self.push(Term { op, operands, ..*written })
    }

    fn latch(&mut self) -> Slot {
        self.at.latches += 1;
        self.program.keep(self.at.node, format!("latch {}", self.at.latches).into(), CellKind::Flag)
    }

    fn load(&mut self, index: usize) -> Outcome<TermId> {
        let cell = &self.program.cells[index];
        self.push(Term::leaf(Op::Load(VariableId::new(index), cell.place), cell.initial.ty()))
    }

    fn constant(&mut self, value: Value) -> Outcome<TermId> {
        let mut term = Term::leaf(Op::Bits(to_bits(&value)), value.ty());
        let (op, parts) = match &value {
            Value::Text(text) => (Op::Text(text.clone()), &[][..]),
            Value::Vec2(parts) => (Op::Function(Function::Vec2), &parts[..]),
            Value::Vec3(parts) => (Op::Function(Function::Vec3), &parts[..]),
            _ => return self.push(term),
        };
        for (operand, &part) in term.operands.iter_mut().zip(parts) {
            *operand = self.constant(Value::Float(part))?;
        }
        self.push(Term { op, ..term })
    }

    fn push(&mut self, term: Term) -> Outcome<TermId> {
        let own = u32::from(!matches!(term.op, Op::Widen));
        let mut extent = Extent { terms: own, depth: own };
        for below in term.operands().map(|operand| self.extents[operand.index()]) {
            extent.terms = extent.terms.saturating_add(below.terms);
            extent.depth = extent.depth.max(below.depth + own);
        }
        if extent.depth as usize > limits::DEPTH {
            return Err(self.place(Limit::TermDepth.error(), self.at.template));
        }
        self.spend(0)?;
        self.extents.push(extent);
        self.program.terms.push(term);
        Ok(TermId::new(self.program.terms.len() - 1))
    }
}

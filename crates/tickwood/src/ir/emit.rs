//! Emits jump code, each node after the code that follows it, so every target is already known.
//!
//! A program is emitted twice. The traced code reports each start and finish, and so takes none of
//! the shortcuts of the plain code. Both use the same state.

use alloc::vec;
use alloc::vec::Vec;

use super::{
    ChildLayout, Code, Control, Cursor, Exits, Node, NodeId, NodeImpl, Op, Operation, Pc, Program,
    TermId,
};
use crate::document::BinaryOp;
use crate::kinds::NodeKind;
use crate::{Halt, Status};

/// The ways into one node's code.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    start: Pc,
    /// Used when the node itself is the running one, and on every tick if it `rechecks`.
    resume: Pc,
    rechecks: bool,
    /// If so, no test is needed to choose between the two.
    start_also_resumes: bool,
    /// Whether it can answer Running when its children do not.
    yields: bool,
}

impl Entry {
    /// A node that is started at one place, and resumed at another.
    pub fn resuming(start: Pc, resume: Pc) -> Self {
        Self { start, resume, rechecks: false, start_also_resumes: false, yields: false }
    }

    /// A node without operations of its own, whose first child starts at `first`.
    pub fn at(first: Pc) -> Self {
        Self::resuming(first, first)
    }

    /// A node that runs `recheck` on every tick that it resumes, before the running node below it.
    pub fn rechecking(start: Pc, recheck: Pc) -> Self {
        Self { rechecks: true, ..Self::resuming(start, recheck) }
    }

    /// A node that does the same on every tick, whether it starts or resumes.
    pub fn every_tick(pc: Pc) -> Self {
        Self { start_also_resumes: true, ..Self::rechecking(pc, pc) }
    }

    /// One operation, which finds out for itself whether it starts.
    pub fn leaf(pc: Pc) -> Self {
        Self { start_also_resumes: true, ..Self::at(pc) }
    }

    /// A node that can itself be the running one, between two runs of its child.
    pub fn yielding(self) -> Self {
        Self { yields: true, ..self }
    }
}

pub(crate) struct Emitter<'p> {
    pub program: &'p Program,
    code: Code,
    operations: Vec<Operation>,
    facts: Vec<Facts>,
}

/// What is known of a node together with the part of its stretch below it.
#[derive(Clone, Copy, Default)]
struct Facts {
    /// Whether halting it can have any effect.
    needs_halt: bool,
    may_run: bool,
    rechecks: bool,
    start_also_resumes: bool,
}

pub(crate) fn emit(program: &Program, traced: bool) -> (Code, Vec<Operation>) {
    let table = vec![Pc::default(); program.nodes.len()];
    let code = Code { traced, start: table.clone(), resume: table, ..Code::default() };
    let facts = find_halts(program, traced);
    let mut emitter = Emitter { program, code, operations: Vec::new(), facts };
    let root = emitter.start(NodeId::ROOT, Exits::STRETCH);
    emitter.list_entries(root);
    (emitter.code, emitter.operations)
}

fn find_halts(program: &Program, traced: bool) -> Vec<Facts> {
    let mut facts = vec![Facts::default(); program.nodes.len()];
    for node in program.nodes.iter().rev() {
        let tracked = matches!(node.implementation, NodeImpl::Host(host) if program.hosts[host as usize].tracked);
        let below = node.children.iter().any(|child| facts[child.index()].needs_halt);
        facts[node.id.index()].needs_halt = traced || tracked || below || node.cursor_count() > 0;
    }
    facts
}

impl Emitter<'_> {
    /// Adds an operation, and gives the place to jump to it.
    pub fn push(&mut self, operation: Operation) -> Pc {
        self.operations.push(operation);
        Pc(self.operations.len() as u32 - 1)
    }

    /// Emits a node, and gives the place to start it.
    pub fn start(&mut self, id: NodeId, exits: Exits) -> Pc {
        let node = self.program.at(id);
        let exits = if self.code.traced { self.report_finish(id, exits) } else { exits };
        let entry = match node.implementation {
            NodeImpl::Builtin(builtin) => (builtin.emit)(self, node, exits),
            NodeImpl::Host(host) => self.host(node, host, exits),
            NodeImpl::Call(_) => self.transparent(node, exits),
        };
        self.record(node, entry)
    }

    /// Where a node that has been emitted starts.
    pub fn start_of(&self, id: NodeId) -> Pc {
        self.code.start[id.index()]
    }

    /// Emits a child of a node that enters it on every tick, whether or not it is running.
    pub fn start_or_resume(&mut self, child: NodeId, exits: Exits) -> Pc {
        let start = self.start(child, exits);
        if self.facts[child.index()].start_also_resumes {
            return start;
        }
        self.push(Operation::StartOrResume { child, start })
    }

    /// A node that adds nothing to its only child.
    pub fn transparent(&mut self, node: &Node, exits: Exits) -> Entry {
        let child = node.children[0];
        let start = self.start(child, exits);
        let start_also_resumes = self.facts[child.index()].start_also_resumes;
        Entry { start_also_resumes, ..Entry::at(start) }
    }

    /// Halts what this tick has skipped and left running below `node`, then goes on to `next`.
    pub fn halt_skipped(&mut self, node: &Node, why: Halt, next: Pc) -> Pc {
        let is_reactive = node.child_layout == ChildLayout::Overlapping;
        // A reactive composite always reaches its first child.
        let skippable = &node.children[usize::from(is_reactive)..];
        if !skippable.iter().any(|child| self.facts[child.index()].needs_halt) {
            return next;
        }
        self.code.leaves_nodes_behind |= is_reactive;
        self.push(Operation::HaltInside { node: node.id, why, next })
    }

    /// Stops what runs below `node`, which takes time if that is slow, then goes on to `next`.
    pub fn stop_inside(&mut self, node: &Node, why: Halt, next: Pc) -> Pc {
        self.push(Operation::StopInside { node: node.id, why, decision: node.decision(), next })
    }

    /// Jumps by the value of a predicate of `node`.
    pub fn branch(&mut self, node: &Node, condition: TermId, exits: Exits) -> Pc {
        let term = &self.program.terms[condition.index()];
        match &term.op {
            // A fault on either side makes the whole false, which is where that side's jump leads.
            Op::Binary(BinaryOp::And) if !self.code.traced => {
                let success = self.branch(node, term.operands[1], exits);
                self.branch(node, term.operands[0], Exits { success, ..exits })
            }
            Op::Condition(host, args) if !self.code.traced && args.is_empty() => {
                let args = args.clone();
                self.push(Operation::CallHost { node: node.id, host: *host, args, exits })
            }
            _ => self.push(Operation::Test { node: node.id, condition, answer: None, exits }),
        }
    }

    /// A node that is one operation, with each of its children a stretch of its own.
    pub fn control(&mut self, node: &Node, control: Control, exits: Exits) -> Entry {
        self.stretches(node);
        Entry::leaf(self.push(Operation::Control { node: node.id, control, exits }))
    }

    /// Emits each child as a stretch of its own.
    pub fn stretches(&mut self, node: &Node) {
        let outer = self.code.leaves_nodes_behind;
        for &child in &node.children {
            self.start(child, Exits::STRETCH);
        }
        self.code.leaves_nodes_behind = outer;
    }

    fn host(&mut self, node: &Node, host: u32, exits: Exits) -> Entry {
        self.stretches(node);
        let call = if self.code.traced {
            Operation::CallHostObserved { node: node.id, host, exits }
        } else {
            Operation::CallHost { node: node.id, host, args: node.args.clone(), exits }
        };
        let next = self.push(call);
        let unsuspend =
            node.suspended.map(|flag| Operation::Unsuspend { node: node.id, flag, next });
        Entry::leaf(unsuspend.map_or(next, |operation| self.push(operation)))
    }

    fn report_finish(&mut self, node: NodeId, exits: Exits) -> Exits {
        let mut report = |status, next| self.push(Operation::ReportFinish { node, status, next });
        Exits {
            success: report(Status::Success, exits.success),
            failure: report(Status::Failure, exits.failure),
        }
    }

    /// Notes the ways into a node, and gives the place to start it.
    fn record(&mut self, node: &Node, entry: Entry) -> Pc {
        let index = node.id.index();
        let may_run_itself = match (self.program.template(node.id).kind, node.implementation) {
            (NodeKind::Action, _) => true,
            // What the document calls instant may still be a long action of the host's.
            (_, NodeImpl::Host(host)) => {
                self.program.hosts[host as usize].kind != NodeKind::Condition
            }
            _ => entry.yields || node.cursor_count() > 0,
        };
        let may_run_below = node.children.iter().any(|child| self.facts[child.index()].may_run);
        let facts = &mut self.facts[index];
        facts.may_run = may_run_itself || may_run_below;
        facts.rechecks = entry.rechecks;
        facts.start_also_resumes =
            !self.code.traced && (entry.start_also_resumes || !facts.may_run);

        let mut start = entry.start;
        if self.code.traced {
            start = self.push(Operation::ReportStart { node: node.id, next: start });
        }
        self.code.start[index] = start;
        self.code.resume[index] = entry.resume;
        start
    }

    /// Works out where a tick goes on from each cursor.
    fn list_entries(&mut self, root: Pc) {
        let code = &mut self.code;
        code.entry = vec![root; Cursor::FIRST_NODE as usize];
        for node in &self.program.nodes {
            let in_stretch = node.parent.filter(|&it| self.program.at(it).cursor_count() == 0);
            let rechecker = in_stretch.and_then(|parent| {
                let rechecks = self.facts[parent.index()].rechecks;
                if rechecks { Some(parent) } else { code.rechecker[parent.index()] }
            });
            code.rechecker.push(rechecker);
            let entry = rechecker.map(|above| code.entry[Cursor::at(above).0 as usize]);
            code.entry.push(entry.unwrap_or(code.resume[node.id.index()]));
        }
        code.one_entry = self.facts[NodeId::ROOT.index()].start_also_resumes;
    }
}

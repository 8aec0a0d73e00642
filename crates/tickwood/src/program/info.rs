//! Read-only views of a program's nodes, transitions and expressions.

use alloc::format;
use core::fmt;

use crate::catalog::{Accepts, BuiltinId, NodeKind, Origin};
use crate::document::{BinaryOp, Expr, Target, Trigger, UnaryOp};
use crate::ir::from_bits;
use crate::ir::{
    Goal, Node, NodeId, NodeImpl, On, Op, Program, Role, Term, TermId, Transition, VariableId,
};
use crate::{Source, Span};

/// Describes one node of a [`Program`]. It displays as `name(arguments) "label"`.
#[derive(Clone, Copy)]
pub struct NodeInfo<'a> {
    program: &'a Program,
    node: &'a Node,
}

impl<'a> NodeInfo<'a> {
    pub(crate) fn new(program: &'a Program, id: NodeId) -> Self {
        Self { program, node: program.at(id) }
    }

    /// What traces and recordings call it.
    pub fn id(self) -> NodeId {
        self.node.id
    }

    /// Its name as written. A state has its own name, and a call that of its tree.
    pub fn name(self) -> &'a str {
        &self.program.template(self.id()).name
    }

    /// The author's name for this one node, if it has one.
    pub fn label(self) -> Option<&'a str> {
        self.program.template(self.id()).label.as_deref()
    }

    /// Whether it is a composite, an action, a state or another sort of node.
    pub fn kind(self) -> NodeKind {
        self.program.template(self.id()).kind
    }

    /// Who provides it.
    pub fn origin(self) -> Origin {
        match self.node.implementation {
            NodeImpl::Builtin(_) => Origin::Builtin,
            NodeImpl::Host(_) => Origin::Host,
            NodeImpl::Call(_) => Origin::Tree,
        }
    }

    /// Which built-in it is. A state is none: its [kind](Self::kind) tells it.
    pub fn builtin(self) -> Option<BuiltinId> {
        match self.node.implementation {
            NodeImpl::Builtin(builtin) => builtin.id(),
            NodeImpl::Host(_) | NodeImpl::Call(_) => None,
        }
    }

    /// What it is to its parent.
    pub fn role(self) -> Role {
        self.node.role
    }

    /// The node above it.
    pub fn parent(self) -> Option<Self> {
        self.node.parent.map(|parent| Self::new(self.program, parent))
    }

    /// The nodes below it: a machine's states, a state's hooks and body, a call's root.
    pub fn children(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        self.node.children.iter().map(move |&child| Self::new(self.program, child))
    }

    /// Whether `other` is this node or lies below it.
    pub fn contains(self, other: NodeId) -> bool {
        self.node.contains(other)
    }

    /// The tree that it is written in, and its place in [`Tree::nodes`](crate::document::Tree::nodes).
    /// A state gives its machine's place.
    pub fn written_at(self) -> (&'a str, usize) {
        let template = self.program.template(self.id());
        (&template.tree, template.index_in_tree as usize)
    }

    /// Where its name stands, if the document came from text.
    pub fn place(self) -> Option<(&'a Source, Span)> {
        let template = self.program.template(self.id());
        template.source.as_ref().map(|source| (source, template.span))
    }

    /// The expression for a built-in's or a host node's parameter, with trees' arguments put in.
    pub fn argument(self, name: &str) -> Option<TermInfo<'a>> {
        let index = match self.node.implementation {
            NodeImpl::Builtin(builtin) => builtin.params.iter().position(|param| {
                param.name == name && matches!(param.accepts, Accepts::Value(_) | Accepts::Event)
            }),
            NodeImpl::Host(host) => {
                self.program.hosts[host as usize].params.iter().position(|p| p.name() == name)
            }
            NodeImpl::Call(_) => None,
        };
        self.program.term(*self.node.args.get(index?)?)
    }

    /// The word chosen for a built-in's option, such as `lower` for a guard's `abort`.
    pub fn option(self, name: &str) -> Option<&'static str> {
        let NodeImpl::Builtin(builtin) = self.node.implementation else { return None };
        let index = builtin.params.iter().position(|param| param.name == name)?;
        let Accepts::Word(words) = builtin.params[index].accepts else { return None };
        words.get(self.program.constant(self.node.args[index])? as usize).copied()
    }

    /// A state's transitions, or a machine's `any` transitions.
    pub fn transitions(self) -> impl ExactSizeIterator<Item = TransitionInfo<'a>> {
        self.node
            .transitions
            .iter()
            .map(move |transition| TransitionInfo { owner: self, transition })
    }
}

impl fmt::Display for NodeInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let template = self.program.template(self.id());
        f.write_str(&template.name)?;
        if !template.written_args.is_empty() {
            write!(f, "({})", template.written_args)?;
        }
        template.label.iter().try_for_each(|label| write!(f, " \"{label}\""))
    }
}

impl fmt::Debug for NodeInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{} {self}", self.id().0)
    }
}

/// Describes one transition. It displays as `.tw` text.
#[derive(Clone, Copy)]
pub struct TransitionInfo<'a> {
    owner: NodeInfo<'a>,
    transition: &'a Transition,
}

impl<'a> TransitionInfo<'a> {
    /// The state that it leads to, unless it finishes the machine.
    pub fn target(self) -> Option<NodeInfo<'a>> {
        let Goal::State(index) = self.transition.to else { return None };
        let is_any = self.owner.kind() == NodeKind::Machine;
        let machine = if is_any { self.owner } else { self.owner.parent()? };
        Some(NodeInfo::new(machine.program, machine.node.children[index as usize]))
    }

    /// The `on` clause.
    pub fn on(self) -> Option<Trigger> {
        Some(match self.transition.on {
            On::Always => return None,
            On::Event(event) => Trigger::Event((*self.owner.program.events[event as usize]).into()),
            On::Done => Trigger::Done,
            On::Success => Trigger::Success,
            On::Failure => Trigger::Failure,
        })
    }

    /// The `after` clause.
    pub fn after(self) -> Option<TermInfo<'a>> {
        self.owner.program.term(self.transition.after?)
    }

    /// The `when` clause.
    pub fn when(self) -> Option<TermInfo<'a>> {
        self.owner.program.term(self.transition.when?)
    }

    /// Where its target stands, if the document came from text.
    pub fn place(self) -> Option<(&'a Source, Span)> {
        self.owner.place().map(|(source, _)| (source, self.transition.span))
    }
}

impl fmt::Display for TransitionInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = crate::document::Transition::new(match self.target() {
            Some(state) => Target::State(state.name().into()),
            None if self.transition.to == Goal::Success => Target::Success,
            None => Target::Failure,
        });
        written.on = self.on();
        written.after = self.after().map(TermInfo::to_expr);
        written.when = self.when().map(TermInfo::to_expr);
        written.fmt(f)
    }
}

/// Describes one part of an expression. It displays as `.tw` text.
#[derive(Clone, Copy)]
pub struct TermInfo<'a> {
    program: &'a Program,
    id: TermId,
}

/// What a part of an expression does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TermForm<'a> {
    /// A literal.
    Constant,
    /// Reads this variable.
    Variable(VariableId),
    /// Asks the host's condition with this name.
    Condition(&'a str),
    /// `received` of this event.
    Received(&'a str),
    /// `latch(on, off)`.
    Latch,
    /// Another built-in function, or the choice of a vector's `x`, `y` or `z`.
    Function(&'static str),
    /// A prefix operator.
    Unary(UnaryOp),
    /// An infix operator.
    Binary(BinaryOp),
}

impl<'a> TermInfo<'a> {
    pub(crate) fn new(program: &'a Program, id: TermId) -> Self {
        let term = &program.terms[id.index()];
        // Nobody wrote the widening of an `int`, so tools never meet it.
        Self { program, id: if let Op::Widen = term.op { term.operands[0] } else { id } }
    }

    fn term(self) -> &'a Term {
        &self.program.terms[self.id.index()]
    }

    /// What [`Trace::Evaluated`](crate::observe::Trace::Evaluated) calls it.
    pub fn id(self) -> TermId {
        self.id
    }

    /// What it does.
    pub fn form(self) -> TermForm<'a> {
        match self.term().op {
            Op::Load(variable, _) => TermForm::Variable(variable),
            Op::Condition(host, _) => TermForm::Condition(&self.program.hosts[host as usize].name),
            Op::Received(event) => TermForm::Received(&self.program.events[event as usize]),
            Op::Latch(_) => TermForm::Latch,
            Op::Function(function) => TermForm::Function(function.name()),
            Op::Component(axis) => TermForm::Function(["x", "y", "z"][usize::from(axis)]),
            Op::Unary(op) => TermForm::Unary(op),
            Op::Binary(op) => TermForm::Binary(op),
            _ => TermForm::Constant,
        }
    }

    /// The parts that it is computed from.
    pub fn operands(self) -> impl Iterator<Item = Self> {
        self.term().operands().map(move |operand| Self::new(self.program, operand))
    }

    /// As an expression of a document.
    pub fn to_expr(self) -> Expr {
        let term = self.term();
        let operand = |index: usize| Self::new(self.program, term.operands[index]).to_expr();
        let call = |name: &str| Expr::call(name, self.operands().map(|it| it.to_expr().into()));
        match (self.form(), &term.op) {
            (TermForm::Function(axis), Op::Component(_)) => match operand(0).as_name() {
                Some(vector) => Expr::name(format!("{vector}.{axis}")),
                None => call(axis),
            },
            (TermForm::Function(name), _) => call(name),
            (TermForm::Variable(id), _) => Expr::name(&*self.program.cells[id.index()].name),
            (TermForm::Condition(name), Op::Condition(host, args)) => {
                let params = self.program.hosts[*host as usize].params.iter().zip(args);
                let written = params.filter(|(param, _)| param.is_declared());
                let args = written.map(|(_, &arg)| Self::new(self.program, arg).to_expr().into());
                let mut args = args.peekable();
                if args.peek().is_some() { Expr::call(name, args) } else { Expr::name(name) }
            }
            (TermForm::Received(event), _) => Expr::call("received", [Expr::name(event).into()]),
            (TermForm::Unary(op), _) => Expr::unary(op, operand(0)),
            (TermForm::Binary(op), _) => Expr::binary(op, operand(0), operand(1)),
            (_, Op::Text(text)) => Expr::literal(text.clone()),
            (_, &Op::Bits(bits)) => Expr::literal(from_bits(bits, term.ty)),
            _ => call("latch"),
        }
    }
}

impl fmt::Display for TermInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_expr().fmt(f)
    }
}

impl fmt::Debug for TermInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{} {self}", self.id.0)
    }
}

impl fmt::Debug for TransitionInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

//! A read-only view of a program's expressions.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use crate::document::{Arg, Axis, BinaryOp, Expr, ExprKind, UnaryOp};
use crate::ir::{CellKind, Op, Program, Term, TermId, VariableId, from_bits};
use crate::{Type, Value};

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
    /// Reads the `const` with this name.
    NamedConstant(&'a str),
    /// Asks the host's query with this name.
    Query(&'a str),
    /// Reads a field of an event's current occurrence, such as `damaged.amount`.
    Field(&'a str),
    /// A list of its operands.
    List,
    /// `list[index]`
    Index,
    /// What an `emit` sends: this event, with its operands as values.
    Occurrence(&'a str),
    /// `in_state` of the state with this name.
    InState(&'a str),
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
            Op::Load(id, _) => match &self.program.cells[id.index()] {
                cell if cell.kind == CellKind::Field => TermForm::Field(&cell.name),
                _ => TermForm::Variable(id),
            },
            Op::Constant(ref constant) => {
                constant.name.as_deref().map_or(TermForm::Constant, TermForm::NamedConstant)
            }
            Op::Query(host, _) => TermForm::Query(&self.program.hosts[host as usize].name),
            Op::List(_) => TermForm::List,
            Op::Index => TermForm::Index,
            Op::Occurrence(ref sent) => {
                TermForm::Occurrence(&self.program.events[sent.event as usize].name)
            }
            Op::InState(_, ref state) => TermForm::InState(state),
            Op::Age(_) => TermForm::Function("age"),
            Op::TimeInState(_) => TermForm::Function("time_in_state"),
            Op::Condition(host, _) => TermForm::Condition(&self.program.hosts[host as usize].name),
            Op::Received(event) => TermForm::Received(&self.program.events[event as usize].name),
            Op::Latch(_) => TermForm::Latch,
            Op::Function(function) => TermForm::Function(function.name()),
            Op::Component(axis) => TermForm::Function(["x", "y", "z"][usize::from(axis)]),
            Op::Unary(op) => TermForm::Unary(op),
            Op::Binary(op) => TermForm::Binary(op),
            _ => TermForm::Constant,
        }
    }

    /// The type of its value.
    pub fn ty(self) -> Type {
        self.term().ty
    }

    /// Its value, if that is known at load: it is made of literals and constants alone.
    pub fn constant(self) -> Option<Value> {
        crate::ir::pure::constant(&self.program.terms, self.id)?.ok()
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
            (TermForm::Function(name), &Op::Component(axis)) => match operand(0) {
                Expr { kind: ExprKind::Name(vector), .. } => Expr::name(format!("{vector}.{name}")),
                vector => ExprKind::Part(vector.into(), Axis::ALL[usize::from(axis)]).into(),
            },
            (TermForm::NamedConstant(name) | TermForm::Field(name), _) => Expr::name(name),
            (TermForm::List, _) => {
                ExprKind::List(self.operands().map(Self::to_expr).collect()).into()
            }
            (TermForm::Index, _) => ExprKind::Index(operand(0).into(), operand(1).into()).into(),
            (TermForm::InState(state), _) => Expr::call("in_state", [Expr::name(state).into()]),
            (TermForm::Occurrence(name), Op::Occurrence(sent)) => {
                let event = &self.program.events[sent.event as usize];
                let fields = self.program.fields(sent.event);
                let names =
                    sent.fields.iter().map(|&field| event.field_name(&fields[field as usize]));
                let values =
                    names.zip(self.operands()).map(|(name, it)| Arg::named(name, it.to_expr()));
                Expr::call(name, values.collect::<Vec<_>>())
            }
            (_, Op::Constant(constant)) => Expr::literal(constant.value.clone()),
            (TermForm::Function(name), _) => call(name),
            (TermForm::Variable(id), _) => Expr::name(&*self.program.cells[id.index()].name),
            (
                TermForm::Condition(name) | TermForm::Query(name),
                Op::Condition(host, args) | Op::Query(host, args),
            ) => {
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

//! Evaluates expressions. Types were checked at load, so most values travel as 64 bare bits.

use super::{Vm, arithmetic};
use crate::document::{BinaryOp, UnaryOp};
use crate::fault::FaultCause;
use crate::ir::{Function, NodeId, Op, Term, TermId, from_bits, to_bits};
use crate::observe::{HostCall, Trace};
use crate::{Status, Type, Value};

type Vector = [f64; 3];

impl<'a> Vm<'_, 'a> {
    /// A predicate of `node`. A fault makes it false.
    #[inline(always)]
    pub fn test(&mut self, node: NodeId, term: TermId) -> bool {
        self.int(node, term).is_some_and(|bits| bits != 0)
    }

    /// A count of `node`, unless it faults.
    #[inline(always)]
    pub fn int(&mut self, node: NodeId, term: TermId) -> Option<i64> {
        self.scalar(node, term)
            .map(|bits| bits as i64)
            .map_err(|it| self.frame.fault(node, it))
            .ok()
    }

    #[inline(always)]
    pub fn float(&mut self, node: NodeId, term: TermId) -> Option<f64> {
        self.int(node, term).map(|bits| f64::from_bits(bits as u64))
    }

    /// The nanoseconds of a duration of `node`, unless it faults or is negative.
    #[inline(always)]
    pub fn duration(&mut self, node: NodeId, term: TermId) -> Option<i64> {
        let nanos = self.int(node, term)?;
        if nanos < 0 {
            self.frame.fault(node, FaultCause::NegativeDuration);
        }
        (nanos >= 0).then_some(nanos)
    }

    /// Any term, whose type is `ty`. With a constant `ty` this shrinks to one branch.
    #[inline]
    pub fn value(&mut self, node: NodeId, term: TermId, ty: Type) -> Result<Value, FaultCause> {
        match ty {
            Type::Text => Ok(self.text(node, term)),
            Type::Vec2 | Type::Vec3 => self.vector(node, term).map(|parts| vector_value(parts, ty)),
            Type::Bool | Type::Int | Type::Float | Type::Duration | Type::Entity => {
                self.scalar(node, term).map(|bits| from_bits(bits, ty))
            }
        }
    }

    #[inline]
    fn term(&self, id: TermId) -> &'a Term {
        &self.frame.program.terms[id.index()]
    }

    #[inline(always)]
    fn scalar(&mut self, node: NodeId, id: TermId) -> Result<u64, FaultCause> {
        if self.frame.observer.is_some() {
            self.observed(node, id)
        } else {
            self.fast_scalar(node, id)
        }
    }

    #[cold]
    fn observed(&mut self, node: NodeId, id: TermId) -> Result<u64, FaultCause> {
        let bits = self.computed(node, self.term(id))?;
        self.evaluated(node, id, &from_bits(bits, self.term(id).ty));
        Ok(bits)
    }

    /// Any term whose value fits 64 bits, the long way.
    pub(super) fn computed(&mut self, node: NodeId, term: &Term) -> Result<u64, FaultCause> {
        match term.op {
            Op::Bits(bits) => Ok(bits),
            Op::Load(_, place) => Ok(to_bits(&self.frame.read(place, term.ty))),
            Op::Binary(op) => self.binary(node, op, term),
            Op::Condition(host, ref args) => self.condition(node, host, args),
            _ => self.other(node, term),
        }
    }

    #[cold]
    fn evaluated(&mut self, node: NodeId, term: TermId, value: &Value) {
        if !matches!(self.term(term).op, Op::Widen | Op::Bits(_) | Op::Text(_)) {
            self.frame.trace(|| Trace::Evaluated { node, term, value });
        }
    }

    #[inline]
    fn condition(&mut self, node: NodeId, host: u32, args: &[TermId]) -> Result<u64, FaultCause> {
        let status = match self.frame.observer {
            Some(_) => self.call_observed(node, host, args, HostCall::Check)?,
            None => self.host.call(self.frame, host, node, args)?,
        };
        Ok((status == Status::Success).into())
    }

    #[inline]
    fn binary(&mut self, node: NodeId, op: BinaryOp, term: &Term) -> Result<u64, FaultCause> {
        let [left, right, _] = term.operands;
        if let Type::Text | Type::Vec2 | Type::Vec3 = term.input {
            return self.equal(node, term).map(|equal| (equal == (op == BinaryOp::Equal)).into());
        }
        let a = self.scalar(node, left)?;
        if matches!((op, a), (BinaryOp::And, 0) | (BinaryOp::Or, 1)) {
            return Ok(a);
        }
        let b = self.scalar(node, right)?;
        arithmetic::binary(op, [a, b], [term.input, self.term(right).ty])
    }

    fn equal(&mut self, node: NodeId, term: &Term) -> Result<bool, FaultCause> {
        let [left, right, _] = term.operands;
        Ok(self.value(node, left, term.input)? == self.value(node, right, term.input)?)
    }

    fn other(&mut self, node: NodeId, term: &Term) -> Result<u64, FaultCause> {
        let [first, second, _] = term.operands;
        Ok(match term.op {
            Op::Unary(UnaryOp::Not) => self.scalar(node, first)? ^ 1,
            Op::Unary(UnaryOp::Negate) => arithmetic::negate(self.scalar(node, first)?, term.ty)?,
            Op::Widen => (self.scalar(node, first)? as i64 as f64).to_bits(),
            Op::Received(event) => self.frame.received(event).into(),
            Op::Latch(slot) => {
                let latched = self.frame.flag(slot);
                let flips = self.scalar(node, if latched { second } else { first })? != 0;
                self.frame.set_flag(slot, latched != flips);
                (latched != flips).into()
            }
            Op::Function(function) if !matches!(term.input, Type::Vec2 | Type::Vec3) => {
                self.function(node, function, term)?
            }
            _ => self.measure(node, term)?,
        })
    }

    fn function(
        &mut self,
        node: NodeId,
        function: Function,
        term: &Term,
    ) -> Result<u64, FaultCause> {
        let mut args = [0; 3];
        for (arg, operand) in args.iter_mut().zip(term.operands()) {
            *arg = self.scalar(node, operand)?;
        }
        let [a, b, _] = args.map(f64::from_bits);
        match (function, term.input) {
            (Function::Chance, _) => Ok((self.frame.random_unit() < a).into()),
            (Function::Random, Type::Float) => {
                arithmetic::finite(a + (b - a) * self.frame.random_unit()).map(f64::to_bits)
            }
            (Function::Random, _) => {
                Ok(self.frame.random_between(args[0] as i64, args[1] as i64) as u64)
            }
            _ => arithmetic::function(function, args, term.input),
        }
    }

    /// A number that is taken from vectors: a component, a length or a distance.
    fn measure(&mut self, node: NodeId, term: &Term) -> Result<u64, FaultCause> {
        let a = self.vector(node, term.operands[0])?;
        if let Op::Component(axis) = term.op {
            return Ok(a[usize::from(axis)].to_bits());
        }
        let b = term.operands[1].given().map_or(Ok([0.0; 3]), |b| self.vector(node, b))?;
        let squares = a.iter().zip(b).map(|(a, b)| (a - b) * (a - b));
        arithmetic::finite(libm::sqrt(squares.sum())).map(f64::to_bits)
    }

    /// A vector; or a number, as a vector of three such for scaling.
    fn vector(&mut self, node: NodeId, id: TermId) -> Result<Vector, FaultCause> {
        let term = self.term(id);
        if term.ty == Type::Float {
            return Ok([f64::from_bits(self.scalar(node, id)?); 3]);
        }
        let mut operands = [[0.0; 3]; 3];
        for (vector, operand) in operands.iter_mut().zip(term.operands()) {
            *vector = self.vector(node, operand)?;
        }
        let parts = self.combined(term, operands)?;
        if self.frame.observer.is_some() {
            self.evaluated(node, id, &vector_value(parts, term.ty));
        }
        Ok(parts)
    }

    fn combined(&self, term: &Term, [a, b, c]: [Vector; 3]) -> Result<Vector, FaultCause> {
        Ok(match term.op {
            Op::Load(_, place) => match self.frame.read(place, term.ty) {
                Value::Vec2([x, y]) => [x, y, 0.0],
                Value::Vec3(parts) => parts,
                _ => [0.0; 3],
            },
            Op::Unary(_) => a.map(|part| -part),
            Op::Binary(op) => {
                let part = |axis: usize| arithmetic::float(op, a[axis], b[axis]);
                [part(0)?, part(1)?, part(2)?]
            }
            _ => [a[0], b[0], c[0]],
        })
    }

    fn text(&mut self, node: NodeId, id: TermId) -> Value {
        let value = match &self.term(id).op {
            Op::Text(text) => Value::Text(text.clone()),
            Op::Load(_, place) => self.frame.read(*place, Type::Text),
            _ => Type::Text.zero(),
        };
        if self.frame.observer.is_some() {
            self.evaluated(node, id, &value);
        }
        value
    }
}

#[inline]
fn vector_value([x, y, z]: Vector, ty: Type) -> Value {
    if ty == Type::Vec2 { Value::Vec2([x, y]) } else { Value::Vec3([x, y, z]) }
}

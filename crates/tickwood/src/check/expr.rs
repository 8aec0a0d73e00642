//! Gives each expression its type, and turns it into terms.

use alloc::format;

use super::{Checker, Limit, Outcome, Reported};

use crate::document::{BinaryOp, Expr, ExprKind, UnaryOp};
use crate::ir::{Function, Op, Term, TermId, to_bits};
use crate::{Span, Type, Value, limits};

impl Checker<'_> {
    /// Checks an expression that must be a `ty`. `depth` counts the expressions around it.
    pub(super) fn typed(&mut self, expr: &Expr, ty: Type, depth: usize) -> Outcome<TermId> {
        let term = self.expr(expr, depth);
        self.note_wanted(expr, ty);
        self.coerce(term?, ty, expr.span)
    }

    pub(super) fn expr(&mut self, expr: &Expr, depth: usize) -> Outcome<TermId> {
        let span = expr.span;
        let depth = depth + 1;
        match &expr.kind {
            _ if self.stopped => Err(Reported),
            _ if depth > limits::DEPTH => Err(self.past_limit(span, Limit::TermDepth)),
            ExprKind::Literal(value) => self.constant(value, span),
            ExprKind::Name(name) => self.name(name, span),
            ExprKind::Call(name, args) => self.call(name, args, span, depth),
            ExprKind::Unary(op, operand) => {
                let operand = self.operand(operand, *op == UnaryOp::Not, depth)?;
                self.unary(*op, operand, span)
            }
            ExprKind::Binary(op, left, right) => {
                let is_logic = matches!(op, BinaryOp::And | BinaryOp::Or);
                let left = self.operand(left, is_logic, depth);
                let right = self.operand(right, is_logic, depth);
                self.binary(*op, [left?, right?], span)
            }
        }
    }

    fn operand(&mut self, expr: &Expr, wants_bool: bool, depth: usize) -> Outcome<TermId> {
        let term = self.expr(expr, depth);
        if wants_bool {
            self.note_wanted(expr, Type::Bool);
        }
        term
    }

    pub(super) fn ty(&self, term: TermId) -> Type {
        self.out.terms[term.index()].ty
    }

    pub(super) fn push(&mut self, term: Term, span: Span) -> Outcome<TermId> {
        // Half as many again leaves room for the terms that nobody wrote, such as defaults.
        if self.out.terms.len() >= limits::TERMS + limits::TERMS / 2 {
            return Err(self.past_limit(span, Limit::Terms));
        }
        self.out.terms.push(term);
        Ok(TermId::new(self.out.terms.len() - 1))
    }

    pub(super) fn apply(&mut self, op: Op, ty: Type, to: &[TermId], span: Span) -> Outcome<TermId> {
        let mut term = Term { input: self.ty(to[0]), ..Term::leaf(op, ty) };
        term.operands[..to.len()].copy_from_slice(to);
        self.push(term, span)
    }

    pub(super) fn constant(&mut self, value: &Value, span: Span) -> Outcome<TermId> {
        let (function, parts) = match value {
            Value::Text(text) => {
                return self.push(Term::leaf(Op::Text(text.clone()), Type::Text), span);
            }
            Value::Vec2(parts) => (Function::Vec2, &parts[..]),
            Value::Vec3(parts) => (Function::Vec3, &parts[..]),
            _ => return self.push(Term::leaf(Op::Bits(to_bits(value)), value.ty()), span),
        };
        let mut operands = [TermId::NONE; 3];
        for (operand, &part) in operands.iter_mut().zip(parts) {
            *operand = self.constant(&Value::Float(part), span)?;
        }
        self.apply(Op::Function(function), value.ty(), &operands, span)
    }

    pub(super) fn coerce(&mut self, id: TermId, ty: Type, span: Span) -> Outcome<TermId> {
        let term = &mut self.out.terms[id.index()];
        let help = match (term.ty, ty) {
            (found, _) if found == ty => return Ok(id),
            (Type::Int, Type::Float) => {
                let Op::Bits(bits) = term.op else { return self.apply(Op::Widen, ty, &[id], span) };
                *term = Term::leaf(Op::Bits((bits as i64 as f64).to_bits()), ty);
                return Ok(id);
            }
            (Type::Int | Type::Float, Type::Duration) => "give it a unit, as in `2s` or `x * 1s`",
            (Type::Float, Type::Int) => "use `floor`, `ceil` or `round`",
            (Type::Duration, Type::Float) => "`seconds(d)` gives a duration as a number",
            (_, Type::Bool) => "compare it with something, as in `x > 0`",
            _ => "only an `int` converts by itself, to a `float`",
        };
        let message = format!("expected `{ty}`, found `{}`", term.ty);
        Err(self.error("wrong-type", span, message, help))
    }

    fn unary(&mut self, op: UnaryOp, operand: TermId, span: Span) -> Outcome<TermId> {
        use Type::*;
        match (op, self.ty(operand)) {
            (UnaryOp::Not, ty @ Bool)
            | (UnaryOp::Negate, ty @ (Int | Float | Duration | Vec2 | Vec3)) => {
                self.apply(Op::Unary(op), ty, &[operand], span)
            }
            (_, ty) => {
                let message = format!("`{}` does not work on `{ty}`", op.symbol());
                Err(self.error("wrong-type", span, message, "`!` takes a `bool`, and `-` a number"))
            }
        }
    }

    fn binary(&mut self, op: BinaryOp, [left, right]: [TermId; 2], span: Span) -> Outcome<TermId> {
        let found = [self.ty(left), self.ty(right)];
        let Some((inputs, ty)) = binary_types(op, found) else {
            let message =
                format!("`{}` does not work on `{}` and `{}`", op.symbol(), found[0], found[1]);
            let help = match found {
                [Type::Duration, Type::Int | Type::Float]
                | [Type::Int | Type::Float, Type::Duration] => "give the number a unit, as in `2s`",
                _ if matches!(op, BinaryOp::And | BinaryOp::Or) => "both sides must be `bool`",
                _ => "both sides must be numbers, or of one type that has this operator",
            };
            return Err(self.error("wrong-type", span, message, help));
        };
        let operands = [self.coerce(left, inputs[0], span)?, self.coerce(right, inputs[1], span)?];
        self.apply(Op::Binary(op), ty, &operands, span)
    }
}

/// The types that the operands are widened to, and that of the result.
fn binary_types(op: BinaryOp, found: [Type; 2]) -> Option<([Type; 2], Type)> {
    use {BinaryOp::*, Type::*};
    let [left, right] = match found {
        [Int, Float] | [Float, Int] => [Float, Float],
        [vector @ (Vec2 | Vec3), Int] => [vector, Float],
        [Int, vector @ (Vec2 | Vec3)] => [Float, vector],
        _ => found,
    };
    let same = left == right;
    let ty = match (op, left, right) {
        (And | Or, Bool, Bool) => Bool,
        (Equal | NotEqual, ..) if same => Bool,
        (_, Int | Float | Duration, _) if same && op.is_comparison() => Bool,
        (Add | Subtract, Int | Float | Duration | Vec2 | Vec3, _) if same => left,
        (Multiply | Divide | Remainder, Int | Float, _) if same => left,
        (Multiply | Divide, Duration | Vec2 | Vec3, Int | Float) => left,
        (Multiply, Int | Float, Duration | Vec2 | Vec3) => right,
        (Divide, Duration, Duration) => Float,
        (Remainder, Duration, Duration) => Duration,
        _ => return None,
    };
    Some(([left, right], ty))
}

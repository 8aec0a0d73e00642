//! Gives each expression its type, and turns it into terms.

use alloc::format;
use alloc::vec::Vec;

use super::{Checker, Limit, Outcome, Reported};

use crate::document::{Axis, BinaryOp, Expr, ExprKind, UnaryOp};
use crate::ir::{Function, Op, Term, TermId, to_bits};
use crate::{FullType, Span, Type, Value, limits};

impl Checker<'_> {
    /// Checks an expression that must be a `ty`. `depth` counts the expressions around it.
    pub(super) fn typed(&mut self, expr: &Expr, ty: &FullType, depth: usize) -> Outcome<TermId> {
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
            ExprKind::List(items) => self.list(items, span, depth),
            ExprKind::Index(list, index) => self.index(list, index, span, depth),
            ExprKind::Part(vector, axis) => {
                let vector = self.expr(vector, depth)?;
                self.part(vector, *axis, span)
            }
        }
    }

    fn list(&mut self, items: &[Expr], span: Span, depth: usize) -> Outcome<TermId> {
        if items.len() > limits::LIST_ITEMS {
            let message = "this list is past the limit of 4,096 items".into();
            return Err(self.error("too-large", span, message, "keep so much data in the game"));
        }
        let terms: Vec<_> = items.iter().map(|item| self.expr(item, depth)).collect();
        let mut terms = terms.into_iter().collect::<Outcome<Vec<_>>>()?;
        let item_type = self.common_type(&terms);
        for (term, item) in terms.iter_mut().zip(items) {
            if self.ty(*term) == Type::List {
                let message = "a list cannot hold lists".into();
                return Err(self.error("wrong-type", item.span, message, "write its items here"));
            }
            *term = self.coerce(*term, item_type.as_ref().ok_or(Reported)?, item.span)?;
        }
        let ty = item_type.map_or(Type::List.into(), FullType::list);
        self.push_typed(Op::List(terms.into()), ty, span)
    }

    fn index(&mut self, list: &Expr, index: &Expr, span: Span, depth: usize) -> Outcome<TermId> {
        let list = self.expr(list, depth);
        let index = self.typed(index, &Type::Int.into(), depth);
        let operands = [list?, index?];
        let Some(item) = self.full_type(operands[0]).item() else {
            let message = format!("`{}` has no items", self.full_type(operands[0]));
            let help = "only a list with items has; a vector's parts are `.x`, `.y` and `.z`";
            return Err(self.error("wrong-type", span, message, help));
        };
        self.apply(Op::Index, item, &operands, span)
    }

    pub(super) fn part(&mut self, vector: TermId, axis: Axis, span: Span) -> Outcome<TermId> {
        if !has_part(self.ty(vector), axis) {
            let message = format!("`{}` has no part `{}`", self.full_type(vector), axis.name());
            return Err(self.error(
                "wrong-type",
                span,
                message,
                "a `vec2` has `x` and `y`, and a `vec3` also `z`",
            ));
        }
        self.apply(Op::Component(axis as u8), Type::Float.into(), &[vector], span)
    }

    fn operand(&mut self, expr: &Expr, wants_bool: bool, depth: usize) -> Outcome<TermId> {
        let term = self.expr(expr, depth);
        if wants_bool {
            self.note_wanted(expr, &Type::Bool.into());
        }
        term
    }

    pub(super) fn ty(&self, term: TermId) -> Type {
        self.out.terms[term.index()].ty
    }

    pub(super) fn full_type(&self, term: TermId) -> &FullType {
        &self.types[term.index()]
    }

    /// Adds a term whose type is no enum or list.
    pub(super) fn push(&mut self, term: Term, span: Span) -> Outcome<TermId> {
        let ty = term.ty.into();
        self.push_as(term, ty, span)
    }

    /// Adds a term without operands.
    pub(super) fn push_typed(&mut self, op: Op, ty: FullType, span: Span) -> Outcome<TermId> {
        self.push_as(Term::leaf(op, ty.ty()), ty, span)
    }

    pub(super) fn push_as(&mut self, term: Term, ty: FullType, span: Span) -> Outcome<TermId> {
        self.known_type(&ty)?;
        // Half as many again leaves room for the terms that nobody wrote, such as defaults.
        if self.out.terms.len() >= limits::TERMS + limits::TERMS / 2 {
            return Err(self.past_limit(span, Limit::Terms));
        }
        self.out.terms.push(term);
        self.types.push(ty);
        Ok(TermId::new(self.out.terms.len() - 1))
    }

    pub(super) fn apply(
        &mut self,
        op: Op,
        ty: FullType,
        to: &[TermId],
        span: Span,
    ) -> Outcome<TermId> {
        let input = to.first().map_or(ty.ty(), |&first| self.ty(first));
        let mut term = Term { input, ..Term::leaf(op, ty.ty()) };
        term.operands[..to.len()].copy_from_slice(to);
        self.push_as(term, ty, span)
    }

    pub(super) fn constant(&mut self, value: &Value, span: Span) -> Outcome<TermId> {
        let (function, parts) = match value {
            Value::Text(text) => {
                return self.push(Term::leaf(Op::Text(text.clone()), Type::Text), span);
            }
            Value::Vec2(parts) => (Function::Vec2, &parts[..]),
            Value::Vec3(parts) => (Function::Vec3, &parts[..]),
            Value::Enum(member) if !self.is_member(member) => {
                let message = format!("there is no member named `{member}`");
                return Err(self.error("unknown-name", span, message, "declare its enum"));
            }
            Value::List(_) => return self.expr(&Expr { span, ..Expr::literal(value.clone()) }, 0),
            Value::Enum(_) => {
                return self.push_as(
                    Term::constant(None, value.clone()),
                    FullType::of(value),
                    span,
                );
            }
            _ => return self.push(Term::leaf(Op::Bits(to_bits(value)), value.ty()), span),
        };
        let mut operands = [TermId::NONE; 3];
        for (operand, &part) in operands.iter_mut().zip(parts) {
            *operand = self.constant(&Value::Float(part), span)?;
        }
        self.apply(Op::Function(function), value.ty().into(), &operands, span)
    }

    fn is_member(&self, member: &crate::Member) -> bool {
        self.scope
            .members
            .contains_key(format!("{}.{}", member.enum_name(), member.name()).as_str())
    }

    fn unary(&mut self, op: UnaryOp, operand: TermId, span: Span) -> Outcome<TermId> {
        use Type::*;
        match (op, self.ty(operand)) {
            (UnaryOp::Not, ty @ Bool)
            | (UnaryOp::Negate, ty @ (Int | Float | Duration | Vec2 | Vec3)) => {
                self.apply(Op::Unary(op), ty.into(), &[operand], span)
            }
            _ => {
                let ty = self.full_type(operand);
                let message = format!("`{}` does not work on `{ty}`", op.symbol());
                Err(self.error("wrong-type", span, message, "`!` takes a `bool`, and `-` a number"))
            }
        }
    }

    fn binary(&mut self, op: BinaryOp, [left, right]: [TermId; 2], span: Span) -> Outcome<TermId> {
        let found = [self.ty(left), self.ty(right)];
        let has_details = found.contains(&Type::Enum) || found.contains(&Type::List);
        if has_details && matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) {
            let common = self.common_type(&[left, right]).ok_or(Reported)?;
            let operands = [self.coerce(left, &common, span)?, self.coerce(right, &common, span)?];
            return self.apply(Op::Binary(op), Type::Bool.into(), &operands, span);
        }
        let Some((inputs, ty)) = binary_types(op, found) else {
            let message = format!(
                "`{}` does not work on `{}` and `{}`",
                op.symbol(),
                self.full_type(left),
                self.full_type(right)
            );
            let help = match found {
                [Type::Duration, Type::Int | Type::Float]
                | [Type::Int | Type::Float, Type::Duration] => "give the number a unit, as in `2s`",
                [Type::Enum, Type::Enum] => "members have no order or arithmetic; use `==` or `!=`",
                _ if matches!(op, BinaryOp::And | BinaryOp::Or) => "both sides must be `bool`",
                _ => "both sides must be numbers, or of one type that has this operator",
            };
            return Err(self.error("wrong-type", span, message, help));
        };
        let inputs = inputs.map(FullType::from);
        let operands =
            [self.coerce(left, &inputs[0], span)?, self.coerce(right, &inputs[1], span)?];
        self.apply(Op::Binary(op), ty.into(), &operands, span)
    }
}

pub(super) fn has_part(ty: Type, axis: Axis) -> bool {
    ty == Type::Vec3 || ty == Type::Vec2 && axis != Axis::Z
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

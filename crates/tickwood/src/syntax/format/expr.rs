//! Writes the parts that always fit on one line.

use core::fmt::{self, Display, Formatter};

use crate::Value;
use crate::document::{
    Arg, BinaryOp, Expr, ExprKind, Param, Target, Transition, Trigger, UnaryOp, VarDecl,
};
use crate::syntax::literal::{self, Name};

/// How tightly an operator binds, from 1 up.
pub(in crate::syntax) fn binding(op: BinaryOp) -> u8 {
    match op {
        BinaryOp::Or => 1,
        BinaryOp::And => 2,
        BinaryOp::Add | BinaryOp::Subtract => 4,
        BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Remainder => 5,
        _ => 3,
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.kind {
            ExprKind::Literal(value) => value.fmt(f),
            ExprKind::Name(name) => in_expr(name).fmt(f),
            ExprKind::Call(name, args) => write!(f, "{}({})", in_expr(name), Joined(args)),
            ExprKind::Unary(op, operand) => {
                f.write_str(op.symbol())?;
                let grouped = match &operand.kind {
                    ExprKind::Binary(..) => true,
                    // `-5` is a literal, and `--x` looks like a decrement.
                    ExprKind::Literal(Value::Int(_) | Value::Float(_) | Value::Duration(_))
                    | ExprKind::Unary(UnaryOp::Negate, _) => *op == UnaryOp::Negate,
                    _ => false,
                };
                write_operand(f, operand, grouped)
            }
            ExprKind::Binary(op, left, right) => {
                write_operand(f, left, is_grouped(left, *op, op.is_comparison()))?;
                write!(f, " {} ", op.symbol())?;
                write_operand(f, right, is_grouped(right, *op, true))
            }
            ExprKind::List(items) => write!(f, "[{}]", Joined(items)),
            ExprKind::Index(list, index) => {
                write_operand(f, list, !takes_suffix(list))?;
                write!(f, "[{index}]")
            }
            ExprKind::Part(vector, axis) => {
                // `pos.x` would be read as one name, and so would `x.y`.
                let is_word = vector.as_name().is_some_and(|name| in_expr(name).is_bare())
                    || matches!(vector.kind, ExprKind::Part(..));
                write_operand(f, vector, is_word || !takes_suffix(vector))?;
                write!(f, ".{}", axis.name())
            }
        }
    }
}

/// Whether an operand of `outer` needs parentheses. `on_ties` decides for equal binding.
fn is_grouped(operand: &Expr, outer: BinaryOp, on_ties: bool) -> bool {
    let ExprKind::Binary(inner, ..) = operand.kind else { return false };
    // Few readers are sure how `a || b && c` groups.
    let unclear = (outer, inner) == (BinaryOp::Or, BinaryOp::And);
    unclear || binding(inner) < binding(outer) + u8::from(on_ties)
}

/// Whether `[0]` or `.x` after it would apply to the whole of it.
fn takes_suffix(operand: &Expr) -> bool {
    !matches!(operand.kind, ExprKind::Literal(_) | ExprKind::Unary(..) | ExprKind::Binary(..))
}

fn write_operand(f: &mut Formatter<'_>, operand: &Expr, grouped: bool) -> fmt::Result {
    if grouped { write!(f, "({operand})") } else { operand.fmt(f) }
}

fn in_expr(name: &str) -> Name<'_> {
    Name::unless(literal::word(name).is_some(), name)
}

/// Entries with commas between them.
pub(super) struct Joined<'a, T>(pub &'a [T]);

impl<T: Display> Display for Joined<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, entry) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            entry.fmt(f)?;
        }
        Ok(())
    }
}

impl Display for Arg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.name {
            write!(f, "{} = ", Name::new(name))?;
        }
        self.value.fmt(f)
    }
}

impl Display for Param {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let out = if self.out { "out " } else { "" };
        write!(f, "{out}{}: {}", Name::new(&self.name), self.full_type())?;
        self.default.iter().try_for_each(|value| write!(f, " = {value}"))
    }
}

/// The declaration up to its `=`.
pub(super) fn var_head(var: &VarDecl) -> alloc::string::String {
    let shared = if var.shared { "shared " } else { "" };
    alloc::format!("{shared}var {}: {}", Name::new(&var.name), var.full_type())
}

/// Writes the declaration without its comments.
impl Display for VarDecl {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&var_head(self))?;
        self.value.iter().try_for_each(|value| write!(f, " = {value}"))
    }
}

/// A transition up to its block.
pub(crate) struct Clauses<'a>(pub &'a Transition);

impl Display for Clauses<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Transition { to, on, after, when, force, .. } = self.0;
        write!(f, "to {}", Name::unless(Target::named(to.name()) != *to, to.name()))?;
        if let Some(on) = on {
            write!(f, " on {}", Name::unless(Trigger::named(on.name()) != *on, on.name()))?;
        }
        after.iter().try_for_each(|after| write!(f, " after {after}"))?;
        when.iter().try_for_each(|when| write!(f, " when {when}"))?;
        f.write_str(if *force { " force" } else { "" })
    }
}

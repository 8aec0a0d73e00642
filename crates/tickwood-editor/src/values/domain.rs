//! The values that a field can hold, and how one is written.

use tickwood::document::{Expr, ExprKind};
use tickwood::program::Program;
use tickwood::{FullType, List, Member, Type, Value};

/// A type, with the members that it or its items can be.
#[derive(Clone, Debug)]
pub(crate) struct Domain {
    pub ty: FullType,
    pub members: Vec<Member>,
    /// Whether it is a list of points that is read as a curve.
    pub is_curve: bool,
}

impl Domain {
    pub fn new(ty: FullType, members: Vec<Member>) -> Self {
        Self { ty, members, is_curve: false }
    }

    pub fn in_program(ty: &FullType, program: &Program) -> Self {
        Self::new(ty.clone(), ty.enum_name().map_or(&[][..], |name| program.members(name)).into())
    }

    pub fn zero(&self) -> Value {
        match self.ty.ty() {
            Type::List => Value::List(List::new()),
            _ => self.new_item(),
        }
    }

    /// The zero of a list's items.
    pub fn new_item(&self) -> Value {
        let plain = || self.ty.item().unwrap_or(self.ty.clone()).ty().zero();
        self.members.first().cloned().map_or_else(plain, Value::Enum)
    }
}

/// A value as a person would write it, with no `.0` on a whole number.
pub(crate) fn written(value: &Value) -> Expr {
    let number = |number: f64| match number.fract() == 0.0 && number.abs() < 1e15 {
        true => Expr::literal(number as i64),
        false => Expr::literal(number),
    };
    match value {
        Value::Float(float) => number(*float),
        Value::Vec2(axes) => Expr::call("vec2", axes.map(|axis| number(axis).into())),
        Value::Vec3(axes) => Expr::call("vec3", axes.map(|axis| number(axis).into())),
        Value::List(list) => ExprKind::List(list.values().iter().map(written).collect()).into(),
        _ => Expr::literal(value.clone()),
    }
}

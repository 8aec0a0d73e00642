//! Checked expressions, stored flat. A tree's argument is one term that each read points to.

use alloc::boxed::Box;

use super::{Place, Slot, VariableId};
use crate::document::{BinaryOp, UnaryOp};
use crate::{Text, Type};

super::id! {
    /// Names one part of an expression in a [`Program`](crate::program::Program).
    TermId
}

impl TermId {
    /// An optional argument that was left out, or an unused operand.
    pub(crate) const NONE: Self = Self(u32::MAX);

    pub(crate) fn given(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

#[derive(Clone)]
pub(crate) struct Term {
    pub op: Op,
    pub ty: Type,
    /// The type of the first operand, which selects the arithmetic.
    pub input: Type,
    pub operands: [TermId; 3],
}

#[derive(Clone)]
pub(crate) enum Op {
    /// A constant that fits in 64 bits.
    Bits(u64),
    Text(Text),
    Load(VariableId, Place),
    /// Before calls are expanded: a variable of the file, a variable of the tree, a parameter.
    Global(u32),
    Local(u32),
    Param(u32),
    /// `int` to `float`.
    Widen,
    Component(u8),
    Unary(UnaryOp),
    Binary(BinaryOp),
    Function(Function),
    Received(u32),
    Latch(Slot),
    /// A host's condition and its arguments.
    Condition(u32, Box<[TermId]>),
}

impl Term {
    pub fn leaf(op: Op, ty: Type) -> Self {
        Self { op, ty, input: ty, operands: [TermId::NONE; 3] }
    }

    pub fn operands(&self) -> impl Iterator<Item = TermId> {
        let operands: &[TermId] = match &self.op {
            Op::Condition(_, args) => args,
            _ => &self.operands,
        };
        operands.iter().filter_map(|operand| operand.given())
    }
}

/// The built-in functions that take plain values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Min,
    Max,
    Abs,
    Clamp,
    Distance,
    Length,
    Random,
    Chance,
    Sqrt,
    Floor,
    Ceil,
    Round,
    Seconds,
    Vec2,
    Vec3,
    Entity,
}

impl Function {
    /// Each function with its name and its number of arguments.
    pub const ALL: &[(Self, &str, usize)] = &[
        (Self::Min, "min", 2),
        (Self::Max, "max", 2),
        (Self::Abs, "abs", 1),
        (Self::Clamp, "clamp", 3),
        (Self::Distance, "distance", 2),
        (Self::Length, "length", 1),
        (Self::Random, "random", 2),
        (Self::Chance, "chance", 1),
        (Self::Sqrt, "sqrt", 1),
        (Self::Floor, "floor", 1),
        (Self::Ceil, "ceil", 1),
        (Self::Round, "round", 1),
        (Self::Seconds, "seconds", 1),
        (Self::Vec2, "vec2", 2),
        (Self::Vec3, "vec3", 3),
        (Self::Entity, "entity", 1),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(function, ..)| *function == self).map_or("", |entry| entry.1)
    }
}

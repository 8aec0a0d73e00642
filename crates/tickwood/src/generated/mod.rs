//! What generated code and [`leaves!`](crate::leaves) call. None of it is for a game to name, and
//! any release may change it: the generator comes in the same crate.

#![allow(missing_docs)]

mod engine;
mod few;
mod leaves;
mod macros;
mod rare;
mod row;
mod run;

pub use engine::{Engine, Site, checked, duration, holds, no_arguments};
pub use few::{FEW, rescore};
pub use leaves::*;
pub use macros::{Collector, inlined_key, is_twice};
pub use row::Row;
pub use run::{Code, Shipped};

pub use crate::document::BinaryOp;
pub use crate::engine::{Order, Random};
pub use crate::ir::arithmetic::{
    Vector, binary, distance, each_part, float, function, int, lerp_vector, negate,
};
pub use crate::ir::{FaultCause, Function, Raw};
pub use crate::{Context, Halt, Status, Type};

/// What generated code knows a leaf by, since a name need not be an identifier.
pub const fn key(name: &str) -> u64 {
    crate::hash::Hasher::new().text(name).finish()
}

/// Marks a stretch's result as no cursor, but the operation to go on at.
pub const JUMP: u32 = 1 << 31;

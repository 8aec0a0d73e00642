//! The intermediate representation: what the built-ins emit and a back end runs. It is plain data.
//!
//! A **stretch** is a subtree compiled to jump code. All that it remembers of its own shape is a
//! [`Cursor`]: the one node that is running. A **control**, such as `parallel`, is one operation
//! of its parent's stretch, and each of its children is a stretch of its own.

mod code;
mod emit;
mod operation;
mod slot;

pub(crate) use code::{Code, Exits, Pc};
pub(crate) use emit::{Emitter, Entry, emit};
pub(crate) use operation::*;
pub(crate) use slot::{Cursor, Slot, from_bits, read_value, to_bits, write_value};

//! Handles on variables and events whose names are only known at run time.

use alloc::format;

use crate::AccessError;
use crate::ir::{CellIndex, Program, VariableId};

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It works with every behavior that has the name, so it outlives a reload, and using it
        /// compares no text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(u64);

        impl $name {
            /// The handle for this name.
            pub const fn new(name: &str) -> Self {
                Self(CellIndex::key(name))
            }

            /// The handle as one number, to pass to another language. Do not store it: another
            /// release may give another number.
            pub const fn to_bits(self) -> u64 {
                self.0
            }

            /// The reverse of [`to_bits`](Self::to_bits).
            pub const fn from_bits(bits: u64) -> Self {
                Self(bits)
            }
        }
    };
}

handle! {
    /// Names a variable of any type. For one that is named in Rust, see [`Var`](crate::Var).
    VarHandle
}

handle! {
    /// Names an event.
    EventHandle
}

impl VarHandle {
    /// The variable's id in this program.
    #[inline]
    pub fn find(self, program: &Program) -> Result<VariableId, AccessError> {
        let found = program.cell_index.get(self.0).map(|found| found.id);
        found.ok_or_else(|| AccessError::UnknownVariable(format!("#{:x}", self.0)))
    }
}

//! Behavior trees and state machines for game AI: fast, exact about interruption, saveable
//! mid-action, and editable while the game runs.
//!
//! ```
//! use std::time::Duration;
//! use tickwood::{Library, Status};
//!
//! struct Goblin { loot: u32 }
//!
//! let mut library = Library::<Goblin>::new();
//! library
//!     .condition("SackIsFull", |goblin| goblin.loot >= 3)
//!     .action("SneakHome", |_| Status::Running)
//!     .action("Snatch", |goblin| goblin.loot += 1);
//!
//! let behavior = library.compile(&"
//!     tree Goblin {
//!       reactive_selector {
//!         guard(SackIsFull) { SneakHome }
//!         cooldown(2s) { Snatch }
//!       }
//!     }".parse()?)?;
//!
//! let (mut agent, mut grub) = (behavior.spawn(7), Goblin { loot: 0 });
//! for _ in 0..10 {
//!     agent.tick(&mut grub, Duration::from_secs(1));
//! }
//! assert_eq!(grub.loot, 3);
//! # Ok::<(), tickwood::LoadError>(())
//! ```
//!
//! A [`Document`] is what the author wrote, and a [`Library`] the nodes that the game offers.
//! Together they compile to a [`Behavior`], which any number of [`Agent`]s share, or a whole
//! [`Population`].
//!
//! The crate is `no_std` with `alloc`, and has no clock, thread or global of its own. The feature
//! `std` (on by default) loads files from disk, `rayon` ticks a population on threads, `serde`
//! serializes snapshots, values and ids, and `generate` lets a build script turn behaviors into
//! Rust for [`leaves!`].

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod agent;
mod behavior;
pub mod builder;
pub mod catalog;
mod check;
mod compile;
mod context;
mod diagnostic;
pub mod document;
mod engine;
mod event;
mod fault;
#[cfg(feature = "generate")]
mod generate;
#[doc(hidden)]
pub mod generated;
mod handle;
mod hash;
mod ir;
mod kinds;
pub mod library;
pub mod limits;
pub mod names;
mod nodes;
pub mod observe;
mod overrides;
#[doc(hidden)]
pub mod plumbing;
mod population;
pub mod program;
pub mod snapshot;
mod source;
mod status;
pub mod syntax;
mod typed;
mod value;
mod variable;
mod view;

pub use agent::{Agent, AgentMut, Visit, Visited};
pub use behavior::Behavior;
pub use catalog::Catalog;
pub use compile::check;
pub use context::Context;
#[doc(hidden)]
pub use diagnostic::Highlight;
pub use diagnostic::{Diagnostic, LoadError, Related, Severity, Suggestion, suggest};
pub use document::Document;
pub use event::{EventName, Fields};
pub use fault::{Fault, FaultCause};
#[cfg(feature = "generate")]
pub use generate::generate;
pub use handle::{EventHandle, VarHandle};
pub use library::{Action, Call, Children, Control, Library, Memory, Notes, Out, Params, param};
pub use population::{Part, Population, Turn};
pub use snapshot::{Report, Snapshot, SnapshotError};
pub use source::{Source, Span};
pub use status::{Halt, Status};
pub use typed::{Enum, Typed};
#[doc(hidden)]
pub use value::StaticMember;
pub use value::{Entity, FullType, List, Member, Text, Type, Value};
pub use variable::{AccessError, Shared, Var};
pub use view::{AgentId, AgentRef};

mod sealed {
    /// Keeps a trait's implementations in this crate, so that it can grow.
    pub trait Sealed {}
}

// Compiles and runs the code in the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/crowds.md")]
    struct Crowds;
    #[doc = include_str!("../../../docs/saving.md")]
    struct Saving;
    #[cfg(feature = "generate")]
    #[doc = include_str!("../../../docs/shipping.md")]
    struct Shipping;
}

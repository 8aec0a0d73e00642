//! Tools for understanding a Tickwood behavior. Nothing here touches a file or the network.
//!
//! - [`lint`] finds mistakes in a file, and mends those that have one clear fix.
//! - [`explain()`] says in plain English what each branch does.
//! - [`record`] keeps what agents did. From that, [`why`] answers for any node and tick, [`doctor`]
//!   finds the mistakes that need a run, and [`replay`] tries an edit.
//! - [`testing`] runs a file's `test` blocks, on the stand-ins of [`script`].
//! - [`values`] reads the values and events that a user types.
//! - [`draw`] makes text, DOT, Mermaid and SVG, from the [`layout`] and [`colors`] that an editor
//!   can share.

#[doc(hidden)]
pub mod breakpoint;
pub mod colors;
pub mod doctor;
pub mod draw;
mod explain;
pub mod layout;
pub mod lint;
mod parts;
pub mod record;
pub mod replay;
mod scope;
pub mod script;
pub mod testing;
pub mod values;
mod vocabulary;
pub mod why;
mod words;

#[doc(hidden)]
pub use explain::explain_part;
pub use explain::{explain, explain_node};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/findings.md")]
struct FindingsPage;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/testing.md")]
struct TestingPage;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/recordings.md")]
struct RecordingsPage;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/data.md")]
struct DataPage;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/cookbook.md")]
struct CookbookPage;

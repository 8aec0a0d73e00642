//! Opens Behavior3 and Olympe Engine behavior trees as Tickwood documents.
//!
//! [`open`] takes any tree file, `.tw` text included, and tells the formats apart by content.
//! This crate reads no file itself, so it works in a browser too.
//!
//! ```
//! use tickwood::Source;
//!
//! let json = r#"{"title": "Cat", "root": "a", "nodes": {
//!     "a": {"name": "MemSequence", "children": ["b", "c"]},
//!     "b": {"name": "Stretch"},
//!     "c": {"name": "Nap", "properties": {"minutes": 20}}}}"#;
//! let opened = tickwood_import::open(&Source::new("cat.json", json), |path| std::fs::read(path))?;
//!
//! assert!(opened.document.to_string().contains("action Nap(minutes: float)"));
//! for warning in &opened.warnings {
//!     eprintln!("{warning}");
//! }
//! # Ok::<(), tickwood::LoadError>(())
//! ```

#![forbid(unsafe_code)]

pub mod b3;
mod behavior3;
mod json;
mod nested;
mod olympe;
mod open;
mod output;
mod property;
mod report;
mod shape;
mod subtrees;
mod visits;

pub use open::{Format, Opened, Options, is_foreign, open};

/// Adds every pack of nodes that an imported tree may use, which today is [`b3`]. It is for a host
/// that runs any file that it is given.
pub fn add_packs<C: tickwood::Context + ?Sized>(library: &mut tickwood::Library<C>) {
    b3::add_all(library);
}

/// An error here ends the import. One that it can go on from goes to the [`report::Report`].
type Result<T, E = tickwood::Diagnostic> = std::result::Result<T, E>;

/// Reads the file at a path that starts beside a source, if there is one.
type ReadFile<'a> = &'a mut dyn FnMut(&tickwood::Source, &str) -> Option<Result<tickwood::Source>>;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/importing.md")]
struct Manual;

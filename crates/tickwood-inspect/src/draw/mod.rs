//! Draws a document as text, DOT, Mermaid or SVG.
//!
//! Each function draws every tree of the file. Pass the host's catalog, or [`Catalog::new`] if the
//! file declares its own nodes.
//!
//! ```
//! use tickwood::{Catalog, Document};
//!
//! let document: Document = "tree Nap { sequence { wait(2s); succeed } }".parse()?;
//! assert_eq!(
//!     tickwood_inspect::draw::text(&document, &Catalog::new()),
//!     "tree Nap\n└─ sequence\n   ├─ wait(2s)\n   └─ succeed\n",
//! );
//! # Ok::<(), tickwood::LoadError>(())
//! ```

mod dot;
mod graph;
mod mermaid;
mod moment;
mod outline;
mod svg;

use tickwood::{Catalog, Document};

pub use dot::dot;
pub use mermaid::{mermaid, mermaid_warnings};
pub use moment::moment;
pub use outline::{Outline, Row};
pub use svg::Svg;

/// A node or a state of a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The name of its tree.
    pub tree: &'a str,
    /// Its index in [`Tree::nodes`](tickwood::document::Tree::nodes). For a state, its machine's.
    pub node: usize,
    /// For a state, its index in the machine.
    pub state: Option<usize>,
}

/// The trees as indented text, with states, transitions and hooks.
pub fn text(document: &Document, catalog: &Catalog) -> String {
    let catalog = catalog.with_document(document);
    let trees = document.trees().map(|tree| Outline::of_tree(tree, &catalog).text());
    trees.collect::<Vec<_>>().join("\n")
}

/// The trees as an SVG picture. [`Svg`] adds a direction and statuses.
pub fn svg(document: &Document, catalog: &Catalog) -> String {
    Svg::new(document, catalog).render()
}

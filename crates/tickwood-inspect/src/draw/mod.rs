//! Draws a document as text, DOT, Mermaid or SVG.
//!
//! Each function draws every tree of the file, and lists its constants, enums, slots, queries and
//! events with fields. Pass the host's catalog, or [`Catalog::new`] if the file declares its own nodes.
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

use crate::colors::Color;
use crate::parts;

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
    text_colored(document, catalog, |_, text| text.into())
}

/// The same with each node in the color of its kind. `paint` colors one piece.
#[doc(hidden)]
pub fn text_colored(
    document: &Document,
    catalog: &Catalog,
    mut paint: impl FnMut(Color, &str) -> String,
) -> String {
    let catalog = catalog.with_document(document);
    let data: String = parts::data(document).into_iter().map(|it| it.line + "\n").collect();
    let mut sections = Vec::from_iter((!data.is_empty()).then_some(data));
    for tree in parts::trees(document) {
        sections.push(Outline::of_tree(tree, &catalog).text_colored(&mut paint));
    }
    sections.join("\n")
}

/// The trees as an SVG picture. [`Svg`] adds a direction and statuses.
pub fn svg(document: &Document, catalog: &Catalog) -> String {
    Svg::new(document, catalog).render()
}

//! What each name in a document stands for, as the checker resolves it.
//!
//! ```
//! use tickwood::names::{self, Symbol};
//! use tickwood::{Catalog, Type};
//!
//! let document = "var pos: vec2; tree Main { check(pos.x > limit) }".parse()?;
//! let mentions = names::resolve(&document, &Catalog::new());
//! let found = |written| mentions.iter().find(|mention| &*mention.written == written).unwrap();
//! assert_eq!(found("pos.x").symbol, Symbol::Variable("pos".into()));
//! assert_eq!(found("pos.x").ty, Some(Type::Vec2));
//! assert_eq!(found("limit").symbol, Symbol::Unknown("limit".into()));
//! # Ok::<(), tickwood::LoadError>(())
//! ```

#[doc(hidden)]
pub use crate::check::{Constants, functions};
pub use crate::check::{Mention, Symbol, Usage, resolve};

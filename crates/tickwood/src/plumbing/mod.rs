//! What the Tickwood crates share among themselves. It is not part of the API, and may change in
//! any release.

mod text;

pub(crate) use text::visible_char;
pub use text::{counted, visible, visible_json};

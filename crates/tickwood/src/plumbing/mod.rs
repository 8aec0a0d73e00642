//! What the Tickwood crates share among themselves. It is not part of the API, and may change in
//! any release.

#[cfg(feature = "std")]
mod read;
#[cfg(feature = "__replace-file")]
mod replace;
mod text;

#[cfg(feature = "std")]
pub use read::read_bounded;
#[cfg(feature = "__replace-file")]
pub use replace::{check_replaceable, folder_of, follow_links, replace_file};
pub(crate) use text::visible_char;
pub use text::{counted, visible, visible_json};

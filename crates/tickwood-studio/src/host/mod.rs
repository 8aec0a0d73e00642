//! What differs between the desktop and the browser. Each has a `Host` for the user's files and a
//! `Store` for the studio's own data, with the same methods. Paths have `/` between their parts.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::{Host, Stamp};
#[cfg(target_arch = "wasm32")]
pub(crate) use web::{Host, Stamp};

/// Whether files live in the browser's storage, and come and go as uploads and downloads.
pub(crate) const IS_WEB: bool = cfg!(target_arch = "wasm32");

/// Where a file can change behind the studio's back.
pub(crate) const ELSEWHERE: &str = if IS_WEB { "in another tab" } else { "on disk" };

/// The `.tw` files below a folder.
#[derive(Default)]
pub(crate) struct Listing {
    pub paths: Vec<String>,
    /// How many files and folders of any kind were looked at.
    pub visited: usize,
    /// Whether the folder holds more than was looked at.
    pub is_cut_short: bool,
}

/// A stored draft whose window is gone.
pub(crate) struct DraftFile {
    /// The same for all drafts of one window.
    pub owner: String,
    pub key: String,
    pub text: String,
}

/// The last part of a path.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}

/// A path up to and with its last slash.
pub(crate) fn folder_of(path: &str) -> &str {
    path.strip_suffix(file_name(path)).unwrap_or_default()
}

/// The path of `name` in `folder`.
pub(crate) fn inside(folder: &str, name: &str) -> String {
    format!("{}/{name}", folder.trim_end_matches('/'))
}

/// What follows `folder` in `path`, if it lies below that.
pub(crate) fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(folder.trim_end_matches('/'))?.strip_prefix('/')
}

/// The path with another extension.
pub(crate) fn with_extension(path: &str, extension: &str) -> String {
    std::path::Path::new(path).with_extension(extension).to_string_lossy().into()
}

pub(crate) fn is_tree_file(path: &str) -> bool {
    path.ends_with(".tw")
}

/// Whether a project leaves out the file or folder of this name: it is hidden, or a build tool's.
pub(crate) fn is_left_out(name: &str) -> bool {
    name.starts_with('.') || matches!(name, "target" | "node_modules")
}
